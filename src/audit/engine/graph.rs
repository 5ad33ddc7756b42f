//! The readings of every step, worked out on demand.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::claim::Claim;
use super::reading::{Reading, Readings};
use super::rule::{Choices, Mistake, Nature, Role, Rule, Step};
use super::tolerance::{MOST_MISTAKEN, MOST_READINGS};

/// A subject, as the engine sees it.
pub trait Method<S> {
    /// Every rule for a step; none if the problem has no such step. Routes by hand come first.
    fn rules(&self, step: S) -> Vec<Rule<S>>;
    fn nature(&self, step: S, choices: Choices) -> Nature;
    /// The choices that the problem leaves open.
    fn choices(&self) -> Choices;
    /// Whether a mistake is known to have been made, so that no one answer need give evidence of
    /// it.
    fn is_established(&self, mistake: &Mistake) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The true value under each open choice.
    True,
    /// What the right rules give on the readings of earlier steps.
    Honest,
    /// The same, as if no earlier step had been written down.
    Afresh,
    /// What each mistake gives when it is made in this very step.
    Mistaken,
}

pub struct Graph<S: Step, M> {
    pub method: M,
    rules: BTreeMap<S, Vec<Rc<Rule<S>>>>,
    worked_out: BTreeMap<(S, Kind), Readings<S>>,
    /// The readings of the steps that are on the page.
    pub stated: BTreeMap<S, Readings<S>>,
    /// Mistakes that have been found in steps that are not.
    pub(super) uncovered: Readings<S>,
    /// The answers that were right, each with a working of it.
    pub(super) witnesses: Vec<(Claim<S>, Rc<Reading<S>>)>,
    /// Whether some answer has been further off than rounding to the nearest digit.
    pub(super) may_chop: bool,
    /// The choices that every answer so far with a mark could have been made under.
    pub settled: Choices,
}

impl<S: Step, M: Method<S>> Graph<S, M> {
    pub fn new(method: M) -> Self {
        let (rules, worked_out, stated, uncovered, witnesses, may_chop) = Default::default();
        Self {
            settled: method.choices(),
            method,
            rules,
            worked_out,
            stated,
            uncovered,
            witnesses,
            may_chop,
        }
    }

    /// The method, to be changed in ways that leave the steps before `first` alone.
    pub fn revise(&mut self, first: impl Into<S>) -> &mut M {
        let first = first.into();
        self.rules.retain(|&step, _| step < first);
        self.worked_out.retain(|&(step, _), _| step < first);
        &mut self.method
    }

    /// Forgets what may have been worked out from a step whose readings have changed.
    pub(super) fn forget_after(&mut self, changed: S) {
        let stands = |step, kind| match kind {
            Kind::True | Kind::Afresh => true,
            Kind::Honest => step <= changed,
            Kind::Mistaken => false,
        };
        self.worked_out.retain(|&(step, kind), _| stands(step, kind));
    }

    /// The true value under each open choice, the most usual first.
    pub fn truths(&mut self, step: S) -> Readings<S> {
        self.readings(step, Kind::True)
    }

    /// The same, cut off from their inputs: nothing behind the truth was rounded.
    pub(super) fn frozen_truths(&mut self, step: S) -> Readings<S> {
        self.truths(step).iter().map(|truth| truth.frozen()).collect()
    }

    /// What the author may have held for a step. One that was left out passes on what it gives.
    pub(super) fn held(&mut self, step: S) -> Readings<S> {
        let uncovered = self.uncovered.iter().filter(|it| it.step == step).cloned().collect();
        let stated = self.stated.get(&step).cloned();
        stated.unwrap_or_else(|| [uncovered, self.readings(step, Kind::Honest)].concat())
    }

    /// An earlier statement of a step, and then what the right rules give for it.
    pub(super) fn candidates(&mut self, step: S) -> Readings<S> {
        let stated = self.stated.get(&step).cloned().unwrap_or_default();
        [stated, self.readings(step, Kind::Honest)].concat()
    }

    pub fn readings(&mut self, step: S, kind: Kind) -> Readings<S> {
        if let Some(readings) = self.worked_out.get(&(step, kind)) {
            return readings.clone();
        }
        let is_wanted = |role: &Role| match role {
            Role::Definition => kind != Kind::Mistaken,
            Role::ByHand => matches!(kind, Kind::Honest | Kind::Afresh),
            Role::Mistake(..) => kind == Kind::Mistaken,
            Role::Check(_) => false,
        };
        let pool = |graph: &mut Self, input| match kind {
            Kind::True | Kind::Afresh => graph.readings(input, kind),
            _ if input == step => graph.candidates(step),
            _ => graph.held(input),
        };
        let most = if kind == Kind::Mistaken { MOST_MISTAKEN } else { MOST_READINGS };
        let mut found = self.derive(step, is_wanted, pool, most);
        match kind {
            Kind::True => found.sort_by_key(|truth| truth.lineage.choices.rank()),
            Kind::Honest if found.len() > most => {
                drop(found.splice(most.., self.frozen_truths(step)))
            }
            Kind::Afresh => found.truncate(most),
            Kind::Honest => {}
            Kind::Mistaken => found.retain(|reading| reading.lineage.doubtful.is_none()),
        }
        self.worked_out.insert((step, kind), found.clone());
        found
    }

    /// Applies each wanted rule to up to `most` agreeing combinations of its inputs. The first
    /// result of every rule comes before the second of any, so that a cap never loses a whole
    /// route.
    pub(super) fn derive(
        &mut self,
        step: S,
        is_wanted: impl Fn(&Role) -> bool,
        pool: impl Fn(&mut Self, S) -> Readings<S>,
        most: usize,
    ) -> Readings<S> {
        let made = || self.method.rules(step).into_iter().map(Rc::new).collect();
        let mut ranked = Vec::new();
        for rule in self.rules.entry(step).or_insert_with(made).clone() {
            let Some(choices) =
                rule.choices.and(self.method.choices()).filter(|_| is_wanted(&rule.role))
            else {
                continue;
            };
            let pools: Vec<_> = rule.inputs.iter().map(|&input| pool(self, input)).collect();
            let follow = |(_, inputs, choices)| {
                Reading::derived((step, self.method.nature(step, choices), choices), &rule, inputs)
            };
            let results = combinations(&pools, choices, most).into_iter().filter_map(follow);
            ranked.extend(results.enumerate());
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, reading)| reading).collect()
    }
}

/// How unlikely some readings are together, the readings, and the choices that they share.
type Choice<S> = (usize, Readings<S>, Choices);

/// The ways to take one reading from each pool so that all agree, likeliest first.
fn combinations<S: Step>(pools: &[Readings<S>], open: Choices, most: usize) -> Vec<Choice<S>> {
    let mut partial: Vec<Choice<S>> = vec![(0, Vec::new(), open)];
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
        longer.sort_by_key(|(rank, ..)| *rank);
        longer.truncate(most);
        partial = longer;
    }
    partial
}
