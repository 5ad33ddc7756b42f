//! TOML to a [`Worksheet`], with the line of anything that is wrong.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Answer, FORMAT_VERSION, Given, MOST_ANSWERS, MOST_ROWS, Subject, Worksheet};
use crate::error::{Error, Result};
use crate::input::grid::{self, Layout, Row};
use crate::input::{Quantity, symmetric};
use crate::pca::Divisor;
use crate::words::{did_you_mean, quoted};

const TOP_KEYS: [&str; 5] = ["version", "title", "student", "given", "answers"];
const GIVEN_KEYS: [&str; 5] = ["data", "matrix", "standardise", "divisor", "scale_divisor"];

pub fn read(source: &str) -> Result<Worksheet> {
    let file = File { source, line_ends: source.match_indices('\n').map(|(at, _)| at).collect() };
    let root = DeTable::parse(source).map_err(|fault| file.syntax_error(&fault))?;
    let entries = file.entries(root.get_ref());
    // A newer format may have keys that we do not know, so its version is the thing to report.
    if let Some(version) = entries.iter().find(|entry| entry.key == "version") {
        version.check_version()?;
    }
    let [_, title, student, given, answers] = sort_out(entries, TOP_KEYS)?;
    let given = read_given(&given.ok_or_else(no_problem)?)?;

    let mut stated = Vec::new();
    for entry in answers.map(|answers| answers.children()).transpose()?.unwrap_or_default() {
        read_answers(&entry, &entry.written, given.variables(), &mut stated)?;
    }
    stated.sort_by_key(|answer| answer.quantity.working_order());
    let name = |entry: Option<Entry>| -> Result<Option<String>> {
        let text =
            entry.map(|entry| entry.text().map(|text| text.trim().to_string())).transpose()?;
        Ok(text.filter(|text| !text.is_empty()))
    };
    Ok(Worksheet { title: name(title)?, student: name(student)?, given, answers: stated })
}

fn no_problem() -> Error {
    Error::new(
        "the worksheet gives neither data nor matrix",
        "Put one of them under [given]. `pca-tutor check --template` writes a sheet to start from.",
    )
}

fn read_given(table: &Entry) -> Result<Given> {
    let [data, matrix, standardise, divisor, scale_divisor] =
        sort_out(table.children()?, GIVEN_KEYS)?;
    let numbers = |entry: &Entry| symmetric::numbers(entry.rows(entry.value, Layout::Table)?);
    let (entry, subject) = match (&data, &matrix) {
        (Some(data), None) => (data, Ok(Subject::Data(numbers(data)?))),
        (None, Some(matrix)) => (matrix, symmetric::checked(numbers(matrix)?).map(Subject::Matrix)),
        (Some(_), Some(matrix)) => {
            return Err(matrix.error(
                "the worksheet gives both data and matrix",
                "Keep one. A covariance that you worked out belongs under [answers].",
            ));
        }
        (None, None) => return Err(no_problem().on_line(table.line)),
    };
    let subject =
        subject.and_then(Subject::within_limits).map_err(|error| error.on_line(entry.line))?;
    let wants_scaling = standardise.as_ref().map(Entry::yes_or_no).transpose()?;
    if let (Some(entry), Some(true), Subject::Matrix(_)) = (standardise, wants_scaling, &subject) {
        return Err(entry.error(
            "standardise needs data, and a matrix is given",
            "Remove it, or give the data.",
        ));
    }
    Ok(Given {
        subject,
        standardise: wants_scaling,
        divisor: divisor.as_ref().map(Entry::divisor).transpose()?,
        scale_divisor: scale_divisor.as_ref().map(Entry::divisor).transpose()?,
    })
}

