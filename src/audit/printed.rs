//! Where the graph starts, in a problem that gives results.
//!
//! Each step that is printed, or worked backwards from what is, becomes a footing. It is as uncertain
//! as the printed digits leave it.

use super::node::Node;
use super::rule::{Choices, Value};
use super::setup::when;
use crate::input::{Given, Subject};
use crate::known::Known;
use crate::lists::CollectVec;
use crate::pca::Divisor;
use crate::quantity::Quantity::{self, *};

#[derive(Clone)]
pub struct Footing {
    pub step: Node,
    pub value: Value,
    pub slack: Value,
    /// Whether its very numbers are on the page, so that nobody rounds them again.
    pub is_verbatim: bool,
    pub choices: Choices,
}

pub fn footings(given: &Given) -> Vec<Footing> {
    if given.step(SingularValues).is_none() || given.divisor.is_some() {
        return under(given, when(|_| true));
    }
    let by = |used| {
        under(&Given { divisor: Some(used), ..given.clone() }, when(|it| it.divisor == used))
    };
    Divisor::BOTH.map(by).concat()
}

fn under(given: &Given, choices: Choices) -> Vec<Footing> {
    let mut footings = Vec::new();
    for (step, value) in values(given) {
        let (slack, is_verbatim) = (value.map(|_| 0.0), given.prints(step.quantity));
        footings.push(Footing { step, value, slack, is_verbatim, choices });
    }
    let mut nudged = given.clone();
    for (k, step) in given.steps.iter().enumerate() {
        for place in step.slack.places().filter(|&place| step.slack[place] > 0.0) {
            nudged.steps[k].values[place] += step.slack[place];
            for (footing, (_, moved)) in footings.iter_mut().zip(values(&nudged)) {
                if moved.shape() == footing.value.shape() {
                    footing.slack =
                        &footing.slack + &(&moved - &footing.value).map(|gap| gap.abs());
                }
            }
            nudged.steps[k].values[place] = step.values[place];
        }
    }
    footings
}

fn values(given: &Given) -> Vec<(Node, Value)> {
    let mut found = Vec::new();
    let list = |values: &Vec<f64>| Value::from_row(values.clone());
    found.extend(given.means.as_ref().map(|means| (Means.into(), list(means))));
    found.extend(given.std_devs.as_ref().map(|spreads| (StdDevs.into(), list(spreads))));
    if given.steps.is_empty() {
        return found;
    }
    let known = Known::of(given);
    let is_alone = matches!(given.subject, Subject::Results { .. });
    let gives = |steps: &[Quantity]| steps.iter().any(|&step| given.step(step).is_some());

    if gives(&[Eigenvalues, SingularValues, Loadings]) {
        // The components that are not listed go on as one, so that the sum is still the total.
        let values = known.values.iter().copied().chain(known.remainder()).collect_vec();
        found.push((Eigenvalues.into(), Value::from_row(values)));
    }
    for step in
        [Distances, Covariance, Variances, Trace, Determinant, Characteristic, SingularValues]
    {
        if gives(&[step]) {
            found.extend(
                given
                    .step(step)
                    .filter(|it| it.blank.is_none())
                    .map(|it| (step.into(), it.values.clone())),
            );
        } else if is_alone && step != SingularValues {
            found.extend(known.value(step).map(|value| (step.into(), value)));
        }
    }
    let vectors = given.step(Eigenvectors).or(given.step(Loadings));
    for k in 0..vectors.map_or(0, |step| step.values.columns()) {
        found.extend(
            [Direction(k), Unit(k)].map(|step| (step.into(), known.vectors.slice_rows(k..k + 1))),
        );
    }
    for step in given.steps.iter().filter(|step| matches!(step.quantity, Loadings | Scores)) {
        let column = |k| (step.quantity.column(k), Value::from_row(step.values.column(k)));
        found.extend((0..step.values.columns()).map(column));
    }
    found
}
