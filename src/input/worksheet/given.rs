//! The problem that a worksheet states.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::input::table::Texts;
use crate::linalg::Matrix;
use crate::notation::Notation;
use crate::pca::{Divisor, Scaling, Settings};
use crate::quantity::{MOST_VARIABLES, Needs};
use crate::words::counted;

pub const MOST_ROWS: usize = 200;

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
    /// The name of each observation, and its class.
    pub labels: Option<Texts>,
    pub groups: Option<Texts>,
    /// The instructor's symbols, from `[notation]`.
    pub notation: Notation,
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
    /// Whether it demands the mean squared error over all cells, and not over the observations.
    pub is_error_per_cell: bool,
    /// The place value of the finest last digit typed in the subject, or 0 if it holds an exact
    /// expression or was not typed.
    pub digit: f64,
    /// What was assumed or left out in reading the subject.
    pub notes: Vec<String>,
}

/// How the question lays out its observations. They are always stored as rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Observations {
    Rows,
    Columns,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Data(Arc<Matrix<f64>>),
    Matrix(Matrix<f64>),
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
            labels: None,
            groups: None,
            notation: Notation::default(),
            observations: Observations::Rows,
            centre: true,
            means: None,
            new: None,
            components: None,
            threshold: None,
            descending: false,
            is_error_per_cell: false,
            digit: 0.0,
            notes: Vec::new(),
        }
    }

    /// The data or the matrix.
    pub fn numbers(&self) -> &Matrix<f64> {
        self.subject.numbers()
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

    /// Every number that is given. An entry of a symmetric matrix comes once.
    pub fn cells(&self) -> Vec<f64> {
        let numbers = self.numbers();
        let places = numbers.places().filter(|&(i, j)| self.data().is_some() || i <= j);
        let mut cells: Vec<f64> = places.map(|place| numbers[place]).collect();
        cells.extend(self.means.iter().flatten());
        cells.extend(self.new.iter().flat_map(Matrix::cells));
        cells
    }

    /// The name of an observation, or else its number.
    pub fn label(&self, row: usize) -> String {
        self.labels.as_ref().map_or_else(|| (row + 1).to_string(), |labels| labels.get(row).into())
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
    fn numbers(&self) -> &Matrix<f64> {
        match self {
            Self::Data(data) => data,
            Self::Matrix(matrix) => matrix,
        }
    }

    /// Refuses a problem that is too large for a worksheet, or too small to have a variance.
    pub fn within_limits(self) -> Result<Self> {
        let (rows, columns) = self.numbers().shape();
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
