//! A direction that is written with a free letter, as `(t, -2t)` is. Any value of it will do, so it
//! is taken to be 1.

use super::token::{Token, TokenKind};

/// The tokens without the letter, if the last vector in them is a multiple of one.
pub fn without_free_letter<'a>(tokens: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let (open, close) = last_vector(tokens)?;
    let inside = &tokens[open + 1..close];
    let first = inside.iter().position(|token| token.kind == TokenKind::Word)?;
    let is_indexed = inside.get(first + 1).is_some_and(|token| token.kind == TokenKind::Index);
    let letter = &inside[first..=first + usize::from(is_indexed)];
    if letter[0].text.chars().count() > 1 {
        return None;
    }

    let mut plain = tokens[..=open].to_vec();
    for cell in inside.split_inclusive(|token| token.kind.separates()) {
        plain.extend(coefficient(cell, letter)?);
    }
    // What follows, such as "for any t ≠ 0", is about the letter.
    let is_about_it = tokens[close..].iter().any(|token| token.text == letter[0].text);
    if is_about_it {
        plain.extend([tokens[close].clone(), tokens[tokens.len() - 1].clone()]);
    } else {
        plain.extend_from_slice(&tokens[close..]);
    }
    Some(plain)
}

/// The brackets around the last cells that commas or semicolons part.
fn last_vector(tokens: &[Token]) -> Option<(usize, usize)> {
    let (mut open, mut last) = (Vec::new(), None);
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Open(_) => open.push((at, false)),
            TokenKind::Close(_) => {
                let (start, has_cells) = open.pop()?;
                last = if has_cells { Some((start, at)) } else { last };
            }
            kind if kind.separates() => open.last_mut().into_iter().for_each(|it| it.1 = true),
            _ => {}
        }
    }
    last
}

/// A cell must be zero, or one term that has the letter once, above any line.
fn coefficient<'a>(cell: &[Token<'a>], letter: &[Token]) -> Option<Vec<Token<'a>>> {
    let is_letter = |run: &[Token]| run.iter().zip(letter).all(|(a, b)| a.text == b.text);
    let Some(at) = cell.windows(letter.len()).position(is_letter) else {
        let is_zero = cell[0].text == "0" && cell[1..].iter().all(|token| token.kind.separates());
        return is_zero.then(|| cell.to_vec());
    };
    let (before, after) = (&cell[..at], &cell[at + letter.len()..]);
    let is_other =
        |token: &Token| matches!(token.kind, TokenKind::Word | TokenKind::Index | TokenKind::Power);
    let has_sum = cell[1..].iter().any(|token| matches!(token.kind, TokenKind::Sign(_)));
    let previous = before.last().map(|token| token.kind);
    if before.iter().chain(after).any(is_other)
        || has_sum
        || matches!(previous, Some(TokenKind::Divide | TokenKind::Root))
    {
        return None;
    }
    let one = Token { kind: TokenKind::Number, text: "1".into(), ..cell[at].clone() };
    Some(match previous {
        Some(TokenKind::Times) => [&before[..at - 1], after].concat(),
        Some(kind) if kind.ends_value() => [before, after].concat(),
        _ => [before, &[one], after].concat(),
    })
}
