//! How far honest rounding can move a reading.
//!
//! Each written input is nudged by its rounding, and the effects are added up. A written step ends
//! the search, so the allowance never grows along the chain. Steps left out in between are nudged
//! too, as the answer's own pen would have rounded them.

use std::rc::Rc;

use super::claim::{Claim, features};
use super::pen::{Pen, is_multiple};
use super::reading::{Origin, Reading};
use super::rule::Rounded;
use super::slot::Leeway;
use super::step::{Metric, Step, Value};
use super::tolerance::{
    CANCELLING, FAR_OFF, LINEAR_REACH, MOST_NUDGED_SINGLY, OVERSHOOT, PATTERN_MARGIN, PATTERNS,
    ROUGH_PATTERNS, TIDY,
};
use crate::linalg::vector::{dot, largest, length};

#[derive(Clone, Copy, PartialEq)]
enum Care {
    Rough,
    Full,
}

/// Whether rounding can account for the difference between a claim and a reading.
pub fn is_within_drift<S: Step>(claim: &Claim<S>, reading: &Reading<S>) -> bool {
    let admits = |drift: &[f64]| claim.admits(reading, &reading.value, Leeway::Drift(drift));
    if reading.nature.metric == Metric::Exact || !claim.has_shape_of(&reading.value) {
        return claim.admits(reading, &reading.value, Leeway::Printing);
    }
    let rough = remembered(reading, &claim.pen, Care::Rough);
    admits(&vec![FAR_OFF * largest(&rough); rough.len()]) && admits(&drift(reading, &claim.pen))
}

/// Whether the claim fits once steps that were left out are rounded more coarsely than it is
/// written: any one of them, or all.
pub fn fits_coarser_rounding<S: Step>(claim: &Claim<S>, reading: &Reading<S>) -> bool {
    let omitted: Vec<usize> =
        (0..reading.behind.len()).filter(|&at| is_rounded_unseen(&reading.behind[at])).collect();
    let fits = |pen: &Pen, chosen: &[usize]| {
        let round = |at: usize, value: &Value| {
            let nature = chosen.contains(&at).then(|| reading.behind[at].nature)?;
            let digits = pen.digits(value, nature);
            let is_coarser =
                largest(digits.cells()) > TIDY * largest(claim.pen.digits(value, nature).cells());
            is_coarser.then(|| rounded(value, &digits))
        };
        reading.reworked(round).is_some_and(|value| {
            claim.admits(reading, &value, Leeway::Drift(&drift(reading, &claim.pen)))
        })
    };
    let pens = Pen::coarse().chain([Pen::clone(&claim.pen)]);
    pens.into_iter()
        .any(|pen| omitted.chunks(1).chain([&omitted[..]]).any(|chosen| fits(&pen, chosen)))
}

fn rounded(value: &Value, digits: &Value) -> Value {
    value.cell_by_cell(digits, |x, digit| if digit > 0.0 { (x / digit).round() * digit } else { x })
}

/// The allowance for each of a reading's [`features`].
pub fn drift<S: Step>(reading: &Reading<S>, pen: &Rc<Pen>) -> Rc<[f64]> {
    remembered(reading, pen, Care::Full)
}

fn remembered<S: Step>(reading: &Reading<S>, pen: &Rc<Pen>, care: Care) -> Rc<[f64]> {
    let mut memo = reading.drifts[care as usize].borrow_mut();
    memo.take_if(|(known, _)| known != pen);
    memo.get_or_insert_with(|| (pen.clone(), measure(reading, pen, care).into())).1.clone()
}

fn measure<S: Step>(reading: &Reading<S>, pen: &Pen, care: Care) -> Vec<f64> {
    let (mut slacks, mut is_tidy_so_far) = (Vec::new(), true);
    for earlier in &reading.behind {
        is_tidy_so_far &= is_tidy(earlier, pen);
        slacks.push(slack(earlier, pen).filter(|_| !is_tidy_so_far));
    }
    let probe = Probe { reading, base: features(reading.nature.metric, &reading.value), slacks };
    let uncertain = probe.slacks.iter().flatten().flat_map(|slack| slack.cells());
    let mut reach = match (care, uncertain.filter(|&&slack| slack > 0.0).count()) {
        (Care::Rough, _) => probe.nudge_together(ROUGH_PATTERNS),
        (Care::Full, 0..=MOST_NUDGED_SINGLY) => probe.nudge_singly(),
        (Care::Full, _) => probe.nudge_together(PATTERNS),
    };
    if is_rounded_unseen(reading) && !(is_tidy_so_far && is_tidy(reading, pen)) {
        let inner = inner_rounding(reading, pen, &pen.digits(&reading.value, reading.nature));
        let stretch = reading.stretch(&reading.value).max(f64::MIN_POSITIVE);
        let inner = inner.cells().iter().copied().chain([length(inner.cells())]);
        reach.iter_mut().zip(inner).for_each(|(reach, inner)| *reach += inner / stretch);
    }
    reach
}

fn is_rounded_unseen<S: Step>(reading: &Reading<S>) -> bool {
    reading.rule().is_some_and(|rule| rule.rounded != Rounded::Nothing)
}

/// Whether a step comes out exactly, in so few digits that its author is taken to have kept them.
fn is_tidy<S: Step>(reading: &Reading<S>, pen: &Pen) -> bool {
    if let Origin::Written { slack } = &reading.origin {
        return largest(slack.cells()) == 0.0;
    }
    let is_short = |(&cell, &digit): (&f64, &f64)| is_multiple(cell, digit * TIDY);
    !is_rounded_unseen(reading)
        || reading
            .value
            .cells()
            .iter()
            .zip(pen.digits(&reading.value, reading.nature).cells())
            .all(is_short)
}

