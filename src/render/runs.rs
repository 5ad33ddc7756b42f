//! Where a long equation may break, for the formats that cannot measure it themselves.

use super::inline::{linear, on_one_line};
use crate::document::Math;
use crate::document::math::{Binding, Operator};

/// Sums up to this many characters stay together.
const SHORT: usize = 46;
/// Fractions, roots and brackets wider than this are opened up, so that what is inside can break.
const TOO_WIDE: usize = 60;

#[derive(Clone)]
pub enum Token {
    Whole(Math),
    RootSign,
    Open,
    Close,
}

/// Tokens that stay on one line.
pub struct Run {
    /// What a break before it would part. The looser that is, the better the place to break.
    pub parts: Binding,
    pub tokens: Vec<Token>,
}

pub fn runs(math: &Math, decimals: usize) -> Vec<Run> {
    let mut runs = vec![Run { parts: Binding::List, tokens: Vec::new() }];
    extend(&mut runs, math, decimals);
    runs
}

fn extend(runs: &mut Vec<Run>, math: &Math, decimals: usize) {
    let push = |runs: &mut Vec<Run>, token| {
        runs.last_mut().into_iter().for_each(|run| run.tokens.push(Token::clone(token)))
    };
    let width = breadth(math, decimals);
    match math {
        Math::Row(binding, items)
            if *binding < Binding::Sum
                || width > if *binding == Binding::Sum { SHORT } else { TOO_WIDE } =>
        {
            // A comma parts less than the relation that its list stands in.
            let parts = if items.contains(&Math::Operator(Operator::Comma)) {
                Binding::Sum
            } else {
                *binding
            };
            let fresh = || Run { parts, tokens: Vec::new() };
            for item in items {
                let (breaks_before, breaks_after) = match item {
                    Math::Operator(Operator::Gap) => (false, true),
                    Math::Operator(Operator::Comma) => (false, width > SHORT),
                    Math::Operator(Operator::Dots) => (false, false),
                    Math::Operator(_) => (*binding <= Binding::Sum, false),
                    _ => (false, false),
                };
                runs.extend(breaks_before.then(fresh));
                extend(runs, item, decimals);
                runs.extend(breaks_after.then(fresh));
            }
        }
        Math::Fraction(top, bottom) if width > TOO_WIDE => {
            extend(runs, &on_one_line(top, bottom), decimals)
        }
        Math::Root(inside) | Math::Brackets(inside) if width > TOO_WIDE => {
            if matches!(math, Math::Root(_)) {
                push(runs, &Token::RootSign);
            }
            push(runs, &Token::Open);
            extend(runs, inside, decimals);
            push(runs, &Token::Close);
        }
        _ => push(runs, &Token::Whole(math.clone())),
    }
}

/// Roughly how many characters wide it is when set.
pub fn breadth(math: &Math, decimals: usize) -> usize {
    let across = |items: &[Math], gap: usize| {
        items.iter().map(|item| breadth(item, decimals) + gap).sum::<usize>()
    };
    match math {
        Math::Row(_, items) => across(items, 0),
        Math::Grid(rows) => rows.iter().map(|row| across(row, 2)).max().unwrap_or(0),
        Math::Fraction(top, bottom) => breadth(top, decimals).max(breadth(bottom, decimals)),
        _ => linear(math, decimals).chars().count(),
    }
}
