//! Finds the rows that sum up the others: totals, means, least and greatest values.
//!
//! "Average" may be a grade, "Total" a company and "SD" a state. So the numbers must agree.

use std::ops::Range;

use super::sieve::Sieve;
use crate::error::{Choice, Error, Result};
use crate::input::table::body::{Body, Labelled};
use crate::input::table::headings::Statistic;
use crate::input::table::options::Lines;
use crate::input::table::texts::Texts;
use crate::lists::{CollectVec, StableSort};
use crate::words::quoted;

/// No table has more rows of statistics at its head or its foot.
const MOST_STATISTICS: usize = 16;
/// A statistic of fewer rows could be anything.
const FEWEST_ROWS: usize = 2;
/// In a table with fewer rows, the last can be the sum of the others by chance.
const FEWEST_FOR_A_SURE_SUM: usize = 7;

/// A row that is no observation.
pub struct Summary {
    pub row: usize,
    pub statistic: Statistic,
}

pub struct Finder<'a> {
    pub sieve: &'a mut Sieve,
    pub body: &'a Body,
    pub labels: Option<&'a Texts>,
    /// The lines that the user says are data.
    pub kept: &'a Lines,
    pub found: Vec<Summary>,
}

impl Labelled {
    /// `M` is as likely to be a name as a mean.
    fn is_word(&self) -> bool {
        self.label.split(' ').all(|word| word.len() > 1)
    }

    fn is_total_or_mean(&self) -> bool {
        self.is_word() && matches!(self.statistic, Statistic::Sum | Statistic::Mean)
    }
}

