//! Finds the mistakes that reproduce a slip, too well for it to be chance.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::claim::Claim;
use super::drift::Care;
use super::graph::{Derivation, Graph};
use super::judge::{Grade, Judgement, least};
use super::reading::{Reading, Readings};
use super::rounding::Written;
use crate::audit::node::Node;
use crate::audit::rule::{Frequency, Metric, Mistake};
use crate::audit::rules::data::MISCOPIED;
use crate::audit::tolerance::*;
use crate::linalg::vector::pointing_along;
use crate::lists::{CollectVec, StableSort};

/// Where mistakes are looked for, nearest first.
#[derive(Clone, Copy, PartialEq)]
enum Search {
    /// In this step alone. It is all that is tried where a right working could give the answer too.
    InView,
    /// Also in the steps before it that were left out.
    Singly,
    /// Also two at a time.
    InPairs,
    /// In an earlier step that is right as it now stands.
    SinceMended,
}

/// The names of the mistakes in one working, earliest first.
type CauseNames = Vec<&'static str>;

/// A mistaken working that reproduces one part of an answer.
struct Suspect {
    reading: Rc<Reading>,
    claim: Claim,
    names: CauseNames,
    is_hidden: bool,
    /// The chance that an unknown error would fit this part as well.
    chance: f64,
    /// How many mistakes had that chance. Those that are not in plain view are many.
    rivals: f64,
}

