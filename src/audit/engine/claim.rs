//! Written cells lined up against the value of one step.

use std::rc::Rc;

use super::reading::Reading;
use super::rounding::{Rounding, Written};
use crate::audit::Convention;
use crate::audit::node::Node;
use crate::audit::rule::{Metric, Value};
use crate::audit::tolerance::{CEILING, CEILING_DEGREES, ROUND_OFF};
use crate::linalg::digits::{common_place, figures};
use crate::linalg::vector::{degrees_between, dot, largest, length, normalised};
use crate::lists::CollectVec;

/// One way to read an answer, or one column of it.
#[derive(Clone)]
pub struct Claim {
    pub step: Node,
    pub extent: Extent,
    pub slots: Vec<Written>,
    pub blanks: usize,
    /// What the written numbers were multiplied by to get the slots' values: −1 for the opposite
    /// sign, 0.01 for percentages.
    pub factor: f64,
    /// The size of the whole answer, if this is one part of it.
    pub whole_size: f64,
    pub conventions: Vec<Convention>,
    pub rounding: Rc<Rounding>,
}

#[derive(Clone, Copy)]
pub enum Extent {
    Exactly(usize, usize),
    /// A list that may stop early.
    AtLeast(usize),
}

/// How far each cell of a value may have moved, and then a vector's length; a direction's cells are
/// those of its unit vector. With `None`, the written cells must be its own, rounded.
pub type Drift<'a> = Option<&'a [f64]>;

impl Claim {
    /// The same cells, times a factor that a convention allows.
    pub fn times(mut self, factor: f64, convention: Convention) -> Self {
        self.slots.iter_mut().for_each(|slot| *slot = slot.times(factor));
        self.conventions.push(convention);
        Self { factor: self.factor * factor, whole_size: self.whole_size * factor.abs(), ..self }
    }

    pub fn values(&self) -> Vec<f64> {
        self.slots.iter().map(|slot| slot.value).collect_vec()
    }

    /// The cells of `value` that the written ones stand against.
    pub fn cells_of(&self, value: &Value) -> Vec<f64> {
        self.slots.iter().map(|slot| value.cells()[slot.index]).collect_vec()
    }

