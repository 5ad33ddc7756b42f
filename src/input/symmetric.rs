//! A symmetric matrix: typed inline, kept in a file, or given in a worksheet.

use super::notation::{self, Expected};
use super::source::{Limit, Source, with_plain_line_ends};
use super::table::{self, Options, Purpose, Table};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::words::{counted, listed};

pub struct Symmetric {
    pub matrix: Matrix<f64>,
    /// One for each variable, or none.
    pub names: Vec<String>,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
}

/// Reads a matrix such as `2 1; 1 2`.
pub fn parse_inline(text: &str) -> Result<Symmetric> {
    parse(text, None)
}

fn parse(text: &str, first_line: Option<usize>) -> Result<Symmetric> {
    let typed = notation::numbers(notation::lines(text, first_line), &Expected::SYMMETRIC)?;
    let names = if typed.header.is_empty() { typed.stubs } else { typed.header };
    Ok(Symmetric { matrix: checked(typed.values)?, names, notes: Vec::new() })
}

fn of_table(table: Table) -> Result<Symmetric> {
    let has_header = table
        .columns
        .iter()
        .enumerate()
        .any(|(j, name)| *name != table::default_name(j + usize::from(table.labels.is_some())));
    let labels = table.labels.map(|labels| labels.iter().map(str::to_string).collect());
    let names = if has_header { table.columns } else { labels.unwrap_or_default() };
    Ok(Symmetric { matrix: checked(table.data)?, names, notes: table.notes })
}

/// Reads a file that holds a matrix as one would type it, or as a table with any names around it.
pub fn read(source: Source) -> Result<Symmetric> {
    let text = source.read_all()?;
    let has_names = text
        .replace("sqrt", "")
        .replace("array", "")
        .contains(|c: char| c.is_alphabetic() && c != 'e' && c != 'E');
    let is_typed =
        !has_names && (text.contains(['[', '/', '√']) || !text.trim().contains(['\n', '\r']));
    let text = with_plain_line_ends(&text);
    if is_typed {
        return parse(&text, Some(1));
    }
    let options = Options { purpose: Purpose::Matrix, ..Options::default() };
    let table = table::read(Source::new(text.as_bytes(), Limit::TABLE), &options);
    table.and_then(of_table).or_else(|error| {
        // A triangle is no table.
        let is_small = Limit::PASTED.admit(text.len() as u64).is_ok();
        let triangle = is_small.then(|| parse(&without_empty_cells(&text), Some(1)).ok()).flatten();
        triangle.ok_or(error)
    })
}

fn without_empty_cells(text: &str) -> String {
    let (mark, joint) = if text.contains(';') { (';', "\t") } else { (',', ",") };
    let cells = |line: &str| {
        line.split(mark).filter(|cell| !cell.trim().is_empty()).collect::<Vec<_>>().join(joint)
    };
    text.lines().map(cells).collect::<Vec<_>>().join("\n")
}

/// Accepts a square matrix whose two halves agree up to the round-off of the program that wrote
/// it, and makes them agree exactly.
pub fn checked(matrix: Matrix<f64>) -> Result<Matrix<f64>> {
    let (rows, columns) = matrix.shape();
    if rows.max(columns) > table::SHORTER_SIDE {
        return Err(table::matrix_too_large());
    }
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
