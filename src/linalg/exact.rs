//! Exact eigenpairs of small rational matrices, where a tidy form exists.

use num_traits::Zero;

use super::polynomial::{characteristic, cofactors, evaluate};
use super::vector::{dot, oriented, scaled};
use super::{Fraction, Matrix};
use crate::lists::CollectVec;

/// An eigenvector with a longer entry than this reads better in decimals.
const LARGEST_TIDY_ENTRY: i128 = 100_000;

/// The number (whole + multiple·√radicand) / denominator, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surd {
    pub whole: i128,
    pub multiple: i128,
    pub radicand: i128,
    pub denominator: i128,
}

impl Surd {
    /// a + b·√c, or `None` if it is too long to be tidy.
    pub fn new(a: Fraction, b: Fraction, c: Fraction) -> Option<Self> {
        let (top, bottom) = c.parts().filter(|&(top, _)| top >= 0 && c.is_tidy())?;
        // √(t/b) = √(tb)/b, and the square factors of t and b come out separately.
        let ((top_out, top_in), (bottom_out, bottom_in)) =
            (split_square(top), split_square(bottom));
        let b = b * Fraction::whole(top_out) / Fraction::whole(bottom_out * bottom_in);
        let (a, b, radicand) = match top_in * bottom_in {
            1 => (a + b, Fraction::zero(), 1),
            radicand => (a, b, radicand),
        };
        let [whole, multiple, denominator] = whole_numbers(&[a, b, Fraction::whole(1)])?[..] else {
            return None;
        };
        let tidy = [whole, multiple, radicand, denominator].map(Fraction::whole);
        let surd = Self { whole, multiple, radicand, denominator };
        tidy.iter().all(|part| part.is_tidy()).then_some(surd)
    }

    /// √c.
    pub fn root(c: Fraction) -> Option<Self> {
        Self::new(Fraction::zero(), Fraction::whole(1), c)
    }

    pub fn to_f64(self) -> f64 {
        let root = self.multiple as f64 * (self.radicand as f64).sqrt();
        (self.whole as f64 + root) / self.denominator as f64
    }

    /// The value as a fraction, if no root is left in it.
    pub fn rational(self) -> Option<Fraction> {
        (self.multiple == 0)
            .then(|| Fraction::whole(self.whole) / Fraction::whole(self.denominator))
    }
}

/// Writes n as outside² · inside, with no square left in `inside`.
fn split_square(mut n: i128) -> (i128, i128) {
    let (mut outside, mut inside, mut factor) = (1, 1, 2);
    // Once every factor below the cube root is gone, the rest is a square or has no square in it.
    while factor * factor * factor <= n {
        while n % (factor * factor) == 0 {
            (n, outside) = (n / (factor * factor), outside * factor);
        }
        if n % factor == 0 {
            (n, inside) = (n / factor, inside * factor);
        }
        factor += 1;
    }
    let root = n.isqrt();
    if root * root == n { (outside * root, inside) } else { (outside, inside * n) }
}

/// The smallest whole numbers in the same proportions and with the same signs.
pub fn whole_numbers(fractions: &[Fraction]) -> Option<Vec<i128>> {
    let leader = fractions.iter().find(|fraction| !fraction.is_zero())?;
    let (top, bottom) = leader.parts()?;
    let mut multiples = scaled(fractions, Fraction::whole(bottom) / Fraction::whole(top.abs()));
    for k in 0..multiples.len() {
        multiples = scaled(&multiples, Fraction::whole(multiples[k].parts()?.1));
    }
    multiples.iter().map(|multiple| Some(multiple.parts()?.0)).collect()
}

