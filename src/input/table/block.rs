//! Stage 2: where the table starts among its titles, and what its columns are called.

mod names;
mod numbered;

use std::collections::{BTreeMap, HashSet};

use super::cells::printout::abridged;
use super::cells::records::Separator;
use super::cells::row::Row;
use super::cells::{Cells, TableForm};
use super::number::{is_ellipsis, is_gap, is_number, is_word};
use super::options::{Header, TableOptions};
use crate::error::{Choice, Error, Result};
use crate::lists::CollectVec;
use numbered::{FirstRow, FirstRowRole};

/// Numbers above a header, such as a date, may take this many lines.
const MOST_NUMBERED_TITLES: usize = 3;

pub struct DataBlock {
    /// One for each column, and empty where there is none.
    pub headings: Vec<String>,
    pub header: Option<Row>,
    /// The lines above the data that are not its header.
    pub titles: Vec<Row>,
    /// The data starts on this line.
    pub first_line: usize,
    /// The rows of the sample that hold data.
    pub sample: Vec<Row>,
    pub notes: Vec<String>,
}

/// The sample, with what most of its rows have in common.
struct Survey<'a> {
    rows: &'a [Row],
    width: usize,
    /// The columns that mostly hold numbers.
    numeric: Vec<usize>,
    is_spaced: bool,
    is_cut_at_commas: bool,
    options: &'a TableOptions,
}

pub fn find(cells: &Cells, options: &TableOptions) -> Result<DataBlock> {
    let survey = Survey::of(cells, options);
    let rows = survey.rows;
    let first_solid = survey.first_solid().ok_or_else(|| no_numbers(rows))?;
    let mut notes = Vec::new();
    let worded = survey.worded_header(first_solid);
    let mut header = match (&cells.form, options.header) {
        (TableForm::Array { has_header, .. }, _) => has_header.then_some(0),
        (_, Some(Header::Absent)) => None,
        (_, Some(Header::Present)) => worded.or(Some(first_solid)),
        (_, None) if worded.is_some() => worded,
        (_, None) => survey.numbered_header(first_solid, &mut notes)?,
    };

    let below_header = header.map_or(0, |at| at + 1);
    let has_gaps = (below_header..first_solid).find(|&at| survey.is_data(&rows[at], header));
    let mut first_data = has_gaps.unwrap_or(first_solid.max(below_header));
    if header.is_some() && survey.is_second_header(first_data)? {
        // With a name of its own in the corner it is the header, and the line above a title.
        if is_word(rows[first_data].cell(0)) {
            header = Some(first_data);
        }
        first_data += 1;
    }
    let first_line = rows.get(first_data).ok_or_else(|| no_numbers(rows))?.line;
    let sample: Vec<Row> =
        rows[first_data..].iter().filter(|row| survey.fits(row)).cloned().collect_vec();
    let width = survey.filled_width(&sample, header.map(|at| &rows[at]));
    if survey.is_spaced && (0..width).any(|j| sample.iter().all(|row| is_ellipsis(row.cell(j)))) {
        return Err(abridged());
    }

    let mut headings = vec![String::new(); width];
    if let Some(at) = header {
        headings = names::headings(&rows[at], &sample, width, cells, options, &mut notes)
            .map_err(|error| error.on_line(rows[at].line))?;
        for second in &rows[at + 1..first_data] {
            names::complete(&mut headings, second);
        }
    }
    let titles = (0..first_data).filter(|&at| Some(at) != header).map(|at| rows[at].clone());
    let header = header.map(|at| rows[at].clone());
    Ok(DataBlock { headings, header, titles: titles.collect_vec(), first_line, sample, notes })
}

