//! Numbers, lists, matrices and polynomials, as people type them. `docs/notation.md` lists what is
//! understood, and [`parser`] opens with the grammar.
//!
//! A [`transcript`] is stripped to its array, and the [`lexer`] makes tokens of that. A comma or a
//! space can mean more than one thing, so the [`reader`] parses under each meaning, and the
//! [`Expected`] shape chooses.

mod boxes;
mod call;
mod expected;
mod expression;
mod fault;
mod gather;
mod lexer;
mod multiple;
mod name;
mod numeral;
mod parser;
mod prose;
mod reader;
mod statement;
mod term;
mod token;
pub mod transcript;
mod value;

pub use expected::Expected;
pub use numeral::has_comma_between_digits;
#[cfg(test)]
pub use reader::shown;
pub use transcript::TypedLine;

use super::Grid;
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use fault::Fault;
use reader::AnswerReader;

/// Divides text into lines, which count from `first` if it comes from a file.
pub fn lines(text: &str, first: Option<usize>) -> Vec<TypedLine> {
    let line = |(index, text): (usize, &str)| TypedLine {
        number: first.map(|first| first + index),
        text: text.into(),
    };
    text.lines().enumerate().map(line).collect_vec()
}

/// A value of the wrong shape is still read, if it is written plainly.
pub fn read(lines: Vec<TypedLine>, expected: &Expected) -> Result<Grid> {
    AnswerReader::new(lines, expected).read()
}

/// Reads cells between bars, if the lines are those, in a shape that suits the step.
pub fn boxes(lines: &[TypedLine], expected: &Expected) -> Option<Result<Grid>> {
    boxes::split(lines, expected).map(|boxes| boxes::read(&boxes))
}

pub fn decimal_comma_error(text: &str) -> Error {
    Fault::DecimalCommas.explain(text.trim())
}
