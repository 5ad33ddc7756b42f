//! A worksheet: a problem, and somebody's answers to it.

mod entry;
pub mod fields;
mod keys;
mod marking;
mod problem;
mod question;
mod reader;
mod syntax;
#[cfg(test)]
mod tests;

pub use question::Question;

use super::Grid;
use super::notation::{self, Expected, Line};
use super::source::{Limit, with_plain_line_ends};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::pca::{Divisor, Scaling, Settings};
use crate::quantity::Needs;
use crate::quantity::Quantity;
use crate::words::counted;

pub use marking::Marking;

pub const FORMAT_VERSION: i64 = 1;
pub const MOST_ROWS: usize = 200;
pub use crate::quantity::MOST_VARIABLES;
pub const MOST_ANSWERS: usize = 500;

/// A problem with any number of answered steps, in the format of `docs/worksheets.md`.
#[derive(Clone, Debug)]
pub struct Worksheet {
    pub(crate) title: Option<String>,
    pub(crate) student: Option<String>,
    /// A student's number or login.
    pub(crate) id: Option<String>,
    pub(crate) given: Given,
    /// In working order; statements of one quantity keep the order of the file.
    pub(crate) answers: Vec<Answer>,
    /// A fault in it matters only where it is used, which in a student's sheet it may not be.
    pub(crate) marking: Result<Marking>,
}

/// The problem. A choice that is `None` was left to the author.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    pub subject: Subject,
    pub standardise: Option<bool>,
    pub divisor: Option<Divisor>,
    pub scale_divisor: Option<Divisor>,
    /// In the instructor's own words.
    pub question: Option<String>,
    /// One for each variable, or none.
    pub names: Vec<String>,
    /// One for each observation, or none.
    pub labels: Vec<String>,
    pub observations: Observations,
    pub centre: bool,
    /// Of the variables of a given matrix.
    pub means: Option<Vec<f64>>,
    /// Further observations, a row for each.
    pub new: Option<Matrix<f64>>,
    /// How many a reconstruction uses.
    pub components: Option<usize>,
    /// The share of variance to reach, as a fraction.
    pub threshold: Option<f64>,
    /// Whether the question demands the largest eigenvalue first.
    pub descending: bool,
    /// The place value of the finest last digit typed in the subject, or 0 if it holds an exact
    /// expression or was not typed.
    pub digit: f64,
}

/// How the question lays out its observations. They are always stored as rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Observations {
    Rows,
    Columns,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Data(Matrix<f64>),
    Matrix(Matrix<f64>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub quantity: Quantity,
    pub label: Option<String>,
    pub grid: Grid,
    /// Why it could not be read, in which case the grid is empty.
    pub unreadable: Option<Error>,
}

impl Worksheet {
    /// Reads a worksheet from its TOML text. It fails if any answer cannot be read.
    pub fn parse(text: &str) -> Result<Self> {
        let sheet = Self::parse_leniently(text)?;
        let fault = sheet.answers.iter().find_map(|answer| answer.unreadable.clone());
        fault.or(sheet.marking.clone().err()).map_or(Ok(sheet), Err)
    }

    /// Reads a worksheet in which an answer that cannot be read keeps its own error.
    pub(crate) fn parse_leniently(text: &str) -> Result<Self> {
        Limit::WORKSHEET.admit(text.len() as u64)?;
        reader::read(&with_plain_line_ends(text.trim_start_matches('\u{feff}')))
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The student's name, if it has one.
    pub fn student(&self) -> Option<&str> {
        self.student.as_deref()
    }

    /// The student's number or login, if it has one.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }
}

impl Given {
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            standardise: None,
            divisor: None,
            scale_divisor: None,
            question: None,
            names: Vec::new(),
            labels: Vec::new(),
            observations: Observations::Rows,
            centre: true,
            means: None,
            new: None,
            components: None,
            threshold: None,
            descending: false,
            digit: 0.0,
        }
    }

    /// The data or the matrix.
    pub fn numbers(&self) -> &Matrix<f64> {
        let (Subject::Data(numbers) | Subject::Matrix(numbers)) = &self.subject;
        numbers
    }

    pub fn data(&self) -> Option<&Matrix<f64>> {
        matches!(self.subject, Subject::Data(_)).then(|| self.numbers())
    }

    /// Whether the problem gives what a step takes.
    pub fn has(&self, needs: Needs) -> bool {
        match needs {
            Needs::Nothing => true,
            Needs::Data => self.data().is_some(),
            Needs::TwoVariables => self.variables() == 2,
            Needs::Threshold => self.threshold.is_some(),
            Needs::New => self.new.is_some() && (self.data().is_some() || self.means.is_some()),
        }
    }

    /// Where a cell of the stored numbers stands in the question.
    pub fn as_laid_out(&self, (row, column): (usize, usize)) -> (usize, usize) {
        if self.observations == Observations::Columns { (column, row) } else { (row, column) }
    }

    pub fn variables(&self) -> usize {
        self.numbers().columns()
    }

    /// The declared choices, with the defaults for the rest.
    pub fn settings(&self) -> Settings {
        let divisor = self.divisor.unwrap_or_default();
        let scaling = match self.standardise {
            Some(true) => Scaling::Standardise(self.scale_divisor.unwrap_or(divisor)),
            _ => Scaling::Centre,
        };
        Settings::new(scaling, divisor)
    }
}

impl Subject {
    /// Refuses a problem that is too large for a worksheet, or too small to have a variance.
    pub fn within_limits(self) -> Result<Self> {
        let (Self::Data(numbers) | Self::Matrix(numbers)) = &self;
        let (rows, columns) = numbers.shape();
        let over = |found: String, limit: usize| {
            Err(Error::new(
                format!("there are {found}, and a worksheet's limit is {limit}"),
                "Use a smaller problem; the explain and eigen commands take large ones.",
            ))
        };
        match self {
            _ if columns > MOST_VARIABLES => over(counted(columns, "variable"), MOST_VARIABLES),
            _ if rows > MOST_ROWS => over(counted(rows, "row"), MOST_ROWS),
            Self::Data(_) if rows < 2 => Err(Error::new(
                format!(
                    "the data has {}, and a variance needs at least two rows",
                    counted(rows, "row")
                ),
                "Put each observation on its own line, or separate them with semicolons.",
            )),
            _ => Ok(self),
        }
    }
}

impl Answer {
    /// Reads an answer that does not come from a file.
    pub fn typed(quantity: Quantity, text: &str, given: &Given) -> Result<Self> {
        let grid = Self::read(quantity, notation::lines(text, None), given)?;
        Ok(Self { quantity, label: None, grid, unreadable: None })
    }

    fn read(quantity: Quantity, lines: Vec<Line>, given: &Given) -> Result<Grid> {
        let (observations, new) =
            (given.data().map(Matrix::rows), given.new.as_ref().map(Matrix::rows));
        let expected = Expected {
            is_correlation: quantity == Quantity::Correlation,
            names: &given.names,
            ..Expected::sized(quantity.shape(), given.variables(), observations, new)
        };
        notation::answer(lines, &expected)
    }

    /// The quantity with its label, as in `u1.code`.
    pub fn key(&self) -> String {
        match &self.label {
            Some(label) => format!("{}.{label}", self.quantity),
            None => self.quantity.to_string(),
        }
    }

    /// Whether anything was written, even if it cannot be read.
    pub fn is_attempted(&self) -> bool {
        !self.is_blank() || self.unreadable.is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.grid.cells().iter().all(Option::is_none)
    }
}
