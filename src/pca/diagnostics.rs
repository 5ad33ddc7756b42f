//! Signs that an analysis may not mean what it seems to.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fit::portions;
use super::{Pca, stages};
use crate::linalg::Matrix;
use crate::linalg::vector::{dot, sum};
use crate::parallel;

/// Only this many leading components are examined.
const EXAMINED: usize = 3;
/// In fewer rows, measurements fall into a pattern by chance.
const FEWEST_FOR_A_PATTERN: usize = 6;
const MOST_CLASSES: usize = 5;
/// A column or a row with more than this share of some variance decides it alone.
const MOST_OF: f64 = 0.5;
/// A dominant column has this many times the typical variance: three times the spread.
const DOMINANT: f64 = 9.0;
/// A component with a smaller share is not examined.
const MINOR: f64 = 0.1;
/// With fewer rows, some row always supplies most of a component.
const FEWEST_FOR_AN_OUTLIER: usize = 8;

// Serial numbers are long, and differ by a small share of their size or climb in small steps.
const THREE_DIGITS: f64 = 1e2;
const FOUR_DIGITS: f64 = 1e3;
const FIVE_DIGITS: f64 = 1e4;
const NARROW: f64 = 0.05;
const LONGEST_STEP: f64 = 3.0;
const LONG_RUN: f64 = 10.0;

/// Something to look into. Rows, columns and components are numbered from zero.
#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    /// One unscaled column holds this share of all the variance.
    DominantColumn { column: usize, share: f64 },
    /// These columns look like something other than measurements.
    Suspect { columns: Vec<usize>, like: Likeness },
    /// One row supplies this share of a component's variance.
    DrivingRow { row: usize, component: usize, share: f64 },
    /// Within each group, the components have equal eigenvalues.
    Ties { groups: Vec<Vec<usize>> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Years,
    RowNumbers,
    SerialNumbers,
    ClassCodes,
    Constant,
}

pub fn warnings(data: &Matrix<f64>, pca: &Pca) -> Vec<Warning> {
    dominant_column(pca)
        .into_iter()
        .chain(suspect_columns(data, pca))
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
    (share > MOST_OF && pca.variances[column] > DOMINANT * pca.variances[median])
        .then_some(Warning::DominantColumn { column, share })
}

/// One warning for each likeness, however many columns have it.
fn suspect_columns(data: &Matrix<f64>, pca: &Pca) -> Vec<Warning> {
    let mut found: BTreeMap<Likeness, Vec<usize>> = BTreeMap::new();
    for column in 0..data.columns() {
        let like = if pca.variances[column] == 0.0 {
            Some(Likeness::Constant)
        } else {
            likeness(data, column)
        };
        like.into_iter().for_each(|like| found.entry(like).or_default().push(column));
    }
    found.into_iter().map(|(like, columns)| Warning::Suspect { columns, like }).collect()
}

pub fn is_year(value: f64) -> bool {
    value.fract() == 0.0 && (1800.0..=2100.0).contains(&value)
}

fn likeness(data: &Matrix<f64>, column: usize) -> Option<Likeness> {
    let values = data.each_row().map(|row| row[column]);
    let wholes: Vec<f64> =
        values.map(|value| (value.fract() == 0.0).then_some(value)).collect::<Option<_>>()?;
    if wholes.len() > 2 && wholes.iter().copied().all(is_year) {
        Some(Likeness::Years)
    } else if wholes.len() < FEWEST_FOR_A_PATTERN {
        None
    } else if counts_rows(&wholes) {
        Some(Likeness::RowNumbers)
    } else if are_class_codes(&wholes) {
        Some(Likeness::ClassCodes)
    } else {
        are_serial(wholes).then_some(Likeness::SerialNumbers)
    }
}

