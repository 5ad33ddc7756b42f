//! The options of `explain`.

use std::path::PathBuf;

use clap::Command;

use super::layout::LayoutOptions;
use super::options::{Options, declared_by, flag, operand, option, path, verb, within};
use crate::app::options::{axes, divisor, figure};
use crate::pca::Divisor;
use crate::working::plots::{ComponentPair, FigureKind};

pub fn command() -> Command {
    let examples = [
        "explain data.csv",
        "explain \"2 1; 3 5; 5 4\" --code",
        "explain data.csv --standardise --columns 2-5 --group species",
        "explain data.csv --components 2 --scores scores.csv",
        "explain data.csv --standardise --plot biplot --output biplot.svg",
    ];
    verb("explain", "Show every step of PCA on a table", &examples).args(declared_by(Explain::read))
}

pub struct Explain {
    pub file: PathBuf,
    pub standardise: bool,
    pub divisor: Divisor,
    pub columns: Vec<String>,
    pub exclude: Vec<String>,
    pub label: Option<String>,
    pub group: Option<String>,
    pub components: Option<usize>,
    pub transpose: bool,
    pub compare: bool,
    pub scores: Option<PathBuf>,
    pub loadings: Option<PathBuf>,
    pub supplementary: Vec<String>,
    pub plot: Option<FigureKind>,
    pub axes: Option<ComponentPair>,
    pub brief: bool,
    pub sweeps: bool,
    pub matrix: bool,
    pub include: Vec<String>,
    pub missing: Vec<String>,
    pub reading: LayoutOptions,
}

impl Explain {
    pub(super) fn read(options: &mut Options) -> Self {
        Self {
            file: options
                .one(
                    operand(
                        "file",
                        "FILE",
                        "A file, rows typed inline as \"2 1; 3 5; 5 4\", or - for standard input",
                    )
                    .allow_hyphen_values(true)
                    .required(true),
                )
                .unwrap_or_default(),
            standardise: options
                .has(flag("standardise", "Scale each column to variance 1").alias("standardize")),
            divisor: options
                .one(
                    option("divisor", "DIVISOR", "n-1 or n")
                        .default_value("n-1")
                        .value_parser(divisor),
                )
                .unwrap_or_default(),
            columns: options.all(option(
                "columns",
                "LIST",
                "Use these names, positions and ranges: 2-5,Price",
            )),
            exclude: options.all(option("exclude", "LIST", "Leave these columns out")),
            label: options.one(option("label", "COLUMN", "The column that names the rows")),
            group: options.one(option(
                "group",
                "COLUMN",
                "The column of classes to mark in plots; with --transpose, their row",
            )),
            components: options.one(
                option("components", "K", "How many components to keep")
                    .value_parser(within(1, u32::MAX)),
            ),
            transpose: options.has(flag("transpose", "The observations are the file's columns")),
            compare: options
                .has(flag("compare", "Show what NumPy, scikit-learn and R would print")),
            scores: options.one(path("scores", "FILE", "Write the scores as CSV")),
            loadings: options.one(path(
                "loadings",
                "FILE",
                "Write weights, correlations, contributions and cos² as CSV",
            )),
            supplementary: options.all(option(
                "supplementary",
                "LIST",
                "Columns that are not fitted, but shown by their correlations",
            )),
            plot: options.one(
                option("plot", "NAME", "One figure alone: scree, scores, biplot or circle")
                    .value_parser(figure),
            ),
            axes: options.one(
                option("axes", "J,K", "The pair of components to plot, such as 2,3")
                    .value_parser(axes),
            ),
            brief: options.has(
                flag("brief", "A short report: the findings and the figures, with no working")
                    .conflicts_with_all(["plot", "sweeps", "compare", "code"]),
            ),
            sweeps: options.has(flag("sweeps", "Show the solver's rotations")),
            matrix: options.has(
                flag("matrix", "The table is a covariance or correlation matrix")
                    .conflicts_with_all([
                        "scores",
                        "compare",
                        "loadings",
                        "supplementary",
                        "plot",
                        "axes",
                        "brief",
                    ]),
            ),
            include: options.all(option(
                "include",
                "LIST",
                "These are measurements, whatever they look like",
            )),
            missing: options.all(
                option("missing", "CODE", "This value is a gap, such as -999; or none")
                    .allow_hyphen_values(true),
            ),
            reading: LayoutOptions::read(options),
        }
    }
}
