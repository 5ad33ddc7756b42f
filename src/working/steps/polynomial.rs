//! Eigenvalues as the roots of the characteristic polynomial.

use crate::document::math::{brackets, grid, root, side_by_side, sum, symbol, word};
use crate::document::{Block, Math, Number, Step, blocks, text};
use crate::linalg::exact::Surd;
use crate::linalg::polynomial::{self, determinant};
use crate::linalg::vector::largest;
use crate::linalg::{Fraction, Matrix, Quadratic};
use crate::working::notation::{surd, surd_joined};
use crate::working::spectrum::Spectrum;

fn lambda() -> Math {
    symbol("λ")
}

/// det(C − λI), and the same with the entries written in.
fn determinant_of_shifted(spectrum: &Spectrum) -> Math {
    let entry = |i, j| if i == j { spectrum.entry(i, j) - lambda() } else { spectrum.entry(i, j) };
    let formula = word("det") * brackets(spectrum.symbol() - lambda() * symbol("I"));
    formula.equals(word("det") * grid(spectrum.size(), spectrum.size(), entry))
}

pub fn why(spectrum: &Spectrum) -> Block {
    let c = spectrum.letter;
    text!(
        "An eigenvector u is a direction that {} only stretches: {}u = λu, where the stretch λ is \
         its eigenvalue. Then {} − λI sends u to zero, which is possible only if its determinant \
         is zero.",
        c,
        c,
        c
    )
    .into()
}

pub fn how_to_solve() -> Block {
    text!(
        "The equation is λ² − tλ + d = 0, where t is the trace (the sum of the diagonal) and d \
         the determinant. The quadratic formula solves it, by way of the discriminant D."
    )
    .into()
}

pub fn quadratic(spectrum: &Spectrum, quadratic: &Quadratic) -> Step {
    Step::new("Eigenvalues from the quadratic", vec![why(spectrum)])
        .then(expansion(spectrum, quadratic))
        .then([how_to_solve()])
        .then(roots(spectrum, quadratic))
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
fn minus(value: Math) -> Math {
    value.without_minus().unwrap_or_else(|positive| -positive)
}

pub fn roots(spectrum: &Spectrum, quadratic: &Quadratic) -> Vec<Block> {
    let (t, d) = coefficients(spectrum, quadratic);
    let four = Fraction::whole(4);
    let exactly = |m: &Matrix<Fraction>| m.trace() * m.trace() - four * determinant(m);
    let is_tie = spectrum.eigen.tied_with(0).len() > 1;
    let decimal = if is_tie { 0.0 } else { quadratic.discriminant };
    let discriminant = || spectrum.either(exactly, decimal);
    let square = spectrum.either(|m| m.trace() * m.trace(), quadratic.trace.powi(2));
    let scale = spectrum.matrix[(0, 0)] * spectrum.matrix[(1, 1)];
    let quadruple = spectrum.either(
        |m| four * determinant(m),
        Number::beside(4.0 * quadratic.determinant, 4.0 * scale),
    );
    let worked = symbol("D")
        .equals(symbol("t").squared() - Math::from(4) * symbol("d"))
        .equals(t.clone().squared() - Math::from(4).dot(d))
        .equals(square - quadruple)
        .equals(discriminant());

    let formula = lambda()
        .equals(symbol("t").plus_minus(root(symbol("D"))) / 2)
        .equals(t.clone().plus_minus(root(discriminant())) / 2);
    let exact_root = spectrum.exact.as_ref().and_then(|m| Surd::root(exactly(m)));
    let solved = match (spectrum.surds[0], exact_root) {
        (Some(larger), _) if larger.multiple != 0 && larger.whole != 0 => {
            surd_joined(larger, Math::plus_minus)
        }
        (Some(_), Some(exact_root)) => t.plus_minus(surd(exact_root)) / 2,
        _ => t.plus_minus(decimal.sqrt()) / 2,
    };
    let mut working = blocks![worked, formula.equals(solved)];
    working.extend(spectrum.why_not_exact());
    working.push(eigenvalues(spectrum));
    working
}

pub fn eigenvalues(spectrum: &Spectrum) -> Block {
    side_by_side((0..spectrum.size()).map(|k| spectrum.stated_eigenvalue(k))).into()
}

/// Gives `None` where the coefficients would overflow or vanish.
pub fn cubic(spectrum: &Spectrum) -> Option<Step> {
    let recipe = text!(
        "For a 3×3 this gives a cubic. Its coefficients are the trace t, the sum s of the three \
         2×2 determinants along the diagonal, and the determinant d."
    );
    let solving = match spectrum.surds.contains(&None) {
        true => text!(
            "A cubic has no convenient formula, so its roots are found by rotations in the steps \
             that follow. They are:"
        ),
        false => text!(
            "Trying fractions that divide the constant term finds one root. Dividing it out \
             leaves a quadratic for the other two:"
        ),
    };
    let step = Step::new("The characteristic polynomial", blocks![why(spectrum), recipe])
        .then(cubic_expansion(spectrum)?);
    Some(
        step.then(spectrum.why_not_exact())
            .then([solving])
            .then(factors(spectrum))
            .then([eigenvalues(spectrum)]),
    )
}

/// (λ − λ₁)(λ − λ₂)… = 0, if every root is a fraction.
pub fn factors(spectrum: &Spectrum) -> Option<Block> {
    let factor = |k: usize| {
        Some(brackets(lambda() + minus(surd(spectrum.surds[k].filter(|root| root.multiple == 0)?))))
    };
    let factors = (0..spectrum.size()).map(factor).collect::<Option<Vec<_>>>()?;
    Some(factors.into_iter().reduce(|product, factor| product * factor)?.equals(0).into())
}

pub fn cubic_expansion(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let m = spectrum.matrix;
    if m.cells().iter().any(|&x| x != 0.0 && !(8.0 * x.powi(3)).is_normal()) {
        return None;
    }
    // Built from the roots, the coefficients keep their digits when the matrix is nearly singular.
    let decimals = polynomial::with_roots(&spectrum.eigen.values);
    let sizes = polynomial::with_roots(
        &spectrum.eigen.values.iter().map(|value| -value.abs()).collect::<Vec<_>>(),
    );
    let coefficient = |k: usize| {
        spectrum.either(|m| polynomial::characteristic(m)[k], Number::beside(decimals[k], sizes[k]))
    };
    let minor = |k: usize| {
        let part = m.minor(k, k);
        spectrum.either(
            |m| determinant(&m.minor(k, k)),
            Number::beside(
                determinant(&part),
                largest(&[part[(0, 0)] * part[(1, 1)], part[(0, 1)].powi(2)]),
            ),
        )
    };
    let general =
        lambda().power(3) - symbol("t") * lambda().squared() + symbol("s") * lambda() - symbol("d");
    let particular = lambda().power(3)
        + coefficient(1) * lambda().squared()
        + coefficient(2) * lambda()
        + coefficient(3);
    Some(blocks![
        determinant_of_shifted(spectrum).equals(0),
        symbol("t").equals(sum((0..3).map(|i| spectrum.entry(i, i)))).equals(minus(coefficient(1))),
        side_by_side([
            symbol("s").equals(sum((0..3).rev().map(minor))).equals(coefficient(2)),
            symbol("d").equals(minus(coefficient(3)))
        ]),
        general.equals(particular).equals(0),
    ])
}
