//! Each kind of block. The scripts that cut slides know them by these elements and classes.

use super::equation::equation;
use super::figure::figure;
use super::markup::{div, escaped, tag};
use super::mathml::words;
use super::table::table;
use crate::document::{Block, Callout, Code, Question, Text, Tone, numbered};

pub fn blocks(blocks: &[Block], decimals: usize) -> String {
    let (mut html, mut answers) = (String::new(), String::new());
    let mut blocks = numbered(blocks).peekable();
    while let Some((number, content)) = blocks.next() {
        html += &block(content, number, decimals);
        html.push('\n');
        // Paper cannot unfold an answer, so there they follow their run of questions.
        let Block::Question(question) = content else { continue };
        answers += &tag("h3", format!("Answer {number}"));
        answers += &self::blocks(&question.solution(), decimals);
        if !matches!(blocks.peek(), Some((_, Block::Question(_)))) {
            html += &div("answers", std::mem::take(&mut answers));
        }
    }
    html
}

/// `number` is the block's, if it is a question.
fn block(block: &Block, number: usize, decimals: usize) -> String {
    let words = |text: &Text| words(text, decimals);
    match block {
        Block::Subheading(title) => tag("h3", escaped(title)),
        Block::Room(lines) => {
            format!("<div class=\"room\" style=\"height:{}em\"></div>", 3 * lines / 2)
        }
        Block::Prose(text) => tag("p", words(text)),
        Block::Verdict(tone, text) => tag(
            &format!("p class=\"verdict {}\"", class(*tone)),
            tag("b", tone.sign()) + " " + &tag("span", words(text)),
        ),
        Block::List(items) => {
            tag("ul", items.iter().map(|item| tag("li", words(item))).collect::<String>())
        }
        Block::Equation(math) => equation(math, decimals),
        Block::Table(content) => div("table", table(content, decimals)),
        Block::Plot(plot) => figure(plot, decimals),
        Block::Commands(commands) => {
            let item = |(command, purpose): &(String, Text)| {
                tag("div", tag("dt", tag("code", escaped(command))) + &tag("dd", words(purpose)))
            };
            tag("dl", commands.iter().map(item).collect::<String>())
        }
        Block::Callout(content) => callout(content, decimals),
        Block::Question(content) => question(content, number, decimals),
        Block::Code(code) if code.shown.is_empty() => String::new(),
        Block::Code(Code { shown, .. }) | Block::Printout(shown) => {
            let line = |line: &str| tag("code", escaped(line) + "\n");
            tag("pre", shown.lines().map(line).collect::<String>())
        }
    }
}

fn callout(callout: &Callout, decimals: usize) -> String {
    let boxed = |class: &str, title: &str, content: &[Block]| {
        div(class, tag("h3", escaped(title)) + &div("body", blocks(content, decimals)))
    };
    let classes = format!("callout {}", class(callout.tone));
    let answer = boxed(&classes, &callout.signed_title(), &callout.blocks);
    if callout.question.is_empty() {
        return answer;
    }
    boxed("callout puzzle", Callout::QUESTION, &callout.question) + &answer
}

fn question(question: &Question, number: usize, decimals: usize) -> String {
    let answer = tag("summary", "Answer") + &div("body", blocks(&question.solution(), decimals));
    let title = tag("h3", format!("Question {number}"));
    let mut content = title + &blocks(&question.prompt, decimals);
    for (label, option) in question.lettered().iter().zip(&question.options) {
        let reply = blocks(&[option.verdict()], decimals);
        let fold = tag("summary", words(label, decimals)) + &reply;
        content += &div("option", tag("details", fold));
    }
    div("question", content + &tag("details", answer))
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
