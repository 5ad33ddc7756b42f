//! Several files in one request, and a file in a reply.

use serde_json::{Value, json};

use super::request::Request;
use crate::app::File;
use crate::error::{Error, Result};
use crate::input::archive;
use crate::input::source::Limit;
use crate::lists::{CollectVec, StableSort};
use crate::render::html::base64;

/// Each file, with the option that would name it on the command line.
pub struct Attachments<'a>(Vec<(&'a str, File)>);

impl<'a> Attachments<'a> {
    /// `bytes` holds the files end to end, and the request's `files` says where each one stops.
    pub fn of(request: &'a Request, mut bytes: &[u8]) -> Result<Self> {
        let mut files = Vec::new();
        for entry in request.list("files") {
            let size = entry["size"].as_u64().and_then(|size| usize::try_from(size).ok());
            let split = size.and_then(|size| bytes.split_at_checked(size));
            let (Some(role), Some(name), Some((content, rest))) =
                (entry["role"].as_str(), entry["name"].as_str(), split)
            else {
                let remedy = "Give each one's role, name and size in bytes.";
                return Err(Error::new("the list of files does not fit what was sent", remedy));
            };
            files.push((role, File::new(name, content)));
            bytes = rest;
        }
        Ok(Self(files))
    }

    pub fn take_all(&mut self, role: &str) -> Vec<File> {
        self.0.extract_if(.., |(its, _)| *its == role).map(|(_, file)| file).collect_vec()
    }

    pub fn take(&mut self, role: &str) -> Option<File> {
        self.take_all(role).pop()
    }
}

/// The keys among these files. A zip file stands for the set that it holds.
pub fn keys_in(files: Vec<File>) -> Result<Vec<File>> {
    let mut keys = Vec::new();
    for file in files {
        if archive::is_named_as_one(&file.name) {
            keys.extend(keys_of_set(&file).map_err(|error| error.at(&file.name))?);
        } else {
            keys.push(file);
        }
    }
    keys.order_by(|a, b| a.name.cmp(&b.name));
    Ok(keys)
}

fn keys_of_set(set: &File) -> Result<Vec<File>> {
    let mut keys = Vec::new();
    for (name, bytes) in archive::unpack(&set.bytes, Limit::WORKSHEET.bytes)? {
        let mut parts = name.rsplit(['/', '\\']);
        let (file, folder) = (parts.next().unwrap_or_default(), parts.next());
        if folder == Some("keys") && file.ends_with(".toml") && !file.starts_with('.') {
            keys.push(File::new(&name, bytes?));
        }
    }
    if keys.is_empty() {
        let remedy = "Open the set that you saved when you made the exercises.";
        return Err(Error::new("it has no folder of keys", remedy));
    }
    Ok(keys)
}

pub fn sent(name: &str, bytes: &[u8]) -> Value {
    json!({ "name": name, "base64": base64(bytes) })
}

pub fn zipped<'a>(files: impl Iterator<Item = &'a File>) -> Vec<u8> {
    archive::pack(&files.map(|file| (file.name.clone(), file.bytes.clone())).collect_vec())
}
