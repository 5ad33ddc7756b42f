//! Determinants, characteristic polynomials and their roots, as they are done by hand.
//!
//! A polynomial is a list of coefficients, highest power first. The cofactor expansions here
//! take factorial time, so they suit small matrices only.

use num_traits::Num;

use super::vector::dot;
use super::{Matrix, Scalar};
use crate::lists::CollectVec;

/// The largest matrix that anyone expands by hand.
pub const LARGEST_BY_HAND: usize = 4;

pub fn determinant<T: Num + Copy>(matrix: &Matrix<T>) -> T {
    match *matrix.cells() {
        [] => T::one(),
        [a] => a,
        [a, b, c, d] => a * d - b * c,
        _ => dot(matrix.row(0), &cofactors(matrix, 0)),
    }
}

/// The cofactors of one row. They are perpendicular to every other row, so for C − λI they are
/// the eigenvector that one gets by solving the other equations.
pub fn cofactors<T: Num + Copy>(matrix: &Matrix<T>, row: usize) -> Vec<T> {
    let cofactor = |column: usize| {
        let minor = determinant(&matrix.minor(row, column));
        if (row + column).is_multiple_of(2) { minor } else { T::zero() - minor }
    };
    (0..matrix.columns()).map(cofactor).collect_vec()
}

/// det(λI − A), by the Faddeev–LeVerrier recurrence.
pub fn characteristic<T: Scalar>(matrix: &Matrix<T>) -> Vec<T> {
    let mut coefficients = vec![T::one()];
    let mut power = matrix.clone();
    for k in 1..=matrix.rows() {
        let mean_trace = power.trace() / T::count(k);
        coefficients.push(T::zero() - mean_trace);
        power = matrix * &power.shifted(mean_trace);
    }
    coefficients
}

/// The monic polynomial with these roots.
pub fn with_roots(roots: &[f64]) -> Vec<f64> {
    let mut coefficients = vec![1.0];
    for root in roots {
        coefficients.push(0.0);
        for k in (1..coefficients.len()).rev() {
            coefficients[k] -= root * coefficients[k - 1];
        }
    }
    coefficients
}

pub fn evaluate<T: Num + Copy>(coefficients: &[T], x: T) -> T {
    coefficients.iter().fold(T::zero(), |value, &coefficient| value * x + coefficient)
}

/// The roots of a monic polynomial, largest first. One lies between each two turning points.
/// Where rounding has lifted a double root off the axis, its turning point stands in for it.
pub fn roots(coefficients: &[f64]) -> Vec<f64> {
    let degree = coefficients.len().saturating_sub(1);
    if degree <= 1 {
        return coefficients.iter().skip(1).map(|constant| -constant).collect_vec();
    }
    let slope: Vec<f64> =
        (0..degree).map(|k| coefficients[k] * (degree - k) as f64 / degree as f64).collect_vec();
    let sizes = (1..=degree).map(|k| coefficients[k].abs().powf(1.0 / k as f64));
    let bound = 2.0 * sizes.fold(0.0, f64::max);
    let fences = [vec![bound], roots(&slope), vec![-bound]].concat();
    fences.windows(2).map(|pair| bisect(coefficients, pair[1], pair[0])).collect_vec()
}

fn bisect(coefficients: &[f64], mut low: f64, mut high: f64) -> f64 {
    let (at_low, at_high) = (evaluate(coefficients, low), evaluate(coefficients, high));
    if at_low * at_high >= 0.0 {
        return if at_low.abs() < at_high.abs() { low } else { high };
    }
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if (evaluate(coefficients, middle) < 0.0) == (at_low < 0.0) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cubic_is_expanded_and_solved() {
        let matrix = Matrix::from([[2, -1, 0], [-1, 2, -1], [0, -1, 2]]);
        assert_eq!(determinant(&matrix), 4);
        assert_eq!(characteristic(&matrix), [1, -6, 10, -4]);
        assert_eq!(cofactors(&matrix.shifted(2), 0), [-1, 0, 1]);
        let found = roots(&[1.0, -6.0, 10.0, -4.0]);
        let known = [2.0 + 2f64.sqrt(), 2.0, 2.0 - 2f64.sqrt()];
        assert!(found.iter().zip(known).all(|(a, b)| (a - b).abs() < 1e-12));
    }

    #[test]
    fn a_double_root_is_found_twice() {
        let found = roots(&with_roots(&[4.0, 1.0, 1.0]));
        assert!(found.iter().zip([4.0, 1.0, 1.0]).all(|(a, b)| (a - b).abs() < 1e-7));
    }
}
