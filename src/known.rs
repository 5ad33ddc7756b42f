//! What a problem settles about its components, whichever steps it gives.
//!
//! Data settles everything, and a matrix all but the scores. Results that are given are taken as
//! printed, and the steps before them are worked backwards as far as they can be.

mod values;

use crate::input::{Given, Subject};
use crate::linalg::vector::{dot, length, normalised, scaled, sum};
use crate::linalg::{Matrix, jacobi};
use crate::lists::CollectVec;
use crate::pca::{Origin, Pca, stages};
use crate::quantity::Needs;
use crate::quantity::Quantity::{self, *};

/// A printed vector whose length is this near to 1 is a unit vector as it stands.
const NEARLY_UNIT: f64 = 0.02;
/// Rounding leaves the cosine between two printed components below this.
const MOST_SLANT: f64 = 0.08;

#[derive(Clone)]
pub struct Known<'a> {
    pub given: &'a Given,
    /// The first few eigenvalues, or all.
    pub values: Vec<f64>,
    /// Whether those are only the squared singular values, since n is not known.
    pub is_unscaled: bool,
    pub total: Option<f64>,
    /// The first few unit eigenvectors, as rows.
    pub vectors: Matrix<f64>,
    /// The matrix that they are eigenvectors of.
    pub matrix: Option<Matrix<f64>>,
    pub means: Option<Vec<f64>>,
    /// What each centred variable is divided by.
    pub scales: Option<Vec<f64>>,
    pub rows: Option<usize>,
    /// The rows of Z.
    pub analysed: Option<Matrix<f64>>,
}

/// The first thing that a step takes and the problem does not give.
pub fn lacks(given: &Given, step: Quantity) -> Option<Needs> {
    let has_results = !given.steps.is_empty() || given.data().is_none();
    let known = has_results.then(|| Known::of(given));
    if rests_on_rotated_loadings(given, step) {
        return Some(Needs::Unrotated);
    }
    step.needs().iter().copied().find(|&need| match need {
        Needs::TwoVariables => given.variables() != 2,
        Needs::Rule => given.threshold.is_none() && !given.is_by_kaiser,
        Needs::New => given.new.is_none(),
        Needs::Direction => given.direction.is_none(),
        _ => known.as_ref().is_some_and(|known| !known.has(need)),
    })
}

/// Rotating keeps each variable's correlations and communality true, and loses the components.
fn rests_on_rotated_loadings(given: &Given, step: Quantity) -> bool {
    let Some(loadings) = given.step(Loadings) else { return false };
    let has_values = given.numbers().rows() > 0 || given.step(Eigenvalues).is_some();
    let rests_on_them = step.needs().iter().any(|need| match need {
        Needs::Vectors | Needs::Matrix => {
            !matches!(step, Loadings | ComponentCorrelations | Cos2 | Communalities)
        }
        Needs::Values | Needs::AllValues | Needs::Shares => {
            !has_values && !step.needs().contains(&Needs::Vectors)
        }
        _ => false,
    });
    let columns = loadings.values.transpose();
    let is_slanted = |(j, k): (usize, usize)| {
        let (a, b) = (columns.row(j), columns.row(k));
        j < k && dot(a, b).abs() > MOST_SLANT * length(a) * length(b)
    };
    let mut pairs = (0..columns.rows()).flat_map(|j| (0..columns.rows()).map(move |k| (j, k)));
    rests_on_them && pairs.any(is_slanted)
}

impl<'a> Known<'a> {
    pub fn of(given: &'a Given) -> Self {
        let (p, standardises) = (given.variables(), given.settings().standardises());
        let mut known = Self {
            given,
            values: Vec::new(),
            is_unscaled: false,
            total: None,
            vectors: Matrix::from_cells(0, p, Vec::new()),
            matrix: None,
            means: if given.centre { given.means.clone() } else { Some(vec![0.0; p]) },
            scales: if standardises { given.std_devs.clone() } else { Some(vec![1.0; p]) },
            rows: given.rows,
            analysed: None,
        };
        match &given.subject {
            Subject::Data(data) => known.fit(data),
            Subject::Matrix(matrix) if standardises => {
                known
                    .scales
                    .get_or_insert(matrix.diagonal().into_iter().map(f64::sqrt).collect_vec());
                known.solve(stages::correlation(matrix));
            }
            Subject::Matrix(matrix) => known.solve(matrix.clone()),
            Subject::Results { is_width_known, .. } => {
                let spreads = given.std_devs.as_ref().filter(|_| !standardises);
                known.total = spreads
                    .map(|it| dot(it, it))
                    .or((standardises && *is_width_known).then_some(p as f64));
            }
        }
        known.take_vectors();
        known.take_values();
        if known.matrix.is_none() && known.has(Needs::AllValues) && known.vectors.rows() == p {
            let stretched =
                known.vectors.transpose().by_column(&known.values, |u, value| u * value);
            known.matrix = Some(&stretched * &known.vectors);
        }
        known
    }

