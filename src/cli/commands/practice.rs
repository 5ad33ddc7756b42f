//! `practice`: a dialogue, or the same on paper.

use std::path::Path;

use serde_json::json;

use super::argument::read_file;
use crate::app::dialogue::{Dialogue, Puzzle, Revision, Stepwise, Syllabus};
use crate::app::{Wanted, json};
use crate::cli::args::{Format, Practice};
use crate::cli::output::Output;
use crate::cli::prompt::converse;
use crate::cli::record::{RecordFile, now};
use crate::document::{Block, Document, Question};
use crate::error::{Error, Result};
use crate::input::source::Limit;
use crate::input::worksheet::SetQuestion;
use crate::lesson;
use crate::lists::CollectVec;
use crate::practice::{Assignment, Draw, Exercise};
use crate::report::{assignment, exercise, sheets};

const USUAL_QUESTIONS: usize = 6;
const MOST_QUESTIONS: usize = 200;

pub fn run(arguments: &Practice, output: Output) -> Result<()> {
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    if let Some(folder) = &arguments.out {
        return super::setting::run(arguments, folder, seed, output);
    }
    if arguments.topic.is_some() || arguments.review || arguments.lesson.is_some() {
        return revise(arguments, seed, output);
    }
    if let Some(path) = &arguments.from {
        return own_question(path, seed, arguments, output);
    }
    let exercise = Exercise::new(seed, arguments.level);
    if output.format == Format::Json {
        let mut results = lesson::results_of(&exercise.given())?;
        if arguments.spot {
            results.findings.push(Puzzle::of(&exercise)?.spot.slip);
        }
        let mut object = json::results(&results);
        object["seed"] = json!(seed);
        object["data"] = json!(exercise.data.each_row().collect_vec());
        return output.write(&json::line(object));
    }
    if !arguments.spot {
        return work(
            Stepwise::of(&exercise)?,
            &Assignment::of(exercise, "Exercise".into()),
            arguments,
            output,
        );
    }
    let mut puzzle = Puzzle::of(&exercise)?;
    if output.is_plain_stdout() {
        return converse(&mut puzzle, &output, record(arguments)?);
    }
    let answer = Document::new("The answer", exercise::spot_answer(&puzzle.spot), []);
    output.show_with_answer(puzzle.introduction(), answer)
}

fn record(arguments: &Practice) -> Result<RecordFile> {
    RecordFile::open(arguments.record.as_deref(), arguments.review)
}

fn revise(arguments: &Practice, seed: u64, output: Output) -> Result<()> {
    let (file, count) = (record(arguments)?, arguments.count.unwrap_or(USUAL_QUESTIONS));
    if count > MOST_QUESTIONS {
        let cause = format!("the limit is {MOST_QUESTIONS} short questions at a time");
        return Err(Error::new(cause, "Ask for fewer.").for_option("count"));
    }
    let syllabus = match (arguments.topic, &arguments.lesson) {
        (Some(skill), _) => Syllabus::Topic(skill),
        (_, Some(name)) => Syllabus::Lesson(closing_questions(name, &output)?),
        _ => Syllabus::Review(file.record.clone(), now()),
    };
    let mut revision = Revision::new(syllabus, seed, arguments.level, count)?;
    if output.is_plain_stdout() {
        return converse(&mut revision, &output, file);
    }
    let (title, questions) = (revision.title(), revision.questions()?);
    if output.format == Format::Json {
        let questions = questions.iter().map(json::question).collect_vec();
        return output.write(&json::line(json!({ "seed": seed, "questions": questions })));
    }
    output.show(vec![Document::new(
        title,
        questions.into_iter().map(Block::from).collect_vec(),
        [],
    )])
}

fn closing_questions(name: &Path, output: &Output) -> Result<Vec<Question>> {
    let wanted =
        Wanted { style: output.style, is_json: false, most_cells: usize::MAX, phase: &|_| {} };
    let document = super::lesson::command(name, false)?.run(&wanted)?.document;
    let mut questions = Vec::new();
    for block in document.into_iter().flat_map(|it| it.steps).flat_map(|step| step.blocks) {
        if let Block::Question(question) = block
            && !question.options.is_empty()
        {
            questions.push(question);
        }
    }
    if questions.is_empty() {
        let cause = "the lesson has no question with options";
        return Err(Error::new(cause, "Read it with the lesson command.").at(name.display()));
    }
    Ok(questions)
}

fn own_question(path: &Path, seed: u64, arguments: &Practice, output: Output) -> Result<()> {
    let level = arguments.level;
    let file = read_file(path, Limit::WORKSHEET)?;
    let in_file = |error: Error| error.at(&file.name);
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
    work(dialogue, &set, arguments, output)
}

fn work(
    mut dialogue: Stepwise,
    set: &Assignment,
    arguments: &Practice,
    output: Output,
) -> Result<()> {
    if output.is_plain_stdout() {
        return converse(&mut dialogue, &output, record(arguments)?);
    }
    output.show_with_answer(
        assignment::question_page(set),
        assignment::solution_page(set, &dialogue.problem),
    )
}
