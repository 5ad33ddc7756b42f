//! The files in a zip archive.

use std::io::Write;

use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};

use crate::error::{Error, Result};

pub const SIGNATURE: &[u8] = b"PK\x03\x04";
/// The most that an archive may hold, packed or unpacked.
pub const LIMIT_BYTES: u64 = 1 << 28;
/// The quickest level that packs at all.
const PACKING_LEVEL: u8 = 1;

pub fn is_named_as_one(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// Each file's name within the archive, and its bytes unless there are more than `largest`.
pub fn unpack(bytes: &[u8], largest: u64) -> Result<Vec<(String, Result<Vec<u8>>)>> {
    if bytes.len() as u64 > LIMIT_BYTES {
        return Err(too_large());
    }
    let archive = ZipArchive::from_slice(bytes).map_err(|_| damaged())?;
    let (mut entries, mut files) = (archive.entries(), Vec::new());
    let mut room = LIMIT_BYTES;
    while let Some(entry) = entries.next_entry().map_err(|_| damaged())? {
        let name = String::from_utf8_lossy(entry.file_path().as_ref()).into_owned();
        let size = entry.uncompressed_size_hint();
        if entry.is_dir() {
            continue;
        }
        if size > largest {
            files.push((name, Err(Error::new("it is too large to be read", "Open it yourself."))));
            continue;
        }
        room = room.checked_sub(size).ok_or_else(too_large)?;
        let packed = archive.get_entry(entry.wayfinder()).map_err(|_| damaged())?;
        let content = match entry.compression_method() {
            CompressionMethod::STORE => packed.data().get(..size as usize).map(<[u8]>::to_vec),
            _ => miniz_oxide::inflate::decompress_to_vec_with_limit(packed.data(), size as usize)
                .ok(),
        };
        let content = content.filter(|it| rawzip::crc32(it) == entry.crc32());
        files.push((name, Ok(content.ok_or_else(damaged)?)));
    }
    Ok(files)
}

/// The same files always give the same bytes.
pub fn pack(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let packed = crate::parallel::map(files, |(_, bytes)| {
        miniz_oxide::deflate::compress_to_vec(bytes, PACKING_LEVEL)
    });
    let write = || -> std::result::Result<Vec<u8>, rawzip::Error> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for ((name, bytes), packed) in files.iter().zip(&packed) {
            let file = archive.new_file(name.as_str());
            let (mut entry, sums) = file.compression_method(CompressionMethod::DEFLATE).start()?;
            let mut sums = sums.wrap(std::io::sink());
            sums.write_all(bytes)?;
            entry.write_all(packed)?;
            entry.finish(sums.finish()?.1)?;
        }
        archive.finish()
    };
    write().expect("short names are being written to memory")
}

fn too_large() -> Error {
    Error::new("the zip archive holds more than the limit of 256 MB", "Unpack it yourself first.")
}

fn damaged() -> Error {
    Error::new(
        "the zip archive is damaged, or locked with a password",
        "Download or save it again, with no password.",
    )
}
