//! What an expression stands for: a number, a pair with ±, a polynomial, or rows of numbers.

use super::fault::Fault;
use super::term::Term;
use super::token::Sign;
use crate::lists::CollectVec;

/// No worksheet has a polynomial of higher degree.
const HIGHEST_DEGREE: usize = 20;

#[derive(Clone, Debug)]
pub enum Operand {
    /// `_`.
    Blank,
    Number(Term),
    /// What the upper and the lower signs of ± give.
    Either(Term, Term),
    /// The coefficients, from the constant up.
    Polynomial(Vec<Term>),
    Rows(Vec<ValueRow>),
}

/// Rows may differ in length until the end, since they may be a triangle.
#[derive(Clone, Debug)]
pub struct ValueRow {
    /// Where it starts in the text, in bytes.
    pub start: usize,
    pub cells: Vec<Option<Term>>,
}

type OperandResult = Result<Operand, Fault>;
type Operation = fn(&Term, &Term) -> Result<Term, Fault>;

impl Operand {
    /// The unknown of a polynomial.
    pub fn variable() -> Self {
        Self::Polynomial(vec![Term::implied(0), Term::implied(1)])
    }

    /// How many numbers it holds.
    pub fn size(&self) -> usize {
        match self {
            Self::Rows(rows) => rows.iter().map(|row| row.cells.len()).sum(),
            Self::Polynomial(terms) => terms.len(),
            _ => 1,
        }
    }

    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Blank => Vec::new(),
            Self::Number(term) => vec![term],
            Self::Either(upper, lower) => vec![upper, lower],
            Self::Polynomial(terms) => terms.iter().collect_vec(),
            Self::Rows(rows) => {
                rows.iter().flat_map(|row| row.cells.iter().flatten()).collect_vec()
            }
        }
    }

    /// Changes each of its numbers.
    pub fn map(self, change: impl Fn(Term) -> Result<Term, Fault>) -> OperandResult {
        self.changed_by(&change)
    }

    fn changed_by(self, change: &dyn Fn(Term) -> Result<Term, Fault>) -> OperandResult {
        let row = |row: ValueRow| {
            let cells = row.cells.into_iter().map(|cell| cell.map(change).transpose());
            Ok(ValueRow { start: row.start, cells: cells.collect::<Result<_, _>>()? })
        };
        Ok(match self {
            Self::Blank => return Err(Fault::Unreadable),
            Self::Number(term) => Self::Number(change(term)?),
            Self::Either(upper, lower) => Self::Either(change(upper)?, change(lower)?),
            Self::Polynomial(terms) => {
                Self::Polynomial(terms.into_iter().map(&change).collect::<Result<_, _>>()?)
            }
            Self::Rows(rows) => Self::Rows(rows.into_iter().map(row).collect::<Result<_, _>>()?),
        })
    }

    pub fn signed(self, sign: Sign) -> OperandResult {
        match (sign, self) {
            (Sign::Minus, value) => value.map(|term| Ok(term.negated())),
            (Sign::PlusOrMinus, Self::Number(term)) => {
                Ok(Self::Either(term.clone(), term.negated()))
            }
            (Sign::MinusOrPlus, Self::Number(term)) => {
                Ok(Self::Either(term.clone().negated(), term))
            }
            // Either sign of a whole vector is the same answer.
            (Sign::Plus, value) | (_, value @ Self::Rows(_)) => value.map(Ok),
            _ => Err(Fault::EitherSign),
        }
    }

    pub fn plus(self, other: Self) -> OperandResult {
        match (self, other) {
            (Self::Rows(_), _) | (_, Self::Rows(_)) => Err(Fault::Unworked),
            (Self::Polynomial(a), b) | (b, Self::Polynomial(a)) => {
                let b = b.coefficients()?;
                let (mut sum, shorter) = if a.len() < b.len() { (b, a) } else { (a, b) };
                for (total, term) in sum.iter_mut().zip(&shorter) {
                    *total = total.plus(term)?;
                }
                Ok(Self::Polynomial(sum))
            }
            (a, b) => a.combine(b, Term::plus),
        }
    }

    pub fn times(self, other: Self) -> OperandResult {
        match (self, other) {
            (Self::Polynomial(a), Self::Polynomial(b)) => multiplied_out(&a, &b),
            // Either sign of a whole vector is the same answer.
            (Self::Either(upper, lower), rows @ Self::Rows(_)) if upper.value == -lower.value => {
                Self::Number(upper).times(rows)
            }
            (_, Self::Rows(rows)) if rows.is_empty() => Err(Fault::Unreadable),
            (a, b) => a.combine(b, Term::times),
        }
    }

    pub fn over(self, other: Self) -> OperandResult {
        match other {
            Self::Rows(_) | Self::Polynomial(_) => Err(Fault::Unworked),
            _ => self.combine(other, Term::over),
        }
    }

    pub fn raised(self, exponent: Self) -> OperandResult {
        match (self, exponent) {
            (Self::Polynomial(base), Self::Number(exponent)) => {
                let count = (1..=HIGHEST_DEGREE).find(|&count| count as f64 == exponent.value);
                let first = Self::Polynomial(base.clone());
                (1..count.ok_or(Fault::Unreadable)?)
                    .try_fold(first, |power, _| multiplied_out(&power.coefficients()?, &base))
            }
            (base @ (Self::Number(_) | Self::Either(..)), exponent @ Self::Number(_)) => {
                base.combine(exponent, Term::raised)
            }
            _ => Err(Fault::Unworked),
        }
    }

    pub fn root(self) -> OperandResult {
        match self {
            Self::Polynomial(_) => Err(Fault::Unreadable),
            _ => self.map(|term| term.root()),
        }
    }

    pub fn transposed(self) -> OperandResult {
        let Self::Rows(rows) = self else { return Ok(self) };
        let width = even_width(&rows).map_err(|(fault, _)| fault)?;
        let column = |j: usize| ValueRow {
            start: rows[0].start,
            cells: rows.iter().map(|row| row.cells[j].clone()).collect_vec(),
        };
        Ok(Self::Rows((0..width).map(column).collect_vec()))
    }

    fn coefficients(self) -> Result<Vec<Term>, Fault> {
        match self {
            Self::Polynomial(terms) => Ok(terms),
            Self::Number(constant) => Ok(vec![constant]),
            _ => Err(Fault::Unreadable),
        }
    }

    /// Applies an operation between one number and each number of the other value.
    fn combine(self, other: Self, operation: Operation) -> OperandResult {
        match (self, other) {
            (Self::Number(a), b) => b.map(|b| operation(&a, &b)),
            (a, Self::Number(b)) => a.map(|a| operation(&a, &b)),
            (Self::Either(a, b), Self::Either(c, d)) => {
                Ok(Self::Either(operation(&a, &c)?, operation(&b, &d)?))
            }
            _ => Err(Fault::Unworked),
        }
    }
}

