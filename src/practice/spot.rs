//! A worked solution with one known mistake in it.

mod plant;

use fastrand::Rng;

use super::Exercise;
use super::key::cells;
use crate::audit::{Audit, Finding, Verdict};
use crate::error::{Error, Result};
use crate::input::{Answer, Worksheet};
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::quantity::Quantity;
use plant::{MISTAKES, Plant, Worked};

/// A direction with no entry as large as this is scaled up, so that four decimals show it.
const FAINTEST: f64 = 0.01;

pub struct Spot {
    pub sheet: Worksheet,
    /// The audit's finding on the step that is wrong.
    pub slip: Finding,
    /// That step's position, from zero.
    pub position: usize,
}

impl Spot {
    /// Every kind of mistake that the exercise can show is equally likely.
    pub fn plant(exercise: &Exercise) -> Result<Self> {
        let mut random = Rng::with_seed(exercise.seed);
        let steps = exercise.level.steps();
        let mistakes = shuffled(MISTAKES.into(), &mut random);
        let (places, variant) = (shuffled(steps, &mut random), usize::from(random.u8(..4)));
        let mut plants = mistakes
            .iter()
            .flat_map(|&mistake| places.iter().map(move |&at| Plant { mistake, at, variant }));
        let planted = plants.find_map(|plant| Self::attempt(exercise, plant));
        planted.ok_or_else(|| {
            Error::new("no mistake can be planted in this exercise", "Try another seed.")
        })
    }

    /// A planting counts only if it makes that step wrong. Some are legal, like another sign for a
    /// whole vector.
    fn attempt(exercise: &Exercise, plant: Plant) -> Option<Self> {
        let steps = exercise.level.steps();
        let worked = Worked::through(exercise.given().numbers(), &steps, plant)?;
        let typed: Vec<_> =
            worked.steps.iter().map(|(step, value)| (*step, typed(*step, value))).collect();
        let sheet = exercise.answered(&typed).ok()?;
        let position = steps.iter().position(|&step| step == plant.at)?;
        let slip = Audit::knowing(&sheet, Some(plant.mistake)).ok()?.findings.swap_remove(position);
        (slip.verdict == Verdict::Slip).then_some(Self { sheet, slip, position })
    }

    /// The position of the step that a reply names, by its number or its key.
    pub fn position_of(&self, reply: &str) -> Option<usize> {
        let reply = reply.to_lowercase();
        let reply = reply.trim_start_matches("step").trim().replace("centered", "centred");
        let named = |(answer, number): (&Answer, usize)| {
            reply == number.to_string() || reply == answer.key()
        };
        self.sheet.answers.iter().zip(1..).position(named)
    }
}

fn typed(step: Quantity, value: &Matrix<f64>) -> String {
    let size = largest(value.cells());
    let scale = if step == Quantity::Direction(0) && size < FAINTEST { 1.0 / size } else { 1.0 };
    let written = |value: &f64| {
        let is_whole = (value - value.round()).abs() < 1e-9;
        if is_whole { format!("{}", value.round() + 0.0) } else { format!("{value:.4}") }
    };
    value.scaled(scale).each_row().map(|row| cells(row, written)).collect::<Vec<_>>().join("; ")
}

/// The library's shuffle draws pointer-sized numbers, which differ between machines.
fn shuffled<T>(mut items: Vec<T>, random: &mut Rng) -> Vec<T> {
    items.sort_by_cached_key(|_| random.u64(..));
    items
}