impl<'a> Survey<'a> {
    fn of(cells: &'a Cells, options: &'a TableOptions) -> Self {
        let rows = &cells.sample[..];
        let mut numbers_by_width: BTreeMap<usize, usize> = BTreeMap::new();
        for row in rows {
            let numbers = row.filled().filter(|cell| is_number(cell)).count();
            *numbers_by_width.entry(row.cells.len()).or_default() += numbers;
        }
        numbers_by_width.retain(|_, numbers| *numbers > 0);
        // The rows of a triangle all differ in length.
        let usual = match options.is_matrix() {
            true => numbers_by_width.pop_last(),
            false => numbers_by_width.into_iter().max_by_key(|&(_, numbers)| numbers),
        };
        let mut survey = Self {
            rows,
            width: usual.map_or(0, |(width, _)| width),
            numeric: Vec::new(),
            is_spaced: matches!(cells.separator, Separator::Spaces(_)),
            is_cut_at_commas: cells.separator == Separator::Mark(b','),
            options,
        };
        let regular: Vec<&Row> = rows.iter().filter(|row| survey.fits(row)).collect_vec();
        for j in 0..survey.width {
            let filled = || regular.iter().map(|row| row.cell(j)).filter(|cell| !is_gap(cell));
            let numbers = filled().filter(|cell| is_number(cell)).count();
            if numbers > 0 && 2 * numbers >= filled().count() {
                survey.numeric.push(j);
            }
        }
        survey
    }

    /// Whether a row has a number, and the table's columns.
    fn fits(&self, row: &Row) -> bool {
        let reaches = row.cells.len() >= self.width
            || self.options.is_matrix()
            || self.numeric.last().is_some_and(|&last| row.cells.len() > last);
        row.has_number() && reaches && row.filled_width() <= self.width
    }

    /// How many of the columns of numbers hold this kind of thing in a row.
    fn count(&self, row: &Row, holds: fn(&str) -> bool) -> usize {
        self.numeric.iter().filter(|&&j| holds(row.cell(j))).count()
    }

    /// Whether a row has numbers in at least half of the columns that should.
    fn is_solid(&self, row: &Row) -> bool {
        let numbers = self.count(row, is_number);
        if self.options.is_matrix() && self.count(row, is_word) == 0 {
            return numbers > 0;
        }
        let is_whole = row.cells.len() >= self.width || numbers == self.numeric.len();
        // Spaces can cut a title so that half of it falls into place.
        let is_title = self.is_spaced && self.count(row, is_word) >= numbers.max(2);
        numbers > 0 && 2 * numbers >= self.numeric.len() && is_whole && !is_title
    }

    /// Whether a row has a word over every column of numbers.
    fn is_all_headings(&self, row: &Row) -> bool {
        self.count(row, is_word) == self.numeric.len() && row.filled_width() <= self.width
    }

    /// The first row of numbers, passing over any few that stand above the header.
    fn first_solid(&self) -> Option<usize> {
        let solid: Vec<usize> =
            (0..self.rows.len()).filter(|&at| self.is_solid(&self.rows[at])).collect_vec();
        let header = self.rows.iter().position(|row| self.is_all_headings(row)).unwrap_or(0);
        let above = solid.partition_point(|&at| at < header);
        let are_titles = above <= MOST_NUMBERED_TITLES && 2 * above < solid.len();
        let has_own_header = solid.first().is_some_and(|&first| first > 0 && above > 1);
        solid.get(if are_titles && !has_own_header { above } else { 0 }).copied()
    }

    /// Of the rows above the data, the one that best names its columns.
    fn worded_header(&self, first_solid: usize) -> Option<usize> {
        let words = |row: &Row| row.filled().filter(|it| is_word(it)).collect::<HashSet<_>>().len();
        let is_units = |row: &Row| row.filled().all(|cell| cell.starts_with(['<', '(', '[']));
        let mut best: Option<(usize, usize)> = None;
        for (at, row) in self.rows[..first_solid].iter().enumerate() {
            let fits = row.filled_width() <= self.width + 1 && row.cells.len() + 1 >= self.width;
            let fits = fits && (!row.cell(0).starts_with('#') || row.cells.len() == self.width);
            let filled = row.filled().count();
            // One column of numbers beside the numbers of its rows.
            let is_over_last = self.is_spaced && self.width == 2 && row.cell(0).is_empty();
            let is_named = words(row) > 0
                && (filled > 1 || (fits && (self.numeric.len() == 1 || is_over_last)));
            if !fits
                || !is_named
                || self.is_data_with_gaps(row)
                || (is_units(row) && best.is_some())
            {
                continue;
            }
            // Spaces cut a title into any number of cells, so there the nearest row is taken.
            let merit = if self.is_spaced { at + 1 } else { words(row).min(self.width) };
            if best.is_none_or(|(_, best)| merit > best) {
                best = Some((at, merit));
            }
        }
        // A row of several names that does not fit is a fault to report, not a title to skip.
        let is_misfit = |&at: &usize| {
            let row = &self.rows[at];
            !self.is_spaced
                && (words(row) > 1
                    || (self.is_cut_at_commas && names::are_halves(&self.rows[first_solid..])))
                && !self.is_data_with_gaps(row)
                && !is_sentence(row, &self.rows[first_solid])
        };
        best.map(|(at, _)| at).or(first_solid.checked_sub(1).filter(is_misfit))
    }

