//! Sets aside the names of rows and columns, and joins the blocks into which a program wraps a wide
//! matrix.

use std::collections::HashSet;

use super::chatter::{Line, part_wanted, unwrap_r_vector, without_chatter};
use super::parser::WRAPPERS;
use super::token::{Kind, is_among};
use crate::input::frame;
use crate::quantity::Shape;

/// The numbers of a printout, with the names that stood above and beside them.
#[derive(Default)]
pub struct Printout {
    pub lines: Vec<Line>,
    header: Vec<String>,
    pub stubs: Vec<String>,
}

/// Some columns of a matrix, under their heading.
struct Block {
    heading: Option<Line>,
    rows: Vec<Line>,
}

impl Printout {
    pub fn of(lines: Vec<Line>, shape: Shape) -> Self {
        let is_series = lines.iter().any(|line| line.text.contains("dtype: "));
        let mut lines = unwrap_r_vector(without_chatter(part_wanted(lines, shape)));
        // In a polynomial, letters are no names.
        if shape == Shape::Polynomial || lines.len() < 2 {
            return Self { lines, ..Self::default() };
        }
        if let Some(frame) = Self::of_frame(&lines) {
            return frame;
        }
        let preamble =
            lines.iter().take_while(|line| line.text.trim_end().ends_with(['=', '*'])).count();
        let Some(blocks) = blocks(&lines[preamble..]) else {
            return Self { lines, ..Self::default() };
        };
        lines.truncate(preamble);
        let mut whole = Self { lines, ..Self::default() };
        for mut block in blocks {
            whole.stubs = block.take_stubs(is_series);
            whole
                .header
                .extend(block.heading.map(|line| line.text).filter(|text| !is_position(text)));
            let mut rows = block.rows.into_iter();
            for (line, row) in whole.lines[preamble..].iter_mut().zip(rows.by_ref()) {
                line.text.extend(["  ", &row.text]);
            }
            whole.lines.extend(rows);
        }
        whole
    }

    fn of_frame(lines: &[Line]) -> Option<Self> {
        words(&lines[0].text).next().filter(|first| is_name(first))?;
        let mut rows = frame::rows(lines.iter().map(|line| &*line.text))?.into_iter();
        let mut frame = Self { header: vec![rows.next()?.1[1..].join("\t")], ..Self::default() };
        for (index, mut cells) in rows {
            frame.stubs.push(unquoted(&cells.remove(0)));
            frame.lines.push(Line { number: lines[index].number, text: cells.join("  ") });
        }
        Some(frame)
    }

    pub fn has_names(&self) -> bool {
        !self.header.is_empty()
            || self.stubs.iter().any(|stub| stub.starts_with(char::is_alphabetic))
    }

    /// The names of this many columns, or `None` if the header does not divide into as many.
    pub fn names(&self, count: usize) -> Option<Vec<String>> {
        if self.header.is_empty() {
            return Some(Vec::new());
        }
        let split = |mark: &str| {
            let names = self.header.iter().flat_map(|line| line.split(mark)).map(unquoted);
            let mut names: Vec<String> = names.filter(|name| !name.is_empty()).collect();
            let has_corner = names.len() == count + 1 && !self.stubs.is_empty();
            names.drain(..usize::from(has_corner));
            (names.len() == count).then_some(names)
        };
        ["\t", ",", ";", "  ", " "].into_iter().find_map(split)
    }
}

fn unquoted(name: &str) -> String {
    name.trim_matches(|c: char| c.is_whitespace() || ",;\"\\".contains(c)).to_string()
}

/// Divides lines at their headings, provided that the parts could stand side by side.
fn blocks(lines: &[Line]) -> Option<Vec<Block>> {
    let first = lines.first()?;
    if !(is_heading(&first.text) || is_pandas_heading(lines)) {
        return Some(vec![Block { heading: None, rows: lines.to_vec() }]);
    }
    let mut blocks: Vec<Block> = Vec::new();
    for line in lines {
        match blocks.last_mut().filter(|_| !is_heading(&line.text)) {
            Some(block) => block.rows.push(line.clone()),
            None => blocks.push(Block { heading: Some(line.clone()), rows: Vec::new() }),
        }
    }
    let height = blocks[0].rows.len();
    let headings: HashSet<_> =
        blocks.iter().flat_map(|block| &block.heading).map(|line| line.text.trim()).collect();
    let are_alike = height > 0 && blocks.iter().all(|block| block.rows.len() == height);
    (are_alike && headings.len() == blocks.len()).then_some(blocks)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
}

/// R's `[,1] [,2]`, or MATLAB's "Columns 1 through 7".
fn is_position(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("[,")
        || line.strip_prefix("Column").is_some_and(|rest| {
            rest.trim_start_matches('s').starts_with(' ')
                && rest.contains(|c: char| c.is_ascii_digit())
                && !rest.contains("Column")
        })
}

