//! A table that is written as an array: NumPy's, MATLAB's, R's, or rows typed on one line.

use super::head::{Column, Head, Origin};
use super::kind::Kind;
use super::records::Delimiter;
use super::value::{self, Decimal};
use crate::error::Result;
use crate::input::notation::{self, Expected};

/// Whether text that starts like this is for the grammar of answers.
pub fn is_array(sample: &str, is_transposed: bool) -> bool {
    let is_aside = |line: &str| {
        line.is_empty()
            || ["#", "%", ">", "In [", "import ", "from "].iter().any(|mark| line.starts_with(mark))
    };
    let mut lines = sample.split(['\n', '\r']).map(str::trim).filter(|line| !is_aside(line));
    let (Some(first), second) = (lines.next(), lines.next()) else { return false };
    let first = first
        .strip_prefix("Out[")
        .and_then(|rest| rest.split_once("]:"))
        .map_or(first, |(_, rest)| rest.trim());
    let first = if first.is_empty() { second.unwrap_or_default() } else { first };

    let is_one_line = second.is_none()
        && first.contains(';')
        && (!is_transposed || first.split(';').any(|row| row.trim().contains(' ')));
    let is_matlab = first.strip_suffix(" =").is_some_and(is_identifier)
        || (first.starts_with("1.0e") && first.ends_with('*'))
        || first.starts_with("Columns 1 through");
    let is_latex = sample.contains("matrix}") && sample.contains("\\begin{");
    let is_typed_row = |line: &str| {
        line.strip_suffix(';').is_some_and(|row| {
            row.split_whitespace().count() > 1
                && row
                    .split_whitespace()
                    .all(|cell| cell.trim_end_matches(',').parse::<f64>().is_ok())
        })
    };
    is_one_line
        || is_typed_row(first)
        || is_matlab
        || is_latex
        || opens_array(first, second.unwrap_or_default())
}

fn is_identifier(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || "._".contains(c))
}

/// `[[1`, `X = [1`, `np.array([`, `matrix(c(` or `[,1]`, but not a header such as `[cm]`.
fn opens_array(line: &str, next: &str) -> bool {
    let named = line
        .split_once('=')
        .or(line.split_once("<-"))
        .filter(|(name, _)| is_identifier(name.trim()));
    let value = named.map_or(line, |(_, value)| value.trim());
    let Some((function, rest)) = value.split_once(['[', '(', '{']) else { return false };
    let inside = if rest.trim().is_empty() { next } else { rest }.trim_start();
    let is_nested = inside.starts_with(['[', '(', '{']) || inside.starts_with("c(");
    let starts_number = inside.starts_with(|c: char| c.is_ascii_digit() || "-−.,".contains(c));
    // `[1]` alone is a label or a footnote, and `(1.5)` a negative number.
    let has_cells = inside.split([']', ')', '}']).next().is_some_and(|cells| {
        cells.trim().contains([' ', ';'])
            || cells.contains(',') && !value.starts_with('(') && !cells.ends_with(',')
    });
    is_identifier(function) && (is_nested || (function.is_empty() && starts_number && has_cells))
}

/// The array as lines of cells with tabs between them, and how to read those.
pub fn read(text: &str) -> Result<(String, Head)> {
    let mut lines = notation::lines(text, Some(1));
    for line in &mut lines {
        line.text = with_gaps_blank(without_remark(&line.text));
    }
    let array = notation::labelled(lines, &Expected::TABLE)?;
    let column = |name: Option<&String>, kind| Column {
        name: name.cloned(),
        kind,
        unit: None,
        has_minus: false,
    };
    let stub = (!array.stubs.is_empty()).then(|| column(None, Kind::Names));
    let numbers = (0..array.values.columns()).map(|j| column(array.header.get(j), Kind::Numbers));
    let head = Head {
        origin: Origin::Array,
        delimiter: Delimiter::Char(b'\t'),
        decimal: Some(Decimal::Point),
        header_line: None,
        first_line: 1,
        columns: stub.into_iter().chain(numbers).collect(),
        notes: Vec::new(),
    };

    let mut rows = String::new();
    for (i, row) in array.values.each_row().enumerate() {
        let cells = row
            .iter()
            .map(|cell| cell.as_ref().map_or("NA".into(), |cell| format!("{:?}", cell.value)));
        let stub = array.stubs.get(i).map(|stub| stub.replace(['"', '\t'], " "));
        rows += &stub.into_iter().chain(cells).collect::<Vec<_>>().join("\t");
        rows.push('\n');
    }
    Ok((rows, head))
}

/// Leaves out Python's imports and MATLAB's comments.
fn without_remark(line: &str) -> &str {
    if line.starts_with("import ") || line.starts_with("from ") {
        return "";
    }
    let is_comment = |(before, after): &(&str, &str)| {
        before.trim().is_empty() || after.trim_start().starts_with(char::is_alphabetic)
    };
    line.split_once('%').filter(is_comment).map_or(line, |(before, _)| before)
}

/// `nan` and `NA` become the `_` of a cell that is not given.
fn with_gaps_blank(line: &str) -> String {
    let is_edge = |c: char| c.is_whitespace() || ",;[]()".contains(c);
    let mut blanked = String::with_capacity(line.len());
    for piece in line.split_inclusive(is_edge) {
        let word = piece.trim_end_matches(is_edge);
        let is_gap = word.starts_with(['n', 'N'])
            && value::is_missing(word.strip_prefix("np.").unwrap_or(word));
        blanked.extend([if is_gap { "_" } else { word }, &piece[word.len()..]]);
    }
    blanked
}
