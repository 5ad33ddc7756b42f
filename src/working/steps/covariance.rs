//! From the prepared table to the matrix whose eigenvectors are wanted.

use crate::document::math::{side_by_side, sum, symbol};
use crate::document::{Block, Math, Words, blocks};
use crate::lists::CollectVec;
use crate::pca::Divisor;
use crate::working::study::Study;
use crate::working::typeset::{Names, entry_of, product};

pub fn divisor_symbol(study: &Study) -> Math {
    match study.pca.settings.divisor {
        Divisor::NMinusOne => symbol("n") - 1,
        Divisor::N => symbol("n"),
    }
}

fn products(study: &Study, j: usize, k: usize) -> Math {
    let term = |i| {
        if j == k {
            study.analysed(i, j).squared()
        } else {
            study.analysed(i, j).dot(study.analysed(i, k))
        }
    };
    sum(study.shown_rows().each(term))
}

/// One entry of C, straight from two columns.
pub fn entry(study: &Study, j: usize, k: usize) -> Math {
    entry_of("C", j, k)
        .equals(products(study, j, k) / study.divisor())
        .equals(study.spectrum().entry(j, k))
}

pub fn scatter(study: &Study) -> Vec<Block> {
    let (rows, columns, p) = (study.shown_rows(), study.shown_columns(), study.variables());
    let formula = symbol("S").equals(symbol("Zᵀ") * symbol("Z"));
    let worked = |(j, k): (usize, usize)| {
        Block::from(entry_of("S", j, k).equals(products(study, j, k)).equals(study.scatter(j, k)))
    };
    if !study.shows_all_arithmetic() {
        return blocks![formula, worked((0, 1.min(p - 1)))];
    }
    let factors = columns.grid(&rows, |j, i| study.analysed(i, j))
        * rows.grid(&columns, |i, j| study.analysed(i, j));
    let pairs = (0..p).flat_map(|j| (j..p).map(move |k| (j, k)));
    [formula.equals(factors).into()].into_iter().chain(pairs.map(worked)).collect_vec()
}

pub fn averaged(study: &Study) -> Vec<Block> {
    let (spectrum, shown) = (study.spectrum(), study.shown_columns());
    let count = study.divisor();
    let formula = symbol("C").equals(symbol("S") / divisor_symbol(study));
    if study.shows_all_arithmetic() && study.variables() <= 3 {
        let sums = shown.grid(&shown, |i, j| study.scatter(i, j));
        let worked = formula.equals((Math::from(1) / count) * sums).equals(spectrum.grid());
        return blocks![if spectrum.grid() == spectrum.decimal_grid() || is_whole(study) {
            worked
        } else {
            worked.nearly(spectrum.decimal_grid())
        }];
    }
    let k = 1.min(study.variables() - 1);
    let worked =
        entry_of("C", 0, k).equals(study.scatter(0, k) / count).equals(spectrum.entry(0, k));
    let name = |j: usize| study.name(j);
    let table = shown.table(
        &shown,
        Names { corner: Words::marked("$C$"), row: &name, column: &name },
        |i, j| spectrum.entry(i, j),
    );
    blocks![side_by_side([formula, worked]), table]
}

fn is_whole(study: &Study) -> bool {
    study.pca.solved.cells().iter().all(|cell| (cell - cell.round()).abs() < 1e-12)
}

/// For a table wider than tall.
pub fn gram(study: &Study) -> Vec<Block> {
    let spectrum = study.spectrum();
    let products =
        sum(study.shown_columns().each(|j| study.analysed(0, j).dot(study.analysed(1, j))));
    blocks![
        entry_of("G", 0, 1).equals(products.over(study.divisor())).equals(spectrum.entry(0, 1)),
        symbol("G").equals(product("Z Zᵀ") / divisor_symbol(study)).equals(spectrum.grid()),
    ]
}
