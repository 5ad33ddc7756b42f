//! Each command: read the input, call the library, hand the result to the output.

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
use super::{Status, json};
use crate::error::{Error, Result};
use crate::input::Worksheet;
use crate::input::source::{Limit, Source};
use crate::lesson::{self, Commentary, LESSONS, Lesson};
use crate::words::grouped;
use crate::working::Detail;

/// `--full` and notebooks hold every cell in memory as text, several times over.
const MOST_CELLS_IN_FULL: usize = 500_000;

pub fn run(arguments: Arguments) -> Result<Status> {
    let output = Output::new(arguments.display, plan(arguments.command.as_ref())?)?;
    match arguments.command {
        Some(Command::Check(check)) => return check::run(&check, output),
        Some(Command::Explain(explain)) => explain::run(&explain, output),
        Some(Command::Eigen { matrix }) => eigen::run(matrix, output),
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
        Some(Command::Explain(explain)) => {
            Plan { spreadsheet: explain.scores.as_deref(), ..reading(&explain.file) }
        }
        Some(Command::Eigen { matrix }) => reading(matrix),
        Some(Command::Lesson { name: Some(name), .. }) if is_worksheet(name) => reading(name),
        Some(Command::Practice(Practice { from: Some(question), .. })) => reading(question),
        Some(Command::Lesson { .. } | Command::Practice(_)) | None => Plan::default(),
    })
}

fn lesson(name: &Path, no_handout: bool, output: Output) -> Result<()> {
    let commentary = if no_handout { Commentary::Omitted } else { Commentary::Given };
    let (document, results) = if is_worksheet(name) {
        let file = name_of(name);
        let teach = || {
            let sheet = Worksheet::parse(&Source::open(name, Limit::WORKSHEET)?.read_all()?)?;
            lesson::of_worksheet(sheet, &file, output.manner, commentary)
        };
        teach().map_err(|error| error.at(&file))?
    } else {
        Lesson::named(&name.to_string_lossy())?.replay(output.manner, commentary)?
    };
    match output.format {
        Format::Json => output.write(&json::line(json::results(&results))),
        _ => output.show(vec![document]),
    }
}

/// A lesson's name is one word, with no folder and no extension.
fn is_worksheet(name: &Path) -> bool {
    is_dash(name) || name.extension().is_some() || name.components().count() > 1
}

fn name_of(path: &Path) -> String {
    if is_dash(path) { "standard input".into() } else { path.display().to_string() }
}

/// The argument's text, if it is numbers typed in and not the name of a file.
fn typed_inline(argument: &Path) -> Option<&str> {
    let text = argument.to_str().filter(|text| *text != "-" && !argument.exists())?;
    let starts_like_numbers =
        text.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-−+([√".contains(c));
    let has_extension = argument
        .extension()
        .is_some_and(|extension| extension.to_string_lossy().chars().all(char::is_alphabetic));
    (text.contains([';', '\n', '['])
        || text.contains("\\begin{")
        || text.trim().is_empty()
        || (starts_like_numbers && !has_extension))
        .then_some(text)
}

fn refuse_if_too_full(cells: usize, output: &Output) -> Result<()> {
    let (what, remedy) = match output.format {
        _ if cells <= MOST_CELLS_IN_FULL => return Ok(()),
        Format::Notebook => ("a notebook would hold", "Use --code, which reads them from a file."),
        Format::Json => return Ok(()),
        _ if output.manner.detail == Detail::Full => {
            ("--full would print", "Leave it out; --format json gives every eigenpair.")
        }
        _ => return Ok(()),
    };
    let (cells, limit) = (grouped(cells), grouped(MOST_CELLS_IN_FULL));
    Err(Error::new(format!("{what} {cells} cells, and its limit is {limit}"), remedy))
}
