//! Reading the components: their weights, the map of scores, and the names that they deserve.

use super::products::{KEPT, PRICE, WEIGHT};
use crate::document::{Block, Step, Table, Tone, blocks, entries, text};
use crate::lesson::handout::Handout;
use crate::pca::diagnostics::{self, Warning};
use crate::working::notation::percent;
use crate::working::plots;
use crate::working::steps::{code, components, projection};
use crate::working::study::Study;

pub fn first_component(study: &Study) -> Step {
    let caution = |warning: Warning| match warning {
        Warning::DrivingRow { row, component: 0, share } => Some(text!(
            "One device, the {}, supplies {} of the variance of PC1. So PC1 is largely the \
             direction in which that device differs from the rest.",
            study.table.row_name(row),
            percent(share)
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
    let all = text!("Do that for every device, on PC1 and on PC2.{}", labelling);
    let reading = text!(
        "Plot the two scores, and we have the map. Devices that are alike lie close together."
    );
    Step::new("Project onto the components", blocks![projection::why_scores()])
        .then([projection::first_score(study)])
        .then(blocks![all, table])
        .then(code::scores(study, KEPT))
        .then([reading])
        .then(plots::scores(study))
}

pub fn labels(handout: &Handout, study: &Study) -> Step {
    let data = &study.table.data;
    let order = |column: usize| {
        move |&a: &usize, &b: &usize| data[(a, column)].total_cmp(&data[(b, column)])
    };
    let least = |column: usize| (0..study.rows()).min_by(order(column)).unwrap_or(0);
    let heaviest = (0..study.rows()).max_by(order(WEIGHT)).unwrap_or(0);
    let (cheapest, lightest) = (least(PRICE), least(WEIGHT));
    let (second, leader) = (study.pca.eigen.vector(1), components::ranked(study, 1)[0]);

    let aim = text!(
        "What should we call the map's two directions? Only their weights can say. A **biplot** \
         draws each variable on the map as an arrow, whose two coordinates are its weights in PC1 \
         and PC2."
    );
    let sign = text!(
        "PC1 measures how big and well equipped a device is. But which end is which depends on the \
         sign of u₁, and NumPy can return either. With −u₁, the {}, which costs {}, would score {} \
         instead of {}.",
        study.table.row_name(cheapest),
        study.datum(cheapest, PRICE),
        -study.score(cheapest, 0),
        study.score(cheapest, 0)
    );
    let flipped = handout.note(text!(
        "The lab calls a positive score \"High-spec\" without looking at the sign. With −u₁ every \
         label turns over, as the table in step 6 shows, and the cheapest tablet becomes \
         \"{}-spec\".",
        side(-study.score(cheapest, 0))
    ));
    let battery = text!(
        "PC2 is mostly {}, whose weight in it is {}. The variable Weight has only {}.",
        study.name(leader),
        second[leader],
        second[WEIGHT]
    );
    let portability = handout.note(text!(
        "So the lab's name for PC2, \"portability\", has no support. The {} is as light as any, \
         and is rated \"{}\". The {} is the heaviest, and is rated \"{}\".",
        study.table.row_name(lightest),
        side(study.score(lightest, 1)).to_lowercase(),
        study.table.row_name(heaviest),
        side(study.score(heaviest, 1)).to_lowercase()
    ));
    Step::new("The trouble with the labels", blocks![aim])
        .then(plots::biplot(study))
        .then([sign])
        .then(flipped)
        .then([battery])
        .then(portability)
}
