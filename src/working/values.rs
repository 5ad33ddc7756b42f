//! The value of any one quantity of a problem, laid out as an answer to it is.

use super::problem::{Analysis, Problem};
use super::steps::variance;
use crate::input::Given;
use crate::linalg::Matrix;
use crate::linalg::polynomial::with_roots;
use crate::linalg::vector::{dot, sum};
use crate::pca::stages;
use crate::quantity::Quantity::{self, *};

/// There is none for a quantity that the problem does not have. Components with no variance are
/// left out of a table that has a column for each component.
pub fn value(quantity: Quantity, problem: &Problem) -> Option<Matrix<f64>> {
    let (given, spectrum) = (&problem.given, problem.spectrum());
    let (eigen, c, size) = (&spectrum.eigen, spectrum.matrix, spectrum.size());
    if !given.has(quantity.needs()) || quantity.component().is_some_and(|k| k >= size) {
        return None;
    }
    let values = &eigen.values;
    let variances = spectrum.has_shares().then_some(values);
    let rank = values.iter().filter(|&&value| value > 0.0).count();
    let by_variable = |entry: &dyn Fn(usize, usize) -> f64| Matrix::from_fn(size, rank, entry);
    let loading = |j: usize, k: usize| eigen.vector(k)[j] * values[k].sqrt();
    let found = match quantity {
        Covariance => c.clone(),
        Correlation => stages::correlation(c),
        Trace => number(c.trace()),
        Determinant => number(values.iter().product()),
        Characteristic => Matrix::from_row(with_roots(values)),
        Discriminant => number((values[0] - values[1]).powi(2)),
        Eigenvalues => Matrix::from_row(values.clone()),
        Shifted(k) => c.shifted(values[k]),
        Direction(k) => Matrix::from_row(spectrum.whole_direction(k).map_or_else(
            || eigen.vector(k).to_vec(),
            |whole| whole.into_iter().map(|entry| entry as f64).collect(),
        )),
        Unit(k) => Matrix::from_row(eigen.vector(k).to_vec()),
        Eigenvectors => eigen.vectors.transpose(),
        Explained => Matrix::from_row(stages::shares(variances?)),
        Cumulative => Matrix::from_row(stages::cumulative(&stages::shares(variances?))),
        Keep => number(variance::fewest(variances?, given.threshold?) as f64),
        Loadings => variances.map(|_| by_variable(&loading))?,
        ComponentCorrelations => {
            variances.map(|_| by_variable(&|j, k| loading(j, k) / c[(j, j)].sqrt()))?
        }
        NewScores => {
            let (means, scales) = problem.means_and_scales()?;
            let z = stages::standardise(&stages::centre(given.new.as_ref()?, &means), &scales);
            stages::project(&z, &eigen.vectors.slice_rows(0..rank.max(1)))
        }
        _ => of_the_data(quantity, problem)?,
    };
    found.cells().iter().all(|cell| cell.is_finite()).then_some(found)
}

fn number(value: f64) -> Matrix<f64> {
    Matrix::from_row(vec![value])
}

fn of_the_data(quantity: Quantity, problem: &Problem) -> Option<Matrix<f64>> {
    let study = problem.study()?;
    let (data, pca, values) = (&study.table.data, study.pca, &study.eigenvalues);
    let (z, divisor) = (pca.analysed(data), pca.settings.divisor.of(study.rows()) as f64);
    let scores_over = |by: f64| {
        Matrix::from_fn(study.rows(), study.rank(), |i, k| {
            study.score(i, k) / (by * values[k]).sqrt()
        })
    };
    let standardised = || {
        let given = Given { centre: true, standardise: Some(true), ..problem.given.clone() };
        Some(Analysis::of_given(&given).ok()?.pca)
    };
    let dropped =
        |i: usize| (problem.kept()..study.rank()).map(|k| study.score(i, k)).collect::<Vec<_>>();
    let errors = || (0..study.rows()).map(|i| dot(&dropped(i), &dropped(i))).collect::<Vec<_>>();
    Some(match quantity {
        Means => Matrix::from_row(stages::means(data)),
        Centred => stages::centre(data, &stages::means(data)),
        StdDevs => Matrix::from_row(standardised()?.scales),
        Standardised => standardised()?.analysed(data),
        Scatter => stages::scatter(&z),
        SingularValues => {
            Matrix::from_row(values[..study.rank()].iter().map(|x| (divisor * x).sqrt()).collect())
        }
        Scores => Matrix::from_fn(study.rows(), 1, |i, k| study.score(i, k)),
        LeftVectors => scores_over(divisor),
        Whitened => scores_over(1.0),
        Reconstruction => {
            let vectors = pca.leading(problem.kept());
            let rebuilt = stages::reconstruct(&stages::project(&z, &vectors), &vectors);
            rebuilt.by_column(&pca.scales, |z, s| z * s).by_column(&pca.means, |z, m| z + m)
        }
        RowErrors => Matrix::from_row(errors()),
        Sse => number(sum(&errors())),
        Mse => number(stages::mse_from_eigenvalues(values, 1, study.rows(), pca.settings.divisor)),
        _ => return None,
    })
}
