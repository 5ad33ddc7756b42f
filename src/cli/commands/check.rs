//! `check FILE...` and `check --template DATA`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::argument::{name_of, read_file, typed_inline};
use crate::app::marking::{KeyFiles, Marked, Marking, Medium};
use crate::app::{Format, Kind};
use crate::cli::args::Check;
use crate::cli::files::{is_dash, search};
use crate::cli::output::{Output, Plan};
use crate::cli::progress;
use crate::cli::status::{Status, complain, to_stderr};
use crate::course::HandedIn;
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::{Given, Subject, archive, symmetric, table};
use crate::parallel;
use crate::report::check::Telling;
use crate::report::class::feedback::Destination;
use crate::report::{Disclosure, template};
use crate::words::{counted, listed};

pub fn plan(arguments: &Check) -> Result<Plan<'_>> {
    // `--marks *.toml` takes the first worksheet for the gradebook's name.
    let mut spreadsheets = arguments.marks.iter().chain(&arguments.upload);
    if let Some(path) = spreadsheets.find(|path| search::is_worksheet(path)) {
        let cause = "a CSV file is to be written, and this is named like a worksheet";
        return Err(Error::new(cause, "Write --marks marks.csv.").at(path.display()));
    }
    let folder = arguments.feedback.as_deref().filter(|path| !is_archive(path));
    if let Some(path) = folder.filter(|it| it.is_file() || is_dash(it)) {
        let cause = "--feedback writes a folder or a zip file, and this is neither";
        return Err(Error::new(cause, "Write --feedback feedback.zip.").at(path.display()));
    }
    let mut inputs = key_files(arguments)?;
    let is_input = |path: &PathBuf| search::is_worksheet(path) || arguments.files.contains(path);
    inputs.extend(handed_in(arguments)?.into_iter().filter(is_input));
    inputs.extend(arguments.template.iter().chain(&arguments.roster).cloned());
    Ok(Plan {
        inputs,
        spreadsheets: Vec::from_iter(
            arguments.marks.as_deref().map(|path| (path, Kind::Gradebook)),
        ),
        is_template: arguments.template.is_some(),
        is_figure: false,
    })
}

fn is_archive(path: &Path) -> bool {
    archive::is_named_as_one(&path.to_string_lossy()) && !path.is_dir()
}

pub fn run(arguments: &Check, mut output: Output) -> Result<Status> {
    if let Some(data) = &arguments.template {
        let subject = subject(data)
            .and_then(Subject::within_limits)
            .map_err(|error| error.at(name_of(data)))?;
        return output.write(&template::blank(&Given::new(subject))).map(|()| Status::Done);
    }

    let marked = progress::during(|phase| {
        phase("Checking");
        marking(arguments, &output)?.run()
    })?;
    let faults = marked.faults();
    faults.iter().for_each(complain);
    marked.cautions().iter().for_each(|caution| note(caution));
    let mut pages = 0;
    if marked.has_answers() {
        output.write_spreadsheet(&Kind::Gradebook, |file| file.write_all(&marked.gradebook()))?;
        write_upload(arguments, &marked, &mut output)?;
        pages = write_feedback(arguments, &marked, &mut output)?;
    } else {
        output.write_no_files();
    }
    if marked.gives_marks || arguments.marks.is_some() {
        output.echo_notes(&marked.notes());
    }

    if output.format == Format::Json {
        output.write(&marked.json())?;
    } else {
        let folder = arguments.feedback.as_deref().filter(|path| !is_archive(path));
        let address = folder.map(|folder| search::address(output.folder(), folder));
        let medium = match output.format {
            Format::Html => Medium::Page,
            _ if output.is_plain_stdout() && io::stdout().is_terminal() => Medium::Terminal,
            _ => Medium::Other,
        };
        output.show(marked.report(address.as_deref(), medium))?;
    }
    if pages > 0 {
        note(&format!("Finished marking, and wrote {}.", counted(pages, "feedback page")));
    }
    Ok(match (faults.is_empty(), marked.has_slip()) {
        (false, _) => Status::BadInput,
        (true, true) => Status::FoundSlip,
        (true, false) => Status::Done,
    })
}

fn note(words: &str) {
    to_stderr(&format!("note: {words}"));
}

