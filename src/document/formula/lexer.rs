//! The pieces of a formula. A character such as λ, ² or ≤ is as good as its command.

use std::fmt;

use crate::document::characters::{
    ACCENTS, GREEK, RELATIONS, SIGNS, character_for, command_for, raised,
};
use crate::document::linear::spelling;
use crate::document::math::Operator;
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::words::{did_you_mean, quoted};

/// TeX's braces, which only group. The ones that are seen are written `\{` and `\}`.
pub const GROUP: (char, char) = ('⦃', '⦄');
const FUNCTIONS: &str = "det sin cos tan arctan arccos arcsin log ln exp max min arg dim lim";
const UPRIGHT: &str = "text textrm textbf textit mathrm operatorname mbox";
const TYPEFACES: &str = "mathbf boldsymbol bm vec mathit mathsf mathbb mathcal";
/// These only adjust sizes and spaces, which each format sets for itself.
const IGNORED: &str = "left right big Big bigl bigr displaystyle limits thinspace , ; : !";
const MATRICES: [&str; 3] = ["{bmatrix}", "{pmatrix}", "{matrix}"];
/// Other commands, each with a character that means the same.
#[rustfmt::skip]
const ALIASES: [(char, &str); 16] = [
    ('·', "cdot"), ('×', "times"), ('±', "pm"), ('≈', "approx"), ('⇒', "Rightarrow"),
    ('⇒', "implies"), ('\u{2003}', "quad"), ('\u{2003}', "qquad"), ('√', "sqrt"), ('‖', "|"),
    ('‖', "lVert"), ('‖', "rVert"), ('|', "lvert"), ('|', "rvert"), ('T', "top"), ('%', "%"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Lexeme {
    Number(String),
    Letter(String),
    Word(String),
    Slot(String),
    Operator(Operator),
    /// A bracket, and the one that closes it.
    Open(char, char),
    /// A closing bracket, `^`, `_` or `&`.
    Mark(char),
    /// A combining mark, or `None` for a typeface.
    Accent(Option<char>),
    Fraction,
    Root,
    Boxed,
    Begin,
    NewRow,
    End,
}

/// If `text` starts with a slot: the words in it, and the text after it.
pub fn leading_slot(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix("{{")?;
    let starts_with_name = inside.trim_start_matches(' ').starts_with(char::is_alphabetic);
    let (slot, rest) = inside.split_once("}}").filter(|_| starts_with_name)?;
    Some((slot.trim(), rest))
}

pub fn lexemes(tex: &str) -> Result<Vec<Lexeme>> {
    let tex = tex.replace("^\\circ", "°").replace("^{\\circ}", "°").replace("\\%", "%");
    let (mut found, mut rest) = (Vec::new(), tex.trim_end().trim_end_matches(['.', ',']));
    while let Some(first) = rest.chars().next() {
        if let Some((slot, after)) = leading_slot(rest) {
            found.push(Lexeme::Slot(slot.into()));
            rest = after;
        } else if first.is_ascii_digit() || first == '.' {
            let digits = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            let after = digits.strip_prefix(['%', '°']).unwrap_or(digits);
            found.push(Lexeme::Number(rest[..rest.len() - after.len()].into()));
            rest = after;
        } else if first == '\\' {
            rest = command(&rest[1..], &mut found)?;
        } else {
            character(first, &mut found)?;
            rest = &rest[first.len_utf8()..];
        }
    }
    Ok(found)
}

fn character(c: char, found: &mut Vec<Lexeme>) -> Result<()> {
    let joins_letter = raised(c).is_some() || c == 'ᵀ' || command_for(c, &ACCENTS).is_some();
    if let Some(Lexeme::Letter(name)) = found.last_mut().filter(|_| joins_letter) {
        name.push(c);
        return Ok(());
    }
    let superscript = |script: &str| [Lexeme::Mark('^'), Lexeme::Word(script.into())];
    match c {
        '²' => found.extend(superscript("2")),
        '³' => found.extend(superscript("3")),
        'ᵀ' => found.extend(superscript("T")),
        '\'' => found.extend(superscript("′")),
        '\u{2003}' | ';' => found.push(Lexeme::Operator(Operator::Gap)),
        _ if c.is_whitespace() || c == '~' => {}
        _ => found.push(single(c).ok_or_else(|| {
            let cause = format!("a formula cannot hold {}", quoted(&c.to_string()));
            Error::new(cause, "Put it outside the dollar signs, or in \\text{…}.")
        })?),
    }
    Ok(())
}

fn single(c: char) -> Option<Lexeme> {
    Some(match c {
        '+' => Lexeme::Operator(Operator::Plus),
        '-' | '−' => Lexeme::Operator(Operator::Minus),
        '±' => Lexeme::Operator(Operator::PlusMinus),
        '·' | '*' => Lexeme::Operator(Operator::Dot),
        '×' => Lexeme::Operator(Operator::Times),
        '/' => Lexeme::Operator(Operator::Slash),
        '=' => Lexeme::Operator(Operator::Equals),
        '≈' => Lexeme::Operator(Operator::Nearly),
        '⇒' => Lexeme::Operator(Operator::Gives),
        ',' => Lexeme::Operator(Operator::Comma),
        '(' => Lexeme::Open('(', ')'),
        '[' => Lexeme::Open('[', ']'),
        '{' => Lexeme::Open(GROUP.0, GROUP.1),
        '|' | '‖' => Lexeme::Open(c, c),
        '}' => Lexeme::Mark(GROUP.1),
        ')' | ']' | '^' | '_' | '&' => Lexeme::Mark(c),
        '√' => Lexeme::Root,
        '%' | '°' | '!' | '?' | ':' => Lexeme::Word(c.into()),
        _ if command_for(c, &RELATIONS).is_some() => Lexeme::Operator(Operator::Relation(c)),
        _ if command_for(c, &SIGNS).is_some() => Lexeme::Word(c.into()),
        _ if c.is_ascii_alphabetic() || c == 'Ẑ' || command_for(c, &GREEK).is_some() => {
            Lexeme::Letter(c.into())
        }
        _ => return None,
    })
}

/// Reads the command that `text` starts with, after its backslash, and gives the text after it.
fn command<'a>(text: &'a str, found: &mut Vec<Lexeme>) -> Result<&'a str> {
    let letters = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
    let (name, rest) = text.split_at(letters.max(text.chars().next().map_or(0, char::len_utf8)));
    let is_among = |names: &str| names.split(' ').any(|known| known == name);
    let tables = [&GREEK[..], &RELATIONS, &SIGNS, &ALIASES];
    match name {
        "frac" | "dfrac" | "tfrac" => found.push(Lexeme::Fraction),
        "boxed" => found.push(Lexeme::Boxed),
        "\\" => found.push(Lexeme::NewRow),
        "{" => found.push(Lexeme::Open('{', '}')),
        "}" => found.push(Lexeme::Mark('}')),
        "begin" | "end" => {
            found.push(if name == "begin" { Lexeme::Begin } else { Lexeme::End });
            return MATRICES.iter().find_map(|matrix| rest.strip_prefix(matrix)).ok_or_else(|| {
                let remedy = "Use bmatrix or pmatrix. Give each line of working its own $$…$$.";
                Error::new(format!("\\{name} can only be that of a matrix"), remedy)
            });
        }
        _ if is_among(UPRIGHT) => {
            let enclosed = rest.trim_start().strip_prefix('{').and_then(|it| it.split_once('}'));
            let (words, rest) =
                enclosed.filter(|(words, _)| !words.contains('{')).ok_or_else(|| {
                    Error::new(
                        format!("\\{name} takes plain words in braces"),
                        "Write \\text{words}.",
                    )
                })?;
            found.push(Lexeme::Word(words.trim().into()));
            return Ok(rest);
        }
        _ if is_among(FUNCTIONS) => found.push(Lexeme::Word(name.into())),
        _ if is_among(TYPEFACES) => found.push(Lexeme::Accent(None)),
        _ if is_among(IGNORED) || name.trim().is_empty() => {}
        _ if character_for(name, &ACCENTS).is_some() => {
            found.push(Lexeme::Accent(character_for(name, &ACCENTS)));
        }
        _ => {
            let known = tables.iter().find_map(|table| character_for(name, table));
            character(known.ok_or_else(|| unknown(name, &tables.concat()))?, found)?;
        }
    }
    Ok(rest)
}

