//! Reads a table's rows in one pass, a block at a time and on every core, and sets aside the lines
//! that are no rows: comments anywhere, and notes at the foot.

use std::mem::{swap, take};

use super::block::DataBlock;
use super::cells::printout::abridged;
use super::cells::records::{self, Separator};
use super::cells::row::{Row, is_blank};
use super::headings::{self, Statistic};
use super::number;
use super::options::{TableOptions, admit_size};
use super::texts::Texts;
use super::values::{Column, Content};
use crate::error::{Choice, Error, Result};
use crate::input::source::{Source, out_of_memory};
use crate::parallel;
use crate::words::counted;

/// A thread takes about this many bytes of rows at a time.
const PIECE: usize = 1 << 16;
/// No table has more lines at its foot.
const LONGEST_FOOT: usize = 200;

/// How to read each row.
pub struct Reader<'a> {
    pub separator: &'a Separator,
    pub block: &'a DataBlock,
    pub columns: &'a [Column],
    /// The columns to read as numbers, and those to keep as text.
    pub numbers: &'a [usize],
    pub texts: &'a [usize],
    pub options: &'a TableOptions,
    /// Whether digits and a point need no more thought, in every column.
    pub is_plain: bool,
}

#[derive(Default)]
pub struct Body {
    /// Row by row, with NaN for a gap.
    pub numbers: Vec<f64>,
    pub lines: Vec<u32>,
    pub texts: Vec<Texts>,
    /// The rows whose label could name a statistic.
    pub statistics: Vec<Labelled>,
    /// The lines that hold no numbers. Only a transposed table keeps more than their first cell.
    pub remarks: Vec<Row>,
    pub feet: Vec<Foot>,
    /// The first number with thousands separators, and the first that is negative by its brackets.
    pub grouped: Option<(String, f64)>,
    pub bracketed: Option<(String, f64)>,
    /// The place value of the finest last digit of a typed table.
    pub digit: Option<f64>,
}

pub struct Labelled {
    pub row: usize,
    pub label: String,
    pub statistic: Statistic,
}

/// A line that does not fit the table. At its foot that is a note, and elsewhere a fault.
pub struct Foot {
    pub row: Row,
    rows_above: usize,
    fault: Error,
}

