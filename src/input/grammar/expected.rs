//! The shape that a step expects: what completes rows into it, and whether a reading has it.

use super::fault::{Fault, Located};
use super::term::Term;
use super::value::{ValueRow, even_width};
use crate::input::{Cell, Grid, NumberForm};
use crate::lists::CollectVec;
use crate::quantity::{Down, Shape};

#[derive(Clone, Copy, Debug)]
pub struct Expected<'a> {
    pub shape: Shape,
    /// The length of a list, or the height of a matrix. With `None`, any will do.
    pub rows: Option<usize>,
    pub columns: Option<usize>,
    /// Whether the diagonal is all ones, and may be left out.
    pub is_correlation: bool,
    pub names: &'a [String],
    /// Whether words beside a value may be passed over. In a table of data they may not.
    pub allows_words: bool,
}

impl Expected<'_> {
    pub const NUMBER: Self = Self::of_any_size(Shape::Number);
    pub const TABLE: Self = Self::of_any_size(Shape::Table);
    pub const SYMMETRIC: Self = Self::of_any_size(Shape::Symmetric);

    const fn of_any_size(shape: Shape) -> Self {
        Self {
            shape,
            rows: None,
            columns: None,
            is_correlation: false,
            names: &[],
            allows_words: false,
        }
    }

    /// For numbers that themselves tell how large the problem is.
    pub fn of_unknown_size(shape: Shape) -> Self {
        Self { allows_words: true, ..Self::of_any_size(shape) }
    }

    /// For a problem of this size. `new` counts its further observations.
    pub fn sized(
        shape: Shape,
        variables: usize,
        observations: Option<usize>,
        new: Option<usize>,
    ) -> Self {
        let rows = match shape {
            Shape::Polynomial => Some(variables + 1),
            Shape::PerObservation | Shape::Table | Shape::Columns(Down::Observations) => {
                observations
            }
            Shape::Columns(Down::NewObservations) => new,
            _ => Some(variables),
        };
        Self { rows, columns: Some(variables), allows_words: true, ..Self::of_any_size(shape) }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.shape, Shape::Number | Shape::Count)
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.shape, Shape::AnyLength | Shape::UnitLength)
    }

    pub fn is_list(&self) -> bool {
        !(self.is_symmetric() || matches!(self.shape, Shape::Table | Shape::Columns(_)))
    }

    pub fn is_symmetric(&self) -> bool {
        matches!(self.shape, Shape::Symmetric | Shape::Equations)
    }

    /// Whether it is a list with a number for each of the first few components.
    pub fn is_by_component(&self) -> bool {
        use Shape::*;
        matches!(self.shape, PerComponent | Shares | RunningShares | PerComponentKept)
    }

    /// Whether it comes from an equation, which is then not yet the answer.
    pub fn is_solved_for(&self) -> bool {
        matches!(self.shape, Shape::PerComponent | Shape::AnyLength | Shape::UnitLength)
    }

    /// Makes a grid of the rows, which must be equally long unless the shape explains why not.
    pub fn complete(&self, mut rows: Vec<ValueRow>) -> Result<Grid, Located> {
        if self.is_symmetric() {
            rows = self.mirrored(rows);
        }
        if self.shape == Shape::PerComponent && is_diagonal(&rows) {
            rows.truncate(rows[0].cells.len());
            for (i, row) in rows.iter_mut().enumerate() {
                row.cells = vec![row.cells.swap_remove(i)];
            }
        }
        let count: usize = rows.iter().map(|row| row.cells.len()).sum();
        let (height, width) = match even_width(&rows) {
            Ok(width) => (rows.len(), width),
            // A list that runs over several lines.
            Err(_) if self.is_list() && self.rows == Some(count) => (1, count),
            Err((fault, start)) => return Err(Fault::within(fault, start..start)),
        };
        let cells =
            rows.into_iter().flat_map(|row| row.cells).map(|cell| cell.map(Term::into_cell));
        Ok(Grid::from_cells(height, width, cells.collect_vec()))
    }

    /// The whole matrix, if the rows are its lower or upper triangle.
    fn mirrored(&self, rows: Vec<ValueRow>) -> Vec<ValueRow> {
        let count = rows.len();
        let is_lower = rows.iter().enumerate().all(|(i, row)| row.cells.len() == i + 1);
        let is_upper = rows.iter().enumerate().all(|(i, row)| row.cells.len() == count - i);
        if count == 0 || !(is_lower || is_upper) {
            return rows;
        }
        let starts_with_one = rows[0].cells[0].as_ref().is_some_and(|first| first.value == 1.0);
        let gap =
            usize::from(self.is_correlation && self.rows == Some(count + 1) && !starts_with_one);
        let cell = |i: usize, j: usize| {
            let (low, high) = (i.min(j), i.max(j));
            if high - low < gap {
                Some(Term::implied(1))
            } else if is_lower {
                rows[high - gap].cells[low].clone()
            } else {
                rows[low].cells[high - low - gap].clone()
            }
        };
        let row = |i| ValueRow {
            start: rows[0].start,
            cells: (0..count + gap).map(|j| cell(i, j)).collect_vec(),
        };
        (0..count + gap).map(row).collect_vec()
    }

    /// Whether a right answer could have this grid's shape.
    pub fn fits(&self, grid: &Grid) -> bool {
        let (height, width) = grid.shape();
        let is = |count: usize, wanted: Option<usize>| wanted.is_none_or(|wanted| count == wanted);
        let within = |count: usize, most: Option<usize>| most.is_none_or(|most| count <= most);
        let either_way =
            |fits: &dyn Fn(usize, usize) -> bool| fits(height, width) || fits(width, height);
        match self.shape {
            Shape::Number | Shape::Count => (height, width) == (1, 1),
            Shape::Symmetric | Shape::Equations => height == width && is(height, self.rows),
            Shape::Table => {
                either_way(&|down, across| is(down, self.rows) && is(across, self.columns))
            }
            Shape::Columns(_) => {
                either_way(&|down, across| is(down, self.rows) && within(across, self.columns))
            }
            Shape::Shares | Shape::RunningShares if is_cut_at_comma(grid.cells()) => false,
            _ if self.is_by_component() => {
                either_way(&|down, across| across == 1 && within(down, self.rows))
            }
            _ => either_way(&|down, across| across == 1 && is(down, self.rows)),
        }
    }
}

/// Whether the rows are a diagonal matrix that lists values: MATLAB's eigenvalues, or an oblong Σ.
fn is_diagonal(rows: &[ValueRow]) -> bool {
    let is_zero = |cell: &Option<Term>| cell.as_ref().is_some_and(|term| term.value == 0.0);
    let is_clear = |(i, row): (usize, &ValueRow)| {
        row.cells.iter().enumerate().all(|(j, cell)| i == j || is_zero(cell))
    };
    rows.len() > 1
        && even_width(rows).is_ok_and(|width| width > 1)
        && rows.iter().enumerate().all(is_clear)
}

/// Whether two shares could only be the halves of one, such as `0,8` or `88,4%`.
fn is_cut_at_comma(cells: &[Option<Cell>]) -> bool {
    let [Some(first), Some(second)] = cells else { return false };
    let is_all_or_nothing = [0.0, 1.0, 100.0].contains(&second.value);
    let adds_up = (first.value + 100.0 * second.value - 100.0).abs() < 1e-9;
    match (first.form, second.form) {
        (NumberForm::Whole, NumberForm::Percent) => !adds_up && second.value != 1.0,
        (NumberForm::Whole, NumberForm::Whole) => first.value == 0.0 && !is_all_or_nothing,
        _ => false,
    }
}
