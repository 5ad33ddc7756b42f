//! A value that the author may have held for a step, and where it came from.

use std::cell::RefCell;
use std::rc::Rc;

use super::pen::Pen;
use super::rule::{Mistake, Role, Rule};
use super::step::{Choices, Metric, Nature, Step, Value};
use super::tolerance::ROUND_OFF;
use super::working::Working;
use crate::linalg::vector::largest;

pub type Readings<S> = Vec<Rc<Reading<S>>>;

pub struct Reading<S> {
    pub step: S,
    pub nature: Nature,
    pub value: Value,
    pub lineage: Lineage,
    pub origin: Origin<S>,
    /// Every reading that it is worked out from, once each, and each after its own inputs.
    pub behind: Readings<S>,
    /// Its drift, roughly and in full, each for the pen that last asked.
    pub(super) drifts: [Memo; 2],
}

pub(super) type Memo = RefCell<Option<(Rc<Pen>, Rc<[f64]>)>>;

/// What a reading inherits. Answers are named by their positions on the sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineage {
    pub choices: Choices,
    pub slips: Vec<usize>,
    /// An answer behind it that says too little to support a mark.
    pub doubtful: Option<usize>,
}

pub enum Origin<S> {
    /// Held at full precision.
    Known,
    /// Read off the page. The author may have held anything within `slack` of it.
    Written {
        slack: Value,
    },
    Derived {
        rule: Rc<Rule<S>>,
        inputs: Readings<S>,
    },
}

impl Lineage {
    pub fn clean(choices: Choices) -> Self {
        Self { choices, slips: Vec::new(), doubtful: None }
    }

    pub fn is_clean(&self) -> bool {
        self.slips.is_empty() && self.doubtful.is_none()
    }

    pub fn with_slips(mut self, slips: &[usize]) -> Self {
        self.slips.extend(slips);
        self.slips.sort_unstable();
        self.slips.dedup();
        self
    }

    /// Gives `None` if the two were reached under different choices.
    fn joined(self, other: &Self) -> Option<Self> {
        let choices = self.choices.and(other.choices)?;
        let doubtful = self.doubtful.or(other.doubtful);
        Some(Self { choices, doubtful, ..self }.with_slips(&other.slips))
    }
}

impl<S: Step> Reading<S> {
    fn new(step: S, nature: Nature, value: Value, lineage: Lineage, origin: Origin<S>) -> Self {
        let (behind, drifts) = Default::default();
        Self { step, nature, value, lineage, origin, behind, drifts }
    }

    /// Follows a rule. Gives `None` if it cannot take these inputs.
    pub fn derived(
        step: S,
        nature: Nature,
        choices: Choices,
        rule: &Rc<Rule<S>>,
        inputs: Readings<S>,
    ) -> Option<Rc<Self>> {
        let lineage = Lineage::clean(choices.and(rule.choices)?);
        let lineage = inputs.iter().try_fold(lineage, |all, input| all.joined(&input.lineage))?;
        let value = rule.apply(&inputs.iter().map(|input| &input.value).collect::<Vec<_>>())?;
        let mut behind: Readings<S> = Vec::new();
        for reading in inputs.iter().flat_map(|input| input.behind.iter().chain([input])) {
            if !behind.iter().any(|seen| Rc::ptr_eq(seen, reading)) {
                behind.push(reading.clone());
            }
        }
        let nature = Nature { metric: rule.metric.unwrap_or(nature.metric), ..nature };
        let origin = Origin::Derived { rule: rule.clone(), inputs };
        Some(Rc::new(Self { behind, ..Self::new(step, nature, value, lineage, origin) }))
    }

    /// Another reading of the same step, cut off from any inputs.
    pub fn sibling(&self, value: Value, lineage: Lineage, origin: Origin<S>) -> Rc<Self> {
        Rc::new(Self::new(self.step, self.nature, value, lineage, origin))
    }

    /// The same value at full precision, so that no rounding behind it reaches further.
    pub fn frozen(&self) -> Rc<Self> {
        self.sibling(self.value.clone(), self.lineage.clone(), Origin::Known)
    }

