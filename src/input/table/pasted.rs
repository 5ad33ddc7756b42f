//! Tables that were written for people to read, as rows with tabs between their cells. Each row
//! stays on its line.

use super::dialect;
use super::head::Origin;
use crate::error::Result;
use crate::input::frame;

/// Nothing longer is taken for a printout.
pub const LONGEST: usize = 1 << 20;

/// A printed data frame or a Markdown table, if the text is one.
pub fn as_tabs(text: &str) -> Result<Option<(String, Origin)>> {
    if text.lines().any(says_more_is_hidden) {
        return Err(dialect::abridged());
    }
    let frame = || frame::rows(text.lines()).filter(|_| !text.contains("\" "));
    let framed = || Some((on_their_lines(frame()?), Origin::Frame));
    Ok(between_bars(text).map(|rows| (on_their_lines(rows), Origin::Markdown)).or_else(framed))
}

/// What R prints in place of the rest of a long table.
fn says_more_is_hidden(line: &str) -> bool {
    let is_tibble = line.starts_with("# ℹ") || line.starts_with("# i ") || line.starts_with("# …");
    line.trim_start().starts_with("[ reached") || (is_tibble && line.contains(" more "))
}

/// The rows of a table whose lines start and end with a bar.
fn between_bars(text: &str) -> Option<Vec<frame::Row>> {
    let cells = |(index, line): (usize, &str)| {
        let inside = line.trim().strip_prefix('|')?.strip_suffix('|')?;
        Some((
            index,
            inside.split('|').map(|cell| cell.trim().trim_matches('*').to_string()).collect(),
        ))
    };
    let rows: Vec<frame::Row> = text.lines().enumerate().filter_map(cells).collect();
    let has_digit = |line: &str| line.contains(|c: char| c.is_ascii_digit());
    // A row that has lost a bar must not be lost with it.
    let has_stray_row = text
        .lines()
        .any(|line| line.contains('|') && has_digit(line) && cells((0, line)).is_none());
    (2 * rows.len() > text.lines().filter(|line| has_digit(line)).count() && !has_stray_row)
        .then_some(rows)
}

fn on_their_lines(rows: Vec<frame::Row>) -> String {
    let (mut text, mut written) = (String::new(), 0);
    for (index, cells) in rows {
        text += &"\n".repeat(index - written);
        text += &cells.join("\t");
        written = index;
    }
    text
}
