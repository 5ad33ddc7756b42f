//! The entries of a TOML file, each with its line.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};
use crate::input::grid::{self, Layout, Row};
use crate::words::quoted;

pub fn standard_spelling(key: &str) -> String {
    key.trim()
        .to_lowercase()
        .replace("standardiz", "standardis")
        .replace("centered", "centred")
        .replace("center", "centre")
        .replace('-', "_")
}

pub struct File<'a> {
    source: &'a str,
    line_ends: Vec<usize>,
}

impl<'s> File<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { source, line_ends: source.match_indices('\n').map(|(at, _)| at).collect() }
    }

    fn line_of(&self, span: &Range<usize>) -> usize {
        1 + self.line_ends.partition_point(|&end| end < span.start)
    }

    /// A table's entries in the order of the file.
    pub fn entries<'a>(&'a self, table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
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

    pub fn syntax_error(&self, fault: &toml::de::Error) -> Error {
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

pub struct Entry<'a> {
    file: &'a File<'a>,
    pub written: String,
    /// In standard spelling.
    pub key: String,
    pub line: usize,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    pub fn error(&self, cause: &str, remedy: &str) -> Error {
        Error::new(cause, remedy).on_line(self.line)
    }

    pub fn children(&self) -> Result<Vec<Self>> {
        let not_a_section = || {
            self.error(
                &format!("{} is not a section", self.key),
                &format!("Start it with the line [{}].", self.key),
            )
        };
        Ok(self.file.entries(self.value.get_ref().as_table().ok_or_else(not_a_section)?))
    }

    pub fn text(&self) -> Result<&'a str> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text),
            DeValue::Array(_) | DeValue::Table(_) => Err(self.error(
                &format!("{} must be a single value", self.key),
                "Write it in quotes, on one line.",
            )),
            _ => Ok(&self.file.source[self.value.span()]),
        }
    }

    /// Its text without surrounding space, unless that leaves nothing.
    pub fn words(&self) -> Result<Option<String>> {
        Ok(Some(self.text()?.trim()).filter(|text| !text.is_empty()).map(str::to_string))
    }

    pub fn yes_or_no(&self) -> Result<bool> {
        let text = self.text()?;
        let neither =
            |_| self.error(&format!("{} is {}", self.key, quoted(text)), "Write true or false.");
        text.trim().to_lowercase().parse().map_err(neither)
    }

    /// The rows of a string, a number, or an array with a row for each element.
    pub fn rows(&self, value: &Spanned<DeValue>, layout: Layout) -> Result<Vec<Row>> {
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
