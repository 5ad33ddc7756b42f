//! Files and pipes as text.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::archive;
use crate::error::{Error, Result};

/// Text is decoded about this many bytes at a time, so that a big table is never held twice.
const BLOCK: u64 = 1 << 22;

/// A size past which input is refused.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub bytes: u64,
    pub name: &'static str,
}

impl Limit {
    pub const WORKSHEET: Self = Self { bytes: 1 << 20, name: "1 MB" };
    pub const LESSON: Self = Self { bytes: 1 << 18, name: "256 KB for a lesson" };
    pub const MATRIX: Self =
        Self { bytes: 1 << 26, name: "64 MB, which is ample for a matrix of 1,000 × 1,000" };
    pub const PASTED: Self = Self { bytes: 1 << 24, name: "16 MB for an array or a LaTeX table" };
    pub const ARCHIVE: Self =
        Self { bytes: archive::LIMIT_BYTES, name: "256 MB for a zip archive; unpack it first" };
    pub const TABLE: Self = Self { bytes: 1 << 30, name: "1 GB" };

    pub fn admit(self, bytes: u64) -> Result<()> {
        if bytes <= self.bytes {
            return Ok(());
        }
        Err(Error::new(
            format!("the input is larger than the limit of {}", self.name),
            "Check that it is the file you meant, or cut it down.",
        ))
    }
}

/// Decoded text, a block at a time. A byte-order mark overrules the encoding asked for.
pub struct Source<'a> {
    reader: Box<dyn Read + 'a>,
    decoder: Decoder,
    limit: Limit,
    /// What has been read and not yet decoded.
    bytes: Vec<u8>,
    read: u64,
    finished: bool,
    /// Whether some bytes were not valid in the encoding, and were replaced.
    pub replaced: bool,
}

impl<'a> Source<'a> {
    pub fn new(reader: impl Read + 'a, limit: Limit) -> Self {
        let (reader, decoder) = (Box::new(reader), UTF_8.new_decoder());
        Self {
            reader,
            decoder,
            limit,
            bytes: Vec::new(),
            read: 0,
            finished: false,
            replaced: false,
        }
    }

    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, limit: Limit) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new(io::stdin(), limit));
        }
        let file = File::open(path).map_err(unreadable)?;
        limit.admit(file.metadata().map_err(unreadable)?.len())?;
        Ok(Self::new(file, limit))
    }

    pub fn encoded(mut self, encoding: &'static Encoding) -> Self {
        self.decoder = encoding.new_decoder();
        self
    }

    pub fn encoding(&self) -> &'static str {
        self.decoder.encoding().name()
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Reads up to `most` more bytes, and says whether there were that many.
    fn fetch(&mut self, most: u64) -> Result<bool> {
        let mut next = self.reader.by_ref().take(most);
        let count = next.read_to_end(&mut self.bytes).map_err(unreadable)? as u64;
        self.read += count;
        self.limit.admit(self.read)?;
        Ok(count == most)
    }

    /// All its bytes, if it is a zip archive. Ask before reading any text.
    pub fn archive(&mut self) -> Result<Option<Vec<u8>>> {
        self.fetch(archive::SIGNATURE.len() as u64)?;
        if self.bytes != archive::SIGNATURE {
            return Ok(None);
        }
        self.fetch(archive::LIMIT_BYTES)?;
        self.finished = true;
        Ok(Some(std::mem::take(&mut self.bytes)))
    }

    /// Appends the next block to `text`.
    pub fn read_block(&mut self, text: &mut String) -> Result<()> {
        let is_first = self.read < BLOCK;
        self.finished = !self.fetch(BLOCK)?;
        if is_first {
            refuse_binary(&self.bytes)?;
        }
        let room = self.decoder.max_utf8_buffer_length(self.bytes.len()).unwrap_or(usize::MAX);
        text.try_reserve(room).map_err(|_| out_of_memory())?;
        self.replaced |= self.decoder.decode_to_string(&self.bytes, text, self.finished).2;
        self.bytes.clear();
        Ok(())
    }

    pub fn read_bytes(mut self) -> Result<Vec<u8>> {
        self.fetch(self.limit.bytes + 1)?;
        Ok(self.bytes)
    }

    pub fn read_all(mut self) -> Result<String> {
        let mut text = String::new();
        while !self.finished {
            self.read_block(&mut text)?;
        }
        Ok(text)
    }
}

/// Windows and old Mac line ends, as plain line feeds.
pub fn with_plain_line_ends(text: &str) -> std::borrow::Cow<'_, str> {
    if text.as_bytes().contains(&b'\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

pub fn out_of_memory() -> Error {
    Error::new("there is not enough memory to hold the input", "Use fewer rows or columns.")
}

fn refuse_binary(start: &[u8]) -> Result<()> {
    const SIGNATURES: [(&[u8], &str); 4] = [
        (archive::SIGNATURE, "a workbook or another zip archive"),
        (b"\xD0\xCF\x11\xE0", "an old spreadsheet (.xls), a locked one, or another Office file"),
        (b"\x1F\x8B", "a gzip archive"),
        (b"%PDF-", "a PDF"),
    ];
    match SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
        Some((_, kind)) => Err(Error::new(
            format!("this is {kind}, not text"),
            "Open it in the program that made it, and save it as CSV or plain text.",
        )),
        None => Ok(()),
    }
}

fn unreadable(fault: io::Error) -> Error {
    match fault.kind() {
        ErrorKind::NotFound => Error::new("no such file", "Check the name and the folder."),
        ErrorKind::IsADirectory => {
            Error::new("this is a directory, not a file", "Name the files inside it.")
        }
        _ => {
            Error::new(format!("cannot read it: {fault}"), "Check that it is a file you may read.")
        }
    }
}