/// The length that all rows share, or the fault and the start of the first row that differs.
pub fn even_width(rows: &[ValueRow]) -> Result<usize, (Fault, usize)> {
    let first = rows.first().map_or(0, |row| row.cells.len());
    match rows.iter().position(|row| row.cells.len() != first) {
        Some(i) => {
            Err((Fault::Ragged { row: i + 1, found: rows[i].cells.len(), first }, rows[i].start))
        }
        None => Ok(first),
    }
}

fn multiplied_out(a: &[Term], b: &[Term]) -> OperandResult {
    if a.len() + b.len() - 2 > HIGHEST_DEGREE {
        return Err(Fault::TooLong);
    }
    let is_one_term = |terms: &[Term]| terms.iter().filter(|term| term.value != 0.0).count() == 1;
    let mut product = vec![Term::implied(0); a.len() + b.len() - 1];
    for (i, a) in a.iter().enumerate() {
        for (j, b) in b.iter().enumerate() {
            product[i + j] = product[i + j].plus(&a.times(b)?)?;
        }
    }
    let is_as_written = is_one_term(a) || is_one_term(b);
    Operand::Polynomial(product)
        .map(|term| Ok(if is_as_written { term } else { term.shown_by_value() }))
}

/// Whether two values are the same but for rounding or, if they are vectors, for one sign.
pub fn agree(a: &Operand, b: &Operand) -> bool {
    let (ours, theirs) = (a.terms(), b.terms());
    let pairs = || ours.iter().zip(&theirs);
    let is_opposite =
        || ours.len() > 1 && pairs().all(|(a, &b)| a.agrees_with(&b.clone().negated()));
    ours.len() == theirs.len() && (pairs().all(|(a, b)| a.agrees_with(b)) || is_opposite())
}
