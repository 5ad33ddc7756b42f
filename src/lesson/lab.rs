//! The lab: twelve products and seven features, compressed.

mod advice;
mod meaning;
mod printed;
mod products;

use super::material::Material;
use super::outline::{Outline, question};
use crate::audit::Audit;
use crate::document::math::symbol;
use crate::document::{Entry, Number, Question, Step, Table, Text, blocks, entries, text};
use crate::error::Result;
use crate::input::table::Texts;
use crate::linalg::Matrix;
use crate::pca::{Divisor, Scaling, retention, stages};
use crate::quantity::Stage;
use crate::working::numpy::CodeCell;
use crate::working::problem::Analysis;
use crate::working::steps::{self, code, covariance, data, projection, variance};
use crate::working::study::Study;
use crate::working::typeset::{percent, product};
use products::{DEVICES, KEPT, PRICE, STUDIO};

pub fn teach(material: &Material) -> Result<Outline> {
    let (Analysis { mut table, pca }, handout) = (material.analysis()?, &material.handout);
    table.labels = Some(Texts::new("Device", DEVICES));
    let study = &Study::new(&table, &pca, material.style);
    // Once the eigenvalues are wrong, the rest of the printout is compared but not judged.
    let early = handout.through(Stage::Eigenvalues);
    let judged = if early.audit().is_some_and(Audit::has_slip) { &early } else { handout };

    let mut opening = blocks![text!(
        "Seven features describe each of twelve tablets and computers, which is too many to \
         picture. This lesson uses PCA to put them all on one flat map, reads what its two \
         directions mean, and measures what the map leaves out."
    )];
    opening.extend(handout.introduction(text!(
        "The table comes from a real class handout, \"the lab\", which gives a program for these \
         same steps and prints its supposed output."
    )));
    opening.push(steps::rounding_notice().into());

    let steps = vec![
        the_devices(study),
        standardise(study),
        covariance::covariance(study).then(printed::mixed_divisors(study)),
        shares(study).then(printed::eigenvalues(handout, judged, study)),
        meaning::first_component(study),
        meaning::map(handout, study),
        meaning::labels(handout, study)?,
        projection::reconstruction_with(study, KEPT, Some(printed::errors(handout, study)))
            .then(printed::verdict_on_errors(handout, judged, study)),
        compression(study),
        advice::without_scaling(handout, study)?,
        advice::curved_data(material.style)?,
        summary(study).then(judged.summary()),
    ];
    Ok(Outline {
        title: "The lab: seven features in two dimensions".into(),
        opening,
        steps,
        questions: questions(study),
        exercise: ("explain data.csv", "The same steps on your own table"),
    })
}

fn the_devices(study: &Study) -> Step {
    let aim = text!(
        "Which of these devices are alike? Dearer ones tend to have more of nearly everything, so \
         the columns partly repeat each other. That repetition is what PCA can squeeze out."
    );
    let units = text!(
        "Every column has its own unit: money, gigabytes of memory (RAM) and of storage, inches, \
         kilograms, hours, and a count of sockets."
    );
    Step::new("The data", blocks![aim])
        .then(data::listing(study))
        .then([units])
        .then(code::table(study))
}

fn standardise(study: &Study) -> Step {
    let divisor = match study.pca.settings.scaling {
        Scaling::Standardise(divisor) => divisor,
        Scaling::Centre => Divisor::default(),
    };
    let start =
        text!("{} Start from the mean m of each column, such as Price:", data::why_standardise());
    Step::new("Standardise", blocks![start, data::mean(study, 0)])
        .then(code::centre(study))
        .then(data::standardising(study, divisor))
        .then((divisor != study.pca.settings.divisor).then(|| {
            text!(
                "Notice the divisor: {scaling} for s, where C will use {covariance}. Popular \
                 software mixes them in this way, so it is worth seeing what that does.",
                scaling = divisor.to_string(),
                covariance = study.pca.settings.divisor.to_string()
            )
        }))
}

fn shares(study: &Study) -> Step {
    let solving = text!(
        "Our new axes are the **eigenvectors** of C: the unit vectors u₁, u₂ and so on with Cu = \
         λu, in order from the largest **eigenvalue** λ. A 7×7 is too large to solve by hand, so a \
         computer does it, by the method of `lesson jacobi`."
    );
    Step::new("Eigenvalues and shares of variance", blocks![solving])
        .then(code::eigenpairs(&study.spectrum()))
        .then(variance::shared_out(study))
}

