//! The rules, run forwards: what a student who has written some steps would write next.

use super::context::Context;
use super::engine::{Derivation, Graph};
use super::marker::Marker;
use super::node::Node;
use super::rule::{Mistake, Value};
use crate::input::Worksheet;
use crate::quantity::Quantity;

/// A wrong value for a step, and the mistake that gives it.
pub struct Blunder {
    pub mistake: &'static Mistake,
    pub value: Value,
}

/// What the right method gives for a step.
pub struct Sequel {
    pub value: Value,
    /// Whether it rests on a slip.
    pub is_carried: bool,
}

fn after(sheet: &Worksheet) -> Graph<'_> {
    Marker::mark(Context::new(sheet)).graph
}

/// A step that has a column for each component is worked for the first.
pub fn blunders(sheet: &Worksheet, step: Quantity) -> Vec<Blunder> {
    let mut blunders = Vec::new();
    for working in after(sheet).mistaken_workings(Node::from(step)) {
        if let Some((mistake, _)) = working.mistakes().next() {
            blunders.push(Blunder { mistake, value: working.value.clone() });
        }
    }
    blunders
}

/// From the sheet's own numbers, wherever the method can take them.
pub fn sequel(sheet: &Worksheet, step: Quantity) -> Option<Sequel> {
    let readings = after(sheet).readings(step.into(), Derivation::Honest);
    let carried =
        readings.iter().find(|it| !it.lineage.slips.is_empty() && it.lineage.doubtful.is_none());
    let reading = carried.or(readings.first())?;
    Some(Sequel { value: reading.value.clone(), is_carried: carried.is_some() })
}
