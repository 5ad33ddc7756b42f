//! The checks that anyone can run on eigenpairs found by hand.

use crate::document::math::{column, sum, symbol};
use crate::document::{Block, Math, Number, Tone, text};
use crate::linalg::Quadratic;
use crate::linalg::vector::{self, dot, largest};
use crate::words::subscripted;
use crate::working::spectrum::Spectrum;
use crate::working::typeset::{indexed, product, weight, whole};

/// λ₁ + λ₂ + … = t.
pub fn added(spectrum: &Spectrum) -> Math {
    let values = &spectrum.eigen.values;
    sum((0..values.len()).map(|k| indexed("λ", k)))
        .equals(sum(values.iter().map(|&value| value.into())))
        .equals(Number::beside(vector::sum(values), largest(values)))
        .equals(symbol("t"))
}

/// λ₁ · λ₂ · … = d.
pub fn multiplied(spectrum: &Spectrum) -> Math {
    let values = &spectrum.eigen.values;
    let product = |factor: &dyn Fn(usize) -> Math| {
        (1..values.len()).fold(factor(0), |product, k| product.dot(factor(k)))
    };
    product(&|k| indexed("λ", k))
        .equals(product(&|k| values[k].into()))
        .equals(values.iter().product::<f64>())
        .equals(symbol("d"))
}

pub fn stretched(spectrum: &Spectrum, k: usize) -> Math {
    let (u, values) = (spectrum.eigen.vector(k), &spectrum.eigen.values);
    let image = spectrum.matrix.apply(u);
    let written = || column(u.iter().map(|&entry| weight(entry)));
    (spectrum.symbol() * indexed("u", k))
        .equals(spectrum.decimal_grid() * written())
        .equals(column(image.into_iter().map(|entry| Number::beside(entry, largest(values)))))
        .equals(Math::from(values[k]).dot(written()))
}

pub fn squared_length(spectrum: &Spectrum, k: usize) -> Math {
    let u = spectrum.eigen.vector(k);
    sum(u.iter().map(|&entry| weight(entry).squared())).equals(dot(u, u))
}

pub fn right_angle(spectrum: &Spectrum) -> Math {
    let (first, second) = (spectrum.eigen.vector(0), spectrum.eigen.vector(1));
    product("u₁ᵀ u₂")
        .equals(sum(first.iter().zip(second).map(|(&a, &b)| weight(a).dot(weight(b)))))
        .equals(weight(dot(first, second)))
}

/// The working shows the quadratic but the results are the solver's, so any gap must be owned.
pub fn disagreement(spectrum: &Spectrum, quadratic: &Quadratic) -> Option<Block> {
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

/// Each pair of whole-number eigenvectors, multiplied entry by entry.
pub fn whole_right_angles(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let mut working = Vec::new();
    for j in 0..spectrum.size() {
        for k in j + 1..spectrum.size() {
            let (first, second) = (spectrum.whole_direction(j)?, spectrum.whole_direction(k)?);
            let terms = first.iter().zip(&second).map(|(&a, &b)| whole(a).dot(whole(b)));
            let formula = symbol(subscripted("v", j) + "ᵀ") * indexed("v", k);
            working.push(formula.equals(sum(terms)).equals(whole(dot(&first, &second))).into());
        }
    }
    Some(working)
}
