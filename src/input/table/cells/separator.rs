//! Finds what divides the cells, by the structure of the lines and not by what they would yield.
//!
//! A mark that cuts most lines into cells is the separator. Only without one do spaces count.

use std::collections::HashSet;

use super::aligned;
use super::records::{self, Separator};
use super::row::{Row, commonest};
use super::spaces::{self, Spacing, Word, flush_headings, has_wide_gap, trailing_values, words};
use crate::error::Result;
use crate::input::table::options::Delimiter;
use crate::input::table::{headings, number};
use crate::lists::{CollectVec, StableSort};

/// A comma comes last, since numbers and names have them too.
const MARKS: [u8; 4] = [b'\t', b';', b'|', b','];

/// The separator, and the rows that it makes of the sample.
pub fn split(sample: &str, chosen: Option<Delimiter>) -> Result<(Separator, Vec<Row>)> {
    let mark = match chosen {
        Some(Delimiter::Mark(mark)) => Some(mark),
        Some(Delimiter::Spaces) => None,
        None => find_mark(sample)?,
    };
    let Some(mark) = mark else { return Ok(split_at_spaces(sample)) };
    let (rows, outcome) = records::rows(sample, &Separator::Mark(mark));
    outcome.map(|()| (Separator::Mark(mark), rows))
}

/// For a table of text: the mark that cuts the most lines into the same number of cells.
pub fn mark_of_text(sample: &str) -> u8 {
    let mut best = (b',', 0);
    for mark in MARKS.into_iter().chain([b':']) {
        let (rows, _) = records::rows(sample, &Separator::Mark(mark));
        let widths = rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1);
        let alike = commonest(widths).map_or(0, |(_, count)| count);
        if alike > best.1 {
            best = (mark, alike);
        }
    }
    best.0
}

fn find_mark(sample: &str) -> Result<Option<u8>> {
    let lines = sample.lines().filter(|line| has_figure(line)).count();
    let mut best = (None, 0);
    for mark in MARKS.into_iter().filter(|&mark| sample.contains(mark as char)) {
        let (rows, outcome) = records::rows(sample, &Separator::Mark(mark));
        let cut = rows.iter().filter(|row| is_cut(row, mark)).count();
        if mark == b'\t' && are_tabs_mixed_with_spaces(&rows) {
            continue;
        }
        // A quote that is left open hides the rows after it, and that is the thing to report.
        let is_on_most = 2 * sample.lines().filter(|it| it.contains(mark as char)).count() > lines;
        if outcome.is_err() && is_on_most {
            outcome?;
        }
        if 2 * cut > lines {
            return Ok(Some(mark));
        }
        if cut > best.1 {
            best = (Some(mark), cut);
        }
    }
    // A long preamble can outnumber the rows.
    let by_spaces = split_at_spaces(sample).1;
    let spaced = by_spaces.iter().filter(|row| is_cut(row, b' ') && is_mostly_numbers(row));
    Ok(best.0.filter(|_| best.1 >= spaced.count()))
}

/// Whether a line has a number standing by itself, as a row of data must.
fn has_figure(line: &str) -> bool {
    let mut pieces = line.split([' ', '\t', ';', '|', ',', '"']);
    !is_comment(line) && pieces.any(|piece| !piece.is_empty() && number::is_number(piece))
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("# ")
}

fn is_mostly_numbers(row: &Row) -> bool {
    2 * row.filled().filter(|cell| number::is_number(cell)).count() > row.filled().count()
}

/// Whether a row has come apart into cells, with a number among them.
fn is_cut(row: &Row, mark: u8) -> bool {
    row.filled_width() > 1 && row.has_number() && !row.filled().any(|cell| is_uncut(cell, mark))
}

/// Whether a cell still holds a number that some other separator would have set free.
fn is_uncut(cell: &str, mark: u8) -> bool {
    if number::is_number(cell) {
        return false;
    }
    let pieces: Vec<&str> = cell.split([',', ';', '|', '\t']).map(str::trim).collect_vec();
    let is_list = pieces.len() > 1
        && pieces.iter().all(|piece| piece.is_empty() || number::is_bare_number(piece));
    let has_free_number = words(cell).windows(2).any(|pair| {
        let [left, right] = [&pair[0], &pair[1]].map(|word| number::is_bare_number(word.text));
        let has_decimals = pair[1].text.contains(['.', ',']) || pair[0].text.contains('.');
        // A comma may have cut two numbers in half, as in `1,5 2,5`.
        let is_pair = left && right && (has_decimals || mark == b',' || mark == b' ');
        is_pair || (right && (pair[1].gap >= spaces::WIDE || (mark == b' ' && has_decimals)))
    });
    // Dates and codes, such as `01 03 2021`, are padded with zeros.
    let is_padded = cell.split(' ').any(|word| word.len() == 2 && word.starts_with('0'));
    (is_list && mark != b',')
        || (has_free_number && !(is_padded && cell.len() <= "01 03 2021".len()))
}

