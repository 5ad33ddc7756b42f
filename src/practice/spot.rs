//! A worked solution with one catalogued mistake in it.

use fastrand::Rng;

use super::Exercise;
use super::key::cells;
use crate::audit::{Audit, Finding, Mistake, Verdict, catalogue, work_through};
use crate::error::{Error, Result};
use crate::input::{Answer, Quantity, Worksheet};
use crate::linalg::Matrix;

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
        let blank = exercise
            .answered(&steps.iter().map(|&step| (step, String::new())).collect::<Vec<_>>())?;
        let mistakes = shuffled(catalogue().collect(), &mut random);
        let (places, variant) = (shuffled(steps, &mut random), usize::from(random.u8(..4)));
        let mut attempts =
            mistakes.iter().flat_map(|&mistake| places.iter().map(move |&at| (mistake, at)));
        let planted = attempts
            .find_map(|(mistake, at)| Self::attempt(exercise, &blank, mistake, at, variant));
        planted.ok_or_else(|| {
            Error::new("no mistake can be planted in this exercise", "Try another seed.")
        })
    }

    /// A planting counts only if the audit finds that mistake at that step, and nothing else.
    fn attempt(
        exercise: &Exercise,
        blank: &Worksheet,
        mistake: &'static Mistake,
        at: Quantity,
        variant: usize,
    ) -> Option<Self> {
        let written = |value: &f64| {
            if (value - value.round()).abs() < 1e-9 {
                format!("{}", value.round() + 0.0)
            } else {
                format!("{value:.4}")
            }
        };
        let worked = work_through(blank, mistake, at, variant)?;
        let rows = |value: &Matrix<f64>| {
            value.each_row().map(|row| cells(row, written)).collect::<Vec<_>>().join("; ")
        };
        let sheet = exercise
            .answered(&worked.iter().map(|(step, value)| (*step, rows(value))).collect::<Vec<_>>())
            .ok()?;
        let audit = Audit::of(&sheet).ok()?;
        let position = sheet.answers.iter().position(|answer| answer.quantity == at)?;
        let mut slip = audit.findings[position].clone();
        // Several mistakes can give the same numbers; here we know which was made.
        slip.causes.sort_by_key(|cause| cause.mistake.name != mistake.name);
        (audit.with_verdict(Verdict::Slip).count() == 1 && slip.has_cause(mistake.name))
            .then_some(Self { sheet, slip, position })
    }

    /// The position of the step that a reply names, by its number or its key.
    pub fn position_of(&self, reply: &str) -> Option<usize> {
        let reply = reply.trim_start_matches("step").trim().replace("centered", "centred");
        let named = |(answer, number): (&Answer, usize)| {
            reply == number.to_string() || reply == answer.key()
        };
        self.sheet.answers.iter().zip(1..).position(named)
    }
}

/// The library's shuffle draws pointer-sized numbers, which differ between machines.
fn shuffled<T>(mut items: Vec<T>, random: &mut Rng) -> Vec<T> {
    items.sort_by_cached_key(|_| random.u64(..));
    items
}
