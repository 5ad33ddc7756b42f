//! Arguments, files, the terminal and exit codes.

mod args;
mod commands;
mod files;
mod keyboard;
mod line_editor;
mod output;
mod presenter;
mod progress;
mod prompt;
mod record;
mod status;

use std::ffi::OsString;
use std::process::ExitCode;

use crate::lists::CollectVec;
use args::Arguments;
use status::{Status, complain};

/// Runs the command-line program. The first argument is the program's name.
///
/// The exit code is 0 when done, 1 when `check` found a slip, and 2 for bad input or usage.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let status = match Arguments::parse(arguments.into_iter().map(Into::into).collect_vec()) {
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
