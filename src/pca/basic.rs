//! All of PCA, as plainly as it can be written. Start here.
//!
//! `stages.rs` has the same steps one at a time, and `fit.rs` makes them quick and hard to break.

use crate::linalg::vector::{dot, sum};
use crate::linalg::{Eigen, Matrix, jacobi};

/// The components of `data`, which has a row for each observation and a column for each variable,
/// and each observation's scores on them.
pub fn pca(data: &Matrix<f64>) -> (Eigen<f64>, Matrix<f64>) {
    let (n, p) = (data.rows(), data.columns());

    // 1. Move the origin to the middle of the cloud of points.
    let means: Vec<f64> = (0..p).map(|j| sum(&data.column(j)) / n as f64).collect();
    let centred = Matrix::from_fn(n, p, |i, j| data[(i, j)] - means[j]);

    // 2. Measure how each pair of variables moves together: C = ZᵀZ / (n − 1).
    let scatter = &centred.transpose() * &centred;
    let covariance = scatter.map(|total| total / (n - 1) as f64);

    // 3. The variance along a unit vector u is uᵀCu, and it peaks where Cu = λu. So the new axes
    //    are the eigenvectors of C, and the variances along them are its eigenvalues.
    let components = jacobi(&covariance).eigen;

    // 4. Read off where each point falls along each new axis. To compress, keep the first few.
    let scores = Matrix::from_fn(n, p, |i, k| dot(centred.row(i), components.vector(k)));

    (components, scores)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linalg::vector::largest;
    use crate::pca::{Pca, Settings};

    #[test]
    fn it_gives_the_worked_example() {
        let (components, scores) = pca(&Matrix::from([[2.5, 2.4], [0.5, 0.7], [2.2, 2.9]]));
        assert!((components.values[0] - (748.0 + 491_101_f64.sqrt()) / 600.0).abs() < 1e-14);
        assert!((scores[(1, 0)] + 1.791878259).abs() < 1e-9);
    }

    #[test]
    fn the_fast_fit_agrees_on_small_long_large_and_wide_tables() {
        let mut random = fastrand::Rng::with_seed(4);
        for (rows, columns) in [(5, 2), (3000, 6), (300, 90), (8, 30), (70, 80)] {
            let data = Matrix::from_fn(rows, columns, |_, j| (j + 1) as f64 * random.f64());
            let ((plain, scores), fast) =
                (pca(&data), Pca::fit(&data, Settings::default()).unwrap());
            for (plain_value, fast_value) in plain.values.iter().zip(fast.eigenvalues()) {
                assert!((plain_value - fast_value).abs() < 1e-12 * plain.values[0]);
            }
            let rank = columns.min(rows - 1);
            let leading = Matrix::from_fn(rows, rank, |i, k| scores[(i, k)]);
            let gap = largest((&leading - &fast.scores(&data, rank)).cells());
            assert!(gap < 1e-9 * largest(scores.cells()), "{rows} × {columns}: {gap}");
        }
    }
}
