//! The options of `check`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct Check {
    /// Worksheets; - is standard input
    #[arg(value_name = "FILE", required_unless_present = "template")]
    pub files: Vec<PathBuf>,
    /// Name the step and the mistake, but give no right numbers
    #[arg(long)]
    pub hint: bool,
    /// Print a blank worksheet for a table or inline matrix
    #[arg(long, value_name = "DATA", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["files", "hint", "marks", "keys"])]
    pub template: Option<PathBuf>,
    /// Write a gradebook as CSV
    #[arg(long, value_name = "FILE")]
    pub marks: Option<PathBuf>,
    /// Flag sheets that no longer match their keys
    #[arg(long, value_name = "DIR")]
    pub keys: Option<PathBuf>,
}
