//! The tables under `[given]`, which are read as any other table is. A worksheet has no options, so
//! a doubt is settled by what else the sheet says.

use super::entry::TomlEntry;
use super::given::Observations;
use crate::error::{Error, Result};
use crate::input::grammar::TypedLine;
use crate::input::source::{Limit, Source};
use crate::input::symmetric::{self, Symmetric};
use crate::input::table::{self, Dataset, Lines, Purpose, TableOptions};
use crate::lists::StableSort;

/// One table may raise so many doubts, one after another.
const MOST_DOUBTS: usize = 3;

/// How well a reading suits the rest of the sheet.
pub type Merit<'a> = &'a dyn Fn(&Dataset) -> usize;

/// A table with a row for each observation, however it was typed. If `names` are all among its
/// headings, they choose its variables.
pub fn table(
    entry: &TomlEntry,
    observations: Observations,
    names: &[String],
    merit: Merit,
) -> Result<Dataset> {
    let purpose = match observations {
        Observations::Rows => Purpose::RowsAreObservations,
        Observations::Columns => Purpose::ColumnsAreObservations,
    };
    let typed = TableText::of(entry)?;
    let options = TableOptions { purpose, is_typed: true, ..TableOptions::default() };
    if !names.is_empty() {
        let chosen = TableOptions { columns: names.to_vec(), ..options.clone() };
        if let Ok(table) = table::read_text(&typed.text, &chosen)
            && table.is_named
            && table.columns == names
            && is_in_order(&typed.text, names)
        {
            return Ok(with_reasons(table));
        }
    }
    settled(&typed.text, &options, merit, MOST_DOUBTS)
        .map(with_reasons)
        .map_err(|error| typed.placed(error))
}

fn with_reasons(mut table: Dataset) -> Dataset {
    for aside in table.account.asides.iter_mut().filter(|it| it.reason == table::AS_ASKED) {
        aside.reason = "to suit the rest of the sheet".into();
    }
    table
}

/// Whether the names occur in this order, so that nobody could take them for the columns' own.
fn is_in_order(text: &str, names: &[String]) -> bool {
    let mut rest = text;
    names.iter().all(|name| rest.split_once(name.as_str()).map(|(_, after)| rest = after).is_some())
}

pub fn matrix(entry: &TomlEntry) -> Result<Symmetric> {
    let typed = TableText::of(entry)?;
    let source = Source::new(typed.text.as_bytes(), Limit::WORKSHEET);
    symmetric::read(source, &TableOptions::default()).map_err(|error| typed.placed(error))
}

/// Where the reader asks, takes the one answer that suits the sheet better than any other.
fn settled(text: &str, options: &TableOptions, merit: Merit, doubts: usize) -> Result<Dataset> {
    let doubt = match table::read_text(text, options) {
        Err(doubt) if doubts > 0 && doubt.advice().is_empty() => doubt,
        outcome => return outcome,
    };
    let mut readings = Vec::new();
    for choice in doubt.choices() {
        let Some(options) = answered(options, choice.option, &choice.value) else { continue };
        readings.extend(settled(text, &options, merit, doubts - 1));
    }
    readings.order_by_key(merit);
    let best = readings.pop();
    let rival = readings.last().map_or(0, merit);
    best.filter(|best| merit(best) > rival).ok_or(doubt)
}

fn answered(options: &TableOptions, option: &str, value: &str) -> Option<TableOptions> {
    let mut options = options.clone();
    match option {
        "label" => options.label = Some(value.into()),
        "group" => options.group = Some(value.into()),
        "exclude" => options.exclude.push(value.into()),
        "include" => options.include.push(value.into()),
        "columns" => options.columns.push(value.into()),
        "missing" => options.missing.push(value.into()),
        "header" => options.header = Some(table::Header::Present),
        "no-header" => options.header = Some(table::Header::Absent),
        "drop-lines" => options.drop_lines.0.extend(Lines::parse(value)?.0),
        "keep-lines" => options.keep_lines.0.extend(Lines::parse(value)?.0),
        _ => return None,
    }
    Some(options)
}

/// An entry's value as the text of a table.
struct TableText {
    text: String,
    /// Whether each line of the text has the number that it has in the worksheet.
    keeps_lines: bool,
    line: usize,
}

impl TableText {
    fn of(entry: &TomlEntry) -> Result<Self> {
        let lines = entry.lines()?;
        let first = lines.first().and_then(|line| line.number).unwrap_or(entry.line);
        let keeps_lines =
            lines.iter().zip(first..).all(|(line, number)| line.number == Some(number));
        let mut text = "\n".repeat(if keeps_lines { first - 1 } else { 0 });
        for TypedLine { text: line, .. } in &lines {
            text.extend([without_trailing_comment(line), "\n"]);
        }
        Ok(Self { text, keeps_lines, line: entry.line })
    }

    /// The fault on a line of the worksheet, with a remedy that needs no option.
    fn placed(&self, error: Error) -> Error {
        let asks_about = |option: &str| error.choices().iter().any(|it| it.option == option);
        let remedy = if !error.advice().is_empty() {
            error.advice()
        } else if asks_about("matrix") {
            "If it is one, write matrix in place of data. If not, give the numbers alone."
        } else if asks_about("include") {
            "List the variables' headings, as in names = [\"x\", \"y\"], or give the numbers alone."
        } else if asks_about("decimal") {
            "Write decimals with a point, and thousands with no mark."
        } else {
            "Delete or correct what is not data. If it all is, give the numbers alone, with no \
             headings or labels."
        };
        let error = error.clone().with_remedy(remedy);
        match (self.keeps_lines, error.line()) {
            (true, Some(_)) => error,
            _ => error.without_line().1.on_line(self.line),
        }
    }
}

/// A line that is all comment stays for the reader, which can tell it from a header.
fn without_trailing_comment(line: &str) -> &str {
    let kept = table::without_comment(line);
    if kept.contains(|c: char| c.is_ascii_digit()) { kept } else { line }
}
