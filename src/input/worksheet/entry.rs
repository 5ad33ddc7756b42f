//! The entries of a TOML file, each with its line.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};
use crate::input::grammar::{self, TypedLine};
use crate::lists::{CollectVec, StableSort};
use crate::words::quoted;

pub fn standard_spelling(key: &str) -> String {
    key.trim()
        .to_lowercase()
        .replace("standardiz", "standardis")
        .replace("centered", "centred")
        .replace("center", "centre")
        .replace('-', "_")
}

pub struct TomlFile<'a> {
    source: &'a str,
    line_ends: Vec<usize>,
}

impl<'s> TomlFile<'s> {
    pub fn new(source: &'s str) -> Self {
        Self { source, line_ends: source.match_indices('\n').map(|(at, _)| at).collect_vec() }
    }

    fn line_of(&self, span: &Range<usize>) -> usize {
        1 + self.line_ends.partition_point(|&end| end < span.start)
    }

    /// A table's entries in the order of the file.
    pub fn entries<'a>(&'a self, table: &'a DeTable<'a>) -> Vec<TomlEntry<'a>> {
        let mut pairs = table.iter().collect_vec();
        pairs.order_by_key(|(key, _)| key.span().start);
        let entries = pairs.into_iter().map(|(key, value)| {
            let written = key.get_ref().to_string();
            TomlEntry {
                file: self,
                key: standard_spelling(&written),
                written,
                line: self.line_of(&key.span()),
                value,
            }
        });
        entries.collect_vec()
    }
}

pub struct TomlEntry<'a> {
    file: &'a TomlFile<'a>,
    pub written: String,
    /// In standard spelling.
    pub key: String,
    pub line: usize,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> TomlEntry<'a> {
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
            DeValue::String(text) => Ok(as_typed(text, &self.file.source[self.value.span()])),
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

    /// The lines of a string, a number, or an array with a row for each element.
    pub fn lines(&self) -> Result<Vec<TypedLine>> {
        self.lines_of(self.value)
    }

    fn lines_of(&self, value: &Spanned<DeValue>) -> Result<Vec<TypedLine>> {
        let (line, raw) = (self.file.line_of(&value.span()), &self.file.source[value.span()]);
        match value.get_ref() {
            DeValue::String(text) => {
                // TOML drops a line break that directly follows the opening quotes.
                let first = line + usize::from(raw.get(3..4) == Some("\n"));
                let mut lines = grammar::lines(as_typed(text, raw), Some(first));
                if !raw.contains('\n') {
                    lines.iter_mut().for_each(|escaped| escaped.number = Some(line));
                }
                Ok(lines)
            }
            DeValue::Array(items) => {
                let mut lines = Vec::new();
                for item in items {
                    let inner = self.lines_of(item)?;
                    lines.extend(if item.get_ref().is_array() { as_one_row(inner) } else { inner });
                }
                Ok(lines)
            }
            // A float's own text keeps its trailing zeros.
            DeValue::Integer(_) | DeValue::Float(_) => {
                Ok(grammar::lines(&raw.replace('_', ""), Some(line)))
            }
            _ => Err(Error::new(
                format!("{} does not hold numbers", quoted(raw)),
                "Write numbers in quotes, as in \"1.73 2.0\".",
            )
            .on_line(line)),
        }
    }
}

fn as_one_row(mut cells: Vec<TypedLine>) -> Vec<TypedLine> {
    cells.retain(|cell| !cell.text.trim().is_empty());
    let text = cells.iter().map(|cell| &*cell.text).collect_vec().join(", ");
    cells.first().map(|first| TypedLine { number: first.number, text }).into_iter().collect_vec()
}

/// A string's text. In double quotes TOML reads the start of `\frac` or `\times` as a control
/// character, which nobody means, so then it is taken from the file.
fn as_typed<'a>(text: &'a str, raw: &'a str) -> &'a str {
    const MANGLED: [&str; 11] = [
        "\u{8}",
        "\u{c}rac",
        "\u{1b}nd{",
        "\times",
        "\theta",
        "\tau",
        "\tilde",
        "\text",
        "\tfrac",
        "\top",
        "\right",
    ];
    let has_command = ["\\begin", "\\beta", "\\bar", "\\bo", "\\frac", "\\t", "\\right"]
        .iter()
        .any(|command| raw.contains(command));
    if !(has_command && MANGLED.iter().any(|mangled| text.contains(mangled))) {
        return text;
    }
    let inside = raw.trim_matches('"');
    inside.strip_prefix('\n').unwrap_or(inside)
}
