//! What is said about an exercise: on paper, and in dialogue.

use super::answers::stated_grid;
use super::findings::{self, Disclosure, Voice};
use super::{Results, template};
use crate::audit::Finding;
use crate::document::math::{side_by_side, word};
use crate::document::{Block, Document, Table, Text, Tone, blocks, entries, text};
use crate::error::{Error, Result};
use crate::input::{Answer, Quantity};
use crate::practice::{Exercise, Progress, Spot};
use crate::words::{capitalised, counted};
use crate::working::guide::guide;
use crate::working::problem::{Analysis, Problem};
use crate::working::{self, Arithmetic, Manner};

/// An exercise with its solution worked out.
pub struct Tutor<'a> {
    exercise: &'a Exercise,
    problem: Problem,
    analysis: Analysis,
}

impl<'a> Tutor<'a> {
    pub fn new(exercise: &'a Exercise) -> Result<Self> {
        let manner = Manner { arithmetic: Arithmetic::Exact, ..Manner::default() };
        let problem = Problem::new(&exercise.given(), manner)?;
        Ok(Self { exercise, analysis: Analysis::of_given(&problem.given)?, problem })
    }

    pub fn results(&self) -> Results {
        Results::of_table(&self.analysis.table, &self.analysis.pca, &[])
    }

    /// The command that gives this exercise again.
    pub fn command(&self) -> String {
        format!(
            "pca-tutor practice --level {} --seed {}",
            self.exercise.level.name(),
            self.exercise.seed
        )
    }

    pub fn statement(&self) -> Vec<Block> {
        let study = self.analysis.study(self.problem.manner);
        let task = text!(
            "Here are {} of {}. Centre them without scaling, and use the divisor n − 1.",
            counted(study.rows(), "observation"),
            counted(study.variables(), "variable")
        );
        blocks![task, study.like_the_data(|i, j| study.datum(i, j))]
    }

    /// The page that is handed out.
    pub fn question_page(&self, title: &str) -> Document {
        let steps = self.exercise.level.steps();
        let requests = steps.iter().zip(1_usize..).map(|(&step, number)| {
            text!("{} {}.", Text::strong(format!("({number})")), capitalised(&guide(step).request))
        });
        let page = self
            .statement()
            .into_iter()
            .chain(blocks![text!("Find, showing your working:")])
            .chain(requests.map(Block::from));
        Document::new(title, page.collect(), [])
    }

    /// The worked solution, in equations alone so that it fits on a page.
    pub fn solution_page(&self, title: &str) -> Document {
        let equation = |block| if let Block::Equation(math) = block { Some(math) } else { None };
        let line = |(step, number): (Quantity, usize)| {
            let label = word(format!("({number})"));
            Block::from(side_by_side(
                [label].into_iter().chain(self.working(step).into_iter().filter_map(equation)),
            ))
        };
        let equations = self.exercise.level.steps().into_iter().zip(1..).map(line);
        let source = text!("To work it step by step: {}", Text::code(self.command()));
        Document::new(
            format!("{title}: solution"),
            [source.into()].into_iter().chain(equations).collect(),
            [],
        )
    }

    pub fn blank_sheet(&self, title: &str) -> String {
        let steps: Vec<_> =
            self.exercise.level.steps().into_iter().map(|step| (step, String::new())).collect();
        template::worksheet(
            title,
            "# Put your name after student, and leave [given] as it is.",
            &self.exercise.given(),
            &steps,
        )
    }

    pub fn key_sheet(&self, title: &str) -> String {
        template::worksheet(
            title,
            &format!("# The key to: {}", self.command()),
            &self.exercise.given(),
            &self.exercise.key(),
        )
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
            "{} Give {}.",
            Text::strong(format!("Step {number} of {}.", steps.len())),
            guide(step).request
        )]
    }

    pub fn summary(&self, finished: &[(Quantity, Progress)]) -> Document {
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
            "You solved {} of {} steps, {} of them first time.",
            count(&[Progress::FirstTry, Progress::WithHelp]),
            steps.len(),
            count(&[Progress::FirstTry])
        );
        let table = Table::new(
            ["", ""],
            steps.iter().enumerate().map(|(position, &step)| {
                entries![capitalised(&guide(step).noun), outcome(position)]
            }),
        );
        Document::new("Summary", blocks![score, table, repeat(self.command())], [])
    }

    /// The worked solution with its planted mistake.
    pub fn spot_puzzle(&self, spot: &Spot) -> Document {
        let step = |(answer, number): (&Answer, usize)| {
            let heading = text!(
                "{} {} ({})",
                Text::strong(format!("{number}.")),
                capitalised(&guide(answer.quantity).noun),
                Text::code(answer.key())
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
    vec![Block::Verdict(Tone::Note, text!("**Hint:** {}", guide(step).method))]
}

/// A wrong answer gets its mistake named and a hint, but not the solution.
pub fn feedback(finding: &Finding) -> Vec<Block> {
    let report = Voice::Student(Disclosure::Hint).report(finding);
    match finding.is_sound() {
        true => vec![report],
        false => [
            vec![report],
            hint(finding.answer.quantity),
            blocks![text!("Try again, or type `show`.")],
        ]
        .concat(),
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
        Voice::Puzzle.report(&spot.slip)
    ]
}
