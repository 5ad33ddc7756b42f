//! Exercises for a whole class, no two alike.

use std::collections::HashSet;

use fastrand::Rng;

use super::exercise::{Exercise, Level};
use crate::error::{Error, Result};
use crate::linalg::Fraction;
use crate::parallel;
use crate::pca::{Divisor, stages};
use crate::words::grouped;

const LARGEST_SET: usize = 2000;
/// A level has run dry when this many seeds in a row bring nothing new.
const PATIENCE: usize = 500;

/// What no two exercises of a set may share.
#[derive(Clone, Copy)]
pub enum Distinct {
    /// Their rows, once the means and the order are set aside. Released seeds depend on this rule.
    Tables,
    Covariances,
    Correlations,
}

impl Distinct {
    fn essence(self, exercise: &Exercise) -> Vec<i64> {
        let centred = stages::centre(&exercise.data, &stages::means(&exercise.data));
        let c = stages::covariance(&stages::scatter(&centred), centred.rows(), Divisor::NMinusOne);
        // A correlation squared is a fraction, which keeps its sign here.
        let squared = |(i, j): (usize, usize)| {
            let [top, bottom] = [c[(i, j)] * c[(i, j)].abs(), c[(i, i)] * c[(j, j)]];
            let parts = (Fraction::whole(top.into()) / Fraction::whole(bottom.into())).parts();
            parts.map_or([0, 0], |(top, bottom)| [top as i64, bottom as i64])
        };
        match self {
            Self::Tables => {
                let mut rows: Vec<&[i64]> = centred.each_row().collect();
                rows.sort();
                rows.concat()
            }
            Self::Covariances => c.cells().to_vec(),
            Self::Correlations => {
                (0..c.rows()).flat_map(|j| (0..j).map(move |i| (i, j))).flat_map(squared).collect()
            }
        }
    }
}

/// `count` distinct exercises, with at most a fifth at 45°.
pub fn class_set(
    seed: u64,
    level: Level,
    count: usize,
    distinct: Distinct,
) -> Result<Vec<Exercise>> {
    let too_many = |most: usize| {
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
    };
    if count > LARGEST_SET {
        return Err(too_many(LARGEST_SET));
    }
    let mut random = Rng::with_seed(seed);
    let batches = std::iter::repeat_with(|| [(); 16].map(|()| random.u64(..1_000_000)));
    let mut supply =
        batches.flat_map(|seeds| parallel::map(&seeds, |&seed| Exercise::new(seed, level)));
    let (mut seen, mut set, mut diagonals) = (HashSet::new(), Vec::new(), 0);
    while set.len() < count {
        let is_welcome = |exercise: &Exercise| {
            (!exercise.is_diagonal() || (diagonals + 1) * 5 <= set.len() + 1)
                && seen.insert(distinct.essence(exercise))
        };
        let exercise =
            supply.by_ref().take(PATIENCE).find(is_welcome).ok_or_else(|| too_many(set.len()))?;
        diagonals += usize::from(exercise.is_diagonal());
        set.push(exercise);
    }
    Ok(set)
}
