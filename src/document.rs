//! What is to be said, free of any output format.

pub mod characters;
pub mod form;
pub mod formula;
pub mod linear;
pub mod markup;
pub mod math;
mod number;
pub mod plot;
pub mod respell;
mod table;
mod text;
mod words;

pub use math::Math;
pub use number::{Digits, Number};
pub use plot::Plot;
pub(crate) use table::entries;
pub use table::{Entry, Table};
pub(crate) use text::text;
pub use text::{Span, Target, Text};
pub use words::Words;

use crate::lists::CollectVec;
use crate::words::letter;

#[derive(Clone, Debug)]
pub struct Document {
    pub title: String,
    pub opening: Vec<Block>,
    pub steps: Vec<Step>,
    /// Whether it tells of people by name, and so must never be projected.
    pub is_private: bool,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub title: Words,
    /// Its number from 1, and how many steps the whole document has.
    pub position: (usize, usize),
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
    /// A heading within a step.
    Subheading(Words),
    Prose(Text),
    /// One line that reports how something was judged.
    Verdict(Tone, Text),
    List(Vec<Text>),
    Equation(Math),
    Table(Table),
    Plot(Plot),
    /// Commands to run, each with what it does.
    Commands(Vec<(String, Text)>),
    Callout(Callout),
    Question(Question),
    Code(Code),
    /// Lines that keep their spacing, such as a program's output. Nothing runs them.
    Printout(String),
    /// Blank lines to work in, on paper.
    Room(usize),
}

/// A question whose answer stays hidden until it is asked for. Renderers number them.
#[derive(Clone, Debug)]
pub struct Question {
    pub prompt: Vec<Block>,
    /// What there is to choose from, if anything.
    pub options: Vec<Alternative>,
    pub answer: Vec<Block>,
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub label: Text,
    pub is_right: bool,
    /// What somebody who chooses it is told.
    pub reply: Text,
}

/// A few lines of Python. A notebook runs them, so only a lesson's author may write any.
#[derive(Clone, Debug)]
pub struct Code {
    pub shown: String,
    /// What only a notebook shows, such as assertions.
    pub checks: String,
    /// Whether its one-letter names are the program's own symbols.
    pub has_our_symbols: bool,
}

#[derive(Clone, Debug)]
pub struct Callout {
    pub tone: Tone,
    pub title: Words,
    pub blocks: Vec<Block>,
    /// What a presenter shows the class first, before revealing the callout. It may be empty.
    pub question: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Right,
    Wrong,
    Carried,
    Caution,
    Note,
}

impl Tone {
    /// The sign that carries the tone wherever colour cannot.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Right => "✓",
            Self::Wrong => "✗",
            Self::Carried => "→",
            Self::Caution => "!",
            Self::Note => "•",
        }
    }
}

impl Document {
    pub fn new(
        title: impl Into<String>,
        opening: Vec<Block>,
        steps: impl IntoIterator<Item = Step>,
    ) -> Self {
        let mut steps: Vec<Step> = steps.into_iter().collect_vec();
        let total = steps.len();
        steps.iter_mut().zip(1..).for_each(|(step, number)| step.position = (number, total));
        Self { title: title.into(), opening, steps, is_private: false }
    }

    pub fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    /// The document cut down to the step with this number, if it has one. The code before that
    /// step stays where only a notebook shows it, since the step's own code needs it to run.
    pub fn only_step(mut self, number: usize) -> Option<Self> {
        let at = self.steps.iter().position(|step| step.position.0 == number)?;
        let earlier = self.opening.iter().chain(self.steps[..at].iter().flat_map(|it| &it.blocks));
        let unseen = |block: &Block| match block {
            Block::Code(code) => {
                let checks = format!("{}\n{}", code.shown, code.checks);
                Some(Code { shown: String::new(), checks, ..*code }.into())
            }
            _ => None,
        };
        let opening = earlier.filter_map(unseen).collect_vec();
        Some(Self { opening, steps: vec![self.steps.swap_remove(at)], ..self })
    }
}

