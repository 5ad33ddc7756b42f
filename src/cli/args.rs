//! The command line, as types.

mod check;
mod display;
mod eigen;
mod explain;
mod layout;
mod lesson;
mod options;
mod practice;

use std::ffi::OsString;

use clap::{ArgMatches, Command};

pub use crate::app::Format;
pub use check::Check;
pub use display::{Display, When};
pub use eigen::Eigenproblem;
pub use explain::Explain;
pub use layout::LayoutOptions;
pub use lesson::Lesson;
use options::{Options, declared_by};
pub use practice::Practice;

const ABOUT: &str =
    "Learn Principal Component Analysis step by step, and find where a worked answer went wrong";

const EXAMPLES: &str = "\
Examples:
  pca-tutor lesson why
  pca-tutor explain data.csv --standardise
  pca-tutor check homework.toml

Exit status: 0 done, 1 check found a slip, 2 bad input or usage.";

pub struct Arguments {
    pub verb: Option<Verb>,
    pub display: Display,
}

pub enum Verb {
    Lesson(Lesson),
    Check(Check),
    Explain(Explain),
    Eigen(Eigenproblem),
    Practice(Practice),
}

impl Arguments {
    /// The error is a fault of usage, or the help or version that was asked for.
    pub fn parse(words: Vec<OsString>) -> Result<Self, clap::Error> {
        let matches = command().try_get_matches_from(words)?;
        Ok(Self {
            verb: matches.subcommand().and_then(Verb::read),
            display: Display::read(&mut Options::Reading(&matches)),
        })
    }
}

impl Verb {
    fn read((name, matches): (&str, &ArgMatches)) -> Option<Self> {
        let options = &mut Options::Reading(matches);
        Some(match name {
            "lesson" => Self::Lesson(Lesson::read(options)),
            "check" => Self::Check(Check::read(options)),
            "explain" => Self::Explain(Explain::read(options)),
            "eigen" => Self::Eigen(Eigenproblem::read(options)),
            "practice" => Self::Practice(Practice::read(options)),
            _ => return None,
        })
    }
}

fn command() -> Command {
    let mut command = Command::new("pca-tutor")
        .bin_name("pca-tutor")
        .version(env!("CARGO_PKG_VERSION"))
        .about(ABOUT)
        .after_help(EXAMPLES)
        .subcommand(lesson::command())
        .subcommand(check::command())
        .subcommand(explain::command())
        .subcommand(eigen::command())
        .subcommand(practice::command());
    for option in declared_by(Display::read) {
        command = command.arg(option.global(true).help_heading("Output"));
    }
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_options_name_one_another_rightly() {
        command().debug_assert();
    }
}