/// Adds the answer under `path`, or every labelled answer below it.
fn read_answers(
    entry: &Entry,
    path: &str,
    variables: usize,
    answers: &mut Vec<Answer>,
) -> Result<()> {
    let (name, label) =
        path.split_once('.').map_or((path, None), |(name, label)| (name, Some(label)));
    let Some(quantity) = Quantity::from_key(&standard_spelling(name)) else {
        let keys = Quantity::all(variables.max(2)).map(|quantity| quantity.to_string());
        return Err(unknown_key(name, keys).on_line(entry.line));
    };
    if entry.value.get_ref().is_table() {
        let read = |child: &Entry| {
            read_answers(child, &format!("{path}.{}", child.written), variables, answers)
        };
        return entry.children()?.iter().try_for_each(read);
    }
    let grid = grid::assemble(entry.rows(entry.value, quantity.layout())?)?;
    let too_long =
        quantity.longest_list(variables).is_some_and(|longest| grid.cells().len() > longest);
    if let Some(text) = entry.value.get_ref().as_str()
        && too_long
        && grid::has_comma_between_digits(text)
        && !text.contains('.')
        && text.matches(',').count() * 2 - text.matches(", ").count() * 2 == grid.cells().len()
    {
        return Err(grid::decimal_comma_error(text).on_line(entry.line));
    }
    if answers.len() == MOST_ANSWERS || grid.rows().max(grid.columns()) > MOST_ROWS {
        let cause = format!(
            "this passes the limit of {MOST_ANSWERS} answers, each of at most {MOST_ROWS} rows or \
             columns"
        );
        return Err(entry.error(&cause, "Split the work over several worksheets."));
    }
    answers.push(Answer { quantity, label: label.map(str::to_string), grid });
    Ok(())
}

fn standard_spelling(key: &str) -> String {
    key.trim()
        .to_lowercase()
        .replace("standardiz", "standardis")
        .replace("centered", "centred")
        .replace('-', "_")
}

/// Puts each entry in the slot of its key.
fn sort_out<'a, const N: usize>(
    entries: Vec<Entry<'a>>,
    keys: [&str; N],
) -> Result<[Option<Entry<'a>>; N]> {
    let mut slots = [const { None }; N];
    for entry in entries {
        let Some(slot) = keys.iter().position(|key| *key == entry.key) else {
            return Err(unknown_key(&entry.written, keys).on_line(entry.line));
        };
        if slots[slot].is_some() {
            return Err(entry.error(&format!("{} is given twice", keys[slot]), "Keep one of them."));
        }
        slots[slot] = Some(entry);
    }
    Ok(slots)
}

fn unknown_key<S: AsRef<str>>(written: &str, known: impl IntoIterator<Item = S>) -> Error {
    let key = standard_spelling(written);
    let remedy = if Quantity::from_key(&key).is_some() {
        "It belongs under [answers].".to_string()
    } else if GIVEN_KEYS.contains(&&*key) {
        "It belongs under [given].".to_string()
    } else if TOP_KEYS.contains(&&*key) {
        "It belongs at the top of the file, above [given].".to_string()
    } else {
        did_you_mean(&key, known)
    };
    Error::new(format!("unknown key {}", quoted(written)), remedy)
}

struct File<'a> {
    source: &'a str,
    line_ends: Vec<usize>,
}

impl File<'_> {
    fn line_of(&self, span: &Range<usize>) -> usize {
        1 + self.line_ends.partition_point(|&end| end < span.start)
    }

    /// A table's entries in the order of the file.
    fn entries<'a>(&'a self, table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let entries = pairs.into_iter().map(|(key, value)| {
            let written = key.get_ref().to_string();
            Entry {
                file: self,
                key: standard_spelling(&written),
                written,
                line: self.line_of(&key.span()),
                value,
            }
        });
        entries.collect()
    }

    fn syntax_error(&self, fault: &toml::de::Error) -> Error {
        let line = self.line_of(&fault.span().unwrap_or_default());
        let text = self.source.lines().nth(line - 1).unwrap_or_default();
        let shown = quoted(text.trim());
        let error = if text.contains(['“', '”', '‘', '’', '„']) {
            Error::new(
                format!("{shown} has curly quotes, as a word processor types them"),
                "Replace them with straight quotes (\"), and edit the sheet in a plain text \
                 editor.",
            )
        } else if text.starts_with("```") {
            Error::new(
                format!("{shown} is a Markdown code fence"),
                "Delete the fence lines above and below the worksheet.",
            )
        } else if text.contains('\u{a0}') {
            Error::new(format!("{shown} has a no-break space"), "Retype the spaces on this line.")
        } else if text.contains('=')
            && !text.contains(['"', '['])
            && grid::has_comma_between_digits(text)
        {
            grid::decimal_comma_error(text)
        } else if fault.message().contains("duplicate") || fault.message().contains("cannot extend")
        {
            Error::new(
                format!("{shown} repeats a key"),
                "Keep one of the two lines. To state an answer twice, give each a label, as in \
                 u1.first and u1.second.",
            )
        } else {
            Error::new(
                format!("{shown} is not valid TOML: {}", fault.message()),
                "Write each line as key = \"value\", in straight quotes; a value of several lines \
                 takes \"\"\" at both ends.",
            )
        };
        error.on_line(line)
    }
}

