//! Turns Markdown's events into blocks and steps. HTML, links and images stay text.

use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{
    CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeWithOffset,
};

use super::choices::{Passage, next_slot};
use super::inline::{Inline, Stress};
use super::slots::{Fence, Filling, Slots};
use crate::document::math::word;
use crate::document::{
    Alternative, Block, Document, Entry, Math, Question, Span, Step, Table, Text, Tone, Words,
    formula,
};
use crate::error::{Error, Result};
use crate::words::{MOST_OPTIONS, did_you_mean, quoted};

const TONES: [Tone; 5] = [Tone::Right, Tone::Wrong, Tone::Carried, Tone::Caution, Tone::Note];
const OTHER_SIGNS: [(&str, Tone); 4] =
    [("right:", Tone::Right), ("✔", Tone::Right), ("wrong:", Tone::Wrong), ("✘", Tone::Wrong)];

pub struct Builder<'a> {
    passage: &'a Passage,
    /// Without them, braces are text, there are no steps, and nothing is a fault.
    slots: Option<&'a dyn Slots>,
    /// The name of each step, which may be empty.
    step_names: Vec<String>,
    title: Words,
    opening: Vec<Block>,
    steps: Vec<Step>,
    question: Option<OpenQuestion>,
    inline: Inline,
    within: Within,
}

struct OpenQuestion {
    question: Question,
    is_at_answer: bool,
    line: usize,
}

/// The markup that is open around the text being read.
#[derive(Default)]
struct Within {
    quotes: usize,
    /// For each list, the number of its next item if it has numbers.
    lists: Vec<Option<u64>>,
    /// Whether the text being gathered starts an item with a bullet.
    is_bullet: bool,
    table: Option<Table>,
    fence: Option<Fence>,
    is_heading: bool,
}

impl<'a> Builder<'a> {
    pub fn new(passage: &'a Passage, slots: Option<&'a dyn Slots>) -> Self {
        let mut step_names = Vec::new();
        for (event, _) in events(&passage.text) {
            if let Event::Start(Tag::Heading { level: HeadingLevel::H2, id, .. }) = event {
                step_names.push(id.map(|id| id.to_string()).unwrap_or_default());
            }
        }
        let (title, opening, steps, question, inline, within) = Default::default();
        Self { passage, slots, step_names, title, opening, steps, question, inline, within }
    }

    pub fn build(mut self) -> Result<Document> {
        for (event, range) in events(&self.passage.text) {
            let line = self.passage.line_at(range.start);
            self.read(event, range).map_err(|error| error.on_line_unless_known(line))?;
        }
        self.end_question()?;
        Ok(Document::new(self.title.to_string(), self.opening, self.steps))
    }