impl Graph<'_> {
    /// Tries the known mistakes on the parts of an answer that earn no mark. A mistake must
    /// reproduce all of those parts, and is then a slip even where the digits are few.
    pub fn diagnose(&mut self, parts: &mut [Judgement]) {
        let mut faulty = parts.iter_mut().filter(|it| !it.grade.earns_the_mark()).collect_vec();
        let is_slip = faulty.iter().any(|part| part.grade == Grade::Slip);
        let searches: &[Search] = if is_slip {
            &[Search::Singly, Search::InPairs, Search::SinceMended]
        } else {
            &[Search::InView]
        };
        let Some(found) = searches.iter().find_map(|&search| self.believable(&faulty, search))
        else {
            return;
        };
        for (part, suspects) in faulty.iter_mut().zip(found) {
            let first = &suspects[0];
            let alike = suspects.iter().filter(|other| other.names == first.names);
            part.choices.0 = alike.fold(0, |all, it| all | it.reading.lineage.choices.0);
            (part.grade, part.claim) = (Grade::Slip, first.claim.clone());
            part.suspects = suspects.into_iter().map(|suspect| suspect.reading).collect_vec();
        }
    }

    /// For each part, the workings that fit every part, and too well to be a coincidence.
    fn believable(
        &mut self,
        parts: &[&mut Judgement],
        search: Search,
    ) -> Option<Vec<Vec<Suspect>>> {
        let (mut found, mut ways) = (Vec::new(), 0);
        // Only what has fitted the parts so far is tried on the next.
        let mut survivors: Option<Vec<CauseNames>> = None;
        for part in parts {
            let wanted = survivors.as_ref().map(|names| names.concat());
            let tried = self.workings(part, search, wanted.as_deref());
            let way = |it: &Rc<Reading>| Vec::from_iter(it.mistakes().map(|(_, at)| at.rule_id()));
            ways = ways.max(tried.iter().map(way).distinct().len());
            let mut suspects =
                tried.iter().filter_map(|it| self.suspect(part, it, search, ways)).collect_vec();
            suspects.retain(|it| survivors.as_ref().is_none_or(|names| names.contains(&it.names)));
            if suspects.is_empty() {
                return None;
            }
            survivors = Some(suspects.iter().map(|suspect| suspect.names.clone()).collect_vec());
            found.push(suspects);
        }

        let mut believed = survivors?;
        believed.retain(|names| is_beyond_chance(names, &found));
        for suspects in &mut found {
            suspects.retain(|suspect| believed.contains(&suspect.names));
            suspects.order_by_key(|Suspect { reading, claim, is_hidden, .. }| {
                let is_loose = reading.nature.metric == Metric::Direction;
                let is_guess = !self.is_established(reading);
                (is_guess, is_loose, !claim.prints_as(reading), *is_hidden, rarest(reading))
            });
            // A mistake in plain view makes one in a step that was left out needless.
            let is_in_view = !suspects.first()?.is_hidden;
            suspects.retain(|suspect| !(is_in_view && suspect.is_hidden));
        }
        Some(found)
    }

    /// Each single mistake, made in this step or in one before it that was left out.
    pub fn mistaken_workings(&mut self, step: Node) -> Readings {
        let routes = self.readings(step, Derivation::Honest);
        [self.readings(step, Derivation::Mistaken), self.unwritten(&routes, None)].concat()
    }

    /// The mistaken workings to try on one part. `wanted` narrows the mistakes in earlier steps.
    fn workings(&mut self, part: &Judgement, search: Search, wanted: Option<&[&str]>) -> Readings {
        let step = part.claim.step;
        if search == Search::SinceMended {
            let routes = self.readings(step, Derivation::Afresh);
            let mut tried = self.unwritten(&routes, wanted);
            tried.retain(|working| working.hidden().any(|culprit| self.was_right(culprit.step)));
            return tried;
        }
        let mut tried = self.readings(step, Derivation::Mistaken);
        if search != Search::InView {
            tried.extend(self.unwritten(&part.honest, wanted));
        }
        if search == Search::InPairs {
            tried.extend(self.with_a_second(&tried, wanted));
        }
        tried
    }

    /// Each mistake, made in an earlier step that was left out. Routes that differ only in the
    /// rounding of a written step count once.
    fn unwritten(&mut self, routes: &Readings, wanted: Option<&[&str]>) -> Readings {
        let (mut tried, mut seen) = (Vec::new(), Vec::new());
        for route in routes.iter().filter(|it| it.rule.is_some() && it.lineage.doubtful.is_none()) {
            let kind = (&route.lineage, route.chain().map(Reading::rule_id).collect_vec());
            if seen.len() < MOST_MISTAKEN && !seen.contains(&kind) {
                tried.extend(self.spoilt(route, route, Frequency::Rare, wanted));
                seen.push(kind);
            }
        }
        tried
    }

    /// Each common mistake, with another common one before it.
    fn with_a_second(&mut self, singles: &Readings, wanted: Option<&[&str]>) -> Readings {
        let (mut pairs, mut seen) = (Vec::new(), Vec::new());
        for single in singles {
            let Some((mistake, culprit)) = single.mistakes().next() else { continue };
            let kind = (&single.lineage, culprit.rule_id());
            let is_wanted = wanted.is_none_or(|names| names.contains(&mistake.name));
            if mistake.frequency == Frequency::Common && is_wanted && !seen.contains(&kind) {
                pairs.extend(self.spoilt(single, culprit, Frequency::Common, wanted));
                seen.push(kind);
            }
        }
        pairs.retain(|pair| names(pair).len() == 2);
        pairs
    }

    /// `route`, with a mistake in each reading before `last` that was not written down.
    fn spoilt(
        &mut self,
        route: &Reading,
        last: &Reading,
        rarest: Frequency,
        wanted: Option<&[&str]>,
    ) -> Readings {
        let (mut found, mut used) = (Vec::new(), Vec::new());
        let is_sought = |mistake: &Mistake| {
            mistake.frequency <= rarest && wanted.is_none_or(|names| names.contains(&mistake.name))
        };
        let before = route.chain().take_while(|it| !std::ptr::eq(*it, last)).enumerate();
        for (position, right) in before.filter(|(_, it)| it.rule.is_some()) {
            for wrong in self.readings(right.step, Derivation::Mistaken) {
                // A mistake that leaves its scale free can only be measured where it is written.
                let suits = wrong.mistakes().all(|(mistake, _)| is_sought(mistake))
                    && wrong.rule.as_ref().is_some_and(|it| it.metric != Some(Metric::Direction))
                    && wrong.lineage.slips == right.lineage.slips
                    && wrong.lineage.choices.meets(route.lineage.choices);
                if suits && !used.contains(&wrong.rule_id()) {
                    used.push(wrong.rule_id());
                    found.extend(route.replacing(position, &wrong));
                }
            }
        }
        found
    }

    /// The working as a suspect, if it fits. It was one of so many `ways` to go wrong.
    fn suspect(
        &self,
        part: &Judgement,
        reading: &Rc<Reading>,
        search: Search,
        ways: usize,
    ) -> Option<Suspect> {
        let fits = |claim: &&Claim| {
            let may_drift = search != Search::InView;
            claim.is_evidence_of(reading)
                && (claim.prints_as(reading) || (may_drift && claim.is_within_drift(reading)))
        };
        let claim = [&part.claim].into_iter().chain(&part.ways).find(fits)?.clone();
        let (names, is_hidden) = (names(reading), reading.hidden().next().is_some());
        // A mistake that only rescales explains nothing if the scale was right.
        let only_rescales = reading.nature.metric == Metric::Direction
            && part.basis.nature.metric != Metric::Direction
            && names.len() == 1;
        if only_rescales && claim.is_within_drift(&reading.inputs[0]) {
            return None;
        }
        if reading.hidden().any(|culprit| self.would_have_shown(culprit)) {
            return None;
        }

        let mut chance = chances(&claim, reading, &part.basis).iter().product();
        let mut rivals = match rarest(reading) {
            Some(Frequency::Rare) => RARITY,
            Some(Frequency::Glaring) => 1.0 / RARITY,
            Some(Frequency::Common) | None => 1.0,
        };
        if search == Search::SinceMended {
            rivals *= RARITY_OF_MENDING;
        }
        if self.is_established(reading) {
            chance = 0.0;
        } else if is_hidden || names.len() > 1 {
            rivals *= ways as f64;
        }
        Some(Suspect { reading: reading.clone(), claim, names, is_hidden, chance, rivals })
    }

    /// Whether its mistakes are known to have been made, so that no one answer need show them.
    fn is_established(&self, reading: &Reading) -> bool {
        let known = [Some(MISCOPIED.name), self.context.known_mistake];
        reading.mistakes().all(|(mistake, _)| known.contains(&Some(mistake.name)))
    }

    /// Whether a step is on the page, and has earned its mark.
    pub fn was_right(&self, step: Node) -> bool {
        self.witnesses.iter().any(|(claim, _)| claim.step == step)
    }

    /// Whether a mistake in a step that was left out would have spoilt an answer that is right.
    fn would_have_shown(&self, culprit: &Reading) -> bool {
        let would_spoil = |(claim, working): &(Claim, Rc<Reading>)| {
            let is_its_step = |it: &Rc<Reading>| it.step == culprit.step && it.rule.is_some();
            let Some(at) = working.behind.iter().position(is_its_step) else { return false };
            let Some(mistaken) = working.replacing(at, &culprit.frozen()) else { return false };
            !(claim.is_evidence_of(&mistaken) || claim.is_evidence_of(&mistaken.negated()))
        };
        !self.was_right(culprit.step) && self.witnesses.iter().any(would_spoil)
    }
}

