//! A table under analysis, with each stage ready to be shown in decimals or in fractions.

use num_traits::FromPrimitive;

use super::spectrum::Spectrum;
use super::typeset::{Names, Shown, fraction};
use super::{Arithmetic, Detail, WorkingStyle};
use crate::document::{self, Block, Math, Number, Tone, Words, text};
use crate::input::table::Dataset;
use crate::linalg::{Fraction, Matrix};
use crate::lists::CollectVec;
use crate::pca::{Origin, Pca, Route, association, stages};

/// Past this many cells, fractions are longer than they are helpful.
const MOST_EXACT_CELLS: usize = 400;

pub struct Study<'a> {
    pub table: &'a Dataset,
    pub pca: &'a Pca,
    pub style: WorkingStyle,
    /// The eigenvalues, with zero for round-off.
    pub eigenvalues: Vec<f64>,
    pub exact: Option<Exact>,
}

/// The same stages over fractions. Standardising takes roots, so it ends them at `centred`.
pub struct Exact {
    means: Vec<Fraction>,
    pub centred: Matrix<Fraction>,
    scatter: Option<Matrix<Fraction>>,
}

impl Exact {
    fn of(data: &Matrix<f64>, pca: &Pca) -> Option<Self> {
        if data.cells().len() > MOST_EXACT_CELLS {
            return None;
        }
        let cells =
            data.cells().iter().map(|&cell| Fraction::from_f64(cell)).collect::<Option<_>>()?;
        let data = Matrix::from_cells(data.rows(), data.columns(), cells);
        let means = match pca.origin {
            Origin::Means => stages::means(&data),
            Origin::Zero => vec![Fraction::whole(0); data.columns()],
        };
        let centred = stages::centre(&data, &means);
        let is_tidy = |matrix: &Matrix<Fraction>| matrix.cells().iter().all(|cell| cell.is_tidy());
        let goes_on = !pca.settings.standardises() && pca.route == Route::Covariance;
        let scatter = goes_on.then(|| stages::scatter(&centred)).filter(is_tidy);
        is_tidy(&centred).then_some(Self { means, centred, scatter })
    }
}

impl<'a> Study<'a> {
    pub fn new(table: &'a Dataset, pca: &'a Pca, style: WorkingStyle) -> Self {
        let exact =
            (style.arithmetic == Arithmetic::Exact).then(|| Exact::of(&table.data, pca)).flatten();
        Self { table, pca, style, eigenvalues: pca.clean_eigenvalues(), exact }
    }

    pub fn rows(&self) -> usize {
        self.table.data.rows()
    }

    pub fn variables(&self) -> usize {
        self.table.data.columns()
    }

    pub fn is_centred(&self) -> bool {
        self.pca.origin == Origin::Means
    }

    /// The components that have any variance.
    pub fn rank(&self) -> usize {
        self.eigenvalues.iter().rposition(|&value| value > 0.0).map_or(0, |last| last + 1)
    }

    pub fn listed_components(&self) -> usize {
        self.style.detail.listed(self.pca.eigen.vectors.rows())
    }

    pub fn shares(&self) -> Vec<f64> {
        stages::shares(&self.eigenvalues)
    }

    /// Whether every sum is written out, or just one of each kind.
    pub fn shows_all_arithmetic(&self) -> bool {
        let (n, p) = (self.rows(), self.variables());
        (n <= 10 && p <= 3) || (self.style.detail == Detail::Full && n * p * p <= 50_000)
    }

    pub fn shown_rows(&self) -> Shown {
        Shown::rows(self.rows(), self.style.detail)
    }

    pub fn shown_columns(&self) -> Shown {
        Shown::columns(self.variables(), self.style.detail)
    }

    /// Says so if fractions were asked for and cannot be had.
    pub fn why_not_exact(&self) -> Option<Block> {
        let reason = match &self.exact {
            _ if self.style.arithmetic == Arithmetic::Decimal => return None,
            None => text!(
                "This table is too large, or its numbers too long, for exact fractions to be \
                 readable, so the working goes on in decimals."
            ),
            Some(_) if self.pca.settings.standardises() => {
                text!(
                    "Standardising divides by square roots, which have no tidy exact form, so \
                     after centring the working goes on in decimals."
                )
            }
            Some(Exact { scatter: None, .. }) => text!(
                "The exact products are too large to be tidy, so after centring the working goes \
                 on in decimals."
            ),
            Some(_) => return None,
        };
        Some(Block::Verdict(Tone::Note, reason))
    }

