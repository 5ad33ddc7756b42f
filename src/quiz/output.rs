//! Questions on what another program has printed.

use fastrand::Rng;

use super::samples::{SUBJECTS, below, marks, shuffled};
use super::sketch::{DECIMALS, RIGHT, Sketch, Sketcher, fixed};
use crate::document::{Block, Math, Number, Table, entries};
use crate::linalg::vector::{dot, sum};
use crate::lists::CollectVec;
use crate::pca::{Pca, retention, stages};
use crate::working::printouts::{self, arrays, frame};

pub const KINDS: &[(&str, Sketcher)] = &[
    ("threshold", threshold),
    ("communality", communality),
    ("sign of a score", sign_of_a_score),
    ("missing eigenvalue", missing_eigenvalue),
    ("weight", weight),
    ("Kaiser", kaiser),
    ("contribution", contribution),
    ("share", share),
];

/// A decision that is closer than this would turn on the rounding of the printout.
const MARGIN: f64 = 0.015;
/// A weight this large is one that a student should read.
const TELLING: f64 = 0.3;

fn roots(pca: &Pca) -> Vec<f64> {
    pca.eigenvalues().iter().map(|value| value.sqrt()).collect_vec()
}

fn summary(roots: &[f64]) -> Block {
    let table = frame(&[("Standard deviation".into(), roots.to_vec())]);
    Block::Printout(format!("> summary(prcomp(X, scale. = TRUE))\n{table}"))
}

fn printed(value: f64) -> Math {
    fixed(value, printouts::DECIMALS)
}

fn threshold(random: &mut Rng) -> Option<Sketch> {
    let (pca, wanted) = (marks(6, random)?, [0.75, 0.8, 0.85, 0.9][below(4, random)]);
    let totals = stages::cumulative(&pca.explained());
    let kept = retention::fewest(pca.eigenvalues(), wanted);
    if kept < 2 || totals.iter().any(|total| (total - wanted).abs() < MARGIN) {
        return None;
    }
    let options = [
        (RIGHT, kept),
        ("stopping short of the threshold", kept - 1),
        ("roots taken for variances", retention::fewest(&roots(&pca), wanted)),
        ("counting the components that are dropped", totals.len() - kept),
    ];
    let sketch = Sketch::choosing(options).block("printout", summary(&roots(&pca)));
    Some(
        sketch
            .words("wanted", format!("{:.0}%", 100.0 * wanted))
            .words("right", kept)
            .math("before", Number::percent(totals[kept - 2]))
            .math("reached", Number::percent(totals[kept - 1])),
    )
}

fn kaiser(random: &mut Rng) -> Option<Sketch> {
    let pca = marks(6, random)?;
    let (values, kept) = (pca.eigenvalues(), retention::by_kaiser(&pca)?);
    let totals = stages::cumulative(&pca.explained());
    if values.iter().any(|value| (value - 1.0).abs() < MARGIN) {
        return None;
    }
    let row =
        |k: usize| entries![(k + 1).to_string(), printed(values[k]), printed(100.0 * totals[k])];
    let table = Table::new(["Component", "Total", "Cumulative %"], (0..values.len()).map(row));
    let largest_drop = (1..values.len())
        .max_by(|&a, &b| (values[a - 1] - values[a]).total_cmp(&(values[b - 1] - values[b])))?;
    let options = [
        (RIGHT, kept),
        ("a threshold in place of Kaiser's rule", retention::by_share(&pca)),
        ("counting the components that are dropped", values.len() - kept),
    ];
    let elbow =
        (largest_drop != kept).then_some(("the elbow in place of Kaiser's rule", largest_drop));
    Some(
        Sketch::choosing(options.into_iter().chain(elbow))
            .block("printout", table)
            .words("right", kept),
    )
}

fn missing_eigenvalue(random: &mut Rng) -> Option<Sketch> {
    let (pca, hidden) = (marks(4, random)?, below(3, random));
    let (value, mut shown) = (pca.eigenvalues()[hidden], roots(&pca));
    let others = sum(&shown) - shown[hidden];
    shown[hidden] = f64::NAN;
    let sketch = Sketch::of_numbers(&[
        (RIGHT, value),
        ("roots taken for variances", Some(4.0 - others).filter(|&rest| rest > 0.0)?),
        ("the root given for the eigenvalue", value.sqrt()),
        ("the share given for the eigenvalue", value / 4.0),
    ])?;
    let sketch = sketch.block("printout", summary(&shown)).words("k", hidden + 1);
    Some(sketch.math("others", fixed(4.0 - value, DECIMALS)))
}

fn share(random: &mut Rng) -> Option<Sketch> {
    let pca = marks(5, random)?;
    let (shares, roots) = (pca.explained(), roots(&pca));
    let sketch = Sketch::of_numbers(&[
        (RIGHT, shares[0] + shares[1]),
        ("roots taken for variances", sum(&roots[..2]) / sum(&roots)),
        ("one share for the running total", shares[1]),
        ("the share that is lost", sum(&shares[2..])),
    ])?;
    Some(sketch.block("printout", summary(&roots)))
}

