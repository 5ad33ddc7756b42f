//! Rows of cells as people type or paste them: `1 2; 3 4`, `[[1, 2], [3, 4]]`, `(1, 2)/√5`.

use super::Cell;
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::words::{counted, quoted};

/// Cells in rows and columns; `None` where the author wrote `_`.
pub type Grid = Matrix<Option<Cell>>;

/// What the text should hold. NumPy wraps a long row, so this decides what a line break inside
/// brackets means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    List,
    Table,
}

impl super::Quantity {
    pub fn layout(self) -> Layout {
        use crate::quantity::Shape::*;
        match self.shape() {
            Symmetric | Equations | Table | Columns(_) => Layout::Table,
            _ => Layout::List,
        }
    }

    /// The most cells that a right answer for this many variables holds, if it is a list.
    pub fn longest_list(self, variables: usize) -> Option<usize> {
        use crate::quantity::Shape::*;
        match self.shape() {
            Number | Count => Some(1),
            Polynomial => Some(variables + 1),
            PerObservation => None,
            _ => (self.layout() == Layout::List).then_some(variables),
        }
    }
}

/// A row, and the line it started on where the text has lines.
#[derive(Debug)]
pub struct Row<T = Option<Cell>> {
    pub line: Option<usize>,
    pub cells: Vec<T>,
}

impl<T> Row<T> {
    pub fn blame(&self, error: Error) -> Error {
        match self.line {
            Some(line) => error.on_line(line),
            None => error,
        }
    }
}

/// Reads typed text that does not come from a file.
pub fn parse(text: &str, layout: Layout) -> Result<Grid> {
    assemble(rows(text, layout, |_| None)?)
}

/// Splits text into rows of cells. `line_of` turns a zero-based line of the text into a line of
/// its file.
pub fn rows(
    text: &str,
    layout: Layout,
    line_of: impl Fn(usize) -> Option<usize>,
) -> Result<Vec<Row>> {
    let mut reader = Reader::default();
    let has_lines = text.trim().contains('\n');
    for (index, line) in text.lines().enumerate() {
        let line = line.split('#').next().unwrap_or_default();
        let place = Row::<()> { line: line_of(index), cells: Vec::new() };
        let as_spreadsheet =
            has_lines && !text.contains('.') && line.trim().trim_end_matches(';').contains(';');
        reader.line = place.line;
        refuse_decimal_commas(line, as_spreadsheet)
            .and_then(|()| reader.read(line))
            .map_err(|error| place.blame(error))?;
        if reader.brackets < if layout == Layout::List { 1 } else { 2 } {
            reader.end_row();
        }
    }
    reader.end_row();
    if reader.brackets > 0 || reader.parentheses > 0 {
        let last = Row::<()> { line: reader.line, cells: Vec::new() };
        return Err(last
            .blame(Error::new("a bracket is opened and never closed", "Close it, or remove it.")));
    }
    Ok(reader.rows)
}

/// Stacks rows into a matrix, provided that they are equally long.
pub fn assemble<T>(rows: Vec<Row<T>>) -> Result<Matrix<T>> {
    let width = rows.first().map_or(0, |row| row.cells.len());
    if let Some((i, row)) = rows.iter().enumerate().find(|(_, row)| row.cells.len() != width) {
        let found = counted(row.cells.len(), "cell");
        return Err(row.blame(Error::new(
            format!("the rows are ragged: row {} has {found}, but row 1 has {width}", i + 1),
            "Give every row the same number of cells. Rows end at a line break or a semicolon.",
        )));
    }
    Ok(Matrix::from_cells(rows.len(), width, rows.into_iter().flat_map(|row| row.cells).collect()))
}

pub fn has_comma_between_digits(text: &str) -> bool {
    let joins = |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
    text.as_bytes().windows(3).any(joins)
}

pub fn decimal_comma_error(text: &str) -> Error {
    Error::new(
        format!("{} seems to use decimal commas", quoted(text.trim())),
        "Write decimals with a point, as in 1.73 2.0: here a comma separates cells.",
    )
}

