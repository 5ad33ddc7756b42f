//! Resolution: what an author's digits stand for, and how they round the steps that they leave out.

use crate::audit::rule::{Metric, Nature, Value};
use crate::audit::tolerance::*;
use crate::linalg::digits::{common_place, figures, place_of_figure};
use crate::linalg::vector::largest;
use crate::lists::{CollectVec, StableSort};

/// One written cell.
#[derive(Clone, Copy)]
pub struct Written {
    /// Its row and column as written.
    pub written_at: (usize, usize),
    /// Its position among the cells of the step's value.
    pub index: usize,
    pub value: f64,
    /// The place value of its last digit; zero if it is exact.
    pub digit: f64,
    /// How far rounded decimals inside an expression could have moved it.
    pub doubt: f64,
    /// Whether it is a bare whole number, which does not show how precise it is.
    pub is_whole: bool,
}

impl Written {
    pub fn times(self, factor: f64) -> Self {
        let (digit, doubt) = (self.digit * factor.abs(), self.doubt * factor.abs());
        Self { value: self.value * factor, digit, doubt, ..self }
    }

    /// The values that round to it or, if `loosely`, that are chopped towards zero to give it.
    pub fn range(&self, loosely: bool) -> (f64, f64) {
        let blur = if loosely { self.doubt + SINGLE_PRECISION * self.value.abs() } else { 0.0 };
        let reach =
            |outward: bool| blur + self.digit * if loosely && outward { MOST_CHOPPED } else { 0.5 };
        (self.value - reach(self.value <= 0.0), self.value + reach(self.value >= 0.0))
    }

    fn is_rounded(&self) -> bool {
        self.digit > 0.0 && self.value != 0.0
    }
}

/// Holds each whole number to as many places or as many figures as its neighbours show, whichever
/// is kinder: the 0 beside 2.41 is 0.00, and the 620 beside 180 has two figures. A ratio is never
/// taken to be rounded to whole numbers.
pub fn infer_digits(slots: &mut [Written], is_ratio: bool) {
    let last =
        |slot: &Written| if slot.is_whole { common_place(&[slot.value]) } else { slot.digit };
    let rounded = || slots.iter().filter(|slot| slot.is_rounded());
    let most = rounded().map(|slot| figures(slot.value, last(slot))).fold(FEWEST_FIGURES, i32::max);
    let size = slots.iter().fold(0.0, |most: f64, slot| most.max(slot.value.abs()));
    let coarsest = place_of_figure(if size == 0.0 { 1.0 } else { size }, FEWEST_FIGURES);
    let finest = if !is_ratio && slots.iter().all(|slot| slot.is_whole) { 1.0 } else { 0.0 };
    let place = rounded().map(last).fold(coarsest, f64::min).max(finest);
    for slot in slots.iter_mut().filter(|slot| slot.is_whole) {
        slot.digit = place.max(place_of_figure(slot.value, most));
    }
}

/// How a whole sheet is rounded.
#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    /// Each answer keeps one place, however many figures that takes.
    Places,
    PlacesOrFigures,
}

impl Habit {
    pub fn of(answers: impl Iterator<Item = Vec<Written>>) -> Self {
        let (mut keeps_places, mut varies_figures) = (true, false);
        for mut shown in answers {
            shown.retain(|slot| slot.is_rounded() && !slot.is_whole);
            let count = |slot: &Written| figures(slot.value, slot.digit);
            keeps_places &= shown.iter().all(|slot| slot.digit == shown[0].digit);
            varies_figures |= shown.iter().any(|slot| count(slot) != count(&shown[0]));
        }
        if keeps_places && varies_figures { Self::Places } else { Self::PlacesOrFigures }
    }
}

/// How the steps that were left out before an answer are taken to have been rounded: as it was.
#[derive(Clone, Default, PartialEq)]
pub struct Rounding {
    /// Last digits, each with the power of the unit that it is in.
    places: Vec<(i32, f64)>,
    figures: Option<i32>,
}

