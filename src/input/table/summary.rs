//! Finds the rows that sum up the others: totals, means, least and greatest values.
//!
//! "Average" may be a grade, "Total" a company and "Max" a student. So only the plainest words
//! decide alone, and only at the foot of the table. Otherwise the numbers must agree.

use std::ops::Range;

use super::body::Body;
use super::label::Statistic;
use crate::linalg::Matrix;

/// No table has more rows of statistics at its head or its foot.
const MOST_STATISTICS: usize = 16;

#[derive(Default)]
pub struct Summaries {
    pub dropped: Vec<usize>,
    /// Kept, with a note.
    pub doubted: Vec<usize>,
}

pub fn find(data: &Matrix<f64>, body: &Body, has_labels: bool) -> Summaries {
    let mut found = Summaries::default();
    let end = found.at_foot(data, body);
    found.at_head(data, body, end);
    found.subtotals(data, body, end);
    if found.dropped.is_empty() {
        found.unnamed_total(data, has_labels.then_some(body));
    }
    for rows in [&mut found.dropped, &mut found.doubted] {
        rows.sort_unstable();
        rows.dedup();
    }
    found
}

fn is_unique(word: &str, body: &Body) -> bool {
    body.summaries.iter().filter(|(_, other)| other == word).take(2).count() == 1
}

impl Summaries {
    /// From the first statistic that is sure, all that follow go too. Gives where the data ends.
    fn at_foot(&mut self, data: &Matrix<f64>, body: &Body) -> usize {
        let from_the_end = body.statistics.iter().rev().zip((0..data.rows()).rev());
        let mut foot: Vec<_> = from_the_end
            .take_while(|((row, _), wanted)| row == wanted)
            .map(|(named, _)| *named)
            .take(MOST_STATISTICS)
            .collect();
        foot.reverse();
        let word = |row: usize| {
            body.summaries.iter().rev().take(MOST_STATISTICS).find(|(other, _)| *other == row)
        };
        // A label that repeats is a class, and so is whatever stands above it.
        let is_class = |&(row, _): &(usize, Statistic)| {
            word(row).is_some_and(|(_, word)| !is_unique(word, body))
        };
        foot.drain(..foot.iter().rposition(is_class).map_or(0, |last| last + 1));

        let is_sure = |&(row, statistic): &(usize, Statistic)| {
            word(row).is_some()
                || (holds(statistic, data, row, 0..row)
                    && (foot.len() > 1 || is_telling(data, row)))
        };
        let (unsure, sure) = foot.split_at(foot.iter().position(is_sure).unwrap_or(foot.len()));
        self.dropped.extend(sure.iter().map(|(row, _)| row));
        let is_doubted = |&&(row, statistic): &&(usize, Statistic)| {
            foot.len() > 1 || holds(statistic, data, row, 0..row)
        };
        self.doubted.extend(unsure.iter().filter(is_doubted).map(|(row, _)| row));
        data.rows() - sure.len()
    }

    fn at_head(&mut self, data: &Matrix<f64>, body: &Body, end: usize) {
        let head = || {
            body.statistics
                .iter()
                .zip(0..end.min(MOST_STATISTICS))
                .take_while(|((row, _), wanted)| row == wanted)
        };
        let below = head().count()..end;
        for (&(row, statistic), _) in head() {
            // The marks that could be had, above those that were.
            let tops = |j: usize| {
                below.clone().all(|i| data[(i, j)].is_nan() || data[(i, j)] <= data[(row, j)])
            };
            if holds(statistic, data, row, below.clone())
                && (below.start > 1 || is_telling(data, row))
            {
                self.dropped.push(row);
            } else if statistic == Statistic::Greatest
                && below.len() > 2
                && (0..data.columns()).all(tops)
            {
                self.doubted.push(row);
            }
        }
    }

