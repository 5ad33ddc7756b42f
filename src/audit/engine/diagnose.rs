//! Finds the mistakes that reproduce a slip, too well for it to be chance.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::claim::Claim;
use super::drift::Care;
use super::graph::{Graph, Kind, Method};
use super::judge::{Grade, Outcome, least};
use super::pen::Slot;
use super::reading::{Reading, Readings};
use super::rule::{Frequency, Metric, Step};
use super::tolerance::{CHANCE_OF_ZERO, COINCIDENCE, MOST_MISTAKEN, RARITY, ROUND_OFF};
use crate::linalg::vector::pointing_along;

/// A mistaken working that reproduces one part of an answer.
struct Suspect<S: Step> {
    reading: Rc<Reading<S>>,
    claim: Claim<S>,
    names: Vec<&'static str>,
    is_hidden: bool,
    /// The chance that an unknown error would fit this part as well.
    chance: f64,
    /// How many mistakes had that chance. Those that are not in plain view are many.
    rivals: f64,
}

impl<S: Step, M: Method<S>> Graph<S, M> {
    /// Tries the known mistakes on the parts of an answer that earn no mark: alone, and then in
    /// pairs. A mistake must reproduce all of those parts, and is then a slip even where the digits
    /// are few.
    pub fn diagnose(&mut self, parts: &mut [Outcome<S>]) {
        let mut faulty: Vec<_> = parts.iter_mut().filter(|it| !it.grade.earns_the_mark()).collect();
        // Where a right working could give every part too, it takes a plain and exact mistake.
        let is_slip = faulty.iter().any(|part| part.grade == Grade::Slip);
        let mut tried: Vec<_> =
            faulty.iter().map(|part| self.readings(part.claim.step, Kind::Mistaken)).collect();
        if is_slip {
            tried
                .iter_mut()
                .zip(&faulty)
                .for_each(|(all, part)| all.extend(self.unwritten(&part.honest)));
        }
        let mut found = self.believable(&faulty, &tried, is_slip);
        if is_slip && found.iter().any(Vec::is_empty) {
            tried.iter_mut().for_each(|singles| singles.extend(self.with_a_second(singles)));
            found = self.believable(&faulty, &tried, is_slip);
        }
        if is_slip && found.iter().any(Vec::is_empty) {
            tried = faulty.iter().map(|part| self.since_mended(part.claim.step)).collect();
            found = self.believable(&faulty, &tried, is_slip);
        }
        for (part, suspects) in faulty.iter_mut().zip(found) {
            let Some(first) = suspects.first() else { continue };
            let alike = suspects.iter().filter(|other| other.names == first.names);
            part.choices.0 = alike.fold(0, |all, it| all | it.reading.lineage.choices.0);
            (part.grade, part.claim) = (Grade::Slip, first.claim.clone());
            part.suspects = suspects.into_iter().map(|suspect| suspect.reading).collect();
        }
    }

    /// Each mistake, made in an earlier step that was left out. Routes that differ only in the
    /// rounding of a written step count once.
    fn unwritten(&mut self, routes: &Readings<S>) -> Readings<S> {
        let (mut tried, mut seen) = (Vec::new(), Vec::new());
        for route in routes.iter().filter(|it| it.rule.is_some() && it.lineage.doubtful.is_none()) {
            let kind = (&route.lineage, route.chain().map(Reading::rule_id).collect::<Vec<_>>());
            if seen.len() < MOST_MISTAKEN && !seen.contains(&kind) {
                tried.extend(self.spoilt(route, route, Frequency::Rare));
                seen.push(kind);
            }
        }
        tried
    }

    /// Each mistake, made in an earlier step that is right as it now stands.
    fn since_mended(&mut self, step: S) -> Readings<S> {
        let routes = self.readings(step, Kind::Afresh);
        let mut tried = self.unwritten(&routes);
        tried.retain(|working| working.hidden().any(|culprit| self.was_right(culprit.step)));
        tried
    }

    /// Whether a step is on the page, and has earned its mark.
    pub fn was_right(&self, step: S) -> bool {
        self.witnesses.iter().any(|(claim, _)| claim.step == step)
    }

