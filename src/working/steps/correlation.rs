//! From a covariance to its correlations.

use crate::document::math::root;
use crate::document::{Block, Words, blocks};
use crate::pca::stages;
use crate::working::problem::Problem;
use crate::working::spectrum::entry_beside_diagonal;
use crate::working::typeset::{Names, entry_of, weight};

/// Gives `None` if a variable has no variance to divide by.
pub fn correlation(problem: &Problem) -> Option<Vec<Block>> {
    let spectrum = &problem.spectrum()?;
    let c = problem.given.matrix().unwrap_or(spectrum.matrix);
    if c.diagonal().iter().any(|&variance| variance <= 0.0) {
        return None;
    }
    let (r, k) = (stages::correlation(c), 1.min(c.rows() - 1));
    let entry = |i, j| entry_beside_diagonal(c, i, j);
    let worked = entry_of("r", 0, k)
        .equals(entry_of("C", 0, k) / root(entry_of("C", 0, 0).dot(entry_of("C", k, k))))
        .equals(entry(0, k) / root(entry(0, 0).dot(entry(k, k))))
        .equals(weight(r[(0, k)]));
    let names = Names {
        corner: Words::symbols("r"),
        row: &|j| spectrum.name(j),
        column: &|j| spectrum.name(j),
    };
    Some(blocks![
        worked,
        spectrum.shown().table(&spectrum.shown(), names, |i, j| weight(r[(i, j)]))
    ])
}
