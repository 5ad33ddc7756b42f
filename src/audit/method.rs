//! A problem and PCA's rules, as the engine sees them.

use super::engine::{Choices, Method, Metric, Mistake, Nature, Rule};
use super::problem::{Problem, Step};
use super::{rules, setup};
use crate::quantity::{Power, Quantity, Shape};

impl Method<Step> for Problem<'_> {
    fn rules(&self, step: Step) -> Vec<Rule<Step>> {
        rules::rules(self, step)
    }

    fn nature(&self, step: Step, choices: Choices) -> Nature {
        let metric = match step.quantity.shape() {
            Shape::Count => Metric::Exact,
            Shape::Polynomial => Metric::Terms(2),
            Shape::AnyLength => Metric::Direction,
            Shape::UnitLength => Metric::Vector,
            Shape::Symmetric | Shape::Equations => Metric::Symmetric,
            _ => Metric::Cells,
        };
        let is_given = step.quantity == Quantity::Covariance && self.given.data().is_none();
        let analysed =
            if setup::settings(choices).standardises() && !is_given { 1.0 } else { self.unit };
        let (power, unit) = match step.quantity.power() {
            // By hand a direction falls out of a row of C − λI, in the unit of a variance.
            Power::Pure if metric == Metric::Direction => (2, analysed),
            Power::Pure => (0, analysed),
            Power::Raw => (1, self.unit),
            Power::RawSquared => (2, self.unit),
            Power::Length(power) => (power, analysed),
            Power::OfAllVariances => (2 * self.variables as i32, analysed),
            Power::Rising => (0, analysed),
        };
        Nature { metric, power, unit }
    }

    fn choices(&self) -> Choices {
        self.choices
    }

    fn is_established(&self, mistake: &Mistake) -> bool {
        std::ptr::eq(mistake, &rules::data::MISCOPIED) || self.known_mistake == Some(mistake.name)
    }
}
