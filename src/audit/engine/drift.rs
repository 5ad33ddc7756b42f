//! Drift: how far honest rounding can move a reading.
//!
//! Each written input is nudged by its rounding, and the effects are added up. A written step ends
//! the search, so the allowance never grows along the chain. Steps left out in between are nudged
//! too, as the answer itself is rounded.

use std::rc::Rc;

use super::claim::Claim;
use super::reading::Reading;
use super::rounding::Rounding;
use crate::audit::rule::{Metric, Rounded, Value};
use crate::audit::tolerance::*;
use crate::linalg::digits::{is_multiple, place_of_figure, rounded};
use crate::linalg::vector::{combined, largest, length, normalised, pointing_along, scaled};
use crate::lists::CollectVec;

#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    Rough,
    Full,
}

impl Claim {
    /// Whether rounding can account for the difference from a reading.
    pub fn is_within_drift(&self, reading: &Reading) -> bool {
        if reading.nature.metric == Metric::Exact || !self.has_shape_of(&reading.value) {
            return self.prints_as(reading);
        }
        self.is_in_reach(reading, FAR_OFF * largest(&reading.drift(&self.rounding, Care::Rough)))
            && self.admits(
                reading,
                &reading.value,
                Some(&reading.drift(&self.rounding, Care::Full)),
            )
    }

    /// Whether it is exactly what comes of rounding the step before in the answer's own way.
    pub fn prints_with_own_rounding(&self, reading: &Reading) -> bool {
        let is_input =
            |&at: &usize| reading.inputs.iter().any(|it| Rc::ptr_eq(it, &reading.behind[at]));
        let inputs: Vec<usize> = reading.omitted().filter(is_input).collect_vec();
        reading
            .rounded_by(&self.rounding, &inputs)
            .is_some_and(|value| self.admits(reading, &value, None))
    }

    /// Whether it fits once steps that were left out are really rounded: any one of them, or all.
    pub fn fits_coarser_rounding(&self, reading: &Reading) -> bool {
        let omitted: Vec<usize> = reading.omitted().collect_vec();
        let (base, drift) =
            (reading.features(&reading.value), reading.drift(&self.rounding, Care::Rough));
        let most_moved = Rounding::coarsest()
            .map(|rounding| reading.effect(&base, reading.rounded_by(&rounding, &omitted)));
        if !self
            .is_in_reach(reading, largest(&drift) + COARSER_REACH * largest(&most_moved.concat()))
        {
            return false;
        }
        let leeway = scaled(&reading.drift(&self.rounding, Care::Full), COARSER_LEEWAY);
        let fits = |rounding: &Rounding, chosen: &[usize]| {
            reading
                .rounded_by(rounding, chosen)
                .is_some_and(|value| self.admits(reading, &value, Some(&leeway)))
        };
        let choices = || omitted.chunks(1).chain([&omitted[..]]);
        self.rounding.and_coarser().any(|rounding| choices().any(|chosen| fits(&rounding, chosen)))
    }

    /// Whether a unit vector that was left out, and kept to the answer's decimals, could account
    /// for it. Large data makes that far coarser than the answer's own figures.
    pub fn fits_rounded_vector(&self, reading: &Reading) -> bool {
        let is_vector = |at: usize| reading.behind[at].nature.metric == Metric::Vector;
        let digit = self.slots.iter().fold(f64::INFINITY, |least, slot| least.min(slot.digit));
        let is_fine = digit < 1.0 || self.size() >= LARGE_WHOLE_NUMBER * digit;
        if !(digit > 0.0 && is_fine && reading.omitted().any(is_vector)) {
            return false;
        }
        let decimals = (-digit.log10().round() as i32).max(*COARSER_DECIMALS.start());
        let rounding = Rc::new(Rounding::of_decimals(decimals));
        self.is_evidence_of(reading) && Self { rounding, ..self.clone() }.is_within_drift(reading)
    }

    /// A quick test, which spares an answer that is far off the slow ones.
    fn is_in_reach(&self, reading: &Reading, reach: f64) -> bool {
        self.admits(reading, &reading.value, Some(&vec![reach; reading.value.cells().len() + 1]))
    }
}

impl Reading {
    pub fn drift(&self, rounding: &Rc<Rounding>, care: Care) -> Rc<[f64]> {
        let mut memo = self.drifts[care as usize].borrow_mut();
        memo.take_if(|(known, _)| known != rounding);
        memo.get_or_insert_with(|| (rounding.clone(), self.measure(rounding, care).into()))
            .1
            .clone()
    }

