//! The readings of every step, worked out on demand.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::rc::Rc;

use super::Mistake;
use super::arrange::Order;
use super::node::Node;
use super::reading::{Lineage, Origin, Reading, Value};
use super::rule::{Problem, Rule, eigen};
use super::rules::rules;
use super::setup::Setups;
use crate::input::{Subject, Worksheet};
use crate::linalg::Matrix;

pub type Readings = Vec<Rc<Reading>>;

/// Readings multiply from step to step, so their number is capped. The likeliest come first.
const MOST_READINGS: usize = 32;
const MOST_MISTAKEN: usize = 10;

/// Which kind of readings of a step is meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    True,
    Honest,
    Mistaken(&'static str),
}

pub struct Graph {
    pub problem: Problem,
    pub legal: Setups,
    given: Rc<Reading>,
    /// The readings of the steps that are on the page.
    stated: BTreeMap<Node, Readings>,
    worked_out: BTreeMap<(Node, Kind), Readings>,
}

impl Graph {
    pub fn new(sheet: &Worksheet, order: Order) -> Self {
        let (rows, variables) = sheet.given.numbers().shape();
        let legal = Setups::legal(sheet);
        let node = match sheet.given.subject {
            Subject::Data(_) => Node::Data,
            Subject::Matrix(_) => Node::Covariance,
        };
        let mut graph = Self {
            problem: Problem {
                rows,
                variables,
                has_data: node == Node::Data,
                order,
                signed: Vec::new(),
                axes: Matrix::identity(variables),
                authors_vectors: vec![None; variables],
            },
            legal,
            given: Reading::known(node, sheet.given.numbers().clone(), Lineage::clean(legal)),
            stated: BTreeMap::new(),
            worked_out: BTreeMap::new(),
        };
        if let Some(solved) =
            graph.truths(Node::Covariance).first().and_then(|truth| eigen(&truth.value))
        {
            graph.problem.axes = solved.vectors;
        }
        graph
    }

    /// Adds readings for a step that is on the page.
    pub fn state(&mut self, node: Node, readings: Readings) {
        let all = self.stated.entry(node).or_default();
        all.extend(readings);
        // What was printed is the likeliest thing for the author to have gone on from.
        all.sort_by_key(|reading| !matches!(reading.origin, Origin::Printed { .. }));
        all.truncate(MOST_READINGS);
        self.worked_out.retain(|&(other, kind), _| other <= node || kind == Kind::True);
    }

    pub fn stated(&self, node: Node) -> &[Rc<Reading>] {
        self.stated.get(&node).map_or(&[], Vec::as_slice)
    }

    /// Records the author's own vector for component `k`.
    pub fn set_authors_vector(&mut self, k: usize, vector: Vec<f64>) {
        if let Some(slot) = self.problem.authors_vectors.get_mut(k) {
            *slot = Some(vector);
            self.worked_out.retain(|&(node, _), _| node < Node::Direction(0));
        }
    }

    /// The true value under each legal setup, the most usual first.
    pub fn truths(&mut self, node: Node) -> Readings {
        self.remembered(node, Kind::True, |graph| {
            let defining =
                rules(&graph.problem, node).into_iter().filter(|rule| rule.defines).collect();
            let mut truths = graph.derive(node, defining, Self::truths, |_| true, MOST_READINGS);
            truths.sort_by_key(|truth| truth.lineage.setups.rank());
            truths.iter().map(|truth| truth.frozen()).collect()
        })
    }

    /// What the right rules give on the readings of earlier steps.
    pub fn honest(&mut self, node: Node) -> Readings {
        self.remembered(node, Kind::Honest, |graph| {
            let mut found = graph.derive(
                node,
                rules(&graph.problem, node),
                Self::held,
                |_| true,
                MOST_READINGS,
            );
            if found.len() > MOST_READINGS {
                found.truncate(MOST_READINGS);
                found.extend(graph.truths(node));
            }
            found
        })
    }

    /// What the author may have held for a step: one that was left out passes on what it gives.
    fn held(&mut self, node: Node) -> Readings {
        self.stated.get(&node).cloned().unwrap_or_else(|| self.honest(node))
    }

