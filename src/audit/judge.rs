//! Decides what one claim is: right, near, carried, or a slip with its likely causes.

use std::cell::OnceCell;
use std::rc::Rc;

use super::claim::{Allowance, Claim};
use super::envelope::{coarsely_rounded, envelope};
use super::graph::{Graph, Readings};
use super::reading::{Reading, Value};
use super::rules::Node;
use super::{Convention, Mistake, Verdict, catalogue};
use crate::linalg::vector::largest;

/// How well a claim is accounted for, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Correct,
    Convention,
    Carried,
    Close,
    CarriedRoughly,
    Slip,
}

impl Grade {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Correct => Verdict::Correct,
            Self::Convention => Verdict::Convention,
            Self::Close => Verdict::Close,
            Self::Carried | Self::CarriedRoughly => Verdict::Carried,
            Self::Slip => Verdict::Slip,
        }
    }
}

/// A reading that a claim is compared with. Its envelope is costly, and seldom needed.
pub struct Candidate {
    pub reading: Rc<Reading>,
    digit: f64,
    envelope: OnceCell<Value>,
}

impl Candidate {
    pub fn new(reading: Rc<Reading>, digit: f64) -> Self {
        Self { reading, digit, envelope: OnceCell::new() }
    }

    pub fn envelope(&self) -> &Value {
        self.envelope.get_or_init(|| envelope(&self.reading, self.digit))
    }

    pub fn prints_as(&self, claim: &Claim) -> bool {
        claim.admits(&self.reading.value, Allowance::Printing)
    }

    pub fn rounds_to(&self, claim: &Claim) -> bool {
        let value = &self.reading.value;
        claim.has_shape_of(value)
            && (self.prints_as(claim) || claim.admits(value, Allowance::Rounding(self.envelope())))
    }

    fn rounds_coarsely_to(&self, claim: &Claim) -> bool {
        is_near(claim, &self.reading.value)
            && coarsely_rounded(&self.reading, self.digit)
                .iter()
                .any(|value| claim.admits(value, Allowance::Rounding(self.envelope())))
    }

    /// Whether a mistake's result is evidence that the author made it.
    fn explains(&self, claim: &Claim) -> bool {
        let value = &self.reading.value;
        // One short number proves nothing: some mistake or other will give it by chance.
        let figures: u32 = claim.slots.iter().map(|slot| slot.figures).sum();
        let is_exact = || claim.gap(value) <= 1e-9 * claim.size();
        let telling = claim.slots.len() > 1 || figures >= 3 || (figures == 2 && is_exact());
        // Nor does an envelope so wide that it would cover most answers.
        let scale = if matches!(claim.node, Node::Direction(_)) { 1.0 } else { claim.size() };
        let narrow =
            || largest(self.envelope().cells()) <= (0.1 * scale).max(3.0 * self.digit.min(0.01));
        telling
            && (self.prints_as(claim)
                || (is_near(claim, value) && self.rounds_to(claim) && narrow()))
    }

    /// How many written cells it fails to account for, then by how much.
    fn distance(&self, claim: &Claim) -> (usize, f64) {
        let value = &self.reading.value;
        match claim.has_shape_of(value) {
            true => (
                claim.misses(value, Allowance::Rounding(self.envelope())).count(),
                claim.gap(value),
            ),
            false => (usize::MAX, 0.0),
        }
    }
}

/// A judged claim.
pub struct Outcome {
    pub grade: Grade,
    pub claim: Claim,
    /// What accounts for it or, for a slip, the right working that comes nearest.
    pub basis: Rc<Candidate>,
    /// Every right working that it was compared with.
    pub honest: Vec<Rc<Candidate>>,
    pub conventions: Vec<Convention>,
    pub suspects: Vec<Suspect>,
}

/// A mistake that reproduces a slip, and what it gives.
pub struct Suspect {
    pub mistake: &'static Mistake,
    pub reading: Rc<Reading>,
}

impl Suspect {
    /// The mistake, and the step at which it was made.
    pub fn charge(&self) -> (&'static str, Node) {
        (self.mistake.name, self.reading.culprit().unwrap_or(&self.reading).node)
    }
}

impl Outcome {
    /// For a slip: how many cells are wrong, and by how much.
    pub fn distance(&self) -> (usize, f64) {
        if self.grade == Grade::Slip { self.basis.distance(&self.claim) } else { (0, 0.0) }
    }
}

