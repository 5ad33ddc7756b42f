//! A run of short questions: on one skill, on the weakest, or from the end of a lesson.

use super::choosing::Choosing;
use super::stepwise::Stepwise;
use super::turn::{Dialogue, Move};
use crate::document::{Block, Document, Question, Text, blocks, text};
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::practice::{Drill, FirstAnswer, LearningRecord, Level, Skill};
use crate::quiz::ShortQuestion;
use crate::report::{assignment, progress};
use crate::words::counted;
use crate::working::guide::request;

pub enum Round {
    Drill(Box<Stepwise>),
    Choice(Choosing),
}

/// Where each next question comes from.
pub enum Syllabus {
    Topic(Skill),
    /// The record so far, and the time.
    Review(LearningRecord, u64),
    Lesson(Vec<Question>),
}

pub struct Revision {
    syllabus: Syllabus,
    seed: u64,
    level: Level,
    count: usize,
    /// The last may be unfinished.
    rounds: Vec<Round>,
}

impl Round {
    pub fn new(skill: Skill, seed: u64, level: Level) -> Result<Self> {
        if let Some(short) = ShortQuestion::new(skill, seed) {
            return Ok(Self::Choice(Choosing::new(short?, Some(skill))));
        }
        let unasked = || Error::new("that skill has no questions", "Choose another.");
        let Drill { given, step } = Drill::new(skill, seed, level).ok_or_else(unasked)??;
        Ok(Self::Drill(Stepwise::new(skill.name().into(), given, vec![step])?.into()))
    }

    /// With its answer, for paper.
    pub fn question(&self) -> Question {
        match self {
            Self::Choice(choosing) => choosing.short.question.clone(),
            Self::Drill(drill) => {
                let (given, step) = (&drill.session.given, drill.session.steps[0]);
                let task = blocks![text!("Give {}.", request(step, given))];
                let prompt = [assignment::statement(given), task].concat();
                Question::new(prompt, drill.working(step))
            }
        }
    }

    fn skill(&self) -> Option<Skill> {
        match self {
            Self::Drill(drill) => Some(Skill::of(drill.session.steps[0])),
            Self::Choice(choosing) => choosing.skill,
        }
    }

    fn is_over(&self) -> bool {
        match self {
            Self::Drill(drill) => drill.session.step().is_none(),
            Self::Choice(choosing) => choosing.is_over,
        }
    }

    fn attempt(&self) -> Option<FirstAnswer> {
        match self {
            Self::Drill(drill) => drill.attempts().pop(),
            Self::Choice(choosing) => choosing.attempt(),
        }
    }

    fn is_right_at_once(&self) -> bool {
        match self {
            Self::Drill(_) => self.attempt().is_some_and(|attempt| attempt.is_right),
            Self::Choice(choosing) => choosing.is_right_at_once == Some(true),
        }
    }
}

impl Revision {
    pub fn new(syllabus: Syllabus, seed: u64, level: Level, count: usize) -> Result<Self> {
        let count = if let Syllabus::Lesson(all) = &syllabus { all.len() } else { count };
        let mut revision = Self { syllabus, seed, level, count, rounds: Vec::new() };
        revision.ask_another()?;
        Ok(revision)
    }

    fn ask_another(&mut self) -> Result<()> {
        let asked = self.rounds.len();
        if asked == self.count {
            return Ok(());
        }
        let skill = match &mut self.syllabus {
            Syllabus::Topic(skill) => *skill,
            Syllabus::Review(record, now) => {
                if let Some(attempt) = self.rounds.last().and_then(Round::attempt) {
                    record.add(*now, attempt);
                }
                // A skill that was skipped is not put again in this run.
                let skipped = self.rounds.iter().filter(|round| round.attempt().is_none());
                record.weakest(*now, &Vec::from_iter(skipped.filter_map(Round::skill)))
            }
            Syllabus::Lesson(questions) => {
                let short = ShortQuestion::of_lesson(questions[asked].clone());
                self.rounds.push(Round::Choice(Choosing::new(short, None)));
                return Ok(());
            }
        };
        self.rounds.push(Round::new(skill, self.seed.wrapping_add(asked as u64), self.level)?);
        Ok(())
    }

    /// Every question at once, for paper.
    pub fn questions(mut self) -> Result<Vec<Question>> {
        while self.rounds.len() < self.count {
            self.ask_another()?;
        }
        Ok(self.rounds.iter().map(Round::question).collect_vec())
    }

    pub fn title(&self) -> String {
        match &self.syllabus {
            Syllabus::Topic(skill) => format!("Short questions on {}", skill.name()),
            Syllabus::Review(..) => "Review".into(),
            Syllabus::Lesson(_) => "Test yourself".into(),
        }
    }
}

impl Dialogue for Revision {
    fn introduction(&self) -> Document {
        let how = text!(
            "Where there are options, type a letter. Otherwise put spaces between numbers and `;` \
             between rows, as in `1 2; 3 4`. You can always type `hint`, `show`, `skip` or `quit`."
        );
        Document::new(self.title(), blocks![how], [])
    }

