//! The pieces that rules are made from.

use std::cell::RefCell;
use std::collections::HashMap;

pub use crate::audit::context::Context;
pub use crate::audit::node::Node;
pub use crate::audit::rule::{Figure, Metric, Mistake, Rule, Value, Working};
pub use crate::audit::setup::when;
pub use crate::linalg::polynomial::LARGEST_BY_HAND;
pub use crate::linalg::vector::{dot, length, scaled, sum};
use crate::linalg::{Eigen, jacobi};
use crate::lists::CollectVec;
pub use crate::pca::{Divisor, stages};
pub use crate::quantity::Quantity::{self, *};

/// A table of mistakes: how common each is, its name in JSON, its title and its explanation.
macro_rules! mistakes {
    ($($seen:vis $it:ident = $frequency:ident, $name:literal, $title:literal, $why:literal;)*) => {
        $($seen static $it: Mistake = Mistake {
            name: $name,
            title: $title,
            explanation: $why,
            frequency: $crate::audit::rule::Frequency::$frequency,
        };)*
    };
}

/// Single rules and lists of them, as one list.
macro_rules! rules {
    ($($rules:expr;)*) => {{
        let mut rules = Vec::<Rule>::new();
        $(for rule in IntoIterator::into_iter($rules) {
            rules.push(rule);
        })*
        rules
    }};
}

macro_rules! working {
    ($pattern:expr $(, $figure:expr)*) => {
        Working { pattern: $pattern.into(), figures: vec![$(Figure::from($figure)),*] }
    };
}

pub(super) use {mistakes, rules, working};

impl From<f64> for Figure {
    fn from(operand: f64) -> Self {
        Self::Operand(operand)
    }
}

impl From<&[f64]> for Figure {
    fn from(values: &[f64]) -> Self {
        Self::List(values.to_vec())
    }
}

/// A function of so many steps' values.
pub trait Formula<const N: usize, T = Value>: Fn([&Value; N]) -> Option<T> + 'static {}
impl<const N: usize, T, F: Fn([&Value; N]) -> Option<T> + 'static> Formula<N, T> for F {}

/// A route by hand.
pub fn route<const N: usize>(inputs: [impl Into<Node>; N], formula: impl Formula<N>) -> Rule {
    Rule::of_many(nodes(inputs), move |values| formula(values.try_into().ok()?))
}

fn nodes(inputs: impl IntoIterator<Item = impl Into<Node>>) -> Vec<Node> {
    inputs.into_iter().map(Into::into).collect_vec()
}

pub fn define<const N: usize>(inputs: [impl Into<Node>; N], formula: impl Formula<N>) -> Rule {
    route(inputs, formula).defining()
}

/// A step that is another under a new name.
pub fn same_as(input: Quantity) -> Rule {
    define([input], |[value]| Some(value.clone())).unrounded()
}

pub fn stated(value: Value) -> Rule {
    define([Data; 0], move |[]| Some(value.clone())).unrounded()
}

/// A check whose two sides are what the author's numbers give, and what they should.
pub fn check<const N: usize, S: Into<Node>>(
    words: &'static str,
    inputs: [S; N],
    sides: impl Formula<N, [Vec<f64>; 2]>,
) -> Rule {
    route(inputs, move |values| Value::from_rows(sides(values)?)).checking(words)
}

pub fn sides(found: f64, expected: f64) -> Option<[Vec<f64>; 2]> {
    Some([vec![found], vec![expected]])
}

pub fn cell_by_cell(found: &Value, expected: &Value) -> Option<[Vec<f64>; 2]> {
    Some([found, expected].map(|side| side.cells().to_vec()))
}

impl Mistake {
    /// A way to make it, with the arithmetic that shows it from the inputs and the result.
    pub(super) fn by<const N: usize>(
        &'static self,
        inputs: [impl Into<Node>; N],
        formula: impl Formula<N>,
        shown: impl Fn([&Value; N], &Value) -> Working + 'static,
    ) -> Rule {
        route(inputs, formula).making(self, move |x, out| Some(shown(x.try_into().ok()?, out)))
    }

    /// A way to make it by changing a step's right value.
    pub(super) fn altering(&'static self, step: impl Into<Node>, change: impl Formula<1>) -> Rule {
        self.by([step], change, |[right], out| working!("{} becomes {}", right.row(0), out.row(0)))
    }

    /// A way to make it by giving an earlier step in place of this one.
    pub(super) fn stopping_at(&'static self, earlier: impl Into<Node>) -> Rule {
        let shown = |_: [&Value; 1], out: &Value| working!("{} goes on as it stands", out.row(0));
        self.by([earlier], |[value]| Some(value.clone()), shown)
    }
}

/// A rule for each divisor of the covariance, given the number that it comes to.
pub fn by_divisor(context: &Context, rule: impl Fn(f64) -> Rule) -> [Rule; 2] {
    let count = |used: Divisor| used.of(context.rows) as f64;
    let under = |used: Divisor| rule(count(used)).under(when(|it| it.divisor == used));
    let [first, second] = Divisor::BOTH;
    [under(first), under(second)]
}

pub fn row(cells: Vec<f64>) -> Option<Value> {
    Some(Value::from_row(cells))
}

pub fn number(value: f64) -> Option<Value> {
    row(vec![value])
}

/// The first cell, which stands for the rest in a mistake's arithmetic.
pub fn first(value: &Value) -> &[f64] {
    &value.cells()[..1]
}

/// The cells of a value, if there are exactly `N`.
pub fn cells<const N: usize>(value: &Value) -> Option<[f64; N]> {
    value.cells().try_into().ok()
}

pub fn entry(list: &Value, k: usize) -> Option<f64> {
    list.get(0, k).copied()
}

pub fn square(value: &Value) -> Option<&Value> {
    (value.is_square() && value.rows() <= crate::quantity::MOST_VARIABLES).then_some(value)
}

/// Combines each cell with the entry of `list` for its column, if there is one for each.
pub fn across(table: &Value, list: &Value, combine: fn(f64, f64) -> f64) -> Option<Value> {
    (list.cells().len() == table.columns()).then(|| table.by_column(list.cells(), combine))
}

pub fn project(table: &Value, vector: &Value) -> Option<Value> {
    (vector.cells().len() == table.columns()).then(|| Value::from_row(table.apply(vector.cells())))
}

/// One number from each column.
pub fn of_columns(table: &Value, measure: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    table.transpose().each_row().map(measure).collect_vec()
}

pub fn squares(values: &[f64]) -> f64 {
    dot(values, values)
}

/// A variance that rounding has pushed below zero counts as zero.
pub fn root(variance: f64) -> f64 {
    variance.max(0.0).sqrt()
}

/// The eigenpairs of a matrix, with its halves averaged, and with round-off made zero.
pub fn eigen(matrix: &Value) -> Option<Eigen<f64>> {
    // Every later step asks about the same few matrices, nudged in the same ways.
    thread_local!(static SOLVED: RefCell<HashMap<Vec<u64>, Eigen<f64>>> = RefCell::default());
    const MOST_REMEMBERED: usize = 500;

    let even = square(matrix)?.cell_by_cell(&matrix.transpose(), f64::midpoint);
    let solve = || jacobi(&even).eigen.without_noise(&even);
    Some(SOLVED.with_borrow_mut(|solved| {
        if solved.len() > MOST_REMEMBERED {
            solved.clear();
        }
        solved
            .entry(even.cells().iter().map(|x| x.to_bits()).collect_vec())
            .or_insert_with(solve)
            .clone()
    }))
}