/// How far rounding inside a rule can move each cell. A cell that comes out exactly had none.
fn inner_rounding<S: Step>(reading: &Reading<S>, pen: &Pen, digits: &Value) -> Value {
    let share_of_length = || {
        let input = &reading.inputs()[0];
        let as_its_cells = slack(input, pen).map_or(0.0, |slack| largest(slack.cells()));
        (as_its_cells / length(input.value.cells())).max(pen.last_share(reading.nature) / 2.0)
    };
    let (terms, share) = match reading.rule().map(|rule| rule.rounded) {
        Some(Rounded::Terms(terms)) => (terms, 0.0),
        Some(Rounded::Length) => (0.0, share_of_length()),
        _ => (0.0, 0.0),
    };
    reading.value.cell_by_cell(digits, |cell, digit| {
        if is_multiple(cell, digit) { 0.0 } else { terms * digit / 2.0 + share * cell.abs() }
    })
}

/// How far each cell of a step may be from what the author held.
fn slack<S: Step>(reading: &Reading<S>, pen: &Pen) -> Option<Value> {
    if let Origin::Written { slack } = &reading.origin {
        return Some(slack.scaled(OVERSHOOT));
    }
    let digits = is_rounded_unseen(reading).then(|| pen.digits(&reading.value, reading.nature))?;
    let half = |cell: f64, digit: f64| if is_multiple(cell, digit) { 0.0 } else { digit / 2.0 };
    // Its inner terms are one source of error among many, and count for half their worst.
    let inner = inner_rounding(reading, pen, &digits).scaled(0.5);
    Some(&reading.value.cell_by_cell(&digits, half) + &inner)
}

/// A reading with the slack of each reading behind it.
struct Probe<'a, S> {
    reading: &'a Reading<S>,
    base: Vec<f64>,
    slacks: Vec<Option<Value>>,
}

impl<S: Step> Probe<'_, S> {
    /// How far each feature moves under a tweak. A direction that turns right round has not moved.
    fn effect(&self, tweak: impl FnMut(usize, &Value) -> Option<Value>) -> Vec<f64> {
        let Reading { nature, value: old, .. } = self.reading;
        let Some(mut value) = self.reading.reworked(tweak) else {
            return vec![0.0; self.base.len()];
        };
        if nature.is_directed() && dot(value.cells(), old.cells()) < 0.0 {
            value = value.scaled(-1.0);
        }
        combined(&features(nature.metric, &value), &self.base, |new, old| (new - old).abs())
    }

    /// The effects of written cells are added in full. Those of steps left out mostly cancel.
    fn nudge_singly(&self) -> Vec<f64> {
        let [mut written, mut omitted, mut squares] = [(); 3].map(|()| vec![0.0; self.base.len()]);
        for (at, slack) in self.slacks.iter().enumerate() {
            let Some(slack) = slack else { continue };
            let earlier = &self.reading.behind[at];
            let is_mirrored = earlier.nature.metric == Metric::Symmetric && slack.is_square();
            let places = (0..slack.rows()).flat_map(|i| (0..slack.columns()).map(move |j| (i, j)));
            for (i, j) in places.filter(|&(i, j)| slack[(i, j)] > 0.0 && (!is_mirrored || i <= j)) {
                let moved = self.nudge_either_way(at, |value, sign| {
                    value[(i, j)] += sign * slack[(i, j)];
                    if is_mirrored && i != j {
                        value[(j, i)] += sign * slack[(i, j)];
                    }
                });
                if earlier.rule().is_some() {
                    omitted = combined(&omitted, &moved, |sum, x| sum + x);
                    squares = combined(&squares, &moved, f64::hypot);
                } else {
                    written = combined(&written, &moved, |sum, x| sum + x);
                }
            }
        }
        let omitted = combined(&omitted, &squares, |sum, root| sum.min(CANCELLING * root));
        combined(&written, &omitted, |a, b| a + b)
    }

    /// A small effect is the same either way. A large one, or none at all, may not be.
    fn nudge_either_way(&self, target: usize, nudge: impl Fn(&mut Value, f64)) -> Vec<f64> {
        let towards = |sign: f64| {
            self.effect(|at, value| {
                let mut value = (at == target).then(|| value.clone())?;
                nudge(&mut value, sign);
                Some(value)
            })
        };
        let moved = towards(1.0);
        let is_linear =
            largest(&moved) > 0.0 && largest(&moved) < LINEAR_REACH * largest(&self.base);
        if is_linear { moved } else { combined(&moved, &towards(-1.0), f64::max) }
    }

    /// Many roundings mostly cancel, as random nudges do. Chopping pulls one way, and is the first
    /// pattern.
    fn nudge_together(&self, patterns: usize) -> Vec<f64> {
        let mut random = fastrand::Rng::with_seed(0);
        let mut most = vec![0.0; self.base.len()];
        for pattern in 0..patterns {
            let moved = self.effect(|at, value| {
                let slack = self.slacks[at].as_ref()?;
                let share = value.map(|x| {
                    if pattern == 0 { x.signum() / 2.0 } else { random.f64() * 4.0 - 2.0 }
                        .clamp(-1.0, 1.0)
                });
                Some(value + &share.cell_by_cell(slack, |share, slack| share * slack))
            });
            most = combined(&most, &moved, |most, moved| most.max(PATTERN_MARGIN * moved));
        }
        most
    }
}

fn combined(a: &[f64], b: &[f64], combine: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    a.iter().zip(b).map(|(&a, &b)| combine(a, b)).collect()
}
