//! Further results with a row for each variable, which some questions ask for.

use super::code;
use crate::document::math::{root, symbol};
use crate::document::{Block, Math, Number, Table, blocks, text};
use crate::pca::stages;
use crate::words::subscripted;
use crate::working::numpy::CodeCell;
use crate::working::problem::Problem;
use crate::working::spectrum::{Spectrum, entry_beside_diagonal};
use crate::working::typeset::{Names, component, entry_of, indexed, weight};

fn table(
    spectrum: &Spectrum,
    corner: &str,
    column: &dyn Fn(usize) -> String,
    entry: impl Fn(usize, usize) -> Math,
) -> Table {
    let names = Names { corner, row: &|j| spectrum.name(j), column };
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
    let why = text!(
        "How closely do two variables move together, whatever their units? Divide their covariance \
         by the root of the product of their variances. That is their **correlation** r, which \
         lies between −1 and 1."
    );
    let entry = |i, j| entry_beside_diagonal(c, i, j);
    let worked = entry_of("r", 0, k)
        .equals(entry_of("C", 0, k) / root(entry_of("C", 0, 0).dot(entry_of("C", k, k))))
        .equals(entry(0, k) / root(entry(0, 0).dot(entry(k, k))))
        .equals(weight(r[(0, k)]));
    let all = table(spectrum, "r", &|j| spectrum.name(j), |i, j| weight(r[(i, j)]));
    let code = ["r = C / np.sqrt(np.outer(C.diagonal(), C.diagonal()))"];
    Some(CodeCell::new(problem.style, &code).gives_matrix("r", &r).after(blocks![why, worked, all]))
}

pub fn eigenvectors(spectrum: &Spectrum) -> Vec<Block> {
    let why = text!("Side by side, the unit eigenvectors are the columns of a matrix U:");
    let heading = |k| subscripted("u", k);
    blocks![why, table(spectrum, "U", &heading, |j, k| weight(spectrum.eigen.vector(k)[j]))]
}

pub fn loadings(spectrum: &Spectrum) -> Vec<Block> {
    let (eigen, loadings) = (&spectrum.eigen, spectrum.loadings());
    let why = text!(
        "A unit vector gives a component's direction, but not its size. Multiply it by √λ, the \
         standard deviation along it, and its entries are the **loadings**. For {} on PC1:",
        spectrum.name(0)
    );
    let worked = (entry_of("U", 0, 0).dot(root(indexed("λ", 0))))
        .equals(weight(eigen.vector(0)[0]).dot(root(eigen.values[0])))
        .equals(loadings[(0, 0)]);
    let entry = |j, k: usize| Number::beside(loadings[(j, k)], eigen.values[k].sqrt()).into();
    let cell = CodeCell::new(spectrum.style, &["loadings = U * np.sqrt(lam.clip(0))"]);
    code::first_column(cell, "loadings", &loadings, &eigen.values).after(blocks![
        why,
        worked,
        table(spectrum, "Loading", &component, entry)
    ])
}

/// Gives `None` if a variable is constant, and so has no correlation with anything.
pub fn component_correlations(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let (eigen, variances) = (&spectrum.eigen, spectrum.matrix.diagonal());
    if variances.contains(&0.0) {
        return None;
    }
    let r = spectrum.correlations();
    let why = text!(
        "How closely does each variable follow each component? Their **correlation** r is the \
         variable's entry in the eigenvector, times √λ, over the root of the variable's own \
         variance. For {} and PC1:",
        spectrum.name(0)
    );
    let worked = symbol("r")
        .equals(entry_of("U", 0, 0).dot(root(indexed("λ", 0))) / root(entry_of("C", 0, 0)))
        .equals(weight(eigen.vector(0)[0]).dot(root(eigen.values[0])) / root(variances[0]))
        .equals(weight(r[(0, 0)]));
    let all = table(spectrum, "r", &component, |j, k| weight(r[(j, k)]));
    let cell =
        CodeCell::new(spectrum.style, &["r = U * np.sqrt(lam.clip(0) / C.diagonal()[:, None])"]);
    Some(code::first_column(cell, "r", &r, &eigen.values).after(blocks![why, worked, all]))
}
