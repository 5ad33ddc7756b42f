//! The worked example: all of PCA by hand, on three points.

use super::{Handout, ending, remark};
use crate::audit::{Finding, Verdict};
use crate::document::math::{column, grid, symbol, tuple};
use crate::document::{Block, Document, Math, Number, Step, Text, Tone, blocks, text};
use crate::error::{Error, Result};
use crate::input::Quantity::*;
use crate::linalg::vector::{degrees_between, dot, length, normalised};
use crate::linalg::{Matrix, Quadratic};
use crate::report::{Results, eigenproblem, findings};
use crate::working::notation::{indexed, percent};
use crate::working::steps::{self, covariance, data, polynomial, projection, variance, vectors};
use crate::working::study::Study;
use crate::working::{Manner, plots};

pub fn teach(handout: &Handout, manner: Manner) -> Result<(Document, Results)> {
    let (table, pca) = handout.analyse()?;
    let study = &Study::new(&table, &pca, manner);
    let spectrum = &study.spectrum();
    let quadratic = &Quadratic::solve(&pca.solved)
        .ok_or_else(|| Error::new("the covariance overflows", "Correct the lesson's worksheet."))?;

    let opening = blocks![
        text!(
            "PCA finds the direction in which data is most spread out, so that each point can be \
             described by its position along that direction alone. This lesson does it by hand, \
             following a worked example and checking each number that the handout prints."
        ),
        Text::joined([steps::conventions(Some(pca.settings)), steps::rounding_notice()], " "),
    ];
    let summary = [
        eigenproblem::results(spectrum),
        blocks![indexed("y", 0).equals(tuple((0..study.rows()).map(|i| study.score(i, 0))))],
    ]
    .concat();
    let headline = text!(
        "One number for each point, its score on u₁, keeps {} of the variance.",
        percent(study.shares()[0])
    );
    let lesson = [
        data::table(study),
        data::centre(study).then(handout.verdicts(&[Means, Centred])),
        covariance::covariance(study)
            .then(handout.verdicts(&[Scatter]))
            .then(chopped_scatter(handout, study))
            .then(handout.verdicts(&[Covariance])),
        polynomial::quadratic(spectrum, quadratic).then(handout.verdicts(&[Eigenvalues])),
        vectors::one_by_hand(spectrum, 0)
            .then(handout.findings(&[Unit(0)], |slip| downstream(slip, study)))
            .then(wrong_sign_picture(handout, study))
            .then([eigenvector_code()]),
        vectors::one_by_hand(spectrum, 1).then(second_vector(handout)),
        vectors::checks(spectrum, quadratic),
        shares(study).then(handout.verdicts(&[Explained])).then([mislabel()]),
        projection::scores(study, 1)
            .then([plots::principal_axes(study)])
            .then(handout.verdicts(&[Scores]))
            .then(typeset_product(handout, study))
            .then([projection_code()]),
        projection::reconstruction(study, 1),
        ending(
            0,
            [blocks![headline], summary].concat(),
            handout.slips(),
            ("practice", "Try one yourself"),
        ),
    ];
    Ok((Document::new("PCA by hand, on three points", opening, lesson), handout.results()))
}

/// With two components, the table and scree plot would say no more than one line does.
fn shares(study: &Study) -> Step {
    let rest = text!(
        "So PC1 holds {} of the variance, and PC2 the other {}. No other line through the points \
         holds more than u₁ does.",
        percent(study.shares()[0]),
        percent(study.shares()[1])
    );
    Step::new(
        "Shares of variance",
        blocks![
            variance::why_shares(),
            variance::first_share(study),
            rest,
            plots::turntable(study)
        ],
    )
}

fn chopped_scatter(handout: &Handout, study: &Study) -> Option<Block> {
    let printed = handout.stated(Scatter, Verdict::Close)?[0];
    let exact = study.pca.solved[(0, 0)] * study.pca.settings.divisor.of(study.rows()) as f64;
    let rounded = (exact * 100.0).round() / 100.0;
    let note = text!(
        "Its first entry is {}, where {} rounds to {}. Cutting digits off, or rounding each term, \
         gives that; the handout does not carry it on.",
        Number::given(printed),
        exact,
        Number::given(rounded)
    );
    (printed != rounded).then_some(Block::Verdict(Tone::Note, note))
}

