//! A document as Markdown with TeX maths. Plots are drawn in text, so the file stands alone.

use super::inline::{linear, printable};
use super::terminal::{Typesetter, paint};
use super::{Colouring, Options, tex};
use crate::document::{Block, Callout, Document, Entry, Math, Span, Table, Text, Tone};

pub fn render(documents: &[Document], options: &Options) -> String {
    let mut parts = Vec::new();
    for document in documents {
        parts.push(format!("# {}", escaped(&document.title)));
        parts.extend(paragraphs(&document.opening, options));
        for step in &document.steps {
            parts.push(format!("## {}", escaped(&step.heading())));
            parts.extend(paragraphs(&step.blocks, options));
        }
    }
    parts.join("\n\n") + "\n"
}

fn paragraphs(blocks: &[Block], options: &Options) -> Vec<String> {
    let line = |text: &Text| as_paragraph(words(text, options));
    let paragraph = |block: &Block| match block {
        Block::Prose(text) => line(text),
        Block::Verdict(tone, text) => format!("{} {}", tone.sign(), words(text, options)),
        Block::List(items) => {
            items.iter().map(|item| format!("- {}", line(item))).collect::<Vec<_>>().join("\n")
        }
        Block::Equation(math) => format!("$$\n{}\n$$", tex::display(math, options.decimals)),
        Block::Table(content) => table(content, options),
        Block::Plot(plot) => fenced(&paint(
            &Typesetter(Options { width: 78, ..*options }).plot(plot),
            Colouring::Plain,
        )),
        Block::Commands(commands) => {
            let item = |(command, purpose): &(String, Text)| {
                format!("- {}: {}", code(command), words(purpose, options))
            };
            commands.iter().map(item).collect::<Vec<_>>().join("\n")
        }
        Block::Callout(content) => callout(content, options),
    };
    blocks.iter().map(paragraph).filter(|paragraph| !paragraph.is_empty()).collect()
}

/// Displayed maths does not survive inside a quotation on every host, so it steps out of it.
fn callout(callout: &Callout, options: &Options) -> String {
    let sign = if callout.tone == Tone::Note {
        String::new()
    } else {
        format!("{} ", callout.tone.sign())
    };
    let mut markdown = format!("> **{sign}{}**", escaped(&callout.title));
    let mut in_quotation = true;
    for paragraph in paragraphs(&callout.blocks, options) {
        let is_maths = paragraph.starts_with("$$");
        markdown += if in_quotation && !is_maths { "\n>\n" } else { "\n\n" };
        markdown +=
            &if is_maths { paragraph } else { format!("> {}", paragraph.replace('\n', "\n> ")) };
        in_quotation = !is_maths;
    }
    markdown
}

fn table(table: &Table, options: &Options) -> String {
    let value = |math: &Math| match math {
        Math::Number(_) | Math::Operator(_) => escaped(&linear(math, options.decimals)),
        _ => format!("${}$", tex::inline(math, options.decimals)),
    };
    let entry = |entry: &Entry| match entry {
        Entry::Text(text) => words(text, options),
        Entry::Value(math) => value(math),
        Entry::Wrong(math) => format!("**{}** {}", value(math), Tone::Wrong.sign()),
        Entry::Bar(fraction) => "█".repeat((fraction.clamp(0.0, 1.0) * 20.0).round() as usize),
    };
    let headings = table.headings.iter().map(|heading| escaped(heading)).collect();
    let alignments = (0..table.headings.len())
        .map(|j| if table.is_numeric(j) { "--:" } else { ":--" }.to_string())
        .collect();
    let rows = [headings, alignments]
        .into_iter()
        .chain(table.rows.iter().map(|row| row.iter().map(entry).collect::<Vec<_>>()));
    rows.map(|cells| format!("| {} |", cells.join(" | "))).collect::<Vec<_>>().join("\n")
}

fn words(text: &Text, options: &Options) -> String {
    let span = |span: &Span| match span {
        Span::Plain(words) => escaped(words),
        Span::Strong(words) => format!("**{}**", escaped(words)),
        Span::Code(words) => code(words),
        Span::Number(number) => escaped(&number.digits(options.decimals).plain()),
        Span::Math(math) => format!("${}$", tex::inline(math, options.decimals)),
    };
    text.0.iter().map(span).collect()
}

/// Text that shows as itself: no markup, HTML, maths or link.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '$' | '#' | '~' | '@' => {
                safe.extend(['\\', c])
            }
            _ => safe.push(c),
        }
    }
    safe.replace("://", "\\://").replace("www.", "www\\.")
}

/// Keeps the start of a line from being read as a list or as indented code.
fn as_paragraph(line: String) -> String {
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

fn code(text: &str) -> String {
    let (fence, pad) = (fence_for(text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{pad}{}{pad}{fence}", printable(text))
}

fn fenced(text: &str) -> String {
    let fence = fence_for(text, 3);
    if text.is_empty() { String::new() } else { format!("{fence}text\n{text}{fence}") }
}
