//! A displayed equation, in pieces that fit a page or a phone.

use super::markup::div;
use super::mathml;
use super::table::table;
use crate::document::Math;
use crate::document::math::Operator;
use crate::render::runs::{Atom, Run, breadth, numbered_table, runs};

/// How many characters of an equation may stay together, on a page and on a phone.
const WIDE: usize = 60;
const NARROW: usize = 34;
/// A matrix may be this many characters wider than that, since it can be set smaller.
const MATRIX_ALLOWANCE: usize = 12;
const TALLEST_MATRIX: usize = 12;

/// An equation that a phone needs broken up more finely is given twice.
pub fn equation(math: &Math, decimals: usize) -> String {
    let set = |widest: usize| lines(math, widest, decimals);
    let (wide, narrow) = (set(WIDE), set(NARROW));
    let divs = |parts: &[(&str, String)], screen: &str| -> String {
        parts.iter().map(|(class, html)| div(&format!("{class}{screen}"), html)).collect()
    };
    if wide == narrow { divs(&wide, "") } else { divs(&wide, " wide") + &divs(&narrow, " narrow") }
}

/// The parts of an equation, each with its class. A matrix that is too large to stay in one piece
/// becomes a table, which can break between rows and between columns.
fn lines(math: &Math, widest: usize, decimals: usize) -> Vec<(&'static str, String)> {
    let (mut parts, mut line) = (Vec::new(), Vec::<Run>::new());
    let end_line = |line: &mut Vec<Run>| {
        line.retain(|run| !run.tokens.iter().all(is_space));
        let runs = std::mem::take(line);
        (!runs.is_empty()).then(|| ("equation", mathml::display(&runs, decimals)))
    };
    for run in runs(math, widest, decimals) {
        let empty = || Run { parts: run.parts, tokens: Vec::new() };
        let mut kept = empty();
        for token in &run.tokens {
            match token {
                Atom::Whole(grid @ Math::Grid(rows))
                    if rows.len() > TALLEST_MATRIX
                        || breadth(grid, decimals) > widest + MATRIX_ALLOWANCE =>
                {
                    line.push(std::mem::replace(&mut kept, empty()));
                    parts.extend(end_line(&mut line));
                    parts.push(("table numbered", table(&numbered_table(rows), decimals)));
                }
                _ => kept.tokens.push(token.clone()),
            }
        }
        line.push(kept);
    }
    parts.extend(end_line(&mut line));
    parts
}

fn is_space(token: &Atom) -> bool {
    matches!(token, Atom::Whole(Math::Operator(Operator::Beside | Operator::Gap)))
}
