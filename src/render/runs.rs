//! Where a long equation may break, for the formats that cannot measure it themselves.

use crate::document::linear::{linear, on_one_line};
use crate::document::math::{Binding, Operator};
use crate::document::{Entry, Math, Table};
use crate::lists::CollectVec;

/// Sums and lists up to this part of the widest run stay together.
const SHORT: f64 = 0.77;
/// The most characters in a name such as S₁₂ or MSE.
const NAME: usize = 4;

#[derive(Clone)]
pub enum Atom {
    Whole(Math),
    RootSign,
    Open,
    Close,
}

/// Tokens that stay on one line.
pub struct Run {
    /// What a break before it would part. The looser that is, the better the place to break.
    pub parts: Binding,
    pub tokens: Vec<Atom>,
}

/// Whatever is wider than `widest` characters is opened up, so that what is inside can break.
pub fn runs(math: &Math, widest: usize, decimals: usize) -> Vec<Run> {
    let mut runs = vec![Run { parts: Binding::List, tokens: Vec::new() }];
    extend(&mut runs, math, widest, decimals);
    runs
}

fn extend(runs: &mut Vec<Run>, math: &Math, widest: usize, decimals: usize) {
    let push = |runs: &mut Vec<Run>, token| {
        runs.last_mut().into_iter().for_each(|run| run.tokens.push(Atom::clone(token)))
    };
    let width = breadth(math, decimals);
    let is_short = width as f64 <= SHORT * widest as f64;
    match math {
        Math::Row(binding, items)
            if *binding < Binding::Sum
                || (*binding == Binding::Sum && !is_short)
                || width > widest
                || items.iter().any(|item| matches!(item, Math::Grid(_))) =>
        {
            // A comma parts less than the relation that its list stands in.
            let parts = if items.contains(&Math::Operator(Operator::Comma)) {
                Binding::Sum
            } else {
                *binding
            };
            let fresh = || Run { parts, tokens: Vec::new() };
            // The name of what is being worked out stays with its first equals sign.
            let starts_with_name =
                *binding == Binding::Relation && breadth(&items[0], decimals) <= NAME;
            for (i, item) in items.iter().enumerate() {
                let (breaks_before, breaks_after) = match item {
                    Math::Operator(Operator::Gap) => (false, true),
                    Math::Operator(Operator::Comma) => (false, !is_short),
                    Math::Operator(Operator::Dots) => (false, false),
                    Math::Operator(_) if i == 1 && starts_with_name => (false, false),
                    Math::Operator(Operator::Beside | Operator::Dot) => {
                        (width > widest && breadth(&items[i - 1], decimals) > NAME, false)
                    }
                    Math::Operator(_) => (*binding <= Binding::Sum, false),
                    _ => (false, false),
                };
                runs.extend(breaks_before.then(fresh));
                // Factors that may land on different lines need a sign between them.
                let needs_dot = breaks_before && *item == Math::Operator(Operator::Beside);
                let item = if needs_dot { &Math::Operator(Operator::Dot) } else { item };
                extend(runs, item, widest, decimals);
                runs.extend(breaks_after.then(fresh));
            }
        }
        Math::Fraction(top, bottom) if width > widest => {
            extend(runs, &on_one_line(top, bottom), widest, decimals)
        }
        Math::Root(inside) | Math::Brackets(inside) if width > widest => {
            if matches!(math, Math::Root(_)) {
                push(runs, &Atom::RootSign);
            }
            push(runs, &Atom::Open);
            extend(runs, inside, widest, decimals);
            push(runs, &Atom::Close);
        }
        _ => push(runs, &Atom::Whole(math.clone())),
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

/// A matrix as a table, which can break between rows and between columns. Those after a gap are
/// counted from the end, since the size of the gap is not known here.
pub fn numbered_table(rows: &[Vec<Math>]) -> Table {
    let numbers = |cells: Vec<&Math>, gap: Operator| {
        let known = cells.iter().take_while(|cell| ***cell != Math::Operator(gap)).count();
        let count = cells.len();
        (0..count).map(move |k| match count - 1 - k {
            _ if k < known => (k + 1).to_string(),
            _ if k == known => "…".into(),
            0 => "last".into(),
            from_end => format!("last − {from_end}"),
        })
    };
    let across = numbers(rows[0].iter().collect_vec(), Operator::Dots);
    let down = numbers(rows.iter().map(|row| &row[0]).collect_vec(), Operator::DotsDown);
    let row = |(number, row): (String, &Vec<Math>)| {
        [number.into()].into_iter().chain(row.iter().cloned().map(Entry::from)).collect_vec()
    };
    Table::new([String::new()].into_iter().chain(across), down.zip(rows).map(row))
}
