//! The known mistakes. To add one, add an entry to one of the three lists in `catalogue/`: the
//! audit, the reports, `practice --spot` and the planting test all pick it up from there.

mod covariance;
mod eigenvalues;
mod vectors;

use super::node::Node;
use super::rule::{Problem, Rule};

/// A mistake that people make, and how to make it.
#[derive(Debug)]
pub struct Mistake {
    /// Its name in JSON, which never changes.
    pub name: &'static str,
    /// The kind of mistake, in a few words that give away no numbers.
    pub title: &'static str,
    /// What was done, and why it is wrong.
    pub explanation: &'static str,
    /// A test that the author could have run.
    pub self_check: &'static str,
    /// The ways to make it at a step. A rule that lists its own step as an input is given what
    /// the right method yields there.
    pub(super) rules: fn(&Problem, Node) -> Vec<Rule>,
}

/// Every known mistake. Where several fit, the report leads with the first.
pub fn catalogue() -> impl Iterator<Item = &'static Mistake> {
    [covariance::MISTAKES, eigenvalues::MISTAKES, vectors::MISTAKES].into_iter().flatten()
}
