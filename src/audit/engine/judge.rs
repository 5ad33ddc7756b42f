//! Decides what one claim is: right, near, carried, unclear or a slip.

use std::rc::Rc;

use super::claim::Claim;
use super::drift::Care;
use super::graph::{Graph, Method};
use super::reading::{Reading, Readings};
use super::rule::{Choices, Metric, Step};
use super::tolerance::{COST_OF_ASSUMING, FIGURES_TO_DIFFER};

/// How well a claim is accounted for, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Right,
    Carried,
    Close,
    CarriedRoughly,
    Unclear(Doubt),
    Slip,
}

/// Why a claim is neither marked nor blamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    TooFewDigits,
    /// Rounding in earlier steps could have moved it further than a mark allows.
    Sensitive,
    /// It may follow from the answer at this position, which says too little.
    RestsOn(usize),
}

/// A judged claim.
pub struct Outcome<S: Step> {
    pub grade: Grade,
    /// The ways to read the cells, plainest first, and the one that was taken.
    pub ways: Vec<Claim<S>>,
    pub claim: Claim<S>,
    /// What accounts for it or, for a slip, the right working that comes nearest.
    pub basis: Rc<Reading<S>>,
    /// Every right working that it was compared with.
    pub honest: Readings<S>,
    /// The choices under which it stands.
    pub choices: Choices,
    /// Mistaken workings that reproduce it, likeliest first.
    pub suspects: Readings<S>,
}

impl<S: Step, M: Method<S>> Graph<S, M> {
    /// Judges the best of several ways to read some cells, unless the problem has no such step.
    pub fn judge(&mut self, ways: Vec<Claim<S>>) -> Option<Outcome<S>> {
        let step = ways.first()?.step;
        let mut honest = [self.frozen_truths(step), self.candidates(step)].concat();
        honest.sort_by_key(|it| {
            (it.lineage.doubtful, it.lineage.slips.len(), it.lineage.choices.rank())
        });
        let pairs = || ways.iter().flat_map(|claim| honest.iter().map(move |it| (claim, it)));
        let firm = || pairs().filter(|(_, it)| it.lineage.doubtful.is_none());
        let earns = |grade: Grade, fits: fn(&Claim<S>, &Reading<S>) -> bool| {
            let is_own_work = matches!(grade, Grade::Right | Grade::Close);
            let suits = |&(claim, it): &(&Claim<S>, &Rc<Reading<S>>)| {
                let is_plain = grade <= Grade::Carried && claim.figures() >= FIGURES_TO_DIFFER;
                it.lineage.slips.is_empty() == is_own_work
                    && (is_plain || it.lineage.choices.meets(self.settled))
            };
            let mut suiting = firm().filter(suits);
            Some(grade).zip(suiting.find(|(claim, it)| claim.is_evidence_of(it) && fits(claim, it)))
        };
        let usual = self.settled;

        let (grade, (claim, basis)) = None
            // Does a right method print it, on right numbers or on an earlier slip?
            .or_else(|| earns(Grade::Right, Claim::prints_as))
            .or_else(|| earns(Grade::Carried, Claim::prints_as))
            // Does it once a step that was left out is rounded as the answer is?
            .or_else(|| earns(Grade::Right, Claim::prints_with_own_rounding))
            // Can rounding explain the difference?
            .or_else(|| earns(Grade::Close, Claim::is_within_drift))
            .or_else(|| earns(Grade::CarriedRoughly, Claim::is_within_drift))
            // Can coarser rounding, in a step that was left out?
            .or_else(|| earns(Grade::Close, Claim::fits_coarser_rounding))
            .or_else(|| earns(Grade::CarriedRoughly, Claim::fits_coarser_rounding))
            // Is it too far off for a mark, and yet not shown to be wrong?
            .or_else(|| {
                pairs()
                    .filter(|(claim, it)| it.lineage.choices.meets(usual) || claim.prints_as(it))
                    .find_map(|pair| Some((Grade::Unclear(doubt(pair.0, pair.1)?), pair)))
            })
            // Then the error starts here.
            .or_else(|| {
                Some(Grade::Slip).zip(least(firm(), |(claim, it)| cost(claim, it, usual)))
            })?;

        // It stands under every choice that accounts for it, with either sign that it may have.
        let mut choices = basis.lineage.choices;
        let signs = || ways.iter().filter(|way| way.factor.abs() == claim.factor.abs());
        for other in honest.iter().filter(|it| it.lineage.slips == basis.lineage.slips) {
            let adds = grade.earns_the_mark() && !choices.covers(other.lineage.choices);
            if adds && signs().any(|it| it.is_evidence_of(other) && it.is_within_drift(other)) {
                choices.0 |= other.lineage.choices.0;
            }
        }
        let (claim, basis) = (claim.clone(), basis.clone());
        Some(Outcome { grade, ways, claim, basis, honest, choices, suspects: Vec::new() })
    }
}

