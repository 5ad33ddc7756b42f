//! The top of a table: titles, the header, and what kind of thing each column holds.

use std::collections::HashSet;

use super::dialect::{self, Row, is_quantity};
use super::records::Delimiter;
use super::value::{self, Decimal};
use super::{Header, Options, Purpose};
use crate::error::{Error, Result};
use crate::words::{capitalised, counted, listed, quoted};

#[derive(Clone, Debug)]
pub struct Head {
    pub delimiter: Delimiter,
    pub decimal: Option<Decimal>,
    pub header_line: Option<usize>,
    /// The data starts on this line.
    pub first_line: usize,
    pub columns: Vec<Column>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: Option<String>,
    pub kind: Kind,
    /// The unit that its numbers are written with.
    pub unit: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Numbers,
    /// Text that tells the rows apart, or numbers in a column with no heading that do.
    Names,
    /// Text that repeats.
    Classes,
    /// Nothing, as far as the sample shows.
    Empty,
}

impl Head {
    pub fn find(rows: &[Row], delimiter: Delimiter, options: &Options) -> Result<Self> {
        let width = dialect::usual_width(rows);
        let regular: Vec<&Row> =
            rows.iter().filter(|row| row.cells.len() == width && row.numbers() > 0).collect();
        let numeric: Vec<usize> =
            (0..width).filter(|&j| kind(&regular, j) == Kind::Numbers).collect();
        let is_solid = |row: &Row| {
            let numbers = numeric.iter().filter(|&&j| is_quantity(row.cell(j))).count();
            2 * numbers >= numeric.len().max(1)
                && (row.cells.len() >= width || numbers == numeric.len())
        };
        let first_solid = rows.iter().position(is_solid).ok_or_else(|| no_numbers(rows))?;

        let mut notes = Vec::new();
        let header = match options.header {
            Some(Header::Absent) => None,
            Some(Header::Present) => {
                worded_header(&rows[..first_solid], width, delimiter).or(Some(first_solid))
            }
            None => worded_header(&rows[..first_solid], width, delimiter).or_else(|| {
                let numbered = is_numbered_header(&rows[first_solid..], &numeric, options.purpose)
                    .then_some(first_solid)?;
                notes.push(format!(
                    "Line {} holds numbers but looks like a header, and was read as one; \
                     --no-header reads it as data.",
                    rows[numbered].line
                ));
                Some(numbered)
            }),
        };

        // Above the header is a title. Below it, only words alone are passed over, as units are.
        let after_header = header.map_or(0, |at| at + 1);
        let is_data = |row: &Row| match (header, options.header) {
            (Some(_), _) => {
                row.numbers() > 0 || numeric.iter().all(|&j| value::is_missing(row.cell(j)))
            }
            (None, Some(_)) => row.filled_width() == width,
            (None, None) => {
                row.cells.len() >= width
                    && numeric
                        .iter()
                        .all(|&j| is_quantity(row.cell(j)) || value::is_missing(row.cell(j)))
                    && row.numbers() > 0
            }
        };
        let start = (after_header..first_solid)
            .find(|&at| is_data(&rows[at]))
            .unwrap_or(first_solid.max(after_header));
        let skipped: Vec<&Row> =
            (0..start).filter(|&at| Some(at) != header).map(|at| &rows[at]).collect();
        if let Some(first) = skipped.first() {
            let (lines, verb) =
                if skipped.len() == 1 { ("Line", "was") } else { ("Lines", "were") };
            let text = quoted(first.cells[..first.filled_width()].join(" ").trim());
            notes.push(format!(
                "{lines} {} ({text}) {verb} skipped as titles or units.",
                listed(skipped.iter().map(|row| row.line))
            ));
        }

        let data: Vec<&Row> = rows[start..].iter().filter(|row| row.numbers() > 0).collect();
        let first_line = rows.get(start).ok_or_else(|| no_numbers(rows))?.line;
        let filled = data
            .iter()
            .map(|row| row.filled_width())
            .filter(|&filled| filled <= width)
            .max()
            .unwrap_or(width);
        let width = header.map_or(filled, |at| filled.max(rows[at].filled_width().min(width)));
        let mut columns: Vec<Column> = (0..width)
            .map(|j| Column { name: None, kind: kind(&data, j), unit: unit(&data, j) })
            .collect();
        if let Some(header) = header.map(|at| &rows[at]) {
            name_columns(&mut columns, header, &data, delimiter, &mut notes)
                .map_err(|error| error.on_line(header.line))?;
        }

        let numbers = || (0..width).filter(|&j| columns[j].kind == Kind::Numbers);
        let bare = |row: &Row, j: usize| {
            columns[j]
                .unit
                .as_ref()
                .map_or(row.cell(j).to_string(), |unit| value::without_unit(row.cell(j), unit))
        };
        let decimal = match options.decimal {
            None => dialect::decimal(
                &data
                    .iter()
                    .flat_map(|row| numbers().map(|j| (row.line, j, bare(row, j))))
                    .collect::<Vec<_>>(),
                delimiter,
            )?,
            chosen => chosen,
        };
        Ok(Self {
            delimiter,
            decimal,
            header_line: header.map(|at| rows[at].line),
            first_line,
            columns,
            notes,
        })
    }

