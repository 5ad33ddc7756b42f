//! One student's way through one exercise.

use super::Exercise;
use crate::audit::{Audit, Finding};
use crate::error::{Error, Result};
use crate::input::grammar::{self, Expected};
use crate::quantity::Quantity;

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    FirstTry,
    /// Right after a wrong answer or a hint.
    WithHelp,
    Shown,
    Skipped,
}

pub struct Session<'a> {
    exercise: &'a Exercise,
    /// The right answers so far, as typed, since later ones may go on from their rounding.
    accepted: Vec<(Quantity, String)>,
    pub finished: Vec<(Quantity, Progress)>,
    had_help: bool,
}

impl<'a> Session<'a> {
    pub fn new(exercise: &'a Exercise) -> Self {
        Self { exercise, accepted: Vec::new(), finished: Vec::new(), had_help: false }
    }

    /// The step being asked, unless all are done.
    pub fn step(&self) -> Option<Quantity> {
        self.exercise.level.steps().get(self.finished.len()).copied()
    }

    /// Whether `typed` is the start of a matrix that is being entered a row to a line.
    pub fn awaits_more_rows(&self, typed: &str) -> bool {
        let (rows, variables) = self.exercise.data.shape();
        let wanted = match self.step() {
            Some(Quantity::Centred) => rows,
            Some(Quantity::Covariance) => variables,
            _ => return false,
        };
        !typed.contains(';')
            && grammar::read(grammar::lines(typed, None), &Expected::TABLE)
                .is_ok_and(|grid| grid.columns() == variables && grid.rows() < wanted)
    }

    /// Judges an answer to the current step, and moves on if it is right. An answer that cannot
    /// be read is an error, and costs nothing.
    pub fn submit(&mut self, step: Quantity, typed: &str) -> Result<Finding> {
        let answers = [&self.accepted[..], &[(step, typed.to_string())]].concat();
        let sheet = self.exercise.answered(&answers)?;
        if sheet
            .answers
            .last()
            .is_some_and(|answer| answer.is_blank() || answer.grid.cells().contains(&None))
        {
            return Err(Error::new(
                "a cell is left blank",
                "Give every number, or skip this step.",
            ));
        }
        let finding = Audit::of(&sheet)?.findings.swap_remove(answers.len() - 1);
        if let Some((written, due)) = finding.shortfall {
            let cause = format!("that is {written} of the {due} numbers that this step asks for");
            return Err(Error::new(cause, "Give every number, or skip this step."));
        }
        if finding.earns_the_mark() {
            self.accepted = answers;
            self.finish(step, if self.had_help { Progress::WithHelp } else { Progress::FirstTry });
        } else {
            self.had_help = true;
        }
        Ok(finding)
    }

    pub fn take_hint(&mut self) {
        self.had_help = true;
    }

    pub fn finish(&mut self, step: Quantity, progress: Progress) {
        self.finished.push((step, progress));
        self.had_help = false;
    }
}