fn compression(study: &Study) -> Step {
    let original = study.analysed_rows(&[STUDIO]);
    let restored = |kept: usize| study.rebuilt(&original, kept);
    let sizes = [1, 2, 3, study.variables()];
    let versions = sizes.map(restored);
    let feature = |j: usize| {
        let restored = versions.iter().map(|version| version[(0, j)].into());
        entries![study.name(j), original[(0, j)]].into_iter().chain(restored).collect()
    };
    let error =
        |version: &Matrix<f64>| Entry::from(Number::beside(stages::mse(&original, version), 1e-9));
    let errors = entries!["MSE", ""].into_iter().chain(versions.iter().map(error)).collect();
    let headings =
        ["", "Row of Z"].map(String::from).into_iter().chain(sizes.map(|k| format!("K = {k}")));
    let table = Table::new(headings, (0..study.variables()).map(feature).chain([errors]));

    let aim = text!(
        "What does compression do to a single device? Store only its first K scores. Those of the \
         {device} begin {first}, {second} and {third}, and each further score brings the restored \
         row nearer as a whole:",
        device = study.table.row_name(STUDIO),
        first = study.score(STUDIO, 0),
        second = study.score(STUDIO, 1),
        third = study.score(STUDIO, 2)
    );
    let price = study.restored(KEPT)[(STUDIO, PRICE)];
    let outcome = text!(
        "Multiply by s and add m, and the price restored from two numbers is {restored}, against \
         the true {actual}. With all seven scores nothing is lost, since they only describe the \
         same point on turned axes.",
        restored = price.round(),
        actual = study.datum(STUDIO, PRICE)
    );
    let errors = study.row_errors(KEPT);
    let worst = (0..study.rows()).max_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0);
    let caution = text!(
        "Not every device does so well. From two scores, the {device} has an MSE of {mse}.",
        device = study.table.row_name(worst),
        mse = errors[worst] / study.variables() as f64
    );
    let code = [
        &format!("restored = Y[{STUDIO}, :K] @ U[:, :K].T"),
        &format!("price = (restored * s + m)[{PRICE}]"),
    ];
    let code = CodeCell::new(study.style, &code.map(String::as_str))
        .gives_list("restored", restored(KEPT).cells())
        .gives("price", price);
    Step::new("Compress and restore one device", blocks![aim, table, outcome, caution]).then(code)
}

fn summary(study: &Study) -> Step {
    let headline = text!(
        "Two numbers for each device keep {share} of the variance of all seven, with an MSE of \
         {mse}. It took five operations. The first works column by column, U has the K \
         eigenvectors that we keep as its columns, and Y holds the scores:",
        share = percent(stages::cumulative(&study.shares())[KEPT - 1]),
        mse = study.mse(KEPT)
    );
    let rows = [
        ("Standardise", symbol("Z").equals((symbol("X") - symbol("m")).over(symbol("s")))),
        ("Covariance", symbol("C").equals(product("Zᵀ Z").over(symbol("n") - 1))),
        ("Eigenvectors", product("C u").equals(product("λ u"))),
        ("Project", symbol("Y").equals(product("Z U"))),
        ("Reconstruct", symbol("Ẑ").equals(product("Y Uᵀ"))),
    ];
    let rows = rows.map(|(name, formula)| entries![name, Text::from(formula)]);
    Step::new("Summary", blocks![headline, Table::new(["Operation", "Formula"], rows)])
}

fn questions(study: &Study) -> Vec<Question> {
    let (n, p, target) = (study.rows(), study.variables(), 0.95);
    let enough = retention::fewest(&study.eigenvalues, target);
    vec![
        question(
            text!("The prices are converted to another currency. What happens to the map?"),
            text!(
                "Nothing. The mean and the standard deviation of Price are multiplied by the same \
                 rate as the prices, so Z is unchanged. Without standardising, it would change."
            ),
        ),
        question(
            text!("How many components keep {} of the variance?", percent(target)),
            text!(
                "You need {enough}, which keep {share}. Read it from the cumulative column of step \
                 4.",
                enough,
                share = percent(stages::cumulative(&study.shares())[enough - 1])
            ),
        ),
        question(
            text!("Two devices lie far apart on the map. Could they be alike after all?"),
            text!(
                "No. By Pythagoras, dropping components can only shrink a distance, so in Z they \
                 are at least as far apart. It is closeness on the map that can mislead."
            ),
        ),
        question(
            text!(
                "The table has {} numbers. How many must you store to restore it from two \
                 components?",
                n * p
            ),
            text!(
                "You need {scores} scores, {weights} weights, and {scales} means and standard \
                 deviations: {total} in all. Only the scores grow with the number of rows, so \
                 compression pays on long tables.",
                scores = n * KEPT,
                weights = p * KEPT,
                scales = 2 * p,
                total = (n + p) * KEPT + 2 * p
            ),
        ),
    ]
}
