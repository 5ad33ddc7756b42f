//! Reading the components: their weights, the map of scores, and the names that they deserve.

use super::products::{KEPT, PRICE, STUDIO, WEIGHT};
use crate::document::{Block, Step, Table, Text, Tone, blocks, entries, text};
use crate::error::Result;
use crate::input::table;
use crate::lesson::handout::Handout;
use crate::linalg::Matrix;
use crate::linalg::vector::{combined, length};
use crate::pca::Origin;
use crate::pca::diagnostics::{self, Warning};
use crate::working::numpy::CodeCell;
use crate::working::plots;
use crate::working::problem::Analysis;
use crate::working::steps::{code, components, projection};
use crate::working::study::Study;
use crate::working::typeset::percent;

pub fn first_component(study: &Study) -> Step {
    let caution = |warning: Warning| match warning {
        Warning::DrivingRow { row, component: 0, share } => Some(text!(
            "One device, the {device}, supplies {share} of the variance of PC1. Would the \
             components survive without it? Step 7 tries.",
            device = study.table.row_name(row),
            share = percent(share)
        )),
        _ => None,
    };
    let found = diagnostics::warnings(&study.table.data, study.pca).into_iter().filter_map(caution);
    Step { title: "The weights of PC1".into(), ..components::weights(study, 1) }
        .then(found.map(|caution| Block::Verdict(Tone::Caution, caution)))
}

fn side(score: f64) -> &'static str {
    if score > 0.0 { "High" } else { "Low" }
}

pub fn map(handout: &Handout, study: &Study) -> Step {
    let row = |i: usize| {
        let (first, second) = (study.score(i, 0), study.score(i, 1));
        let mut row = entries![study.table.row_name(i), first, second];
        if handout.is_shown() {
            let label =
                format!("{}-spec, {} portability", side(first), side(second).to_lowercase());
            row.extend(entries![label, format!("{}-spec", side(-first))]);
        }
        row
    };
    let (mut headings, mut labelling) = (vec!["Device", "PC1", "PC2"], "");
    if handout.is_shown() {
        headings.extend(["The lab's label", "With −u₁"]);
        labelling = " The lab then labels each device by the signs of its two scores. The last \
                     column is for the next step.";
    }
    let table = Table::new(headings, (0..study.rows()).map(row));
    let all = text!(
        "Do that for every device. The column of scores on PC1 is y₁, and that on PC2 is y₂.{}",
        labelling
    );
    let reading = text!("Plot the two scores, and we have the map. Which devices are alike?");
    Step::new("Project onto the components", blocks![projection::why_scores()])
        .then([projection::first_score(study)])
        .then(blocks![all, table])
        .then(code::scores(study, KEPT))
        .then([reading])
        .then(plots::scores(study))
        .then(neighbours(study))
}

/// The closest pair on the map, and the pair whose closeness misleads most.
fn neighbours(study: &Study) -> Option<Text> {
    let scores = Matrix::from_fn(study.rows(), study.rank(), |i, k| study.score(i, k));
    let apart = |(i, j): (usize, usize), components: usize| {
        length(&combined(&scores.row(i)[..components], scores.row(j), |a, b| a - b))
    };
    let pairs = || (0..study.rows()).flat_map(|j| (0..j).map(move |i| (i, j)));
    let truly = |pair| apart(pair, study.rank());
    let alike = pairs().min_by(|&a, &b| truly(a).total_cmp(&truly(b)))?;
    let shrinking = |pair| apart(pair, KEPT) / truly(pair);
    let misleading = pairs().min_by(|&a, &b| shrinking(a).total_cmp(&shrinking(b)))?;
    let both = |(i, j): (usize, usize)| {
        format!("{} and {}", study.table.row_name(i), study.table.row_name(j))
    };
    Some(text!(
        "The {alike} are most alike: {alike_in_z} apart in Z, and {alike_on_map} on the map. But \
         the map can flatter. The {misleading} are {on_map} apart on it and {in_z} in Z, because \
         they differ along components that it leaves out.",
        alike = both(alike),
        alike_in_z = truly(alike),
        alike_on_map = apart(alike, KEPT),
        misleading = both(misleading),
        on_map = apart(misleading, KEPT),
        in_z = truly(misleading)
    ))
}

