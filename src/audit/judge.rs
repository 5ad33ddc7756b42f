//! Decides what one claim is: right, near, carried, or a slip with its likely causes.

use std::rc::Rc;

use super::claim::{Allowance, Claim};
use super::envelope::{coarsely_rounded, envelope};
use super::graph::{Graph, Readings};
use super::node::Node;
use super::reading::{Reading, Value};
use super::{Convention, Mistake, Verdict, catalogue};
use crate::linalg::polynomial::LARGEST_BY_HAND;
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

/// A judged claim.
pub struct Outcome {
    pub grade: Grade,
    pub claim: Claim,
    /// What accounts for it or, for a slip, the right working that comes nearest.
    pub basis: Rc<Reading>,
    /// Every right working that it was compared with.
    pub honest: Readings,
    pub conventions: Vec<Convention>,
    pub suspects: Vec<Suspect>,
}

/// A mistake that reproduces a slip, and what it gives.
pub struct Suspect {
    pub mistake: &'static Mistake,
    pub reading: Rc<Reading>,
}

/// Judges the best of several ways to read the same cells. Gives `None` if the problem has no
/// such step.
pub fn judge(graph: &mut Graph, claims: &[Claim]) -> Option<Outcome> {
    let node = claims.first()?.node;
    // An earlier statement of the same quantity is something to be read against, too.
    let mut honest = [graph.truths(node), graph.honest(node), graph.stated(node).to_vec()].concat();
    honest.sort_by_key(|reading| (reading.lineage.slips.len(), reading.lineage.setups.rank()));

    let conventions = |claim: &Claim, reading: &Reading| {
        [claim.conventions.clone(), reading.lineage.setups.conventions(graph.legal, node)].concat()
    };
    let is_clean = |reading: &Reading| reading.lineage.is_clean();
    let pairs =
        || claims.iter().flat_map(|claim| honest.iter().map(move |reading| (claim, reading)));
    let first = |grade: Grade, test: &dyn Fn(&Claim, &Reading) -> bool| {
        pairs().find(|(claim, reading)| test(claim, reading)).map(|pair| (grade, pair))
    };
    // Another sign or divisor is assumed for a slip only if it comes much nearer.
    let cost = |(claim, reading): (&Claim, &Rc<Reading>)| {
        let (wrong, gap) = distance(claim, reading);
        (
            wrong,
            gap * 2_f64
                .powi((conventions(claim, reading).len() + reading.lineage.slips.len()) as i32),
        )
    };

    let (grade, (claim, basis)) = None
        // Is it right as printed, under our own conventions?
        .or_else(|| {
            first(Grade::Correct, &|claim, it| {
                is_clean(it) && prints_as(claim, it) && conventions(claim, it).is_empty()
            })
        })
        // Is it right under another legal choice?
        .or_else(|| first(Grade::Convention, &|claim, it| is_clean(it) && prints_as(claim, it)))
        // Is it the right method on an earlier slip?
        .or_else(|| first(Grade::Carried, &prints_as))
        // Can rounding explain the difference? What is near is tried before what is barely in reach.
        .or_else(|| {
            first(Grade::Close, &|claim, it| {
                is_clean(it) && is_near(claim, &it.value) && rounds_to(claim, it)
            })
        })
        .or_else(|| {
            first(Grade::CarriedRoughly, &|claim, it| !is_clean(it) && rounds_to(claim, it))
        })
        .or_else(|| first(Grade::Close, &rounds_to))
        // Can coarser rounding in a step that was left out?
        .or_else(|| first(Grade::Close, &|claim, it| is_clean(it) && rounds_coarsely_to(claim, it)))
        .or_else(|| first(Grade::CarriedRoughly, &rounds_coarsely_to))
        // Then the error starts here.
        .or_else(|| least(pairs(), |&pair| cost(pair)).map(|pair| (Grade::Slip, pair)))?;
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
    // The way of reading the cells that came nearest is tried first.
    let claims = [std::slice::from_ref(&outcome.claim), claims].concat();
    let node = outcome.claim.node;
    for mistake in catalogue() {
        let explained = |reading: Rc<Reading>| {
            Some((claims.iter().find(|claim| explains(claim, &reading))?, reading))
        };
        let mut matches: Vec<_> =
            graph.mistaken(node, mistake).into_iter().filter_map(explained).collect();
        // The simplest account changes the author's own earlier statement, or else a right value.
        let restates = |reading: &Reading| {
            reading
                .inputs()
                .first()
                .zip(graph.stated(node).first())
                .is_some_and(|(a, b)| Rc::ptr_eq(a, b))
        };
        matches.sort_by_key(|(claim, it)| {
            (
                !prints_as(claim, it),
                !restates(it),
                it.lineage.slips.len(),
                claim.factor != claims[0].factor,
            )
        });
        if let Some((claim, _)) = matches.first().filter(|_| outcome.suspects.is_empty()) {
            outcome.claim = (*claim).clone();
        }
        outcome
            .suspects
            .extend(matches.into_iter().map(|(_, reading)| Suspect { mistake, reading }));
    }
}

