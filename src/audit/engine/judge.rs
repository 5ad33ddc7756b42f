//! Decides what one claim is: right, near, carried, unclear or a slip.

use std::rc::Rc;

use super::claim::Claim;
use super::drift::Care;
use super::graph::Graph;
use super::reading::{Reading, Readings};
use crate::audit::rule::{Choices, Metric};
use crate::audit::tolerance::{COST_OF_ASSUMING, FIGURES_TO_DIFFER};
use crate::lists::{CollectVec, StableSort};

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
pub struct Judgement {
    pub grade: Grade,
    /// The ways to read the cells, plainest first, and the one that was taken.
    pub ways: Vec<Claim>,
    pub claim: Claim,
    /// What accounts for it or, for a slip, the right working that comes nearest.
    pub basis: Rc<Reading>,
    /// Every right working that it was compared with.
    pub honest: Readings,
    /// The choices under which it stands.
    pub choices: Choices,
    /// Mistaken workings that reproduce it, likeliest first.
    pub suspects: Readings,
}

impl Graph<'_> {
    /// Judges the best of several ways to read some cells, unless the problem has no such step.
    pub fn judge(&mut self, ways: Vec<Claim>) -> Option<Judgement> {
        let step = ways.first()?.step;
        let mut honest = [self.frozen_truths(step), self.candidates(step)].concat();
        honest.order_by_key(|it| {
            (it.lineage.doubtful, it.lineage.slips.len(), it.lineage.choices.rank())
        });
        let comparison = Comparison::new(&ways, &honest, self.settled);
        let (grade, (claim, basis)) = comparison.best()?;

        // It stands under every choice that accounts for it, with either sign that it may have.
        let mut choices = basis.lineage.choices;
        for other in honest.iter().filter(|it| it.lineage.slips == basis.lineage.slips) {
            if !grade.earns_the_mark() || choices.covers(other.lineage.choices) {
                continue;
            }
            let mut signs = ways.iter().filter(|way| way.factor.abs() == claim.factor.abs());
            if signs.any(|it| it.is_evidence_of(other) && it.is_within_drift(other)) {
                choices.0 |= other.lineage.choices.0;
            }
        }
        let (claim, basis) = (claim.clone(), basis.clone());
        Some(Judgement { grade, ways, claim, basis, honest, choices, suspects: Vec::new() })
    }
}

type Pair<'a> = (&'a Claim, &'a Rc<Reading>);
type Test = fn(&Claim, &Reading) -> bool;

/// The ways to earn the mark, best first.
const TESTS: [(Grade, Test); 7] = [
    // Does a right method print it, on right numbers or on an earlier slip?
    (Grade::Right, Claim::prints_as),
    (Grade::Carried, Claim::prints_as),
    // Does it once a step that was left out is rounded as the answer is?
    (Grade::Right, Claim::prints_with_own_rounding),
    // Can rounding explain the difference?
    (Grade::Close, Claim::is_within_drift),
    (Grade::CarriedRoughly, Claim::is_within_drift),
    // Can coarser rounding, in a step that was left out?
    (Grade::Close, Claim::fits_coarser_rounding),
    (Grade::CarriedRoughly, Claim::fits_coarser_rounding),
];

/// Each way to read an answer, beside each right working.
struct Comparison<'a> {
    pairs: Vec<Pair<'a>>,
    /// The choices that the sheet has kept to so far.
    usual: Choices,
}

impl<'a> Comparison<'a> {
    fn new(ways: &'a [Claim], honest: &'a Readings, usual: Choices) -> Self {
        let mut pairs = Vec::new();
        for claim in ways {
            pairs.extend(honest.iter().map(|reading| (claim, reading)));
        }
        Self { pairs, usual }
    }

    fn best(&self) -> Option<(Grade, Pair<'a>)> {
        for (grade, fits) in TESTS {
            for &(claim, reading) in &self.pairs {
                if self.could_earn(grade, claim, reading) && fits(claim, reading) {
                    return Some((grade, (claim, reading)));
                }
            }
        }
        // Is it too far off for a mark, and yet not shown to be wrong?
        for &(claim, reading) in &self.pairs {
            if (reading.lineage.choices.meets(self.usual) || claim.prints_as(reading))
                && let Some(doubt) = doubt(claim, reading)
            {
                return Some((Grade::Unclear(doubt), (claim, reading)));
            }
        }
        // Could it be, had a vector that was left out kept only as many decimals as it has?
        if let Some(&(claim, reading)) = self.pairs.iter().find(|(claim, reading)| {
            reading.lineage.choices.meets(self.usual) && claim.fits_rounded_vector(reading)
        }) {
            return Some((Grade::Unclear(Doubt::Sensitive), (claim, reading)));
        }
        // Then the error starts here.
        let firm = self.pairs.iter().filter(|(_, reading)| reading.lineage.doubtful.is_none());
        let nearest = least(firm, |(claim, reading)| cost(claim, reading, self.usual))?;
        Some((Grade::Slip, *nearest))
    }

    /// Only an answer that prints exactly may change the sheet's choices.
    fn could_earn(&self, grade: Grade, claim: &Claim, reading: &Reading) -> bool {
        let is_own_work = matches!(grade, Grade::Right | Grade::Close);
        let may_differ = grade <= Grade::Carried && claim.figures() >= FIGURES_TO_DIFFER;
        reading.lineage.doubtful.is_none()
            && reading.lineage.slips.is_empty() == is_own_work
            && (may_differ || reading.lineage.choices.meets(self.usual))
            && claim.is_evidence_of(reading)
    }
}

fn doubt(claim: &Claim, reading: &Reading) -> Option<Doubt> {
    if !claim.is_within_drift(reading) {
        return None;
    }
    let no_drift = vec![0.0; reading.value.cells().len() + 1];
    Some(match reading.lineage.doubtful {
        Some(position) => Doubt::RestsOn(position),
        None if claim.admits(reading, &reading.value, Some(&no_drift)) => Doubt::TooFewDigits,
        None => Doubt::Sensitive,
    })
}

/// Another sign, an unusual choice or an earlier slip is assumed only if it comes much nearer.
fn cost(claim: &Claim, reading: &Reading, usual: Choices) -> f64 {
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

impl Judgement {
    /// How far it is from a reading, with what had to be assumed.
    pub fn cost(&self, reading: &Reading) -> f64 {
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
        let (value, drift) =
            (claim.at_their_scale(basis), basis.drift(&claim.rounding, Care::Full));
        let drift =
            Some(&*drift).filter(|it| claim.misses(basis, &value, Some(it)).next().is_some());
        claim.misses(basis, &value, drift).map(|slot| slot.written_at).collect_vec()
    }
}
