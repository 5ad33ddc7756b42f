//! A table's rows on the map of its first two components, and what that map leaves out.

use crate::document::{Entry, Number, Table, Words, entries};
use crate::lesson::fact::shelf;
use crate::lesson::fact::{percent, positions};
use crate::linalg::Matrix;
use crate::linalg::vector::{combined, length, sum};
use crate::lists::CollectVec;
use crate::pca::diagnostics::{self, Warning};
use crate::pca::stages;
use crate::working::study::Study;
use crate::working::typeset::{Shown, component, weight};

/// Two rows, and how far apart they are in Z and on the map.
#[derive(Clone, Copy)]
struct RowPair {
    rows: [usize; 2],
    apart: [f64; 2],
}

shelf! { |topic|
    "table scores" => {
        let study = topic.map()?;
        study.by_row(&Shown::columns(2, study.style.detail), &component, |i, k| study.score(i, k).into())
    },
    "table rated_scores" => rated_scores(topic.map()?),
    "driving_row" => positions([driving_row(topic.study()?)?.0]),
    "driving_share" => percent(driving_row(topic.study()?)?.1),
    "alike" => positions(most_alike(topic.map()?)?.rows),
    "alike_distances" => most_alike(topic.map()?)?.apart.to_vec(),
    "flattered" => positions(most_flattered(topic.map()?)?.rows),
    "flattered_distances" => most_flattered(topic.map()?)?.apart.to_vec(),

    "farthest" => positions([farthest(topic.study()?)]),
    "table farthest_restored" => restored(topic.study()?, farthest(topic.study()?)),
    "worst_rebuilt" => positions([position_of_largest(&topic.study()?.row_errors(topic.problem.kept()))]),
    "row_mse" => {
        let errors = topic.study()?.row_errors(topic.problem.kept());
        Vec::from_iter(errors.iter().map(|error| error / topic.given.variables() as f64))
    },
    "stored" => {
        let (n, p, kept) = (topic.study()?.rows(), topic.given.variables(), topic.problem.kept());
        let per_variable = if topic.given.settings().standardises() { 2 } else { 1 };
        Vec::from([n * kept, p * kept, per_variable * p].map(|count| count as f64))
    },
    "table against_scaled" => against_scaled(topic.study()?, &topic.main.study()?)?,
}

/// The labels that the lab gives by the signs of the scores, and those that −u₁ would give.
fn rated_scores(study: &Study) -> Table {
    let side = |score: f64| if score > 0.0 { "High" } else { "Low" };
    let mut rows = Vec::new();
    for i in 0..study.rows() {
        let (first, second) = (study.score(i, 0), study.score(i, 1));
        let label = format!("{}-spec, {} portability", side(first), side(second).to_lowercase());
        rows.push(entries![
            study.table.row_name(i),
            first,
            second,
            label,
            format!("{}-spec", side(-first))
        ]);
    }
    Table::ours(["Device", "PC1", "PC2", "The lab's label", "With $−u₁$"], rows)
}

/// The row that supplies much of the variance of PC1, and its share.
fn driving_row(study: &Study) -> Option<(usize, f64)> {
    diagnostics::warnings(&study.table.data, study.pca).into_iter().find_map(
        |warning| match warning {
            Warning::DrivingRow { row, component: 0, share } => Some((row, share)),
            _ => None,
        },
    )
}

fn pairs(study: &Study) -> Vec<RowPair> {
    let scores = Matrix::from_fn(study.rows(), study.rank(), |i, k| study.score(i, k));
    let mut pairs = Vec::new();
    for j in 0..study.rows() {
        for i in 0..j {
            let gap = combined(scores.row(i), scores.row(j), |a, b| a - b);
            pairs.push(RowPair { rows: [i, j], apart: [length(&gap), length(&gap[..2])] });
        }
    }
    pairs
}

fn most_alike(study: &Study) -> Option<RowPair> {
    pairs(study).into_iter().min_by(|a, b| a.apart[0].total_cmp(&b.apart[0]))
}

fn most_flattered(study: &Study) -> Option<RowPair> {
    let shrinking = |pair: &RowPair| pair.apart[1] / pair.apart[0];
    let distinct = pairs(study).into_iter().filter(|pair| pair.apart[0] > 0.0);
    distinct.min_by(|a, b| shrinking(a).total_cmp(&shrinking(b)))
}

fn position_of_largest(values: &[f64]) -> usize {
    (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0)
}

/// The row that is farthest from the means.
fn farthest(study: &Study) -> usize {
    position_of_largest(&study.row_errors(0))
}

/// One row of Z, beside its copies from more and more components.
fn restored(study: &Study, row: usize) -> Table {
    let (original, all) = (study.analysed_rows(&[row]), study.variables());
    let counts: Vec<usize> = (1..all.min(4)).chain([all]).collect_vec();
    let mut headings = vec![Words::default(), Words::marked("Row of $Z$")];
    let mut rows = (0..all).map(|j| entries![study.name(j), original[(0, j)]]).collect_vec();
    let mut errors = entries!["MSE", ""];
    for kept in counts {
        let copy = study.rebuilt(&original, kept);
        headings.push(Words::marked(&format!("$K$ = {kept}")));
        for (j, row) in rows.iter_mut().enumerate() {
            row.push(copy[(0, j)].into());
        }
        errors.push(Entry::from(Number::beside(stages::mse(&original, &copy), 1e-9)));
    }
    rows.push(errors);
    Table::new(headings, rows)
}

fn against_scaled(raw: &Study, scaled: &Study) -> Option<Table> {
    if raw.variables() != scaled.variables() {
        return None;
    }
    let mut rows = Vec::new();
    for j in 0..raw.variables() {
        let share = Number::percent(raw.pca.variances[j] / sum(&raw.pca.variances));
        let [before, after] = [raw, scaled].map(|study| weight(study.pca.eigen.vector(0)[j]));
        rows.push(entries![raw.name(j), share, before, after]);
    }
    Some(Table::ours(["", "Share of raw variance", "$u₁$ unscaled", "$u₁$ standardised"], rows))
}
