//! The reader's own table, analysed as they chose.

use crate::document::Document;
use crate::error::{Error, Result};
use crate::input::symmetric::Symmetric;
use crate::input::table::Dataset;
use crate::input::{Given, Subject};
use crate::lesson::explain::{Explained, explain};
use crate::linalg::solve;
use crate::pca::diagnostics::{self, Warning};
use crate::pca::tools::{self, Printout, Tool};
use crate::pca::{Divisor, FitError, Pca, Scaling, Settings, retention, stages};
use crate::report::Results;
use crate::words::{counted, quoted};
use crate::working::plots::{ComponentPair, FIRST_TWO, FigureKind};
use crate::working::problem::{Analysis, Problem};
use crate::working::study::Study;
use crate::working::{Detail, WorkingStyle};

#[derive(Clone, Copy)]
pub struct FitOptions {
    pub standardise: bool,
    pub divisor: Divisor,
    pub components: Option<usize>,
    /// Whether to work out what other programs would print.
    pub compare: bool,
    pub axes: Option<ComponentPair>,
    /// One figure, in place of the lesson.
    pub figure: Option<FigureKind>,
    /// Whether to show the solver's own work.
    pub sweeps: bool,
    /// Whether to give the findings and the figures alone.
    pub brief: bool,
}

pub struct Fit {
    problem: Problem,
    choices: FitOptions,
    warnings: Vec<Warning>,
    pub comparison: Option<Vec<(Tool, Option<Printout>)>>,
}

impl Fit {
    pub fn of(table: Dataset, choices: FitOptions, style: WorkingStyle) -> Result<Self> {
        let FitOptions { standardise, divisor, components, compare, .. } = choices;
        let unfit = |fault| describe(fault, &table);
        let scaling = if standardise { Scaling::Standardise(divisor) } else { Scaling::Centre };
        let pca = Pca::fit(&table.data, Settings::new(scaling, divisor)).map_err(unfit)?;
        let available = pca.components().rows();
        if let Some(asked) = components.filter(|&asked| asked > available) {
            let cause = format!(
                "it asks for {asked}, but this table has only {}",
                counted(available, "component")
            );
            return Err(
                Error::new(cause, format!("Ask for 1 to {available}.")).for_option("components")
            );
        }
        let warnings = diagnostics::warnings(&table.data, &pca);
        let comparison =
            compare.then(|| tools::compare(&table.data, standardise)).transpose().map_err(unfit)?;
        let kept = components.unwrap_or_else(|| retention::by_share(&pca));
        let problem = Problem::of_analysis(Analysis { table, pca }, kept, style);
        let fit = Self { problem, choices, warnings, comparison };
        let (rank, last) = (fit.study().rank(), choices.axes.map_or(0, |[x, y]| x.max(y)));
        if last >= rank {
            let cause = format!(
                "it asks for PC{}, but this table has only {} with any variance",
                last + 1,
                counted(rank, "component")
            );
            return Err(
                Error::new(cause, "Choose earlier ones, or leave it out.").for_option("axes")
            );
        }
        Ok(fit)
    }

    pub fn study(&self) -> Study<'_> {
        self.problem.study().expect("a fit is made from a table")
    }

    /// How many components to write to a file.
    pub fn kept(&self) -> usize {
        self.choices.components.unwrap_or(self.study().pca.components().rows())
    }

    pub fn results(&self) -> Results {
        let study = self.study();
        Results::of_table(study.table, study.pca, &self.warnings)
    }

    pub fn explanation(&self, file: &str) -> Result<Document> {
        let axes = self.choices.axes.unwrap_or(FIRST_TWO);
        let study = &self.study();
        if let Some(kind) = self.choices.figure {
            let plot = kind.of(study, axes).ok_or_else(|| {
                let cause = "it takes two components with any variance, and this table has one";
                Error::new(cause, "Give more columns.").for_option("plot")
            })?;
            return Ok(Document::new(format!("PCA of {file}"), vec![plot.into()], []));
        }
        explain(&Explained {
            file,
            problem: &self.problem,
            study,
            warnings: &self.warnings,
            components: self.choices.components,
            axes,
            is_brief: self.choices.brief,
            shows_sweeps: self.choices.sweeps || study.style.detail == Detail::Full,
            comparison: self.comparison.as_deref(),
        })
    }
}

/// A given matrix, as correlations if it is to be standardised, and its eigenpairs.
pub fn solved(given: Symmetric, standardise: bool, style: WorkingStyle) -> Result<Problem> {
    let Symmetric { mut matrix, names, mut notes, .. } = given;
    if standardise {
        if matrix.diagonal().iter().any(|&variance| variance <= 0.0) {
            let cause = "it needs a positive variance all along the diagonal";
            return Err(Error::new(cause, "Check the diagonal, or do not standardise.")
                .for_option("standardise"));
        }
        matrix = stages::correlation(&matrix);
        notes.push("The matrix was standardised, so it holds correlations.".into());
    }
    let solver = solve(&matrix);
    if !solver.eigen.is_finite() {
        return Err(Error::new(
            "an eigenvalue overflows: it is too large to hold",
            "Divide the matrix by a power of ten, and multiply the eigenvalues back.",
        ));
    }
    Ok(Problem::of_any_matrix(
        Given { names, notes, ..Given::new(Subject::Matrix(matrix)) },
        solver,
        style,
    ))
}

fn describe(fault: FitError, table: &Dataset) -> Error {
    let column = |j: usize| format!("column {}", quoted(&table.columns[j]));
    match fault {
        FitError::TooSmall => {
            let (rows, columns) = table.data.shape();
            let cause = format!(
                "{fault}, and the table has {} of {}",
                counted(rows, "usable row"),
                counted(columns, "column")
            );
            let left_out = table.account.left_out();
            Error::new(cause, [left_out, vec!["Add rows.".into()]].concat().join(" "))
        }
        FitError::NoVariance => {
            Error::new(fault.to_string(), "PCA needs at least one column that is not constant.")
        }
        FitError::ConstantColumn(j) => Error::new(
            "it is constant, so its standard deviation is zero and it cannot be standardised",
            "Take it out of --columns or --include, or leave out --standardise.",
        )
        .at(column(j)),
        FitError::OutOfRange(j) => Error::new(
            "its numbers are so large that their squares overflow, or so small that they vanish",
            "Change its units, so that they lie between 1e-150 and 1e150.",
        )
        .at(column(j)),
    }
}
