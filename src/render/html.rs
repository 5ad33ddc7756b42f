//! Documents as one self-contained page: an article that a script can turn into slides.

mod figure;
mod mathml;
mod png;
mod svg;

use super::inline::printable;
use crate::document::{Block, Callout, Document, Entry, Math, Span, Table, Text, Tone, numbered};

const STYLE: &str = concat!(
    include_str!("html/article.css"),
    include_str!("html/plot.css"),
    include_str!("html/slides.css")
);
const SCRIPT: &str = concat!(
    include_str!("html/slides.js"),
    include_str!("html/turntable.js"),
    include_str!("html/gallery.js")
);
const CONTROLS: &str = include_str!("html/controls.html");

/// Each document starts a new page in print.
pub fn render(documents: &[Document], decimals: usize) -> String {
    let writer = Writer { decimals };
    let title = escaped(documents.first().map_or("", |document| &document.title));
    let articles: String = documents.iter().map(|document| writer.article(document)).collect();
    format!(
        r#"<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{STYLE}</style>
</head>
<body>
{CONTROLS}<main>
{articles}</main>
<script>
{SCRIPT}</script>
</body>
</html>
"#
    )
}

/// Safe between tags and inside a quoted attribute.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn tag(name: &str, content: impl AsRef<str>) -> String {
    let bare = name.split(' ').next().unwrap_or(name);
    format!("<{name}>{}</{bare}>", content.as_ref())
}

#[derive(Clone, Copy)]
struct Writer {
    decimals: usize,
}

impl Writer {
    fn article(self, document: &Document) -> String {
        let mut sections = tag(
            "section",
            tag("h1", escaped(&document.title)) + "\n" + &self.blocks(&document.opening),
        );
        for step in &document.steps {
            let (number, total) = step.position;
            let heading =
                tag("small", format!("Step {number} of {total}")) + " " + &escaped(&step.title);
            sections += &tag(
                &format!("section data-step=\"{number}\""),
                tag("h2", heading) + "\n" + &self.blocks(&step.blocks),
            );
        }
        tag("article", sections) + "\n"
    }

    fn blocks(self, blocks: &[Block]) -> String {
        numbered(blocks).map(|(number, block)| self.block(block, number) + "\n").collect()
    }

    fn block(self, block: &Block, number: usize) -> String {
        match block {
            Block::Subheading(title) => tag("h3", escaped(title)),
            Block::Code(code) if code.shown.is_empty() => String::new(),
            Block::Code(code) => {
                tag("pre", code.shown.lines().map(|line| escaped(line) + "\n").collect::<String>())
            }
            Block::Question(question) => {
                let answer = tag("summary", "Answer") + &self.blocks(&question.answer);
                let title = tag("h3", format!("Question {number}"));
                tag("div", title + &self.blocks(&question.prompt) + &tag("details", answer))
            }
            Block::Prose(text) => tag("p", self.words(text)),
            Block::Verdict(tone, text) => tag(
                &format!("p class=\"verdict {}\"", class(*tone)),
                tag("b", tone.sign()) + " " + &tag("span", self.words(text)),
            ),
            Block::List(items) => {
                tag("ul", items.iter().map(|item| tag("li", self.words(item))).collect::<String>())
            }
            Block::Equation(math) => {
                tag("div class=\"equation\"", mathml::display(math, self.decimals))
            }
            Block::Table(table) => tag("div class=\"table\"", self.table(table)),
            Block::Plot(plot) => figure::figure(plot, self.decimals),
            Block::Commands(commands) => {
                let item = |(command, purpose): &(String, Text)| {
                    tag(
                        "div",
                        tag("dt", tag("code", escaped(command))) + &tag("dd", self.words(purpose)),
                    )
                };
                tag("dl", commands.iter().map(item).collect::<String>())
            }
            Block::Callout(callout) => self.callout(callout),
        }
    }

    fn words(self, text: &Text) -> String {
        let span = |span: &Span| match span {
            // A short formula in a sentence, such as p = 2, stays on one line.
            Span::Plain(words) => escaped(words).replace(" = ", "&nbsp;=&nbsp;"),
            Span::Strong(words) => tag("strong", escaped(words)),
            Span::Code(words) => tag("code", escaped(words)),
            Span::Number(number) => escaped(&number.digits(self.decimals).plain()),
            Span::Math(math) => mathml::inline(math, self.decimals),
        };
        text.0.iter().map(span).collect()
    }

    fn callout(self, callout: &Callout) -> String {
        let title = tag("h3", escaped(&callout.signed_title()));
        let answer = tag(
            &format!("aside class=\"{}\"", class(callout.tone)),
            title + &self.blocks(&callout.blocks),
        );
        match callout.question.is_empty() {
            true => answer,
            false => {
                tag(
                    "aside class=\"question\"",
                    tag("h3", Callout::QUESTION) + &self.blocks(&callout.question),
                ) + &answer
            }
        }
    }

    fn table(self, table: &Table) -> String {
        let numeric: Vec<bool> = (0..table.headings.len()).map(|j| table.is_numeric(j)).collect();
        let cell = |name: &str, j: usize, content: String| {
            tag(&format!("{name}{}", if numeric[j] { " class=\"number\"" } else { "" }), content)
        };
        let decimals = |entry: &Entry| match entry {
            Entry::Value(Math::Number(number)) | Entry::Wrong(Math::Number(number)) => Some(
                number
                    .digits(self.decimals)
                    .mantissa
                    .split_once('.')
                    .map_or(0, |(_, decimals)| decimals.len()),
            ),
            _ => None,
        };
        let longest: Vec<Option<usize>> = (0..numeric.len())
            .map(|j| table.rows.iter().filter_map(|row| decimals(&row[j])).max())
            .collect();
        let entry = |(j, entry): (usize, &Entry)| {
            // Spaces as wide as a point and as a digit keep the decimal points in a column.
            let padding = decimals(entry).zip(longest[j]).filter(|(own, most)| own < most).map_or(
                String::new(),
                |(own, most)| {
                    "\u{2008}".repeat(usize::from(own == 0)) + &"\u{2007}".repeat(most - own)
                },
            );
            let content = match entry {
                Entry::Text(text) => self.words(text),
                Entry::Value(math) => self.words(&math.clone().into()),
                Entry::Wrong(math) => tag(
                    "mark",
                    format!("{} {}", Tone::Wrong.sign(), self.words(&math.clone().into())),
                ),
                Entry::Bar(fraction) => tag(
                    &format!(
                        "div class=\"bar\" style=\"width:{:.2}em\"",
                        8.0 * fraction.clamp(0.0, 1.0)
                    ),
                    "",
                ),
            };
            cell("td", j, content + &padding)
        };
        let headings = table
            .headings
            .iter()
            .enumerate()
            .map(|(j, heading)| cell("th scope=\"col\"", j, escaped(heading)));
        let has_headings = table.headings.iter().any(|heading| !heading.is_empty());
        let head = if has_headings {
            tag("thead", tag("tr", headings.collect::<String>()))
        } else {
            String::new()
        };
        let rows = table
            .rows
            .iter()
            .map(|row| tag("tr", row.iter().enumerate().map(entry).collect::<String>()) + "\n");
        tag("table", head + &tag("tbody", rows.collect::<String>()))
    }
}

fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Right => "right",
        Tone::Wrong => "wrong",
        Tone::Carried => "carried",
        Tone::Caution => "caution",
        Tone::Note => "note",
    }
}
