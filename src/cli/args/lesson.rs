//! The options of `lesson`.

use std::path::PathBuf;

use clap::Command;

use super::options::{Options, declared_by, flag, operand, path, verb};

pub fn command() -> Command {
    let examples = [
        "lesson",
        "lesson why",
        "lesson 2x2 --no-handout --code",
        "lesson lab --present",
        "lesson svd --output svd.ipynb",
        "lesson 2x2 --copy lecture.md",
        "lesson lecture.md --present",
        "lesson homework.toml --output homework.html",
    ];
    verb("lesson", "Replay a lesson, or list them", &examples).args(declared_by(Lesson::read))
}

pub struct Lesson {
    pub name: Option<PathBuf>,
    pub no_handout: bool,
    pub copy: Option<PathBuf>,
}

impl Lesson {
    pub(super) fn read(options: &mut Options) -> Self {
        Self {
            name: options.one(operand(
                "name",
                "NAME|FILE",
                "A name from the list, a lesson of your own (.md), or a worksheet",
            )),
            no_handout: options.has(flag(
                "no-handout",
                "Give the mathematics alone, with no comment on a handout",
            )),
            copy: options.one(
                path("copy", "FILE.md", "Write the lesson's text and worksheet out, to edit")
                    .requires("name")
                    .conflicts_with_all(["output", "format", "present"]),
            ),
        }
    }
}
