//! Arithmetic on one number, which keeps its precision and a tidy way to show it.

use std::f64::consts::PI;

use super::fault::Fault;
use crate::input::{Cell, NumberForm};

/// Past this many bytes an expression is shown by its value.
const LONGEST_TEXT: usize = 60;
/// The largest power of ten that a float holds.
const LARGEST_POWER: f64 = 307.0;

#[derive(Clone, Debug)]
pub struct Term {
    text: String,
    pub value: f64,
    /// How far the rounding of the decimals written in it could have moved it.
    doubt: f64,
    /// As in [`Cell`]: 0 once any arithmetic has been done.
    digit: f64,
    form: NumberForm,
    binding: Precedence,
}

/// How tightly its text holds together, which decides where brackets are needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Sum,
    Product,
    /// `1/x`.
    Reciprocal,
    Power,
    /// `10^3` or `1.0e+03`, which only moves the decimal point.
    Ten(i32),
    Atom,
    /// The unwritten 1 or 0 of a polynomial or a diagonal matrix.
    Implied,
}

type TermResult = Result<Term, Fault>;

impl Term {
    /// A number in plain ASCII, such as `0.70` or `6.5e+00`.
    pub fn literal(text: &str) -> TermResult {
        let value = text.parse().map_err(|_| Fault::Unreadable)?;
        let (mantissa, exponent) = split_exponent(text);
        let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let digit = power_of_ten(exponent.unwrap_or(0.0) - decimals as f64);
        let form = if digit == 1.0 && exponent.is_none() {
            NumberForm::Whole
        } else {
            NumberForm::Decimal
        };
        let binding = match exponent {
            Some(exponent) if ["1", "1.0"].contains(&mantissa) => Precedence::Ten(exponent as i32),
            _ => Precedence::Atom,
        };
        let doubt = if digit < 1.0 { digit / 2.0 } else { 0.0 };
        Ok(Self { digit, form, ..Self::worked(text.into(), binding, value, doubt)? })
    }

    pub fn implied(value: u8) -> Self {
        let text = value.to_string();
        Self {
            text,
            value: value.into(),
            doubt: 0.0,
            digit: 0.0,
            form: NumberForm::Expression,
            binding: Precedence::Implied,
        }
    }

    fn worked(text: String, binding: Precedence, value: f64, doubt: f64) -> TermResult {
        if !(value.is_finite() && (2.0 * doubt).is_finite()) {
            return Err(Fault::OutOfRange);
        }
        let term = Self { text, value, doubt, digit: 0.0, form: NumberForm::Expression, binding };
        Ok(if term.text.len() > LONGEST_TEXT { term.shown_by_value() } else { term })
    }

    pub fn into_cell(self) -> Cell {
        let doubt = if self.digit == 0.0 { self.doubt } else { 0.0 };
        Cell { text: self.text, value: self.value, digit: self.digit, doubt, form: self.form }
    }

    pub fn is_percent(&self) -> bool {
        self.form == NumberForm::Percent
    }

