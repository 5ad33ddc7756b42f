//! Exercises and puzzles. A request brings every move so far, and they are played again.

use serde_json::{Value, json};

use super::request::Request;
use super::show;
use crate::app::options;
use crate::document::Block;
use crate::error::{Error, Result};
use crate::input::Answer;
use crate::practice::{Exercise, Progress, Session, Spot};
use crate::quantity::Quantity;
use crate::render::html;
use crate::report::answers::{is_short, stated_grid};
use crate::report::exercise::{self, Coach};
use crate::report::{Audience, Disclosure};

/// One thing that the student did at a step.
enum Move<'a> {
    Answer(&'a str),
    Hint,
    Show,
    Skip,
}

/// A step so far: the last answer typed, and the last thing said.
#[derive(Default)]
struct Exchange<'a> {
    typed: &'a str,
    said: Vec<Block>,
}

fn moves(request: &Request) -> Result<Vec<Move<'_>>> {
    request.list("moves").iter().map(read_move).collect()
}

fn read_move(value: &Value) -> Result<Move<'_>> {
    match (value.as_str(), value["answer"].as_str()) {
        (_, Some(typed)) => Ok(Move::Answer(typed)),
        (Some("hint"), _) => Ok(Move::Hint),
        (Some("show"), _) => Ok(Move::Show),
        (Some("skip"), _) => Ok(Move::Skip),
        _ => Err(Error::new("a move is unknown", "Send an answer, hint, show or skip.")),
    }
}

fn asked(request: &Request) -> Result<Exercise> {
    let level = request.option("level", options::level)?;
    let seed = request.whole_number("seed", 0..=u64::MAX)?;
    Ok(Exercise::new(seed.unwrap_or_default(), level.unwrap_or_default()))
}

pub fn exercise(request: &Request) -> Result<Value> {
    let (exercise, decimals) = (asked(request)?, request.decimals()?);
    let (coach, given, steps) = (Coach::new(&exercise)?, exercise.given(), exercise.level.steps());
    let mut session = Session::new(&exercise);
    let mut turns: Vec<Exchange> = steps.iter().map(|_| Exchange::default()).collect();
    for next in moves(request)? {
        let Some(step) = session.step() else { break };
        let turn = &mut turns[session.finished.len()];
        if let Err(error) = turn.play(next, step, &mut session, &coach) {
            return Ok(json!({ "error": show::fault(&error, Some("answer")) }));
        }
    }

    let reached = |(position, (&step, turn)): (usize, (&Quantity, &Exchange))| {
        let mut entry = show::step(step, &given, decimals);
        entry["typed"] = turn.typed.into();
        entry["html"] = html::blocks(&turn.said, decimals).into();
        entry["progress"] = session.finished.get(position).map(|&(_, how)| name(how)).into();
        entry
    };
    let is_over = session.step().is_none();
    let summary = is_over.then(|| html::blocks(&coach.scorecard(&session.finished), decimals));
    Ok(json!({
        "html": html::blocks(&coach.statement(), decimals),
        "steps": steps.iter().zip(&turns).enumerate().map(reached).collect::<Value>(),
        "summary": summary,
    }))
}

impl<'a> Exchange<'a> {
    fn play(
        &mut self,
        next: Move<'a>,
        step: Quantity,
        session: &mut Session,
        coach: &Coach,
    ) -> Result<()> {
        match next {
            Move::Answer(typed) => {
                let finding = session.submit(step, typed)?;
                self.typed = typed;
                self.said = vec![Audience::Student(Disclosure::Hint).report(&finding)];
                if !finding.earns_the_mark() {
                    self.said.extend(exercise::hint(step));
                } else if !is_short(&finding) {
                    // Its box is gone now, and later steps work from it.
                    self.said.push(stated_grid(&finding.answer).into());
                }
            }
            Move::Hint => {
                session.take_hint();
                self.said = exercise::hint(step);
            }
            Move::Show => {
                session.finish(step, Progress::Shown);
                self.said = coach.working(step);
            }
            Move::Skip => {
                session.finish(step, Progress::Skipped);
                self.said.clear();
            }
        }
        Ok(())
    }
}

fn name(progress: Progress) -> &'static str {
    match progress {
        Progress::FirstTry => "first-try",
        Progress::WithHelp => "with-help",
        Progress::Shown => "shown",
        Progress::Skipped => "skipped",
    }
}

/// An answer names a step by its number.
pub fn puzzle(request: &Request) -> Result<Value> {
    let (exercise, decimals) = (asked(request)?, request.decimals()?);
    let (coach, spot) = (Coach::new(&exercise)?, Spot::plant(&exercise)?);
    let mut said = vec![Vec::new(); spot.sheet.answers.len()];
    let (mut hint, mut is_over) = (Vec::new(), false);
    for next in moves(request)? {
        match next {
            _ if is_over => break,
            Move::Answer(typed) => {
                let Some(guess) = spot.position_of(typed) else { continue };
                said[guess] = exercise::spot_feedback(&spot, guess);
                is_over = guess == spot.position;
            }
            Move::Hint => hint = exercise::spot_hint(&spot),
            Move::Show | Move::Skip => is_over = true,
        }
    }
    if is_over {
        said[spot.position].extend(exercise::spot_answer(&spot));
    }

    let step = |(answer, said): (&Answer, &Vec<Block>)| {
        json!({
            "title": show::title(answer.quantity),
            "written": html::blocks(&[stated_grid(answer).into()], decimals),
            "html": html::blocks(said, decimals),
        })
    };
    Ok(json!({
        "html": html::blocks(&coach.statement(), decimals),
        "steps": spot.sheet.answers.iter().zip(&said).map(step).collect::<Value>(),
        "hint": html::blocks(&hint, decimals),
        "mistake": is_over.then_some(spot.position + 1),
    }))
}
