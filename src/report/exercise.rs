//! What is said about an exercise in dialogue.

use super::answers::stated_grid;
use super::{Audience, Disclosure, findings};
use super::{Results, assignment};
use crate::audit::Finding;
use crate::document::{Block, Document, Table, Text, Tone, blocks, entries, text};
use crate::error::{Error, Result};
use crate::input::Answer;
use crate::practice::{Assignment, Exercise, Progress, Spot};
use crate::quantity::Quantity;
use crate::words::capitalised;
use crate::working::guide::{guide, request};
use crate::working::problem::{Analysis, Problem};
use crate::working::{self, Arithmetic, WorkingStyle};

/// An exercise with its solution worked out.
pub struct Coach<'a> {
    exercise: &'a Exercise,
    problem: Problem,
    analysis: Analysis,
}

impl<'a> Coach<'a> {
    pub fn new(exercise: &'a Exercise) -> Result<Self> {
        let style = WorkingStyle { arithmetic: Arithmetic::Exact, ..WorkingStyle::default() };
        let problem = Problem::new(&exercise.given(), style)?;
        Ok(Self { exercise, analysis: Analysis::of_given(&problem.given)?, problem })
    }

    pub fn results(&self) -> Results {
        Results::of_table(&self.analysis.table, &self.analysis.pca, &[])
    }

    pub fn statement(&self) -> Vec<Block> {
        assignment::statement(&self.problem.given)
    }

    /// The question, and then its worked solution.
    pub fn pages(&self) -> (Document, Document) {
        let set = Assignment::of(self.exercise.clone(), "Exercise".into());
        (assignment::question_page(&set), assignment::solution_page(&set, &self.problem))
    }

    /// The working of one step.
    pub fn working(&self, step: Quantity) -> Vec<Block> {
        working::of(step, &self.problem)
    }

    pub fn introduction(&self) -> Document {
        let how = text!(
            "Put spaces between numbers and `;` between rows, as in `1 2; 3 4`. Fractions and \
             roots such as `2/sqrt(5)` are fine. At any step you can type `hint`, `show`, `skip` \
             or `quit`."
        );
        Document::new(
            format!("Practice ({})", self.exercise.level.name()),
            [self.statement(), blocks![how]].concat(),
            [],
        )
    }

    pub fn question(&self, step: Quantity) -> Vec<Block> {
        let steps = self.exercise.level.steps();
        let number = steps.iter().take_while(|&&other| other != step).count() + 1;
        blocks![text!(
            "{step} Give {request}.",
            step = Text::strong(format!("Step {number} of {}.", steps.len())),
            request = request(step, &self.problem.given)
        )]
    }

    pub fn summary(&self, finished: &[(Quantity, Progress)]) -> Document {
        let blocks = [self.scorecard(finished), vec![repeat(self.exercise.command())]].concat();
        Document::new("Summary", blocks, [])
    }

    pub fn scorecard(&self, finished: &[(Quantity, Progress)]) -> Vec<Block> {
        let steps = self.exercise.level.steps();
        let outcome = |position: usize| match finished.get(position).map(|(_, progress)| progress) {
            Some(Progress::FirstTry) => "right first time",
            Some(Progress::WithHelp) => "right, with help",
            Some(Progress::Shown) => "shown",
            Some(Progress::Skipped) => "skipped",
            None => "not reached",
        };
        let count = |wanted: &[Progress]| {
            finished.iter().filter(|(_, progress)| wanted.contains(progress)).count()
        };
        let score = text!(
            "You solved {solved} of {all} steps, {unaided} of them first time.",
            solved = count(&[Progress::FirstTry, Progress::WithHelp]),
            all = steps.len(),
            unaided = count(&[Progress::FirstTry])
        );
        let table = Table::new(
            ["", ""],
            steps.iter().enumerate().map(|(position, &step)| {
                entries![guide(step).noun.capitalised(), outcome(position)]
            }),
        );
        blocks![score, table]
    }

    /// The worked solution with its planted mistake.
    pub fn spot_puzzle(&self, spot: &Spot) -> Document {
        let step = |(answer, number): (&Answer, usize)| {
            let heading = text!(
                "{number} {noun} ({key})",
                number = Text::strong(format!("{number}.")),
                noun = guide(answer.quantity).noun.capitalised(),
                key = Text::code(answer.key())
            );
            blocks![heading, stated_grid(answer)]
        };
        let lead = text!(
            "Somebody worked it as follows. One step has a mistake, and the later steps go on \
             from it faithfully."
        );
        let working = spot.sheet.answers.iter().zip(1..).flat_map(step);
        Document::new(
            "Spot the mistake",
            self.statement().into_iter().chain([lead.into()]).chain(working).collect(),
            [],
        )
    }
}

pub fn repeat(command: String) -> Block {
    Block::Commands(vec![(command, text!("repeats this exercise"))])
}

pub fn hint(step: Quantity) -> Vec<Block> {
    vec![Block::Verdict(Tone::Note, text!("**Hint:** {}", Text::marked_up(guide(step).method)))]
}

/// A wrong answer gets its mistake named and a hint, but not the solution.
pub fn feedback(finding: &Finding) -> Vec<Block> {
    let report = Audience::Student(Disclosure::Hint).report(finding);
    if finding.earns_the_mark() {
        vec![report]
    } else {
        [vec![report], hint(finding.answer.quantity), blocks![text!("Try again, or type `show`.")]]
            .concat()
    }
}

pub fn typo(error: &Error) -> Vec<Block> {
    vec![Block::Verdict(
        Tone::Caution,
        text!("{} Please try again.", capitalised(&error.to_string())),
    )]
}

pub fn spot_question(spot: &Spot) -> Vec<Block> {
    blocks![text!(
        "**Which step is wrong?** Type its number, from 1 to {}, or `hint`, `show` or `quit`.",
        spot.sheet.answers.len()
    )]
}

pub fn spot_hint(spot: &Spot) -> Vec<Block> {
    let hint = match findings::self_check(&spot.slip) {
        Some(check) => text!("**Hint:** one step fails this check: {}", check),
        None => text!("**Hint:** look for this: {}.", findings::kind(&spot.slip)),
    };
    vec![Block::Verdict(Tone::Note, hint)]
}

/// The reply to a guess at the step in `position`.
pub fn spot_feedback(spot: &Spot, position: usize) -> Vec<Block> {
    let number = position + 1;
    vec![match position.cmp(&spot.position) {
        std::cmp::Ordering::Less => {
            Block::Verdict(Tone::Wrong, text!("Step {} is sound. Look further on.", number))
        }
        std::cmp::Ordering::Greater => Block::Verdict(
            Tone::Wrong,
            text!("Step {} makes no new mistake. Look further back.", number),
        ),
        std::cmp::Ordering::Equal => Block::Verdict(Tone::Right, text!("Yes, you found it.")),
    }]
}

pub fn spot_answer(spot: &Spot) -> Vec<Block> {
    blocks![
        text!("The mistake is in step {}.", spot.position + 1),
        Audience::Puzzle.report(&spot.slip)
    ]
}