impl Finder<'_> {
    pub fn run(mut self) -> Result<Vec<Summary>> {
        let body = self.body;
        let rows = body.lines.len();
        let is_open = |it: &&Labelled| !self.kept.contains(body.lines[it.row] as usize);
        let labelled: Vec<&Labelled> = body.statistics.iter().filter(is_open).collect_vec();
        let at_head =
            labelled.iter().zip(0..MOST_STATISTICS).take_while(|(it, row)| it.row == *row);
        let head = at_head.count().min(rows.saturating_sub(FEWEST_ROWS));
        let end =
            body.end_of_data().max(rows.saturating_sub(MOST_STATISTICS)).max(FEWEST_ROWS).max(head);
        let foot = labelled.partition_point(|it| it.row < end);

        self.subtotals(&labelled[head..], head);
        self.at_foot(&labelled[foot..], head)?;
        self.at_head(&labelled[..head])?;
        if self.found.is_empty() && !self.sieve.is_bare {
            self.unnamed_last_row()?;
            self.totals_above_their_parts()?;
        }
        self.found.order_by_key(|summary| summary.row);
        Ok(self.found)
    }

    fn leave_out(&mut self, row: usize, statistic: Statistic) {
        if std::mem::take(&mut self.sieve.keeps_row[row]) {
            self.found.push(Summary { row, statistic });
        }
    }

    /// The columns in which a row has a number.
    fn stated(&self, row: usize) -> Vec<usize> {
        let numbers = self.sieve.numbers.row(row);
        (0..numbers.len()).filter(|&j| !numbers[j].is_nan()).collect_vec()
    }

    fn column(&self, j: usize, rows: &Range<usize>) -> Vec<f64> {
        let kept = rows.clone().filter(|&i| self.sieve.keeps_row[i]);
        kept.map(|i| self.sieve.numbers[(i, j)]).filter(|value| !value.is_nan()).collect_vec()
    }

    /// Whether a row is this statistic of `rows`. A row of totals or means often has the other in
    /// some columns, or a figure of its own, so half of its columns will do.
    fn is_statistic(&self, labelled: &Labelled, rows: &Range<usize>) -> bool {
        let (row, statistic) = (labelled.row, labelled.statistic);
        let stated = self.stated(row);
        let is_loose = labelled.is_total_or_mean();
        let mut spare = if is_loose && stated.len() > 2 { stated.len() / 2 } else { 0 };
        for &j in &stated {
            let (value, column) = (self.sieve.numbers[(row, j)], self.column(j, rows));
            let is_mean = statistic == Statistic::Sum && Statistic::Mean.holds(value, &column);
            if !statistic.holds(value, &column) && !is_mean {
                let Some(fewer) = spare.checked_sub(1) else { return false };
                spare = fewer;
            }
        }
        !stated.is_empty() && rows.len() >= FEWEST_ROWS
    }

    /// Whether a row is exactly the sum of `rows`, in every column where it has a number.
    fn is_sum(&self, row: usize, rows: &Range<usize>) -> bool {
        let (stated, numbers) = (self.stated(row), self.sieve.numbers.row(row));
        let adds_up = |&j: &usize| {
            let total: f64 = self.column(j, rows).iter().sum();
            (total - numbers[j]).abs() <= 1e-4 * total.abs()
        };
        !rows.is_empty() && stated.iter().any(|&j| numbers[j] != 0.0) && stated.iter().all(adds_up)
    }

    /// Two small whole numbers can be the least of their columns by chance.
    fn is_telling(&self, labelled: &Labelled) -> bool {
        let numbers = self.sieve.numbers.row(labelled.row);
        numbers.len() > 2
            || labelled.is_total_or_mean()
            || labelled.statistic == Statistic::Count
            || numbers.iter().any(|value| value.fract() != 0.0 || value.abs() > 100.0)
    }

    /// Each total of the rows since the one before.
    fn subtotals(&mut self, labelled: &[&Labelled], mut start: usize) {
        for total in labelled.iter().filter(|it| it.statistic == Statistic::Sum) {
            let is_plain = total.label.to_lowercase().contains("total");
            let rows = start..total.row;
            if self.is_sum(total.row, &rows) && (is_plain || rows.len() > 1) {
                self.leave_out(total.row, Statistic::Sum);
            }
            start = total.row + 1;
        }
    }

    /// From the first statistic that agrees with the rows above, all that follow go too.
    fn at_foot(&mut self, foot: &[&Labelled], start: usize) -> Result<()> {
        for (k, first) in foot.iter().enumerate() {
            let data = start..first.row;
            let agrees = |it: &&Labelled| self.is_statistic(it, &data);
            let is_first = match first.statistic {
                Statistic::Other => foot[k..].iter().any(agrees),
                _ => agrees(first),
            };
            if is_first && (foot.len() > k + 1 || self.is_telling(first)) {
                foot[k..].iter().for_each(|it| self.leave_out(it.row, it.statistic));
                return Ok(());
            }
            let is_kept = self.sieve.keeps_row[first.row];
            if is_kept && (is_first || self.resembles_summary(first, &data)) {
                return Err(self.ask(&[first.row], &first.label));
            }
        }
        Ok(())
    }

    fn at_head(&mut self, head: &[&Labelled]) -> Result<()> {
        let data = head.len()..self.sieve.keeps_row.len();
        for labelled in head {
            let agrees = self.is_statistic(labelled, &data);
            if agrees && (head.len() > 1 || self.is_telling(labelled)) {
                self.leave_out(labelled.row, labelled.statistic);
            } else if agrees || self.resembles_summary(labelled, &data) {
                return Err(self.ask(&[labelled.row], &labelled.label));
            }
        }
        Ok(())
    }

    /// Whether a row lies where its label says, though it is not that statistic of these rows: a
    /// total of more rows than are shown, a weighted mean, or the marks that could be had.
    fn resembles_summary(&self, labelled: &Labelled, rows: &Range<usize>) -> bool {
        let is_class =
            self.body.statistics.iter().filter(|it| it.label == labelled.label).count() > 1;
        let stated = self.stated(labelled.row);
        let (mut above, mut central) = (0, 0);
        for &j in &stated {
            let (value, column) = (self.sieve.numbers[(labelled.row, j)], self.column(j, rows));
            let mean = column.iter().sum::<f64>() / column.len() as f64;
            let variance =
                column.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / column.len() as f64;
            above += usize::from(column.iter().all(|&x| x <= value));
            central += usize::from((value - mean).powi(2) <= variance / 4.0);
        }
        let lies_there = match labelled.statistic {
            Statistic::Sum => above + central >= stated.len(),
            Statistic::Mean | Statistic::Median => labelled.is_word() && 2 * central > stated.len(),
            Statistic::Greatest => above == stated.len(),
            _ => false,
        };
        // With a gap it is left out in any case.
        lies_there
            && !is_class
            && rows.len() > FEWEST_ROWS
            && stated.len() == self.sieve.variables.len()
    }

    /// A last row that is the sum or the mean of the others, under a label that does not say so.
    fn unnamed_last_row(&mut self) -> Result<()> {
        let last = self.sieve.keeps_row.len().saturating_sub(1);
        let is_kept = |row: usize| self.kept.contains(self.body.lines[row] as usize);
        if last <= FEWEST_ROWS || is_kept(last) || self.stated(last).len() < 2 {
            return Ok(());
        }
        let (label, others) = (self.labels.map(|labels| labels.get(last)), &(0..last));
        let is_sum = self.is_sum(last, others);
        if is_sum && (label == Some("") || last >= FEWEST_FOR_A_SURE_SUM) {
            self.leave_out(last, Statistic::Sum);
        } else if label == Some("") && self.is_mean(last, others) {
            self.leave_out(last, Statistic::Mean);
        } else if is_sum || (label.is_some_and(is_long_word) && self.is_mean(last, others)) {
            return Err(self.ask(&[last], label.unwrap_or("")));
        }
        Ok(())
    }

    /// A whole number that is only near the mean is an ordinary observation.
    fn is_mean(&self, row: usize, rows: &Range<usize>) -> bool {
        self.stated(row).into_iter().all(|j| {
            let (value, column) = (self.sieve.numbers[(row, j)], self.column(j, rows));
            let is_exact = value * column.len() as f64 == column.iter().sum::<f64>();
            let is_finer = value.fract() != 0.0 && column.iter().all(|other| *other != value);
            is_exact || (is_finer && Statistic::Mean.holds(value, &column))
        })
    }

    /// A country above its regions, or each region above its towns, all through the table.
    fn totals_above_their_parts(&mut self) -> Result<()> {
        let (rows, numbers) = (self.sieve.keeps_row.len(), &self.sieve.numbers);
        let Some(labels) = self.labels.filter(|_| numbers.columns() > 1) else { return Ok(()) };
        let (mut totals, mut total) = (Vec::new(), 0);
        while total < rows {
            let (mut end, mut rest) = (total + 1, numbers[(total, 0)]);
            while end < rows && rest > 1e-9 * numbers[(total, 0)] {
                (end, rest) = (end + 1, rest - numbers[(end, 0)]);
            }
            let is_kept = self.kept.contains(self.body.lines[total] as usize);
            if is_kept || end <= total + FEWEST_ROWS || !self.is_sum(total, &(total + 1..end)) {
                return Ok(());
            }
            totals.push(total);
            total = end;
        }
        if rows <= FEWEST_FOR_A_SURE_SUM && !totals.is_empty() {
            return Err(self.ask(&totals, labels.get(0)));
        }
        totals.into_iter().for_each(|row| self.leave_out(row, Statistic::Sum));
        Ok(())
    }

    /// `label` is that of the first of the rows.
    fn ask(&self, rows: &[usize], label: &str) -> Error {
        let lines: Vec<String> =
            rows.iter().map(|&row| self.body.lines[row].to_string()).collect_vec();
        let name =
            if label.is_empty() { "this row".into() } else { format!("the row {}", quoted(label)) };
        let choices = vec![
            Choice::new("it is a summary", "drop-lines", lines.join(",")),
            Choice::new("it is data", "keep-lines", lines.join(",")),
        ];
        let line = self.body.lines[rows[0]] as usize;
        Error::asking(format!("{name} may sum up other rows"), choices).on_line(line)
    }
}

/// It could be "mean" in some language.
fn is_long_word(label: &str) -> bool {
    label.len() > 3 && !label.contains(|c: char| c.is_ascii_digit())
}
