//! Stage 3: what each column holds, and the one way in which its numbers are written.

use std::collections::HashSet;

use super::block::DataBlock;
use super::cells::records::Separator;
use super::cells::row::{Row, commonest};
use super::headings::{self, Heading};
use super::number::{self, Decimal, Evidence, Numeral, UNREADABLE};
use super::options::TableOptions;
use crate::error::{Choice, Error, Result};
use crate::lists::CollectVec;
use crate::words::quoted;

#[derive(Clone, Debug)]
pub struct Column {
    /// Counted from zero among all the cells of a row.
    pub position: usize,
    /// Its heading, or else `x1`, `x2`, ….
    pub name: String,
    /// `None` if the table has no header.
    pub heading: Option<String>,
    pub kind: Heading,
    pub content: Content,
    /// The unit that its numbers are written with.
    pub unit: Option<String>,
    pub decimal: Option<Decimal>,
    /// Whether it has minus signs, in which case brackets mean something else.
    has_minus: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Numbers,
    /// Text that tells the rows apart.
    Names,
    /// Text that repeats.
    Classes,
    /// Nothing, as far as the sample shows.
    Empty,
}

pub fn default_name(column: usize) -> String {
    format!("x{}", column + 1)
}

pub fn columns(block: &DataBlock, options: &TableOptions) -> Vec<Column> {
    (0..block.headings.len()).map(|position| Column::of(position, block, options)).collect_vec()
}

impl Column {
    fn of(position: usize, block: &DataBlock, options: &TableOptions) -> Self {
        let heading = &block.headings[position];
        let mut cells: Vec<&str> = block.sample.iter().map(|row| row.cell(position)).collect_vec();
        cells.retain(|cell| !number::is_gap(cell));
        let mut column = Self {
            position,
            name: if heading.is_empty() { default_name(position) } else { heading.clone() },
            heading: block.header.as_ref().map(|_| heading.clone()),
            kind: if block.header.is_some() { headings::kind(heading) } else { Heading::Other },
            content: Content::Empty,
            unit: unit(&cells, position),
            decimal: options.decimal,
            has_minus: cells.iter().any(|cell| cell.starts_with(['-', '−'])),
        };
        if !cells.is_empty() {
            column.content = column.content_of(&cells, options);
        }
        column
    }

    /// It holds numbers if most of it does, so that a stray word is reported, not taken for a label.
    fn content_of(&self, cells: &[&str], options: &TableOptions) -> Content {
        // `[1` and `2;` are numbers with litter on them, but `[1]` is a label.
        let is_plain = |cell: &&&str| {
            if cell.parse::<f64>().is_ok() {
                return true;
            }
            let is_enclosed = cell.starts_with(['[', '(']) && cell.ends_with(']');
            !is_enclosed
                && number::is_bare_number(self.without_unit(cell).trim_matches(['[', ']', ';']))
        };
        let plain = cells.iter().filter(is_plain).count();
        // In a file, a column of `3/4` is of dates or of marks out of four.
        let works_out = (options.is_typed || plain > 0) && self.kind != Heading::Date;
        let works_out = works_out && plain < cells.len();
        let arithmetic = cells.iter().filter(|it| works_out && number::arithmetic(it).is_some());
        let numbers = plain + arithmetic.count();
        let is_identifier = self.kind == Heading::Identifier
            || (self.kind == Heading::Numbering && self.position == 0);
        if 2 * numbers >= cells.len() && !(is_identifier && numbers < cells.len()) {
            Content::Numbers
        } else if 3 * cells.iter().collect::<HashSet<_>>().len() > 2 * cells.len() {
            Content::Names
        } else {
            Content::Classes
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self.content, Content::Names | Content::Classes)
    }

    /// As an error's place.
    pub fn place(&self) -> String {
        format!("column {} ({})", self.position + 1, quoted(&self.name))
    }

