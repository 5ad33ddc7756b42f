//! Cells that only spaces divide. Names may have spaces in them too, so there are several ways to
//! cut a line.

use std::ops::Range;

use crate::input::table::number;
use crate::lists::CollectVec;

/// A gap of this many spaces is never inside a name. A tab counts as one.
pub const WIDE: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Spacing {
    /// Each word belongs to the column that it stands in.
    Aligned(Vec<Stretch>),
    /// Two or more spaces divide cells.
    Wide,
    /// Every space does.
    Single,
    /// Every space does, but for those in the name that starts a row. The name takes this many of
    /// the numbers that follow its words, as in `Shop 1`.
    AfterName { numbers: usize },
}

/// Where a column stands in its lines, in characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub place: Range<usize>,
    pub holds_numbers: bool,
}

/// Text between spaces, or between quotes.
pub struct Word<'a> {
    pub text: &'a str,
    bytes: Range<usize>,
    /// In characters.
    pub place: Range<usize>,
    /// The spaces before it.
    pub gap: usize,
}

impl Word<'_> {
    pub fn is_value(&self) -> bool {
        number::is_number(self.text) || number::is_gap(self.text)
    }

    pub fn overlaps(&self, place: &Range<usize>) -> bool {
        self.place.start < place.end && place.start < self.place.end
    }
}

pub fn words(line: &str) -> Vec<Word<'_>> {
    let (mut words, mut at, mut column) = (Vec::new(), 0, 0);
    loop {
        let rest = line[at..].trim_start_matches([' ', '\t']);
        let blanks = &line[at..line.len() - rest.len()];
        if rest.is_empty() {
            return words;
        }
        let quoted = rest.strip_prefix('"').and_then(|inside| Some(&inside[..inside.find('"')?]));
        let plain = &rest[..rest.find([' ', '\t']).unwrap_or(rest.len())];
        let (text, length) = match quoted.filter(|inside| inside.len() + 2 >= plain.len()) {
            Some(inside) => (inside.trim(), inside.len() + 2),
            None => (plain, plain.len()),
        };
        let bytes = at + blanks.len()..at + blanks.len() + length;
        let start = column + blanks.len();
        (at, column) = (bytes.end, start + rest[..length].chars().count());
        let gap = if blanks.contains('\t') { WIDE } else { blanks.len() };
        words.push(Word { text, bytes, place: start..column, gap });
    }
}

/// Consecutive words of a line as one cell.
fn joined<'a>(line: &'a str, words: &[Word<'a>]) -> &'a str {
    match words {
        [] => "",
        [only] => only.text,
        [first, .., last] => &line[first.bytes.start..last.bytes.end],
    }
}

pub fn has_wide_gap(words: &[Word]) -> bool {
    words.iter().skip(1).any(|word| word.gap >= WIDE)
}

/// How many words end the line that are numbers or gaps.
pub fn trailing_values(words: &[Word]) -> usize {
    words.iter().rev().take_while(|word| word.is_value()).count()
}

impl Spacing {
    pub fn cut<'a>(&self, line: &'a str) -> Vec<&'a str> {
        // Most long files are plain numbers, and then every way of cutting them agrees.
        let plain: Vec<&str> = line.split_ascii_whitespace().collect_vec();
        let is_plain = match self {
            Self::Single => !line.contains('"'),
            Self::Aligned(spans) => {
                plain.len() == spans.len()
                    && spans.iter().all(|it| it.holds_numbers)
                    && !line.contains(|c: char| c > '9')
            }
            _ => false,
        };
        if is_plain {
            return plain;
        }
        let words = words(line);
        match self {
            Self::Single => words.iter().map(|word| word.text).collect_vec(),
            Self::Wide => cut_at_wide_gaps(line, &words),
            Self::AfterName { numbers } => {
                let name = (words.len() - trailing_values(&words) + numbers).min(words.len());
                let first = (name > 0).then(|| joined(line, &words[..name]));
                first.into_iter().chain(words[name..].iter().map(|word| word.text)).collect_vec()
            }
            Self::Aligned(spans) => match under_spans(&words, spans) {
                Some(cells) if !is_prose(&words, &cells, spans) => {
                    cells.into_iter().map(|cell| joined(line, &words[cell])).collect_vec()
                }
                // Numbers that have outgrown their columns push the rest of the row along.
                _ if words.len() == spans.len() => Self::Single.cut(line),
                _ => cut_at_wide_gaps(line, &words),
            },
        }
    }
}

fn cut_at_wide_gaps<'a>(line: &'a str, words: &[Word<'a>]) -> Vec<&'a str> {
    words.chunk_by(|_, next| next.gap < WIDE).map(|cell| joined(line, cell)).collect_vec()
}

/// A title or a note, which only happens to fall into the columns.
fn is_prose(words: &[Word], cells: &[Range<usize>], spans: &[Stretch]) -> bool {
    let has_words_for_numbers = cells.iter().zip(spans).any(|(cell, span)| {
        span.holds_numbers && !cell.is_empty() && !words[cell.start].is_value()
    });
    has_words_for_numbers && !has_wide_gap(words)
}

/// The words under each span, unless one of them reaches over two.
pub fn under_spans(words: &[Word], spans: &[Stretch]) -> Option<Vec<Range<usize>>> {
    let mut cells = vec![0..0; spans.len()];
    let mut column = 0;
    for (k, word) in words.iter().enumerate() {
        let next = spans.partition_point(|span| span.place.end <= word.place.start);
        let stands_in =
            |column: usize| spans.get(column).is_some_and(|it| word.overlaps(&it.place));
        if stands_in(next) && stands_in(next + 1) {
            return None;
        }
        let opens_next = next < spans.len() && leans_right(words, k, &spans[column]);
        if stands_in(next) || opens_next {
            column = next;
        } else if word.gap >= WIDE && !cells[column].is_empty() {
            return None;
        }
        let start = if cells[column].is_empty() { k } else { cells[column].start };
        cells[column] = start..k + 1;
    }
    Some(cells)
}

/// Whether a word between two columns starts the next cell, and does not end the one before.
fn leans_right(words: &[Word], k: usize, before: &Stretch) -> bool {
    let Some(previous) = k.checked_sub(1).map(|k| &words[k]) else { return true };
    let is_complete = previous.place.end == before.place.end;
    match words.get(k + 1) {
        Some(next) if next.gap == words[k].gap => is_complete,
        Some(next) => next.gap < words[k].gap,
        None => words[k].gap >= WIDE,
    }
}

/// The cells of a line of headings, if each lines up with an edge of its column of numbers.
pub fn flush_headings<'a>(line: &'a str, spans: &[Stretch]) -> Option<Vec<&'a str>> {
    let words = words(line);
    let cells = under_spans(&words, spans)?;
    for (column, (cell, span)) in cells.iter().zip(spans).enumerate() {
        let is_flush = match &words[cell.clone()] {
            // The names of the rows need no heading.
            [] => column == 0 && spans.len() > 1,
            heading => {
                heading[0].place.start == span.place.start
                    || heading[heading.len() - 1].place.end == span.place.end
            }
        };
        if span.holds_numbers && !is_flush {
            return None;
        }
    }
    Some(cells.into_iter().map(|cell| joined(line, &words[cell])).collect_vec())
}
