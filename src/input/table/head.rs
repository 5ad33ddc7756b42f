//! How to read a table: where its data starts, its decimal mark, and each column's name and kind.

use std::collections::HashMap;

use super::Options;
use super::dialect::{self, Row};
use super::kind::{Kind, is_an_index, kind, unit};
use super::records::Delimiter;
use super::top::Top;
use super::value::{self, Decimal};
use crate::error::{Error, Result};
use crate::words::{capitalised, counted, listed};

#[derive(Clone, Debug)]
pub struct Head {
    pub origin: Origin,
    pub delimiter: Delimiter,
    pub decimal: Option<Decimal>,
    pub header_line: Option<usize>,
    /// The data starts on this line.
    pub first_line: usize,
    pub columns: Vec<Column>,
    pub notes: Vec<String>,
}

/// What the text was, before it became plain rows of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Delimited,
    Latex,
    Markdown,
    /// A data frame, as R and pandas print one.
    Frame,
    /// Its rows have no lines of their own.
    Array,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: Option<String>,
    pub kind: Kind,
    /// The unit that its numbers are written with.
    pub unit: Option<String>,
    /// Whether it has minus signs, in which case brackets mean something else.
    pub has_minus: bool,
}

impl Head {
    pub fn find(rows: &[Row], delimiter: Delimiter, options: &Options) -> Result<Self> {
        let top = Top::find(rows, delimiter, options)?;
        let header = top.header.map(|at| &rows[at]);
        let data: Vec<&Row> =
            rows[top.first_data..].iter().filter(|row| row.numbers() > 0).collect();
        let width = filled_width(&data, header, top.width);
        let is_hidden = |j: usize| data.iter().all(|row| value::is_ellipsis(row.cell(j)));
        if !matches!(delimiter, Delimiter::Char(_)) && (0..width).any(is_hidden) {
            return Err(dialect::abridged());
        }
        let mut columns: Vec<Column> = (0..width).map(|j| Column::of(&data, j)).collect();
        let mut notes = top.notes;
        if let Some(header) = header {
            name_columns(&mut columns, header, &data, delimiter, &mut notes)
                .map_err(|error| error.on_line(header.line))?;
        }
        if let Some(at) = top.second_header {
            add_to_names(&mut columns, &rows[at]);
        }
        let decimal = match options.decimal {
            None => dialect::decimal(&bare_numbers(&data, &columns), delimiter, &mut notes)?,
            chosen => chosen,
        };
        Ok(Self {
            origin: Origin::Delimited,
            delimiter,
            decimal,
            header_line: header.map(|header| header.line),
            first_line: rows[top.first_data].line,
            columns,
            notes,
        })
    }

    /// How the file is laid out, as a phrase.
    pub fn layout(&self) -> String {
        let form = match self.origin {
            Origin::Delimited => format!("separated by {}", self.delimiter.name()),
            Origin::Latex => "written in LaTeX".into(),
            Origin::Markdown => "drawn with bars".into(),
            Origin::Frame => "printed as a data frame".into(),
            Origin::Array => return "written as an array".into(),
        };
        let commas = if self.decimal == Some(Decimal::Comma) { "decimal commas and " } else { "" };
        let header =
            self.header_line.map_or("no header".into(), |line| format!("a header on line {line}"));
        format!("{form}, with {commas}{header}")
    }

    /// "line 3" or "lines 3 and 5".
    pub fn places(&self, lines: impl ExactSizeIterator<Item = usize>) -> String {
        let noun = if self.origin == Origin::Array { "row" } else { "line" };
        format!("{noun}{} {}", if lines.len() == 1 { "" } else { "s" }, listed(lines))
    }
}

impl Column {
    fn of(data: &[&Row], j: usize) -> Self {
        let has_minus = data
            .iter()
            .any(|row| row.cell(j).starts_with(['-', '−']) && !value::is_missing(row.cell(j)));
        Self { name: None, kind: kind(data, j), unit: unit(data, j), has_minus }
    }
}

