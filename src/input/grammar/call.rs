//! Functions that programs wrap around numbers.

use super::fault::Fault;
use super::gather::Member;
use super::parser::{EFFORT_PER_NUMBER, OPTIONS, Parsed, Parser};
use super::term::Term;
use super::token::{Bracket, TokenKind, WRAPPERS, is_among};
use super::value::{Operand, ValueRow};
use crate::lists::CollectVec;
use crate::quantity::Shape;

impl Parser<'_> {
    /// `array([…])`, `np.float64(…)`, R's `matrix(c(…), 2)`, or any multiple `t(3, 1)` of a vector.
    pub fn call(&mut self) -> Parsed<Operand> {
        let function = self.token(self.at).text.to_lowercase();
        let open = self.at + 1 + usize::from(self.token(self.at + 1).kind == TokenKind::Index);
        let holds_array = self.token(open).kind == TokenKind::Open(Bracket::Round)
            && self.token(open + 1).kind == TokenKind::Open(Bracket::Square);
        let is_free_letter = match self.expected.shape {
            Shape::AnyLength => function.chars().count() == 1,
            _ => ["k", "t", "α"].contains(&&*function),
        };
        let is_multiple = is_free_letter && self.opens_rows(open)?;
        if !matches!(self.token(open).kind, TokenKind::Open(_))
            || !(holds_array || is_multiple || is_among(&function, WRAPPERS))
        {
            return Err(self.unexpected());
        }
        self.at = open;
        let mut arguments = self.enclosed()?;
        let options = std::mem::take(&mut self.options);
        if function.ends_with("poly") {
            arguments.truncate(1);
        }
        if function == "matrix" && self.token(open + 1).text == "c" {
            return r_matrix(arguments, &options).map_err(|fault| self.blame(fault));
        }
        let value = self.contents(arguments, false)?;
        match &*function {
            "cbind" | "transpose" | "t"
                if !is_multiple || self.token(open + 1).kind == TokenKind::Word =>
            {
                self.apply(value, Operand::transposed)
            }
            "diag" if !self.expected.is_list() => self.diagonal(&value),
            _ => Ok(value),
        }
    }

    fn diagonal(&mut self, value: &Operand) -> Parsed<Operand> {
        let (terms, start) = (value.terms(), self.token(self.cell_start).start);
        self.spend(terms.len().saturating_pow(2).saturating_mul(EFFORT_PER_NUMBER))?;
        let cell =
            |i: usize, j: usize| Some(if i == j { terms[i].clone() } else { Term::implied(0) });
        let row = |i| ValueRow { start, cells: (0..terms.len()).map(|j| cell(i, j)).collect_vec() };
        Ok(Operand::Rows((0..terms.len()).map(row).collect_vec()))
    }

    /// Passes over an argument such as `dtype=float32`, and keeps it for its function.
    pub fn option(&mut self) -> bool {
        let key = self.token(self.at);
        if key.kind != TokenKind::Word
            || self.previous() != TokenKind::Comma
            || !is_among(&key.text, OPTIONS)
        {
            return false;
        }
        self.options.push((&key.text, &self.token(self.at + 2).text));
        let mut depth = 0;
        loop {
            match self.peek() {
                TokenKind::End => return true,
                TokenKind::Comma | TokenKind::Close(_) if depth == 0 => return true,
                TokenKind::Open(_) => depth += 1,
                TokenKind::Close(_) => depth -= 1,
                _ => {}
            }
            self.at += 1;
        }
    }
}

/// R's `matrix(c(…), nrow, ncol, byrow)`, which fills columns first unless it is told otherwise.
fn r_matrix(arguments: Vec<Member>, options: &[(&str, &str)]) -> Result<Operand, Fault> {
    let option = |name: &str| options.iter().find(|(key, _)| *key == name).map(|(_, value)| *value);
    let side = |name: &str, position: usize| {
        let by_position = || Some(arguments.get(position)?.value.terms().first()?.value as usize);
        option(name).and_then(|count| count.parse::<usize>().ok()).or_else(by_position)
    };
    let first = arguments.first().ok_or(Fault::Unreadable)?;
    let terms = first.value.terms();
    let rows = side("nrow", 1).or_else(|| terms.len().checked_div(side("ncol", 2).unwrap_or(1)));
    let rows = rows
        .filter(|&rows| rows > 0 && rows <= terms.len() && terms.len().is_multiple_of(rows))
        .ok_or(Fault::Unplaced)?;
    let (columns, by_row) =
        (terms.len() / rows, option("byrow").is_some_and(|flag| flag.starts_with('T')));
    let cell = |i: usize, j: usize| {
        Some(terms[if by_row { i * columns + j } else { j * rows + i }].clone())
    };
    let row =
        |i| ValueRow { start: first.start, cells: (0..columns).map(|j| cell(i, j)).collect_vec() };
    Ok(Operand::Rows((0..rows).map(row).collect_vec()))
}
