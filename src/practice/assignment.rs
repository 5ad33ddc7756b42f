//! What one student is given to do, from a built-in exercise or an instructor's own question.

use super::exercise::Exercise;
use super::set::{Distinct, Draw, class_set};
use crate::document::Question;
use crate::error::{Error, Result};
use crate::input::worksheet::SetQuestion;
use crate::input::{Given, Subject};
use crate::lists::CollectVec;
use crate::quantity::Quantity;

#[derive(Clone)]
pub struct Assignment<'a> {
    pub title: String,
    pub given: Given,
    pub steps: Vec<Quantity>,
    /// Those of the last steps, which are answered by a letter.
    pub choices: Vec<Question>,
    pub source: Authorship<'a>,
    pub assignee: Option<Assignee>,
}

/// A student on a class list.
#[derive(Clone)]
pub struct Assignee {
    pub name: String,
    /// Each is theirs alone. The first is the one that they know best.
    pub ids: Vec<String>,
}

#[derive(Clone)]
pub enum Authorship<'a> {
    BuiltIn(Exercise),
    Own(&'a SetQuestion),
}

impl<'a> Assignment<'a> {
    pub fn of(exercise: Exercise, title: String) -> Self {
        let (given, steps) = (exercise.given(), exercise.level.steps());
        let source = Authorship::BuiltIn(exercise);
        Self { title, given, steps, choices: Vec::new(), source, assignee: None }
    }

    pub fn given_to(self, assignee: Assignee) -> Self {
        Self { assignee: Some(assignee), ..self }
    }

    pub fn add_choice(&mut self, question: Question) {
        self.steps.push(Quantity::Choice(self.choices.len()));
        self.choices.push(question);
    }

    pub fn built_in_set(draw: Draw) -> Result<Vec<Self>> {
        let numbered = class_set(draw, Distinct::Covariances)?.into_iter().zip(1..);
        Ok(numbered.map(|(exercise, k)| Self::of(exercise, format!("Exercise {k}"))).collect_vec())
    }

    /// One assignment for all if the question has its numbers, and otherwise `count` drawn ones.
    pub fn set_from(question: &'a SetQuestion, draw: Draw) -> Result<Vec<Self>> {
        let sheet = &question.sheet;
        let mut steps: Vec<Quantity> =
            sheet.answers.iter().map(|answer| answer.quantity).collect_vec();
        steps.dedup();
        if steps.is_empty() {
            return Err(Error::new(
                "the question asks for no step",
                "Under [answers], list each step to be marked, as in eigenvalues = \"\".",
            ));
        }
        let assign = |title, given| Self {
            title,
            given,
            steps: steps.clone(),
            choices: Vec::new(),
            source: Authorship::Own(question),
            assignee: None,
        };
        if question.has_numbers {
            let title = sheet.title.clone().unwrap_or_else(|| "Exercise".into());
            return Ok(vec![assign(title, sheet.given.clone())]);
        }
        // Tables with one correlation have the same answers once they are standardised.
        let standardises = sheet.given.settings().standardises();
        let distinct = if standardises { Distinct::Correlations } else { Distinct::Covariances };
        let drawn = |(exercise, number): (Exercise, usize)| {
            let title = match &sheet.title {
                Some(title) => format!("{title}, exercise {number}"),
                None => format!("Exercise {number}"),
            };
            let subject = Subject::Data(exercise.data.map(|&cell| cell as f64).into());
            assign(title, Given { subject, ..sheet.given.clone() })
        };
        Ok(class_set(draw, distinct)?.into_iter().zip(1..).map(drawn).collect_vec())
    }
}
