//! Text and code that show as themselves.

use crate::render::printable;

/// Text that shows as itself: no markup, HTML, maths or link.
pub fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            // Hosts look for mathematics after they have read the escapes, but never across tags.
            '$' | '\\' => safe += &format!("<span>\\{c}</span>"),
            '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '@' => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
    }
    safe.replace("://", "\\://").replace("www.", "www\\.")
}

/// Keeps the start of a line from being read as a list or as indented code.
pub fn as_paragraph(line: String) -> String {
    let line = line.trim_start();
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let starts_list = if digits.is_empty() {
        rest.starts_with(['-', '+', '='])
    } else {
        rest.starts_with(". ") || rest.starts_with(") ")
    };
    format!("{digits}{}{rest}", if starts_list { "\\" } else { "" })
}

/// A run of backticks longer than any in `text`, and at least `least` long.
fn fence_for(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(least))
}

pub fn code(text: &str) -> String {
    let (fence, pad) = (fence_for(text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{pad}{}{pad}{fence}", printable(text))
}

pub fn fenced(language: &str, text: &str) -> String {
    let (fence, text) = (fence_for(text, 3), text.trim_end());
    if text.is_empty() { String::new() } else { format!("{fence}{language}\n{text}\n{fence}") }
}