    fn fit(&mut self, data: &Matrix<f64>) {
        let origin = if self.given.centre { Origin::Means } else { Origin::Zero };
        let Ok(pca) = Pca::by_covariance(data, self.given.settings(), origin) else { return };
        (self.values, self.total) = (pca.clean_eigenvalues(), Some(pca.solved.trace()));
        (self.analysed, self.rows) = (Some(pca.analysed(data)), Some(data.rows()));
        (self.vectors, self.matrix) = (pca.eigen.vectors, Some(pca.solved));
        (self.means, self.scales) = (Some(pca.means), Some(pca.scales));
    }

    fn solve(&mut self, matrix: Matrix<f64>) {
        let eigen = jacobi(&matrix).eigen.without_noise(&matrix);
        (self.values, self.vectors) = (eigen.values, eigen.vectors);
        (self.total, self.matrix) = (Some(matrix.trace()), Some(matrix));
    }

    fn take_vectors(&mut self) {
        let loadings = self.given.step(Loadings);
        let Some(step) = self.given.step(Eigenvectors).or(loadings) else { return };
        let mut rows: Vec<Vec<f64>> = Vec::new();
        for column in step.values.transpose().each_row() {
            let is_unit =
                step.quantity == Eigenvectors && (length(column) - 1.0).abs() < NEARLY_UNIT;
            rows.push(normalised(column).filter(|_| !is_unit).unwrap_or(column.to_vec()));
        }
        rows.extend(self.vectors.each_row().skip(rows.len()).map(<[f64]>::to_vec));
        self.vectors = Matrix::from_rows(rows).unwrap_or(self.vectors.clone());
        if let Some(loadings) = loadings {
            self.overlay(
                loadings.values.transpose().each_row().map(|it| dot(it, it)).collect_vec(),
            );
        }
    }

    fn take_values(&mut self) {
        let trace = self.given.step(Trace).map(|trace| trace.values[(0, 0)]);
        self.total = trace.or(self.total);
        if let Some(step) = self.given.step(Eigenvalues).or(self.given.step(SingularValues)) {
            let mut values = step.values.cells().to_vec();
            if step.quantity == SingularValues {
                self.is_unscaled = self.rows.is_none();
                let squares: Vec<f64> = values.iter().map(|value| value * value).collect_vec();
                values = scaled(&squares, 1.0 / self.divisor().unwrap_or(1.0));
            }
            if let Some(place) = step.blank {
                let rest = self.total.map_or(0.0, |total| total - sum(&values));
                values[place] =
                    if self.matrix.is_some() { self.values[place] } else { rest.max(0.0) };
            }
            self.overlay(values);
        }
        let is_whole = self.values.len() == self.given.variables() && self.is_width_known();
        match self.total {
            Some(total)
                if self.values.len() + 1 == self.given.variables()
                    && self.is_width_known()
                    && !self.values.is_empty() =>
            {
                self.values.push((total - sum(&self.values)).max(0.0));
            }
            _ if is_whole && trace.is_none() => self.total = Some(sum(&self.values)),
            _ => {}
        }
    }

    fn overlay(&mut self, first: Vec<f64>) {
        self.values.splice(..first.len().min(self.values.len()), first);
    }

    fn is_width_known(&self) -> bool {
        !matches!(self.given.subject, Subject::Results { is_width_known: false, .. })
    }

    fn has(&self, need: Needs) -> bool {
        let has_values = !self.values.is_empty() && !self.is_unscaled;
        match need {
            Needs::Data => self.given.data().is_some(),
            Needs::Matrix => self.matrix.is_some(),
            Needs::Width => self.is_width_known(),
            Needs::Values => has_values,
            Needs::AllValues => {
                has_values && self.values.len() == self.given.variables() && self.is_width_known()
            }
            Needs::Total => self.total.is_some() && !self.is_unscaled,
            Needs::Shares => self.total.is_some() && !self.values.is_empty(),
            Needs::Vectors => self.vectors.rows() > 0,
            Needs::Variances => self.variances().is_some(),
            Needs::Rows => self.rows.is_some(),
            Needs::Scores => self.given.observations() > 0,
            Needs::Distances => self.distances().is_some(),
            Needs::Means => self.means.is_some(),
            Needs::Spreads => self.scales.is_some(),
            _ => true,
        }
    }

    /// What sums of squares are divided by.
    pub fn divisor(&self) -> Option<f64> {
        Some(self.given.settings().divisor.of(self.rows?) as f64)
    }

    /// The diagonal of the matrix.
    pub fn variances(&self) -> Option<Vec<f64>> {
        match &self.matrix {
            _ if self.given.numbers().rows() == 0 && self.given.settings().standardises() => {
                Some(vec![1.0; self.given.variables()])
            }
            Some(matrix) => Some(matrix.diagonal()),
            None => Some(
                self.given.std_devs.as_ref()?.iter().map(|spread| spread * spread).collect_vec(),
            ),
        }
    }
}
