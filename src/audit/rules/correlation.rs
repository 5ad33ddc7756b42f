//! From a covariance to its correlations.

use super::covariance::{minus_lost, symmetry};
use super::data::{NOT_STANDARDISED, VARIANCE_FOR_STD, either, shortcuts};
use super::tools::*;
use crate::lists::CollectVec;

/// The covariance of the data before any scaling.
pub fn unscaled(context: &Context) -> Vec<Rule> {
    let over =
        |count| define([Centred], move |[x]| Some(stages::scatter(x).map(|sum| sum / count)));
    let by_shortcut = |used: Divisor| {
        let count = used.of(context.rows) as f64;
        let rules = shortcuts(context, move |[sums]| Some(sums.map(|sum| sum / count)));
        rules.into_iter().map(move |rule| rule.under(when(|it| it.divisor == used)))
    };
    rules! {
        by_divisor(context, |count| over(count).summing(2));
        Divisor::BOTH.into_iter().flat_map(by_shortcut);
    }
}

pub fn correlation(context: &Context) -> Vec<Rule> {
    rules! {
        route([Unscaled], |[c]| rescaled(c, c, -0.5)).summing(3);
        define([Covariance], |[c]| rescaled(c, c, -0.5)).summing(3);
        VARIANCE_FOR_STD.by([Covariance], |[c]| over_variances(c), |[c], r| {
            let j = c.rows() - 1;
            working!("{} / ({} · {}) = {}", c[(0, j)], c[(0, 0)], c[(j, j)], r[(0, j)])
        });
        NOT_STANDARDISED.stopping_at(Covariance);
        minus_lost(context, Correlation);
        symmetry(Correlation);
        check("every diagonal entry is 1.", [Correlation],
            |[r]| Some([r.diagonal(), vec![1.0; r.rows()]]));
        check("a correlation times its two standard deviations gives back the covariance.",
            [Correlation, Covariance], |[r, c]| cell_by_cell(&rescaled(r, c, 0.5)?, c));
    }
}

/// Each entry times this power of the variances of its row and its column.
fn rescaled(matrix: &Value, covariance: &Value, power: f64) -> Option<Value> {
    let factors: Vec<f64> =
        square(covariance)?.diagonal().iter().map(|v| v.powf(power)).collect_vec();
    let entry = |i, j| matrix[(i, j)] * (factors[i] * factors[j]);
    let size = factors.len();
    (matrix.shape() == (size, size)).then(|| Value::from_fn(size, size, entry))
}

/// Whoever divides by the variances still knows that the diagonal is 1.
fn over_variances(covariance: &Value) -> Option<Value> {
    let ones = Value::identity(covariance.rows());
    Some(
        rescaled(covariance, covariance, -1.0)?.cell_by_cell(&ones, |r, one| one + r * (1.0 - one)),
    )
}

/// The matrix whose eigenvectors are wanted. The covariance of standardised data is already the
/// correlations, unless its two divisors differ.
pub fn solved(context: &Context) -> Vec<Rule> {
    if context.given.data().is_none() {
        return either(Covariance, same_as(Correlation));
    }
    let is_alike = when(|it| it.standardised && it.scale == it.divisor);
    let by_correlations = route([Correlation], |[r]| Some(r.clone())).unrounded().under(is_alike);
    rules! { same_as(Covariance); context.states(Correlation).then_some(by_correlations); }
}
