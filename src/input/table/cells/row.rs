//! A line of a table, as cells.

use crate::input::table::number;
use crate::lists::CollectVec;

#[derive(Clone, Debug)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn new(line: usize, cells: &[&str]) -> Self {
        Self { line, cells: cells.iter().map(|cell| cell.to_string()).collect_vec() }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// How many cells it has, up to the last that is not empty.
    pub fn filled_width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn has_number(&self) -> bool {
        self.filled().any(number::is_number)
    }

    /// Its cells run together, to quote it by.
    pub fn text(&self) -> String {
        self.filled().collect_vec().join(" ")
    }
}

/// A row with nothing in it, or only a rule drawn with dashes.
pub fn is_blank(cells: &[&str]) -> bool {
    const END_OF_FILE: &str = "\u{1a}";
    let is_rule = |cell: &str| cell.len() > 1 && cell.bytes().all(|byte| b"-=:+| ".contains(&byte));
    cells.iter().all(|&cell| cell.is_empty() || cell == END_OF_FILE || is_rule(cell))
}

/// The value that occurs most often, and how often. Of equally common ones, the first met.
pub fn commonest<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut tally = std::collections::BTreeMap::new();
    for (position, value) in values.into_iter().enumerate() {
        tally.entry(value).or_insert((0, std::cmp::Reverse(position))).0 += 1;
    }
    let (value, (count, _)) = tally.into_iter().max_by_key(|&(_, rank)| rank)?;
    Some((value, count))
}
