//! What each component is made of.

use crate::document::math::{root, symbol, word};
use crate::document::{Block, Entry, Math, Number, Table, Text, Words, blocks, entries, text};
use crate::lists::{CollectVec, StableSort};
use crate::words::{counted, listed, shortened};
use crate::working::Detail;
use crate::working::study::Study;
use crate::working::typeset::{LONGEST_NAME, component, weight};

const MOST_COMPONENTS: usize = 4;
const MOST_VARIABLES: usize = 12;
/// A variable is named in the reading when its correlation is at least this strong.
const STRONG: f64 = 0.5;

/// The correlation of PC1 with its heaviest variable, unless that is constant.
pub fn first_correlation(study: &Study) -> Option<Math> {
    let first = ranked(study, 0)[0];
    let formula = word("weight").dot(root(symbol("λ₁"))) / root(word("variance"));
    let numbers = weight(study.pca.eigen.vector(0)[first]).dot(root(study.eigenvalues[0]))
        / root(study.pca.variances[first]);
    Some(
        symbol("r")
            .equals(formula)
            .equals(numbers)
            .equals(weight(study.pca.correlation(0, first)?)),
    )
}

/// Each component that is kept, in words and in a table.
pub fn all_kept(study: &Study, kept: usize) -> Vec<Block> {
    let kept = kept.min(study.rank());
    let shown = if study.style.detail == Detail::Full { kept } else { kept.min(MOST_COMPONENTS) };
    let mut blocks: Vec<Block> = (0..shown).flat_map(|k| one_component(study, k)).collect_vec();
    if shown < kept {
        let rest = counted(kept - shown, "more kept component");
        blocks.push(text!("Not shown: {}. `--full` shows them.", rest).into());
    }
    blocks
}

/// The correlations of the columns that were not fitted, if there are any.
pub fn supplementary(study: &Study, kept: usize) -> Option<Table> {
    let columns = study.supplementary(kept.min(MOST_COMPONENTS));
    let mut headings = vec![Words::marked("Supplementary: $r$ with")];
    headings.extend((0..columns.first()?.1.len()).map(component));
    let mut rows = Vec::new();
    for (name, correlations) in columns {
        let each = correlations.into_iter().map(|r| r.map_or("–".into(), |r| weight(r).into()));
        rows.push([entries![name], each.collect_vec()].concat());
    }
    Some(Table::new(headings, rows))
}

/// The variables by the size of their weights, largest first.
pub fn ranked(study: &Study, k: usize) -> Vec<usize> {
    let vector = study.pca.eigen.vector(k);
    let mut order: Vec<usize> = (0..vector.len()).collect_vec();
    // Weights that tie up to round-off keep the order of their columns.
    order.order_by_key(|&j| -(vector[j].abs() * 1e12).round() as i64);
    order
}

pub fn one_component(study: &Study, k: usize) -> Vec<Block> {
    let (vector, order) = (study.pca.eigen.vector(k), ranked(study, k));
    let shown = if study.style.detail == Detail::Full {
        order.len()
    } else {
        order.len().min(MOST_VARIABLES)
    };
    let row = |&j: &usize| {
        let correlation =
            study.pca.correlation(k, j).map_or(Entry::from("–"), |r| Entry::from(weight(r)));
        entries![study.name(j), weight(vector[j]), correlation, Entry::Bar(vector[j].abs())]
    };
    let table = Table::new(
        ["Variable", &format!("Weight in {}", component(k)), "Correlation", "Size of weight"],
        order[..shown].iter().map(row),
    );
    let rest = (shown < order.len()).then(|| {
        text!("Not listed: {} with smaller weights.", counted(order.len() - shown, "variable"))
    });
    blocks![reading(study, k), table].into_iter().chain(rest.map(Block::from)).collect_vec()
}

/// The variables that go closely with a component, closest first, with their correlations.
pub fn strongest(study: &Study, k: usize) -> Vec<(usize, f64)> {
    let mut strong: Vec<(usize, f64)> = (0..study.variables())
        .filter_map(|j| Some((j, study.pca.correlation(k, j)?)))
        .filter(|(_, r)| r.abs() >= STRONG)
        .collect_vec();
    strong.order_by_key(|(_, r)| -(r.abs() * 1e9).round() as i64);
    strong
}

pub fn unreadable(components: &[usize]) -> Text {
    let is_one = components.len() == 1;
    text!(
        "{names} {verb} no correlation of {strong} or more with any variable, and so no simple reading.",
        names = Text::strong(listed(components.iter().map(|&k| component(k)))),
        verb = if is_one { "has" } else { "have" },
        strong = Math::from(Number::given(STRONG))
    )
}

/// The component in words.
pub fn reading(study: &Study, k: usize) -> Text {
    let (name, strong) = (Text::strong(component(k)), strongest(study, k));
    if study.pca.eigen.is_tied(k) {
        return text!("{} ties with another component, so it has no reading of its own.", name);
    }
    let mut sides = Vec::new();
    for (sign, side) in [(1.0, "high"), (-1.0, "low")] {
        let on_this_side = strong.iter().filter(|(_, r)| r * sign > 0.0);
        let names =
            listed(on_this_side.map(|&(j, _)| shortened(&study.table.columns[j], LONGEST_NAME)));
        if !names.is_empty() {
            sides.push(format!("{side} in {names}"));
        }
    }
    if sides.is_empty() {
        return unreadable(&[k]);
    }
    text!("{name} tends to be high in rows that are {sides}.", name, sides = sides.join(", and "))
}
