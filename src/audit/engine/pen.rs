//! How finely an author writes: what their digits stand for, and how they round what they leave out.

use super::slot::Slot;
use super::step::{Metric, Nature, Value};
use super::tolerance::{AS_IT_FELL, COARSER_DECIMALS, COARSER_FIGURES, FEWEST_FIGURES, ROUND_OFF};
use crate::input::{Cell, Form};
use crate::linalg::vector::largest;

/// The place value of a number's first digit.
pub fn first_place(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { 10_f64.powf((number.abs().log10() + ROUND_OFF).floor()) }
}

/// The place value of the last of so many figures.
fn place_of_figure(number: f64, figures: i32) -> f64 {
    first_place(number) * 10_f64.powi(1 - figures)
}

pub fn is_multiple(number: f64, digit: f64) -> bool {
    ((number / digit).round() * digit - number).abs() <= ROUND_OFF * digit.max(number.abs())
}

fn figures(number: f64, digit: f64) -> i32 {
    (first_place(number) / digit).log10().round() as i32 + 1
}

/// The last digit that a cell is known to mean. The zeros that end a whole number may only fill places.
fn last_meant(cell: &Cell) -> f64 {
    let fills_a_place = |digit: f64| cell.form == Form::Whole && cell.value % (10.0 * digit) == 0.0;
    let mut digit = cell.digit;
    while digit < cell.value.abs() && fills_a_place(digit) {
        digit *= 10.0;
    }
    digit
}

fn rounded_cells(cells: &[Option<Cell>]) -> impl Iterator<Item = &Cell> + Clone {
    cells.iter().flatten().filter(|cell| cell.digit > 0.0 && cell.value != 0.0)
}

/// The place value to which each cell of an answer is held.
///
/// A decimal shows its own. A whole number does not, and is taken to have as many places or as many
/// figures as its neighbours, whichever is kinder: the 0 beside 2.41 is 0.00, and the 620 beside 180
/// has two figures. A ratio is never taken to be rounded to whole numbers.
pub fn last_digits(cells: &[Option<Cell>], is_ratio: bool) -> Vec<f64> {
    let rounded = rounded_cells(cells);
    let most_figures = rounded.clone().map(|cell| figures(cell.value, last_meant(cell))).max();
    let most_figures = most_figures.unwrap_or(0).max(FEWEST_FIGURES);
    let size = cells.iter().flatten().fold(0.0, |most: f64, cell| most.max(cell.value.abs()));
    let size = if size == 0.0 { 1.0 } else { size };
    let place = rounded.map(last_meant).fold(place_of_figure(size, FEWEST_FIGURES), f64::min);
    let all_whole = cells.iter().flatten().all(|cell| cell.form == Form::Whole);
    let place = if all_whole && !is_ratio { place.max(1.0) } else { place };
    let digit = |cell: &Option<Cell>| match cell {
        Some(cell) if cell.form == Form::Whole => {
            place.max(place_of_figure(cell.value, most_figures))
        }
        Some(cell) => cell.digit,
        None => 0.0,
    };
    cells.iter().map(digit).collect()
}

/// How a whole sheet is rounded.
#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    /// Its answers keep a fixed place, however many figures that takes.
    Places,
    PlacesOrFigures,
}

impl Habit {
    pub fn of<'a>(answers: impl Iterator<Item = &'a [Option<Cell>]>) -> Self {
        let (mut keeps_places, mut keeps_figures) = (false, false);
        for answer in answers {
            let shown = rounded_cells(answer).filter(|cell| cell.form != Form::Whole);
            let shown: Vec<_> = shown.map(|it| (it.digit, figures(it.value, it.digit))).collect();
            let same_place = shown.iter().all(|cell| cell.0 == shown[0].0);
            let same_figures = shown.iter().all(|cell| cell.1 == shown[0].1);
            keeps_places |= same_place && !same_figures;
            keeps_figures |= !same_place;
        }
        if keeps_places && !keeps_figures { Self::Places } else { Self::PlacesOrFigures }
    }
}

