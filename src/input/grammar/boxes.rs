//! Cells between bars, as a form saves them: `| 2 + √2 | 1,5 |`. Each is one number, so its commas
//! and spaces cannot separate anything.

use super::expected::Expected;
use super::fault::Fault;
use super::reader::AnswerReader;
use super::transcript::TypedLine;
use crate::error::{Error, Result};
use crate::input::{Cell, Grid};
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::words::quoted;

/// The text of each box, if all the lines are rows of boxes in a shape that suits the step.
pub fn split(lines: &[TypedLine], expected: &Expected) -> Option<Matrix<TypedLine>> {
    let row = |line: &TypedLine| {
        let inside = line.text.trim().strip_prefix("| ")?.strip_suffix(" |")?;
        let cells = inside.split('|').map(|text| TypedLine { text: text.trim().into(), ..*line });
        Some(cells.collect_vec())
    };
    let written = lines.iter().filter(|line| !line.text.trim().is_empty());
    let rows: Vec<Vec<TypedLine>> = written.map(row).collect::<Option<_>>()?;
    let (height, width) = (rows.len(), rows.first()?.len());
    let is_rule = |cell: &TypedLine| cell.text.trim_matches(':').starts_with("---");
    let is_markdown = rows.get(1).is_some_and(|row| row.iter().all(is_rule));
    let is_heading = |cell: &TypedLine| !cell.text.contains(|c: char| c.is_numeric() || c == '_');
    let fits = |height| expected.fits(&Grid::from_fn(height, width, |_, _| None));
    // Words in the first boxes are a heading only if the answer is whole without them.
    let is_headed = height > 1
        && fits(height - 1)
        && rows[0].iter().all(is_heading)
        && !rows[0][0].text.is_empty();
    let suits = rows.iter().all(|row| row.len() == width) && fits(height);
    (suits && !is_headed && !is_markdown).then(|| Matrix::from_cells(height, width, rows.concat()))
}

pub fn read(boxes: &Matrix<TypedLine>) -> Result<Grid> {
    // `1,414` alone could be in the thousands, but not beside `0,707`.
    let has_decimal_commas = boxes.cells().iter().any(shows_decimal_comma);
    let read = |line: &TypedLine| match cell(line) {
        Err(fault) if has_decimal_commas => cell(&with_points(line)).or(Err(fault)),
        outcome => outcome,
    };
    let cells = boxes.cells().iter().map(read).collect::<Result<_>>()?;
    Ok(Grid::from_cells(boxes.rows(), boxes.columns(), cells))
}

fn shows_decimal_comma(line: &TypedLine) -> bool {
    let value = |line: &TypedLine| Some(cell(line).ok()??.value);
    line.text.contains(',') && value(line).is_some_and(|it| value(&with_points(line)) == Some(it))
}

fn with_points(line: &TypedLine) -> TypedLine {
    TypedLine { text: line.text.replace(',', "."), ..*line }
}

fn cell(line: &TypedLine) -> Result<Option<Cell>> {
    if line.text.is_empty() {
        return Ok(None);
    }
    let fault = match AnswerReader::new(
        vec![line.clone()],
        &Expected { allows_words: true, ..Expected::NUMBER },
    )
    .read()?
    .cells()
    {
        [cell] if cell.is_some() || line.text.chars().all(|c| "_?-–—".contains(c)) => {
            return Ok(cell.clone());
        }
        [] | [None] => Fault::Unreadable.explain(&line.text),
        _ => Error::new(
            format!("{} is more than one number in one box", quoted(&line.text)),
            "Give each number its own box.",
        ),
    };
    Err(line.number.into_iter().fold(fault, Error::on_line))
}

#[cfg(test)]
mod tests {
    use super::super::{boxes, lines};
    use super::*;
    use crate::quantity::{Down, Shape};

    /// For two variables and two observations.
    fn values(shape: Shape, text: &str) -> Result<Vec<Option<f64>>> {
        let grid =
            boxes(&lines(text, Some(1)), &Expected::sized(shape, 2, Some(2), None)).unwrap()?;
        Ok(grid.cells().iter().map(|cell| cell.as_ref().map(|cell| cell.value)).collect())
    }

    #[test]
    fn a_box_holds_one_number() {
        let pairs = [
            ("| 2 + √4 | - 3 |", [Some(4.0), Some(-3.0)]),
            ("| 1,5 |\n| 2,5 |", [Some(1.5), Some(2.5)]),
            ("| 1,414 | −0,707 |", [Some(1.414), Some(-0.707)]),
            ("| 6 1/2 | 10/4 = 2.5 |", [Some(6.5), Some(2.5)]),
            ("|  | 3 |", [None, Some(3.0)]),
        ];
        for (text, wanted) in pairs {
            assert_eq!(values(Shape::Columns(Down::Observations), text).unwrap(), wanted, "{text}");
        }
    }

    #[test]
    fn a_word_in_the_first_box_of_a_column_is_no_heading() {
        let error = values(Shape::PerVariable, "| unsure |\n| 1 |").unwrap_err();
        assert!(error.cause().contains("cannot read"), "{error}");
    }

    #[test]
    fn anything_else_in_a_box_is_not_guessed_at() {
        for (cell, cause) in [
            ("1 2", "more than one number"),
            ("1; 2", "more than one number"),
            ("1 -2", "more than one number"),
            ("1,414", "two ways"),
            ("# 3", "cannot read"),
            ("\\", "cannot read"),
            ("“3”?", "cannot read"),
            ("(3", "never closed"),
        ] {
            let error = values(Shape::PerVariable, &format!("| {cell} | 4 |")).unwrap_err();
            assert!(
                error.problem().starts_with("line 1") && error.cause().contains(cause),
                "{error}"
            );
        }
    }
}
