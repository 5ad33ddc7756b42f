//! The options of `check`.

use std::path::PathBuf;

use clap::Command;

use super::options::{Options, declared_by, flag, operand, option, path, verb};

pub fn command() -> Command {
    let examples = [
        "check --template \"2 1; 1 2\" --output mine.toml",
        "check homework.toml --hint",
        "check download.zip --keys week-3/keys --roster list.csv \\\n    \
         --marks marks.csv --upload upload.csv --into \"Week 3\" --feedback feedback.zip",
    ];
    verb("check", "Mark worksheets: find the first wrong step and name the mistake", &examples)
        .args(declared_by(Check::read))
}

pub struct Check {
    pub files: Vec<PathBuf>,
    pub hint: bool,
    pub template: Option<PathBuf>,
    pub marks: Option<PathBuf>,
    pub keys: Option<PathBuf>,
    pub roster: Option<PathBuf>,
    pub upload: Option<PathBuf>,
    pub into: Option<String>,
    pub feedback: Option<PathBuf>,
}

impl Check {
    pub(super) fn read(options: &mut Options) -> Self {
        Self {
            files: options.all(
                operand(
                    "files",
                    "FILE",
                    "Worksheets, folders or zip files of them, or wildcards; - is standard input",
                )
                .required_unless_present("template"),
            ),
            hint: options
                .has(flag("hint", "Name the step and the mistake, but give no right numbers")),
            template: options.one(
                path("template", "DATA", "Print a blank worksheet for a table or inline matrix")
                    .allow_hyphen_values(true)
                    .conflicts_with_all(["files", "hint", "marks", "keys", "roster", "feedback"]),
            ),
            marks: options.one(path(
                "marks",
                "FILE",
                "Keep a gradebook as CSV; your own changes to it stay",
            )),
            keys: options.one(path(
                "keys",
                "DIR|FILE",
                "Mark against a folder of keys, or one key for all",
            )),
            roster: options.one(path("roster", "FILE", "A class list from Moodle or Canvas")),
            upload: options.one(
                path("upload", "FILE", "Write the file to import into the course site")
                    .requires("roster")
                    .requires("into"),
            ),
            into: options.one(
                option("into", "COLUMN", "The course site's column that the upload fills")
                    .requires("upload"),
            ),
            feedback: options.one(path(
                "feedback",
                "DIR|FILE.zip",
                "Write a page for each student, into a folder or a zip for the course site",
            )),
        }
    }
}