    /// What its drift must be multiplied by to apply to `value`, a multiple of it.
    pub fn stretch(&self, value: &Value) -> f64 {
        if self.nature.metric == Metric::Direction { length(value.cells()) } else { 1.0 }
    }

    fn measure(&self, rounding: &Rounding, care: Care) -> Vec<f64> {
        let untidy = self.chain().position(|step| !step.is_tidy(rounding)).unwrap_or(usize::MAX);
        let slack =
            |(at, step): (usize, &Rc<Self>)| (at >= untidy).then(|| step.slack_under(rounding))?;
        let slacks: Vec<Option<Value>> = self.behind.iter().enumerate().map(slack).collect_vec();
        let uncertain = slacks.iter().flatten().flat_map(|slack| slack.cells());
        let reach = match (care, uncertain.filter(|&&slack| slack > 0.0).count()) {
            (Care::Rough, _) => self.nudge_together(&slacks, ROUGH_PATTERNS),
            (Care::Full, 0..=MOST_NUDGED_SINGLY) => self.nudge_singly(&slacks),
            (Care::Full, _) => self.nudge_together(&slacks, PATTERNS),
        };
        if untidy > self.behind.len() || !self.is_rounded_unseen() {
            return reach;
        }
        let inner = self.inner_rounding(rounding, &rounding.digits(&self.value, self.nature));
        let stretch = self.stretch(&self.value).max(f64::MIN_POSITIVE);
        combined(&reach, &[inner.cells(), &[length(inner.cells())]].concat(), |a, b| {
            a + b / stretch
        })
    }

    /// Where the steps are, among those behind it, that were left out and may have been rounded.
    fn omitted(&self) -> impl Iterator<Item = usize> {
        (0..self.behind.len()).filter(|&at| self.behind[at].is_rounded_unseen())
    }

    /// Its value, had `rounding` been applied to the chosen steps behind it, if that changes anything.
    fn rounded_by(&self, rounding: &Rounding, chosen: &[usize]) -> Option<Value> {
        self.reworked(|at, value| {
            let nature = chosen.contains(&at).then_some(self.behind[at].nature)?;
            let moved = value.cell_by_cell(&rounding.digits(value, nature), rounded);
            (moved != *value).then_some(moved)
        })
    }

    fn is_rounded_unseen(&self) -> bool {
        self.rule.as_ref().is_some_and(|rule| rule.rounded != Rounded::Nothing)
    }

    /// Whether it comes out exactly, in so few digits that its author is taken to have kept them.
    fn is_tidy(&self, rounding: &Rounding) -> bool {
        if !self.is_rounded_unseen() {
            return self.slack.as_ref().is_none_or(|slack| largest(slack.cells()) == 0.0);
        }
        let is_short = |x: f64| is_multiple(x, place_of_figure(x, TIDY_FIGURES));
        let (cells, digits) =
            (self.value.cells().iter(), rounding.digits(&self.value, self.nature));
        cells.zip(digits.cells()).all(|(&x, &digit)| is_multiple(x, digit) || is_short(x))
    }

    /// How far rounding inside its rule can move each cell. A cell that comes out exactly had none.
    fn inner_rounding(&self, rounding: &Rounding, digits: &Value) -> Value {
        let (terms, share) = match self.rule.as_ref().map(|rule| rule.rounded) {
            Some(Rounded::Terms(terms)) => (terms, 0.0),
            // The length is rounded like the vector that it measures, or like any number near 1.
            Some(Rounded::Length) => {
                let (vector, one) =
                    (&self.inputs[0], rounding.digits(&Value::identity(1), self.nature));
                let slack =
                    vector.slack_under(rounding).map_or(0.0, |slack| largest(slack.cells()));
                let digit = largest(rounding.digits(&vector.value, vector.nature).cells());
                let size = length(vector.value.cells());
                let share = (slack / size).max((digit / 2.0 / size).min(MOST_OFF_A_LENGTH));
                (0.0, share.max(one[(0, 0)] / 2.0))
            }
            _ => (0.0, 0.0),
        };
        self.value.cell_by_cell(digits, |cell, digit| {
            share * cell.abs() + if is_multiple(cell, digit) { 0.0 } else { terms * digit / 2.0 }
        })
    }

