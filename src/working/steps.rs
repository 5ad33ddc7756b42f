//! One function for each step of PCA. Each says why the step is taken, then shows the formula,
//! the formula with numbers in it, and the result.

pub mod by_row;
pub mod by_variable;
pub mod checks;
pub mod code;
pub mod coefficients;
pub mod comparison;
pub mod components;
pub mod covariance;
pub mod cubic;
pub mod data;
pub mod elimination;
pub mod polynomial;
pub mod projection;
pub mod solver;
pub mod variance;
pub mod vectors;
pub mod warnings;

use super::spectrum::Spectrum;
use crate::document::math::side_by_side;
use crate::document::{Block, Step, Text, text};
use crate::linalg::Quadratic;
use crate::pca::{Scaling, Settings};

/// The steps that find a matrix's eigenpairs, by the method that suits its size.
pub fn eigenpairs(spectrum: &Spectrum) -> Vec<Step> {
    match spectrum.size() {
        1 => vec![
            Step::new(
                "Eigenvalue and eigenvector",
                vec![
                    text!("A 1×1 matrix is already diagonal: its one entry is the eigenvalue.")
                        .into(),
                    side_by_side([spectrum.stated_eigenvalue(0), spectrum.stated_vector(0)]).into(),
                ],
            )
            .then(code::eigenpairs(spectrum)),
        ],
        2 => match Quadratic::solve(spectrum.matrix) {
            Some(quadratic) => vec![
                polynomial::quadratic(spectrum, &quadratic),
                vectors::by_hand(spectrum),
                checks::of_two(spectrum, &quadratic),
            ],
            None => solver::by_rotations(spectrum, Some(overflow_notice())),
        },
        3 => match cubic::step(spectrum) {
            Some(cubic) => [cubic]
                .into_iter()
                .chain(elimination::exactly(spectrum))
                .chain(solver::by_rotations(spectrum, None))
                .collect(),
            None => solver::by_rotations(spectrum, Some(overflow_notice())),
        },
        _ => vec![solver::by_sweeps(spectrum), solver::eigenpairs(spectrum)],
    }
}

fn overflow_notice() -> Block {
    text!(
        "The hand derivation multiplies entries together, and at this scale the products would \
         overflow or vanish. Jacobi rotations never form them, so they are used instead."
    )
    .into()
}

/// The choices behind a result.
pub fn conventions(settings: Option<Settings>) -> Text {
    let preparation = settings.map_or(String::new(), |settings| match settings.scaling {
        Scaling::Centre => format!("centred, not scaled; divisor {}; ", settings.divisor),
        Scaling::Standardise(scale) if scale == settings.divisor => {
            format!("standardised; divisor {scale}; ")
        }
        Scaling::Standardise(scale) => format!(
            "standardised with divisor {scale}; covariance with divisor {}; ",
            settings.divisor
        ),
    });
    text!(
        "Conventions: {}eigenvalues descending; the largest entry of each eigenvector positive.",
        preparation
    )
}

pub fn rounding_notice() -> Text {
    text!(
        "Numbers are shown rounded but computed in full, so a line that you recheck may come out \
         slightly different."
    )
}