    fn read(&mut self, event: Event, range: Range<usize>) -> Result<()> {
        let source = &self.passage.text[range.clone()];
        match event {
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag, range)?,
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                match &mut self.within.fence {
                    Some(fence) => fence.text += &text,
                    None => self.text(&text.replace('\n', " "))?,
                }
            }
            Event::Code(code) => self.inline.push(Text::code(&*code)),
            // In "$5-$6" they are prices.
            Event::InlineMath(_)
                if self.passage.text[range.end..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                self.text(source)?;
            }
            Event::InlineMath(tex) => match self.formula(&tex)? {
                Some(math) => self.inline.push(math.into()),
                None => self.inline.words(source),
            },
            Event::DisplayMath(tex) => match self.formula(&tex)? {
                Some(math) => self.insert(vec![math.into()])?,
                None => self.inline.words(source),
            },
            Event::SoftBreak | Event::HardBreak => self.inline.words(" "),
            Event::Rule | Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::Heading { .. } => self.within.is_heading = true,
            Tag::BlockQuote(_) => {
                self.end_paragraph();
                self.within.quotes += 1;
            }
            Tag::List(first) => {
                self.end_paragraph();
                self.within.lists.push(first);
            }
            Tag::Item => match self.within.lists.last_mut() {
                Some(Some(number)) => {
                    self.inline.words(&format!("{number}. "));
                    *number += 1;
                }
                _ => self.within.is_bullet = true,
            },
            Tag::CodeBlock(kind) => {
                self.end_paragraph();
                let label = if let CodeBlockKind::Fenced(label) = kind {
                    label.to_string()
                } else {
                    String::new()
                };
                let line = self.passage.line_at(range.start);
                self.within.fence = Some(Fence { label, text: String::new(), line });
            }
            Tag::Table(_) => {
                self.within.table = Some(Table { headings: Vec::new(), rows: Vec::new() })
            }
            Tag::TableRow => {
                if let Some(table) = &mut self.within.table {
                    table.rows.push(Vec::new());
                }
            }
            Tag::Emphasis if self.is_within_a_word(&range) => self.inline.words("*"),
            Tag::Strong if self.is_within_a_word(&range) => self.inline.words("**"),
            Tag::Emphasis => self.inline.stress = Stress::Emphasis,
            Tag::Strong => self.inline.stress = Stress::Strong,
            _ => {}
        }
    }

    /// The stars of `2*3*4` are signs.
    fn is_within_a_word(&self, range: &Range<usize>) -> bool {
        self.passage.text[..range.start].ends_with(|c: char| c.is_alphanumeric() || c == ')')
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) -> Result<()> {
        match tag {
            TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock => self.end_paragraph(),
            TagEnd::Heading(level) => self.end_heading(level, self.passage.line_at(range.start))?,
            TagEnd::BlockQuote(_) => self.within.quotes -= 1,
            TagEnd::List(_) => drop(self.within.lists.pop()),
            TagEnd::CodeBlock => self.end_fence()?,
            TagEnd::TableCell => {
                let Some(table) = &mut self.within.table else { return Ok(()) };
                match table.rows.last_mut() {
                    Some(row) => row.push(self.inline.take_entry()),
                    None => table.headings.push(self.inline.take_title()),
                }
            }
            TagEnd::Table => {
                let Some(mut table) = self.within.table.take() else { return Ok(()) };
                for row in &mut table.rows {
                    row.resize(table.headings.len(), Entry::from(""));
                }
                self.blocks().push(table.into());
            }
            TagEnd::Emphasis if self.is_within_a_word(&range) => self.inline.words("*"),
            TagEnd::Strong if self.is_within_a_word(&range) => self.inline.words("**"),
            TagEnd::Emphasis | TagEnd::Strong => self.inline.stress = Stress::Plain,
            TagEnd::Link | TagEnd::Image => {
                let source = &self.passage.text[range];
                let address = source.rfind("](").map(|at| &source[at + 1..]);
                self.inline.words(&address.map_or(String::new(), |address| format!(" {address}")));
            }
            _ => {}
        }
        Ok(())
    }

    fn text(&mut self, mut text: &str) -> Result<()> {
        if self.slots.is_some() {
            while let Some((before, slot, after)) = next_slot(text) {
                self.inline.words(before);
                match self.fill(slot)? {
                    Filling::Words(words) => self.inline.words(&words),
                    Filling::Math(math) => self.inline.push(math.into()),
                    Filling::Blocks(blocks) => self.insert(blocks)?,
                }
                text = after;
            }
            if text.contains("{{") {
                return Err(Error::new("a slot is not closed", "End it with }} on the same line."));
            }
            if text.contains("$$") {
                return Err(Error::new(
                    "a formula is not closed",
                    "End it with $$, and match each { with a }.",
                ));
            }
        }
        self.inline.words(text);
        Ok(())
    }

    fn fill(&self, slot: &str) -> Result<Filling> {
        let Some(slots) = self.slots else { return Err(Error::new("there are no slots here", "")) };
        let Some(name) = slot.strip_prefix("step ") else { return slots.fill(slot) };
        match self.step_names.iter().position(|known| known == name) {
            Some(index) => Ok(Filling::Words((index + 1).to_string())),
            None => {
                let nearest =
                    did_you_mean(name, self.step_names.iter().filter(|it| !it.is_empty()));
                let remedy = format!("{nearest} A step is named as in: ## Title {{#name}}");
                Err(Error::new(format!("no step is named {}", quoted(name)), remedy.trim()))
            }
        }
    }

    /// Gives `None` for one that is to stay as it was typed.
    fn formula(&self, tex: &str) -> Result<Option<Math>> {
        let value = |slot: &str| match self.fill(slot)? {
            Filling::Math(math) => Ok(math),
            Filling::Words(words) => Ok(word(words)),
            Filling::Blocks(_) => Err(needs_a_paragraph()),
        };
        match formula::parse(tex, &value) {
            Err(_) if self.slots.is_none() => Ok(None),
            read => read.map(Some),
        }
    }

    /// Breaks the paragraph for something that stands alone.
    fn insert(&mut self, blocks: Vec<Block>) -> Result<()> {
        if self.within.table.is_some() || self.within.is_heading {
            return Err(needs_a_paragraph());
        }
        self.end_paragraph();
        self.blocks().extend(blocks);
        Ok(())
    }

    /// Where the next block goes.
    fn blocks(&mut self) -> &mut Vec<Block> {
        if let Some(OpenQuestion { question, is_at_answer, .. }) = &mut self.question {
            return if *is_at_answer { &mut question.answer } else { &mut question.prompt };
        }
        self.steps.last_mut().map_or(&mut self.opening, |step| &mut step.blocks)
    }

    fn end_paragraph(&mut self) {
        let text = self.inline.take();
        if text.0.is_empty() {
            return;
        }
        if take(&mut self.within.is_bullet) {
            add_item(self.blocks(), text);
        } else if self.within.quotes > 0 {
            self.blocks().push(note(text));
        } else {
            self.blocks().push(text.into());
        }
    }

    fn end_heading(&mut self, level: HeadingLevel, line: usize) -> Result<()> {
        let title = self.inline.take_title();
        self.within.is_heading = false;
        if self.slots.is_none() {
            self.blocks().push(Block::Subheading(title));
            return Ok(());
        }
        if level > HeadingLevel::H2 && &*title == "Answer" {
            let missing =
                || Error::new("this answer has no question", "Put ### Question before it.");
            self.question.as_mut().ok_or_else(missing)?.is_at_answer = true;
            return Ok(());
        }
        self.end_question()?;
        match level {
            HeadingLevel::H1 if self.title.is_empty() => self.title = title,
            HeadingLevel::H1 => {
                return Err(Error::new(
                    "the lesson has a title already",
                    "Start each step with ##.",
                ));
            }
            HeadingLevel::H2 if &*title == "Answer" => {
                return Err(Error::new(
                    "an answer cannot be a step",
                    "Write ### Question and ### Answer, with three signs.",
                ));
            }
            HeadingLevel::H2 => self.steps.push(Step::new(title, Vec::new())),
            _ if &*title == "Question" => {
                let question = Question::new(Vec::new(), Vec::new());
                self.question = Some(OpenQuestion { question, is_at_answer: false, line });
            }
            _ => self.blocks().push(Block::Subheading(title)),
        }
        Ok(())
    }

    /// One with no answer has nothing to unfold.
    fn end_question(&mut self) -> Result<()> {
        let Some(OpenQuestion { mut question, line, .. }) = self.question.take() else {
            return Ok(());
        };
        take_options(&mut question).map_err(|error| error.on_line(line))?;
        if question.answer.is_empty() && question.options.is_empty() {
            self.blocks().push(Block::Subheading("Question".into()));
            self.blocks().extend(question.prompt);
        } else {
            self.blocks().push(question.into());
        }
        Ok(())
    }

    fn end_fence(&mut self) -> Result<()> {
        let Some(fence) = self.within.fence.take() else { return Ok(()) };
        let blocks = self.slots.map(|slots| slots.fenced(&fence)).transpose()?.flatten();
        self.blocks().extend(blocks.unwrap_or_else(|| vec![Block::Printout(fence.text)]));
        Ok(())
    }
}

