//! The lab: twelve products and seven features, compressed.

use super::{Handout, ending, lab_remarks, remark};
use crate::audit::{Finding, Verdict};
use crate::document::{
    Block, Document, Entry, Number, Step, Table, Text, Tone, blocks, entries, text,
};
use crate::error::Result;
use crate::input::Quantity::{self, *};
use crate::input::table::{self, Texts};
use crate::linalg::Matrix;
use crate::linalg::vector::sum;
use crate::pca::{Pca, Scaling, diagnostics, stages};
use crate::report::Results;
use crate::working::notation::{component, percent};
use crate::working::steps::{self, components, covariance, data, projection, variance, warnings};
use crate::working::study::Study;
use crate::working::{Manner, plots};

const FEATURES: [&str; 7] = ["Price", "RAM", "Storage", "Display", "Weight", "Battery", "Ports"];
const DEVICES: [&str; 12] = [
    "Go 3",
    "Go 4",
    "Pro 8",
    "Pro 9 S",
    "Pro 9",
    "Pro 9 H",
    "Laptop 4",
    "Laptop 5",
    "Book 3 M",
    "Book 3 H",
    "Studio 2+",
    "Pro X",
];
pub const PRICE: usize = 0;
const WEIGHT: usize = 4;
const STUDIO: usize = 10;

/// The lab's table with its names, and its analysis.
pub fn products(handout: &Handout) -> Result<(table::Table, Pca)> {
    let (mut table, pca) = handout.analyse()?;
    table.columns = FEATURES.map(String::from).into();
    table.labels = Some(Texts::new("Device", DEVICES));
    Ok((table, pca))
}

pub fn teach(handout: &Handout, manner: Manner) -> Result<(Document, Results)> {
    let (table, pca) = products(handout)?;
    let study = &Study::new(&table, &pca, manner);
    let opening = blocks![
        text!(
            "Seven features describe each of twelve Surface devices, which is too many to \
             picture. This lesson follows a programming lab that compresses them with PCA, and \
             compares the output that the lab prints with what its procedure really gives."
        ),
        Text::joined([steps::conventions(Some(pca.settings)), steps::rounding_notice()], " "),
    ];
    let mut lesson = vec![data::table(study)];
    match pca.settings.scaling {
        Scaling::Standardise(divisor) => {
            let mut step = data::standardise(study, divisor);
            step.blocks.splice(1..1, data::means(study).into_iter().take(1));
            lesson.push(step);
        }
        Scaling::Centre => lesson.push(data::centre(study)),
    }
    let solved = text!(
        "With seven variables, solving det(C − λI) = 0 by hand is out of reach, so the eigenpairs \
         come from the Jacobi solver, which has a lesson of its own."
    );
    let two = stages::cumulative(&study.shares())[1];
    let headline = text!(
        "Two numbers for each device keep {} of the variance of all seven, with an MSE of {}. The \
         five operations:",
        percent(two),
        pca.mse(2)
    );
    lesson.extend([
        covariance::covariance(study).then(mixed_divisors(study)).then([code_points()]),
        Step::new("Eigenvalues and shares of variance", blocks![solved])
            .then(variance::shares(study).blocks)
            .then(printed_output(handout, study)),
        first_component(study),
        quadrants(study),
        labels(study),
        errors(handout, study),
        compression(study),
        lab_remarks::without_scaling(study)?,
        lab_remarks::curved_data()?,
        ending(
            2,
            blocks![headline, operations()],
            handout.slips(),
            ("explain data.csv", "The same steps on your own table"),
        ),
    ]);
    let results = Results { columns: table.columns.clone(), ..handout.results() };
    Ok((Document::new("The lab: seven features in two dimensions", opening, lesson), results))
}

fn mixed_divisors(study: &Study) -> Option<Block> {
    let (n, c) = (study.rows(), &study.pca.solved);
    let note = text!(
        "The lab standardises with divisor n, then divides the covariance by n − 1. So the \
         diagonal is {}/{} = {} instead of 1, and Display with Weight can reach {}. This is \
         legal, and scikit-learn's own mix: directions, shares and MSE are unaffected.",
        n,
        n - 1,
        c[(0, 0)],
        c[(3, WEIGHT)]
    );
    (c[(0, 0)] > 1.0 + 1e-9).then(|| remark("two divisors", blocks![note]))
}

fn code_points() -> Block {
    let points = vec![
        text!(
            "A comment writes the factor 1/(n − 1) with its brackets in the wrong place; the code \
             below it is right."
        ),
        text!(
            "The lab starts its container without keeping standard input open, so by Docker's \
             documentation the script never reaches Python. We have not run that."
        ),
    ];
    remark("the lab's code", vec![Block::List(points)])
}

