//! Reads a table's rows in one pass, a block at a time and on every core.

use std::mem::{swap, take};

use super::columns::{Plan, names_row};
use super::head::Head;
use super::kind::Kind;
use super::label::{self, Statistic};
use super::value::{self, Decimal, Evidence, Value};
use super::{Purpose, SHORTER_SIDE, Texts, dialect, matrix_too_large, records};
use crate::error::{Error, Result};
use crate::input::source::{Source, out_of_memory};
use crate::parallel;
use crate::words::{counted, grouped, quoted};

/// A thread takes about this many bytes of rows at a time.
const PIECE: usize = 1 << 16;

/// The rows as read: the used columns' numbers, row by row, with NaN for a gap.
#[derive(Default)]
pub struct Body {
    pub numbers: Vec<f64>,
    pub lines: Vec<u32>,
    pub labels: Texts,
    pub groups: Texts,
    /// The rows that have a gap.
    pub incomplete: Vec<usize>,
    /// The rows that start with a word such as "Total", and that word.
    pub summaries: Vec<(usize, String)>,
    /// Those rows, and any others whose label could name a statistic.
    pub statistics: Vec<(usize, Statistic)>,
    /// The lines of comment that were passed over.
    pub remarks: Vec<usize>,
    /// The first number that had thousands separators.
    pub grouped: Option<(String, f64)>,
    /// The first number that was negative by being in brackets.
    pub bracketed: Option<(String, f64)>,
    /// Where the observations are columns: the row of their classes, the lines of other rows of
    /// text, and the first cells of rows that are not data.
    pub group_row: Option<Vec<String>>,
    pub text_rows: Vec<usize>,
    pub other_labels: Texts,
}

/// `text` is what has been read of `source` so far.
pub fn read(source: &mut Source, mut text: String, head: &Head, plan: &Plan) -> Result<Body> {
    let (mut body, mut parts, mut next) = (Body::default(), Vec::new(), String::new());
    let mut line = 1;
    while !source.is_finished() || !text.is_empty() {
        let (mut pieces, mut rest) = (Vec::new(), text.as_str());
        while let Some(length) = records::whole_rows(rest, PIECE)
            .or((source.is_finished() && !rest.is_empty()).then_some(rest.len()))
        {
            pieces.push((line, &rest[..length]));
            line += records::line_ends(&rest[..length]);
            rest = &rest[length..];
        }
        // While this block is parsed, the one before is stored and the one after is fetched.
        let parse = || parallel::map(&pieces, |&(line, piece)| read_piece(piece, line, head, plan));
        let (parsed, fetched) = parallel::both(parse, || {
            body.store(take(&mut parts), plan)?;
            next.clear();
            next.push_str(rest);
            if source.is_finished() { Ok(()) } else { source.read_block(&mut next) }
        });
        fetched?;
        parts = parsed;
        swap(&mut text, &mut next);
    }
    body.store(parts, plan)?;
    Ok(body)
}

fn refuse_too_large(rows: usize, plan: &Plan) -> Result<()> {
    match plan.purpose {
        Purpose::Matrix if rows.max(plan.used.len()) > SHORTER_SIDE => Err(matrix_too_large()),
        _ if rows.min(plan.used.len()) > SHORTER_SIDE => Err(Error::new(
            format!(
                "the table has more than {} rows and more than {0} columns, which is past the \
                 limit",
                grouped(SHORTER_SIDE)
            ),
            "Choose fewer columns with --columns, or use fewer rows.",
        )),
        _ => Ok(()),
    }
}

fn read_piece(piece: &str, first_line: usize, head: &Head, plan: &Plan) -> Result<Body> {
    let mut body = Body::default();
    body.numbers.reserve(piece.len() / 6);
    records::visit(piece, first_line, head.delimiter, |line, cells| {
        if plan.purpose == Purpose::ColumnsAreObservations
            && body.read_annotation(line, cells, head, plan)
            || line < head.first_line
        {
            return Ok(());
        }
        body.read_row(line, cells, head, plan).map_err(|error| error.on_line(line))
    })?;
    Ok(body)
}

impl Body {
    fn store(&mut self, parts: Vec<Result<Self>>, plan: &Plan) -> Result<()> {
        for part in parts {
            self.append(part?)?;
            refuse_too_large(self.lines.len(), plan)?;
        }
        Ok(())
    }

