//! The one way in which a run writes, so that it never costs its user a file.
//!
//! A run declares what it reads and what it will write, and is refused if a write would destroy
//! something. Each file is then written under a temporary name, and all take their places together.

mod place;
pub mod search;
mod temporary;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::{Answer, Worksheet};
pub use place::is_dash;
use place::{Identity, Place};
use temporary::Temporary;

/// What a run reads and writes. Dropping it leaves every file as it was.
#[derive(Default)]
pub struct Files {
    inputs: Vec<Identity>,
    outputs: Vec<Identity>,
    staged: Vec<Temporary>,
}

/// A place that the run has been allowed to write.
pub struct Target {
    pub path: PathBuf,
    place: Place,
}

impl Files {
    /// Fails if standard output has been sent to one of the inputs.
    pub fn reading(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let inputs = inputs.into_iter().filter_map(|path| Identity::of_input(path.as_ref()));
        let files = Self { inputs: inputs.collect(), ..Self::default() };
        if Identity::of_redirected_output().is_some_and(|file| files.inputs.contains(&file)) {
            return Err(overwrites_input().at("standard output"));
        }
        Ok(files)
    }

    /// Allows a write to `path`, unless that would lose an input, an output or somebody's answers.
    pub fn claim(&mut self, path: &Path) -> Result<Target> {
        let refuse = |error: Error| Err(error.at(path.display()));
        let place = Place::of(path).map_err(|fault| unwritable(&fault).at(path.display()))?;
        if let Place::File(real, identity) | Place::Descriptor(real, identity) = &place {
            if self.inputs.contains(identity) {
                return refuse(overwrites_input());
            }
            if self.outputs.contains(identity) {
                return refuse(Error::new(
                    "two outputs of this run are the same file, and one would overwrite the other",
                    "Give each output a name of its own.",
                ));
            }
            if holds_answers(real) {
                return refuse(Error::new(
                    "this is a worksheet with answers in it, and those are never overwritten",
                    "Write to another name, or delete the file first.",
                ));
            }
            self.outputs.push(identity.clone());
        }
        Ok(Target { path: path.into(), place })
    }

    /// Writes files that must all be new, and makes their folders.
    pub fn create_all(&mut self, files: &[(PathBuf, String)]) -> Result<()> {
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Error::new(
                "this already exists, and existing work is never overwritten",
                "Choose a new folder with --out.",
            )
            .at(taken.display()));
        }
        self.write_all(files)
    }

    /// Writes files in place of any that may be replaced, and makes their folders.
    pub fn write_all(&mut self, files: &[(PathBuf, String)]) -> Result<()> {
        for (path, text) in files {
            let folder = path.parent().unwrap_or(path);
            fs::create_dir_all(folder).map_err(|fault| unwritable(&fault).at(folder.display()))?;
            let target = self.claim(path)?;
            self.write(target, |file| file.write_all(text.as_bytes()))?;
        }
        Ok(())
    }

    /// Writes a stream at once, and a file under a temporary name.
    pub fn write(
        &mut self,
        target: Target,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let written = self.open(&target.place).and_then(|sink| {
            let mut sink = BufWriter::new(sink);
            write(&mut sink).and_then(|()| sink.flush())
        });
        unless_unread(written).map_err(|fault| unwritable(&fault).at(target.path.display()))
    }

    fn open(&mut self, place: &Place) -> io::Result<Box<dyn Write>> {
        Ok(match place {
            Place::Stdout => Box::new(io::stdout()),
            Place::Stderr => Box::new(io::stderr()),
            Place::Device(path) | Place::Descriptor(path, _) => {
                Box::new(File::options().append(true).open(path)?)
            }
            Place::File(path, _) => {
                let (temporary, file) = Temporary::standing_in_for(path)?;
                self.staged.push(temporary);
                Box::new(file)
            }
        })
    }

    /// Puts the files that were written in their places.
    pub fn commit(self) -> Result<()> {
        temporary::rename_all(&self.staged)
            .map_err(|(path, fault)| unwritable(&fault).at(path.display()))
    }
}

pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    unless_unread(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
        .map_err(|fault| unwritable(&fault).at("standard output"))
}

/// A reader that has stopped listening, as `head` does, is no failure.
fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(fault) if fault.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// A worksheet that cannot be read may hold answers, so it counts as holding them.
fn holds_answers(path: &Path) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let start = Source::new(file.take(Limit::WORKSHEET.bytes), Limit::WORKSHEET).read_all();
    let text = start.unwrap_or_default();
    // Marking again replaces a page for each student, and it is slow to find that one is not TOML.
    if text.starts_with("<!DOCTYPE html>") {
        return false;
    }
    let opens_a_section = |line: &str| {
        let line = line.replace(' ', "").to_lowercase();
        ["[given]", "[answers]", "given.data=", "given.matrix="]
            .iter()
            .any(|opening| line.trim_start().starts_with(opening))
    };
    match Worksheet::parse(&text) {
        Ok(sheet) => sheet.answers.iter().any(Answer::is_attempted),
        Err(_) => text.split(['\n', '\r']).any(opens_a_section),
    }
}

fn overwrites_input() -> Error {
    Error::new("this run reads that file, and would overwrite it", "Write to another name.")
}

fn unwritable(fault: &io::Error) -> Error {
    let remedy = match fault.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "Free some space, or write somewhere else."
        }
        ErrorKind::NotFound => "Make the folder first, or write somewhere else.",
        ErrorKind::IsADirectory => "Name a file, not a folder.",
        _ => "Choose a place where you may write.",
    };
    Error::new(format!("cannot write: {fault}"), remedy)
}
