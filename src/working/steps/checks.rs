//! The checks that anyone can run on eigenpairs found by hand.

use super::code;
use crate::document::math::{column, sum, symbol};
use crate::document::{Block, Math, Number, Step, Tone, blocks, text};
use crate::linalg::Quadratic;
use crate::linalg::vector::{self, dot, largest};
use crate::working::spectrum::Spectrum;
use crate::working::typeset::{indexed, product, weight};

pub fn of_two(spectrum: &Spectrum, quadratic: &Quadratic) -> Step {
    let why = text!(
        "How would you know if you had slipped? Here are five quick checks. The first two are on \
         the eigenvalues: their **sum** must be the trace t, and their **product** the determinant \
         d."
    );
    let stretch = text!(
        "The third is the **stretch**: multiplying a vector by {} must do the same as multiplying \
         it by its λ. This catches a wrong sign in one entry, and also a wrong t or d.",
        spectrum.letter
    );
    let length = text!(
        "A vector that is ten times too long passes that check, so test the **length** too. The \
         squares of a unit vector's entries add up to 1:"
    );
    let angle = text!(
        "Last, the two must be at a **right angle**, so that neither has any part along the other. \
         Then the products of their matching entries add up to 0:"
    );
    Step::new("Check the answer", blocks![why, added(spectrum), multiplied(spectrum)])
        .then(blocks![stretch, stretched(spectrum, 0), stretched(spectrum, 1)])
        .then(blocks![length, squared_length(spectrum, 0), squared_length(spectrum, 1)])
        .then(blocks![angle, right_angle(spectrum)])
        .then([text!(
            "All five take {} itself on trust, so check its entries separately.",
            spectrum.letter
        )])
        .then(disagreement(spectrum, quadratic))
        .then(code::checks(spectrum))
}

/// λ₁ + λ₂ + … = t.
fn added(spectrum: &Spectrum) -> Math {
    let values = &spectrum.eigen.values;
    sum((0..values.len()).map(|k| indexed("λ", k)))
        .equals(sum(values.iter().map(|&value| value.into())))
        .equals(Number::beside(vector::sum(values), largest(values)))
        .equals(symbol("t"))
}

/// λ₁ · λ₂ · … = d.
fn multiplied(spectrum: &Spectrum) -> Math {
    let values = &spectrum.eigen.values;
    let product = |factor: &dyn Fn(usize) -> Math| {
        (1..values.len()).fold(factor(0), |product, k| product.dot(factor(k)))
    };
    product(&|k| indexed("λ", k))
        .equals(product(&|k| values[k].into()))
        .equals(values.iter().product::<f64>())
        .equals(symbol("d"))
}

fn stretched(spectrum: &Spectrum, k: usize) -> Math {
    let (u, values) = (spectrum.eigen.vector(k), &spectrum.eigen.values);
    let image = spectrum.matrix.apply(u);
    let written = || column(u.iter().map(|&entry| weight(entry)));
    (spectrum.symbol() * indexed("u", k))
        .equals(spectrum.decimal_grid() * written())
        .equals(column(image.into_iter().map(|entry| Number::beside(entry, largest(values)))))
        .equals(Math::from(values[k]).dot(written()))
}

fn squared_length(spectrum: &Spectrum, k: usize) -> Math {
    let u = spectrum.eigen.vector(k);
    sum(u.iter().map(|&entry| weight(entry).squared())).equals(dot(u, u))
}

fn right_angle(spectrum: &Spectrum) -> Math {
    let (first, second) = (spectrum.eigen.vector(0), spectrum.eigen.vector(1));
    product("u₁ᵀ u₂")
        .equals(sum(first.iter().zip(second).map(|(&a, &b)| weight(a).dot(weight(b)))))
        .equals(weight(dot(first, second)))
}

/// The working shows the quadratic but the results are the solver's, so any gap must be owned.
fn disagreement(spectrum: &Spectrum, quadratic: &Quadratic) -> Option<Block> {
    let (closed, solved) = (&quadratic.eigen, &spectrum.solver.eigen);
    let same_values = (0..2)
        .all(|k| (closed.values[k] - solved.values[k]).abs() <= 1e-12 * largest(&solved.values));
    let same_vectors =
        spectrum.eigen.is_tied(0) || dot(closed.vector(0), solved.vector(1)).abs() < 1e-6;
    let caution = text!(
        "The quadratic gives {first} and {second}, and the Jacobi solver differs. The solver's \
         values are shown.",
        first = closed.values[0],
        second = closed.values[1]
    );
    (!same_values || !same_vectors).then_some(Block::Verdict(Tone::Caution, caution))
}
