//! Eigenvectors by hand: a direction from C − λI, then its length made 1.

use super::code;
use super::polynomial::minus;
use crate::document::math::{brackets, length_of, root, side_by_side, sum, symbol, tuple};
use crate::document::{Block, Math, Step, Text, blocks, text};
use crate::linalg::Fraction;
use crate::linalg::exact::Surd;
use crate::linalg::vector::{dot, length, scaled};
use crate::words::subscripted;
use crate::working::spectrum::Spectrum;
use crate::working::typeset::{fraction, indexed, surd, unit_vector};

fn why(spectrum: &Spectrum) -> Text {
    text!(
        "Which direction belongs to λ₁? Put λ₁ back into ({} − λI)v = 0, by subtracting it from \
         the diagonal, and solve for v = (a, b).",
        spectrum.letter
    )
}

fn again(spectrum: &Spectrum) -> Text {
    if spectrum.is_covariance() {
        text!("The same working with λ₂ gives the direction that holds the rest of the variance.")
    } else {
        text!("The same working with λ₂ gives the second direction.")
    }
}

/// Both eigenvectors of a 2×2.
pub fn by_hand(spectrum: &Spectrum) -> Step {
    let working = if is_diagonal(spectrum) {
        blocks![by_sight(spectrum), side_by_side([0, 1].map(|k| spectrum.stated_vector(k)))]
    } else {
        [worked(spectrum, 0), worked(spectrum, 1)].concat()
    };
    Step::new("Eigenvectors", working).then(code::eigenpairs(spectrum))
}

/// The `k`-th eigenvector of a 2×2, as a step of its own.
pub fn one_by_hand(spectrum: &Spectrum, k: usize) -> Step {
    let working = match k {
        _ if !is_diagonal(spectrum) => worked(spectrum, k),
        0 => blocks![by_sight(spectrum), spectrum.stated_vector(0)],
        _ => {
            blocks![text!("The second is at right angles to the first:"), spectrum.stated_vector(1)]
        }
    };
    Step::new(["The first eigenvector", "The second eigenvector"][k], working)
        .then(code::vector(spectrum, k))
}

fn worked(spectrum: &Spectrum, k: usize) -> Vec<Block> {
    let (lead, scaling) = match k {
        0 => (why(spectrum), Some(why_normalise().into())),
        _ => (again(spectrum), None),
    };
    [blocks![lead], direction(spectrum, k), Vec::from_iter(scaling), normalising(spectrum, k)]
        .concat()
}

pub fn why_normalise() -> Text {
    text!(
        "Every multiple of v₁, positive or negative, lies along the same line. To measure \
         distances along it we need one of length 1, a **unit vector** u₁. So divide v₁ by its \
         length ‖v₁‖, which Pythagoras gives:"
    )
}

/// Whether eigenvector `k` comes from solving equations, and not from the solver or by sight.
pub fn is_by_hand(spectrum: &Spectrum, k: usize) -> bool {
    match spectrum.size() {
        2 => !is_diagonal(spectrum),
        _ => spectrum.exact_direction(k).is_some(),
    }
}

fn is_diagonal(spectrum: &Spectrum) -> bool {
    spectrum.eigen.vector(0).iter().any(|entry| entry.abs() < 1e-15) || spectrum.eigen.is_tied(0)
}

fn by_sight(spectrum: &Spectrum) -> Text {
    if spectrum.eigen.is_tied(0) {
        text!(
            "Here the eigenvalues are equal and {} − λI is all zeros, so every direction is an \
             eigenvector. Any two at right angles will do.",
            spectrum.letter
        )
    } else {
        text!(
            "Here the entry off the diagonal is zero, or too small to matter, so there is nothing \
             to solve: the eigenvectors are the axes themselves."
        )
    }
}

/// The eigenvector as it comes out of the equations in decimals, with 1 in front.
fn raw_direction(spectrum: &Spectrum, k: usize) -> Vec<f64> {
    let u = spectrum.eigen.vector(k);
    scaled(u, 1.0 / u[0])
}

