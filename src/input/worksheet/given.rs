//! The problem that a worksheet states.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::input::table::Texts;
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::notation::Notation;
use crate::pca::{Divisor, Scaling, Settings};
use crate::quantity::{MOST_VARIABLES, Quantity};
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
    /// The results that the question starts from, beside its data or matrix or in their place.
    pub steps: Vec<GivenStep>,
    /// These three stand in for data that is not given.
    pub means: Option<Vec<f64>>,
    pub std_devs: Option<Vec<f64>>,
    pub rows: Option<usize>,
    /// A line to find the variance along. It may have any length.
    pub direction: Option<Vec<f64>>,
    /// Further observations, a row for each.
    pub new: Option<Matrix<f64>>,
    /// How many a reconstruction uses.
    pub components: Option<usize>,
    /// The share of variance to reach, as a fraction.
    pub threshold: Option<f64>,
    /// Whether Kaiser's rule says how many to keep, in place of a threshold.
    pub is_by_kaiser: bool,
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
    /// Only results are given. It has no rows, and a column for each variable that they show.
    Results {
        columns: Matrix<f64>,
        is_width_known: bool,
    },
}

/// A result as the question prints it.
#[derive(Clone, Debug, PartialEq)]
pub struct GivenStep {
    pub quantity: Quantity,
    /// A list is one row, and a table has a column for each component.
    pub values: Matrix<f64>,
    /// How far rounding may have moved each.
    pub slack: Matrix<f64>,
    /// The one place in a list that is left to be found. Its value here is 0.
    pub blank: Option<usize>,
    /// Whether the question gives the roots of these values, as R does.
    pub is_squared: bool,
    /// The program's output that it was read from, if it was.
    pub printout: Option<String>,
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
            steps: Vec::new(),
            means: None,
            std_devs: None,
            rows: None,
            direction: None,
            is_by_kaiser: false,
            new: None,
            components: None,
            threshold: None,
            descending: false,
            is_error_per_cell: false,
            digit: 0.0,
            notes: Vec::new(),
        }
    }

    /// The data or the matrix. With neither, it has no rows.
    pub fn numbers(&self) -> &Matrix<f64> {
        self.subject.numbers()
    }

    pub fn data(&self) -> Option<&Matrix<f64>> {
        matches!(self.subject, Subject::Data(_)).then(|| self.numbers())
    }

    pub fn matrix(&self) -> Option<&Matrix<f64>> {
        matches!(self.subject, Subject::Matrix(_)).then(|| self.numbers())
    }

    pub fn step(&self, quantity: Quantity) -> Option<&GivenStep> {
        self.steps.iter().find(|step| step.quantity == quantity)
    }

    /// Whether the question itself prints all of this step.
    pub fn prints(&self, quantity: Quantity) -> bool {
        match quantity {
            Quantity::Covariance => self.matrix().is_some(),
            Quantity::Unit(_) | Quantity::Direction(_) => self.prints(Quantity::Eigenvectors),
            _ => self.step(quantity).is_some_and(|step| step.blank.is_none() && !step.is_squared),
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
        let mut cells: Vec<f64> = places.map(|place| numbers[place]).collect_vec();
        cells.extend(self.means.iter().flatten());
        cells.extend(self.steps.iter().flat_map(|step| step.values.cells()));
        cells.extend(self.std_devs.iter().chain(&self.direction).flatten());
        cells.extend(self.rows.map(|rows| rows as f64));
        cells.extend(self.new.iter().flat_map(Matrix::cells));
        cells
    }

    /// The name of an observation, or else its number.
    pub fn label(&self, row: usize) -> String {
        self.labels.as_ref().map_or_else(|| (row + 1).to_string(), |labels| labels.get(row).into())
    }

    /// How many rows the problem's tables have.
    pub fn observations(&self) -> usize {
        let scores = self.step(Quantity::Scores).map(|scores| &scores.values);
        self.data().or(scores).map_or(0, Matrix::rows)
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
            Self::Matrix(matrix) | Self::Results { columns: matrix, .. } => matrix,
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
