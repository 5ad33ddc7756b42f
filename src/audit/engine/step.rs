//! What the engine is told about a step.

use std::fmt::Debug;

use crate::linalg::Matrix;

/// A step's name. Every step comes after those that its right rules take as inputs.
pub trait Step: Copy + Ord + 'static {
    /// A legal way of writing an answer that differs from the method's own.
    type Convention: Copy + Debug;
}

/// The value of any step. A list or a vector is one row, and a number is one cell.
pub type Value = Matrix<f64>;

/// How a written answer is compared with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Cells,
    /// Cells that mirror each other, and are rounded together.
    Symmetric,
    /// Cells in different units, each this power higher than the last.
    Terms(i32),
    /// Any positive multiple is as good.
    Direction,
    /// A direction and a length, which are judged apart.
    Vector,
    /// Never rounded.
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nature {
    pub metric: Metric,
    /// The step's value grows with this power of the unit.
    pub power: i32,
    /// The size of the problem's numbers, which stands in for the unit they were measured in.
    pub unit: f64,
}

impl Nature {
    pub fn power_at(&self, cell: usize) -> i32 {
        match self.metric {
            Metric::Terms(rise) => self.power + rise * cell as i32,
            _ => self.power,
        }
    }

    /// The size of the terms that a cell is worked out from, even if they cancel.
    pub fn typical_at(&self, cell: usize) -> f64 {
        self.unit.powi(self.power_at(cell))
    }

    pub fn is_directed(&self) -> bool {
        matches!(self.metric, Metric::Direction | Metric::Vector)
    }
}

/// A set of the choices that a problem leaves to its author, a bit for each, the most usual first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices(pub u8);

impl Choices {
    pub const ANY: Self = Self(u8::MAX);

    pub fn and(self, other: Self) -> Option<Self> {
        Some(Self(self.0 & other.0)).filter(|shared| shared.0 != 0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.and(other).is_some()
    }

    pub fn covers(self, other: Self) -> bool {
        self.or(other) == self
    }

    /// Lower for a set that holds a more usual choice.
    pub fn rank(self) -> u32 {
        self.0.trailing_zeros()
    }

    pub fn most_usual(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }
}
