//! What the user said about a table, and how large it may be.

use std::ops::RangeInclusive;

use super::number::Decimal;
use crate::error::Error;
use crate::lists::CollectVec;
use crate::words::grouped;

/// A table may be longer than this, or wider, but not both.
pub const SHORTER_SIDE: usize = 1000;

/// What the user said about a table. Anything that is `None` or empty is inferred.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    pub purpose: Purpose,
    /// Whether it was typed as a problem. Its cells may then be arithmetic, and bare numbers are
    /// data whatever they look like.
    pub is_typed: bool,
    /// Whether the variables will be scaled, which a constant one cannot be.
    pub standardise: bool,
    pub sheet: Option<String>,
    /// How many lines to ignore at the top.
    pub skip: usize,
    pub delimiter: Option<Delimiter>,
    pub decimal: Option<Decimal>,
    pub header: Option<Header>,
    /// These four hold lists of names, positions and ranges.
    pub columns: Vec<String>,
    pub exclude: Vec<String>,
    pub include: Vec<String>,
    pub supplementary: Vec<String>,
    pub label: Option<String>,
    pub group: Option<String>,
    /// What stands for a gap. `none` says that nothing else does.
    pub missing: Vec<String>,
    pub drop_lines: Lines,
    pub keep_lines: Lines,
}

impl TableOptions {
    pub fn is_transposed(&self) -> bool {
        self.purpose == Purpose::ColumnsAreObservations
    }

    pub fn is_matrix(&self) -> bool {
        self.purpose == Purpose::Matrix
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    RowsAreObservations,
    ColumnsAreObservations,
    /// Every cell is an entry, so no row is a total. A triangle leaves gaps.
    Matrix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// One ASCII character.
    Mark(u8),
    Spaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    Present,
    Absent,
}

/// Lines of a file, counted from 1.
#[derive(Clone, Debug, Default)]
pub struct Lines(pub Vec<RangeInclusive<usize>>);

impl Lines {
    /// Reads a list such as `7,20-24`.
    pub fn parse(list: &str) -> Option<Self> {
        let mut ranges = Vec::new();
        for item in list.split(',') {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let range = first.trim().parse().ok()?..=last.trim().parse().ok()?;
            if range.is_empty() {
                return None;
            }
            ranges.push(range);
        }
        Some(Self(ranges))
    }

    pub fn joined(lists: &[Self]) -> Self {
        Self(lists.iter().flat_map(|list| list.0.clone()).collect_vec())
    }

    pub fn contains(&self, line: usize) -> bool {
        self.0.iter().any(|range| range.contains(&line))
    }
}

/// Refuses a table of this size, or one that has reached it, if that is past the limit.
pub fn admit_size(rows: usize, columns: usize, purpose: Purpose) -> Result<(), Error> {
    let limit = grouped(SHORTER_SIDE);
    if purpose == Purpose::Matrix && rows.max(columns) > SHORTER_SIDE {
        return Err(Error::new(
            format!("the matrix is larger than the limit of {limit} × {limit}"),
            "Use a smaller matrix; for a table of observations, use the explain command.",
        ));
    }
    if rows.min(columns) > SHORTER_SIDE {
        return Err(Error::new(
            format!(
                "the table has more than {limit} rows and more than {limit} columns, which is \
                 past the limit"
            ),
            "Choose fewer columns with --columns, or use fewer rows.",
        ));
    }
    Ok(())
}
