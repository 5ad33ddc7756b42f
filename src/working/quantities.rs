//! The working of any one quantity of a problem.

use super::problem::{Analysis, Problem};
use super::spectrum::Spectrum;
use super::steps::{
    by_row, by_variable, coefficients, covariance, data, elimination, polynomial, projection,
    variance, vectors,
};
use super::study::Study;
use crate::document::math::symbol;
use crate::document::{Block, blocks};
use crate::input::Given;
use crate::pca::{Divisor, Scaling};
use crate::quantity::Quantity::{self, *};

/// It is empty for a quantity that the problem does not have.
pub fn of(quantity: Quantity, problem: &Problem) -> Vec<Block> {
    working(quantity, problem).unwrap_or_default()
}

fn working(quantity: Quantity, problem: &Problem) -> Option<Vec<Block>> {
    let (study, spectrum) = (problem.study(), &problem.spectrum());
    let (study, size, kept) = (study.as_ref(), spectrum.size(), problem.kept());
    let quadratic = spectrum.quadratic();
    let variances = spectrum.has_shares().then_some(spectrum);
    if quantity.component().is_some_and(|k| k >= size) {
        return None;
    }
    Some(match quantity {
        Data | Analysed | Unscaled | Solved | NewCentred | NewAnalysed | Rebuilt => return None,
        Means => with_means(problem, None, |study, _| data::means(study))?,
        Centred => with_means(problem, None, |study, _| data::centred(study))?,
        StdDevs => with_means(problem, Some(true), data::spreads)?,
        Standardised => with_means(problem, Some(true), |study, _| data::divided(study))?,
        Scatter => covariance::scatter(study?),
        Covariance => [covariance::scatter(study?), covariance::averaged(study?)].concat(),
        Correlation => by_variable::correlation(problem)?,
        Trace => blocks![coefficients::trace(spectrum)],
        Determinant => blocks![coefficients::determinant_of(spectrum)?],
        Characteristic => match quadratic {
            Some(quadratic) => polynomial::expansion(spectrum, &quadratic),
            None if size == 3 => coefficients::cubic_expansion(spectrum)?,
            None => coefficients::from_roots(spectrum)?,
        },
        Discriminant => blocks![polynomial::discriminant(spectrum, &quadratic?)],
        Eigenvalues => match quadratic {
            Some(quadratic) => polynomial::roots(spectrum, &quadratic),
            None => eigenvalues(spectrum),
        },
        SingularValues => by_row::singular_values(study?),
        Shifted(k) => blocks![vectors::shifted(spectrum, k)],
        Direction(k) if vectors::is_by_hand(spectrum, k) => elimination::direction(spectrum, k),
        Unit(k) if vectors::is_by_hand(spectrum, k) => vectors::normalising(spectrum, k),
        Direction(k) | Unit(k) => blocks![spectrum.stated_vector(k)],
        Eigenvectors => by_variable::eigenvectors(spectrum),
        Explained => vec![variance::share_of_first(
            study.map_or(&variances?.eigen.values, |it| &it.eigenvalues),
            spectrum,
        )],
        Cumulative => match study {
            Some(study) => variance::table(&study.eigenvalues, study.listed_components()),
            None => variance::table(&variances?.eigen.values, problem.style.detail.listed(size)),
        },
        Keep => variance::reaching(variances?, problem.given.threshold?),
        Loadings => by_variable::loadings(variances?),
        ComponentCorrelations => by_variable::component_correlations(variances?)?,
        Scores => projection::score_working(study?, kept),
        LeftVectors => by_row::left_vectors(study?),
        Whitened => by_row::whitened(study?),
        NewScores => by_row::new_scores(problem)?,
        Reconstruction => by_row::restored(study?, kept),
        RowErrors => by_row::errors(study?, kept),
        Sse => by_row::total_error(study?, kept),
        Mse => [projection::rebuilt(study?, kept), vec![projection::mse(study?, kept)]].concat(),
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
    polynomial::factors(spectrum).into_iter().chain([polynomial::eigenvalues(spectrum)]).collect()
}
