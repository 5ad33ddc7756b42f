//! The value of each step that follows from the eigenpairs, laid out as an answer to it is.

use super::Known;
use crate::linalg::Matrix;
use crate::linalg::polynomial::with_roots;
use crate::linalg::vector::{combined, dot, largest, normalised, scaled, sum};
use crate::lists::CollectVec;
use crate::pca::stages;
use crate::quantity::Quantity::{self, *};

/// Below this share of what it stands beside, a number is round-off.
const ROUND_OFF: f64 = 1e-12;

impl Known<'_> {
    /// Components with no variance are left out of a table that has a column for each.
    pub fn value(&self, step: Quantity) -> Option<Matrix<f64>> {
        let list = |values: Vec<f64>| Matrix::from_row(values);
        let squared = |table: Matrix<f64>| table.map(|cell| cell * cell);
        let found = match step {
            StdDevs => {
                list(self.given.matrix().or(self.matrix.as_ref())?.diagonal()).map(|it| it.sqrt())
            }
            Distances => list(self.distances()?),
            Covariance => self.matrix.clone()?,
            Correlation => stages::correlation(self.matrix.as_ref()?),
            Variances => list(self.variances()?),
            Trace => list(vec![self.total?]),
            Determinant => list(vec![self.values.iter().product()]),
            Characteristic => list(with_roots(&self.values)),
            Discriminant => list(vec![(self.values.first()? - self.values.get(1)?).powi(2)]),
            Eigenvalues => list(self.values.clone()),
            SingularValues => {
                list(scaled(self.with_variance()?, self.divisor()?)).map(|it| it.sqrt())
            }
            Shifted(k) => self.matrix.as_ref()?.shifted(*self.values.get(k)?),
            Direction(k) | Unit(k) => list(self.vectors.each_row().nth(k)?.to_vec()),
            Eigenvectors => self.vectors.transpose(),
            Explained => list(self.shares()?),
            Cumulative => list(stages::cumulative(&self.shares()?)),
            Keep => list(vec![self.enough()? as f64]),
            Loadings => self.loadings()?,
            ComponentCorrelations => self.correlations()?,
            Contributions => squared(first_columns(&self.vectors.transpose(), self.rank())),
            Cos2 => squared(self.correlations()?),
            Communalities => list(self.kept_squares(&self.loadings()?)?),
            SharesKept => list(self.kept_squares(&self.correlations()?)?),
            VarianceAlong => {
                let unit = normalised(self.given.direction.as_ref()?)?;
                list(vec![dot(&unit, &self.matrix.as_ref()?.apply(&unit))])
            }
            Scores => self.scores()?,
            LeftVectors => self.scores_over(self.divisor()?)?,
            Whitened => self.scores_over(1.0)?,
            RowContributions => squared(self.scores_over(self.divisor()?)?),
            RowCos2 => squared(self.scores()?)
                .transpose()
                .by_column(&self.distances()?, |y, all| y / all)
                .transpose(),
            NewAnalysed => self.new_rows()?,
            NewScores => {
                stages::project(&self.new_rows()?, &self.vectors.slice_rows(0..self.rank()))
            }
            Rebuilt => self.rebuilt()?,
            Reconstruction => {
                let unscaled =
                    self.rebuilt()?.by_column(self.scales.as_ref()?, |z, scale| z * scale);
                unscaled.by_column(self.means.as_ref()?, |z, mean| z + mean)
            }
            RowErrors => {
                let lost = |all: f64, kept: f64| {
                    if all - kept > ROUND_OFF * all { all - kept } else { 0.0 }
                };
                list(combined(&self.distances()?, &self.kept_squares(&self.scores()?)?, lost))
            }
            Sse => list(vec![self.divisor()? * self.dropped()?]),
            Mse => list(vec![
                self.divisor()? * self.dropped()? / (self.rows? * self.given.variables()) as f64,
            ]),
            _ => return None,
        };
        let is_sound =
            !found.cells().is_empty() && found.cells().iter().all(|cell| cell.is_finite());
        is_sound.then_some(found)
    }

    /// How many components a reconstruction uses.
    pub fn kept(&self) -> usize {
        self.given.components.unwrap_or(1)
    }

    /// The eigenvalues above zero, unless one is negative and so none is a variance.
    fn with_variance(&self) -> Option<&[f64]> {
        let count = self.values.iter().filter(|&&value| value > 0.0).count();
        (count > 0 && self.values.iter().all(|&value| value >= 0.0)).then(|| &self.values[..count])
    }

    /// How many of the vectors are not known to be without variance.
    fn rank(&self) -> usize {
        let zero = self.values.iter().position(|&value| value == 0.0).unwrap_or(usize::MAX);
        self.vectors.rows().min(zero.max(1))
    }

    pub fn shares(&self) -> Option<Vec<f64>> {
        self.with_variance()?;
        Some(scaled(&self.values, 1.0 / self.total?))
    }

    /// The variance that lies beyond the known eigenvalues.
    pub fn remainder(&self) -> Option<f64> {
        Some((self.total? - sum(&self.values)).max(0.0))
            .filter(|_| self.values.len() < self.given.variables())
    }

    pub fn dropped(&self) -> Option<f64> {
        Some(sum(self.values.get(self.kept()..)?) + self.remainder().unwrap_or(0.0))
    }

    /// What Kaiser's rule compares each eigenvalue with: the variance of an average variable.
    pub fn kaisers_bar(&self) -> Option<f64> {
        if self.given.settings().standardises() && self.given.data().is_none() && !self.is_unscaled
        {
            return Some(1.0);
        }
        Some(self.total? / self.given.variables() as f64).filter(|_| self.is_width_known())
    }

    /// How many components the question's rule keeps, if that shows in those that are known.
    fn enough(&self) -> Option<usize> {
        let Some(threshold) = self.given.threshold else {
            let bar = self.kaisers_bar()? * (1.0 + ROUND_OFF);
            let count = self.with_variance()?.iter().filter(|&&value| value > bar).count();
            return (count < self.values.len() || self.remainder().is_none_or(|rest| rest <= bar))
                .then_some(count);
        };
        let totals = stages::cumulative(&self.shares()?);
        let reached =
            totals.iter().position(|&total| total >= threshold - ROUND_OFF).map(|last| last + 1);
        reached.or(self.remainder().is_none().then_some(totals.len()))
    }

    fn loadings(&self) -> Option<Matrix<f64>> {
        if let Some(step) = self.given.step(Loadings) {
            return Some(step.values.clone());
        }
        let values = self.with_variance()?;
        let count = values.len().min(self.vectors.rows());
        Some(Matrix::from_fn(self.vectors.columns(), count, |j, k| {
            self.vectors[(k, j)] * values[k].sqrt()
        }))
    }

    fn correlations(&self) -> Option<Matrix<f64>> {
        Some(
            self.loadings()?
                .transpose()
                .by_column(&self.variances()?, |it, own| it / own.sqrt())
                .transpose(),
        )
    }

    /// Each row's squares, added over the components that are kept.
    fn kept_squares(&self, table: &Matrix<f64>) -> Option<Vec<f64>> {
        let is_settled =
            self.kept() <= table.columns() || self.values.get(table.columns()) == Some(&0.0);
        is_settled.then(|| {
            first_columns(table, self.kept()).each_row().map(|row| dot(row, row)).collect_vec()
        })
    }

    fn scores(&self) -> Option<Matrix<f64>> {
        if let Some(step) = self.given.step(Scores) {
            return Some(step.values.clone());
        }
        let scores =
            stages::project(self.analysed.as_ref()?, &self.vectors.slice_rows(0..self.rank()));
        let noise = ROUND_OFF * largest(scores.cells());
        Some(scores.map(|&score| if score.abs() <= noise { 0.0 } else { score }))
    }

    /// Each column of scores, over the root of so many times its eigenvalue.
    fn scores_over(&self, times: f64) -> Option<Matrix<f64>> {
        let (scores, values) = (self.scores()?, self.with_variance()?);
        let count = values.len().min(scores.columns());
        Some(Matrix::from_fn(scores.rows(), count, |i, k| {
            scores[(i, k)] / (times * values[k]).sqrt()
        }))
    }

    /// The square of each row's distance from the centre.
    pub fn distances(&self) -> Option<Vec<f64>> {
        let all_scores = self.given.step(Scores).map(|step| &step.values);
        let all_scores =
            all_scores.filter(|it| it.columns() == self.given.variables() && self.is_width_known());
        Some(
            self.analysed
                .as_ref()
                .or(all_scores)?
                .each_row()
                .map(|row| dot(row, row))
                .collect_vec(),
        )
    }

    fn new_rows(&self) -> Option<Matrix<f64>> {
        let centred = stages::centre(self.given.new.as_ref()?, self.means.as_ref()?);
        Some(stages::standardise(&centred, self.scales.as_ref()?))
    }

    fn rebuilt(&self) -> Option<Matrix<f64>> {
        let scores = first_columns(&self.scores()?, self.kept());
        self.kept_squares(&scores)?;
        let count = Some(scores.columns()).filter(|&count| count <= self.vectors.rows())?;
        Some(stages::reconstruct(&scores, &self.vectors.slice_rows(0..count)))
    }
}

fn first_columns(table: &Matrix<f64>, count: usize) -> Matrix<f64> {
    Matrix::from_fn(table.rows(), count.min(table.columns()), |i, k| table[(i, k)])
}
