//! Tells a header of numbers, such as years or wavelengths, from a first observation.

use super::dialect::{Row, is_quantity};
use super::kind::{Kind, is_an_index, kind};
use super::value::{self, Decimal, Value};
use crate::pca::diagnostics::is_year;

/// What people write above the names of their rows.
const CORNER_WORDS: &str = "id name names sample samples label class group year time date day \
                            subject country region site station item variable wavelength \
                            wavenumber depth";
/// With fewer rows below it, a row cannot be said to differ from them.
const FEWEST_BELOW: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Header,
    /// Read as data, with a note.
    Doubtful,
    Data,
}

/// A row of numbers, and the rows below it.
pub struct Candidate<'a> {
    row: &'a Row,
    below: Vec<&'a Row>,
    /// The columns of numbers in which the row has one, and those numbers.
    columns: Vec<usize>,
    top: Vec<f64>,
    numeric: &'a [usize],
}

fn number(cell: &str) -> Option<f64> {
    if let Ok(plain) = cell.parse::<f64>() {
        return Some(plain).filter(|plain| plain.is_finite());
    }
    [Decimal::Point, Decimal::Comma].into_iter().find_map(|mark| {
        match value::read(cell, Some(mark)) {
            Value::Number(number) | Value::Grouped(number) => Some(number),
            _ => None,
        }
    })
}

fn steps_evenly(values: &[f64]) -> bool {
    let is_even = |pair: &[f64]| ((pair[1] - pair[0]) / (values[1] - values[0]) - 1.0).abs() < 1e-9;
    values.len() > 2 && values.windows(2).all(is_even)
}

