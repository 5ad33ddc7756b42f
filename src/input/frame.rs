//! A data frame as R and pandas print it. Names may have spaces in them, so the cells are found by
//! where they end: each lines up under the end of its heading. A wide frame comes in blocks.

use std::collections::HashSet;

/// A row of cells that starts with its name, and the zero-based line that it stood on.
pub type Row = (usize, Vec<String>);

/// A line that is not blank.
struct Line {
    index: usize,
    text: Vec<char>,
}

impl Line {
    fn is_blank_at(&self, at: usize) -> bool {
        self.text.get(at).is_none_or(|&c| c == ' ')
    }

    fn ends_word_at(&self, end: usize) -> bool {
        end > 0 && !self.is_blank_at(end - 1) && self.is_blank_at(end)
    }

    /// pandas pads the numbers of columns on their right.
    fn ends_heading_at(&self, end: usize) -> bool {
        self.ends_word_at(end)
            || (self.ends_word_at(end - 1) && self.text[end - 2].is_ascii_digit())
    }

    fn indent(&self) -> usize {
        self.text.iter().take_while(|&&c| c == ' ').count()
    }

    fn cell(&self, start: usize, end: usize) -> String {
        let length = self.text.len();
        self.text[start.min(length)..end.min(length)].iter().collect::<String>().trim().to_string()
    }
}

/// The header and then the rows, or `None` if the lines are not laid out like this.
pub fn rows<'a>(text: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<Row>> {
    if text.clone().any(|line| line.contains(['\t', '|', '=']) && !line.starts_with('>')) {
        return None;
    }
    let mut lines = lines(text);
    // A later heading is blank where the rows have their names.
    let first = lines.get(1)?;
    let names_end = (1..=first.text.len()).find(|&end| first.ends_word_at(end))?;
    let length = (2..lines.len()).find(|&at| lines[at].indent() > names_end).unwrap_or(lines.len());
    let mut table: Vec<Vec<String>> = vec![Vec::new(); length];
    for block in lines.chunks_mut(length) {
        let part = cells(block).filter(|part| part.len() == length)?;
        for (row, mut part) in table.iter_mut().zip(part) {
            if !row.is_empty() && row[0] != part.remove(0) {
                return None;
            }
            row.extend(part);
        }
    }
    let mut rows: Vec<Row> = lines.iter().map(|line| line.index).zip(table).collect();
    // pandas gives the name of the index a line of its own.
    if rows[1].1[1..].iter().all(String::is_empty) {
        rows[0].1[0] = rows.remove(1).1.swap_remove(0);
    }
    Some(rows)
}

/// What R prints below a table that it has scaled.
pub fn starts_attributes(line: &str) -> bool {
    line.trim_start().starts_with("attr(,")
}

fn lines<'a>(text: impl Iterator<Item = &'a str> + Clone) -> Vec<Line> {
    // R Markdown marks output as a comment.
    let is_knitted = text
        .clone()
        .all(|line| line.is_empty() || line.starts_with("##") || line.starts_with("#>"));
    let unmarked = text.map(|line| line.get(if is_knitted { 2 } else { 0 }..).unwrap_or(""));
    let mut lines = Vec::new();
    for (index, line) in unmarked.take_while(|line| !starts_attributes(line)).enumerate() {
        let line = line.trim_end_matches([' ', '\\']);
        let is_prompt =
            lines.is_empty() && [">", "In [", "Out["].iter().any(|mark| line.starts_with(mark));
        if !(line.is_empty() || is_prompt || line.ends_with(" columns]")) {
            lines.push(Line { index, text: line.chars().collect() });
        }
    }
    lines
}

/// The cells of a heading and its rows.
fn cells(block: &mut [Line]) -> Option<Vec<Vec<String>>> {
    let (heading, below) = block.split_first_mut()?;
    let width = below.last()?.text.len();
    let rows = &below[usize::from(below[0].text.len() < width && below[0].indent() == 0)..];
    if rows.len() < 2 || rows.iter().any(|row| row.text.len() != width) {
        return None;
    }
    // Copying often loses the space before the first line.
    let is_shifted = heading.indent() == 0;
    if is_shifted {
        heading.text.splice(..0, vec![' '; width.checked_sub(heading.text.len())?]);
    }

    let is_end =
        |&end: &usize| rows.iter().all(|row| row.ends_word_at(end)) && heading.ends_heading_at(end);
    let ends: Vec<usize> = (1..=width).filter(is_end).collect();
    let names_end =
        (1..heading.indent()).rev().find(|&at| rows.iter().all(|row| row.is_blank_at(at)))?;
    if ends.last() != Some(&width) || heading.text.len() > width || ends[0] <= names_end {
        return None;
    }
    let edges: Vec<usize> = [0, names_end].into_iter().chain(ends).collect();
    let split = |line: &Line| edges.windows(2).map(|pair| line.cell(pair[0], pair[1])).collect();
    let table: Vec<Vec<String>> = [&*heading].into_iter().chain(&*below).map(split).collect();
    (earns_the_mark(&table) && (!is_shifted || is_convincing(&table, heading))).then_some(table)
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok()
}

/// Whether each row has a name of its own, and no cell has swallowed a neighbour.
fn earns_the_mark(table: &[Vec<String>]) -> bool {
    let has_decimal = |cell: &String| {
        cell.contains(' ') && cell.split(' ').any(|word| word.contains('.') && is_number(word))
    };
    let is_several = |cell: &String| {
        cell.contains(' ') && cell.split_whitespace().filter(|word| is_number(word)).count() > 1
    };
    let (header, rows) = (&table[0], &table[1..]);
    let names: HashSet<&String> = rows.iter().map(|row| &row[0]).collect();
    names.len() == rows.len()
        && !header.iter().any(|name| is_several(name) || name.contains("  "))
        && rows.iter().all(|row| {
            !row[0].is_empty()
                && !row[1..].iter().any(|cell| is_several(cell) || cell.contains("  "))
        })
        && !rows.iter().all(|row| has_decimal(&row[0]) || is_several(&row[0]))
}

/// A heading that had to be moved into place could fit by chance. So its names must be single
/// words or stand well apart, and the rows must be named by words or by a count.
fn is_convincing(table: &[Vec<String>], heading: &Line) -> bool {
    let names = &table[0][1..];
    let groups = heading.cell(0, usize::MAX).split("  ").filter(|group| !group.is_empty()).count();
    let stubs = || table[1..].iter().map(|row| row[0].as_str());
    let counts = stubs().map(|stub| stub.parse::<usize>().ok()).collect::<Option<Vec<_>>>();
    (names.iter().all(|name| !name.contains(' ')) || (groups > 1 && groups == names.len()))
        && (!stubs().any(is_number)
            || counts.is_some_and(|counts| counts.is_sorted_by(|a, b| a < b)))
}
