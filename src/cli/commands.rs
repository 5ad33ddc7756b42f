//! Each command: read the input, call the library, hand the result to the output.

mod argument;
mod check;
mod explain;
mod lesson;
mod practice;
mod setting;

use std::path::Path;

use super::args::{Arguments, Eigenproblem, Format, Lesson, Practice, Verb};
use super::output::{Output, Plan};
use super::progress;
use super::status::Status;
use crate::app::{Command, Kind, Wanted, json, spreadsheet};
use crate::error::Result;

/// `--full` and notebooks hold every cell in memory as text, several times over.
const MOST_CELLS_IN_FULL: usize = 500_000;

pub fn run(arguments: Arguments) -> Result<Status> {
    let output = Output::new(arguments.display, plan(arguments.verb.as_ref())?)?;
    let command = match &arguments.verb {
        Some(Verb::Check(check)) => return check::run(check, output),
        Some(Verb::Practice(practice)) => {
            return practice::run(practice, output).map(|()| Status::Done);
        }
        Some(Verb::Lesson(Lesson { name: Some(name), copy: Some(to), .. })) => {
            return lesson::copy(name, to, output).map(|()| Status::Done);
        }
        Some(Verb::Lesson(Lesson { name: Some(name), no_handout, .. })) => {
            lesson::command(name, *no_handout)?
        }
        Some(Verb::Lesson(Lesson { name: None, .. })) => Command::Contents,
        Some(Verb::Explain(it)) if it.matrix => {
            explain::of_matrix(&it.file, &it.reading, it.standardise)?
        }
        Some(Verb::Explain(explain)) => explain::of_table(explain)?,
        Some(Verb::Eigen(Eigenproblem { matrix, reading })) => {
            explain::of_matrix(matrix, reading, false)?
        }
        None => Command::Welcome,
    };
    deliver(command, output).map(|()| Status::Done)
}

/// Every command declares here what it reads and writes, so that none can overwrite a file it
/// needs.
fn plan(verb: Option<&Verb>) -> Result<Plan<'_>> {
    let reading = |path: &Path| Plan { inputs: vec![path.into()], ..Plan::default() };
    Ok(match verb {
        Some(Verb::Check(check)) => check::plan(check)?,
        Some(Verb::Explain(explain)) => {
            let mut plan = Plan { is_figure: explain.plot.is_some(), ..reading(&explain.file) };
            plan.spreadsheets.extend(explain.scores.as_deref().map(|it| (it, Kind::Scores)));
            plan.spreadsheets.extend(explain.loadings.as_deref().map(|it| (it, Kind::Loadings)));
            plan
        }
        Some(Verb::Eigen(Eigenproblem { matrix, .. })) => reading(matrix),
        Some(Verb::Lesson(Lesson { name: Some(name), .. })) => {
            Plan { inputs: lesson::files(name), ..Plan::default() }
        }
        Some(Verb::Practice(Practice { from, roster, record, lesson, .. })) => {
            let mut inputs = lesson.as_deref().map(lesson::files).unwrap_or_default();
            inputs.extend(from.iter().chain(roster).chain(record).cloned());
            Plan { inputs, ..Plan::default() }
        }
        Some(Verb::Lesson(_)) | None => Plan::default(),
    })
}

fn deliver(command: Command, mut output: Output) -> Result<()> {
    let outcome = progress::during(|phase| -> Result<_> {
        let is_json = output.format == Format::Json;
        let outcome = command.run(&Wanted {
            style: output.style,
            is_json,
            most_cells: MOST_CELLS_IN_FULL,
            phase,
        })?;
        if let Some(fit) = &outcome.fit {
            output.write_spreadsheet(&Kind::Loadings, |file| spreadsheet::loadings(file, fit))?;
            output.write_spreadsheet(&Kind::Scores, |file| {
                phase("Writing the scores");
                spreadsheet::scores(file, fit)
            })?;
        }
        Ok(outcome)
    })?;
    output.echo_notes(&outcome.notes);
    match outcome.document {
        Some(document) => output.show(vec![document]),
        None => output.write(&json::line(outcome.json)),
    }
}
