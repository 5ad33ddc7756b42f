//! The options of `check`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct Check {
    /// Worksheets, folders of them or wildcards; - is standard input
    #[arg(value_name = "FILE", required_unless_present = "template")]
    pub files: Vec<PathBuf>,
    /// Name the step and the mistake, but give no right numbers
    #[arg(long)]
    pub hint: bool,
    /// Print a blank worksheet for a table or inline matrix
    #[arg(long, value_name = "DATA", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["files", "hint", "marks", "keys", "roster", "feedback"])]
    pub template: Option<PathBuf>,
    /// Write a gradebook as CSV
    #[arg(long, value_name = "FILE")]
    pub marks: Option<PathBuf>,
    /// Mark against a folder of keys, or one key for all
    #[arg(long, value_name = "DIR|FILE")]
    pub keys: Option<PathBuf>,
    /// A class list from Moodle or Canvas; --marks writes it back with the marks added
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Write a page for each student into this folder
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,
}

impl Check {
    /// Whether an instructor is giving marks, and not a student checking their work.
    pub fn is_marking(&self) -> bool {
        self.keys.is_some() || self.roster.is_some() || self.feedback.is_some()
    }
}
