//! The value of any one quantity of a problem, laid out as an answer to it is.

use super::problem::{Analysis, Problem};
use crate::input::Given;
use crate::linalg::Matrix;
use crate::linalg::polynomial::with_roots;
use crate::linalg::vector::sum;
use crate::pca::{retention, stages};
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
    let with_variance = |all: Matrix<f64>| Matrix::from_fn(size, rank, |j, k| all[(j, k)]);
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
        Keep => number(retention::fewest(variances?, given.threshold?) as f64),
        Loadings => with_variance(variances.map(|_| spectrum.loadings())?),
        ComponentCorrelations => with_variance(variances.map(|_| spectrum.correlations())?),
        NewScores => {
            stages::project(&problem.new_rows()?, &eigen.vectors.slice_rows(0..rank.max(1)))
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
    let (data, kept) = (&study.table.data, problem.kept());
    let standardised = || {
        let given = Given { centre: true, standardise: Some(true), ..problem.given.clone() };
        Some(Analysis::of_given(&given).ok()?.pca)
    };
    Some(match quantity {
        Means => Matrix::from_row(stages::means(data)),
        Centred => stages::centre(data, &stages::means(data)),
        StdDevs => Matrix::from_row(standardised()?.scales),
        Standardised => standardised()?.analysed(data),
        Scatter => stages::scatter(&study.z()),
        SingularValues => Matrix::from_fn(1, study.rank(), |_, k| study.singular_value(k)),
        Scores => Matrix::from_fn(study.rows(), 1, |i, k| study.score(i, k)),
        LeftVectors => study.left_vectors(),
        Whitened => study.whitened(),
        Reconstruction => study.restored(kept),
        RowErrors => Matrix::from_row(study.row_errors(kept)),
        Sse => number(sum(&study.row_errors(kept))),
        Mse => number(study.mse(problem.given.components.unwrap_or(1))),
        _ => return None,
    })
}
