//! An answer as a reading: what its author may have gone on from, and what they could have checked.

use std::rc::Rc;

use super::drift::Care;
use super::graph::{Graph, Method};
use super::judge::{Doubt, Grade, Outcome};
use super::reading::{Lineage, Reading, Readings};
use super::rule::{Metric, Role, Step, Value};
use super::tolerance::{MOST_READINGS, MOST_UNROUNDED, OVERSHOOT, ROUND_OFF};
use crate::linalg::vector::{combined, largest};

/// A check that an author could have run, and a pair of numbers in it that should be equal.
#[derive(Clone, Debug)]
pub struct FailedCheck {
    pub words: &'static str,
    pub found: f64,
    pub expected: f64,
}

impl<S: Step, M: Method<S>> Graph<S, M> {
    /// Leaves the readings of the answer at `position` for later steps: as written, unrounded, and
    /// true, since authors do recover from slips.
    pub fn record(&mut self, outcome: &Outcome<S>, position: usize) {
        let Outcome { claim, basis, honest, suspects, grade, .. } = outcome;
        let lineage = self.lineage(outcome, position);
        let unrounded = |it: &Rc<Reading<S>>, lineage: &Lineage| {
            basis.sibling(claim.at_their_scale(it), lineage.clone(), None)
        };
        // A wrong answer may have been chopped, and nothing shows whether it was.
        self.may_chop |= matches!(grade, Grade::Close | Grade::CarriedRoughly);
        let digits = if self.may_chop || !grade.earns_the_mark() { 1.0 } else { 0.5 };
        let written = outcome.as_written(&lineage, digits, Blanks::LikeTheRest);
        let mut onward = written.map_or_else(Vec::new, either_half);
        // Beside cells that are wrong for no known reason, a blank could hold anything. So what
        // depends on it can be neither marked nor blamed.
        if *grade == Grade::Slip
            && suspects.is_empty()
            && claim.slots.len() < basis.value.cells().len()
        {
            let doubted = Lineage { doubtful: Some(position), ..lineage.clone() };
            onward.extend(outcome.as_written(&doubted, digits, Blanks::Unknown));
        }
        onward.extend(self.frozen_truths(claim.step));
        let mut worked = honest.iter().filter(|reading| reading.rule.is_some()).cloned();
        if grade.earns_the_mark() {
            let fitting =
                honest.iter().filter(|it| it.lineage.doubtful.is_none() && claim.prints_as(it));
            add_distinct(&mut onward, fitting.chain([basis]).map(|it| unrounded(it, &it.lineage)));
            // With the opposite sign, it may equally be what an earlier slip leads to.
            for way in outcome.ways.iter().filter(|way| way.factor == -claim.factor) {
                let carried = honest.iter().filter(|it| !it.lineage.slips.is_empty());
                let fitting =
                    carried.filter(|it| way.is_evidence_of(it) && way.is_within_drift(it));
                let opposite = onward[0].negated();
                let as_carried = |it: &Rc<Reading<S>>| {
                    it.sibling(opposite.value.clone(), it.lineage.clone(), opposite.slack.clone())
                };
                add_distinct(&mut onward, fitting.take(1).map(as_carried));
            }
            self.settled = self.settled.and(outcome.choices).unwrap_or(self.settled);
            let working = worked.find(|it| it.lineage == basis.lineage);
            self.witnesses.extend(working.map(|working| (claim.clone(), working)));
        } else {
            add_distinct(&mut onward, suspects.iter().take(1).map(|it| unrounded(it, &lineage)));
            // Where a column may have either sign, nothing shows which of them a wrong one has.
            let is_unsigned = !basis.nature.is_directed()
                && outcome.ways.iter().any(|way| way.factor == -claim.factor);
            let opposite = onward.first().filter(|_| is_unsigned).map(|it| it.negated());
            onward.extend(opposite);
            // The fault may be only in the writing down.
            onward.extend(worked.take(MOST_UNROUNDED));
        }
        // What was written is the likeliest thing to have gone on from.
        let stated = self.stated.entry(claim.step).or_default();
        stated.extend(onward);
        stated.sort_by_key(|it| (it.lineage.doubtful.is_some(), it.slack.is_none()));
        stated.truncate(MOST_READINGS);

        // A mistake in a step that was left out is one slip, whatever else it reaches.
        let hidden = suspects.iter().filter_map(|suspect| suspect.hidden().last());
        self.forget_after(hidden.clone().map(|it| it.step).fold(claim.step, S::min));
        let charged = hidden.map(|it| {
            let charge =
                Lineage { doubtful: lineage.doubtful, ..it.lineage.with_slips(&[position]) };
            it.sibling(it.value.clone(), charge, None)
        });
        add_distinct(&mut self.uncovered, charged);
    }

    /// Nothing is carried from a slip that is all zeros, mostly blanks, or ones to fill the space.
    fn lineage(&self, outcome: &Outcome<S>, position: usize) -> Lineage {
        let Outcome { claim, basis, choices, .. } = outcome;
        let open = Lineage::clean(self.method.choices());
        let is_ones = claim.slots.len() > 1 && claim.slots.iter().all(|slot| slot.value == 1.0);
        let is_filler = is_ones && outcome.suspects.is_empty() && !basis.nature.is_directed();
        let is_empty = claim.size() == 0.0 || is_filler || claim.blanks > claim.slots.len();
        let slip = |behind: Lineage| Lineage {
            doubtful: is_empty.then_some(position),
            ..behind.with_slips(&[position])
        };
        match (outcome.grade, outcome.suspects.first()) {
            (Grade::Slip, Some(cause)) => {
                slip(Lineage { choices: *choices, ..cause.lineage.clone() })
            }
            (Grade::Slip, None) => slip(open),
            (Grade::Unclear(Doubt::RestsOn(other)), _) => Lineage { doubtful: Some(other), ..open },
            (Grade::Unclear(_), _) => Lineage { doubtful: Some(position), ..open },
            _ => Lineage { choices: *choices, ..basis.lineage.clone() },
        }
    }