pub fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_HEADING_ATTRIBUTES;
    TextMergeWithOffset::new(Parser::new_ext(text, options).into_offset_iter())
}

fn needs_a_paragraph() -> Error {
    Error::new(
        "working, a table, a plot or a displayed formula cannot go in a heading, a cell or a formula",
        "Give it a paragraph of its own.",
    )
}

/// An item such as "`command`: what it does" is a command to run.
fn add_item(blocks: &mut Vec<Block>, mut text: Text) {
    if let [Span::Code(command), Span::Plain(purpose), ..] = &mut text.0[..]
        && command.starts_with(env!("CARGO_PKG_NAME"))
        && let Some(rest) = purpose.strip_prefix(": ")
    {
        *purpose = rest.into();
        let command = (take(command), Text(text.0.split_off(1)));
        match blocks.last_mut() {
            Some(Block::Commands(commands)) => commands.push(command),
            _ => blocks.push(Block::Commands(vec![command])),
        }
    } else if let Some(Block::List(items)) = blocks.last_mut() {
        items.push(text);
    } else {
        blocks.push(Block::List(vec![text]));
    }
}

/// The items at the end of a prompt are its options, if each has a reply marked ✓ or ✗.
fn take_options(question: &mut Question) -> Result<()> {
    while let [.., Block::List(items), Block::Verdict(tone @ (Tone::Right | Tone::Wrong), reply)] =
        &question.prompt[..]
        && let [label] = &items[..]
    {
        let (label, is_right, reply) = (label.clone(), *tone == Tone::Right, reply.clone());
        question.options.insert(0, Alternative { label, is_right, reply });
        question.prompt.truncate(question.prompt.len() - 2);
    }
    let right = question.options.iter().filter(|option| option.is_right).count();
    let is_unmarked = matches!(question.prompt[..], [.., Block::List(_), Block::Verdict(..)]);
    if is_unmarked
        || (!question.options.is_empty() && (right != 1 || question.options.len() > MOST_OPTIONS))
    {
        let cause = format!("a question takes up to {MOST_OPTIONS} options, of which one is right");
        return Err(Error::new(
            cause,
            "Under each, write > right: or > wrong: and then its reply.",
        ));
    }
    Ok(())
}

/// A quotation is a note, in the tone of any sign that it starts with.
fn note(mut text: Text) -> Block {
    if let Some(Span::Plain(first)) = text.0.first_mut() {
        for (sign, tone) in TONES.map(|tone| (tone.sign(), tone)).into_iter().chain(OTHER_SIGNS) {
            if let Some(rest) = first.strip_prefix(sign) {
                *first = rest.trim_start().into();
                return Block::Verdict(tone, text);
            }
        }
    }
    Block::Verdict(Tone::Note, text)
}
