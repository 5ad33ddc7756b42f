//! A document as Markdown with TeX maths. Plots are drawn in text, so the file stands alone.

mod escape;
mod maths;

use escape::{as_paragraph, code, escaped, fenced};
pub(super) use maths::Host;

use super::terminal::{Typesetter, paint};
use super::{Colouring, RenderOptions, printable, tex};
use crate::document::linear::linear;
use crate::document::{
    Block, Callout, Document, Entry, Math, Question, Span, Table, Target, Text, Tone, numbered,
};
use crate::lists::CollectVec;

const PLOT_WIDTH: usize = 78;
const LONGEST_BAR: f64 = 20.0;

pub fn render(documents: &[Document], options: &RenderOptions) -> String {
    let (writer, mut parts) = (Writer::new(Host::GitHub, options), Vec::new());
    for (heading, blocks) in sections(documents) {
        parts.push(heading);
        parts.extend(writer.paragraphs(blocks));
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

#[derive(Clone, Copy)]
pub(super) struct Writer {
    host: Host,
    options: RenderOptions,
    /// Within a quotation or a disclosure, where hosts set inline formulas but not displayed ones.
    is_nested: bool,
}

impl Writer {
    pub fn new(host: Host, options: &RenderOptions) -> Self {
        Self { host, options: *options, is_nested: false }
    }

    fn paragraphs(self, blocks: &[Block]) -> Vec<String> {
        let all = numbered(blocks).map(|(number, block)| self.paragraph(block, number));
        all.filter(|paragraph| !paragraph.is_empty()).collect_vec()
    }

    fn nested(self, blocks: &[Block]) -> Vec<String> {
        Self { is_nested: true, ..self }.paragraphs(blocks)
    }

    /// `number` is the block's, if it is a question.
    pub fn paragraph(self, block: &Block, number: usize) -> String {
        let line = |text: &Text| as_paragraph(self.words(text));
        match block {
            Block::Subheading(title) => format!("### {}", escaped(title)),
            Block::Room(lines) => "<br>".repeat(*lines),
            Block::Prose(text) => line(text),
            Block::Verdict(tone, text) => format!("{} {}", tone.sign(), self.words(text)),
            Block::List(items) => bulleted(items.iter().map(line)),
            Block::Equation(math) => self.equation(math),
            Block::Table(table) => self.table(table),
            Block::Plot(plot) => {
                let lines =
                    Typesetter(RenderOptions { width: PLOT_WIDTH, ..self.options }).plot(plot);
                fenced("text", &paint(&lines, Colouring::Plain))
            }
            Block::Code(code) => fenced("python", &code.shown),
            Block::Printout(lines) => {
                fenced("text", &lines.lines().map(printable).collect_vec().join("\n"))
            }
            Block::Question(question) => self.question(question, number),
            Block::Commands(commands) => bulleted(
                commands
                    .iter()
                    .map(|(typed, does)| format!("{}: {}", code(typed), self.words(does))),
            ),
            Block::Callout(callout) => self.callout(callout),
        }
    }

    fn equation(self, math: &Math) -> String {
        let tex = tex::display(math, self.options.decimals);
        if self.is_nested {
            self.host.inline(&format!("\\displaystyle {tex}"))
        } else {
            self.host.display(&tex)
        }
    }

    fn question(self, question: &Question, number: usize) -> String {
        let prompt = self.paragraphs(&question.posed()).join("\n\n");
        let answer = self.nested(&question.solution()).join("\n\n");
        let gap =
            if matches!(question.prompt.first(), Some(Block::Prose(_))) { " " } else { "\n\n" };
        format!(
            "**Question {number}.**{gap}{prompt}\n\n\
             <details>\n<summary>Answer</summary>\n\n{answer}\n\n</details>"
        )
    }

    fn callout(self, callout: &Callout) -> String {
        let title = format!("**{}**", escaped(&callout.signed_title()));
        let body = [vec![title], self.nested(&callout.blocks)].concat().join("\n\n");
        let quoted = body.lines().map(|line| format!("> {line}").trim_end().to_string());
        quoted.collect_vec().join("\n")
    }

    fn table(self, table: &Table) -> String {
        let decimals = self.options.decimals;
        let entry = |entry: &Entry| match entry {
            Entry::Text(text) => self.words(text),
            Entry::Value(math @ (Math::Number(_) | Math::Operator(_))) => {
                escaped(&linear(math, decimals))
            }
            Entry::Value(math) => self.formula(math),
            Entry::Wrong(math @ Math::Number(_)) => {
                format!("**{}** {}", escaped(&linear(math, decimals)), Tone::Wrong.sign())
            }
            Entry::Wrong(math) => format!("{} {}", self.formula(math), Tone::Wrong.sign()),
            Entry::Bar(share) => "█".repeat((share.clamp(0.0, 1.0) * LONGEST_BAR).round() as usize),
        };
        let headings = table.headings.iter().map(|heading| escaped(heading)).collect_vec();
        let alignments = (0..table.headings.len())
            .map(|j| if table.is_numeric(j) { "--:" } else { ":--" }.to_string())
            .collect_vec();
        let rows = [headings, alignments]
            .into_iter()
            .chain(table.rows.iter().map(|row| row.iter().map(entry).collect_vec()));
        rows.map(|cells| format!("| {} |", cells.join(" | "))).collect_vec().join("\n")
    }

    fn formula(self, math: &Math) -> String {
        self.host.inline(&tex::inline(math, self.options.decimals))
    }

    fn words(self, text: &Text) -> String {
        let mut line = String::new();
        for span in &text.0 {
            let next = match span {
                Span::Plain(words) => escaped(words),
                Span::Link(words, Target::Document(_)) => escaped(words),
                Span::Emphasis(words) => format!("*{}*", escaped(words)),
                Span::Link(words, Target::File(address)) => {
                    format!("[{}]({address})", escaped(words))
                }
                Span::Strong(words) => format!("**{}**", escaped(words)),
                Span::Code(words) => code(words),
                Span::Number(number) => escaped(&number.digits(self.options.decimals).plain()),
                Span::Math(math) => self.formula(math),
            };
            // GitHub sets a formula only if it stands clear of the words on both sides.
            let joins_before = next.starts_with('$') && line.ends_with(|c| c != ' ' && c != '(');
            let joins_after = line.ends_with('$') && next.starts_with(char::is_alphanumeric);
            if joins_before || joins_after {
                line.push(' ');
            }
            line += &next;
        }
        line
    }
}

fn bulleted(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}")).collect_vec().join("\n")
}