    /// How many significant figures it shows in all. An exact number shows as many as it has.
    pub fn figures(&self) -> i32 {
        let place =
            |it: &Written| if it.digit > 0.0 { it.digit } else { common_place(&[it.value]) };
        self.slots.iter().filter(|it| it.value != 0.0).map(|it| figures(it.value, place(it))).sum()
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

    pub fn prints_as(&self, reading: &Reading) -> bool {
        self.admits(reading, &reading.value, None)
    }

    /// Whether the written cells could stand for `value`, which is a value for `reading`.
    pub fn admits(&self, reading: &Reading, value: &Value, drift: Drift) -> bool {
        match reading.nature.metric {
            _ if !self.has_shape_of(value) => false,
            Metric::Direction => self.admits_direction(value, drift),
            Metric::Vector if !self.admits_length(value, drift) => false,
            _ => self.misses(reading, value, drift).next().is_none(),
        }
    }

    /// The cells that `value` does not account for. It must have the claim's shape and scale.
    pub fn misses(
        &self,
        of: &Reading,
        value: &Value,
        drift: Drift,
    ) -> impl Iterator<Item = &Written> {
        let (stretch, size) = (of.stretch(value), of.sizes());
        self.slots.iter().filter(move |slot| {
            let room =
                drift.map_or(0.0, |it| stretch * it[slot.index]) + ROUND_OFF * size(slot.index);
            let (low, high) = slot.range(drift.is_some());
            !(low - room..=high + room).contains(&value.cells()[slot.index])
        })
    }

    /// Each cell allows a range of multiples of the direction, and the ranges must overlap.
    fn admits_direction(&self, value: &Value, drift: Drift) -> bool {
        let size = self.size();
        let Some(unit) = normalised(value.cells()).filter(|_| size > 0.0) else {
            return size == 0.0 && largest(value.cells()) == 0.0;
        };
        let (mut least, mut most) = (ROUND_OFF, f64::INFINITY);
        for slot in &self.slots {
            let (low, high) = slot.range(drift.is_some());
            let (cell, room) =
                (unit[slot.index], drift.map_or(0.0, |it| it[slot.index]) + ROUND_OFF);
            // Each says that multiple × slope ≤ bound.
            for (slope, bound) in [(cell - room, high / size), (-cell - room, -low / size)] {
                least = if slope < 0.0 { least.max(bound / slope) } else { least };
                most = if slope >= 0.0 { most.min(bound / slope) } else { most };
            }
        }
        least <= most
    }

    /// However uncertain its direction, a vector's length is known.
    fn admits_length(&self, value: &Value, drift: Drift) -> bool {
        let ranges = self.slots.iter().map(|slot| slot.range(drift.is_some()));
        let sizes = |(low, high): (f64, f64)| (low.max(-high).max(0.0), high.max(-low));
        let (shortest, longest): (Vec<f64>, Vec<f64>) = ranges.map(sizes).unzip();
        let (right, room) =
            (length(value.cells()), drift.map_or(0.0, |it| it[it.len() - 1]) + ROUND_OFF);
        length(&shortest) <= right + room && (self.blanks > 0 || length(&longest) >= right - room)
    }

    /// Evidence: whether the answer is near enough to `reading` to mean anything, whatever its
    /// digits.
    pub fn is_evidence_of(&self, reading: &Reading) -> bool {
        if !self.has_shape_of(&reading.value) {
            return false;
        }
        let (theirs, right, size) = (self.values(), self.cells_of(&reading.value), reading.sizes());
        let points_along = || match (normalised(&theirs), normalised(&right)) {
            (Some(a), Some(b)) => dot(&a, &b) > 0.0 && degrees_between(&a, &b) <= CEILING_DEGREES,
            (a, b) => a == b,
        };
        let is_near = |a: f64, b: f64, size: f64| (a - b).abs() <= CEILING * size;
        let is_cell_near = |(slot, &right): (&Written, &f64)| {
            is_near(slot.value, right, size(slot.index).max(self.whole_size))
        };
        match (reading.nature.metric, self.blanks) {
            (Metric::Direction, blanks) => points_along() && (blanks == 0 || theirs.len() > 1),
            (Metric::Vector, 0) => {
                points_along() && is_near(length(&theirs), length(&right), length(&right))
            }
            _ => self.slots.iter().zip(&right).all(is_cell_near),
        }
    }

    /// A reading's value at the author's scale, which differs only for a direction. That takes its
    /// scale from a cell that the author set to 1, or else from all of them.
    pub fn at_their_scale(&self, Reading { value, nature, .. }: &Reading) -> Value {
        if nature.metric != Metric::Direction || !self.has_shape_of(value) {
            return value.clone();
        }
        let (theirs, right) = (self.values(), self.cells_of(value));
        let is_anchor =
            |&k: &usize| theirs[k].abs() == 1.0 && right[k].abs() > CEILING * length(&right);
        let anchor = (0..theirs.len()).find(is_anchor);
        let scale = anchor.map_or(length(&theirs) / length(&right), |k| 1.0 / right[k].abs());
        value.scaled(if (scale * length(value.cells())).is_normal() { scale } else { 1.0 })
    }

    /// The same, for a reader, who compares directions most easily when they share an entry.
    pub fn to_show(&self, reading: &Reading) -> Value {
        let value = self.at_their_scale(reading);
        if reading.nature.metric != Metric::Direction || !self.has_shape_of(&value) {
            return value;
        }
        let pairs = self.values().into_iter().zip(self.cells_of(&value));
        let shared = pairs
            .filter(|(theirs, right)| {
                *theirs != 0.0 && right.abs() > CEILING * length(value.cells())
            })
            .min_by_key(|(theirs, _)| theirs.abs() != 1.0);
        value.scaled(shared.map_or(1.0, |(theirs, right)| (theirs / right).abs()))
    }

    /// The differences from `reading`, added up as shares of the claim's size.
    pub fn distance(&self, reading: &Reading) -> f64 {
        if !self.has_shape_of(&reading.value) {
            return f64::MAX.sqrt();
        }
        let (value, size) = (self.at_their_scale(reading), self.size().max(f64::MIN_POSITIVE));
        self.slots.iter().map(|it| (it.value / size - value.cells()[it.index] / size).abs()).sum()
    }
}