pub fn prints_as(claim: &Claim, reading: &Reading) -> bool {
    claim.admits(&reading.value, Allowance::Printing)
}

pub fn rounds_to(claim: &Claim, reading: &Reading) -> bool {
    prints_as(claim, reading)
        || (claim.has_shape_of(&reading.value)
            && !is_out_of_reach(claim, reading)
            && claim.admits(&reading.value, Allowance::Rounding(&envelope(reading, claim))))
}

/// Reworking a large problem is slow, and is skipped where rounding cannot bridge the gap.
fn is_out_of_reach(claim: &Claim, reading: &Reading) -> bool {
    use Node::{Characteristic, Covariance, Determinant, Direction, Score, Unit};
    let magnifies_rounding =
        matches!(reading.node, Determinant | Characteristic | Direction(_) | Unit(_) | Score(_));
    let is_large = |step: &Reading| {
        step.node == Covariance && step.rule().is_some() && step.value.rows() > LARGEST_BY_HAND
    };
    !magnifies_rounding
        && reading.find(&is_large).is_some()
        && claim.gap(&reading.value) > 0.05 * claim.size() + 100.0 * claim.digit()
}

fn rounds_coarsely_to(claim: &Claim, reading: &Reading) -> bool {
    let fits = |value: &Value| {
        is_near(claim, value) && claim.admits(value, Allowance::Rounding(&envelope(reading, claim)))
    };
    // Two decimals in place of more can move an answer by a little, not by a tenth.
    let is_very_near = claim.gap(&reading.value) <= 0.08 * claim.size() + 0.02;
    is_very_near && coarsely_rounded(reading, claim.digit()).iter().any(fits)
}

fn is_near(claim: &Claim, value: &Value) -> bool {
    claim.gap(value) <= 0.25 * claim.size() + 3.0 * claim.digit()
}

/// Whether a mistake's result is evidence that the author made it.
fn explains(claim: &Claim, mistaken: &Reading) -> bool {
    // One short number proves nothing: some mistake or other will give it by chance.
    let figures: u32 = claim.slots.iter().map(|slot| slot.figures).sum();
    let is_exact = || claim.gap(&mistaken.value) <= 1e-9 * claim.size();
    let telling = claim.slots.len() > 1 || figures >= 3 || (figures == 2 && is_exact());
    // Nor does an envelope so wide that it would cover most answers.
    let scale = if matches!(claim.node, Node::Direction(_)) { 1.0 } else { claim.size() };
    let narrow = || {
        largest(envelope(mistaken, claim).cells())
            <= (0.1 * scale).max(3.0 * claim.digit().min(0.01))
    };
    telling
        && (prints_as(claim, mistaken)
            || (is_near(claim, &mistaken.value) && rounds_to(claim, mistaken) && narrow()))
}

/// Where the written cells are that `reading` fails to account for.
pub fn wrong_cells(claim: &Claim, reading: &Reading) -> Vec<(usize, usize)> {
    let allowed = envelope(reading, claim);
    claim
        .misses(&reading.value, Allowance::Rounding(&allowed))
        .map(|slot| slot.written_at)
        .collect()
}

/// How many written cells `reading` fails to account for, then by how much.
pub fn distance(claim: &Claim, reading: &Reading) -> (usize, f64) {
    let wrong = match () {
        () if !claim.has_shape_of(&reading.value) => return (usize::MAX, 0.0),
        () if is_out_of_reach(claim, reading) => {
            claim.misses(&reading.value, Allowance::Printing).count()
        }
        () => wrong_cells(claim, reading).len(),
    };
    (wrong, claim.gap(&reading.value))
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

impl Suspect {
    /// The mistake, and the step at which it was made.
    pub fn charge(&self) -> (&'static str, Node) {
        (self.mistake.name, self.reading.culprit().unwrap_or(&self.reading).node)
    }
}
