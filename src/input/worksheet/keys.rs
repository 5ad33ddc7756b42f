//! Which key belongs where, and what to say about one that is unknown.

use super::entry::{Entry, standard_spelling};
use crate::error::{Error, Result};
use crate::input::Quantity;
use crate::words::{did_you_mean, quoted};

pub const TOP_KEYS: [&str; 6] = ["version", "title", "student", "id", "given", "answers"];
pub const GIVEN_KEYS: [&str; 14] = [
    "data",
    "matrix",
    "standardise",
    "divisor",
    "scale_divisor",
    "question",
    "names",
    "observations",
    "centre",
    "means",
    "new",
    "components",
    "threshold",
    "order",
];

/// Puts each entry in the slot of its key.
pub fn sort_out<'a, const N: usize>(
    entries: Vec<Entry<'a>>,
    keys: [&str; N],
) -> Result<[Option<Entry<'a>>; N]> {
    let mut slots = [const { None }; N];
    for entry in entries {
        let Some(slot) = keys.iter().position(|key| *key == entry.key) else {
            return Err(unknown_key(&entry.written, keys).on_line(entry.line));
        };
        if slots[slot].is_some() {
            return Err(entry.error(&format!("{} is given twice", keys[slot]), "Keep one of them."));
        }
        slots[slot] = Some(entry);
    }
    Ok(slots)
}

pub fn unknown_key<S: AsRef<str>>(written: &str, known: impl IntoIterator<Item = S>) -> Error {
    let key = standard_spelling(written);
    let remedy = if Quantity::from_key(&key).is_some() {
        "It belongs under [answers].".to_string()
    } else if GIVEN_KEYS.contains(&&*key) {
        "It belongs under [given].".to_string()
    } else if TOP_KEYS.contains(&&*key) {
        "It belongs at the top of the file, above [given].".to_string()
    } else {
        did_you_mean(&key, known)
    };
    Error::new(format!("unknown key {}", quoted(written)), remedy)
}
