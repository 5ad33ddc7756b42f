//! Exercises for a whole class, no two alike.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use super::exercise::{Exercise, Level};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::parallel;
use crate::pca::{Divisor, stages};
use crate::words::grouped;

const LARGEST_SET: usize = 2000;
/// A level has run dry when this many seeds in a row bring nothing new.
const PATIENCE: usize = 500;
/// So many seeds are tried for an exercise whose first axis has not had its share.
const PATIENCE_FOR_AN_AXIS: usize = 40;
/// An axis has had its share when it has one exercise in this many.
const AXES: usize = 30;

/// How a class's exercises are drawn.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub seed: u64,
    pub level: Level,
    pub count: usize,
    /// The tables of an earlier set, whose answers must not come up again.
    pub avoided: &'a [Matrix<f64>],
}

/// What no two exercises of a set may share.
#[derive(Clone, Copy)]
pub enum Distinct {
    Covariances,
    Correlations,
}

impl Distinct {
    fn essence(self, data: &Matrix<f64>) -> Vec<i64> {
        /// Far finer than any two different exercises lie apart.
        const PLACES: f64 = 1e9;
        let scatter = stages::scatter(&stages::centre(data, &stages::means(data)));
        let matrix = match self {
            Self::Covariances => stages::covariance(&scatter, data.rows(), Divisor::NMinusOne),
            Self::Correlations => stages::correlation(&scatter),
        };
        matrix.cells().iter().map(|cell| (cell * PLACES).round() as i64).collect_vec()
    }
}

/// Distinct exercises, whose first axes are spread as evenly as the level allows.
pub fn class_set(draw: Draw, distinct: Distinct) -> Result<Vec<Exercise>> {
    if draw.count > LARGEST_SET {
        return Err(too_many(draw, LARGEST_SET));
    }
    let mut random = Rng::with_seed(draw.seed);
    let batches = std::iter::repeat_with(|| [(); 16].map(|()| random.u64(..)));
    let mut supply = batches
        .flat_map(|seeds| parallel::map(&seeds, |&seed| Exercise::for_a_class(seed, draw.level)));
    let mut seen: HashSet<_> = draw.avoided.iter().map(|data| distinct.essence(data)).collect();
    let mut set = Vec::new();
    let mut uses: HashMap<Vec<i64>, usize> = HashMap::new();
    while set.len() < draw.count {
        let mut tries = 0;
        let exercise = supply.by_ref().take(PATIENCE).find(|exercise| {
            tries += 1;
            let is_due =
                uses.get(&exercise.first_axis()).is_none_or(|&used| used <= set.len() / AXES);
            let is_welcome = is_due || (tries > PATIENCE_FOR_AN_AXIS && !exercise.is_diagonal());
            is_welcome && seen.insert(distinct.essence(exercise.given().numbers()))
        });
        let exercise = exercise.ok_or_else(|| too_many(draw, set.len()))?;
        *uses.entry(exercise.first_axis()).or_default() += 1;
        set.push(exercise);
    }
    Ok(set)
}

fn too_many(Draw { level, count, .. }: Draw, most: usize) -> Error {
    Error::new(
        format!(
            "the {} level cannot supply {} different exercises in one set",
            level.name(),
            grouped(count)
        ),
        format!(
            "Ask for at most {}, or make several sets with other seeds or levels.",
            grouped(most)
        ),
    )
}
