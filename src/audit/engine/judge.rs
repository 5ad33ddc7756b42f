//! Decides what one claim is: right, near, carried, unclear or a slip.

use std::rc::Rc;

use super::claim::Claim;
use super::drift::{drift, fits_coarser_rounding, is_within_drift};
use super::graph::{Graph, Method};
use super::reading::{Reading, Readings};
use super::slot::Leeway;
use super::step::{Choices, Step};
use super::tolerance::COST_OF_ASSUMING;

/// How well a claim is accounted for, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// The ways to read the cells, plainest first.
    pub ways: Vec<Claim<S>>,
    /// The way that was taken.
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

/// Judges the best of several ways to read the same cells. Gives `None` if the problem has no such
/// step.
pub fn judge<S: Step>(
    graph: &mut Graph<impl Method<Step = S>>,
    ways: &[Claim<S>],
) -> Option<Outcome<S>> {
    let step = ways.first()?.step;
    // An earlier statement of the same step is something to be read against, too.
    let mut honest =
        [graph.frozen_truths(step), graph.honest(step), graph.stated(step).to_vec()].concat();
    honest
        .sort_by_key(|it| (it.lineage.doubtful, it.lineage.slips.len(), it.lineage.choices.rank()));
    let pairs = || ways.iter().flat_map(|claim| honest.iter().map(move |reading| (claim, reading)));
    let ask = |question: &Question<S>| {
        pairs().find_map(|(claim, reading)| Some((question(claim, reading)?, claim, reading)))
    };
    let marking = |grade: Grade, fits: fn(&Claim<S>, &Reading<S>) -> bool| {
        let is_own_work = matches!(grade, Grade::Right | Grade::Close);
        ask(&|claim, it| {
            let suits = it.lineage.doubtful.is_none() && it.lineage.slips.is_empty() == is_own_work;
            (suits && claim.is_evidence_of(it) && fits(claim, it)).then_some(grade)
        })
    };
    let usual = graph.method().choices().most_usual();

    let (grade, claim, basis) = None
        // Does a right method print it, on right numbers or on an earlier slip?
        .or_else(|| marking(Grade::Right, prints_as))
        .or_else(|| marking(Grade::Carried, prints_as))
        // Can rounding explain the difference?
        .or_else(|| marking(Grade::Close, is_within_drift))
        .or_else(|| marking(Grade::CarriedRoughly, is_within_drift))
        // Can coarser rounding, in a step that was left out?
        .or_else(|| marking(Grade::Close, fits_coarser_rounding))
        .or_else(|| marking(Grade::CarriedRoughly, fits_coarser_rounding))
        // Is it too far off for a mark, and yet not shown to be wrong?
        .or_else(|| ask(&|claim, it| doubt(claim, it).map(Grade::Unclear)))
        // Then the error starts here.
        .or_else(|| nearest(pairs(), usual).map(|(claim, it)| (Grade::Slip, claim, it)))?;

    let mut choices = basis.lineage.choices;
    for other in honest.iter().filter(|_| grade.earns_the_mark()) {
        let adds =
            other.lineage.slips == basis.lineage.slips && !choices.covers(other.lineage.choices);
        if adds && claim.is_evidence_of(other) && is_within_drift(claim, other) {
            choices = choices.or(other.lineage.choices);
        }
    }
    let (claim, basis) = (claim.clone(), basis.clone());
    Some(Outcome {
        grade,
        ways: ways.to_vec(),
        claim,
        basis,
        honest,
        choices,
        suspects: Vec::new(),
    })
}

pub(super) fn prints_as<S: Step>(claim: &Claim<S>, reading: &Reading<S>) -> bool {
    claim.admits(reading, &reading.value, Leeway::Printing)
}

fn doubt<S: Step>(claim: &Claim<S>, reading: &Reading<S>) -> Option<Doubt> {
    let no_drift = vec![0.0; reading.value.cells().len() + 1];
    is_within_drift(claim, reading).then(|| match reading.lineage.doubtful {
        Some(answer) => Doubt::RestsOn(answer),
        None if claim.admits(reading, &reading.value, Leeway::Drift(&no_drift)) => {
            Doubt::TooFewDigits
        }
        None => Doubt::Sensitive,
    })
}

type Question<'a, S> = dyn Fn(&Claim<S>, &Reading<S>) -> Option<Grade> + 'a;
type Pair<'a, S> = (&'a Claim<S>, &'a Rc<Reading<S>>);

fn nearest<'a, S: Step>(
    pairs: impl Iterator<Item = Pair<'a, S>>,
    usual: Choices,
) -> Option<Pair<'a, S>> {
    least(pairs.filter(|(_, it)| it.lineage.doubtful.is_none()), |(claim, it)| {
        cost(claim, it, usual)
    })
}

/// Another sign, choice or earlier slip is assumed only if it comes much nearer.
fn cost<S: Step>(claim: &Claim<S>, reading: &Reading<S>, usual: Choices) -> f64 {
    let lineage = &reading.lineage;
    let assumed =
        claim.conventions.len() + lineage.slips.len() + usize::from(!lineage.choices.meets(usual));
    claim.distance(reading) * COST_OF_ASSUMING.powi(assumed as i32)
}

/// The first of the items with the lowest cost.
pub fn least<T, C: PartialOrd>(
    items: impl Iterator<Item = T>,
    cost: impl Fn(&T) -> C,
) -> Option<T> {
    let costed = items.map(|item| (cost(&item), item));
    costed.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, item)| item)
}

impl Grade {
    pub fn earns_the_mark(self) -> bool {
        self <= Self::CarriedRoughly
    }
}

impl<S: Step> Outcome<S> {
    /// How far it is from its basis, with what had to be assumed.
    pub fn cost(&self) -> f64 {
        cost(&self.claim, &self.basis, Choices::ANY)
    }

    /// Measures a slip against the nearest right working under these choices, if there is one.
    pub fn keep_to(&mut self, choices: Choices) {
        let slips = self.suspects.first().map(|suspect| &suspect.lineage.slips);
        let suiting = self.honest.iter().filter(|it| {
            it.lineage.choices.meets(choices)
                && slips.is_none_or(|slips| *slips == it.lineage.slips)
        });
        if let Some((_, basis)) = nearest(suiting.map(|it| (&self.claim, it)), choices) {
            self.basis = basis.clone();
        }
    }

    /// Where the written cells are that the basis does not account for.
    pub fn wrong_cells(&self) -> Vec<(usize, usize)> {
        let (value, drift) =
            (self.claim.at_their_scale(&self.basis), drift(&self.basis, &self.claim.pen));
        let missed = |leeway| -> Vec<_> {
            self.claim.misses(&self.basis, &value, leeway).map(|slot| slot.written_at).collect()
        };
        // A vector can be wrong as a whole, with each cell alone within its drift.
        Some(missed(Leeway::Drift(&drift)))
            .filter(|cells| !cells.is_empty())
            .unwrap_or_else(|| missed(Leeway::Printing))
    }
}
