//! A value that the author may have held for a step, and where it came from.

use std::cell::RefCell;
use std::rc::Rc;

use super::rounding::Rounding;
use crate::audit::node::Node;
use crate::audit::rule::{Choices, Metric, Mistake, Nature, Rule, RuleKind, Value, Working};
use crate::audit::tolerance::{ROUND_OFF, SIZE_OF_ZERO};
use crate::linalg::vector::largest;
use crate::lists::{CollectVec, StableSort};

pub type Readings = Vec<Rc<Reading>>;
type Memo = RefCell<Option<(Rc<Rounding>, Rc<[f64]>)>>;

pub struct Reading {
    pub step: Node,
    pub nature: Nature,
    pub value: Value,
    pub lineage: Lineage,
    /// If it was read off the page, how far from it the author's own value may be.
    pub slack: Option<Value>,
    /// If it was worked out, how.
    pub rule: Option<Rc<Rule>>,
    pub inputs: Readings,
    /// Every reading that it is worked out from, once each, and each after its own inputs.
    pub behind: Readings,
    /// Its drift, roughly and in full, each for the rounding that last asked.
    pub(super) drifts: [Memo; 2],
}

/// What a reading inherits. Answers are named by their positions on the sheet.
#[derive(Clone, PartialEq)]
pub struct Lineage {
    pub choices: Choices,
    pub slips: Vec<usize>,
    /// An answer behind it that says too little to support a mark.
    pub doubtful: Option<usize>,
}

impl Lineage {
    pub fn clean(choices: Choices) -> Self {
        Self { choices, slips: Vec::new(), doubtful: None }
    }

    pub fn is_clean(&self) -> bool {
        self.slips.is_empty() && self.doubtful.is_none()
    }

    pub fn with_slips(&self, more: &[usize]) -> Self {
        let mut slips = [&self.slips, more].concat();
        slips.order();
        slips.dedup();
        Self { slips, ..*self }
    }

    /// Gives `None` if the two were reached under different choices.
    fn joined(self, other: &Self) -> Option<Self> {
        let (choices, doubtful) =
            (self.choices.and(other.choices)?, self.doubtful.or(other.doubtful));
        Some(Self { choices, doubtful, ..self.with_slips(&other.slips) })
    }
}

impl Reading {
    /// Follows a rule. Gives `None` if it cannot take these inputs.
    pub fn derived(
        step: Node,
        nature: Nature,
        open: Choices,
        rule: &Rc<Rule>,
        inputs: Readings,
    ) -> Option<Rc<Self>> {
        let mut lineage = Lineage::clean(open.and(rule.choices)?);
        for input in &inputs {
            lineage = lineage.joined(&input.lineage)?;
        }
        let value = rule.apply(&inputs.iter().map(|input| &input.value).collect_vec())?;
        let mut behind: Readings = Vec::new();
        for reading in inputs.iter().flat_map(|input| input.behind.iter().chain([input])) {
            if !behind.iter().any(|seen| Rc::ptr_eq(seen, reading)) {
                behind.push(reading.clone());
            }
        }
        Some(Rc::new(Self {
            step,
            nature: Nature { metric: rule.metric.unwrap_or(nature.metric), ..nature },
            value,
            lineage,
            slack: rule.slack.clone(),
            rule: Some(rule.clone()),
            inputs,
            behind,
            drifts: Default::default(),
        }))
    }

    /// Another reading of the same step, cut off from any inputs.
    pub fn sibling(&self, value: Value, lineage: Lineage, slack: Option<Value>) -> Rc<Self> {
        let (inputs, behind, drifts) = (Vec::new(), Vec::new(), Default::default());
        Rc::new(Self { value, lineage, slack, rule: None, inputs, behind, drifts, ..*self })
    }

    /// The same value at full precision, so that no rounding behind it reaches further.
    pub fn frozen(&self) -> Rc<Self> {
        self.sibling(self.value.clone(), self.lineage.clone(), None)
    }

    pub fn negated(&self) -> Rc<Self> {
        self.sibling(self.value.scaled(-1.0), self.lineage.clone(), self.slack.clone())
    }

