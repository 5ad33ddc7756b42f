//! A question before it has words: the values of its slots, and its options.

use fastrand::Rng;

use crate::document::markup::{Fence, Filling, Slots};
use crate::document::math::tuple;
use crate::document::{Block, Math, Number, Text};
use crate::error::{Error, Result};
use crate::lists::CollectVec;

/// Stands in the place of a misconception's name.
pub const RIGHT: &str = "";
pub const DECIMALS: usize = 2;
/// Options this far apart stay apart, however a student rounds on the way.
const CLEAR_GAP: f64 = 0.05;

/// Gives `None` if its draw would not make a clear question.
pub type Sketcher = fn(&mut Rng) -> Option<Sketch>;

#[derive(Default)]
pub struct Sketch {
    slots: Vec<(&'static str, Filling)>,
    /// Each with the misconception that leads to it.
    pub options: Vec<(&'static str, Text)>,
    /// Whether the options were named at random, so that they can be listed in order.
    pub has_random_names: bool,
}

pub fn fixed(value: f64, decimals: usize) -> Math {
    let place = 10_f64.powi(decimals as i32);
    Number::written(&format!("{:.decimals$}", (value * place).round() / place + 0.0)).into()
}

pub fn vector(entries: &[f64]) -> Math {
    tuple(entries.iter().map(|&entry| fixed(entry, DECIMALS)))
}

impl Sketch {
    pub fn choosing(options: impl IntoIterator<Item = (&'static str, impl Into<Text>)>) -> Self {
        let options =
            options.into_iter().map(|(source, label)| (source, label.into())).collect_vec();
        Self { options, ..Self::default() }
    }

    pub fn of_named(options: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        Self { has_random_names: true, ..Self::choosing(options) }
    }

    /// The right one comes first, and is also the slot `right`.
    pub fn of_numbers(options: &[(&'static str, f64)]) -> Option<Self> {
        for (k, (_, value)) in options.iter().enumerate() {
            if !value.is_finite()
                || options[..k].iter().any(|(_, it)| (it - value).abs() < CLEAR_GAP)
            {
                return None;
            }
        }
        let labels = options.iter().map(|&(source, value)| (source, fixed(value, DECIMALS)));
        Some(Self::choosing(labels).math("right", fixed(options[0].1, DECIMALS)))
    }

    pub fn math(mut self, slot: &'static str, value: impl Into<Math>) -> Self {
        self.slots.push((slot, Filling::Math(value.into())));
        self
    }

    pub fn words(mut self, slot: &'static str, words: impl ToString) -> Self {
        self.slots.push((slot, Filling::Words(words.to_string())));
        self
    }

    pub fn block(mut self, slot: &'static str, block: impl Into<Block>) -> Self {
        self.slots.push((slot, Filling::Blocks(vec![block.into()])));
        self
    }

    /// Makes `{{if name}}` hold.
    pub fn case(self, name: &'static str) -> Self {
        self.words(name, "")
    }
}

impl Slots for Sketch {
    fn fill(&self, slot: &str) -> Result<Filling> {
        let found = self.slots.iter().find(|(name, _)| *name == slot);
        let missing = || Error::new(format!("this question has no slot {slot}"), "Add it.");
        found.map(|(_, filling)| filling.clone()).ok_or_else(missing)
    }

    fn holds(&self, condition: &str) -> Result<bool> {
        Ok(self.fill(condition).is_ok())
    }

    fn fenced(&self, _: &Fence) -> Result<Option<Vec<Block>>> {
        Ok(None)
    }
}
