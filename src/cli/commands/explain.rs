//! `explain FILE`.

use serde_json::{Value, json};

use super::argument::{name_of, typed_inline};
use crate::app::json;
use crate::app::spreadsheet;
use crate::cli::args::{Explain, Format};
use crate::cli::output::Output;
use crate::cli::progress;
use crate::error::Result;
use crate::input::source::{Limit, Source};
use crate::input::table::{self, Dataset, Purpose};
use crate::pca::tools::{Printout, Tool};
use crate::report::Results;
use crate::tutor::fit::{Fit, FitOptions};

pub fn run(arguments: &Explain, mut output: Output) -> Result<()> {
    let file =
        inline(arguments).map_or_else(|| name_of(&arguments.file), |_| "the inline table".into());
    let (results, comparison, document) = progress::during(|phase| {
        phase("Reading the table");
        let table = read(arguments).map_err(|error| error.at(&file))?;
        output.admit(table.data.cells().len())?;

        phase("Finding the components");
        let choices = FitOptions {
            standardise: arguments.standardise,
            divisor: arguments.divisor,
            components: arguments.components,
            compare: arguments.compare,
        };
        let fit = Fit::of(&table, choices).map_err(|error| error.at(&file))?;

        output.write_spreadsheet(|file| {
            phase("Writing the scores");
            spreadsheet::scores(file, &table, &fit.pca, fit.kept())
        })?;
        phase("Writing the lesson");
        let document =
            (output.format != Format::Json).then(|| fit.explanation(&file, output.style));
        Ok((Results::of_table(&table, &fit.pca, &fit.warnings), fit.comparison, document))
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

fn read(arguments: &Explain) -> Result<Dataset> {
    let options = table::TableOptions {
        purpose: if arguments.transpose {
            Purpose::ColumnsAreObservations
        } else {
            Purpose::RowsAreObservations
        },
        is_typed: inline(arguments).is_some(),
        standardise: arguments.standardise,
        columns: arguments.columns.clone(),
        exclude: arguments.exclude.clone(),
        include: arguments.include.clone(),
        label: arguments.label.clone(),
        group: arguments.group.clone(),
        missing: arguments.missing.clone(),
        ..arguments.reading.options()
    };
    if let Some(text) = inline(arguments) {
        return table::read_text(text, &options);
    }
    let source = Source::open(&arguments.file, Limit::TABLE)?;
    table::read(source.encoded(arguments.reading.encoding.unwrap_or(encoding_rs::UTF_8)), &options)
}

fn printout((tool, printout): &(Tool, Option<Printout>)) -> Value {
    json!({
        "tool": tool.name(),
        "first_eigenvalue": printout.as_ref().map(|printout| printout.first_eigenvalue),
        "values": printout.as_ref().map(|printout| &printout.values),
        "first_vector": printout.as_ref().map(|printout| &printout.first_vector),
        "sign_fixed": printout.as_ref().map(|printout| printout.is_sign_fixed),
    })
}
