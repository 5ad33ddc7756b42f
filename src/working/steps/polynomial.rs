//! Eigenvalues as the roots of the characteristic polynomial.

use crate::document::math::{brackets, grid, root, side_by_side, symbol, word};
use crate::document::{Block, Math, Number, blocks};
use crate::linalg::exact::Surd;
use crate::linalg::polynomial::determinant;
use crate::linalg::{Fraction, Matrix, Quadratic};
use crate::working::spectrum::Spectrum;
use crate::working::typeset::{fraction, surd, surd_joined};

pub fn lambda() -> Math {
    symbol("λ")
}

fn shifted_entry(spectrum: &Spectrum, i: usize, j: usize) -> Math {
    if i == j { spectrum.entry(i, j) - lambda() } else { spectrum.entry(i, j) }
}

/// det(C − λI), and the same with the entries written in.
pub fn determinant_of_shifted(spectrum: &Spectrum) -> Math {
    let entry = |i, j| shifted_entry(spectrum, i, j);
    let formula = word("det") * brackets(spectrum.symbol() - lambda() * symbol("I"));
    formula.equals(word("det") * grid(spectrum.size(), spectrum.size(), entry))
}

/// The rows of (C − λI)v = 0, for a 2×2.
pub fn equations(spectrum: &Spectrum) -> Math {
    let equation = |i: usize| {
        let term = |j: usize, unknown: &str| shifted_entry(spectrum, i, j) * symbol(unknown);
        (term(0, "a") + term(1, "b")).equals(0)
    };
    side_by_side([equation(0), equation(1)])
}

/// The characteristic equation of a 2×2, with its t and d.
pub fn quadratic(spectrum: &Spectrum, quadratic: &Quadratic) -> Math {
    let (t, d) = coefficients(spectrum, quadratic);
    let general = (lambda().squared() - symbol("t") * lambda() + symbol("d")).equals(0);
    side_by_side([general, symbol("t").equals(t), symbol("d").equals(d)])
}

fn coefficients(spectrum: &Spectrum, quadratic: &Quadratic) -> (Math, Math) {
    let m = spectrum.matrix;
    let trace = spectrum.either(Matrix::trace, Number::beside(quadratic.trace, m[(0, 0)]));
    (
        trace,
        spectrum.either(determinant, Number::beside(quadratic.determinant, m[(0, 0)] * m[(1, 1)])),
    )
}

pub fn expansion(spectrum: &Spectrum, quadratic: &Quadratic) -> Vec<Block> {
    let [a, b, d] = [(0, 0), (0, 1), (1, 1)].map(|(i, j)| move || spectrum.entry(i, j));
    let m = spectrum.matrix;
    let diagonal = spectrum.either(|m| m[(0, 0)] * m[(1, 1)], m[(0, 0)] * m[(1, 1)]);
    let across = spectrum.either(
        |m| m[(0, 1)] * m[(0, 1)],
        Number::beside(m[(0, 1)].powi(2), 1e-14 * m[(0, 0)] * m[(1, 1)]),
    );
    let (trace, determinant) = coefficients(spectrum, quadratic);
    let expanded = determinant_of_shifted(spectrum)
        .equals((a() - lambda()) * (d() - lambda()) - b().squared())
        .equals(lambda().squared() - (a() + d()) * lambda() + brackets(diagonal - across))
        .equals(lambda().squared() + minus(trace) * lambda() + determinant);
    blocks![expanded]
}

/// The opposite number, with no double minus.
pub fn minus(value: Math) -> Math {
    value.without_minus().unwrap_or_else(|positive| -positive)
}

fn exact_discriminant(m: &Matrix<Fraction>) -> Fraction {
    m.trace() * m.trace() - Fraction::whole(4) * determinant(m)
}

fn decimal_discriminant(spectrum: &Spectrum, quadratic: &Quadratic) -> f64 {
    if spectrum.eigen.is_tied(0) { 0.0 } else { quadratic.discriminant }
}

pub fn discriminant(spectrum: &Spectrum, quadratic: &Quadratic) -> Math {
    let (t, d) = coefficients(spectrum, quadratic);
    let square = spectrum.either(|m| m.trace() * m.trace(), quadratic.trace.powi(2));
    let scale = spectrum.matrix[(0, 0)] * spectrum.matrix[(1, 1)];
    let quadruple = spectrum.either(
        |m| Fraction::whole(4) * determinant(m),
        Number::beside(4.0 * quadratic.determinant, 4.0 * scale),
    );
    symbol("D")
        .equals(symbol("t").squared() - Math::from(4) * symbol("d"))
        .equals(t.squared() - Math::from(4).dot(d))
        .equals(square - quadruple)
        .equals(spectrum.either(exact_discriminant, decimal_discriminant(spectrum, quadratic)))
}

pub fn roots(spectrum: &Spectrum, quadratic: &Quadratic) -> Vec<Block> {
    let ((t, _), decimal) =
        (coefficients(spectrum, quadratic), decimal_discriminant(spectrum, quadratic));
    let formula = lambda()
        .equals(symbol("t").plus_minus(root(symbol("D"))) / 2)
        .equals(t.clone().plus_minus(root(spectrum.either(exact_discriminant, decimal))) / 2);
    let exact_root = spectrum.exact.as_ref().and_then(|m| Surd::root(exact_discriminant(m)));
    let solved = match (spectrum.surds[0], exact_root) {
        (Some(larger), _) if larger.multiple != 0 && larger.whole != 0 => {
            surd_joined(larger, Math::plus_minus)
        }
        (Some(_), Some(exact_root)) => t.plus_minus(surd(exact_root)) / 2,
        _ => t.plus_minus(decimal.sqrt()) / 2,
    };
    let mut working = blocks![discriminant(spectrum, quadratic), formula.equals(solved)];
    working.extend(spectrum.why_not_exact());
    working.push(eigenvalues(spectrum));
    working
}

pub fn eigenvalues(spectrum: &Spectrum) -> Block {
    side_by_side((0..spectrum.size()).map(|k| spectrum.stated_eigenvalue(k))).into()
}

/// The factor of a polynomial in λ that has this root.
pub fn factor(root: Math) -> Math {
    if root == Math::from(0) { lambda() } else { brackets(lambda() + minus(root)) }
}

/// (λ − λ₁)(λ − λ₂)… = 0, if every root is a fraction.
pub fn factors(spectrum: &Spectrum) -> Option<Block> {
    let factor = |k: usize| Some(factor(fraction(spectrum.rational_eigenvalue(k)?)));
    let factors = (0..spectrum.size()).map(factor).collect::<Option<Vec<_>>>()?;
    Some(factors.into_iter().reduce(|product, factor| product * factor)?.equals(0).into())
}
