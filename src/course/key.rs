//! Which key a sheet answers, and whether the sheet still asks the key's question.

use std::collections::HashMap;

use super::names::id_key;
use crate::input::{Given, Worksheet};
use crate::lists::CollectVec;
use crate::quantity::Quantity;
use crate::words::checksum;

pub struct Key {
    /// The name of its file.
    pub name: String,
    pub sheet: Worksheet,
}

/// With none, each sheet is marked on its own problem and steps.
#[derive(Default)]
pub struct Keys {
    pub all: Vec<Key>,
    /// Whether one key was named, to serve for every sheet.
    is_for_all: bool,
    /// The key of each student's id, in a set that was made from a class list.
    by_id: HashMap<String, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Departure {
    NoKey,
    /// The sheet's problem is not its key's. It may be that of the key with this name.
    OtherProblem {
        key: String,
        fits: Option<String>,
    },
    OtherSettings,
    /// One given number differs, which is a slip of copying.
    Miscopied,
    SettingsDeleted,
    StepsDeleted(Vec<Quantity>),
}

impl Departure {
    /// Whether marks against the key would be for a question that the student never saw.
    pub fn leaves_no_marks(&self) -> bool {
        matches!(self, Self::NoKey | Self::OtherProblem { .. } | Self::OtherSettings)
    }
}

impl Keys {
    pub fn for_all(key: Key) -> Self {
        Self { all: vec![key], is_for_all: true, by_id: HashMap::new() }
    }

    pub fn of_set(all: Vec<Key>) -> Self {
        let ids =
            all.iter().enumerate().filter_map(|(at, key)| Some((id_key(key.sheet.id()?), at)));
        Self { by_id: ids.collect(), all, is_for_all: false }
    }

    /// Whether each key says whose it is.
    pub fn are_personal(&self) -> bool {
        !self.by_id.is_empty() && self.by_id.len() == self.all.len()
    }

    /// The place of a sheet's key. A student with an exercise of their own has that one, whatever
    /// they hand in. `ids` are the author's.
    pub fn of(&self, file_name: &str, sheet: &Worksheet, ids: &[String]) -> Option<usize> {
        if self.is_for_all {
            return Some(0);
        }
        if self.are_personal() {
            return ids.iter().find_map(|id| self.by_id.get(&id_key(id)).copied());
        }
        // Students rename files, so otherwise it is the key that agrees in most of these.
        let likeness = |&at: &usize| {
            let Key { name, sheet: key } = &self.all[at];
            let signs = [
                key.given.subject == sheet.given.subject,
                name == file_name,
                key.title.is_some() && key.title == sheet.title,
            ];
            (signs.iter().filter(|&&agrees| agrees).count(), signs)
        };
        (0..self.all.len()).rev().max_by_key(likeness).filter(|at| likeness(at).0 > 0)
    }

    pub fn departures(&self, sheet: &Worksheet, key: &Key) -> Vec<Departure> {
        let (ours, theirs) = (&key.sheet.given, &sheet.given);
        let fits =
            || self.all.iter().find(|other| miscopied_cells(&other.sheet.given, theirs) == Some(0));
        let mut found = Vec::new();
        match miscopied_cells(ours, theirs) {
            Some(0) => {}
            Some(1) if fits().is_none() => found.push(Departure::Miscopied),
            _ => {
                let fits = fits().map(|other| other.name.clone());
                return vec![Departure::OtherProblem { key: key.name.clone(), fits }];
            }
        }
        if contradicts(ours, theirs) {
            found.push(Departure::OtherSettings);
        } else if settings(ours) != settings(theirs) {
            found.push(Departure::SettingsDeleted);
        }
        let (mut deleted, kept) = (steps(&key.sheet), steps(sheet));
        deleted.retain(|step| !kept.contains(step));
        if !deleted.is_empty() {
            found.push(Departure::StepsDeleted(deleted));
        }
        found
    }
}

/// The steps that a key gives a weight and does not ask for, which is likely an oversight.
pub fn idle_weights(key: &Worksheet) -> Vec<Quantity> {
    let weighted = key.marking.iter().flat_map(|marking| &marking.weights).map(|&(step, _)| step);
    weighted.filter(|step| !key.answers.is_empty() && !steps(key).contains(step)).collect_vec()
}

/// The steps that a sheet has a line for, filled in or not.
pub fn steps(sheet: &Worksheet) -> Vec<Quantity> {
    let mut steps: Vec<Quantity> = sheet.answers.iter().map(|answer| answer.quantity).collect_vec();
    steps.extend(sheet.ticks.iter().map(|&(step, _)| step));
    steps.dedup();
    steps
}

/// Tells one exercise from any other, for the gradebook to remember it by.
pub fn fingerprint(sheet: &Worksheet) -> String {
    let cells: Vec<String> = sheet.given.cells().iter().map(f64::to_string).collect_vec();
    let scaling = if sheet.given.settings().standardises() { "standardised" } else { "" };
    let title = sheet.title().unwrap_or_default();
    format!("#{:08x}", checksum(&[title, &cells.join(" "), scaling].join("\n")))
}

/// How many given numbers differ, if the two problems have one shape. An entry of a symmetric
/// matrix counts once.
fn miscopied_cells(ours: &Given, theirs: &Given) -> Option<usize> {
    let shape =
        |given: &Given| (given.data().is_some(), given.numbers().shape(), given.cells().len());
    if shape(ours) != shape(theirs) {
        return None;
    }
    Some(ours.cells().iter().zip(&theirs.cells()).filter(|(a, b)| a != b).count())
}

/// Whether the sheet states a setting that is not the key's.
fn contradicts(ours: &Given, theirs: &Given) -> bool {
    let restored = Given {
        standardise: theirs.standardise.or(ours.standardise),
        divisor: theirs.divisor.or(ours.divisor),
        scale_divisor: theirs.scale_divisor.or(ours.scale_divisor),
        centre: theirs.centre && ours.centre,
        components: theirs.components.or(ours.components),
        threshold: theirs.threshold.or(ours.threshold),
        is_by_kaiser: theirs.is_by_kaiser || ours.is_by_kaiser,
        ..theirs.clone()
    };
    // Where the key leaves a choice open, a student may say which they took.
    let declared = Given {
        divisor: ours.divisor.or(theirs.divisor),
        scale_divisor: ours
            .scale_divisor
            .or(theirs.scale_divisor.filter(|_| ours.divisor.is_none())),
        ..ours.clone()
    };
    let essence = |it: &Given| {
        (it.settings(), it.centre, it.components.unwrap_or(1), it.threshold, it.is_by_kaiser)
    };
    essence(&declared) != essence(&restored)
}

fn settings(given: &Given) -> impl PartialEq {
    let Given {
        standardise,
        divisor,
        scale_divisor,
        centre,
        components,
        threshold,
        descending,
        ..
    } = given;
    (
        standardise,
        divisor,
        scale_divisor,
        centre,
        components,
        threshold,
        descending,
        &given.is_error_per_cell,
    )
}