impl Step {
    pub fn new(title: impl Into<Words>, blocks: Vec<Block>) -> Self {
        Self { title: title.into(), position: (0, 0), blocks }
    }

    pub fn then(mut self, blocks: impl IntoIterator<Item = impl Into<Block>>) -> Self {
        self.blocks.extend(blocks.into_iter().map(Into::into));
        self
    }

    pub fn heading(&self) -> String {
        format!("Step {} of {} · {}", self.position.0, self.position.1, self.title)
    }
}

impl Callout {
    /// The title over the question that goes before a reveal.
    pub const QUESTION: &str = "What is wrong here?";

    pub fn new(tone: Tone, title: impl Into<Words>, blocks: Vec<Block>) -> Self {
        Self { tone, title: title.into(), blocks, question: Vec::new() }
    }

    /// Puts the problem before the question, so that a class can answer it.
    pub fn about(self, problem: Vec<Block>) -> Self {
        Self { question: [problem, self.question].concat(), ..self }
    }

    /// The title, after the sign of any tone but a note's.
    pub fn signed_title(&self) -> String {
        match self.tone {
            Tone::Note => self.title.to_string(),
            tone => format!("{} {}", tone.sign(), self.title),
        }
    }
}

impl Question {
    pub fn new(prompt: Vec<Block>, answer: Vec<Block>) -> Self {
        Self { prompt, options: Vec::new(), answer }
    }

    /// Each option after its letter.
    pub fn lettered(&self) -> Vec<Text> {
        let mut lines = Vec::new();
        for (k, option) in self.options.iter().enumerate() {
            let letter = Text::strong(format!("{}.", letter(k)));
            lines.push(Text::joined([letter, option.label.clone()], " "));
        }
        lines
    }

    /// The prompt with its options, where they cannot be pressed.
    pub fn posed(&self) -> Vec<Block> {
        let options = self.lettered().into_iter().map(Block::from);
        self.prompt.iter().cloned().chain(options).collect_vec()
    }

    pub fn right_option(&self) -> Option<usize> {
        self.options.iter().position(|option| option.is_right)
    }

    /// The answer, after the letter of the right option.
    pub fn solution(&self) -> Vec<Block> {
        let right = self.right_option().map(|k| Block::from(self.lettered().swap_remove(k)));
        right.into_iter().chain(self.answer.iter().cloned()).collect_vec()
    }
}

impl Alternative {
    pub fn verdict(&self) -> Block {
        Block::Verdict(if self.is_right { Tone::Right } else { Tone::Wrong }, self.reply.clone())
    }
}

impl Code {
    pub fn new(shown: impl Into<String>) -> Self {
        Self { shown: shown.into(), checks: String::new(), has_our_symbols: true }
    }

    pub fn checked_by(self, checks: impl Into<String>) -> Self {
        Self { checks: checks.into(), ..self }
    }
}

/// Each block, with the number of questions up to and including it.
pub fn numbered(blocks: &[Block]) -> impl Iterator<Item = (usize, &Block)> {
    blocks.iter().scan(0, |questions, block| {
        *questions += usize::from(matches!(block, Block::Question(_)));
        Some((*questions, block))
    })
}

macro_rules! block_from {
    ($($kind:ident => $variant:ident),*) => {
        $(impl From<$kind> for Block {
            fn from(content: $kind) -> Self {
                Self::$variant(content)
            }
        })*
    };
}

block_from!(Text => Prose, Math => Equation, Table => Table, Plot => Plot, Callout => Callout);
block_from!(Question => Question, Code => Code);

/// A list of blocks, from every kind of content alike.
macro_rules! blocks {
    ($($content:expr),* $(,)?) => { vec![$($crate::document::Block::from($content)),*] };
}

pub(crate) use blocks;
