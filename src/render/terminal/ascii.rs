//! ASCII spellings of every special character that the program itself prints.

use crate::document::characters::{ACCENTS, GREEK, RELATIONS, SIGNS, command_for, raised};

/// Letters that came from a user's file are left as they are.
pub fn spelled(text: &str) -> String {
    let mut ascii = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        let starts_word = |text: &str| {
            text.starts_with(|next: char| next.is_alphabetic() && raised(next).is_none())
        };
        if c == 'λ' && ascii.ends_with(|last: char| last.is_ascii_digit()) {
            ascii.push(' ');
        }
        match c {
            '√' if !rest.starts_with('(') && !rest.is_empty() => {
                let operand = rest
                    .find(|next: char| !next.is_alphanumeric() && next != '.')
                    .unwrap_or(rest.len());
                let operand = rest[..operand].trim_end_matches('.');
                ascii += &format!("sqrt({})", spelled(operand));
                rest = &rest[operand.len()..];
            }
            'λ' | 'ᵀ' if starts_word(rest) => {
                ascii += &format!("{} ", spelling(c).unwrap_or_default())
            }
            _ => match spelling(c) {
                Some(spelling) => ascii += spelling,
                None => ascii.push(raised(c).unwrap_or(c)),
            },
        }
    }
    ascii
}

fn spelling(c: char) -> Option<&'static str> {
    Some(match c {
        'ε' => "epsilon",
        '′' => "'",
        '≠' => "!=",
        'Ẑ' => "Zhat",
        '√' => "sqrt",
        '°' => " deg",
        '²' => "^2",
        '³' => "^3",
        'ᵀ' => "^T",
        '±' => "+/-",
        '≈' => "~",
        '≤' => "<=",
        '≥' => ">=",
        '⇒' => "=>",
        '→' => "->",
        '←' => "<-",
        '✓' => "ok",
        '‖' => "||",
        '…' | '⋯' => "...",
        '−' | '–' | '─' => "-",
        '·' | '•' => "*",
        '×' => "x",
        '✗' => "X",
        '═' => "=",
        '│' | '┃' | '⎢' | '⎥' | '⎜' | '⎟' => "|",
        '⎛' | '⎠' => "/",
        '⎝' | '⎞' => "\\",
        '⎡' | '⎣' => "[",
        '⎤' | '⎦' => "]",
        '┼' | '┤' | '└' | '┬' => "+",
        '⋮' => ":",
        '█' => "#",
        '▉'..='▏' => "|",
        _ if c.is_ascii() => return None,
        _ => {
            return [&GREEK[..], &ACCENTS, &SIGNS, &RELATIONS]
                .into_iter()
                .find_map(|it| command_for(c, it));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maths_stays_readable() {
        assert_eq!(
            spelled("C − λ₁I, λI, ZᵀZ, (3 ± √5.2)/2 is √D."),
            "C - lambda1I, lambda I, Z^T Z, (3 +/- sqrt(5.2))/2 is sqrt(D)."
        );
    }
}
