//! Tables as courses ship them. `docs/input.md` lists what is understood.
//!
//! A sample from the top of the file settles the [`dialect`] and the [`head`]. The [`body`] is
//! then read in one pass, and [`tidy`] drops what cannot be used. Whatever was assumed or left
//! out goes into the notes.

mod body;
mod columns;
mod dialect;
mod head;
mod records;
mod texts;
mod tidy;
mod value;

pub use records::Delimiter;
pub use texts::Texts;
pub use value::Decimal;

use super::source::Source;
use crate::error::{Error, Result};
use crate::linalg::Matrix;

/// A table may be longer than this, or wider, but not both.
pub const SHORTER_SIDE: usize = 1000;

/// What the user said about a table. Anything that is `None` is inferred.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub purpose: Purpose,
    pub delimiter: Option<Delimiter>,
    pub decimal: Option<Decimal>,
    pub header: Option<Header>,
    pub columns: Option<String>,
    pub exclude: Option<String>,
    pub label: Option<String>,
    pub group: Option<String>,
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
    /// Each row's number among the data rows of the file, from 1.
    pub row_numbers: Vec<u32>,
}

impl Table {
    /// A table that did not come from a file.
    pub fn of(data: Matrix<f64>) -> Self {
        Self {
            columns: (0..data.columns()).map(columns::default_name).collect(),
            row_numbers: (1..=data.rows() as u32).collect(),
            data,
            labels: None,
            groups: None,
            layout: String::new(),
            notes: Vec::new(),
        }
    }

    /// A row's label, or else its number.
    pub fn row_name(&self, row: usize) -> String {
        let label =
            self.labels.as_ref().map(|labels| labels.get(row)).filter(|label| !label.is_empty());
        label.map_or_else(|| self.row_numbers[row].to_string(), str::to_string)
    }
}

pub fn read(mut source: Source, options: &Options) -> Result<Table> {
    let mut text = String::new();
    while !source.is_finished() && dialect::sample(&text).len() == text.len() {
        source.read_block(&mut text)?;
    }
    let sample = dialect::sample(&text);
    if sample.bytes().filter(|&byte| byte == 0).count() * 50 > sample.len() {
        return Err(Error::new(
            "this does not look like text: it is full of zero bytes",
            "Save the table as CSV. If it is UTF-16 with no byte-order mark, pass --encoding \
             utf-16le.",
        ));
    }
    let (delimiter, rows) = dialect::split(sample, options.delimiter)?;
    let head = head::Head::find(&rows, delimiter, options)?;
    let plan = columns::Plan::new(&head, options)?;
    let body = body::read(&mut source, text, &head, &plan)?;

    let mut notes = Vec::new();
    if source.replaced {
        notes.push(format!(
            "Some bytes are not valid {}, so a name may look wrong. If the file came from Excel, \
             try --encoding windows-1252.",
            source.encoding()
        ));
    }
    notes.extend(head.notes.iter().chain(&plan.notes).cloned());
    Ok(tidy::table(body, &head, &plan, notes))
}

#[cfg(test)]
mod tests;
