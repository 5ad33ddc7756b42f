//! Each command: read the input, call the library, hand the result to the output.

mod argument;
mod check;
mod eigen;
mod explain;
mod practice;
mod setting;

use std::path::Path;

use serde_json::json;

use super::args::{Arguments, Command, Format, Practice};
use super::files::is_dash;
use super::output::{Output, Plan};
use super::status::Status;
use crate::app::{Kind, json};
use crate::error::Result;
use crate::input::Worksheet;
use crate::input::source::{Limit, Source};
use crate::lesson::{self, Commentary, LESSONS, Lesson};
use argument::name_of;

pub fn run(arguments: Arguments) -> Result<Status> {
    let output = Output::new(arguments.display, plan(arguments.command.as_ref())?)?;
    match arguments.command {
        Some(Command::Check(check)) => return check::run(&check, output),
        Some(Command::Explain(explain)) if explain.matrix => {
            eigen::run(&explain.file, &explain.reading, explain.standardise, output)
        }
        Some(Command::Explain(explain)) => explain::run(&explain, output),
        Some(Command::Eigen { matrix, reading }) => eigen::run(&matrix, &reading, false, output),
        Some(Command::Practice(practice)) => practice::run(&practice, output),
        Some(Command::Lesson { name: Some(name), no_handout }) => lesson(&name, no_handout, output),
        _ if output.format == Format::Json => {
            let lessons =
                LESSONS.map(|lesson| json!({ "name": lesson.name, "summary": lesson.summary }));
            output.write(&json::line(json!({ "lessons": lessons })))
        }
        Some(Command::Lesson { name: None, .. }) => output.show(vec![lesson::contents()]),
        None => output.show(vec![lesson::welcome()]),
    }
    .map(|()| Status::Done)
}

/// Every command declares here what it reads and writes, so that none can overwrite a file it
/// needs.
fn plan(command: Option<&Command>) -> Result<Plan<'_>> {
    let reading = |path: &Path| Plan { inputs: vec![path.into()], ..Plan::default() };
    Ok(match command {
        Some(Command::Check(check)) => check::plan(check)?,
        Some(Command::Explain(explain)) => Plan {
            spreadsheet: explain.scores.as_deref().map(|path| (path, Kind::Scores)),
            ..reading(&explain.file)
        },
        Some(Command::Eigen { matrix, .. }) => reading(matrix),
        Some(Command::Lesson { name: Some(name), .. }) if is_worksheet(name) => reading(name),
        Some(Command::Practice(Practice { from, roster, .. })) => {
            Plan { inputs: from.iter().chain(roster).cloned().collect(), ..Plan::default() }
        }
        Some(Command::Lesson { .. }) | None => Plan::default(),
    })
}

fn lesson(name: &Path, no_handout: bool, output: Output) -> Result<()> {
    let commentary = if no_handout { Commentary::Omitted } else { Commentary::Given };
    let (document, material) = if is_worksheet(name) {
        let file = name_of(name);
        let teach = || {
            let sheet = Worksheet::parse(&Source::open(name, Limit::WORKSHEET)?.read_all()?)?;
            lesson::of_worksheet(sheet, &file, output.style, commentary)
        };
        teach().map_err(|error| error.at(&file))?
    } else {
        Lesson::named(&name.to_string_lossy())?.replay(output.style, commentary)?
    };
    match output.format {
        Format::Json => output.write(&json::line(json::results(&material.results()?))),
        _ => output.show(vec![document]),
    }
}

/// A lesson's name is one word, with no folder and no extension.
fn is_worksheet(name: &Path) -> bool {
    is_dash(name) || name.extension().is_some() || name.components().count() > 1
}
