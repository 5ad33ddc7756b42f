//! `eigen MATRIX`.

use std::path::Path;

use super::argument::{name_of, typed_inline};
use crate::app::json;
use crate::cli::args::{Format, LayoutOptions};
use crate::cli::output::Output;
use crate::cli::progress;
use crate::error::Result;
use crate::input::source::{Limit, Source};
use crate::input::symmetric::{self, Symmetric};
use crate::report::Results;
use crate::report::eigenproblem::eigenproblem;
use crate::tutor::fit;

pub fn run(
    argument: &Path,
    reading: &LayoutOptions,
    standardise: bool,
    output: Output,
) -> Result<()> {
    let inline = typed_inline(argument);
    let place = inline.map_or_else(|| name_of(argument), |_| "the inline matrix".into());
    let work = |phase: &dyn Fn(&'static str)| -> Result<_> {
        phase("Reading the matrix");
        let source = match inline {
            Some(text) => Source::new(text.as_bytes(), Limit::MATRIX),
            None => Source::open(argument, Limit::MATRIX)?,
        };
        let source = source.encoded(reading.encoding.unwrap_or(encoding_rs::UTF_8));
        let given = symmetric::read(source, &reading.options())?;
        output.admit(given.matrix.cells().len())?;
        phase("Rotating");
        let (Symmetric { matrix, names, notes, .. }, solver) = fit::solved(given, standardise)?;
        phase("Writing the lesson");
        let document = (output.format != Format::Json)
            .then(|| eigenproblem(&matrix, &solver, &names, &notes, output.style));
        Ok((Results::of_matrix(&solver.eigen, &names, &notes), document))
    };
    let (results, document) = progress::during(work).map_err(|error| error.at(place))?;
    output.echo_notes(&results.notes);
    match document {
        Some(document) => output.show(vec![document]),
        None => output.write(&json::line(json::results(&results))),
    }
}
