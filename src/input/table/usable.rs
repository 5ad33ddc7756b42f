//! A table once it has been read.

use super::{Texts, default_name};
use crate::linalg::Matrix;

/// The usable numbers of a table, with a row for each observation.
#[derive(Clone, Debug)]
pub struct Table {
    pub data: Matrix<f64>,
    pub columns: Vec<String>,
    pub labels: Option<Texts>,
    pub groups: Option<Texts>,
    /// How the file was laid out, as a phrase.
    pub layout: String,
    pub notes: Vec<String>,
    /// Whether the notes name a column that is called an identifier or a date.
    pub has_identifiers: bool,
    /// Each row's number among the data rows of the file, from 1.
    pub row_numbers: Vec<u32>,
}

impl Table {
    /// A table that did not come from a file.
    pub fn of(data: Matrix<f64>) -> Self {
        Self {
            columns: (0..data.columns()).map(default_name).collect(),
            row_numbers: (1..=data.rows() as u32).collect(),
            data,
            labels: None,
            groups: None,
            layout: String::new(),
            notes: Vec::new(),
            has_identifiers: false,
        }
    }

    /// A row's label, or else its number.
    pub fn row_name(&self, row: usize) -> String {
        let label =
            self.labels.as_ref().map(|labels| labels.get(row)).filter(|label| !label.is_empty());
        label.map_or_else(|| self.row_numbers[row].to_string(), str::to_string)
    }
}