/// The usual width, less any columns at the end that are empty throughout.
fn filled_width(data: &[&Row], header: Option<&Row>, usual: usize) -> usize {
    let widths = data.iter().map(|row| row.filled_width());
    let filled = widths.filter(|&filled| filled <= usual).max().unwrap_or(usual);
    header.map_or(filled, |header| filled.max(header.filled_width().min(usual)))
}

/// The line, column and text of each cell in the columns of numbers, without its unit.
fn bare_numbers(data: &[&Row], columns: &[Column]) -> Vec<(usize, usize, String)> {
    let mut cells = Vec::new();
    for row in data {
        for (j, column) in
            columns.iter().enumerate().filter(|(_, column)| column.kind == Kind::Numbers)
        {
            cells.push((
                row.line,
                j,
                value::without_unit(row.cell(j), column.unit.as_deref().unwrap_or("")),
            ));
        }
    }
    cells
}

/// A second row of the header completes the names that the first leaves blank or repeats.
fn add_to_names(columns: &mut [Column], second: &Row) {
    let mut counts: HashMap<Option<String>, usize> = HashMap::new();
    columns.iter().for_each(|column| *counts.entry(column.name.clone()).or_default() += 1);
    for (column, more) in columns.iter_mut().zip(&second.cells).filter(|(_, more)| !more.is_empty())
    {
        match &column.name {
            None => column.name = Some(more.clone()),
            Some(name) if counts[&column.name] > 1 => column.name = Some(format!("{name} {more}")),
            Some(_) => {}
        }
    }
}

fn name_columns(
    columns: &mut [Column],
    header: &Row,
    data: &[&Row],
    delimiter: Delimiter,
    notes: &mut Vec<String>,
) -> Result<()> {
    let width = columns.len();
    let mut names: Vec<&str> = header.cells
        [..header.filled_width().max(header.cells.len().min(width))]
        .iter()
        .map(String::as_str)
        .collect();
    if names.len() > width && names[0] == "#" {
        names.remove(0);
    }
    if names.iter().any(|name| value::is_ellipsis(name)) {
        return Err(dialect::abridged());
    }
    let mismatch =
        format!("the header has {}, but the rows have {width}", counted(names.len(), "cell"));
    if names.len() + 1 < width
        || names.len() > width + 1
        || (names.len() < width
            && delimiter == Delimiter::Char(b',')
            && has_split_numbers(data, width))
    {
        return Err(Error::new(
            mismatch,
            "Give each column one name. If numbers have commas inside them, put them in quotes or \
             name another --delimiter.",
        ));
    }
    if names.len() < width && is_an_index(data) {
        notes.push(
            "The header is one cell short, so the first column was taken as row names.".into(),
        );
        names.insert(0, "");
    } else if names.len() != width {
        notes.push(format!("{}, so the names were matched from the left.", capitalised(&mismatch)));
    }
    for (column, name) in columns.iter_mut().zip(&names) {
        let name = name.strip_prefix("# ").unwrap_or(name);
        column.name = (!name.is_empty() && name != "Unnamed: 0").then(|| name.to_string());
    }
    if width > 1 && columns[0].name.is_none() && is_an_index(data) {
        columns[0].kind = Kind::Names;
    }
    Ok(())
}

/// Whether two columns could be the halves of numbers such as 1,299 or 2,5, cut at their commas.
fn has_split_numbers(data: &[&Row], width: usize) -> bool {
    let digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
    let counts_rows = data.iter().zip(1..).all(|(row, number)| row.cell(0) == number.to_string());
    let halves = |j: usize, row: &Row| {
        digits(row.cell(j - 1).trim_start_matches('-'))
            && digits(row.cell(j))
            && (width == 2 || row.cell(j).len() == 3)
    };
    (width == 2 || !counts_rows || data.len() < 4)
        && kind(data, 0) == Kind::Numbers
        && (1..width).any(|j| data.iter().all(|row| halves(j, row)))
}
