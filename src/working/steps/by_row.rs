//! Further results about the observations, which some questions ask for.

use super::{code, covariance};
use crate::document::math::{root, sum, symbol, tuple, word};
use crate::document::{Block, Math, Number, Table, blocks, text};
use crate::linalg::Matrix;
use crate::linalg::vector::{self, largest};
use crate::pca::stages;
use crate::words::{spelled, subscripted};
use crate::working::numpy::{self, CodeCell};
use crate::working::problem::Problem;
use crate::working::study::Study;
use crate::working::typeset::{Names, Shown, component, entry_of, indexed, weight};

pub fn singular_values(study: &Study) -> Vec<Block> {
    let why = text!(
        "The **singular values** σ of Z are the roots of the eigenvalues of ZᵀZ. Since C is ZᵀZ \
         divided by {}, they follow from the λ that we have:",
        study.pca.settings.divisor.to_string()
    );
    let count = study.variables().min(study.rows());
    let values: Vec<f64> = (0..count).map(|k| study.singular_value(k)).collect();
    let worked = indexed("σ", 0)
        .equals(root(covariance::divisor_symbol(study).dot(indexed("λ", 0))))
        .equals(root(Math::from(study.divisor()).dot(study.eigenvalues[0])))
        .equals(values[0]);
    let all = tuple(Shown::list(count, study.style.detail).each(|k| values[k].into()));
    CodeCell::new(study.style, &["sigma = np.linalg.svd(Z, compute_uv=False)"])
        .gives_list("sigma", &values)
        .after(blocks![why, worked, symbol("σ").equals(all)])
}

fn by_component(study: &Study, heading: &dyn Fn(usize) -> String, values: &Matrix<f64>) -> Table {
    let shown = Shown::columns(values.columns(), study.style.detail);
    study.by_row(&shown, heading, |i, k| values[(i, k)].into())
}

pub fn left_vectors(study: &Study) -> Vec<Block> {
    let why = text!(
        "Divide a column of scores by its own length, which is its singular value σ. The result is \
         the **left singular vector** w: the component's pattern over the rows."
    );
    let left = study.left_vectors();
    let worked = entry_of("W", 0, 0)
        .equals(entry_of("Y", 0, 0) / indexed("σ", 0))
        .equals(Math::from(study.score(0, 0)) / study.singular_value(0))
        .equals(left[(0, 0)]);
    let table = by_component(study, &|k| subscripted("w", k), &left);
    let line = format!("W = Y[:, :{0}] / np.linalg.norm(Y[:, :{0}], axis=0)", study.rank());
    code::first_column(CodeCell::new(study.style, &[&line]), "W", &left, &study.eigenvalues)
        .after(blocks![why, worked, table])
}

pub fn whitened(study: &Study) -> Vec<Block> {
    let why = text!(
        "To put the components on one footing, divide each column of scores by its standard \
         deviation, √λ. These **whitened** scores have variance 1 on every component."
    );
    let white = study.whitened();
    let worked = (entry_of("Y", 0, 0) / root(indexed("λ", 0)))
        .equals(Math::from(study.score(0, 0)) / root(study.eigenvalues[0]))
        .equals(white[(0, 0)]);
    let line = format!("white = Y[:, :{0}] / np.sqrt(lam[:{0}])", study.rank());
    code::first_column(CodeCell::new(study.style, &[&line]), "white", &white, &study.eigenvalues)
        .after(blocks![why, worked, by_component(study, &component, &white)])
}

