//! A table once it has been read, with an account of all that is not in it.

use std::sync::Arc;

use super::texts::Texts;
use super::values::default_name;
use crate::linalg::Matrix;
use crate::lists::{CollectVec, StableSort};
use crate::words::{listed_up_to, quoted};

/// The reason for a role that an option gave.
pub const AS_ASKED: &str = "as asked";
/// A sentence names this many columns.
const MOST_NAMED: usize = 40;

/// The usable numbers of a table, with a row for each observation.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// It is shared with the problem that is made of it, since it may be very large.
    pub data: Arc<Matrix<f64>>,
    pub columns: Vec<String>,
    /// Whether those names come from the table.
    pub is_named: bool,
    pub labels: Option<Texts>,
    pub groups: Option<Texts>,
    pub supplementary: Vec<Supplement>,
    /// Each row's number among the data rows of the file, from 1.
    pub row_numbers: Vec<u32>,
    /// In a typed table, the place value of the finest last digit, or 0 if there is arithmetic.
    pub digit: f64,
    pub account: Account,
}

/// A column of numbers that is not fitted, but is compared with the components.
#[derive(Clone, Debug)]
pub struct Supplement {
    pub name: String,
    /// With NaN for a gap, which costs no row its place in the fit.
    pub values: Vec<f64>,
}

/// How a table was read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Account {
    /// How the file was laid out, as a phrase.
    pub layout: String,
    /// The columns that are not analysed.
    pub asides: Vec<Aside>,
    /// A sentence for each kind of row that was left out.
    pub rows_left_out: Vec<String>,
    /// A sentence for each thing that was assumed.
    pub notes: Vec<String>,
}

/// A column that is not a measurement.
#[derive(Clone, Debug, PartialEq)]
pub struct Aside {
    /// Its heading, or empty.
    pub name: String,
    /// Its place among the file's columns, from zero. A variable of a transposed table has none.
    pub position: Option<usize>,
    pub role: Role,
    /// Why, as a phrase that follows the role: "as text".
    pub reason: String,
    /// Whether it holds numbers, or is otherwise worth a note to someone who sees only results.
    pub is_notable: bool,
    /// Whether it is text that repeats, as classes do.
    pub could_group: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Label,
    Group,
    Supplementary,
    LeftOut,
}

impl Role {
    pub fn key(self) -> &'static str {
        match self {
            Self::Label => "label",
            Self::Group => "group",
            Self::Supplementary => "supplementary",
            Self::LeftOut => "left-out",
        }
    }
}

impl Aside {
    fn called(&self) -> String {
        match self.position {
            Some(position) if self.name.is_empty() => format!("column {}", position + 1),
            _ => quoted(&self.name),
        }
    }
}

impl Account {
    /// A sentence for each set of columns that have one role for one reason.
    pub fn roles(&self, wanted: impl Fn(&Aside) -> bool) -> Vec<String> {
        let mut asides: Vec<&Aside> =
            self.asides.iter().filter(|aside| wanted(aside)).collect_vec();
        asides.order_by_key(|aside| (aside.role, &aside.reason));
        let mut sentences = Vec::new();
        for alike in asides.chunk_by(|a, b| (a.role, &a.reason) == (b.role, &b.reason)) {
            let (names, reason) =
                (listed_up_to(MOST_NAMED, alike.iter().map(|it| it.called())), &alike[0].reason);
            sentences.push(match alike[0].role {
                Role::Label => format!("Labels come from {names}, {reason}."),
                Role::Group => format!("Groups come from {names}, {reason}."),
                Role::Supplementary => format!("Supplementary, and so not fitted: {names}."),
                Role::LeftOut => format!("Left out {reason}: {names}."),
            });
        }
        sentences
    }

    /// The columns and rows that are not in the analysis.
    pub fn left_out(&self) -> Vec<String> {
        let columns = self.roles(|aside| aside.role == Role::LeftOut);
        [columns, self.rows_left_out.clone()].concat()
    }

    /// All that someone should know who sees only the results.
    pub fn cautions(&self) -> Vec<String> {
        [self.roles(|aside| aside.is_notable), self.rows_left_out.clone(), self.notes.clone()]
            .concat()
    }
}

impl Dataset {
    /// A table that did not come from a file.
    pub fn of(data: Matrix<f64>) -> Self {
        Self {
            columns: (0..data.columns()).map(default_name).collect_vec(),
            is_named: false,
            row_numbers: (1..=data.rows() as u32).collect_vec(),
            data: data.into(),
            labels: None,
            groups: None,
            supplementary: Vec::new(),
            digit: 0.0,
            account: Account::default(),
        }
    }

    /// A row's label, or else its number.
    pub fn row_name(&self, row: usize) -> String {
        match self.labels.as_ref().map(|labels| labels.get(row)) {
            Some(label) if !label.is_empty() => label.to_string(),
            _ => self.row_numbers[row].to_string(),
        }
    }
}
