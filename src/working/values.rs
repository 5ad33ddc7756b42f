//! The value of any one quantity of a problem, laid out as an answer to it is.

use super::problem::{Analysis, Problem};
use crate::input::Given;
use crate::known::lacks;
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::pca::stages;
use crate::quantity::Quantity::{self, *};

/// There is none for a quantity that the problem does not settle.
pub fn value(quantity: Quantity, problem: &Problem) -> Option<Matrix<f64>> {
    let given = &problem.given;
    if lacks(given, quantity).is_some() {
        return None;
    }
    let standardised = || {
        let given = Given { centre: true, standardise: Some(true), ..given.clone() };
        Some(Analysis::of_given(&given).ok()?.pca)
    };
    let found = match (quantity, given.data()) {
        (Means, Some(data)) => Matrix::from_row(stages::means(data)),
        (Centred, Some(data)) => stages::centre(data, &stages::means(data)),
        (StdDevs, Some(_)) => Matrix::from_row(standardised()?.scales),
        (Standardised, Some(data)) => standardised()?.analysed(data),
        (Scatter, Some(_)) => stages::scatter(&problem.study()?.z()),
        (Direction(k), _) => match whole_direction(problem, k) {
            Some(whole) => {
                Matrix::from_row(whole.into_iter().map(|entry| entry as f64).collect_vec())
            }
            None => problem.known().value(quantity)?,
        },
        _ => problem.known().value(quantity)?,
    };
    found.cells().iter().all(|cell| cell.is_finite()).then_some(found)
}

fn whole_direction(problem: &Problem, k: usize) -> Option<Vec<i128>> {
    problem
        .spectrum()
        .filter(|it| k < it.size() && !problem.given.prints(Eigenvectors))?
        .whole_direction(k)
}
