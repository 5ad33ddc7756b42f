//! A question to be answered on screen.

use super::{Block, Text, Words};

/// A problem, and a field for each answer. It never holds an answer.
#[derive(Clone, Debug)]
pub struct Form {
    pub title: String,
    /// How the name of the saved worksheet starts.
    pub stem: String,
    pub problem: Vec<Block>,
    pub fields: Vec<Field>,
    /// The part of the saved worksheet that the student does not write: TOML, up to `[answers]`.
    pub preamble: String,
}

/// Boxes for one answer.
#[derive(Clone, Debug)]
pub struct Field {
    pub key: String,
    pub prompt: Text,
    /// A label for each row of boxes. A lone row's or column's may be empty.
    pub rows: Vec<Words>,
    pub columns: Vec<Words>,
    /// Whether the last columns may be left out.
    pub may_stop_early: bool,
    /// The question that it answers, if it takes the letter of an option and no number.
    pub question: Vec<Block>,
}
