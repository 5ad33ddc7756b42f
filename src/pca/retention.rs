//! Three rules for how many components to keep.

use std::f64::consts::TAU;

use fastrand::Rng;

use super::{Pca, stages};
use crate::linalg::vector::{length, sum};
use crate::linalg::{Matrix, solve};
use crate::lists::{CollectVec, StableSort};
use crate::parallel;

/// The cumulative share that counts as enough.
pub const ENOUGH: f64 = 0.9;

/// Parallel analysis runs as many trials in this range as fit in about [`BUDGET`] operations.
const TRIALS: std::ops::RangeInclusive<usize> = 20..=200;
const BUDGET: f64 = 2e9;

/// The fewest components whose shares reach `threshold`. Reaching it exactly counts.
pub fn fewest(values: &[f64], threshold: f64) -> usize {
    let cumulative = stages::cumulative(&stages::shares(values));
    let short = cumulative.iter().take_while(|&&share| share < threshold - 1e-12).count();
    values.len().min(short + 1)
}

pub fn by_share(pca: &Pca) -> usize {
    fewest(pca.eigenvalues(), ENOUGH)
}

/// Kaiser's rule: the components that hold more variance than one standardised column.
pub fn by_kaiser(pca: &Pca) -> Option<usize> {
    let one_column = sum(&pca.variances) / pca.variances.len() as f64;
    let above = pca.eigenvalues().iter().filter(|&&value| value > one_column * (1.0 + 1e-9));
    pca.settings.standardises().then(|| above.count())
}

/// Horn's parallel analysis: the leading components that beat unrelated noise.
#[derive(Clone, Debug)]
pub struct ParallelAnalysis {
    pub kept: usize,
    pub trials: usize,
    /// For each component, the share of variance that 95% of the noise tables stay below.
    pub noise: Vec<f64>,
}

/// Gives `None` when the table is too large for enough trials, or is not standardised. Unscaled, a
/// wide column takes nearly all the variance of any noise too, so that no component could beat it.
pub fn by_parallel_analysis(pca: &Pca) -> Option<ParallelAnalysis> {
    let columns = pca.variances.len();
    let rank = columns.min(pca.rows - 1);
    let (r, p) = (rank as f64, columns as f64);
    let trials = ((BUDGET / (r * p * (r + 60.0) + 40.0 * r.powi(3))) as usize).min(*TRIALS.end());
    if !pca.settings.standardises() || !TRIALS.contains(&trials) {
        return None;
    }
    let runs =
        parallel::map(0..trials, |seed| noise_shares(pca, rank, &mut Rng::with_seed(seed as u64)));
    let percentile = |k: usize| {
        let mut shares: Vec<f64> = runs.iter().map(|run| run[k]).collect_vec();
        shares.order_by(f64::total_cmp);
        shares[(trials * 95).div_ceil(100) - 1]
    };
    let noise: Vec<f64> = (0..rank).map(percentile).collect_vec();
    let explained = pca.explained();
    let kept = (0..rank).take_while(|&k| explained[k] > noise[k] + 1e-12).count();
    Some(ParallelAnalysis { kept, trials, noise })
}

/// The shares of variance of a table of independent normal columns, shaped like ours and
/// standardised.
///
/// Bartlett's triangular factor has the same distribution of scatter as the n rows would, so the
/// cost does not grow with n.
fn noise_shares(pca: &Pca, rank: usize, random: &mut Rng) -> Vec<f64> {
    let factor = Matrix::from_fn(rank, pca.variances.len(), |i, j| match j.cmp(&i) {
        std::cmp::Ordering::Less => 0.0,
        std::cmp::Ordering::Equal => chi(pca.rows - 1 - i, random),
        std::cmp::Ordering::Greater => normal(random),
    });
    let scales: Vec<f64> =
        (0..factor.columns()).map(|j| 1.0 / length(&factor.column(j))).collect_vec();
    let table = Matrix::from_fn(rank, factor.columns(), |i, j| factor[(i, j)] * scales[j]);
    stages::shares(&solve(&table.row_products()).eigen.values)
}

/// The Box–Muller transform.
fn normal(random: &mut Rng) -> f64 {
    (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos()
}

/// The length of a normal vector; for long ones, by the Wilson–Hilferty approximation.
fn chi(freedom: usize, random: &mut Rng) -> f64 {
    if freedom <= 30 {
        return length(&(0..freedom).map(|_| normal(random)).collect_vec());
    }
    let variance = 2.0 / (9.0 * freedom as f64);
    (freedom as f64 * (1.0 - variance + variance.sqrt() * normal(random)).powi(3)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::super::{Divisor, Scaling, Settings};
    use super::*;

    /// Twelve columns that follow `factors` hidden causes, plus noise.
    fn fit(rows: usize, factors: usize) -> Pca {
        let mut random = Rng::with_seed(5);
        let hidden = Matrix::from_fn(rows, 3, |_, _| normal(&mut random));
        let cause = |i, j: usize| if factors == 0 { 0.0 } else { hidden[(i, j % factors)] };
        let data = Matrix::from_fn(rows, 12, |i, j| cause(i, j) + 0.5 * normal(&mut random));
        let settings = Settings::new(Scaling::Standardise(Divisor::NMinusOne), Divisor::NMinusOne);
        Pca::fit(&data, settings).unwrap()
    }

    #[test]
    fn planted_factors_are_counted() {
        for factors in 0..=3 {
            assert_eq!(by_parallel_analysis(&fit(300, factors)).unwrap().kept, factors);
        }
        assert_eq!(by_kaiser(&fit(300, 3)), Some(3));
    }

    #[test]
    fn only_the_cumulative_share_judges_unscaled_data() {
        let data = Matrix::from_fn(20, 2, |i, j| (i * 100_usize.pow(j as u32) + i % 3) as f64);
        let pca = Pca::fit(&data, Settings::default()).unwrap();
        assert_eq!((by_share(&pca), by_kaiser(&pca)), (1, None));
        assert!(by_parallel_analysis(&pca).is_none());
    }

    #[test]
    fn the_noise_level_nears_the_marchenko_pastur_edge() {
        let edge = (1.0 + (12.0_f64 / 5000.0).sqrt()).powi(2) / 12.0;
        let noise = by_parallel_analysis(&fit(5000, 0)).unwrap().noise[0];
        assert!((noise / edge - 1.0).abs() < 0.015, "{noise} against {edge}");
    }
}