/// Judges the best of several ways to read the same cells. Gives `None` if the problem has no
/// such step.
pub fn judge(graph: &mut Graph, claims: &[Claim]) -> Option<Outcome> {
    let node = claims.first()?.node;
    let digit = claims.first()?.digit();
    // An earlier statement of the same quantity is something to be read against, too.
    let readings: Readings =
        [graph.truths(node), graph.honest(node), graph.stated(node).to_vec()].concat();
    let mut honest: Vec<_> =
        readings.into_iter().map(|reading| Rc::new(Candidate::new(reading, digit))).collect();
    honest.sort_by_key(|candidate| {
        (candidate.reading.lineage.slips.len(), candidate.reading.lineage.setups.rank())
    });

    let conventions = |claim: &Claim, candidate: &Candidate| {
        [claim.conventions.clone(), candidate.reading.lineage.setups.conventions(graph.legal, node)]
            .concat()
    };
    let is_clean = |candidate: &Candidate| candidate.reading.lineage.is_clean();
    let pairs =
        || claims.iter().flat_map(|claim| honest.iter().map(move |candidate| (claim, candidate)));
    let first = |grade: Grade, test: &dyn Fn(&Claim, &Candidate) -> bool| {
        pairs().find(|(claim, candidate)| test(claim, candidate)).map(|pair| (grade, pair))
    };

    // Is it right as printed, under our own conventions?
    let found = first(Grade::Correct, &|claim, it| {
        is_clean(it) && it.prints_as(claim) && conventions(claim, it).is_empty()
    })
    // Is it right under another legal choice?
    .or_else(|| first(Grade::Convention, &|claim, it| is_clean(it) && it.prints_as(claim)))
    // Is it the right method on an earlier slip?
    .or_else(|| first(Grade::Carried, &|claim, it| it.prints_as(claim)))
    // Can rounding explain the difference? The nearer arrangement is the cheaper to confirm.
    .or_else(|| {
        first(Grade::Close, &|claim, it| {
            is_clean(it) && is_near(claim, &it.reading.value) && it.rounds_to(claim)
        })
    })
    .or_else(|| first(Grade::CarriedRoughly, &|claim, it| !is_clean(it) && it.rounds_to(claim)))
    .or_else(|| first(Grade::Close, &|claim, it| it.rounds_to(claim)))
    // Can coarser rounding in a step that was left out?
    .or_else(|| first(Grade::Close, &|claim, it| is_clean(it) && it.rounds_coarsely_to(claim)))
    .or_else(|| {
        first(Grade::CarriedRoughly, &|claim, it| !is_clean(it) && it.rounds_coarsely_to(claim))
    });
    // Otherwise the error starts here.
    let (grade, (claim, basis)) = found.or_else(|| {
        let miss_count =
            |(claim, candidate): &(&Claim, &Rc<Candidate>)| candidate.distance(claim).0;
        let fewest = pairs().map(|pair| miss_count(&pair)).min()?;
        let tied = pairs().filter(|pair| miss_count(pair) == fewest);
        // Another sign or divisor is assumed only if it comes much nearer.
        let cost = |(claim, candidate): &(&Claim, &Rc<Candidate>)| {
            let unusual =
                conventions(claim, candidate).len() + candidate.reading.lineage.slips.len();
            candidate.distance(claim).1 * 2_f64.powi(unusual as i32)
        };
        tied.min_by(|a, b| cost(a).total_cmp(&cost(b))).map(|pair| (Grade::Slip, pair))
    })?;
    let (claim, basis) = (claim.clone(), basis.clone());
    Some(Outcome {
        grade,
        conventions: conventions(&claim, &basis),
        claim,
        basis,
        honest,
        suspects: Vec::new(),
    })
}

/// Tries every catalogued mistake on a slip, and keeps all that reproduce it.
pub fn diagnose(graph: &mut Graph, claims: &[Claim], outcome: &mut Outcome) {
    let digit = outcome.claim.digit();
    // The way of reading the cells that came nearest is tried first.
    let claims = [std::slice::from_ref(&outcome.claim), claims].concat();
    for mistake in catalogue() {
        let mut matches = Vec::new();
        for reading in graph.mistaken(outcome.claim.node, mistake) {
            let candidate = Candidate::new(reading, digit);
            matches.extend(
                claims
                    .iter()
                    .find(|claim| candidate.explains(claim))
                    .map(|claim| (claim, candidate)),
            );
        }
        // The simplest account changes the author's own earlier statement, or else a right value.
        let earlier = graph.stated(outcome.claim.node).first();
        let restates = |reading: &Reading| {
            reading.inputs().first().zip(earlier).is_some_and(|(a, b)| Rc::ptr_eq(a, b))
        };
        matches.sort_by_key(|(claim, it)| {
            (
                !it.prints_as(claim),
                !restates(&it.reading),
                it.reading.lineage.slips.len(),
                claim.factor != claims[0].factor,
            )
        });
        if let Some((claim, _)) = matches.first().filter(|_| outcome.suspects.is_empty()) {
            outcome.claim = (*claim).clone();
        }
        outcome
            .suspects
            .extend(matches.into_iter().map(|(_, it)| Suspect { mistake, reading: it.reading }));
    }
}

fn is_near(claim: &Claim, value: &Value) -> bool {
    claim.gap(value) <= 0.25 * claim.size() + 3.0 * claim.digit()
}
