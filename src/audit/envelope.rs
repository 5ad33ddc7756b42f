//! How far honest rounding can move a reading.
//!
//! Each printed input is nudged by just over half its last digit, and the effects are added up.
//! A printed step ends the search, so the allowance never grows along the chain. Steps left out
//! in between are nudged too, since the author will have rounded them as well.

use std::cell::RefCell;
use std::rc::Rc;

use super::claim::{Allowance, Claim};
use super::node::Node;
use super::reading::{Origin, Reading, Value};
use super::rule::pointing_along;
use crate::linalg::Matrix;
use crate::linalg::vector::{largest, normalised};

/// Beyond this many uncertain cells, they are nudged all at once in a few random patterns.
const MOST_NUDGED_SINGLY: usize = 80;
const PATTERNS: usize = 12;
/// The later patterns are skipped for a claim beyond this many times the reach of the first few.
const FAR_OFF: f64 = 30.0;
const FIRST_PATTERNS: usize = 2;

/// What has been worked out for a reading here, each for the last digit that it was asked for.
#[derive(Default)]
pub struct Workings {
    estimate: Memo<Estimate>,
    envelope: Memo<Estimate>,
    coarse: Memo<Vec<Value>>,
}

struct Estimate {
    allowance: Rc<Value>,
    /// Whether more patterns could widen it.
    is_rough: bool,
}

type Memo<T> = RefCell<Option<(f64, Rc<T>)>>;

fn remembered<T>(memo: &Memo<T>, digit: f64, work: impl FnOnce() -> T) -> Rc<T> {
    let mut memo = memo.borrow_mut();
    memo.take_if(|(known, _)| *known != digit);
    memo.get_or_insert_with(|| (digit, Rc::new(work()))).1.clone()
}

/// The value in the form in which it is compared: a direction's length means nothing.
pub fn comparable(node: Node, value: &Value) -> Value {
    let unit = matches!(node, Node::Direction(_)).then(|| normalised(value.cells())).flatten();
    unit.map_or_else(|| value.clone(), Matrix::from_row)
}

/// The allowance for each cell of `reading`, at the precision to which `claim` is written.
pub fn envelope(reading: &Reading, claim: &Claim) -> Rc<Value> {
    let (digit, workings) = (claim.digit(), &reading.workings);
    let mut estimate =
        remembered(&workings.estimate, digit, || measure(reading, digit, FIRST_PATTERNS));
    let is_in_reach = |allowance: &Value| {
        let reach = FAR_OFF * largest(allowance.cells());
        claim.admits(&reading.value, Allowance::Rounding(&allowance.map(|_| reach)))
    };
    if estimate.is_rough && is_in_reach(&estimate.allowance) {
        estimate = remembered(&workings.envelope, digit, || measure(reading, digit, PATTERNS));
    }
    estimate.allowance.clone()
}

fn measure(reading: &Reading, digit: f64, patterns: usize) -> Estimate {
    let uncertain: Vec<(&Reading, Value)> = reading
        .ancestors()
        .into_iter()
        .filter_map(|step| Some((step, slack(step, digit.min(0.01))?)))
        .collect();
    let base = comparable(reading.node, &reading.value);
    let cells =
        uncertain.iter().map(|(_, slack)| slack.cells().iter().filter(|&&size| size > 0.0).count());
    let is_rough = cells.sum::<usize>() > MOST_NUDGED_SINGLY;
    let reach = match is_rough {
        true => nudge_together(reading, &base, &uncertain, patterns),
        false => nudge_singly(reading, &base, &uncertain),
    };
    let inner = inner_rounding(reading, digit.min(0.1));
    let allowance = Matrix::from_fn(base.rows(), base.columns(), |i, j| {
        reach[(i, j)] + if is_multiple(base[(i, j)], 1.0) { 0.0 } else { inner }
    });
    Estimate { allowance: Rc::new(allowance), is_rough }
}

/// What `reading` becomes if steps that were left out were rounded more coarsely than the
/// answer: each such step alone, and all of them.
pub fn coarsely_rounded(reading: &Reading, digit: f64) -> Rc<Vec<Value>> {
    remembered(&reading.workings.coarse, digit, || round_coarsely(reading, digit))
}

fn round_coarsely(reading: &Reading, digit: f64) -> Vec<Value> {
    let omitted: Vec<&Reading> =
        reading.ancestors().into_iter().filter(|step| is_omitted(step)).collect();
    let choices =
        omitted.iter().map(std::slice::from_ref).chain((omitted.len() > 1).then_some(&omitted[..]));
    let places = [0.1, 0.01, 1e-3, 1e-4]
        .into_iter()
        .filter(|&place| if place == 0.1 { digit > 0.05 } else { place > 2.0 * digit });
    let rounded = |(steps, place): (&[&Reading], f64)| {
        let mut round = |step: &Reading, value: &Value| {
            let chosen = steps.iter().any(|other| std::ptr::eq(*other, step))
                && largest(value.cells()) > 5.0 * place;
            chosen.then(|| value.map(|x| (x / place).round() * place))
        };
        reading.reworked(&mut round)
    };
    places
        .flat_map(|place| choices.clone().map(move |steps| (steps, place)))
        .filter_map(rounded)
        .collect()
}

