//! Numbers as people write them.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    Decimals,
    Figures,
    Scientific,
    Chopped,
    /// More digits at some steps than at others, and no zeros after the last of them.
    Uneven,
    Fractions,
}

#[derive(Clone, Copy, Debug)]
pub enum Numeral {
    /// Digits, and the power of ten of the last.
    Rounded(i64, i32),
    Fraction(i64, i64),
}

impl Numeral {
    pub fn rounded(x: f64, place: i32, chops: bool) -> Self {
        // The nudge keeps 0.3 from being chopped as 0.2999….
        let digits = x / 10_f64.powi(place) + 1e-5_f64.copysign(x);
        Self::Rounded(if chops { digits.trunc() } else { digits.round() } as i64, place)
    }

    pub fn fraction(x: f64) -> Option<Self> {
        let is_whole = |x: f64| (x - x.round()).abs() < 1e-9;
        let below = (1..=400).find(|&below| is_whole(x * below as f64))?;
        Some(Self::Fraction((x * below as f64).round() as i64, below))
    }

    pub fn value(self) -> f64 {
        match self {
            Self::Rounded(digits, place) => digits as f64 * 10_f64.powi(place),
            Self::Fraction(above, below) => above as f64 / below as f64,
        }
    }

    pub fn half_digit(self) -> f64 {
        match self {
            Self::Rounded(_, place) => 10_f64.powi(place) / 2.0,
            Self::Fraction(..) => 0.0,
        }
    }

    /// Without final zeros: to a reader, 600 may have one figure.
    pub fn trimmed(self) -> Self {
        match self {
            Self::Rounded(digits, place) if digits != 0 && digits % 10 == 0 => {
                Self::Rounded(digits / 10, place + 1).trimmed()
            }
            Self::Fraction(whole, 1) if whole.abs() > 1 => Self::Rounded(whole, 0).trimmed(),
            other => other,
        }
    }

    pub fn figures(self) -> u32 {
        let count = |digits: i64| digits.abs().checked_ilog10().map_or(0, |log| log + 1);
        match self.trimmed() {
            Self::Rounded(digits, _) | Self::Fraction(digits, 1) => count(digits),
            Self::Fraction(above, below) => count(above) + count(below),
        }
    }

    /// Its text, with the point moved `shift` places to the right.
    pub fn spelt(self, habit: Habit, shift: i32) -> String {
        let zeros = |count: i32| "0".repeat(count.max(0) as usize);
        match if habit == Habit::Uneven { self.trimmed() } else { self } {
            Self::Fraction(0, _) => "0".into(),
            Self::Fraction(whole, 1) if shift >= 0 => format!("{whole}{}", zeros(shift)),
            Self::Fraction(above, below) => {
                format!("{above}{}/{below}{}", zeros(shift), zeros(-shift))
            }
            Self::Rounded(digits, place) => {
                let (x, place) = (Self::Rounded(digits, place + shift).value(), place + shift);
                if digits != 0 && (habit == Habit::Scientific || place.abs() > 9) {
                    format!("{x:.*e}", digits.abs().ilog10() as usize)
                } else if digits != 0 && place > 0 {
                    format!("{digits}{}", zeros(place))
                } else {
                    format!("{x:.*}", (-place).max(0) as usize)
                }
            }
        }
    }
}
