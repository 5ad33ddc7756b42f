//! Exercises and puzzles. A request brings every move so far, and they are played again.

use serde_json::{Value, json};

use super::request::Request;
use super::show;
use crate::app::dialogue::{Choosing, Dialogue, Move, Puzzle, Round, Stepwise};
use crate::app::options;
use crate::document::Block;
use crate::error::{Error, Result};
use crate::input::Answer;
use crate::lists::CollectVec;
use crate::practice::{Exercise, FirstAnswer, LearningRecord, Level, Progress};
use crate::render::html;
use crate::report::answers::stated_grid;
use crate::report::{assignment, exercise, progress};
use crate::words::{checksum, letter};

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
    let level = level(request)?;
    Ok(Exercise::new(seed(request)?, level))
}

fn level(request: &Request) -> Result<Level> {
    Ok(request.option("level", options::level)?.unwrap_or_default())
}

/// In seconds from 1970. WebAssembly has no clock.
fn now(request: &Request) -> Result<u64> {
    Ok(request.whole_number("now", 0..=u64::MAX)?.unwrap_or_default())
}

fn record_lines(attempts: Vec<FirstAnswer>, request: &Request) -> Result<Vec<String>> {
    let now = now(request)?;
    Ok(attempts.iter().map(|attempt| attempt.line(now)).collect_vec())
}

fn choice(mut choosing: Choosing, request: &Request) -> Result<Value> {
    let decimals = request.decimals()?;
    for next in request.list("moves") {
        if !choosing.is_over {
            choosing.play(read_move(next)?)?;
        }
    }
    let (question, mut options) = (&choosing.short.question, Vec::new());
    for (place, label) in question.lettered().into_iter().enumerate() {
        let reply = choosing.chosen.contains(&place).then(|| question.options[place].verdict());
        options.push(json!({
            "letter": letter(place).to_string(),
            "label": html::blocks(&[label.into()], decimals),
            "reply": html::blocks(reply.as_slice(), decimals),
        }));
    }
    Ok(json!({
        "html": html::blocks(&question.prompt, decimals),
        "options": options,
        "help": html::blocks(&choosing.help, decimals),
        "is_over": choosing.is_over,
        "attempts": record_lines(Vec::from_iter(choosing.attempt()), request)?,
    }))
}

/// What a record says, with any `other` taken into it.
pub fn review(request: &Request, file: &[u8]) -> Result<Value> {
    let mut record = LearningRecord::parse(&String::from_utf8_lossy(file))?;
    record.merge(LearningRecord::parse(request.text("other").unwrap_or_default())?);
    let now = now(request)?;
    Ok(json!({
        "topic": record.weakest(now, &[]).name(),
        "html": html::blocks(&progress::summary(&record, now), request.decimals()?),
        "record": record.text(),
    }))
}

pub fn exercise(request: &Request) -> Result<Value> {
    let mut dialogue = match request.option("topic", options::topic)? {
        Some(skill) => match Round::new(skill, seed(request)?, level(request)?)? {
            Round::Drill(drill) => *drill,
            Round::Choice(choosing) => return choice(choosing, request),
        },
        None => Stepwise::of(&asked(request)?)?,
    };
    let decimals = request.decimals()?;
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
        "attempts": record_lines(dialogue.attempts(), request)?,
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
    let written: Vec<&str> = cells.map(|cell| cell.text.as_str()).collect_vec();
    Ok(json!({
        "html": html::blocks(&assignment::statement(&sheet.given), decimals),
        "steps": sheet.answers.iter().zip(&puzzle.said).map(step).collect::<Value>(),
        "hint": html::blocks(&puzzle.hint, decimals),
        "mistake": puzzle.is_over.then_some(puzzle.spot.position + 1),
        "puzzle": checksum(&written.join(" ")),
    }))
}
