//! The computed warnings, in words.

use crate::document::{Block, Step, Text, Tone, blocks, text};
use crate::input::table::Dataset;
use crate::pca::diagnostics::Warning;
use crate::words::{counted, listed, quoted};
use crate::working::typeset::{component, percent};

pub fn step(warnings: &[Warning], table: &Dataset) -> Step {
    let lead = if !warnings.is_empty() {
        text!("PCA gives an answer for any table, so check that this one means what it seems to.")
    } else {
        text!(
            "Checked for a column that dominates through its units or never varies, a row that \
             drives a component, and tied eigenvalues. None was found."
        )
    };
    let shown =
        warnings.iter().map(|warning| Block::Verdict(Tone::Caution, wording(warning, table)));
    Step::new("Before you trust it", blocks![lead]).then(shown)
}

pub fn wording(warning: &Warning, table: &Dataset) -> Text {
    let name = |column: &usize| quoted(&table.columns[*column]);
    match warning {
        Warning::DominantColumn { column, share } => text!(
            "Column {column} dominates: it holds {share} of all the variance, so PC1 is mostly \
             that column. If this comes from its units, use `--standardise`.",
            column = name(column),
            share = percent(*share)
        ),
        Warning::Constant { columns } => text!(
            "{names} {verb} constant. Such a column adds nothing but a zero eigenvalue.",
            names = listed(columns.iter().map(name)),
            verb = if columns.len() == 1 { "is" } else { "are" }
        ),
        Warning::DrivingRow { row, component: k, share } => text!(
            "One row drives {component}: {row} supplies {share} of its variance. Check that row \
             for errors, and see whether the component survives without it.",
            component = component(*k),
            row = table
                .labels
                .as_ref()
                .map_or(format!("row {}", table.row_name(*row)), |_| quoted(&table.row_name(*row))),
            share = percent(*share)
        ),
        Warning::Ties { groups } => text!(
            "The eigenvalues of {components} tie{others}, so their directions are arbitrary: \
             another program may turn them differently. Do not interpret them one by one.",
            components = listed(groups[0].iter().map(|&k| component(k))),
            others = if groups.len() > 1 {
                format!(", as do those of {}", counted(groups.len() - 1, "more group"))
            } else {
                String::new()
            }
        ),
    }
}
