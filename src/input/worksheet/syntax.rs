//! Text that is not quite TOML. A fault within one answer costs that answer alone.

use std::ops::Range;

use toml::de::DeTable;

use crate::error::{Error, Result};
use crate::input::grammar;
use crate::words::quoted;

/// Each repair reads the file again.
const MOST_REPAIRS: usize = 64;

/// Valid TOML with the same lines, and what was wrong with each answer that had to be emptied.
pub fn repaired(source: &str) -> Result<(String, Vec<(usize, Error)>)> {
    let (mut text, mut spoilt) = (source.to_string(), Vec::<(usize, Error)>::new());
    for repairs in 0.. {
        let faults = DeTable::parse_recoverable(&text).1.into_iter();
        let Some(fault) = faults.min_by_key(|fault| fault.span().map(|span| span.start)) else {
            break;
        };
        let at = fault
            .span()
            .map(|span| span.start)
            .filter(|&at| text.is_char_boundary(at))
            .unwrap_or(0);
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let end = text[at..].find('\n').map_or(text.len(), |length| at + length);
        let line = 1 + text[..start].matches('\n').count();
        let error = explain(&text[start..end], &fault).on_line(line);

        let is_new = spoilt.last().is_none_or(|(last, _)| *last < line) && !is_repetition(&fault);
        let mended = if fault.message().contains("escape") || fault.message().contains("unicode") {
            with_literal_string(&text, at)
        } else if let Some(joined) = with_lines_joined(&text, start..end) {
            Some(joined)
        } else if let Some(key) = answer_key(&text[..start], &text[start..end]).filter(|_| is_new) {
            spoilt.push((line, error.clone()));
            Some(format!("{}{key}= ''{}", &text[..start], &text[end..]))
        } else {
            None
        };
        // What follows an emptied line may be the rest of its value.
        let above =
            spoilt.last().filter(|(last, _)| last + 1 == line).map(|(_, above)| above.clone());
        text = mended.filter(|_| repairs < MOST_REPAIRS).ok_or(above.unwrap_or(error))?;
    }
    Ok((text, spoilt))
}

/// In double quotes TOML takes the backslashes of LaTeX for its own. This swaps the quotes around
/// the string that holds byte `at` for those in which it does not.
fn with_literal_string(text: &str, at: usize) -> Option<String> {
    let opening = text[..at].rfind('"')?;
    let quotes = if text[..=opening].ends_with("\"\"\"") { "\"\"\"" } else { "\"" };
    let (before, (inside, after)) =
        (&text[..opening + 1 - quotes.len()], text[opening + 1..].split_once(quotes)?);
    let is_whole = before.trim_end().ends_with(['=', '[', ','])
        && !inside.contains("'''")
        && (quotes.len() > 1 || !inside.contains('\n'));
    is_whole.then(|| format!("{before}'''{inside}'''{after}"))
}

/// Rows typed on several lines between single quote marks, which TOML wants tripled.
fn with_lines_joined(text: &str, line: Range<usize>) -> Option<String> {
    let (key, value) = text[line.clone()].split_once('=')?;
    let quote = value.trim_start().chars().next().filter(|first| "\"'".contains(*first))?;
    let opening = line.start + key.len() + 1 + value.find(quote)?;
    let (inside, after) = text[opening + 1..].split_once(quote)?;
    let ends_line = after.lines().next().is_none_or(|rest| rest.trim().is_empty());
    let is_rows =
        inside.split_once('\n').is_some_and(|(_, below)| !below.contains(['=', '\'', '"']));
    (is_rows && ends_line).then(|| format!("{}'''{inside}'''{after}", &text[..opening]))
}

/// The start of a line under `[answers]`, up to its equals sign, if its value ends on that line.
fn answer_key<'a>(above: &str, line: &'a str) -> Option<&'a str> {
    let is_heading = |line: &&str| {
        line.strip_prefix('[').is_some_and(|name| name.starts_with(char::is_alphabetic))
    };
    let section = above.lines().map(str::trim).rfind(is_heading)?;
    let key = line.split_once('=')?.0;
    let is_bare = key.trim().chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    let is_in_string = ["\"\"\"", "'''"]
        .iter()
        .any(|quotes| (above.matches(quotes).count() + line.matches(quotes).count()) % 2 == 1);
    (section.to_lowercase().starts_with("[answers") && is_bare && !is_in_string).then_some(key)
}

fn is_repetition(fault: &toml::de::Error) -> bool {
    fault.message().contains("duplicate") || fault.message().contains("cannot extend")
}

fn explain(text: &str, fault: &toml::de::Error) -> Error {
    let shown = quoted(text.trim());
    if text.contains(['“', '”', '‘', '’', '„']) {
        Error::new(
            format!("{shown} has curly quotes, as a word processor types them"),
            "Replace them with straight quotes (\"), and edit the sheet in a plain text editor.",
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
        && grammar::has_comma_between_digits(text)
    {
        grammar::decimal_comma_error(text)
    } else if is_repetition(fault) {
        Error::new(
            format!("{shown} repeats a key"),
            "Keep one of the two lines. To state an answer twice, give each a label, as in \
             u1.first and u1.second.",
        )
    } else {
        Error::new(
            format!("{shown} is not valid TOML: {}", fault.message()),
            "Write each line as key = \"value\", in straight quotes; a value of several lines, \
             or with quotes in it, takes \"\"\" at both ends.",
        )
    }
}
