//! Why PCA wants an eigenvector: the line that loses least, found by trial and then by argument.

mod choices;
mod limits;
mod peak;
mod trials;

use super::line::variance;
use super::material::Material;
use super::outline::{Outline, question};
use crate::document::{Question, blocks, text};
use crate::error::Result;
use crate::linalg::vector::sum;
use crate::working::steps;
use crate::working::study::Study;

pub fn teach(material: &Material) -> Result<Outline> {
    let analysis = material.analysis()?;
    let study = &analysis.study(material.style);
    let aim = text!(
        "Principal Component Analysis (PCA) describes each row of a table with fewer numbers, and \
         tries to lose little. This lesson builds the method up from one picture, so that you can \
         say why it works. Steps 1 to 7 are the whole argument. The rest, on using it well, can \
         wait for a second sitting."
    );
    let steps = vec![
        trials::the_question(study),
        trials::what_a_line_loses(study),
        trials::what_a_line_keeps(study),
        trials::a_formula(study),
        peak::in_numbers(study),
        peak::the_argument(study),
        peak::uncorrelated_scores(study),
        choices::why_centre(study),
        choices::why_scale(study)?,
        choices::why_one_less(study.style),
        limits::uses(),
        limits::failures(study)?,
    ];
    Ok(Outline {
        title: "Why PCA works".into(),
        opening: blocks![aim, steps::rounding_notice()],
        steps,
        questions: questions(study),
        exercise: ("explain \"2 1; 3 5; 5 4; 6 6\"", "PCA on any points of your own"),
    })
}

fn questions(study: &Study) -> Vec<Question> {
    let too_long = sum(study.pca.solved.cells());
    vec![
        question(
            text!("In your own words: why is the best direction an eigenvector of C, and which?"),
            text!(
                "Kept + lost is fixed, so the best line has the largest uᵀCu. If Cu leant to one \
                 side of u, a small nudge to that side would keep more. So at the best line Cu = \
                 λu. An eigenvector keeps its λ, so we want the one with the largest λ."
            ),
        ),
        question(
            text!(
                "With u = (1, 1), the formula uᵀCu gives {}. Does the line at 45° keep that much?",
                variance(too_long, study)
            ),
            text!(
                "No. That u has length √2, so every score comes out √2 times too big, and the \
                 variance twice too big. Divide u by its length first, and you get {}.",
                variance(too_long / 2.0, study)
            ),
        ),
        question(
            text!("In another table, λ₂ is 0. What does its picture look like?"),
            text!(
                "All its points lie on one straight line. λ₂ is what the best line loses, and \
                 squared misses add up to 0 only if every miss is 0."
            ),
        ),
    ]
}
