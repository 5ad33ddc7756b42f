//! How a run ends, and what it says on standard error.

use std::io::{self, Write};

use crate::error::Error;
use crate::render::printable;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    FoundSlip = 1,
    BadInput = 2,
}

pub fn complain(error: &Error) {
    to_stderr(&format!("error: {}", error.problem()));
    to_stderr(&format!("  {}", error.remedy()));
}

/// There is nowhere to report a failure to write to standard error.
pub fn to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}