    fn is_data_with_gaps(&self, row: &Row) -> bool {
        let is_marked = |cell: &str| !cell.is_empty() && !is_word(cell);
        row.cells.len() >= self.width
            && self.count(row, is_word) == 0
            && self.count(row, is_marked) > 0
    }

    /// Whether a row above the first solid one is data all the same. Words alone are units.
    fn is_data(&self, row: &Row, header: Option<usize>) -> bool {
        let is_faulty_data = match (header, self.options.header) {
            (Some(_), _) => self.count(row, is_number) > 0 && self.count(row, is_word) < 2,
            (None, Some(_)) => row.filled_width() == self.width,
            (None, None) => false,
        };
        is_faulty_data || self.is_data_with_gaps(row)
    }

    /// The first row, if it holds numbers that name the columns.
    fn numbered_header(&self, at: usize, notes: &mut Vec<String>) -> Result<Option<usize>> {
        let (row, first) = (&self.rows[at], FirstRow::of(&self.rows[at..], &self.numeric));
        let is_bare = row.cells.iter().all(|cell| is_number(cell)) && row.cells.len() >= self.width;
        let verdict = if first.has_empty_corner() {
            FirstRowRole::Header
        } else if self.options.is_matrix() || (self.options.is_typed && is_bare) {
            FirstRowRole::Data
        } else {
            first.as_header()
        };
        match verdict {
            FirstRowRole::Data => Ok(None),
            FirstRowRole::Header => {
                notes.push(format!(
                    "Line {} holds numbers but looks like a header, and was read as one; \
                     --no-header reads it as data.",
                    row.line
                ));
                Ok(Some(at))
            }
            FirstRowRole::Doubtful => {
                let doubt = "this row is unlike those below it, so it may be their header";
                let choices = vec![
                    Choice::new("it names the columns", "header", ""),
                    Choice::new("it is data", "no-header", ""),
                ];
                Err(Error::asking(doubt, choices).on_line(row.line))
            }
        }
    }

    /// Whether this row of numbers, such as years, belongs to the header above it.
    fn is_second_header(&self, at: usize) -> Result<bool> {
        let Some(row) = self.rows.get(at) else { return Ok(false) };
        let options = self.options;
        if options.is_matrix() || options.header.is_some() || options.keep_lines.contains(row.line)
        {
            return Ok(false);
        }
        match FirstRow::of(&self.rows[at..], &self.numeric).as_second_header() {
            FirstRowRole::Header => Ok(true),
            FirstRowRole::Data => Ok(false),
            FirstRowRole::Doubtful => {
                let doubt = "this row is unlike those below it, so it may belong to the header";
                let choices = vec![
                    Choice::new("it belongs to the header", "drop-lines", row.line),
                    Choice::new("it is data", "keep-lines", row.line),
                ];
                Err(Error::asking(doubt, choices).on_line(row.line))
            }
        }
    }

    /// The usual width, less any columns at the end that are empty throughout.
    fn filled_width(&self, sample: &[Row], header: Option<&Row>) -> usize {
        let filled = sample.iter().map(Row::filled_width).max().unwrap_or(self.width);
        header.map_or(filled, |header| filled.max(header.filled_width().min(self.width)))
    }
}

/// Whether commas have cut a title into pieces, as in "Survey of 2021, second round".
/// Above digits alone, it is as likely that they have cut the numbers.
fn is_sentence(row: &Row, below: &Row) -> bool {
    let is_digits = |cell: &str| !cell.contains(|c: char| c != '-' && !c.is_ascii_digit());
    row.filled().any(|cell| cell.contains([':', ' '])) && !below.filled().all(is_digits)
}

fn no_numbers(rows: &[Row]) -> Error {
    if rows.is_empty() {
        return Error::new("the file is empty", "Give a table with a row for each observation.");
    }
    Error::new(
        "found no rows of numbers",
        "Give a table with a row for each observation. If it is one, name its --delimiter.",
    )
}
