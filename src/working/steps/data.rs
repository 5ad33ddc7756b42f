//! The table, its means, and putting its columns on one footing.

use crate::document::math::{root, sum, symbol, tuple};
use crate::document::{Block, Math, Number, Words, blocks};
use crate::input::Given;
use crate::lists::CollectVec;
use crate::pca::Divisor;
use crate::working::WorkingStyle;
use crate::working::study::Study;
use crate::working::typeset::{Names, Shown, entry_of, indexed, with_decimal};

/// The mean of column `j`, worked out.
pub fn mean(study: &Study, j: usize) -> Math {
    let total = sum(study.shown_rows().each(|i| study.datum(i, j)));
    let formula = indexed("m", j).equals(total / study.rows());
    with_decimal(formula, study.exact_mean(j), study.decimal_mean(j))
}

pub fn means(study: &Study) -> Vec<Block> {
    if study.shows_all_arithmetic() {
        return (0..study.variables()).map(|j| mean(study, j).into()).collect_vec();
    }
    let all = tuple(study.shown_columns().each(|j| study.mean(j)));
    blocks![mean(study, 0), symbol("m").equals(all)]
}

pub fn first_centred(study: &Study) -> Math {
    entry_of("Z", 0, 0).equals(study.datum(0, 0) - study.mean(0)).equals(study.centred(0, 0))
}

pub fn centred(study: &Study) -> Vec<Block> {
    let (rows, columns) = (study.shown_rows(), study.shown_columns());
    let difference = |i, j| study.datum(i, j) - study.mean(j);
    let result = || rows.grid(&columns, |i, j| study.centred(i, j));
    if study.shows_all_arithmetic() {
        blocks![symbol("Z").equals(rows.grid(&columns, difference)).equals(result())]
    } else {
        blocks![first_centred(study), symbol("Z").equals(result())]
    }
}

/// A worksheet's own matrix, with the names of its variables if it has any.
pub fn given_matrix(given: &Given, style: WorkingStyle) -> Block {
    let (shown, name) =
        (Shown::columns(given.variables(), style.detail), |j: usize| Words::from(&given.names[j]));
    let entry = |i, j| Number::given(given.numbers()[(i, j)]).into();
    if given.names.is_empty() {
        return symbol("C").equals(shown.grid(&shown, entry)).into();
    }
    shown
        .table(&shown, Names { corner: Words::marked("$C$"), row: &name, column: &name }, entry)
        .into()
}

pub fn spreads(study: &Study, divisor: Divisor) -> Vec<Block> {
    let spread = |j: usize| {
        let squares = sum(study.shown_rows().each(|i| study.centred(i, j).squared()));
        let formula = indexed("s", j).equals(root(squares.over(divisor.of(study.rows()))));
        Block::from(formula.equals(study.pca.scales[j]))
    };
    let worked = if study.shows_all_arithmetic() { study.variables() } else { 1 };
    let names = Names {
        corner: "".into(),
        row: &|i| Words::marked(["Mean $m$", "Std dev $s$"][i]),
        column: &|j| study.name(j),
    };
    let summary =
        Shown::rows(2, study.style.detail).table(&study.shown_columns(), names, |i, j| match i {
            0 => study.decimal_mean(j),
            _ => Math::from(study.pca.scales[j]),
        });
    [(0..worked).map(spread).collect_vec(), blocks![summary]].concat()
}

pub fn divided(study: &Study) -> Vec<Block> {
    let first = ((entry_of("X", 0, 0) - indexed("m", 0)) / indexed("s", 0))
        .equals((study.datum(0, 0) - study.decimal_mean(0)) / study.pca.scales[0])
        .equals(study.analysed(0, 0));
    blocks![first, study.like_the_data(|i, j| study.analysed(i, j))]
}
