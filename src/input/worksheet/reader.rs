//! TOML to a [`Worksheet`], with the line of anything that is wrong.

use toml::de::DeTable;

use super::entry::{TomlEntry, TomlFile, standard_spelling};
use super::keys::{TOP_KEYS, sort_out, unknown_key};
use super::{
    Answer, FORMAT_VERSION, Given, MOST_ANSWERS, MOST_ROWS, MarkingScheme, Worksheet, choices,
    marking, problem, syntax,
};
use crate::error::{Error, Result};
use crate::input::Grid;
use crate::lists::StableSort;
use crate::notation::{Chosen, Notation};
use crate::quantity::Quantity;
use crate::words::quoted;

pub fn read(source: &str) -> Result<Worksheet> {
    if let Ok(root) = DeTable::parse(source) {
        return read_root(source, root.get_ref(), &[]);
    }
    let (source, spoilt) = syntax::repaired(source)?;
    let root = DeTable::parse_recoverable(&source).0;
    read_root(&source, root.get_ref(), &spoilt)
}

/// `spoilt` holds the line and the fault of each answer that was not valid TOML.
pub fn read_root(source: &str, root: &DeTable, spoilt: &[(usize, Error)]) -> Result<Worksheet> {
    let file = TomlFile::new(source);
    let entries = file.entries(root);
    // A newer format may have keys that we do not know, so its version is the thing to report.
    if let Some(version) = entries.iter().find(|entry| entry.key == "version") {
        check_version(version)?;
    }
    let [_, title, student, id, given, answers, marks, symbols, questions] =
        sort_out(entries, TOP_KEYS)?;
    let mut entries = answers.map(|answers| answers.children()).transpose()?.unwrap_or_default();
    let ticks = choices::take_ticks(&mut entries);
    let answers_to = |given: &Given| -> Result<Vec<Answer>> {
        let mut stated = Vec::new();
        for entry in &entries {
            read_answers(entry, &entry.written, given, spoilt, &mut stated)?;
        }
        Ok(stated)
    };
    let answers_that_fit = |given: &Given| {
        answers_to(given).unwrap_or_default().iter().filter(|answer| answer.fits(given)).count()
    };
    let table = given.ok_or_else(problem::missing)?;
    let mut given = problem::read(table.children()?, None, &answers_that_fit)
        .map_err(|error| error.on_line_unless_known(table.line))?;

    if let Some(symbols) = symbols {
        given.notation = read_notation(&symbols)?;
    }
    let mut stated = answers_to(&given)?;
    stated.order_by_key(|answer| answer.quantity.working_order());
    let words = |entry: Option<TomlEntry>| entry.map_or(Ok(None), |entry| entry.words());
    Ok(Worksheet {
        title: words(title)?,
        student: words(student)?,
        id: words(id)?,
        marking: marks
            .map_or(Ok(MarkingScheme::default()), |table| marking::read(&table, given.variables())),
        given,
        answers: stated,
        choices: questions.as_ref().map(choices::read).transpose()?.unwrap_or_default(),
        ticks,
    })
}

fn read_notation(table: &TomlEntry) -> Result<Notation> {
    let mut chosen = Chosen::default();
    for entry in table.children()? {
        chosen.add(&entry.key, entry.text()?).map_err(|error| error.on_line(entry.line))?;
    }
    Ok(chosen.completed())
}

fn check_version(entry: &TomlEntry) -> Result<()> {
    let written = entry.text()?;
    match written.trim().parse::<f64>() {
        Ok(version) if version == FORMAT_VERSION as f64 => Ok(()),
        Ok(version) if version > FORMAT_VERSION as f64 => Err(entry.error(
            &format!(
                "format version {} is newer than this program, which reads version \
                 {FORMAT_VERSION}",
                quoted(written)
            ),
            "Update pca-tutor.",
        )),
        _ => Err(entry.error(
            &format!("{} is not a format version", quoted(written)),
            "Write version = 1, or leave it out.",
        )),
    }
}

/// Adds the answer under `path`, or every labelled answer below it.
fn read_answers(
    entry: &TomlEntry,
    path: &str,
    given: &Given,
    spoilt: &[(usize, Error)],
    answers: &mut Vec<Answer>,
) -> Result<()> {
    let (name, label) =
        path.split_once('.').map_or((path, None), |(name, label)| (name, Some(label)));
    let Some(quantity) =
        Quantity::from_key(&standard_spelling(name)).filter(|it| it.choice().is_none())
    else {
        let keys = Quantity::all(given.variables().max(2)).map(|quantity| quantity.to_string());
        return Err(unknown_key(name, keys).on_line(entry.line));
    };
    if entry.value.get_ref().is_table() {
        let read = |child: &TomlEntry| {
            read_answers(child, &format!("{path}.{}", child.written), given, spoilt, answers)
        };
        return entry.children()?.iter().try_for_each(read);
    }
    let fault = spoilt.iter().find(|(line, _)| *line == entry.line);
    let lines = fault.map_or_else(|| entry.lines(), |(_, fault)| Err(fault.clone()));
    let past_limit = |limit: String| {
        entry.error(
            &format!("this passes the limit of {limit}"),
            "Split the work over several worksheets.",
        )
    };
    let (grid, unreadable) = match lines.and_then(|lines| Answer::read(quantity, lines, given)) {
        Ok(grid) if grid.rows().max(grid.columns()) > MOST_ROWS => (
            Grid::from_cells(0, 0, Vec::new()),
            Some(past_limit(format!("{MOST_ROWS} rows or columns"))),
        ),
        Ok(grid) => (grid, None),
        Err(error) => (Grid::from_cells(0, 0, Vec::new()), Some(error)),
    };
    if answers.len() == MOST_ANSWERS {
        return Err(past_limit(format!("{MOST_ANSWERS} answers")));
    }
    answers.push(Answer { quantity, label: label.map(str::to_string), grid, unreadable });
    Ok(())
}