    /// What a mistake gives, made at this step or in a step before it that was left out.
    pub fn mistaken(&mut self, node: Node, mistake: &'static Mistake) -> Readings {
        if node == self.given.node {
            return Vec::new();
        }
        self.remembered(node, Kind::Mistaken(mistake.name), |graph| {
            let right = |graph: &mut Self, input: Node| match input == node {
                true => {
                    [graph.stated(node).to_vec(), graph.honest(node), graph.truths(node)].concat()
                }
                false => graph.held(input),
            };
            let making_it = |graph: &Self| (mistake.rules)(&graph.problem, node);
            let mut found = graph.derive(node, making_it(graph), right, |_| true, MOST_MISTAKEN);

            // A mistake made earlier is passed on by the right rules, or made a second time.
            let spoilt = |graph: &mut Self, input: Node| match graph.can_hide_mistake(input, node) {
                true => graph.mistaken(input, mistake),
                false => Vec::new(),
            };
            let mut onward = rules(&graph.problem, node);
            onward.extend(making_it(graph));
            onward.retain(|rule| rule.inputs.iter().any(|&input| !spoilt(graph, input).is_empty()));
            let either =
                |graph: &mut Self, input| [spoilt(graph, input), right(graph, input)].concat();
            let inherits =
                |inputs: &[Rc<Reading>]| inputs.iter().any(|input| input.culprit().is_some());
            found.extend(graph.derive(node, onward, either, inherits, MOST_READINGS));
            found
        })
    }

    /// A step can hide a mistake if it was left out, unless right eigenvalues vouch for it.
    fn can_hide_mistake(&self, input: Node, node: Node) -> bool {
        let earlier = input < node && discriminant(&input) != discriminant(&node);
        let sound_eigenvalues = self
            .stated(Node::Eigenvalues)
            .first()
            .is_some_and(|printed| printed.lineage.is_clean());
        let vouched_for =
            input == Node::Covariance && node > Node::Eigenvalues && sound_eigenvalues;
        let same_component = input.component().is_none_or(|k| Some(k) == node.component())
            || matches!(node, Node::Mse(_));
        earlier && same_component && self.stated(input).is_empty() && !vouched_for
    }

    fn remembered(
        &mut self,
        node: Node,
        kind: Kind,
        work: impl FnOnce(&mut Self) -> Readings,
    ) -> Readings {
        if node == self.given.node {
            return vec![self.given.clone()];
        }
        if let Some(readings) = self.worked_out.get(&(node, kind)) {
            return readings.clone();
        }
        let readings = work(self);
        self.worked_out.insert((node, kind), readings.clone());
        readings
    }

    /// Applies each rule to up to `most` agreeing combinations of its inputs. The first result of
    /// every rule comes before the second of any, so that a cap never loses a whole route.
    fn derive(
        &mut self,
        node: Node,
        rules: Vec<Rule>,
        pool: impl Fn(&mut Self, Node) -> Readings,
        wanted: impl Fn(&[Rc<Reading>]) -> bool,
        most: usize,
    ) -> Readings {
        let mut ranked = Vec::new();
        for rule in rules.into_iter().map(Rc::new) {
            let Some(setups) = rule.setups.and(self.legal) else { continue };
            let pools: Vec<Readings> = rule.inputs.iter().map(|&input| pool(self, input)).collect();
            let chosen =
                combinations(&pools, setups).into_iter().filter(|(inputs, _)| wanted(inputs));
            let results = chosen.filter_map(|(inputs, setups)| {
                let value =
                    rule.apply(&inputs.iter().map(|input| &input.value).collect::<Vec<&Value>>())?;
                let lineage = inputs.iter().fold(Lineage::clean(setups), |lineage, input| {
                    lineage.with_slips(&input.lineage.slips)
                });
                Some(Reading::new(
                    node,
                    value,
                    lineage,
                    Origin::Derived { rule: rule.clone(), inputs },
                ))
            });
            ranked.extend(results.take(most).enumerate());
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, reading)| reading).collect()
    }
}

/// The ways to take one reading from each pool so that all agree, likeliest first.
fn combinations(pools: &[Readings], setups: Setups) -> Vec<(Readings, Setups)> {
    let mut partial = vec![(0, Vec::new(), setups)];
    for pool in pools {
        let mut longer = Vec::new();
        for (rank, chosen, setups) in &partial {
            let fits = |reading: &Rc<Reading>| {
                let shared = setups.and(reading.lineage.setups)?;
                chosen
                    .iter()
                    .all(|other: &Rc<Reading>| other.agrees_with(reading))
                    .then_some(shared)
            };
            let fitting = pool.iter().filter_map(|reading| Some((reading, fits(reading)?)));
            for (place, (reading, shared)) in fitting.take(2 * MOST_READINGS).enumerate() {
                longer.push((
                    rank + place,
                    [chosen, std::slice::from_ref(reading)].concat(),
                    shared,
                ));
            }
        }
        longer.sort_by_key(|(rank, ..)| *rank);
        longer.truncate(2 * MOST_READINGS);
        partial = longer;
    }
    partial.into_iter().map(|(_, chosen, setups)| (chosen, setups)).collect()
}
