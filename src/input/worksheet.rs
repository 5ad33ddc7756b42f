//! A worksheet: a problem, and somebody's answers to it.

mod answer;
mod choices;
mod entry;
pub mod fields;
mod given;
mod keys;
mod marking;
mod numbers;
mod problem;
mod question;
mod reader;
mod results;
mod sheet;
mod syntax;
#[cfg(test)]
mod tests;
mod variant;

pub use answer::Answer;
pub use choices::{ChoiceQuestion, Tick};
pub use given::{Given, GivenStep, MOST_ROWS, Observations, Subject};
pub use marking::MarkingScheme;
pub use question::SetQuestion;
pub use sheet::{FORMAT_VERSION, MOST_ANSWERS, Worksheet};
pub use variant::Variant;

use super::source::{Limit, with_plain_line_ends};
use crate::error::Result;
use crate::quantity::Quantity;

impl Worksheet {
    /// Reads a worksheet from its TOML text. It fails if any answer cannot be read.
    pub fn parse(text: &str) -> Result<Self> {
        let sheet = Self::parse_leniently(text)?;
        let fault = sheet.answers.iter().find_map(|answer| answer.unreadable.clone());
        fault.or(sheet.marking.clone().err()).map_or(Ok(sheet), Err)
    }

    /// A problem with these answers, as they would be typed.
    pub(crate) fn answering(given: &Given, typed: &[(Quantity, String)]) -> Result<Self> {
        let answer = |(quantity, text): &(Quantity, String)| Answer::typed(*quantity, text, given);
        Ok(Self {
            title: None,
            student: None,
            id: None,
            marking: Ok(MarkingScheme::default()),
            answers: typed.iter().map(answer).collect::<Result<_>>()?,
            given: given.clone(),
            choices: Vec::new(),
            ticks: Vec::new(),
        })
    }

    /// Reads a worksheet in which an answer that cannot be read keeps its own error.
    pub(crate) fn parse_leniently(text: &str) -> Result<Self> {
        Limit::WORKSHEET.admit(text.len() as u64)?;
        reader::read(&with_plain_line_ends(text.trim_start_matches('\u{feff}')))
    }
}
