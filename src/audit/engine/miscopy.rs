//! Looks for one cell of the problem that, copied wrongly, gives an unexplained slip.

use std::rc::Rc;

use super::claim::Claim;
use super::diagnose::chances;
use super::drift::is_within_drift;
use super::graph::{Graph, Method};
use super::judge::{Outcome, least};
use super::pen::{first_place, is_multiple};
use super::reading::{Origin, Reading};
use super::slot::Slot;
use super::step::{Metric, Step, Value};
use super::tolerance::{COINCIDENCE, MOST_COPIED, NEWTON_STEPS, NEWTON_TRIAL, RARITY, ROUND_OFF};
use crate::linalg::vector::{dot, largest};

/// The problem's numbers as the author copied them, and the cell that differs.
#[derive(Clone)]
pub struct Miscopy {
    pub place: (usize, usize),
    pub copy: Value,
}

/// The wrong cell is solved for, which uses up the best of the evidence. The rest must still be too
/// good for chance, whichever cell was tried.
pub fn find_miscopy<S: Step>(
    graph: &mut Graph<impl Method<Step = S>>,
    slip: &Outcome<S>,
) -> Option<Miscopy> {
    let claim = &slip.claim;
    let mut found = Vec::new();
    for truth in graph.truths(claim.step) {
        let given = truth.behind.first()?;
        let (rows, columns) = given.value.shape();
        let can_tell = claim.slots.len() > 1 && !truth.nature.is_directed();
        if !can_tell || rows * columns > MOST_COPIED || !claim.has_shape_of(&truth.value) {
            return None;
        }
        let places = (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j)));
        for place in places.filter(|&(i, j)| given.nature.metric != Metric::Symmetric || i <= j) {
            let Some(copy) = solved_for(place, claim, &truth) else { continue };
            let wrong = given.sibling(copy.clone(), given.lineage.clone(), Origin::Known);
            let fits = |it: &Rc<Reading<S>>| claim.is_evidence_of(it) && is_within_drift(claim, it);
            let Some(reading) = truth.replacing(0, &wrong).filter(fits) else { continue };
            let chance: f64 = chances(claim, &reading, &truth).iter().skip(1).product();
            if RARITY * (rows * columns) as f64 * chance < COINCIDENCE {
                found.push((claim.distance(&reading), Miscopy { place, copy }));
            }
        }
    }
    least(found.into_iter(), |(distance, _)| *distance).map(|(_, miscopy)| miscopy)
}

/// The problem with one cell set, by least squares, to a number with the digits of the others.
fn solved_for<S: Step>(
    (i, j): (usize, usize),
    claim: &Claim<S>,
    truth: &Reading<S>,
) -> Option<Value> {
    let given = &truth.behind[0];
    let with = |cell: f64| {
        let mut copy = given.value.clone();
        copy[(i, j)] = cell;
        if given.nature.metric == Metric::Symmetric {
            copy[(j, i)] = cell;
        }
        copy
    };
    let misses = |cell: f64| -> Option<Vec<f64>> {
        let value = truth.reworked(|at, _| (at == 0).then(|| with(cell)))?;
        let miss =
            |slot: &Slot| (value.cells()[slot.index] - slot.value) / truth.size_at(slot.index);
        Some(claim.slots.iter().map(miss).collect())
    };
    let size = largest(given.value.cells());
    let places = std::iter::successors(Some(first_place(size)), |place| Some(place / 10.0));
    let is_their_digit =
        |&digit: &f64| given.value.cells().iter().all(|&it| is_multiple(it, digit));
    let digit = places.take_while(|&place| place > ROUND_OFF * size).find(is_their_digit)?;

    let mut cell = given.value[(i, j)];
    for _ in 0..NEWTON_STEPS {
        let (here, there) = (misses(cell)?, misses(cell + NEWTON_TRIAL * size)?);
        let slope: Vec<f64> =
            there.iter().zip(&here).map(|(a, b)| (a - b) / (NEWTON_TRIAL * size)).collect();
        let step = dot(&here, &slope) / dot(&slope, &slope);
        cell -= step;
        if !step.is_finite() || step.abs() < digit / 10.0 {
            break;
        }
    }
    Some(with((cell / digit).round() * digit))
        .filter(|copy| cell.is_finite() && *copy != given.value)
}
