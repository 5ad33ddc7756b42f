//! The commonest mistakes of a class, each with one example and nobody's name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::audit::Finding;
use crate::course::Submission;
use crate::document::{Block, Callout, Table, Tone, blocks, entries, text};
use crate::report::Disclosure;
use crate::report::answers::comparison;
use crate::report::findings::{self, Voice};
use crate::words::{capitalised, counted, listed};
use crate::working::guide::guide;

/// As many as one lecture can go over. The rest are only counted.
const MOST_EXAMPLES: usize = 5;

/// One kind of mistake, and everywhere that it was made.
struct Tally<'a> {
    kind: String,
    sheets: BTreeSet<usize>,
    slips: Vec<&'a Finding>,
}

pub fn commonest(sheets: &[Submission], disclosure: Disclosure) -> Vec<Block> {
    let mut rest = ranked(sheets);
    if rest.is_empty() {
        return Vec::new();
    }
    let shown: Vec<Tally> = rest.drain(..rest.len().min(MOST_EXAMPLES)).collect();
    let mut blocks = blocks![text!("The commonest mistakes, each with an example from the class:")];
    blocks.extend(shown.iter().map(|tally| Block::from(example(tally, disclosure))));
    if !rest.is_empty() {
        let row = |tally: &Tally| {
            let steps = BTreeSet::from_iter(tally.slips.iter().map(|slip| slip.answer.quantity));
            entries![&tally.kind, tally.sheets.len(), listed(steps)]
        };
        blocks.push(Table::new(["Other mistakes", "Sheets", "Steps"], rest.iter().map(row)).into());
    }
    blocks
}

/// By the number of sheets, and then with known mistakes before unexplained ones.
fn ranked(sheets: &[Submission]) -> Vec<Tally<'_>> {
    let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
    for (sheet, one) in sheets.iter().enumerate() {
        for slip in one.comparable_slips() {
            for kind in kinds(slip) {
                let fresh =
                    Tally { kind: kind.clone(), sheets: BTreeSet::new(), slips: Vec::new() };
                let tally = tallies.entry(kind).or_insert(fresh);
                tally.sheets.insert(sheet);
                tally.slips.push(slip);
            }
        }
    }
    let mut ranked: Vec<Tally> = tallies.into_values().collect();
    ranked.sort_by_key(|tally| (Reverse(tally.sheets.len()), tally.slips[0].causes.is_empty()));
    ranked
}

/// The likeliest cause, or both of a pair.
fn kinds(slip: &Finding) -> Vec<String> {
    let Some(first) = slip.causes.first() else {
        let kind = if slip.wrong_shape { "The wrong shape" } else { "Unexplained" };
        return vec![format!("{kind}, in {}", guide(slip.answer.quantity).noun)];
    };
    let causes = slip.causes.iter().take(if first.is_one_of_two { 2 } else { 1 });
    causes.map(|cause| capitalised(cause.mistake.title)).collect()
}

/// The plainest example: one mistake, made on right numbers, in a short answer.
fn example(tally: &Tally, disclosure: Disclosure) -> Callout {
    let plainness = |slip: &&&Finding| {
        let is_pair = slip.causes.first().is_some_and(|cause| cause.is_one_of_two);
        (is_pair, slip.from_own_numbers.is_some(), slip.answer.grid.cells().len())
    };
    let slip = tally.slips.iter().min_by_key(plainness).unwrap_or(&tally.slips[0]);
    let mut blocks = blocks![text!("One sheet has, for {}:", findings::name(&slip.answer))];
    if disclosure == Disclosure::Full {
        blocks.extend(Voice::Puzzle.slip(slip).blocks);
    } else {
        blocks.extend(comparison(Voice::Student(disclosure), slip));
    }
    let title = format!("{} ({})", tally.kind, counted(tally.sheets.len(), "sheet"));
    Callout::new(Tone::Wrong, title, blocks)
}
