//! Written cells lined up against the value of one step.

use std::rc::Rc;

use super::pen::Pen;
use super::reading::Reading;
use super::slot::{Leeway, Slot};
use super::step::{Metric, Step, Value};
use super::tolerance::{CEILING, CEILING_DEGREES, ROUND_OFF};
use crate::linalg::vector::{degrees_between, dot, largest, length, normalised};

/// One way to read an answer, or one column of it.
#[derive(Clone)]
pub struct Claim<S: Step> {
    pub step: S,
    pub extent: Extent,
    pub slots: Vec<Slot>,
    /// How many cells of it are written as blanks.
    pub blanks: usize,
    /// What the written numbers were multiplied by to get the slots' values: −1 for the opposite
    /// sign, 0.01 for percentages.
    pub factor: f64,
    /// The size of the whole answer, if this is one part of it.
    pub whole_size: f64,
    pub conventions: Vec<S::Convention>,
    pub pen: Rc<Pen>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Exactly(usize, usize),
    /// A list that may stop early.
    AtLeast(usize),
}

/// What is compared of a value: its cells, and then a vector's length. A direction has length 1.
pub fn features(metric: Metric, value: &Value) -> Vec<f64> {
    let cells = value.cells();
    match metric {
        Metric::Direction => normalised(cells).unwrap_or_else(|| cells.to_vec()),
        Metric::Vector => [cells, &[length(cells)]].concat(),
        _ => cells.to_vec(),
    }
}

impl<S: Step> Claim<S> {
    pub fn times(mut self, factor: f64) -> Self {
        self.slots.iter_mut().for_each(|slot| *slot = slot.times(factor));
        Self { factor: self.factor * factor, whole_size: self.whole_size * factor.abs(), ..self }
    }

    pub fn with(mut self, convention: S::Convention) -> Self {
        self.conventions.push(convention);
        self
    }

    pub fn values(&self) -> Vec<f64> {
        self.slots.iter().map(|slot| slot.value).collect()
    }

    pub fn size(&self) -> f64 {
        largest(&self.values())
    }

    pub fn has_shape_of(&self, value: &Value) -> bool {
        match self.extent {
            Extent::Exactly(rows, columns) => value.shape() == (rows, columns),
            Extent::AtLeast(count) => value.rows() == 1 && value.columns() >= count,
        }
    }

    /// Whether the written cells could stand for `value`, which is a value for `reading`.
    pub fn admits(&self, reading: &Reading<S>, value: &Value, leeway: Leeway) -> bool {
        self.has_shape_of(value)
            && match reading.nature.metric {
                Metric::Direction => self.admits_direction(value, leeway),
                Metric::Vector => {
                    self.misses(reading, value, leeway).next().is_none()
                        && self.admits_length(value, leeway)
                }
                _ => self.misses(reading, value, leeway).next().is_none(),
            }
    }

