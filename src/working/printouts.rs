//! A table's PCA, laid out in the manner of other programs.

use super::study::Study;
use crate::document::{Block, Entry, Number, Table, Text, Words, blocks, entries};
use crate::linalg::Matrix;
use crate::linalg::vector::{dot, scaled};
use crate::lists::CollectVec;
use crate::pca::stages;
use crate::words::shortened;

/// More variables than this would not fit across a page.
pub const MOST_PRINTED: usize = 8;
const LONGEST_NAME: usize = 22;
/// SPSS prints this many, and the others are cut to it.
pub const DECIMALS: usize = 3;

/// Rows of numbers under PC1, PC2 and so on, as R aligns them. A NaN is hidden.
pub fn frame(rows: &[(String, Vec<f64>)]) -> String {
    let written =
        |value: &f64| if value.is_nan() { "?".into() } else { format!("{value:.DECIMALS$}") };
    let numbers = rows.iter().flat_map(|(_, values)| values);
    let width = 1 + numbers.map(|value| written(value).len()).max().unwrap_or(0);
    let margin = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let mut text = " ".repeat(margin);
    for number in 1..=rows[0].1.len() {
        text += &format!("{:>width$}", format!("PC{number}"));
    }
    for (name, values) in rows {
        text += &format!("\n{name:margin$}");
        for value in values {
            text += &format!("{:>width$}", written(value));
        }
    }
    text
}

/// R promises no signs, so every second component is shown reversed from ours.
pub fn prcomp(study: &Study) -> String {
    let scaling = if study.pca.settings.standardises() { ", scale. = TRUE" } else { "" };
    let importance = frame(&[
        ("Standard deviation".into(), study.eigenvalues.iter().map(|it| it.sqrt()).collect_vec()),
        ("Proportion of Variance".into(), study.shares()),
        ("Cumulative Proportion".into(), stages::cumulative(&study.shares())),
    ]);
    let mut rotation = Vec::new();
    for (j, name) in study.table.columns.iter().enumerate() {
        let mut weights = study.pca.components().column(j);
        for weight in weights.iter_mut().skip(1).step_by(2) {
            *weight = -*weight;
        }
        rotation.push((shortened(name, LONGEST_NAME), weights));
    }
    format!(
        "> fit <- prcomp(X{scaling})\n> summary(fit)\nImportance of components:\n{importance}\n\
         > round(fit$rotation, {DECIMALS})\n{}",
        frame(&rotation)
    )
}

pub fn array(values: &[f64], width: usize) -> String {
    let cells: Vec<String> = values.iter().map(|it| format!("{it:width$.DECIMALS$}")).collect_vec();
    format!("[{}]", cells.join(" "))
}

/// A matrix, as NumPy prints it.
pub fn arrays(rows: &Matrix<f64>) -> String {
    let signed = "-0.".len() + DECIMALS;
    let rows: Vec<String> = rows.each_row().map(|row| array(row, signed)).collect_vec();
    format!("[{}]", rows.join("\n "))
}

pub fn scikit_learn(study: &Study) -> String {
    let (n, standardises) = (study.rows() as f64, study.pca.settings.standardises());
    let table = if standardises { "StandardScaler().fit_transform(X)" } else { "X" };
    // It scales with the divisor n, and then divides by n − 1.
    let total = if standardises {
        study.variables() as f64 * n / (n - 1.0)
    } else {
        study.eigenvalues.iter().sum::<f64>() * study.divisor() as f64 / (n - 1.0)
    };
    format!(
        ">>> pca = PCA().fit({table})\n>>> print(pca.explained_variance_)\n{}\n\
         >>> print(pca.explained_variance_ratio_)\n{}\n>>> print(pca.components_)\n{}",
        array(&scaled(&study.shares(), total), 0),
        array(&study.shares(), 0),
        arrays(study.pca.components())
    )
}

pub fn spss(study: &Study, kept: usize) -> Vec<Block> {
    let number = |value: f64| Entry::from(Number::written(&format!("{value:.DECIMALS$}")));
    let (shares, mut variances) = (study.shares(), Vec::new());
    for (k, running) in stages::cumulative(&shares).into_iter().enumerate() {
        let [total, share, running] =
            [study.eigenvalues[k], 100.0 * shares[k], 100.0 * running].map(number);
        variances.push(entries![(k + 1).to_string(), total, share, running]);
    }
    let mut headings = vec![Words::default()];
    headings.extend((1..=kept).map(|k| Words::from(format!("Component {k}"))));
    let (mut loadings, mut communalities) = (Vec::new(), Vec::new());
    for j in 0..study.variables() {
        let loading = |k: usize| study.pca.eigen.vector(k)[j] * study.eigenvalues[k].sqrt();
        let row: Vec<f64> = (0..kept).map(loading).collect_vec();
        let [initial, extracted] = [study.pca.variances[j], dot(&row, &row)].map(number);
        communalities.push(entries![study.name(j), initial, extracted]);
        loadings
            .push([entries![study.name(j)], row.into_iter().map(number).collect_vec()].concat());
    }
    blocks![
        Text::strong("Total Variance Explained"),
        Table::new(["Component", "Total", "% of Variance", "Cumulative %"], variances),
        Text::strong("Component Matrix"),
        Table::new(headings, loadings),
        Text::strong("Communalities"),
        Table::new(["", "Initial", "Extraction"], communalities),
    ]
}
