//! The stages composed into one analysis.

use std::fmt;

use super::{Scaling, Settings, gram, stages};
use crate::linalg::vector::{largest, sum};
use crate::linalg::{Eigen, Jacobi, Matrix, solve, tiled};
use crate::lists::CollectVec;
use crate::parallel;

/// Rows are scored this many at a time, which spares a copy of the table.
const BLOCK_ROWS: usize = 256;
/// Up to this many cells the plain sums are quick, and give the same digits on every machine.
const MOST_PLAIN_CELLS: usize = 10_000;

/// A fitted Principal Component Analysis.
#[derive(Clone, Debug)]
pub struct Pca {
    pub(crate) settings: Settings,
    pub(crate) rows: usize,
    pub(crate) origin: Origin,
    pub(crate) means: Vec<f64>,
    /// What each centred column is divided by: its standard deviation, or 1.
    pub(crate) scales: Vec<f64>,
    /// The variance of each column as it was analysed.
    pub(crate) variances: Vec<f64>,
    pub(crate) route: Route,
    /// The matrix that the solver was given, and what it did.
    pub(crate) solved: Matrix<f64>,
    pub(crate) solver: Jacobi<f64>,
    pub(crate) eigen: Eigen<f64>,
}

/// Which matrix the eigenvalues come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Covariance,
    /// For a table wider than tall: the products of its rows, which make a smaller matrix.
    Gram,
}

/// What spread is measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Means,
    /// For a question that asks for no centring. The fit's `means` are then zeros.
    Zero,
}

/// Why a table cannot be analysed. Columns are numbered from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FitError {
    /// Variance needs at least two rows and one column.
    TooSmall,
    /// Every row is the same.
    NoVariance,
    /// This column never changes, so it cannot be standardised.
    ConstantColumn(usize),
    /// This column is not finite, or its squares are too large or too small to hold.
    OutOfRange(usize),
}

impl Pca {
    /// Analyses `data`, which has a row per observation and a column per variable.
    pub fn fit(data: &Matrix<f64>, settings: Settings) -> Result<Self, FitError> {
        let route = if data.columns() > data.rows() { Route::Gram } else { Route::Covariance };
        Self::by_route(data, settings, Origin::Means, route)
    }

    /// As it is done by hand: through the covariance, however wide the table.
    pub(crate) fn by_covariance(
        data: &Matrix<f64>,
        settings: Settings,
        origin: Origin,
    ) -> Result<Self, FitError> {
        Self::by_route(data, settings, origin, Route::Covariance)
    }

    fn by_route(
        data: &Matrix<f64>,
        settings: Settings,
        origin: Origin,
        route: Route,
    ) -> Result<Self, FitError> {
        let (rows, columns) = data.shape();
        if rows < 2 || columns == 0 {
            return Err(FitError::TooSmall);
        }
        let means = match origin {
            Origin::Means => stages::means(data),
            Origin::Zero => vec![0.0; columns],
        };
        // The Gram route exists to spare this matrix, and needs only its diagonal.
        let scatter = (route == Route::Covariance).then(|| scatter(data, &means));
        let squares =
            scatter.as_ref().map_or_else(|| gram::column_squares(data, &means), Matrix::diagonal);
        check_spread(data, &squares, settings)?;

        let scale = |&squares: &f64| match settings.scaling {
            Scaling::Centre => 1.0,
            Scaling::Standardise(divisor) => (squares / divisor.of(rows) as f64).sqrt(),
        };
        let scales: Vec<f64> = squares.iter().map(scale).collect_vec();
        let divisor = settings.divisor.of(rows) as f64;
        let variances =
            (0..columns).map(|j| squares[j] / scales[j].powi(2) / divisor).collect_vec();

        let (solved, solver, mut eigen) = match scatter {
            Some(scatter) => {
                // Scaling the sums is the same as scaling every row first.
                let scaled = |i, j| scatter[(i, j)] / (scales[i] * scales[j]);
                let scatter = Matrix::from_fn(columns, columns, scaled);
                let covariance = stages::covariance(&scatter, rows, settings.divisor);
                let solver = solve(&covariance);
                let eigen = solver.eigen.clone();
                (covariance, solver, eigen)
            }
            None => {
                let analysed = stages::standardise(&stages::centre(data, &means), &scales);
                gram::components(&analysed, settings.divisor)
            }
        };
        // Round-off can push a zero variance below zero. A small positive one may be real.
        eigen.values.iter_mut().for_each(|value| *value = value.max(0.0) + 0.0);
        Ok(Self { settings, rows, origin, means, scales, variances, route, solved, solver, eigen })
    }

