//! The command line, as types.

mod check;
mod explain;
mod range;

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};

pub use crate::app::Format;
use crate::app::options::{level, topic};
use crate::practice::{Level, Skill};
pub use check::Check;
pub use explain::{Explain, LayoutOptions};
use range::within;

/// Learn Principal Component Analysis step by step, and find where a worked answer went wrong.
#[derive(Parser)]
#[command(
    name = "pca-tutor",
    bin_name = "pca-tutor",
    version,
    after_help = "\
Examples:
  pca-tutor lesson why
  pca-tutor explain data.csv --standardise
  pca-tutor check homework.toml

Exit status: 0 done, 1 check found a slip, 2 bad input or usage."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    #[command(flatten)]
    pub display: Display,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Replay a lesson, or list them
    #[command(after_help = "\
Examples:
  pca-tutor lesson
  pca-tutor lesson why
  pca-tutor lesson 2x2 --no-handout --code
  pca-tutor lesson lab --present
  pca-tutor lesson svd --output svd.ipynb
  pca-tutor lesson 2x2 --copy lecture.md
  pca-tutor lesson lecture.md --present
  pca-tutor lesson homework.toml --output homework.html")]
    Lesson {
        /// A name from the list, a lesson of your own (.md), or a worksheet
        #[arg(value_name = "NAME|FILE")]
        name: Option<PathBuf>,
        /// Give the mathematics alone, with no comment on a handout
        #[arg(long)]
        no_handout: bool,
        /// Write the lesson's text and worksheet out, to edit
        #[arg(long, value_name = "FILE.md", requires = "name", conflicts_with_all = ["output", "format", "present"])]
        copy: Option<PathBuf>,
    },

    /// Mark worksheets: find the first wrong step and name the mistake
    #[command(after_help = "\
Examples:
  pca-tutor check --template \"2 1; 1 2\" --output mine.toml
  pca-tutor check homework.toml --hint
  pca-tutor check download.zip --keys week-3/keys --roster list.csv \\
    --marks marks.csv --upload upload.csv --into \"Week 3\" --feedback feedback.zip")]
    Check(Check),

    /// Show every step of PCA on a table
    #[command(after_help = "\
Examples:
  pca-tutor explain data.csv
  pca-tutor explain \"2 1; 3 5; 5 4\" --code
  pca-tutor explain data.csv --standardise --columns 2-5 --group species
  pca-tutor explain data.csv --components 2 --scores scores.csv
  pca-tutor explain data.csv --standardise --plot biplot --output biplot.svg")]
    Explain(Explain),

    /// Show every step of a symmetric eigenproblem
    #[command(after_help = "\
Examples:
  pca-tutor eigen \"2 1; 1 2\"
  pca-tutor eigen \"2 -1 0; -1 2 -1; 0 -1 2\" --exact
  pca-tutor eigen matrix.csv --format json")]
    Eigen {
        /// A file, or rows typed inline as "2 1; 1 2"
        #[arg(allow_hyphen_values = true)]
        matrix: PathBuf,
        #[command(flatten)]
        reading: LayoutOptions,
    },

    /// Work an exercise or short questions, or write a set for a class
    #[command(
        alias = "practise",
        after_help = "\
Examples:
  pca-tutor practice
  pca-tutor practice --level medium --seed 7
  pca-tutor practice --spot
  pca-tutor practice --topic output
  pca-tutor practice --review
  pca-tutor practice --count 30 --seed 7 --out class
  pca-tutor practice --from question.toml --roster list.csv --out week-3"
    )]
    Practice(Practice),
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Display {
    /// text, markdown, html, latex, notebook or json
    #[arg(long, global = true, value_parser = format)]
    pub format: Option<Format>,
    /// Write to a file, in the format of its extension
    #[arg(long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace a file that is not this program's own output
    #[arg(long, global = true)]
    pub force: bool,
    /// Decimals to show, from 0 to 15
    #[arg(long, global = true, value_name = "N", default_value_t = 4, value_parser = within(0, 15))]
    pub digits: usize,
    /// Work in fractions and surds
    #[arg(long, global = true)]
    pub exact: bool,
    /// Show NumPy beside each step
    #[arg(long, global = true)]
    pub code: bool,
    /// Show large matrices whole
    #[arg(long, global = true)]
    pub full: bool,
    /// Show this step alone
    #[arg(long, global = true, value_name = "N")]
    pub step: Option<usize>,
    /// Page through it in the terminal
    #[arg(long, global = true, conflicts_with_all = ["format", "output"])]
    pub present: bool,
    /// Columns of text [default: the terminal's, or 80]
    #[arg(long, global = true, value_name = "N", value_parser = within(20, 1000))]
    pub width: Option<usize>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// auto, always or never
    #[arg(
        long,
        alias = "colour",
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        hide_possible_values = true
    )]
    pub color: When,
}

#[derive(Args)]
#[command(group = ArgGroup::new("short").conflicts_with_all(["spot", "from", "out"]))]
pub struct Practice {
    /// The same seed always gives the same exercise
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// easy, medium or hard
    #[arg(long, default_value = "easy", value_parser = level)]
    pub level: Level,
    /// Find the mistake in a worked solution
    #[arg(long, conflicts_with_all = ["count", "out"])]
    pub spot: bool,
    /// Your own question: a worksheet that lists the steps to ask for
    #[arg(long, value_name = "FILE", conflicts_with = "spot")]
    pub from: Option<PathBuf>,
    /// Short questions on centring, covariance, eigenvalues, eigenvectors, shares, scores,
    /// reconstruction, output, plots or concepts
    #[arg(long, value_name = "NAME", value_parser = topic, groups = ["short", "several"])]
    pub topic: Option<Skill>,
    /// Short questions on your weakest skills
    #[arg(long, groups = ["short", "several"])]
    pub review: bool,
    /// Answer a lesson's closing questions
    #[arg(long, value_name = "NAME|FILE", group = "short")]
    pub lesson: Option<PathBuf>,
    /// Where your progress is kept [default: .pca-tutor-record in your home folder]
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    pub record: Option<PathBuf>,
    /// How many exercises to write, or short questions to ask
    #[arg(long, value_name = "N", requires = "several", value_parser = within(1, u32::MAX))]
    pub count: Option<usize>,
    /// A class list: an exercise for each student, and one form for all
    #[arg(long, value_name = "FILE", requires = "out", conflicts_with = "count")]
    pub roster: Option<PathBuf>,
    /// For a resit: repeat no exercise of the set in this folder
    #[arg(long, value_name = "DIR", requires = "out")]
    pub avoid: Vec<PathBuf>,
    /// The folder for sheets, keys and printable pages
    #[arg(long, value_name = "DIR", conflicts_with = "output", group = "several")]
    pub out: Option<PathBuf>,
}

fn format(name: &str) -> Result<Format, &'static str> {
    Format::named(name).ok_or("choose text, markdown, html, latex, notebook or json")
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum When {
    Auto,
    Always,
    Never,
}
