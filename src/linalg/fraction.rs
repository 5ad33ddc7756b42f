//! An exact fraction that survives overflow.

use std::ops::{Add, Div, Mul, Rem, Sub};

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, FromPrimitive, Num, One, Zero};

/// An exact rational number. Like a float's NaN, a result that does not fit is *lost*, and so is
/// everything computed from it. The generic stages can therefore run unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction(Option<Ratio<i128>>);

impl Fraction {
    const LOST: Self = Self(None);

    pub fn whole(value: i128) -> Self {
        Self(Some(Ratio::from_integer(value)))
    }

    /// The fraction that somebody typed to get this float: a short decimal, or a ratio like 1/3.
    pub fn recover(value: f64) -> Self {
        let decimal = (0..=9).map(|places| 10_f64.powi(places));
        let mut denominators = decimal.chain((3..1000).map(f64::from));
        let found = denominators.find_map(|denominator| {
            let numerator = (value * denominator).round();
            (numerator.abs() < 1e13 && numerator / denominator == value)
                .then(|| Ratio::new(numerator as i128, denominator as i128))
        });
        Self(found)
    }

    /// The numerator and the positive denominator, in lowest terms, unless the value is lost.
    pub fn parts(self) -> Option<(i128, i128)> {
        self.0.map(Ratio::into_raw)
    }

    /// Whether it is short enough to be worth writing on a blackboard.
    pub fn is_tidy(self) -> bool {
        self.parts().is_some_and(|(top, bottom)| top.abs().max(bottom) < 1_000_000_000_000)
    }

    pub fn to_f64(self) -> f64 {
        self.parts().map_or(f64::NAN, |(top, bottom)| top as f64 / bottom as f64)
    }
}

macro_rules! checked_operator {
    ($operator:ident, $method:ident, $checked:ident) => {
        impl $operator for Fraction {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.zip(other.0).and_then(|(a, b)| a.$checked(&b)))
            }
        }
    };
}

checked_operator!(Add, add, checked_add);
checked_operator!(Sub, sub, checked_sub);
checked_operator!(Mul, mul, checked_mul);
checked_operator!(Div, div, checked_div);

impl Rem for Fraction {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        self - other * Self((self / other).0.map(|quotient| quotient.trunc()))
    }
}

impl Zero for Fraction {
    fn zero() -> Self {
        Self::whole(0)
    }

    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }
}

impl One for Fraction {
    fn one() -> Self {
        Self::whole(1)
    }
}

impl Num for Fraction {
    type FromStrRadixErr = num_rational::ParseRatioError;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        Ratio::from_str_radix(text, radix).map(|ratio| Self(Some(ratio)))
    }
}

impl FromPrimitive for Fraction {
    fn from_i64(value: i64) -> Option<Self> {
        Some(Self::whole(value.into()))
    }

    fn from_u64(value: u64) -> Option<Self> {
        Some(Self::whole(value.into()))
    }

    fn from_f64(value: f64) -> Option<Self> {
        Some(Self::recover(value)).filter(|fraction| *fraction != Self::LOST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_numbers_are_recovered() {
        assert_eq!(Fraction::recover(2.01).parts(), Some((201, 100)));
        assert_eq!(Fraction::recover(-1.0 / 3.0).parts(), Some((-1, 3)));
        assert_eq!(Fraction::recover(2f64.sqrt()).parts(), None);
    }

    #[test]
    fn overflow_is_lost_and_stays_lost() {
        let huge = Fraction::whole(i128::MAX / 2);
        assert_eq!((huge * huge - huge).parts(), None);
        assert_eq!((huge / Fraction::zero()).parts(), None);
    }
}
