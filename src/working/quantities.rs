//! The working of any one quantity of a problem.

use super::problem::{Analysis, Problem};
use super::spectrum::Spectrum;
use super::steps::{
    coefficients, correlation, covariance, data, derived, elimination, polynomial, projection,
    variance, vectors,
};
use super::study::Study;
use crate::document::math::symbol;
use crate::document::{Block, blocks};
use crate::input::Given;
use crate::known::lacks;
use crate::lists::CollectVec;
use crate::pca::{Divisor, Scaling, stages};
use crate::quantity::Quantity::{self, *};

/// It is empty for a quantity that the problem does not have.
pub fn of(quantity: Quantity, problem: &Problem) -> Vec<Block> {
    working(quantity, problem).unwrap_or_default()
}

fn working(quantity: Quantity, problem: &Problem) -> Option<Vec<Block>> {
    let given = &problem.given;
    if lacks(given, quantity).is_some()
        || quantity.component().is_some_and(|k| k >= given.variables())
    {
        return None;
    }
    let goes_on_from_results = given.prints(quantity) && quantity != Covariance
        || (!given.steps.is_empty() && quantity >= Explained);
    let by_hand = problem
        .spectrum()
        .filter(|_| !goes_on_from_results)
        .and_then(|it| by_hand(quantity, problem, &it));
    by_hand.or_else(|| derived::working(quantity, &problem.known(), problem.style.detail))
}

/// The steps that are worked in full, from the data or the matrix.
fn by_hand(quantity: Quantity, problem: &Problem, spectrum: &Spectrum) -> Option<Vec<Block>> {
    let study = problem.study();
    let (study, size, kept) = (study.as_ref(), spectrum.size(), problem.kept());
    let quadratic = spectrum.quadratic();
    // A Gram matrix has only some of the table's eigenvalues.
    let variances =
        spectrum.has_shares().then(|| study.map_or(&spectrum.eigen.values, |it| &it.eigenvalues));
    Some(match quantity {
        Means => with_means(problem, None, |study, _| data::means(study))?,
        Centred => with_means(problem, None, |study, _| data::centred(study))?,
        StdDevs => with_means(problem, Some(true), data::spreads)?,
        Standardised => with_means(problem, Some(true), |study, _| data::divided(study))?,
        Scatter => covariance::scatter(study?),
        Covariance => match study {
            Some(study) => [covariance::scatter(study), covariance::averaged(study)].concat(),
            None => Vec::new(),
        },
        Correlation => correlation::correlation(problem)?,
        Trace => blocks![coefficients::trace(spectrum)],
        Determinant => blocks![coefficients::determinant_of(spectrum)?],
        Characteristic => match quadratic {
            Some(quadratic) => polynomial::expansion(spectrum, &quadratic),
            None if size == 3 => coefficients::cubic_expansion(spectrum)?,
            None => coefficients::from_roots(spectrum)?,
        },
        Discriminant => blocks![polynomial::discriminant(spectrum, &quadratic?)],
        Eigenvalues if problem.given.step(Eigenvalues).is_some() => return None,
        Eigenvalues => match quadratic {
            Some(quadratic) => polynomial::roots(spectrum, &quadratic),
            None => eigenvalues(spectrum),
        },
        Shifted(k) => blocks![vectors::shifted(spectrum, k)],
        Direction(k) if vectors::is_by_hand(spectrum, k) => elimination::direction(spectrum, k),
        Unit(k) if vectors::is_by_hand(spectrum, k) => vectors::normalising(spectrum, k),
        Direction(k) | Unit(k) => blocks![spectrum.stated_vector(k)],
        Explained => vec![variance::share_of_first(variances?, spectrum)],
        Cumulative => {
            let values = variances?;
            // Dividing by the largest first keeps the sum from overflowing.
            let shares =
                stages::shares(&Vec::from_iter(values.iter().map(|value| value / values[0])));
            variance::table(
                values,
                &shares,
                study.map_or(problem.style.detail.listed(size), Study::listed_components),
            )
        }
        Scores => projection::score_working(study?, kept),
        Mse => [projection::rebuilt(study?, kept), vec![projection::mse(study?, kept)]].concat(),
        _ => return None,
    })
}

/// A sheet may state means or standard deviations that its analysis does not go on to use.
fn with_means(
    problem: &Problem,
    standardise: Option<bool>,
    working: impl Fn(&Study, Divisor) -> Vec<Block>,
) -> Option<Vec<Block>> {
    let study = problem.study()?;
    let given = Given { centre: true, standardise, ..problem.given.clone() };
    let divisor = match given.settings().scaling {
        Scaling::Standardise(divisor) => divisor,
        Scaling::Centre => given.settings().divisor,
    };
    if study.is_centred() && (standardise.is_none() || study.pca.settings.standardises()) {
        return Some(working(&study, divisor));
    }
    Some(working(&Analysis::of_given(&given).ok()?.study(problem.style), divisor))
}

fn eigenvalues(spectrum: &Spectrum) -> Vec<Block> {
    if spectrum.size() > 3 {
        return blocks![symbol("λ").equals(spectrum.listed_eigenvalues())];
    }
    polynomial::factors(spectrum)
        .into_iter()
        .chain([polynomial::eigenvalues(spectrum)])
        .collect_vec()
}
