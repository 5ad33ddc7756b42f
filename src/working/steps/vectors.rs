//! Eigenvectors by hand: a direction from C − λI, then its length made 1.

use super::polynomial::minus;
use crate::document::math::{brackets, length_of, root, sum, symbol, tuple};
use crate::document::{Block, Math, blocks, text};
use crate::linalg::Fraction;
use crate::linalg::exact::Surd;
use crate::linalg::vector::{dot, length, scaled};
use crate::lists::CollectVec;
use crate::working::spectrum::Spectrum;
use crate::working::typeset::{fraction, indexed, numbered, surd, unit_vector};

/// Whether eigenvector `k` comes from solving equations, and not from the solver or by sight.
pub fn is_by_hand(spectrum: &Spectrum, k: usize) -> bool {
    match spectrum.size() {
        2 => !is_diagonal(spectrum),
        _ => spectrum.exact_direction(k).is_some(),
    }
}

pub fn is_diagonal(spectrum: &Spectrum) -> bool {
    spectrum.eigen.vector(0).iter().any(|entry| entry.abs() < 1e-15) || spectrum.eigen.is_tied(0)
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
    if spectrum.size() > 2 {
        return blocks![shifted(spectrum, k).gives(found(spectrum, k))];
    }
    blocks![shifted(spectrum, k), text!("Solve the first row:"), first_row(spectrum, k)]
}

fn found(spectrum: &Spectrum, k: usize) -> Math {
    let exact = spectrum.exact_direction(k);
    indexed("v", k).equals(exact.map_or_else(|| tuple(raw_direction(spectrum, k)), |v| v.written()))
}

/// The first row of a 2×2's (C − λI)v = 0.
pub fn first_equation(spectrum: &Spectrum, k: usize) -> Math {
    let [first, second] = [0, 1].map(|j| shifted_entry(spectrum, k, 0, j));
    (first * symbol("a") + second * symbol("b")).equals(0)
}

/// The same, solved.
pub fn first_row(spectrum: &Spectrum, k: usize) -> Math {
    let entry = |j: usize| shifted_entry(spectrum, k, 0, j);
    let mut solved = first_equation(spectrum, k);
    if spectrum.exact_direction(k).is_none() {
        solved = solved.gives(symbol("b").equals(minus(entry(0)).over(entry(1))));
    }
    solved.gives(found(spectrum, k))
}

pub fn normalising(spectrum: &Spectrum, k: usize) -> Vec<Block> {
    let measured = |entries: Vec<Math>| {
        length_of(indexed("v", k)).equals(root(sum(entries.into_iter().map(Math::squared))))
    };
    if let Some(v) = spectrum.exact_direction(k) {
        let enclosed =
            |&entry: &Surd| if entry.multiple == 0 { surd(entry) } else { brackets(surd(entry)) };
        let measured = measured(v.entries.iter().map(enclosed).collect_vec());
        return blocks![measured.equals(v.length()), spectrum.stated_vector(k)];
    }
    let (v, u) = (raw_direction(spectrum, k), spectrum.eigen.vector(k));
    let measured = measured(v.iter().map(|&entry| entry.into()).collect_vec()).equals(length(&v));
    let divided = tuple(v.iter().copied()) / length(&v);
    if dot(&v, u) > 0.0 {
        return blocks![measured, indexed("u", k).equals(divided).equals(unit_vector(u))];
    }
    let sign_rule = text!(
        "Negating every entry of {} leaves it on the same line, so both signs are right. We choose \
         the one that makes the largest entry positive.",
        numbered("u", k)
    );
    blocks![measured, indexed("u", k).equals(-divided).equals(unit_vector(u)), sign_rule]
}
