//! Named bytes.

use crate::error::Result;
use crate::input::source::{Limit, Source, with_plain_line_ends};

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

    pub fn text(&self, limit: Limit) -> Result<String> {
        let text =
            Source::new(&self.bytes[..], limit).read_all().map_err(|error| error.at(&self.name))?;
        Ok(with_plain_line_ends(&text).into_owned())
    }
}
