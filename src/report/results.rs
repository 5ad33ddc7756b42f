//! What a run found, apart from how it is explained.

use super::check::notes;
use crate::audit::{Audit, Finding};
use crate::document::Text;
use crate::input::Worksheet;
use crate::input::table::{Aside, Dataset, default_name};
use crate::linalg::Eigen;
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
    /// A given matrix has none.
    pub settings: Option<Settings>,
    pub notes: Vec<Text>,
    pub findings: Vec<Finding>,
}

impl Results {
    /// Variables with no `names` are numbered.
    pub fn of_matrix(eigen: &Eigen<f64>, names: &[String], notes: &[String]) -> Self {
        let size = eigen.values.len();
        let columns =
            if names.is_empty() { (0..size).map(default_name).collect() } else { names.to_vec() };
        let notes = notes.iter().map(Text::from).collect();
        Self {
            rows: size,
            columns,
            asides: Vec::new(),
            eigen: eigen.clone(),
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
            rows: sheet.given.numbers().rows(),
            settings: sheet.given.data().map(|_| sheet.given.settings()),
            notes: notes(sheet, audit),
            findings: audit.findings.clone(),
            ..Self::of_matrix(&audit.eigen, &sheet.given.names, &[])
        }
    }

    /// The shares of variance; none for a matrix whose eigenvalues cannot be variances.
    pub fn explained(&self) -> Vec<f64> {
        let values = &self.eigen.values;
        let is_covariance =
            values[0] > 0.0 && values.iter().all(|&value| value >= -1e-13 * values[0]);
        let scaled: Vec<f64> = values.iter().map(|value| value.max(0.0) / values[0]).collect();
        if is_covariance { stages::shares(&scaled) } else { Vec::new() }
    }
}
