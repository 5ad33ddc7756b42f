//! PCA as rules: for each step, the right ways to get it, the known mistakes, and the checks.
//!
//! To add a mistake, describe it in a `static` and add a `Rule::mistake` to the step where it is made.
//! Within a step, routes by hand come before the definition and likelier mistakes before rarer ones.

mod covariance;
pub mod data;
pub mod eigenvalues;
mod interpretation;
mod projection;
mod reconstruction;
mod shares;
pub mod tools;
pub mod vectors;

use super::problem::{Problem, Step};
use crate::quantity::Quantity::*;
use tools::{Rule, rules};

pub fn rules(problem: &Problem, step: Step) -> Vec<Rule> {
    let k = step.quantity.component().unwrap_or(step.column);
    if !problem.given.has(step.quantity.needs()) {
        return Vec::new();
    }
    match step.quantity {
        Data => data::given(problem),
        Means => data::means(problem),
        Centred => data::centred(problem),
        StdDevs => data::std_devs(problem),
        Standardised => data::standardised(),
        Analysed => data::analysed(),
        Scatter => covariance::scatter(problem),
        Unscaled => covariance::unscaled(problem),
        Covariance if problem.given.data().is_none() => {
            rules![data::given(problem), covariance::diagonal_only(Covariance)]
        }
        Covariance => covariance::covariance(problem),
        Correlation => covariance::correlation(),
        Solved => covariance::solved(problem),
        Trace => eigenvalues::trace(),
        Determinant => eigenvalues::determinant(problem),
        Characteristic => eigenvalues::characteristic(problem),
        Discriminant => eigenvalues::discriminant(),
        Eigenvalues => eigenvalues::eigenvalues(problem),
        SingularValues => interpretation::singular_values(problem),
        Shifted(_) => vectors::shifted(problem, k),
        Direction(_) => vectors::direction(problem, k),
        Unit(_) => vectors::unit(problem, k),
        // Each of its columns is judged as a unit vector.
        Eigenvectors => Vec::new(),
        Explained => shares::explained(),
        Cumulative => shares::cumulative(problem),
        Keep => shares::keep(problem),
        Loadings => interpretation::loadings(problem, k),
        ComponentCorrelations => interpretation::correlations(problem, k),
        Scores => projection::scores(problem, k),
        LeftVectors => projection::left_vectors(problem, k),
        Whitened => projection::whitened(problem, k),
        NewCentred => projection::new_centred(problem),
        NewAnalysed => projection::new_analysed(problem),
        NewScores => projection::new_scores(problem, k),
        Rebuilt => reconstruction::rebuilt(problem),
        Reconstruction => reconstruction::table(problem),
        RowErrors => reconstruction::row_errors(problem),
        Sse => reconstruction::sse(problem),
        Mse => reconstruction::mse(problem, k),
    }
}