fn unknown(name: &str, characters: &[(char, &str)]) -> Error {
    let mut known: Vec<&str> = characters.iter().chain(&ACCENTS).map(|it| it.1).collect_vec();
    for names in [FUNCTIONS, UPRIGHT, TYPEFACES, "frac boxed begin end left right"] {
        known.extend(names.split(' '));
    }
    let suggestion = did_you_mean(&format!("\\{name}"), known.iter().map(|it| format!("\\{it}")));
    Error::new(
        format!("a formula has the unknown command {}", quoted(&format!("\\{name}"))),
        suggestion,
    )
}

impl fmt::Display for Lexeme {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(text) | Self::Letter(text) | Self::Word(text) | Self::Slot(text) => {
                f.write_str(text)
            }
            Self::Operator(operator) => f.write_str(spelling(*operator).trim()),
            Self::Open(mark, _) if *mark == GROUP.0 => f.write_str("{"),
            Self::Mark(mark) if *mark == GROUP.1 => f.write_str("}"),
            Self::Open(mark, _) | Self::Mark(mark) => write!(f, "{mark}"),
            Self::Accent(_) => f.write_str("an accent"),
            Self::Fraction => f.write_str("\\frac"),
            Self::Root => f.write_str("\\sqrt"),
            Self::Boxed => f.write_str("\\boxed"),
            Self::Begin => f.write_str("\\begin"),
            Self::NewRow => f.write_str("\\\\"),
            Self::End => f.write_str("\\end"),
        }
    }
}
