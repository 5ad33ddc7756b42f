//! The singular value decomposition, by Hestenes' one-sided Jacobi method.
//!
//! Turning the axes mixes the columns of a table, and one angle puts a chosen pair of columns at
//! right angles. Once every pair is, the columns are the scores, their lengths are the singular
//! values, and the turned axes are the components. The product ZᵀZ is never formed, so small
//! singular values are not rounded away in it.

use super::vector::{dot, length, scaled};
use super::{Eigen, Matrix};

/// About a dozen sweeps are enough; this only rules out a hang.
const MOST_SWEEPS: usize = 60;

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
        let count = table.columns();
        let (mut columns, mut axes) = (table.transpose(), Matrix::identity(count));
        // A column this short is round-off, and has no direction to straighten.
        let noise = (f64::EPSILON * length(table.cells())).powi(2);
        for _ in 0..MOST_SWEEPS {
            let mut settled = true;
            for i in 0..count {
                for j in i + 1..count {
                    let Some(tan) = squaring_turn(columns.row(i), columns.row(j), noise) else {
                        continue;
                    };
                    turn(&mut columns, i, j, tan);
                    turn(&mut axes, i, j, tan);
                    settled = false;
                }
            }
            if settled {
                break;
            }
        }
        let lengths: Vec<f64> = columns.each_row().map(length).collect();
        let Eigen { values, vectors: right } = Eigen::sorted(&lengths, &axes);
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

/// The tangent of the turn that puts two columns at right angles, unless they are already.
fn squaring_turn(a: &[f64], b: &[f64], noise: f64) -> Option<f64> {
    let (aa, ab, bb) = (dot(a, a), dot(a, b), dot(b, b));
    let round_off = f64::EPSILON * (a.len() as f64).sqrt() * aa.sqrt() * bb.sqrt();
    if aa.min(bb) <= noise || ab.abs() <= round_off {
        return None;
    }
    let cot = (aa - bb) / (2.0 * ab);
    Some(cot.signum() / (cot.abs() + (1.0 + cot * cot).sqrt()))
}

fn turn(matrix: &mut Matrix<f64>, i: usize, j: usize, tan: f64) {
    let cos = 1.0 / (1.0 + tan * tan).sqrt();
    let (upper, lower) = matrix.two_rows_mut(i, j);
    for (x, y) in upper.iter_mut().zip(lower) {
        (*x, *y) = (cos * (*x + tan * *y), cos * (*y - tan * *x));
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
