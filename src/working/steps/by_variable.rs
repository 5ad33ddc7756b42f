//! Further results with a row for each variable, which some questions ask for.

use crate::document::math::{root, symbol};
use crate::document::{Block, Math, Number, Table, Words, blocks};
use crate::pca::stages;
use crate::working::problem::Problem;
use crate::working::spectrum::{Spectrum, entry_beside_diagonal};
use crate::working::typeset::{Names, component, entry_of, indexed, numbered, weight};

fn table(
    spectrum: &Spectrum,
    corner: &str,
    column: &dyn Fn(usize) -> Words,
    entry: impl Fn(usize, usize) -> Math,
) -> Table {
    let names = Names { corner: Words::marked(corner), row: &|j| spectrum.name(j), column };
    spectrum.shown().table(&spectrum.shown(), names, entry)
}

/// Gives `None` if a variable has no variance to divide by.
pub fn correlation(problem: &Problem) -> Option<Vec<Block>> {
    let spectrum = &problem.spectrum();
    let c = if problem.given.data().is_some() { spectrum.matrix } else { problem.given.numbers() };
    if c.diagonal().iter().any(|&variance| variance <= 0.0) {
        return None;
    }
    let (r, k) = (stages::correlation(c), 1.min(c.rows() - 1));
    let entry = |i, j| entry_beside_diagonal(c, i, j);
    let worked = entry_of("r", 0, k)
        .equals(entry_of("C", 0, k) / root(entry_of("C", 0, 0).dot(entry_of("C", k, k))))
        .equals(entry(0, k) / root(entry(0, 0).dot(entry(k, k))))
        .equals(weight(r[(0, k)]));
    let all = table(spectrum, "$r$", &|j| spectrum.name(j), |i, j| weight(r[(i, j)]));
    Some(blocks![worked, all])
}

pub fn eigenvectors(spectrum: &Spectrum) -> Vec<Block> {
    let heading = |k| numbered("u", k);
    blocks![table(spectrum, "$U$", &heading, |j, k| weight(spectrum.eigen.vector(k)[j]))]
}

pub fn loadings(spectrum: &Spectrum) -> Vec<Block> {
    let (eigen, loadings) = (&spectrum.eigen, spectrum.loadings());
    let worked = (entry_of("U", 0, 0).dot(root(indexed("λ", 0))))
        .equals(weight(eigen.vector(0)[0]).dot(root(eigen.values[0])))
        .equals(loadings[(0, 0)]);
    let entry = |j, k: usize| Number::beside(loadings[(j, k)], eigen.values[k].sqrt()).into();
    blocks![worked, table(spectrum, "Loading", &component, entry)]
}

/// Gives `None` if a variable is constant, and so has no correlation with anything.
pub fn component_correlations(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let (eigen, variances) = (&spectrum.eigen, spectrum.matrix.diagonal());
    if variances.contains(&0.0) {
        return None;
    }
    let r = spectrum.correlations();
    let worked = symbol("r")
        .equals(entry_of("U", 0, 0).dot(root(indexed("λ", 0))) / root(entry_of("C", 0, 0)))
        .equals(weight(eigen.vector(0)[0]).dot(root(eigen.values[0])) / root(variances[0]))
        .equals(weight(r[(0, 0)]));
    let all = table(spectrum, "$r$", &component, |j, k| weight(r[(j, k)]));
    Some(blocks![worked, all])
}
