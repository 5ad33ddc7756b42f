mod fuzz;
mod readings;
mod refusals;

use super::reader::shown;
use super::*;
use crate::input::Cell;
use crate::quantity::Shape;

/// For a problem of `variables`, with three observations.
fn read(shape: Shape, variables: usize, text: &str) -> Result<Grid> {
    answer(lines(text, Some(1)), &Expected::sized(shape, variables, Some(3), None))
}

fn cell(text: &str) -> Cell {
    let grid = read(Shape::Number, 2, text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(grid.shape(), (1, 1), "{text}");
    grid.cells()[0].clone().unwrap()
}
