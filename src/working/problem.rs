//! A worksheet's problem, solved under the choices that its question makes.

use super::WorkingStyle;
use super::spectrum::Spectrum;
use super::study::Study;
use crate::error::{Error, Result};
use crate::input::table::Dataset;
use crate::input::{Given, Subject};
use crate::known::Known;
use crate::linalg::{Eigen, Jacobi, Matrix, NotSolvable, jacobi};
use crate::pca::{Origin, Pca, Settings, stages};

pub struct Problem {
    pub given: Given,
    pub style: WorkingStyle,
    solution: Solution,
}

enum Solution {
    Data(Box<Analysis>),
    /// The given matrix, or its correlation matrix.
    Matrix(Matrix<f64>, Jacobi<f64>),
    /// One that need not be a covariance, and is called A.
    AnyMatrix(Jacobi<f64>),
    /// Only results are given, and nothing is left to solve.
    Given,
}

/// A small table and its analysis, for a [`Study`] to borrow.
pub struct Analysis {
    pub table: Dataset,
    pub pca: Pca,
}

impl Problem {
    pub fn new(given: &Given, style: WorkingStyle) -> Result<Self> {
        let solution = match &given.subject {
            Subject::Data(_) => Solution::Data(Analysis::of_given(given)?.into()),
            Subject::Results { .. } => Solution::Given,
            Subject::Matrix(matrix) => {
                let standardises = given.settings().standardises();
                let solved =
                    if standardises { stages::correlation(matrix) } else { matrix.clone() };
                let solver = jacobi(&solved);
                if !solver.eigen.is_finite() {
                    return Err(unsolvable(NotSolvable::Overflow));
                }
                Solution::Matrix(solved, solver)
            }
        };
        Ok(Self { given: given.clone(), style, solution })
    }

    /// A table that is analysed already, of which `kept` components are kept.
    pub fn of_analysis(analysis: Analysis, kept: usize, style: WorkingStyle) -> Self {
        let settings = analysis.pca.settings;
        let given = Given {
            standardise: Some(settings.standardises()),
            divisor: Some(settings.divisor),
            components: Some(kept),
            ..Given::new(Subject::Data(analysis.table.data.clone()))
        };
        Self { given, style, solution: Solution::Data(analysis.into()) }
    }

    /// `given` holds the matrix that was solved.
    pub fn of_any_matrix(given: Given, solver: Jacobi<f64>, style: WorkingStyle) -> Self {
        Self { given, style, solution: Solution::AnyMatrix(solver) }
    }

    /// There is none if the data is not given.
    pub fn study(&self) -> Option<Study<'_>> {
        match &self.solution {
            Solution::Data(analysis) => Some(analysis.study(self.style)),
            Solution::Matrix(..) | Solution::AnyMatrix(_) | Solution::Given => None,
        }
    }

    /// There is none if only results are given.
    pub fn spectrum(&self) -> Option<Spectrum<'_>> {
        let (names, style) = (&self.given.names, self.style);
        Some(match &self.solution {
            Solution::Given => return None,
            Solution::Data(analysis) => analysis.study(style).spectrum(),
            Solution::Matrix(matrix, solver) if self.given.settings().standardises() => {
                Spectrum::computed("C", matrix, solver, None, style).naming(names)
            }
            Solution::AnyMatrix(solver) => {
                Spectrum::given("A", self.given.numbers(), solver, style).naming(names)
            }
            Solution::Matrix(matrix, solver) => {
                Spectrum::given("C", matrix, solver, style).naming(names)
            }
        })
    }

    /// It is worked out afresh, so it is for problems of a worksheet's size.
    pub fn known(&self) -> Known<'_> {
        Known::of(&self.given)
    }

    /// As many eigenpairs as the problem settles.
    pub fn eigen(&self) -> Eigen<f64> {
        self.spectrum().map(|spectrum| spectrum.solver.eigen.clone()).unwrap_or_else(|| {
            let known = self.known();
            Eigen {
                values: if known.is_unscaled { Vec::new() } else { known.values },
                vectors: known.vectors,
            }
        })
    }

    /// How many components a reconstruction uses.
    pub fn kept(&self) -> usize {
        self.given.components.unwrap_or(1)
    }
}

impl Analysis {
    pub fn new(table: Dataset, settings: Settings, origin: Origin) -> Result<Self> {
        let pca = Pca::by_covariance(&table.data, settings, origin).map_err(unsolvable)?;
        Ok(Self { table, pca })
    }

    pub fn of_given(given: &Given) -> Result<Self> {
        let mut table = Dataset::of(given.numbers().clone());
        if !given.names.is_empty() {
            table.columns = given.names.clone();
        }
        (table.labels, table.groups) = (given.labels.clone(), given.groups.clone());
        Self::new(table, given.settings(), if given.centre { Origin::Means } else { Origin::Zero })
    }

    pub fn study(&self, style: WorkingStyle) -> Study<'_> {
        Study::new(&self.table, &self.pca, style)
    }
}

pub fn unsolvable(cause: impl ToString) -> Error {
    Error::new(cause.to_string(), "Check the numbers under [given].")
}
