//! What every kind of practice can do.

use crate::document::{Block, Document};
use crate::error::Result;
use crate::practice::FirstAnswer;

/// One thing that the student does.
#[derive(Clone, Copy)]
pub enum Move<'a> {
    Answer(&'a str),
    Hint,
    Show,
    Skip,
    /// Shows an earlier step, by its number from 1.
    Recall(usize),
}

pub trait Dialogue {
    fn introduction(&self) -> Document;

    /// Counts the questions that are done with.
    fn position(&self) -> usize;

    /// There is none once it is over.
    fn question(&self) -> Option<Vec<Block>>;

    /// Whether `typed` is only the first rows of an answer.
    fn awaits_more_rows(&self, _typed: &str) -> bool {
        false
    }

    /// Gives the reply. An answer that cannot be read is an error, and costs nothing.
    fn play(&mut self, next: Move) -> Result<Vec<Block>>;

    fn summary(&self) -> Vec<Block>;

    /// What the student has shown of their skills so far, in order.
    fn attempts(&self) -> Vec<FirstAnswer> {
        Vec::new()
    }
}