/// Tabs are then only white space.
fn are_tabs_mixed_with_spaces(rows: &[Row]) -> bool {
    let widest = rows.iter().map(Row::filled_width).max().unwrap_or(0);
    rows.iter().any(|row| {
        row.filled_width() < widest
            && row.has_number()
            && row.filled().any(|cell| is_uncut(cell, b'\t'))
    })
}

/// The most numbers that stand together among these words, with only gaps between them.
fn longest_run(words: &[Word]) -> usize {
    let runs = words.split(|word| !word.is_value());
    runs.map(|run| run.iter().filter(|word| number::is_number(word.text)).count())
        .max()
        .unwrap_or(0)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cut {
    Poor,
    MostRows,
    EveryRow,
}

/// The lines of a sample, and which of them are plainly rows of data.
struct SampleLines<'a> {
    all: Vec<&'a str>,
    data: Vec<usize>,
}

impl<'a> SampleLines<'a> {
    /// A title, a heading or a foot may have a number in it, but seldom two in a row.
    fn of(sample: &'a str) -> Self {
        let all: Vec<&str> = sample.lines().collect_vec();
        let run = |line: &&str| {
            let words = words(line);
            // A row with a gap may have one number, but then it has little else.
            let has_gap = words.iter().any(|word| word.is_value() && !number::is_number(word.text));
            let is_sparse_row = has_gap && trailing_values(&words) + 1 >= words.len();
            if is_comment(line) {
                0
            } else {
                longest_run(&words) * (1 + usize::from(is_sparse_row))
            }
        };
        let runs: Vec<usize> = all.iter().map(run).collect_vec();
        let longer = runs.iter().filter(|&&run| run > 1).count();
        let least = if 2 * longer > runs.iter().filter(|&&run| run > 0).count() { 2 } else { 1 };
        Self { data: (0..all.len()).filter(|&at| runs[at] >= least).collect_vec(), all }
    }

    fn data(&self) -> impl Iterator<Item = &'a str> {
        self.data.iter().map(|&at| self.all[at])
    }

    /// The nearest line of words above the data.
    fn above(&self) -> Option<&'a str> {
        let mut above = self.all[..*self.data.first()?].iter().rev();
        above.find(|line| line.contains(char::is_alphanumeric)).copied()
    }

    /// How well the rows come apart into the same number of cells.
    fn fit(&self, spacing: &Spacing) -> Cut {
        let rows: Vec<Row> = self.data().map(|line| Row::new(0, &spacing.cut(line))).collect_vec();
        let cut = rows.iter().filter(|row| is_cut(row, b' '));
        let (width, alike) = commonest(cut.map(|row| row.cells.len())).unwrap_or_default();
        // A header of numbers may be one cell short, and a foot any length.
        let mut inner = rows.iter().take(rows.len().saturating_sub(1)).skip(1);
        if 2 * alike <= rows.len() {
            Cut::Poor
        } else if inner.all(|row| row.cells.len() == width && is_cut(row, b' ')) {
            Cut::EveryRow
        } else {
            Cut::MostRows
        }
    }
}

fn split_at_spaces(sample: &str) -> (Separator, Vec<Row>) {
    let lines = SampleLines::of(sample);
    let spacing = find_spacing(&lines);
    let separator = Separator::Spaces(spacing.clone());
    let (mut rows, _) = records::rows(sample, &separator);

    // The rows of a triangle all differ in length.
    let mut widths: Vec<usize> = lines.data().map(|line| spacing.cut(line).len()).collect_vec();
    widths.order_by(|a, b| b.cmp(a));
    let width = commonest(widths);
    let first_data = lines.data.first().map_or(0, |at| at + 1);
    for row in rows.iter_mut().take_while(|row| row.line < first_data) {
        let line = lines.all[row.line - 1];
        if let Some(cells) = as_headings(line, &spacing, width.map_or(0, |(width, _)| width)) {
            row.cells = cells;
        }
    }
    (separator, rows)
}

