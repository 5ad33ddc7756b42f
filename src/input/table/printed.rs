//! A small table as it stands, for a caller that knows what it is looking for.

use super::block::{self, DataBlock};
use super::cells::{self, TableForm};
use super::number::{is_gap, is_number};
use super::options::TableOptions;
use crate::input::source::{Limit, Source};
use crate::lists::CollectVec;

#[derive(Clone)]
pub struct Printed {
    /// One for each column of numbers.
    pub headings: Vec<String>,
    /// One for each row, or none.
    pub labels: Vec<String>,
    /// Numbers as they were written, and empty cells.
    pub rows: Vec<Vec<String>>,
}

/// The first two stages alone. There is none unless the text has a header, and no other line than
/// rows of numbers below it.
pub fn printed(text: &str) -> Option<Printed> {
    let options = TableOptions { is_typed: true, ..TableOptions::default() };
    let cells = cells::read(&mut Source::new(text.as_bytes(), Limit::WORKSHEET), &options).ok()?;
    let DataBlock { headings, header, titles, first_line, .. } =
        block::find(&cells, &options).ok()?;
    if header.is_none() || matches!(cells.form, TableForm::Array { .. }) {
        return None;
    }
    // A line of numbers is never dropped as a title.
    if titles.iter().any(|title| title.filled().any(|cell| cell.contains('.') && is_number(cell))) {
        return None;
    }
    let rows = cells::all_rows(&cells).ok()?;
    let rows = rows.iter().filter(|row| row.line >= first_line).collect_vec();
    if rows.iter().any(|row| row.filled_width() > headings.len()) {
        return None;
    }

    let is_numeric =
        |j: usize| rows.iter().all(|row| is_number(row.cell(j)) || is_gap(row.cell(j)));
    let has_labels = !is_numeric(0) || (headings[0].is_empty() && headings.len() > 1);
    let columns = usize::from(has_labels)..headings.len();
    if columns.is_empty() || !columns.clone().all(is_numeric) {
        return None;
    }
    let labels =
        rows.iter().filter(|_| has_labels).map(|row| row.cell(0).to_string()).collect_vec();
    let number = |cell: &str| if [".", "-"].contains(&cell) { String::new() } else { cell.into() };
    let rows = rows.iter().map(|row| columns.clone().map(|j| number(row.cell(j))).collect_vec());
    Some(Printed { rows: rows.collect_vec(), headings: headings[columns.clone()].to_vec(), labels })
}

impl Printed {
    pub fn keep_rows(&mut self, places: &[usize]) {
        self.rows = chosen(&self.rows, places);
        self.labels = chosen(&self.labels, places);
    }

    pub fn keep_columns(&mut self, places: &[usize]) {
        self.rows = self.rows.iter().map(|row| chosen(row, places)).collect_vec();
        self.headings = chosen(&self.headings, places);
    }

    /// Whether the first column may only count the rows. One headed `u1` does not.
    pub fn is_numbered(&self) -> bool {
        let counts_from = |first| {
            self.rows.iter().zip(first..).all(|(row, k): (_, usize)| row[0] == k.to_string())
        };
        let is_indexed = self.headings[0].ends_with(|c: char| c.is_ascii_digit());
        self.rows.len() > 1
            && self.headings.len() > 1
            && !is_indexed
            && (counts_from(0) || counts_from(1))
    }
}

fn chosen<T: Clone>(all: &[T], places: &[usize]) -> Vec<T> {
    places.iter().filter_map(|&place| all.get(place).cloned()).collect_vec()
}
