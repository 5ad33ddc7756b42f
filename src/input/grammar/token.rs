//! The pieces of an answer, and the characters, words and LaTeX commands that spell each.

use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// A number in plain ASCII, or a word without its module or backslash.
    pub text: Cow<'a, str>,
    /// Where it stands in the text, in bytes.
    pub start: usize,
    pub end: usize,
    /// Whether white space comes before it.
    pub spaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Number,
    Word,
    /// The digits that end a word: the 1 of `λ1`, `λ₁` and `\lambda_1`, or the 1,2 of `λ_{1,2}`.
    Index,
    /// `_`, a cell that is not given.
    Blank,
    Sign(Sign),
    Times,
    Divide,
    Power,
    Root,
    Cosine,
    Sine,
    Degrees,
    Pi,
    /// `\frac`.
    Fraction,
    /// `\binom`, which people use for a column of two.
    Binomial,
    Percent,
    Transpose,
    Open(Bracket),
    Close(Bracket),
    Comma,
    Or,
    Semicolon,
    LineEnd,
    Relation(Relation),
    Bar,
    /// Anything else. It may be part of a name, and of nothing that is worked out.
    Other,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
    PlusOrMinus,
    MinusOrPlus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Angle,
    Brace,
    /// LaTeX's `\begin{pmatrix}` and its kin.
    Environment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equals,
    About,
    Colon,
    /// An arrow, or "so".
    Gives,
}

impl Token<'_> {
    /// Whether it is digits such as `08`, which are the tail of a number and never a whole one.
    pub fn is_padded(&self) -> bool {
        self.kind == TokenKind::Number && matches!(self.text.as_bytes(), [b'0', b'0'..=b'9', ..])
    }
}

impl TokenKind {
    pub fn ends_value(self) -> bool {
        use TokenKind::*;
        matches!(
            self,
            Number | Word | Index | Blank | Percent | Degrees | Pi | Transpose | Close(_)
        )
    }

    pub fn separates(self) -> bool {
        matches!(self, Self::Comma | Self::Or | Self::Semicolon | Self::LineEnd)
    }

    pub fn is_operator(self) -> bool {
        matches!(self, Self::Sign(_) | Self::Times | Self::Divide | Self::Power)
    }

    pub fn of_character(character: char) -> Self {
        match character {
            '+' | '＋' => Self::Sign(Sign::Plus),
            '-' | '−' | '–' | '‐' | '‑' | '‒' | '－' => Self::Sign(Sign::Minus),
            '±' => Self::Sign(Sign::PlusOrMinus),
            '∓' => Self::Sign(Sign::MinusOrPlus),
            '*' | '×' | '·' | '⋅' | '∙' | '∗' | '•' => Self::Times,
            '/' | '÷' | '⁄' | '∕' => Self::Divide,
            '^' => Self::Power,
            '√' => Self::Root,
            '°' | 'º' => Self::Degrees,
            '%' | '％' => Self::Percent,
            'ᵀ' | 'ᵗ' | '⊤' | '⊺' => Self::Transpose,
            '(' | '（' => Self::Open(Bracket::Round),
            ')' | '）' => Self::Close(Bracket::Round),
            '[' => Self::Open(Bracket::Square),
            ']' => Self::Close(Bracket::Square),
            '<' | '⟨' | '〈' => Self::Open(Bracket::Angle),
            '>' | '⟩' | '〉' => Self::Close(Bracket::Angle),
            '{' => Self::Open(Bracket::Brace),
            '}' => Self::Close(Bracket::Brace),
            ',' | '&' | '，' | '、' => Self::Comma,
            ';' | '；' => Self::Semicolon,
            '\n' => Self::LineEnd,
            '=' | '＝' | '≡' | '∈' => Self::Relation(Relation::Equals),
            '≈' | '~' | '≃' | '≅' | '∼' | '≒' | '≐' => Self::Relation(Relation::About),
            ':' => Self::Relation(Relation::Colon),
            '→' | '⇔' | '⇒' | '⟹' | '∴' | '∝' => Self::Relation(Relation::Gives),
            '|' => Self::Bar,
            _ => Self::Other,
        }
    }

    /// An English word, a function or a LaTeX command, in lower case.
    pub fn of_word(word: &str) -> Self {
        let like = match word {
            "sqrt" | "surd" | "root" => '√',
            "times" | "cdot" | "ast" => '*',
            "div" => '/',
            "pm" => '±',
            "mp" => '∓',
            "percent" => '%',
            "and" => ',',
            "cr" => ';',
            "langle" => '<',
            "rangle" => '>',
            "is" | "are" | "equals" => '=',
            "approx" | "approximately" | "about" | "roughly" | "simeq" | "sim" | "cong" => '≈',
            "iff" | "so" | "hence" | "thus" | "therefore" | "implies" | "rightarrow" | "propto" => {
                '→'
            }
            "deg" | "degrees" => '°',
            "pi" | "π" => return Self::Pi,
            "cos" => return Self::Cosine,
            "sin" => return Self::Sine,
            "binom" => return Self::Binomial,
            "or" => return Self::Or,
            "frac" | "dfrac" | "tfrac" | "nicefrac" => return Self::Fraction,
            _ => return Self::Word,
        };
        Self::of_character(like)
    }
}

/// Spellings of several characters, each with a character that means the same.
pub const LIGATURES: [(&str, char); 16] = [
    ("**", '^'),
    ("^\\circ", '°'),
    ("^{\\circ}", '°'),
    (".*", '*'),
    ("./", '/'),
    ("+/-", '±'),
    ("-/+", '∓'),
    ("=>", '→'),
    ("->", '→'),
    ("==", '='),
    (":=", '='),
    ("&=", '='),
    ("<-", '='),
    ("~=", '≈'),
    ("i.e.", '→'),
    ("per cent", '%'),
];

/// What may follow a bracket to transpose it, once LaTeX's braces and fonts are set aside.
pub const TRANSPOSE_MARKS: [&str; 9] =
    ["\\top", "\\intercal", "\\prime", "T", "t", "⊤", "'", "’", "′"];

/// LaTeX commands that change only the look of what follows.
pub const SIZES: &str = "left right big bigl bigr bigg biggl biggr displaystyle textstyle hline";

/// Functions that hold numbers and leave them as they are, or only lay them out.
pub const WRAPPERS: &str = "array asarray matrix immutablematrix vector tensor float int complex \
                            c rbind cbind vstack diag transpose span poly purepoly";

/// Whether a word is one of a list that is separated by spaces.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The top and bottom of ½ and its kin.
pub fn vulgar_fraction(character: char) -> Option<(&'static str, &'static str)> {
    const PARTS: &str = "1213231434152535451656183858781719";
    let at = 2 * "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞⅐⅑".chars().position(|other| other == character)?;
    Some((&PARTS[at..=at], &PARTS[at + 1..at + 2]))
}

pub fn raised_digit(character: char) -> Option<char> {
    char::from_digit("⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|other| other == character)? as u32, 10)
}

/// A digit on the line or below it.
pub fn index_digit(character: char) -> Option<char> {
    match character {
        '0'..='9' => Some(character),
        '₀'..='₉' => char::from_digit(character as u32 - '₀' as u32, 10),
        _ => None,
    }
}
