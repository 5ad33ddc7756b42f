//! What an author may have gone on from, once an answer has been judged.

use std::rc::Rc;

use super::claim::Claim;
use super::graph::{Graph, Method};
use super::judge::{Doubt, Grade, Outcome, prints_as};
use super::reading::{Lineage, Origin, Reading, Readings};
use super::slot::Slot;
use super::step::{Metric, Step, Value};
use super::tolerance::{MOST_UNROUNDED, ROUND_OFF};
use crate::linalg::Matrix;
use crate::linalg::vector::largest;

/// Leaves the readings of the answer at `position` for later steps: as written, unrounded, and true,
/// since authors do recover from slips.
pub fn record<S: Step>(
    graph: &mut Graph<impl Method<Step = S>>,
    outcome: &Outcome<S>,
    position: usize,
) {
    let Outcome { claim, basis, honest, suspects, grade, .. } = outcome;
    let lineage = lineage(graph, outcome, position);
    let known = |reading: &Reading<S>, lineage: &Lineage| {
        basis.sibling(claim.at_their_scale(reading), lineage.clone(), Origin::Known)
    };
    let worked = honest.iter().filter(|reading| reading.rule().is_some());

    // A wrong answer may have been chopped, and nothing shows whether it was.
    graph.may_chop |= matches!(grade, Grade::Close | Grade::CarriedRoughly);
    let digits = if graph.may_chop || !grade.earns_the_mark() { 1.0 } else { 0.5 };
    let mut onward = as_written(outcome, lineage.clone(), digits);
    if *grade == Grade::Slip && suspects.is_empty() {
        onward.extend(onward.first().and_then(|it| with_blanks_unknown(claim, it, Some(position))));
    }
    onward.extend(graph.frozen_truths(claim.step));
    if grade.earns_the_mark() {
        let unrounded = honest.iter().filter(|it| prints_as(claim, it)).chain([basis]);
        let unrounded = unrounded.filter(|it| it.lineage.doubtful.is_none());
        onward = distinct(onward, unrounded.map(|it| known(it, &it.lineage)));
        let working = worked.into_iter().find(|it| it.lineage == basis.lineage);
        graph.witnesses.extend(working.map(|working| (claim.clone(), working.clone())));
    } else {
        onward = distinct(onward, suspects.iter().take(1).map(|it| known(it, &lineage)));
        // The fault may be only in the writing down.
        onward.extend(worked.take(MOST_UNROUNDED).cloned());
    }
    graph.state(claim.step, onward);

    // A mistake in a step that was left out is one slip, whatever else it reaches.
    let hidden = suspects.iter().filter_map(|suspect| {
        suspect.mistakes().filter(|(_, culprit)| culprit.step != claim.step).last()
    });
    let wrong = |(_, it): (_, &Reading<S>)| {
        it.sibling(it.value.clone(), it.lineage.clone().with_slips(&[position]), Origin::Known)
    };
    distinct(Vec::new(), hidden.map(wrong)).into_iter().for_each(|reading| graph.uncover(reading));
}

fn lineage<S: Step>(
    graph: &Graph<impl Method<Step = S>>,
    outcome: &Outcome<S>,
    position: usize,
) -> Lineage {
    let Outcome { claim, basis, choices, .. } = outcome;
    let is_all_ones = claim.slots.len() > 1 && claim.slots.iter().all(|slot| slot.value == 1.0);
    let is_filler = is_all_ones && outcome.suspects.is_empty() && !basis.nature.is_directed();
    let says_nothing = claim.size() == 0.0 || is_filler || claim.blanks > claim.slots.len();
    let open = Lineage::clean(graph.method().choices());
    let lineage = match (outcome.grade, outcome.suspects.first()) {
        (Grade::Slip, Some(suspect)) => Lineage { choices: *choices, ..suspect.lineage.clone() },
        (Grade::Slip, None) => open,
        (Grade::Unclear(Doubt::RestsOn(answer)), _) => {
            return Lineage { doubtful: Some(answer), ..open };
        }
        (Grade::Unclear(_), _) => return Lineage { doubtful: Some(position), ..open },
        _ => return Lineage { choices: *choices, ..basis.lineage.clone() },
    };
    Lineage { doubtful: says_nothing.then_some(position), ..lineage.with_slips(&[position]) }
}

/// Adds the first few of `more` that differ from every reading before them.
fn distinct<S: Step>(
    mut kept: Readings<S>,
    more: impl Iterator<Item = Rc<Reading<S>>>,
) -> Readings<S> {
    let most = kept.len() + MOST_UNROUNDED;
    for reading in more {
        let repeats = |earlier: &Rc<Reading<S>>| {
            (earlier.step, earlier.value.shape()) == (reading.step, reading.value.shape())
                && earlier.lineage.slips == reading.lineage.slips
                && earlier.lineage.choices.covers(reading.lineage.choices)
                && largest((&earlier.value - &reading.value).cells())
                    <= ROUND_OFF * largest(reading.value.cells())
        };
        if kept.len() < most && !kept.iter().any(repeats) {
            kept.push(reading);
        }
    }
    kept
}

