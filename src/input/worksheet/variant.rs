//! A further problem that a lesson states: one of its own, or the worksheet's with changes.

use std::sync::Arc;

use toml::de::DeTable;

use super::entry::{TomlEntry, TomlFile};
use super::keys::sort_out;
use super::{Given, Subject, problem};
use crate::error::{Error, Result};
use crate::input::table::Texts;
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::words::quoted;

const OWN_KEYS: [&str; 5] = ["exact", "any_matrix", "multiply", "add", "without_row"];

pub struct Variant {
    pub given: Given,
    /// Whether it is worked in fractions, if the lesson says.
    pub is_exact: Option<bool>,
    /// Whether its matrix is not taken for a covariance.
    pub is_any_matrix: bool,
}

impl Variant {
    /// `text` has the keys of `[given]` and [`OWN_KEYS`]. Without data or a matrix it changes `base`.
    pub fn parse(text: &str, base: Option<&Given>, line: usize) -> Result<Self> {
        let root = DeTable::parse(text).map_err(|fault| {
            let line =
                fault.span().map_or(line, |span| 1 + text[..span.start].matches('\n').count());
            Error::new(fault.message(), "Write each line as key = \"value\".").on_line(line)
        })?;
        let file = TomlFile::new(text);
        let (own, usual) =
            file.entries(root.get_ref()).into_iter().partition(|it| OWN_KEYS.contains(&&*it.key));
        let [exact, any_matrix, multiply, add, without_row] = sort_out(own, OWN_KEYS)?;

        let mut given =
            problem::read(usual, base, &|_| 0).map_err(|error| error.on_line_unless_known(line))?;
        if let Some(entry) = multiply {
            change_cells(&mut given, &entry, true, |cell, factor| cell * factor)?;
        }
        if let Some(entry) = add {
            change_cells(&mut given, &entry, false, |cell, term| cell + term)?;
        }
        if let Some(entry) = without_row {
            leave_out_row(&mut given, &entry)?;
        }
        Ok(Self {
            given,
            is_exact: exact.map(|entry| entry.yes_or_no()).transpose()?,
            is_any_matrix: any_matrix.map_or(Ok(false), |entry| entry.yes_or_no())?,
        })
    }
}

/// The entry's rows go with the first rows of the problem, or its one row with all if `repeats`.
fn change_cells(
    given: &mut Given,
    entry: &TomlEntry,
    repeats: bool,
    change: fn(f64, f64) -> f64,
) -> Result<()> {
    let mut cells = given.numbers().clone();
    let numbers = |row: &str| row.split_whitespace().map(|cell| cell.parse().ok()).collect();
    let rows: Option<Vec<Vec<f64>>> = entry.text()?.split(';').map(numbers).collect();
    let fits = |by: &Matrix<f64>| by.columns() == cells.columns() && by.rows() <= cells.rows();
    let Some(by) = rows.and_then(Matrix::from_rows).filter(fits) else {
        let cause = format!("{} is {}", entry.key, quoted(entry.text()?));
        return Err(entry.error(&cause, "Give a number for each variable, with ; between rows."));
    };
    for i in 0..if repeats { cells.rows() } else { by.rows() } {
        for j in 0..cells.columns() {
            cells[(i, j)] = change(cells[(i, j)], by[(i % by.rows(), j)]);
        }
    }
    if !cells.cells().iter().all(|cell| cell.is_finite()) {
        return Err(entry.error("the result is too large to hold", "Use smaller numbers."));
    }
    given.subject = match given.subject {
        Subject::Data(_) => Subject::Data(Arc::new(cells)),
        Subject::Matrix(_) if cells == cells.transpose() => Subject::Matrix(cells),
        _ => {
            return Err(entry.error(
                "the matrix would not be symmetric",
                "Change both sides of its diagonal alike.",
            ));
        }
    };
    Ok(())
}

fn leave_out_row(given: &mut Given, entry: &TomlEntry) -> Result<()> {
    let rows = given.data().map_or(0, Matrix::rows);
    let Some(number) = entry.text()?.parse().ok().filter(|number| (1..=rows).contains(number))
    else {
        let cause = format!("the problem has no row {}", quoted(entry.text()?));
        return Err(entry.error(&cause, "Give the number of a row of its data, from 1."));
    };
    let is_kept: Vec<bool> = (1..=rows).map(|row| row != number).collect_vec();
    let rest = given.numbers().clone().keeping(&is_kept, &vec![true; given.variables()]);
    given.subject =
        Subject::Data(Arc::new(rest)).within_limits().map_err(|it| it.on_line(entry.line))?;
    for texts in given.labels.iter_mut().chain(&mut given.groups) {
        let kept: Vec<String> =
            (0..rows).filter(|&i| is_kept[i]).map(|i| texts.get(i).into()).collect_vec();
        *texts = Texts::new(&texts.name.clone(), kept);
    }
    Ok(())
}
