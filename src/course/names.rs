//! Names and ids, reduced to what stays the same however a person types them.

use crate::lists::{CollectVec, StableSort};

/// Lower-case letters with accents, under what a plain keyboard gives for them.
const PLAIN: [(&str, &str); 23] = [
    ("a", "àáâãäåāăąǎạảấầẩẫậắằẳẵặ"),
    ("ae", "æ"),
    ("c", "çćĉċč"),
    ("d", "ďđð"),
    ("e", "èéêëēĕėęěẹẻẽếềểễệ"),
    ("g", "ĝğġģ"),
    ("h", "ĥħ"),
    ("i", "ìíîïĩīĭįıǐỉị"),
    ("j", "ĵ"),
    ("k", "ķ"),
    ("l", "ĺļľł"),
    ("n", "ñńņň"),
    ("o", "òóôõöøōŏőơǒọỏốồổỗộớờởỡợ"),
    ("oe", "œ"),
    ("r", "ŕŗř"),
    ("s", "śŝşšș"),
    ("ss", "ß"),
    ("t", "ţťț"),
    ("th", "þ"),
    ("u", "ùúûüũūŭůűųưǔụủứừửữự"),
    ("w", "ŵ"),
    ("y", "ýÿŷỳỵỷỹ"),
    ("z", "źżž"),
];

/// The words of a name, without case, accents, apostrophes or other punctuation.
pub fn words(name: &str) -> Vec<String> {
    let mut plain = String::new();
    for c in name.to_lowercase().chars().map(narrow) {
        match c {
            '\'' | '’' | '\u{300}'..='\u{36f}' => {}
            _ if !c.is_alphanumeric() => plain.push(' '),
            _ => match PLAIN.iter().find(|(_, accented)| !c.is_ascii() && accented.contains(c)) {
                Some((letters, _)) => plain += letters,
                None => plain.push(c),
            },
        }
    }
    plain.split_whitespace().map(str::to_string).collect_vec()
}

/// Equal for the same words in any order: "Núñez, José" and "jose nunez".
pub fn name_key(name: &str) -> String {
    let mut words = words(name);
    words.order();
    words.join(" ")
}

/// A spreadsheet may drop the zeros that a number starts with, guard them with `'`, group the
/// digits or add `.0`.
pub fn id_key(id: &str) -> String {
    let id: String =
        id.trim().trim_start_matches('\'').to_lowercase().chars().map(narrow).collect();
    let whole =
        [".0", ".00", ",0", ",00"].iter().find_map(|zeros| id.strip_suffix(zeros)).unwrap_or(&id);
    let digits = whole.replace(|c: char| c.is_whitespace() || ".,'".contains(c), "");
    let key = if digits.bytes().all(|b| b.is_ascii_digit()) { &digits } else { &id };
    key.trim_start_matches('0').into()
}

/// East Asian keyboards type wide forms of the ASCII characters.
fn narrow(c: char) -> char {
    const WIDENING: u32 = 'Ａ' as u32 - 'A' as u32;
    if ('！'..='～').contains(&c) { char::from_u32(c as u32 - WIDENING).unwrap_or(c) } else { c }
}

/// Text as part of a file's name on any system: ASCII letters and digits, with hyphens between.
pub fn slug(text: &str) -> String {
    let mut words = words(text);
    words.retain(|word| word.is_ascii());
    words.join("-")
}

/// A path without the folder or the archive that it was marked from.
pub fn tail(path: &str) -> &str {
    let mut starts = path.match_indices(['/', '\\']).map(|(at, _)| at + 1).chain([0]).collect_vec();
    starts.order();
    let is_own = |&at: &usize| {
        path[at..].split(['/', '\\']).next().is_some_and(|it| it.contains("_assignsubmission_"))
    };
    &path[starts.iter().copied().find(is_own).unwrap_or(starts[starts.len() - 1])..]
}

pub fn tag_of(path: &str) -> u32 {
    crate::words::checksum(tail(path))
}
