//! `check FILE...` and `check --template DATA`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::argument::{name_of, typed_inline};
use crate::cli::args::{Check, Format};
use crate::cli::files::{is_dash, search};
use crate::cli::output::{Output, Plan};
use crate::cli::status::{Status, complain, to_stderr};
use crate::cli::{json, progress};
use crate::course::key::{Keys, idle_weights};
use crate::course::{Class, Roster, Submission};
use crate::document::{Document, Target};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::{Given, Subject, Worksheet, symmetric, table};
use crate::parallel;
use crate::render::html;
use crate::report::check::Telling;
use crate::report::class::{self, feedback, remarks};
use crate::report::{Disclosure, Results, check, template};
use crate::tutor::spreadsheet;
use crate::words::{counted, listed};

pub fn plan(arguments: &Check) -> Result<Plan<'_>> {
    // `--marks *.toml` takes the first worksheet for the gradebook's name.
    if let Some(path) = arguments.marks.as_deref().filter(|path| search::is_worksheet(path)) {
        return Err(Error::new(
            "--marks writes a CSV file, and this is named like a worksheet",
            "Write --marks marks.csv.",
        )
        .at(path.display()));
    }
    if let Some(path) = arguments.feedback.as_deref().filter(|it| it.is_file() || is_dash(it)) {
        let cause = "--feedback writes a folder of pages, and this is not a folder";
        return Err(Error::new(cause, "Write --feedback feedback.").at(path.display()));
    }
    let mut inputs = key_files(arguments)?;
    inputs.extend(search::worksheets(&arguments.files, &inputs)?.sheets);
    inputs.extend(arguments.template.iter().chain(&arguments.roster).cloned());
    Ok(Plan {
        inputs,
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

    let class = read_class(arguments)?;
    class.sheets.iter().flat_map(Submission::faults).for_each(|fault| complain(&fault));
    let disclosure = if arguments.hint { Disclosure::Hint } else { Disclosure::Full };
    let telling = Telling { disclosure, manner: output.manner };

    let mut pages = Vec::new();
    if !class.sheets.iter().any(Submission::is_read) {
        output.write_no_files();
    } else if let Some(folder) = &arguments.feedback {
        pages = write_feedback(&class, folder, telling, &mut output)?;
    }
    output.write_spreadsheet(|file| spreadsheet::marks(file, &class, &pages))?;
    if arguments.roster.is_some() || arguments.feedback.is_some() {
        output.echo_notes(&[vec![class::headline(&class)], remarks::on_class(&class)].concat());
    }

    match (output.format, &class.sheets[..]) {
        (Format::Json, sheets) => {
            let lines = (0..sheets.len()).map(|sheet| json_line(&class, sheet, arguments));
            output.write(&lines.collect::<String>())?
        }
        (_, [one]) if one.marked().is_none() => {}
        _ => {
            let documents = documents(&class, &pages, arguments, telling, &output);
            output.show(documents)?
        }
    }
    if !pages.is_empty() {
        let written = counted(pages.len(), "feedback page");
        to_stderr(&format!("note: Finished marking, and wrote {written}."));
    }
    let status = |one: &Submission| match &one.judged {
        _ if !one.faults().is_empty() => Status::BadInput,
        Ok((_, audit)) if audit.has_slip() => Status::FoundSlip,
        _ => Status::Done,
    };
    Ok(class.sheets.iter().map(status).max().unwrap_or(Status::Done))
}

/// A file is a table of observations. Inline numbers are a matrix if they are symmetric.
fn subject(argument: &Path) -> Result<Subject> {
    let Some(text) = typed_inline(argument) else {
        let source = Source::open(argument, Limit::WORKSHEET)?;
        let table = table::read(source, &table::Options::default()).map_err(without_options)?;
        table.account.cautions().iter().for_each(|note| to_stderr(&format!("note: {note}")));
        return Ok(Subject::Data(table.data));
    };
    let options = table::Options { is_typed: true, ..table::Options::default() };
    let numbers = table::read_text(text, &options).map_err(without_options)?.data;
    Ok(symmetric::checked(numbers.clone()).map_or(Subject::Data(numbers), Subject::Matrix))
}

/// `--template` takes none of the options that settle a doubt.
fn without_options(error: Error) -> Error {
    let remedy = match error.advice() {
        "" => "Type the rows in place of the file's name, as in \"2 1; 3 5; 5 4\".".to_string(),
        advice => advice.to_string(),
    };
    error.with_remedy(remedy)
}

fn read_text(path: &Path) -> Result<String> {
    Source::open(path, Limit::WORKSHEET)?.read_all()
}

fn key_files(arguments: &Check) -> Result<Vec<PathBuf>> {
    let Some(folder) = arguments.keys.as_deref().filter(|path| path.is_dir()) else {
        return Ok(Vec::from_iter(arguments.keys.clone()));
    };
    let mut paths = search::listing(folder)?;
    paths.retain(|path| search::is_worksheet(path));
    if paths.is_empty() {
        let remedy = "Name one key, or the folder of keys that `practice --out` wrote.";
        return Err(Error::new("there is no .toml key in it", remedy).at(folder.display()));
    }
    Ok(paths)
}

fn read_class(arguments: &Check) -> Result<Class> {
    let key = |path: &Path| {
        read_text(path).and_then(|text| Worksheet::parse(&text)).map_err(|it| it.at(name_of(path)))
    };
    let named = |path: &PathBuf| {
        Ok((path.file_name().unwrap_or_default().to_string_lossy().into(), key(path)?))
    };
    let key_files = key_files(arguments)?;
    let keys = match &arguments.keys {
        None => Keys::None,
        Some(path) if path.is_dir() => {
            Keys::Set(key_files.iter().map(named).collect::<Result<_>>()?)
        }
        Some(path) => Keys::ForAll(Box::new(key(path)?)),
    };
    if let Keys::ForAll(key) = &keys {
        for step in idle_weights(key) {
            to_stderr(&format!("note: The key gives {step} a weight, but does not ask for it."));
        }
    }
    let roster = arguments.roster.as_deref().map(|path| {
        Source::open(path, table::List::LIMIT)
            .and_then(Roster::read)
            .map_err(|it| it.at(name_of(path)))
    });
    let roster = roster.transpose()?;
    if roster.is_some() && arguments.keys.is_none() {
        to_stderr("note: With no --keys, each sheet is marked on its own data and its own steps.");
    }
    let found = search::worksheets(&arguments.files, &key_files)?;
    note_files("Left out, as not .toml", &found.others);
    let sheets = progress::during(|phase| {
        phase("Checking");
        parallel::map(&found.sheets, |path| Submission::new(name_of(path), read_text(path), &keys))
    });
    Ok(Class::new(sheets, found.others.iter().map(|path| name_of(path)).collect(), roster))
}

fn note_files(what: &str, paths: &[PathBuf]) {
    if !paths.is_empty() {
        let names = listed(paths.iter().map(|path| path.display()));
        to_stderr(&format!("note: {what} ({}): {names}.", counted(paths.len(), "file")));
    }
}

/// Writes a page for each sheet, and gives their names.
fn write_feedback(
    class: &Class,
    folder: &Path,
    telling: Telling,
    output: &mut Output,
) -> Result<Vec<String>> {
    let (names, decimals) = (feedback::page_names(&class.sheets), output.options.decimals);
    let files = parallel::map(0..names.len(), |sheet| {
        let page = feedback::page(&class.sheets[sheet], class.author(sheet), telling);
        (folder.join(&names[sheet]), html::render(&[page], decimals))
    });
    output.write_all(&files)?;
    let mut stale = search::listing(folder)?;
    stale.retain(|path| path.extension().is_some_and(|it| it == "html"));
    stale.retain(|path| !names.iter().any(|name| path.ends_with(name)));
    note_files("Already in the feedback folder, and not this run's feedback", &stale);
    Ok(names)
}

/// The class summary, and each sheet's report unless that has a page of its own.
fn documents(
    class: &Class,
    pages: &[String],
    arguments: &Check,
    telling: Telling,
    output: &Output,
) -> Vec<Document> {
    if let Some(folder) = arguments.feedback.as_deref().filter(|_| !pages.is_empty()) {
        let address = search::address(output.folder(), folder);
        let links =
            Vec::from_iter(pages.iter().map(|page| Target::File(format!("{address}{page}"))));
        return vec![class::summary(class, &links, telling.disclosure)];
    }
    let report = |(sheet, one)| {
        if arguments.is_marking() {
            feedback::page(one, class.author(sheet), telling)
        } else {
            feedback::report(one, telling)
        }
    };
    let mut documents: Vec<Document> = class.sheets.iter().enumerate().map(report).collect();
    if documents.len() > 1 || class.roster.is_some() {
        let links = Vec::from_iter((2..).take(documents.len()).map(Target::Document));
        // A terminal leaves only the end in view.
        let is_scrolling = output.is_plain_stdout() && io::stdout().is_terminal();
        let place = if is_scrolling { documents.len() } else { 0 };
        documents.insert(place, class::summary(class, &links, telling.disclosure));
    }
    documents
}

fn json_line(class: &Class, sheet: usize, arguments: &Check) -> String {
    let one = &class.sheets[sheet];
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
    if arguments.hint && one.judged.is_ok() {
        ["eigenvalues", "eigenvectors", "explained"]
            .into_iter()
            .for_each(|key| object[key] = json!([]));
    }
    object["file"] = json!(one.file);
    object["student"] = json!(one.student.as_deref());
    if arguments.is_marking() {
        let (total, out_of) = one.total().unzip();
        let flags = class.flags.iter().filter(|flag| flag.sheets().contains(&sheet));
        object["id"] = json!(one.id);
        object["total"] = json!(total);
        object["out_of"] = json!(out_of);
        object["flags"] = flags.map(|flag| remarks::on_flag(class, flag)).collect();
    }
    json::line(object)
}
