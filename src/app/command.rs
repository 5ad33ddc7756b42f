//! One typed command, and its outcome.

use serde_json::{Value, json};

use super::fit::{self, Fit, FitOptions};
use super::{File, json};
use crate::document::{Document, Text};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::table::{self, TableOptions};
use crate::input::{Worksheet, symmetric};
use crate::lesson::eigenproblem::eigenproblem;
use crate::lesson::{self, BuiltIn, Commentary, LESSONS};
use crate::lists::CollectVec;
use crate::report::Results;
use crate::words::grouped;
use crate::working::{Detail, Listing, WorkingStyle};

pub enum Command<'a> {
    Welcome,
    Contents,
    Lesson(Box<Lecture>, Commentary),
    Explain(Numeric<'a>, FitOptions),
    Eigen { matrix: Numeric<'a>, standardise: bool },
}

/// What a lesson is made from. With no text, it is every step of the worksheet.
pub struct Lecture {
    /// What faults in the text, or else the title, call it.
    pub name: String,
    pub text: Option<String>,
    pub sheet: Option<Worksheet>,
}

/// A table or a matrix that has yet to be read.
pub struct Numeric<'a> {
    pub name: String,
    pub source: Source<'a>,
    pub options: TableOptions,
}

/// What a front end wants of any command.
pub struct Wanted<'a> {
    pub style: WorkingStyle,
    /// Whether it wants the numbers alone, and no document.
    pub is_json: bool,
    /// The most cells that it can show whole.
    pub most_cells: usize,
    /// Is told each phase of slow work.
    pub phase: &'a dyn Fn(&'static str),
}

#[derive(Default)]
pub struct Outcome {
    /// There is none if JSON was wanted.
    pub document: Option<Document>,
    pub json: Value,
    /// What the user should hear of, even if they never read the result.
    pub notes: Vec<Text>,
    /// The analysis of a table, from which its scores can be written.
    pub fit: Option<Fit>,
}

impl Lecture {
    pub fn built_in(lesson: &BuiltIn) -> Result<Self> {
        let sheet = Some(Worksheet::parse(lesson.worksheet)?);
        Ok(Self { name: format!("{}.md", lesson.name), text: Some(lesson.text.into()), sheet })
    }

    pub fn read(text: Option<&File>, worksheet: Option<&File>) -> Result<Self> {
        let read_sheet = |file: &File| {
            let sheet = Worksheet::parse(&file.text(Limit::WORKSHEET)?);
            let mut sheet = sheet.map_err(|error| error.at(&file.name))?;
            if text.is_some() && has_another_problems_handout(&sheet) {
                sheet.answers.clear();
            }
            Ok(sheet)
        };
        Ok(Self {
            name: text.or(worksheet).map(|file| file.name.clone()).unwrap_or_default(),
            text: text.map(|file| file.text(Limit::LESSON)).transpose()?,
            sheet: worksheet.map(read_sheet).transpose()?,
        })
    }

    fn outcome(&self, commentary: Commentary, wanted: &Wanted) -> Result<Outcome> {
        let no_problem = || {
            Error::new("there is no worksheet to take numbers from", "Put one beside the lesson.")
        };
        let document = match &self.text {
            Some(text) => lesson::of_text(text, self.sheet.as_ref(), wanted.style, commentary)?,
            None => {
                let sheet = self.sheet.as_ref().ok_or_else(no_problem)?;
                lesson::of_worksheet(sheet, &self.name, wanted.style, commentary)?
            }
        };
        if !wanted.is_json {
            return Ok(Outcome::showing(document));
        }
        let results = lesson::results(self.sheet.as_ref().ok_or_else(no_problem)?, commentary)?;
        Ok(Outcome { json: json::results(&results), ..Outcome::default() })
    }
}

