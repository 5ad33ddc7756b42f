//! A table that is written as an array: NumPy's, MATLAB's, R's, or rows typed on one line.

use std::collections::HashSet;

use super::printout::abridged;
use crate::error::{Error, Result};
use crate::input::Cell;
use crate::input::grammar::{self, Expected, TypedLine};
use crate::input::table::number;
use crate::input::table::options::TableOptions;
use crate::lists::CollectVec;

/// The grammar of answers keeps much about each number, so longer arrays must be plain ones.
const LONGEST_FOR_THE_GRAMMAR: usize = 1 << 19;

/// Whether text that starts like this is an array, and not lines of cells.
pub fn is_array(sample: &str, options: &TableOptions) -> bool {
    let mut lines = sample.lines().map(|line| without_remark(line).trim());
    let mut lines = lines.by_ref().filter(|line| !line.is_empty());
    let Some(first) = lines.next() else { return false };
    let second = lines.next();

    // One line of semicolons is a column, unless it is to be transposed.
    let has_rows = first.split(';').any(|row| row.trim().contains(' ')) || !options.is_transposed();
    let is_one_line = second.is_none() && first.contains(';') && has_rows;
    let is_matlab = first.strip_suffix(" =").is_some_and(is_identifier)
        || (first.starts_with("1.0e") && first.ends_with('*'))
        || first.starts_with("Columns 1 through");
    let is_latex = sample.contains("matrix}") && sample.contains("\\begin{");
    is_one_line
        || is_typed_row(first)
        || (first.starts_with('(') && first.replace(' ', "").contains("),("))
        || is_matlab
        || is_latex
        || opens_array(first, second.unwrap_or_default())
}

fn is_identifier(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || "._".contains(c))
}

/// `1 2;` or `1, 2; 3, 4`, where a semicolon ends a row of several numbers.
fn is_typed_row(line: &str) -> bool {
    line.split_once(';').is_some_and(|(row, _)| {
        let is_number = |cell: &str| cell.trim_end_matches(',').parse::<f64>().is_ok();
        row.split_whitespace().count() > 1
            && row.split_whitespace().all(is_number)
            && !number::is_number(row.trim())
    })
}

/// `[[1`, `X = [1`, `np.array([` or `matrix(c(`, but not a header such as `[cm]` or `[,1]`.
fn opens_array(line: &str, next: &str) -> bool {
    let named = line.split_once('=').or(line.split_once("<-"));
    let value = named.filter(|(name, _)| is_identifier(name.trim())).map_or(line, |it| it.1.trim());
    let Some((function, rest)) = value.split_once(['[', '(', '{']) else { return false };
    let inside = if rest.trim().is_empty() { next } else { rest }.trim_start();
    let is_nested = inside.starts_with(['[', '(', '{']) || inside.starts_with("c(");
    let starts_number = inside.starts_with(|c: char| c.is_ascii_digit() || "-−.".contains(c));
    // `[1]` alone is a label or a footnote, and `(1.5)` a negative number.
    let cells = inside.split([']', ')', '}']).next().unwrap_or_default().trim();
    let has_cells = cells.contains([' ', ';'])
        || (cells.contains(',') && !value.starts_with('(') && !cells.ends_with(','));
    is_identifier(function) && (is_nested || (function.is_empty() && starts_number && has_cells))
}

/// Leaves out prompts, Python's imports, and comments.
fn without_remark(line: &str) -> &str {
    let is_aside = ["import ", "from ", ">", "In ["].iter().any(|mark| line.starts_with(mark));
    if is_aside {
        return "";
    }
    let output = line.strip_prefix("Out[").and_then(|rest| rest.split_once("]:"));
    let line = output.map_or(line, |(_, rest)| rest);
    let line = without_comment(line);
    match line.split_once('%') {
        Some((before, after))
            if before.trim().is_empty() || after.trim_start().starts_with(char::is_alphabetic) =>
        {
            before
        }
        _ => line,
    }
}

