//! The files in a zip archive.

use rawzip::{CompressionMethod, ZipArchive};

use crate::error::{Error, Result};

pub const SIGNATURE: &[u8] = b"PK\x03\x04";
/// The most that an archive may hold, packed or unpacked.
pub const LIMIT_BYTES: u64 = 1 << 28;

/// Each file's name within the archive, and its bytes.
pub fn unpack(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
    if bytes.len() as u64 > LIMIT_BYTES {
        return Err(too_large());
    }
    let archive = ZipArchive::from_slice(bytes).map_err(|_| damaged())?;
    let (mut entries, mut files) = (archive.entries(), Vec::new());
    let mut room = LIMIT_BYTES;
    while let Some(entry) = entries.next_entry().map_err(|_| damaged())? {
        let size = entry.uncompressed_size_hint();
        room = room.checked_sub(size).ok_or_else(too_large)?;
        if entry.is_dir() {
            continue;
        }
        let packed = archive.get_entry(entry.wayfinder()).map_err(|_| damaged())?;
        let content = match entry.compression_method() {
            CompressionMethod::STORE => packed.data().get(..size as usize).map(<[u8]>::to_vec),
            _ => miniz_oxide::inflate::decompress_to_vec_with_limit(packed.data(), size as usize)
                .ok(),
        };
        let content =
            content.filter(|it| rawzip::crc32(it) == entry.crc32()).ok_or_else(damaged)?;
        files.push((String::from_utf8_lossy(entry.file_path().as_ref()).into_owned(), content));
    }
    Ok(files)
}

fn too_large() -> Error {
    Error::new(
        "the archive unpacks to more than the limit of 256 MB",
        "Unpack it yourself, or save the table as CSV.",
    )
}

fn damaged() -> Error {
    Error::new(
        "the zip archive is damaged, or locked with a password",
        "Download or save it again, with no password.",
    )
}
