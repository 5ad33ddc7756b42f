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

use crate::app::{self, Format, Kind};
use crate::course::opens_a_section;
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::{Answer, Worksheet};
use crate::lists::CollectVec;
pub use place::is_dash;
use place::{FileIdentity, Location};
use temporary::Temporary;

/// What a run reads and writes. Dropping it leaves every file as it was.
#[derive(Default)]
pub struct Files {
    /// Whether a file that is not ours may be replaced.
    pub is_forced: bool,
    inputs: Vec<FileIdentity>,
    outputs: Vec<FileIdentity>,
    staged: Vec<Temporary>,
}

/// A place that the run has been allowed to write.
pub struct ClaimedFile {
    pub path: PathBuf,
    place: Location,
}

impl Files {
    /// Fails if standard output has been sent to one of the inputs.
    pub fn reading(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let inputs = inputs.into_iter().filter_map(|path| FileIdentity::of_input(path.as_ref()));
        let files = Self { inputs: inputs.collect_vec(), ..Self::default() };
        if FileIdentity::of_redirected_output().is_some_and(|file| files.inputs.contains(&file)) {
            return Err(overwrites_input().at("standard output"));
        }
        Ok(files)
    }

    /// Allows a write to `path`, unless that would lose an input, an output or somebody's work.
    pub fn claim(&mut self, path: &Path, kind: &Kind) -> Result<ClaimedFile> {
        let refuse = |error: Error| Err(error.at(path.display()));
        let place = Location::of(path).map_err(|fault| unwritable(&fault).at(path.display()))?;
        if let Location::File(real, identity) | Location::Descriptor(real, identity) = &place {
            if self.inputs.contains(identity) {
                return refuse(overwrites_input());
            }
            if self.outputs.contains(identity) {
                return refuse(Error::new(
                    "two outputs of this run are the same file, and one would overwrite the other",
                    "Give each output a name of its own.",
                ));
            }
            // What the shell holds open is only added to.
            let is_forced = self.is_forced || matches!(place, Location::Descriptor(..));
            if let Some(objection) = objection(real, kind, is_forced) {
                return refuse(objection);
            }
            self.outputs.push(identity.clone());
        }
        Ok(ClaimedFile { path: path.into(), place })
    }

    /// Writes files that must all be new, and makes their folders.
    pub fn create_all(&mut self, folder: &Path, files: &[app::File]) -> Result<()> {
        let mut paths = files.iter().map(|file| folder.join(&file.name));
        if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::new(
                "this already exists, and a set that may have been handed out is never overwritten",
                "Choose a new folder with --out.",
            )
            .at(taken.display()));
        }
        self.write_all(folder, files)
    }

    /// Writes files in place of any pages of ours, and makes their folders.
    pub fn write_all(&mut self, folder: &Path, files: &[app::File]) -> Result<()> {
        for file in files {
            let path = folder.join(&file.name);
            let folder = path.parent().unwrap_or(folder);
            fs::create_dir_all(folder).map_err(|fault| unwritable(&fault).at(folder.display()))?;
            self.replace(&path, &Kind::Report(Format::Html), &file.bytes)?;
        }
        Ok(())
    }

    pub fn replace(&mut self, path: &Path, kind: &Kind, bytes: &[u8]) -> Result<()> {
        let target = self.claim(path, kind)?;
        self.write(target, |file| file.write_all(bytes))
    }

    /// Writes a stream at once, and a file under a temporary name.
    pub fn write(
        &mut self,
        target: ClaimedFile,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let written = self.open(&target.place).and_then(|sink| {
            let mut sink = BufWriter::new(sink);
            write(&mut sink).and_then(|()| sink.flush())
        });
        unless_unread(written).map_err(|fault| unwritable(&fault).at(target.path.display()))
    }

    fn open(&mut self, place: &Location) -> io::Result<Box<dyn Write>> {
        Ok(match place {
            Location::Stdout => Box::new(io::stdout()),
            Location::Stderr => Box::new(io::stderr()),
            Location::Device(path) | Location::Descriptor(path, _) => {
                Box::new(File::options().append(true).open(path)?)
            }
            Location::File(path, _) => {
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

/// Why a file may not be replaced, if it may not.
fn objection(path: &Path, kind: &Kind, is_forced: bool) -> Option<Error> {
    let mut start = Vec::new();
    let read =
        File::open(path).and_then(|it| it.take(kind.telling_bytes()).read_to_end(&mut start));
    if !path.exists() || (read.is_ok() && start.trim_ascii().is_empty()) {
        return None;
    }
    let is_ours = kind.is_of(&start);
    let may_be_worksheet = !is_ours || matches!(kind, Kind::Template | Kind::Gradebook);
    if may_be_worksheet && holds_answers(&start) {
        return Some(Error::new(
            "this is a worksheet with answers in it, and those are never overwritten",
            "Write to another name, or delete the file first.",
        ));
    }
    (!is_ours && !is_forced).then(|| {
        Error::new(
            "this file would be lost: pca-tutor did not write it in this format, or it was edited",
            "Write to another name, or replace it with --force.",
        )
    })
}

/// A worksheet that cannot be read may hold answers, so it counts as holding them.
fn holds_answers(bytes: &[u8]) -> bool {
    let start = Source::new(bytes.take(Limit::WORKSHEET.bytes), Limit::WORKSHEET).read_all();
    let text = start.unwrap_or_default();
    match Worksheet::parse(&text) {
        Ok(sheet) => sheet.has_ticks() || sheet.answers.iter().any(Answer::is_attempted),
        Err(_) => !text.starts_with("<!DOCTYPE") && text.split(['\n', '\r']).any(opens_a_section),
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
