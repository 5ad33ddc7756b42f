//! Text to rows of cells.

use super::row::{Row, is_blank};
use super::spaces::Spacing;
use crate::error::{Error, Result};
use crate::input::source::with_plain_line_ends;
use crate::lists::CollectVec;

/// What divides a line into cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Separator {
    /// One ASCII character.
    Mark(u8),
    Spaces(Spacing),
}

impl Separator {
    pub fn name(&self) -> String {
        match self {
            Self::Mark(b',') => "commas".into(),
            Self::Mark(b';') => "semicolons".into(),
            Self::Mark(b'\t') => "tabs".into(),
            Self::Mark(b'|') => "bars".into(),
            Self::Mark(other) => format!("\"{}\"", *other as char),
            Self::Spaces(_) => "spaces".into(),
        }
    }
}

/// The rows of `text` that are not blank, as far as they can be read, and any fault that follows.
pub fn rows(text: &str, separator: &Separator) -> (Vec<Row>, Result<()>) {
    let mut rows = Vec::new();
    let outcome = visit(text, 1, separator, &mut |line, cells| {
        if !is_blank(cells) {
            rows.push(Row::new(line, cells));
        }
        Ok(())
    });
    (rows, outcome)
}

/// Takes the number of a line, and its trimmed cells.
pub type Visitor<'a> = dyn FnMut(usize, &[&str]) -> Result<()> + 'a;

/// Calls `visit` on each row. `text` starts on line `first_line`, and ends where a row does.
pub fn visit(
    text: &str,
    first_line: usize,
    separator: &Separator,
    visit: &mut Visitor,
) -> Result<()> {
    let text = with_plain_line_ends(text);
    let separator = match separator {
        Separator::Mark(mark) => *mark,
        Separator::Spaces(spacing) => {
            for (line, number) in text.lines().zip(first_line..) {
                visit(number, &spacing.cut(line))?;
            }
            return Ok(());
        }
    };
    if count(text.as_bytes(), b'"') > 0 {
        return visit_quoted(&text, first_line, separator, visit);
    }
    // Without quotes there is nothing to unescape, and the cells need not be copied.
    let text = if text.ends_with('\n') { text } else { text + "\n" };
    let (mut cells, mut start, mut line) = (Vec::new(), 0, first_line);
    for (block, offset) in text.as_bytes().chunks(64).zip((0..).step_by(64)) {
        let mut ends = positions(block, [separator, b'\n']);
        while ends != 0 {
            let end = offset + ends.trailing_zeros() as usize;
            cells.push(trimmed(&text[start..end]));
            (start, ends) = (end + 1, ends & (ends - 1));
            if text.as_bytes()[end] == b'\n' {
                visit(line, &cells)?;
                cells.clear();
                line += 1;
            }
        }
    }
    Ok(())
}

/// A bit for each of up to 64 bytes that is wanted. Testing them all without a branch is several
/// times faster than stopping at each, because cells end where the processor cannot guess.
fn positions(block: &[u8], wanted: [u8; 2]) -> u64 {
    let mut flags = [0_u8; 64];
    flags.iter_mut().zip(block).for_each(|(flag, &byte)| {
        *flag = u8::from(byte == wanted[0]) | u8::from(byte == wanted[1])
    });
    // The multiplication gathers the low bit of each of eight bytes into the top byte.
    let gathered =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gathered(eight))
}

fn trimmed(cell: &str) -> &str {
    let is_tight = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_tight(cell.as_bytes().first()) && is_tight(cell.as_bytes().last()) {
        cell
    } else {
        cell.trim()
    }
}

fn visit_quoted(text: &str, first_line: usize, separator: u8, visit: &mut Visitor) -> Result<()> {
    let mark = separator as char;
    // The extra lines end the last row, and show up inside any quote that is still open.
    let text = without_spaces_before_quotes(text, mark) + "\n\n";
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let unreadable =
        |fault: csv::Error| Error::new(fault.to_string(), "Save the table again as CSV.");
    while reader.read_record(&mut record).map_err(unreadable)? {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let skipped = text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        let line = first_line - 1
            + record.position().map_or(1, |position| position.line() as usize)
            + skipped;
        // A real line break inside quotes does not bring a whole row's separators with it.
        let swallows_rows = |cell: &str| {
            let at_end = reader.position().byte() as usize == text.len();
            cell.contains('\n') && (at_end || cell.matches(mark).count() + 1 >= record.len().max(2))
        };
        if let Some(column) = record.iter().position(swallows_rows) {
            let error = Error::new(
                "a quote is opened here and never closed",
                "Add the closing quote, or remove the opening one.",
            );
            return Err(error.at(format!("column {}", column + 1)).on_line(line));
        }
        visit(line, &record.iter().map(trimmed).collect_vec())?;
    }
    Ok(())
}

/// A quote opens a cell only straight after the mark, and people type `a, "b"`.
fn without_spaces_before_quotes(text: &str, mark: char) -> String {
    let mut closed_up = String::with_capacity(text.len());
    for (k, piece) in text.split('"').enumerate() {
        let is_outside = k % 2 == 0;
        let trimmed = piece.strip_suffix(' ').filter(|it| is_outside && it.ends_with(mark));
        closed_up.extend([if k == 0 { "" } else { "\"" }, trimmed.unwrap_or(piece)]);
    }
    closed_up
}

/// The number of line ends, in any of the three styles.
pub fn line_ends(text: &str) -> usize {
    let (feeds, returns) = (count(text.as_bytes(), b'\n'), count(text.as_bytes(), b'\r'));
    feeds + returns - if returns == 0 { 0 } else { text.matches("\r\n").count() }
}

/// Counting into a byte at a time is what lets the compiler use its widest instructions.
fn count(bytes: &[u8], wanted: u8) -> usize {
    let in_chunk =
        |chunk: &[u8]| chunk.iter().fold(0_u8, |found, &byte| found + u8::from(byte == wanted));
    bytes.chunks(192).map(|chunk| usize::from(in_chunk(chunk))).sum()
}

/// The length of the shortest start of `text` that has at least `least` bytes and ends a row.
pub fn whole_rows(text: &str, least: usize) -> Option<usize> {
    // A stray quote, as in 5" disk, must not put the end off for ever.
    const LONGEST_QUOTE: usize = 1 << 16;
    let bytes = text.as_bytes();
    let mut quotes = count(bytes.get(..least)?, b'"');
    let mut first_end = None;
    for at in least..bytes.len() {
        quotes += usize::from(bytes[at] == b'"');
        let ends_line = bytes[at] == b'\n'
            || (bytes[at] == b'\r' && bytes.get(at + 1).is_some_and(|&next| next != b'\n'));
        if ends_line && quotes.is_multiple_of(2) {
            return Some(at + 1);
        }
        if ends_line && at > *first_end.get_or_insert(at + 1) + LONGEST_QUOTE {
            return first_end;
        }
    }
    None
}
