//! PCA of a table wider than tall.
//!
//! ZᵀZ (p × p) and the Gram matrix ZZᵀ (n × n) have the same non-zero eigenvalues, and if w is an
//! eigenvector of the second then Zᵀw is one of the first. So the small matrix is enough.

use super::{Divisor, stages};
use crate::linalg::vector::{dot, normalised};
use crate::linalg::{Eigen, Jacobi, Matrix, solve, tiled};
use crate::lists::CollectVec;

/// Each pass resolves roughly another sixteen orders of magnitude.
const MOST_PASSES: usize = 8;

pub fn column_squares(data: &Matrix<f64>, means: &[f64]) -> Vec<f64> {
    let columns = stages::centre(data, means).transpose();
    columns.each_row().map(|column| dot(column, column)).collect_vec()
}

/// The Gram matrix, the solver's run on it, and the eigenpairs of the covariance.
pub fn components(
    analysed: &Matrix<f64>,
    divisor: Divisor,
) -> (Matrix<f64>, Jacobi<f64>, Eigen<f64>) {
    let (rows, columns) = analysed.shape();
    let gram_of =
        |table: &Matrix<f64>| stages::covariance(&tiled::row_products(table), rows, divisor);
    let gram = gram_of(analysed);
    let solver = solve(&gram);

    // Row k of this product is Zᵀw_k.
    let mut directions = tiled::product(&solver.eigen.vectors, analysed);
    let mut values = solver.eigen.values.clone();
    // A column in huge units drowns the others in the Gram matrix. The rows found so far hold
    // the same information with the scales apart, so solving again recovers what was lost.
    if values[rows - 2] < 1e-6 * values[0] {
        for _ in 1..MOST_PASSES {
            let again = solve(&gram_of(&directions)).eigen;
            directions = tiled::product(&again.vectors, &directions);
            let settled =
                (0..rows - 1).all(|k| (again.values[k] - values[k]).abs() <= 1e-12 * values[k]);
            values = again.values;
            if settled {
                break;
            }
        }
    }

    // Centring uses up one dimension, so n rows span at most n − 1.
    let spreads = stages::std_devs(analysed, divisor);
    let has_variance = |value: f64, unit: &[f64]| {
        let reach: f64 =
            unit.iter().zip(&spreads).map(|(weight, spread)| weight.abs() * spread).sum();
        value.sqrt() > 1e-12 * reach
    };
    let (values, units): (Vec<f64>, Vec<Vec<f64>>) = (0..rows - 1)
        .filter_map(|k| Some((values[k], normalised(directions.row(k))?)))
        .filter(|(value, unit)| has_variance(*value, unit))
        .unzip();
    let mut eigen =
        Eigen::sorted(&values, &Matrix::from_cells(values.len(), columns, units.concat()));
    eigen.values.resize(columns, 0.0);
    (gram, solver, eigen)
}

#[cfg(test)]
mod tests {
    use crate::linalg::Matrix;
    use crate::pca::{Pca, Settings};

    #[test]
    fn a_few_columns_in_huge_units_hide_no_component_of_a_large_table() {
        let mut random = fastrand::Rng::with_seed(1);
        let table = Matrix::from_fn(70, 120, |_, _| random.f64());
        let fit = |unit: f64| {
            let units: Vec<f64> = (0..120).map(|j| if j < 3 { unit } else { 1.0 }).collect();
            Pca::fit(&table.by_column(&units, |x, unit| x * unit), Settings::default()).unwrap()
        };
        // Once the three are large enough to be components themselves, the rest no longer change.
        let (large, huge) = (fit(1e6), fit(1e16));
        assert_eq!(huge.components().rows(), 69);
        for k in 3..69 {
            assert!((huge.eigenvalues()[k] / large.eigenvalues()[k] - 1.0).abs() < 1e-8);
        }
    }
}
