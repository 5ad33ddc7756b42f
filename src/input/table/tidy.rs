//! Drops empty columns, totals and incomplete rows, and says so.

use std::ops::Range;

use super::body::Body;
use super::columns::Plan;
use super::head::Head;
use super::{Purpose, Table, Texts};
use crate::linalg::Matrix;
use crate::words::{counted, listed, quoted};

pub fn table(mut body: Body, head: &Head, plan: &Plan, mut notes: Vec<String>) -> Table {
    let purpose = plan.purpose;
    let (rows, width) = (body.lines.len(), plan.used.len());
    let data = Matrix::from_cells(rows, width, std::mem::take(&mut body.numbers));
    let name = |j: usize| plan.names[plan.used[j]].clone();
    if let Some((text, number)) = &body.grouped {
        notes.push(format!("Thousands separators were dropped: {} is {number}.", quoted(text)));
    }
    if !body.remarks.is_empty() {
        notes.push(format!("Skipped as comments: {}.", lines(body.remarks.iter().copied())));
    }

    let mut keep_row = vec![true; rows];
    if purpose != Purpose::Matrix {
        summary_rows(&data, &body, plan, &mut notes)
            .into_iter()
            .for_each(|row| keep_row[row] = false);
    }
    let mut keep_column: Vec<bool> = (0..width)
        .map(|j| rows == 0 || (0..rows).any(|i| keep_row[i] && !data[(i, j)].is_nan()))
        .collect();
    if keep_column.contains(&false) {
        notes.push(format!(
            "Left out as empty: {}.",
            listed((0..width).filter(|&j| !keep_column[j]).map(|j| quoted(&name(j))))
        ));
    }

    let mut has_gap = vec![false; width];
    let mut gapped_rows = Vec::new();
    for &row in body.incomplete.iter().filter(|&&row| keep_row[row]) {
        let gaps = || (0..width).filter(|&j| keep_column[j] && data[(row, j)].is_nan());
        gaps().for_each(|j| has_gap[j] = true);
        gapped_rows.extend(gaps().next().map(|_| row));
    }
    if !gapped_rows.is_empty() {
        let columns = listed((0..width).filter(|&j| has_gap[j]).map(|j| quoted(&name(j))));
        let places = lines(gapped_rows.iter().map(|&row| body.lines[row] as usize));
        if purpose == Purpose::ColumnsAreObservations {
            notes.push(format!("Dropped for a missing value on {places}: {columns}."));
            keep_column.iter_mut().zip(has_gap).for_each(|(keep, gap)| *keep &= !gap);
        } else {
            notes.push(format!(
                "Dropped {} for a missing value in {columns}: {places}.",
                counted(gapped_rows.len(), "row")
            ));
            gapped_rows.into_iter().for_each(|row| keep_row[row] = false);
        }
    }

    let kept = |column: Option<usize>, texts: &Texts| {
        let name = head.columns[column?].name.as_deref().unwrap_or("");
        Some(Texts::new(
            name,
            texts.iter().zip(&keep_row).filter(|(_, keep)| **keep).map(|(text, _)| text),
        ))
    };
    let table = Table {
        data: data.keeping(&keep_row, &keep_column),
        columns: (0..width).filter(|&j| keep_column[j]).map(name).collect(),
        labels: kept(plan.label, &body.labels),
        groups: kept(plan.group, &body.groups),
        layout: head.layout(),
        notes,
        row_numbers: (1..)
            .zip(&keep_row)
            .filter(|(_, keep)| **keep)
            .map(|(number, _)| number)
            .collect(),
    };
    if purpose == Purpose::ColumnsAreObservations { transposed(table, head) } else { table }
}

fn lines(numbers: impl ExactSizeIterator<Item = usize>) -> String {
    format!("{} {}", if numbers.len() == 1 { "line" } else { "lines" }, listed(numbers))
}

fn transposed(table: Table, head: &Head) -> Table {
    let mut turned = Table::of(table.data.transpose());
    if table.labels.is_some() {
        turned.columns = (0..table.data.rows()).map(|row| table.row_name(row)).collect();
    }
    turned.labels = head.header_line.map(|_| Texts::new("", &table.columns));
    Table { layout: format!("{}, and was transposed", table.layout), notes: table.notes, ..turned }
}

/// The rows to drop because they sum up the others. "Average" may be a grade and "Total" a company,
/// so the word alone decides only at the foot of the table; elsewhere the numbers must agree.
fn summary_rows(
    data: &Matrix<f64>,
    body: &Body,
    plan: &Plan,
    notes: &mut Vec<String>,
) -> Vec<usize> {
    let mut end = data.rows();
    let is_unique =
        |word: &str| body.summaries.iter().filter(|(_, other)| other == word).take(2).count() == 1;
    let mut dropped = Vec::new();
    for (row, word) in body.summaries.iter().rev() {
        if row + 1 != end || !is_unique(word) {
            break;
        }
        dropped.push(*row);
        end = *row;
    }

    let mut doubted = Vec::new();
    let mut run = 0;
    let is_total = |word: &str| word.to_lowercase().contains("total");
    for &(row, ref word) in body.summaries.iter().filter(|(row, word)| *row < end && is_total(word))
    {
        match is_sum(data, row, run..row) || (is_unique(word) && is_sum(data, row, 0..end)) {
            true => dropped.push(row),
            false => doubted.push(row),
        }
        run = row + 1;
    }

    // In a small table of small numbers, the last row can be the sum of the others by chance.
    if let Some(last) = data
        .rows()
        .checked_sub(1)
        .filter(|&last| last >= 3 && dropped.is_empty() && is_sum(data, last, 0..last))
    {
        let is_unnamed = plan.label.is_some() && body.labels.get(last).is_empty();
        if is_unnamed || (last >= 7 && data.columns() > 1) {
            dropped.push(last)
        } else {
            doubted.push(last)
        }
    }

    dropped.sort_unstable();
    let places = |rows: &[usize]| lines(rows.iter().map(|&row| body.lines[row] as usize));
    if !dropped.is_empty() {
        notes.push(format!("Dropped as a row of totals or averages: {}.", places(&dropped)));
    }
    if !doubted.is_empty() {
        notes.push(format!(
            "Kept as data, though it may be a row of totals: {}. If it is one, delete it.",
            places(&doubted)
        ));
    }
    dropped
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