/// The value that the lab prints at position `k` of a list.
fn printed(handout: &Handout, step: Quantity, k: usize) -> Option<f64> {
    Some(handout.audit.about(step).next()?.answer.grid.cells().get(k)?.as_ref()?.value)
}

fn as_printed(handout: &Handout, step: Quantity, k: usize) -> Entry {
    let cell = handout
        .audit
        .about(step)
        .next()
        .and_then(|finding| finding.answer.grid.cells().get(k)?.clone());
    cell.map_or("".into(), |cell| Number::written(&cell.text).into())
}

fn printed_output(handout: &Handout, study: &Study) -> Vec<Block> {
    let (shares, cumulative) = (study.shares(), stages::cumulative(&study.shares()));
    let row = |k: usize| {
        let [share, total] = [Explained, Cumulative].map(|step| as_printed(handout, step, k));
        entries![component(k), share, percent(shares[k]), total, percent(cumulative[k])]
    };
    let beside =
        Table::new(["", "Printed share", "True", "Printed cumulative", "True"], (0..3).map(row));
    let evidence = |slip: &Finding| {
        if slip.answer.quantity == Eigenvalues {
            contradictions(handout, study).unwrap_or_default()
        } else {
            Vec::new()
        }
    };
    [
        handout.findings(&[Eigenvalues], evidence),
        blocks![text!("The shares that the lab prints as verified, beside the true ones:"), beside],
        following(handout, &[Explained, Cumulative], "shares"),
    ]
    .concat()
}

/// One line if these steps all follow from the printed eigenvalues, and otherwise each verdict.
fn following(handout: &Handout, steps: &[Quantity], noun: &str) -> Vec<Block> {
    let mut findings = steps.iter().flat_map(|&step| handout.audit.about(step)).peekable();
    let line = text!(
        "The lab's {} are not what its procedure gives either. They roughly fit the numbers that \
         it printed before, so they count as carried.",
        noun
    );
    match findings.peek().is_some() && findings.all(|finding| finding.verdict == Verdict::Carried) {
        true => vec![Block::Verdict(Tone::Carried, line)],
        false => handout.verdicts(steps),
    }
}

/// Two ways to see that the printed block is wrong without redoing the work.
fn contradictions(handout: &Handout, study: &Study) -> Option<Vec<Block>> {
    let implied = printed(handout, Eigenvalues, 0)? / printed(handout, Explained, 0)?;
    let ratio = |k: usize| {
        Some(
            printed(handout, Eigenvalues, k)?
                / (printed(handout, Mse, k - 1)? - printed(handout, Mse, k)?),
        )
    };
    let total = sum(&study.eigenvalues);
    Some(blocks![
        text!(
            "The lab's procedure forces the eigenvalues to add up to the trace, {}, but its \
             printed shares imply a total of {}.",
            total,
            implied
        ),
        text!(
            "Its output also contradicts itself. Keeping component K lowers the reconstruction \
             error (MSE), and its eigenvalue divided by that drop must be the same for every K. \
             Yet it is {} for K = 2 and {} for K = 3.",
            ratio(1)?,
            ratio(2)?
        ),
    ])
}

fn first_component(study: &Study) -> Step {
    let mut step = components::weights(study, 1);
    step.title = "The weights of PC1".into();
    let found = diagnostics::warnings(&study.table.data, study.pca);
    let driving =
        found.iter().filter(|warning| matches!(warning, diagnostics::Warning::DrivingRow { .. }));
    step.then(
        driving
            .map(|warning| Block::Verdict(Tone::Caution, warnings::wording(warning, study.table))),
    )
}

fn side(score: f64) -> &'static str {
    if score > 0.0 { "High" } else { "Low" }
}

fn quadrants(study: &Study) -> Step {
    let row = |i: usize| {
        let (first, second) = (study.score(i, 0), study.score(i, 1));
        entries![
            study.table.row_name(i),
            first,
            second,
            format!("{}-spec, {} portability", side(first), side(second).to_lowercase()),
            format!("{}-spec", side(-first))
        ]
    };
    let mut step = projection::scores(study, 2);
    step.blocks.pop();
    let lead = text!("The lab names each quadrant by the signs of the two scores.");
    let table = Table::new(
        ["Device", "PC1", "PC2", "The lab's quadrant", "With −u₁"],
        (0..study.rows()).map(row),
    );
    step.then(blocks![lead, table]).then(plots::scores(study))
}