    /// Each common mistake, with another common one before it.
    fn with_a_second(&mut self, singles: &Readings<S>) -> Readings<S> {
        let (mut pairs, mut seen) = (Vec::new(), Vec::new());
        for single in singles {
            let Some((mistake, culprit)) = single.mistakes().next() else { continue };
            let kind = (&single.lineage, culprit.rule_id());
            if mistake.frequency == Frequency::Common && !seen.contains(&kind) {
                pairs.extend(self.spoilt(single, culprit, Frequency::Common));
                seen.push(kind);
            }
        }
        pairs.retain(|pair| names(pair).len() == 2);
        pairs
    }

    /// `route`, with a mistake in each reading before `last` that was not written down.
    fn spoilt(&mut self, route: &Reading<S>, last: &Reading<S>, rarest: Frequency) -> Readings<S> {
        let (mut found, mut used) = (Vec::new(), BTreeSet::new());
        let before = route.chain().take_while(|it| !std::ptr::eq(*it, last)).enumerate();
        for (position, right) in before.filter(|(_, it)| it.rule.is_some()) {
            for wrong in self.readings(right.step, Kind::Mistaken) {
                // A mistake that leaves its scale free can only be measured where it is written.
                let suits = wrong.mistakes().all(|(mistake, _)| mistake.frequency <= rarest)
                    && wrong.rule.as_ref().is_some_and(|it| it.metric != Some(Metric::Direction))
                    && wrong.lineage.slips == right.lineage.slips
                    && wrong.lineage.choices.meets(route.lineage.choices);
                if suits && used.insert(wrong.rule_id()) {
                    found.extend(route.replacing(position, &wrong));
                }
            }
        }
        found
    }

    /// For each part, the workings that fit every part, and too well to be a coincidence.
    fn believable(
        &self,
        parts: &[&mut Outcome<S>],
        tried: &[Readings<S>],
        is_slip: bool,
    ) -> Vec<Vec<Suspect<S>>> {
        let mut found: Vec<_> =
            parts.iter().zip(tried).map(|(part, all)| self.fitting(part, all, is_slip)).collect();
        let is_believed = |names: &Vec<_>| {
            let (mut chance, mut rivals) = (1.0, 0.0);
            for suspects in &found {
                let named = suspects.iter().filter(|it| it.names == *names);
                let Some(best) = least(named, |it| it.chance * it.rivals) else { return false };
                (chance, rivals) = (chance * best.chance, best.rivals.max(rivals));
            }
            chance * rivals < COINCIDENCE
        };
        let believed: Vec<_> =
            found.iter().flatten().map(|it| it.names.clone()).filter(is_believed).collect();
        for suspects in &mut found {
            suspects.retain(|suspect| believed.contains(&suspect.names));
            suspects.sort_by_cached_key(|Suspect { reading, claim, is_hidden, .. }| {
                let is_loose = reading.nature.metric == Metric::Direction;
                let is_guess = !self.is_established(reading);
                (is_guess, is_loose, !claim.prints_as(reading), *is_hidden, rarest(reading))
            });
            // A mistake in plain view makes one in a step that was left out needless.
            let is_in_view = suspects.first().is_some_and(|first| !first.is_hidden);
            suspects.retain(|suspect| !(is_in_view && suspect.is_hidden));
        }
        found
    }

    fn fitting(&self, part: &Outcome<S>, tried: &Readings<S>, is_slip: bool) -> Vec<Suspect<S>> {
        let way =
            |it: &Rc<Reading<S>>| it.mistakes().map(|(_, it)| it.rule_id()).collect::<Vec<_>>();
        let suspect = |reading: &Rc<Reading<S>>| {
            let fits =
                |it: &Claim<S>| it.prints_as(reading) || (is_slip && it.is_within_drift(reading));
            let mut claims = [&part.claim].into_iter().chain(&part.ways);
            let claim = claims.find(|it| it.is_evidence_of(reading) && fits(it))?.clone();
            // A mistake that only rescales explains nothing if the scale was right.
            if reading.nature.metric == Metric::Direction
                && part.basis.nature.metric != Metric::Direction
                && claim.is_within_drift(&reading.inputs[0])
                && names(reading).len() == 1
            {
                return None;
            }
            let (names, is_hidden) = (names(reading), reading.hidden().next().is_some());
            let mut chance = chances(&claim, reading, &part.basis).iter().product();
            let mut rivals = match rarest(reading) {
                Some(Frequency::Rare) => RARITY,
                Some(Frequency::Glaring) => 1.0 / RARITY,
                Some(Frequency::Common) | None => 1.0,
            };
            if self.is_established(reading) {
                chance = 0.0;
            } else if is_hidden || names.len() > 1 {
                rivals *= tried.iter().map(way).collect::<BTreeSet<_>>().len() as f64;
            }
            let suspect =
                Suspect { reading: reading.clone(), claim, names, is_hidden, chance, rivals };
            let is_refuted =
                |it: &Reading<S>| !self.was_right(it.step) && self.would_have_shown(it);
            (!reading.hidden().any(is_refuted)).then_some(suspect)
        };
        tried.iter().filter_map(suspect).collect()
    }

