//! The stages of PCA, in order. Data has a row per observation and a column per variable.
//!
//! Each is a pure function, so the audit can rerun it on somebody else's numbers. Those that
//! need no square root work in exact fractions too.

use super::Divisor;
use crate::linalg::vector::{dot, length, sum};
use crate::linalg::{Matrix, Scalar};

/// The mean of each column. Averaging the distances from the first row keeps a large common
/// offset from swallowing the digits, and makes the mean of a constant column exact.
pub fn means<T: Scalar>(data: &Matrix<T>) -> Vec<T> {
    let first = data.row(0);
    let mut totals = vec![T::zero(); data.columns()];
    for row in data.each_row() {
        for ((total, &x), &origin) in totals.iter_mut().zip(row).zip(first) {
            *total = *total + (x - origin);
        }
    }
    let n = T::count(data.rows());
    first.iter().zip(totals).map(|(&origin, total)| origin + total / n).collect()
}

/// Moves the origin to the means.
pub fn centre<T: Scalar>(data: &Matrix<T>, means: &[T]) -> Matrix<T> {
    data.by_column(means, |x, mean| x - mean)
}

/// The standard deviation of each centred column.
pub fn std_devs(centred: &Matrix<f64>, divisor: Divisor) -> Vec<f64> {
    let root = (divisor.of(centred.rows()) as f64).sqrt();
    centred.transpose().each_row().map(|column| length(column) / root).collect()
}

/// Measures each centred column in its own standard deviations.
pub fn standardise<T: Scalar>(centred: &Matrix<T>, std_devs: &[T]) -> Matrix<T> {
    centred.by_column(std_devs, |x, std_dev| x / std_dev)
}

/// ZᵀZ: the sum of products for every pair of columns.
pub fn scatter<T: Scalar>(analysed: &Matrix<T>) -> Matrix<T> {
    analysed.transpose().row_products()
}

/// The scatter of `rows` observations, turned into an average.
pub fn covariance<T: Scalar>(scatter: &Matrix<T>, rows: usize, divisor: Divisor) -> Matrix<T> {
    scatter.map(|&total| total / T::count(divisor.of(rows)))
}

/// The covariance that the same variables would have if they were standardised.
pub fn correlation(covariance: &Matrix<f64>) -> Matrix<f64> {
    let spreads: Vec<f64> = covariance.diagonal().into_iter().map(f64::sqrt).collect();
    let entry = |i, j| if i == j { 1.0 } else { covariance[(i, j)] / (spreads[i] * spreads[j]) };
    Matrix::from_fn(spreads.len(), spreads.len(), entry)
}

/// Each eigenvalue as a share of the total variance.
pub fn shares<T: Scalar>(eigenvalues: &[T]) -> Vec<T> {
    let total = sum(eigenvalues);
    eigenvalues.iter().map(|&value| value / total).collect()
}

/// Running totals.
pub fn cumulative<T: Scalar>(shares: &[T]) -> Vec<T> {
    let add = |total: &mut T, &share: &T| {
        *total = *total + share;
        Some(*total)
    };
    shares.iter().scan(T::zero(), add).collect()
}

/// The scores: where each observation falls along each row of `vectors`.
pub fn project<T: Scalar>(analysed: &Matrix<T>, vectors: &Matrix<T>) -> Matrix<T> {
    analysed.products_with(vectors)
}

/// The observations rebuilt from their scores.
pub fn reconstruct<T: Scalar>(scores: &Matrix<T>, vectors: &Matrix<T>) -> Matrix<T> {
    scores * vectors
}

/// The mean squared difference, over all cells.
pub fn mse<T: Scalar>(analysed: &Matrix<T>, rebuilt: &Matrix<T>) -> T {
    let errors = analysed - rebuilt;
    dot(errors.cells(), errors.cells()) / T::count(errors.cells().len())
}

/// The same error without rebuilding anything: what is lost is the variance of the components
/// that were dropped.
pub fn mse_from_eigenvalues<T: Scalar>(
    values: &[T],
    kept: usize,
    rows: usize,
    divisor: Divisor,
) -> T {
    sum(&values[kept..]) * T::count(divisor.of(rows)) / T::count(rows * values.len())
}
