//! What every format does to a run of characters: makes it safe, or takes a symbol apart.

use crate::document::characters::{ACCENTS, command_for, raised};

/// Text with nothing in it that a terminal would obey or that would reorder a line.
pub fn printable(text: &str) -> String {
    if !text.contains(|c: char| c.is_control() || ('\u{2028}'..='\u{2069}').contains(&c)) {
        return text.to_string();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => safe.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => safe.extend(c.escape_unicode()),
            _ if c.is_control() => safe.push_str(&format!("\\x{:02x}", c as u32)),
            _ => safe.push(c),
        }
    }
    safe
}

/// A symbol taken apart, for the formats that set scripts themselves.
pub struct SymbolParts {
    pub letter: char,
    /// Its command in TeX.
    pub accent: Option<&'static str>,
    pub subscript: String,
    pub transposed: bool,
}

impl SymbolParts {
    pub fn of(symbol: &str) -> Self {
        let symbol = symbol.replace('Ẑ', "Z\u{302}");
        Self {
            letter: symbol.chars().next().unwrap_or(' '),
            accent: symbol.chars().rev().find_map(|mark| command_for(mark, &ACCENTS)),
            subscript: symbol.chars().filter_map(raised).collect(),
            transposed: symbol.ends_with('ᵀ'),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_visible() {
        assert_eq!(printable("a\x1b[31m\n\u{9b}b"), "a\\x1b[31m \\x9bb");
    }
}
