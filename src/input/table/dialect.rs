//! Works out a file's delimiter and decimal mark from a sample of its rows.

use std::collections::{BTreeMap, HashSet};

use super::records::{self, Delimiter};
use super::value::{self, Decimal, Evidence};
use crate::error::{Error, Result};
use crate::words::quoted;

/// The sample has at least this many bytes and lines, if the file does.
const SAMPLE_BYTES: usize = 1 << 15;
const SAMPLE_LINES: usize = 12;

/// The likeliest first.
const DELIMITERS: [Delimiter; 6] = [
    Delimiter::Char(b'\t'),
    Delimiter::Char(b';'),
    Delimiter::Char(b','),
    Delimiter::Char(b'|'),
    Delimiter::Spaces,
    Delimiter::WideSpaces,
];

/// A row of the sample that is not blank.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// How many cells it has, up to the last that is not empty.
    pub fn filled_width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| is_quantity(cell)).count()
    }
}

/// A number, with or without a unit.
pub fn is_quantity(cell: &str) -> bool {
    value::looks_numeric(cell) || value::unit(cell).is_some()
}

pub fn sample(text: &str) -> &str {
    let line_ends = text
        .match_indices(['\n', '\r'])
        .filter(|&(at, _)| at > 0 && !text[..at].ends_with(['\n', '\r']));
    let enough_lines = line_ends.map(|(at, _)| at).nth(SAMPLE_LINES).unwrap_or(text.len());
    &text[..records::whole_rows(text, enough_lines.max(SAMPLE_BYTES)).unwrap_or(text.len())]
}

/// Splits the sample by the delimiter that finds the most numbers in rows of one width.
pub fn split(sample: &str, chosen: Option<Delimiter>) -> Result<(Delimiter, Vec<Row>)> {
    let occurs = |delimiter: &Delimiter| match *delimiter {
        Delimiter::Char(separator) => separator == b',' || sample.contains(separator as char),
        _ => sample.contains([' ', '\t']),
    };
    let candidates: Vec<Delimiter> = chosen
        .map_or_else(|| DELIMITERS.into_iter().filter(occurs).collect(), |chosen| vec![chosen]);
    let attempt = |delimiter: Delimiter| {
        let mut rows = Vec::new();
        let outcome =
            records::visit(sample, 1, delimiter, |line, cells| {
                rows.extend((!records::is_blank(cells)).then(|| Row {
                    line,
                    cells: cells.iter().map(|cell| cell.to_string()).collect(),
                }));
                Ok(())
            });
        (merit(&rows), delimiter, outcome.map(|()| rows))
    };
    let attempts: Vec<_> = candidates.into_iter().map(attempt).collect();
    // Rows after a broken quote are lost, which would make a wrong delimiter look as good.
    let broken = attempts
        .iter()
        .find_map(|(merit, _, outcome)| Some((*merit, outcome.as_ref().err()?.clone())));
    let best = attempts.into_iter().reduce(|best, next| if next.0 > best.0 { next } else { best });
    match (best, broken) {
        (Some((merit, ..)), Some((theirs, error))) if merit.0 <= theirs.0 => Err(error),
        (Some((_, delimiter, rows)), _) => Ok((delimiter, rows?)),
        (None, _) => Ok((Delimiter::Char(b','), Vec::new())),
    }
}

/// The numbers in rows of the usual width, their share of those rows' cells, and the rows.
fn merit(rows: &[Row]) -> (usize, f64, usize) {
    let width = usual_width(rows);
    let regular =
        || rows.iter().filter(|row| row.filled_width() <= width && row.cells.len() >= width);
    let (mut numbers, mut cells) = (0, 0);
    for row in regular() {
        let found = row.numbers();
        numbers += found;
        cells +=
            if found > 0 { row.cells.iter().filter(|cell| !cell.is_empty()).count() } else { 0 };
    }
    (numbers, numbers as f64 / cells.max(1) as f64, regular().count())
}

/// The commonest width of the rows that hold numbers; of equally common ones, the first met.
pub fn usual_width(rows: &[Row]) -> usize {
    let mut tally: BTreeMap<usize, (usize, isize)> = BTreeMap::new();
    for row in rows.iter().filter(|row| row.cells.iter().any(|cell| is_quantity(cell))) {
        tally.entry(row.cells.len()).or_insert((0, -(row.line as isize))).0 += 1;
    }
    tally.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}

/// The decimal mark that the cells of the numeric columns prove, if any do.
pub fn decimal(
    cells: &[(usize, usize, String)],
    delimiter: Delimiter,
    notes: &mut Vec<String>,
) -> Result<Option<Decimal>> {
    let evidence: Vec<Option<Evidence>> =
        cells.iter().map(|(.., cell)| value::evidence(cell)).collect();
    let votes =
        |decimal| evidence.iter().filter(|&&it| it == Some(Evidence::Proves(decimal))).count();
    match (votes(Decimal::Point), votes(Decimal::Comma)) {
        (0, 0) => {}
        (points, commas) => {
            return Ok(Some(if commas > points { Decimal::Comma } else { Decimal::Point }));
        }
    }
    // Semicolons come from places that write 1.299 for a thousand and more. Elsewhere it is read as
    // it stands, unless it ends in a zero beside numbers that were given no decimals.
    let has_semicolons = delimiter == Delimiter::Char(b';');
    let wholes =
        || cells.iter().filter_map(|(_, column, cell)| Some((*column, cell.parse::<i64>().ok()?)));
    let in_hundreds: HashSet<usize> =
        wholes().filter(|&(_, whole)| whole > 99).map(|(column, _)| column).collect();
    let has_wholes = wholes().next().is_some();
    let mut assumed = None;
    for ((line, column, cell), evidence) in cells.iter().zip(evidence) {
        let Some(Evidence::Ambiguous(mark)) = evidence else { continue };
        let is_padded = cell.ends_with('0')
            && in_hundreds.contains(column)
            && delimiter != Delimiter::Char(b',');
        if mark == Decimal::Comma || (has_semicolons && has_wholes) || is_padded {
            return Err(ambiguous(cell).at(format!("column {}", column + 1)).on_line(*line));
        }
        assumed = assumed.or(Some(cell).filter(|_| has_semicolons));
    }
    notes.extend(assumed.map(|cell| {
        format!(
            "The point in {} was read as a decimal point; --decimal comma reads it as thousands.",
            quoted(cell)
        )
    }));
    Ok(None)
}

pub fn abridged() -> Error {
    Error::new(
        "the table was printed with some of its rows or columns left out",
        "Save it as a file, with write.csv in R or to_csv in pandas, and give that.",
    )
}

pub fn ambiguous(cell: &str) -> Error {
    Error::new(
        format!("{} is ambiguous: its mark could set off decimals or thousands", quoted(cell)),
        "Say which is the decimal mark, with --decimal comma or --decimal point.",
    )
}
