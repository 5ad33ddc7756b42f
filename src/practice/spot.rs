//! A worked solution with one known mistake in it.

use fastrand::Rng;

use super::Exercise;
use super::written::written;
use crate::audit::forward::{self, Blunder};
use crate::audit::{Audit, Finding, Verdict};
use crate::error::{Error, Result};
use crate::input::{Answer, Worksheet};
use crate::lists::StableSort;
use crate::quantity::Quantity;
use crate::words::checksum;

const DECIMALS: usize = 4;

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
        let (given, key) = (exercise.given(), exercise.key());
        let mut random = Rng::with_seed(exercise.seed);
        let mut candidates = Vec::new();
        for position in 0..key.len() {
            let before = Worksheet::answering(&given, &key[..position])?;
            let blunders = forward::blunders(&before, key[position].0);
            candidates.extend(blunders.into_iter().map(|blunder| (position, blunder)));
        }
        candidates.order_by_key(|(_, blunder)| {
            let kind = u64::from(checksum(blunder.mistake.name));
            (Rng::with_seed(exercise.seed ^ (kind << u32::BITS)).u64(..), random.u64(..))
        });
        let planted =
            candidates.iter().find_map(|(at, blunder)| Self::attempt(exercise, *at, blunder));
        planted.ok_or_else(|| {
            Error::new("no mistake can be planted in this exercise", "Try another seed.")
        })
    }

    /// A planting counts only if that step alone is a slip, and fails a check. Some are legal, like
    /// another sign for a whole vector.
    fn attempt(exercise: &Exercise, position: usize, blunder: &Blunder) -> Option<Self> {
        let (given, mut typed) = (exercise.given(), Vec::new());
        for (at, step) in exercise.level.steps().into_iter().enumerate() {
            let sequel = forward::sequel(&Worksheet::answering(&given, &typed).ok()?, step)?;
            // Nobody solves a wrong equation and gets the right roots.
            if step == Quantity::Eigenvalues && at == position + 1 && !sequel.is_carried {
                return None;
            }
            let value = if at == position { &blunder.value } else { &sequel.value };
            typed.push((step, written(step, value, DECIMALS)));
        }
        let sheet = Worksheet::answering(&given, &typed).ok()?;
        let mut others = Audit::knowing(&sheet, Some(blunder.mistake.name)).ok()?.findings;
        let slip = others.remove(position);
        let is_fair = slip.verdict == Verdict::Slip
            && slip.causes().next() == Some(blunder.mistake.name)
            && slip.failed_check.is_some()
            && others.iter().all(Finding::earns_the_mark);
        is_fair.then_some(Self { sheet, slip, position })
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
