//! Eigenvalues with their vectors, in the order and with the signs that every result uses.

use std::cmp::Ordering;
use std::fmt;

use num_traits::Float;

use super::vector::{dot, oriented};
use super::{Matrix, jacobi};

/// The eigenvalues of a symmetric matrix, largest first, with their unit eigenvectors.
///
/// In each vector the entry of largest magnitude is positive.
#[derive(Clone, Debug, PartialEq)]
pub struct Eigen<T> {
    pub(crate) values: Vec<T>,
    pub(crate) vectors: Matrix<T>,
}

/// Why a matrix has no [`Eigen`] decomposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotSolvable {
    /// The matrix is not square, or differs from its transpose.
    NotSymmetric,
    /// An entry or an eigenvalue is beyond the range of the number type.
    Overflow,
}

impl<T: Float> Eigen<T> {
    /// Solves a symmetric matrix by cyclic Jacobi rotations.
    ///
    /// ```
    /// use pca_tutor::{Eigen, Matrix};
    ///
    /// let eigen = Eigen::of(&Matrix::from([[2.0, 1.0], [1.0, 2.0]]))?;
    /// assert_eq!(eigen.values(), [3.0, 1.0]);
    /// # Ok::<(), pca_tutor::NotSolvable>(())
    /// ```
    pub fn of(matrix: &Matrix<T>) -> Result<Self, NotSolvable> {
        if !matrix.cells().iter().all(|cell| cell.is_finite()) {
            return Err(NotSolvable::Overflow);
        }
        if *matrix != matrix.transpose() {
            return Err(NotSolvable::NotSymmetric);
        }
        let eigen = jacobi(matrix).eigen;
        if eigen.is_finite() { Ok(eigen) } else { Err(NotSolvable::Overflow) }
    }

    /// Sorts eigenpairs, with a vector in each row of `vectors`, and applies the sign rule.
    pub(crate) fn sorted(values: &[T], vectors: &Matrix<T>) -> Self {
        let key = |k: usize| if values[k].is_nan() { T::infinity() } else { values[k] };
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by(|&a, &b| key(b).partial_cmp(&key(a)).unwrap_or(Ordering::Equal));
        let cells = order.iter().flat_map(|&k| oriented(vectors.row(k))).collect();
        Self {
            values: order.iter().map(|&k| values[k]).collect(),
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
        (0..self.values.len()).filter(|&j| ties(self.values[j], self.values[k])).collect()
    }

    /// The same pairs, with zero for each eigenvalue that is only round-off.
    ///
    /// λ = uᵀAu is a sum of terms, and is noise when it is tiny beside them. Comparing it with
    /// the largest eigenvalue instead would erase the real small ones of a badly scaled matrix.
    pub(crate) fn without_noise(&self, matrix: &Matrix<f64>) -> Self {
        let noise = matrix.map(|cell| cell.abs() * 1e-14);
        let mut clean = self.clone();
        for (value, vector) in clean.values.iter_mut().zip(self.vectors.each_row()) {
            let sizes: Vec<f64> = vector.iter().map(|x| x.abs()).collect();
            if value.abs() <= dot(&sizes, &noise.apply(&sizes)) {
                *value = 0.0;
            }
        }
        clean
    }
}

impl fmt::Display for NotSolvable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NotSymmetric => "the matrix is not symmetric",
            Self::Overflow => "an entry or an eigenvalue is too large to hold",
        })
    }
}

impl std::error::Error for NotSolvable {}
