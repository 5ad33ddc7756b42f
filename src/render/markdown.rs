//! A document as Markdown with TeX maths. Plots are drawn in text, so the file stands alone.

use super::inline::{linear, printable};
use super::terminal::{Typesetter, paint};
use super::{Colouring, Options, tex};
use crate::document::{
    Block, Callout, Document, Entry, Math, Question, Span, Table, Text, Tone, numbered,
};

pub fn render(documents: &[Document], options: &Options) -> String {
    let mut parts = Vec::new();
    for (heading, blocks) in sections(documents) {
        parts.push(heading);
        parts.extend(paragraphs(blocks, options));
    }
    parts.join("\n\n") + "\n"
}

/// Each heading, with the blocks under it.
pub(super) fn sections(documents: &[Document]) -> Vec<(String, &[Block])> {
    let mut sections = Vec::new();
    for document in documents {
        sections.push((format!("# {}", escaped(&document.title)), &document.opening[..]));
        for step in &document.steps {
            sections.push((format!("## {}", escaped(&step.heading())), &step.blocks));
        }
    }
    sections
}

fn paragraphs(blocks: &[Block], options: &Options) -> Vec<String> {
    let all = numbered(blocks).map(|(number, block)| paragraph(block, number, options));
    all.filter(|paragraph| !paragraph.is_empty()).collect()
}

/// `number` is the block's, if it is a question.
pub(super) fn paragraph(block: &Block, number: usize, options: &Options) -> String {
    let line = |text: &Text| as_paragraph(words(text, options));
    match block {
        Block::Subheading(title) => format!("### {}", escaped(title)),
        Block::Prose(text) => line(text),
        Block::Verdict(tone, text) => format!("{} {}", tone.sign(), words(text, options)),
        Block::List(items) => {
            items.iter().map(|item| format!("- {}", line(item))).collect::<Vec<_>>().join("\n")
        }
        Block::Equation(math) => format!("$$\n{}\n$$", tex::display(math, options.decimals)),
        Block::Table(content) => table(content, options),
        Block::Plot(plot) => {
            let lines = Typesetter(Options { width: 78, ..*options }).plot(plot);
            fenced("text", &paint(&lines, Colouring::Plain))
        }
        Block::Code(code) => fenced("python", &code.shown),
        Block::Question(content) => question(content, number, options),
        Block::Commands(commands) => {
            let item = |(command, purpose): &(String, Text)| {
                format!("- {}: {}", code(command), words(purpose, options))
            };
            commands.iter().map(item).collect::<Vec<_>>().join("\n")
        }
        Block::Callout(content) => callout(content, options),
    }
}

fn question(question: &Question, number: usize, options: &Options) -> String {
    let [prompt, answer] =
        [&question.prompt, &question.answer].map(|blocks| paragraphs(blocks, options).join("\n\n"));
    let gap = if matches!(question.prompt.first(), Some(Block::Prose(_))) { " " } else { "\n\n" };
    format!(
        "**Question {number}.**{gap}{prompt}\n\n\
         <details>\n<summary>Answer</summary>\n\n{answer}\n\n</details>"
    )
}

/// Displayed maths does not survive inside a quotation on every host, so it steps out of it.
fn callout(callout: &Callout, options: &Options) -> String {
    let mut markdown = format!("> **{}**", escaped(&callout.signed_title()));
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
            // Hosts look for mathematics after they have read the escapes, but never across tags.
            '$' | '\\' => safe += &format!("<span>\\{c}</span>"),
            '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '@' => safe.extend(['\\', c]),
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

fn fenced(language: &str, text: &str) -> String {
    let (fence, text) = (fence_for(text, 3), text.trim_end());
    if text.is_empty() { String::new() } else { format!("{fence}{language}\n{text}\n{fence}") }
}
