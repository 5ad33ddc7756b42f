//! A whole worksheet, once it has been read.

use super::{Answer, ChoiceQuestion, Given, MarkingScheme, Tick};
use crate::error::Result;
use crate::quantity::Quantity;

pub const FORMAT_VERSION: i64 = 1;
pub const MOST_ANSWERS: usize = 500;

/// A problem with any number of answered steps, in the format of `docs/worksheets.md`.
#[derive(Clone, Debug)]
pub struct Worksheet {
    pub(crate) title: Option<String>,
    pub(crate) student: Option<String>,
    /// A student's number or login.
    pub(crate) id: Option<String>,
    pub(crate) given: Given,
    /// In working order; statements of one quantity keep the order of the file.
    pub(crate) answers: Vec<Answer>,
    /// The questions with options that an instructor sets, and what was chosen in answer to any.
    pub(crate) choices: Vec<ChoiceQuestion>,
    pub(crate) ticks: Vec<(Quantity, Tick)>,
    /// A fault in it matters only where it is used, which in a student's sheet it may not be.
    pub(crate) marking: Result<MarkingScheme>,
}

impl Worksheet {
    /// Two different answers to one question are unclear.
    pub(crate) fn tick(&self, step: Quantity) -> Tick {
        let ticks =
            self.ticks.iter().filter(|(other, tick)| *other == step && *tick != Tick::Blank);
        ticks
            .map(|&(_, tick)| tick)
            .reduce(|a, b| if a == b { a } else { Tick::Unclear })
            .unwrap_or(Tick::Blank)
    }

    pub(crate) fn has_ticks(&self) -> bool {
        self.ticks.iter().any(|(_, tick)| *tick != Tick::Blank)
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The student's name, if it has one.
    pub fn student(&self) -> Option<&str> {
        self.student.as_deref()
    }

    /// The student's number or login, if it has one.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }
}
