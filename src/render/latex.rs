//! Documents as one LaTeX file for pdflatex. It needs only packages that TeX Live recommends.

mod characters;
mod equation;
mod figure;
mod maths;
mod table;
mod text;

use text::{code, escaped, words};

use crate::document::{Block, Callout, Code, Document, Tone, numbered};
use crate::lists::CollectVec;

/// It defines every command here that is not LaTeX's own.
const PREAMBLE: &str = include_str!("latex/preamble.tex");
/// A table takes no notice of being tied to the words above it, so they claim these lines too.
const LEAD_IN: usize = 4;

/// Each document starts a new page.
pub fn render(documents: &[Document], decimals: usize) -> String {
    let body: Vec<String> = documents.iter().map(|it| document(it, decimals)).collect_vec();
    let body = body.join("\n\n\\clearpage\n");
    let declarations = characters::declarations(&body);
    format!("{PREAMBLE}{declarations}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n")
}

fn document(document: &Document, decimals: usize) -> String {
    let title = format!("\\heading{{{}}}", escaped(&document.title));
    let mut parts = vec![title, blocks(&document.opening, decimals)];
    for step in &document.steps {
        let (number, total) = step.position;
        parts.push(format!("\\step{{Step {number} of {total}}}{{{}}}", escaped(&step.title)));
        parts.push(blocks(&step.blocks, decimals));
    }
    paragraphs(parts)
}

fn paragraphs(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

/// Answers follow their run of questions.
fn blocks(blocks: &[Block], decimals: usize) -> String {
    let (mut parts, mut answers) = (Vec::new(), Vec::new());
    let mut blocks = numbered(blocks).peekable();
    while let Some((number, content)) = blocks.next() {
        let next = blocks.peek().map(|(_, next)| next);
        let leads_in = matches!(content, Block::Prose(_))
            && matches!(next, Some(Block::Equation(_) | Block::Table(_) | Block::List(_)));
        if let (Block::Prose(_) | Block::Subheading(_), Some(Block::Table(next))) = (content, next)
        {
            parts.push(format!("\\needlines{{{}}}", LEAD_IN + table::first_lines(next)));
        }
        parts.push(block(content, number, decimals) + if leads_in { "\\withnext" } else { "" });
        if let Block::Question(question) = content {
            answers.push(format!("\\minor{{second}}{{Answer {number}}}"));
            answers.push(self::blocks(&question.solution(), decimals));
        }
        if !matches!(next, Some(Block::Question(_))) {
            parts.append(&mut answers);
        }
    }
    paragraphs(parts)
}

/// `number` is the block's, if it is a question.
fn block(block: &Block, number: usize, decimals: usize) -> String {
    let words = |text| words(text, decimals);
    match block {
        Block::Subheading(title) => format!("\\minor{{black}}{{{}}}", escaped(title)),
        Block::Prose(text) => words(text),
        Block::Verdict(tone, text) => {
            format!("\\verdict{{{}}}{{{}}}{{{}}}", colour(*tone), tone.sign(), words(text))
        }
        Block::List(items) => list("points", items.iter().map(words)),
        Block::Equation(math) => equation::equation(math, decimals),
        Block::Table(content) => table::table(content, decimals),
        Block::Plot(plot) => figure::figure(plot, decimals),
        Block::Commands(commands) => list(
            "points",
            commands
                .iter()
                .map(|(line, purpose)| format!("{}\\\\* {}", code(line), words(purpose))),
        ),
        Block::Callout(content) => callout(content, decimals),
        Block::Question(question) => {
            format!(
                "\\minor{{first}}{{Question {number}}}\n{}",
                blocks(&question.posed(), decimals)
            )
        }
        Block::Code(Code { shown, .. }) | Block::Printout(shown) => {
            list("python", shown.lines().map(text::spaced))
        }
        Block::Room(lines) => format!("\\room{{{lines}}}"),
    }
}

/// LaTeX refuses a list with no items.
fn list(environment: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("\\item {item}\n")).collect();
    if items.is_empty() {
        return items;
    }
    format!("\\begin{{{environment}}}\n{items}\\end{{{environment}}}")
}

fn callout(callout: &Callout, decimals: usize) -> String {
    format!(
        "\\begin{{callout}}{{{}}}{{{}}}\n{}\n\\end{{callout}}",
        colour(callout.tone),
        escaped(&callout.signed_title()),
        blocks(&callout.blocks, decimals)
    )
}

fn colour(tone: Tone) -> &'static str {
    match tone {
        Tone::Right => "second",
        Tone::Wrong => "wrong",
        Tone::Carried | Tone::Caution => "caution",
        Tone::Note => "first",
    }
}