    pub fn rule(&self) -> Option<&Rc<Rule<S>>> {
        if let Origin::Derived { rule, .. } = &self.origin { Some(rule) } else { None }
    }

    pub fn inputs(&self) -> &[Rc<Self>] {
        if let Origin::Derived { inputs, .. } = &self.origin { inputs } else { &[] }
    }

    /// All that is behind it, and then itself.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        self.behind.iter().map(|reading| &**reading).chain([self])
    }

    /// Each mistake in it, earliest first, with the reading in which it was made.
    pub fn mistakes(&self) -> impl Iterator<Item = (&'static Mistake, &Self)> {
        self.chain().filter_map(|reading| Some((reading.rule()?.as_mistake()?, reading)))
    }

    /// The arithmetic of the mistake that was made in this very reading.
    pub fn working(&self, result: &Value) -> Option<Working> {
        let Role::Mistake(_, arithmetic) = &self.rule()?.role else { return None };
        arithmetic(&self.inputs().iter().map(|input| &input.value).collect::<Vec<_>>(), result)
    }

    /// What a difference in this cell is measured against. A value of zero takes the size of the
    /// terms that cancel in it, unless a slip has left those unknown.
    pub fn size_at(&self, cell: usize) -> f64 {
        let cells = self.value.cells();
        let is_alone = matches!(self.nature.metric, Metric::Terms(_));
        let own = if is_alone { cells[cell].abs() } else { largest(cells) };
        let terms = self.nature.typical_at(cell);
        if own <= ROUND_OFF * terms && self.lineage.is_clean() { terms } else { own }
    }

    /// Two readings can meet in one step only if they rest on the same reading of every step that
    /// they share.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let differ =
            |ours: &Self, theirs: &Self| ours.step == theirs.step && !std::ptr::eq(ours, theirs);
        !self.chain().any(|ours| other.chain().any(|theirs| differ(ours, theirs)))
    }

    /// Works the value out again, letting `tweak` replace that of any reading, which it is given by
    /// its position in `behind`. Gives `None` if nothing changed, or if a rule cannot take the change.
    pub fn reworked(&self, mut tweak: impl FnMut(usize, &Value) -> Option<Value>) -> Option<Value> {
        let mut changed: Vec<Option<Value>> = Vec::with_capacity(self.behind.len());
        for (position, reading) in self.behind.iter().enumerate() {
            let reworked = self.follow_rule(reading, &changed);
            changed.push(tweak(position, reworked.as_ref().unwrap_or(&reading.value)).or(reworked));
        }
        self.follow_rule(self, &changed)
    }

    fn follow_rule(&self, reading: &Self, changed: &[Option<Value>]) -> Option<Value> {
        let new = |input: &Rc<Self>| changed[self.position_of(input)?].as_ref();
        reading.inputs().iter().find_map(new)?;
        let inputs = reading.inputs().iter().map(|input| new(input).unwrap_or(&input.value));
        let value = reading.rule()?.apply(&inputs.collect::<Vec<_>>())?;
        (value.shape() == reading.value.shape()).then_some(value)
    }

    pub fn position_of(&self, earlier: &Rc<Self>) -> Option<usize> {
        self.behind.iter().position(|reading| Rc::ptr_eq(reading, earlier))
    }

    /// The same working, with `new` in place of the reading at `position` in `behind`.
    pub fn replacing(self: &Rc<Self>, position: usize, new: &Rc<Self>) -> Option<Rc<Self>> {
        let mut changed: Vec<Option<Rc<Self>>> = vec![None; position];
        changed.push(Some(new.clone()));
        for reading in self.behind[position + 1..].iter().chain([self]) {
            let new = |input: &Rc<Self>| changed[self.position_of(input)?].clone();
            let mut rebuilt = None;
            if reading.inputs().iter().any(|input| new(input).is_some()) {
                let inputs = reading.inputs().iter().map(|it| new(it).unwrap_or(it.clone()));
                let Self { step, nature, .. } = **reading;
                let (choices, rule) = (reading.lineage.choices, reading.rule()?);
                rebuilt = Some(Self::derived(step, nature, choices, rule, inputs.collect())?);
            }
            changed.push(rebuilt);
        }
        changed.pop()?
    }
}
