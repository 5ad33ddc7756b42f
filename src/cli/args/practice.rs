//! The options of `practice`.

use std::path::PathBuf;

use clap::{ArgGroup, Command, value_parser};

use super::options::{Options, declared_by, flag, option, path, verb, within};
use crate::app::options::{level, topic};
use crate::practice::{Level, Skill};

pub fn command() -> Command {
    let examples = [
        "practice",
        "practice --level medium --seed 7",
        "practice --spot",
        "practice --topic output",
        "practice --review",
        "practice --count 30 --seed 7 --out class",
        "practice --from question.toml --roster list.csv --out week-3",
    ];
    verb("practice", "Work an exercise or short questions, or write a set for a class", &examples)
        .alias("practise")
        .group(ArgGroup::new("short").conflicts_with_all(["spot", "from", "out"]))
        .args(declared_by(Practice::read))
}

pub struct Practice {
    pub seed: Option<u64>,
    pub level: Level,
    pub spot: bool,
    pub from: Option<PathBuf>,
    pub topic: Option<Skill>,
    pub review: bool,
    pub lesson: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub count: Option<usize>,
    pub roster: Option<PathBuf>,
    pub avoid: Vec<PathBuf>,
    pub out: Option<PathBuf>,
}

impl Practice {
    pub(super) fn read(options: &mut Options) -> Self {
        Self {
            seed: options.one(
                option("seed", "N", "The same seed always gives the same exercise")
                    .value_parser(value_parser!(u64)),
            ),
            level: options
                .one(
                    option("level", "LEVEL", "easy, medium or hard")
                        .default_value("easy")
                        .value_parser(level),
                )
                .unwrap_or_default(),
            spot: options.has(
                flag("spot", "Find the mistake in a worked solution")
                    .conflicts_with_all(["count", "out"]),
            ),
            from: options.one(
                path(
                    "from",
                    "FILE",
                    "Your own question: a worksheet that lists the steps to ask for",
                )
                .conflicts_with("spot"),
            ),
            topic: options.one(
                option(
                    "topic",
                    "NAME",
                    "Short questions on centring, covariance, eigenvalues, eigenvectors, shares, \
                     scores, reconstruction, output, plots or concepts",
                )
                .value_parser(topic)
                .groups(["short", "several"]),
            ),
            review: options.has(
                flag("review", "Short questions on your weakest skills")
                    .groups(["short", "several"]),
            ),
            lesson: options.one(
                path("lesson", "NAME|FILE", "Answer a lesson's closing questions").group("short"),
            ),
            record: options.one(
                path(
                    "record",
                    "FILE",
                    "Where your progress is kept [default: .pca-tutor-record in your home folder]",
                )
                .conflicts_with("out"),
            ),
            count: options.one(
                option("count", "N", "How many exercises to write, or short questions to ask")
                    .requires("several")
                    .value_parser(within(1, u32::MAX)),
            ),
            roster: options.one(
                path(
                    "roster",
                    "FILE",
                    "A class list: an exercise for each student, and one form for all",
                )
                .requires("out")
                .conflicts_with("count"),
            ),
            avoid: options.all(
                path("avoid", "DIR", "For a resit: repeat no exercise of the set in this folder")
                    .requires("out"),
            ),
            out: options.one(
                path("out", "DIR", "The folder for sheets, keys and printable pages")
                    .conflicts_with("output")
                    .group("several"),
            ),
        }
    }
}
