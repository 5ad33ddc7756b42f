//! Signs that an analysis may not mean what it seems to.

use std::ops::Range;

use super::fit::{blocks, portions};
use super::{Pca, stages};
use crate::linalg::Matrix;
use crate::linalg::vector::sum;
use crate::parallel;

/// Only this many leading components are examined.
const EXAMINED: usize = 3;

/// Something to look into. Rows, columns and components are numbered from zero.
#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    /// One unscaled column holds this share of all the variance.
    DominantColumn {
        column: usize,
        share: f64,
    },
    RowNumber {
        column: usize,
    },
    ClassCode {
        column: usize,
        levels: usize,
    },
    ConstantColumn {
        column: usize,
    },
    /// One row supplies this share of a component's variance.
    DrivingRow {
        row: usize,
        component: usize,
        share: f64,
    },
    /// These components have equal eigenvalues.
    Tie {
        components: Vec<usize>,
    },
}

pub fn warnings(data: &Matrix<f64>, pca: &Pca) -> Vec<Warning> {
    let columns = (0..data.columns()).filter_map(|column| suspect_column(data, pca, column));
    dominant_column(pca)
        .into_iter()
        .chain(columns)
        .chain(driving_rows(data, pca))
        .chain(ties(pca))
        .collect()
}

/// A column dominates when it holds most of the variance and its spread is several times the
/// typical one.
fn dominant_column(pca: &Pca) -> Option<Warning> {
    let mut order: Vec<usize> =
        (0..pca.variances.len()).filter(|&j| pca.variances[j] > 0.0).collect();
    order.sort_by(|&a, &b| pca.variances[b].total_cmp(&pca.variances[a]));
    let (column, median) = (order[0], order[order.len() / 2]);
    let share = pca.variances[column] / sum(&pca.variances);
    (share > 0.5 && pca.variances[column] > 9.0 * pca.variances[median])
        .then_some(Warning::DominantColumn { column, share })
}

fn suspect_column(data: &Matrix<f64>, pca: &Pca, column: usize) -> Option<Warning> {
    let values = || data.each_row().map(|row| row[column]);
    if pca.variances[column] == 0.0 {
        return Some(Warning::ConstantColumn { column });
    }
    if data.rows() < 6 || values().any(|x| x.fract() != 0.0) {
        return None;
    }
    // Dropped rows leave gaps in a numbering, so most steps, not all, must be 1.
    let steps = || values().zip(values().skip(1)).map(|(a, b)| b - a);
    if steps().all(|step| step >= 1.0)
        && steps().filter(|&step| step == 1.0).count() * 5 >= (data.rows() - 1) * 4
    {
        return Some(Warning::RowNumber { column });
    }
    let mut levels: Vec<f64> = Vec::new();
    for value in values() {
        if !levels.contains(&value) {
            levels.push(value);
        }
        if levels.len() > 5 || levels.len() * 4 > data.rows() {
            return None;
        }
    }
    // Codes count up from 0 or 1.
    levels.sort_by(f64::total_cmp);
    let counts_up =
        (0.0..=1.0).contains(&levels[0]) && levels.windows(2).all(|pair| pair[1] - pair[0] == 1.0);
    counts_up.then_some(Warning::ClassCode { column, levels: levels.len() })
}

/// With very few rows, some row always supplies most of a component, so those tables are spared.
fn driving_rows(data: &Matrix<f64>, pca: &Pca) -> Vec<Warning> {
    let matters = pca.explained().iter().take(EXAMINED).take_while(|&&share| share >= 0.1).count();
    if data.rows() < 8 {
        return Vec::new();
    }
    let vectors = pca.leading(matters);
    let farthest_in = |rows: &Range<usize>| {
        let mut farthest = vec![(0.0, 0); vectors.rows()];
        for block in blocks(rows.clone()) {
            let scores = stages::project(&pca.analysed(&data.slice_rows(block.clone())), &vectors);
            for (row, scores) in block.zip(scores.each_row()) {
                for (best, score) in farthest.iter_mut().zip(scores) {
                    *best = farther(*best, (score * score, row));
                }
            }
        }
        farthest
    };
    let parts = parallel::map(&portions(data.rows()), farthest_in);
    let divisor = pca.settings.divisor.of(data.rows()) as f64;
    let warn = |component: usize| {
        let (square, row) = parts.iter().map(|part| part[component]).reduce(farther)?;
        let share = square / (divisor * pca.eigenvalues()[component]);
        (share > 0.5).then_some(Warning::DrivingRow { row, component, share })
    };
    (0..vectors.rows()).filter_map(warn).collect()
}

fn farther(a: (f64, usize), b: (f64, usize)) -> (f64, usize) {
    if b.0 > a.0 { b } else { a }
}

fn ties(pca: &Pca) -> Vec<Warning> {
    let with_variance = pca.clean_eigenvalues().iter().take_while(|&&value| value > 0.0).count();
    let groups = (0..with_variance).map(|k| (k, pca.eigen.tied_with(k)));
    groups
        .filter(|(k, group)| group.len() > 1 && group[0] == *k)
        .map(|(_, components)| Warning::Tie { components })
        .collect()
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
    fn numberings_codes_and_constants_are_noticed() {
        let found = warnings_for(Matrix::from_fn(30, 3, |i, j| [i + 1, i % 3, 7][j] as f64));
        assert!(matches!(found[0], Warning::DominantColumn { column: 0, .. }));
        let rest = [
            Warning::RowNumber { column: 0 },
            Warning::ClassCode { column: 1, levels: 3 },
            Warning::ConstantColumn { column: 2 },
        ];
        assert_eq!(found[1..], rest);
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
        assert_eq!(warnings_for(square), [Warning::Tie { components: vec![0, 1] }]);
    }

    #[test]
    fn eigenvalues_that_are_only_near_do_not_tie() {
        let oblong = Matrix::from([[1.000001, 0.0], [-1.000001, 0.0], [0.0, 1.0], [0.0, -1.0]]);
        assert_eq!(warnings_for(oblong), []);
    }
}
