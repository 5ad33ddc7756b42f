//! Scores, and the data rebuilt from them.

use super::variance;
use crate::document::math::{column, sum, symbol, word};
use crate::document::{Block, Entry, Math, Number, Step, Table, blocks, entries, text};
use crate::linalg::exact::Surd;
use crate::linalg::vector::{dot, largest};
use crate::linalg::{Fraction, Matrix};
use crate::pca::stages;
use crate::words::{spelled, subscripted};
use crate::working::Detail;
use crate::working::notation::{
    Names, Shown, component, entry_of, fraction, indexed, percent, surd, weight, with_decimal,
};
use crate::working::study::Study;

pub fn scores(study: &Study, kept: usize) -> Step {
    let why = text!(
        "A row's score is its position along a component: its row of Z multiplied by the unit \
         eigenvector. The scores on a component have mean 0, and their variance is its eigenvalue."
    );
    Step::new("Project onto the components", blocks![why]).then(score_working(study, kept))
}

/// The projection on the first eigenvector in fractions, where that vector has whole entries:
/// Zv, and v·v. The scores are Zv/√(v·v).
fn exact_projection(study: &Study) -> Option<(Matrix<Fraction>, Matrix<Fraction>, Fraction)> {
    let direction =
        Matrix::from_row(study.spectrum().whole_direction(0)?).map(|&entry| Fraction::whole(entry));
    let along = stages::project(&study.exact.as_ref()?.centred, &direction);
    let squares = dot(direction.cells(), direction.cells());
    Some((direction, along, squares))
}

pub fn score_working(study: &Study, kept: usize) -> Vec<Block> {
    let (rows, columns, u) = (study.shown_rows(), study.shown_columns(), study.pca.eigen.vector(0));
    let products =
        sum(columns.each(|j| Math::from(study.analysed_rows(&[0])[(0, j)]).dot(weight(u[j]))));
    let first = entry_of("y", 0, 0).equals(products).equals(study.score(0, 0));
    let formula = indexed("y", 0).equals(symbol("Z") * indexed("u", 0));
    let table = || {
        study.by_row(&Shown::columns(kept, study.manner.detail), &component, |i, k| {
            study.score(i, k).into()
        })
    };
    if !study.shows_all_arithmetic() || study.rows() > 12 {
        return blocks![formula, first, table()];
    }
    let decimals = column(rows.each(|i| study.score(i, 0).into()));
    let z = rows.grid(&columns, |i, j| study.analysed(i, j));
    let exact = exact_projection(study).and_then(|(direction, along, squares)| {
        let one = Fraction::whole(1);
        let score =
            |&along: &Fraction| Surd::new(Fraction::whole(0), along, one / squares).map(surd);
        let vector = column(direction.cells().iter().map(score).collect::<Option<Vec<_>>>()?);
        Some((vector, column(along.cells().iter().map(score).collect::<Option<Vec<_>>>()?)))
    });
    let whole_column = match exact {
        Some((vector, scores)) => formula.equals(z * vector).equals(scores).nearly(decimals),
        None => formula.equals(z * column(u.iter().map(|&entry| weight(entry)))).equals(decimals),
    };
    blocks![first, whole_column].into_iter().chain((kept > 1).then(|| table().into())).collect()
}

pub fn reconstruction(study: &Study, kept: usize) -> Step {
    let units = if study.pca.settings.standardises() {
        "Multiplying by s and adding the means"
    } else {
        "Adding the means"
    };
    let why = text!(
        "To see what is lost by keeping {}, rebuild each row from its scores alone: multiply each \
         score by its eigenvector and add up. {} would return it to the data's own units.",
        spelled(kept, "component"),
        units
    );
    let error = text!(
        "The mean squared error (MSE) over all cells measures the loss. It equals the variance \
         that was dropped, per cell, so it can be read off the eigenvalues for any number K of \
         components."
    );
    let step = Step::new("Reconstruct", blocks![why])
        .then(rebuilt(study, kept))
        .then(blocks![error, mse(study, kept)]);
    step.then((study.variables() > 2).then(|| error_table(study)))
}

/// All of Ẑ or, for a larger table, its first row under the original.
pub fn rebuilt(study: &Study, kept: usize) -> Vec<Block> {
    let vectors = study.pca.leading(kept);
    let (rows, columns) = (study.shown_rows(), study.shown_columns());
    let exact = exact_projection(study).filter(|_| kept == 1).map(|(direction, along, squares)| {
        stages::reconstruct(&along.map(|&along| along / squares), &direction)
    });
    let row = |i: usize| -> Vec<Math> {
        let z = study.analysed_rows(&[i]);
        let decimals = stages::reconstruct(&stages::project(&z, &vectors), &vectors);
        let spread = |j: usize| study.pca.variances[j].sqrt().min(largest(z.cells()));
        columns.each(|j| {
            exact.as_ref().map_or_else(
                || Number::beside(decimals[(0, j)], 4.0 * spread(j)).into(),
                |exact| fraction(exact[(i, j)]),
            )
        })
    };
    let terms = Shown::columns(kept, study.manner.detail)
        .each(|k| indexed("y", k) * symbol(subscripted("u", k) + "ᵀ"));
    let formula = symbol("Ẑ").equals(sum(terms));
    if study.shows_all_arithmetic() || study.manner.detail == Detail::Full {
        return blocks![formula.equals(Math::Grid(rows.each_row(&columns, row)))];
    }
    let names = Names {
        corner: "Row 1",
        row: &|i| ["of Z", "of Ẑ"][i].into(),
        column: &|j| study.table.columns[j].clone(),
    };
    let mut table =
        Shown::rows(2, Detail::Full).table(&columns, names, |_, j| study.analysed(0, j));
    table.rows[1].splice(1.., row(0).into_iter().map(Entry::from));
    blocks![formula, table]
}

pub fn mse(study: &Study, kept: usize) -> Block {
    let (n, p, divisor) = (study.rows(), study.variables(), study.pca.settings.divisor);
    let values = &study.eigenvalues;
    let dropped = Shown::columns(p - kept, study.manner.detail).each(|k| values[kept + k].into());
    let spectrum = study.spectrum();
    let rationals =
        (0..spectrum.size()).map(|k| spectrum.rational_eigenvalue(k)).collect::<Option<Vec<_>>>();
    let exact =
        rationals.map(|values| fraction(stages::mse_from_eigenvalues(&values, kept, n, divisor)));
    let formula = word("MSE").equals(
        word("divisor").dot(word("sum of dropped eigenvalues")) / (symbol("n") * symbol("p")),
    );
    let numbers = Math::from(divisor.of(n)).dot(sum(dropped)) / Math::from(n).dot(p);
    with_decimal(
        formula.equals(numbers),
        exact,
        stages::mse_from_eigenvalues(values, kept, n, divisor),
    )
    .into()
}

pub fn error_table(study: &Study) -> Table {
    let cumulative = stages::cumulative(&study.shares());
    let error = |kept| {
        stages::mse_from_eigenvalues(
            &study.eigenvalues,
            kept,
            study.rows(),
            study.pca.settings.divisor,
        )
    };
    Table::new(
        ["K", "Variance kept", "MSE"],
        (1..=variance::listed(study))
            .map(|kept| entries![kept, percent(cumulative[kept - 1]), error(kept)]),
    )
}