    /// Whether the two could be one number, each rounded as it is written.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let slack = |term: &Self| term.digit.max(2.0 * term.doubt).max(1e-9 * term.value.abs());
        (self.value - other.value).abs() < slack(self).max(slack(other))
            || self.value == other.value
    }

    fn is_implied(&self, value: f64) -> bool {
        self.binding == Precedence::Implied && self.value == value
    }

    /// For arithmetic that the author did not write, such as multiplying out a polynomial.
    pub fn shown_by_value(self) -> Self {
        if self.digit > 0.0 && self.text.len() <= LONGEST_TEXT
            || self.binding == Precedence::Implied
        {
            return self;
        }
        let rounded: f64 = format!("{:.9e}", self.value + 0.0).parse().unwrap_or(self.value);
        let text = format!("{rounded:?}");
        Self {
            text: text.strip_suffix(".0").unwrap_or(&text).into(),
            binding: Precedence::Atom,
            ..self
        }
    }

    /// In round brackets, where a number no longer counts as rounded to its last digit.
    pub fn bracketed(self) -> Self {
        let form = if self.is_percent() { NumberForm::Percent } else { NumberForm::Expression };
        Self { digit: 0.0, form, ..self }
    }

    /// Its text, in brackets unless it binds at least this tightly.
    fn operand(&self, least: Precedence) -> String {
        let is_signed = self.text.starts_with('-') && least > Precedence::Sum;
        if self.binding < least || is_signed {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    /// As the first factor of a product, where a minus sign needs no brackets.
    fn factor(&self) -> String {
        if self.binding == Precedence::Sum { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn negated(self) -> Self {
        if self.is_implied(0.0) {
            return self;
        }
        let factor = self.factor();
        let text = factor.strip_prefix('-').map_or_else(|| format!("-{factor}"), str::to_string);
        let binding = match self.binding {
            Precedence::Sum | Precedence::Reciprocal => Precedence::Product,
            Precedence::Ten(_) => Precedence::Power,
            other => other,
        };
        Self { text, value: -self.value, binding, ..self }
    }

    pub fn percent(self) -> Self {
        let text =
            if self.digit > 0.0 { self.text.clone() } else { self.operand(Precedence::Atom) } + "%";
        let (value, doubt, digit) = (self.value / 100.0, self.doubt / 100.0, self.digit / 100.0);
        Self { text, value, doubt, digit, form: NumberForm::Percent, binding: Precedence::Power }
    }

    pub fn plus(&self, other: &Self) -> TermResult {
        if self.is_implied(0.0) || other.is_implied(0.0) {
            return Ok(if self.is_implied(0.0) { other } else { self }.clone());
        }
        let text = match other.text.strip_prefix('-') {
            Some(size) => format!("{} - {size}", self.text),
            None => format!("{} + {}", self.text, other.text),
        };
        let sum = Self::worked(
            text,
            Precedence::Sum,
            self.value + other.value,
            self.doubt + other.doubt,
        )?;
        Ok(Self {
            form: if self.is_percent() && other.is_percent() {
                NumberForm::Percent
            } else {
                sum.form
            },
            ..sum
        })
    }

    fn spread(&self, other: &Self) -> f64 {
        self.doubt * other.value.abs() + other.doubt * self.value.abs()
    }

    pub fn times(&self, other: &Self) -> TermResult {
        let (value, doubt) = (self.value * other.value, self.spread(other));
        for (a, b) in [(self, other), (other, self)] {
            match a.binding {
                Precedence::Implied if a.value == 0.0 => return Ok(a.clone()),
                Precedence::Implied if a.value < 0.0 => return Ok(b.clone().negated()),
                Precedence::Implied => return Ok(b.clone()),
                Precedence::Ten(power)
                    if b.digit > 0.0 && !b.is_percent() && b.binding != Precedence::Implied =>
                {
                    return b.shifted(power);
                }
                _ => {}
            }
        }
        let text = match self.text.strip_prefix('-').unwrap_or(&self.text).strip_prefix('1') {
            // 1/√10 times 3 is 3/√10, and 1 times anything is itself.
            Some(rest) if rest.is_empty() || self.binding == Precedence::Reciprocal => {
                let signed = if self.text.starts_with('-') {
                    other.clone().negated()
                } else {
                    other.clone()
                };
                signed.factor() + rest
            }
            _ if other.text == "1" => self.factor(),
            _ if other.text.starts_with('√') && self.binding == Precedence::Atom => {
                self.factor() + &other.text
            }
            _ => format!("{}×{}", self.factor(), other.operand(Precedence::Product)),
        };
        Self::worked(text, Precedence::Product, value, doubt)
    }

    /// A written number times a power of ten, which is as precise as it was.
    fn shifted(&self, power: i32) -> TermResult {
        if self.text == "0" {
            return Ok(self.clone());
        }
        let (mantissa, exponent) = split_exponent(&self.text);
        let exponent = exponent.unwrap_or(0.0) + f64::from(power);
        let shifted = Self::literal(&format!("{mantissa}e{exponent}"))?;
        Ok(Self { doubt: self.doubt * power_of_ten(power.into()), ..shifted })
    }

    pub fn over(&self, other: &Self) -> TermResult {
        if other.value == 0.0 {
            return Err(Fault::DivisionByZero);
        }
        let binding = if self.text.trim_start_matches('-') == "1" {
            Precedence::Reciprocal
        } else {
            Precedence::Product
        };
        let text = format!("{}/{}", self.factor(), other.operand(Precedence::Power));
        let doubt = self.spread(other) / other.value.abs() / other.value.abs();
        Self::worked(text, binding, self.value / other.value, doubt)
    }

    pub fn raised(&self, exponent: &Self) -> TermResult {
        let is_whole = exponent.value.fract() == 0.0;
        let shown =
            if is_whole { exponent.value.to_string() } else { exponent.operand(Precedence::Atom) };
        let binding = if self.text == "10" && is_whole {
            Precedence::Ten(exponent.value as i32)
        } else {
            Precedence::Power
        };
        self.power(exponent.value, format!("{}^{shown}", self.operand(Precedence::Atom)), binding)
    }

    pub fn pi() -> Self {
        Self { text: "π".into(), value: PI, binding: Precedence::Atom, ..Self::implied(1) }
    }

    /// An angle of more than a turn is in degrees, even with no sign for them.
    pub fn trigonometric(&self, is_cosine: bool, is_in_degrees: bool) -> TermResult {
        let is_in_degrees = is_in_degrees || (self.digit > 0.0 && self.value.abs() > 2.0 * PI);
        let (unit, sign) = if is_in_degrees { (PI / 180.0, "°") } else { (1.0, "") };
        let (sine, cosine) = (self.value * unit).sin_cos();
        let (name, value, slope) =
            if is_cosine { ("cos", cosine, sine) } else { ("sin", sine, cosine) };
        let doubt = self.doubt.max(self.digit / 2.0) * unit;
        let text = format!("{name}({}{sign})", self.text);
        Self::worked(text, Precedence::Atom, value, doubt * (slope.abs() + doubt))
    }

    pub fn root(&self) -> TermResult {
        self.power(0.5, format!("√{}", self.operand(Precedence::Atom)), Precedence::Power)
    }

    fn power(&self, exponent: f64, text: String, binding: Precedence) -> TermResult {
        if self.value < 0.0 && exponent.fract() != 0.0 {
            return Err(Fault::NegativeRoot);
        }
        if self.value == 0.0 && exponent < 0.0 {
            return Err(Fault::DivisionByZero);
        }
        let value = self.value.powf(exponent);
        let doubt = ((self.value.abs() + self.doubt).powf(exponent) - value.abs()).abs();
        Self::worked(text, binding, value, doubt)
    }
}

fn split_exponent(number: &str) -> (&str, Option<f64>) {
    number
        .split_once(['e', 'E'])
        .map_or((number, None), |(mantissa, exponent)| (mantissa, exponent.parse().ok()))
}

fn power_of_ten(power: f64) -> f64 {
    10_f64.powi(power.clamp(-LARGEST_POWER, LARGEST_POWER) as i32)
}