    /// How far each cell may be from what the author held.
    fn slack_under(&self, rounding: &Rounding) -> Option<Value> {
        if !self.is_rounded_unseen() {
            return self.slack.as_ref().map(|slack| slack.scaled(OVERSHOOT));
        }
        let digits = rounding.digits(&self.value, self.nature);
        let whole = |cell: f64, digit: f64| if is_multiple(cell, digit) { 0.0 } else { digit };
        // Its inner terms are one source of error among many, and count for half their worst.
        Some(
            (&self.value.cell_by_cell(&digits, whole) + &self.inner_rounding(rounding, &digits))
                .scaled(0.5),
        )
    }

    /// What is compared of a value: its cells, and then a vector's length.
    fn features(&self, value: &Value) -> Vec<f64> {
        let along = || pointing_along(value.cells(), self.value.cells());
        match self.nature.metric {
            Metric::Direction => normalised(&along()).unwrap_or_else(along),
            Metric::Vector => [along(), vec![length(value.cells())]].concat(),
            _ => value.cells().to_vec(),
        }
    }

    /// How far each feature is from `base`, if the value has moved.
    fn effect(&self, base: &[f64], moved: Option<Value>) -> Vec<f64> {
        let moved = moved.map(|value| self.features(&value));
        combined(moved.as_deref().unwrap_or(base), base, |new, old| (new - old).abs())
    }

    /// The effects of written cells are added in full. Those of steps left out mostly cancel.
    fn nudge_singly(&self, slacks: &[Option<Value>]) -> Vec<f64> {
        let base = self.features(&self.value);
        let mut written = vec![0.0; base.len()];
        let (mut omitted, mut omitted_root) = (written.clone(), written.clone());
        for (position, earlier) in self.behind.iter().enumerate() {
            let Some(slack) = &slacks[position] else { continue };
            let is_mirrored = earlier.nature.metric == Metric::Symmetric && slack.is_square();
            for (i, j) in slack.places() {
                if slack[(i, j)] <= 0.0 || (is_mirrored && i > j) {
                    continue;
                }
                let cells: &[_] = if is_mirrored && i != j { &[(i, j), (j, i)] } else { &[(i, j)] };
                let mut moved = self.effect(&base, self.nudged(position, cells, slack[(i, j)]));
                // A small effect is the same either way. A large one, or none at all, may not be.
                if largest(&moved) == 0.0 || largest(&moved) > LINEAR_REACH * largest(&base) {
                    let back = self.effect(&base, self.nudged(position, cells, -slack[(i, j)]));
                    moved = combined(&moved, &back, f64::max);
                }
                for (k, distance) in moved.into_iter().enumerate() {
                    if earlier.rule.is_some() {
                        omitted[k] += distance;
                        omitted_root[k] = omitted_root[k].hypot(distance);
                    } else {
                        written[k] += distance;
                    }
                }
            }
        }
        for k in 0..base.len() {
            written[k] += omitted[k].min(CANCELLING * omitted_root[k]);
        }
        written
    }

    /// Its value, had some cells of the reading at `position` behind it been moved.
    fn nudged(&self, position: usize, cells: &[(usize, usize)], by: f64) -> Option<Value> {
        self.reworked(|at, value| {
            let mut value = (at == position).then(|| value.clone())?;
            for &cell in cells {
                value[cell] += by;
            }
            Some(value)
        })
    }

    /// Many roundings mostly cancel, as random nudges do. Chopping pulls one way, and comes first.
    fn nudge_together(&self, slacks: &[Option<Value>], patterns: usize) -> Vec<f64> {
        let (base, mut random) = (self.features(&self.value), fastrand::Rng::with_seed(0));
        let mut most = vec![0.0; base.len()];
        for pattern in 0..patterns {
            let mut at_random = || (4.0 * random.f64() - 2.0).clamp(-1.0, 1.0);
            let moved = self.reworked(|at, value| {
                let slack = slacks[at].as_ref()?;
                let shares =
                    value.map(|x| if pattern == 0 { x.signum() / 2.0 } else { at_random() });
                Some(value + &shares.cell_by_cell(slack, |share, slack| share * slack))
            });
            for (k, distance) in self.effect(&base, moved).into_iter().enumerate() {
                most[k] = f64::max(most[k], PATTERN_MARGIN * distance);
            }
        }
        most
    }
}
