//! What kind of thing a column holds, judged from the sample.

use std::collections::HashSet;

use super::dialect::{Row, is_quantity};
use super::value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Numbers,
    /// Text that tells the rows apart, or numbers in a column with no heading that do.
    Names,
    /// Text that repeats.
    Classes,
    /// Nothing, as far as the sample shows.
    Empty,
}

impl Kind {
    pub fn is_text(self) -> bool {
        matches!(self, Self::Names | Self::Classes)
    }
}

/// A column is numeric when most of it is, so that a stray word is reported, not taken for a label.
pub fn kind(rows: &[&Row], column: usize) -> Kind {
    let cells: Vec<&str> =
        rows.iter().map(|row| row.cell(column)).filter(|cell| !value::is_missing(cell)).collect();
    if cells.is_empty() {
        Kind::Empty
    } else if 2 * cells.iter().filter(|cell| is_quantity(cell)).count() >= cells.len() {
        Kind::Numbers
    } else if 3 * cells.iter().collect::<HashSet<_>>().len() > 2 * cells.len() {
        Kind::Names
    } else {
        Kind::Classes
    }
}

/// The unit that most of a column's numbers are written with.
pub fn unit(rows: &[&Row], column: usize) -> Option<String> {
    let cells = || rows.iter().map(|row| row.cell(column)).filter(|cell| !value::is_missing(cell));
    let first = value::unit(cells().next()?)?;
    (2 * cells().filter(|cell| value::unit(cell) == Some(first)).count() > cells().count())
        .then(|| first.to_string())
}

/// Whether the first column could be row names: words, or whole numbers that all differ.
pub fn is_an_index(rows: &[&Row]) -> bool {
    let firsts = || rows.iter().map(|row| row.cell(0));
    let numbered = || {
        firsts().all(|cell| cell.parse::<u64>().is_ok())
            && firsts().collect::<HashSet<_>>().len() == rows.len()
    };
    !firsts().any(str::is_empty) && (kind(rows, 0) != Kind::Numbers || numbered())
}
