//! Why a reading failed, and what to tell the author.

use std::ops::Range;

use crate::error::Error;
use crate::words::{counted, quoted};

pub const DEEPEST: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Unreadable,
    Abridged,
    NeverClosed,
    NeverOpened,
    EmptyCell,
    Ragged { row: usize, found: usize, first: usize },
    DecimalCommas,
    AboveOrBelow,
    Bullets,
    LetterOrExponent,
    EitherSign,
    Disagrees,
    Unplaced,
    Rivals,
    Unworked,
    NotAlone,
    DivisionByZero,
    NegativeRoot,
    Complex,
    OutOfRange,
    TooDeep,
    TooLong,
}

/// A fault, and the bytes of the text that show it.
#[derive(Clone, Debug)]
pub struct Located {
    pub fault: Fault,
    pub span: Range<usize>,
}

impl Fault {
    pub fn within(self, span: Range<usize>) -> Located {
        Located { fault: self, span }
    }

    pub fn explain(self, shown: &str) -> Error {
        let shown = quoted(shown);
        let (cause, remedy) = match self {
            Self::Unreadable => (
                format!("cannot read {shown} as a number"),
                "Write decimals (0.70, 6.5e-3), percentages (96.8%) or arithmetic (5/7, (3 + \
                 √5)/2), and _ for a cell that is not given. A name needs an equals sign, as in \
                 λ1 = 40.",
            ),
            Self::Abridged => (
                format!("{shown} stands for numbers that are left out"),
                "Give every number. Print the whole array before you copy it.",
            ),
            Self::NeverClosed => {
                ("a bracket is opened and never closed".into(), "Close it, or remove it.")
            }
            Self::NeverOpened => {
                ("a bracket is closed that was never opened".into(), "Open it, or remove it.")
            }
            Self::EmptyCell => (
                "there is no cell between two commas".into(),
                "Write _ for a cell that is not given.",
            ),
            Self::Ragged { row, found, first } => (
                format!(
                    "the rows are ragged: row {row} has {}, but row 1 has {first}",
                    counted(found, "cell")
                ),
                "Give every row the same number of cells. Rows end at a line break or a semicolon.",
            ),
            Self::DecimalCommas => (
                format!("{shown} seems to use decimal commas"),
                "Write decimals with a point, as in 1.73 2.0, so that a comma can only separate \
                 cells.",
            ),
            Self::AboveOrBelow => (
                format!(
                    "{shown} is ambiguous: what follows the division could be above or below \
                     the line"
                ),
                "Add brackets, as in 1/(2√3) or (1/2)√3.",
            ),
            Self::Bullets => (
                format!("{shown} is ambiguous: its dashes could be bullets or minus signs"),
                "Remove bullets, and close up a minus sign to its number.",
            ),
            Self::LetterOrExponent => (
                format!("{shown} is ambiguous: its e could be the unknown or a power of ten"),
                "Use another letter for the unknown, such as λ or x.",
            ),
            Self::EitherSign => (
                format!("{shown} is ambiguous: its ± stands for two different answers"),
                "Choose the signs. A ± may stand before a whole vector, or between two \
                 eigenvalues.",
            ),
            Self::Disagrees => (
                format!("{shown} gives two different values for one thing"),
                "Keep the one that you mean, or put a comma between two cells.",
            ),
            Self::Unplaced => (
                format!("cannot tell which number of {shown} belongs where"),
                "Name each number once, as in λ1 = 40, λ2 = 10, or give the numbers alone and \
                 in order, with a semicolon after each row of a matrix.",
            ),
            Self::Rivals => (
                format!("{shown} has more than one number that could be the answer"),
                "Give the answer alone, or name each value, as in PC1 = 80%, PC2 = 20%.",
            ),
            Self::Unworked => (
                format!("{shown} is working, with no result"),
                "Work it out, and write the result last, after an equals sign.",
            ),
            Self::NotAlone => (
                format!("{shown} holds more than one polynomial or equation"),
                "Give the polynomial alone, as in λ^2 - 50λ + 400 = 0.",
            ),
            Self::DivisionByZero => (format!("{shown} divides by zero"), "Check the denominator."),
            Self::NegativeRoot => (
                format!("{shown} takes the square root of a negative number"),
                "Check the signs under the root: a symmetric matrix has only real eigenvalues.",
            ),
            Self::Complex => (
                format!("{shown} has an imaginary part"),
                "Give real numbers: a symmetric matrix has only real eigenvalues.",
            ),
            Self::OutOfRange => (
                format!("{shown} is too large to hold: it overflows"),
                "Keep numbers below 1e308 in size.",
            ),
            Self::TooDeep => (
                format!("{shown} is nested more than {DEEPEST} deep, which is the limit"),
                "Simplify the expression.",
            ),
            Self::TooLong => (
                format!("{shown} takes more arithmetic than the limit allows"),
                "Simplify the expression.",
            ),
        };
        Error::new(cause, remedy)
    }
}
