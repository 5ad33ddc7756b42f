//! Running text, and mathematics as MathML Core.

use super::markup::{escaped, tag};
use crate::document::linear::{is_closed_up, spelling};
use crate::document::math::{Binding, Operator};
use crate::document::{Math, Span, Target, Text};
use crate::lists::CollectVec;
use crate::render::inline::SymbolParts;
use crate::render::runs::{Atom, Run};

const LONGEST_PAIR: usize = 8;
const CLOSING_MARKS: [char; 6] = [',', '.', ':', ';', '?', ')'];
const FENCE: &str = "mo stretchy=\"false\" lspace=\"0\" rspace=\"0\"";

/// Browsers do not break a formula, so a long one is several, which the page may wrap.
pub fn display(runs: &[Run], decimals: usize) -> String {
    let token = |token: &Atom| match token {
        Atom::Whole(part) => element(part, decimals),
        // Some fonts hang the bare sign below the line, so the browser draws a root over nothing.
        Atom::RootSign => tag("msqrt", tag("mspace height=\"0.7em\" depth=\"0.15em\"", "")),
        Atom::Open => tag(FENCE, "("),
        Atom::Close => tag(FENCE, ")"),
    };
    // The empty row in front keeps a leading operator's spacing.
    let formula = |run: &Run| {
        tag(
            "math displaystyle=\"true\"",
            tag("mrow", "") + &run.tokens.iter().map(token).collect::<String>(),
        )
    };
    // Nested boxes wrap from the outside in: between statements, then at relations, then in sums.
    let side = |runs: &[Run]| tag("span", runs.iter().map(formula).collect::<String>());
    let statement = |runs: &[Run]| {
        tag(
            "span",
            runs.chunk_by(|_, next| next.parts > Binding::Relation).map(side).collect::<String>(),
        )
    };
    runs.chunk_by(|_, next| next.parts > Binding::List).map(statement).collect()
}

pub fn words(text: &Text, decimals: usize) -> String {
    let span = |span: &Span| match span {
        Span::Plain(words) => unbroken(words),
        Span::Strong(words) => tag("strong", unbroken(words)),
        Span::Emphasis(words) => tag("em", unbroken(words)),
        Span::Code(words) => tag("code", escaped(words)),
        Span::Link(words, Target::Document(number)) => {
            tag(&format!("a href=\"#part-{number}\""), escaped(words))
        }
        Span::Link(words, Target::File(address)) => {
            tag(&format!("a href=\"{}\"", escaped(address)), escaped(words))
        }
        Span::Number(number) => escaped(&number.digits(decimals).plain()),
        Span::Math(math) => inline(math, decimals),
    };
    let mut html = String::new();
    for next in &text.0 {
        let next = span(next);
        // A browser would break the line between a formula and the comma after it.
        let follows_formula = html.ends_with("</math>") && next.starts_with(CLOSING_MARKS);
        match html.rfind("<math>").filter(|_| follows_formula) {
            Some(start) => {
                let together = html.split_off(start) + &next[..1];
                html += &(tag("span class=\"unbroken\"", together) + &next[1..]);
            }
            None => html += &next,
        }
    }
    html
}

/// Words in which a short formula, such as p = 2 or n − 1, stays on one line.
pub fn unbroken(words: &str) -> String {
    let glued = |words: String, sign: &char| {
        words.replace(&format!(" {sign} "), &format!("&nbsp;{sign}&nbsp;"))
    };
    let glued = ['=', '−', '+', '×'].iter().fold(escaped(words), glued);
    // So does a pair such as (a, b).
    let after_bracket = |part: &str| match part.split_once(')') {
        Some((pair, _)) if pair.len() <= LONGEST_PAIR && pair.contains(", ") => {
            part.replacen(", ", ",&nbsp;", 1)
        }
        _ => part.into(),
    };
    glued.split_inclusive('(').map(after_bracket).collect()
}

fn inline(math: &Math, decimals: usize) -> String {
    match math {
        // A long vector may wrap after any comma.
        Math::Brackets(inside) if inside.binding() == Binding::List => {
            let Math::Row(_, items) = &**inside else {
                return tag("math", element(math, decimals));
            };
            if items.iter().skip(1).step_by(2).any(|it| *it != Math::Operator(Operator::Comma)) {
                return tag("math", element(math, decimals));
            }
            let entries: Vec<String> = items
                .iter()
                .step_by(2)
                .map(|entry| words(&entry.clone().into(), decimals))
                .collect_vec();
            format!("({})", entries.join(if entries.len() > 3 { ", " } else { ",&nbsp;" }))
        }
        _ => tag("math", element(math, decimals)),
    }
}

