//! Equations as TeX that MathJax, KaTeX and LaTeX with amsmath all accept.
//!
//! Code hosts read `\,` and `\{` as Markdown escapes, so no command here is made of punctuation
//! where letters will do.

use super::inline::{Accent, SymbolParts};
use super::runs::{Token, breadth, runs};
use crate::document::math::Operator;
use crate::document::{Digits, Math};

/// A longer equation is set on several lines.
const LONGEST_LINE: usize = 72;
/// amsmath's `bmatrix` takes no more columns than this.
const WIDEST_BMATRIX: usize = 10;

const GREEK: [(char, &str); 8] = [
    ('α', "alpha"),
    ('ε', "varepsilon"),
    ('θ', "theta"),
    ('λ', "lambda"),
    ('μ', "mu"),
    ('σ', "sigma"),
    ('Λ', "Lambda"),
    ('Σ', "Sigma"),
];

/// A displayed equation.
pub fn display(math: &Math, decimals: usize) -> String {
    let token = |token: &Token| match token {
        Token::Whole(part) => (inline(part, decimals), breadth(part, decimals)),
        Token::RootSign => ("\\surd".into(), 1),
        Token::Open => ("(".into(), 1),
        Token::Close => (")".into(), 1),
    };
    let mut lines: Vec<(String, usize)> = Vec::new();
    for run in runs(math, decimals) {
        let (tex, width) = run
            .tokens
            .iter()
            .map(token)
            .fold((String::new(), 0), |(tex, width), next| (tex + &next.0, width + next.1));
        match lines.last_mut() {
            Some((line, used)) if *used + width <= LONGEST_LINE => {
                (*line, *used) = (format!("{line}{tex}"), *used + width)
            }
            _ => lines.push((tex, width)),
        }
    }
    let lines: Vec<&str> =
        lines.iter().map(|(line, _)| line.trim().trim_end_matches(" \\qquad")).collect();
    match lines[..] {
        [line] => line.to_string(),
        _ => format!("\\begin{{aligned}}\n& {}\n\\end{{aligned}}", lines.join(" \\\\\n& \\quad ")),
    }
}

pub fn inline(math: &Math, decimals: usize) -> String {
    let of = |part: &Math| inline(part, decimals);
    match math {
        Math::Number(number) => digits(&number.digits(decimals)),
        Math::Symbol(name) => symbol(name),
        Math::Word(words) => format!("\\text{{{words}}}"),
        Math::Operator(operator) => spelling(*operator).into(),
        Math::Row(_, items) => {
            let after_word = |i: usize| {
                i > 0
                    && matches!(items[i - 1], Math::Word(_))
                    && items[i] == Math::Operator(Operator::Beside)
            };
            (0..items.len())
                .map(|i| if after_word(i) { "\\thinspace ".into() } else { of(&items[i]) })
                .collect()
        }
        Math::Brackets(inside) => format!("\\left({}\\right)", of(inside)),
        Math::Length(inside) => format!("\\lVert {} \\rVert", of(inside)),
        Math::Fraction(top, bottom) => format!("\\frac{{{}}}{{{}}}", of(top), of(bottom)),
        Math::Power(base, exponent) => match of(base) {
            scientific if scientific.contains("\\times") => {
                format!("\\left({scientific}\\right)^{exponent}")
            }
            base => format!("{base}^{exponent}"),
        },
        Math::Root(inside) => format!("\\sqrt{{{}}}", of(inside)),
        Math::Grid(rows) => {
            let row = |row: &Vec<Math>| row.iter().map(of).collect::<Vec<_>>().join(" & ");
            let body = rows.iter().map(row).collect::<Vec<_>>().join(" \\\\\n");
            match rows.first().map_or(0, Vec::len) {
                0..=WIDEST_BMATRIX => format!("\\begin{{bmatrix}}\n{body}\n\\end{{bmatrix}}"),
                columns => format!(
                    "\\left[\\begin{{array}}{{{}}}\n{body}\n\\end{{array}}\\right]",
                    "r".repeat(columns)
                ),
            }
        }
        Math::Marked(inside) => format!("\\boxed{{{}}}", of(inside)),
    }
}

fn digits(digits: &Digits) -> String {
    let power = digits.exponent.map(|power| format!(" \\times 10^{{{power}}}")).unwrap_or_default();
    let unit = digits.unit.replace('%', "\\%").replace('°', "^\\circ");
    format!("{}{power}{unit}", digits.mantissa)
}

fn symbol(name: &str) -> String {
    let parts = SymbolParts::of(name);
    let greek = GREEK.iter().find(|(letter, _)| *letter == parts.letter);
    let letter = greek.map_or(parts.letter.to_string(), |(_, name)| format!("\\{name}"));
    let mut tex = match parts.accent {
        Some(Accent::Hat) => format!("\\hat{{{letter}}}"),
        Some(Accent::Bar) => format!("\\bar{{{letter}}}"),
        None => letter,
    };
    match parts.subscript.len() {
        0 => {}
        1 => tex += &format!("_{}", parts.subscript),
        _ => tex += &format!("_{{{}}}", parts.subscript),
    }
    tex + if parts.transposed { "^\\top" } else { "" }
}

fn spelling(operator: Operator) -> &'static str {
    match operator {
        Operator::Plus => " + ",
        Operator::Minus => " - ",
        Operator::PlusMinus => " \\pm ",
        Operator::Negate => "-",
        Operator::Dot => " \\cdot ",
        Operator::Beside => " ",
        Operator::Slash => "/",
        Operator::Equals => " = ",
        Operator::Nearly => " \\approx ",
        Operator::AtMost => " \\le ",
        Operator::Gives => " \\quad\\Rightarrow\\quad ",
        Operator::Comma => ", ",
        Operator::Gap => " \\qquad ",
        Operator::Dots => "\\cdots",
        Operator::DotsDown => "\\vdots",
    }
}
