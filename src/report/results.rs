//! What a run found, apart from how it is explained.

use super::check::notes;
use crate::audit::{Audit, Finding};
use crate::document::Text;
use crate::input::table::{Aside, Dataset, default_name};
use crate::input::{Given, Worksheet};
use crate::known::Known;
use crate::linalg::Eigen;
use crate::lists::CollectVec;
use crate::pca::diagnostics::Warning;
use crate::pca::{Pca, Settings, stages};
use crate::working::steps::warnings;

#[derive(Clone, Debug)]
pub struct Results {
    pub rows: usize,
    pub columns: Vec<String>,
    /// The columns that were not used.
    pub asides: Vec<Aside>,
    pub eigen: Eigen<f64>,
    /// The shares of variance; none if the eigenvalues cannot be variances.
    pub explained: Vec<f64>,
    /// A given matrix has none.
    pub settings: Option<Settings>,
    pub notes: Vec<Text>,
    pub findings: Vec<Finding>,
}

impl Results {
    /// Variables with no `names` are numbered.
    pub fn of_matrix(eigen: &Eigen<f64>, names: &[String], notes: &[String]) -> Self {
        let size = eigen.values.len().max(eigen.vectors.columns());
        let columns = if names.is_empty() {
            (0..size).map(default_name).collect_vec()
        } else {
            names.to_vec()
        };
        let notes = notes.iter().map(Text::from).collect_vec();
        Self {
            rows: size,
            columns,
            asides: Vec::new(),
            eigen: eigen.clone(),
            explained: shares(&eigen.values),
            settings: None,
            notes,
            findings: Vec::new(),
        }
    }

    pub fn of_table(table: &Dataset, pca: &Pca, found: &[Warning]) -> Self {
        let mut results = Self::of_matrix(&pca.eigen, &table.columns, &table.account.cautions());
        results.notes.extend(found.iter().map(|warning| warnings::wording(warning, table)));
        let asides = table.account.asides.clone();
        Self { asides, rows: pca.rows, settings: Some(pca.settings), ..results }
    }

    pub fn of_worksheet(sheet: &Worksheet, audit: &Audit) -> Self {
        Self {
            settings: sheet.given.data().map(|_| sheet.given.settings()),
            notes: notes(sheet, audit),
            findings: audit.findings.clone(),
            ..Self::of_problem(&sheet.given, &audit.eigen)
        }
    }

    pub fn of_problem(given: &Given, eigen: &Eigen<f64>) -> Self {
        let mut results = Self::of_matrix(eigen, &given.names, &[]);
        results.rows = given.rows.unwrap_or(given.numbers().rows());
        if results.rows == 0 || !given.steps.is_empty() {
            results.explained = Known::of(given).shares().unwrap_or_default();
        }
        results
    }
}

fn shares(values: &[f64]) -> Vec<f64> {
    let first = values.first().copied().unwrap_or(0.0);
    let is_covariance = first > 0.0 && values.iter().all(|&value| value >= -1e-13 * first);
    let scaled: Vec<f64> = values.iter().map(|value| value.max(0.0) / first).collect_vec();
    if is_covariance { stages::shares(&scaled) } else { Vec::new() }
}
