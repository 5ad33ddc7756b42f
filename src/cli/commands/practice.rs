//! `practice`: a dialogue, or the same on paper.

use std::path::Path;

use serde_json::json;

use super::argument::read_file;
use crate::app::dialogue::{Dialogue, Puzzle, Stepwise};
use crate::app::json;
use crate::cli::args::{Format, Practice};
use crate::cli::output::Output;
use crate::cli::prompt::converse;
use crate::document::Document;
use crate::error::Result;
use crate::input::source::Limit;
use crate::input::worksheet::SetQuestion;
use crate::lesson;
use crate::practice::{Assignment, Draw, Exercise, Level};
use crate::report::{assignment, exercise, sheets};

pub fn run(arguments: &Practice, output: Output) -> Result<()> {
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    if let Some(folder) = &arguments.out {
        return super::setting::run(arguments, folder, seed, output);
    }
    if let Some(path) = &arguments.from {
        return own_question(path, seed, arguments.level, output);
    }
    let exercise = Exercise::new(seed, arguments.level);
    if output.format == Format::Json {
        let mut results = lesson::results_of(&exercise.given())?;
        if arguments.spot {
            results.findings.push(Puzzle::of(&exercise)?.spot.slip);
        }
        let mut object = json::results(&results);
        object["seed"] = json!(seed);
        object["data"] = json!(exercise.data.each_row().collect::<Vec<_>>());
        return output.write(&json::line(object));
    }
    if !arguments.spot {
        return work(
            Stepwise::of(&exercise)?,
            &Assignment::of(exercise, "Exercise".into()),
            output,
        );
    }
    let mut puzzle = Puzzle::of(&exercise)?;
    if output.is_plain_stdout() {
        return converse(&mut puzzle, &output, &mut |_| {});
    }
    let answer = Document::new("The answer", exercise::spot_answer(&puzzle.spot), []);
    output.show_with_answer(puzzle.introduction(), answer)
}

fn own_question(path: &Path, seed: u64, level: Level, output: Output) -> Result<()> {
    let file = read_file(path, Limit::WORKSHEET)?;
    let in_file = |error: crate::Error| error.at(&file.name);
    let question =
        SetQuestion::parse(&file.text(Limit::WORKSHEET)?, level.variables()).map_err(in_file)?;
    let draw = Draw { seed, level, count: 1, avoided: &[] };
    let set = Assignment::set_from(&question, draw).map_err(in_file)?.swap_remove(0);
    let dialogue =
        Stepwise::new(set.title.clone(), set.given.clone(), set.steps.clone()).map_err(in_file)?;
    // A step that cannot be marked is refused now, and not once it has been answered.
    sheets::key(&set, &dialogue.problem).map_err(in_file)?;
    if output.format == Format::Json {
        return output.write(&json::line(json::results(&lesson::results_of(&set.given)?)));
    }
    work(dialogue, &set, output)
}

fn work(mut dialogue: Stepwise, set: &Assignment, output: Output) -> Result<()> {
    if output.is_plain_stdout() {
        return converse(&mut dialogue, &output, &mut |_| {});
    }
    output.show_with_answer(
        assignment::question_page(set),
        assignment::solution_page(set, &dialogue.problem),
    )
}