fn marking(arguments: &Check, output: &Output) -> Result<Marking> {
    let read_key = |path: &PathBuf| read_file(path, Limit::WORKSHEET);
    let keys = match &arguments.keys {
        None => None,
        Some(path) if path.is_dir() => {
            Some(KeyFiles::Set(key_files(arguments)?.iter().map(read_key).collect::<Result<_>>()?))
        }
        Some(path) => Some(KeyFiles::ForAll(read_key(path)?)),
    };
    let read_sheet = |path: &PathBuf| {
        let limit = if is_archive(path) { Limit::ARCHIVE } else { Limit::WORKSHEET };
        let bytes = Source::open(path, limit).and_then(Source::read_bytes);
        HandedIn { name: name_of(path), bytes, is_named: arguments.files.contains(path) }
    };
    let mut files = parallel::map(&handed_in(arguments)?, read_sheet);
    let report = Kind::Report(Format::Html);
    files.retain(|file| file.is_named || !file.bytes.as_ref().is_ok_and(|it| report.is_of(it)));

    let read_list = |path: &Path| read_file(path, table::List::LIMIT);
    let disclosure = if arguments.hint { Disclosure::Hint } else { Disclosure::Full };
    let destination = |path| if is_archive(path) { Destination::Site } else { Destination::Folder };
    Ok(Marking {
        files,
        keys,
        roster: arguments.roster.as_deref().map(read_list).transpose()?,
        gradebook: arguments
            .marks
            .as_deref()
            .filter(|it| it.is_file())
            .map(read_list)
            .transpose()?,
        may_replace: output.files.is_forced,
        feedback: arguments.feedback.as_deref().map(destination),
        telling: Telling { disclosure, style: output.style },
    })
}

/// The run's other files may lie in the same folder.
fn handed_in(arguments: &Check) -> Result<Vec<PathBuf>> {
    let Check { roster, marks, upload, feedback, .. } = arguments;
    let mut others = key_files(arguments)?;
    others.extend([roster, marks, upload, feedback].into_iter().flatten().cloned());
    search::handed_in(&arguments.files, &others)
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

fn write_upload(arguments: &Check, marked: &Marked, output: &mut Output) -> Result<()> {
    let Some((path, into)) = arguments.upload.as_ref().zip(arguments.into.as_ref()) else {
        return Ok(());
    };
    let (bytes, notes) = marked.upload(into)?;
    notes.iter().for_each(|words| note(words));
    let headings = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    output.files.replace(path, &Kind::Upload(headings.into()), &bytes)
}

/// Gives the number of pages.
fn write_feedback(arguments: &Check, marked: &Marked, output: &mut Output) -> Result<usize> {
    let Some(path) = &arguments.feedback else { return Ok(0) };
    let pages = marked.feedback(&output.options);
    let count = pages.len();
    if is_archive(path) {
        let earlier = read_file(path, Limit::ARCHIVE).map(|file| file.bytes).unwrap_or_default();
        let archive = marked.feedback_archive(pages, &earlier);
        return output.files.replace(path, &Kind::FeedbackArchive, &archive).map(|()| count);
    }
    output.files.write_all(path, &pages)?;
    let mut current = marked.pages_from_before();
    current.extend(pages.iter().map(|page| page.name.as_str()));
    let mut stale = search::listing(path)?;
    stale.retain(|path| path.extension().is_some_and(|it| it == "html"));
    stale.retain(|path| !current.iter().any(|name| !name.is_empty() && path.ends_with(name)));
    if !stale.is_empty() {
        let names = listed(stale.iter().map(|path| path.display()));
        note(&format!("Already in the feedback folder, and not this run's feedback: {names}."));
    }
    Ok(count)
}

/// A file is a table of observations. Inline numbers are a matrix if they are symmetric.
fn subject(argument: &Path) -> Result<Subject> {
    let Some(text) = typed_inline(argument) else {
        let source = Source::open(argument, Limit::WORKSHEET)?;
        let table =
            table::read(source, &table::TableOptions::default()).map_err(without_options)?;
        table.account.cautions().iter().for_each(|caution| note(caution));
        return Ok(Subject::Data(table.data));
    };
    let options = table::TableOptions { is_typed: true, ..table::TableOptions::default() };
    let numbers = table::read_text(text, &options).map_err(without_options)?.data;
    Ok(symmetric::checked(numbers.as_ref().clone()).map_or(Subject::Data(numbers), Subject::Matrix))
}

/// `--template` takes none of the options that settle a doubt.
fn without_options(error: Error) -> Error {
    let remedy = match error.advice() {
        "" => "Type the rows in place of the file's name, as in \"2 1; 3 5; 5 4\".".to_string(),
        advice => advice.to_string(),
    };
    error.with_remedy(remedy)
}
