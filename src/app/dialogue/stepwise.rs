//! A problem that is worked a step at a time.

use super::turn::{Dialogue, Move};
use crate::audit::Finding;
use crate::document::{Block, Document, Text, Tone, blocks, text};
use crate::error::{Error, Result};
use crate::input::Given;
use crate::lists::CollectVec;
use crate::practice::{Exercise, FirstAnswer, Progress, Session, Skill};
use crate::quantity::Quantity;
use crate::report::answers::{is_short, stated_grid};
use crate::report::{Audience, Disclosure, assignment, exercise, findings};
use crate::words::{checksum, listed};
use crate::working::problem::Problem;
use crate::working::steps::vectors::is_by_hand;
use crate::working::{self, WorkingStyle, hints};

pub struct Stepwise {
    title: String,
    pub problem: Problem,
    pub session: Session,
    /// One for each step.
    pub exchanges: Vec<Exchange>,
    /// What gives the same problem again.
    command: Option<String>,
}

/// A step so far.
#[derive(Default)]
pub struct Exchange {
    pub typed: String,
    /// On the last answer. It stays in sight while the hints climb.
    pub verdict: Vec<Block>,
    /// The hints so far, or the working.
    pub help: Vec<Block>,
    pub wrong_answers: Vec<Finding>,
    rungs_climbed: usize,
    /// The first answer, or the first call for help.
    attempt: Option<FirstAnswer>,
}

impl Stepwise {
    pub fn new(title: String, given: Given, steps: Vec<Quantity>) -> Result<Self> {
        Ok(Self {
            title,
            problem: assignment::solved(&given, WorkingStyle::default())?,
            exchanges: steps.iter().map(|_| Exchange::default()).collect_vec(),
            session: Session::new(given, steps),
            command: None,
        })
    }

    pub fn of(exercise: &Exercise) -> Result<Self> {
        let title = format!("Practice ({})", exercise.level.name());
        Ok(Self {
            command: exercise.command(),
            ..Self::new(title, exercise.given(), exercise.level.steps())?
        })
    }

    /// In the question's own notation.
    pub fn told(&self, blocks: Vec<Block>) -> Vec<Block> {
        self.session.given.notation.applied_to(blocks)
    }

    fn missed(&self, step: Quantity) -> FirstAnswer {
        let question = checksum(&format!("{step} {:?}", self.session.given.cells()));
        FirstAnswer { skill: Skill::of(step), question, is_right: false, mistake: None }
    }

    /// The direction that a unit vector is worked from, if that was not a step of its own.
    fn unasked_direction(&self, step: Quantity) -> Option<Quantity> {
        let Quantity::Unit(k) = step else { return None };
        let is_to_find = !self.session.given.prints(step)
            && self.problem.spectrum().is_some_and(|it| k < it.size() && is_by_hand(&it, k));
        Some(Quantity::Direction(k)).filter(|it| is_to_find && !self.session.steps.contains(it))
    }

    pub fn working(&self, step: Quantity) -> Vec<Block> {
        let steps = self.unasked_direction(step).into_iter().chain([step]);
        steps.flat_map(|step| working::of(step, &self.problem)).collect_vec()
    }

    fn answer(&mut self, step: Quantity, typed: &str) -> Result<Vec<Block>> {
        let missed = self.missed(step);
        let exchange = &mut self.exchanges[self.session.finished.len()];
        let finding = self.session.submit(step, typed)?;
        let mut reply = vec![Audience::Student(Disclosure::Hint).report(&finding)];
        (exchange.typed, exchange.verdict) = (typed.into(), reply.clone());
        if !finding.needs_review() {
            let mistake = finding.causes.first().map(|cause| findings::title(cause).to_string());
            let is_right = finding.earns_the_mark();
            exchange.attempt.get_or_insert(FirstAnswer { is_right, mistake, ..missed });
        }
        if finding.earns_the_mark() {
            exchange.help.clear();
            // Its box is gone now, and later steps work from it.
            exchange
                .verdict
                .extend((!is_short(&finding)).then(|| stated_grid(&finding.answer).into()));
        } else {
            reply.push(text!("Try again, or type `hint` or `show`.").into());
            exchange.wrong_answers.extend((!finding.needs_review()).then_some(finding));
        }
        Ok(reply)
    }

