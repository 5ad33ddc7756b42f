//! The worksheets that folders and wildcards stand for, and the way from one folder to another.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::course::is_named_as_worksheet;
use crate::error::{Error, Result};
use crate::lists::{CollectVec, StableSort};

/// A file that is named is always taken. One that is only found is taken once, and not if it is
/// one of the run's `others`, such as keys, lying among what was handed in.
pub fn handed_in(arguments: &[PathBuf], others: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
    let mut seen: HashSet<PathBuf> = arguments.iter().map(real).collect();
    let others: HashSet<PathBuf> = others.iter().map(real).collect();
    let mut all = Vec::new();
    for argument in arguments {
        let is_pattern = !argument.exists() && argument.to_string_lossy().contains(['*', '?']);
        if !is_pattern && !argument.is_dir() {
            all.push(argument.clone());
            continue;
        }
        let mut found = Vec::new();
        for path in if is_pattern { matching(argument) } else { vec![argument.clone()] } {
            if path.is_dir() {
                gather(&path, &mut found)?;
            } else {
                found.push(path);
            }
        }
        if found.is_empty() {
            let cause =
                if is_pattern { "no worksheet matches" } else { "there is no worksheet in it" };
            let remedy = "Name the folder or the zip file that holds the students' worksheets.";
            return Err(Error::new(cause, remedy).at(argument.display()));
        }
        // Keys may be marked against themselves.
        if !found.iter().all(|path| others.contains(&real(path))) {
            found.retain(|path| !others.contains(&real(path)));
        }
        all.extend(found.into_iter().filter(|path| seen.insert(real(path))));
    }
    Ok(all)
}

/// Links to folders are not followed, so there can be no loop.
fn gather(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    for path in listing(folder)? {
        if path.is_dir() && !path.is_symlink() {
            // A folder that cannot be listed fails later, as one bad file.
            gather(&path, found).unwrap_or_else(|_| found.push(path));
        } else if path.is_file() || path.is_dir() || !path.exists() {
            // A pipe or a device might never end.
            found.push(path);
        }
    }
    Ok(())
}

/// What a folder holds, in order, without hidden files such as those that macOS adds to a zip.
pub fn listing(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(Path::new(".").join(folder)).map_err(|fault| {
        let remedy = "Check the name, and that it is a folder you may read.";
        Error::new(format!("cannot list it: {fault}"), remedy).at(folder.display())
    })?;
    let mut names = entries.flatten().map(|entry| entry.file_name()).collect_vec();
    names.retain(|name| !name.to_string_lossy().starts_with('.') && name != "__MACOSX");
    names.order();
    Ok(names.into_iter().map(|name| folder.join(name)).collect_vec())
}

pub fn is_worksheet(path: &Path) -> bool {
    is_named_as_worksheet(&path.to_string_lossy())
}

/// Expands `*` and `?`, since the shells of Windows do not. A bracket is part of a name.
fn matching(pattern: &Path) -> Vec<PathBuf> {
    let pattern = pattern.to_string_lossy().replace('[', "[[]");
    let options =
        glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let found = glob::glob_with(&pattern, options).into_iter().flatten().flatten();
    found.filter(|path| !path.iter().any(|part| part == "__MACOSX")).collect_vec()
}

/// The address of one folder from a page in another, ending in a slash. Both must exist.
pub fn address(from: &Path, to: &Path) -> String {
    let [from, to] =
        [from, to].map(|it| Path::new(".").join(it).canonicalize().unwrap_or_default());
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let encoded = |&byte: &u8| match byte {
        b'-' | b'.' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    let down = to
        .iter()
        .skip(shared)
        .map(|part| part.as_encoded_bytes().iter().map(encoded).collect::<String>() + "/");
    "../".repeat(from.iter().count() - shared) + &down.collect::<String>()
}
