//! `explain FILE` and `eigen MATRIX`.

use std::path::Path;

use super::argument::{name_of, typed_inline};
use crate::app::fit::FitOptions;
use crate::app::{Command, Numeric};
use crate::cli::args::{Explain, LayoutOptions};
use crate::error::Result;
use crate::input::source::{Limit, Source};
use crate::input::table::{Purpose, TableOptions};

pub fn of_table(arguments: &Explain) -> Result<Command<'_>> {
    // One row is no table, so without a second this is the name of a file that is missing.
    let has_rows =
        |text: &&str| text.contains([';', '\n']) || text.contains("],") || text.contains("\\\\");
    let inline = typed_inline(&arguments.file).filter(has_rows);
    let mut table = numeric(&arguments.file, inline, "table", Limit::TABLE, &arguments.reading)?;
    table.options = TableOptions {
        purpose: if arguments.transpose {
            Purpose::ColumnsAreObservations
        } else {
            Purpose::RowsAreObservations
        },
        is_typed: inline.is_some(),
        standardise: arguments.standardise,
        columns: arguments.columns.clone(),
        exclude: arguments.exclude.clone(),
        include: arguments.include.clone(),
        supplementary: arguments.supplementary.clone(),
        label: arguments.label.clone(),
        group: arguments.group.clone(),
        missing: arguments.missing.clone(),
        ..table.options
    };
    let choices = FitOptions {
        standardise: arguments.standardise,
        divisor: arguments.divisor,
        components: arguments.components,
        compare: arguments.compare,
        axes: arguments.axes,
        figure: arguments.plot,
        sweeps: arguments.sweeps,
        brief: arguments.brief,
    };
    Ok(Command::Explain(table, choices))
}

pub fn of_matrix<'a>(
    argument: &'a Path,
    reading: &LayoutOptions,
    standardise: bool,
) -> Result<Command<'a>> {
    let matrix = numeric(argument, typed_inline(argument), "matrix", Limit::MATRIX, reading)?;
    Ok(Command::Eigen { matrix, standardise })
}

fn numeric<'a>(
    path: &Path,
    inline: Option<&'a str>,
    noun: &str,
    limit: Limit,
    reading: &LayoutOptions,
) -> Result<Numeric<'a>> {
    let (name, source) = match inline {
        Some(text) => (format!("the inline {noun}"), Source::new(text.as_bytes(), limit)),
        None => {
            let source = Source::open(path, limit).map_err(|error| error.at(name_of(path)))?;
            (name_of(path), source.encoded(reading.encoding.unwrap_or(encoding_rs::UTF_8)))
        }
    };
    Ok(Numeric { name, source, options: reading.options() })
}