/// Each eigenvalue of a 2×2 or 3×3 in exact form, where it has a tidy one. `decimals` holds the
/// same eigenvalues, largest first.
pub fn eigenvalues(matrix: &Matrix<Fraction>, decimals: &[f64]) -> Vec<Option<Surd>> {
    let polynomial = characteristic(matrix);
    let mut exact = vec![None; decimals.len()];
    match polynomial[..] {
        [_, b, c] => exact = quadratic_roots(b, c).to_vec(),
        [_, b, c, _] => {
            let root = decimals.iter().find_map(|&x| rational_root(matrix, &polynomial, x));
            if let Some(root) = root {
                // The decimal that led to it may be that of a near neighbour.
                let gap = |k: usize| (decimals[k] - root.to_f64()).abs();
                let k = (0..3).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
                // Dividing the cubic by λ − root leaves a quadratic for the other two.
                exact = quadratic_roots(b + root, c + root * (b + root)).to_vec();
                exact.insert(k, Surd::new(root, Fraction::zero(), Fraction::whole(1)));
            }
        }
        _ => {}
    }
    exact
}

/// The roots of λ² + bλ + c, larger first.
fn quadratic_roots(b: Fraction, c: Fraction) -> [Option<Surd>; 2] {
    let half = |n| Fraction::whole(n) / Fraction::whole(2);
    let discriminant = b * b - Fraction::whole(4) * c;
    [1, -1].map(|sign| Surd::new(b * half(-1), half(sign), discriminant))
}

/// A matrix of whole numbers has only whole rational eigenvalues. So clear the denominators,
/// round the decimal, and test it exactly.
fn rational_root(
    matrix: &Matrix<Fraction>,
    polynomial: &[Fraction],
    near: f64,
) -> Option<Fraction> {
    let cleared = whole_numbers(&[matrix.cells(), &[Fraction::whole(1)]].concat())?;
    let denominator = *cleared.last()?;
    let numerator = near * denominator as f64;
    if numerator.abs() > 1e12 || (numerator - numerator.round()).abs() > 1e-3 {
        return None;
    }
    let root = Fraction::whole(numerator.round() as i128) / Fraction::whole(denominator);
    evaluate(polynomial, root).is_zero().then_some(root)
}

/// The eigenvector of a rational eigenvalue in whole numbers, signed by the sign rule.
/// A repeated eigenvalue has no single direction, and gives `None`.
pub fn direction(matrix: &Matrix<Fraction>, eigenvalue: Fraction) -> Option<Vec<i128>> {
    let shifted = matrix.shifted(eigenvalue);
    let whole = (0..matrix.rows()).find_map(|row| whole_numbers(&cofactors(&shifted, row)))?;
    if whole.iter().any(|entry| entry.abs() > LARGEST_TIDY_ENTRY) {
        return None;
    }
    let decimals: Vec<f64> = whole.iter().map(|&entry| entry as f64).collect_vec();
    Some(scaled(&whole, dot(&decimals, &oriented(&decimals)).signum() as i128))
}

/// The eigenvector of an eigenvalue a + b√r of a 2×2 or 3×3, with whole numbers and whole
/// multiples of √r in its entries, signed by the sign rule; and the square of its length.
///
/// Multiplying by A − λ′I removes the part of a vector that lies along the eigenvector of λ′.
/// Doing so for each other eigenvalue leaves the part that is wanted.
pub fn surd_direction(matrix: &Matrix<Fraction>, eigenvalue: Surd) -> Option<(Vec<Surd>, Surd)> {
    let (size, r) = (matrix.rows(), Fraction::whole(eigenvalue.radicand));
    let [a, b] = [eigenvalue.whole, eigenvalue.multiple]
        .map(|part| Fraction::whole(part) / Fraction::whole(eigenvalue.denominator));
    let starts =
        if size == 3 { matrix.shifted(matrix.trace() - a - a) } else { Matrix::identity(size) };
    let start = starts.each_row().find(|row| row.iter().any(|entry| !entry.is_zero()))?;
    let (plain, rooted) = (matrix.shifted(a).apply(start), scaled(start, b));

    // Multiplying by the conjugate of the first entry clears the root from it.
    let first = (0..size).find(|&i| !plain[i].is_zero() || !rooted[i].is_zero())?;
    let cleared_plain = (0..size).map(|i| plain[i] * plain[first] - rooted[i] * rooted[first] * r);
    let cleared_rooted = (0..size).map(|i| rooted[i] * plain[first] - plain[i] * rooted[first]);
    let parts = whole_numbers(&cleared_plain.chain(cleared_rooted).collect_vec())?;
    if parts.iter().any(|part| part.abs() > LARGEST_TIDY_ENTRY) {
        return None;
    }

    let (plain, rooted) = parts.split_at(size);
    let radicand = eigenvalue.radicand;
    let surd = |whole, multiple| Surd { whole, multiple, radicand, denominator: 1 };
    let decimals: Vec<f64> = (0..size).map(|i| surd(plain[i], rooted[i]).to_f64()).collect_vec();
    let sign = dot(&decimals, &oriented(&decimals)).signum() as i128;
    let squares = surd(dot(plain, plain) + radicand * dot(rooted, rooted), 2 * dot(plain, rooted));
    Some(((0..size).map(|i| surd(sign * plain[i], sign * rooted[i])).collect_vec(), squares))
}

