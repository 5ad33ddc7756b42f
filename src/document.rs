//! What is to be said, free of any output format.

pub mod math;
mod number;
pub mod plot;
mod table;
mod text;

pub use math::Math;
pub use number::{Digits, Number};
pub use plot::Plot;
pub(crate) use table::entries;
pub use table::{Entry, Table};
pub(crate) use text::text;
pub use text::{Span, Text};

#[derive(Clone, Debug)]
pub struct Document {
    pub title: String,
    pub opening: Vec<Block>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub title: String,
    /// Its number from 1, and how many steps the whole document has.
    pub position: (usize, usize),
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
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
}

#[derive(Clone, Debug)]
pub struct Callout {
    pub tone: Tone,
    pub title: String,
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
        let mut steps: Vec<Step> = steps.into_iter().collect();
        let total = steps.len();
        steps.iter_mut().zip(1..).for_each(|(step, number)| step.position = (number, total));
        Self { title: title.into(), opening, steps }
    }

    /// The document cut down to the step with this number, if it has one.
    pub fn only_step(self, number: usize) -> Option<Self> {
        let step = self.steps.into_iter().find(|step| step.position.0 == number)?;
        Some(Self { title: self.title, opening: Vec::new(), steps: vec![step] })
    }
}

impl Step {
    pub fn new(title: impl Into<String>, blocks: Vec<Block>) -> Self {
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

    pub fn new(tone: Tone, title: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self { tone, title: title.into(), blocks, question: Vec::new() }
    }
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

/// A list of blocks, from texts, equations, tables, plots and callouts alike.
macro_rules! blocks {
    ($($content:expr),* $(,)?) => { vec![$($crate::document::Block::from($content)),*] };
}

pub(crate) use blocks;