/// Whether these mistakes fit all the parts better than any of their rivals would by chance.
fn is_beyond_chance(names: &CauseNames, found: &[Vec<Suspect>]) -> bool {
    let (mut chance, mut rivals) = (1.0, 0.0);
    for suspects in found {
        let named = suspects.iter().filter(|it| it.names == *names);
        let Some(best) = least(named, |it| it.chance * it.rivals) else { return false };
        (chance, rivals) = (chance * best.chance, best.rivals.max(rivals));
    }
    chance * rivals < COINCIDENCE
}

/// The names of the mistakes in a reading, once each.
fn names(reading: &Reading) -> CauseNames {
    let mut names = reading.mistakes().map(|(mistake, _)| mistake.name).collect_vec();
    names.dedup();
    names
}

fn rarest(reading: &Reading) -> Option<Frequency> {
    reading.mistakes().map(|(mistake, _)| mistake.frequency).max()
}

/// For each cell that a mistake changes, the chance that an unknown error of that size would fit as
/// well, least first. Cells that repeat others, or that a vector's length settles, are left out.
pub fn chances(claim: &Claim, wrong: &Reading, right: &Reading) -> Vec<f64> {
    // A count has so few values that any error lands on one that some mistake gives.
    if wrong.nature.metric == Metric::Exact {
        return Vec::new();
    }
    let value = claim.at_their_scale(wrong);
    let drift = (!claim.prints_as(wrong)).then(|| wrong.drift(&claim.rounding, Care::Full));
    // Where the scale is fitted, or the shape is new, all that is written could have been
    // otherwise.
    let before = match claim.at_their_scale(right) {
        old if wrong.nature.metric == Metric::Direction || old.shape() != value.shape() => {
            value.cells().iter().map(|cell| cell + claim.size()).collect_vec()
        }
        old if right.nature.is_directed() => pointing_along(old.cells(), value.cells()),
        old => old.cells().to_vec(),
    };
    let (mut chances, mut seen) = (Vec::new(), BTreeSet::new());
    // The 1 that an author chose for a direction fits every working.
    let is_chosen = |slot: &&Written| {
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
    chances.order_by(f64::total_cmp);
    chances.truncate(claim.slots.len() - usize::from(wrong.nature.is_directed()));
    chances
}
