//! Names and ids, reduced to what stays the same however a person types them.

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
    for c in name.to_lowercase().chars() {
        match c {
            '\'' | '’' | '\u{300}'..='\u{36f}' => {}
            _ if !c.is_alphanumeric() => plain.push(' '),
            _ => match PLAIN.iter().find(|(_, accented)| !c.is_ascii() && accented.contains(c)) {
                Some((letters, _)) => plain += letters,
                None => plain.push(c),
            },
        }
    }
    plain.split_whitespace().map(str::to_string).collect()
}

/// Equal for the same words in any order: "Núñez, José" and "jose nunez".
pub fn name_key(name: &str) -> String {
    let mut words = words(name);
    words.sort();
    words.join(" ")
}

/// A spreadsheet drops the zeros that a number starts with, and an export may guard them with `'`.
pub fn id_key(id: &str) -> String {
    id.trim().trim_start_matches(['\'', '0']).to_lowercase()
}

/// Text as part of a file's name on any system: ASCII letters and digits, with hyphens between.
pub fn slug(text: &str) -> String {
    let mut words = words(text);
    words.retain(|word| word.is_ascii());
    words.join("-")
}
