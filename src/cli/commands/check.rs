//! `check FILE...` and `check --template DATA`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{name_of, typed_inline};
use crate::audit::Audit;
use crate::cli::args::{Check, Format};
use crate::cli::output::{Output, Plan};
use crate::cli::{Status, complain, json, progress, spreadsheet, to_stderr};
use crate::course::gradebook::{self, Key, Submission};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::input::notation::{self, Expected};
use crate::input::source::{Limit, Source};
use crate::input::{Given, Subject, Worksheet, symmetric, table};
use crate::parallel;
use crate::report::check::Telling;
use crate::report::{Disclosure, Results, check, class, template};

pub fn plan(arguments: &Check) -> Result<Plan<'_>> {
    // `--marks *.toml` takes the first worksheet for the gradebook's name.
    if let Some(path) = arguments.marks.as_deref().filter(|path| is_toml(path)) {
        return Err(Error::new(
            "--marks writes a CSV file, and this is named like a worksheet",
            "Write --marks marks.csv.",
        )
        .at(path.display()));
    }
    let keys = arguments.keys.as_deref().map(key_files).transpose()?.unwrap_or_default();
    Ok(Plan {
        inputs: arguments.files.iter().chain(&arguments.template).cloned().chain(keys).collect(),
        spreadsheet: arguments.marks.as_deref(),
        format: arguments.template.as_ref().map(|_| Format::Text),
    })
}

pub fn run(arguments: &Check, mut output: Output) -> Result<Status> {
    if let Some(data) = &arguments.template {
        let subject = subject(data)
            .and_then(Subject::within_limits)
            .map_err(|error| error.at(name_of(data)))?;
        return output.write(&template::blank(&Given::new(subject))).map(|()| Status::Done);
    }

    let keys = arguments.keys.as_deref().map(read_keys).transpose()?;
    let class = progress::during(|phase| {
        phase("Checking");
        parallel::map(&arguments.files, |path| submission(path, keys.as_deref()))
    });
    class.iter().flat_map(Submission::faults).for_each(|fault| complain(&fault));
    if !class.iter().any(Submission::is_read) {
        output.write_no_files();
    }
    output.write_spreadsheet(|file| spreadsheet::marks(file, &class))?;

    let status = |one: &Submission| match &one.judged {
        _ if !one.faults().is_empty() => Status::BadInput,
        Ok((_, audit)) if audit.has_slip() => Status::FoundSlip,
        _ => Status::Done,
    };
    let disclosure = if arguments.hint { Disclosure::Hint } else { Disclosure::Full };
    match (output.format, &class[..]) {
        (Format::Json, _) => {
            output.write(&class.iter().map(|one| json_line(one, disclosure)).collect::<String>())?
        }
        (_, [Submission { judged: Err(_), .. }]) => {}
        _ => {
            let summary = (class.len() > 1).then(|| class::summary(&class));
            let telling = Telling { disclosure, manner: output.manner };
            output.show(class.iter().map(|one| report(one, telling)).chain(summary).collect())?;
        }
    }
    Ok(class.iter().map(status).max().unwrap_or(Status::Done))
}

/// A file is a table of observations. Inline numbers are a matrix if they are symmetric.
fn subject(argument: &Path) -> Result<Subject> {
    let Some(text) = typed_inline(argument) else {
        let table =
            table::read(Source::open(argument, Limit::WORKSHEET)?, &table::Options::default())?;
        table.notes.iter().for_each(|note| to_stderr(&format!("note: {note}")));
        return Ok(Subject::Data(table.data));
    };
    let numbers = notation::numbers(notation::lines(text, None), &Expected::TABLE)?.values;
    Ok(symmetric::checked(numbers.clone()).map_or(Subject::Data(numbers), Subject::Matrix))
}

fn read_sheet(path: &Path) -> Result<Worksheet> {
    Worksheet::parse_leniently(&Source::open(path, Limit::WORKSHEET)?.read_all()?)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
}

fn key_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let no_keys = |cause: String| {
        Error::new(cause, "Name the folder of keys that `practice --out` wrote.")
            .at(folder.display())
    };
    let entries =
        fs::read_dir(folder).map_err(|fault| no_keys(format!("cannot list the keys: {fault}")))?;
    let mut paths: Vec<PathBuf> =
        entries.flatten().map(|entry| entry.path()).filter(|path| is_toml(path)).collect();
    paths.sort();
    if paths.is_empty() { Err(no_keys("there is no .toml key in it".into())) } else { Ok(paths) }
}

fn read_keys(folder: &Path) -> Result<Vec<Key>> {
    let key = |path: &PathBuf| {
        let text = Source::open(path, Limit::WORKSHEET).and_then(Source::read_all);
        let sheet = text
            .and_then(|text| Worksheet::parse(&text))
            .map_err(|error| error.at(path.display()))?;
        Ok(Key { name: file_name(path), sheet })
    };
    key_files(folder)?.iter().map(key).collect()
}

fn submission(path: &Path, keys: Option<&[Key]>) -> Submission {
    let sheet = read_sheet(path);
    let tampering = sheet
        .as_ref()
        .ok()
        .zip(keys)
        .map(|(sheet, keys)| gradebook::tampering(&file_name(path), sheet, keys));
    let student = sheet.as_ref().ok().and_then(|sheet| sheet.student.clone());
    let judged = sheet.and_then(|sheet| Audit::of(&sheet).map(|audit| (sheet, audit)));
    Submission { file: name_of(path), student, judged, tampering: tampering.unwrap_or_default() }
}

fn report(one: &Submission, telling: Telling) -> Document {
    match &one.judged {
        Ok((sheet, audit)) => check::report(&one.file, sheet, audit, &one.tampering, telling),
        Err(error) => class::unreadable(&one.file, error),
    }
}

fn json_line(one: &Submission, disclosure: Disclosure) -> String {
    let mut object = match &one.judged {
        Ok((sheet, audit)) => {
            let mut results = Results::of_worksheet(sheet, audit);
            results.notes.extend(one.tampering.iter().map(|found| check::flag(found).into()));
            json::results(&results)
        }
        Err(_) => json!({}),
    };
    let faults: Vec<String> = one.faults().iter().map(Error::to_string).collect();
    if !faults.is_empty() {
        object["error"] = json!(faults.join("\n"));
    }
    if disclosure == Disclosure::Hint && one.judged.is_ok() {
        ["eigenvalues", "eigenvectors", "explained"]
            .into_iter()
            .for_each(|key| object[key] = json!([]));
    }
    object["file"] = json!(one.file);
    object["student"] = json!(one.student.as_deref());
    json::line(object)
}
