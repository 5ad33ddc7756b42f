mod fuzz;
mod printouts;
mod readings;
mod refusals;

use super::*;
use crate::input::Cell;
use crate::input::grammar::{lines, shown};
use crate::quantity::Shape;

/// For the first step of this shape, in a problem of `variables` with three observations.
fn read(shape: Shape, variables: usize, text: &str) -> Result<Grid> {
    let step = Quantity::all(1).find(|step| step.shape() == shape).unwrap();
    super::read(lines(text, Some(1)), step, &Expected::sized(shape, variables, Some(3), None))
}

fn cell(text: &str) -> Cell {
    let grid = read(Shape::Number, 2, text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(grid.shape(), (1, 1), "{text}");
    grid.cells()[0].clone().unwrap()
}
