//! The options of `check`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct Check {
    /// Worksheets, folders or zip files of them, or wildcards; - is standard input
    #[arg(value_name = "FILE", required_unless_present = "template")]
    pub files: Vec<PathBuf>,
    /// Name the step and the mistake, but give no right numbers
    #[arg(long)]
    pub hint: bool,
    /// Print a blank worksheet for a table or inline matrix
    #[arg(long, value_name = "DATA", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["files", "hint", "marks", "keys", "roster", "feedback"])]
    pub template: Option<PathBuf>,
    /// Keep a gradebook as CSV; your own changes to it stay
    #[arg(long, value_name = "FILE")]
    pub marks: Option<PathBuf>,
    /// Mark against a folder of keys, or one key for all
    #[arg(long, value_name = "DIR|FILE")]
    pub keys: Option<PathBuf>,
    /// A class list from Moodle or Canvas
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Write the file to import into the course site
    #[arg(long, value_name = "FILE", requires = "roster", requires = "into")]
    pub upload: Option<PathBuf>,
    /// The course site's column that the upload fills
    #[arg(long, value_name = "COLUMN", requires = "upload")]
    pub into: Option<String>,
    /// Write a page for each student, into a folder or a zip for the course site
    #[arg(long, value_name = "DIR|FILE.zip")]
    pub feedback: Option<PathBuf>,
}