fn find_spacing(lines: &SampleLines) -> Spacing {
    let rows: Vec<Vec<Word>> = lines.data().map(words).collect_vec();
    let is_laid_out = rows.iter().any(|row| has_wide_gap(row))
        || lines.above().is_some_and(|line| line.contains("  "));
    let mut candidates = Vec::new();
    if is_laid_out && !lines.data().any(|line| line.contains('\t')) && are_flush(&rows) {
        candidates.push(Spacing::Aligned(aligned::spans(&rows, lines.above())));
    }
    if !has_numbers_after_distinct_names(lines) {
        candidates.push(Spacing::Wide);
    }
    let numbers = numbers_in_names(&rows, lines.above());
    if numbers == 0 {
        candidates.push(Spacing::Single);
    }
    candidates.push(Spacing::AfterName { numbers });
    let mut best = (Cut::Poor, Spacing::Single);
    for spacing in candidates {
        match lines.fit(&spacing) {
            Cut::EveryRow => return spacing,
            fit if fit > best.0 => best = (fit, spacing),
            _ => {}
        }
    }
    best.1
}

/// Whether the rows' last words line up, as they do in any table that is laid out. A row may stop
/// short, where its last cells are blank.
fn are_flush(rows: &[Vec<Word>]) -> bool {
    let is_shared = |edge: fn(&Word) -> usize| {
        let edges = rows.iter().flat_map(|row| row.iter().skip(1).filter(|it| it.is_value()));
        commonest(edges.map(edge)).is_some_and(|(_, count)| 2 * count > rows.len())
    };
    is_shared(|word| word.place.end) || is_shared(|word| word.place.start)
}

/// `Ann 7` and `Bob 12` are names with a measurement. `Shop 1` and `Shop 2` need their numbers.
fn has_numbers_after_distinct_names(lines: &SampleLines) -> bool {
    let mut names = HashSet::new();
    lines.data().all(|line| {
        let first = Spacing::Wide.cut(line)[0];
        first.rsplit_once(' ').is_some_and(|(name, last)| {
            let is_measured = last.parse().is_ok_and(|value| !number::is_year(value));
            is_measured && names.insert(name)
        })
    })
}

/// How many numbers end each row's name, where the header has too few names for them.
fn numbers_in_names(rows: &[Vec<Word>], header: Option<&str>) -> usize {
    let headings = header.map(words).unwrap_or_default();
    let Some((values, _)) = commonest(rows.iter().map(|row| trailing_values(row))) else {
        return 0;
    };
    if headings.len() < 2 || values < headings.len() || rows.iter().any(|it| it.len() <= values) {
        return 0;
    }
    let name = |row: &Vec<Word>| {
        row[..row.len() - values].iter().map(|word| word.text.to_string()).collect_vec()
    };
    let names_differ = rows.iter().map(name).collect::<HashSet<_>>().len() == rows.len();
    // R leaves the names of the rows without a heading.
    if names_differ && !headings::is_corner(headings[0].text) {
        return 0;
    }
    let is_whole = |row: &Vec<Word>| number::is_digits(row[row.len() - values].text);
    usize::from(values == headings.len() && rows.iter().all(is_whole))
}

/// A line above the data, cut so that it has a name for each column, if it can be.
fn as_headings(line: &str, spacing: &Spacing, width: usize) -> Option<Vec<String>> {
    let owned = |cells: Vec<&str>| Some(cells.into_iter().map(String::from).collect_vec());
    if let Spacing::Aligned(spans) = spacing {
        if let Some(cells) = flush_headings(line, spans) {
            return owned(cells);
        }
        // Copying often loses the spaces before the first line.
        let indented =
            format!("{:>1$}", line.trim_end(), spans.last()?.place.end.min(u16::MAX.into()));
        if let Some(cells) = flush_headings(&indented, spans).filter(|_| !line.starts_with(' ')) {
            return owned(cells);
        }
    }
    // NumPy writes a header as a comment.
    let uncommented = line.strip_prefix("# ").filter(|rest| words(rest).len() == width);
    let line = uncommented.unwrap_or(line);
    let (wide, single) = (Spacing::Wide.cut(line), Spacing::Single.cut(line));
    // R leaves the first column without a heading.
    if wide.len() == width || (wide.len() + 1 == width && wide.len() > 1) {
        return owned(wide);
    }
    (single.len() == width || single.len() + 1 == width).then_some(single).and_then(owned)
}
