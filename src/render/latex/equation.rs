//! Equations in runs, between which TeX breaks the line.

use super::maths::joined;
use super::table::table;
use crate::document::Math;
use crate::document::math::Binding;
use crate::render::runs::{Atom, Run, breadth, numbered_table, runs};

/// How many characters may stay together in a display.
const WIDEST_RUN: usize = 70;
/// A larger matrix would be too small if it were shrunk to the page, and becomes a table.
const WIDEST_MATRIX: usize = 104;
const TALLEST_MATRIX: usize = 20;

pub fn equation(math: &Math, decimals: usize) -> String {
    let (mut parts, mut lines) = (Vec::new(), String::new());
    let is_large = |token: &Atom| match token {
        Atom::Whole(grid @ Math::Grid(rows)) => {
            rows.len() > TALLEST_MATRIX || breadth(grid, decimals) > WIDEST_MATRIX
        }
        _ => false,
    };
    for Run { parts: binding, tokens } in runs(math, WIDEST_RUN, decimals) {
        for piece in tokens.split_inclusive(is_large) {
            match piece.split_last() {
                Some((last @ Atom::Whole(Math::Grid(rows)), before)) if is_large(last) => {
                    lines += &run(binding, before, decimals);
                    parts.extend(working(std::mem::take(&mut lines)));
                    parts.push(table(&numbered_table(rows), decimals));
                }
                _ => lines += &run(binding, piece, decimals),
            }
        }
    }
    parts.extend(working(lines));
    parts.join("\n")
}

fn working(lines: String) -> Option<String> {
    (!lines.is_empty()).then(|| format!("\\begin{{working}}\n{lines}\\end{{working}}"))
}

fn run(parts: Binding, tokens: &[Atom], decimals: usize) -> String {
    let tex = joined(tokens, decimals);
    let penalty = match parts {
        Binding::List => "",
        Binding::Relation => "[30]",
        Binding::Sum => "[90]",
        _ => "[200]",
    };
    if tex.is_empty() { tex } else { format!("\\run{penalty}{{{tex}}}\n") }
}
