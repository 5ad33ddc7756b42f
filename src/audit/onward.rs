//! What an author may have gone on from, once an answer has been judged.

use std::rc::Rc;

use super::claim::{Claim, Shape};
use super::envelope::envelope;
use super::graph::{Graph, Readings};
use super::judge::{Grade, Outcome, prints_as, rounds_to};
use super::node::Node;
use super::reading::{Lineage, Origin, Reading, Value};
use super::setup::Setups;
use crate::linalg::Matrix;
use crate::linalg::vector::largest;

/// The readings that the answer at `index` leaves for later steps: as printed, unrounded, and
/// true, since authors do recover from slips.
pub fn readings(graph: &mut Graph, outcome: &Outcome, index: usize) -> Readings {
    let Outcome { claim, basis, honest, suspects, .. } = outcome;
    let truths = graph.truths(claim.node);
    let mut onward = Vec::new();
    if outcome.grade == Grade::Slip {
        let source = suspects.first().map_or(basis, |suspect| &suspect.reading);
        let inherited = if suspects.is_empty() { &[][..] } else { &source.lineage.slips };
        let setups =
            suspects.iter().map(|suspect| suspect.reading.lineage.setups).reduce(Setups::or);
        let lineage = Lineage::clean(setups.unwrap_or(graph.legal))
            .with_slips(&[index])
            .with_slips(inherited);
        onward.extend(printed(outcome, &source.value, &lineage));
        onward.extend(truths);
        let unrounded = suspects
            .iter()
            .map(|suspect| &suspect.reading.value)
            .filter(|value| claim.has_shape_of(value));
        onward.extend(
            unrounded
                .take(2)
                .map(|value| Reading::known(claim.node, claim.rescaled(value), lineage.clone())),
        );
        // The slip may be only in the writing down.
        onward.extend(honest.iter().filter(|reading| reading.rule().is_some()).take(6).cloned());
    } else {
        let mut lineage = basis.lineage.clone();
        for other in honest {
            let theirs = &other.lineage;
            if theirs.slips == lineage.slips
                && !lineage.setups.covers(theirs.setups)
                && rounds_to(claim, other)
            {
                lineage.setups = lineage.setups.or(theirs.setups);
            }
        }
        onward.extend(printed(outcome, &basis.value, &lineage));
        onward.extend(truths);
        let unrounded = honest.iter().filter(|it| prints_as(claim, it)).chain([basis]);
        onward.extend(unrounded.map(|reading| {
            Reading::known(claim.node, claim.rescaled(&reading.value), reading.lineage.clone())
        }));
    }
    distinct(onward, if outcome.grade == Grade::Slip { usize::MAX } else { 6 })
}

/// Drops each reading that adds nothing to an earlier one.
fn distinct(readings: Readings, most: usize) -> Readings {
    let mut kept: Readings = Vec::new();
    for reading in readings {
        let repeats = |earlier: &Rc<Reading>| {
            matches!(reading.origin, Origin::Known)
                && earlier.lineage.slips == reading.lineage.slips
                && earlier.lineage.setups.covers(reading.lineage.setups)
                && earlier.value.shape() == reading.value.shape()
                && largest((&earlier.value - &reading.value).cells())
                    <= 1e-13 * largest(reading.value.cells())
        };
        if kept.len() < most && !kept.iter().any(repeats) {
            kept.push(reading);
        }
    }
    kept
}

/// The answer as it stands on the page, with any blanks filled from `source`.
fn printed(outcome: &Outcome, source: &Value, lineage: &Lineage) -> Readings {
    let claim = &outcome.claim;
    let Some(mut value) = canvas(claim, source) else { return Vec::new() };
    let fits = claim.has_shape_of(source);
    let is_unexplained = outcome.grade == Grade::Slip && outcome.suspects.is_empty();
    // A cell left blank was rounded like the others, and beside wrong ones may be as wrong.
    let doubt = if is_unexplained && fits { claim.gap(source) } else { 0.0 };
    let mut slack = value.map(|_| doubt + claim.digit().min(0.01) / 2.0);

    let width = value.columns();
    for slot in &claim.slots {
        let place = (slot.index / width, slot.index % width);
        let difference = (slot.value - value[place]).abs();
        slack[place] = match outcome.grade {
            Grade::Slip => slot.digit / 2.0,
            _ if difference <= 1e-12 * slot.value.abs().max(slot.digit) => {
                room_when_exact(outcome, slot.index).min(slot.digit / 2.0)
            }
            _ => difference.clamp(slot.digit / 2.0, slot.digit),
        };
        value[place] = slot.value;
    }

    let halves = if is_symmetric_by_nature(claim.node, &value) {
        either_half(claim, value, slack)
    } else {
        vec![(value, slack)]
    };
    let reading = |(value, slack)| {
        Reading::new(claim.node, value, lineage.clone(), Origin::Printed { slack })
    };
    halves.into_iter().map(reading).collect()
}

/// A value of the claim's shape to write the cells on.
fn canvas(claim: &Claim, source: &Value) -> Option<Value> {
    let (rows, columns) = match claim.shape {
        _ if claim.has_shape_of(source) => return Some(claim.rescaled(source)),
        Shape::Exactly(rows, columns) => (rows, columns),
        Shape::AtLeast(count) => (1, count),
    };
    (claim.slots.len() == rows * columns).then(|| Matrix::from_fn(rows, columns, |_, _| 0.0))
}

/// A cell that equals its computed value was not rounded, unless something behind it was.
fn room_when_exact(outcome: &Outcome, index: usize) -> f64 {
    let lineage = &outcome.basis.lineage;
    let by_hand = outcome.honest.iter().find(|reading| {
        reading.rule().is_some()
            && reading.lineage.slips == lineage.slips
            && reading.lineage.setups.and(lineage.setups).is_some()
    });
    let size =
        if matches!(outcome.claim.node, Node::Direction(_)) { outcome.claim.size() } else { 1.0 };
    let room = by_hand.and_then(|it| envelope(it, &outcome.claim).cells().get(index).copied());
    2.0 * size * room.unwrap_or(0.0)
}

fn is_symmetric_by_nature(node: Node, value: &Value) -> bool {
    matches!(node, Node::Scatter | Node::Covariance | Node::Shifted(_)) && value.is_square()
}

/// A blank takes its mirror image. Where the two halves disagree, the author may have gone on
/// from the matrix as it stands, or from either half.
fn either_half(claim: &Claim, mut value: Value, mut slack: Value) -> Vec<(Value, Value)> {
    let size = value.rows();
    let mut written = value.map(|_| false);
    claim.slots.iter().for_each(|slot| written[(slot.index / size, slot.index % size)] = true);
    for (i, j) in claim
        .slots
        .iter()
        .map(|slot| (slot.index / size, slot.index % size))
        .filter(|&(i, j)| !written[(j, i)])
    {
        (value[(j, i)], slack[(j, i)]) = (value[(i, j)], slack[(i, j)]);
    }
    let mirrored = |half: &Value| Matrix::from_fn(size, size, |i, j| half[(i.min(j), i.max(j))]);
    let mut readings = vec![(value.clone(), slack.clone())];
    if value != value.transpose() {
        readings.push((mirrored(&value), mirrored(&slack)));
        readings.push((mirrored(&value.transpose()), mirrored(&slack.transpose())));
    }
    readings
}
