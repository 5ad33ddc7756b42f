//! A worksheet's values as they were typed, for an editor with a box for each.

use std::ops::RangeInclusive;

use toml::de::DeTable;

use super::entry::{TomlEntry, TomlFile, standard_spelling};
use super::syntax;
use crate::error::Result;
use crate::input::source::{Limit, with_plain_line_ends};
use crate::lists::CollectVec;

pub struct TypedField {
    /// From the top of the file, as in `title`, `given.data` or `answers.u1.code`.
    pub path: String,
    /// An array has a line for each element.
    pub text: String,
    /// From the line of its key to the last line of its value.
    pub lines: RangeInclusive<usize>,
}

/// Nothing is checked but the syntax.
pub fn read(text: &str) -> Result<Vec<TypedField>> {
    Limit::WORKSHEET.admit(text.len() as u64)?;
    let typed = with_plain_line_ends(text.trim_start_matches('\u{feff}'));
    let (source, spoilt) = syntax::repaired(&typed)?;
    let (file, root) = (TomlFile::new(&source), DeTable::parse_recoverable(&source).0);
    let mut fields = Vec::new();
    for entry in file.entries(root.get_ref()) {
        gather(&entry, entry.key.clone(), &source, &mut fields)?;
    }
    // An answer that was not valid TOML has been emptied, and its author will want it back.
    for field in &mut fields {
        let line = *field.lines.start();
        if spoilt.iter().any(|(emptied, _)| *emptied == line) {
            let value = typed.lines().nth(line - 1).and_then(|line| line.split_once('='));
            field.text = value.map_or("", |(_, value)| value.trim()).into();
        }
    }
    Ok(fields)
}

fn gather(
    entry: &TomlEntry,
    path: String,
    source: &str,
    fields: &mut Vec<TypedField>,
) -> Result<()> {
    let value = entry.value.get_ref();
    if value.is_table() {
        for child in entry.children()? {
            fields_of_child(&child, &path, source, fields)?;
        }
        return Ok(());
    }
    let text = if value.is_array() {
        entry.lines()?.into_iter().map(|line| line.text).collect_vec().join("\n")
    } else if value.is_integer() || value.is_float() {
        entry.text()?.replace('_', "")
    } else {
        entry.text()?.into()
    };
    let last = entry.line + source[entry.value.span()].matches('\n').count();
    fields.push(TypedField { path, text, lines: entry.line..=last });
    Ok(())
}

/// A key takes its standard spelling, and a label stays as it was written.
fn fields_of_child(
    child: &TomlEntry,
    parent: &str,
    source: &str,
    fields: &mut Vec<TypedField>,
) -> Result<()> {
    let key = match child.written.split_once('.') {
        _ if parent.contains('.') => child.written.clone(),
        Some((key, label)) => format!("{}.{label}", standard_spelling(key)),
        None => child.key.clone(),
    };
    gather(child, format!("{parent}.{key}"), source, fields)
}
