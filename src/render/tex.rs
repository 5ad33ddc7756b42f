//! Equations as TeX that MathJax, KaTeX and LaTeX with amsmath all accept.
//!
//! No command here is made of punctuation where letters will do, so that most formulas are safe
//! from being read as Markdown.

use super::inline::{SymbolParts, printable};
use super::runs::{Atom, breadth, runs};
use crate::document::characters::{GREEK, RELATIONS, SIGNS, command_for};
use crate::document::math::Operator;
use crate::document::{Digits, Math};
use crate::lists::CollectVec;

/// A longer equation is set on several lines.
const LONGEST_LINE: usize = 72;
const WIDEST_RUN: usize = 60;
/// amsmath's `bmatrix` takes no more columns than this.
const WIDEST_BMATRIX: usize = 10;

const SYMBOLS: [(char, &str); 12] = [
    ('\\', "\\backslash"),
    ('^', "\\wedge"),
    ('~', "\\sim"),
    ('|', "\\vert"),
    ('`', "\\prime"),
    ('<', " < "),
    ('>', " > "),
    ('√', "\\surd"),
    ('×', "\\times"),
    ('·', "\\cdot"),
    ('±', "\\pm"),
    ('π', "\\pi"),
];

/// A displayed equation.
pub fn display(math: &Math, decimals: usize) -> String {
    let token = |token: &Atom| match token {
        Atom::Whole(part) => (inline(part, decimals), breadth(part, decimals)),
        Atom::RootSign => ("\\surd".into(), 1),
        Atom::Open => ("(".into(), 1),
        Atom::Close => (")".into(), 1),
    };
    let mut lines: Vec<(String, usize)> = Vec::new();
    for run in runs(math, WIDEST_RUN, decimals) {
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
        lines.iter().map(|(line, _)| line.trim().trim_end_matches(" \\qquad")).collect_vec();
    match lines[..] {
        [line] => line.to_string(),
        _ => format!("\\begin{{aligned}}\n& {}\n\\end{{aligned}}", lines.join(" \\\\\n& \\quad ")),
    }
}

pub fn inline(math: &Math, decimals: usize) -> String {
    let of = |part: &Math| inline(part, decimals);
    match math {
        Math::Number(number) => digits(&number.digits(decimals)),
        Math::Symbol(name) | Math::Letter(name) => symbol(name),
        Math::Word(words) => literal(words),
        Math::Operator(operator) => spelling(*operator),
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
        Math::Fenced(['‖', _], inside) => format!("\\lVert {} \\rVert", of(inside)),
        Math::Fenced(['|', _], inside) => format!("\\lvert {} \\rvert", of(inside)),
        Math::Fenced(['{', _], inside) => format!("\\lbrace {} \\rbrace", of(inside)),
        Math::Fenced(_, inside) => format!("\\lbrack {} \\rbrack", of(inside)),
        Math::Scripts { base, below, above } => {
            let below = below.as_ref().map_or(String::new(), |it| format!("_{{{}}}", of(it)));
            let above = above.as_ref().map_or(String::new(), |it| format!("^{{{}}}", of(it)));
            format!("{{{}}}{below}{above}", of(base))
        }
        Math::Fraction(top, bottom) => format!("\\frac{{{}}}{{{}}}", of(top), of(bottom)),
        Math::Power(base, exponent) => {
            let base = match of(base) {
                scientific if scientific.contains("\\times") => {
                    format!("\\left({scientific}\\right)")
                }
                scripted if scripted.contains('^') && !scripted.ends_with(')') => {
                    format!("{{{scripted}}}")
                }
                base => base,
            };
            if *exponent < 10 {
                format!("{base}^{exponent}")
            } else {
                format!("{base}^{{{exponent}}}")
            }
        }
        Math::Root(inside) => format!("\\sqrt{{{}}}", of(inside)),
        Math::Grid(rows) => {
            let row = |row: &Vec<Math>| row.iter().map(of).collect_vec().join(" & ");
            let body = rows.iter().map(row).collect_vec().join(" \\\\\n");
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
    let degrees = if power.is_empty() { "^\\circ" } else { "{}^\\circ" };
    let unit = digits.unit.replace('%', "\\%").replace('°', degrees);
    let is_numeral = digits.mantissa.chars().all(|c| c.is_ascii_digit() || "-+./".contains(c));
    let mantissa = if is_numeral { digits.mantissa.clone() } else { literal(&digits.mantissa) };
    format!("{mantissa}{power}{unit}")
}

/// Anybody's text, as itself. Renderers disagree about escapes within `\text`, so each character
/// that means something to TeX or to Markdown stands outside it, as a symbol.
fn literal(text: &str) -> String {
    let symbol = |c: char| match c {
        '%' | '_' | '#' | '&' | '$' | '{' | '}' => Some(format!("\\{c}")),
        '²' => Some("{}^2".into()),
        _ if command_for(c, &SIGNS).is_some() => {
            command_for(c, &SIGNS).map(|sign| format!("{{\\{sign}}}"))
        }
        _ => SYMBOLS.iter().find(|(known, _)| *known == c).map(|(_, tex)| format!("{{{tex}}}")),
    };
    let characters: Vec<char> = printable(text).chars().collect_vec();
    let runs = characters.chunk_by(|a, b| symbol(*a).is_none() && symbol(*b).is_none());
    let run = |run: &[char]| {
        symbol(run[0]).unwrap_or_else(|| format!("\\text{{{}}}", String::from_iter(run)))
    };
    runs.map(run).collect()
}

fn symbol(name: &str) -> String {
    let parts = SymbolParts::of(name);
    let greek = command_for(parts.letter, &GREEK);
    let letter = greek.map_or(parts.letter.to_string(), |name| format!("\\{name}"));
    let mut tex = parts.accent.map_or(letter.clone(), |accent| format!("\\{accent}{{{letter}}}"));
    match parts.subscript.len() {
        0 => {}
        1 => tex += &format!("_{}", parts.subscript),
        _ => tex += &format!("_{{{}}}", parts.subscript),
    }
    tex + if parts.transposed { "^\\top" } else { "" }
}

fn spelling(operator: Operator) -> String {
    let spelling = match operator {
        Operator::Relation(sign @ ('<' | '>')) => return format!(" {sign} "),
        Operator::Relation(sign) => {
            return format!(" \\{} ", command_for(sign, &RELATIONS).unwrap_or("sim"));
        }
        Operator::Times => " \\times ",
        Operator::Plus => " + ",
        Operator::Minus => " - ",
        Operator::PlusMinus => " \\pm ",
        Operator::Negate => "-",
        Operator::Dot => " \\cdot ",
        Operator::Beside => " ",
        Operator::Slash => "/",
        Operator::Equals => " = ",
        Operator::Nearly => " \\approx ",
        Operator::Gives => " \\quad\\Rightarrow\\quad ",
        Operator::Comma => ", ",
        Operator::Gap => " \\qquad ",
        Operator::Dots => "\\cdots",
        Operator::DotsDown => "\\vdots",
    };
    spelling.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Number;

    #[test]
    fn a_superscript_is_one_group() {
        assert_eq!(inline(&crate::document::math::symbol("λ").power(12), 4), r"\lambda^{12}");
        let tiny = Digits { exponent: Some(-9), unit: "°", mantissa: "5.1".into() };
        assert_eq!(digits(&tiny), r"5.1 \times 10^{-9}{}^\circ");
    }

    #[test]
    fn what_a_user_wrote_cannot_break_the_formula() {
        let cases = [
            ("-0.50", "-0.50"),
            ("80%", r"\text{80}\%"),
            ("_", r"\_"),
            (r"}\def$", r"\}{\backslash}\text{def}\$"),
        ];
        for (written, expected) in cases {
            assert_eq!(inline(&Number::written(written).into(), 4), expected);
        }
    }
}
