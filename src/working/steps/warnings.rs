//! The computed warnings, in words.

use crate::document::{Block, Step, Text, Tone, blocks, text};
use crate::input::table::Table;
use crate::pca::diagnostics::{Likeness, Warning};
use crate::words::{counted, listed, quoted};
use crate::working::notation::{component, percent};

pub fn step(warnings: &[Warning], table: &Table) -> Step {
    let lead = if !warnings.is_empty() {
        text!("PCA gives an answer for any table, so check that this one means what it seems to.")
    } else if table.has_identifiers {
        text!(
            "The numbers themselves raise no warning, but the notes at the start name a column \
             that may not be a measurement."
        )
    } else {
        text!(
            "Checked for a column that dominates through its units, columns that are years, \
             numberings or codes, a row that drives a component, and tied eigenvalues. None was \
             found."
        )
    };
    let shown =
        warnings.iter().map(|warning| Block::Verdict(Tone::Caution, wording(warning, table)));
    Step::new("Before you trust it", blocks![lead]).then(shown)
}

pub fn wording(warning: &Warning, table: &Table) -> Text {
    let name = |column: &usize| quoted(&table.columns[*column]);
    match warning {
        Warning::DominantColumn { column, share } => text!(
            "Column {column} dominates: it holds {share} of all the variance, so PC1 is mostly \
             that column. If this comes from its units, use `--standardise`.",
            column = name(column),
            share = percent(*share)
        ),
        Warning::Suspect { columns, like } => suspect(columns.iter().map(name).collect(), *like),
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

fn suspect(names: Vec<String>, like: Likeness) -> Text {
    let (one, several) = match like {
        Likeness::Years => ("looks like years", "look like years"),
        Likeness::RowNumbers => {
            ("counts upwards like a row number", "count upwards like row numbers")
        }
        Likeness::SerialNumbers => {
            ("looks like serial numbers or dates", "look like serial numbers or dates")
        }
        Likeness::ClassCodes => (
            "takes only a few whole values, like a class code",
            "take only a few whole values, like class codes",
        ),
        Likeness::Constant => ("is constant", "are constant"),
    };
    let finding = match &names[..] {
        [name] => format!("Column {name} {one}."),
        _ => format!("{} {several}: {}.", counted(names.len(), "column"), listed(&names)),
    };
    let advice = match like {
        Likeness::Constant => text!("Such a column adds nothing but a zero eigenvalue."),
        Likeness::ClassCodes => text!("Pass a code to `--group` or `--exclude`."),
        _ => text!("Leave out with `--exclude` whatever is not a measurement."),
    };
    Text::joined([Text::from(&finding), advice], " ")
}
