//! Text and equations as one line of plain characters, which every format needs somewhere.

use super::math::{Binding, Operator};
use super::{Math, Span, Text};
use crate::lists::CollectVec;

pub fn plain(text: &Text, decimals: usize) -> String {
    text.0.iter().map(|span| plain_span(span, decimals)).collect()
}

pub fn plain_span(span: &Span, decimals: usize) -> String {
    match span {
        Span::Plain(words) | Span::Strong(words) => words.to_string(),
        Span::Emphasis(words) | Span::Code(words) | Span::Link(words, _) => words.clone(),
        Span::Number(number) => number.digits(decimals).plain(),
        Span::Math(math) => linear(math, decimals),
    }
}

pub fn linear(math: &Math, decimals: usize) -> String {
    let of = |part: &Math| linear(part, decimals);
    match math {
        Math::Number(number) => number.digits(decimals).plain(),
        Math::Symbol(name) | Math::Letter(name) | Math::Word(name) => name.clone(),
        Math::Operator(operator) => spelling(*operator),
        Math::Row(_, items) => (0..items.len()).map(|i| row_item(items, i, decimals)).collect(),
        Math::Brackets(inside) => format!("({})", of(inside)),
        Math::Fenced([open, close], inside) => format!("{open}{}{close}", of(inside)),
        Math::Scripts { base, below, above } => {
            let below = below.as_ref().map_or(String::new(), |it| script('_', &of(it)));
            let above = above.as_ref().map_or(String::new(), |it| script('^', &of(it)));
            of(base) + &below + &above
        }
        Math::Fraction(top, bottom) => of(&on_one_line(top, bottom)),
        Math::Power(base, exponent) => of(base) + &superscript(*exponent),
        Math::Root(inside) => format!("√{}", of(&(**inside).clone().tight())),
        Math::Grid(rows) => {
            let row = |row: &Vec<Math>| row.iter().map(of).collect_vec().join(", ");
            format!("[{}]", rows.iter().map(row).collect_vec().join("; "))
        }
        Math::Marked(inside) => format!("[{}]", of(inside)),
    }
}

fn script(mark: char, script: &str) -> String {
    match (mark, script) {
        ('^', "T") => "ᵀ".into(),
        ('^', "′") => script.into(),
        _ if script.chars().all(char::is_alphanumeric) => format!("{mark}{script}"),
        _ => format!("{mark}({script})"),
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
        (Math::Scripts { above: Some(above), .. }, _) => matches!(**above, Math::Word(_)),
        (
            Math::Symbol(_) | Math::Letter(_) | Math::Brackets(_) | Math::Power(..),
            Math::Symbol(_) | Math::Letter(_) | Math::Power(..),
        ) => true,
        (Math::Number(number), Math::Symbol(_) | Math::Letter(_) | Math::Power(..)) => {
            number.is_whole()
        }
        _ => false,
    }
}

pub fn spelling(operator: Operator) -> String {
    let spelling = match operator {
        Operator::Relation(sign) => return format!(" {sign} "),
        Operator::Times => " × ",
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
    };
    spelling.into()
}

pub fn superscript(exponent: u8) -> String {
    match exponent {
        2 => "²".into(),
        3 => "³".into(),
        _ => format!("^{exponent}"),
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
}
