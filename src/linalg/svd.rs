//! The singular value decomposition.
//!
//! ZᵀZ is the sum of z·zᵀ over the rows z of a table, so the one-sided solver can start from the
//! rows themselves. The product is never formed, and small singular values are not rounded away
//! in it.

use super::layers::Layer;
use super::vector::{length, scaled};
use super::{Eigen, Matrix, one_sided};
use crate::lists::CollectVec;

/// A table as a sum of layers σ·w·uᵀ, largest first, with one layer for each column.
#[derive(Clone, Debug)]
pub struct Svd {
    pub values: Vec<f64>,
    /// The unit vectors u, one in each row, signed as eigenvectors are.
    pub right: Matrix<f64>,
    /// The scores σ·w, one layer in each row.
    pub scores: Matrix<f64>,
}

impl Svd {
    pub fn of(table: &Matrix<f64>) -> Self {
        // A row this short is round-off, and has no direction to straighten.
        let noise = (f64::EPSILON * length(table.cells())).powi(2);
        let layers =
            table.each_row().map(|row| Layer { sign: 1.0, vector: row.to_vec() }).collect_vec();
        let (Eigen { values: squares, vectors: right }, _) =
            one_sided::solve(layers, table.columns(), noise);
        let values = squares.into_iter().map(f64::sqrt).collect_vec();
        Self { values, scores: &right * &table.transpose(), right }
    }

    /// The unit vector w of layer `k`, whose singular value must not be zero.
    pub fn left(&self, k: usize) -> Vec<f64> {
        scaled(self.scores.row(k), 1.0 / self.values[k])
    }

    pub fn layer(&self, k: usize) -> Matrix<f64> {
        let (scores, u) = (self.scores.row(k), self.right.row(k));
        Matrix::from_fn(scores.len(), u.len(), |i, j| scores[i] * u[j])
    }

    /// The sums of the first one, two, three … layers.
    pub fn partial_sums(&self) -> Vec<Matrix<f64>> {
        let mut sums: Vec<Matrix<f64>> = Vec::new();
        for layer in (0..self.values.len()).map(|k| self.layer(k)) {
            sums.push(sums.last().map_or(layer.clone(), |sum| sum + &layer));
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::super::jacobi;
    use super::*;

    #[test]
    fn the_layers_add_up_to_the_table_and_match_the_eigenvalues() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let (rows, columns) = (random.usize(1..8), random.usize(1..8));
            let table = Matrix::from_fn(rows, columns, |_, _| f64::from(random.i8(-3..=3)));
            let svd = Svd::of(&table);
            assert!(length((&svd.partial_sums()[columns - 1] - &table).cells()) < 1e-12);
            let squares = jacobi(&table.transpose().row_products()).eigen.values;
            assert!(svd.values.iter().zip(squares).all(|(a, b)| (a * a - b).abs() < 1e-11));
        }
    }

    #[test]
    fn a_singular_value_whose_square_would_be_lost_survives() {
        let svd = Svd::of(&Matrix::from([[1.0, 1.0], [1e-10, -1e-10]]));
        assert!((svd.values[1] / (2f64.sqrt() * 1e-10) - 1.0).abs() < 1e-6);
    }
}