/// The answer as it stands on the page, each cell good to `digits` of its last digit. Blanks are
/// filled from what accounts for the rest.
pub(super) fn as_written<S: Step>(
    outcome: &Outcome<S>,
    lineage: Lineage,
    digits: f64,
) -> Readings<S> {
    let Outcome { claim, basis, grade, .. } = outcome;
    let source = outcome.suspects.first().unwrap_or(basis);
    if !claim.has_shape_of(&source.value) {
        return Vec::new();
    }
    let mut value = claim.at_their_scale(source);
    let mut slack = claim.pen.digits(&value, basis.nature).scaled(0.5);
    // A cell may have been chopped if it is further than rounding from either of these.
    let is_peer = |it: &&Rc<Reading<S>>| {
        it.lineage.choices.meets(outcome.choices) && claim.has_shape_of(&it.value)
    };
    let truth = outcome.honest.iter().find(is_peer).filter(|_| basis.lineage.is_clean());
    let truth = truth.map_or_else(|| value.clone(), |truth| claim.at_their_scale(truth));
    let gap = |it: &Slot| largest(&[&value, &truth].map(|held| it.value - held.cells()[it.index]));
    let gaps: Vec<f64> = claim.slots.iter().map(gap).collect();
    let is_rounded = |it: &Reading<S>| matches!(&it.origin, Origin::Written { slack } if largest(slack.cells()) > 0.0);
    let is_exact = grade.earns_the_mark()
        && largest(&gaps) <= ROUND_OFF * claim.size()
        && !basis.chain().any(is_rounded);
    for (slot, gap) in claim.slots.iter().zip(gaps) {
        let place = (slot.index / value.columns(), slot.index % value.columns());
        value[place] = slot.value;
        slack[place] = if is_exact { 0.0 } else { gap.clamp(digits * slot.digit, slot.digit) };
    }
    let versions = if basis.nature.metric == Metric::Symmetric && value.is_square() {
        either_half(claim, value, slack)
    } else {
        vec![(value, slack)]
    };
    let reading = |(value, slack)| basis.sibling(value, lineage.clone(), Origin::Written { slack });
    versions.into_iter().map(reading).collect()
}

/// A blank takes its mirror image. Where the two halves disagree, the author may have gone on from
/// the matrix as it stands, or from either half.
fn either_half<S: Step>(
    claim: &Claim<S>,
    mut value: Value,
    mut slack: Value,
) -> Vec<(Value, Value)> {
    let (size, written) = (value.rows(), written_places(claim, &value));
    for (i, j) in claim.slots.iter().map(|slot| (slot.index / size, slot.index % size)) {
        if !written[(j, i)] {
            (value[(j, i)], slack[(j, i)]) = (value[(i, j)], slack[(i, j)]);
        }
    }
    let mirrored = |half: &Value| Matrix::from_fn(size, size, |i, j| half[(i.min(j), i.max(j))]);
    let mut versions = vec![(value.clone(), slack.clone())];
    if value != value.transpose() {
        versions.push((mirrored(&value), mirrored(&slack)));
        versions.push((mirrored(&value.transpose()), mirrored(&slack.transpose())));
    }
    versions
}

fn written_places<S: Step>(claim: &Claim<S>, value: &Value) -> Matrix<bool> {
    let mut written = value.map(|_| false);
    for slot in &claim.slots {
        written[(slot.index / value.columns(), slot.index % value.columns())] = true;
    }
    written
}

/// Beside cells that are wrong for no known reason, a blank could hold anything. So what depends on
/// it can be neither marked nor blamed.
pub(super) fn with_blanks_unknown<S: Step>(
    claim: &Claim<S>,
    reading: &Reading<S>,
    doubtful: Option<usize>,
) -> Option<Rc<Reading<S>>> {
    let (Origin::Written { slack }, value) = (&reading.origin, &reading.value) else { return None };
    let is_written = written_places(claim, value);
    let is_mirrored = reading.nature.metric == Metric::Symmetric && value.is_square();
    let unknown = Matrix::from_fn(value.rows(), value.columns(), |i, j| {
        let is_known = is_written[(i, j)] || (is_mirrored && is_written[(j, i)]);
        if is_known { slack[(i, j)] } else { largest(value.cells()) }
    });
    let lineage = Lineage { doubtful, ..reading.lineage.clone() };
    (unknown != *slack)
        .then(|| reading.sibling(value.clone(), lineage, Origin::Written { slack: unknown }))
}
