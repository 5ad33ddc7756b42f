//! Which key belongs where, and what to say about one that is unknown.

use super::entry::{TomlEntry, standard_spelling};
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::quantity::{MOST_VARIABLES, Quantity, Shape};
use crate::words::{did_you_mean, quoted};

pub const TOP_KEYS: [&str; 9] =
    ["version", "title", "student", "id", "given", "answers", "marking", "notation", "choices"];
pub const GIVEN_KEYS: [&str; 19] = [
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
    "error_per",
    "std_devs",
    "rows",
    "direction",
    "rule",
];
/// The results that a question may start from. Each is also a key of `[answers]`.
pub const RESULT_KEYS: [&str; 6] =
    ["eigenvalues", "singular_values", "trace", "eigenvectors", "loadings", "scores"];

/// Puts each entry in the slot of its key.
pub fn sort_out<'a, const N: usize>(
    entries: Vec<TomlEntry<'a>>,
    keys: [&str; N],
) -> Result<[Option<TomlEntry<'a>>; N]> {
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
    let key = standard_spelling(written).replace(' ', "_");
    let known: Vec<S> = known.into_iter().collect_vec();
    let is_known = |key: &str| known.iter().any(|other| other.as_ref() == key);
    let meant = |quantity: Quantity| quantity.for_component(0).to_string();
    let remedy = if is_known(&key) {
        did_you_mean(&key, known)
    } else if let Some(quantity) =
        by_other_name(&key).filter(|&quantity| is_known(&meant(quantity)))
    {
        suggestion(quantity, &key)
    } else if let Some(quantity) =
        by_other_name(&key).filter(|it| is_known("matrix") && RESULT_KEYS.contains(&it.stem()))
    {
        suggestion(quantity, &key)
    } else if is_known("matrix")
        && matches!(Quantity::from_key(&key), Some(Quantity::Unit(_) | Quantity::Direction(_)))
    {
        "To give it, write it as a column of eigenvectors. An answer belongs under [answers]."
            .to_string()
    } else if Quantity::from_key(&key).is_some() {
        "It belongs under [answers].".to_string()
    } else if GIVEN_KEYS.contains(&&*key) {
        "It belongs under [given].".to_string()
    } else if TOP_KEYS.contains(&&*key) {
        "It belongs at the top of the file, above [given].".to_string()
    } else if is_known("matrix")
        && by_other_name(&key).is_some_and(|it| it.shape() == Shape::Symmetric)
    {
        did_you_mean("matrix", known)
    } else {
        did_you_mean(&key, known)
    };
    Error::new(format!("unknown key {}", quoted(written)), remedy)
}

/// The quantity that people also call this, as in `cov`, `lambda_2`, `pc1` or `cov_matrix`.
fn by_other_name(key: &str) -> Option<Quantity> {
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    let number = key[stem.len()..].trim_start_matches('_').parse::<usize>().unwrap_or(1);
    let named = |name: &str| {
        Quantity::all(1).find(|it| it.stem() == name || it.spellings().any(|other| other == name))
    };
    // Of `mean_x` and `sample_cov`, the longest word that is a name says most.
    let by_word =
        || stem.split('_').filter(|word| named(word).is_some()).max_by_key(|word| word.len());
    let quantity = named(stem)
        .or_else(|| named(stem.strip_suffix('s')?))
        .or_else(|| named(&format!("{stem}s")))
        .or_else(|| named(by_word()?))?;
    Some(quantity.for_component(number.clamp(1, MOST_VARIABLES) - 1))
}

fn suggestion(quantity: Quantity, key: &str) -> String {
    let is_one_of_many = quantity.component().is_none()
        && quantity.shape() != Shape::Number
        && key.ends_with(|c: char| c.is_ascii_digit());
    let more = if is_one_of_many { " That one key takes all of them." } else { "" };
    format!("Did you mean \"{quantity}\"?{more}")
}
