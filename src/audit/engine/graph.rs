//! The readings of every step, worked out on demand.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::claim::Claim;
use super::reading::{Reading, Readings};
use crate::audit::context::Context;
use crate::audit::node::Node;
use crate::audit::rule::{Choices, Rule, RuleKind};
use crate::audit::rules;
use crate::audit::tolerance::{MOST_MISTAKEN, MOST_READINGS};
use crate::lists::{CollectVec, StableSort};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Derivation {
    /// The true value under each open choice.
    True,
    /// What the right rules give on the readings of earlier steps.
    Honest,
    /// The same, as if no earlier step had been written down.
    Afresh,
    /// What each mistake gives when it is made in this very step.
    Mistaken,
}

pub struct Graph<'a> {
    pub context: Context<'a>,
    rules: BTreeMap<Node, Vec<Rc<Rule>>>,
    worked_out: BTreeMap<(Node, Derivation), Readings>,
    /// The readings of the steps that are on the page.
    pub stated: BTreeMap<Node, Readings>,
    /// Mistakes that have been found in steps that are not.
    pub(super) uncovered: Readings,
    /// The answers that were right, each with a working of it.
    pub(super) witnesses: Vec<(Claim, Rc<Reading>)>,
    /// Whether some answer has been further off than rounding to the nearest digit.
    pub(super) may_chop: bool,
    /// The choices that every answer so far with a mark could have been made under.
    pub settled: Choices,
}

impl<'a> Graph<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self {
            settled: context.choices,
            context,
            rules: BTreeMap::new(),
            worked_out: BTreeMap::new(),
            stated: BTreeMap::new(),
            uncovered: Vec::new(),
            witnesses: Vec::new(),
            may_chop: false,
        }
    }

    /// The context, to be changed in ways that leave the steps before `first` alone.
    pub fn revise(&mut self, first: impl Into<Node>) -> &mut Context<'a> {
        let first = first.into();
        self.rules.retain(|&step, _| step < first);
        self.worked_out.retain(|&(step, _), _| step < first);
        &mut self.context
    }

    /// Forgets what may have been worked out from a step whose readings have changed.
    pub(super) fn forget_after(&mut self, changed: Node) {
        let stands = |step, kind| match kind {
            Derivation::True | Derivation::Afresh => true,
            Derivation::Honest => step <= changed,
            Derivation::Mistaken => false,
        };
        self.worked_out.retain(|&(step, kind), _| stands(step, kind));
    }

    /// The true value under each open choice, the most usual first.
    pub fn truths(&mut self, step: Node) -> Readings {
        self.readings(step, Derivation::True)
    }

    /// The same, cut off from their inputs: nothing behind the truth was rounded.
    pub(super) fn frozen_truths(&mut self, step: Node) -> Readings {
        self.truths(step).iter().map(|truth| truth.frozen()).collect_vec()
    }

    /// What the author may have held for a step. One that was left out passes on what it gives.
    pub(super) fn held(&mut self, step: Node) -> Readings {
        let uncovered = self.uncovered.iter().filter(|it| it.step == step).cloned().collect_vec();
        let stated = self.stated.get(&step).cloned();
        stated.unwrap_or_else(|| [uncovered, self.readings(step, Derivation::Honest)].concat())
    }

    /// An earlier statement of a step, and then what the right rules give for it.
    pub(super) fn candidates(&mut self, step: Node) -> Readings {
        let stated = self.stated.get(&step).cloned().unwrap_or_default();
        [stated, self.readings(step, Derivation::Honest)].concat()
    }

    pub fn readings(&mut self, step: Node, kind: Derivation) -> Readings {
        if let Some(readings) = self.worked_out.get(&(step, kind)) {
            return readings.clone();
        }
        let is_wanted = |role: &RuleKind| match role {
            RuleKind::Definition => kind != Derivation::Mistaken,
            RuleKind::ByHand => matches!(kind, Derivation::Honest | Derivation::Afresh),
            RuleKind::Mistake(..) => kind == Derivation::Mistaken,
            RuleKind::Check(_) => false,
        };
        let pool = |graph: &mut Self, input| match kind {
            Derivation::True | Derivation::Afresh => graph.readings(input, kind),
            _ if input == step => graph.candidates(step),
            _ => graph.held(input),
        };
        let most = if kind == Derivation::Mistaken { MOST_MISTAKEN } else { MOST_READINGS };
        let mut found = self.derive(step, is_wanted, pool, most);
        match kind {
            Derivation::True => found.order_by_key(|truth| truth.lineage.choices.rank()),
            Derivation::Honest if found.len() > most => {
                drop(found.splice(most.., self.frozen_truths(step)))
            }
            Derivation::Afresh => found.truncate(most),
            Derivation::Honest => {}
            Derivation::Mistaken => found.retain(|reading| reading.lineage.doubtful.is_none()),
        }
        self.worked_out.insert((step, kind), found.clone());
        found
    }

    /// Applies each wanted rule to up to `most` agreeing combinations of its inputs. The first
    /// result of every rule comes before the second of any, so that a cap never loses a whole
    /// route.
    pub(super) fn derive(
        &mut self,
        step: Node,
        is_wanted: impl Fn(&RuleKind) -> bool,
        pool: impl Fn(&mut Self, Node) -> Readings,
        most: usize,
    ) -> Readings {
        let made = || rules::rules(&self.context, step).into_iter().map(Rc::new).collect_vec();
        let mut ranked = Vec::new();
        for rule in self.rules.entry(step).or_insert_with(made).clone() {
            let Some(choices) =
                rule.choices.and(self.context.choices).filter(|_| is_wanted(&rule.role))
            else {
                continue;
            };
            let pools = rule.inputs.iter().map(|&input| pool(self, input)).collect_vec();
            let mut rank = 0;
            for (_, inputs, choices) in combinations(&pools, choices, most) {
                let nature = self.context.nature(step, choices);
                if let Some(reading) = Reading::derived(step, nature, choices, &rule, inputs) {
                    ranked.push((rank, reading));
                    rank += 1;
                }
            }
        }
        ranked.order_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, reading)| reading).collect_vec()
    }
}

/// How unlikely some readings are together, the readings, and the choices that they share.
type Combination = (usize, Readings, Choices);

/// The ways to take one reading from each pool so that all agree, likeliest first.
fn combinations(pools: &[Readings], open: Choices, most: usize) -> Vec<Combination> {
    let mut partial: Vec<Combination> = vec![(0, Vec::new(), open)];
    for pool in pools {
        let mut longer = Vec::new();
        for (rank, chosen, choices) in &partial {
            let fitting = pool.iter().filter_map(|reading| {
                let shared = choices.and(reading.lineage.choices)?;
                chosen.iter().all(|other| other.agrees_with(reading)).then_some((reading, shared))
            });
            for (place, (next, shared)) in fitting.take(most).enumerate() {
                longer.push((rank + place, [chosen, std::slice::from_ref(next)].concat(), shared));
            }
        }
        longer.order_by_key(|(rank, ..)| *rank);
        longer.truncate(most);
        partial = longer;
    }
    partial
}
