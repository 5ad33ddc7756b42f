//! How each step is compared, and how it grows with the unit of the data.

use super::context::Context;
use super::node::Node;
use super::rule::{Choices, Metric, Nature};
use super::setup;
use crate::quantity::{Power, Quantity, Shape};

impl Context<'_> {
    pub fn nature(&self, step: Node, choices: Choices) -> Nature {
        if step.quantity == Quantity::Printed {
            return Nature {
                metric: Metric::Cells,
                ..self.nature(self.footings[step.column].step, choices)
            };
        }
        let metric = match step.quantity.shape() {
            Shape::Count => Metric::Exact,
            Shape::Polynomial => Metric::Terms(2),
            Shape::AnyLength => Metric::Direction,
            Shape::UnitLength => Metric::Vector,
            Shape::Symmetric | Shape::Equations => Metric::Symmetric,
            _ => Metric::Cells,
        };
        let is_given = step.quantity == Quantity::Covariance && self.given.matrix().is_some();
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
}
