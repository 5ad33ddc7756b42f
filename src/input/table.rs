//! Tables as courses ship them. `docs/input.md` lists what is understood.
//!
//! A sample from the top of the file settles the [`dialect`] and the [`head`]. The [`body`] is
//! then read in one pass, and [`tidy`] drops what cannot be used. Whatever was assumed or left
//! out goes into the notes. An [`array`](mod@array), or a [`pasted`] or LaTeX table, is first
//! rewritten with tabs between its cells.

mod array;
mod body;
mod columns;
mod dialect;
mod head;
mod kind;
mod label;
mod numbered;
mod options;
mod pasted;
mod records;
mod summary;
mod texts;
mod tidy;
mod top;
mod usable;
mod value;

pub use columns::default_name;
pub use options::{Header, Options, Purpose, SHORTER_SIDE, matrix_too_large};
pub use records::Delimiter;
pub use texts::Texts;
pub use usable::Table;
pub use value::Decimal;

use super::latex;
use super::source::{Limit, Source, with_plain_line_ends};
use crate::error::{Error, Result};
use head::{Head, Origin};

pub fn read(mut source: Source, options: &Options) -> Result<Table> {
    let (text, head) = find_head(&mut source, options)?;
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
    tidy::table(body, &head, &plan, notes)
}

/// The name of each column of the file, and whether it holds text.
pub fn headings(mut source: Source, options: &Options) -> Result<Vec<(String, bool)>> {
    let columns = find_head(&mut source, options)?.1.columns.into_iter().enumerate();
    let named = |j: usize, name: Option<String>| name.unwrap_or_else(|| default_name(j));
    Ok(columns.map(|(j, column)| (named(j, column.name), column.kind.is_text())).collect())
}

/// Reads enough to know how to read the rest, and gives the text so far, as rows of cells.
fn find_head(source: &mut Source, options: &Options) -> Result<(String, Head)> {
    let mut text = after_skipping(source, options.skip)?;
    while !source.is_finished() && dialect::sample(&text).len() == text.len() {
        source.read_block(&mut text)?;
    }
    let sample = dialect::sample(&text);
    refuse_zero_bytes(sample)?;

    let mut origin = Origin::Delimited;
    if options.delimiter.is_none() {
        if latex::is_table(sample) {
            (text, origin) = (latex::tabular_as_tabs(&all_of(text, source)?), Origin::Latex);
        } else if array::is_array(sample, options.purpose == Purpose::ColumnsAreObservations) {
            return array::read(&all_of(text, source)?);
        } else if text.len() <= pasted::LONGEST
            && let Some(rewritten) = pasted::as_tabs(&with_plain_line_ends(&text))?
        {
            (text, origin) = rewritten;
        }
    }
    let known =
        if origin == Origin::Delimited { options.delimiter } else { Some(Delimiter::Char(b'\t')) };
    let (delimiter, mut rows) = dialect::split(dialect::sample(&text), known)?;
    if let Some(name) = options.group_row() {
        rows.retain(|row| !columns::names_row(name, row.line, row.cell(0)));
    }
    let head = Head { origin, ..Head::find(&rows, delimiter, options)? };
    Ok((text, head))
}

/// The text so far with its first `count` lines emptied, so that the others keep their numbers.
fn after_skipping(source: &mut Source, count: usize) -> Result<String> {
    let mut text = String::new();
    if count == 0 {
        return Ok(text);
    }
    let mut lines = 0;
    while !source.is_finished() && lines <= count {
        let known = text.len();
        source.read_block(&mut text)?;
        lines += records::line_ends(&text[known..]);
    }
    let is_end = |&(at, end): &(usize, &str)| end == "\n" || !text[at + 1..].starts_with('\n');
    let rest = text
        .match_indices(['\n', '\r'])
        .filter(is_end)
        .nth(count - 1)
        .map(|(at, _)| &text[at + 1..]);
    let rest =
        rest.filter(|rest| !(source.is_finished() && rest.trim().is_empty())).ok_or_else(|| {
            Error::new(
                format!("--skip {count} leaves nothing to read"),
                "Skip only the lines above the table.",
            )
        })?;
    Ok("\n".repeat(count) + rest)
}

fn all_of(mut text: String, source: &mut Source) -> Result<String> {
    while !source.is_finished() {
        source.read_block(&mut text)?;
        Limit::PASTED.admit(text.len() as u64)?;
    }
    Ok(with_plain_line_ends(&text).into())
}

fn refuse_zero_bytes(sample: &str) -> Result<()> {
    if sample.bytes().filter(|&byte| byte == 0).count() * 50 > sample.len() {
        return Err(Error::new(
            "this does not look like text: it is full of zero bytes",
            "Save the table as CSV. If it is UTF-16 with no byte-order mark, pass --encoding \
             utf-16le.",
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
