//! `explain FILE`.

use serde_json::{Value, json};

use super::{name_of, refuse_if_too_full, typed_inline};
use crate::cli::args::{Explain, Format};
use crate::cli::output::Output;
use crate::cli::{json, progress, spreadsheet};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::table::{self, Header, Purpose, Table};
use crate::pca::tools::{self, Printout, Tool};
use crate::pca::{FitError, Pca, Scaling, Settings, diagnostics};
use crate::report::Results;
use crate::report::explain::{Analysis, explain};
use crate::words::{counted, quoted};

pub fn run(arguments: &Explain, mut output: Output) -> Result<()> {
    let file =
        inline(arguments).map_or_else(|| name_of(&arguments.file), |_| "the inline table".into());
    let (results, comparison, document) = progress::during(|phase| {
        phase("Reading the table");
        let table = read(arguments).map_err(|error| error.at(&file))?;
        refuse_if_too_full(table.data.cells().len(), &output)?;

        phase("Finding the components");
        let unfit = |fault| describe(fault, &table).at(&file);
        let scaling = if arguments.standardise {
            Scaling::Standardise(arguments.divisor)
        } else {
            Scaling::Centre
        };
        let pca =
            Pca::fit(&table.data, Settings::new(scaling, arguments.divisor)).map_err(unfit)?;
        let available = pca.components().rows();
        if let Some(asked) = arguments.components.filter(|&asked| asked > available) {
            let cause = format!(
                "--components asks for {asked}, but this table has only {}",
                counted(available, "component")
            );
            return Err(Error::new(cause, format!("Ask for 1 to {available}.")).at(&file));
        }
        let warnings = diagnostics::warnings(&table.data, &pca);
        let comparison =
            arguments.compare.then(|| tools::compare(&table.data)).transpose().map_err(unfit)?;

        output.write_spreadsheet(|file| {
            phase("Writing the scores");
            spreadsheet::scores(file, &table, &pca, arguments.components.unwrap_or(available))
        })?;
        phase("Writing the lesson");
        let analysis = Analysis {
            file: &file,
            table: &table,
            pca: &pca,
            warnings: &warnings,
            components: arguments.components,
            comparison: comparison.as_deref(),
        };
        let document = (output.format != Format::Json).then(|| explain(&analysis, output.manner));
        Ok((Results::of_table(&table, &pca, &warnings), comparison, document))
    })?;

    output.echo_notes(&results.notes);
    if let Some(document) = document {
        return output.show(vec![document]);
    }
    let mut object = json::results(&results);
    if let Some(comparison) = comparison {
        object["comparison"] = comparison.iter().map(printout).collect();
    }
    output.write(&json::line(object))
}

/// One row is no table, so without a second this is the name of a file that is missing.
fn inline(arguments: &Explain) -> Option<&str> {
    typed_inline(&arguments.file)
        .filter(|text| text.contains([';', '\n']) || text.contains("],") || text.contains("\\\\"))
}

fn read(arguments: &Explain) -> Result<Table> {
    let options = table::Options {
        purpose: if arguments.transpose {
            Purpose::ColumnsAreObservations
        } else {
            Purpose::RowsAreObservations
        },
        skip: arguments.skip.unwrap_or(0),
        delimiter: arguments.delimiter,
        decimal: arguments.decimal,
        header: arguments
            .header
            .then_some(Header::Present)
            .or(arguments.no_header.then_some(Header::Absent)),
        columns: arguments.columns.clone(),
        exclude: arguments.exclude.clone(),
        label: arguments.label.clone(),
        group: arguments.group.clone(),
    };
    if let Some(text) = inline(arguments) {
        return table::read(Source::new(text.as_bytes(), Limit::TABLE), &options);
    }
    let source = Source::open(&arguments.file, Limit::TABLE)?;
    table::read(source.encoded(arguments.encoding.unwrap_or(encoding_rs::UTF_8)), &options)
}

fn describe(fault: FitError, table: &Table) -> Error {
    let column = |j: usize| format!("column {}", quoted(&table.columns[j]));
    match fault {
        FitError::TooSmall => {
            let (rows, columns) = table.data.shape();
            let cause = format!(
                "{fault}, and the table has {} of {}",
                counted(rows, "usable row"),
                counted(columns, "column")
            );
            Error::new(
                cause,
                [
                    &table.notes[..],
                    &["Add rows, or use --exclude on a column that is mostly gaps.".to_string()],
                ]
                .concat()
                .join(" "),
            )
        }
        FitError::NoVariance => {
            Error::new(fault.to_string(), "PCA needs at least one column that is not constant.")
        }
        FitError::ConstantColumn(j) => Error::new(
            "it is constant, so its standard deviation is zero and it cannot be standardised",
            "Leave it out with --exclude, or leave out --standardise.",
        )
        .at(column(j)),
        FitError::OutOfRange(j) => Error::new(
            "its numbers are so large that their squares overflow, or so small that they vanish",
            "Change its units, so that they lie between 1e-150 and 1e150.",
        )
        .at(column(j)),
    }
}

fn printout((tool, printout): &(Tool, Option<Printout>)) -> Value {
    json!({
        "tool": tool.name(),
        "first_eigenvalue": printout.as_ref().map(|printout| printout.first_eigenvalue),
        "values": printout.as_ref().map(|printout| &printout.values),
        "first_vector": printout.as_ref().map(|printout| &printout.first_vector),
    })
}