    /// The cells that `value` does not account for. It must have the claim's shape and scale.
    pub fn misses<'a>(
        &'a self,
        reading: &'a Reading<S>,
        value: &'a Value,
        leeway: Leeway<'a>,
    ) -> impl Iterator<Item = &'a Slot> {
        let stretch = reading.stretch(value);
        let shared_size = reading.size_at(0);
        self.slots.iter().filter(move |slot| {
            let is_alone = matches!(reading.nature.metric, Metric::Terms(_));
            let size = if is_alone { reading.size_at(slot.index) } else { shared_size };
            let room = stretch * leeway.at(slot.index) + ROUND_OFF * size;
            let (low, high) = slot.range(leeway);
            !(low - room..=high + room).contains(&value.cells()[slot.index])
        })
    }

    /// Each cell allows a range of multiples of the direction, and the ranges must overlap.
    fn admits_direction(&self, value: &Value, leeway: Leeway) -> bool {
        let size = self.size();
        let Some(unit) = normalised(value.cells()).filter(|_| size > 0.0) else {
            return size == 0.0 && largest(value.cells()) == 0.0;
        };
        let (mut least, mut most) = (ROUND_OFF, f64::INFINITY);
        for slot in &self.slots {
            let (low, high) = slot.range(leeway);
            let (cell, room) = (unit[slot.index], leeway.at(slot.index) + ROUND_OFF);
            // Each says that multiple × slope ≤ bound.
            for (slope, bound) in [(cell - room, high / size), (-cell - room, -low / size)] {
                if slope >= 0.0 {
                    most = most.min(bound / slope);
                } else {
                    least = least.max(bound / slope);
                }
            }
        }
        least <= most
    }

    /// However uncertain its direction, a vector's length is known.
    fn admits_length(&self, value: &Value, leeway: Leeway) -> bool {
        let count = value.cells().len();
        let ranges = || self.slots.iter().map(|slot| slot.range(leeway));
        let shortest: Vec<f64> = ranges().map(|(low, high)| low.max(-high).max(0.0)).collect();
        let longest: Vec<f64> = ranges().map(|(low, high)| high.max(-low)).collect();
        let (expected, room) = (length(value.cells()), leeway.at(count) + ROUND_OFF);
        length(&shortest) <= expected + room
            && (self.slots.len() < count || length(&longest) >= expected - room)
    }

    /// Whether the answer is near enough to `reading` to mean anything, whatever its digits.
    pub fn is_evidence_of(&self, reading: &Reading<S>) -> bool {
        if !self.has_shape_of(&reading.value) {
            return false;
        }
        let (written, right) = (self.values(), self.cells_of(&reading.value));
        let is_complete = written.len() == reading.value.cells().len();
        let points_along = || match (normalised(&written), normalised(&right)) {
            (Some(a), Some(b)) => dot(&a, &b) > 0.0 && degrees_between(&a, &b) <= CEILING_DEGREES,
            (a, b) => a == b,
        };
        match reading.nature.metric {
            Metric::Direction => points_along() && (is_complete || written.len() > 1),
            Metric::Vector if is_complete => {
                points_along()
                    && (length(&written) - length(&right)).abs() <= CEILING * length(&right)
            }
            metric => {
                let shared_size = reading.size_at(0).max(self.whole_size);
                self.slots.iter().zip(right).all(|(slot, right)| {
                    let is_alone = matches!(metric, Metric::Terms(_));
                    let size = if is_alone { reading.size_at(slot.index) } else { shared_size };
                    (slot.value - right).abs() <= CEILING * size
                })
            }
        }
    }

    /// The cells of `value` that the written ones stand against.
    pub fn cells_of(&self, value: &Value) -> Vec<f64> {
        self.slots.iter().map(|slot| value.cells()[slot.index]).collect()
    }

    /// A reading's value at the author's scale, which differs only for a direction. That takes its
    /// scale from a cell that the author set to 1, or else from all of them.
    pub fn at_their_scale(&self, reading: &Reading<S>) -> Value {
        let value = &reading.value;
        if reading.nature.metric != Metric::Direction || !self.has_shape_of(value) {
            return value.clone();
        }
        let unit = value.scaled(1.0 / length(value.cells()));
        let (written, right) = (self.values(), self.cells_of(&unit));
        let is_anchor = |&k: &usize| written[k].abs() == 1.0 && right[k].abs() > CEILING;
        let scale = match (0..written.len()).find(is_anchor) {
            Some(anchor) => 1.0 / right[anchor].abs(),
            None => length(&written) / length(&right),
        };
        let scaled = if scale > 0.0 { unit.scaled(scale) } else { unit };
        if scaled.cells().iter().all(|cell| cell.is_finite()) { scaled } else { value.clone() }
    }

    /// The differences from `reading`, added up as shares of its size.
    pub fn distance(&self, reading: &Reading<S>) -> f64 {
        if !self.has_shape_of(&reading.value) {
            return f64::MAX.sqrt();
        }
        let value = self.at_their_scale(reading);
        let size = self.size().max(f64::MIN_POSITIVE);
        self.slots
            .iter()
            .map(|slot| (slot.value / size - value.cells()[slot.index] / size).abs())
            .sum()
    }
}

impl<S: Step> Reading<S> {
    /// What its drift must be multiplied by to apply to `value`, a multiple of it.
    pub fn stretch(&self, value: &Value) -> f64 {
        if self.nature.metric == Metric::Direction { length(value.cells()) } else { 1.0 }
    }
}
