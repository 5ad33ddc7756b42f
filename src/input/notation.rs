//! Numbers, lists, matrices and polynomials, as people type them and programs print them.
//! `docs/notation.md` lists what is understood.
//!
//! A [`printout`] is stripped to its numbers, the [`lexer`] makes tokens of them, and one grammar
//! ([`statement`] and [`expression`]) gives their value. A comma or a space can mean more than one
//! thing, so the [`reader`] tries each meaning, and the [`Expected`] shape chooses.

mod aside;
mod boxes;
mod call;
mod chatter;
mod expected;
mod expression;
mod fault;
mod gather;
mod lexer;
mod name;
mod numeral;
mod parser;
mod printout;
mod reader;
mod statement;
mod term;
#[cfg(test)]
mod tests;
mod token;
mod value;

pub use chatter::Line;
pub use expected::Expected;
pub use numeral::has_comma_between_digits;

use super::{Cell, Grid};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::words::counted;
use fault::Fault;
use reader::Reader;

/// Cells, with the names that stand above and beside them.
pub struct Labelled<T> {
    pub values: Matrix<T>,
    pub header: Vec<String>,
    pub stubs: Vec<String>,
    /// The place value of the finest last digit, or 0 if there is an exact expression.
    pub digit: f64,
}

/// Divides text into lines, which count from `first` if it comes from a file.
pub fn lines(text: &str, first: Option<usize>) -> Vec<Line> {
    let line = |(index, text): (usize, &str)| Line {
        number: first.map(|first| first + index),
        text: text.into(),
    };
    text.lines().enumerate().map(line).collect()
}

/// Reads an answer. One of the wrong shape is still read, if it is written plainly.
pub fn answer(lines: Vec<Line>, expected: &Expected) -> Result<Grid> {
    match boxes::split(&lines, expected) {
        Some(boxes) => boxes::read(&boxes),
        None => Reader::new(lines, expected).read(),
    }
}

/// Reads numbers that must all be given.
pub fn numbers(lines: Vec<Line>, expected: &Expected) -> Result<Labelled<f64>> {
    let has_blank =
        |line: &&Line| line.text.split([' ', ',', ';', '[', ']']).any(|word| word.starts_with('_'));
    let blank_line = lines.iter().find(has_blank).and_then(|line| line.number);
    let Labelled { values, header, stubs, digit } = labelled(lines, expected)?;
    if values.cells().contains(&None) {
        let error = Error::new(
            "a given number is left blank",
            "Fill in every cell: _ is for answers only.",
        );
        return Err(blank_line.into_iter().fold(error, Error::on_line));
    }
    Ok(Labelled {
        values: values.map(|cell| cell.as_ref().map_or(0.0, |cell| cell.value)),
        header,
        stubs,
        digit,
    })
}

/// Reads cells together with any names around them.
pub fn labelled(mut lines: Vec<Line>, expected: &Expected) -> Result<Labelled<Option<Cell>>> {
    // Names can head rows that are typed on one line, as in `x y; 1 2; 3 4`.
    if let [line] = &lines[..]
        && line.text.trim_start().starts_with(char::is_alphabetic)
        && !line.text.contains(['(', '[', '=', '#'])
    {
        lines = line.text.split(';').map(|row| Line { text: row.into(), ..*line }).collect();
    }
    let reader = Reader::new(lines, expected);
    let grid = reader.read()?;
    let header = reader.printout.names(grid.columns()).ok_or_else(|| {
        let cause = format!(
            "the header does not have a name for each of the {}",
            counted(grid.columns(), "column")
        );
        reader.on_line(
            Error::new(
                cause,
                "Give each column one name, and separate names that have spaces in them with \
                 commas.",
            ),
            0,
        )
    })?;
    let digit =
        grid.cells().iter().flatten().map(|cell| cell.digit).reduce(f64::min).unwrap_or(0.0);
    let stubs =
        Some(reader.printout.stubs).filter(|stubs| stubs.len() == grid.rows()).unwrap_or_default();
    Ok(Labelled { values: grid, header, stubs, digit })
}

pub fn decimal_comma_error(text: &str) -> Error {
    Fault::DecimalCommas.explain(text.trim())
}