/// How the steps that were left out before an answer are taken to have been rounded: as it was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pen {
    /// Last digits, each with the power of the unit that it is in.
    places: Vec<(i32, f64)>,
    figures: Option<i32>,
}

impl Pen {
    /// The pen that wrote these cells.
    pub fn of(slots: &[Slot], nature: Nature, habit: Habit) -> Self {
        let size = slots.iter().fold(0.0, |most: f64, slot| most.max(slot.value.abs()));
        let mut pen = Self::default();
        for &Slot { index, value, digit, doubt, .. } in slots {
            let digit = digit.max(2.0 * doubt);
            if digit == 0.0 {
                continue;
            }
            pen.places.push((nature.power_at(index), digit));
            if value != 0.0 && habit != Habit::Places {
                pen.figures = pen.figures.max(Some(figures(value, digit).max(FEWEST_FIGURES)));
            }
        }
        pen.places.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        pen.places.dedup_by_key(|place| place.0);
        if let (Metric::Direction, [(power, digit)]) = (nature.metric, &pen.places[..]) {
            // A direction is written as a ratio to 1, as it falls out of its step, or at any scale.
            let is_ratio = slots.iter().any(|slot| slot.value.abs() == 1.0);
            let as_it_fell = (size / nature.typical_at(0)).ln().abs() < AS_IT_FELL.ln();
            pen.places = vec![match (is_ratio, as_it_fell) {
                (true, _) => (0, *digit),
                (false, true) => (*power, *digit),
                (false, false) => (0, digit / first_place(size).max(*digit)),
            }];
        }
        pen
    }

    /// The pens with which a step may have been rounded more coarsely than the answer.
    pub fn coarse() -> impl Iterator<Item = Self> {
        let decimals = |count: i32| Self { places: vec![(0, 10_f64.powi(-count))], figures: None };
        let figures = |count| Self { places: Vec::new(), figures: Some(count) };
        COARSER_DECIMALS.map(decimals).chain(COARSER_FIGURES.map(figures))
    }

    /// The last digit of each cell, had this pen written `value`.
    pub fn digits(&self, value: &Value, nature: Nature) -> Value {
        let (whole, mut position) = (largest(value.cells()), 0..);
        let uniform = self.place(nature.power, nature);
        value.map(|&cell| {
            let position = position.next().unwrap_or(0);
            let (size, place) = match nature.metric {
                Metric::Exact => return 0.0,
                Metric::Terms(_) => (cell, self.place(nature.power_at(position), nature)),
                Metric::Direction => (whole, uniform.max(whole * self.place(0, nature))),
                _ => (whole, uniform),
            };
            let coarsest = place_of_figure(size, FEWEST_FIGURES)
                .max(place_of_figure(nature.typical_at(position), FEWEST_FIGURES + 1));
            // At some scale or other, any cell of a direction starts with a 1.
            let by_figures = match self.figures {
                Some(figures) if nature.metric == Metric::Direction => self.share(figures, cell),
                Some(figures) => place_of_figure(cell, figures),
                None => 0.0,
            };
            place.max(by_figures).min(coarsest)
        })
    }

    /// The most that the last digit of a pure number of 1 or more can be, as a share of it.
    pub fn last_share(&self, nature: Nature) -> f64 {
        let by_figures = self.figures.map_or(0.0, |figures| self.share(figures, 1.0));
        self.place(0, nature).max(by_figures).min(place_of_figure(1.0, FEWEST_FIGURES))
    }

    fn share(&self, figures: i32, number: f64) -> f64 {
        number.abs() * place_of_figure(1.0, figures)
    }

    /// Its place for another power of the unit. Two decimals in metres are none in centimetres.
    fn place(&self, power: i32, nature: Nature) -> f64 {
        let nearest = self.places.iter().min_by_key(|(theirs, _)| (theirs - power).abs());
        nearest
            .map_or(0.0, |&(theirs, digit)| digit * first_place(nature.unit).powi(power - theirs))
    }
}
