//! PCA as rules: for each step, the right ways to get it, the known mistakes, and the checks.
//!
//! Within a step, routes by hand come before the definition, and likelier mistakes before rarer
//! ones.

mod correlation;
mod covariance;
pub mod data;
pub mod eigenvalues;
mod interpretation;
mod projection;
mod reconstruction;
mod scores;
mod shares;
pub mod tools;
pub mod vectors;

use tools::*;

pub fn rules(problem: &Problem, step: Step) -> Vec<Rule> {
    let (given, k) = (problem.given, step.quantity.component().unwrap_or(step.column));
    match step.quantity {
        quantity if !given.has(quantity.needs()) => Vec::new(),
        Data => data::given(problem),
        Means => data::means(problem),
        Centred if !given.centre => vec![same_as(Data)],
        Centred => data::centred(),
        StdDevs => data::std_devs(problem),
        Standardised => data::standardised(),
        Analysed => data::either(Centred, same_as(Standardised)),
        Scatter => covariance::scatter(problem),
        Covariance if given.data().is_some() => covariance::covariance(problem),
        Covariance => rules! { data::given(problem); covariance::diagonal_only(Covariance); },
        Unscaled => correlation::unscaled(problem),
        Correlation => correlation::correlation(problem),
        Solved => correlation::solved(problem),
        Trace => vec![define([Solved], |[matrix]| number(matrix.trace()))],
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
        Explained => shares::explained(problem),
        Cumulative => shares::cumulative(problem),
        Keep => shares::keep(problem),
        Loadings => interpretation::loadings(problem, k),
        ComponentCorrelations => interpretation::correlations(problem, k),
        Scores => scores::scores(problem, k),
        LeftVectors => projection::left_vectors(problem, k),
        Whitened => projection::whitened(problem, k),
        NewCentred => projection::new_centred(problem),
        NewAnalysed => projection::new_analysed(problem),
        NewScores => projection::new_scores(problem, k),
        Rebuilt => {
            let kept = problem.kept();
            vec![Rule::of_many(scores::components(kept), scores::rebuilt).summing(kept).defining()]
        }
        Reconstruction if !given.centre => vec![same_as(Rebuilt)],
        Reconstruction => reconstruction::table(),
        RowErrors => reconstruction::row_errors(problem),
        Sse => reconstruction::sse(problem),
        Mse => scores::mse(problem, k),
    }
}
