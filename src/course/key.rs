//! Which key a sheet answers, and whether the sheet still asks the key's question.

use crate::input::{Given, Worksheet};
use crate::quantity::Quantity;

pub enum Keys {
    /// Each sheet is marked on its own problem and steps.
    None,
    ForAll(Box<Worksheet>),
    /// Each under the name of its file.
    Set(Vec<(String, Worksheet)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tampering {
    NoKey,
    DataAltered,
    SettingsAltered,
    StepsDeleted(Vec<Quantity>),
}

impl Keys {
    /// Students rename files, so a sheet's key is the one that agrees in most of file name, title
    /// and data. A tie is settled in that order.
    pub fn of(&self, file_name: &str, sheet: &Worksheet) -> Option<&Worksheet> {
        let keys = match self {
            Self::None => return None,
            Self::ForAll(key) => return Some(key),
            Self::Set(keys) => keys,
        };
        let likeness = |(name, key): &&(String, Worksheet)| {
            let signs = [
                name == file_name,
                key.title.is_some() && key.title == sheet.title,
                key.given.subject == sheet.given.subject,
            ];
            (signs.iter().filter(|&&agrees| agrees).count(), signs)
        };
        let best = keys.iter().rev().max_by_key(likeness);
        best.filter(|key| likeness(key).0 > 0).map(|(_, key)| key)
    }
}

/// The steps that a key gives a weight and does not ask for, which is likely an oversight.
pub fn idle_weights(key: &Worksheet) -> Vec<Quantity> {
    let weighted = key.marking.iter().flat_map(|marking| &marking.weights).map(|&(step, _)| step);
    weighted.filter(|step| !key.answers.is_empty() && !steps(key).contains(step)).collect()
}

/// The steps that a sheet has a line for, filled in or not.
pub fn steps(sheet: &Worksheet) -> Vec<Quantity> {
    let mut steps: Vec<Quantity> = sheet.answers.iter().map(|answer| answer.quantity).collect();
    steps.dedup();
    steps
}

pub fn tampering(sheet: &Worksheet, key: &Worksheet) -> Vec<Tampering> {
    let (ours, theirs) = (&key.given, &sheet.given);
    let (mut deleted, kept) = (steps(key), steps(sheet));
    deleted.retain(|step| !kept.contains(step));
    let checks = [
        (numbers(ours) != numbers(theirs), Tampering::DataAltered),
        (
            settings(ours) != settings(theirs)
                || (ours.standardise.is_some() && theirs.standardise.is_none())
                || (ours.divisor.is_some() && theirs.divisor.is_none())
                || (ours.scale_divisor.is_some() && theirs.scale_divisor.is_none()),
            Tampering::SettingsAltered,
        ),
        (!deleted.is_empty(), Tampering::StepsDeleted(deleted)),
    ];
    checks.into_iter().filter_map(|(found, tampering)| found.then_some(tampering)).collect()
}

fn numbers(given: &Given) -> impl PartialEq {
    (&given.subject, &given.means, &given.new)
}

fn settings(given: &Given) -> impl PartialEq {
    (
        given.settings(),
        given.centre,
        given.components.unwrap_or(1),
        given.threshold,
        given.descending,
    )
}
