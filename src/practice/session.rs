//! One student's way through the steps of one problem.

use crate::audit::{Audit, Finding};
use crate::error::{Error, Result};
use crate::input::grammar::{self, Expected};
use crate::input::worksheet::Observations;
use crate::input::{Given, Worksheet};
use crate::quantity::{Quantity, Shape};

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    FirstTry,
    /// Right after a wrong answer or a hint.
    WithHelp,
    Shown,
    Skipped,
}

pub struct Session {
    pub given: Given,
    pub steps: Vec<Quantity>,
    /// The right answers so far, as typed, since later ones may go on from their rounding.
    accepted: Vec<(Quantity, String)>,
    pub finished: Vec<Progress>,
    had_help: bool,
}

impl Session {
    pub fn new(given: Given, steps: Vec<Quantity>) -> Self {
        Self { given, steps, accepted: Vec::new(), finished: Vec::new(), had_help: false }
    }

    /// The step being asked, unless all are done.
    pub fn step(&self) -> Option<Quantity> {
        self.steps.get(self.finished.len()).copied()
    }

    /// Whether `typed` is the start of a matrix that is being entered a row to a line.
    pub fn awaits_more_rows(&self, typed: &str) -> bool {
        let (rows, variables) = (self.given.observations(), self.given.variables());
        let (height, width) = match self.step().map(Quantity::shape) {
            Some(Shape::Table) if self.given.observations == Observations::Columns => {
                (variables, rows)
            }
            Some(Shape::Table) => (rows, variables),
            Some(Shape::Symmetric | Shape::Equations) => (variables, variables),
            _ => return false,
        };
        !typed.contains(';')
            && grammar::read(grammar::lines(typed, None), &Expected::TABLE)
                .is_ok_and(|grid| grid.columns() == width && grid.rows() < height)
    }

    /// Judges an answer to the current step, and moves on if it is right. An answer that cannot
    /// be read is an error, and costs nothing.
    pub fn submit(&mut self, step: Quantity, typed: &str) -> Result<Finding> {
        const REMEDY: &str = "Give every number, or skip this step.";
        let answers = [&self.accepted[..], &[(step, typed.to_string())]].concat();
        let sheet = Worksheet::answering(&self.given, &answers)?;
        if sheet.answers.last().is_some_and(|it| it.is_blank() || it.grid.cells().contains(&None)) {
            return Err(Error::new("a cell is left blank", REMEDY));
        }
        let finding = Audit::of(&sheet)?.findings.swap_remove(answers.len() - 1);
        if let Some((written, due)) = finding.shortfall {
            let cause = format!("that is {written} of the {due} numbers that this step asks for");
            return Err(Error::new(cause, REMEDY));
        }
        if finding.earns_the_mark() {
            self.accepted = answers;
            self.finish(if self.had_help { Progress::WithHelp } else { Progress::FirstTry });
        } else {
            // Too few digits is no wrong answer.
            self.had_help |= !finding.needs_review();
        }
        Ok(finding)
    }

    pub fn take_hint(&mut self) {
        self.had_help = true;
    }

    pub fn finish(&mut self, progress: Progress) {
        self.finished.push(progress);
        self.had_help = false;
    }
}
