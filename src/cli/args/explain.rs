//! The options of `explain`, most of which say how to read a table.

use std::path::PathBuf;

use clap::Args;
use encoding_rs::Encoding;

use super::range::within;
use crate::app::options::{axes, decimal, delimiter, divisor, encoding, figure, lines};
use crate::input::table::{Decimal, Delimiter, Header, Lines, TableOptions};
use crate::pca::Divisor;
use crate::working::plots::{ComponentPair, FigureKind};

#[derive(Args)]
pub struct Explain {
    /// A file, rows typed inline as "2 1; 3 5; 5 4", or - for standard input
    #[arg(allow_hyphen_values = true)]
    pub file: PathBuf,
    /// Scale each column to variance 1
    #[arg(long, alias = "standardize")]
    pub standardise: bool,
    /// n-1 or n
    #[arg(long, default_value = "n-1", value_parser = divisor)]
    pub divisor: Divisor,
    /// Use these names, positions and ranges: 2-5,Price
    #[arg(long, value_name = "LIST")]
    pub columns: Vec<String>,
    /// Leave these columns out
    #[arg(long, value_name = "LIST")]
    pub exclude: Vec<String>,
    /// The column that names the rows
    #[arg(long, value_name = "COLUMN")]
    pub label: Option<String>,
    /// The column of classes to mark in plots; with --transpose, their row
    #[arg(long, value_name = "COLUMN")]
    pub group: Option<String>,
    /// How many components to keep
    #[arg(long, value_name = "K", value_parser = within(1, u32::MAX))]
    pub components: Option<usize>,
    /// The observations are the file's columns
    #[arg(long)]
    pub transpose: bool,
    /// Show what NumPy, scikit-learn and R would print
    #[arg(long)]
    pub compare: bool,
    /// Write the scores as CSV
    #[arg(long, value_name = "FILE")]
    pub scores: Option<PathBuf>,
    /// Write weights, correlations, contributions and cos² as CSV
    #[arg(long, value_name = "FILE")]
    pub loadings: Option<PathBuf>,
    /// Columns that are not fitted, but shown by their correlations
    #[arg(long, value_name = "LIST")]
    pub supplementary: Vec<String>,
    /// One figure alone: scree, scores, biplot or circle
    #[arg(long, value_name = "NAME", value_parser = figure)]
    pub plot: Option<FigureKind>,
    /// The pair of components to plot, such as 2,3
    #[arg(long, value_name = "J,K", value_parser = axes)]
    pub axes: Option<ComponentPair>,
    /// A short report: the findings and the figures, with no working
    #[arg(long, conflicts_with_all = ["plot", "sweeps", "compare", "code"])]
    pub brief: bool,
    /// Show the solver's rotations
    #[arg(long)]
    pub sweeps: bool,
    /// The table is a covariance or correlation matrix
    #[arg(long, conflicts_with_all = ["scores", "compare", "loadings", "supplementary", "plot", "axes", "brief"])]
    pub matrix: bool,
    /// These are measurements, whatever they look like
    #[arg(long, value_name = "LIST")]
    pub include: Vec<String>,
    /// This value is a gap, such as -999; or none
    #[arg(long, value_name = "CODE", allow_hyphen_values = true)]
    pub missing: Vec<String>,
    #[command(flatten)]
    pub reading: LayoutOptions,
}

/// How a file is laid out, for any command that reads a table.
#[derive(Args)]
#[command(next_help_heading = "Overrule what was inferred")]
pub struct LayoutOptions {
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// Ignore the first N lines
    #[arg(long, value_name = "N", value_parser = within(0, 1_000_000))]
    pub skip: Option<usize>,
    /// Ignore these lines: 7,20-24
    #[arg(long, value_name = "LINES", value_parser = lines)]
    pub drop_lines: Vec<Lines>,
    /// These lines are data, whatever they look like
    #[arg(long, value_name = "LINES", value_parser = lines)]
    pub keep_lines: Vec<Lines>,
    /// comma, semicolon, tab, space, or one character
    #[arg(long, value_parser = delimiter)]
    pub delimiter: Option<Delimiter>,
    /// point or comma
    #[arg(long, value_parser = decimal)]
    pub decimal: Option<Decimal>,
    /// The first row holds names
    #[arg(long, conflicts_with = "no_header")]
    pub header: bool,
    /// The first row is data
    #[arg(long)]
    pub no_header: bool,
    /// Such as windows-1252 [default: utf-8]
    #[arg(long, value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

impl LayoutOptions {
    pub fn options(&self) -> TableOptions {
        let header = self.header.then_some(Header::Present);
        TableOptions {
            sheet: self.sheet.clone(),
            skip: self.skip.unwrap_or(0),
            drop_lines: Lines::joined(&self.drop_lines),
            keep_lines: Lines::joined(&self.keep_lines),
            delimiter: self.delimiter,
            decimal: self.decimal,
            header: header.or(self.no_header.then_some(Header::Absent)),
            ..TableOptions::default()
        }
    }
}
