//! Written cells lined up against the value of one step.

use super::Convention;
use super::envelope::comparable;
use super::node::Node;
use super::reading::Value;
use crate::linalg::vector::{largest, length};

/// Agreement beyond ten digits is never demanded.
const NOISE: f64 = 1e-10;
/// An answer this near is at worst close: single-precision software gets no nearer.
const SINGLE_PRECISION: f64 = 3e-7;

/// One way to read an answer, or one column of it.
#[derive(Clone, Debug)]
pub struct Claim {
    pub node: Node,
    pub shape: Shape,
    pub slots: Vec<Slot>,
    /// What the written numbers were multiplied by to get the slots' values: −1 for the opposite
    /// sign, 0.01 for percentages.
    pub factor: f64,
    pub conventions: Vec<Convention>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Exactly(usize, usize),
    /// A list that may stop early.
    AtLeast(usize),
}

/// One written cell.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// Its row and column as written.
    pub written_at: (usize, usize),
    /// Its position among the cells of the step's value.
    pub index: usize,
    pub value: f64,
    /// The place value of its last digit; zero if it is exact.
    pub digit: f64,
    pub doubt: f64,
    /// Its significant digits.
    pub figures: u32,
}

/// How much of a difference is allowed.
#[derive(Clone, Copy)]
pub enum Allowance<'a> {
    /// Half the last printed digit.
    Printing,
    /// That, truncation, and this envelope.
    Rounding(&'a Value),
}

impl Claim {
    pub fn times(mut self, factor: f64) -> Self {
        for slot in &mut self.slots {
            slot.value *= factor;
            slot.digit *= factor.abs();
            slot.doubt *= factor.abs();
        }
        Self { factor: self.factor * factor, ..self }
    }

    pub fn with(mut self, convention: Convention) -> Self {
        self.conventions.push(convention);
        self
    }

    /// The precision that the author was working to.
    pub fn digit(&self) -> f64 {
        let printed = self.slots.iter().map(|slot| slot.digit).filter(|&digit| digit > 0.0);
        printed.reduce(f64::min).unwrap_or(0.0)
    }

    pub fn size(&self) -> f64 {
        self.slots.iter().fold(0.0, |most, slot| slot.value.abs().max(most))
    }

    pub fn has_shape_of(&self, value: &Value) -> bool {
        match self.shape {
            Shape::Exactly(rows, columns) => value.shape() == (rows, columns),
            Shape::AtLeast(count) => value.rows() == 1 && value.columns() >= count,
        }
    }

    pub fn admits(&self, value: &Value, allowance: Allowance) -> bool {
        self.has_shape_of(value)
            && self.misses(value, allowance).next().is_none()
            && self.has_length_of(value, allowance)
    }

    /// The cells that `value` does not account for. It must have the claim's shape.
    pub fn misses<'a>(
        &'a self,
        value: &'a Value,
        allowance: Allowance<'a>,
    ) -> impl Iterator<Item = &'a Slot> {
        let (scale, reach) = self.scale(value, allowance);
        let noise = self.noise(value) * scale;
        self.slots.iter().filter(move |slot| {
            let (low, high) = slot.range(allowance, reach, noise);
            scale <= 0.0 || !(low..=high).contains(&(scale * value.cells()[slot.index]))
        })
    }

    /// `value` at the author's scale, which differs only for a direction.
    pub fn rescaled(&self, value: &Value) -> Value {
        let scale =
            if self.has_shape_of(value) { self.scale(value, Allowance::Printing).0 } else { 1.0 };
        value.scaled(if scale == 0.0 { 1.0 } else { scale.abs() })
    }

    /// The largest difference between a written cell and `value`.
    pub fn gap(&self, value: &Value) -> f64 {
        if !self.has_shape_of(value) {
            return f64::INFINITY;
        }
        let value = self.rescaled(value);
        self.slots
            .iter()
            .fold(0.0, |most, slot| (slot.value - value.cells()[slot.index]).abs().max(most))
    }

    /// The coefficients of a polynomial differ in scale; any other value's cells share one.
    fn noise(&self, value: &Value) -> f64 {
        if self.node == Node::Characteristic { 0.0 } else { NOISE * largest(value.cells()) }
    }

    /// What to multiply `value` by, and its envelope, to compare them with the written cells.
    ///
    /// Each cell of a direction allows a range of multiples. If the ranges overlap, any multiple
    /// in the overlap fits. If not, the cell that the author set to 1, or else the largest, decides.
    fn scale(&self, value: &Value, allowance: Allowance) -> (f64, f64) {
        if !matches!(self.node, Node::Direction(_)) {
            return (1.0, 1.0);
        }
        let unit = comparable(self.node, value);
        let weight = |slot: &Slot| unit.cells()[slot.index];
        let telling = || self.slots.iter().filter(|slot| weight(slot).abs() > 1e-9);
        let importance = |slot: &&Slot| {
            weight(slot).abs() + f64::from(slot.value.abs() == 1.0 && weight(slot).abs() > 0.1)
        };
        let Some(anchor) = telling().max_by(|a, b| importance(a).total_cmp(&importance(b))) else {
            return (1.0, 1.0);
        };
        let reach = length(&self.slots.iter().map(|slot| slot.value).collect::<Vec<_>>());
        let (low, high) = telling().fold((0.0, f64::INFINITY), |(low, high): (f64, f64), slot| {
            let (from, to) = slot.range(allowance, reach, 0.0);
            let (from, to) = (from / weight(slot), to / weight(slot));
            (low.max(from.min(to)), high.min(from.max(to)))
        });
        let anchored = anchor.value / weight(anchor);
        let margin = (high - low) / 1000.0;
        let scale = if low < high && reach > 0.0 {
            anchored.clamp(low + margin, high - margin)
        } else {
            anchored
        };
        (scale / length(value.cells()), reach)
    }

    /// However uncertain its direction, a unit vector's length is known.
    fn has_length_of(&self, value: &Value, allowance: Allowance) -> bool {
        let complete =
            matches!(self.node, Node::Unit(_)) && self.slots.len() == value.cells().len();
        if !complete || matches!(allowance, Allowance::Printing) {
            return true;
        }
        let written: Vec<f64> = self.slots.iter().map(|slot| slot.value).collect();
        let digits: Vec<f64> = self.slots.iter().map(|slot| slot.digit).collect();
        let expected = length(value.cells());
        (length(&written) - expected).abs() <= 0.05 * expected + 12.0 * length(&digits).min(0.015)
    }
}

impl Slot {
    /// The values that this cell could stand for.
    fn range(&self, allowance: Allowance, reach: f64, noise: f64) -> (f64, f64) {
        let half = self.digit / 2.0 + noise + NOISE * self.value.abs();
        let Allowance::Rounding(envelope) = allowance else {
            return (self.value - half, self.value + half);
        };
        let either_way = half
            + self.doubt
            + reach * envelope.cells()[self.index]
            + SINGLE_PRECISION * self.value.abs();
        // Chopping digits off moves a number towards zero. Nobody chops a one-digit whole number.
        let chopped = if self.digit >= 1.0 && self.figures < 2 { 0.0 } else { 0.499 * self.digit };
        let (below, above) = (f64::from(self.value <= 0.0), f64::from(self.value >= 0.0));
        (self.value - either_way - below * chopped, self.value + either_way + above * chopped)
    }
}