pub fn labels(handout: &Handout, study: &Study) -> Result<Step> {
    let leader = components::ranked(study, 1)[0];
    let aim = text!(
        "What should we call the map's two directions? Only their weights can say. A **biplot** \
         draws each variable on the map as an arrow, whose direction and length come from its \
         weights in PC1 and PC2."
    );
    let name = text!("So the name that the numbers support for PC2 is {}.", study.name(leader));
    Ok(Step::new("The trouble with the labels", blocks![aim])
        .then(plots::biplot(study))
        .then(either_end(handout, study))
        .then(components::one_component(study, 1))
        .then([name])
        .then(portability(handout, study))
        .then(without_the_studio(study, leader)?))
}

/// The rows in order of one variable, least first.
fn rising(study: &Study, column: usize) -> Vec<usize> {
    let (data, mut rows) = (&study.table.data, Vec::from_iter(0..study.rows()));
    rows.sort_by(|&a, &b| data[(a, column)].total_cmp(&data[(b, column)]));
    rows
}

fn either_end(handout: &Handout, study: &Study) -> Vec<Block> {
    let cheapest = rising(study, PRICE)[0];
    let sign = text!(
        "PC1 measures how big and well equipped a device is. But which end is which depends on the \
         sign of u₁, and NumPy can return either. With −u₁, the {device}, which costs {price}, \
         would score {negated} instead of {score}.",
        device = study.table.row_name(cheapest),
        price = study.datum(cheapest, PRICE),
        negated = -study.score(cheapest, 0),
        score = study.score(cheapest, 0)
    );
    let flipped = handout.note(text!(
        "The lab calls a positive score \"High-spec\" without looking at the sign of u₁. With −u₁, \
         high and low change places, as the table in step 6 shows, and the cheapest tablet becomes \
         \"{}-spec\".",
        side(-study.score(cheapest, 0))
    ));
    [sign.into()].into_iter().chain(flipped).collect()
}

fn portability(handout: &Handout, study: &Study) -> Option<Block> {
    let by_weight = rising(study, WEIGHT);
    let lightest = *by_weight.first()?;
    let heaviest = *by_weight.iter().rfind(|&&i| study.score(i, 1) > 0.0)?;
    handout.note(text!(
        "The lab calls PC2 \"portability\", but kilograms hardly enter it. The {lightest} weighs \
         {light} and is rated \"{light_rating}\", while the {heaviest} weighs {heavy} and is rated \
         \"{heavy_rating}\".",
        lightest = study.table.row_name(lightest),
        light = study.datum(lightest, WEIGHT),
        light_rating = side(study.score(lightest, 1)).to_lowercase(),
        heaviest = study.table.row_name(heaviest),
        heavy = study.datum(heaviest, WEIGHT),
        heavy_rating = side(study.score(heaviest, 1)).to_lowercase()
    ))
}

/// How much of that reading hangs on one row. `leader` is the variable that leads PC2.
fn without_the_studio(study: &Study, leader: usize) -> Result<Vec<Block>> {
    let rows: Vec<bool> = (0..study.rows()).map(|i| i != STUDIO).collect();
    let rest = study.table.data.clone().keeping(&rows, &vec![true; study.variables()]);
    let rest = Analysis::new(table::Dataset::of(rest), study.pca.settings, Origin::Means)?.pca;
    let words = text!(
        "Hold even that name lightly. Leave out the {device} and start again, and {variable} no \
         longer stands apart: PC1 still keeps {share}, but its entry for {variable} goes from \
         {before} to {after}. With so few rows, one device can decide what a component means.",
        device = study.table.row_name(STUDIO),
        share = percent(rest.explained()[0]),
        variable = study.name(leader),
        before = study.pca.eigen.vector(0)[leader],
        after = rest.eigen.vector(0)[leader]
    );
    let code = [
        &format!("rest = np.corrcoef(np.delete(X, {STUDIO}, axis=0).T)"),
        "u = np.linalg.eigh(rest)[1][:, -1]",
        "u = u * np.sign(u[0])",
    ];
    Ok(CodeCell::new(study.style, &code)
        .gives_list("u", rest.eigen.vector(0))
        .after(blocks![words]))
}
