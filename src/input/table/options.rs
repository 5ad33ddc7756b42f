//! What the user said about a table, and how large it may be.

use super::{Decimal, Delimiter};
use crate::error::Error;
use crate::words::grouped;

/// A table may be longer than this, or wider, but not both.
pub const SHORTER_SIDE: usize = 1000;

/// What the user said about a table. Anything that is `None` is inferred.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub purpose: Purpose,
    /// How many lines to ignore at the top.
    pub skip: usize,
    pub delimiter: Option<Delimiter>,
    pub decimal: Option<Decimal>,
    pub header: Option<Header>,
    pub columns: Option<String>,
    pub exclude: Option<String>,
    pub label: Option<String>,
    pub group: Option<String>,
}

impl Options {
    /// Where the observations are columns, their classes are a row.
    pub(super) fn group_row(&self) -> Option<&str> {
        self.group.as_deref().filter(|_| self.purpose == Purpose::ColumnsAreObservations)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    RowsAreObservations,
    ColumnsAreObservations,
    /// Every cell is an entry, so none may be missing and no row is a total.
    Matrix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    Present,
    Absent,
}

pub fn matrix_too_large() -> Error {
    Error::new(
        format!("the matrix is larger than the limit of {0} × {0}", grouped(SHORTER_SIDE)),
        "Use a smaller matrix; for a table of observations, use the explain command.",
    )
}
