//! Notices a covariance or correlation matrix that was given as if it were observations.

use super::sieve::Sieve;
use crate::error::{Choice, Error, Result};
use crate::input::table::texts::Texts;
use crate::lists::CollectVec;

/// Fewer rows can be symmetric by chance, unless they are named like the columns.
const FEWEST_UNNAMED: usize = 3;

pub fn ask_about_matrix(sieve: &Sieve, labels: Option<&Texts>) -> Result<()> {
    let (columns, size) = (sieve.measured(), sieve.kept_rows().count());
    if size != columns.len() || size < 2 || sieve.is_bare || sieve.open().is_empty() {
        return Ok(());
    }
    let rows: Vec<usize> = sieve.kept_rows().collect_vec();
    let entry = |i: usize, j: usize| sieve.numbers[(rows[i], columns[j])];
    // A triangle leaves gaps.
    let mirrors =
        |i: usize, j: usize| entry(i, j) == entry(j, i) || (entry(i, j) + entry(j, i)).is_nan();
    let is_symmetric = (0..size).all(|i| (0..i).all(|j| mirrors(i, j)));
    let varies = (0..size).any(|i| entry(i, i) != entry(0, size - 1));
    let is_named_alike = labels.is_some_and(|labels| {
        let name = |j: usize| &sieve.variables[columns[j]].name;
        (0..size).all(|i| labels.get(rows[i]).eq_ignore_ascii_case(name(i)))
    });
    if !(is_symmetric && varies && (is_named_alike || size >= FEWEST_UNNAMED)) {
        return Ok(());
    }

    let positions: Vec<usize> =
        columns.iter().map(|&j| sieve.variables[j].place.number() + 1).collect_vec();
    let list = match positions[..] {
        [first, .., last] if last + 1 - first == size => format!("{first}-{last}"),
        _ => positions.iter().map(usize::to_string).collect_vec().join(","),
    };
    let doubt = "the table is symmetric, so it may be a covariance or correlation matrix, and not \
                 observations";
    let choices = vec![
        Choice::new("it is such a matrix", "matrix", ""),
        Choice::new("its rows are observations", "columns", list),
    ];
    Err(Error::asking(doubt, choices))
}