fn is_heading(line: &str) -> bool {
    let line = line.trim_end_matches([' ', '\\']);
    let is_unit =
        |word: &str| word.starts_with(['(', '%']) && !word.contains(|c: char| c.is_ascii_digit());
    is_position(line)
        || (words(line).next().is_some_and(is_name)
            && words(line).all(|word| is_name(word) || is_unit(word)))
}

/// `0 1 2` over rows that start with 0, 1, 2, ….
fn is_pandas_heading(lines: &[Line]) -> bool {
    let counts = |(word, count): (&str, usize)| word.parse() == Ok(count);
    let width = words(&lines[0].text).count();
    lines.len() > 2
        && words(&lines[0].text).zip(0..).all(counts)
        && lines[1..].iter().zip(0..).all(|(line, i)| {
            words(&line.text).count() == width + 1 && words(&line.text).zip([i]).all(counts)
        })
}

/// Whether a word could name a row or a column, and could not be the start of a value.
fn is_name(word: &str) -> bool {
    let word = word.trim_matches('"');
    let stem = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_call = word.split_once('(').is_some_and(|(function, rest)| {
        !rest.starts_with(char::is_alphabetic) || is_among(function, WRAPPERS)
    });
    !stem.is_empty()
        && !is_call
        && !word.contains("sqrt")
        && !word.contains(['=', ':', '[', '{', '≈'])
        && Kind::of_word(stem) == Kind::Word
        && !is_among(word, "nan na inf minus negative root")
}

impl Block {
    /// Removes the name or number that starts each row, if every row has one.
    fn take_stubs(&mut self, is_series: bool) -> Vec<String> {
        let split = |cut: fn(&str) -> Option<usize>| {
            self.rows.iter().map(|row| cut(&row.text)).collect::<Option<Vec<usize>>>()
        };
        let is_indexed = is_series || self.leaves_room_for_index();
        let cuts = split(end_of_r_position)
            .or_else(|| split(end_of_name))
            .or_else(|| split(end_of_index).filter(|_| is_indexed));
        let stubs: Vec<String> = self
            .rows
            .iter()
            .zip(cuts.iter().flatten())
            .map(|(row, &cut)| unquoted(&row.text[..cut]))
            .collect();
        // "Plot 1", "Plot 2": the number could be the name's or the first cell.
        if stubs.len() > 1 && stubs.iter().all(|stub| *stub == stubs[0]) {
            return Vec::new();
        }
        for (row, cut) in self.rows.iter_mut().zip(cuts.into_iter().flatten()) {
            row.text = row.text[cut..].trim_start_matches([',', ';']).to_string();
        }
        stubs.into_iter().filter(|stub| !stub.starts_with('[')).collect()
    }

    /// R and pandas print no name above the numbers of the rows.
    fn leaves_room_for_index(&self) -> bool {
        let Some(heading) = &self.heading else { return false };
        let text = heading.text.trim_end_matches([' ', '\\']);
        let index = |row: &Line| words(&row.text).next()?.trim_matches('"').parse::<usize>().ok();
        let indices: Vec<_> = self.rows.iter().map_while(index).collect();
        let counts_rows = indices.len() > 2
            && indices[0] <= 1
            && indices.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let is_indented = text.starts_with([' ', '\t', ',']) && !is_position(text);
        (is_indented || counts_rows)
            && indices.iter().collect::<HashSet<_>>().len() == self.rows.len()
            && self.rows.iter().all(|row| words(&row.text).count() == words(text).count() + 1)
    }
}

fn end_of_r_position(row: &str) -> Option<usize> {
    let end = row.find(",]")?;
    row[..end].trim_start().strip_prefix('[')?.parse::<usize>().ok().map(|_| end + ",]".len())
}

fn end_of_index(row: &str) -> Option<usize> {
    let index = words(row).next().filter(|word| word.trim_matches('"').parse::<usize>().is_ok())?;
    Some(row.find(index)? + index.len())
}

/// A name ends at a tab, or else before the first word that is no name.
fn end_of_name(row: &str) -> Option<usize> {
    let start = row.len() - row.trim_start().len();
    if row.contains(['=', '≈', ':', '→']) || !is_name(words(row).next()?) {
        return None;
    }
    let has_no_decimal =
        |at: &usize| !words(&row[..*at]).any(|word| word.contains('.') && !is_name(word));
    let at_tab = row[start..].find('\t').map(|at| start + at).filter(has_no_decimal);
    let mut end = start;
    for word in words(row).take_while(|word| is_name(word)) {
        end += row[end..].find(word)? + word.len();
    }
    Some(at_tab.unwrap_or(end)).filter(|&end| !row[end..].trim().is_empty())
}
