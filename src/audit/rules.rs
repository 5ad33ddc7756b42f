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

pub fn rules(context: &Context, step: Node) -> Vec<Rule> {
    let (given, k) = (context.given, step.quantity.component().unwrap_or(step.column));
    match step.quantity {
        quantity if !given.has(quantity.needs()) => Vec::new(),
        Data => data::given(context),
        Means => data::means(context),
        Centred if !given.centre => vec![same_as(Data)],
        Centred => data::centred(),
        StdDevs => data::std_devs(context),
        Standardised => data::standardised(),
        Analysed => data::either(Centred, same_as(Standardised)),
        Scatter => covariance::scatter(context),
        Covariance if given.data().is_some() => covariance::covariance(context),
        Covariance => rules! { data::given(context); covariance::diagonal_only(Covariance); },
        Unscaled => correlation::unscaled(context),
        Correlation => correlation::correlation(context),
        Solved => correlation::solved(context),
        Trace => vec![define([Solved], |[matrix]| number(matrix.trace()))],
        Determinant => eigenvalues::determinant(context),
        Characteristic => eigenvalues::characteristic(context),
        Discriminant => eigenvalues::discriminant(),
        Eigenvalues => eigenvalues::eigenvalues(context),
        SingularValues => interpretation::singular_values(context),
        Shifted(_) => vectors::shifted(context, k),
        Direction(_) => vectors::direction(context, k),
        Unit(_) => vectors::unit(context, k),
        // Each of its columns is judged as a unit vector.
        Eigenvectors => Vec::new(),
        Explained => shares::explained(context),
        Cumulative => shares::cumulative(context),
        Keep => shares::keep(context),
        Loadings => interpretation::loadings(context, k),
        ComponentCorrelations => interpretation::correlations(context, k),
        Scores => scores::scores(context, k),
        LeftVectors => projection::left_vectors(context, k),
        Whitened => projection::whitened(context, k),
        NewCentred => projection::new_centred(context),
        NewAnalysed => projection::new_analysed(context),
        NewScores => projection::new_scores(context, k),
        Rebuilt => {
            let kept = context.kept();
            vec![Rule::of_many(scores::components(kept), scores::rebuilt).summing(kept).defining()]
        }
        Reconstruction if !given.centre => vec![same_as(Rebuilt)],
        Reconstruction => reconstruction::table(),
        RowErrors => reconstruction::row_errors(context),
        Sse => reconstruction::sse(context),
        Mse => scores::mse(context, k),
    }
}