fn doubt<S: Step>(claim: &Claim<S>, reading: &Reading<S>) -> Option<Doubt> {
    let no_drift = vec![0.0; reading.value.cells().len() + 1];
    let is_coarse = || claim.admits(reading, &reading.value, Some(&no_drift));
    let own = || if is_coarse() { Doubt::TooFewDigits } else { Doubt::Sensitive };
    claim
        .is_within_drift(reading)
        .then(|| reading.lineage.doubtful.map_or_else(own, Doubt::RestsOn))
}

/// Another sign, an unusual choice or an earlier slip is assumed only if it comes much nearer.
fn cost<S: Step>(claim: &Claim<S>, reading: &Reading<S>, usual: Choices) -> f64 {
    let is_unusual = !reading.lineage.choices.meets(usual.most_usual());
    let assumed = claim.conventions.len() + reading.lineage.slips.len() + usize::from(is_unusual);
    claim.distance(reading) * COST_OF_ASSUMING.powi(assumed as i32)
}

/// The first of the items with the lowest cost.
pub fn least<T, C: PartialOrd>(all: impl Iterator<Item = T>, cost: impl Fn(&T) -> C) -> Option<T> {
    let costed = all.map(|item| (cost(&item), item));
    costed.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, item)| item)
}

impl Grade {
    pub fn earns_the_mark(self) -> bool {
        self <= Self::CarriedRoughly
    }
}

impl<S: Step> Outcome<S> {
    /// How far it is from a reading, with what had to be assumed.
    pub fn cost(&self, reading: &Reading<S>) -> f64 {
        cost(&self.claim, reading, reading.lineage.choices)
    }

    /// Whether its likeliest cause would fit it at any scale.
    pub fn has_loose_cause(&self) -> bool {
        self.suspects.first().is_some_and(|cause| cause.nature.metric == Metric::Direction)
    }

    /// Measures a slip against the nearest right working under these choices, on the same earlier
    /// slips as its likeliest cause.
    pub fn keep_to(&mut self, choices: Choices) {
        let slips = self.suspects.first().map(|suspect| &suspect.lineage.slips);
        let suiting = self.honest.iter().filter(|it| {
            let Reading { lineage, .. } = &***it;
            lineage.choices.meets(choices)
                && lineage.doubtful.is_none()
                && slips.is_none_or(|slips| *slips == lineage.slips)
        });
        self.basis = least(suiting, |it| self.cost(it)).unwrap_or(&self.basis).clone();
    }

    /// Where the written cells are that the basis does not account for. A vector can be wrong as a
    /// whole, with each cell alone within its drift.
    pub fn wrong_cells(&self) -> Vec<(usize, usize)> {
        let Self { claim, basis, .. } = self;
        let (value, drift) = (claim.at_their_scale(basis), basis.drift(&claim.pen, Care::Full));
        let drift =
            Some(&*drift).filter(|it| claim.misses(basis, &value, Some(it)).next().is_some());
        claim.misses(basis, &value, drift).map(|slot| slot.written_at).collect()
    }
}
