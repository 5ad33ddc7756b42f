//! A matrix with no negative eigenvalue, as a sum of layers f·fᵀ.

use super::Matrix;
use super::vector::dot;

/// The vectors f, one in each row: as many as the matrix has rank. Gives `None` if it has a
/// negative eigenvalue beyond round-off.
///
/// This is Cholesky's method. Each layer accounts for one whole row and column, the one with the
/// most left on the diagonal. The vectors then come out roughly longest first and roughly at right
/// angles, which saves the solver several sweeps.
pub fn layers(matrix: &Matrix<f64>) -> Option<Matrix<f64>> {
    let size = matrix.rows();
    // Round-off is judged beside an entry's own diagonal, so that small variables keep their say.
    let spreads: Vec<f64> = matrix.diagonal().into_iter().map(f64::sqrt).collect();
    let round_off = |i: usize, j: usize| f64::EPSILON * spreads[i] * spreads[j];
    let (typical, worst) = ((size as f64).sqrt(), 4.0 * size as f64);

    // Layer k is column k, so that what the layers give for entry (i, j) is a product of two rows.
    let mut factor = Matrix::from_fn(size, size, |_, _| 0.0);
    let mut left = matrix.diagonal();
    let mut open: Vec<usize> = (0..size).collect();
    let mut rank = 0;
    let remainder = |factor: &Matrix<f64>, rank: usize, i: usize, j: usize| {
        matrix[(i, j)] - dot(&factor.row(i)[..rank], &factor.row(j)[..rank])
    };
    loop {
        let candidates = open.iter().filter(|&&i| left[i] > typical * round_off(i, i));
        let Some(&pivot) = candidates.max_by(|&&i, &&j| left[i].total_cmp(&left[j])) else { break };
        open.retain(|&i| i != pivot);
        let root = left[pivot].sqrt();
        factor[(pivot, rank)] = root;
        for &i in &open {
            factor[(i, rank)] = remainder(&factor, rank, i, pivot) / root;
            left[i] -= factor[(i, rank)].powi(2);
        }
        rank += 1;
    }

    let is_spent = |i, j| remainder(&factor, rank, i, j).abs() <= worst * round_off(i, j);
    let is_complete = open.iter().all(|&i| open.iter().all(|&j| j < i || is_spent(i, j)));
    is_complete.then(|| Matrix::from_fn(rank, size, |k, i| factor[(i, k)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_diagonal_entry_goes_first_and_a_zero_row_needs_no_layer() {
        let matrix = Matrix::from([[2.0, 0.0, 2.0], [0.0, 0.0, 0.0], [2.0, 0.0, 4.0]]);
        assert_eq!(layers(&matrix), Some(Matrix::from([[1.0, 0.0, 2.0], [1.0, 0.0, 0.0]])));
    }

    #[test]
    fn a_negative_eigenvalue_is_noticed_at_any_scale() {
        for rows in [
            [[1.0, 2.0], [2.0, 1.0]],
            [[0.0, 1.0], [1.0, 0.0]],
            [[1.0, 0.0], [0.0, -1e-40]],
            [[1.0, 1.001e-20], [1.001e-20, 1e-40]],
        ] {
            assert_eq!(layers(&Matrix::from(rows)), None, "{rows:?}");
        }
    }
}