    fn is_established(&self, reading: &Reading<S>) -> bool {
        reading.mistakes().all(|(mistake, _)| self.method.is_established(mistake))
    }

    /// Whether a mistake in a step that was left out would have spoilt an answer that is right.
    fn would_have_shown(&self, culprit: &Reading<S>) -> bool {
        self.witnesses.iter().any(|(claim, working)| {
            let at =
                working.behind.iter().position(|it| it.step == culprit.step && it.rule.is_some());
            let spoilt = at.and_then(|at| working.replacing(at, &culprit.frozen()));
            spoilt.is_some_and(|it| ![it.negated(), it].iter().any(|it| claim.is_evidence_of(it)))
        })
    }
}

/// The names of the mistakes in a reading, once each.
fn names<S: Step>(reading: &Reading<S>) -> Vec<&'static str> {
    let mut names: Vec<_> = reading.mistakes().map(|(mistake, _)| mistake.name).collect();
    names.dedup();
    names
}

fn rarest<S: Step>(reading: &Reading<S>) -> Option<Frequency> {
    reading.mistakes().map(|(mistake, _)| mistake.frequency).max()
}

/// For each cell that a mistake changes, the chance that an unknown error of that size would fit as
/// well, least first. Cells that repeat others, or that a vector's length settles, are left out.
pub fn chances<S: Step>(claim: &Claim<S>, wrong: &Reading<S>, right: &Reading<S>) -> Vec<f64> {
    // A count has so few values that any error lands on one that some mistake gives.
    if wrong.nature.metric == Metric::Exact {
        return Vec::new();
    }
    let value = claim.at_their_scale(wrong);
    let drift = (!claim.prints_as(wrong)).then(|| wrong.drift(&claim.pen, Care::Full));
    // Where the scale is fitted, or the shape is new, all that is written could have been
    // otherwise.
    let before = match claim.at_their_scale(right) {
        old if wrong.nature.metric == Metric::Direction || old.shape() != value.shape() => {
            value.cells().iter().map(|cell| cell + claim.size()).collect()
        }
        old if right.nature.is_directed() => pointing_along(old.cells(), value.cells()),
        old => old.cells().to_vec(),
    };
    let (mut chances, mut seen) = (Vec::new(), BTreeSet::new());
    // The 1 that an author chose for a direction fits every working.
    let is_chosen = |slot: &&Slot| {
        wrong.nature.metric == Metric::Direction && slot.digit == 0.0 && slot.value.abs() == 1.0
    };
    for slot in claim.slots.iter().filter(|slot| !is_chosen(slot)) {
        let (cell, old) = (value.cells()[slot.index], before[slot.index]);
        let drift = drift.as_ref().map_or(0.0, |drift| drift[slot.index] * wrong.stretch(&value));
        let chance = ((slot.digit / 2.0 + drift) / (cell - old).abs()).max(ROUND_OFF);
        let is_changed = (cell - old).abs() > ROUND_OFF * old.abs() && chance < 1.0;
        if cell == 0.0 && slot.value == 0.0 && (is_changed || claim.size() == 0.0) {
            chances.push(chance.min(CHANCE_OF_ZERO));
        } else if is_changed && seen.insert([cell, old].map(f64::to_bits)) {
            chances.push(chance);
        }
    }
    chances.sort_by(f64::total_cmp);
    chances.truncate(claim.slots.len() - usize::from(wrong.nature.is_directed()));
    chances
}