fn is_omitted(step: &Reading) -> bool {
    step.rule().is_some() && step.node != Node::Analysed
}

fn is_multiple(value: f64, digit: f64) -> bool {
    ((value / digit).round() * digit - value).abs() <= 1e-12 * value.abs().max(digit)
}

fn inner_rounding(step: &Reading, digit: f64) -> f64 {
    step.rule().map_or(0.0, |rule| rule.roundings(&step.input_values())) * digit / 2.0
}

/// How far each cell of a step may be from what the author held. What is exact is not nudged.
fn slack(step: &Reading, digit: f64) -> Option<Value> {
    match &step.origin {
        Origin::Printed { slack } => Some(slack.scaled(1.05)),
        _ if is_omitted(step) => {
            let size = largest(step.value.cells());
            // Nobody rounds a step down to less than two digits, and no computer keeps them all.
            let digit = digit.min(0.1 * size).max(1e-14 * size);
            // Its inner terms are one source of error among many, and count for half their worst.
            let inner = inner_rounding(step, digit) / 2.0;
            let of_cell = |&x: &f64| match x {
                _ if is_multiple(x, 1.0) && digit > 1e-9 * size => 0.0,
                _ if is_multiple(x, digit) && digit > 1e-9 * size => inner,
                _ => inner + digit / 2.0,
            };
            Some(step.value.map(of_cell))
        }
        _ => None,
    }
}

/// How far each cell moves under a tweak.
fn effect(
    reading: &Reading,
    base: &Value,
    mut tweak: impl FnMut(&Reading, &Value) -> Option<Value>,
) -> Value {
    let mut moved = reading
        .reworked(&mut tweak)
        .map_or_else(|| base.clone(), |value| comparable(reading.node, &value));
    if matches!(reading.node, Node::Direction(_) | Node::Unit(_)) {
        moved = Matrix::from_cells(
            base.rows(),
            base.columns(),
            pointing_along(moved.cells().to_vec(), base.cells()),
        );
    }
    (&moved - base).map(|change| change.abs())
}

fn larger(a: &Value, b: &Value) -> Value {
    a.cell_by_cell(b, f64::max)
}

/// The effects of printed cells are added in full. Those of steps left out are many and unlikely
/// all to pull one way, so they count for at most twice the root of their sum of squares.
fn nudge_singly(reading: &Reading, base: &Value, uncertain: &[(&Reading, Value)]) -> Value {
    let [mut printed, mut omitted, mut squares] = [(); 3].map(|()| base.map(|_| 0.0));
    for (target, slack) in uncertain {
        let places = (0..slack.rows()).flat_map(|i| (0..slack.columns()).map(move |j| (i, j)));
        for place in places.filter(|&place| slack[place] > 0.0) {
            let nudged_by = |sign: f64| {
                effect(reading, base, |step, value| {
                    let mut nudged = std::ptr::eq(step, *target).then(|| value.clone())?;
                    nudged[place] += sign * slack[place];
                    Some(nudged)
                })
            };
            // A small effect is the same either way. A large one may not be.
            let mut moved = nudged_by(1.0);
            if largest(moved.cells()) > 0.002 * largest(base.cells())
                || largest(moved.cells()) == 0.0
            {
                moved = larger(&moved, &nudged_by(-1.0));
            }
            if is_omitted(target) {
                (omitted, squares) = (&omitted + &moved, &squares + &moved.map(|x| x * x));
            } else {
                printed = &printed + &moved;
            }
        }
    }
    &printed + &omitted.cell_by_cell(&squares, |sum, squares| sum.min(2.0 * squares.sqrt()))
}

/// Many rounding errors mostly cancel, as random nudges do, so a multiple of the largest effect
/// covers them. Truncation pulls one way, and gets a pattern of its own.
fn nudge_together(
    reading: &Reading,
    base: &Value,
    uncertain: &[(&Reading, Value)],
    patterns: usize,
) -> Value {
    let pattern = |seed: usize| {
        effect(reading, base, |step, value| {
            let index = uncertain.iter().position(|(target, _)| std::ptr::eq(step, *target))?;
            let mut random = fastrand::Rng::with_seed((seed * 1000 + index) as u64);
            let mut sign = |x: f64| {
                if seed == 0 { x.signum() / 2.0 } else { [1.0, -1.0][usize::from(random.bool())] }
            };
            Some(Matrix::from_fn(value.rows(), value.columns(), |i, j| {
                value[(i, j)] + sign(value[(i, j)]) * uncertain[index].1[(i, j)]
            }))
        })
    };
    (0..patterns)
        .map(pattern)
        .fold(base.map(|_| 0.0), |most, effect| larger(&most, &effect))
        .scaled(3.0)
}
