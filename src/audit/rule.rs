//! What a rule is, right or mistaken, and the pieces that rules are made from.

use super::Working;
use super::arrange::Order;
use super::node::Node;
use super::reading::Value;
use super::setup::{Setup, Setups};
use crate::input::worksheet::MOST_VARIABLES;
use crate::linalg::vector::{dot, scaled};
use crate::linalg::{Eigen, Matrix, jacobi};

/// What the rules need to know about the worksheet.
pub struct Problem {
    pub rows: usize,
    pub variables: usize,
    pub has_data: bool,
    pub order: Order,
    /// The components whose scores must take our sign, because the author's vector does.
    pub signed: Vec<usize>,
    /// The true unit eigenvectors, which fix the sign of every direction.
    pub axes: Matrix<f64>,
    /// For each component, the vector that the author wrote or that their scores imply. It
    /// settles what the mathematics leaves open, such as the direction within a tie.
    pub authors_vectors: Vec<Option<Vec<f64>>>,
}

impl Problem {
    pub fn authors_vector(&self, k: usize) -> Option<Vec<f64>> {
        self.authors_vectors.get(k)?.clone()
    }
}

type Formula<T> = Box<dyn Fn(&[&Value]) -> T>;
type Arithmetic = Box<dyn Fn(&[&Value], &Value) -> Working>;

/// One way to work out a step.
pub struct Rule {
    pub inputs: Vec<Node>,
    pub setups: Setups,
    /// Whether it is the definition, which gives the true value, or a route taken by hand.
    pub defines: bool,
    formula: Formula<Option<Value>>,
    /// How many half-digits the rounding of its inner terms can add up to.
    roundings: Option<Formula<f64>>,
    /// For a mistake, the arithmetic to show.
    pub working: Option<Arithmetic>,
}

impl Rule {
    pub fn new(
        inputs: impl Into<Vec<Node>>,
        formula: impl Fn(&[&Value]) -> Option<Value> + 'static,
    ) -> Self {
        let (inputs, formula) = (inputs.into(), Box::new(formula));
        Self {
            inputs,
            setups: Setups::ANY,
            defines: false,
            formula,
            roundings: None,
            working: None,
        }
    }

    pub fn defining(self) -> Self {
        Self { defines: true, ..self }
    }

    pub fn under(self, test: impl Fn(Setup) -> bool) -> Self {
        Self { setups: Setups::matching(test), ..self }
    }

    pub fn rounding(self, count: impl Fn(&[&Value]) -> f64 + 'static) -> Self {
        Self { roundings: Some(Box::new(count)), ..self }
    }

    /// For a sum of terms that may each have been rounded. Their errors mostly cancel, so beyond
    /// a few terms the allowance is four standard deviations, not the worst case.
    pub fn summing(self, terms: usize) -> Self {
        self.rounding(move |_| (terms as f64).min(2.3 * (terms as f64).sqrt()))
    }

    pub fn shown(self, working: impl Fn(&[&Value], &Value) -> Working + 'static) -> Self {
        Self { working: Some(Box::new(working)), ..self }
    }

    /// Gives `None` for inputs of a shape it cannot take, and for a result that is not finite.
    pub fn apply(&self, inputs: &[&Value]) -> Option<Value> {
        (self.formula)(inputs).filter(|value| value.cells().iter().all(|cell| cell.is_finite()))
    }

    pub fn roundings(&self, inputs: &[&Value]) -> f64 {
        self.roundings.as_ref().map_or(0.0, |count| count(inputs))
    }
}

pub fn row(cells: Vec<f64>) -> Option<Value> {
    Some(Matrix::from_row(cells))
}

pub fn number(value: f64) -> Option<Value> {
    row(vec![value])
}

/// The cells of a value, if there are exactly `N`.
pub fn cells<const N: usize>(value: &Value) -> Option<[f64; N]> {
    value.cells().try_into().ok()
}

pub fn square(value: &Value) -> Option<&Value> {
    (value.is_square() && value.rows() <= MOST_VARIABLES).then_some(value)
}

/// The cells of `vector`, if it has one for each column of `table`.
pub fn across<'a>(table: &Value, vector: &'a Value) -> Option<&'a [f64]> {
    (vector.cells().len() == table.columns()).then(|| vector.cells())
}

pub fn eigen(matrix: &Value) -> Option<Eigen<f64>> {
    let matrix = square(matrix)?;
    Some(
        jacobi(&Matrix::from_fn(matrix.rows(), matrix.rows(), |i, j| {
            matrix[(i, j)].midpoint(matrix[(j, i)])
        }))
        .eigen,
    )
}

pub fn pointing_along(vector: Vec<f64>, axis: &[f64]) -> Vec<f64> {
    let opposed = vector.len() == axis.len() && dot(&vector, axis) < 0.0;
    if opposed { scaled(&vector, -1.0) } else { vector }
}
