//! Equations in runs, between which TeX breaks the line.

use super::table::table;
use crate::document::Math;
use crate::document::math::{Binding, Operator};
use crate::render::runs::{Run, Token, breadth, numbered_table, runs};
use crate::render::tex;

/// How many characters may stay together, in a display and in running text.
const WIDEST_RUN: usize = 70;
const WIDEST_IN_TEXT: usize = 24;
/// A larger matrix would be too small if it were shrunk to the page, and becomes a table.
const WIDEST_MATRIX: usize = 104;
const TALLEST_MATRIX: usize = 20;

pub fn equation(math: &Math, decimals: usize) -> String {
    let (mut parts, mut lines) = (Vec::new(), String::new());
    let is_large = |token: &Token| match token {
        Token::Whole(grid @ Math::Grid(rows)) => {
            rows.len() > TALLEST_MATRIX || breadth(grid, decimals) > WIDEST_MATRIX
        }
        _ => false,
    };
    for Run { parts: binding, tokens } in runs(math, WIDEST_RUN, decimals) {
        for piece in tokens.split_inclusive(is_large) {
            match piece.split_last() {
                Some((last @ Token::Whole(Math::Grid(rows)), before)) if is_large(last) => {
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

pub fn inline(math: &Math, decimals: usize) -> String {
    if breadth(math, decimals) <= WIDEST_IN_TEXT {
        return format!("${{{}}}$", tex::inline(math, decimals));
    }
    let set = |run: &Run| format!("\\fit{{\\linewidth}}{{${}$}}", joined(&run.tokens, decimals));
    let runs = runs(math, WIDEST_IN_TEXT, decimals);
    runs.iter().map(set).collect::<Vec<_>>().join("\\allowbreak")
}

fn working(lines: String) -> Option<String> {
    (!lines.is_empty()).then(|| format!("\\begin{{working}}\n{lines}\\end{{working}}"))
}

fn run(parts: Binding, tokens: &[Token], decimals: usize) -> String {
    let tex = joined(tokens, decimals);
    let penalty = match parts {
        Binding::List => "",
        Binding::Relation => "[30]",
        Binding::Sum => "[90]",
        _ => "[200]",
    };
    if tex.is_empty() { tex } else { format!("\\run{penalty}{{{tex}}}\n") }
}

fn joined(tokens: &[Token], decimals: usize) -> String {
    let token = |token: &Token| match token {
        Token::Whole(Math::Operator(Operator::Beside)) => "\\,".into(),
        Token::Whole(part) => tex::inline(part, decimals),
        Token::RootSign => "\\surd".into(),
        Token::Open => "(".into(),
        Token::Close => ")".into(),
    };
    let tex: String = tokens.iter().map(token).collect();
    // An operator keeps its spacing only if something stands on each side of it.
    let is_infix = |token: Option<&Token>| matches!(token, Some(Token::Whole(Math::Operator(it))) if *it != Operator::Negate);
    let [before, after] =
        [tokens.first(), tokens.last()].map(|end| if is_infix(end) { "{}" } else { "" });
    format!("{before}{}{after}", tex.trim())
}