struct Entry<'a> {
    file: &'a File<'a>,
    written: String,
    /// In standard spelling.
    key: String,
    line: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    fn error(&self, cause: &str, remedy: &str) -> Error {
        Error::new(cause, remedy).on_line(self.line)
    }

    fn children(&self) -> Result<Vec<Self>> {
        let not_a_section = || {
            self.error(
                &format!("{} is not a section", self.key),
                &format!("Start it with the line [{}].", self.key),
            )
        };
        Ok(self.file.entries(self.value.get_ref().as_table().ok_or_else(not_a_section)?))
    }

    fn text(&self) -> Result<&'a str> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text),
            DeValue::Array(_) | DeValue::Table(_) => Err(self.error(
                &format!("{} must be a single value", self.key),
                "Write it in quotes, on one line.",
            )),
            _ => Ok(&self.file.source[self.value.span()]),
        }
    }

    fn check_version(&self) -> Result<()> {
        let written = self.text()?;
        match written.trim().parse::<f64>() {
            Ok(version) if version == FORMAT_VERSION as f64 => Ok(()),
            Ok(version) if version > FORMAT_VERSION as f64 => Err(self.error(
                &format!(
                    "format version {} is newer than this program, which reads version \
                     {FORMAT_VERSION}",
                    quoted(written)
                ),
                "Update pca-tutor.",
            )),
            _ => Err(self.error(
                &format!("{} is not a format version", quoted(written)),
                "Write version = 1, or leave it out.",
            )),
        }
    }

    fn yes_or_no(&self) -> Result<bool> {
        let text = self.text()?;
        let neither =
            |_| self.error(&format!("{} is {}", self.key, quoted(text)), "Write true or false.");
        text.trim().to_lowercase().parse().map_err(neither)
    }

    fn divisor(&self) -> Result<Divisor> {
        let text = self.text()?;
        Divisor::from_key(text).ok_or_else(|| {
            self.error(&format!("{} is not a divisor", quoted(text)), "Write \"n-1\" or \"n\".")
        })
    }

    /// The rows of a string, a number, or an array with a row for each element.
    fn rows(&self, value: &Spanned<DeValue>, layout: Layout) -> Result<Vec<Row>> {
        let (line, raw) = (self.file.line_of(&value.span()), &self.file.source[value.span()]);
        match value.get_ref() {
            DeValue::String(text) => {
                // TOML drops a line break that directly follows the opening quotes.
                let first = line + usize::from(raw.get(3..4) == Some("\n"));
                grid::rows(text, layout, |index| {
                    Some(if raw.contains('\n') { first + index } else { line })
                })
            }
            DeValue::Array(items) => {
                let mut rows = Vec::new();
                for item in items {
                    let inner = self.rows(item, layout)?;
                    match inner.first().filter(|_| item.get_ref().is_array()).map(|row| row.line) {
                        Some(line) => rows.push(Row {
                            line,
                            cells: inner.into_iter().flat_map(|row| row.cells).collect(),
                        }),
                        None => rows.extend(inner),
                    }
                }
                Ok(rows)
            }
            // A float's own text keeps its trailing zeros.
            DeValue::Integer(_) | DeValue::Float(_) => {
                grid::rows(&raw.replace('_', ""), layout, |_| Some(line))
            }
            _ => Err(Error::new(
                format!("{} does not hold numbers", quoted(raw)),
                "Write numbers in quotes, as in \"1.73 2.0\".",
            )
            .on_line(line)),
        }
    }
}