    /// How the file is laid out, as a phrase.
    pub fn layout(&self) -> String {
        let commas = if self.decimal == Some(Decimal::Comma) { "decimal commas and " } else { "" };
        let header =
            self.header_line.map_or("no header".into(), |line| format!("a header on line {line}"));
        format!("separated by {}, with {commas}{header}", self.delimiter.name())
    }
}

fn no_numbers(rows: &[Row]) -> Error {
    match rows.is_empty() {
        true => Error::new("the file is empty", "Give a table with a row for each observation."),
        false => Error::new(
            "found no rows of numbers",
            "Give a table with a row for each observation. If it is one, name its --delimiter.",
        ),
    }
}

/// A column is numeric when most of it is, so that a stray word is reported, not taken for a label.
fn kind(rows: &[&Row], column: usize) -> Kind {
    let cells: Vec<&str> =
        rows.iter().map(|row| row.cell(column)).filter(|cell| !value::is_missing(cell)).collect();
    match () {
        () if cells.is_empty() => Kind::Empty,
        () if 2 * cells.iter().filter(|cell| is_quantity(cell)).count() >= cells.len() => {
            Kind::Numbers
        }
        () if 3 * cells.iter().collect::<HashSet<_>>().len() > 2 * cells.len() => Kind::Names,
        () => Kind::Classes,
    }
}

fn unit(rows: &[&Row], column: usize) -> Option<String> {
    let cells = || rows.iter().map(|row| row.cell(column)).filter(|cell| !value::is_missing(cell));
    let first = value::unit(cells().next()?)?;
    (2 * cells().filter(|cell| value::unit(cell) == Some(first)).count() > cells().count())
        .then(|| first.to_string())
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
    let fits = |row: &Row| row.filled_width() <= width + 1 && row.cells.len() + 1 >= width;
    let candidates = || {
        above
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, row)| words(row) > row.numbers() || (words(row) > 1 && fits(row)))
    };
    let plausible = candidates().filter(|(_, row)| fits(row) && (words(row) > 1 || width <= 2));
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

/// Years, wavelengths or pandas' 0, 1, 2, … over columns that hold other things.
fn is_numbered_header(rows: &[Row], numeric: &[usize], purpose: Purpose) -> bool {
    let [first, below @ ..] = rows else { return false };
    let has_corner = first.cell(0).is_empty()
        && first.filled_width() > 1
        && is_an_index(&below.iter().collect::<Vec<_>>());
    let numbers = |row: &Row| {
        numeric.iter().filter_map(|&j| row.cell(j).parse::<f64>().ok()).collect::<Vec<_>>()
    };
    let steps_evenly = |values: &[f64]| {
        values.len() > 1
            && values[1] > values[0]
            && values.windows(2).all(|pair| pair[1] - pair[0] == values[1] - values[0])
    };
    let is_year = |value: &f64| value.fract() == 0.0 && (1800.0..=2100.0).contains(value);
    let (top, rest) = (numbers(first), below.iter().map(numbers).collect::<Vec<_>>());
    let cells_below = || rest.iter().flatten();

    let has_labels = numeric.len() < first.filled_width();
    let years = !top.is_empty()
        && (top.len() > 1 || has_labels)
        && top.iter().all(is_year)
        && top.is_sorted()
        && 2 * cells_below().filter(|value| is_year(value)).count() < cells_below().count();
    let counts_from_zero = top.first() == Some(&0.0)
        && top.get(1) == Some(&1.0)
        && cells_below().any(|value| value.fract() != 0.0);
    let series = steps_evenly(&top)
        && !rest.iter().any(|row| steps_evenly(row) && row.len() > 2)
        && ((counts_from_zero && top.len() > 2) || (has_labels && top.len() > 4));
    has_corner || (purpose != Purpose::Matrix && (years || series))
}

/// Whether the first column could be row names: words, or whole numbers that all differ.
fn is_an_index(rows: &[&Row]) -> bool {
    let firsts = || rows.iter().map(|row| row.cell(0));
    let numbered = || {
        firsts().all(|cell| cell.parse::<u64>().is_ok())
            && firsts().collect::<HashSet<_>>().len() == rows.len()
    };
    !firsts().any(str::is_empty) && (kind(rows, 0) != Kind::Numbers || numbered())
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
