//! Why other tools print other numbers for the same table.

use crate::document::math::tuple;
use crate::document::{Block, Entry, Step, Table, Text, Words, blocks, entries, text};
use crate::lists::CollectVec;
use crate::pca::Scaling;
use crate::pca::tools::{Printout, Tool};
use crate::working::Detail;
use crate::working::typeset::{Shown, weight};

pub fn step(printouts: &[(Tool, Option<Printout>)], detail: Detail) -> Step {
    let why = text!(
        "Tools differ in whether they scale the columns, what they divide by, and what they print, \
         and their output does not say which. These rows are worked out from each tool's \
         conventions."
    );
    let row = |(tool, printout): &(Tool, Option<Printout>)| {
        let settings = tool.settings();
        let scales = match settings.scaling {
            Scaling::Centre => "no".into(),
            Scaling::Standardise(divisor) => Words::marked(&format!("by ${divisor}$")),
        };
        let first = printout
            .as_ref()
            .map_or("refuses".into(), |printout| Entry::from(printout.first_eigenvalue));
        entries![tool.name(), scales, Words::symbols(settings.divisor.to_string()), first]
    };
    let details =
        printouts.iter().map(|(tool, printout)| describe(*tool, printout.as_ref(), detail));
    Step::new(
        "What other tools would print",
        blocks![
            why,
            Table::ours(["Tool", "Scales", "Divisor", "$λ₁$"], printouts.iter().map(row)),
            Block::List(details.collect_vec())
        ],
    )
}

fn describe(tool: Tool, printout: Option<&Printout>, detail: Detail) -> Text {
    let name = Text::strong(tool.name());
    let Some(Printout { values, first_vector, is_sign_fixed, .. }) = printout else {
        return text!("{} refuses a table with more columns than rows.", name);
    };
    let values = tuple(Shown::columns(values.len(), detail).each(|k| values[k].into()));
    let vector =
        tuple(Shown::columns(first_vector.len(), detail).each(|j| weight(first_vector[j])));
    let vector = text!(
        "{vector}{sign}",
        vector,
        sign = if *is_sign_fixed { "" } else { " with either sign" }
    );
    match tool {
        Tool::NumPy | Tool::NumPyCorrelations => text!(
            "{name} lists the eigenvalues ascending: {values}. PC1 is the last column of its \
             matrix, {vector}.",
            name,
            values,
            vector
        ),
        Tool::ScikitLearn => text!(
            "{name} gives {values} as `explained_variance_`. PC1 is the first row of \
             `components_`: {vector}.",
            name,
            values,
            vector
        ),
        Tool::ScaledScikitLearn => text!(
            "{name} scales with divisor $n$ and then divides by $n − 1$, so its eigenvalues {values} \
             are those of the correlation matrix times $n/(n − 1$). PC1 is {vector}.",
            name,
            values,
            vector
        ),
        Tool::Prcomp | Tool::ScaledPrcomp => text!(
            "{name} prints standard deviations, the roots of the eigenvalues: {values}. PC1 is the \
             first column of `rotation`, {vector}.",
            name,
            values,
            vector
        ),
        Tool::Princomp => text!(
            "{name} prints standard deviations too, but divides by $n$, so they are smaller: \
             {values}. It makes the first weight positive: {vector}.",
            name,
            values,
            vector
        ),
        Tool::PrincompCorrelations => text!(
            "{name} prints the same standard deviations: {values}. It makes the first weight \
             positive: {vector}.",
            name,
            values,
            vector
        ),
        Tool::FactoMineR => text!(
            "{name} standardises unless told not to, so it has the correlation matrix's \
             eigenvalues: {values}. For PC1 it prints correlations, not weights, and makes \
             their sum positive: {vector}.",
            name,
            values,
            vector
        ),
    }
}