    fn position(&self) -> usize {
        self.rounds.iter().filter(|round| round.is_over()).count()
    }

    fn question(&self) -> Option<Vec<Block>> {
        let round = self.rounds.last().filter(|round| !round.is_over())?;
        let heading = Text::strong(format!("Question {} of {}", self.rounds.len(), self.count));
        Some([blocks![heading], round.question().posed()].concat())
    }

    fn awaits_more_rows(&self, typed: &str) -> bool {
        matches!(self.rounds.last(), Some(Round::Drill(drill)) if drill.awaits_more_rows(typed))
    }

    fn play(&mut self, next: Move) -> Result<Vec<Block>> {
        if let Move::Recall(number) = next
            && number != self.rounds.len()
        {
            let unreached = || {
                Error::new(
                    format!("you have not reached a question {number}"),
                    "Name an earlier one.",
                )
            };
            let round = self.rounds.get(number.wrapping_sub(1)).ok_or_else(unreached)?;
            return Ok(round.question().solution());
        }
        let next = if let Move::Recall(_) = next { Move::Show } else { next };
        let reply = match self.rounds.last_mut() {
            Some(Round::Drill(drill)) => drill.play(next)?,
            Some(Round::Choice(choosing)) => choosing.play(next)?,
            None => Vec::new(),
        };
        if self.rounds.last().is_some_and(Round::is_over) {
            self.ask_another()?;
        }
        Ok(reply)
    }

    fn summary(&self) -> Vec<Block> {
        let right = self.rounds.iter().filter(|round| round.is_right_at_once()).count();
        let done = counted(self.position(), "question");
        let mut summary =
            blocks![text!("You finished {done}, and got {right} right first time.", done, right)];
        if let Syllabus::Topic(skill) = self.syllabus {
            let (name, level, seed) = (skill.name(), self.level.name(), self.seed);
            let again = format!("pca-tutor practice --topic {name} --level {level} --seed {seed}");
            let lesson = progress::remedies(skill).swap_remove(1);
            summary.push(Block::Commands(vec![(again, text!("The same questions")), lesson]));
        }
        summary
    }

    fn attempts(&self) -> Vec<FirstAnswer> {
        self.rounds.iter().filter_map(Round::attempt).collect_vec()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pca::Divisor;
    use crate::quantity::Quantity;
    use crate::words::letter;
    use crate::working::problem::Problem;
    use crate::working::{self, hints};

    /// What a student types who is right, but for dividing a covariance by `divisor`.
    fn answer(round: &Round, divisor: Divisor) -> String {
        let drill = match round {
            Round::Drill(drill) => drill,
            Round::Choice(it) => return letter(it.short.question.right_option().unwrap()).into(),
        };
        let (mut given, step) = (drill.session.given.clone(), drill.session.steps[0]);
        if step == Quantity::Covariance {
            given.divisor = Some(divisor);
        }
        let value =
            working::value(step, &Problem::new(&given, Default::default()).unwrap()).unwrap();
        let row = |row: &[f64]| row.iter().map(|it| format!("{it:.4} ")).collect::<String>();
        value.each_row().map(row).collect::<Vec<_>>().join(";")
    }

    #[test]
    fn every_drill_has_hints_and_working_and_takes_its_right_answer() {
        for (skill, seed) in
            Skill::all().into_iter().flat_map(|it| (0..30).map(move |seed| (it, seed)))
        {
            let round = Round::new(skill, seed, Level::ALL[seed as usize % 3]).unwrap();
            let typed = answer(&round, Divisor::NMinusOne);
            assert!(!round.question().answer.is_empty(), "{skill:?} {seed}");
            let Round::Drill(mut drill) = round else { continue };
            assert!(!hints::ladder(drill.session.steps[0], &drill.problem).is_empty());
            drill.play(Move::Answer(&typed)).unwrap();
            assert!(drill.attempts()[0].is_right, "{seed}: {typed}");
            assert_eq!(drill.attempts()[0].skill, skill);
        }
    }

    #[test]
    fn a_habit_is_drilled_within_three_questions_and_left_once_it_is_mended() {
        const MENDED_AT: usize = 6;
        for seed in 0..20 {
            let syllabus = Syllabus::Review(LearningRecord::default(), 0);
            let mut revision = Revision::new(syllabus, 100 * seed, Level::Easy, 14).unwrap();
            while revision.question().is_some() {
                let asked = revision.rounds.len();
                let divisor = if asked <= MENDED_AT { Divisor::N } else { Divisor::NMinusOne };
                let typed = answer(&revision.rounds[asked - 1], divisor);
                revision.play(Move::Answer(&typed)).unwrap();
                if revision.position() < asked {
                    revision.play(Move::Show).unwrap();
                }
            }
            let drilled: Vec<bool> =
                revision.attempts().iter().map(|it| it.skill == Skill::Covariance).collect();
            assert!(drilled[1] && drilled[2], "{drilled:?}");
            assert!(!drilled[MENDED_AT + 4..].contains(&true), "{drilled:?}");
        }
    }
}