    /// The eigenproblem of the covariance, or of the Gram matrix.
    pub fn spectrum(&self) -> Spectrum<'a> {
        let exact = self
            .exact_scatter()
            .map(|scatter| stages::covariance(scatter, self.rows(), self.pca.settings.divisor));
        let (letter, names) = match self.pca.route {
            Route::Covariance => ("C", &self.table.columns[..]),
            Route::Gram => ("G", &[][..]),
        };
        Spectrum::computed(letter, &self.pca.solved, &self.pca.solver, exact, self.style)
            .naming(names)
    }

    pub fn name(&self, column: usize) -> Words {
        (&self.table.columns[column]).into()
    }

    /// A table with a row for each observation.
    pub fn by_row(
        &self,
        columns: &Shown,
        heading: &dyn Fn(usize) -> Words,
        entry: impl Fn(usize, usize) -> Math,
    ) -> document::Table {
        let corner = self.table.labels.as_ref().map_or("Row", |labels| &labels.name);
        self.shown_rows().table(
            columns,
            Names {
                corner: corner.into(),
                row: &|i| self.table.row_name(i).into(),
                column: heading,
            },
            entry,
        )
    }

    /// A table with the shape of the data.
    pub fn like_the_data(&self, entry: impl Fn(usize, usize) -> Math) -> document::Table {
        self.by_row(&self.shown_columns(), &|j| self.name(j), entry)
    }

    pub fn datum(&self, i: usize, j: usize) -> Math {
        Number::given(self.table.data[(i, j)]).into()
    }

    pub fn exact_mean(&self, j: usize) -> Option<Math> {
        self.exact.as_ref().map(|exact| fraction(exact.means[j]))
    }

    pub fn decimal_mean(&self, j: usize) -> Math {
        Number::beside(self.pca.means[j], self.table.data[(0, j)]).into()
    }

    pub fn mean(&self, j: usize) -> Math {
        self.exact_mean(j).unwrap_or_else(|| self.decimal_mean(j))
    }

    /// The distance of a datum from its mean, or zero if that is only round-off.
    fn deviation(&self, i: usize, j: usize) -> f64 {
        let deviation = self.table.data[(i, j)] - self.pca.means[j];
        let spread = self.pca.variances[j].sqrt() * self.pca.scales[j];
        if deviation.abs() <= 4e-16 * self.pca.means[j].abs().max(8.0 * spread) {
            0.0
        } else {
            deviation
        }
    }

    pub fn centred(&self, i: usize, j: usize) -> Math {
        self.exact
            .as_ref()
            .map_or_else(|| self.deviation(i, j).into(), |exact| fraction(exact.centred[(i, j)]))
    }

    /// An entry of Z: the centred data, standardised if that was asked for.
    pub fn analysed(&self, i: usize, j: usize) -> Math {
        match self.exact_scatter() {
            Some(_) => self.centred(i, j),
            None => (self.deviation(i, j) / self.pca.scales[j]).into(),
        }
    }

    /// Some rows of Z.
    pub fn analysed_rows(&self, rows: &[usize]) -> Matrix<f64> {
        Matrix::from_fn(rows.len(), self.variables(), |i, j| {
            self.deviation(rows[i], j) / self.pca.scales[j]
        })
    }

    pub fn exact_scatter(&self) -> Option<&Matrix<Fraction>> {
        self.exact.as_ref()?.scatter.as_ref()
    }

    pub fn scatter(&self, i: usize, j: usize) -> Math {
        let times = self.divisor() as f64;
        let entry = |i, j| self.pca.solved[(i, j)] * times;
        match self.exact_scatter() {
            Some(scatter) => fraction(scatter[(i, j)]),
            None => Number::beside(entry(i, j), entry(i, i).sqrt() * entry(j, j).sqrt()).into(),
        }
    }

    /// Row `i`'s score on component `k`, or zero if that is only round-off.
    pub fn score(&self, i: usize, k: usize) -> f64 {
        let (row, vector) = (self.analysed_rows(&[i]), self.pca.eigen.vector(k));
        let terms = || row.cells().iter().zip(vector).map(|(z, u)| z * u);
        let score: f64 = terms().sum();
        if score.abs() <= 1e-14 * terms().map(f64::abs).sum::<f64>() { 0.0 } else { score }
    }

    /// Each supplementary column's correlation with each of the first `kept` components.
    pub fn supplementary(&self, kept: usize) -> Vec<(&str, Vec<Option<f64>>)> {
        let mut columns = Vec::new();
        if self.table.supplementary.is_empty() {
            return columns;
        }
        let scores = self.pca.scores(&self.table.data, kept.min(self.rank())).transpose();
        for column in &self.table.supplementary {
            let each = scores.each_row().map(|it| association::correlation(&column.values, it));
            columns.push((column.name.as_str(), each.collect_vec()));
        }
        columns
    }

    /// What sums of squares are divided by.
    pub fn divisor(&self) -> usize {
        self.pca.settings.divisor.of(self.rows())
    }

    /// The centred table, standardised if that was asked for.
    pub fn z(&self) -> Matrix<f64> {
        self.pca.analysed(&self.table.data)
    }

    /// Rows of Z, rebuilt from `kept` components.
    pub fn rebuilt(&self, z: &Matrix<f64>, kept: usize) -> Matrix<f64> {
        let vectors = self.pca.leading(kept);
        stages::reconstruct(&stages::project(z, &vectors), &vectors)
    }

    /// Each row's squared distance from its rebuilt copy, with round-off as zero.
    pub fn row_errors(&self, kept: usize) -> Vec<f64> {
        let error = |i| (kept..self.rank()).fold(0.0, |sum, k| sum + self.score(i, k).powi(2));
        (0..self.rows()).map(error).collect_vec()
    }

    pub fn mse(&self, kept: usize) -> f64 {
        let divisor = self.pca.settings.divisor;
        stages::mse_from_eigenvalues(&self.eigenvalues, kept, self.rows(), divisor)
    }
}
