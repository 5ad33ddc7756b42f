//! An answer as a reading: what its author may have gone on from, and what they could have checked.

use std::rc::Rc;

use super::claim::Claim;
use super::drift::Care;
use super::graph::Graph;
use super::judge::{Doubt, Grade, Judgement};
use super::reading::{Lineage, Reading, Readings};
use crate::audit::finding::FailedCheck;
use crate::audit::rule::{Metric, RuleKind, Value};
use crate::audit::tolerance::{MOST_READINGS, MOST_UNROUNDED, OVERSHOOT, ROUND_OFF};
use crate::linalg::vector::{combined, largest};
use crate::lists::StableSort;

impl Graph<'_> {
    /// Leaves the readings of the answer at `position` for later steps: as written, unrounded, and
    /// true, since authors do recover from slips.
    pub fn record(&mut self, judgement: &Judgement, position: usize) {
        let Judgement { claim, grade, .. } = judgement;
        let lineage = self.lineage(judgement, position);

        // A wrong answer may have been chopped, and nothing shows whether it was.
        self.may_chop |= matches!(grade, Grade::Close | Grade::CarriedRoughly);
        let digits = if self.may_chop || !grade.earns_the_mark() { 1.0 } else { 0.5 };
        let written = judgement.as_written(&lineage, digits, Blanks::LikeTheRest);
        let mut readings = written.map_or_else(Vec::new, either_half);
        if judgement.has_blanks_beside_an_unknown_error() {
            // A blank could then hold anything, so what depends on it is not marked or blamed.
            let doubted = Lineage { doubtful: Some(position), ..lineage.clone() };
            readings.extend(judgement.as_written(&doubted, digits, Blanks::Unknown));
        }
        readings.extend(self.frozen_truths(claim.step));

        if grade.earns_the_mark() {
            judgement.add_readings_of_a_right_answer(&mut readings);
            self.settled = self.settled.and(judgement.choices).unwrap_or(self.settled);
            if let Some(working) =
                judgement.workings().find(|it| it.lineage == judgement.basis.lineage)
            {
                self.witnesses.push((claim.clone(), working));
            }
        } else {
            judgement.add_readings_of_a_wrong_answer(&mut readings, &lineage);
        }

        // What was written is the likeliest thing to have gone on from.
        let stated = self.stated.entry(claim.step).or_default();
        stated.extend(readings);
        stated.order_by_key(|it| (it.lineage.doubtful.is_some(), it.slack.is_none()));
        stated.truncate(MOST_READINGS);
        self.charge_hidden_mistakes(judgement, position, lineage.doubtful);
    }

    /// A mistake in a step that was left out is one slip, whatever else it reaches.
    fn charge_hidden_mistakes(
        &mut self,
        slip: &Judgement,
        position: usize,
        doubtful: Option<usize>,
    ) {
        let (mut earliest, mut charged) = (slip.claim.step, Vec::new());
        for suspect in &slip.suspects {
            let Some(culprit) = suspect.hidden().last() else { continue };
            let lineage = Lineage { doubtful, ..culprit.lineage.with_slips(&[position]) };
            charged.push(culprit.sibling(culprit.value.clone(), lineage, None));
            earliest = earliest.min(culprit.step);
        }
        self.forget_after(earliest);
        add_distinct(&mut self.uncovered, charged);
    }

    /// Nothing is carried from a slip that is all zeros, mostly blanks, or ones to fill the space.
    fn lineage(&self, judgement: &Judgement, position: usize) -> Lineage {
        let Judgement { claim, basis, choices, .. } = judgement;
        let open = Lineage::clean(self.context.choices);
        let is_ones = claim.slots.len() > 1 && claim.slots.iter().all(|slot| slot.value == 1.0);
        let is_filler = is_ones && judgement.suspects.is_empty() && !basis.nature.is_directed();
        let is_empty = claim.size() == 0.0 || is_filler || claim.blanks > claim.slots.len();
        let slip = |behind: Lineage| Lineage {
            doubtful: is_empty.then_some(position),
            ..behind.with_slips(&[position])
        };
        match (judgement.grade, judgement.suspects.first()) {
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
    pub fn failed_check(&mut self, slip: &Judgement) -> Option<FailedCheck> {
        let culprit = slip.suspects.first().and_then(|it| it.hidden().next()).map(Reading::frozen);
        // Whoever solves a puzzle can test only the steps that it shows.
        let is_puzzle = self.context.known_mistake.is_some();
        let culprit = culprit.filter(|it| !is_puzzle && !self.was_right(it.step));
        let tested =
            culprit.or_else(|| slip.as_written(&slip.basis.lineage, 0.5, Blanks::Unknown))?;
        let is_foreign = |at: &usize| !tested.lineage.slips.contains(at);
        let theirs = |graph: &mut Self, input| {
            let mut pool =
                if input == tested.step { vec![tested.clone()] } else { graph.held(input) };
            pool.retain(|it| {
                it.lineage.doubtful.is_none() && it.lineage.choices.meets(slip.choices)
            });
            pool.order_by_key(|it| it.lineage.slips.iter().any(is_foreign));
            pool
        };
        let checks = self.derive(tested.step, |role| matches!(role, RuleKind::Check(_)), theirs, 1);
        let noise = ROUND_OFF * largest(tested.value.cells());
        checks.iter().find_map(|check| first_failure(check, &slip.claim, noise))
    }
}

/// A check's value has two rows, which should be equal but for `noise` and the claim's rounding.
fn first_failure(check: &Reading, claim: &Claim, noise: f64) -> Option<FailedCheck> {
    let RuleKind::Check(words) = check.rule.as_ref()?.role else { return None };
    let noise = noise.max(ROUND_OFF * largest(check.value.cells()));
    let sides = check.value.map(|&side| if side.abs() > noise { side } else { 0.0 });
    let (drift, count) = (check.drift(&claim.rounding, Care::Full), sides.columns());
    for k in 0..count {
        let (found, expected) = (sides[(0, k)], sides[(1, k)]);
        let gap = (found - expected).abs();
        if gap > noise && gap * OVERSHOOT + noise >= drift[k] + drift[count + k] {
            return Some(FailedCheck { words, found, expected });
        }
    }
    None
}

/// How sure the cells are that an answer leaves out.
enum Blanks {
    LikeTheRest,
    Unknown,
}

impl Judgement {
    fn has_blanks_beside_an_unknown_error(&self) -> bool {
        let has_blanks = self.claim.slots.len() < self.basis.value.cells().len();
        self.grade == Grade::Slip && self.suspects.is_empty() && has_blanks
    }

    /// The right workings that it was compared with, without the bare true values.
    fn workings(&self) -> impl Iterator<Item = Rc<Reading>> {
        self.honest.iter().filter(|reading| reading.rule.is_some()).cloned()
    }

    /// The claim with the opposite sign, if that is a legal way to read it.
    fn opposite_ways(&self) -> impl Iterator<Item = &Claim> {
        self.ways.iter().filter(|way| way.factor == -self.claim.factor)
    }

    /// What a calculator would have held, had the author worked as `reading` does.
    fn unrounded(&self, reading: &Reading, lineage: &Lineage) -> Rc<Reading> {
        self.basis.sibling(self.claim.at_their_scale(reading), lineage.clone(), None)
    }

    fn add_readings_of_a_right_answer(&self, readings: &mut Readings) {
        let mut unrounded = Vec::new();
        for reading in &self.honest {
            if reading.lineage.doubtful.is_none() && self.claim.prints_as(reading) {
                unrounded.push(self.unrounded(reading, &reading.lineage));
            }
        }
        unrounded.push(self.unrounded(&self.basis, &self.basis.lineage));
        add_distinct(readings, unrounded);

        // With the opposite sign, it may equally be what an earlier slip leads to.
        for way in self.opposite_ways() {
            let mut carried = self.honest.iter().filter(|it| !it.lineage.slips.is_empty());
            if let Some(slip) = carried.find(|it| way.is_evidence_of(it) && way.is_within_drift(it))
            {
                let opposite = readings[0].negated();
                let (value, slack) = (opposite.value.clone(), opposite.slack.clone());
                add_distinct(readings, vec![slip.sibling(value, slip.lineage.clone(), slack)]);
            }
        }
    }

    fn add_readings_of_a_wrong_answer(&self, readings: &mut Readings, lineage: &Lineage) {
        if let Some(cause) = self.suspects.first() {
            add_distinct(readings, vec![self.unrounded(cause, lineage)]);
        }
        // Where a column may have either sign, nothing shows which of them a wrong one has.
        if !self.basis.nature.is_directed() && self.opposite_ways().next().is_some() {
            readings.extend(readings.first().map(|written| written.negated()));
        }
        // The fault may be only in the writing down.
        readings.extend(self.workings().take(MOST_UNROUNDED));
    }

    /// The answer as it stands on the page, each cell good to `digits` of its last digit. Blanks
    /// are filled from what accounts for the rest.
    fn as_written(&self, lineage: &Lineage, digits: f64, blanks: Blanks) -> Option<Rc<Reading>> {
        let Self { claim, basis, grade, .. } = self;
        let source = self.suspects.first().unwrap_or(basis);
        let mut value = claim.has_shape_of(&source.value).then(|| claim.at_their_scale(source))?;
        let anything = largest(value.cells()).max(claim.size());
        let mut slack = match blanks {
            Blanks::LikeTheRest => claim.rounding.digits(&value, basis.nature).scaled(0.5),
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
fn either_half(written: Rc<Reading>) -> Readings {
    let Reading { value, lineage, slack, nature, .. } = &*written;
    let mut readings = vec![written.clone()];
    if nature.metric == Metric::Symmetric && value.is_square() && *value != value.transpose() {
        for half in [value.clone(), value.transpose()] {
            let whole = Value::from_fn(half.rows(), half.rows(), |i, j| half[(i.min(j), i.max(j))]);
            readings.push(written.sibling(whole, lineage.clone(), slack.clone()));
        }
    }
    readings
}

/// Adds the first few of `more` that differ from every reading before them.
fn add_distinct(kept: &mut Readings, more: Readings) {
    let most = kept.len() + MOST_UNROUNDED;
    for new in more {
        if kept.len() < most && !kept.iter().any(|old| repeats(&new, old)) {
            kept.push(new);
        }
    }
}

fn repeats(new: &Reading, old: &Reading) -> bool {
    (old.step, old.value.shape()) == (new.step, new.value.shape())
        && old.lineage.slips == new.lineage.slips
        && old.lineage.choices.covers(new.lineage.choices)
        && largest((&old.value - &new.value).cells()) <= ROUND_OFF * largest(new.value.cells())
}
