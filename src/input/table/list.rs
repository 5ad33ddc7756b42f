//! A table of text, such as a class list: the first two stages, with every cell kept as it is.

use super::cells::records::{self, Separator};
use super::cells::row::Row;
use super::cells::{self, TableForm, separator};
use super::options::{Delimiter, TableOptions};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::lists::CollectVec;
use crate::words::counted;

/// The header may stand under a title of so many rows.
const MOST_TITLES: usize = 10;

pub struct List {
    /// The header and the rows below it, all of one width.
    pub rows: Vec<Vec<String>>,
    /// What to write between its cells.
    pub delimiter: u8,
}

impl List {
    pub const LIMIT: Limit = Limit { bytes: 1 << 24, name: "16 MB for a list" };

    /// The header is the first row that has the most cells of which `is_heading` is true. With no
    /// such row, there is no list.
    pub fn read(mut source: Source, is_heading: fn(&str) -> bool) -> Result<Option<Self>> {
        // Any delimiter will do to say that this is no array or printout.
        let options =
            TableOptions { delimiter: Some(Delimiter::Spaces), ..TableOptions::default() };
        let (mut text, form) = cells::as_lines(&mut source, &options)?;
        while !source.is_finished() {
            source.read_block(&mut text)?;
        }
        if source.replaced || text.contains('\0') {
            return Err(Error::new(
                "the list is not UTF-8 text, so its names would be garbled",
                "Use the file as it was exported, or save it from Excel as \"CSV UTF-8\".",
            ));
        }
        let mark = if form == TableForm::Text { separator::mark_of_text(&text) } else { b'\t' };
        let (rows, outcome) = records::rows(&text, &Separator::Mark(mark));
        outcome?;

        let headings = |at: &usize| rows[*at].filled().filter(|cell| is_heading(cell)).count();
        let header = (0..rows.len().min(MOST_TITLES + 1)).rev().max_by_key(headings);
        let Some(header) = header.filter(|at| headings(at) > 0) else { return Ok(None) };
        let delimiter = if form == TableForm::Text { mark } else { b',' };
        Ok(Some(Self { rows: rectangle(&rows[header..])?, delimiter }))
    }
}

/// A cell out of place would give somebody another's marks, so it is refused.
fn rectangle(rows: &[Row]) -> Result<Vec<Vec<String>>> {
    let width = rows[0].cells.len();
    List::LIMIT.admit(width as u64 * rows.len() as u64)?;
    let mut padded = Vec::new();
    for row in rows {
        if row.filled_width() > width {
            let (cells, headings) = (counted(row.cells.len(), "cell"), counted(width, "heading"));
            let remedy = "Put quotes round a name that has a comma in it, or head every column.";
            let error = Error::new(format!("this row has {cells} under {headings}"), remedy);
            return Err(error.on_line(row.line));
        }
        padded.push((0..width).map(|j| row.cell(j).to_string()).collect_vec());
    }
    Ok(padded)
}