fn labels(study: &Study) -> Step {
    let extreme = |column: usize, sign: f64| {
        (0..study.rows())
            .max_by(|&a, &b| {
                (sign * study.table.data[(a, column)])
                    .total_cmp(&(sign * study.table.data[(b, column)]))
            })
            .unwrap_or(0)
    };
    let (cheapest, lightest, heaviest) =
        (extreme(PRICE, -1.0), extreme(WEIGHT, -1.0), extreme(WEIGHT, 1.0));
    let (second, leader) = (study.pca.eigen.vector(1), components::ranked(study, 1)[0]);
    let sign = text!(
        "An eigenvector's sign is arbitrary, and NumPy can return either. With −u₁ every label \
         turns over, as the last column of the table shows, and the {} tablet that costs {} \
         becomes \"{}-spec\". Read the weights before naming an end of an axis.",
        study.table.row_name(cheapest),
        study.datum(cheapest, PRICE),
        side(-study.score(cheapest, 0))
    );
    let portability = text!(
        "PC2 is mostly {}, with a weight of {}, against {} for Weight. So its labels do not \
         follow how much a device weighs: the {}, as light as any, is rated \"{}\", and the {}, \
         the heaviest, is rated \"{}\".",
        study.name(leader),
        second[leader],
        second[WEIGHT],
        study.table.row_name(lightest),
        side(study.score(lightest, 1)),
        study.table.row_name(heaviest),
        side(study.score(heaviest, 1))
    );
    let lead = text!(
        "A component has no meaning until somebody reads its weights. The biplot draws them over \
         the scores, and shows what is wrong with the lab's two labels."
    );
    Step::new("The trouble with the labels", blocks![lead]).then(plots::biplot(study)).then([
        remark("\"High-spec\" hangs on a sign", blocks![sign]),
        remark("PC2 is not portability", blocks![portability]),
    ])
}

fn errors(handout: &Handout, study: &Study) -> Step {
    let mut table = projection::error_table(study);
    table.headings.push("The lab prints".into());
    table.rows.iter_mut().enumerate().for_each(|(k, row)| row.push(as_printed(handout, Mse, k)));
    let mut step = projection::reconstruction(study, 2);
    step.blocks.pop();
    step.then([table]).then(following(handout, &[Mse], "MSE values"))
}

fn compression(study: &Study) -> Step {
    let original = study.analysed_rows(&[STUDIO]);
    let restored = |kept: usize| {
        let vectors = study.pca.leading(kept);
        stages::reconstruct(&stages::project(&original, &vectors), &vectors)
    };
    let sizes = [1, 2, 3, study.variables()];
    let versions: Vec<Matrix<f64>> = sizes.map(restored).into();
    let feature = |j: usize| {
        entries![study.name(j), original[(0, j)]]
            .into_iter()
            .chain(versions.iter().map(|version| version[(0, j)].into()))
            .collect()
    };
    let error =
        |version: &Matrix<f64>| Entry::from(Number::beside(stages::mse(&original, version), 1e-9));
    let rows = (0..study.variables())
        .map(feature)
        .chain([entries!["MSE", ""].into_iter().chain(versions.iter().map(error)).collect()]);
    let headings = ["".to_string(), "Original z".to_string()]
        .into_iter()
        .chain(sizes.map(|kept| format!("K = {kept}")));
    let price = versions[1][(0, PRICE)] * study.pca.scales[PRICE] + study.pca.means[PRICE];
    Step::new(
        "Compress and restore one device",
        blocks![
            text!(
                "Compressing a row means storing only its first K scores. The {} has the scores \
                 {}, {} and {} on the first three components, and each further score brings the \
                 restored row nearer.",
                study.table.row_name(STUDIO),
                study.score(STUDIO, 0),
                study.score(STUDIO, 1),
                study.score(STUDIO, 2)
            ),
            Table::new(headings, rows),
            text!(
                "In its own units, the price restored from two numbers is {}, against the true {}.",
                price.round(),
                study.datum(STUDIO, PRICE)
            ),
        ],
    )
}

fn operations() -> Table {
    use crate::document::math::symbol;
    let (z, w, y, u) = (|| symbol("Z"), || symbol("W"), || symbol("Y"), || symbol("u"));
    let rows = [
        (
            "Standardise",
            z().equals((symbol("X") - symbol("m")).over(symbol("s"))),
            "Put the columns on one scale",
        ),
        (
            "Covariance",
            symbol("C").equals((symbol("Zᵀ") * z()).over(symbol("n") - 1)),
            "See how they move together",
        ),
        (
            "Eigenvectors",
            (symbol("C") * u()).equals(symbol("λ") * u()),
            "Take the top K as columns of W",
        ),
        ("Project", y().equals(z() * w()), "Keep K scores for each row"),
        ("Reconstruct", symbol("Ẑ").equals(y() * symbol("Wᵀ")), "See what was lost"),
    ];
    Table::new(
        ["Operation", "Formula", "Purpose"],
        rows.map(|(name, formula, purpose)| entries![name, Text::from(formula), purpose]),
    )
}
