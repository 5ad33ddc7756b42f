//! A file that was handed in, and the worksheet in it, whatever it is called.

use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::lists::CollectVec;

/// Windows hides the `.txt` that Notepad adds.
const WORKSHEET_ENDINGS: [&str; 2] = [".toml", ".toml.txt"];

pub struct HandedIn {
    pub name: String,
    pub bytes: Result<Vec<u8>>,
    /// Whether the user named this very file, so that it is meant to be a worksheet.
    pub is_named: bool,
}

pub fn is_named_as_worksheet(name: &str) -> bool {
    WORKSHEET_ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

impl HandedIn {
    /// Its text, if it is a worksheet or is meant to be one.
    pub fn worksheet(&self) -> Option<Result<String>> {
        let bytes = self.bytes.as_ref().map_err(Error::clone);
        let text = bytes.and_then(|bytes| Source::new(&bytes[..], Limit::WORKSHEET).read_all());
        let is_page = [".html", ".htm"].iter().any(|it| self.name.to_lowercase().ends_with(it));
        let text = if is_page { text.map(|page| typed_text(&page)) } else { text };
        let is_one = self.is_named
            || is_named_as_worksheet(&self.name)
            || text.as_ref().is_ok_and(|text| text.lines().any(opens_a_section));
        is_one.then_some(text)
    }
}

pub fn opens_a_section(line: &str) -> bool {
    let line = line.replace([' ', '\t'], "").to_lowercase();
    ["[given]", "[answers]", "given.data=", "given.matrix="].iter().any(|it| line.starts_with(it))
}

/// What was typed into a course site's editor, which saves it as a page.
fn typed_text(page: &str) -> String {
    let (mut text, mut rest) = (String::new(), page);
    let (mut hidden_until, mut is_preformatted) = (None, false);
    while let Some((words, after)) = rest.split_once('<') {
        let (tag, after) = after.split_once('>').unwrap_or((after, ""));
        let name =
            tag.split([' ', '\n']).next().unwrap_or_default().trim_end_matches('/').to_lowercase();
        if hidden_until.is_none() {
            text += &if is_preformatted { words.into() } else { words.replace(['\n', '\r'], " ") };
        }
        match name.as_str() {
            _ if hidden_until.as_ref() == Some(&name) => hidden_until = None,
            "head" | "script" | "style" | "h1" if hidden_until.is_none() => {
                hidden_until = Some(format!("/{name}"));
            }
            "pre" | "/pre" => is_preformatted = name == "pre",
            "br" | "/p" | "/div" | "/li" => text.push('\n'),
            _ => {}
        }
        rest = after;
    }
    text += rest;
    let lines: Vec<&str> = text.lines().map(str::trim).collect_vec();
    unescaped(&lines.join("\n"))
}

fn unescaped(text: &str) -> String {
    const NAMED: [(&str, char); 9] = [
        ("quot", '"'),
        ("apos", '\''),
        ("amp", '&'),
        ("lt", '<'),
        ("gt", '>'),
        ("nbsp", ' '),
        ("minus", '−'),
        ("radic", '√'),
        ("lambda", 'λ'),
    ];
    let character = |name: &str| match name.strip_prefix('#') {
        Some(code) if code.starts_with('x') => {
            char::from_u32(u32::from_str_radix(&code[1..], 16).ok()?)
        }
        Some(code) => char::from_u32(code.parse().ok()?),
        None => NAMED.iter().find(|(known, _)| *known == name).map(|(_, character)| *character),
    };
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        match piece.split_once(';').and_then(|(name, rest)| Some((character(name)?, rest))) {
            Some((character, rest)) => plain.extend([&character.to_string(), rest]),
            None => plain.extend(["&", piece]),
        }
    }
    plain.replace('\u{a0}', " ")
}