    /// The first check that a slip fails by more than its rounding, at the step where it was made.
    pub fn failed_check(&mut self, slip: &Outcome<S>) -> Option<FailedCheck> {
        let culprit = slip.suspects.first().and_then(|it| it.hidden().next()).map(Reading::frozen);
        let culprit = culprit.filter(|it| !self.was_right(it.step));
        let tested =
            culprit.or_else(|| slip.as_written(&slip.basis.lineage, 0.5, Blanks::Unknown))?;
        let is_foreign = |at: &usize| !tested.lineage.slips.contains(at);
        let theirs = |graph: &mut Self, input| {
            let mut pool =
                if input == tested.step { vec![tested.clone()] } else { graph.held(input) };
            pool.retain(|it| {
                it.lineage.doubtful.is_none() && it.lineage.choices.meets(slip.choices)
            });
            pool.sort_by_key(|it| it.lineage.slips.iter().any(is_foreign));
            pool
        };
        let checks = self.derive(tested.step, |role| matches!(role, Role::Check(_)), theirs, 1);
        checks.iter().find_map(|check| {
            let Role::Check(words) = check.rule.as_ref()?.role else { return None };
            let noise = ROUND_OFF * largest(check.value.cells()).max(largest(tested.value.cells()));
            let sides = check.value.map(|&side| if side.abs() > noise { side } else { 0.0 });
            let (drift, count) = (check.drift(&slip.claim.pen, Care::Full), sides.columns());
            let gaps = combined(sides.row(0), sides.row(1), |a, b| (a - b).abs());
            let fails = |k: usize| {
                gaps[k] > noise && gaps[k] * OVERSHOOT + noise >= drift[k] + drift[count + k]
            };
            let k = (0..count).find(|&k| fails(k))?;
            Some(FailedCheck { words, found: sides[(0, k)], expected: sides[(1, k)] })
        })
    }
}

/// How sure the cells are that an answer leaves out.
enum Blanks {
    LikeTheRest,
    Unknown,
}

impl<S: Step> Outcome<S> {
    /// The answer as it stands on the page, each cell good to `digits` of its last digit. Blanks
    /// are filled from what accounts for the rest.
    fn as_written(&self, lineage: &Lineage, digits: f64, blanks: Blanks) -> Option<Rc<Reading<S>>> {
        let Self { claim, basis, grade, .. } = self;
        let source = self.suspects.first().unwrap_or(basis);
        let mut value = claim.has_shape_of(&source.value).then(|| claim.at_their_scale(source))?;
        let anything = largest(value.cells()).max(claim.size());
        let mut slack = match blanks {
            Blanks::LikeTheRest => claim.pen.digits(&value, basis.nature).scaled(0.5),
            Blanks::Unknown => value.map(|_| anything),
        };
        let gaps = combined(&claim.values(), &claim.cells_of(&value), |a, b| (a - b).abs());
        let is_rounded = basis.chain().flat_map(|it| &it.slack).any(|it| largest(it.cells()) > 0.0);
        let is_exact =
            grade.earns_the_mark() && !is_rounded && largest(&gaps) <= ROUND_OFF * claim.size();
        for (slot, gap) in claim.slots.iter().zip(gaps) {
            let gap = if grade.earns_the_mark() { gap.min(slot.digit) } else { 0.0 };
            value.cells_mut()[slot.index] = slot.value;
            slack.cells_mut()[slot.index] =
                if is_exact { 0.0 } else { gap.max(digits * slot.digit) };
        }
        Some(basis.sibling(value, lineage.clone(), Some(slack)))
    }
}

/// Where the halves of a symmetric matrix disagree, the author may have gone on from either.
fn either_half<S: Step>(written: Rc<Reading<S>>) -> Readings<S> {
    let Reading { value, lineage, slack, .. } = &*written;
    let is_torn = written.nature.metric == Metric::Symmetric
        && value.is_square()
        && *value != value.transpose();
    let mirrored =
        |half: Value| Value::from_fn(half.rows(), half.rows(), |i, j| half[(i.min(j), i.max(j))]);
    let halves = is_torn.then(|| [value.clone(), value.transpose()]).into_iter().flatten();
    let halves = halves.map(|half| written.sibling(mirrored(half), lineage.clone(), slack.clone()));
    [written.clone()].into_iter().chain(halves).collect()
}

/// Adds the first few of `more` that differ from every reading before them.
fn add_distinct<S: Step>(kept: &mut Readings<S>, more: impl Iterator<Item = Rc<Reading<S>>>) {
    let most = kept.len() + MOST_UNROUNDED;
    for new in more {
        let repeats = |old: &Rc<Reading<S>>| {
            (old.step, old.value.shape()) == (new.step, new.value.shape())
                && old.lineage.slips == new.lineage.slips
                && old.lineage.choices.covers(new.lineage.choices)
                && largest((&old.value - &new.value).cells())
                    <= ROUND_OFF * largest(new.value.cells())
        };
        kept.extend((kept.len() < most && !kept.iter().any(repeats)).then(|| new.clone()));
    }
}
