//! An argument that is a file, standard input, or numbers typed in.

use std::path::Path;

use crate::app::File;
use crate::cli::files::is_dash;
use crate::error::Result;
use crate::input::source::{Limit, Source};

pub fn name_of(path: &Path) -> String {
    if is_dash(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn read_file(path: &Path, limit: Limit) -> Result<File> {
    let bytes = Source::open(path, limit).and_then(Source::read_bytes);
    Ok(File::new(name_of(path), bytes.map_err(|error| error.at(name_of(path)))?))
}

/// The argument's text, if it is numbers typed in and not the name of a file.
pub fn typed_inline(argument: &Path) -> Option<&str> {
    let text = argument.to_str().filter(|text| *text != "-" && !argument.exists())?;
    let starts_like_numbers =
        text.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-−+([√".contains(c));
    let has_extension = argument
        .extension()
        .is_some_and(|extension| extension.to_string_lossy().chars().all(char::is_alphabetic));
    (text.contains([';', '\n', '['])
        || text.contains("\\begin{")
        || text.trim().is_empty()
        || (starts_like_numbers && !has_extension))
        .then_some(text)
}
