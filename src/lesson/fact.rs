//! What a slot's name stands for, and the ways of showing it.

use super::topic::Topic;
use crate::document::markup::Filling;
use crate::document::math::{column, sum, tuple};
use crate::document::{Block, Math, Number, Plot, Table};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::linalg::vector::{self, dot, largest};
use crate::lists::CollectVec;
use crate::words::{counted, listed};
use crate::working::Detail;
use crate::working::numpy::CodeCell;
use crate::working::typeset::{Shown, short};

pub enum Fact {
    Numbers(Numbers),
    Names(Vec<String>),
    Formula(Math),
    Blocks(Vec<Block>),
    Truth(bool),
}

/// Gives `None` if the problem does not have the fact.
pub type Evaluation = fn(&Topic) -> Option<Fact>;
pub type Shelf = &'static [(&'static str, Evaluation)];

/// Makes a file's [`Shelf`]. In each expression, `?` says that the problem lacks the fact.
macro_rules! shelf {
    (|$topic:ident| $($name:literal => $value:expr,)*) => {
        #[allow(unused_variables, reason = "some facts hold for every problem")]
        pub const FACTS: crate::lesson::fact::Shelf = &[$(($name, |$topic| Some($value.into()))),*];
    };
}
pub(super) use shelf;

#[derive(Clone)]
pub struct Numbers {
    pub cells: Matrix<f64>,
    pub unit: Unit,
    /// The size beside which a cell may be only round-off.
    pub scale: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// With the digits that it was given with.
    Given,
    Computed,
    Percent,
    Degrees,
}

/// A position along one side, from 0, or all of that side.
pub type Index = Option<usize>;

/// The words that may stand before a fact of numbers.
pub const FORMS: [&str; 11] = [
    "column",
    "transposed",
    "minus",
    "half",
    "whole",
    "rounded",
    "total",
    "sum_of_squares",
    "sum",
    "squares",
    "percent",
];

impl Numbers {
    pub fn new(cells: Matrix<f64>, unit: Unit) -> Self {
        Self { scale: largest(cells.cells()), cells, unit }
    }

    pub fn list(values: impl Into<Vec<f64>>, unit: Unit) -> Self {
        Self::new(Matrix::from_row(values.into()), unit)
    }

    pub fn is_list(&self) -> bool {
        self.cells.rows() == 1 || self.cells.columns() == 1
    }

    /// Its one cell, if that counts something.
    pub fn count(&self) -> Option<usize> {
        let &[value] = self.cells.cells() else { return None };
        (value >= 0.0 && value.fract() == 0.0).then_some(value as usize)
    }

    fn part(&self, indices: &[Index]) -> Result<Self> {
        let (row, column) = match *indices {
            [index] if self.cells.rows() == 1 => (None, index),
            [index] => (index, None),
            [row, column] => (row, column),
            _ => return Err(Error::new("there are too many indices", "Give a row and a column.")),
        };
        let noun = |side| if self.is_list() { "number" } else { side };
        let rows = chosen(row, self.cells.rows(), noun("row"))?;
        let columns = chosen(column, self.cells.columns(), noun("column"))?;
        let cell = |i: usize, j: usize| self.cells[(rows[i], columns[j])];
        Ok(Self { cells: Matrix::from_fn(rows.len(), columns.len(), cell), ..*self })
    }

    fn number(&self, value: f64) -> Math {
        match self.unit {
            Unit::Given => Number::given(value),
            Unit::Computed => short(value, self.scale),
            Unit::Percent => Number::percent(value),
            Unit::Degrees => Number::degrees(value),
        }
        .into()
    }

    fn each(&self, detail: Detail, show: fn(Math) -> Math) -> Vec<Math> {
        let cells = self.cells.cells();
        Shown::list(cells.len(), detail).each(|k| show(self.number(cells[k])))
    }

    fn grid(&self, detail: Detail) -> Math {
        let columns = Shown::columns(self.cells.columns(), detail);
        Shown::rows(self.cells.rows(), detail)
            .grid(&columns, |i, j| self.number(self.cells[(i, j)]))
    }

    fn written(&self, detail: Detail) -> Math {
        match self.cells.cells() {
            &[value] => self.number(value),
            _ if self.is_list() => tuple(self.each(detail, |cell| cell)),
            _ => self.grid(detail),
        }
    }