impl Reader<'_> {
    /// `text` is what has been read of `source` so far.
    pub fn read(&self, source: &mut Source, mut text: String) -> Result<Body> {
        admit_size(0, self.numbers.len(), self.options.purpose)?;
        let (mut body, mut parts, mut next) = (self.empty_body(), Vec::new(), String::new());
        let mut line = 1;
        while !source.is_finished() || !text.is_empty() {
            let (mut pieces, mut rest) = (Vec::new(), text.as_str());
            while let Some(length) = next_piece(rest, source.is_finished()) {
                pieces.push((line, &rest[..length]));
                line += records::line_ends(&rest[..length]);
                rest = &rest[length..];
            }
            // While this block is parsed, the one before is stored and the one after is fetched.
            let parse = || parallel::map(&pieces, |&(line, piece)| self.read_piece(piece, line));
            let (parsed, fetched) = parallel::both(parse, || {
                self.store(&mut body, take(&mut parts))?;
                next.clear();
                next.push_str(rest);
                if source.is_finished() { Ok(()) } else { source.read_block(&mut next) }
            });
            fetched?;
            parts = parsed;
            swap(&mut text, &mut next);
        }
        self.store(&mut body, parts)?;
        match body.feet.first() {
            Some(foot) if foot.rows_above < body.end_of_data().max(1) => Err(foot.fault.clone()),
            _ => Ok(body),
        }
    }

    fn empty_body(&self) -> Body {
        Body { texts: vec![Texts::default(); self.texts.len()], ..Body::default() }
    }

    /// Each part comes with the fault that ended it, if one did.
    fn store(&self, body: &mut Body, parts: Vec<(Body, Result<()>)>) -> Result<()> {
        for (part, outcome) in parts {
            body.append(part)?;
            if let Some(foot) = body.feet.first()
                && (outcome.is_err() || body.feet.len() > LONGEST_FOOT)
            {
                return Err(foot.fault.clone());
            }
            outcome?;
            admit_size(body.lines.len(), self.numbers.len(), self.options.purpose)?;
        }
        Ok(())
    }

    fn read_piece(&self, piece: &str, first_line: usize) -> (Body, Result<()>) {
        const BYTES_PER_NUMBER: usize = 6;
        let mut body = self.empty_body();
        body.numbers.reserve(piece.len() / BYTES_PER_NUMBER);
        let outcome = records::visit(piece, first_line, self.separator, &mut |line, cells| {
            if line < self.block.first_line || self.options.drop_lines.contains(line) {
                return Ok(());
            }
            self.read_line(&mut body, line, cells)
        });
        (body, outcome)
    }

    fn read_line(&self, body: &mut Body, line: usize, cells: &[&str]) -> Result<()> {
        let first = cells.iter().copied().find(|cell| !cell.is_empty()).unwrap_or("");
        if !first.starts_with(|c: char| c.is_ascii_digit()) {
            if is_blank(cells) {
                return Ok(());
            }
            if cells.len() > 1 && cells.iter().all(|cell| number::is_ellipsis(cell)) {
                return Err(abridged().on_line(line));
            }
            if self.is_remark(cells) {
                body.remarks.push(Row::new(line, &[first]));
                return Ok(());
            }
        }

        let stored = body.numbers.len();
        if let Err(fault) = self.read_numbers(body, cells) {
            body.numbers.truncate(stored);
            return self.set_aside(body, Row::new(line, cells), fault.on_line(line));
        }
        let cell = |&j: &usize| cells.get(j).copied().unwrap_or("");
        for (texts, text) in body.texts.iter_mut().zip(self.texts.iter().map(cell)) {
            texts.push(text);
        }
        for label in [first].into_iter().chain(self.texts.first().map(cell)) {
            let is_number =
                label.starts_with(|c: char| c.is_ascii_digit()) && !label.ends_with('%');
            if !is_number && let Some(statistic) = headings::statistic(label) {
                body.statistics.push(Labelled {
                    row: body.lines.len(),
                    label: label.into(),
                    statistic,
                });
                break;
            }
        }
        body.lines.push(line as u32);
        Ok(())
    }

    /// A `#` comment, or words with nothing at all where the numbers should be.
    fn is_remark(&self, cells: &[&str]) -> bool {
        let is_comment = cells[0] == "#" || cells[0].starts_with("# ");
        let is_unfilled = |j: &usize| cells.get(*j).is_none_or(|cell| cell.is_empty());
        let is_alone = cells[1..].iter().all(|cell| cell.is_empty()) && self.columns.len() > 1;
        let digits = || cells[0].bytes().filter(u8::is_ascii_digit).count();
        is_comment
            || (is_alone && number::is_word(cells[0]) && 3 * digits() < cells[0].len())
            || (cells.len() >= self.columns.len() && self.numbers.iter().all(is_unfilled))
    }

    fn read_numbers(&self, body: &mut Body, cells: &[&str]) -> Result<()> {
        self.check_width(cells)?;
        for &j in self.numbers {
            let cell = cells.get(j).copied().unwrap_or("");
            let value = match cell.parse::<f64>() {
                Ok(plain) if self.is_plain && plain.is_finite() => plain,
                _ => {
                    let column = &self.columns[j];
                    self.read_unusual(body, cell, column).map_err(|it| it.at(column.place()))?
                }
            };
            body.numbers.push(value);
        }
        Ok(())
    }

    /// A cell that is more than digits and a point. A gap gives NaN.
    #[cold]
    fn read_unusual(&self, body: &mut Body, cell: &str, column: &Column) -> Result<f64> {
        if number::is_gap(cell) || self.options.missing.iter().any(|code| code == cell) {
            return Ok(f64::NAN);
        }
        let numeral = column.read(cell, self.options)?;
        if numeral.has_thousands && body.grouped.is_none() {
            body.grouped = Some((cell.into(), numeral.value));
        }
        if cell.ends_with(')') && numeral.digit > 0.0 && body.bracketed.is_none() {
            body.bracketed = Some((cell.into(), numeral.value));
        }
        body.digit = finer(body.digit, Some(numeral.digit));
        Ok(numeral.value)
    }

    /// Text and empty cells at the end of a row may come and go. Any other difference would shift
    /// the columns.
    fn check_width(&self, cells: &[&str]) -> Result<()> {
        let width = self.columns.len();
        let has_surplus = cells.iter().skip(width).any(|cell| !cell.is_empty());
        let mut lacking = self.columns.iter().skip(cells.len());
        let lacks_number = lacking.any(|column| column.content == Content::Numbers);
        let remedy = if has_surplus {
            "Put quotes around any cell that has the separator inside it, such as \"1,299\" or \
             \"New York\"."
        } else if lacks_number && !self.options.is_matrix() {
            "Write NA for each missing cell, so that it is clear which column lacks it."
        } else {
            return Ok(());
        };
        let found = counted(cells.len(), "cell");
        let cause =
            format!("the rows are ragged: this one has {found}, and the others have {width}");
        Err(Error::new(cause, remedy))
    }

    /// Deals with a line that could not be read as a row.
    fn set_aside(&self, body: &mut Body, row: Row, fault: Error) -> Result<()> {
        let is_header = self.block.header.as_ref().is_some_and(|it| it.filled().eq(row.filled()));
        let is_text = !self.numbers.iter().any(|&j| number::is_number(row.cell(j)));
        let is_annotation = self.options.is_transposed() && is_text && row.filled().count() > 2;
        if is_header || is_annotation || (row.cell(0).starts_with('#') && is_text) {
            body.remarks.push(row);
            return Ok(());
        }
        let no_row = Choice::new("the line is no part of the table", "drop-lines", row.line);
        let is_of_words = is_text && row.filled().count() > 1;
        if !self.reads_as_note(&row) || self.options.keep_lines.contains(row.line) {
            return Err(fault);
        }
        let fault = match is_of_words {
            true => second_table(&row, no_row),
            false => fault.or(no_row),
        };
        body.feet.push(Foot { row, rows_above: body.lines.len(), fault });
        Ok(())
    }

    /// Whether a line is a note such as `Count,5` or `Source: …`, and not a row with a fault in it.
    fn reads_as_note(&self, row: &Row) -> bool {
        let mut filled = row.filled();
        let first = filled.next().unwrap_or("");
        let numbers = row.filled().filter(|cell| number::is_number(cell)).count();
        let words_for_numbers = self.numbers.iter().filter(|&&j| number::is_word(row.cell(j)));
        let is_year = |cell: &&str| number::rough_value(cell).is_some_and(number::is_year);
        let years = row.filled().filter(is_year).count();
        let words = words_for_numbers.count();
        let is_prose =
            numbers == 0 || words > numbers || (years > 0 && words + years >= numbers && words > 0);
        let is_short = row.cells.len() < self.columns.len();
        let is_titled = first.contains(':') || headings::statistic(first).is_some();
        let has_unreadable = row.filled().skip(1).any(|it| it.contains(number::UNREADABLE));
        (is_prose && !(has_unreadable && numbers > 0))
            || (number::is_word(first) && (is_short || is_titled))
    }
}

