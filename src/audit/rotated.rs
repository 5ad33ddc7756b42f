//! Whether some columns are the right ones, turned among themselves.

use super::engine::Graph;
use super::rule::{Choices, Value};
use super::tolerance::ROUND_OFF;
use crate::input::Answer;
use crate::linalg::vector::{dot, largest};
use crate::quantity::Quantity::*;

/// With coarser digits than this share of the largest cell, too many tables would pass.
const COARSEST: f64 = 0.02;

/// Turning the columns leaves the product of every two rows as it was.
pub fn is_rotated(
    graph: &mut Graph,
    Answer { quantity, grid, .. }: &Answer,
    choices: Choices,
) -> bool {
    let p = graph.context.variables;
    let grid = if grid.rows() == p { grid.clone() } else { grid.transpose() };
    let (count, cells) = (grid.columns(), Vec::from_iter(grid.cells().iter().flatten()));
    // Any full set of unit vectors at right angles is a rotation of the eigenvectors.
    let most = if *quantity == Eigenvectors { p - 1 } else { p };
    let is_candidate = matches!(quantity, Loadings | ComponentCorrelations | Eigenvectors);
    if !is_candidate || grid.rows() != p || !(2..=most).contains(&count) || cells.len() < p * count
    {
        return false;
    }
    let written = Value::from_fn(p, count, |j, k| cells[j * count + k].value);
    let size = largest(written.cells());
    let digit = cells.iter().map(|cell| cell.digit).fold(f64::MAX, f64::min).max(ROUND_OFF * size);

    let mut columns = Vec::new();
    for k in 0..count {
        let step = if *quantity == Eigenvectors { Unit(k).into() } else { quantity.column(k) };
        let truth = graph.truths(step).into_iter().find(|it| it.lineage.choices.meets(choices));
        columns.extend(truth.map(|truth| truth.value.cells().to_vec()));
    }
    let Some(right) = Value::from_rows(columns).filter(|it| it.rows() == count) else {
        return false;
    };
    let right = right.transpose();
    let agrees = |(i, j): (usize, usize)| {
        let slack: f64 =
            written.row(i).iter().chain(written.row(j)).map(|it| (it.abs() + digit) * digit).sum();
        (dot(written.row(i), written.row(j)) - dot(right.row(i), right.row(j))).abs() <= slack
    };
    // Columns that only change places or signs have other causes.
    let is_among = |k: usize| {
        let is_near = |other: usize| {
            (0..p).all(|j| (written[(j, k)].abs() - right[(j, other)].abs()).abs() <= 2.0 * digit)
        };
        (0..count).any(is_near)
    };
    digit <= COARSEST * size && Value::identity(p).places().all(agrees) && !(0..count).all(is_among)
}
