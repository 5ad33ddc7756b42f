//! One written cell, and the values that it could stand for.

use super::tolerance::{MOST_CHOPPED, SINGLE_PRECISION};

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// Its row and column as written.
    pub written_at: (usize, usize),
    /// Its position among the cells of the step's value.
    pub index: usize,
    pub value: f64,
    /// The place value of its last digit; zero if it is exact.
    pub digit: f64,
    /// How far rounded decimals inside an expression could have moved it.
    pub doubt: f64,
}

impl Slot {
    pub fn times(self, factor: f64) -> Self {
        let (digit, doubt) = (self.digit * factor.abs(), self.doubt * factor.abs());
        Self { value: self.value * factor, digit, doubt, ..self }
    }

    /// The values that this cell could stand for.
    pub fn range(&self, leeway: Leeway) -> (f64, f64) {
        let half = self.digit / 2.0;
        if matches!(leeway, Leeway::Printing) {
            return (self.value - half, self.value + half);
        }
        let blur = self.doubt + SINGLE_PRECISION * self.value.abs();
        // Chopping digits off moves a number towards zero.
        let reach =
            |is_outward: bool| blur + if is_outward { MOST_CHOPPED * self.digit } else { half };
        (self.value - reach(self.value <= 0.0), self.value + reach(self.value >= 0.0))
    }
}

/// How much of a difference is allowed.
#[derive(Clone, Copy)]
pub enum Leeway<'a> {
    /// Half the last digit.
    Printing,
    /// That, chopping, and this much in each of the value's features.
    Drift(&'a [f64]),
}

impl Leeway<'_> {
    pub fn at(self, feature: usize) -> f64 {
        if let Self::Drift(drift) = self { drift[feature] } else { 0.0 }
    }
}
