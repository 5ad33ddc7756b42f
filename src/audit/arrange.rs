//! The legal ways to line an answer up with the graph: signs, orders, percentages, transposes.

use super::Convention;
use super::claim::{Claim, Shape, Slot};
use super::graph::Readings;
use super::node::Node;
use super::rule::Problem;
use crate::input::{Answer, Cell, Form, Quantity};
use crate::linalg::Matrix;

/// For each position in the author's list of eigenvalues, the component that stands there.
#[derive(Clone, Debug, PartialEq)]
pub struct Order(Vec<usize>);

impl Order {
    pub fn descending(variables: usize) -> Self {
        Self((0..variables).collect())
    }

    /// The first `count` components, smallest first.
    pub fn ascending(count: usize, variables: usize) -> Self {
        Self((0..count).rev().chain(count..variables).collect())
    }

    pub fn component(&self, position: usize) -> usize {
        self.0.get(position).copied().unwrap_or(position)
    }

    pub fn position(&self, component: usize) -> usize {
        self.0.iter().position(|&k| k == component).unwrap_or(component)
    }

    /// The order in which these written values stand, were they all the eigenvalues.
    fn by_size(slots: &[Slot]) -> Self {
        let larger = |slot: &Slot| {
            slots
                .iter()
                .filter(|other| (other.value, slot.index) > (slot.value, other.index))
                .count()
        };
        Self(slots.iter().map(larger).collect())
    }

    /// Each written value paired with the nearest true value not yet taken.
    fn by_nearness(slots: &[Slot], truth: &[f64]) -> Self {
        let mut free: Vec<usize> = (0..truth.len()).collect();
        let mut order = vec![None; truth.len()];
        for slot in slots.iter().filter(|slot| slot.index < truth.len()) {
            let distance = |k: &usize| (truth[*k] - slot.value).abs();
            order[slot.index] =
                free.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            free.retain(|&k| Some(k) != order[slot.index]);
        }
        let mut free = free.into_iter();
        Self(order.into_iter().filter_map(|taken| taken.or_else(|| free.next())).collect())
    }
}

/// One reading of a whole answer. Each part is judged alone, by the best of its claims.
pub struct Arrangement {
    pub parts: Vec<Vec<Claim>>,
    pub order: Order,
}

/// Every legal arrangement of an answer, the plainest first. `truths` are the step's true values.
pub fn arrangements(answer: &Answer, problem: &Problem, truths: &Readings) -> Vec<Arrangement> {
    let quantity = answer.quantity;
    let position = quantity.component().unwrap_or(0);
    let node = Node::of(quantity, problem.order.component(position));
    let mut written = slots(answer);
    let is_table =
        matches!(quantity, Quantity::Centred | Quantity::Standardised | Quantity::Scores);
    if !is_table && written.columns() == 1 {
        written = written.transpose();
    }
    let mut plain = claim(node, &written);
    if quantity.component().is_some() && node.component() != Some(position) {
        plain = plain.with(Convention::Order);
    }
    let whole = |claims: Vec<Claim>| {
        vec![Arrangement { parts: vec![claims], order: problem.order.clone() }]
    };
    let is_list = written.rows() == 1;
    match quantity {
        Quantity::Direction(_) | Quantity::Unit(_) => {
            whole(vec![plain.clone(), plain.times(-1.0).with(Convention::Sign)])
        }
        Quantity::Shifted(_) => {
            whole(vec![plain.clone(), plain.times(-1.0).with(Convention::Multiple)])
        }
        Quantity::Characteristic => whole(monic(plain)),
        Quantity::Centred | Quantity::Standardised => {
            let transposed = claim(node, &written.transpose());
            whole(vec![
                plain,
                if problem.variables == 1 {
                    transposed
                } else {
                    transposed.with(Convention::Transposed)
                },
            ])
        }
        Quantity::Eigenvalues if is_list => reorderings(&plain, problem, truths),
        Quantity::Explained if is_list => as_fractions(answer, plain)
            .iter()
            .flat_map(|claim| reorderings(claim, problem, truths))
            .collect(),
        Quantity::Cumulative if is_list => {
            let shape = Shape::AtLeast(written.columns());
            whole(as_fractions(answer, Claim { shape, ..plain }))
        }
        Quantity::Scores => scores(&written, problem),
        Quantity::Mse if is_list => {
            let part =
                |slot: &Slot| vec![claim(Node::Mse(slot.index), &Matrix::from([[Some(*slot)]]))];
            vec![Arrangement {
                parts: plain.slots.iter().map(part).collect(),
                order: problem.order.clone(),
            }]
        }
        _ => whole(vec![plain]),
    }
}