/// A `#` starts a comment, unless it is part of a cell, such as `#1`, `#N/A` or a heading.
pub fn without_comment(line: &str) -> &str {
    for (at, _) in line.match_indices('#') {
        let cell = line[at..].split([' ', '\t', ',', ';']).next().unwrap_or_default();
        let after = &line[at + 1..];
        let is_text = after.starts_with(|c: char| c.is_alphabetic() || " #".contains(c));
        let is_in_name = line[..at].ends_with(char::is_alphabetic);
        if (is_text || after.is_empty()) && !is_in_name && !number::is_gap(cell) {
            return &line[..at];
        }
    }
    line
}

/// Whether the first line is a header that starts with `#`, above rows that it numbers.
fn is_headed_by_hash(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_numbered = |(line, number): (&str, usize)| {
        line.split([' ', '\t', ',', ';']).next() == Some(&number.to_string())
    };
    let header = lines.next().and_then(|line| line.strip_prefix("# "));
    let rows: Vec<&str> = lines.take(3).collect_vec();
    let width = rows.first().map_or(0, |row| row.split_whitespace().count());
    let is_wide_enough =
        |header: &str| header.starts_with(' ') || header.split(' ').count() + 1 == width;
    header.is_some_and(is_wide_enough) && rows.into_iter().zip(1..).all(is_numbered)
}