fn second_table(row: &Row, no_row: Choice) -> Error {
    let cause = "this line has words where the rows above and below it have numbers";
    let below = Choice::new("it heads the table that you want", "skip", row.line - 1);
    Error::new(cause, "Keep one table in the file.").or(no_row).or(below).on_line(row.line)
}

fn next_piece(text: &str, is_last: bool) -> Option<usize> {
    records::whole_rows(text, PIECE).or((is_last && !text.is_empty()).then_some(text.len()))
}

fn finer(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.into_iter().chain(b).reduce(f64::min)
}

impl Body {
    fn append(&mut self, part: Self) -> Result<()> {
        let above = self.lines.len();
        self.numbers.try_reserve(part.numbers.len()).map_err(|_| out_of_memory())?;
        self.lines.try_reserve(part.lines.len()).map_err(|_| out_of_memory())?;
        self.numbers.extend(part.numbers);
        self.lines.extend(part.lines);
        for (texts, more) in self.texts.iter_mut().zip(&part.texts) {
            texts.extend(more.iter());
        }
        for labelled in part.statistics {
            self.statistics.push(Labelled { row: above + labelled.row, ..labelled });
        }
        for foot in part.feet {
            self.feet.push(Foot { rows_above: above + foot.rows_above, ..foot });
        }
        self.remarks.extend(part.remarks);
        self.grouped = self.grouped.take().or(part.grouped);
        self.bracketed = self.bracketed.take().or(part.bracketed);
        self.digit = finer(self.digit, part.digit);
        Ok(())
    }

    /// How many rows come before any at the end that are labelled as statistics.
    pub fn end_of_data(&self) -> usize {
        let mut end = self.lines.len();
        for labelled in self.statistics.iter().rev() {
            if labelled.row + 1 != end {
                break;
            }
            end -= 1;
        }
        end
    }
}