/// An entry of C − λI, exactly if the eigenvector can be had exactly.
fn shifted_entry(spectrum: &Spectrum, k: usize, i: usize, j: usize) -> Math {
    let exactly = || {
        spectrum.exact_direction(k)?;
        let (entry, value) = (spectrum.exact.as_ref()?[(i, j)], spectrum.surds[k]?);
        if i != j {
            return Some(fraction(entry));
        }
        let [plain, multiple] = [value.whole, -value.multiple]
            .map(|part| Fraction::whole(part) / Fraction::whole(value.denominator));
        Surd::new(entry - plain, multiple, Fraction::whole(value.radicand)).map(surd)
    };
    let u = spectrum.eigen.vector(k);
    exactly().unwrap_or_else(|| match spectrum.size() {
        _ if i != j => spectrum.decimal_entry(i, j),
        // Equal to the diagonal entry minus λ, but with nothing to cancel.
        2 if !is_diagonal(spectrum) => Math::from(-spectrum.matrix[(0, 1)] * u[1 - i] / u[i]),
        _ => Math::from(spectrum.matrix[(i, i)] - spectrum.eigen.values[k]),
    })
}

/// C − λI, with its entries.
pub fn shifted(spectrum: &Spectrum, k: usize) -> Math {
    let entries = spectrum.shown().grid(&spectrum.shown(), |i, j| shifted_entry(spectrum, k, i, j));
    (spectrum.symbol() - indexed("λ", k) * symbol("I")).equals(entries)
}

pub fn direction(spectrum: &Spectrum, k: usize) -> Vec<Block> {
    let exact = spectrum.exact_direction(k);
    let v = exact.as_ref().map_or_else(|| tuple(raw_direction(spectrum, k)), |v| v.written());
    let found = indexed("v", k).equals(v);
    if spectrum.size() > 2 {
        return blocks![shifted(spectrum, k).gives(found)];
    }
    let term = |j: usize, unknown: &str| shifted_entry(spectrum, k, 0, j) * symbol(unknown);
    let choice = match &exact {
        Some(_) => "choose an a that leaves no fractions",
        None if spectrum.exact.is_some() => "put a = 1, in decimals since the exact form is long",
        None => "put a = 1, which makes b the slope of the line",
    };
    let solving = match k {
        0 => text!(
            "Each row gives an equation for a and b. One row is a multiple of the other, because \
             the determinant is 0, so they fix only the ratio of a to b. Take the first, and {}:",
            choice
        ),
        _ => text!("Again, solve the first row:"),
    };
    let mut solved = (term(0, "a") + term(1, "b")).equals(0);
    if exact.is_none() {
        let entry = |j: usize| shifted_entry(spectrum, k, 0, j);
        let slope = minus(entry(0)).over(entry(1));
        solved = solved.gives(symbol("b").equals(slope));
    }
    blocks![shifted(spectrum, k), solving, solved.gives(found)]
}

pub fn normalising(spectrum: &Spectrum, k: usize) -> Vec<Block> {
    let measured = |entries: Vec<Math>| {
        length_of(indexed("v", k)).equals(root(sum(entries.into_iter().map(Math::squared))))
    };
    if let Some(v) = spectrum.exact_direction(k) {
        let enclosed =
            |&entry: &Surd| if entry.multiple == 0 { surd(entry) } else { brackets(surd(entry)) };
        let measured = measured(v.entries.iter().map(enclosed).collect());
        return blocks![measured.equals(v.length()), spectrum.stated_vector(k)];
    }
    let (v, u) = (raw_direction(spectrum, k), spectrum.eigen.vector(k));
    let measured = measured(v.iter().map(|&entry| entry.into()).collect()).equals(length(&v));
    let divided = tuple(v.iter().copied()) / length(&v);
    if dot(&v, u) > 0.0 {
        return blocks![measured, indexed("u", k).equals(divided).equals(unit_vector(u))];
    }
    let sign_rule = text!(
        "Negating every entry of {} leaves it on the same line, so both signs are right. We choose \
         the one that makes the largest entry positive.",
        subscripted("u", k)
    );
    blocks![measured, indexed("u", k).equals(-divided).equals(unit_vector(u)), sign_rule]
}
