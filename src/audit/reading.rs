//! A value that the author may have held for a step, and where it came from.

use std::rc::Rc;

use super::envelope::Workings;
use super::node::Node;
use super::rule::Rule;
use super::setup::Setups;
use crate::linalg::Matrix;

/// The value of any step. A list or a vector is one row, and a number is one cell.
pub type Value = Matrix<f64>;

pub struct Reading {
    pub node: Node,
    pub value: Value,
    pub lineage: Lineage,
    pub origin: Origin,
    pub workings: Workings,
}

/// What a reading inherits.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineage {
    /// The choices under which it arises.
    pub setups: Setups,
    /// The slips behind it, as positions among the worksheet's answers.
    pub slips: Vec<usize>,
}

pub enum Origin {
    /// Held at full precision.
    Known,
    /// Read off the page. The author may have held anything within `slack` of it.
    Printed { slack: Value },
    /// Worked out in a step that is not on the page.
    Derived { rule: Rc<Rule>, inputs: Vec<Rc<Reading>> },
}

impl Lineage {
    pub fn clean(setups: Setups) -> Self {
        Self { setups, slips: Vec::new() }
    }

    pub fn is_clean(&self) -> bool {
        self.slips.is_empty()
    }

    pub fn with_slips(mut self, slips: &[usize]) -> Self {
        self.slips.extend(slips);
        self.slips.sort_unstable();
        self.slips.dedup();
        self
    }
}

impl Reading {
    pub fn new(node: Node, value: Value, lineage: Lineage, origin: Origin) -> Rc<Self> {
        Rc::new(Self { node, value, lineage, origin, workings: Workings::default() })
    }

    pub fn known(node: Node, value: Value, lineage: Lineage) -> Rc<Self> {
        Self::new(node, value, lineage, Origin::Known)
    }

    /// The same value cut off from its inputs, so that their rounding reaches no further.
    pub fn frozen(&self) -> Rc<Self> {
        Self::known(self.node, self.value.clone(), self.lineage.clone())
    }

    pub fn inputs(&self) -> &[Rc<Self>] {
        match &self.origin {
            Origin::Derived { inputs, .. } => inputs,
            _ => &[],
        }
    }

    pub fn rule(&self) -> Option<&Rule> {
        match &self.origin {
            Origin::Derived { rule, .. } => Some(rule),
            _ => None,
        }
    }

    pub fn input_values(&self) -> Vec<&Value> {
        self.inputs().iter().map(|input| &input.value).collect()
    }

    /// The nearest reading, this one or one behind it, that passes the test.
    pub fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) {
            Some(self)
        } else {
            self.inputs().iter().find_map(|input| input.find(test))
        }
    }

    /// The step at which a catalogued mistake entered this reading.
    pub fn culprit(&self) -> Option<&Self> {
        self.find(&|reading| reading.rule().is_some_and(|rule| rule.working.is_some()))
    }

    /// Two readings can meet in one step only if they rest on the same reading of every step
    /// that they share.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let contradicts = |ours: &Self| {
            other.find(&|theirs| theirs.node == ours.node && !std::ptr::eq(ours, theirs)).is_some()
        };
        self.find(&contradicts).is_none()
    }

    /// Every reading behind this one, once each.
    pub fn ancestors(&self) -> Vec<&Self> {
        let mut found: Vec<&Self> = Vec::new();
        let mut waiting = vec![self];
        while let Some(reading) = waiting.pop() {
            for input in reading.inputs() {
                if !found.iter().any(|seen| std::ptr::eq(*seen, &**input)) {
                    found.push(input);
                    waiting.push(input);
                }
            }
        }
        found
    }

    /// Works this reading out again, letting `tweak` replace the value of any step behind it.
    /// Gives `None` if nothing changed, or if the rule cannot take the changed inputs.
    pub fn reworked(
        &self,
        tweak: &mut impl FnMut(&Self, &Value) -> Option<Value>,
    ) -> Option<Value> {
        let mut rework = |input: &Rc<Self>| {
            let reworked = input.reworked(tweak);
            tweak(input, reworked.as_ref().unwrap_or(&input.value)).or(reworked)
        };
        let changed: Vec<Option<Value>> = self.inputs().iter().map(&mut rework).collect();
        if changed.iter().all(Option::is_none) {
            return None;
        }
        let inputs = changed.iter().zip(self.inputs());
        let values: Vec<&Value> =
            inputs.map(|(new, old)| new.as_ref().unwrap_or(&old.value)).collect();
        self.rule()?.apply(&values).filter(|value| value.shape() == self.value.shape())
    }
}
