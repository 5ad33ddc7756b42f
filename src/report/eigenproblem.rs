//! The lesson on a symmetric matrix of the reader's own.

use crate::document::math::{side_by_side, symbol};
use crate::document::{Block, Document, Step, Text, Tone, blocks, text};
use crate::linalg::{Jacobi, Matrix};
use crate::working::spectrum::Spectrum;
use crate::working::steps::{self, code, variance};
use crate::working::{WorkingStyle, plots};

pub fn eigenproblem(
    matrix: &Matrix<f64>,
    solver: &Jacobi<f64>,
    names: &[String],
    notes: &[String],
    style: WorkingStyle,
) -> Document {
    let spectrum = &Spectrum::given("A", matrix, solver, style).naming(names);
    let size = spectrum.size();
    let mut opening: Vec<Block> =
        notes.iter().map(|note| Block::Verdict(Tone::Caution, note.into())).collect();
    opening.push(Text::joined([steps::conventions(None), steps::rounding_notice()], " ").into());

    let why = text!(
        "We want the directions that the matrix A stretches without turning them. A is \
         **symmetric**, the same on both sides of its diagonal, so it has a full set of them at \
         right angles to each other."
    );
    let omission = (!spectrum.shown().is_all()).then(|| {
        text!("Only the corners of this and later matrices are shown. `--full` shows everything.")
    });
    let mut lesson = vec![
        Step::new("The matrix", blocks![why, spectrum.stated()])
            .then(omission)
            .then(code::matrix(spectrum)),
    ];
    lesson.extend(steps::eigenpairs(spectrum));

    let quadratic = spectrum.quadratic();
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
    lesson.push(
        Step::new("Result", results(spectrum)).then(shares(spectrum)).then(negative).then(picture),
    );
    Document::new(
        format!("Eigenvalues and eigenvectors of a {size}×{size} matrix"),
        opening,
        lesson,
    )
}

/// The shares of variance, if the matrix could be a covariance.
pub fn shares(spectrum: &Spectrum) -> Vec<Block> {
    if !spectrum.has_shares() {
        return Vec::new();
    }
    let lead = if spectrum.is_covariance() {
        variance::why_shares()
    } else {
        text!(
            "If A is a covariance or correlation matrix, its eigenvectors are the **principal \
             components** PC1, PC2 and so on. Each eigenvalue is then the variance along its \
             component, and has this share of their sum:"
        )
    };
    let (values, size) = (&spectrum.eigen.values, spectrum.size());
    let count = spectrum.style.detail.listed(size);
    let mut shares = [blocks![lead], variance::table(values, count)].concat();
    shares.extend(code::shares(values, spectrum.style));
    shares
}

/// Each eigenvalue beside its vector or, for a large matrix, the eigenvalues alone.
pub fn results(spectrum: &Spectrum) -> Vec<Block> {
    let size = spectrum.size();
    if size <= 3 {
        return (0..size)
            .map(|k| {
                side_by_side([spectrum.stated_eigenvalue(k), spectrum.stated_vector(k)]).into()
            })
            .collect();
    }
    blocks![symbol("λ").equals(spectrum.listed_eigenvalues())]
}
