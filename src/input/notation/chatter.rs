//! Sets aside what a program prints around its numbers: prompts, titles and positions.

use crate::input::{frame, latex};
use crate::quantity::Shape;

/// A line of text, and its number in its file if it has one.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: Option<usize>,
    pub text: String,
}

/// Of all that R prints for `eigen`, `prcomp`, `summary` or `scale`, the part that has this shape.
pub fn part_wanted(mut lines: Vec<Line>, shape: Shape) -> Vec<Line> {
    let find =
        |start: &str| lines.iter().position(|line| line.text.trim_start().starts_with(start));
    let end = lines.iter().position(|line| frame::starts_attributes(&line.text));
    let (start, end) = match shape {
        Shape::PerComponent => (0, find("$vectors").filter(|_| find("$values").is_some())),
        Shape::Columns(_) => (find("$vectors").or(find("Rotation (")).unwrap_or(0), end),
        _ => (0, end),
    };
    lines.truncate(end.unwrap_or(lines.len()));
    lines.drain(..start.min(lines.len()));

    let title = match shape {
        Shape::Shares => "Proportion of Variance",
        Shape::RunningShares => "Cumulative Proportion",
        _ => return lines,
    };
    let row = |line: &Line| {
        Some(Line { text: line.text.trim_start().strip_prefix(title)?.into(), ..*line })
    };
    let is_summary =
        lines.iter().any(|line| line.text.trim_start().starts_with("Standard deviation"));
    let mut rows: Vec<Line> = lines.iter().filter_map(row).collect();
    if !is_summary || rows.is_empty() {
        return lines;
    }
    rows[0].text = rows.iter().map(|row| &*row.text).collect();
    rows.truncate(1);
    rows
}

/// Drops comments, prompts, rules, and lines that describe the array.
pub fn without_chatter(mut lines: Vec<Line>) -> Vec<Line> {
    if lines.iter().any(|line| latex::has_tabular(&line.text)) {
        let text = lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
        let number = |index: usize| lines.get(index).and_then(|line| line.number);
        lines = latex::tabular_as_tabs(&text)
            .lines()
            .enumerate()
            .map(|(i, text)| Line { number: number(i), text: text.into() })
            .collect();
    }
    // R Markdown marks output as a comment.
    let is_knitted = lines.iter().any(|line| {
        ["## [1]", "## [1,]", "#> [1]", "#> [1,]"]
            .iter()
            .any(|mark| line.text.trim_start().starts_with(mark))
    });
    let is_all_marked = lines
        .iter()
        .all(|line| line.text.trim().is_empty() || line.text.trim_start().starts_with('#'));
    let has_rows = lines.len() > 1;
    for line in &mut lines {
        let mut text = line.text.as_str();
        if is_knitted && is_all_marked {
            text = text.trim_start().trim_start_matches(['#', '>']);
        }
        text = text.split('#').next().unwrap_or_default();
        text = text
            .strip_prefix("Out[")
            .and_then(|rest| Some(rest.split_once("]:")?.1))
            .unwrap_or(text);
        text = text
            .split_once(" = ")
            .filter(|(_, size)| has_rows && is_size(size))
            .map_or(text, |(name, _)| &text[..name.len() + 2]);
        let barred = text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
        line.text = barred
            .filter(|_| has_rows)
            .map_or_else(|| text.into(), |cells| cells.replace('|', "\t"));
    }
    lines.retain(|line| !line.text.trim().is_empty());
    let has_rows = lines.len() > 1;
    let mut is_first = true;
    lines.retain(|line| {
        let text = line.text.trim();
        let is_title = is_first && text.ends_with(':') && text.contains(' ');
        let is_kept = !(has_rows && (is_title || is_chatter(text)));
        is_first &= !is_kept;
        is_kept
    });
    lines
}

/// The `2×1` with which MATLAB's live editor heads an array.
fn is_size(text: &str) -> bool {
    text.trim().split_once('×').is_some_and(|(rows, columns)| {
        [rows, columns].iter().all(|count| count.parse::<u8>().is_ok())
    })
}

fn is_chatter(line: &str) -> bool {
    const STARTS: [&str; 10] =
        ["> ", ">>", "In [", "julia>", "```", "dtype:", "Name:", "$values", "$vectors", "eigen() "];
    let is_rule = line.len() > 2 && line.chars().all(|c| "-=:+ \t".contains(c));
    is_rule || STARTS.iter().any(|start| line.starts_with(start)) || line.ends_with(" columns]")
}

/// Drops the `1.` and `2)` of a numbered list.
pub fn without_numbering(lines: Vec<Line>) -> Vec<Line> {
    let item = |(line, count): (&Line, usize)| {
        let marked = line.text.trim_start().strip_prefix(&count.to_string())?;
        let text = marked.strip_prefix(['.', ')'])?.strip_prefix([' ', '\t'])?;
        (!text.trim().is_empty()).then(|| Line { text: text.into(), ..*line })
    };
    let written = lines.iter().filter(|line| !line.text.trim().is_empty());
    let items: Option<Vec<Line>> = written.zip(1..).map(item).collect();
    items.filter(|items| items.len() > 1).unwrap_or(lines)
}

/// R starts each line of a vector with the position of its first number.
pub fn unwrap_r_vector(mut lines: Vec<Line>) -> Vec<Line> {
    let numbers = |line: &Line| {
        let (position, rest) = line.text.trim_start().strip_prefix('[')?.split_once("] ")?;
        let starts_number =
            rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-−\"".contains(c));
        starts_number.then_some((position.parse::<usize>().ok()?, rest.to_string()))
    };
    if let Some(parts) = lines.iter().map(numbers).collect::<Option<Vec<_>>>()
        && parts.first().is_some_and(|(position, _)| *position == 1)
    {
        lines.truncate(1);
        lines[0].text = parts.into_iter().map(|(_, rest)| rest + " ").collect();
    }
    lines
}
