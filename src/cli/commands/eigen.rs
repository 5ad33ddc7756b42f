//! `eigen MATRIX`.

use std::path::PathBuf;

use super::argument::{name_of, typed_inline};
use crate::cli::args::Format;
use crate::cli::output::Output;
use crate::cli::{json, progress};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::symmetric::{self, Symmetric};
use crate::linalg::solve;
use crate::report::Results;
use crate::report::eigenproblem::eigenproblem;

pub fn run(argument: PathBuf, output: Output) -> Result<()> {
    let inline = typed_inline(&argument);
    let place = inline.map_or_else(|| name_of(&argument), |_| "the inline matrix".into());
    let work = |phase: &dyn Fn(&'static str)| {
        phase("Reading the matrix");
        let Symmetric { matrix, names, notes } = match inline {
            Some(text) => symmetric::parse_inline(text)?,
            None => symmetric::read(Source::open(&argument, Limit::MATRIX)?)?,
        };
        output.admit(matrix.cells().len())?;
        phase("Rotating");
        let solver = solve(&matrix);
        if !solver.eigen.is_finite() {
            return Err(Error::new(
                "an eigenvalue overflows: it is too large to hold",
                "Divide the matrix by a power of ten, and multiply the eigenvalues back.",
            ));
        }
        phase("Writing the lesson");
        let document = (output.format != Format::Json)
            .then(|| eigenproblem(&matrix, &solver, &names, &notes, output.manner));
        Ok((Results::of_matrix(&solver.eigen, &names, &notes), document))
    };
    let (results, document) = progress::during(work).map_err(|error| error.at(place))?;
    output.echo_notes(&results.notes);
    match document {
        Some(document) => output.show(vec![document]),
        None => output.write(&json::line(json::results(&results))),
    }
}
