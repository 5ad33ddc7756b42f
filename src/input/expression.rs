//! Evaluates the arithmetic allowed in a cell, such as `(3+√5)/2`, by recursive descent.

use crate::error::Error;
use crate::words::quoted;

const DEEPEST: usize = 32;

/// A value, and how far the rounding of the decimals written in it could have moved it.
#[derive(Clone, Copy)]
pub struct Evaluated {
    pub value: f64,
    pub doubt: f64,
}

#[derive(Clone, Copy)]
pub enum Fault {
    Unreadable,
    Ambiguous,
    DivisionByZero,
    NegativeRoot,
    OutOfRange,
    TooDeep,
}

type Parsed = Result<Evaluated, Fault>;

pub fn evaluate(text: &str) -> Parsed {
    let mut parser = Parser { rest: text, depth: 0 };
    let result = parser.sum()?;
    if parser.rest.is_empty() { Ok(result) } else { Err(Fault::Unreadable) }
}

/// The place value of the last digit of a plain number; `None` for anything else.
pub fn last_digit(number: &str) -> Option<f64> {
    number.parse::<f64>().ok()?;
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let power = exponent.parse::<f64>().ok()? - decimals as f64;
    Some(10_f64.powi(power.clamp(-307.0, 307.0) as i32))
}

fn checked(value: f64, doubt: f64) -> Parsed {
    match value.is_finite() && (2.0 * doubt).is_finite() {
        true => Ok(Evaluated { value, doubt }),
        false => Err(Fault::OutOfRange),
    }
}

fn power(base: Evaluated, exponent: f64) -> Parsed {
    if base.value < 0.0 && exponent.fract() != 0.0 {
        return Err(Fault::NegativeRoot);
    }
    if base.value == 0.0 && exponent < 0.0 {
        return Err(Fault::DivisionByZero);
    }
    let value = base.value.powf(exponent);
    checked(value, ((base.value.abs() + base.doubt).powf(exponent) - value.abs()).abs())
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn eat(&mut self, tokens: &[&str]) -> bool {
        let after = tokens.iter().find_map(|token| self.rest.strip_prefix(token));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn deeper(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == DEEPEST {
            return Err(Fault::TooDeep);
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    fn sum(&mut self) -> Parsed {
        let mut total = self.product()?;
        while self.rest.starts_with(['+', '-']) {
            let term = self.product()?;
            total = checked(total.value + term.value, total.doubt + term.doubt)?;
        }
        Ok(total)
    }

    fn product(&mut self) -> Parsed {
        let mut a = self.signed()?;
        let mut after_division = false;
        loop {
            let side_by_side = self.rest.starts_with(['√', '(', 's']);
            if side_by_side && after_division {
                return Err(Fault::Ambiguous);
            }
            after_division = self.eat(&["/", "÷"]);
            if !(after_division || side_by_side || self.eat(&["*", "×", "·"])) {
                return Ok(a);
            }
            let b = self.signed()?;
            let spread = a.doubt * b.value.abs() + b.doubt * a.value.abs();
            a = match after_division {
                true if b.value == 0.0 => return Err(Fault::DivisionByZero),
                true => checked(a.value / b.value, spread / b.value.abs() / b.value.abs())?,
                false => checked(a.value * b.value, spread)?,
            };
        }
    }

    fn signed(&mut self) -> Parsed {
        let sign = if self.rest.starts_with('-') { -1.0 } else { 1.0 };
        self.eat(&["-", "+"]);
        let again = self.rest.starts_with(['-', '+']);
        let size = if again { self.deeper(Self::signed)? } else { self.raised()? };
        checked(sign * size.value, size.doubt)
    }

    fn raised(&mut self) -> Parsed {
        let base = self.atom()?;
        if self.eat(&["²"]) {
            power(base, 2.0)
        } else if self.eat(&["^", "**"]) {
            power(base, self.deeper(Self::signed)?.value)
        } else {
            Ok(base)
        }
    }

    fn atom(&mut self) -> Parsed {
        if self.eat(&["√", "sqrt"]) {
            let bracketed = self.rest.starts_with('(');
            return power(
                if bracketed { self.atom()? } else { self.deeper(Self::signed_atom)? },
                0.5,
            );
        }
        if self.eat(&["("]) {
            let inside = self.deeper(Self::sum)?;
            return if self.eat(&[")"]) { Ok(inside) } else { Err(Fault::Unreadable) };
        }
        self.number()
    }

    fn signed_atom(&mut self) -> Parsed {
        let sign = if self.eat(&["-"]) { -1.0 } else { 1.0 };
        let size = self.atom()?;
        checked(sign * size.value, size.doubt)
    }

    fn number(&mut self) -> Parsed {
        let start = self.rest;
        self.rest = start.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        if self.eat(&["e", "E"]) {
            self.eat(&["+", "-"]);
            self.rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        }
        let text = &start[..start.len() - self.rest.len()];
        let value = text.parse().map_err(|_| Fault::Unreadable)?;
        checked(value, last_digit(text).filter(|&digit| digit < 1.0).unwrap_or(0.0) / 2.0)
    }
}

impl Fault {
    pub fn explain(self, cell: &str) -> Error {
        let cell = quoted(cell);
        match self {
            Self::Unreadable => Error::new(
                format!("cannot read {cell} as a number"),
                "A cell may be a decimal (0.70, .69, 6.5e+00, -1.3), a percentage (96.8%), an \
                 expression without spaces (5/7, -3/sqrt(2), (3+√5)/2), or _ for not given.",
            ),
            Self::Ambiguous => Error::new(
                format!(
                    "{cell} is ambiguous: what follows the division could be above or below the \
                     line"
                ),
                "Add brackets, as in 1/(2√3) or (1/2)√3.",
            ),
            Self::DivisionByZero => {
                Error::new(format!("{cell} divides by zero"), "Check the denominator.")
            }
            Self::NegativeRoot => Error::new(
                format!("{cell} takes the square root of a negative number"),
                "Check the signs under the root: a symmetric matrix has only real eigenvalues.",
            ),
            Self::OutOfRange => Error::new(
                format!("{cell} is too large to hold: it overflows"),
                "Keep numbers below 1e308 in size.",
            ),
            Self::TooDeep => Error::new(
                format!("{cell} is nested more than {DEEPEST} deep, which is the limit"),
                "Simplify the expression.",
            ),
        }
    }
}