/// What a slip in u₁ goes on to do.
fn downstream(slip: &Finding, study: &Study) -> Vec<Block> {
    let Some(stated) = findings::values(slip).filter(|stated| stated.len() == 2) else {
        return Vec::new();
    };
    let (u, covariance) = (&study.pca.eigen, &study.pca.solved);
    let variance_along = |vector: &[f64]| dot(vector, &covariance.apply(vector));
    if slip.has_cause("not-normalised") {
        return blocks![text!(
            "**Downstream:** every score comes out {} times too big, and their variance is {} \
             instead of λ₁.",
            length(&stated),
            variance_along(&stated)
        )];
    }
    let Some(unit) = normalised(&stated) else { return Vec::new() };
    blocks![text!(
        "**Downstream:** this is no eigenvector. It lies {} from u₁, and holds {} of the variance \
         instead of {}. It is only {} from u₂, but it is not that vector either.",
        Number::degrees(degrees_between(&unit, u.vector(0))),
        percent(variance_along(&unit) / covariance.trace()),
        percent(study.shares()[0]),
        Number::degrees(degrees_between(&unit, u.vector(1)))
    )]
}

fn wrong_signed(handout: &Handout) -> Option<Vec<f64>> {
    handout
        .audit
        .about(Unit(0))
        .find(|finding| finding.has_cause("entry-sign"))
        .and_then(findings::values)
}

fn wrong_sign_picture(handout: &Handout, study: &Study) -> Option<Block> {
    Some(plots::wrong_direction(study, &wrong_signed(handout)?).into())
}

fn second_vector(handout: &Handout) -> Vec<Block> {
    match handout.audit.about(Unit(1)).next() {
        Some(_) => handout.verdicts(&[Unit(1)]),
        None => vec![Block::Verdict(
            Tone::Note,
            text!("The handout promises both eigenvectors, but never gives u₂."),
        )],
    }
}

/// The handout's scores follow from the wrong length and not from the wrong sign, so the product
/// that it typesets does not hold.
fn typeset_product(handout: &Handout, study: &Study) -> Option<Block> {
    let vector = wrong_signed(handout)?;
    let centred = handout
        .audit
        .about(Centred)
        .find_map(findings::values)
        .filter(|cells| cells.len() == study.table.data.cells().len())?;
    let centred = Matrix::from_cells(study.rows(), 2, centred);
    let (printed, product) = (handout.stated(Scores, Verdict::Carried)?, centred.apply(&vector));
    let given = |value: &f64| Math::from(Number::given(*value));
    let equation = (grid(study.rows(), 2, |i, j| given(&centred[(i, j)]))
        * column(vector.iter().map(given)))
    .equals(column(product.iter().copied()));
    let differs = printed.iter().zip(&product).any(|(a, b)| (a - b).abs() > 0.05 * a.abs());
    let finding = text!(
        "The handout's scores come from the wrong length, not from the wrong sign. The product \
         that it typesets beside them would give other numbers altogether:"
    );
    differs.then(|| {
        remark(
            "an equation that is false as printed",
            blocks![finding, symbol("y").equals(equation)],
        )
    })
}

fn eigenvector_code() -> Block {
    let defects = text!(
        "The handout's code for this step cannot run as printed. It reads a name that was never \
         defined, and it sums a whole matrix to one number where it needs the sum of each column."
    );
    remark("the eigenvector code", blocks![defects])
}

fn mislabel() -> Block {
    remark(
        "a mislabel",
        blocks![text!(
            "The handout calls this ratio the \"variance\" of the component. It is the share of \
             variance; the variance itself is λ₁."
        )],
    )
}

fn projection_code() -> Block {
    remark(
        "the projection code",
        blocks![text!(
            "The handout's code multiplies with `*`, which in NumPy works cell by cell. A \
             projection needs the matrix product, `@`."
        )],
    )
}
