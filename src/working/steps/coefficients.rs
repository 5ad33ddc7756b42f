//! The trace, the determinant and the other coefficients of a characteristic polynomial.

use super::polynomial::{determinant_of_shifted, lambda, minus};
use crate::document::math::{brackets, sum, symbol, tuple, word};
use crate::document::{Block, Math, Number, blocks, text};
use crate::linalg::Matrix;
use crate::linalg::polynomial::{self, determinant};
use crate::linalg::vector::largest;
use crate::lists::CollectVec;
use crate::working::spectrum::Spectrum;

/// Coefficient `k` of the characteristic polynomial, counted from the highest power.
fn coefficient(spectrum: &Spectrum, k: usize) -> Math {
    // Built from the roots, the coefficients keep their digits when the matrix is nearly singular.
    let values = &spectrum.eigen.values;
    let decimal = polynomial::with_roots(values)[k];
    let size = polynomial::with_roots(&values.iter().map(|value| -value.abs()).collect_vec());
    spectrum.either(|m| polynomial::characteristic(m)[k], Number::beside(decimal, size[k]))
}

/// Whether products of as many entries as the matrix has rows can be held.
pub fn can_multiply_out(spectrum: &Spectrum) -> bool {
    let power = |x: f64| (2.0 * x).powi(spectrum.size() as i32);
    spectrum.matrix.cells().iter().all(|&x| x == 0.0 || power(x).is_normal())
}

pub fn trace(spectrum: &Spectrum) -> Math {
    let diagonal = sum(spectrum.shown().each(|i| spectrum.entry(i, i)));
    let total = Number::beside(spectrum.matrix.trace(), largest(&spectrum.matrix.diagonal()));
    symbol("t").equals(diagonal).equals(spectrum.either(Matrix::trace, total))
}

/// The determinant that a 3×3 leaves without one row and column: as products, and as a number.
fn minor(spectrum: &Spectrum, row: usize, column: usize) -> (Math, Math) {
    let entry = |i: usize, j: usize| {
        spectrum.entry(i + usize::from(i >= row), j + usize::from(j >= column))
    };
    let part = spectrum.matrix.minor(row, column);
    let terms = [part[(0, 0)] * part[(1, 1)], part[(0, 1)] * part[(1, 0)]];
    let decimal = Number::beside(determinant(&part), largest(&terms));
    (
        brackets(entry(0, 0).dot(entry(1, 1)) - entry(0, 1).dot(entry(1, 0))),
        spectrum.either(|m| determinant(&m.minor(row, column)), decimal),
    )
}

/// By expansion up to a 3×3, and beyond that from the eigenvalues.
pub fn determinant_of(spectrum: &Spectrum) -> Option<Math> {
    let (size, entry) = (spectrum.size(), |i, j| spectrum.entry(i, j));
    let alternating = |term: &dyn Fn(usize) -> Math| term(0) - term(1) + term(2);
    let worked = match size {
        _ if !can_multiply_out(spectrum) => return None,
        2 => entry(0, 0).dot(entry(1, 1)) - entry(0, 1).squared(),
        3 => alternating(&|j| entry(0, j).dot(minor(spectrum, 0, j).0)),
        _ => word("product of the eigenvalues"),
    };
    let mut equation = symbol("d").equals(worked);
    if size == 3 {
        equation = equation.equals(alternating(&|j| entry(0, j).dot(minor(spectrum, 0, j).1)));
    }
    let last = coefficient(spectrum, size);
    Some(equation.equals(if size % 2 == 1 { minus(last) } else { last }))
}

/// The characteristic polynomial of a matrix that is too large to expand.
pub fn from_roots(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let lead = text!(
        "Multiply out the factors $λ − λ₁$, $λ − λ₂$ and so on. From the highest power down:"
    );
    let coefficients = tuple((0..=spectrum.size()).map(|k| coefficient(spectrum, k)));
    can_multiply_out(spectrum).then(|| blocks![lead, coefficients])
}

/// The sum of the minors of a 3×3's diagonal entries.
pub fn minors(spectrum: &Spectrum) -> Math {
    let (products, minors): (Vec<_>, Vec<_>) = (0..3).map(|k| minor(spectrum, k, k)).unzip();
    symbol("q").equals(sum(products)).equals(sum(minors)).equals(coefficient(spectrum, 2))
}

/// The characteristic equation of a 3×3.
pub fn cubic(spectrum: &Spectrum) -> Math {
    let general =
        lambda().power(3) - symbol("t") * lambda().squared() + symbol("q") * lambda() - symbol("d");
    let particular = lambda().power(3)
        + coefficient(spectrum, 1) * lambda().squared()
        + coefficient(spectrum, 2) * lambda()
        + coefficient(spectrum, 3);
    general.equals(particular).equals(0)
}

/// Gives `None` where the coefficients would overflow or vanish.
pub fn cubic_expansion(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let equation = determinant_of_shifted(spectrum).equals(0);
    Some(blocks![
        equation,
        determinant_of(spectrum)?,
        trace(spectrum),
        minors(spectrum),
        cubic(spectrum)
    ])
}
