//! What was written for one step, as cells. A table that a program printed goes through the table
//! reader, and everything else through the grammar of the notation.

mod printout;
#[cfg(test)]
mod tests;
mod title;

use super::grammar::{self, Expected, TypedLine};
use super::{Grid, NumberForm};
use crate::error::{Error, Result};
use crate::linalg::digits::{common_place, place_of_figure};
use crate::linalg::vector::largest;
use crate::lists::CollectVec;
use crate::quantity::Quantity;
use crate::words::quoted;

/// Zeros beyond the fourth decimal, and beyond the third figure, may be a printout's padding.
const PADDED_PLACE: f64 = 1e-4;
const PADDED_FIGURE: i32 = 3;

/// Reads an answer. One of the wrong shape is still read, if it is written plainly.
pub fn read(lines: Vec<TypedLine>, quantity: Quantity, expected: &Expected) -> Result<Grid> {
    let is_filler = |c: char| c.is_whitespace() || "_,;|()[]".contains(c);
    let written = lines.iter().find(|line| !line.text.chars().all(is_filler)).cloned();
    let grid = match grammar::boxes(&lines, expected) {
        Some(grid) => grid?,
        None => printout::read(lines, quantity, expected)?,
    };
    match written {
        Some(line) if grid.cells().iter().all(Option::is_none) => {
            let cause = format!("there is no number in {}", quoted(line.text.trim()));
            let error = Error::new(cause, "Write the numbers, or leave the answer empty.");
            Err(line.number.into_iter().fold(error, Error::on_line))
        }
        _ => Ok(without_padding(grid)),
    }
}

/// Reads numbers that must all be given.
pub fn numbers(lines: Vec<TypedLine>, quantity: Quantity, expected: &Expected) -> Result<Vec<f64>> {
    let first = lines.first().and_then(|line| line.number);
    let grid = read(lines, quantity, expected)?;
    let values = grid.cells().iter().map(|cell| Some(cell.as_ref()?.value));
    values.collect::<Option<_>>().ok_or_else(|| {
        let error = Error::new("a given number is left blank", "Fill in every cell.");
        first.into_iter().fold(error, Error::on_line)
    })
}

/// R rounds a row of shares to five decimals, and then pads it with zeros to fit its columns.
fn without_padding(mut grid: Grid) -> Grid {
    let decimals = || grid.cells().iter().flatten().filter(|cell| cell.form == NumberForm::Decimal);
    let values: Vec<f64> = decimals().map(|cell| cell.value).filter(|&it| it != 0.0).collect_vec();
    if values.is_empty() {
        return grid;
    }
    let finest = values.iter().map(|&value| common_place(&[value])).fold(f64::MAX, f64::min);
    let place = finest.min(PADDED_PLACE).min(place_of_figure(largest(&values), PADDED_FIGURE));
    for cell in
        grid.cells_mut().iter_mut().flatten().filter(|cell| cell.form == NumberForm::Decimal)
    {
        // Places are powers of ten, which floats hold only nearly.
        if place > 2.0 * cell.digit {
            cell.digit = place;
        }
    }
    grid
}