/// Whether text is for the grammar of answers although it is no array: rows that are written as
/// mathematics or, in a typed problem, bare numbers, which may be arithmetic.
pub fn is_notation(text: &str, options: &TableOptions) -> bool {
    let lines = text.lines().map(|line| without_remark(line).trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect_vec();
    let below_header = lines.get(1..).unwrap_or_default();
    if are_named(&lines) || (below_header.len() > 1 && are_named_lists(below_header)) {
        return true;
    }
    let has_r_positions = lines.first().is_some_and(|line| line.starts_with("[,"));
    if !options.is_typed || is_headed_by_hash(text) || has_r_positions {
        return false;
    }

    let most =
        |holds: fn(&str) -> bool| 2 * lines.iter().filter(|it| holds(it)).count() > lines.len();
    let has_date = |line: &str| line.split([' ', '\t', ',', ';']).any(is_date);
    // As a spreadsheet saves them.
    let is_cut_by_semicolons = |line: &str| {
        line.trim_end_matches(';').contains(';') && !is_typed_row(line) && !line.contains("; ")
    };
    if most(has_date) || (lines.len() > 1 && most(is_cut_by_semicolons)) {
        return false;
    }
    let is_mathematics = |line: &&str| {
        let is_bracketed = line.starts_with(['(', '[']) && line.contains(", ");
        is_bracketed || is_typed_row(line) || line.contains(" + ")
    };
    let has_no_header = lines.first().is_some_and(|line| is_bare(line));
    below_header.iter().all(|line| is_bare(line))
        && (has_no_header || below_header.iter().any(is_mathematics))
}

/// Drops the `1.` and `2)` of a numbered list, if every line below any header has one.
pub fn without_numbering(text: &str) -> Option<String> {
    let (mut plain, mut count) = (String::new(), 0);
    for line in text.lines() {
        let marked = line.trim_start().strip_prefix(&(count + 1).to_string());
        match marked.and_then(|rest| rest.strip_prefix(['.', ')'])?.strip_prefix([' ', '\t'])) {
            // NumPy ends every whole number with a point.
            Some(row) if !row.split(' ').any(|cell| cell.ends_with('.')) => {
                plain += row;
                count += 1;
            }
            _ if line.trim().is_empty() || (count == 0 && !is_bare(line)) => plain += line,
            _ => return None,
        }
        plain.push('\n');
    }
    (count > 2).then_some(plain)
}

fn is_bare(line: &str) -> bool {
    let symbols = line.replace("sqrt", "").replace("\\frac", "").replace(['e', 'E'], "");
    !symbols.contains(|c: char| c.is_alphabetic() || "\"?—#".contains(c))
}

/// The name in `A = (1, 2)`, `A(1, 2)`, `x <- c(1, 2)` or `x: 1, 2, 3`.
fn name_of(line: &str) -> Option<&str> {
    let (name, value) = line.split_once(['=', ':', '(', '['])?;
    let first = value.split(',').next().unwrap_or_default();
    let is_name = name.starts_with(char::is_alphabetic) && !name.contains([',', ';', '\t', '|']);
    let is_value =
        value.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-−([".contains(c))
            && !(first.contains(['\t', '"']) || first.contains("  ") || has_time(line));
    (is_name && is_value).then(|| name.trim_end_matches("<- c").trim())
}

/// Whether each line has a name of its own. `Run: 1` and `Run: 2` are labels.
fn are_named(lines: &[&str]) -> bool {
    let names: Option<HashSet<&str>> = lines.iter().map(|line| name_of(line)).collect();
    names.is_some_and(|names| !names.is_empty() && names.len() == lines.len())
}

/// `A 1, 2` and `B 3, 4`, where the names differ without their numbers.
fn are_named_lists(lines: &[&str]) -> bool {
    let mut names = HashSet::new();
    lines.iter().all(|line| {
        let Some((name, list)) = line.split_once([' ', '\t']) else { return false };
        let first = list.split_once(", ").and_then(|(first, _)| first.trim().parse().ok());
        first.is_some_and(|first| !number::is_year(first))
            && name.starts_with(char::is_alphabetic)
            && !name.contains(',')
            && names.insert(name)
    })
}

fn has_time(line: &str) -> bool {
    line.split_once(':').is_some_and(|(before, after)| {
        before.ends_with(|c: char| c.is_ascii_digit())
            && after.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// A date, a time, a season or a range, and no arithmetic.
fn is_date(word: &str) -> bool {
    let parts: Vec<&str> = word.split(['-', '/', '.', ':']).collect_vec();
    let has_year = parts.iter().any(|part| part.parse().is_ok_and(number::is_year));
    let is_long = parts.len() > 2 || word.contains([':', '-']) || (has_year && !word.contains('.'));
    parts.len() > 1 && is_long && parts.iter().all(|part| number::is_digits(part))
}

/// An array as lines of cells with tabs between them.
pub struct Array {
    pub text: String,
    pub has_header: bool,
    /// The place value of the finest last digit, where the cells no longer show it.
    pub digit: Option<f64>,
}

pub fn read(text: &str, options: &TableOptions) -> Result<Array> {
    if text.len() <= LONGEST_FOR_THE_GRAMMAR {
        return by_the_grammar(text, options);
    }
    let text = plain_rows(text)?;
    Ok(Array { text, has_header: false, digit: None })
}

fn by_the_grammar(text: &str, options: &TableOptions) -> Result<Array> {
    let mut lines = grammar::lines(text, Some(1));
    for line in &mut lines {
        line.text = with_gaps_blank(without_remark(&line.text));
    }
    let expected = if options.is_matrix() { Expected::SYMMETRIC } else { Expected::TABLE };
    let names = lines.iter().filter_map(|line| name_of(line.text.trim()));
    let names: Vec<String> = names.map(String::from).collect_vec();
    let header = take_header(&mut lines);
    let names = take_labels(&mut lines).unwrap_or(names);
    let values = grammar::read(lines, &expected)?;
    if options.is_typed && text.contains('_') && values.cells().contains(&None) {
        let cause = "a given number is left blank";
        return Err(Error::new(cause, "Fill in every cell: _ is for answers only."));
    }

    let labels = if names.len() > 1 && names.len() == values.rows() { names } else { Vec::new() };
    let has_header = header.len() == values.columns();
    let name = |name: &String| name.replace(['"', '\t'], " ");
    let mut rows: Vec<Vec<String>> = Vec::new();
    if has_header {
        let corner = labels.first().map(|_| String::new());
        rows.push(corner.into_iter().chain(header.iter().map(name)).collect_vec());
    }
    for (i, row) in values.each_row().enumerate() {
        rows.push(labels.get(i).map(name).into_iter().chain(row.iter().map(written)).collect_vec());
    }
    let text = rows.iter().map(|row| row.join("\t") + "\n").collect();
    let digit = values.cells().iter().flatten().map(|cell| cell.digit).reduce(f64::min);
    Ok(Array { text, has_header, digit: Some(digit.unwrap_or(0.0)) })
}

/// Removes the word that starts each line, if every line starts with one and goes on with a number.
fn take_labels(lines: &mut [TypedLine]) -> Option<Vec<String>> {
    let mut rows: Vec<&mut TypedLine> =
        lines.iter_mut().filter(|it| !it.text.trim().is_empty()).collect_vec();
    let mut labels = Vec::new();
    for row in &rows {
        let (label, rest) = row.text.trim_start().split_once(' ')?;
        let is_number =
            rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-−(".contains(c));
        labels.push((is_name(label) && is_number).then(|| label.to_string())?);
    }
    for (row, label) in rows.iter_mut().zip(&labels) {
        row.text = row.text.replacen(label, "", 1);
    }
    Some(labels)
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && !word.starts_with("sqrt")
        && is_identifier(word.trim_end_matches(':'))
}

/// Removes a first line that is only words, and gives them.
fn take_header(lines: &mut Vec<TypedLine>) -> Vec<String> {
    let Some(at) = lines.iter().position(|line| !line.text.trim().is_empty()) else {
        return Vec::new();
    };
    let words = lines[at].text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let words: Vec<String> = words.map(String::from).collect_vec();
    if !words.iter().all(|word| is_name(word)) {
        return Vec::new();
    }
    lines.remove(at);
    words
}

fn written(cell: &Option<Cell>) -> String {
    cell.as_ref().map_or("NA".into(), |cell| format!("{:?}", cell.value))
}

/// `nan` and `NA` become the `_` of a cell that is not given.
fn with_gaps_blank(line: &str) -> String {
    let is_edge = |c: char| c.is_whitespace() || ",;[]()".contains(c);
    let mut blanked = String::with_capacity(line.len());
    for piece in line.split_inclusive(is_edge) {
        let word = piece.trim_end_matches(is_edge);
        let is_gap = word.starts_with(['n', 'N']) && number::is_gap(word.trim_start_matches("np."));
        blanked.extend([if is_gap { "_" } else { word }, &piece[word.len()..]]);
    }
    blanked
}

/// Numbers in square brackets, or with a semicolon after each row.
fn plain_rows(text: &str) -> Result<String> {
    let start = text.lines().map(without_remark).find(|line| !line.trim().is_empty());
    let has_brackets = start.is_some_and(|line| line.contains('['));
    let (mut rows, mut depth) = (String::with_capacity(text.len()), usize::from(!has_brackets));
    let end_row = |rows: &mut String| {
        if rows.ends_with('\t') {
            rows.pop();
            rows.push('\n');
        }
    };
    for (line, number) in text.lines().map(without_remark).zip(1..) {
        for piece in line.split_inclusive([' ', '\t', ',', ';', '[', ']']) {
            let cell = piece.trim_end_matches([' ', '\t', ',', ';', '[', ']']);
            if depth > 0 && !cell.is_empty() {
                rows.extend([plain_cell(cell).map_err(|error| error.on_line(number))?, "\t"]);
            }
            if piece.ends_with([';', ']']) {
                end_row(&mut rows);
            }
            depth += usize::from(piece.ends_with('['));
            depth = depth.saturating_sub(usize::from(piece.ends_with(']')));
        }
        // NumPy wraps a long row inside its own brackets.
        if depth < 2 {
            end_row(&mut rows);
        }
    }
    let is_closed = depth == usize::from(!has_brackets);
    if !is_closed || rows.is_empty() || text.trim_end().ends_with(['\'', 'T']) {
        return Err(not_plain());
    }
    Ok(rows)
}

fn plain_cell(cell: &str) -> Result<&str> {
    let cell = cell.trim_start_matches("np.");
    if number::is_ellipsis(cell) {
        Err(abridged())
    } else if cell.parse::<f64>().is_ok() || cell == "NA" {
        Ok(cell)
    } else {
        Err(not_plain())
    }
}

fn not_plain() -> Error {
    Error::new(
        "an array of over 500 kB must be plain numbers, in square brackets that are closed",
        "Save it as CSV, with savetxt in NumPy, write.csv in R or writematrix in MATLAB.",
    )
}
