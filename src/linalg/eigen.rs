//! Eigenvalues with their vectors, in the order and with the signs that every result uses.

use std::cmp::Ordering;

use num_traits::Float;

use super::vector::{combined, dot, largest, length, oriented};
use super::{Matrix, simd};
use crate::lists::{CollectVec, StableSort};
use crate::parallel;

/// The eigenvalues of a symmetric matrix, largest first, with their unit eigenvectors.
///
/// In each vector the entry of largest magnitude is positive.
#[derive(Clone, Debug, PartialEq)]
pub struct Eigen<T> {
    pub(crate) values: Vec<T>,
    pub(crate) vectors: Matrix<T>,
}

impl<T: Float> Eigen<T> {
    /// Sorts eigenpairs, with a vector in each row of `vectors`, and applies the sign rule.
    pub(crate) fn sorted(values: &[T], vectors: &Matrix<T>) -> Self {
        let key = |k: usize| if values[k].is_nan() { T::infinity() } else { values[k] };
        let mut order: Vec<usize> = (0..values.len()).collect_vec();
        order.order_by(|&a, &b| key(b).partial_cmp(&key(a)).unwrap_or(Ordering::Equal));
        let cells = order.iter().flat_map(|&k| oriented(vectors.row(k))).collect_vec();
        Self {
            values: order.iter().map(|&k| values[k]).collect_vec(),
            vectors: Matrix::from_cells(values.len(), vectors.columns(), cells),
        }
    }

    /// The eigenvalues, largest first.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The unit eigenvectors, one in each row, in the order of the values.
    pub fn vectors(&self) -> &Matrix<T> {
        &self.vectors
    }

    pub(crate) fn vector(&self, k: usize) -> &[T] {
        self.vectors.row(k)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.values.iter().chain(self.vectors.cells()).all(|x| x.is_finite())
    }
}

impl Eigen<f64> {
    /// The components whose eigenvalue equals the `k`-th, itself included.
    pub(crate) fn tied_with(&self, k: usize) -> Vec<usize> {
        let ties = |a: f64, b: f64| (a - b).abs() <= 1e-9 * a.abs().max(b.abs());
        (0..self.values.len()).filter(|&j| ties(self.values[j], self.values[k])).collect_vec()
    }

    pub(crate) fn is_tied(&self, k: usize) -> bool {
        self.tied_with(k).len() > 1
    }

    /// The most by which a pair misses A·u = λ·u, beside the largest λ, or two vectors miss a right
    /// angle.
    pub(crate) fn worst_error(&self, matrix: &Matrix<f64>) -> f64 {
        const PAIRS_TO_A_THREAD: usize = 32;
        let scale = largest(&self.values).max(f64::MIN_POSITIVE);
        let unit = matrix.map(|cell| cell / scale);
        let error = |k: usize| {
            let (u, stretch) = (self.vector(k), self.values[k] / scale);
            let image: Vec<f64> = unit.each_row().map(|row| simd::dot(row, u)).collect_vec();
            let residual = length(&combined(&image, u, |image, u| image - stretch * u));
            (0..k).map(|j| simd::dot(self.vector(j), u).abs()).fold(residual, f64::max)
        };
        let portions = parallel::ranges(0..self.values.len(), PAIRS_TO_A_THREAD);
        largest(&parallel::map(portions, |pairs| pairs.map(error).fold(0.0, f64::max)))
    }

    /// The same pairs, with zero for each eigenvalue that is only round-off.
    ///
    /// λ = uᵀAu is a sum of terms, and is noise when it is tiny beside them. Comparing it with
    /// the largest eigenvalue instead would erase the real small ones of a badly scaled matrix.
    pub(crate) fn without_noise(&self, matrix: &Matrix<f64>) -> Self {
        const ROUND_OFF: f64 = 1e-14;
        let noise = matrix.map(|cell| cell.abs() * ROUND_OFF);
        // No unit vector gathers more than this, which spares most values the sum.
        let most = largest(noise.cells()) * matrix.rows() as f64;
        let mut clean = self.clone();
        for (value, vector) in clean.values.iter_mut().zip(self.vectors.each_row()) {
            let sizes: Vec<f64> = vector.iter().map(|x| x.abs()).collect_vec();
            let could_be_noise = *value != 0.0 && value.abs() <= most;
            if could_be_noise && value.abs() <= dot(&sizes, &noise.apply(&sizes)) {
                *value = 0.0;
            }
        }
        clean
    }
}