/// A copied lesson whose numbers were changed may still hold the handout's answers, and those
/// would all be called slips.
fn has_another_problems_handout(sheet: &Worksheet) -> bool {
    let written = |sheet: &Worksheet| -> Vec<_> {
        sheet.answers.iter().map(|answer| answer.grid.clone()).collect_vec()
    };
    let mut originals = LESSONS.iter().filter_map(|it| Worksheet::parse(it.worksheet).ok());
    originals.any(|it| written(&it) == written(sheet) && it.given.subject != sheet.given.subject)
}

impl Command<'_> {
    pub fn run(self, wanted: &Wanted) -> Result<Outcome> {
        match self {
            Self::Welcome | Self::Contents if wanted.is_json => {
                let entry =
                    |lesson: &BuiltIn| json!({ "name": lesson.name, "summary": lesson.summary() });
                let json = json!({ "lessons": LESSONS.iter().map(entry).collect::<Value>() });
                Ok(Outcome { json, ..Outcome::default() })
            }
            Self::Welcome => lesson::welcome().map(Outcome::showing),
            Self::Contents => lesson::contents().map(Outcome::showing),
            Self::Lesson(lecture, commentary) => {
                lecture.outcome(commentary, wanted).map_err(|error| error.at(&lecture.name))
            }
            Self::Explain(Numeric { name, source, options }, choices) => {
                explain(&name, source, &options, choices, wanted).map_err(|error| error.at(&name))
            }
            Self::Eigen { matrix: Numeric { name, source, options }, standardise } => {
                eigen(source, &options, standardise, wanted).map_err(|error| error.at(&name))
            }
        }
    }
}

fn explain(
    name: &str,
    source: Source,
    options: &TableOptions,
    choices: FitOptions,
    wanted: &Wanted,
) -> Result<Outcome> {
    (wanted.phase)("Reading the table");
    let table = table::read(source, options)?;
    wanted.admit(table.data.cells().len())?;
    (wanted.phase)("Finding the components");
    let fit = Fit::of(table, choices, wanted.style)?;
    (wanted.phase)("Writing the lesson");
    let results = fit.results();
    let mut outcome = Outcome::default();
    if wanted.is_json {
        outcome.json = json::results(&results);
        if let Some(comparison) = &fit.comparison {
            outcome.json["comparison"] = comparison.iter().map(json::printout).collect();
        }
    } else {
        outcome.document = Some(fit.explanation(name)?);
    }
    Ok(Outcome { notes: results.notes, fit: Some(fit), ..outcome })
}

fn eigen(
    source: Source,
    options: &TableOptions,
    standardise: bool,
    wanted: &Wanted,
) -> Result<Outcome> {
    (wanted.phase)("Reading the matrix");
    let given = symmetric::read(source, options)?;
    wanted.admit(given.matrix.cells().len())?;
    (wanted.phase)("Rotating");
    let problem = fit::solved(given, standardise, wanted.style)?;
    (wanted.phase)("Writing the lesson");
    let results = Results::of_matrix(&problem.eigen(), &problem.given.names, &problem.given.notes);
    let mut outcome = Outcome::default();
    if wanted.is_json {
        outcome.json = json::results(&results);
    } else {
        outcome.document = Some(eigenproblem(&problem)?);
    }
    Ok(Outcome { notes: results.notes, ..outcome })
}

impl Wanted<'_> {
    /// Refuses a table or a matrix that is too large to be written out, if it would be.
    fn admit(&self, cells: usize) -> Result<()> {
        if cells <= self.most_cells || self.is_json {
            return Ok(());
        }
        let (cells, limit) = (grouped(cells), grouped(self.most_cells));
        if self.style.listing == Listing::Runnable {
            let cause = format!("a notebook would hold {cells} cells, and its limit is {limit}");
            return Err(Error::new(cause, "Use --code, which reads them from a file."));
        }
        if self.style.detail == Detail::Full {
            let cause = format!("that would show {cells} cells, and its limit is {limit}");
            return Err(Error::new(cause, "Leave it out; the scores can be saved whole.")
                .for_option("full"));
        }
        Ok(())
    }
}

impl Outcome {
    fn showing(document: Document) -> Self {
        Self { document: Some(document), ..Self::default() }
    }
}
