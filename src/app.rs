//! What each command does, from named bytes to named bytes. It touches no file and no terminal, so
//! the command line and the browser give the same results.

mod format;
pub mod json;
pub mod marking;
mod provenance;
pub mod setting;
pub mod spreadsheet;

pub use format::Format;
pub use provenance::Kind;

/// A file that is read or written. Folders in its name are parted by `/`.
#[derive(Clone)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}