    fn append(&mut self, part: Self) -> Result<()> {
        let above = self.lines.len();
        self.numbers.try_reserve(part.numbers.len()).map_err(|_| out_of_memory())?;
        self.lines.try_reserve(part.lines.len()).map_err(|_| out_of_memory())?;
        self.numbers.extend(part.numbers);
        self.lines.extend(part.lines);
        self.labels.extend(part.labels.iter());
        self.groups.extend(part.groups.iter());
        self.incomplete.extend(part.incomplete.iter().map(|row| above + row));
        self.summaries.extend(part.summaries.into_iter().map(|(row, word)| (above + row, word)));
        self.statistics.extend(part.statistics.iter().map(|&(row, named)| (above + row, named)));
        self.remarks.extend(part.remarks);
        self.bracketed = self.bracketed.take().or(part.bracketed);
        self.group_row = self.group_row.take().or(part.group_row);
        self.text_rows.extend(part.text_rows);
        self.other_labels.extend(part.other_labels.iter());
        self.grouped = self.grouped.take().or(part.grouped);
        Ok(())
    }

    /// Takes a row that describes the observations of a transposed table, if this is one.
    fn read_annotation(&mut self, line: usize, cells: &[&str], head: &Head, plan: &Plan) -> bool {
        if plan.group_row.as_deref().is_some_and(|name| names_row(name, line, cells[0])) {
            self.group_row = Some(cells.iter().map(|cell| cell.to_string()).collect());
            return true;
        }
        let used = || plan.used.iter().filter_map(|&column| cells.get(column));
        let is_text = !used().any(|cell| dialect::is_quantity(cell))
            && used().filter(|cell| !value::is_missing(cell)).count() > 1
            && !records::is_blank(cells);
        if is_text {
            self.other_labels.extend([cells[0]]);
            self.text_rows.extend((line >= head.first_line).then_some(line));
        }
        is_text
    }

    fn read_row(&mut self, line: usize, cells: &[&str], head: &Head, plan: &Plan) -> Result<()> {
        let row = self.lines.len();
        let first = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let mut summary = None;
        // A label such as `25%` is a quartile.
        let is_quartile = plan.label == Some(first) && cells[first].ends_with('%');
        if is_quartile || !cells[first].starts_with(|c: char| c.is_ascii_digit()) {
            if records::is_blank(cells) {
                return Ok(());
            }
            if is_remark(cells, head) {
                self.remarks.push(line);
                return Ok(());
            }
            if cells.len() > 1 && cells.iter().all(|cell| value::is_ellipsis(cell)) {
                return Err(dialect::abridged());
            }
            if plan.purpose != Purpose::Matrix && self.note_summary(cells[first]) {
                summary = Some(first);
            }
        }
        check_width(cells, head)?;

        let cell = |column: usize| cells.get(column).copied().unwrap_or("");
        let is_plain = head.decimal != Some(Decimal::Comma);
        for &column in &plan.used {
            let number = match cell(column).parse::<f64>() {
                Ok(number) if is_plain && number.is_finite() => number,
                _ if summary == Some(column) => f64::NAN,
                _ => self
                    .read_unusual(cell(column), column, head, plan)
                    .map_err(|error| error.at(plan.place(column)))?,
            };
            if number.is_nan() && self.incomplete.last() != Some(&row) {
                self.incomplete.push(row);
            }
            self.numbers.push(number);
        }
        self.lines.push(line as u32);
        self.labels.extend(plan.label.map(cell));
        self.groups.extend(plan.group.map(cell));
        Ok(())
    }

    /// Whether the row about to be stored could be a summary, to judge by its label.
    fn note_summary(&mut self, word: &str) -> bool {
        let row = self.lines.len();
        let Some(statistic) = label::statistic(word) else { return false };
        self.summaries.extend(label::is_summary_word(word).then(|| (row, word.to_string())));
        self.statistics.push((row, statistic));
        true
    }

