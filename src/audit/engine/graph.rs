//! The readings of every step, worked out on demand.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::claim::Claim;
use super::reading::{Origin, Reading, Readings};
use super::rule::{Mistake, Role, Rule};
use super::step::{Choices, Nature, Step};
use super::tolerance::{MOST_MISTAKEN, MOST_READINGS};

/// A subject, as the engine sees it.
pub trait Method {
    type Step: Step;

    /// Every rule for a step; none if the problem has no such step. Routes by hand come first.
    fn rules(&self, step: Self::Step) -> Vec<Rule<Self::Step>>;
    fn nature(&self, step: Self::Step) -> Nature;
    /// The choices that the problem leaves open.
    fn choices(&self) -> Choices;
    /// Whether a mistake is known to have been made, so that no one answer need give evidence of it.
    fn is_established(&self, mistake: &Mistake) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    True,
    Honest,
    Mistaken,
}

type Rules<S> = Rc<[Rc<Rule<S>>]>;
/// An answer that was right, with a working of it.
pub(super) type Witness<S> = (Claim<S>, Rc<Reading<S>>);

pub struct Graph<M: Method> {
    method: M,
    rules: BTreeMap<M::Step, Rules<M::Step>>,
    worked_out: BTreeMap<(M::Step, Kind), Readings<M::Step>>,
    /// The readings of the steps that are on the page.
    stated: BTreeMap<M::Step, Readings<M::Step>>,
    /// Mistakes that have been found in steps that are not.
    uncovered: Readings<M::Step>,
    pub(super) witnesses: Vec<Witness<M::Step>>,
    /// Whether some answer has been further off than rounding to the nearest digit.
    pub(super) may_chop: bool,
}

impl<S: Step, M: Method<Step = S>> Graph<M> {
    pub fn new(method: M) -> Self {
        let (rules, worked_out, stated, uncovered, witnesses) = Default::default();
        Self { method, rules, worked_out, stated, uncovered, witnesses, may_chop: false }
    }

    pub fn method(&self) -> &M {
        &self.method
    }

    /// Lets the method be changed in ways that leave the steps before `first` alone.
    pub fn revise(&mut self, first: S) -> &mut M {
        self.rules.retain(|&step, _| step < first);
        self.worked_out.retain(|&(step, _), _| step < first);
        &mut self.method
    }

    /// Adds readings for a step that is on the page.
    pub fn state(&mut self, step: S, readings: Readings<S>) {
        let all = self.stated.entry(step).or_default();
        all.extend(readings);
        // What was written is the likeliest thing for the author to have gone on from.
        all.sort_by_key(|reading| {
            (reading.lineage.doubtful.is_some(), !matches!(reading.origin, Origin::Written { .. }))
        });
        all.truncate(MOST_READINGS);
        self.forget_after(step);
    }

    /// Adds a wrong value for a step that is not on the page.
    pub(super) fn uncover(&mut self, reading: Rc<Reading<S>>) {
        self.forget_after(reading.step);
        self.uncovered.push(reading);
    }

    fn forget_after(&mut self, changed: S) {
        self.worked_out.retain(|&(step, kind), _| match kind {
            Kind::True => true,
            Kind::Honest => step <= changed,
            Kind::Mistaken => false,
        });
    }

    pub fn stated(&self, step: S) -> &[Rc<Reading<S>>] {
        self.stated.get(&step).map_or(&[], Vec::as_slice)
    }

    /// The true value under each open choice, the most usual first.
    pub fn truths(&mut self, step: S) -> Readings<S> {
        self.remembered(step, Kind::True, |graph| {
            let defines = |rule: &Rule<S>| matches!(rule.role, Role::Definition);
            let mut truths = graph.derive(step, defines, Self::truths, MOST_READINGS);
            truths.sort_by_key(|truth| truth.lineage.choices.rank());
            truths
        })
    }

    /// The same, cut off from their inputs: nothing behind the truth was rounded.
    pub(super) fn frozen_truths(&mut self, step: S) -> Readings<S> {
        self.truths(step).iter().map(|truth| truth.frozen()).collect()
    }

