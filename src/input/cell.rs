//! One written number, with the precision it was written to.

use crate::linalg::Matrix;

/// Cells in rows and columns; `None` where the author wrote `_`.
pub type Grid = Matrix<Option<Cell>>;

/// A number as its author wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// What was read, in plain text: `3/√10`, `3.2e-4`, `80%`.
    pub text: String,
    pub value: f64,
    /// The place value of the last digit: 0.01 for `0.70`, and 0 for an exact expression.
    pub digit: f64,
    /// How far the rounding of any decimals inside an expression could have moved it.
    pub doubt: f64,
    pub form: NumberForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberForm {
    /// `4` or `4.`, which says little about how precise it is.
    Whole,
    Decimal,
    /// `96.8%`. The value and digit are those of the fraction.
    Percent,
    Expression,
}

impl Cell {
    /// How many significant digits it shows. An exact expression counts as plenty.
    pub fn figures(&self) -> u32 {
        let digits = (self.value.abs() / self.digit).round();
        if self.digit == 0.0 { 6 } else { digits.max(1.0).log10() as u32 + 1 }
    }
}
