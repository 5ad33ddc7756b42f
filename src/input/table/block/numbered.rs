//! Tells a header of numbers, such as years or wavelengths, from a first observation.
//!
//! No one sign settles it, since an observation can be round, or extreme, or in order.

use std::collections::HashSet;

use crate::input::table::cells::row::Row;
use crate::input::table::headings;
use crate::input::table::number::{is_digits, is_word, is_year, rough_value};
use crate::lists::CollectVec;

/// With fewer rows below it, a row cannot be said to differ from them.
const FEWEST_BELOW: usize = 3;
/// So many numbers are seldom in order by chance.
const LONG_SERIES: usize = 6;
/// A number stands apart if it is this many times its column's range away from it.
const FAR: f64 = 2.0;
/// The years in which one table's columns were measured lie this close together.
const ONE_ERA: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstRowRole {
    Header,
    Doubtful,
    Data,
}

/// What a row has in place of a label.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Corner {
    Label,
    /// Nothing, or a word that is unlike the labels below.
    Odd,
    Heading,
}

/// A row of numbers, and the rows below it.
pub struct FirstRow<'a> {
    row: &'a Row,
    below: Vec<&'a Row>,
    numeric: &'a [usize],
    /// The columns of numbers in which the row has one, and those numbers.
    columns: Vec<usize>,
    top: Vec<f64>,
}

fn steps_evenly(values: &[f64]) -> bool {
    let is_even = |pair: &[f64]| ((pair[1] - pair[0]) / (values[1] - values[0]) - 1.0).abs() < 1e-9;
    values.len() > 2 && values.windows(2).all(is_even)
}

