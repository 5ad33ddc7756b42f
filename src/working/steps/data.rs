//! The table, its means, and putting its columns on one footing.

use super::code;
use crate::document::math::{root, sum, symbol, tuple};
use crate::document::{Block, Math, Number, Step, Text, blocks, text};
use crate::input::Given;
use crate::pca::Divisor;
use crate::words::counted;
use crate::working::WorkingStyle;
use crate::working::numpy::CodeCell;
use crate::working::study::Study;
use crate::working::typeset::{Names, Shown, entry_of, indexed, with_decimal};

pub fn table(study: &Study) -> Step {
    let why = text!(
        "PCA looks for the directions in which a table's rows are most spread out, so that a few \
         numbers can stand for each row."
    );
    Step::new("The data", blocks![why]).then(listing(study)).then(code::table(study))
}

/// The table, with the symbols for it and for its size.
pub fn listing(study: &Study) -> Vec<Block> {
    let (n, p) = (study.rows(), study.variables());
    let symbols = text!(
        "The data X has a row for each observation and a column for each variable: n = {rows} and \
         p = {columns}.",
        rows = counted(n, "row"),
        columns = counted(p, "column")
    );
    let mut listing = blocks![symbols, study.like_the_data(|i, j| study.datum(i, j))];
    if !study.shown_rows().is_all() || !study.shown_columns().is_all() {
        listing.extend(blocks![text!(
            "Only the corners of this and later matrices are shown, with one worked entry for \
             each. `--full` shows everything."
        )]);
    }
    listing.extend(study.why_not_exact());
    listing
}

pub fn centre(study: &Study) -> Step {
    let why = text!(
        "Spread is measured from the middle of the data, so first find the middle: the mean m of \
         each column."
    );
    let subtracting = text!(
        "Subtract each column's mean from its entries. That slides the points, all together, until \
         their middle is at the origin. The result is the **centred** data Z, and each of its \
         columns adds up to 0."
    );
    Step::new("Centre the data", blocks![why])
        .then(means(study))
        .then([subtracting])
        .then(centred(study))
        .then(code::centre(study))
}

/// The mean of column `j`, worked out.
pub fn mean(study: &Study, j: usize) -> Math {
    let total = sum(study.shown_rows().each(|i| study.datum(i, j)));
    let formula = indexed("m", j).equals(total / study.rows());
    with_decimal(formula, study.exact_mean(j), study.decimal_mean(j))
}

pub fn means(study: &Study) -> Vec<Block> {
    if study.shows_all_arithmetic() {
        return (0..study.variables()).map(|j| mean(study, j).into()).collect();
    }
    let all = tuple(study.shown_columns().each(|j| study.mean(j)));
    blocks![mean(study, 0), symbol("m").equals(all)]
}

pub fn centred(study: &Study) -> Vec<Block> {
    let (rows, columns) = (study.shown_rows(), study.shown_columns());
    let difference = |i, j| study.datum(i, j) - study.mean(j);
    let result = || rows.grid(&columns, |i, j| study.centred(i, j));
    let first = || entry_of("Z", 0, 0).equals(difference(0, 0)).equals(study.centred(0, 0));
    if study.shows_all_arithmetic() {
        blocks![symbol("Z").equals(rows.grid(&columns, difference)).equals(result())]
    } else {
        blocks![first(), symbol("Z").equals(result())]
    }
}

/// For a question that asks for no centring.
pub fn uncentred(study: &Study) -> Step {
    let why = text!(
        "The question asks for no centring, so the table Z that we analyse is X itself. Every line \
         then passes through the origin. Wherever the steps below speak of the mean or of \
         variance, they measure from 0 instead."
    );
    Step::new("No centring", blocks![why]).then(CodeCell::new(study.style, &["m = 0", "Z = X"]))
}

/// A worksheet's own matrix, with the names of its variables if it has any.
pub fn given_matrix(given: &Given, style: WorkingStyle) -> Block {
    let (shown, name) =
        (Shown::columns(given.variables(), style.detail), |j: usize| given.names[j].clone());
    let entry = |i, j| Number::given(given.numbers()[(i, j)]).into();
    if given.names.is_empty() {
        return symbol("C").equals(shown.grid(&shown, entry)).into();
    }
    shown.table(&shown, Names { corner: "C", row: &name, column: &name }, entry).into()
}

pub fn standardise(study: &Study, divisor: Divisor) -> Step {
    Step::new("Standardise", blocks![why_standardise()]).then(standardising(study, divisor))
}

pub fn standardising(study: &Study, divisor: Divisor) -> Vec<Block> {
    let onward = text!("From here on, Z is this standardised table.");
    let working = [spreads(study, divisor), divided(study), blocks![onward]].concat();
    code::standardise(study, divisor).after(working)
}

pub fn why_standardise() -> Text {
    text!(
        "Spread depends on units, so a column of large numbers would drown the rest. To give every \
         column an equal say, measure each against its own spread."
    )
}

pub fn spreads(study: &Study, divisor: Divisor) -> Vec<Block> {
    let measuring = text!(
        "A column's **standard deviation** s is its typical distance from its mean m: square the \
         distances, add them, divide by {} and take the root.",
        divisor.to_string()
    );
    let spread = |j: usize| {
        let squares = sum(study.shown_rows().each(|i| study.centred(i, j).squared()));
        let formula = indexed("s", j).equals(root(squares.over(divisor.of(study.rows()))));
        Block::from(formula.equals(study.pca.scales[j]))
    };
    let worked = if study.shows_all_arithmetic() { study.variables() } else { 1 };
    let names = Names {
        corner: "",
        row: &|i| ["Mean m", "Std dev s"][i].into(),
        column: &|j| study.table.columns[j].clone(),
    };
    let summary =
        Shown::rows(2, study.style.detail).table(&study.shown_columns(), names, |i, j| match i {
            0 => study.decimal_mean(j),
            _ => Math::from(study.pca.scales[j]),
        });
    [blocks![measuring], (0..worked).map(spread).collect(), blocks![summary]].concat()
}

pub fn divided(study: &Study) -> Vec<Block> {
    let dividing = text!(
        "To **standardise** an entry, divide its distance from its column's mean by that column's \
         s. In row 1, column 1:"
    );
    let first = ((entry_of("X", 0, 0) - indexed("m", 0)) / indexed("s", 0))
        .equals((study.datum(0, 0) - study.decimal_mean(0)) / study.pca.scales[0])
        .equals(study.analysed(0, 0));
    blocks![dividing, first, study.like_the_data(|i, j| study.analysed(i, j))]
}
