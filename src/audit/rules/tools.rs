//! The pieces that rules are made from.

pub use crate::audit::engine::Frequency::{Common, Rare};
pub(super) use crate::audit::engine::working;
pub use crate::audit::engine::{Metric, Mistake, Value};
pub use crate::audit::problem::{Problem, Step};
pub use crate::audit::setup::when;
pub use crate::linalg::vector::{dot, length, scaled, sum};
use crate::linalg::{Eigen, Matrix, jacobi};
pub use crate::pca::{Divisor, stages};
use crate::quantity::MOST_VARIABLES;
pub use crate::quantity::Quantity::{self, *};

pub type Rule = crate::audit::engine::Rule<Step>;

pub fn row(cells: Vec<f64>) -> Option<Value> {
    Some(Matrix::from_row(cells))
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
    (value.is_square() && value.rows() <= MOST_VARIABLES).then_some(value)
}

/// The cells of `list`, if it has one for each column of `table`.
pub fn across<'a>(table: &Value, list: &'a Value) -> Option<&'a [f64]> {
    (list.cells().len() == table.columns()).then(|| list.cells())
}

/// One number from each column.
pub fn of_columns(table: &Value, measure: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    table.transpose().each_row().map(measure).collect()
}

pub fn squares(values: &[f64]) -> f64 {
    dot(values, values)
}

/// A variance that rounding has pushed below zero counts as zero.
pub fn root(variance: f64) -> f64 {
    variance.max(0.0).sqrt()
}

/// The two sides of a check on one number.
pub fn sides(found: f64, expected: f64) -> Option<[Vec<f64>; 2]> {
    Some([vec![found], vec![expected]])
}

/// The eigenpairs of a matrix, with its halves averaged, and with round-off made zero.
pub fn eigen(matrix: &Value) -> Option<Eigen<f64>> {
    let size = square(matrix)?.rows();
    let even = Matrix::from_fn(size, size, |i, j| matrix[(i, j)].midpoint(matrix[(j, i)]));
    Some(jacobi(&even).eigen.without_noise(&even))
}

pub fn project(table: &Value, vector: &Value) -> Option<Value> {
    row(table.apply(across(table, vector)?))
}

/// A rule for each divisor of the covariance, given the number that it comes to.
pub fn by_divisor(problem: &Problem, rule: impl Fn(f64) -> Rule) -> [Rule; 2] {
    Divisor::BOTH
        .map(|used| rule(used.of(problem.rows) as f64).under(when(|it| it.divisor == used)))
}

/// A mistake that changes a step's right value, shown on its first row.
pub fn altering(
    mistake: &'static Mistake,
    step: impl Into<Step>,
    change: impl Fn(&Value) -> Option<Value> + 'static,
) -> Rule {
    Rule::mistake(
        mistake,
        [step],
        move |[right]| change(right),
        |[right], out| working!("{} becomes {}", right.row(0), out.row(0)),
    )
}

/// A mistake that gives an earlier step in place of this one.
pub fn stopping_at(mistake: &'static Mistake, earlier: impl Into<Step>) -> Rule {
    Rule::mistake(
        mistake,
        [earlier],
        |[value]| Some(value.clone()),
        |_, out| working!("{} goes on as it stands", out.row(0)),
    )
}

/// Lists of rules and single rules, as one list.
macro_rules! rules {
    ($($rules:expr),* $(,)?) => {{
        let mut all: Vec<Rule> = Vec::new();
        $(all.extend($rules);)*
        all
    }};
}

pub(super) use rules;
