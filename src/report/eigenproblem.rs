//! The lesson on a symmetric matrix of the reader's own.

use crate::document::{Block, Document, Step, Text, Tone, blocks, text};
use crate::linalg::{Jacobi, Matrix, Quadratic};
use crate::working::notation::Shown;
use crate::working::spectrum::Spectrum;
use crate::working::{Manner, plots, steps};

pub fn eigenproblem(
    matrix: &Matrix<f64>,
    solver: &Jacobi<f64>,
    notes: &[String],
    manner: Manner,
) -> Document {
    let spectrum = &Spectrum::given("A", matrix, solver, manner);
    let size = spectrum.size();
    let mut opening: Vec<Block> =
        notes.iter().map(|note| Block::Verdict(Tone::Caution, note.into())).collect();
    opening.push(Text::joined([steps::conventions(None), steps::rounding_notice()], " ").into());

    let why = text!(
        "A is symmetric, so its eigenvalues are real and its eigenvectors can be chosen at right \
         angles to each other."
    );
    let omission = (!spectrum.shown().is_all()).then(|| {
        text!("Only the corners of this and later matrices are shown. `--full` shows everything.")
    });
    let mut lesson = vec![
        Step::new("The matrix", blocks![why, spectrum.symbol().equals(spectrum.grid())])
            .then(omission),
    ];
    lesson.extend(steps::eigenpairs(spectrum));

    let quadratic = (size == 2).then(|| Quadratic::solve(matrix)).flatten();
    let picture =
        quadratic.and_then(|quadratic| plots::whole_parabola(spectrum.letter, &quadratic, &[]));
    let negative = spectrum.eigen.values.iter().any(|&value| value < 0.0).then(|| {
        Block::Verdict(
            Tone::Caution,
            text!(
                "An eigenvalue is negative, so A cannot be the covariance or correlation matrix \
                 of any data."
            ),
        )
    });
    lesson.push(Step::new("Result", results(spectrum)).then(negative).then(picture));
    Document::new(
        format!("Eigenvalues and eigenvectors of a {size}×{size} matrix"),
        opening,
        lesson,
    )
}

/// Each eigenvalue beside its vector or, for a large matrix, the eigenvalues alone.
pub fn results(spectrum: &Spectrum) -> Vec<Block> {
    use crate::document::math::{side_by_side, symbol, tuple};
    let size = spectrum.size();
    if size <= 3 {
        return (0..size)
            .map(|k| {
                side_by_side([spectrum.stated_eigenvalue(k), spectrum.stated_vector(k)]).into()
            })
            .collect();
    }
    let shown = Shown::list(size, spectrum.manner.detail);
    blocks![symbol("λ").equals(tuple(shown.each(|k| spectrum.eigen.values[k].into())))]
}