#[cfg(test)]
mod tests {
    use super::super::jacobi;
    use super::*;

    fn solve(matrix: Matrix<f64>) -> Vec<Option<[i128; 4]>> {
        let exact =
            eigenvalues(&matrix.map(|&x| Fraction::recover(x)), &jacobi(&matrix).eigen.values);
        let parts = |s: Surd| [s.whole, s.multiple, s.radicand, s.denominator];
        exact.into_iter().map(|surd| surd.map(parts)).collect()
    }

    #[test]
    fn quadratic_roots_are_simplified_surds() {
        let roots = solve(Matrix::from([[2.01, 1.91], [1.91, 2.03]]));
        assert_eq!(roots, [Some([202, 1, 36482, 100]), Some([202, -1, 36482, 100])]);
    }

    #[test]
    fn one_rational_root_of_a_cubic_gives_the_other_two() {
        let roots = solve(Matrix::from([[2.0, -1.0, 0.0], [-1.0, 2.0, -1.0], [0.0, -1.0, 2.0]]));
        assert_eq!(roots, [Some([2, 1, 2, 1]), Some([2, 0, 1, 1]), Some([2, -1, 2, 1])]);
    }

    #[test]
    fn a_cubic_without_a_rational_root_stays_in_decimals() {
        let roots = solve(Matrix::from([[4.0, 2.0, 1.0], [2.0, 3.0, 1.0], [1.0, 1.0, 5.0]]));
        assert_eq!(roots, [None, None, None]);
    }

    #[test]
    fn square_factors_come_out_of_a_root() {
        for n in 1..3000 {
            let (outside, inside) = split_square(n);
            assert_eq!(outside * outside * inside, n);
            assert!((2..55).all(|factor| inside % (factor * factor) != 0), "{n}");
        }
    }

    #[test]
    fn surd_directions_agree_with_the_solver() {
        let (mut random, mut tried) = (fastrand::Rng::with_seed(2), 0);
        for size in [2, 3].repeat(400) {
            let half = Matrix::from_fn(size, size, |_, _| f64::from(random.i8(-1..=1)));
            let matrix = &half + &half.transpose();
            let (exact, eigen) = (matrix.map(|&x| Fraction::recover(x)), jacobi(&matrix).eigen);
            for (k, value) in eigenvalues(&exact, &eigen.values).into_iter().enumerate() {
                let Some(value) = value.filter(|value| value.multiple != 0) else { continue };
                let (entries, squares) = surd_direction(&exact, value).unwrap();
                let unit = entries.iter().map(|entry| entry.to_f64() / squares.to_f64().sqrt());
                assert!(unit.zip(eigen.vector(k)).all(|(a, b)| (a - b).abs() < 1e-9), "{matrix:?}");
                tried += 1;
            }
        }
        assert!(tried > 500);
    }

    #[test]
    fn directions_are_the_smallest_whole_numbers() {
        let matrix = Matrix::from([[5, -2], [-2, 8]]).map(|&x| Fraction::whole(x));
        assert_eq!(direction(&matrix, Fraction::whole(9)), Some(vec![-1, 2]));
    }
}