/// Gives `None` without new observations, or without the means to centre them with.
pub fn new_scores(problem: &Problem) -> Option<Vec<Block>> {
    let (new, (means, scales)) = (problem.given.new.as_ref()?, problem.means_and_scales()?);
    let (spectrum, standardises) = (problem.spectrum(), problem.given.settings().standardises());
    let z = problem.new_rows()?;
    let scores = stages::project(&z, &spectrum.eigen.vectors);
    let preparing = match (problem.given.centre, standardises) {
        (false, _) => "It is not centred, since the old rows were not.",
        (true, false) => "Subtract the old means, and not its own.",
        (true, true) => "Subtract the old means and divide by the old standard deviations.",
    };
    let why = text!(
        "Where does a new observation fall on the same axes? {} Then multiply by each unit \
         eigenvector, entry by entry, and add up. For the first one on PC1:",
        preparing
    );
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
    let names = Names { corner: "New row", row: &|i| (i + 1).to_string(), column: &component };
    let table =
        Shown::rows(new.rows(), problem.style.detail).table(&spectrum.shown(), names, score);

    let mut cell = CodeCell::new(problem.style, &[&format!("new = {}", numpy::array(new))]);
    if problem.given.data().is_none() {
        cell = cell.then(&[&format!("m = {}", numpy::vector(&means))]);
    }
    let prepared = if standardises { "(new - m) / s" } else { "(new - m)" };
    let cell = cell.then(&[&format!("new_scores = {prepared} @ U")]).beside(largest(z.cells()));
    Some(
        code::first_column(cell, "new_scores", &scores, &spectrum.eigen.values)
            .after(blocks![why, worked, table]),
    )
}

pub fn restored(study: &Study, kept: usize) -> Vec<Block> {
    let restored = study.restored(kept);
    let (undoing, line) = match (study.is_centred(), study.pca.settings.standardises()) {
        (false, _) => ("Nothing was subtracted, so it is in the data's own units", "X_hat = Z_hat"),
        (true, false) => ("Add the means back, for the data's own units", "X_hat = Z_hat + m"),
        (true, true) => (
            "Multiply by s and add the means back, for the data's own units",
            "X_hat = Z_hat * s + m",
        ),
    };
    let why = text!(
        "Ẑ is the table rebuilt from {components}. {undoing}:",
        components = spelled(kept, "component"),
        undoing
    );
    let entry = |i, j| Number::beside(restored[(i, j)], largest(study.table.data.row(i))).into();
    let mut cell = CodeCell::new(study.style, &[line]);
    if code::is_settled(&study.eigenvalues, kept - 1) {
        cell = cell.gives_matrix("X_hat", &restored);
    }
    cell.after(blocks![why, study.like_the_data(entry)])
}

pub fn errors(study: &Study, kept: usize) -> Vec<Block> {
    let why = text!(
        "Which rows are rebuilt worst? A row's **error** is its squared distance from its copy in \
         Ẑ: square the differences, and add up. For row 1:"
    );
    let (z, errors) = (study.z(), study.row_errors(kept));
    let rebuilt = study.rebuilt(&z, kept);
    let entry =
        |table: &Matrix<f64>, j| Math::from(Number::beside(table[(0, j)], largest(z.cells())));
    let squares = study.shown_columns().each(|j| (entry(&z, j) - entry(&rebuilt, j)).squared());
    let one_column = Shown::columns(1, study.style.detail);
    let table = study.by_row(&one_column, &|_| "Error".into(), |i, _| errors[i].into());
    let mut cell = CodeCell::new(study.style, &["errors = ((Z - Z_hat) ** 2).sum(axis=1)"]);
    if code::is_settled(&study.eigenvalues, kept - 1) {
        cell = cell.beside(study.eigenvalues[0]).gives_list("errors", &errors);
    }
    cell.after(blocks![why, sum(squares).equals(errors[0]), table])
}

pub fn total_error(study: &Study, kept: usize) -> Vec<Block> {
    let why = text!(
        "The **sum of squared errors** (SSE) adds up the squared differences between Z and Ẑ over \
         all the cells. The dropped eigenvalues give it directly:"
    );
    let dropped = &study.eigenvalues[kept..];
    let total = study.divisor() as f64 * vector::sum(dropped);
    let terms = Shown::columns(dropped.len(), study.style.detail).each(|k| dropped[k].into());
    let worked = word("SSE")
        .equals(covariance::divisor_symbol(study).dot(word("sum of dropped eigenvalues")))
        .equals(Math::from(study.divisor()).dot(sum(terms)))
        .equals(total);
    CodeCell::new(study.style, &["sse = ((Z - Z_hat) ** 2).sum()"])
        .beside(study.eigenvalues[0])
        .gives("sse", total)
        .after(blocks![why, worked])
}
