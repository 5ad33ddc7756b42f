//! How things that were not fitted go with the components, and which columns repeat each other.

use std::collections::BTreeMap;

use super::{Pca, stages};
use crate::linalg::Matrix;
use crate::linalg::vector::{dot, largest, sum};
use crate::lists::CollectVec;

/// A mixture of columns is all but constant if it varies this little, beside unrelated columns.
const NEARLY_CONSTANT: f64 = 0.01;
/// A column takes part in such a mixture if its term is this large, beside the largest.
const TAKES_PART: f64 = 0.1;

/// Over the places where `values` has no NaN. There is none if either side is constant there.
pub fn correlation(values: &[f64], scores: &[f64]) -> Option<f64> {
    let pairs = values.iter().zip(scores).filter(|(value, _)| !value.is_nan());
    let cells: Vec<f64> = pairs.flat_map(|(&value, &score)| [value, score]).collect_vec();
    let table = Matrix::from_cells(cells.len() / 2, 2, cells);
    if table.each_row().all(|row| row[0] == table[(0, 0)]) {
        return None;
    }
    let scatter = stages::scatter(&stages::centre(&table, &stages::means(&table)));
    let r = scatter[(0, 1)] / scatter[(0, 0)].sqrt() / scatter[(1, 1)].sqrt();
    r.is_finite().then(|| r.clamp(-1.0, 1.0))
}

/// Where the middle of each group of rows falls.
pub struct GroupCentres<'a> {
    pub names: Vec<&'a str>,
    pub sizes: Vec<f64>,
    /// A row for each group, and a column for each component.
    pub scores: Matrix<f64>,
    /// The share of each component's variance that lies between the groups.
    pub between: Vec<f64>,
}

pub fn group_centres<'a>(
    data: &Matrix<f64>,
    group_of: &dyn Fn(usize) -> &'a str,
    pca: &Pca,
    kept: usize,
) -> GroupCentres<'a> {
    let mut groups: BTreeMap<&str, (f64, Vec<f64>)> = BTreeMap::new();
    for (i, row) in data.each_row().enumerate() {
        let (size, totals) = groups.entry(group_of(i)).or_insert((0.0, vec![0.0; row.len()]));
        *size += 1.0;
        for (total, cell) in totals.iter_mut().zip(row) {
            *total += cell;
        }
    }
    let (sizes, totals): (Vec<f64>, Vec<Vec<f64>>) = groups.values().cloned().unzip();
    let means = Matrix::from_fn(sizes.len(), data.columns(), |g, j| totals[g][j] / sizes[g]);
    let scores = pca.scores(&means, kept);
    let mut between = Vec::new();
    for k in 0..scores.columns() {
        let squares: Vec<f64> = scores.column(k).iter().map(|score| score * score).collect_vec();
        let all_squares = pca.settings.divisor.of(pca.rows) as f64 * pca.eigenvalues()[k];
        between.push(dot(&squares, &sizes) / all_squares);
    }
    GroupCentres { names: groups.into_keys().collect_vec(), sizes, scores, between }
}

/// The components with next to no variance, each with the columns that cancel in it.
///
/// A small unit also gives a small eigenvalue, so each is judged beside its own columns' variances.
/// With too few rows, zeros are forced and say nothing of the columns.
pub fn dependencies(pca: &Pca) -> Vec<(usize, Vec<usize>)> {
    let mut found = Vec::new();
    if pca.rows <= pca.variances.len() {
        return found;
    }
    for (k, weights) in pca.components().each_row().enumerate() {
        let terms: Vec<f64> =
            weights.iter().zip(&pca.variances).map(|(u, v)| u * u * v).collect_vec();
        let least = TAKES_PART.powi(2) * largest(&terms);
        let columns: Vec<usize> = (0..terms.len()).filter(|&j| terms[j] > least).collect_vec();
        if pca.eigenvalues()[k] < NEARLY_CONSTANT * sum(&terms) && columns.len() > 1 {
            found.push((k, columns));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::super::Settings;
    use super::*;

    fn fit(data: &Matrix<f64>) -> Pca {
        Pca::fit(data, Settings::default()).unwrap()
    }

    #[test]
    fn a_correlation_passes_over_gaps_and_a_constant_has_none() {
        let scores = [1.0, 9.0, 3.0, 2.0];
        assert!((correlation(&[1.0, f64::NAN, 2.0, 3.0], &scores).unwrap() - 0.5).abs() < 1e-15);
        assert_eq!(correlation(&[0.1; 4], &scores), None);
        assert_eq!(correlation(&[f64::NAN; 4], &scores), None);
    }

    #[test]
    fn the_share_between_groups_is_that_of_an_analysis_of_variance() {
        let data = Matrix::from([[0.0], [2.0], [4.0], [6.0]]);
        let centres = group_centres(&data, &|i| ["a", "b"][i / 2], &fit(&data), 1);
        assert_eq!(centres.scores.cells(), [-2.0, 2.0]);
        assert!((centres.between[0] - 16.0 / 20.0).abs() < 1e-15);
    }

    #[test]
    fn a_sum_is_a_dependency_and_a_small_unit_is_not() {
        let mut random = fastrand::Rng::with_seed(1);
        let free = Matrix::from_fn(40, 3, |_, j| random.f64() * [1.0, 1.0, 1e-5][j]);
        assert_eq!(dependencies(&fit(&free)), []);
        let cell = |i, j| if j < 3 { free[(i, j)] } else { free[(i, 0)] + free[(i, 1)] };
        assert_eq!(dependencies(&fit(&Matrix::from_fn(40, 4, cell))), [(3, vec![0, 1, 3])]);
    }
}
