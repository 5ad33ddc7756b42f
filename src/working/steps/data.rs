//! The table, its means, and putting its columns on one footing.

use crate::document::math::{root, side_by_side, sum, symbol, tuple};
use crate::document::{Block, Math, Step, blocks, text};
use crate::pca::Divisor;
use crate::words::counted;
use crate::working::notation::{Names, Shown, entry_of, indexed, with_decimal};
use crate::working::study::Study;

pub fn table(study: &Study) -> Step {
    let (n, p) = (study.rows(), study.variables());
    let why = text!(
        "Each row of the data X is one observation, and each column one variable: here n = {} and \
         p = {}. PCA looks for new axes, at right angles to each other, along which the rows are \
         most spread out.",
        n,
        p
    );
    let cut = !study.shown_rows().is_all() || !study.shown_columns().is_all();
    let omission = cut.then(|| {
        text!(
            "Only the corners of this and later matrices are shown, out of {} and {}, with one \
             worked entry for each. `--full` shows everything.",
            counted(n, "row"),
            counted(p, "column")
        )
    });
    Step::new("The data", blocks![why, study.like_the_data(|i, j| study.datum(i, j))])
        .then(omission)
        .then(study.why_not_exact())
}

pub fn centre(study: &Study) -> Step {
    let why = text!(
        "Spread is measured from the middle of the data. So find the mean of each column and \
         subtract it, which slides the points until their centre is at the origin."
    );
    let formula = symbol("zᵢⱼ").equals(symbol("xᵢⱼ") - symbol("mⱼ"));
    Step::new("Centre the data", blocks![why])
        .then(means(study))
        .then([formula])
        .then(centred(study))
}

pub fn means(study: &Study) -> Vec<Block> {
    let worked = |j: usize| {
        let total = sum(study.shown_rows().each(|i| study.datum(i, j)));
        Block::from(with_decimal(
            indexed("m", j).equals(total / study.rows()),
            study.exact_mean(j),
            study.decimal_mean(j),
        ))
    };
    match study.shows_all_arithmetic() {
        true => (0..study.variables()).map(worked).collect(),
        false => blocks![
            worked(0),
            symbol("m").equals(tuple(study.shown_columns().each(|j| study.mean(j))))
        ],
    }
}

pub fn centred(study: &Study) -> Vec<Block> {
    let (rows, columns) = (study.shown_rows(), study.shown_columns());
    let difference = |i, j| study.datum(i, j) - study.mean(j);
    let result = || rows.grid(&columns, |i, j| study.centred(i, j));
    let first = || entry_of("z", 0, 0).equals(difference(0, 0)).equals(study.centred(0, 0));
    match study.shows_all_arithmetic() {
        true => blocks![symbol("Z").equals(rows.grid(&columns, difference)).equals(result())],
        false => blocks![first(), symbol("Z").equals(result())],
    }
}

pub fn standardise(study: &Study, divisor: Divisor) -> Step {
    let why = text!(
        "Variance depends on units, so a column of large numbers would drown the rest. Dividing \
         each centred column by its standard deviation s (here with divisor {}) gives all the \
         same spread. From now on Z is this standardised table.",
        divisor.to_string()
    );
    let spread = |j: usize| {
        let squares = sum(study.shown_rows().each(|i| study.centred(i, j).squared()));
        indexed("s", j)
            .equals(root(squares.over(divisor.of(study.rows()))))
            .equals(study.pca.scales[j])
    };
    let worked = if study.shows_all_arithmetic() { study.variables() } else { 1 };
    let formula = symbol("zᵢⱼ").equals((symbol("xᵢⱼ") - symbol("mⱼ")) / symbol("sⱼ"));
    let first = entry_of("z", 0, 0)
        .equals((study.datum(0, 0) - study.decimal_mean(0)) / study.pca.scales[0])
        .equals(study.analysed(0, 0));
    let names = Names {
        corner: "",
        row: &|i| ["Mean m", "Std dev s"][i].into(),
        column: &|j| study.table.columns[j].clone(),
    };
    let summary =
        Shown::rows(2, study.manner.detail).table(&study.shown_columns(), names, |i, j| match i {
            0 => study.decimal_mean(j),
            _ => Math::from(study.pca.scales[j]),
        });
    Step::new("Standardise", blocks![why]).then((0..worked).map(spread)).then(blocks![
        summary,
        side_by_side([formula, first]),
        study.like_the_data(|i, j| study.analysed(i, j))
    ])
}
