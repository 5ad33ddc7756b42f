//! The form that every lesson has.

use crate::document::{Block, Document, Question, Step, Text, blocks};

pub struct Outline {
    pub title: String,
    pub opening: Vec<Block>,
    pub steps: Vec<Step>,
    pub questions: Vec<Question>,
    /// A command that puts the lesson to use, and what it does.
    pub exercise: (&'static str, &'static str),
}

impl Outline {
    /// The steps, then the questions and what to run next.
    pub fn document(self, next_lesson: Option<(String, Text)>) -> Document {
        let (command, purpose) = self.exercise;
        let exercise = (format!("pca-tutor {command}"), purpose.into());
        let commands = Block::Commands(next_lesson.into_iter().chain([exercise]).collect());
        let closing = Step::new("Test yourself", Vec::new())
            .then(self.questions)
            .then([heading("Where to go next"), commands]);
        Document::new(self.title, self.opening, self.steps.into_iter().chain([closing]))
    }
}

/// A question whose answer is one paragraph.
pub fn question(prompt: Text, answer: Text) -> Question {
    Question::new(blocks![prompt], blocks![answer])
}

pub fn heading(words: &str) -> Block {
    Block::Subheading(words.into())
}
