//! The options of `explain`, most of which say how to read a table.

use std::path::PathBuf;

use clap::Args;
use encoding_rs::Encoding;

use super::range::within;
use crate::input::table::{Decimal, Delimiter};
use crate::pca::Divisor;
use crate::tutor::options::{decimal, delimiter, divisor, encoding};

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
    pub columns: Option<String>,
    /// Leave these columns out
    #[arg(long, value_name = "LIST")]
    pub exclude: Option<String>,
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
    /// Ignore the first N lines
    #[arg(long, help_heading = "Overrule what was inferred", value_name = "N")]
    #[arg(value_parser = within(0, 1_000_000))]
    pub skip: Option<usize>,
    /// comma, semicolon, tab, space, or one character
    #[arg(long, help_heading = "Overrule what was inferred", value_parser = delimiter)]
    pub delimiter: Option<Delimiter>,
    /// point or comma
    #[arg(long, help_heading = "Overrule what was inferred", value_parser = decimal)]
    pub decimal: Option<Decimal>,
    /// The first row holds names
    #[arg(long, help_heading = "Overrule what was inferred", conflicts_with = "no_header")]
    pub header: bool,
    /// The first row is data
    #[arg(long, help_heading = "Overrule what was inferred")]
    pub no_header: bool,
    /// Such as windows-1252 [default: utf-8]
    #[arg(long, help_heading = "Overrule what was inferred", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}
