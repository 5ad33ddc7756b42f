//! From the prepared table to the matrix whose eigenvectors are wanted.

use super::code;
use crate::document::math::{brackets, side_by_side, sum, symbol};
use crate::document::{Block, Math, Step, blocks, text};
use crate::pca::Divisor;
use crate::working::plots;
use crate::working::study::Study;
use crate::working::typeset::{Names, entry_of};

pub fn divisor_symbol(study: &Study) -> Math {
    match study.pca.settings.divisor {
        Divisor::NMinusOne => symbol("n") - 1,
        Divisor::N => symbol("n"),
    }
}

pub fn covariance(study: &Study) -> Step {
    let why = text!(
        "Do two variables rise and fall together? Multiply their columns of Z row by row, and add \
         up. A row adds to the sum if both entries are above their means, or both below. If one is \
         above and one below, it takes away."
    );
    let all_pairs = text!(
        "Zᵀ, the **transpose**, is Z with its columns written as rows. So ZᵀZ holds that sum for \
         every pair of columns. It is the **scatter matrix** S, and S₁₂ is its entry in row 1, \
         column 2."
    );
    let averaging = text!(
        "More rows make bigger sums, so divide by {}. That gives the **covariance matrix** C. Its \
         **diagonal**, from top left to bottom right, holds each variable's **variance**: its \
         spread about its mean. The other entries are **covariances**, positive where two \
         variables rise together.",
        study.pca.settings.divisor.to_string()
    );
    Step::new("The covariance matrix", blocks![why, all_pairs])
        .then(scatter(study))
        .then([averaging])
        .then(averaged(study))
        .then(code::covariance(study))
        .then(plots::heat_map(study))
}

pub fn scatter(study: &Study) -> Vec<Block> {
    let (rows, columns, p) = (study.shown_rows(), study.shown_columns(), study.variables());
    let product = symbol("S").equals(symbol("Zᵀ") * symbol("Z"));
    let worked = |(j, k): (usize, usize)| {
        let term = |i| {
            if j == k {
                study.analysed(i, j).squared()
            } else {
                study.analysed(i, j).dot(study.analysed(i, k))
            }
        };
        Block::from(entry_of("S", j, k).equals(sum(rows.each(term))).equals(study.scatter(j, k)))
    };
    if !study.shows_all_arithmetic() {
        return blocks![product, worked((0, 1.min(p - 1)))];
    }
    let factors = columns.grid(&rows, |j, i| study.analysed(i, j))
        * rows.grid(&columns, |i, j| study.analysed(i, j));
    let pairs = (0..p).flat_map(|j| (j..p).map(move |k| (j, k)));
    [product.equals(factors).into()].into_iter().chain(pairs.map(worked)).collect()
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
    let name = |j: usize| study.table.columns[j].clone();
    let table = shown.table(&shown, Names { corner: "C", row: &name, column: &name }, |i, j| {
        spectrum.entry(i, j)
    });
    blocks![side_by_side([formula, worked]), table]
}

fn is_whole(study: &Study) -> bool {
    study.pca.solved.cells().iter().all(|cell| (cell - cell.round()).abs() < 1e-12)
}

/// For a table wider than tall.
pub fn gram(study: &Study) -> Step {
    let (n, p) = (study.rows(), study.variables());
    let why = text!(
        "The covariance of {p} columns would be {p} × {p}, yet {n} centred rows can span at most \
         {rank} directions. So use the Gram matrix G, which multiplies pairs of rows instead of \
         pairs of columns, and is only {n} × {n}.",
        p,
        n,
        rank = n - 1
    );
    let (z, transposed) = (|| symbol("Z"), || symbol("Zᵀ"));
    let spectrum = study.spectrum();
    let products =
        sum(study.shown_columns().each(|j| study.analysed(0, j).dot(study.analysed(1, j))));
    let (w, lambda) = (|| symbol("w"), || symbol("λ"));
    let image = || brackets(transposed() * w());
    Step::new(
        "The Gram matrix",
        blocks![
            why,
            entry_of("G", 0, 1)
                .equals(products.over(study.pca.settings.divisor.of(n)))
                .equals(spectrum.entry(0, 1)),
            symbol("G").equals(z() * transposed() / divisor_symbol(study)).equals(spectrum.grid()),
            text!(
                "The components are the eigenvectors of the covariance C: the vectors that C only \
                 stretches, each by its eigenvalue λ. If w is an eigenvector of G, multiplying its \
                 equation by Zᵀ gives one for C, with the same λ:"
            ),
            (symbol("G") * w())
                .equals(lambda() * w())
                .gives((symbol("C") * image()).equals(lambda() * image())),
            text!(
                "So each component is Zᵀw, scaled to length 1. Every other eigenvalue of C is zero."
            ),
        ],
    )
    .then(code::gram(study))
}
