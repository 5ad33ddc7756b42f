//! Scores, and the data rebuilt from them.

use super::covariance;
use crate::document::math::{column, sum, symbol, word};
use crate::document::{Block, Math, Number, Table, Words, blocks, entries};
use crate::linalg::exact::Surd;
use crate::linalg::vector::{dot, largest};
use crate::linalg::{Fraction, Matrix};
use crate::lists::CollectVec;
use crate::pca::stages;
use crate::words::subscripted;
use crate::working::Detail;
use crate::working::study::Study;
use crate::working::typeset::{
    Names, Shown, component, entry_of, fraction, indexed, percent, surd, weight, with_decimal,
};

pub fn first_score(study: &Study) -> Math {
    let (z, u) = (study.analysed_rows(&[0]), study.pca.eigen.vector(0));
    let products = sum(study.shown_columns().each(|j| Math::from(z[(0, j)]).dot(weight(u[j]))));
    entry_of("Y", 0, 0).equals(products).equals(study.score(0, 0))
}

/// The variance of the scores on PC1, if the table is small enough to write out.
pub fn variance_of_scores(study: &Study) -> Option<Math> {
    if !study.shows_all_arithmetic() {
        return None;
    }
    let squares = sum(study.shown_rows().each(|i| Math::from(study.score(i, 0)).squared()));
    let total: f64 = (0..study.rows()).map(|i| study.score(i, 0).powi(2)).sum();
    let count = study.divisor();
    Some((squares / count).equals(total / count as f64).equals(indexed("λ", 0)))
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
    let formula = indexed("y", 0).equals(symbol("Z") * indexed("u", 0));
    let table = || {
        study.by_row(&Shown::columns(kept, study.style.detail), &component, |i, k| {
            study.score(i, k).into()
        })
    };
    if !study.shows_all_arithmetic() || study.rows() > 12 {
        return blocks![formula, table()];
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
    blocks![whole_column].into_iter().chain((kept > 1).then(|| table().into())).collect_vec()
}

/// The MSE from its definition, if the table is small enough to write out.
pub fn direct_mse(study: &Study, kept: usize) -> Option<Math> {
    const MOST_TERMS: usize = 8;
    let cells = study.table.data.cells().len();
    if cells > MOST_TERMS {
        return None;
    }
    let z = study.z();
    let gaps = &z - &study.rebuilt(&z, kept);
    let gap = |gap: &f64| Math::from(Number::beside(gap.abs(), 4.0 * largest(z.cells()))).squared();
    let mean = study.mse(kept);
    Some(word("MSE").equals(sum(gaps.cells().iter().map(gap)) / cells).equals(mean))
}

/// All of Ẑ or, for a larger table, its first row under the original.
pub fn rebuilt(study: &Study, kept: usize) -> Vec<Block> {
    let (rows, columns) = (study.shown_rows(), study.shown_columns());
    let exact = exact_projection(study).filter(|_| kept == 1).map(|(direction, along, squares)| {
        stages::reconstruct(&along.map(|&along| along / squares), &direction)
    });
    let row = |i: usize| -> Vec<Math> {
        let z = study.analysed_rows(&[i]);
        let decimals = study.rebuilt(&z, kept);
        let size = largest(z.cells());
        let spread = |j: usize| study.pca.variances[j].sqrt().min(size);
        columns.each(|j| {
            exact.as_ref().map_or_else(
                || Number::beside(decimals[(0, j)], 4.0 * spread(j)).into(),
                |exact| fraction(exact[(i, j)]),
            )
        })
    };
    let terms = Shown::columns(kept, study.style.detail)
        .each(|k| indexed("y", k) * symbol(subscripted("u", k) + "ᵀ"));
    let formula = symbol("Ẑ").equals(sum(terms));
    if study.shows_all_arithmetic() || study.style.detail == Detail::Full {
        return blocks![formula.equals(Math::Grid(rows.each_row(&columns, row)))];
    }
    let names = Names {
        corner: "Row 1".into(),
        row: &|i| Words::marked(["of $Z$", "of $Ẑ$"][i]),
        column: &|j| study.name(j),
    };
    let original = columns.each(|j| study.analysed(0, j));
    let table = Shown::rows(2, Detail::Full).table_of(&columns, names, vec![original, row(0)]);
    blocks![formula, table]
}

pub fn mse(study: &Study, kept: usize) -> Block {
    let (n, p, divisor) = (study.rows(), study.variables(), study.pca.settings.divisor);
    let values = &study.eigenvalues;
    let dropped = Shown::columns(p - kept, study.style.detail).each(|k| values[kept + k].into());
    let spectrum = study.spectrum();
    let rationals =
        (0..spectrum.size()).map(|k| spectrum.rational_eigenvalue(k)).collect::<Option<Vec<_>>>();
    let exact =
        rationals.map(|values| fraction(stages::mse_from_eigenvalues(&values, kept, n, divisor)));
    let formula = word("MSE").equals(
        covariance::divisor_symbol(study).dot(word("sum of dropped eigenvalues"))
            / symbol("n").dot(symbol("p")),
    );
    let numbers = Math::from(divisor.of(n)).dot(sum(dropped)) / Math::from(n).dot(p);
    with_decimal(formula.equals(numbers), exact, study.mse(kept)).into()
}

pub fn error_table(study: &Study) -> Table {
    let cumulative = stages::cumulative(&study.shares());
    let row = |kept: usize| entries![kept, percent(cumulative[kept - 1]), study.mse(kept)];
    Table::ours(["$K$", "Variance kept", "MSE"], (1..=study.listed_components()).map(row))
}
