//! Mathematics within a line.

use crate::document::Math;
use crate::document::math::Operator;
use crate::lists::CollectVec;
use crate::render::runs::{Atom, Run, breadth, runs};
use crate::render::tex;

/// How many characters may stay together in running text.
const WIDEST_IN_TEXT: usize = 24;

pub fn inline(math: &Math, decimals: usize) -> String {
    if breadth(math, decimals) <= WIDEST_IN_TEXT {
        return format!("${{{}}}$", tex::inline(math, decimals));
    }
    let set = |run: &Run| format!("\\fit{{\\linewidth}}{{${}$}}", joined(&run.tokens, decimals));
    let runs = runs(math, WIDEST_IN_TEXT, decimals);
    runs.iter().map(set).collect_vec().join("\\allowbreak")
}

pub fn joined(tokens: &[Atom], decimals: usize) -> String {
    let token = |token: &Atom| match token {
        Atom::Whole(Math::Operator(Operator::Beside)) => "\\,".into(),
        Atom::Whole(part) => tex::inline(part, decimals),
        Atom::RootSign => "\\surd".into(),
        Atom::Open => "(".into(),
        Atom::Close => ")".into(),
    };
    let tex: String = tokens.iter().map(token).collect();
    // An operator keeps its spacing only if something stands on each side of it.
    let is_infix = |token: Option<&Atom>| match token {
        Some(Atom::Whole(Math::Operator(operator))) => *operator != Operator::Negate,
        _ => false,
    };
    let [before, after] =
        [tokens.first(), tokens.last()].map(|end| if is_infix(end) { "{}" } else { "" });
    format!("{before}{}{after}", tex.trim())
}
