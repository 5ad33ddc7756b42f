//! The singular value decomposition: the same components without C, and a picture rebuilt.

mod layers;
mod rebuilding;
mod scene;

use super::material::Material;
use super::outline::{Outline, question};
use crate::document::{Block, Question, Step, blocks, text};
use crate::error::Result;
use crate::linalg::Svd;
use crate::working::steps;
use crate::working::typeset::percent;
use rebuilding::GreyPicture;

pub fn teach(material: &Material) -> Result<Outline> {
    let (analysis, style) = (material.analysis()?, material.style);
    let study = &analysis.study(style);
    let svd = &Svd::of(&analysis.pca.analysed(&analysis.table.data));
    let picture = &GreyPicture::of(scene::drawn());

    let aim = text!(
        "Many libraries find principal components without ever forming the covariance matrix. They \
         split the table itself into layers, by its singular value decomposition (SVD). This \
         lesson shows why that gives the same components, and what else the layers are good for."
    );
    let steps = vec![
        layers::a_sum_of_layers(study, svd),
        layers::the_decomposition(study, svd),
        layers::the_same_components(study, svd),
        layers::why_libraries_use_it(style),
        rebuilding::a_picture_is_a_table(picture, style),
        rebuilding::from_a_few_layers(picture, style),
        rebuilding::removing_noise(picture, style),
        summary(),
    ];
    Ok(Outline {
        title: "The SVD: a table in layers".into(),
        opening: blocks![aim, steps::rounding_notice()],
        steps,
        questions: questions(),
        exercise: ("lesson svd --output svd.ipynb", "Change the picture, in a notebook"),
    })
}

fn summary() -> Step {
    let points = vec![
        text!("Any table is a sum of layers σwuᵀ, largest first: Z = WΣUᵀ."),
        text!("If Z is centred, the u are its principal components and σw are the scores."),
        text!("The eigenvalues are σ²/(n − 1), and the SVD finds small ones more accurately."),
        text!("No K layers make a copy with less squared error than the first K."),
        text!("Noise spreads over all the layers, so dropping the small ones removes much of it."),
    ];
    Step::new("Summary", vec![Block::List(points)])
}

fn questions() -> Vec<Question> {
    let (rows, [first, second]) = (10, [6.0_f64, 3.0]);
    let eigenvalue = |value: f64| value * value / (rows - 1) as f64;
    let share = first * first / (first * first + second * second);
    vec![
        question(
            text!(
                "A centred table of {rows} rows and two columns has the singular values {first} \
                 and {second}. What are the eigenvalues of C, and the share of PC1?",
                rows,
                first,
                second
            ),
            text!(
                "Square, and divide by n − 1: they are {first} and {second}, so PC1 has {share}. \
                 Shares come from the squares of the singular values, never from the values \
                 themselves.",
                first = eigenvalue(first),
                second = eigenvalue(second),
                share = percent(share)
            ),
        ),
        question(
            text!("You hand a table to an SVD routine without centring it. Do you get PCA?"),
            text!(
                "No. You get the best lines through the origin, and if the means are large, the \
                 first layer does little but point at them. An SVD routine does not centre for you."
            ),
        ),
        question(
            text!("The SVD never looks at C. Why does it find the eigenvectors of C all the same?"),
            text!(
                "It finds axes on which the columns of scores are at right angles. For centred \
                 data that means uncorrelated, and the axes with uncorrelated scores are the \
                 eigenvectors."
            ),
        ),
        question(
            text!("Why does keeping every layer of the noisy picture not clean it at all?"),
            text!(
                "All the layers add up to exactly the table that they came from, noise included. \
                 Cleaning comes only from what is dropped."
            ),
        ),
    ]
}
