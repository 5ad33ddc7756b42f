//! Gaussian elimination as it is done by hand: whole multiples of rows, so no new fractions.

use num_traits::Zero;

use super::{Fraction, Matrix};
use crate::lists::CollectVec;

/// Rows are numbered from zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowOperation {
    Swap(usize, usize),
    /// `row` becomes `own` times itself plus `added` times `pivot_row`.
    Combine {
        row: usize,
        own: i128,
        added: i128,
        pivot_row: usize,
    },
}

/// The work on one column, and the matrix that it leaves.
#[derive(Clone, Debug)]
pub struct Elimination {
    pub operations: Vec<RowOperation>,
    pub result: Matrix<Fraction>,
}

/// The stages that leave zeros under the first non-zero entry of each row, or `None` if the
/// numbers outgrow a fraction.
pub fn eliminate(matrix: &Matrix<Fraction>) -> Option<Vec<Elimination>> {
    let mut rows: Vec<Vec<Fraction>> = matrix.each_row().map(<[_]>::to_vec).collect_vec();
    let (mut stages, mut pivot_row) = (Vec::new(), 0);
    for column in 0..matrix.columns() {
        let Some(found) = (pivot_row..rows.len()).find(|&i| !rows[i][column].is_zero()) else {
            continue;
        };
        let mut operations = Vec::new();
        if found != pivot_row {
            rows.swap(pivot_row, found);
            operations.push(RowOperation::Swap(pivot_row, found));
        }
        let pivot = rows[pivot_row].clone();
        for (row, entries) in rows.iter_mut().enumerate().skip(pivot_row + 1) {
            let (top, own) = (entries[column] / pivot[column]).parts()?;
            if top == 0 {
                continue;
            }
            for (entry, &above) in entries.iter_mut().zip(&pivot) {
                *entry = Fraction::whole(own) * *entry - Fraction::whole(top) * above;
            }
            operations.push(RowOperation::Combine { row, own, added: -top, pivot_row });
        }
        if !rows.iter().flatten().all(|entry| entry.is_tidy()) {
            return None;
        }
        if !operations.is_empty() {
            stages.push(Elimination { operations, result: Matrix::from_rows(rows.clone())? });
        }
        pivot_row += 1;
    }
    Some(stages)
}

#[cfg(test)]
mod tests {
    use super::RowOperation::*;
    use super::*;

    fn whole(rows: [[i128; 3]; 3]) -> Matrix<Fraction> {
        Matrix::from(rows).map(|&entry| Fraction::whole(entry))
    }

    #[test]
    fn a_zero_in_the_corner_is_swapped_away() {
        let stages = eliminate(&whole([[0, 4, 2], [4, 4, 6], [2, 6, 5]])).unwrap();
        let clearing = Combine { row: 2, own: 2, added: -1, pivot_row: 0 };
        assert_eq!(stages[0].operations, [Swap(0, 1), clearing]);
        assert_eq!(stages[1].result, whole([[4, 4, 6], [0, 4, 2], [0, 0, 0]]));
    }

    #[test]
    fn a_column_of_zeros_is_passed_over() {
        let stages = eliminate(&whole([[0, 0, 0], [0, 1, 2], [0, 2, 1]])).unwrap();
        assert_eq!(stages.last().unwrap().result, whole([[0, 1, 2], [0, 0, -3], [0, 0, 0]]));
    }
}
