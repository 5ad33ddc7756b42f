//! A symmetric matrix: typed inline, kept in a file, or given in a worksheet.

use super::source::Source;
use super::table::{self, Dataset, Purpose, TableOptions};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::words::{counted, listed};

pub struct Symmetric {
    pub matrix: Matrix<f64>,
    /// One for each variable, or none.
    pub names: Vec<String>,
    /// The place value of the finest last digit, or 0 if there is arithmetic.
    pub digit: f64,
    /// What was assumed or left out in reading it.
    pub notes: Vec<String>,
}

/// Reads a matrix or one triangle of it, as one would type it or as a table with names around it.
pub fn read(source: Source, options: &TableOptions) -> Result<Symmetric> {
    let options = TableOptions { purpose: Purpose::Matrix, is_typed: true, ..options.clone() };
    let Dataset { data, columns, is_named, labels, digit, account, .. } =
        table::read(source, &options)?;
    let labels = labels.map(|labels| labels.iter().map(str::to_string).collect_vec());
    let names = if is_named { columns } else { labels.unwrap_or_default() };
    Ok(Symmetric {
        matrix: checked(mirrored(std::sync::Arc::unwrap_or_clone(data))?)?,
        names,
        digit,
        notes: account.cautions(),
    })
}

/// The whole matrix, if its numbers are one triangle and the rest are gaps.
fn mirrored(matrix: Matrix<f64>) -> Result<Matrix<f64>> {
    let Some((row, column)) = matrix.places().find(|&place| matrix[place].is_nan()) else {
        return Ok(matrix);
    };
    let size = matrix.rows();
    let filled = |row: &[f64]| row.iter().copied().filter(|entry| !entry.is_nan()).collect_vec();
    let rows: Vec<Vec<f64>> = matrix.each_row().map(filled).collect_vec();
    if (0..size).all(|i| rows[i].len() == i + 1) {
        return Ok(Matrix::from_fn(size, size, |i, j| rows[i.max(j)][i.min(j)]));
    }
    if (0..size).all(|i| rows[i].len() == size - i) {
        return Ok(Matrix::from_fn(size, size, |i, j| rows[i.min(j)][i.abs_diff(j)]));
    }
    Err(Error::new(
        format!("entry ({}, {}) of the matrix is missing", row + 1, column + 1),
        "Fill in every entry, or every entry on one side of the diagonal.",
    ))
}

/// Accepts a square matrix whose two halves agree up to the round-off of the program that wrote
/// it, and makes them agree exactly.
pub fn checked(matrix: Matrix<f64>) -> Result<Matrix<f64>> {
    let (rows, columns) = matrix.shape();
    table::admit_size(rows, columns, Purpose::Matrix)?;
    if rows == 0 || !matrix.is_square() {
        return Err(Error::new(
            format!(
                "the matrix is not square: it has {} and {}",
                counted(rows, "row"),
                counted(columns, "column")
            ),
            "Write a symmetric matrix such as \"2 1; 1 2\". A table of observations is data, not \
             a matrix.",
        ));
    }
    let differs = |&(i, j): &(usize, usize)| {
        let (upper, lower) = (matrix[(i, j)], matrix[(j, i)]);
        let scale = matrix[(i, i)].abs().sqrt() * matrix[(j, j)].abs().sqrt();
        (upper - lower).abs() > 4.0 * f64::EPSILON * scale.max(upper.abs())
    };
    let describe = |(i, j): (usize, usize)| {
        let entry = |i: usize, j: usize| format!("({}, {}) is {:?}", i + 1, j + 1, matrix[(i, j)]);
        format!("entry {} but {}", entry(i, j), entry(j, i))
    };
    let pairs = (0..rows).flat_map(|i| (i + 1..rows).map(move |j| (i, j)));
    let unequal = listed(pairs.filter(differs).map(describe));
    if !unequal.is_empty() {
        return Err(Error::new(
            format!("the matrix is not symmetric: {unequal}"),
            "Make each entry equal to its mirror image across the diagonal.",
        ));
    }
    Ok(Matrix::from_fn(rows, rows, |i, j| matrix[(i, j)].midpoint(matrix[(j, i)])))
}