    /// All that is behind it, and then itself.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        self.behind.iter().map(|reading| &**reading).chain([self])
    }

    /// Tells apart the rules that readings come from.
    pub fn rule_id(&self) -> Option<*const Rule> {
        self.rule.as_ref().map(Rc::as_ptr)
    }

    /// Each mistake in it, earliest first, with the reading in which it was made.
    pub fn mistakes(&self) -> impl Iterator<Item = (&'static Mistake, &Self)> {
        self.chain().filter_map(|reading| Some((reading.rule.as_ref()?.mistake()?, reading)))
    }

    /// The readings of earlier steps in which its mistakes were made.
    pub fn hidden(&self) -> impl Iterator<Item = &Self> {
        self.mistakes().map(|(_, culprit)| culprit).filter(|culprit| culprit.step != self.step)
    }

    /// The arithmetic by which the mistake made in this very reading gives `result`.
    pub fn working(&self, result: &Value) -> Option<Working> {
        let RuleKind::Mistake(_, arithmetic) = &self.rule.as_ref()?.role else { return None };
        arithmetic(&self.inputs.iter().map(|input| &input.value).collect_vec(), result)
    }

    /// What a difference in each cell is measured against. A value of zero takes its size from the
    /// terms that cancel in it, unless a slip has left those unknown.
    pub fn sizes(&self) -> impl Fn(usize) -> f64 {
        let (cells, whole) = (self.value.cells(), largest(self.value.cells()));
        move |cell| {
            let is_alone = matches!(self.nature.metric, Metric::Terms(_));
            let own = if is_alone { cells[cell].abs() } else { whole };
            let terms = self.nature.typical_at(cell);
            let is_zero = own <= ROUND_OFF * terms && self.lineage.is_clean();
            if is_zero { SIZE_OF_ZERO * terms } else { own }
        }
    }

    /// Two readings can meet only if they rest on the same reading of every step that they share.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let differ = |a: &Self, b: &Self| a.step == b.step && !std::ptr::eq(a, b);
        !self.chain().any(|ours| other.chain().any(|theirs| differ(ours, theirs)))
    }

    /// Works the value out again, letting `tweak` replace that of the reading at any position in
    /// `behind`. Gives `None` if nothing changed, or if a rule cannot take the change.
    pub fn reworked(&self, mut tweak: impl FnMut(usize, &Value) -> Option<Value>) -> Option<Value> {
        let mut changed: Vec<Option<Value>> = Vec::with_capacity(self.behind.len() + 1);
        for (position, reading) in self.chain().enumerate() {
            let new = |input: &Rc<Self>| changed[self.position_of(input)?].as_ref();
            let value = reading.inputs.iter().find_map(new).and_then(|_| {
                let inputs = reading.inputs.iter().map(|it| new(it).unwrap_or(&it.value));
                reading.rule.as_ref()?.apply(&inputs.collect_vec())
            });
            let value = value.filter(|value| value.shape() == reading.value.shape());
            let is_behind = position < self.behind.len();
            let tweaked =
                is_behind.then(|| tweak(position, value.as_ref().unwrap_or(&reading.value)));
            changed.push(tweaked.flatten().or(value));
        }
        changed.pop()?
    }

    /// The same working, with `new` in place of the reading at `position` in `behind`.
    pub fn replacing(&self, position: usize, new: &Rc<Self>) -> Option<Rc<Self>> {
        let mut changed = [vec![None; position], vec![Some(new.clone())]].concat();
        for old in self.chain().skip(position + 1) {
            let new = |input: &Rc<Self>| changed[self.position_of(input)?].clone();
            let mut rebuilt = None;
            if old.inputs.iter().any(|input| new(input).is_some()) {
                let inputs =
                    old.inputs.iter().map(|it| new(it).unwrap_or(it.clone())).collect_vec();
                let (rule, choices) = (old.rule.as_ref()?, old.lineage.choices);
                rebuilt = Some(Self::derived(old.step, old.nature, choices, rule, inputs)?);
            }
            changed.push(rebuilt);
        }
        changed.pop()?
    }

    fn position_of(&self, earlier: &Rc<Self>) -> Option<usize> {
        self.behind.iter().position(|reading| Rc::ptr_eq(reading, earlier))
    }
}
