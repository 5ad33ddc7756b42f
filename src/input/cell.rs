//! One written number, with the precision it was written to.

use super::expression;
use crate::error::Result;

/// A number as its author wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub text: String,
    pub value: f64,
    /// The place value of the last digit: 0.01 for `0.70`, and 0 for an exact expression.
    pub digit: f64,
    /// How far the rounding of any decimals inside an expression could have moved it.
    pub doubt: f64,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `4` or `4.`, which says little about how precise it is.
    Whole,
    Decimal,
    /// `96.8%`. The value and digit are those of the fraction.
    Percent,
    Expression,
}

impl Cell {
    /// Reads a cell; `_` stands for one that is not given.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        if !text.is_empty() && text.chars().all(|c| c == '_') {
            return Ok(None);
        }
        let plain = text.replace(['−', '–'], "-");
        let (body, per) = plain.strip_suffix('%').map_or((&*plain, 1.0), |body| (body, 100.0));
        let read = expression::evaluate(body).map_err(|fault| fault.explain(text))?;
        let (form, digit) = match expression::last_digit(body) {
            Some(digit) if per > 1.0 => (Form::Percent, digit),
            Some(digit) if digit == 1.0 && !body.contains(['e', 'E']) => (Form::Whole, digit),
            Some(digit) => (Form::Decimal, digit),
            None if per > 1.0 => (Form::Percent, 0.0),
            None => (Form::Expression, 0.0),
        };
        let doubt = if digit == 0.0 { read.doubt / per } else { 0.0 };
        Ok(Some(Self {
            text: text.to_string(),
            value: read.value / per,
            digit: digit / per,
            doubt,
            form,
        }))
    }

    /// How many significant digits it shows. An exact expression counts as plenty.
    pub fn figures(&self) -> u32 {
        let digits = (self.value.abs() / self.digit).round();
        if self.digit == 0.0 { 6 } else { digits.max(1.0).log10() as u32 + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_keeps_its_precision() {
        let cases = [
            ("0.70", 0.7, 0.01),
            ("0.7", 0.7, 0.1),
            (".69", 0.69, 0.01),
            ("4.", 4.0, 1.0),
            ("6.5e+00", 6.5, 0.1),
            ("1.20E-3", 0.0012, 1e-5),
            ("−1.3", -1.3, 0.1),
            ("96.8%", 0.968, 0.001),
            ("5/7", 5.0 / 7.0, 0.0),
            ("-3/sqrt(2)", -3.0 / 2f64.sqrt(), 0.0),
            ("(3+√5)/2", 2.618033988749895, 0.0),
            ("2√5/5", 0.8944271909999159, 0.0),
            ("-2^2", -4.0, 0.0),
            ("2.33/2", 1.165, 0.0),
        ];
        for (text, value, digit) in cases {
            let cell = Cell::parse(text).unwrap().unwrap();
            assert!((cell.value - value).abs() < 1e-14, "{text}: {cell:?}");
            assert!((cell.digit - digit).abs() < 1e-14, "{text}: {cell:?}");
        }
        assert_eq!(Cell::parse("_"), Ok(None));
        assert_eq!(Cell::parse("2.33/2").unwrap().unwrap().doubt, 0.0025);
    }

    #[test]
    fn faults_name_their_cause() {
        let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        assert!(Cell::parse(&nested(32)).is_ok());
        let cases = [
            ("1/0", "divides by zero"),
            ("sqrt(-1)", "root of a negative"),
            ("1e999", "too large"),
            ("NaN", "cannot read"),
            ("inf", "cannot read"),
            ("1.2.3", "cannot read"),
            ("1/2√3", "ambiguous"),
            (&nested(33), "32 deep"),
            (&"-".repeat(100_000), "32 deep"),
        ];
        for (text, cause) in cases {
            assert!(Cell::parse(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn arbitrary_text_is_finite_or_refused() {
        let pieces = "0 1 7 99 . e E + - − * / ^ ( ) √ sqrt % _ , x é \0 1e308 ² ×";
        let pieces: Vec<&str> = pieces.split(' ').collect();
        let mut random = fastrand::Rng::with_seed(11);
        let mut read = 0;
        for _ in 0..50_000 {
            let text: String =
                (0..random.u8(..9)).map(|_| *random.choice(&pieces).unwrap()).collect();
            if let Ok(Some(cell)) = Cell::parse(&text) {
                assert!(
                    cell.value.is_finite() && cell.digit.is_finite() && cell.digit >= 0.0,
                    "{text}"
                );
                read += 1;
            }
        }
        assert!(read > 1000);
    }
}
