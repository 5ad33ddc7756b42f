//! An answer's cells as they were written, alone or beside the right ones.

use super::Voice;
use crate::audit::Finding;
use crate::document::math::{tuple, word};
use crate::document::{Block, Entry, Math, Number, Table, blocks, entries, text};
use crate::input::{Answer, Cell, Form};
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::quantity::Quantity;
use crate::words::{counted, shortened};
use crate::working::Detail;
use crate::working::notation::{Shown, percent};

/// A longer answer is cut down to its wrong cells, and those to this many.
const MOST_ROWS: usize = 12;

/// The author's cells, the wrong ones marked, beside the right ones.
pub fn comparison(voice: Voice, finding: &Finding) -> Vec<Block> {
    let grid = &finding.answer.grid;
    let right = finding.right.as_ref().filter(|_| voice.reveals());
    if finding.wrong_shape {
        let size = |(rows, columns): (usize, usize)| {
            format!("{} of {}", counted(rows, "row"), counted(columns, "cell"))
        };
        let expected = right.map(|right| {
            let (rows, columns) = shown_sides(right.shape());
            word("Right").equals(rows.grid(&columns, |i, j| {
                Number::beside(right[(i, j)], largest(right.cells())).into()
            }))
        });
        let mismatch = text!("It has {}, which is not the shape of this step.", size(grid.shape()));
        return blocks![mismatch, stated_grid(&finding.answer)]
            .into_iter()
            .chain(expected.map(Block::from))
            .collect();
    }

    let stated = |place: (usize, usize)| {
        if finding.wrong_cells.contains(&place) {
            Entry::Wrong(as_written(&grid[place]))
        } else {
            as_written(&grid[place]).into()
        }
    };
    let versions = [
        ("Right", right),
        ("From the earlier slip", finding.from_own_numbers.as_ref().filter(|_| voice.reveals())),
    ];
    let versions: Vec<(&str, &Matrix<f64>)> =
        versions.into_iter().filter_map(|(name, values)| Some((name, values?))).collect();
    let computed = |values: &Matrix<f64>, place| {
        beside_written(&finding.answer, values, place).map_or(Entry::from(""), Entry::from)
    };
    let places: Vec<(usize, usize)> = (0..grid.rows())
        .flat_map(|i| (0..grid.columns()).map(move |j| (i, j)))
        .filter(|&place| grid[place].is_some())
        .collect();
    let names = || [voice.author()].into_iter().chain(versions.iter().map(|(name, _)| *name));

    // A short list reads across.
    if is_short(finding) && places.len() == grid.cells().len() {
        let row = |name: &str, cells: Vec<Entry>| [vec![Entry::from(name)], cells].concat();
        let others = versions.iter().map(|(name, values)| {
            row(name, places.iter().map(|&place| computed(values, place)).collect())
        });
        let rows = [row(voice.author(), places.iter().map(|&place| stated(place)).collect())]
            .into_iter()
            .chain(others);
        return blocks![Table::new(vec![""; places.len() + 1], rows)];
    }
    // Anything else reads down, a cell to a line.
    let cut = places.len() > MOST_ROWS;
    let shown: Vec<_> = places
        .iter()
        .filter(|place| !cut || finding.wrong_cells.contains(place))
        .take(MOST_ROWS)
        .collect();
    let line = |&&(i, j): &&(usize, usize)| {
        let place = if grid.rows() == 1 || grid.columns() == 1 {
            format!("entry {}", i + j + 1)
        } else {
            format!("row {}, column {}", i + 1, j + 1)
        };
        entries![place]
            .into_iter()
            .chain([stated((i, j))])
            .chain(versions.iter().map(|(_, values)| computed(values, (i, j))))
            .collect()
    };
    let omission = cut.then(|| {
        text!(
            "{wrong} of the {all} cells are wrong, and {shown} of those are shown.",
            wrong = finding.wrong_cells.len(),
            all = places.len(),
            shown = shown.len()
        )
    });
    blocks![Table::new([""].into_iter().chain(names()), shown.iter().map(line))]
        .into_iter()
        .chain(omission.map(Block::from))
        .collect()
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
        cells.into_iter().map(|row| row.into_iter().map(Entry::from).collect()),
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
        Form::Percent => percent(value).into(),
        _ => Number::to_decimals(value, decimals).into(),
    })
}

/// The right values of a short answer, for use in a sentence.
pub fn short_right(finding: &Finding) -> Option<Math> {
    let (grid, right) =
        (&finding.answer.grid, finding.right.as_ref().filter(|_| is_short(finding))?);
    let places = (0..grid.rows()).flat_map(|i| (0..grid.columns()).map(move |j| (i, j)));
    Some(list(
        places.map(|place| beside_written(&finding.answer, right, place)).collect::<Option<_>>()?,
    ))
}
