//! PCA as rules: for each step, the right ways to get it, the known mistakes, and the checks.
//!
//! Within a step, routes by hand come before the definition, and likelier mistakes before rarer
//! ones.

mod correlation;
mod covariance;
pub mod data;
pub mod eigenvalues;
pub mod interpretation;
mod projection;
mod quality;
mod reconstruction;
mod scores;
mod shares;
pub mod tools;
pub mod vectors;

use super::rule::RuleKind;
use crate::lists::CollectVec;
use tools::*;

/// A step that the problem prints is defined by that alone, and keeps its mistakes and its checks.
pub fn rules(context: &Context, step: Node) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (at, footing) in context.footings.iter().enumerate().filter(|(_, it)| it.step == step) {
        let rule =
            define([Printed.column(at)], |[value]| Some(value.clone())).under(footing.choices);
        rules.push(if footing.is_verbatim { rule.unrounded() } else { rule.summing(2) });
    }
    let is_printed = !rules.is_empty();
    let is_right = |rule: &Rule| matches!(rule.role, RuleKind::Definition | RuleKind::ByHand);
    rules.extend(
        from_earlier_steps(context, step).into_iter().filter(|it| !(is_printed && is_right(it))),
    );
    rules
}

fn from_earlier_steps(context: &Context, step: Node) -> Vec<Rule> {
    let (given, k) = (context.given, step.quantity.component().unwrap_or(step.column));
    match step.quantity {
        Printed => {
            let footing = &context.footings[step.column];
            vec![stated(footing.value.clone()).within(footing.slack.clone())]
        }
        Choice(_) => Vec::new(),
        Data if given.data().is_none() => Vec::new(),
        Data => data::given(context),
        Means => data::means(context),
        Centred if !given.centre => vec![same_as(Data)],
        Centred => data::centred(),
        StdDevs if given.data().is_none() => data::std_devs_of_a_matrix(),
        StdDevs => data::std_devs(context),
        Standardised => data::standardised(),
        Analysed => data::either(Centred, same_as(Standardised)),
        Distances => vec![
            define([Analysed], |[z]| row(z.each_row().map(squares).collect_vec()))
                .summing(context.variables),
        ],
        Scatter => covariance::scatter(context),
        Covariance if given.data().is_some() => covariance::covariance(context),
        Covariance if given.matrix().is_none() => vec![covariance::diagonal_only(Covariance)],
        Covariance => rules! { data::given(context); covariance::diagonal_only(Covariance); },
        Unscaled => correlation::unscaled(context),
        Correlation => correlation::correlation(context),
        Solved => correlation::solved(context),
        Variances => vec![define([Solved], |[c]| row(square(c)?.diagonal())).unrounded()],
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
        Contributions => quality::contributions(context, k),
        Cos2 => quality::cos2(context, k),
        Communalities => quality::communalities(context),
        SharesKept => quality::shares_kept(context),
        UnitDirection => quality::unit_direction(context),
        VarianceAlong => quality::variance_along(context),
        RowContributions => quality::row_contributions(context, k),
        RowCos2 => quality::row_cos2(context, k),
        Scores => scores::scores(context, k),
        LeftVectors => projection::left_vectors(context, k),
        Whitened => projection::whitened(context, k),
        NewCentred => projection::new_centred(context),
        NewAnalysed => projection::new_analysed(),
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
