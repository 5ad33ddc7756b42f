//! The arithmetic of each step of PCA: the formula, the formula with numbers in it, and the result.
//! Why a step is taken is for a lesson to say.

pub mod checks;
pub mod code;
pub mod coefficients;
pub mod comparison;
pub mod components;
pub mod correlation;
pub mod covariance;
pub mod cubic;
pub mod data;
pub mod derived;
pub mod elimination;
pub mod listing;
pub mod polynomial;
pub mod projection;
pub mod solver;
pub mod variance;
pub mod vectors;
pub mod warnings;
pub mod write_up;

use crate::document::{Text, text};
use crate::pca::{Scaling, Settings};

/// The choices behind a result.
pub fn conventions(settings: Option<Settings>) -> Text {
    let preparation = settings.map_or(String::new(), |settings| match settings.scaling {
        Scaling::Centre => format!("centred, not scaled; divisor ${}$; ", settings.divisor),
        Scaling::Standardise(scale) if scale == settings.divisor => {
            format!("standardised; divisor ${scale}$; ")
        }
        Scaling::Standardise(scale) => format!(
            "standardised with divisor ${scale}$; covariance with divisor ${}$; ",
            settings.divisor
        ),
    });
    text!(
        "Conventions: {}eigenvalues descending; the largest entry of each eigenvector positive.",
        Text::marked_up(&preparation)
    )
}
