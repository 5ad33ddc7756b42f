//! Stage 1: text, arrays, LaTeX and workbooks, as rows of cells.

mod aligned;
pub mod array;
pub mod printout;
pub mod records;
pub mod row;
pub mod separator;
mod spaces;
#[cfg(feature = "workbooks")]
mod workbook;

use super::options::{Delimiter, TableOptions};
use crate::error::{Choice, Error, Result};
use crate::input::source::{Limit, Source, with_plain_line_ends};
use crate::input::{archive, latex};
use records::Separator;
use row::Row;
#[cfg(feature = "workbooks")]
use workbook::read as read_workbook;

/// The sample has at least this many bytes and lines, if the file does.
const SAMPLE_BYTES: usize = 1 << 15;
const SAMPLE_LINES: usize = 12;

/// The start of a table as rows, and what is needed to cut the rest.
pub struct Cells {
    /// All that has been read so far.
    pub text: String,
    pub form: TableForm,
    pub separator: Separator,
    /// The first rows that are not blank.
    pub sample: Vec<Row>,
}

/// What the table was, before it became lines of cells.
#[derive(Clone, Debug, PartialEq)]
pub enum TableForm {
    Text,
    Latex,
    /// Its rows have no lines of their own. `digit` is the place value of its finest last digit.
    Array {
        has_header: bool,
        digit: Option<f64>,
    },
    Workbook {
        sheet: String,
    },
}

impl TableForm {
    /// What the number of a row counts.
    pub fn line(&self) -> &'static str {
        if matches!(self, Self::Text | Self::Latex) { "line" } else { "row" }
    }
}

pub fn read(source: &mut Source, options: &TableOptions) -> Result<Cells> {
    let (text, form) = as_lines(source, options)?;
    let delimiter =
        if form == TableForm::Text { options.delimiter } else { Some(Delimiter::Mark(b'\t')) };
    let (separator, mut sample) =
        separator::split(&with_plain_line_ends(sample(&text)), delimiter)?;
    sample.retain(|row| !options.drop_lines.contains(row.line));
    Ok(Cells { text, form, separator, sample })
}

/// Every row of a table that has been read whole, and not only those of its sample.
pub fn all_rows(cells: &Cells) -> Result<Vec<Row>> {
    if sample(&cells.text).len() == cells.text.len() {
        return Ok(cells.sample.clone());
    }
    let delimiter = (cells.form != TableForm::Text).then_some(Delimiter::Mark(b'\t'));
    Ok(separator::split(&cells.text, delimiter)?.1)
}

/// The text of the table so far, with a line for each row.
pub fn as_lines(source: &mut Source, options: &TableOptions) -> Result<(String, TableForm)> {
    if let Some(bytes) = source.archive()? {
        // The library for workbooks would unpack an archive of any size.
        archive::unpack(&bytes, u64::MAX)?;
        let (sheet, text) = read_workbook(&bytes, options.sheet.as_deref())?;
        return Ok((skipping(text, source, options.skip)?, TableForm::Workbook { sheet }));
    }
    if options.sheet.is_some() {
        return Err(Error::new("it is for a workbook, and this is text", "Leave it out.")
            .for_option("sheet"));
    }
    let mut text = skipping(String::new(), source, options.skip)?;
    while !source.is_finished() && sample(&text).len() == text.len() {
        source.read_block(&mut text)?;
        // An array may be one long line, which is no reason to hold a gigabyte of it.
        if text.trim_start().starts_with('[') {
            Limit::PASTED.admit(text.len() as u64)?;
        }
    }
    refuse_zero_bytes(sample(&text))?;
    if options.delimiter.is_some() {
        return Ok((text, TableForm::Text));
    }
    let start = with_plain_line_ends(sample(&text));
    let (is_latex, is_array) = (latex::is_table(&start), array::is_array(&start, options));
    if is_latex {
        return Ok((latex::tabular_as_tabs(&all_of(text, source)?), TableForm::Latex));
    }
    if !is_array && (text.len() > printout::LONGEST || !source.is_finished()) {
        return Ok((text, TableForm::Text));
    }

    let text = all_of(text, source)?;
    let text = if is_array { text } else { array::without_numbering(&text).unwrap_or(text) };
    if let Some(rows) = headed_on_one_line(&text) {
        return Ok((rows, TableForm::Text));
    }
    if is_array || array::is_notation(&text, options) {
        match array::read(&text, options) {
            Ok(array::Array { text, has_header, digit }) => {
                return Ok((text, TableForm::Array { has_header, digit }));
            }
            Err(fault) if is_array || (options.is_typed && !could_be_saved(&text)) => {
                return Err(fault);
            }
            Err(_) => {}
        }
    }
    Ok((printout::unwrapped(&text)?, TableForm::Text))
}

