//! Undoes what a program does to a table when it prints it. Each row stays on its line.

use std::borrow::Cow;

use super::spaces::words;
use crate::error::{Error, Result};
use crate::lists::CollectVec;

/// Nothing longer is taken for a printout.
pub const LONGEST: usize = 1 << 20;
const PROMPTS: [&str; 6] = ["> ", ">>", "In [", "julia>", "```", "shape: ("];
/// The strokes of a table drawn in a box.
const UPRIGHTS: [char; 4] = ['│', '┆', '┃', '║'];

pub fn abridged() -> Error {
    Error::new(
        "the table was printed with some of its rows or columns left out",
        "Save it as a file, with write.csv in R or to_csv in pandas, and give that.",
    )
}

/// The table without prompts, comment marks or a frame, and with wrapped blocks side by side.
pub fn unwrapped(text: &str) -> Result<String> {
    if text.lines().any(says_more_is_hidden) {
        return Err(abridged());
    }
    // R Markdown marks output as a comment.
    let is_knitted = text.lines().filter(|line| !is_chatter(line)).all(|line| {
        line.trim().is_empty() || ["##", "#>"].iter().any(|mark| line.starts_with(mark))
    });
    let mut lines: Vec<Cow<str>> = Vec::new();
    for line in text.lines() {
        let line = if is_knitted && !is_chatter(line) { line.get(2..).unwrap_or("") } else { line };
        // R lists what it scaled a table by.
        if line.trim_start().starts_with("attr(,") {
            break;
        }
        lines.push(without_frame(without_chatter(line)));
    }
    join_blocks(&mut lines);
    Ok(lines.join("\n"))
}

/// What R prints in place of the rest of a long table.
fn says_more_is_hidden(line: &str) -> bool {
    let is_tibble = ["# ℹ", "# i ", "# …"].iter().any(|mark| line.starts_with(mark));
    line.trim_start().starts_with("[ reached") || (is_tibble && line.contains(" more "))
}

fn is_chatter(line: &str) -> bool {
    let is_prompt = PROMPTS.iter().any(|prompt| line.starts_with(prompt))
        && !line.trim_start_matches(['>', ' ']).starts_with(|c: char| c.is_ascii_digit());
    let is_size = line.starts_with('[') && line.trim_end().ends_with(" columns]");
    is_prompt || is_size
}

fn without_chatter(line: &str) -> &str {
    if is_chatter(line) {
        return "";
    }
    let output = line.strip_prefix("Out[").and_then(|rest| rest.split_once("]:"));
    let line = output.map_or(line, |(_, rest)| rest);
    // pandas says so where a block goes on below.
    line.strip_suffix(" \\").unwrap_or(line)
}

/// A row of Markdown, or of a table in a box, without its outer bars.
fn without_frame(line: &str) -> Cow<'_, str> {
    let is_stroke = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    if line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || c == ' ') {
        return "".into();
    }
    let barred: Cow<str> =
        if line.contains(UPRIGHTS) { line.replace(UPRIGHTS, "|").into() } else { line.into() };
    match barred.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
        Some(inside) => inside.replace("**", "").into(),
        None => barred,
    }
}

/// R and pandas wrap a wide table into blocks, each with its own header and the rows' names again.
fn join_blocks(lines: &mut [Cow<str>]) {
    let filled: Vec<usize> =
        (0..lines.len()).filter(|&at| !lines[at].trim().is_empty()).collect_vec();
    let Some(name_end) = filled.get(1).map(|&at| words(&lines[at])[0].place.end) else { return };
    let Some(height) = (2..filled.len()).find(|&k| indent(&lines[filled[k]]) > name_end) else {
        return;
    };
    let (first, later) = filled.split_at(height);
    let mut parts = Vec::new();
    for block in later.chunks(height) {
        match width_of_names(lines, first, block) {
            Some(names) => parts.push((block, names)),
            None => return,
        }
    }

    let mut width = first[1..].iter().map(|&at| lines[at].chars().count()).max().unwrap_or(0);
    // Copying often loses the spaces before the first line.
    if indent(&lines[first[0]]) == 0 {
        let header = lines[first[0]].trim_end();
        let lost = " ".repeat(width.saturating_sub(header.chars().count()));
        lines[first[0]] = format!("{lost}{header}").into();
    }
    let mut widths: Vec<usize> = first.iter().map(|&at| lines[at].chars().count()).collect_vec();
    for (block, names) in parts {
        width = widths.iter().copied().fold(width, usize::max);
        for ((&upper, &lower), own_width) in first.iter().zip(block).zip(&mut widths) {
            let rest: String = std::mem::take(&mut lines[lower]).chars().skip(names).collect();
            lines[upper].to_mut().extend([&" ".repeat(width + 1 - *own_width), rest.as_str()]);
            *own_width = width + 1 + rest.chars().count();
        }
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// How many characters the rows' names take, if a later block repeats those of the first.
fn width_of_names(lines: &[Cow<str>], first: &[usize], block: &[usize]) -> Option<usize> {
    if block.len() != first.len() {
        return None;
    }
    let mut width = 0;
    for (&upper, &lower) in first.iter().zip(block).skip(1) {
        let (upper, lower) = (words(&lines[upper]), words(&lines[lower]));
        let same = upper.iter().zip(&lower).take_while(|(a, b)| a.text == b.text);
        let name = same.filter(|(_, word)| word.place.end < indent(&lines[block[0]])).last()?;
        width = width.max(name.1.place.end);
    }
    Some(width)
}
