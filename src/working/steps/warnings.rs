//! The computed warnings, in words.

use crate::document::{Block, Step, Text, Tone, blocks, text};
use crate::input::table::Table;
use crate::pca::diagnostics::Warning;
use crate::words::{counted, listed, quoted};
use crate::working::notation::{component, percent};

const MOST_SHOWN: usize = 8;

pub fn step(warnings: &[Warning], table: &Table) -> Step {
    let lead = match warnings.is_empty() {
        true => text!(
            "Checked for a column that dominates through its units, columns that are numberings \
             or codes, a row that drives a component, and tied eigenvalues. None was found."
        ),
        false => text!(
            "PCA gives an answer for any table, so check that this one means what it seems to."
        ),
    };
    let shown = warnings
        .iter()
        .take(MOST_SHOWN)
        .map(|warning| Block::Verdict(Tone::Caution, wording(warning, table)));
    let rest = (warnings.len() > MOST_SHOWN).then(|| {
        text!("`--format json` lists {}.", counted(warnings.len() - MOST_SHOWN, "more warning"))
    });
    Step::new("Before you trust it", blocks![lead]).then(shown).then(rest)
}

pub fn wording(warning: &Warning, table: &Table) -> Text {
    let name = |column: &usize| quoted(&table.columns[*column]);
    match warning {
        Warning::DominantColumn { column, share } => text!(
            "Column {} dominates: it holds {} of all the variance, so PC1 is mostly that column. \
             If this comes from its units, use `--standardise`.",
            name(column),
            percent(*share)
        ),
        Warning::RowNumber { column } => {
            text!(
                "Column {} counts upwards like a row number. If it is not a measurement, leave it \
                 out with `--exclude`.",
                name(column)
            )
        }
        Warning::ClassCode { column, levels } => text!(
            "Column {} takes only {} whole values, like a class code. If it is one, pass it to \
             `--group` or `--exclude`.",
            name(column),
            *levels
        ),
        Warning::ConstantColumn { column } => {
            text!("Column {} is constant, so it adds nothing but a zero eigenvalue.", name(column))
        }
        Warning::DrivingRow { row, component: k, share } => text!(
            "One row drives {}: {} supplies {} of its variance. Check that row for errors, and \
             see whether the component survives without it.",
            component(*k),
            table
                .labels
                .as_ref()
                .map_or(format!("row {}", table.row_name(*row)), |_| quoted(&table.row_name(*row))),
            percent(*share)
        ),
        Warning::Tie { components } => text!(
            "The eigenvalues of {} tie, so their directions are arbitrary: another program may \
             turn them differently. Do not interpret them one by one.",
            listed(components.iter().map(|&k| component(k)))
        ),
    }
}