fn is_ordered(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

impl<'a> Candidate<'a> {
    /// The first of `rows`, whose columns of numbers are `numeric`.
    pub fn first_of(rows: &'a [Row], numeric: &'a [usize]) -> Option<Self> {
        let (row, below) = rows.split_first()?;
        let (columns, top) =
            numeric.iter().filter_map(|&j| Some((j, number(row.cell(j))?))).unzip();
        let below = below.iter().filter(|row| row.numbers() > 0).collect();
        Some(Self { row, below, columns, top, numeric })
    }

    /// As the only header.
    pub fn role(&self) -> Role {
        let counts_from_zero = self.top.starts_with(&[0.0, 1.0])
            && self
                .cells_below()
                .any(|cell| number(cell).is_some_and(|value| value.fract() != 0.0));
        let is_series = self.is_even()
            && (counts_from_zero
                || (self.has_labels() && self.top.len() > 4 && self.top.is_sorted()));
        let is_of_years = self.is_of_years() && (self.top.is_sorted() || self.stands_apart());
        if self.has_empty_corner() || is_series || is_of_years {
            return Role::Header;
        }
        match self.weighed() {
            Role::Data if self.could_number_the_columns() => Role::Doubtful,
            role => role,
        }
    }

    /// As pandas names them by default: 0, 1, 2, …, where no other row begins with 0.
    fn could_number_the_columns(&self) -> bool {
        self.top.len() > 1
            && self.below.len() >= FEWEST_BELOW
            && self.top.iter().zip(0..).all(|(&value, k)| value == f64::from(k))
            && self.rows_below().all(|row| row.first() != Some(&0.0))
    }

    /// Below a header of words.
    pub fn role_as_second(&self) -> Role {
        let span =
            self.top.iter().fold(0.0, |span: f64, year| span.max((year - self.top[0]).abs()));
        let is_one_era = self.top.len() > 2 && span <= 30.0;
        if self.is_of_years()
            && (self.label_signs() > 0 || (self.top.len() > 1 && self.stands_apart()) || is_one_era)
        {
            return Role::Header;
        }
        // Under a header, only a row that lacks a label of its own is in question.
        if self.lacks_label() { self.weighed() } else { Role::Data }
    }

    pub fn has_empty_corner(&self) -> bool {
        self.row.cell(0).is_empty() && self.row.filled_width() > 1 && is_an_index(&self.below)
    }

    /// No one sign settles it, since an observation can be round, or extreme, or in order.
    fn weighed(&self) -> Role {
        if self.top.len() < 2 || self.below.len() < FEWEST_BELOW {
            return Role::Data;
        }
        let (by_label, is_apart) = (self.label_signs(), self.stands_apart());
        let by_numbers =
            [self.is_even() || self.is_long_and_ordered(), is_apart, self.is_rounder()];
        let signs = (by_label + by_numbers.iter().filter(|&&sign| sign).count())
            .saturating_sub(usize::from(!is_ordered(&self.top)));
        match signs {
            2.. if by_label > 0 || (self.top.len() > 2 && (is_apart || self.has_labels())) => {
                Role::Header
            }
            1 if by_label == 0 && !is_apart => Role::Data,
            0 => Role::Data,
            _ => Role::Doubtful,
        }
    }

    fn has_labels(&self) -> bool {
        self.numeric.len() < self.row.filled_width()
    }

    fn cells_below(&self) -> impl Iterator<Item = &str> {
        self.below.iter().flat_map(|row| self.columns.iter().map(|&j| row.cell(j)))
    }

    fn rows_below(&self) -> impl Iterator<Item = Vec<f64>> {
        self.below
            .iter()
            .map(|row| self.columns.iter().filter_map(|&j| number(row.cell(j))).collect())
    }

    fn is_of_years(&self) -> bool {
        let is_a_year = |cell: &&str| number(cell).is_some_and(is_year);
        (self.top.len() > 1 || (self.top.len() == 1 && self.has_labels()))
            && self.top.iter().copied().all(is_year)
            && 2 * self.cells_below().filter(is_a_year).count() < self.cells_below().count()
    }

    fn is_even(&self) -> bool {
        steps_evenly(&self.top) && !self.rows_below().any(|row| steps_evenly(&row))
    }

    fn is_long_and_ordered(&self) -> bool {
        self.top.len() > 5
            && is_ordered(&self.top)
            && !self.rows_below().any(|row| is_ordered(&row))
    }

    /// Whether its numbers are whole, where nearly all those below are written with decimals.
    fn is_rounder(&self) -> bool {
        let has_decimals = |cell: &str| cell.contains(['.', ',']);
        !self.columns.iter().any(|&j| has_decimals(self.row.cell(j)))
            && 5 * self.cells_below().filter(|cell| has_decimals(cell)).count()
                >= 4 * self.cells_below().count()
    }

    /// Whether most of its numbers lie farther from their columns than those are wide.
    fn stands_apart(&self) -> bool {
        let is_far = |&(&j, &top): &(&usize, &f64)| {
            let values = self.below.iter().filter_map(|row| number(row.cell(j)));
            let (least, most) =
                values.fold((f64::MAX, f64::MIN), |(least, most), x| (x.min(least), x.max(most)));
            least <= most && (top - most).max(least - top) > 2.0 * (most - least)
        };
        4 * self.columns.iter().zip(&self.top).filter(is_far).count() >= 3 * self.top.len()
    }

    fn label_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.row.cells.len()).filter(|j| self.columns.binary_search(j).is_err())
    }

    fn lacks_label(&self) -> bool {
        self.label_columns().any(|j| {
            self.row.cell(j).is_empty()
                && kind(&self.below, j) == Kind::Names
                && self.below.iter().all(|row| !row.cell(j).is_empty())
        })
    }

    /// How strongly its words are headings and not labels: 2 if surely, 1 if they are unlike those
    /// below.
    fn label_signs(&self) -> usize {
        let sign = |j: usize| {
            let (word, kind) = (self.row.cell(j), kind(&self.below, j));
            let differs =
                |has: fn(&str) -> bool| !has(word) && self.below.iter().all(|row| has(row.cell(j)));
            if value::is_missing(word)
                || is_quantity(word)
                || self.below.iter().any(|row| row.cell(j) == word)
            {
                0
            } else if (kind == Kind::Numbers && j == 0)
                || CORNER_WORDS.split(' ').any(|corner| corner.eq_ignore_ascii_case(word))
            {
                2
            } else {
                usize::from(
                    differs(|cell| cell.contains(|c: char| c.is_ascii_digit()))
                        || differs(|cell| cell.starts_with(char::is_uppercase)),
                )
            }
        };
        self.label_columns().map(sign).max().unwrap_or(0).max(usize::from(self.lacks_label()))
    }
}
