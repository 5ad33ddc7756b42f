//! What a text needs from whatever knows its numbers.

use crate::document::{Block, Math};
use crate::error::Result;

/// What a slot stands for.
#[derive(Clone)]
pub enum Filling {
    Words(String),
    Math(Math),
    Blocks(Vec<Block>),
}

/// Whatever knows the values of a text's slots.
pub trait Slots {
    fn fill(&self, slot: &str) -> Result<Filling>;

    /// Whether to keep the passage after `{{if …}}`.
    fn holds(&self, condition: &str) -> Result<bool>;

    /// What fenced lines stand for, unless they are only to be shown.
    fn fenced(&self, fence: &Fence) -> Result<Option<Vec<Block>>>;
}

/// Lines between rows of backticks.
pub struct Fence {
    /// What follows the opening backticks.
    pub label: String,
    pub text: String,
    /// The line of those backticks.
    pub line: usize,
}
