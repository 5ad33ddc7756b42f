//! Sorts the first rows of a table into titles, headers and data.

use super::dialect::{self, Row, is_quantity};
use super::kind::{Kind, kind};
use super::numbered::{Candidate, Role};
use super::records::Delimiter;
use super::{Header, Options, Purpose, value};
use crate::error::{Error, Result};
use crate::words::{listed, quoted};

/// Positions among the rows of the sample.
pub struct Top {
    pub header: Option<usize>,
    /// A row of numbers, such as years, that adds to the header.
    pub second_header: Option<usize>,
    pub first_data: usize,
    /// How many cells most rows have.
    pub width: usize,
    pub notes: Vec<String>,
    /// The columns that mostly hold numbers.
    numeric: Vec<usize>,
}

impl Top {
    pub fn find(rows: &[Row], delimiter: Delimiter, options: &Options) -> Result<Self> {
        let width = dialect::usual_width(rows);
        let regular: Vec<&Row> =
            rows.iter().filter(|row| row.cells.len() == width && row.numbers() > 0).collect();
        let numeric = (0..width).filter(|&j| kind(&regular, j) == Kind::Numbers).collect();
        let mut top = Self {
            header: None,
            second_header: None,
            first_data: 0,
            width,
            notes: Vec::new(),
            numeric,
        };

        let first_solid =
            rows.iter().position(|row| top.is_solid(row)).ok_or_else(|| no_numbers(rows))?;
        let worded = worded_header(&rows[..first_solid], width, delimiter);
        top.header = match options.header {
            Some(Header::Absent) => None,
            Some(Header::Present) => worded.or(Some(first_solid)),
            None => worded.or_else(|| {
                top.is_numbered_header(&rows[first_solid..], options.purpose).then_some(first_solid)
            }),
        };

        let after_header = top.header.map_or(0, |at| at + 1);
        let first_data = (after_header..first_solid).find(|&at| top.is_data(&rows[at], options));
        top.first_data = first_data.unwrap_or(first_solid.max(after_header));
        top.note_skipped(rows);
        if worded.is_some() && top.header.is_some() && options.purpose != Purpose::Matrix {
            top.find_second_header(rows, options);
        }
        if top.first_data < rows.len() { Ok(top) } else { Err(no_numbers(rows)) }
    }

    /// Whether a row has numbers in at least half of the columns that should.
    fn is_solid(&self, row: &Row) -> bool {
        let numbers = self.numeric.iter().filter(|&&j| is_quantity(row.cell(j))).count();
        2 * numbers >= self.numeric.len().max(1)
            && (row.cells.len() >= self.width || numbers == self.numeric.len())
    }

    /// Above the header is a title. Below it, only words alone are passed over, as units are.
    fn is_data(&self, row: &Row, options: &Options) -> bool {
        let cells = || self.numeric.iter().map(|&j| row.cell(j));
        match (self.header, options.header) {
            (Some(_), _) => row.numbers() > 0 || cells().all(value::is_missing),
            (None, Some(_)) => row.filled_width() == self.width,
            (None, None) => {
                row.cells.len() >= self.width
                    && row.numbers() > 0
                    && cells().all(|cell| is_quantity(cell) || value::is_missing(cell))
            }
        }
    }

    fn is_numbered_header(&mut self, rows: &[Row], purpose: Purpose) -> bool {
        let role = match Candidate::first_of(rows, &self.numeric) {
            Some(first) if purpose != Purpose::Matrix => first.role(),
            Some(first) if first.has_empty_corner() => Role::Header,
            _ => Role::Data,
        };
        let line = rows[0].line;
        self.notes.extend(match role {
            Role::Header => Some(format!(
                "Line {line} holds numbers but looks like a header, and was read as one; \
                 --no-header reads it as data."
            )),
            Role::Doubtful => Some(format!(
                "Line {line} was read as data, though it is unlike the rows below; --header reads \
                 it as their names."
            )),
            Role::Data => None,
        });
        role == Role::Header
    }

    /// `--header` says that there is only one.
    fn find_second_header(&mut self, rows: &[Row], options: &Options) {
        let Some(first) = Candidate::first_of(&rows[self.first_data..], &self.numeric) else {
            return;
        };
        let line = rows[self.first_data].line;
        match first.role_as_second() {
            Role::Header if options.header.is_none() => {
                self.notes.push(format!(
                    "Line {line} holds numbers but looks like a second row of the header, and was \
                     read as one; --header reads it as data."
                ));
                self.second_header = Some(self.first_data);
                self.first_data += 1;
            }
            Role::Data => {}
            _ => self.notes.push(format!(
                "Line {line} was read as data, though it may be a second row of the header. If it \
                 is one, delete it."
            )),
        }
    }

    fn note_skipped(&mut self, rows: &[Row]) {
        let skipped: Vec<&Row> = (0..self.first_data)
            .filter(|&at| Some(at) != self.header)
            .map(|at| &rows[at])
            .collect();
        let Some(first) = skipped.first() else { return };
        let (lines, verb) = if skipped.len() == 1 { ("Line", "was") } else { ("Lines", "were") };
        let text = quoted(first.cells[..first.filled_width()].join(" ").trim());
        let numbers = listed(skipped.iter().map(|row| row.line));
        self.notes.push(format!("{lines} {numbers} ({text}) {verb} skipped as titles or units."));
    }
}

fn no_numbers(rows: &[Row]) -> Error {
    if rows.is_empty() {
        return Error::new("the file is empty", "Give a table with a row for each observation.");
    }
    Error::new(
        "found no rows of numbers",
        "Give a table with a row for each observation. If it is one, name its --delimiter.",
    )
}

/// Of the rows above the data, the first with the most words in it. A title has few cells, or, if
/// spaces split it, any number.
fn worded_header(above: &[Row], width: usize, delimiter: Delimiter) -> Option<usize> {
    let words = |row: &Row| {
        row.cells
            .iter()
            .filter(|cell| !cell.is_empty() && !is_quantity(cell) && !value::is_missing(cell))
            .count()
    };
    // A tibble's `<dbl>`.
    let is_of_types =
        |row: &Row| row.cells.iter().all(|cell| cell.starts_with('<') && cell.ends_with('>'));
    let fits = |row: &Row| row.filled_width() <= width + 1 && row.cells.len() + 1 >= width;
    let candidates = || {
        above
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, row)| words(row) > row.numbers() || (words(row) > 1 && fits(row)))
    };
    let plausible = candidates()
        .filter(|(_, row)| !is_of_types(row))
        .filter(|(_, row)| fits(row) && (words(row) > 1 || width <= 2));
    let best = match delimiter {
        Delimiter::Char(_) if width > 1 => {
            plausible.max_by_key(|(_, row)| (words(row).min(width), row.cells.len() >= width))
        }
        _ => plausible.into_iter().next(),
    };
    // A row of several names that does not fit is a fault to report, not a title to skip.
    let misfit = candidates()
        .next()
        .filter(|(_, row)| words(row) > 1 && matches!(delimiter, Delimiter::Char(_)));
    best.or(misfit).map(|(at, _)| at)
}