#[cfg(not(feature = "workbooks"))]
fn read_workbook(_bytes: &[u8], _sheet: Option<&str>) -> Result<(String, String)> {
    Err(Error::new(
        "this is a workbook (.xlsx or .ods) or another zip archive, and this build reads only text",
        "Save the sheet as CSV, or build with workbooks: `cargo run --features workbooks -- …`, or \
         `cargo install --path . --features workbooks`.",
    ))
}

/// `x y; 1 2; 3 4`, with a line for each row.
fn headed_on_one_line(text: &str) -> Option<String> {
    let line = text.trim();
    let is_headed = line.starts_with(char::is_alphabetic) && !line.starts_with("sqrt");
    let has_rows = line.contains(';') && line.split(';').all(|row| row.trim().contains([' ', ',']));
    (is_headed && has_rows && !line.contains(['\n', '(', '[', '=', '#']))
        .then(|| line.replace(';', "\n"))
}

/// Whether bare numbers that the grammar refuses may still be a table as a program saves one.
fn could_be_saved(text: &str) -> bool {
    text.trim().contains('\n')
        && !text.contains(['(', '[', '√', '_'])
        && !text.contains("; ")
        && !text.contains(" - ")
}

fn sample(text: &str) -> &str {
    let mut line_ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
    let mut filled = line_ends.by_ref().filter(|&at| at > 0 && !text[..at].ends_with(['\n', '\r']));
    let enough_lines = filled.nth(SAMPLE_LINES).unwrap_or(text.len());
    let blank_start = text.len() - text.trim_start().len();
    let length = records::whole_rows(text, enough_lines.max(blank_start + SAMPLE_BYTES));
    &text[..length.unwrap_or(text.len())]
}

/// The text so far with its first `count` lines emptied, so that the others keep their numbers.
fn skipping(mut text: String, source: &mut Source, count: usize) -> Result<String> {
    if count == 0 {
        return Ok(text);
    }
    let mut lines = records::line_ends(&text);
    while !source.is_finished() && lines <= count {
        let known = text.len();
        source.read_block(&mut text)?;
        lines += records::line_ends(&text[known..]);
    }
    let is_end = |&(at, end): &(usize, &str)| end == "\n" || !text[at + 1..].starts_with('\n');
    let last_skipped = text.match_indices(['\n', '\r']).filter(is_end).nth(count - 1);
    let rest = last_skipped.map_or("", |(at, _)| &text[at + 1..]);
    if source.is_finished() && rest.trim().is_empty() {
        let cause = format!("skipping {count} lines leaves nothing to read");
        return Err(Error::new(cause, "Skip only the lines above the table.").for_option("skip"));
    }
    Ok("\n".repeat(count) + rest)
}

fn all_of(mut text: String, source: &mut Source) -> Result<String> {
    Limit::PASTED.admit(text.len() as u64)?;
    while !source.is_finished() {
        source.read_block(&mut text)?;
        Limit::PASTED.admit(text.len() as u64)?;
    }
    if text.contains('\r') {
        text = with_plain_line_ends(&text).into();
    }
    Ok(text)
}

fn refuse_zero_bytes(sample: &str) -> Result<()> {
    const ONE_IN: usize = 50;
    if sample.bytes().filter(|&byte| byte == 0).count() * ONE_IN <= sample.len() {
        return Ok(());
    }
    let cause = "this does not look like text: it is full of zero bytes";
    let utf16 = Choice::new("it is UTF-16", "encoding", "utf-16le");
    Err(Error::new(cause, "Save the table as CSV.").or(utf16))
}