    fn subtotals(&mut self, data: &Matrix<f64>, body: &Body, end: usize) {
        let mut run = 0;
        for (row, word) in body
            .summaries
            .iter()
            .filter(|(row, word)| *row < end && word.to_lowercase().contains("total"))
        {
            if is_sum(data, *row, run..*row)
                || (is_unique(word, body) && is_sum(data, *row, 0..end))
            {
                self.dropped.push(*row);
            } else if !self.dropped.iter().take(2 * MOST_STATISTICS).any(|dropped| dropped == row) {
                self.doubted.push(*row);
            }
            run = row + 1;
        }
    }

    /// In a small table of small numbers, the last row can be the sum of the others by chance.
    fn unnamed_total(&mut self, data: &Matrix<f64>, labelled: Option<&Body>) {
        let Some(last) = data.rows().checked_sub(1).filter(|&last| last >= 3) else { return };
        let lacks_label = labelled.is_some_and(|body| body.labels.get(last).is_empty());
        if is_sum(data, last, 0..last) {
            let is_sure = lacks_label || (last >= 7 && data.columns() > 1);
            if is_sure { &mut self.dropped } else { &mut self.doubted }.push(last);
        } else if lacks_label && holds(Statistic::Mean, data, last, 0..last) {
            self.dropped.push(last);
        }
    }
}

/// Two small whole numbers can be the least of their columns by chance.
fn is_telling(data: &Matrix<f64>, row: usize) -> bool {
    data.columns() > 2
        || data.row(row).iter().any(|value| value.fract() != 0.0 || value.abs() > 100.0)
}

/// Whether a row is this statistic of `rows`, as far as its digits show, wherever it has a number.
fn holds(statistic: Statistic, data: &Matrix<f64>, row: usize, rows: Range<usize>) -> bool {
    let stated = || (0..data.columns()).filter(|&j| !data[(row, j)].is_nan());
    let agrees = |j: usize| {
        let column: Vec<f64> = rows.clone().map(|i| data[(i, j)]).filter(|x| !x.is_nan()).collect();
        let text = data[(row, j)].to_string();
        let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let slack = 0.51 * 0.1_f64.powi(decimals as i32) + 1e-9 * data[(row, j)].abs();
        values(statistic, &column).iter().any(|value| (value - data[(row, j)]).abs() <= slack)
    };
    rows.len() > 2 && stated().next().is_some() && stated().all(agrees)
}

/// What the statistic could be: a variance has two divisors.
fn values(statistic: Statistic, column: &[f64]) -> Vec<f64> {
    let (count, sum) = (column.len() as f64, column.iter().sum::<f64>());
    let (least, greatest) = column
        .iter()
        .fold((f64::MAX, f64::MIN), |(least, greatest), &x| (x.min(least), x.max(greatest)));
    let squares: f64 = column.iter().map(|x| (x - sum / count).powi(2)).sum();
    let variances = [squares / (count - 1.0), squares / count];
    match statistic {
        Statistic::Least => vec![least],
        Statistic::Greatest => vec![greatest],
        Statistic::Range => vec![greatest - least],
        Statistic::Count => vec![count],
        Statistic::Sum => vec![sum],
        Statistic::Mean => vec![sum / count],
        Statistic::Variance => variances.into(),
        Statistic::Deviation => variances.map(f64::sqrt).into(),
        Statistic::Other => Vec::new(),
    }
}

/// Whether a row is the sum of the others in `rows`, in every column where it has a number.
fn is_sum(data: &Matrix<f64>, row: usize, rows: Range<usize>) -> bool {
    let stated = || (0..data.columns()).filter(|&j| !data[(row, j)].is_nan());
    let adds_up = |j: usize| {
        let total: f64 =
            rows.clone().filter(|&i| i != row).map(|i| data[(i, j)]).filter(|x| !x.is_nan()).sum();
        (total - data[(row, j)]).abs() <= 1e-4 * total.abs()
    };
    rows.len() > 1 && stated().any(|j| data[(row, j)] != 0.0) && stated().all(adds_up)
}
