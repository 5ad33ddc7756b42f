//! What somebody wrote for one step.

use super::given::{Given, GivenStep};
use crate::error::{Error, Result};
use crate::input::grammar::{self, Expected, TypedLine};
use crate::input::{Grid, answer};
use crate::linalg::Matrix;
use crate::quantity::Quantity;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub quantity: Quantity,
    pub label: Option<String>,
    pub grid: Grid,
    /// Why it could not be read, in which case the grid is empty.
    pub unreadable: Option<Error>,
}

impl Answer {
    /// Reads an answer that does not come from a file.
    pub fn typed(quantity: Quantity, text: &str, given: &Given) -> Result<Self> {
        let grid = Self::read(quantity, grammar::lines(text, None), given)?;
        Ok(Self { quantity, label: None, grid, unreadable: None })
    }

    pub(super) fn read(quantity: Quantity, lines: Vec<TypedLine>, given: &Given) -> Result<Grid> {
        let grid = answer::read(lines, quantity, &expected(quantity, given))?;
        // Where one number is missing from a given list, it alone is the answer.
        Ok(match (given.step(quantity), grid.cells()) {
            (Some(GivenStep { blank: Some(place), values, .. }), [cell]) => {
                Grid::from_fn(1, values.columns(), |_, k| cell.clone().filter(|_| k == *place))
            }
            _ => grid,
        })
    }

    /// Whether it has a shape that a right answer to this problem could have.
    pub(super) fn fits(&self, given: &Given) -> bool {
        !self.is_blank() && expected(self.quantity, given).fits(&self.grid)
    }

    /// The quantity with its label, as in `u1.code`.
    pub fn key(&self) -> String {
        match &self.label {
            Some(label) => format!("{}.{label}", self.quantity),
            None => self.quantity.to_string(),
        }
    }

    /// Whether anything was written, even if it cannot be read.
    pub fn is_attempted(&self) -> bool {
        !self.is_blank() || self.unreadable.is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.grid.cells().iter().all(Option::is_none)
    }
}

fn expected(quantity: Quantity, given: &Given) -> Expected<'_> {
    let (observations, new) =
        (Some(given.observations()).filter(|&rows| rows > 0), given.new.as_ref().map(Matrix::rows));
    Expected {
        is_correlation: quantity == Quantity::Correlation,
        names: &given.names,
        ..Expected::sized(quantity.shape(), given.variables(), observations, new)
    }
}
