//! `lesson NAME`, `lesson FILE` and `lesson NAME --copy FILE`.

use std::path::{Path, PathBuf};

use super::argument::read_file;
use crate::app::{Command, Kind, Lecture};
use crate::cli::files::is_dash;
use crate::cli::output::Output;
use crate::document::{Block, text};
use crate::error::{Error, Result};
use crate::input::source::Limit;
use crate::lesson::{BuiltIn, Commentary};

/// The files that the argument stands for. A built-in lesson's name has no folder and no extension.
pub fn files(name: &Path) -> Vec<PathBuf> {
    if is_text(name) {
        vec![name.into(), name.with_extension("toml")]
    } else if is_dash(name) || name.extension().is_some() || name.components().count() > 1 {
        vec![name.into()]
    } else {
        Vec::new()
    }
}

fn is_text(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("md") || it.eq_ignore_ascii_case("markdown"))
}

pub fn command(name: &Path, no_handout: bool) -> Result<Command<'static>> {
    let lecture = match &files(name)[..] {
        [] => Lecture::built_in(BuiltIn::named(&name.to_string_lossy())?)?,
        [text, worksheet] => {
            let text = read_file(text, Limit::LESSON)?;
            let worksheet = worksheet.exists().then(|| read_file(worksheet, Limit::WORKSHEET));
            Lecture::read(Some(&text), worksheet.transpose()?.as_ref())?
        }
        _ => Lecture::read(None, Some(&read_file(name, Limit::WORKSHEET)?))?,
    };
    Ok(Command::Lesson(
        lecture.into(),
        if no_handout { Commentary::Omitted } else { Commentary::Given },
    ))
}

pub fn copy(name: &Path, to: &Path, mut output: Output) -> Result<()> {
    let lesson = BuiltIn::named(&name.to_string_lossy())?;
    if !is_text(to) {
        let cause = "a lesson's text goes in a file that ends in .md";
        return Err(Error::new(cause, "Write --copy mine.md.").for_option("copy"));
    }
    let worksheet = to.with_extension("toml");
    for (path, content) in [(to, lesson.text), (&worksheet, lesson.worksheet)] {
        output.files.replace(path, &Kind::Copy(content), content.as_bytes())?;
    }
    let contents = vec![
        (to.display().to_string(), text!("The lesson's text, to edit")),
        (worksheet.display().to_string(), text!("Its problem, and any `[notation]` of yours")),
        (
            format!("pca-tutor lesson {}", to.display()),
            text!("Runs it; add `--present` to teach from it"),
        ),
    ];
    let summary = output
        .rendered_blocks(&[text!(
        "Wrote a copy of the lesson. Its sentences were written for its own problem, so reread them \
         if you change that."
    )
    .into(), Block::Commands(contents)]);
    output.write(&summary)
}
