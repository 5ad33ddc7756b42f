//! What other PCA tools would print for a table, worked out from their conventions.

use super::Divisor::{N, NMinusOne};
use super::Scaling::{Centre, Standardise};
use super::stages::standardise;
use super::{FitError, Pca, Settings};
use crate::linalg::Matrix;
use crate::linalg::vector::{scaled, sum};
use crate::lists::CollectVec;

/// Another program's round-off could change the sign of a number this small.
const NEARLY_ZERO: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    NumPy,
    ScikitLearn,
    ScaledScikitLearn,
    Prcomp,
    Princomp,
    FactoMineR,
    NumPyCorrelations,
    ScaledPrcomp,
    PrincompCorrelations,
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
    /// As they are usually called when nobody asks for scaling.
    const BY_DEFAULT: [Self; 6] = [
        Self::NumPy,
        Self::ScikitLearn,
        Self::ScaledScikitLearn,
        Self::Prcomp,
        Self::Princomp,
        Self::FactoMineR,
    ];

    const STANDARDISING: [Self; 5] = [
        Self::NumPyCorrelations,
        Self::ScaledScikitLearn,
        Self::ScaledPrcomp,
        Self::PrincompCorrelations,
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
            Self::NumPyCorrelations => "NumPy corrcoef + eigh",
            Self::ScaledPrcomp => "R prcomp(scale. = TRUE)",
            Self::PrincompCorrelations => "R princomp(cor = TRUE)",
        }
    }

    pub fn settings(self) -> Settings {
        match self {
            Self::NumPy | Self::ScikitLearn | Self::Prcomp => Settings::new(Centre, NMinusOne),
            Self::ScaledScikitLearn => Settings::new(Standardise(N), NMinusOne),
            Self::Princomp => Settings::new(Centre, N),
            Self::FactoMineR | Self::PrincompCorrelations => Settings::new(Standardise(N), N),
            Self::NumPyCorrelations | Self::ScaledPrcomp => {
                Settings::new(Standardise(NMinusOne), NMinusOne)
            }
        }
    }

    /// What the tool makes positive in a vector, if it has a rule.
    fn made_positive(self, vector: &[f64]) -> Option<f64> {
        match self {
            Self::ScikitLearn | Self::ScaledScikitLearn => {
                // The largest entry: it is positive if it outweighs the most negative one.
                let highest = vector.iter().copied().fold(0.0, f64::max);
                Some(highest + vector.iter().copied().fold(0.0, f64::min))
            }
            Self::Princomp | Self::PrincompCorrelations => Some(vector[0]),
            Self::FactoMineR if vector.len() > 1 => Some(sum(vector)),
            _ => None,
        }
    }

    /// `unit` is a fit with the divisor n − 1, scaled by the divisor n if this tool scales.
    fn printout(self, unit: &Pca) -> Option<Printout> {
        let (rows, columns) = (unit.rows, unit.means.len());
        let Settings { scaling, divisor, .. } = self.settings();
        let mut rescale = (rows - 1) as f64 / divisor.of(rows) as f64;
        if let Standardise(scale) = scaling {
            rescale *= scale.of(rows) as f64 / rows as f64;
        }
        let mut values = scaled(&unit.clean_eigenvalues(), rescale);
        let first_eigenvalue = values[0];
        let lead = self.made_positive(unit.eigen.vector(0)).filter(|it| it.abs() > NEARLY_ZERO);
        let mut first_vector = scaled(unit.eigen.vector(0), lead.map_or(1.0, f64::signum));
        match self {
            Self::NumPy | Self::NumPyCorrelations => values.reverse(),
            Self::Princomp | Self::PrincompCorrelations if columns > rows => return None,
            Self::FactoMineR => {
                values.truncate(rows - 1);
                first_vector = scaled(&first_vector, first_eigenvalue.sqrt());
            }
            _ => values.truncate(rows),
        }
        if matches!(
            self,
            Self::Prcomp | Self::ScaledPrcomp | Self::Princomp | Self::PrincompCorrelations
        ) {
            values.iter_mut().for_each(|value| *value = value.sqrt());
        }
        Some(Printout { first_eigenvalue, values, first_vector, is_sign_fixed: lead.is_some() })
    }
}

/// Each tool's printout; `None` for princomp on a table wider than tall, which it refuses.
pub fn compare(
    data: &Matrix<f64>,
    standardises: bool,
) -> Result<Vec<(Tool, Option<Printout>)>, FitError> {
    let centred = Pca::fit(data, Settings::default())?;
    let standardised = fit_scaling_what_varies(data, &centred)?;
    let fit_for =
        |tool: Tool| if tool.settings().standardises() { &standardised } else { &centred };
    let tools: &[Tool] = if standardises { &Tool::STANDARDISING } else { &Tool::BY_DEFAULT };
    Ok(tools.iter().map(|&tool| (tool, tool.printout(fit_for(tool)))).collect_vec())
}

/// StandardScaler and FactoMineR leave a constant column at zero, where we would refuse it.
fn fit_scaling_what_varies(data: &Matrix<f64>, centred: &Pca) -> Result<Pca, FitError> {
    if !centred.variances.contains(&0.0) {
        return Pca::fit(data, Tool::ScaledScikitLearn.settings());
    }
    let to_n = (data.rows() - 1) as f64 / data.rows() as f64;
    let scale = |&variance: &f64| if variance > 0.0 { (variance * to_n).sqrt() } else { 1.0 };
    let scales: Vec<f64> = centred.variances.iter().map(scale).collect_vec();
    Pca::fit(&standardise(&centred.analysed(data), &scales), Settings::default())
}
