//! An exercise's answers, written exactly.

use super::Exercise;
use crate::linalg::vector::{dot, oriented, scaled};
use crate::linalg::{Fraction, Matrix, polynomial};
use crate::lists::CollectVec;
use crate::pca::{Divisor, stages};
use crate::quantity::Quantity;

impl Exercise {
    /// Each step with its answer, as a student would type it.
    pub fn key(&self) -> Vec<(Quantity, String)> {
        let (rows, divisor) = (self.data.rows(), Divisor::NMinusOne);
        let means = stages::means(&self.data);
        let centred = stages::centre(&self.data, &means);
        let covariance = stages::covariance(&stages::scatter(&centred), rows, divisor);
        let values: Vec<i64> = self.eigenpairs.iter().map(|(value, _)| *value).collect_vec();
        let fractions: Vec<Fraction> =
            values.iter().map(|&value| Fraction::whole(value.into())).collect_vec();

        let direction = &self.eigenpairs[0].1;
        let decimals: Vec<f64> = direction.iter().map(|&entry| entry as f64).collect_vec();
        let direction = scaled(direction, dot(&decimals, &oriented(&decimals)).signum() as i64);
        let squares = dot(&direction, &direction);
        let over_length = |top: &i64| match squares.isqrt() {
            length if length * length == squares || *top == 0 => {
                ratio(&(Fraction::whole((*top).into()) / Fraction::whole(length.into())))
            }
            _ => format!("{top}/sqrt({squares})"),
        };

        let answer = |step: Quantity| match step {
            Quantity::Means => cells(&means, i64::to_string),
            Quantity::Centred => table(&centred),
            Quantity::Covariance => table(&covariance),
            Quantity::Characteristic => {
                cells(&polynomial::characteristic(&covariance), i64::to_string)
            }
            Quantity::Eigenvalues => cells(&values, i64::to_string),
            Quantity::Direction(_) => cells(&direction, i64::to_string),
            Quantity::Unit(_) => cells(&direction, over_length),
            Quantity::Explained => ratio(&stages::shares(&fractions)[0]),
            Quantity::Scores => cells(&centred.apply(&direction), over_length).replace(' ', "; "),
            _ => ratio(&stages::mse_from_eigenvalues(&fractions, 1, rows, divisor)),
        };
        self.level.steps().into_iter().map(|step| (step, answer(step))).collect_vec()
    }
}

fn cells<T>(values: &[T], write: impl Fn(&T) -> String) -> String {
    values.iter().map(write).collect_vec().join(" ")
}

fn table(matrix: &Matrix<i64>) -> String {
    matrix.each_row().map(|row| cells(row, i64::to_string)).collect_vec().join("; ")
}

fn ratio(value: &Fraction) -> String {
    match value.parts() {
        Some((top, 1)) => top.to_string(),
        Some((top, bottom)) => format!("{top}/{bottom}"),
        None => value.to_f64().to_string(),
    }
}