fn loadings(pca: &Pca, j: usize) -> [f64; 2] {
    [0, 1].map(|k| pca.components()[(k, j)] * pca.eigenvalues()[k].sqrt())
}

/// SPSS's table for two components, and what it has for one variable.
fn with_component_matrix(sketch: Sketch, pca: &Pca, j: usize) -> Sketch {
    let row = |j: usize| {
        entries![SUBJECTS[j], printed(loadings(pca, j)[0]), printed(loadings(pca, j)[1])]
    };
    let table = Table::new(["", "Component 1", "Component 2"], (0..pca.means().len()).map(row));
    let [first, second] = loadings(pca, j).map(printed);
    sketch
        .block("printout", table)
        .words("variable", SUBJECTS[j])
        .math("first", first)
        .math("second", second)
}

fn communality(random: &mut Rng) -> Option<Sketch> {
    let (pca, j) = (marks(4, random)?, below(4, random));
    let row = loadings(&pca, j);
    let sketch = Sketch::of_numbers(&[
        (RIGHT, dot(&row, &row)),
        ("loadings not squared", row[0].abs() + row[1].abs()),
        ("one component for all that are kept", row[0] * row[0]),
        ("the root of the sum of squares", dot(&row, &row).sqrt()),
    ])?;
    Some(with_component_matrix(sketch, &pca, j))
}

fn contribution(random: &mut Rng) -> Option<Sketch> {
    let (pca, j) = (marks(4, random)?, below(4, random));
    let (loading, value) = (loadings(&pca, j)[0], pca.eigenvalues()[0]);
    let sketch = Sketch::of_numbers(&[
        (RIGHT, loading * loading / value),
        ("cos² for a contribution", loading * loading),
        ("loadings not squared", loading.abs() / value),
        ("the share of the component itself", value / 4.0),
    ])?;
    Some(with_component_matrix(sketch, &pca, j).math("eigenvalue", printed(value)))
}

fn weight(random: &mut Rng) -> Option<Sketch> {
    let (pca, [k, j, _]) = (marks(3, random)?, shuffled([0, 1, 2], random));
    let weights = pca.components();
    let options = [
        (RIGHT, weights[(k, j)]),
        ("rows taken for columns", weights[(j, k)]),
        ("counting from 0", *weights.each_row().nth(k + 1)?.get(j)?),
    ];
    let printout = format!(
        ">>> list(X.columns)\n['{}']\n>>> print(pca.components_)\n{}",
        SUBJECTS[..3].join("', '"),
        arrays(weights)
    );
    let sketch = Sketch::of_numbers(&options)?.block("printout", Block::Printout(printout));
    Some(sketch.words("variable", SUBJECTS[j]).words("k", k + 1))
}

fn sign_of_a_score(random: &mut Rng) -> Option<Sketch> {
    const SIGNS: [&str; 3] = ["Positive", "Negative", "Near 0"];
    // The answer is drawn first, so that the three are equally common.
    let wanted = below(SIGNS.len(), random);
    loop {
        let (pca, k) = (marks(4, random)?, below(2, random));
        let ([a, b, ..], z) = (
            shuffled([0, 1, 2, 3], random),
            [random.bool(), random.bool()].map(|is_high| if is_high { 2.0 } else { -2.0 }),
        );
        let weights = [a, b].map(|j| pca.components()[(k, j)]);
        let score = dot(&z, &weights);
        let found = match score {
            1.2.. => 0,
            ..-1.2 => 1,
            -0.15..0.15 => 2,
            _ => continue,
        };
        if found != wanted || weights.iter().any(|weight| weight.abs() < TELLING) {
            continue;
        }
        let source = |sign: usize| match (found, sign) {
            _ if sign == found => RIGHT,
            (2, _) => "one term taken for the sum",
            (_, 2) => "terms thought to cancel",
            _ => "the sign of a product",
        };
        let rows = (0..4).map(|j| (SUBJECTS[j].into(), pca.components().column(j))).collect_vec();
        let side = |z: f64| if z > 0.0 { "above" } else { "below" };
        let term = |i: usize| {
            Math::from(Number::given(z[i])).dot(Number::given((1e3 * weights[i]).round() / 1e3))
        };
        return Some(
            Sketch::choosing([0, 1, 2].map(|sign| (source(sign), SIGNS[sign])))
                .block(
                    "printout",
                    Block::Printout(format!("> round(fit$rotation, 3)\n{}", frame(&rows))),
                )
                .words("first", format!("{} average in {}", side(z[0]), SUBJECTS[a]))
                .words("second", format!("{} average in {}", side(z[1]), SUBJECTS[b]))
                .words("k", k + 1)
                .math("sum", (term(0) + term(1)).equals(fixed(score, DECIMALS))),
        );
    }
}
