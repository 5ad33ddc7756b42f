//! Sets aside what a program prints around an array: prompts, comments and positions.

use crate::lists::CollectVec;

/// A line of text, and its number in its file if it has one.
#[derive(Clone, Debug)]
pub struct TypedLine {
    pub number: Option<usize>,
    pub text: String,
}

/// The lines as the array alone.
pub fn bare(lines: Vec<TypedLine>) -> Vec<TypedLine> {
    let is_series = lines.iter().any(|line| line.text.contains("dtype: "));
    let mut lines = without_marks(lines);
    let has_rows = lines.len() > 1;
    for line in &mut lines {
        line.text = without_ornaments(&line.text, has_rows);
    }
    lines.retain(|line| !line.text.trim().is_empty());
    if lines.len() > 1 {
        lines.retain(|line| !describes_the_array(line.text.trim()));
    }
    if is_series {
        lines = without_index(lines);
    }
    joined_matlab_blocks(unwrapped_r_vector(lines))
}

/// Drops prompts and comments. R Markdown marks all its output as a comment, and that stays.
pub fn without_marks(mut lines: Vec<TypedLine>) -> Vec<TypedLine> {
    const PROMPTS: [&str; 5] = ["> ", ">>", "In [", "julia>", "```"];
    if lines.len() > 1 {
        lines.retain(|line| !PROMPTS.iter().any(|it| line.text.trim_start().starts_with(it)));
    }
    let output = |line: &TypedLine| {
        let text = line.text.trim_start();
        text.strip_prefix("##").or(text.strip_prefix("#>")).map(String::from)
    };
    if lines.iter().any(|line| output(line).is_some()) {
        let is_code = |line: &TypedLine| line.text.contains('(') && !line.text.contains('=');
        let is_spoken_for = |line: &TypedLine| {
            output(line).is_some() || is_code(line) || line.text.trim().is_empty()
        };
        if lines.iter().all(is_spoken_for) {
            let unmarked = |line: &TypedLine| Some(TypedLine { text: output(line)?, ..*line });
            return without_marks(lines.iter().filter_map(unmarked).collect_vec());
        }
    }
    for line in &mut lines {
        let text = line.text.split('#').next().unwrap_or_default();
        let after_prompt =
            text.strip_prefix("Out[").and_then(|rest| Some(rest.split_once("]:")?.1));
        line.text = after_prompt.unwrap_or(text).into();
    }
    lines
}

/// Without the bars at its ends, R's `[1,]`, or the `2×1` with which MATLAB heads an array.
fn without_ornaments(text: &str, has_rows: bool) -> String {
    let is_count = |count: &str| count.parse::<u8>().is_ok();
    let is_size =
        |size: &str| size.trim().split_once('×').is_some_and(|(a, b)| is_count(a) && is_count(b));
    let position = text.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(",]"));
    if let Some((_, rest)) = position.filter(|(row, _)| is_count(row)) {
        return rest.into();
    }
    if let Some((name, _)) = text.split_once(" = ").filter(|(_, size)| has_rows && is_size(size)) {
        return format!("{name} =");
    }
    match text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
        Some(cells) if has_rows => cells.replace('|', "\t"),
        _ => text.into(),
    }
}

fn describes_the_array(line: &str) -> bool {
    let is_rule = line.len() > 2 && line.chars().all(|c| "-=:+ \t".contains(c));
    let is_julia_type = line.ends_with("}:");
    is_rule || is_julia_type || ["dtype:", "Name:"].iter().any(|it| line.starts_with(it))
}

/// pandas numbers the entries of a series from 0.
fn without_index(lines: Vec<TypedLine>) -> Vec<TypedLine> {
    let entry = |(line, count): (&TypedLine, usize)| {
        let text = line.text.strip_prefix(&format!("{count} "))?;
        Some(TypedLine { text: text.into(), ..*line })
    };
    lines.iter().zip(0..).map(entry).collect::<Option<_>>().unwrap_or(lines)
}

/// Drops the `1.` and `2)` of a numbered list.
pub fn without_numbering(lines: Vec<TypedLine>) -> Vec<TypedLine> {
    let item = |(line, count): (&TypedLine, usize)| {
        let marked = line.text.trim_start().strip_prefix(&count.to_string())?;
        let text = marked.strip_prefix(['.', ')'])?.strip_prefix([' ', '\t'])?;
        (!text.trim().is_empty()).then(|| TypedLine { text: text.into(), ..*line })
    };
    let written = lines.iter().filter(|line| !line.text.trim().is_empty());
    let items: Option<Vec<TypedLine>> = written.zip(1..).map(item).collect();
    items.filter(|items| items.len() > 1).unwrap_or(lines)
}

/// R starts each line of a vector with the position of its first number.
fn unwrapped_r_vector(mut lines: Vec<TypedLine>) -> Vec<TypedLine> {
    let numbers = |line: &TypedLine| {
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

/// "Columns 1 through 7", or "Column 8".
pub fn is_matlab_heading(line: &str) -> bool {
    let words: Vec<&str> = line.trim().trim_end_matches(':').split(' ').collect_vec();
    matches!(words[..], ["Column", _] | ["Columns", _, "through" | "and", _])
}

/// MATLAB wraps a wide matrix into blocks, which belong side by side.
fn joined_matlab_blocks(lines: Vec<TypedLine>) -> Vec<TypedLine> {
    let mut blocks = lines.split(|line| is_matlab_heading(&line.text));
    let (Some(above), Some(first)) = (blocks.next(), blocks.next()) else { return lines };
    let mut rows = first.to_vec();
    for block in blocks {
        if block.len() != rows.len() {
            return lines;
        }
        for (row, part) in rows.iter_mut().zip(block) {
            row.text.extend(["  ", &part.text]);
        }
    }
    [above, &rows].concat()
}
