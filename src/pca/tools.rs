//! What other PCA tools would print for a table, worked out from their conventions.

use super::Divisor::{N, NMinusOne};
use super::Scaling::{Centre, Standardise};
use super::stages::standardise;
use super::{FitError, Pca, Settings};
use crate::linalg::Matrix;
use crate::linalg::vector::{largest, scaled};

/// Another program's round-off could change which is larger of two entries this near.
const NEARLY_TIED: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    NumPy,
    ScikitLearn,
    ScaledScikitLearn,
    Prcomp,
    Princomp,
    FactoMineR,
}

/// A tool's output for one table.
#[derive(Clone, Debug)]
pub struct Printout {
    /// The largest eigenvalue, whatever form the tool prints it in.
    pub first_eigenvalue: f64,
    /// The eigenvalues or their roots, in the tool's order.
    pub values: Vec<f64>,
    /// What it prints for the first component.
    pub first_vector: Vec<f64>,
    /// Whether the tool is sure to give that vector this sign.
    pub is_sign_fixed: bool,
}

impl Tool {
    pub const ALL: [Self; 6] = [
        Self::NumPy,
        Self::ScikitLearn,
        Self::ScaledScikitLearn,
        Self::Prcomp,
        Self::Princomp,
        Self::FactoMineR,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::NumPy => "NumPy cov + eigh",
            Self::ScikitLearn => "scikit-learn PCA",
            Self::ScaledScikitLearn => "StandardScaler + PCA",
            Self::Prcomp => "R prcomp",
            Self::Princomp => "R princomp",
            Self::FactoMineR => "FactoMineR PCA",
        }
    }

    pub fn settings(self) -> Settings {
        match self {
            Self::NumPy | Self::ScikitLearn | Self::Prcomp => Settings::new(Centre, NMinusOne),
            Self::ScaledScikitLearn => Settings::new(Standardise(N), NMinusOne),
            Self::Princomp => Settings::new(Centre, N),
            Self::FactoMineR => Settings::new(Standardise(N), N),
        }
    }

    /// `unit` is a fit with this tool's scaling and the divisor n − 1.
    fn printout(self, unit: &Pca) -> Option<Printout> {
        let (rows, columns) = (unit.rows, unit.means.len());
        let rescale = (rows - 1) as f64 / self.settings().divisor.of(rows) as f64;
        let mut values = scaled(&unit.clean_eigenvalues(), rescale);
        let first_eigenvalue = values[0];
        let mut first_vector = unit.eigen.vector(0).to_vec();
        match self {
            Self::NumPy => values.reverse(),
            Self::Princomp if columns > rows => return None,
            Self::FactoMineR => {
                values.truncate(rows - 1);
                first_vector = scaled(&first_vector, first_eigenvalue.sqrt());
            }
            _ => values.truncate(rows),
        }
        if matches!(self, Self::Prcomp | Self::Princomp) {
            values.iter_mut().for_each(|value| *value = value.sqrt());
        }
        // scikit-learn makes the largest entry positive, as we do. But where a negative one is as
        // large, it leaves the choice to round-off.
        let rival = -(1.0 - NEARLY_TIED) * largest(&first_vector);
        let is_sign_fixed = matches!(self, Self::ScikitLearn | Self::ScaledScikitLearn)
            && first_vector.iter().all(|&entry| entry > rival);
        Some(Printout { first_eigenvalue, values, first_vector, is_sign_fixed })
    }
}

/// Each tool's printout; `None` for princomp on a table wider than tall, which it refuses.
pub fn compare(data: &Matrix<f64>) -> Result<Vec<(Tool, Option<Printout>)>, FitError> {
    let centred = Pca::fit(data, Settings::default())?;
    let standardised = fit_scaling_what_varies(data, &centred)?;
    let fit_for =
        |tool: Tool| if tool.settings().standardises() { &standardised } else { &centred };
    Ok(Tool::ALL.map(|tool| (tool, tool.printout(fit_for(tool)))).to_vec())
}

/// StandardScaler and FactoMineR leave a constant column at zero, where we would refuse it.
fn fit_scaling_what_varies(data: &Matrix<f64>, centred: &Pca) -> Result<Pca, FitError> {
    if !centred.variances.contains(&0.0) {
        return Pca::fit(data, Tool::ScaledScikitLearn.settings());
    }
    let to_n = (data.rows() - 1) as f64 / data.rows() as f64;
    let scale = |&variance: &f64| if variance > 0.0 { (variance * to_n).sqrt() } else { 1.0 };
    let scales: Vec<f64> = centred.variances.iter().map(scale).collect();
    Pca::fit(&standardise(&centred.analysed(data), &scales), Settings::default())
}
