//! The worked example: all of PCA by hand, on three points.

mod remarks;

use super::material::{Material, quadratic};
use super::outline::{Outline, question};
use crate::document::math::{side_by_side, symbol, tuple};
use crate::document::{Math, Question, Step, Text, blocks, text};
use crate::error::Result;
use crate::linalg::Matrix;
use crate::quantity::Quantity::*;
use crate::report::eigenproblem;
use crate::working::problem::Analysis;
use crate::working::steps::{
    self, checks, code, covariance, data, polynomial, projection, variance, vectors,
};
use crate::working::study::Study;
use crate::working::typeset::{indexed, percent, unit_vector};
use crate::working::{Arithmetic, WorkingStyle, plots};

/// The points of the closing exercise, whose eigenvalues are whole numbers.
const EXERCISE: [[f64; 2]; 3] = [[1.0, 2.0], [6.0, 7.0], [8.0, 3.0]];

pub fn teach(material: &Material) -> Result<Outline> {
    let (analysis, handout) = (material.analysis()?, &material.handout);
    let study = &analysis.study(material.style);
    let (spectrum, quadratic) = (&study.spectrum(), &quadratic(&analysis.pca.solved)?);

    let mut opening = blocks![text!(
        "Principal Component Analysis (PCA) finds the line along which points are most spread out, \
         so that one number can stand for each point. `lesson why` explains the method. Here is \
         every step of it, with nothing more than a calculator."
    )];
    opening.extend(handout.introduction(text!(
        "The points come from a real class handout, whose results are both typeset and printed by \
         code. We check them as we go."
    )));
    opening.push(steps::rounding_notice().into());

    let steps = vec![
        the_points(study),
        data::centre(study).then(handout.verdicts(&[Means, Centred])),
        covariance::covariance(study)
            .then(handout.verdicts(&[Scatter, Covariance]))
            .then(remarks::chopped_scatter(handout, study)),
        polynomial::quadratic(spectrum, quadratic).then(handout.verdicts(&[Eigenvalues])),
        vectors::one_by_hand(spectrum, 0).then(remarks::first_vector(handout, study)),
        vectors::one_by_hand(spectrum, 1).then(remarks::second_vector(handout, study)),
        checks::of_two(spectrum, quadratic),
        shares(study).then(handout.verdicts(&[Explained])).then(remarks::mislabel(handout)),
        projection::scores(study, 1)
            .then([plots::principal_axes(study)])
            .then(handout.verdicts(&[Scores]))
            .then(remarks::scores(handout, study)),
        projection::reconstruction(study, 1),
        summary(study).then(handout.summary()),
    ];
    Ok(Outline {
        title: "PCA by hand, on three points".into(),
        opening,
        steps,
        questions: questions(study)?,
        exercise: ("practice", "Try one yourself, with each step checked"),
    })
}

fn the_points(study: &Study) -> Step {
    let aim = text!(
        "Which line passes nearest to these points, and where does each one fall along it? Guess \
         the line's slope now, and see in step 5 how near you were."
    );
    Step::new("The data", data::listing(study))
        .then(code::table(study))
        .then(blocks![aim, plots::data(study)])
}

/// With two components, a table and a scree plot would say no more than one line does.
fn shares(study: &Study) -> Step {
    let rest = text!(
        "So PC1 holds {first} of the variance, and PC2 the other {second}. No other line holds \
         more than PC1 does:",
        first = percent(study.shares()[0]),
        second = percent(study.shares()[1])
    );
    Step::new("Shares of variance", blocks![variance::why_shares(), variance::first_share(study)])
        .then(code::shares(&study.eigenvalues, study.style))
        .then(blocks![rest, plots::turntable(study)])
}

fn summary(study: &Study) -> Step {
    let headline = text!(
        "Centre, find C, solve for λ, solve for u, check, and project. That gave one number for \
         each point, its score on u₁, which keeps {} of the variance.",
        percent(study.shares()[0])
    );
    Step::new("Summary", blocks![headline])
        .then(eigenproblem::results(&study.spectrum()))
        .then([first_scores(study)])
}

fn first_scores(study: &Study) -> Math {
    indexed("y", 0).equals(tuple((0..study.rows()).map(|i| study.score(i, 0))))
}

fn questions(study: &Study) -> Result<Vec<Question>> {
    let negated = tuple(study.pca.eigen.vector(0).iter().map(|entry| -entry));
    Ok(vec![
        question(
            text!(
                "You get u₁ = {yours}, and a friend gets {negated}. Who is wrong?",
                yours = unit_vector(study.pca.eigen.vector(0)),
                negated
            ),
            text!(
                "Neither. That vector points the other way along the same line, and passes every \
                 check. Your friend's scores have the opposite signs, and Ẑ comes out the same."
            ),
        ),
        question(
            text!(
                "Every number in X is doubled. What happens to λ₁, to u₁ and to the share of PC1?"
            ),
            text!(
                "Each product in C is four times as big, so λ₁ becomes {}. The picture keeps its \
                 shape, so u₁ and the share stay as they were.",
                4.0 * study.eigenvalues[0]
            ),
        ),
        question(
            text!(
                "In another problem C₁₂ is 0, and putting a = 1 leads nowhere. What are the \
                 eigenvectors?"
            ),
            text!(
                "The axes themselves, (1, 0) and (0, 1), and their eigenvalues are C₁₁ and C₂₂. \
                 The variables are uncorrelated already, so PC1 is simply the one with more \
                 variance."
            ),
        ),
        exercise()?,
    ])
}

fn exercise() -> Result<Question> {
    let analysis = Analysis::plain(Matrix::from(EXERCISE))?;
    let study =
        &analysis.study(WorkingStyle { arithmetic: Arithmetic::Exact, ..WorkingStyle::default() });
    let spectrum = study.spectrum();
    let point = |i: usize| tuple((0..2).map(|j| study.datum(i, j)));
    let prompt = text!(
        "Your turn. For the points {first_two} and {third}, find C, its eigenvalues, u₁, the share \
         of PC1 and the scores on it.",
        first_two = Text::joined([point(0), point(1)], ", "),
        third = point(2)
    );
    let means = symbol("m").equals(tuple((0..2).map(|j| study.mean(j))));
    let answer = [
        blocks![side_by_side([means, spectrum.stated()])],
        polynomial::roots(&spectrum, &quadratic(spectrum.matrix)?),
        blocks![vectors::shifted(&spectrum, 0).gives(spectrum.stated_vector(0))],
        blocks![variance::first_share(study), first_scores(study)],
    ]
    .concat();
    Ok(Question::new(blocks![prompt], answer))
}
