//! A worksheet's problem, and what its author has settled so far.

use std::rc::Rc;

use super::printed::{self, Footing};
use super::rule::Choices;
use super::setup;
use crate::input::{Given, Subject, Worksheet};
use crate::known::Known;
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::lists::CollectVec;
use crate::pca::{Divisor, stages};
use crate::quantity::Quantity;

/// The problem's numbers as the author copied them, and the cell that differs.
#[derive(Clone)]
pub struct Miscopy {
    pub place: (usize, usize),
    pub copy: Matrix<f64>,
}

/// For each position in the author's list, the component that stands there.
#[derive(Clone, Debug, PartialEq)]
pub struct Order(Vec<usize>);

impl Order {
    pub fn descending(variables: usize) -> Self {
        Self((0..variables).collect_vec())
    }

    /// The first `count` components, smallest first.
    pub fn ascending(count: usize, variables: usize) -> Self {
        Self((0..count).rev().chain(count..variables).collect_vec())
    }

    /// The order in which these values stand, were they the largest eigenvalues.
    pub fn by_size(values: &[f64], variables: usize) -> Self {
        let outranks = |a: usize, b: usize| (values[a], b) > (values[b], a);
        let rank = |k: usize| (0..values.len()).filter(|&other| outranks(other, k)).count();
        Self((0..values.len()).map(rank).chain(values.len()..variables).collect_vec())
    }

    pub fn is_descending(&self) -> bool {
        self.0.is_sorted()
    }

    pub fn component(&self, position: usize) -> usize {
        self.0.get(position).copied().unwrap_or(position)
    }

    pub fn position(&self, component: usize) -> usize {
        self.0.iter().position(|&k| k == component).unwrap_or(component)
    }
}

/// What the rules need to know: the problem, and what its author has settled so far.
#[derive(Clone)]
pub struct Context<'a> {
    pub given: &'a Given,
    pub sheet: &'a Worksheet,
    /// The n of the divisors. Where it is not known, no step that takes it is judged.
    pub rows: usize,
    pub variables: usize,
    pub footings: Rc<[Footing]>,
    /// How many of the eigenvalues the problem settles.
    pub known_values: usize,
    pub choices: Choices,
    /// The size of the problem's numbers, which stands in for the unit they were measured in.
    pub unit: f64,
    pub order: Order,
    /// The components whose columns must take our sign, because the author's vector does.
    pub signed: Vec<usize>,
    /// The true unit eigenvectors, which fix the sign of every direction.
    pub axes: Matrix<f64>,
    /// Their eigenvalues, as far as the problem settles them.
    pub true_values: Vec<f64>,
    /// For each component, the vector that the author wrote or that their columns imply. It settles
    /// what the mathematics leaves open, such as the direction within a tie.
    pub authors_vectors: Vec<Option<Vec<f64>>>,
    pub miscopy: Option<Miscopy>,
    pub known_mistake: Option<&'static str>,
}

impl<'a> Context<'a> {
    pub fn new(sheet: &'a Worksheet) -> Self {
        let given = &sheet.given;
        let variables = given.variables();
        let rows = given.data().map(Matrix::rows).or(given.rows).unwrap_or(variables.max(2));
        let footings: Rc<[Footing]> = printed::footings(given).into();
        let is_alone = matches!(given.subject, Subject::Results { .. });
        let known_values = if is_alone { Known::of(given).values.len() } else { variables };
        Self {
            given,
            sheet,
            rows,
            variables,
            choices: setup::open(sheet),
            unit: unit(given),
            order: Order::descending(variables),
            signed: (0..variables)
                .filter(|&k| footings.iter().any(|it| it.step == Quantity::Unit(k).into()))
                .collect_vec(),
            footings,
            known_values,
            axes: Matrix::identity(variables),
            true_values: Vec::new(),
            authors_vectors: vec![None; variables],
            miscopy: None,
            known_mistake: None,
        }
    }

    pub fn states(&self, quantity: Quantity) -> bool {
        self.sheet.answers.iter().any(|answer| answer.quantity == quantity && !answer.is_blank())
    }

    pub fn authors_vector(&self, k: usize) -> Option<Vec<f64>> {
        self.authors_vectors.get(k)?.clone()
    }

    /// How many components a reconstruction uses.
    pub fn kept(&self) -> usize {
        self.given.components.unwrap_or(1)
    }

    pub fn standardises(&self) -> bool {
        self.given.standardise == Some(true)
    }
}

/// The geometric mean of the variables' standard deviations.
fn unit(given: &Given) -> f64 {
    let mut spreads: Vec<f64> = match &given.subject {
        Subject::Data(data) if given.centre => {
            stages::std_devs(&stages::centre(data, &stages::means(data)), Divisor::NMinusOne)
        }
        Subject::Data(data) => stages::std_devs(data, Divisor::N),
        Subject::Results { .. } => match given.step(Quantity::Scores) {
            Some(scores) => vec![largest(scores.values.cells())],
            None => {
                Known::of(given).values.first().map(|value| value.sqrt()).into_iter().collect_vec()
            }
        },
        Subject::Matrix(matrix) => {
            let size =
                |(j, row): (usize, &[f64])| if row[j] == 0.0 { largest(row) } else { row[j] };
            matrix.each_row().enumerate().map(|row| size(row).abs().sqrt()).collect_vec()
        }
    };
    spreads.retain(|&spread| spread > 0.0);
    (spreads.iter().map(|spread| spread.ln()).sum::<f64>() / spreads.len().max(1) as f64).exp()
}
