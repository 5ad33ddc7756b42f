//! Drops empty columns, totals and incomplete rows, and says so.

use super::body::Body;
use super::columns::Plan;
use super::head::Head;
use super::{Purpose, Table, Texts, summary};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::words::{counted, did_you_mean, listed, quoted};

pub fn table(mut body: Body, head: &Head, plan: &Plan, notes: Vec<String>) -> Result<Table> {
    let (rows, width) = (body.lines.len(), plan.used.len());
    let data = Matrix::from_cells(rows, width, std::mem::take(&mut body.numbers));
    let mut sieve = Sieve {
        data,
        body: &body,
        head,
        plan,
        keep_row: vec![true; rows],
        keep_column: vec![true; width],
        notes,
    };
    sieve.note_readings();
    if plan.purpose != Purpose::Matrix {
        sieve.drop_summaries();
    }
    sieve.drop_empty_columns();
    sieve.drop_gaps();
    if plan.purpose != Purpose::ColumnsAreObservations {
        return Ok(sieve.table());
    }
    let groups = plan.group_row.as_deref().map(|name| sieve.groups_across(name)).transpose()?;
    Ok(Table { groups, ..transposed(sieve.table(), head) })
}

struct Sieve<'a> {
    data: Matrix<f64>,
    body: &'a Body,
    head: &'a Head,
    plan: &'a Plan,
    keep_row: Vec<bool>,
    keep_column: Vec<bool>,
    notes: Vec<String>,
}

impl Sieve<'_> {
    fn name(&self, j: usize) -> &str {
        &self.plan.names[self.plan.used[j]]
    }

    fn names(&self, columns: impl Iterator<Item = usize>) -> String {
        listed(columns.map(|j| quoted(self.name(j))))
    }

    fn places(&self, rows: &[usize]) -> String {
        self.head.places(rows.iter().map(|&row| self.body.lines[row] as usize))
    }

    fn note_readings(&mut self) {
        let Body { grouped, bracketed, remarks, text_rows, .. } = self.body;
        if let Some((text, number)) = grouped {
            self.notes
                .push(format!("Thousands separators were dropped: {} is {number}.", quoted(text)));
        }
        if let Some((text, number)) = bracketed {
            self.notes.push(format!(
                "Numbers in brackets were read as negative: {} is {number}.",
                quoted(text)
            ));
        }
        if !remarks.is_empty() {
            self.notes.push(format!(
                "Skipped as comments: {}.",
                self.head.places(remarks.iter().copied())
            ));
        }
        if !text_rows.is_empty() {
            let places = self.head.places(text_rows.iter().copied());
            self.notes
                .push(format!("Left out as text: {places}. --group marks classes in the plots."));
        }
    }

    fn drop_summaries(&mut self) {
        let found = summary::find(&self.data, self.body, self.plan.label.is_some());
        found.dropped.iter().for_each(|&row| self.keep_row[row] = false);
        if !found.dropped.is_empty() {
            let (count, places) =
                (counted(found.dropped.len(), "row"), self.places(&found.dropped));
            self.notes
                .push(format!("Dropped {count} of totals, averages or other summaries: {places}."));
        }
        if !found.doubted.is_empty() {
            let places = self.places(&found.doubted);
            self.notes.push(format!(
                "Kept as data, though it may be a row of totals or another summary: {places}. If \
                 it is one, delete it."
            ));
        }
    }

    fn drop_empty_columns(&mut self) {
        let (rows, width) = self.data.shape();
        let is_empty = |&j: &usize| {
            rows > 0 && (0..rows).all(|i| !self.keep_row[i] || self.data[(i, j)].is_nan())
        };
        let empty: Vec<usize> = (0..width).filter(is_empty).collect();
        if !empty.is_empty() {
            self.notes.push(format!("Left out as empty: {}.", self.names(empty.iter().copied())));
        }
        empty.into_iter().for_each(|j| self.keep_column[j] = false);
    }

    /// Drops each observation that has a gap.
    fn drop_gaps(&mut self) {
        let width = self.data.columns();
        let (mut has_gap, mut gapped_rows) = (vec![false; width], Vec::new());
        for &row in self.body.incomplete.iter().filter(|&&row| self.keep_row[row]) {
            let gaps =
                || (0..width).filter(|&j| self.keep_column[j] && self.data[(row, j)].is_nan());
            gaps().for_each(|j| has_gap[j] = true);
            gapped_rows.extend(gaps().next().map(|_| row));
        }
        if gapped_rows.is_empty() {
            return;
        }
        let (columns, places) =
            (self.names((0..width).filter(|&j| has_gap[j])), self.places(&gapped_rows));
        if self.plan.purpose == Purpose::ColumnsAreObservations {
            self.notes.push(format!("Dropped for a missing value on {places}: {columns}."));
            self.keep_column.iter_mut().zip(has_gap).for_each(|(keep, gap)| *keep &= !gap);
        } else {
            let count = counted(gapped_rows.len(), "row");
            self.notes.push(format!("Dropped {count} for a missing value in {columns}: {places}."));
            gapped_rows.into_iter().for_each(|row| self.keep_row[row] = false);
        }
    }

    /// The classes of the columns that are kept, from the row that `--group` names.
    fn groups_across(&self, name: &str) -> Result<Texts> {
        let Some(cells) = &self.body.group_row else {
            let suggestion =
                did_you_mean(name, self.body.labels.iter().chain(self.body.other_labels.iter()));
            let remedy = format!(
                "With --transpose, give the first cell of the row of classes, or its line \
                 number. {suggestion}"
            );
            return Err(Error::new(format!("there is no row {}", quoted(name)), remedy.trim_end())
                .at("--group"));
        };
        // Like a header, it may lack a cell above the labels.
        let lacking = usize::from(cells.len() + 1 == self.head.columns.len());
        let class = |column: usize| cells.get(column.checked_sub(lacking)?).map(String::as_str);
        let kept = self.plan.used.iter().zip(&self.keep_column).filter(|(_, keep)| **keep);
        let title = if self.plan.used[0] > lacking { &cells[0] } else { "" };
        Ok(Texts::new(title, kept.map(|(&column, _)| class(column).unwrap_or(""))))
    }

    fn table(self) -> Table {
        let kept = |column: Option<usize>, texts: &Texts| {
            let name = self.head.columns[column?].name.as_deref().unwrap_or("");
            let kept = texts.iter().zip(&self.keep_row).filter(|(_, keep)| **keep);
            Some(Texts::new(name, kept.map(|(text, _)| text)))
        };
        let columns = (0..self.data.columns()).filter(|&j| self.keep_column[j]);
        let numbered = (1..).zip(&self.keep_row).filter(|(_, keep)| **keep);
        Table {
            columns: columns.map(|j| self.name(j).to_string()).collect(),
            labels: kept(self.plan.label, &self.body.labels),
            groups: kept(self.plan.group, &self.body.groups),
            layout: self.head.layout(),
            has_identifiers: self.plan.has_identifiers,
            row_numbers: numbered.map(|(number, _)| number).collect(),
            data: self.data.keeping(&self.keep_row, &self.keep_column),
            notes: self.notes,
        }
    }
}

fn transposed(table: Table, head: &Head) -> Table {
    let mut turned = Table::of(table.data.transpose());
    if table.labels.is_some() {
        turned.columns = (0..table.data.rows()).map(|row| table.row_name(row)).collect();
    }
    let has_names = head.columns.iter().any(|column| column.name.is_some());
    turned.labels = has_names.then(|| Texts::new("", &table.columns));
    Table { layout: format!("{}, and was transposed", table.layout), notes: table.notes, ..turned }
}
