//! The trace, the determinant and the other coefficients of a characteristic polynomial.

use super::polynomial::{determinant_of_shifted, lambda, minus};
use crate::document::math::{brackets, sum, symbol, tuple, word};
use crate::document::{Block, Math, Number, blocks, text};
use crate::linalg::Matrix;
use crate::linalg::polynomial::{self, determinant};
use crate::linalg::vector::largest;
use crate::working::spectrum::Spectrum;

/// Coefficient `k` of the characteristic polynomial, counted from the highest power.
fn coefficient(spectrum: &Spectrum, k: usize) -> Math {
    // Built from the roots, the coefficients keep their digits when the matrix is nearly singular.
    let values = &spectrum.eigen.values;
    let decimal = polynomial::with_roots(values)[k];
    let size = polynomial::with_roots(&values.iter().map(|value| -value.abs()).collect::<Vec<_>>());
    spectrum.either(|m| polynomial::characteristic(m)[k], Number::beside(decimal, size[k]))
}

/// Whether products of as many entries as the matrix has rows can be held.
fn can_multiply_out(spectrum: &Spectrum) -> bool {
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
    let why = text!(
        "The characteristic polynomial is the product of a factor λ − λ₁, λ − λ₂ and so on for \
         each eigenvalue. Multiplied out, its coefficients from the highest power down are:"
    );
    let coefficients = tuple((0..=spectrum.size()).map(|k| coefficient(spectrum, k)));
    can_multiply_out(spectrum).then(|| blocks![why, coefficients])
}

/// Gives `None` where the coefficients would overflow or vanish.
pub fn cubic_expansion(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let (d, coefficient) = (determinant_of(spectrum)?, |k| coefficient(spectrum, k));
    let (products, minors): (Vec<_>, Vec<_>) = (0..3).map(|k| minor(spectrum, k, k)).unzip();
    let general =
        lambda().power(3) - symbol("t") * lambda().squared() + symbol("q") * lambda() - symbol("d");
    let particular = lambda().power(3)
        + coefficient(1) * lambda().squared()
        + coefficient(2) * lambda()
        + coefficient(3);
    Some(blocks![
        determinant_of_shifted(spectrum).equals(0),
        text!(
            "Crossing out an entry's row and column leaves a 2×2, whose determinant is that \
             entry's **minor**. For the determinant of a 3×3, multiply each entry of the first row \
             by its minor, and add with the signs +, −, +. For {} itself that gives d:",
            spectrum.letter
        ),
        d,
        text!(
            "Do the same with λ on the diagonal, collect its powers, and you always get {}. So we \
             need only two more numbers. The **trace** t is the sum of the diagonal entries, and q \
             is the sum of their minors:",
            -lambda().power(3) + symbol("t") * lambda().squared() - symbol("q") * lambda()
                + symbol("d")
        ),
        trace(spectrum),
        symbol("q").equals(sum(products)).equals(sum(minors)).equals(coefficient(2)),
        text!(
            "Change every sign, and we have the **characteristic equation**. It is a cubic, and \
             its three solutions, or **roots**, are the eigenvalues."
        ),
        general.equals(particular).equals(0),
    ])
}
