//! What there is to say about the worked example's own numbers, beyond the verdicts.

use crate::audit::{Finding, Verdict};
use crate::document::math::tuple;
use crate::document::{Block, Number, Text, text};
use crate::lesson::handout::Handout;
use crate::linalg::Matrix;
use crate::linalg::vector::{degrees_between, dot, length, normalised};
use crate::quantity::Quantity::*;
use crate::report::answers::as_written;
use crate::report::findings;
use crate::working::plots;
use crate::working::study::Study;
use crate::working::typeset::percent;

pub fn chopped_scatter(handout: &Handout, study: &Study) -> Option<Block> {
    let printed = handout.stated(Scatter, Verdict::Close)?[0];
    let exact = study.pca.solved[(0, 0)] * study.divisor() as f64;
    let rounded = (exact * 100.0).round() / 100.0;
    let note = text!(
        "The handout prints S₁₁ as {printed}, where {exact} rounds to {rounded}, but does not \
         carry that on.",
        printed = Number::given(printed),
        exact,
        rounded = Number::given(rounded)
    );
    handout.note(note).filter(|_| printed != rounded)
}

pub fn first_vector(handout: &Handout, study: &Study) -> Vec<Block> {
    let spectrum = study.spectrum();
    let problem = [spectrum.stated(), spectrum.stated_eigenvalue(0)];
    handout.verdicts_on(&[Unit(0)], &problem, |slip| consequence(slip, study))
}

/// What a slip in u₁ goes on to do.
fn consequence(slip: &Finding, study: &Study) -> Option<Text> {
    let stated = findings::values(slip).filter(|stated| stated.len() == 2)?;
    let (unit, covariance) = (normalised(&stated)?, &study.pca.solved);
    let variance_along = |vector: &[f64]| dot(vector, &covariance.apply(vector));
    if slip.has_cause("not-normalised") || slip.has_cause("wrong-length") {
        return Some(text!("Every score then comes out {} times too big.", length(&stated)));
    }
    Some(text!(
        "This line is {angle} from u₁, and holds {share} of the variance instead of {right_share}.",
        angle = Number::degrees(degrees_between(&unit, study.pca.eigen.vector(0))),
        share = percent(variance_along(&unit) / covariance.trace()),
        right_share = percent(study.shares()[0])
    ))
}

fn wrong_signed(handout: &Handout) -> Option<Vec<f64>> {
    handout.about(Unit(0)).find(|slip| slip.has_cause("entry-sign")).and_then(findings::values)
}

pub fn second_vector(handout: &Handout, study: &Study) -> Vec<Block> {
    let mut remarks = handout.verdicts(&[Unit(1)]);
    if remarks.is_empty() {
        remarks.extend(
            handout.note(text!("The handout promises both eigenvectors, but never gives u₂.")),
        );
    }
    if let Some(wrong) = wrong_signed(handout) {
        let from_second = Number::degrees(degrees_between(&wrong, study.pca.eigen.vector(1)));
        remarks.extend(handout.note(text!(
            "The handout's wrong-signed u₁ is only {} from u₂, so it runs across the points \
             instead of along them.",
            from_second
        )));
        remarks.push(plots::wrong_direction(study, &wrong).into());
    }
    remarks
}

pub fn mislabel(handout: &Handout) -> Option<Block> {
    handout.note(text!(
        "The handout calls this ratio the \"variance\" of the component. That is the share of \
         variance; the variance itself is λ₁."
    ))
}

pub fn scores(handout: &Handout, study: &Study) -> Vec<Block> {
    let code = handout.note(text!(
        "The handout's NumPy code has faults too. It projects with `*`, which multiplies cell by \
         cell, where it needs the matrix product `@`. Its code for u₁ reads an undefined name, and \
         sums a whole matrix where it means each column."
    ));
    typeset_product(handout, study).into_iter().chain(code).collect()
}

/// The handout's scores follow from the wrong length and not from the wrong sign, so the product
/// that it typesets does not hold.
fn typeset_product(handout: &Handout, study: &Study) -> Option<Block> {
    /// Products that are further apart than this share differ by more than rounding.
    const ROUNDING: f64 = 0.05;
    let centred = handout.about(Centred).find_map(findings::values);
    let centred = centred.filter(|cells| cells.len() == 2 * study.rows())?;
    let product = Matrix::from_cells(study.rows(), 2, centred).apply(&wrong_signed(handout)?);
    let printed = handout.stated(Scores, Verdict::Carried)?;
    let differs = printed.iter().zip(&product).any(|(a, b)| (a - b).abs() > ROUNDING * a.abs());
    let note = text!(
        "The handout's scores, {scores}, come from the u₁ that is too long. It typesets them as \
         its two-decimal Z times the wrong-signed u₁, but that product is {product}.",
        scores = tuple(handout.about(Scores).next()?.answer.grid.cells().iter().map(as_written)),
        product = tuple(product)
    );
    handout.note(note).filter(|_| differs)
}
