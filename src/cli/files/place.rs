//! What a name refers to, however it is spelled.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The name that stands for standard input or standard output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// More links than this are a loop.
const MOST_LINKS: usize = 40;

/// Where an output goes.
#[derive(PartialEq)]
pub enum Location {
    Stdout,
    Stderr,
    /// A device or a pipe.
    Device(PathBuf),
    /// A file that the shell holds open, as `/dev/fd/3`. It is added to.
    Descriptor(PathBuf, FileIdentity),
    /// A file to make or replace, with every link followed.
    File(PathBuf, FileIdentity),
}

/// Equal for every name of one file.
#[derive(Clone, PartialEq)]
pub enum FileIdentity {
    #[cfg(unix)]
    Inode {
        device: u64,
        number: u64,
    },
    Path(PathBuf),
}

impl Location {
    pub fn of(path: &Path) -> io::Result<Self> {
        if is_dash(path) {
            return Ok(Self::Stdout);
        }
        let existing = match fs::metadata(path) {
            Ok(existing) => existing,
            Err(fault) if fault.kind() == ErrorKind::NotFound => return Self::new_file(path),
            Err(fault) => return Err(fault),
        };
        let is_behind = |stream: Option<Metadata>| {
            stream.as_ref().and_then(inode).is_some_and(|theirs| Some(theirs) == inode(&existing))
        };
        if existing.is_dir() {
            Err(ErrorKind::IsADirectory.into())
        } else if is_behind(behind(io::stdout())) {
            Ok(Self::Stdout)
        } else if is_behind(behind(io::stderr())) {
            Ok(Self::Stderr)
        } else if !existing.is_file() {
            Ok(Self::Device(path.into()))
        } else if existing.permissions().readonly() {
            Err(ErrorKind::PermissionDenied.into())
        } else if folder_of(path).ok() == Path::new("/dev/fd").canonicalize().ok() {
            Ok(Self::Descriptor(path.into(), FileIdentity::of(path, &existing)?))
        } else {
            Ok(Self::File(path.canonicalize()?, FileIdentity::of(path, &existing)?))
        }
    }

    /// A link may point to a file that is yet to be made.
    fn new_file(path: &Path) -> io::Result<Self> {
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let links = std::iter::successors(Some(path.to_path_buf()), follow).take(MOST_LINKS);
        let end = links.last().unwrap_or_default();
        let names_a_folder = end.to_string_lossy().ends_with(std::path::is_separator);
        let name = end.file_name().filter(|_| !names_a_folder).ok_or(ErrorKind::IsADirectory)?;
        let real = folder_of(&end)?.join(name);
        Ok(Self::File(real.clone(), FileIdentity::of_path(real)))
    }
}

impl FileIdentity {
    /// Only a file can be overwritten, so a terminal or a pipe has none.
    pub fn of_input(path: &Path) -> Option<Self> {
        if is_dash(path) {
            return inode(&behind(io::stdin()).filter(Metadata::is_file)?);
        }
        Self::of(path, &fs::metadata(path).ok().filter(Metadata::is_file)?).ok()
    }

    pub fn of_redirected_output() -> Option<Self> {
        inode(&behind(io::stdout()).filter(Metadata::is_file)?)
    }

    fn of(path: &Path, existing: &Metadata) -> io::Result<Self> {
        inode(existing).map_or_else(|| path.canonicalize().map(Self::of_path), Ok)
    }

    fn of_path(real: PathBuf) -> Self {
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        Self::Path(if ignores_case { real.to_string_lossy().to_lowercase().into() } else { real })
    }
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(path.parent().unwrap_or(path)).canonicalize()
}

#[cfg(unix)]
fn inode(file: &Metadata) -> Option<FileIdentity> {
    use std::os::unix::fs::MetadataExt;
    Some(FileIdentity::Inode { device: file.dev(), number: file.ino() })
}

#[cfg(unix)]
fn behind(stream: impl std::os::fd::AsFd) -> Option<Metadata> {
    fs::File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()
}

// Elsewhere the standard library tells files apart only by their paths.

#[cfg(not(unix))]
fn inode(_: &Metadata) -> Option<FileIdentity> {
    None
}

#[cfg(not(unix))]
fn behind<Stream>(_: Stream) -> Option<Metadata> {
    None
}
