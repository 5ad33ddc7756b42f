//! Further results about the observations, which some questions ask for.

use super::covariance;
use crate::document::math::{root, sum, symbol, tuple, word};
use crate::document::{Block, Math, Number, Table, Words, blocks};
use crate::linalg::Matrix;
use crate::linalg::vector::{self, largest};
use crate::pca::stages;
use crate::working::problem::Problem;
use crate::working::study::Study;
use crate::working::typeset::{Names, Shown, component, entry_of, indexed, numbered, weight};

pub fn singular_values(study: &Study) -> Vec<Block> {
    let count = study.variables().min(study.rows());
    let values: Vec<f64> = (0..count).map(|k| study.singular_value(k)).collect();
    let worked = indexed("σ", 0)
        .equals(root(covariance::divisor_symbol(study).dot(indexed("λ", 0))))
        .equals(root(Math::from(study.divisor()).dot(study.eigenvalues[0])))
        .equals(values[0]);
    let all = tuple(Shown::list(count, study.style.detail).each(|k| values[k].into()));
    blocks![worked, symbol("σ").equals(all)]
}

fn by_component(study: &Study, heading: &dyn Fn(usize) -> Words, values: &Matrix<f64>) -> Table {
    let shown = Shown::columns(values.columns(), study.style.detail);
    study.by_row(&shown, heading, |i, k| values[(i, k)].into())
}

pub fn left_vectors(study: &Study) -> Vec<Block> {
    let left = study.left_vectors();
    let worked = entry_of("W", 0, 0)
        .equals(entry_of("Y", 0, 0) / indexed("σ", 0))
        .equals(Math::from(study.score(0, 0)) / study.singular_value(0))
        .equals(left[(0, 0)]);
    let table = by_component(study, &|k| numbered("w", k), &left);
    blocks![worked, table]
}

pub fn whitened(study: &Study) -> Vec<Block> {
    let white = study.whitened();
    let worked = (entry_of("Y", 0, 0) / root(indexed("λ", 0)))
        .equals(Math::from(study.score(0, 0)) / root(study.eigenvalues[0]))
        .equals(white[(0, 0)]);
    blocks![worked, by_component(study, &component, &white)]
}

/// Gives `None` without new observations, or without the means to centre them with.
pub fn new_scores(problem: &Problem) -> Option<Vec<Block>> {
    let (new, (means, scales)) = (problem.given.new.as_ref()?, problem.means_and_scales()?);
    let (spectrum, standardises) = (problem.spectrum(), problem.given.settings().standardises());
    let z = problem.new_rows()?;
    let scores = stages::project(&z, &spectrum.eigen.vectors);
    let term = |j: usize| {
        let mut entry = Math::from(Number::given(new[(0, j)]));
        if problem.given.centre {
            entry = entry - Number::beside(means[j], new[(0, j)]);
        }
        if standardises {
            entry = entry / scales[j];
        }
        entry.dot(weight(spectrum.eigen.vector(0)[j]))
    };
    let score = |i: usize, k: usize| Math::from(Number::beside(scores[(i, k)], largest(z.row(i))));
    let worked = sum(spectrum.shown().each(term)).equals(score(0, 0));
    let names = Names {
        corner: "New row".into(),
        row: &|i| (i + 1).to_string().into(),
        column: &component,
    };
    let table =
        Shown::rows(new.rows(), problem.style.detail).table(&spectrum.shown(), names, score);

    Some(blocks![worked, table])
}

pub fn restored(study: &Study, kept: usize) -> Vec<Block> {
    let restored = study.restored(kept);
    let entry = |i, j| Number::beside(restored[(i, j)], largest(study.table.data.row(i))).into();
    blocks![study.like_the_data(entry)]
}

pub fn errors(study: &Study, kept: usize) -> Vec<Block> {
    let (z, errors) = (study.z(), study.row_errors(kept));
    let rebuilt = study.rebuilt(&z, kept);
    let entry =
        |table: &Matrix<f64>, j| Math::from(Number::beside(table[(0, j)], largest(z.cells())));
    let squares = study.shown_columns().each(|j| (entry(&z, j) - entry(&rebuilt, j)).squared());
    let one_column = Shown::columns(1, study.style.detail);
    let table = study.by_row(&one_column, &|_| "Error".into(), |i, _| errors[i].into());
    blocks![sum(squares).equals(errors[0]), table]
}

pub fn total_error(study: &Study, kept: usize) -> Vec<Block> {
    let dropped = &study.eigenvalues[kept..];
    let total = study.divisor() as f64 * vector::sum(dropped);
    let terms = Shown::columns(dropped.len(), study.style.detail).each(|k| dropped[k].into());
    let worked = word("SSE")
        .equals(covariance::divisor_symbol(study).dot(word("sum of dropped eigenvalues")))
        .equals(Math::from(study.divisor()).dot(sum(terms)))
        .equals(total);
    blocks![worked]
}