/// A comma between digits is a decimal comma when something else separates the cells, or when
/// what follows it starts with a zero, as no cell would.
fn refuse_decimal_commas(line: &str, as_spreadsheet: bool) -> Result<()> {
    for row in line.split([';', '[', ']']).filter(|row| has_comma_between_digits(row)) {
        let bare_space = row
            .split(',')
            .any(|cell| cell.trim_matches([' ', '\t', '(', ')']).contains(char::is_whitespace));
        let padded = |cell: &str| {
            cell.starts_with('0') && cell[1..].starts_with(|c: char| c.is_ascii_digit())
        };
        if bare_space || as_spreadsheet || row.split(',').skip(1).any(padded) {
            return Err(decimal_comma_error(row));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Reader {
    rows: Vec<Row>,
    row: Option<Row>,
    line: Option<usize>,
    brackets: usize,
    /// Those that enclose several cells, not those within an expression.
    parentheses: usize,
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<()> {
        let is_separator = |c: char| c.is_whitespace() || ",;[]".contains(c);
        let mut after_comma = false;
        for piece in line.split_inclusive(is_separator) {
            let word = piece.strip_suffix(is_separator).unwrap_or(piece);
            let separator = &piece[word.len()..];
            if word.is_empty() && after_comma && separator == "," {
                return Err(Error::new(
                    "there is no cell between two commas",
                    "Write _ for a cell that is not given.",
                ));
            }
            after_comma = separator == "," || (after_comma && piece.trim().is_empty());
            let is_call =
                separator == "[" && word.ends_with('(') && word.starts_with(char::is_alphabetic);
            if is_call {
                self.parentheses += 1;
            } else if !word.is_empty() {
                self.word(word)?;
            }
            match separator {
                "[" => self.brackets += 1,
                "]" => {
                    self.brackets = self.brackets.checked_sub(1).ok_or_else(never_opened)?;
                    self.end_row();
                }
                ";" => self.end_row(),
                _ => {}
            }
        }
        Ok(())
    }

    /// A cell, with any parentheses that open or close the tuple around it.
    fn word(&mut self, word: &str) -> Result<()> {
        let surplus = word.matches('(').count().saturating_sub(word.matches(')').count());
        let opening = surplus.min(word.len() - word.trim_start_matches('(').len());
        self.parentheses += opening;
        let word = &word[opening..];

        let mut depth = 0;
        let closes_tuple = |c: char| {
            depth += i64::from(c == '(') - i64::from(c == ')');
            depth < 0
        };
        let (text, closing) = word.split_at(word.find(closes_tuple).unwrap_or(word.len()));
        if !text.is_empty() {
            let cell = Cell::parse(text)?;
            self.row.get_or_insert(Row { line: self.line, cells: Vec::new() }).cells.push(cell);
        }
        if !closing.is_empty() {
            let after = closing.trim_start_matches(')');
            let closed = closing.len() - after.len();
            self.parentheses = self.parentheses.checked_sub(closed).ok_or_else(never_opened)?;
            self.divide_row(after)?;
            self.end_row();
        }
        Ok(())
    }

    /// Applies the `/√5` of `(1, 2)/√5` to each cell.
    fn divide_row(&mut self, divisor: &str) -> Result<()> {
        if divisor.is_empty() {
            return Ok(());
        }
        let Some(row) =
            self.row.as_mut().filter(|_| divisor.starts_with('/') && divisor.len() < 40)
        else {
            return Err(Error::new(
                format!("cannot read {} after a closing bracket", quoted(divisor)),
                "Write each cell on its own, or divide a whole row as in (1, 2)/√5.",
            ));
        };
        for slot in &mut row.cells {
            if let Some(cell) = slot {
                let text = if cell.text.parse::<f64>().is_ok() {
                    cell.text.clone()
                } else {
                    format!("({})", cell.text)
                };
                *slot = Cell::parse(&(text + divisor))?;
            }
        }
        Ok(())
    }

    fn end_row(&mut self) {
        self.rows.extend(self.row.take());
    }
}

fn never_opened() -> Error {
    Error::new("a bracket is closed that was never opened", "Open it, or remove it.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str, layout: Layout) -> Matrix<f64> {
        parse(text, layout).unwrap().map(|cell| cell.as_ref().unwrap().value)
    }

    #[test]
    fn every_way_of_writing_a_matrix_reads_alike() {
        for text in [
            "1 2; 3 4",
            "1,2\n3,4\n",
            "1, 2;\r\n3,\t4;",
            "[1 2; 3 4]",
            "[[1. 2.]\n [3. 4.]]",
            "array([[1., 2.],\n       [3., 4.]])",
            "[[1,2],[3,4]]",
            "[[ 1\n 2 ]\n [3 4]]",
            "((1, 2), (3, 4))",
            "(2, 4)/2; (1+2) (8)/2  # halves",
        ] {
            assert_eq!(
                values(text, Layout::Table),
                Matrix::from([[1.0, 2.0], [3.0, 4.0]]),
                "{text}"
            );
        }
        assert_eq!(values("[1 2\n 3 4]", Layout::List), Matrix::from([[1.0, 2.0, 3.0, 4.0]]));
    }

    #[test]
    fn doubtful_text_is_refused_with_its_cause() {
        for (text, cause) in [
            ("1,73 2,0", "decimal commas"),
            ("2,41; 0,08", "decimal commas"),
            ("2,5;2,4\n0,5;0,7", "decimal commas"),
            ("1 2; 3", "ragged"),
            ("1,,2", "between two commas"),
            ("(3+√5/2", "never closed"),
            ("1 2]", "never opened"),
        ] {
            assert!(parse(text, Layout::Table).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
