//! The options of `eigen`.

use std::path::PathBuf;

use clap::Command;

use super::layout::LayoutOptions;
use super::options::{Options, declared_by, operand, verb};

pub fn command() -> Command {
    let examples = [
        "eigen \"2 1; 1 2\"",
        "eigen \"2 -1 0; -1 2 -1; 0 -1 2\" --exact",
        "eigen matrix.csv --format json",
    ];
    verb("eigen", "Show every step of a symmetric eigenproblem", &examples)
        .args(declared_by(Eigenproblem::read))
}

pub struct Eigenproblem {
    pub matrix: PathBuf,
    pub reading: LayoutOptions,
}

impl Eigenproblem {
    pub(super) fn read(options: &mut Options) -> Self {
        Self {
            matrix: options
                .one(
                    operand("matrix", "MATRIX", "A file, or rows typed inline as \"2 1; 1 2\"")
                        .allow_hyphen_values(true)
                        .required(true),
                )
                .unwrap_or_default(),
            reading: LayoutOptions::read(options),
        }
    }
}