/// The written cells, each with the precision it should be held to.
fn slots(answer: &Answer) -> Matrix<Option<Slot>> {
    let grid = &answer.grid;
    let finer = || grid.cells().iter().flatten().filter(|cell| cell.form != Form::Whole);
    let (finest, most_figures) =
        (finer().map(|cell| cell.digit).reduce(f64::min), finer().map(Cell::figures).max());
    let digit = |cell: &Cell| match (cell.form, finest.zip(most_figures)) {
        // The 0 beside 1/4 is not ±0.5: a whole number is as precise as its neighbours.
        (Form::Whole, Some((finest, figures))) => {
            10_f64.powi(cell.figures() as i32 - figures.max(2) as i32).max(finest).min(1.0)
        }
        // Nor is anything that is meant to lie between −1 and 1, or to give a ratio.
        (Form::Whole, None)
            if matches!(answer.quantity, Quantity::Direction(_) | Quantity::Unit(_)) =>
        {
            0.1
        }
        (Form::Whole, None)
            if is_share(answer.quantity)
                && grid.cells().iter().flatten().all(|cell| cell.value <= 1.0) =>
        {
            0.1
        }
        _ => cell.digit,
    };
    Matrix::from_fn(grid.rows(), grid.columns(), |i, j| {
        let cell = grid[(i, j)].as_ref()?;
        Some(Slot {
            written_at: (i, j),
            index: 0,
            value: cell.value,
            digit: digit(cell),
            doubt: cell.doubt,
            figures: cell.figures(),
        })
    })
}

fn is_share(quantity: Quantity) -> bool {
    matches!(quantity, Quantity::Explained | Quantity::Cumulative)
}

fn claim(node: Node, written: &Matrix<Option<Slot>>) -> Claim {
    let slots = written
        .cells()
        .iter()
        .enumerate()
        .filter_map(|(index, slot)| Some(Slot { index, ..(*slot)? }));
    let shape = Shape::Exactly(written.rows(), written.columns());
    Claim { node, shape, slots: slots.collect(), factor: 1.0, conventions: Vec::new() }
}

/// A polynomial has the same roots when it is multiplied through, as det(C − λI) is by −1.
fn monic(mut plain: Claim) -> Vec<Claim> {
    let Some(leading) = plain.slots.first_mut().filter(|slot| slot.index == 0 && slot.value != 0.0)
    else {
        return vec![plain];
    };
    leading.digit = 0.0;
    match leading.value {
        1.0 => vec![plain],
        value => vec![plain.clone(), plain.times(1.0 / value).with(Convention::Multiple)],
    }
}

/// Shares written without a % sign may be fractions or percentages.
fn as_fractions(answer: &Answer, plain: Claim) -> Vec<Claim> {
    let is_bare = |slot: &Slot| {
        answer.grid[slot.written_at].as_ref().is_some_and(|cell| cell.form != Form::Percent)
    };
    if !plain.slots.iter().any(is_bare) {
        return vec![plain];
    }
    let mut percent = plain.clone().times(0.01);
    for (scaled, original) in
        percent.slots.iter_mut().zip(&plain.slots).filter(|(_, slot)| !is_bare(slot))
    {
        *scaled = *original;
    }
    if plain.size() > 5.0 { vec![percent, plain] } else { vec![plain, percent] }
}

/// A list with one value for each component, which may stop early and may be in any order.
fn reorderings(plain: &Claim, problem: &Problem, truths: &Readings) -> Vec<Arrangement> {
    let Shape::Exactly(_, count) = plain.shape else { return Vec::new() };
    let p = problem.variables;
    let mut orders = vec![Order::descending(p), problem.order.clone(), Order::ascending(p, p)];
    if plain.slots.len() == count {
        orders.insert(1, Order::by_size(&plain.slots));
    }
    orders.extend(truths.iter().map(|truth| Order::by_nearness(&plain.slots, truth.value.cells())));

    let mut arrangements: Vec<Arrangement> = Vec::new();
    for order in orders {
        let same = |other: &Arrangement| {
            (0..count).all(|k| other.order.component(k) == order.component(k))
        };
        if arrangements.iter().any(same) {
            continue;
        }
        let mut claim = plain.clone();
        claim.slots.iter_mut().for_each(|slot| slot.index = order.component(slot.index));
        claim.shape =
            Shape::AtLeast(claim.slots.iter().map(|slot| slot.index + 1).max().unwrap_or(0));
        if (0..count).any(|k| order.component(k) != k) {
            claim = claim.with(Convention::Order);
        }
        arrangements.push(Arrangement { parts: vec![vec![claim]], order });
    }
    arrangements
}

/// A part for each column. Columns descend, or follow the author's order when all are given.
fn scores(written: &Matrix<Option<Slot>>, problem: &Problem) -> Vec<Arrangement> {
    let upright = (written.transpose(), None);
    let on_its_side = (written.clone(), (written.rows() > 1).then_some(Convention::Transposed));
    let layouts = match (written.rows() == problem.rows, written.columns() == problem.rows) {
        (true, true) => vec![upright, on_its_side],
        (false, true) => vec![on_its_side],
        _ => vec![upright],
    };
    let mut arrangements = Vec::new();
    for (columns, convention) in layouts {
        let mut orders = vec![Order::descending(problem.variables), problem.order.clone()];
        orders.truncate(if columns.rows() == problem.variables { 2 } else { 1 });
        orders.dedup();
        for order in orders {
            let part = |position: usize| {
                let k = order.component(position);
                let mut ours = claim(Node::Score(k), &columns.slice_rows(position..position + 1));
                ours.conventions.extend(
                    convention.into_iter().chain((k != position).then_some(Convention::Order)),
                );
                let opposite = (!problem.signed.contains(&k))
                    .then(|| ours.clone().times(-1.0).with(Convention::Sign));
                (!ours.slots.is_empty()).then(|| [ours].into_iter().chain(opposite).collect())
            };
            arrangements
                .push(Arrangement { parts: (0..columns.rows()).filter_map(part).collect(), order });
        }
    }
    arrangements
}
