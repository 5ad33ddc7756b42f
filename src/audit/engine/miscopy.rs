//! Looks for one cell of the problem that, copied wrongly, gives an unexplained slip.

use super::claim::Claim;
use super::diagnose::chances;
use super::graph::Graph;
use super::judge::least;
use super::reading::Reading;
use crate::audit::context::Miscopy;
use crate::audit::rule::{Metric, Value};
use crate::audit::tolerance::*;
use crate::linalg::digits::{common_place, rounded};
use crate::linalg::vector::{combined, dot, largest};
use crate::lists::CollectVec;

impl Graph<'_> {
    /// The wrong cell is solved for, which uses up the best of the evidence. The rest must still be
    /// too good for chance, whichever cell was tried.
    pub fn find_miscopy(&mut self, claim: &Claim, numbers: &Value) -> Option<Miscopy> {
        let mut found = Vec::new();
        for truth in self.truths(claim.step) {
            // A step may start from other numbers of the problem than these.
            let given = truth.behind.first().filter(|it| it.value == *numbers)?;
            if claim.slots.len() < 2
                || numbers.cells().len() > MOST_COPIED
                || truth.nature.is_directed()
                || !claim.has_shape_of(&truth.value)
            {
                return None;
            }
            let starts = numbers.places().flat_map(|at| [(at, -NEWTON_START), (at, NEWTON_START)]);
            for (place, side) in starts {
                let Some(copy) = solved_for(place, side, claim, &truth) else { continue };
                let wrong =
                    truth.replacing(0, &given.sibling(copy.clone(), given.lineage.clone(), None));
                let wrong =
                    wrong.filter(|it| claim.is_evidence_of(it) && claim.is_within_drift(it));
                let Some(wrong) = wrong else { continue };
                let chance: f64 = chances(claim, &wrong, &truth).iter().skip(1).product();
                let is_believed = RARITY * numbers.cells().len() as f64 * chance < COINCIDENCE;
                found
                    .extend(is_believed.then(|| (claim.distance(&wrong), Miscopy { place, copy })));
            }
        }
        least(found.into_iter(), |(distance, _)| *distance).map(|(_, miscopy)| miscopy)
    }
}

/// The problem with one cell set, by least squares, to a number with the digits of the others.
fn solved_for(at: (usize, usize), side: f64, claim: &Claim, truth: &Reading) -> Option<Value> {
    let (given, size) = (&truth.behind[0], truth.sizes());
    let mirror = if given.nature.metric == Metric::Symmetric { (at.1, at.0) } else { at };
    let with = |cell: f64| {
        let mut copy = given.value.clone();
        (copy[at], copy[mirror]) = (cell, cell);
        copy
    };
    let misses = |cell: f64| -> Option<Vec<f64>> {
        let value = truth.reworked(|position, _| (position == 0).then(|| with(cell)))?;
        Some(
            claim
                .slots
                .iter()
                .map(|it| (value.cells()[it.index] - it.value) / size(it.index))
                .collect_vec(),
        )
    };
    let (digit, trial) =
        (common_place(given.value.cells()), NEWTON_TRIAL * largest(given.value.cells()));
    let mut cell = given.value[at] + side * given.nature.typical_at(0);
    for _ in 0..NEWTON_STEPS {
        let here = misses(cell)?;
        let slope = combined(&misses(cell + trial)?, &here, |there, here| (there - here) / trial);
        let before = rounded(cell, digit);
        cell -= Some(dot(&here, &slope) / dot(&slope, &slope)).filter(|step| step.is_finite())?;
        if rounded(cell, digit) == before {
            break;
        }
    }
    Some(with(rounded(cell, digit))).filter(|copy| *copy != given.value)
}
