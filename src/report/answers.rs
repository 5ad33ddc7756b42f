//! An answer's cells as they were written, alone or beside the right ones.

use super::Audience;
use crate::audit::Finding;
use crate::document::math::{tuple, word};
use crate::document::{Block, Entry, Math, Number, Table, blocks, entries, text};
use crate::input::{Answer, Cell, NumberForm};
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::lists::CollectVec;
use crate::quantity::Quantity;
use crate::words::{counted, shortened};
use crate::working::Detail;
use crate::working::typeset::{Shown, percent};

/// A longer answer is cut down to its wrong cells, and those to this many.
const MOST_ROWS: usize = 12;

type CellIndex = (usize, usize);

/// The author's cells, the wrong ones marked, beside the right ones.
pub fn comparison(audience: Audience, finding: &Finding) -> Vec<Block> {
    if finding.wrong_shape {
        return of_another_shape(audience, finding);
    }
    let grid = &finding.answer.grid;
    let written: Vec<CellIndex> =
        grid.places().filter(|&place| grid[place].is_some()).collect_vec();
    if is_short(finding) && written.len() == grid.cells().len() {
        let row = |(name, cells): (&str, _)| [entries![name], cells].concat();
        let rows = versions(audience, finding, &written).into_iter().map(row);
        return blocks![Table::new(vec![""; written.len() + 1], rows)];
    }
    if written.len() <= MOST_ROWS {
        return blocks![cell_to_a_line(audience, finding, &written)];
    }
    let wrong = written.iter().copied().filter(|place| finding.wrong_cells.contains(place));
    let shown: Vec<CellIndex> = wrong.take(MOST_ROWS).collect_vec();
    let omission = text!(
        "{wrong} of the {all} cells are wrong, and {shown} of those are shown.",
        wrong = finding.wrong_cells.len(),
        all = written.len(),
        shown = shown.len()
    );
    blocks![cell_to_a_line(audience, finding, &shown), omission]
}

fn of_another_shape(audience: Audience, finding: &Finding) -> Vec<Block> {
    let (rows, columns) = finding.answer.grid.shape();
    let mismatch = text!(
        "It has {rows} of {cells}, which is not the shape of this step.",
        rows = counted(rows, "row"),
        cells = counted(columns, "cell")
    );
    let mut blocks = blocks![mismatch, stated_grid(&finding.answer)];
    if let Some(right) = finding.right.as_ref().filter(|_| audience.reveals()) {
        let ((rows, columns), size) = (shown_sides(right.shape()), largest(right.cells()));
        let grid = rows.grid(&columns, |i, j| Number::beside(right[(i, j)], size).into());
        blocks.push(word("Right").equals(grid).into());
    }
    blocks
}

/// Each version of the answer that may be shown, by name, with its cells at these places.
fn versions(
    audience: Audience,
    finding: &Finding,
    places: &[CellIndex],
) -> Vec<(&'static str, Vec<Entry>)> {
    let stated = |place: &CellIndex| {
        let cell = as_written(&finding.answer.grid[*place]);
        if finding.wrong_cells.contains(place) { Entry::Wrong(cell) } else { cell.into() }
    };
    let mut versions = vec![(audience.author(), places.iter().map(stated).collect_vec())];
    for (name, values) in
        [("Right", &finding.right), ("From the earlier slip", &finding.from_own_numbers)]
    {
        let Some(values) = values.as_ref().filter(|_| audience.reveals()) else { continue };
        let computed = |&place: &CellIndex| {
            beside_written(&finding.answer, values, place).map_or(Entry::from(""), Entry::from)
        };
        versions.push((name, places.iter().map(computed).collect_vec()));
    }
    versions
}

fn cell_to_a_line(audience: Audience, finding: &Finding, places: &[CellIndex]) -> Table {
    let (grid, versions) = (&finding.answer.grid, versions(audience, finding, places));
    let line = |(k, &(i, j)): (usize, &CellIndex)| {
        let place = if grid.rows() == 1 || grid.columns() == 1 {
            format!("entry {}", i + j + 1)
        } else {
            format!("row {}, column {}", i + 1, j + 1)
        };
        [place.into()]
            .into_iter()
            .chain(versions.iter().map(|(_, cells)| cells[k].clone()))
            .collect_vec()
    };
    let names = versions.iter().map(|(name, _)| *name);
    Table::new([""].into_iter().chain(names), places.iter().enumerate().map(line))
}

pub fn as_written(cell: &Option<Cell>) -> Math {
    Number::written(&cell.as_ref().map_or("_".into(), |cell| shortened(&cell.text, 24))).into()
}

pub fn is_short(finding: &Finding) -> bool {
    let grid = &finding.answer.grid;
    grid.cells().len() <= 4 && grid.rows().min(grid.columns()) == 1
}

pub fn list(mut items: Vec<Math>) -> Math {
    if items.len() == 1 { items.remove(0) } else { tuple(items) }
}

fn shown_sides((rows, columns): (usize, usize)) -> (Shown, Shown) {
    (Shown::rows(rows, Detail::Fitting), Shown::columns(columns, Detail::Fitting))
}

/// An answer as it was written. It is a table, since a cell may hold any expression.
pub fn stated_grid(answer: &Answer) -> Table {
    let (rows, columns) = shown_sides(answer.grid.shape());
    let cells = rows.each_row(&columns, |i| columns.each(|j| as_written(&answer.grid[(i, j)])));
    Table::new(
        vec![""; cells.first().map_or(0, Vec::len)],
        cells.into_iter().map(|row| row.into_iter().map(Entry::from).collect_vec()),
    )
}

/// A computed cell in the unit of the written one, and to at least as many decimals.
fn beside_written(answer: &Answer, values: &Matrix<f64>, place: (usize, usize)) -> Option<Math> {
    let (cell, value) =
        (answer.grid.get(place.0, place.1)?.as_ref()?, *values.get(place.0, place.1)?);
    let scale =
        if answer.quantity == Quantity::Characteristic { 0.0 } else { largest(values.cells()) };
    let decimals =
        if cell.digit > 0.0 { (-cell.digit.log10()).round().clamp(0.0, 8.0) as usize } else { 0 };
    Some(match cell.form {
        _ if value.is_nan() => return None,
        _ if value.abs() <= 1e-14 * scale => 0.into(),
        NumberForm::Percent => percent(value).into(),
        _ => Number::to_decimals(value, decimals).into(),
    })
}

/// The right values of a short answer, for use in a sentence.
pub fn short_right(finding: &Finding) -> Option<Math> {
    let (grid, right) =
        (&finding.answer.grid, finding.right.as_ref().filter(|_| is_short(finding))?);
    Some(list(
        grid.places()
            .map(|place| beside_written(&finding.answer, right, place))
            .collect::<Option<_>>()?,
    ))
}