    /// `form` is one of [`FORMS`].
    pub fn in_form(self, form: &str, detail: Detail) -> Fact {
        let cells = self.cells.cells();
        let changed = |change: fn(&f64) -> f64| Self { cells: self.cells.map(change), ..self };
        let computed = if self.unit == Unit::Given { Unit::Computed } else { self.unit };
        let one =
            |value, scale| Self { cells: Matrix::from_row(vec![value]), unit: computed, scale };
        match form {
            "column" => Fact::Formula(column(self.each(detail, |cell| cell))),
            "sum" => Fact::Formula(sum(self.each(detail, |cell| cell))),
            "squares" => Fact::Formula(sum(self.each(detail, Math::squared))),
            "transposed" => Self { cells: self.cells.transpose(), ..self }.into(),
            "minus" => changed(|cell| -cell).into(),
            "half" => changed(|cell| cell / 2.0).into(),
            "whole" => changed(|cell| cell.round()).into(),
            "rounded" => changed(|cell| (100.0 * cell).round() / 100.0).into(),
            "total" => one(vector::sum(cells), self.scale).into(),
            "sum_of_squares" => one(dot(cells, cells), self.scale * self.scale).into(),
            _ => Self { unit: Unit::Percent, ..self }.into(),
        }
    }
}

fn chosen(index: Index, count: usize, noun: &str) -> Result<Vec<usize>> {
    match index {
        None => Ok((0..count).collect_vec()),
        Some(index) if index < count => Ok(vec![index]),
        Some(index) => Err(Error::new(
            format!("there is no {noun} {}: it has {}", index + 1, counted(count, noun)),
            format!("Count from 1 to {count}."),
        )),
    }
}

impl Fact {
    pub fn part(self, indices: &[Index]) -> Result<Self> {
        match (self, indices) {
            (fact, []) => Ok(fact),
            (Self::Numbers(numbers), _) => numbers.part(indices).map(Self::Numbers),
            (Self::Names(names), &[index]) => {
                let chosen = chosen(index, names.len(), "name")?;
                Ok(Self::Names(chosen.into_iter().map(|k| names[k].clone()).collect_vec()))
            }
            _ => Err(Error::new("it has no such part", "Leave out the square brackets.")),
        }
    }

    pub fn numbers(self) -> Result<Numbers> {
        match self {
            Self::Numbers(numbers) => Ok(numbers),
            _ => {
                Err(Error::new("it does not stand for numbers", "Name a fact such as eigenvalues."))
            }
        }
    }

    /// Whether there is anything to it.
    pub fn holds(&self) -> bool {
        match self {
            Self::Numbers(_) | Self::Formula(_) => true,
            Self::Names(names) => names.iter().any(|name| !name.is_empty()),
            Self::Blocks(blocks) => !blocks.is_empty(),
            Self::Truth(holds) => *holds,
        }
    }

    pub fn filling(self, detail: Detail) -> Result<Filling> {
        Ok(match self {
            Self::Numbers(numbers) => Filling::Math(numbers.written(detail)),
            Self::Names(names) => Filling::Words(listed(names)),
            Self::Formula(math) => Filling::Math(math),
            Self::Blocks(blocks) => Filling::Blocks(blocks),
            Self::Truth(_) => {
                let remedy = "Use it to choose a passage, between {{if …}} and {{end}}.";
                return Err(Error::new("it is only true or false", remedy));
            }
        })
    }
}

pub fn percent(share: f64) -> Numbers {
    Numbers::list([share], Unit::Percent)
}

pub fn degrees(angle: f64) -> Numbers {
    Numbers::list([angle], Unit::Degrees)
}

/// Positions as a lesson counts them, from 1.
pub fn positions(indices: impl IntoIterator<Item = usize>) -> Numbers {
    Numbers::list(Vec::from_iter(indices.into_iter().map(|k| (k + 1) as f64)), Unit::Given)
}

/// Lines that stand alone.
pub fn displayed(lines: impl IntoIterator<Item = Math>) -> Fact {
    Fact::Blocks(lines.into_iter().map(Block::from).collect_vec())
}

macro_rules! fact_from {
    ($($content:ident: $kind:ty => $fact:expr,)*) => {
        $(impl From<$kind> for Fact {
            fn from($content: $kind) -> Self {
                $fact
            }
        })*
    };
}

fact_from! {
    numbers: Numbers => Self::Numbers(numbers),
    cells: Matrix<f64> => Numbers::new(cells, Unit::Computed).into(),
    values: Vec<f64> => Numbers::list(values, Unit::Computed).into(),
    value: f64 => vec![value].into(),
    count: usize => Numbers::list([count as f64], Unit::Given).into(),
    names: Vec<String> => Self::Names(names),
    holds: bool => Self::Truth(holds),
    math: Math => Self::Formula(math),
    blocks: Vec<Block> => Self::Blocks(blocks),
    block: Block => Self::Blocks(vec![block]),
    table: Table => Block::from(table).into(),
    plot: Plot => Block::from(plot).into(),
    cell: CodeCell => Self::Blocks(cell.into_iter().collect_vec()),
}