fn element(math: &Math, decimals: usize) -> String {
    let of = |part: &Math| element(part, decimals);
    let fenced = |open: &str, inside: &Math, close: &str| {
        let fence = |glyph: &str| tag(if inside.is_tall() { "mo" } else { FENCE }, glyph);
        tag("mrow", fence(open) + &of(inside) + &fence(close))
    };
    match math {
        Math::Number(number) => {
            let digits = number.digits(decimals);
            let minus = |text: String| escaped(&text.replace('-', "−"));
            let mantissa = tag("mn", minus(digits.mantissa + digits.unit));
            let power = |exponent: i32| {
                tag("msup", tag("mn", "10") + &tag("mn", minus(exponent.to_string())))
            };
            digits.exponent.map_or(mantissa.clone(), |exponent| {
                tag("mrow", mantissa + &tag("mo", "×") + &power(exponent))
            })
        }
        Math::Symbol(name) | Math::Letter(name) => symbol(name, None),
        Math::Word(words) => tag("mtext", escaped(words)),
        Math::Operator(Operator::Gap) => tag("mspace width=\"2em\"", ""),
        Math::Operator(Operator::Beside) => tag("mspace width=\"0.22em\"", ""),
        Math::Operator(Operator::Gives) => tag("mo lspace=\"1em\" rspace=\"1em\"", "⇒"),
        Math::Operator(operator @ (Operator::Negate | Operator::Slash)) => {
            tag("mo lspace=\"0\" rspace=\"0\"", spelling(*operator))
        }
        Math::Operator(operator) => tag("mo", escaped(spelling(*operator).trim())),
        Math::Row(_, items) => {
            let shown = (0..items.len()).filter(|&i| !is_closed_up(items, i));
            tag("mrow", shown.map(|i| of(&items[i])).collect::<String>())
        }
        Math::Brackets(inside) => fenced("(", inside, ")"),
        Math::Fenced([open, close], inside) => {
            fenced(&open.to_string(), inside, &close.to_string())
        }
        Math::Scripts { base, below, above } => {
            with_scripts(of(base), below.as_deref().map(of), above.as_deref().map(of))
        }
        Math::Fraction(top, bottom) => tag("mfrac", of(top) + &of(bottom)),
        Math::Power(base, exponent) => match (&**base, tag("mn", exponent.to_string())) {
            (Math::Symbol(name) | Math::Letter(name), power) if !name.ends_with('ᵀ') => {
                symbol(name, Some(power))
            }
            (base, power) => tag("msup", of(base) + &power),
        },
        Math::Root(inside) => tag("msqrt", of(inside)),
        // The style sheet draws the brackets, since few machines have a font that stretches them.
        Math::Grid(rows) => {
            let row = |row: &Vec<Math>| {
                tag("mtr", row.iter().map(|cell| tag("mtd", of(cell))).collect::<String>())
            };
            tag("mrow class=\"matrix\"", tag("mtable", rows.iter().map(row).collect::<String>()))
        }
        Math::Marked(inside) => tag("mrow class=\"marked\"", of(inside)),
    }
}

fn symbol(name: &str, power: Option<String>) -> String {
    let parts = SymbolParts::of(name);
    let letter = tag("mi", escaped(&parts.letter.to_string()));
    let base = match parts.accent {
        Some("hat") => tag("mover accent=\"true\"", letter + &tag("mo", "^")),
        Some("tilde") => tag("mover accent=\"true\"", letter + &tag("mo", "~")),
        Some(_) => tag("mover accent=\"true\"", letter + &tag("mo", "¯")),
        None => letter,
    };
    let below = (!parts.subscript.is_empty()).then(|| subscript(&parts.subscript));
    with_scripts(base, below, if parts.transposed { Some(tag("mtext", "T")) } else { power })
}

fn with_scripts(base: String, below: Option<String>, above: Option<String>) -> String {
    match (below, above) {
        (Some(below), Some(above)) => tag("msubsup", base + &below + &above),
        (Some(below), None) => tag("msub", base + &below),
        (None, Some(above)) => tag("msup", base + &above),
        (None, None) => base,
    }
}

/// Letters are in italic, and digits upright.
fn subscript(text: &str) -> String {
    if text.chars().all(|c| c.is_ascii_digit()) {
        return tag("mn", text);
    }
    let one = |c: char| tag(if c.is_ascii_digit() { "mn" } else { "mi" }, c.to_string());
    tag("mrow", text.chars().map(one).collect::<String>())
}