    /// The mean of each column.
    pub fn means(&self) -> &[f64] {
        &self.means
    }

    /// The variance along each component, largest first: one for each column of the data.
    pub fn eigenvalues(&self) -> &[f64] {
        &self.eigen.values
    }

    /// The unit direction of each component, one in each row.
    ///
    /// For a table wider than tall, only the components that have variance are listed.
    pub fn components(&self) -> &Matrix<f64> {
        &self.eigen.vectors
    }

    /// Each component's share of the total variance.
    pub fn explained(&self) -> Vec<f64> {
        stages::shares(self.eigenvalues())
    }

    /// The scores of `data` on the first `kept` components, or on all if there are fewer.
    ///
    /// Panics unless `data` has as many columns as the table that was fitted.
    pub fn scores(&self, data: &Matrix<f64>, kept: usize) -> Matrix<f64> {
        assert_eq!(data.columns(), self.means.len(), "the columns must be those fitted");
        let vectors = self.leading(kept);
        let mut cells = Vec::with_capacity(data.rows() * vectors.rows());
        for block in parallel::ranges(0..data.rows(), BLOCK_ROWS) {
            let analysed = self.analysed(&data.slice_rows(block));
            cells.extend(stages::project(&analysed, &vectors).cells());
        }
        Matrix::from_cells(data.rows(), vectors.rows(), cells)
    }

    /// The mean squared error per cell of the centred or standardised table, when it is rebuilt
    /// from the first `kept` components.
    pub fn mse(&self, kept: usize) -> f64 {
        let values = self.eigenvalues();
        stages::mse_from_eigenvalues(
            values,
            kept.min(values.len()),
            self.rows,
            self.settings.divisor,
        )
    }

    /// Rows of data, centred and scaled as the fitted table was.
    pub(crate) fn analysed(&self, data: &Matrix<f64>) -> Matrix<f64> {
        stages::standardise(&stages::centre(data, &self.means), &self.scales)
    }

    pub(crate) fn leading(&self, kept: usize) -> Matrix<f64> {
        self.eigen.vectors.slice_rows(0..kept.min(self.eigen.vectors.rows()))
    }

    /// The eigenvalues, with zero for those that are only round-off.
    pub(crate) fn clean_eigenvalues(&self) -> Vec<f64> {
        match self.route {
            Route::Covariance => self.eigen.without_noise(&self.solved).values,
            Route::Gram => self.eigen.values.clone(),
        }
    }

    /// The correlation between component `k` and column `j`; a constant column has none.
    pub(crate) fn correlation(&self, k: usize, j: usize) -> Option<f64> {
        let spread = self.variances[j].sqrt();
        (spread > 0.0).then(|| self.eigen.vector(k)[j] * self.eigen.values[k].sqrt() / spread)
    }
}

/// Centring comes before multiplying: the one-pass shortcut Σxy − n·x̄·ȳ fails at large offsets.
fn scatter(data: &Matrix<f64>, means: &[f64]) -> Matrix<f64> {
    if data.cells().len() <= MOST_PLAIN_CELLS {
        stages::scatter(&stages::centre(data, means))
    } else {
        tiled::scatter(data, means)
    }
}

fn check_spread(data: &Matrix<f64>, squares: &[f64], settings: Settings) -> Result<(), FitError> {
    let is_constant = |j: usize| data.each_row().all(|row| row[j] == data[(0, j)]);
    let smallest_safe = f64::MIN_POSITIVE * data.rows() as f64;
    for (j, &total) in squares.iter().enumerate() {
        if !total.is_finite() || (total < smallest_safe && !is_constant(j)) {
            return Err(FitError::OutOfRange(j));
        }
    }
    let most = largest(squares);
    if most == 0.0 {
        return Err(FitError::NoVariance);
    }
    if !sum(squares).is_finite() {
        let widest = squares.iter().position(|&total| total == most);
        return Err(FitError::OutOfRange(widest.unwrap_or(0)));
    }
    match squares.iter().position(|&total| total == 0.0) {
        Some(j) if settings.standardises() => Err(FitError::ConstantColumn(j)),
        _ => Ok(()),
    }
}

impl fmt::Display for FitError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooSmall => write!(f, "variance needs at least two rows of numbers"),
            Self::NoVariance => write!(f, "every row is the same, so the total variance is zero"),
            Self::ConstantColumn(j) => {
                write!(f, "column {} is constant, so it cannot be standardised", j + 1)
            }
            Self::OutOfRange(j) => {
                write!(f, "the variance of column {} overflows or vanishes", j + 1)
            }
        }
    }
}

impl std::error::Error for FitError {}