fn is_ordered(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

impl<'a> FirstRow<'a> {
    /// `rows` is not empty, and `numeric` are its columns of numbers.
    pub fn of(rows: &'a [Row], numeric: &'a [usize]) -> Self {
        let row = &rows[0];
        let below = rows[1..].iter().filter(|row| row.has_number()).collect_vec();
        let numbers = numeric.iter().filter_map(|&j| Some((j, rough_value(row.cell(j))?)));
        let (columns, top) = numbers.unzip();
        Self { row, below, numeric, columns, top }
    }

    /// Whether it has nothing above a first column that names or counts the rows.
    pub fn has_empty_corner(&self) -> bool {
        let firsts: Vec<&str> = self.below.iter().map(|row| row.cell(0)).collect_vec();
        let numbers: Option<Vec<u32>> = firsts.iter().map(|cell| cell.parse().ok()).collect();
        let counts =
            numbers.is_some_and(|it| it.first() < Some(&2) && it.is_sorted_by(|a, b| a < b));
        let are_names = firsts.iter().all(|cell| is_word(cell))
            && firsts.iter().collect::<HashSet<_>>().len() == firsts.len();
        let is_short = self.below.iter().all(|row| row.cells.len() == self.row.cells.len() + 1);
        let has_room = self.row.cell(0).is_empty() || (is_short && self.below.len() > 1);
        has_room && !firsts.is_empty() && (counts || are_names)
    }

    pub fn as_header(&self) -> FirstRowRole {
        let counts_from_zero =
            self.top.len() > 1 && (0..).zip(&self.top).all(|(n, &x)| x == f64::from(n));
        let is_series = self.is_even() && self.has_labels() && self.top.len() >= LONG_SERIES;
        let is_of_years = self.is_of_years() && (self.top.is_sorted() || self.stands_apart());
        if is_series || is_of_years || (counts_from_zero && self.is_rounder()) {
            return FirstRowRole::Header;
        }
        // As pandas names columns by default.
        let is_only_zero = !self.rows_below().any(|row| row.first() == Some(&0.0));
        match self.weighed() {
            FirstRowRole::Data
                if counts_from_zero && is_only_zero && self.below.len() >= FEWEST_BELOW =>
            {
                FirstRowRole::Doubtful
            }
            verdict => verdict,
        }
    }

    pub fn as_second_header(&self) -> FirstRowRole {
        let is_one_era =
            self.top.len() > 2 && self.top.iter().all(|year| (year - self.top[0]).abs() <= ONE_ERA);
        let is_apart = self.top.len() > 1 && self.stands_apart();
        if self.is_of_years() && (self.corner() > Corner::Label || is_apart || is_one_era) {
            return FirstRowRole::Header;
        }
        // Under a header, only a row that lacks a label of its own is in question.
        match self.weighed() {
            FirstRowRole::Header if self.lacks_label() || self.corner() == Corner::Heading => {
                FirstRowRole::Header
            }
            FirstRowRole::Doubtful if self.lacks_label() => FirstRowRole::Doubtful,
            _ => FirstRowRole::Data,
        }
    }

    fn weighed(&self) -> FirstRowRole {
        if self.top.len() < 2 || self.below.len() < FEWEST_BELOW {
            return FirstRowRole::Data;
        }
        let is_apart = self.stands_apart();
        let is_series = self.is_even() || self.is_long_and_ordered();
        let signs =
            [is_series, is_apart, self.is_rounder()].into_iter().filter(|&sign| sign).count();
        match (self.corner(), is_ordered(&self.top)) {
            (Corner::Heading, true) if signs > 0 => FirstRowRole::Header,
            (Corner::Heading, _) => FirstRowRole::Doubtful,
            (Corner::Odd, true) if signs > 0 => FirstRowRole::Header,
            (Corner::Odd, _) if signs > 0 => FirstRowRole::Doubtful,
            (Corner::Label, true) if signs > 1 && is_apart && self.top.len() > 2 => {
                FirstRowRole::Header
            }
            (Corner::Label, true) if is_apart || (signs > 1 && self.has_labels()) => {
                FirstRowRole::Doubtful
            }
            (Corner::Label, false) if signs > 1 => FirstRowRole::Doubtful,
            _ => FirstRowRole::Data,
        }
    }

    fn has_labels(&self) -> bool {
        self.columns.len() < self.row.filled_width()
    }

    fn cells_below(&self) -> impl Iterator<Item = &str> {
        self.below.iter().flat_map(|row| self.columns.iter().map(|&j| row.cell(j)))
    }

    fn rows_below(&self) -> impl Iterator<Item = Vec<f64>> {
        let numbers = |row: &&Row| {
            self.columns.iter().filter_map(|&j| rough_value(row.cell(j))).collect_vec()
        };
        self.below.iter().map(numbers)
    }

    /// Whether it holds years, and the rows below mostly do not.
    fn is_of_years(&self) -> bool {
        let years = self.cells_below().filter(|cell| rough_value(cell).is_some_and(is_year));
        (self.top.len() > 1 || (self.top.len() == 1 && self.corner() > Corner::Label))
            && self.columns.iter().all(|&j| is_digits(self.row.cell(j)))
            && self.top.iter().copied().all(is_year)
            && 2 * years.count() < self.cells_below().count()
    }

    fn is_even(&self) -> bool {
        steps_evenly(&self.top) && !self.rows_below().any(|row| steps_evenly(&row))
    }

    fn is_long_and_ordered(&self) -> bool {
        self.top.len() >= LONG_SERIES
            && is_ordered(&self.top)
            && !self.rows_below().any(|row| is_ordered(&row))
    }

    /// Whether its numbers are whole, where nearly all those below are written with decimals.
    fn is_rounder(&self) -> bool {
        let has_decimals = |cell: &&str| cell.contains(['.', ',']);
        let with_decimals = self.cells_below().filter(has_decimals).count();
        !self.columns.iter().any(|&j| has_decimals(&self.row.cell(j)))
            && with_decimals > 0
            && 5 * with_decimals >= 4 * self.cells_below().count()
    }

    /// Whether most of its numbers lie far outside their columns.
    fn stands_apart(&self) -> bool {
        let mut far = 0;
        for (&j, &top) in self.columns.iter().zip(&self.top) {
            let values = || self.below.iter().filter_map(|row| rough_value(row.cell(j)));
            let (Some(least), Some(most)) = (values().reduce(f64::min), values().reduce(f64::max))
            else {
                continue;
            };
            far += usize::from((top - most).max(least - top) > FAR * (most - least));
        }
        4 * far >= 3 * self.top.len()
    }

    fn label_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.row.cells.len()).filter(|j| self.columns.binary_search(j).is_err())
    }

    fn lacks_label(&self) -> bool {
        let is_named = |j: usize| self.below.iter().all(|row| is_word(row.cell(j)));
        self.row.cell(0).is_empty() && is_named(0)
    }

    fn corner(&self) -> Corner {
        let blank = if self.lacks_label() { Corner::Odd } else { Corner::Label };
        self.label_columns().map(|j| self.corner_at(j)).fold(blank, Corner::max)
    }

    fn corner_at(&self, j: usize) -> Corner {
        let word = self.row.cell(j);
        if !is_word(word) || self.below.iter().any(|row| row.cell(j) == word) {
            return Corner::Label;
        }
        let is_over_numbers = self.numeric.binary_search(&j).is_ok();
        let names_a_column = headings::is_corner(word) || headings::statistic(word).is_some();
        if (is_over_numbers && (j == 0 || names_a_column)) || headings::is_corner(word) {
            return Corner::Heading;
        }
        let lacks =
            |has: fn(&str) -> bool| !has(word) && self.below.iter().all(|row| has(row.cell(j)));
        let is_odd = lacks(|cell| cell.contains(|c: char| c.is_ascii_digit()))
            || lacks(|cell| cell.starts_with(char::is_uppercase));
        if is_odd { Corner::Odd } else { Corner::Label }
    }
}
