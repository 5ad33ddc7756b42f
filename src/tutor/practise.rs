//! Exercises and puzzles. A request brings every move so far, and they are played again.

use serde_json::{Value, json};

use super::request::Request;
use super::show;
use crate::app::dialogue::{Dialogue, Move, Puzzle, Stepwise};
use crate::app::options;
use crate::document::Block;
use crate::error::{Error, Result};
use crate::input::Answer;
use crate::practice::{Exercise, Progress};
use crate::render::html;
use crate::report::answers::stated_grid;
use crate::report::{assignment, exercise};
use crate::words::checksum;

fn read_move(value: &Value) -> Result<Move<'_>> {
    match (value.as_str(), value["answer"].as_str(), value["show"].as_u64()) {
        (_, Some(typed), _) => Ok(Move::Answer(typed)),
        (_, _, Some(number)) => Ok(Move::Recall(number as usize)),
        (Some("hint"), ..) => Ok(Move::Hint),
        (Some("show"), ..) => Ok(Move::Show),
        (Some("skip"), ..) => Ok(Move::Skip),
        _ => Err(Error::new("a move is unknown", "Send an answer, hint, show or skip.")),
    }
}

/// Gives the reply to an answer that cannot be read, if there is one.
pub fn replay(dialogue: &mut dyn Dialogue, request: &Request) -> Result<Option<Value>> {
    let moves: Vec<Move> = request.list("moves").iter().map(read_move).collect::<Result<_>>()?;
    for next in moves {
        if dialogue.question().is_none() {
            break;
        }
        if let Err(error) = dialogue.play(next) {
            return Ok(Some(json!({ "error": show::fault(&error, Some("answer")) })));
        }
    }
    Ok(None)
}

pub fn seed(request: &Request) -> Result<u64> {
    Ok(request.whole_number("seed", 0..=u64::MAX)?.unwrap_or_default())
}

fn asked(request: &Request) -> Result<Exercise> {
    Ok(Exercise::new(seed(request)?, request.option("level", options::level)?.unwrap_or_default()))
}

pub fn exercise(request: &Request) -> Result<Value> {
    let (mut dialogue, decimals) = (Stepwise::of(&asked(request)?)?, request.decimals()?);
    if let Some(fault) = replay(&mut dialogue, request)? {
        return Ok(fault);
    }
    let (session, mut steps) = (&dialogue.session, Vec::new());
    for (position, exchange) in dialogue.exchanges.iter().enumerate() {
        let mut entry = show::step(session.steps[position], &session.given, decimals);
        entry["typed"] = exchange.typed.as_str().into();
        entry["html"] =
            html::blocks(&[&exchange.verdict[..], &exchange.help].concat(), decimals).into();
        entry["progress"] = session.finished.get(position).copied().map(name).into();
        steps.push(entry);
    }
    Ok(json!({
        "html": html::blocks(&assignment::statement(&session.given), decimals),
        "steps": steps,
        "summary": session.step().is_none().then(|| html::blocks(&exercise::scorecard(session), decimals)),
    }))
}

pub fn name(progress: Progress) -> &'static str {
    match progress {
        Progress::FirstTry => "first-try",
        Progress::WithHelp => "with-help",
        Progress::Shown => "shown",
        Progress::Skipped => "skipped",
    }
}

pub fn puzzle(request: &Request) -> Result<Value> {
    let (mut puzzle, decimals) = (Puzzle::of(&asked(request)?)?, request.decimals()?);
    if let Some(fault) = replay(&mut puzzle, request)? {
        return Ok(fault);
    }
    let step = |(answer, said): (&Answer, &Vec<Block>)| {
        json!({
            "title": show::title(answer.quantity),
            "written": html::blocks(&[stated_grid(answer).into()], decimals),
            "html": html::blocks(said, decimals),
        })
    };
    let sheet = &puzzle.spot.sheet;
    let cells = sheet.answers.iter().flat_map(|answer| answer.grid.cells()).flatten();
    let written: Vec<&str> = cells.map(|cell| cell.text.as_str()).collect();
    Ok(json!({
        "html": html::blocks(&assignment::statement(&sheet.given), decimals),
        "steps": sheet.answers.iter().zip(&puzzle.said).map(step).collect::<Value>(),
        "hint": html::blocks(&puzzle.hint, decimals),
        "mistake": puzzle.is_over.then_some(puzzle.spot.position + 1),
        "puzzle": checksum(&written.join(" ")),
    }))
}