    fn without_unit<'a>(&self, cell: &'a str) -> std::borrow::Cow<'a, str> {
        match &self.unit {
            Some(unit) => number::without_unit(cell, unit),
            None => cell.into(),
        }
    }

    /// Reads a cell that is not a gap.
    pub fn read(&self, cell: &str, options: &TableOptions) -> Result<Numeral> {
        // Stars mark the correlations that are significant.
        let bare =
            self.without_unit(if options.is_matrix() { cell.trim_end_matches('*') } else { cell });
        let numeral = number::read(&bare, self.decimal).or_else(|| number::arithmetic(&bare));
        let Some(numeral) = numeral else { return Err(self.not_a_number(cell, options)) };
        if numeral.value.is_infinite() {
            let cause = format!("{} is infinite, or so large that it overflows", quoted(cell));
            return Err(Error::new(cause, "Correct it, or write NA to leave the row out."));
        }
        if self.has_minus && number::in_brackets(&bare).is_some() {
            return Err(Error::new(
                format!(
                    "{} is in brackets, but other negative numbers here have a minus sign",
                    quoted(cell)
                ),
                "Write it with a minus sign if it is negative, or else without the brackets.",
            ));
        }
        Ok(numeral)
    }

    fn not_a_number(&self, cell: &str, options: &TableOptions) -> Error {
        let cause = format!("{} is not a number", quoted(cell));
        let exclude = Choice::new("the column is not wanted", "exclude", self.position + 1);
        if cell.contains(UNREADABLE) {
            let doubt = format!("{} has bytes that cannot be read, perhaps a dash", quoted(cell));
            let windows = Choice::new("the file came from Windows", "encoding", "windows-1252");
            return Error::asking(doubt, vec![windows, exclude]);
        }
        match number::evidence(&self.without_unit(cell)) {
            Some(_) if self.decimal.is_none() => undecided_mark(cell),
            Some(_) => Error::new(
                format!("{} has another decimal mark than the rest of its column", quoted(cell)),
                "Use one mark throughout.",
            ),
            None if options.is_matrix() => Error::new(cause, "Correct the entry."),
            None if self.is_text() => {
                Error::new(cause, "This column holds text: take it out of --columns or --include.")
            }
            None => {
                let is_typable = cell.chars().all(|c| c.is_alphanumeric() || " .<>-/*".contains(c));
                let mut error = Error::new(cause, "Correct it, or write NA to leave the row out.");
                if is_typable {
                    error = error.or(Choice::new("it stands for a gap", "missing", cell));
                }
                error.or(exclude)
            }
        }
    }

    /// What its cells in the sample say about the decimal mark, each with its row.
    fn evidence<'a>(&self, block: &'a DataBlock) -> Vec<(Evidence, &'a Row)> {
        let evidence = |row: &'a Row| {
            Some((number::evidence(&self.without_unit(row.cell(self.position)))?, row))
        };
        block.sample.iter().filter_map(evidence).collect_vec()
    }
}

/// The unit that most of a column's numbers are written with. In the first column, letters
/// straight after a whole number make a name, as in `100m`.
fn unit(cells: &[&str], position: usize) -> Option<String> {
    let unusual = cells.iter().filter(|cell| cell.parse::<f64>().is_err());
    let units = unusual.filter_map(|cell| number::any_unit(cell)).map(|(unit, _)| unit);
    let (unit, count) = commonest(units)?;
    let is_name = position == 0 && cells.iter().all(|cell| number::unit(cell).is_none());
    let has_others = count < cells.iter().filter(|it| number::any_unit(it).is_some()).count();
    let is_code = has_others && cells.iter().all(|cell| number::unit(cell).is_none());
    let is_readable = !unit.starts_with(UNREADABLE);
    (2 * count > cells.len() && !is_name && !is_code && is_readable).then(|| unit.to_string())
}

/// Gives each column that is read the decimal mark that its own cells prove, or else the one that
/// the other columns agree on.
pub fn settle_decimals(
    columns: &mut [Column],
    read: &[usize],
    block: &DataBlock,
    separator: &Separator,
) -> Result<()> {
    let mut proven = Vec::new();
    for column in columns.iter_mut().filter(|it| it.decimal.is_none() && !it.is_text()) {
        let evidence = column.evidence(block);
        let votes = |mark| evidence.iter().filter(|it| it.0 == Evidence::Proves(mark)).count();
        column.decimal = match (votes(Decimal::Point), votes(Decimal::Comma)) {
            (0, 0) => continue,
            (points, commas) if commas > points => Some(Decimal::Comma),
            _ => Some(Decimal::Point),
        };
        proven.extend(column.decimal.filter(|mark| !proven.contains(mark)));
    }
    for &j in read {
        let column = &mut columns[j];
        match proven[..] {
            _ if column.decimal.is_some() => {}
            [agreed] => column.decimal = Some(agreed),
            _ => refuse_ambiguous(column, block, separator, !proven.is_empty())?,
        }
    }
    Ok(())
}

/// `1,299` is always in doubt. `1.299` is read as it stands, unless the file has semicolons, as it
/// does where points set off thousands, or it ends in a zero beside numbers with no decimals.
fn refuse_ambiguous(
    column: &Column,
    block: &DataBlock,
    separator: &Separator,
    has_both_marks: bool,
) -> Result<()> {
    let in_hundreds = |row: &Row| row.cell(column.position).parse::<i64>().is_ok_and(|it| it > 99);
    let has_hundreds = block.sample.iter().any(in_hundreds) && *separator != Separator::Mark(b',');
    for (evidence, row) in column.evidence(block) {
        let cell = row.cell(column.position);
        if evidence == Evidence::Ambiguous(Decimal::Comma)
            || *separator == Separator::Mark(b';')
            || has_both_marks
            || (has_hundreds && cell.ends_with('0'))
        {
            return Err(undecided_mark(cell).at(column.place()).on_line(row.line));
        }
    }
    Ok(())
}

fn undecided_mark(cell: &str) -> Error {
    let doubt =
        format!("{} is ambiguous: its mark could set off decimals or thousands", quoted(cell));
    let choices = vec![
        Choice::new("decimals follow a point", "decimal", "point"),
        Choice::new("decimals follow a comma", "decimal", "comma"),
    ];
    Error::asking(doubt, choices)
}