    /// A cell that is more than digits and a point. A gap gives NaN.
    fn read_unusual(&mut self, cell: &str, column: usize, head: &Head, plan: &Plan) -> Result<f64> {
        let bare = head.columns[column].unit.as_ref().map(|unit| value::without_unit(cell, unit));
        let bare = bare.as_deref().unwrap_or(cell);
        let read = value::read(bare, head.decimal);
        if let (Some(_), Value::Number(number) | Value::Grouped(number)) =
            (value::in_brackets(bare), read)
        {
            if head.columns[column].has_minus {
                return Err(Error::new(
                    format!(
                        "{} is in brackets, but other negative numbers here have a minus sign",
                        quoted(cell)
                    ),
                    "Write it with a minus sign if it is negative, or else without the brackets.",
                ));
            }
            self.bracketed.get_or_insert_with(|| (cell.to_string(), number));
        }
        match read {
            Value::Number(number) => Ok(number),
            Value::Grouped(number) => {
                self.grouped.get_or_insert_with(|| (cell.to_string(), number));
                Ok(number)
            }
            Value::Missing
                if plan.purpose == Purpose::Matrix && head.columns[column].kind != Kind::Empty =>
            {
                Err(Error::new(
                    "an entry of the matrix is missing",
                    "Fill in every entry, or every entry on one side of the diagonal.",
                ))
            }
            Value::Missing => Ok(f64::NAN),
            Value::Infinite => Err(Error::new(
                format!("{} is infinite, or so large that it overflows", quoted(cell)),
                "Correct it, or write NA to leave the row out.",
            )),
            Value::Word => Err(not_a_number(cell, column, head, plan)),
        }
    }
}

fn not_a_number(cell: &str, column: usize, head: &Head, plan: &Plan) -> Error {
    let cause = format!("{} is not a number", quoted(cell));
    match (value::evidence(cell), head.columns[column].kind) {
        (Some(Evidence::Ambiguous(_)), _) => dialect::ambiguous(cell),
        (Some(Evidence::Proves(_)), _) => Error::new(
            format!("{} has another decimal mark than the rest of the table", quoted(cell)),
            "Use one mark throughout, and name it with --decimal comma or --decimal point.",
        ),
        _ if plan.purpose == Purpose::Matrix => Error::new(cause, "Correct the entry."),
        (_, Kind::Names | Kind::Classes) => {
            Error::new(cause, "This column holds text: take it out of --columns.")
        }
        _ => Error::new(
            cause,
            format!(
                "Correct it, write NA to leave the row out, or leave the column out with \
                 --exclude {}.{}",
                column + 1,
                if head.header_line.is_none() {
                    " If the first line is a header, pass --header."
                } else {
                    ""
                }
            ),
        ),
    }
}

/// A `#` comment, or a footnote: a line of words that does not have the table's columns.
fn is_remark(cells: &[&str], head: &Head) -> bool {
    let filled = || cells.iter().filter(|cell| !cell.is_empty());
    let width = head.columns.len();
    let has_numbers = || filled().any(|cell| dialect::is_quantity(cell));
    if cells[0].starts_with('#')
        && !value::is_missing(cells[0])
        && (cells[0] == "#" || cells[0].starts_with("# ") || width > 1)
    {
        return cells.len() != width || !has_numbers();
    }
    // The size that pandas prints below a frame.
    if cells[0].starts_with('[') && cells[cells.len() - 1].ends_with("columns]") {
        return true;
    }
    let digits = || cells[0].bytes().filter(u8::is_ascii_digit).count();
    width > 1 && cells.len() == 1 && !value::is_missing(cells[0]) && 3 * digits() < cells[0].len()
}

/// Empty cells at the end of a row may come and go. Any other difference would shift the columns.
fn check_width(cells: &[&str], head: &Head) -> Result<()> {
    let width = head.columns.len();
    let surplus = cells.iter().skip(width).any(|cell| !cell.is_empty());
    if !surplus && head.columns.iter().skip(cells.len()).all(|column| column.kind == Kind::Empty) {
        return Ok(());
    }
    let remedy = if surplus {
        "Put quotes around any cell that has the separator inside it, such as \"1,299\" or \
         \"New York\"."
    } else {
        "Write NA for each missing cell, so that it is clear which column lacks it."
    };
    Err(Error::new(
        format!(
            "the rows are ragged: this one has {}, and the others have {width}",
            counted(cells.len(), "cell")
        ),
        remedy,
    ))
}
