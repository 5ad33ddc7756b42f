//! Writing files so that a failed run leaves what was there.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// A complete file under a temporary name, which is removed unless it is committed.
pub struct Pending {
    pub path: PathBuf,
    /// The temporary name and the real one. A device or a pipe is written directly, and has none.
    rename: Option<(PathBuf, PathBuf)>,
}

impl Pending {
    pub fn write(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        Self::try_write(path, write).map_err(|fault| unwritable(&fault).at(path.display()))
    }

    fn try_write(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut pending = Self { path: path.into(), rename: None };
        let existing = fs::metadata(path).ok();
        let file = match &existing {
            Some(other) if !other.is_file() => File::create(path)?,
            Some(old) if old.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            _ => {
                // Beside the real file, through any link, so that the rename stays on one disk.
                let target = path.canonicalize().unwrap_or_else(|_| path.into());
                let temporary =
                    target.with_file_name(format!(".pca-tutor-{:016x}.tmp", fastrand::u64(..)));
                let file = File::create_new(&temporary)?;
                pending.rename = Some((temporary, target));
                existing.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
                file
            }
        };
        let mut file = BufWriter::new(file);
        write(&mut file).and_then(|()| file.flush()).or_else(|fault| {
            if fault.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(fault) }
        })?;
        Ok(pending)
    }

    pub fn commit(self) -> Result<()> {
        let renamed = self
            .rename
            .as_ref()
            .map_or(Ok(()), |(temporary, target)| fs::rename(temporary, target));
        renamed.map_err(|fault| unwritable(&fault).at(self.path.display()))
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        if let Some((temporary, _)) = &self.rename {
            // After a commit it is already gone.
            let _ = fs::remove_file(temporary);
        }
    }
}

/// Writes files that must all be new: either all of them, or none.
pub fn create_all(files: &[(PathBuf, String)]) -> Result<()> {
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::new(
            "this already exists, and existing work is never overwritten",
            "Choose a new folder with --out.",
        )
        .at(taken.display()));
    }
    let stage = |(path, text): &(PathBuf, String)| {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder).map_err(|fault| unwritable(&fault).at(folder.display()))?;
        Pending::write(path, |file| file.write_all(text.as_bytes()))
    };
    files.iter().map(stage).collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Pending::commit)
}

pub fn unwritable(fault: &io::Error) -> Error {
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
