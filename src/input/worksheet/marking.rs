//! The `[marking]` table: what each step is worth.

use super::entry::TomlEntry;
use super::keys::{sort_out, unknown_key};
use crate::error::Result;
use crate::quantity::Quantity;
use crate::words::quoted;

/// More than any step is worth, and little enough that totals stay exact.
const HEAVIEST: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct MarkingScheme {
    /// The share of a step's marks for follow-through.
    pub carried: f64,
    /// Steps that are not listed weigh 1.
    pub weights: Vec<(Quantity, f64)>,
}

impl Default for MarkingScheme {
    fn default() -> Self {
        Self { carried: 1.0, weights: Vec::new() }
    }
}

pub fn read(table: &TomlEntry, variables: usize) -> Result<MarkingScheme> {
    let [carried, listed] = sort_out(table.children()?, ["carried", "weights"])?;
    let mut weights: Vec<(Quantity, f64)> = Vec::new();
    for entry in listed.map(|listed| listed.children()).transpose()?.unwrap_or_default() {
        let steps = Quantity::all(variables).map(|step| step.to_string());
        let step = Quantity::from_key(&entry.key)
            .ok_or_else(|| unknown_key(&entry.written, steps).on_line(entry.line))?;
        if weights.iter().any(|&(other, _)| other == step) {
            return Err(entry.error(&format!("{step} is given two weights"), "Keep one of them."));
        }
        weights.push((step, number_up_to(HEAVIEST, &entry)?));
    }
    Ok(MarkingScheme {
        carried: carried.map_or(Ok(1.0), |entry| number_up_to(1.0, &entry))?,
        weights,
    })
}

fn number_up_to(most: f64, entry: &TomlEntry) -> Result<f64> {
    let written = entry.text()?.trim();
    let (digits, per) = written.strip_suffix('%').map_or((written, 1.0), |it| (it.trim(), 100.0));
    let number = digits.parse().map(|number: f64| number / per + 0.0);
    number.ok().filter(|number| (0.0..=most).contains(number)).ok_or_else(|| {
        let cause = format!("{} is {}", entry.key, quoted(written));
        entry.error(&cause, &format!("Write a number from 0 to {most}, such as 0.5."))
    })
}