impl Rounding {
    pub fn of(slots: &[Written], nature: Nature, habit: Habit) -> Self {
        let blurred = slots.iter().map(|it| Written { digit: it.digit.max(2.0 * it.doubt), ..*it });
        let rounded = || blurred.clone().filter(|slot| slot.digit > 0.0);
        let mut places = rounded().map(|it| (nature.power_at(it.index), it.digit)).collect_vec();
        places.order_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        places.dedup_by_key(|place| place.0);
        if let (Metric::Direction, [place]) = (nature.metric, &mut places[..]) {
            // A direction is written as a ratio to 1, as it falls out of its step, or at any scale.
            let size = slots.iter().fold(place.1, |most, slot| most.max(slot.value.abs()));
            if slots.iter().any(|slot| slot.value.abs() == 1.0) {
                place.0 = 0;
            } else if (size / nature.typical_at(0)).ln().abs() > AS_IT_FELL.ln() {
                *place = (0, place.1 / place_of_figure(size, 1));
            }
        }
        let shown = rounded().filter(|slot| slot.is_rounded() && habit != Habit::Places);
        Self {
            places,
            figures: shown.map(|it| figures(it.value, it.digit).max(FEWEST_FIGURES)).max(),
        }
    }

    pub fn of_decimals(count: i32) -> Self {
        Self { places: vec![(0, 10_f64.powi(-count))], figures: None }
    }

    fn of_figures(count: i32) -> Self {
        Self { places: Vec::new(), figures: Some(count) }
    }

    /// This, and the ways in which a step may have been rounded more coarsely.
    pub fn and_coarser(&self) -> impl Iterator<Item = Self> {
        let by_decimals = COARSER_DECIMALS.map(Self::of_decimals);
        by_decimals.chain(COARSER_FIGURES.map(Self::of_figures)).chain([self.clone()])
    }

    pub fn coarsest() -> [Self; 2] {
        [Self::of_decimals(*COARSER_DECIMALS.start()), Self::of_figures(*COARSER_FIGURES.start())]
    }

    /// The last digit of each cell, had `value` been rounded so.
    pub fn digits(&self, value: &Value, nature: Nature) -> Value {
        let (whole, mut digits) = (largest(value.cells()), value.clone());
        let (place, coarsest) =
            (self.place(nature.power, nature), coarsest_digit(whole, nature, 0));
        for (at, cell) in digits.cells_mut().iter_mut().enumerate() {
            *cell = match nature.metric {
                Metric::Exact => 0.0,
                Metric::Terms(_) => {
                    let place = self.place(nature.power_at(at), nature);
                    place.max(self.last_figure(*cell)).min(coarsest_digit(*cell, nature, at))
                }
                // At some scale or other, any cell of a direction starts with a 1.
                Metric::Direction => {
                    let as_ratio = whole * self.place(0, nature);
                    place.max(as_ratio).max(cell.abs() * self.last_figure(1.0)).min(coarsest)
                }
                _ => place.max(self.last_figure(*cell)).min(coarsest),
            };
        }
        digits
    }

    /// The place value of a number's last figure, or zero if figures are not counted.
    fn last_figure(&self, number: f64) -> f64 {
        self.figures.map_or(0.0, |count| place_of_figure(number, count))
    }

    /// Its place for another power of the unit. Two decimals in metres are none in centimetres.
    fn place(&self, power: i32, nature: Nature) -> f64 {
        let nearest = self.places.iter().min_by_key(|(theirs, _)| (theirs - power).abs());
        let unit = place_of_figure(nature.unit, 1);
        nearest.map_or(0.0, |&(theirs, digit)| digit * unit.powi(power - theirs))
    }
}

/// Nobody rounds a number of this size, in this cell of a step, more coarsely than this.
fn coarsest_digit(size: f64, nature: Nature, cell: usize) -> f64 {
    let as_typical = place_of_figure(nature.typical_at(cell), FEWEST_FIGURES + 1);
    place_of_figure(size, FEWEST_FIGURES).max(as_typical)
}
