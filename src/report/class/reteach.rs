//! The commonest mistakes of a class, each with one example and nobody's name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::audit::Finding;
use crate::course::Submission;
use crate::document::{Block, Callout, Table, Tone, blocks, entries, text};
use crate::lists::{CollectVec, StableSort};
use crate::report::answers::comparison;
use crate::report::{Audience, Disclosure, findings};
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
    // An unexplained slip teaches nothing, and its numbers would give its author away.
    let (mut shown, unexplained): (Vec<Tally>, Vec<Tally>) =
        ranked(sheets).into_iter().partition(|tally| !tally.slips[0].causes.is_empty());
    let mut rest = shown.split_off(shown.len().min(MOST_EXAMPLES));
    rest.extend(unexplained);
    let mut blocks = Vec::new();
    if !shown.is_empty() {
        blocks.push(text!("The commonest mistakes, each with an example from the class:").into());
    }
    blocks.extend(shown.iter().map(|tally| Block::from(example(tally, disclosure))));
    if !rest.is_empty() {
        let row = |tally: &Tally| {
            let steps = BTreeSet::from_iter(tally.slips.iter().map(|slip| slip.answer.quantity));
            entries![&tally.kind, tally.sheets.len(), listed(steps)]
        };
        blocks.push(
            Table::new(
                [
                    if shown.is_empty() { "The commonest mistakes" } else { "Other mistakes" },
                    "Sheets",
                    "Steps",
                ],
                rest.iter().map(row),
            )
            .into(),
        );
    }
    blocks
}

/// By the number of sheets.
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
    let mut ranked: Vec<Tally> = tallies.into_values().collect_vec();
    ranked.order_by_key(|tally| Reverse(tally.sheets.len()));
    ranked
}

/// The likeliest cause, or both of a pair.
fn kinds(slip: &Finding) -> Vec<String> {
    let Some(first) = slip.causes.first() else {
        let kind = if slip.wrong_shape { "The wrong shape" } else { "Unexplained" };
        return vec![format!("{kind}, in {}", guide(slip.answer.quantity).noun)];
    };
    let causes = slip.causes.iter().take(if first.is_one_of_two { 2 } else { 1 });
    causes.map(|cause| capitalised(cause.mistake.title)).collect_vec()
}

/// The plainest example: one mistake, made on right numbers, as most people wrote it.
fn example(tally: &Tally, disclosure: Disclosure) -> Callout {
    let plainness = |slip: &&&Finding| {
        let is_pair = slip.causes.first().is_some_and(|cause| cause.is_one_of_two);
        let alike = tally.slips.iter().filter(|it| it.answer.grid == slip.answer.grid).count();
        (is_pair, slip.from_own_numbers.is_some(), Reverse(alike), slip.answer.grid.cells().len())
    };
    let slip = tally.slips.iter().min_by_key(plainness).unwrap_or(&tally.slips[0]);
    let mut blocks = blocks![text!("One sheet has, for {}:", findings::name(&slip.answer))];
    if disclosure == Disclosure::Full {
        blocks.extend(Audience::Puzzle.slip(slip).blocks);
    } else {
        blocks.extend(comparison(Audience::Student(disclosure), slip));
    }
    let title = format!("{} ({})", tally.kind, counted(tally.sheets.len(), "sheet"));
    Callout::new(Tone::Wrong, title, blocks)
}
