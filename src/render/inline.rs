//! Text and equations as one line of plain characters, which every format needs somewhere.

use crate::document::math::{Binding, Operator};
use crate::document::{Math, Span, Text};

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

pub fn plain(text: &Text, decimals: usize) -> String {
    text.0.iter().map(|span| plain_span(span, decimals)).collect()
}

pub fn plain_span(span: &Span, decimals: usize) -> String {
    match span {
        Span::Plain(words) | Span::Strong(words) | Span::Code(words) => words.clone(),
        Span::Link(words, _) => words.clone(),
        Span::Number(number) => number.digits(decimals).plain(),
        Span::Math(math) => linear(math, decimals),
    }
}

pub fn linear(math: &Math, decimals: usize) -> String {
    let of = |part: &Math| linear(part, decimals);
    match math {
        Math::Number(number) => number.digits(decimals).plain(),
        Math::Symbol(name) | Math::Word(name) => name.clone(),
        Math::Operator(operator) => spelling(*operator).into(),
        Math::Row(_, items) => (0..items.len()).map(|i| row_item(items, i, decimals)).collect(),
        Math::Brackets(inside) => format!("({})", of(inside)),
        Math::Length(inside) => format!("‖{}‖", of(inside)),
        Math::Fraction(top, bottom) => of(&on_one_line(top, bottom)),
        Math::Power(base, exponent) => of(base) + &superscript(*exponent),
        Math::Root(inside) => format!("√{}", of(&(**inside).clone().tight())),
        Math::Grid(rows) => {
            let row = |row: &Vec<Math>| row.iter().map(of).collect::<Vec<_>>().join(", ");
            format!("[{}]", rows.iter().map(row).collect::<Vec<_>>().join("; "))
        }
        Math::Marked(inside) => format!("[{}]", of(inside)),
    }
}

/// On one line, a fraction that multiplies something needs brackets.
fn row_item(items: &[Math], i: usize, decimals: usize) -> String {
    let multiplies =
        |j: usize| matches!(items.get(j), Some(Math::Operator(Operator::Beside | Operator::Dot)));
    match &items[i] {
        _ if is_closed_up(items, i) => String::new(),
        item @ Math::Fraction(..) if multiplies(i + 1) || multiplies(i.wrapping_sub(1)) => {
            format!("({})", linear(item, decimals))
        }
        item => linear(item, decimals),
    }
}

pub fn on_one_line(top: &Math, bottom: &Math) -> Math {
    let top = if matches!(top, Math::Fraction(..)) {
        top.clone().tight()
    } else {
        top.clone().at_least(Binding::Signed)
    };
    top.over(bottom.clone())
}

/// Whether item `i` is a multiplication that is written with no space: λI, 2√5, (a − λ)(d − λ).
pub fn is_closed_up(items: &[Math], i: usize) -> bool {
    let Math::Operator(Operator::Beside) = items[i] else { return false };
    match (&items[i - 1], &items[i + 1]) {
        (Math::Grid(_) | Math::Fraction(..), _) | (_, Math::Grid(_)) => false,
        (_, Math::Brackets(_) | Math::Root(_)) => true,
        (
            Math::Symbol(_) | Math::Brackets(_) | Math::Power(..),
            Math::Symbol(_) | Math::Power(..),
        ) => true,
        (Math::Number(number), Math::Symbol(_) | Math::Power(..)) => number.is_whole(),
        _ => false,
    }
}

pub fn spelling(operator: Operator) -> &'static str {
    match operator {
        Operator::Plus => " + ",
        Operator::Minus => " − ",
        Operator::PlusMinus => " ± ",
        Operator::Negate => "−",
        Operator::Dot => " · ",
        Operator::Beside => " ",
        Operator::Slash => "/",
        Operator::Equals => " = ",
        Operator::Nearly => " ≈ ",
        Operator::Gives => "   ⇒   ",
        Operator::Comma => ", ",
        Operator::Gap => "     ",
        Operator::Dots => "⋯",
        Operator::DotsDown => "⋮",
    }
}

pub fn superscript(exponent: u8) -> String {
    match exponent {
        2 => "²".into(),
        3 => "³".into(),
        _ => format!("^{exponent}"),
    }
}

/// A symbol taken apart, for the formats that set scripts themselves.
pub struct SymbolParts {
    pub letter: char,
    pub accent: Option<Accent>,
    pub subscript: String,
    pub transposed: bool,
}

#[derive(Clone, Copy)]
pub enum Accent {
    Hat,
    Bar,
}

impl SymbolParts {
    pub fn of(symbol: &str) -> Self {
        let subscript = symbol.chars().filter_map(raised).collect();
        let mut characters = symbol.chars();
        let (letter, accent) = match (characters.next().unwrap_or(' '), characters.next()) {
            ('Ẑ', _) => ('Z', Some(Accent::Hat)),
            (letter, Some('\u{302}')) => (letter, Some(Accent::Hat)),
            (letter, Some('\u{304}')) => (letter, Some(Accent::Bar)),
            (letter, _) => (letter, None),
        };
        Self { letter, accent, subscript, transposed: symbol.ends_with('ᵀ') }
    }
}

/// The ordinary form of a subscript character.
pub fn raised(subscript: char) -> Option<char> {
    match subscript {
        '₀'..='₉' => char::from_digit(subscript as u32 - '₀' as u32, 10),
        'ᵢ' => Some('i'),
        'ⱼ' => Some('j'),
        'ₖ' => Some('k'),
        'ₙ' => Some('n'),
        'ₚ' => Some('p'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::math::{root, symbol};

    #[test]
    fn signs_and_brackets_come_out_right() {
        let (x, n) = (|| symbol("λ"), Math::from);
        let cases = [
            (x().squared() + n(-4.0) * x() + n(3.0), "λ² − 4λ + 3"),
            (n(-1.0) * x() + n(1.0) * x(), "−λ + λ"),
            (n(2.0) - n(-3.0), "2 − (−3)"),
            (n(1.0) + n(-2.0) * n(-3.0), "1 + (−2) · (−3)"),
            ((n(2.0) - x()) * (n(3.0) - x()) - n(-1.0).squared(), "(2 − λ)(3 − λ) − (−1)²"),
            ((n(3.0) + n(2.0) * root(5.0)) / n(2.0), "(3 + 2√5)/2"),
            (n(1.0) + -(n(1.0) / n(2.0)) * x(), "1 − (1/2) λ"),
        ];
        for (math, expected) in cases {
            assert_eq!(linear(&math, 4), expected);
        }
    }

    #[test]
    fn control_characters_become_visible() {
        assert_eq!(printable("a\x1b[31m\n\u{9b}b"), "a\\x1b[31m \\x9bb");
    }
}
