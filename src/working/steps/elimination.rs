//! The eigenvectors of a 3×3, by eliminating in C − λI.

use num_traits::Zero;

use super::vectors;
use crate::document::math::{grid, sum, symbol, tuple, word};
use crate::document::{Block, Math, Text, Words, blocks, text};
use crate::linalg::elimination::{Elimination, RowOperation, eliminate};
use crate::linalg::{Fraction, Matrix};
use crate::working::spectrum::Spectrum;
use crate::working::typeset::{fraction, indexed, numbered, whole};

const UNKNOWNS: [&str; 3] = ["a", "b", "c"];

/// The eigenvectors that have an exact form, if any has.
pub fn exactly(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let mut working = Vec::new();
    for k in (0..spectrum.size()).filter(|&k| spectrum.exact_direction(k).is_some()) {
        working.push(Block::Subheading(Words::from("The eigenvector of ") + numbered("λ", k)));
        working.extend(direction(spectrum, k));
        working.extend(vectors::normalising(spectrum, k));
    }
    (!working.is_empty()).then_some(working)
}

/// From C − λI to a direction: row by row where λ is a fraction, and in one line otherwise.
pub fn direction(spectrum: &Spectrum, k: usize) -> Vec<Block> {
    row_by_row(spectrum, k).unwrap_or_else(|| vectors::direction(spectrum, k))
}

fn row_by_row(spectrum: &Spectrum, k: usize) -> Option<Vec<Block>> {
    let v = spectrum.whole_direction(k).filter(|v| v.len() == UNKNOWNS.len())?;
    let shifted = spectrum.exact.as_ref()?.shifted(spectrum.rational_eigenvalue(k)?);
    let stages = eliminate(&shifted)?;
    let mut working = blocks![vectors::shifted(spectrum, k)];
    for Elimination { operations, result } in &stages {
        working.extend(blocks![in_words(operations), grid(3, 3, |i, j| fraction(result[(i, j)]))]);
    }
    working.extend(solved_upwards(stages.last().map_or(&shifted, |stage| &stage.result), &v)?);
    working.extend(blocks![indexed("v", k).equals(tuple(v.into_iter().map(whole)))]);
    Some(working)
}

fn in_words(operations: &[RowOperation]) -> Text {
    let times = |multiple: i128, row: usize| {
        let row = word(format!("row {}", row + 1));
        if multiple.abs() == 1 { row } else { whole(multiple.abs()).dot(row) }
    };
    let sentence = |operation: &RowOperation| match *operation {
        RowOperation::Swap(i, j) => {
            text!(
                "Swap rows {one} and {other}, to bring a non-zero entry up.",
                one = i + 1,
                other = j + 1
            )
        }
        RowOperation::Combine { row, own, added, pivot_row } => {
            let (kept, other) = (times(own, row), times(added, pivot_row));
            text!(
                "Replace row {row} by {combination}.",
                row = row + 1,
                combination = if added < 0 { kept - other } else { kept + other }
            )
        }
    };
    Text::joined(operations.iter().map(sentence), " ")
}

/// Each row that is left as an equation, from the bottom up, with the entry of `v` that it gives.
fn solved_upwards(rows: &Matrix<Fraction>, v: &[i128]) -> Option<Vec<Block>> {
    let leading = |i: usize| rows.row(i).iter().position(|entry| !entry.is_zero());
    let solved = [leading(0)?, leading(1)?];
    let free = (0..3).find(|j| !solved.contains(j))?;
    let value = |j: usize| {
        symbol(UNKNOWNS[j]).equals(fraction(Fraction::whole(v[j]) / Fraction::whole(v[free])))
    };
    let equation = |i: usize| -> Math {
        let present = (0..3).filter(|&j| !rows[(i, j)].is_zero());
        let terms = present.map(|j| fraction(rows[(i, j)]) * symbol(UNKNOWNS[j]));
        sum(terms).equals(0).gives(value(solved[i]))
    };
    let choice = text!(
        "The reduced matrix ends in a row of zeros. That leaves two equations for three unknowns, so \
         {unknown} is ours to choose. Put {value}, and solve from the bottom up:",
        unknown = Words::symbols(UNKNOWNS[free]),
        value = value(free)
    );
    let scaling = if v[free] == 1 {
        text!("That gives the direction:")
    } else {
        text!(
            "Any multiple will do, so multiply all three by {} for whole numbers:",
            whole(v[free])
        )
    };
    Some(blocks![choice, equation(1), equation(0), scaling])
}
