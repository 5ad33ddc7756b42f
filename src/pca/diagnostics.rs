//! Signs that an analysis may not mean what it seems to.

use std::ops::Range;

use super::{Pca, stages};
use crate::linalg::Matrix;
use crate::linalg::tiled::portions;
use crate::linalg::vector::{dot, sum};
use crate::lists::{CollectVec, StableSort};
use crate::parallel;

/// Only this many leading components are examined.
const EXAMINED: usize = 3;
/// A column or a row with more than this share of some variance decides it alone.
const MOST_OF: f64 = 0.5;
/// A dominant column has this many times the typical variance: three times the spread.
const DOMINANT: f64 = 9.0;
/// A component with a smaller share is not examined.
const MINOR: f64 = 0.1;
/// With fewer rows, some row always supplies most of a component.
const FEWEST_FOR_AN_OUTLIER: usize = 8;

/// Something to look into. Rows, columns and components are numbered from zero.
#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    /// One unscaled column holds this share of all the variance.
    DominantColumn { column: usize, share: f64 },
    /// These columns never vary.
    Constant { columns: Vec<usize> },
    /// One row supplies this share of a component's variance.
    DrivingRow { row: usize, component: usize, share: f64 },
    /// Within each group, the components have equal eigenvalues.
    Ties { groups: Vec<Vec<usize>> },
}

pub fn warnings(data: &Matrix<f64>, pca: &Pca) -> Vec<Warning> {
    dominant_column(pca)
        .into_iter()
        .chain(constant_columns(pca))
        .chain(driving_rows(data, pca))
        .chain(ties(pca))
        .collect_vec()
}

/// A column dominates when it holds most of the variance and its spread is several times the
/// typical one.
fn dominant_column(pca: &Pca) -> Option<Warning> {
    let mut order: Vec<usize> =
        (0..pca.variances.len()).filter(|&j| pca.variances[j] > 0.0).collect_vec();
    order.order_by(|&a, &b| pca.variances[b].total_cmp(&pca.variances[a]));
    let (column, median) = (order[0], order[order.len() / 2]);
    let share = pca.variances[column] / sum(&pca.variances);
    (share > MOST_OF && pca.variances[column] > DOMINANT * pca.variances[median])
        .then_some(Warning::DominantColumn { column, share })
}

fn constant_columns(pca: &Pca) -> Option<Warning> {
    let columns: Vec<usize> =
        (0..pca.variances.len()).filter(|&j| pca.variances[j] == 0.0).collect_vec();
    (!columns.is_empty()).then_some(Warning::Constant { columns })
}

fn driving_rows(data: &Matrix<f64>, pca: &Pca) -> Vec<Warning> {
    let matters =
        pca.explained().iter().take(EXAMINED).take_while(|&&share| share >= MINOR).count();
    if data.rows() < FEWEST_FOR_AN_OUTLIER {
        return Vec::new();
    }
    // Scaling the weights is the same as scaling every row.
    let vectors = stages::standardise(&pca.leading(matters), &pca.scales);
    let farthest_in = |rows: &Range<usize>| {
        let (mut farthest, mut centred) = (vec![(0.0, 0); vectors.rows()], Vec::new());
        for row in rows.clone() {
            centred.clear();
            centred.extend(data.row(row).iter().zip(&pca.means).map(|(x, mean)| x - mean));
            for (best, weights) in farthest.iter_mut().zip(vectors.each_row()) {
                *best = farther(*best, (dot(&centred, weights).powi(2), row));
            }
        }
        farthest
    };
    let parts = parallel::map(&portions(data.rows()), farthest_in);
    let divisor = pca.settings.divisor.of(data.rows()) as f64;
    let warn = |component: usize| {
        let (square, row) = parts.iter().map(|part| part[component]).reduce(farther)?;
        let share = square / (divisor * pca.eigenvalues()[component]);
        (share > MOST_OF).then_some(Warning::DrivingRow { row, component, share })
    };
    (0..vectors.rows()).filter_map(warn).collect_vec()
}

fn farther(a: (f64, usize), b: (f64, usize)) -> (f64, usize) {
    if b.0 > a.0 { b } else { a }
}

fn ties(pca: &Pca) -> Option<Warning> {
    let with_variance = pca.clean_eigenvalues().iter().take_while(|&&value| value > 0.0).count();
    let groups = (0..with_variance).map(|k| (k, pca.eigen.tied_with(k)));
    let groups = groups
        .filter(|(k, group)| group.len() > 1 && group[0] == *k)
        .map(|(_, group)| group)
        .collect_vec();
    (!groups.is_empty()).then_some(Warning::Ties { groups })
}

#[cfg(test)]
mod tests {
    use super::super::Settings;
    use super::*;

    fn warnings_for(data: Matrix<f64>) -> Vec<Warning> {
        warnings(&data, &Pca::fit(&data, Settings::default()).unwrap())
    }

    #[test]
    fn plain_measurements_raise_nothing() {
        let mut random = fastrand::Rng::with_seed(3);
        assert_eq!(warnings_for(Matrix::from_fn(60, 4, |_, _| random.f64())), []);
    }

    #[test]
    fn a_dominant_column_and_a_constant_are_noticed() {
        let found = warnings_for(Matrix::from_fn(30, 3, |i, j| [i + 1, i % 3, 7][j] as f64));
        assert!(matches!(found[0], Warning::DominantColumn { column: 0, .. }));
        assert_eq!(found[1], Warning::Constant { columns: vec![2] });
    }

    #[test]
    fn an_outlier_and_a_tie_are_noticed() {
        let outlier =
            Matrix::from_fn(20, 2, |i, j| if i == 7 { 90.5 } else { (i * (j + 2) % 7) as f64 });
        assert!(matches!(
            warnings_for(outlier)[..],
            [Warning::DrivingRow { row: 7, component: 0, .. }]
        ));
        let square = Matrix::from([[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]);
        assert_eq!(warnings_for(square), [Warning::Ties { groups: vec![vec![0, 1]] }]);
    }

    #[test]
    fn eigenvalues_that_are_only_near_do_not_tie() {
        let oblong = Matrix::from([[1.000001, 0.0], [-1.000001, 0.0], [0.0, 1.0], [0.0, -1.0]]);
        assert_eq!(warnings_for(oblong), []);
    }
}