    /// What the right rules give on the readings of earlier steps.
    pub fn honest(&mut self, step: S) -> Readings<S> {
        self.remembered(step, Kind::Honest, |graph| {
            let mut found = graph.derive(step, Rule::is_right, Self::held, MOST_READINGS);
            if found.len() > MOST_READINGS {
                found.truncate(MOST_READINGS);
                found.extend(graph.frozen_truths(step));
            }
            found
        })
    }

    /// What the author may have held for a step. One that was left out passes on what it gives.
    pub(super) fn held(&mut self, step: S) -> Readings<S> {
        if let Some(stated) = self.stated.get(&step) {
            return stated.clone();
        }
        let uncovered = self.uncovered.iter().filter(|reading| reading.step == step).cloned();
        [uncovered.collect(), self.honest(step)].concat()
    }

    /// What each mistake gives when it is made in this very step.
    pub fn mistaken(&mut self, step: S) -> Readings<S> {
        self.remembered(step, Kind::Mistaken, |graph| {
            let right = |graph: &mut Self, input: S| {
                if input == step {
                    [graph.stated(step).to_vec(), graph.honest(step)].concat()
                } else {
                    graph.held(input)
                }
            };
            let mut found =
                graph.derive(step, |rule| rule.as_mistake().is_some(), right, MOST_MISTAKEN);
            found.retain(|reading| reading.lineage.doubtful.is_none());
            found
        })
    }

    fn remembered(
        &mut self,
        step: S,
        kind: Kind,
        work: impl FnOnce(&mut Self) -> Readings<S>,
    ) -> Readings<S> {
        if let Some(readings) = self.worked_out.get(&(step, kind)) {
            return readings.clone();
        }
        let readings = work(self);
        self.worked_out.insert((step, kind), readings.clone());
        readings
    }

    /// Applies each wanted rule to up to `most` agreeing combinations of its inputs. The first result
    /// of every rule comes before the second of any, so that a cap never loses a whole route.
    pub(super) fn derive(
        &mut self,
        step: S,
        is_wanted: impl Fn(&Rule<S>) -> bool,
        pool: impl Fn(&mut Self, S) -> Readings<S>,
        most: usize,
    ) -> Readings<S> {
        let method = &self.method;
        let (nature, open) = (method.nature(step), method.choices());
        let rules = self.rules.entry(step);
        let rules = rules.or_insert_with(|| method.rules(step).into_iter().map(Rc::new).collect());
        let mut ranked = Vec::new();
        for rule in rules.clone().iter().filter(|rule| is_wanted(rule)) {
            let Some(choices) = rule.choices.and(open) else { continue };
            let pools: Vec<_> = rule.inputs.iter().map(|&input| pool(self, input)).collect();
            let results = combinations(&pools, choices, most)
                .filter_map(|inputs| Reading::derived(step, nature, choices, rule, inputs));
            ranked.extend(results.take(most).enumerate());
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, reading)| reading).collect()
    }
}

/// The ways to take one reading from each pool so that all agree, likeliest first.
fn combinations<S: Step>(
    pools: &[Readings<S>],
    choices: Choices,
    most: usize,
) -> impl Iterator<Item = Readings<S>> {
    let mut partial: Vec<(usize, Readings<S>, Choices)> = vec![(0, Vec::new(), choices)];
    for pool in pools {
        let mut longer = Vec::new();
        for (rank, chosen, choices) in &partial {
            let fitting = pool.iter().filter_map(|reading| {
                let shared = choices.and(reading.lineage.choices)?;
                chosen.iter().all(|other| other.agrees_with(reading)).then_some((reading, shared))
            });
            for (place, (reading, shared)) in fitting.take(most).enumerate() {
                longer.push((
                    rank + place,
                    [chosen, std::slice::from_ref(reading)].concat(),
                    shared,
                ));
            }
        }
        longer.sort_by_key(|(rank, ..)| *rank);
        longer.truncate(most);
        partial = longer;
    }
    partial.into_iter().map(|(_, chosen, _)| chosen)
}
