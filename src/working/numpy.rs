//! A few lines of NumPy beside a step, with the assertions that a notebook adds to them.

use super::{Listing, WorkingStyle};
use crate::document::{Block, Code};
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::lists::CollectVec;

/// NumPy must agree with us to this share of the largest value that is compared.
const AGREEMENT: f64 = 1e-6;
/// A matrix is asserted as far as it is usually shown.
const MOST_ASSERTED: (usize, usize) = (12, 7);

/// It goes into a step as one block, or as none if no code was asked for.
pub struct CodeCell {
    listing: Listing,
    source: String,
    /// The variables that a notebook prints: those that it asserts.
    results: Vec<String>,
    assertions: Vec<String>,
    scale: f64,
}

impl CodeCell {
    pub fn new(style: WorkingStyle, lines: &[&str]) -> Self {
        let (listing, source) = (style.listing, lines.join("\n"));
        Self { listing, source, results: Vec::new(), assertions: Vec::new(), scale: 0.0 }
    }

    pub fn then(mut self, lines: &[&str]) -> Self {
        self.source = [&[self.source.as_str()], lines].concat().join("\n");
        self
    }

    /// What is asserted from here on is a sum of terms of this size, which may cancel.
    pub fn beside(self, scale: f64) -> Self {
        Self { scale: scale.abs(), ..self }
    }

    pub fn gives(self, expression: &str, value: f64) -> Self {
        self.asserting(expression, &[value], || rounded(value))
    }

    pub fn gives_list(self, expression: &str, values: &[f64]) -> Self {
        let shown = &values[..values.len().min(MOST_ASSERTED.0)];
        let part = if shown.len() < values.len() {
            format!("{expression}[:{}]", shown.len())
        } else {
            expression.into()
        };
        self.asserting(&part, shown, || list(shown, rounded))
    }

    pub fn gives_matrix(self, expression: &str, matrix: &Matrix<f64>) -> Self {
        self.gives_entries(expression, matrix.shape(), |i, j| matrix[(i, j)])
    }

    /// For a matrix that may be too large to build.
    pub fn gives_entries(
        self,
        expression: &str,
        shape: (usize, usize),
        entry: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let (rows, columns) = (shape.0.min(MOST_ASSERTED.0), shape.1.min(MOST_ASSERTED.1));
        let corner = Matrix::from_fn(rows, columns, entry);
        let part = if corner.shape() == shape {
            expression.into()
        } else {
            format!("{expression}[:{rows}, :{columns}]")
        };
        self.asserting(&part, corner.cells(), || rows_of(&corner, rounded))
    }

    fn satisfies(mut self, condition: &str) -> Self {
        self.assertions.push(format!("assert {condition}"));
        self
    }

    fn asserting(mut self, expression: &str, values: &[f64], written: impl Fn() -> String) -> Self {
        if self.listing != Listing::Runnable {
            return self;
        }
        let variable = expression.split('[').next().unwrap_or(expression).to_string();
        if !self.results.contains(&variable) {
            self.results.push(variable);
        }
        let tolerance = AGREEMENT * largest(values).max(self.scale);
        self.satisfies(&format!("np.allclose({expression}, {}, atol={tolerance:.0e})", written()))
    }
}

impl IntoIterator for CodeCell {
    type Item = Block;
    type IntoIter = std::option::IntoIter<Block>;

    fn into_iter(self) -> Self::IntoIter {
        let code = Code::new(self.source);
        let printed =
            self.results.iter().map(|name| format!("print(\"{name}:\", {name}, sep=\"\\n\")"));
        let checks: Vec<String> = printed.chain(self.assertions).collect_vec();
        match self.listing {
            Listing::Hidden => None,
            Listing::Shown => Some(code.into()),
            Listing::Runnable => Some(code.checked_by(checks.join("\n")).into()),
        }
        .into_iter()
    }
}

/// A matrix with every digit that it has, as a Python expression.
pub fn array(matrix: &Matrix<f64>) -> String {
    format!("np.array({}, dtype=float)", rows_of(matrix, literal))
}

pub fn vector(values: &[f64]) -> String {
    format!("np.array({})", list(values, literal))
}

/// The shortest text that reads back as this number.
pub fn literal(value: f64) -> String {
    let text = format!("{:?}", value + 0.0);
    text.strip_suffix(".0").unwrap_or(&text).to_string()
}

/// Eight significant digits are well inside [`AGREEMENT`].
fn rounded(value: f64) -> String {
    literal(format!("{value:.7e}").parse().unwrap_or(value))
}

fn list(values: &[f64], number: fn(f64) -> String) -> String {
    format!("[{}]", values.iter().map(|&value| number(value)).collect_vec().join(", "))
}

/// On one line if that is short, and otherwise with a line for each row.
fn rows_of(matrix: &Matrix<f64>, number: fn(f64) -> String) -> String {
    const LONGEST_LINE: usize = 30;
    let rows: Vec<String> = matrix.each_row().map(|row| list(row, number)).collect_vec();
    let line = rows.join(", ");
    if line.len() <= LONGEST_LINE {
        format!("[{line}]")
    } else {
        format!("[\n    {},\n]", rows.join(",\n    "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_python_reads_them() {
        let written = [2.0, -0.0, 0.1 + 0.2, 1e-9, -3e200].map(literal);
        assert_eq!(written, ["2", "0", "0.30000000000000004", "1e-9", "-3e200"]);
        assert_eq!(rounded(2.0 / 3.0), "0.66666667");
    }
}