/// Dropped rows leave gaps in a numbering, so most steps, not all, must be 1.
fn counts_rows(wholes: &[f64]) -> bool {
    let steps = || wholes.windows(2).map(|pair| pair[1] - pair[0]);
    steps().all(|step| step >= 1.0)
        && 5 * steps().filter(|&step| step == 1.0).count() >= 4 * steps().len()
}

/// Codes count up from 0 or 1, and each is used several times.
fn are_class_codes(wholes: &[f64]) -> bool {
    let mut levels: Vec<f64> = Vec::new();
    for value in wholes {
        if !levels.contains(value) {
            levels.push(*value);
        }
        if levels.len() > MOST_CLASSES || levels.len() * 4 > wholes.len() {
            return false;
        }
    }
    levels.sort_by(f64::total_cmp);
    (0.0..=1.0).contains(&levels[0]) && levels.windows(2).all(|pair| pair[1] - pair[0] == 1.0)
}

/// Numbers that are given out and not measured: those of tickets and students, or the day counts
/// that spreadsheets keep dates as.
fn are_serial(wholes: Vec<f64>) -> bool {
    let (least, most) =
        wholes.iter().fold((f64::MAX, f64::MIN), |(least, most), &x| (x.min(least), x.max(most)));
    if least < 0.0 {
        return false;
    }
    let (count, span) = (wholes.len() as f64, most - least);
    let steps_evenly = wholes.windows(2).all(|pair| pair[1] - pair[0] == wholes[1] - wholes[0]);
    let share_first_digits = least >= FIVE_DIGITS && span < NARROW * least;
    let rise_by_little =
        span < LONGEST_STEP * count || (least >= FOUR_DIGITS && span < 2.0 * NARROW * least);
    let climbs = rise_by_little && wholes.is_sorted_by(|a, b| a < b);
    if steps_evenly || climbs || (share_first_digits && wholes.is_sorted()) {
        return true;
    }
    let fill_their_range = span + 1.0 == count && (count >= LONG_RUN || least >= THREE_DIGITS);
    (share_first_digits || fill_their_range) && are_distinct(wholes)
}

fn are_distinct(mut values: Vec<f64>) -> bool {
    values.sort_by(f64::total_cmp);
    values.is_sorted_by(|a, b| a < b)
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
    (0..vectors.rows()).filter_map(warn).collect()
}

fn farther(a: (f64, usize), b: (f64, usize)) -> (f64, usize) {
    if b.0 > a.0 { b } else { a }
}

fn ties(pca: &Pca) -> Option<Warning> {
    let with_variance = pca.clean_eigenvalues().iter().take_while(|&&value| value > 0.0).count();
    let groups = (0..with_variance).map(|k| (k, pca.eigen.tied_with(k)));
    let groups: Vec<_> = groups
        .filter(|(k, group)| group.len() > 1 && group[0] == *k)
        .map(|(_, group)| group)
        .collect();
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
    fn numberings_codes_and_constants_are_noticed() {
        let cell = |i: usize, j: usize| {
            [
                i + 1,
                i % 3,
                7,
                1990 + i * 7 % 12,
                20_417 + i * 37 % 101,
                10 * i,
                0,
                1 + i * 7 % 30,
                150 + i * i % 41,
            ][j] as f64
        };
        let data = Matrix::from_fn(30, 9, cell);
        let found = suspect_columns(&data, &Pca::fit(&data, Settings::default()).unwrap());
        let expected = [
            (Likeness::Years, vec![3]),
            (Likeness::RowNumbers, vec![0]),
            (Likeness::SerialNumbers, vec![4, 5, 7]),
            (Likeness::ClassCodes, vec![1]),
            (Likeness::Constant, vec![2, 6]),
        ];
        assert_eq!(found, expected.map(|(like, columns)| Warning::Suspect { columns, like }));
        let lopsided = warnings_for(Matrix::from_fn(30, 3, cell));
        assert!(matches!(lopsided[0], Warning::DominantColumn { column: 0, .. }));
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
