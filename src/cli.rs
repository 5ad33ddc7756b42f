//! Arguments, files, the terminal and exit codes.

mod args;
mod commands;
mod files;
mod json;
mod output;
mod presenter;
mod progress;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::error::Error;
use crate::render::printable;
use args::Arguments;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    FoundSlip = 1,
    BadInput = 2,
}

/// Runs the command-line program. The first argument is the program's name.
///
/// The exit code is 0 when done, 1 when `check` found a slip, and 2 for bad input or usage.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let status = match Arguments::try_parse_from(arguments.into_iter().map(Into::into)) {
        Ok(arguments) => commands::run(arguments).unwrap_or_else(|error| {
            complain(&error);
            Status::BadInput
        }),
        Err(usage) => {
            // Help that nobody is left to read is no failure.
            let _ = usage.print();
            if usage.use_stderr() { Status::BadInput } else { Status::Done }
        }
    };
    ExitCode::from(status as u8)
}

fn complain(error: &Error) {
    to_stderr(&format!("error: {}", error.problem()));
    to_stderr(&format!("  {}", error.remedy()));
}

/// There is nowhere to report a failure to write to standard error.
fn to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}
