//! A worksheet: a problem, and somebody's answers to it.

mod reader;

use super::Quantity;
use super::grid::Grid;
use super::source::{Limit, with_plain_line_ends};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::pca::{Divisor, Scaling, Settings};
use crate::words::counted;

pub const FORMAT_VERSION: i64 = 1;
pub const MOST_ROWS: usize = 200;
pub const MOST_VARIABLES: usize = 20;
pub const MOST_ANSWERS: usize = 500;

/// A problem with any number of answered steps, in the format of `docs/worksheets.md`.
#[derive(Clone, Debug)]
pub struct Worksheet {
    pub(crate) title: Option<String>,
    pub(crate) student: Option<String>,
    pub(crate) given: Given,
    /// In working order; statements of one quantity keep the order of the file.
    pub(crate) answers: Vec<Answer>,
}

/// The problem. A choice that is `None` was left to the author.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    pub subject: Subject,
    pub standardise: Option<bool>,
    pub divisor: Option<Divisor>,
    pub scale_divisor: Option<Divisor>,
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
}

impl Worksheet {
    /// Reads a worksheet from its TOML text.
    pub fn parse(text: &str) -> Result<Self> {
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
}

impl Given {
    pub fn new(subject: Subject) -> Self {
        Self { subject, standardise: None, divisor: None, scale_divisor: None }
    }

    /// The data or the matrix.
    pub fn numbers(&self) -> &Matrix<f64> {
        let (Subject::Data(numbers) | Subject::Matrix(numbers)) = &self.subject;
        numbers
    }

    pub fn data(&self) -> Option<&Matrix<f64>> {
        matches!(self.subject, Subject::Data(_)).then(|| self.numbers())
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
    /// The quantity with its label, as in `u1.code`.
    pub fn key(&self) -> String {
        match &self.label {
            Some(label) => format!("{}.{label}", self.quantity),
            None => self.quantity.to_string(),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.grid.cells().iter().all(Option::is_none)
    }
}