    fn hint(&mut self, step: Quantity) -> Vec<Block> {
        self.session.take_hint();
        let mut ladder = hints::ladder(step, &self.problem);
        if let Some(direction) = self.unasked_direction(step) {
            ladder.truncate(1);
            ladder.splice(..0, hints::ladder(direction, &self.problem));
        }
        let exchange = &mut self.exchanges[self.session.finished.len()];
        let mut reply = Vec::new();
        // A mistake that has been named has had the idea explained already.
        if let Some(named) = exchange.wrong_answers.last().filter(|it| !it.causes.is_empty())
            && exchange.rungs_climbed == 0
            && ladder.len() > 1
        {
            reply.push(
                text!("The trouble with your answer is this: {}.", findings::kind(named)).into(),
            );
            exchange.rungs_climbed = 1;
        }
        let Some(rung) = ladder.get(exchange.rungs_climbed) else {
            return vec![Block::Verdict(
                Tone::Note,
                text!("That was the last hint. `show` gives the whole step."),
            )];
        };
        exchange.rungs_climbed += 1;
        reply.extend(rung.clone());
        exchange.help.extend(reply.clone());
        reply
    }

    fn show(&mut self, position: usize) -> Vec<Block> {
        let working = self.working(self.session.steps[position]);
        self.exchanges[position].help = working.clone();
        working
    }

    /// The numbers of the steps that were skipped, and have not been shown since.
    fn unseen(&self) -> Vec<usize> {
        let is_unseen = |&at: &usize| {
            self.session.finished[at] == Progress::Skipped && self.exchanges[at].help.is_empty()
        };
        (0..self.session.finished.len()).filter(is_unseen).map(|at| at + 1).collect_vec()
    }
}

impl Dialogue for Stepwise {
    fn introduction(&self) -> Document {
        self.session
            .given
            .notation
            .applied_to(exercise::introduction(&self.title, &self.session.given))
    }

    fn position(&self) -> usize {
        self.session.finished.len()
    }

    fn question(&self) -> Option<Vec<Block>> {
        if let Some(step) = self.session.step() {
            return Some(self.told(exercise::question(&self.session, step)));
        }
        let unseen = self.unseen();
        Some(blocks![text!(
            "That was the last step. You skipped {unseen}: type {show} to see the working, or `quit`.",
            show = Text::code(format!("show {}", unseen.first()?)),
            unseen = listed(unseen.iter().map(|number| format!("step {number}")))
        )])
    }

    fn awaits_more_rows(&self, typed: &str) -> bool {
        self.session.awaits_more_rows(typed)
    }

    fn play(&mut self, next: Move) -> Result<Vec<Block>> {
        let position = self.position();
        if let (Move::Hint | Move::Show, Some(step)) = (next, self.session.step()) {
            let missed = self.missed(step);
            self.exchanges[position].attempt.get_or_insert(missed);
        }
        let reply = match (next, self.session.step()) {
            (Move::Recall(number), _) if (1..=position).contains(&number) => self.show(number - 1),
            (Move::Recall(number), _) if number != position + 1 => {
                return Err(Error::new(
                    format!("you have not reached a step {number}"),
                    "Name an earlier one.",
                ));
            }
            (Move::Show, None) => {
                self.unseen().into_iter().flat_map(|number| self.show(number - 1)).collect_vec()
            }
            (_, None) => Vec::new(),
            (Move::Answer(typed), Some(step)) => self.answer(step, typed)?,
            (Move::Hint, Some(step)) => self.hint(step),
            (Move::Show | Move::Recall(_), Some(_)) => {
                self.session.finish(Progress::Shown);
                self.exchanges[position].verdict.clear();
                self.show(position)
            }
            (Move::Skip, Some(_)) => {
                self.session.finish(Progress::Skipped);
                self.exchanges[position].verdict.clear();
                self.exchanges[position].help.clear();
                Vec::new()
            }
        };
        Ok(self.told(reply))
    }

    fn summary(&self) -> Vec<Block> {
        let mut summary = self.told(exercise::scorecard(&self.session));
        summary.extend(self.command.clone().map(exercise::repeat));
        summary
    }

    fn attempts(&self) -> Vec<FirstAnswer> {
        self.exchanges.iter().filter_map(|exchange| exchange.attempt.clone()).collect_vec()
    }
}
