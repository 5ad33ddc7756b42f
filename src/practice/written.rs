//! A value, as a student would write it down.

use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::lists::CollectVec;
use crate::quantity::{Quantity, Shape};

const ROUND_OFF: f64 = 1e-9;
/// A direction is written in whole numbers if its smallest entry need be no larger than this.
const LARGEST_MULTIPLE: u8 = 12;

/// Whole numbers are bare, and the rest have so many decimals.
pub fn written(step: Quantity, value: &Matrix<f64>, decimals: usize) -> String {
    let value =
        if step.shape() == Shape::AnyLength { in_lowest_terms(value) } else { value.clone() };
    let cell = |&cell: &f64| {
        if is_whole(cell) {
            format!("{}", cell.round() + 0.0)
        } else {
            format!("{cell:.decimals$}")
        }
    };
    let row = |row: &[f64]| row.iter().map(cell).collect_vec().join(" ");
    value.each_row().map(row).collect_vec().join("; ")
}

fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() < ROUND_OFF
}

fn in_lowest_terms(direction: &Matrix<f64>) -> Matrix<f64> {
    let size = largest(direction.cells());
    if size == 0.0 {
        return direction.clone();
    }
    let sizes = direction.cells().iter().map(|entry| entry.abs());
    let smallest = sizes.filter(|&entry| entry > ROUND_OFF * size).fold(size, f64::min);
    for multiple in 1..=LARGEST_MULTIPLE {
        let scaled = direction.scaled(f64::from(multiple) / smallest);
        if scaled.cells().iter().all(|&entry| is_whole(entry)) {
            return scaled;
        }
    }
    direction.scaled(1.0 / size)
}
