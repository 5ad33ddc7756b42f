//! Marks for a class: a mark for each step, and whether a sheet still matches its key.

use crate::audit::{Audit, Finding, Verdict};
use crate::error::{Error, Result};
use crate::input::{Answer, Given, Worksheet};
use crate::quantity::Quantity;

/// One file that was handed in.
pub struct Submission {
    pub file: String,
    pub student: Option<String>,
    /// The sheet and its audit, or why there is none.
    pub judged: Result<(Worksheet, Audit)>,
    pub tampering: Vec<Tampering>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tampering {
    NoKey,
    DataAltered,
    SettingsAltered,
    StepsDeleted(Vec<Quantity>),
}

/// An answer key, under the name of its file.
pub struct Key {
    pub name: String,
    pub sheet: Worksheet,
}

/// Compares a sheet with its key. Students rename files, so the key is the one with the same
/// file name, or else the same title, or else the same data.
pub fn tampering(name: &str, sheet: &Worksheet, keys: &[Key]) -> Vec<Tampering> {
    let same_title = |key: &&Key| sheet.title.is_some() && key.sheet.title == sheet.title;
    let same_data = |key: &&Key| key.sheet.given.subject == sheet.given.subject;
    let by_title = || keys.iter().filter(same_title).max_by_key(same_data);
    let Some(Key { sheet: key, .. }) = keys
        .iter()
        .find(|key| key.name == name)
        .or_else(by_title)
        .or_else(|| keys.iter().find(same_data))
    else {
        return vec![Tampering::NoKey];
    };
    let (ours, theirs) = (&key.given, &sheet.given);
    let mut deleted: Vec<Quantity> = key.answers.iter().map(|answer| answer.quantity).collect();
    deleted.dedup();
    deleted.retain(|&step| sheet.answers.iter().all(|answer| answer.quantity != step));
    let checks = [
        (numbers(ours) != numbers(theirs), Tampering::DataAltered),
        (
            settings(ours) != settings(theirs)
                || (ours.standardise.is_some() && theirs.standardise.is_none())
                || (ours.divisor.is_some() && theirs.divisor.is_none()),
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

impl Submission {
    /// Why the sheet, or some of its answers, could not be read.
    pub fn faults(&self) -> Vec<Error> {
        let faults: Vec<&Error> = match &self.judged {
            Ok((sheet, _)) => sheet.answers.iter().flat_map(|answer| &answer.unreadable).collect(),
            Err(fault) => vec![fault],
        };
        faults.into_iter().map(|fault| fault.clone().at(&self.file)).collect()
    }

    /// Whether any answer on it could be read.
    pub fn is_read(&self) -> bool {
        self.judged.iter().any(|(sheet, _)| !sheet.answers.iter().all(Answer::is_blank))
    }

    /// The answers that were written and could not be judged.
    pub fn to_review(&self) -> impl Iterator<Item = &Finding> {
        self.judged.iter().flat_map(|(_, audit)| audit.findings()).filter(|it| it.needs_review())
    }

    /// The mark for each step, in order; none at all if the sheet could not be judged.
    ///
    /// The right method earns 1, even when carried from a slip, and half that if cells were left
    /// blank. A step stated twice earns the lower mark, so hedging does not pay.
    pub fn marks(&self) -> Vec<(Quantity, f64)> {
        let Ok((_, audit)) = &self.judged else { return Vec::new() };
        let mark = |finding: &Finding| match finding.answer.grid.cells().contains(&None) {
            _ if !finding.is_sound() => 0.0,
            true => 0.5,
            false => 1.0,
        };
        let steps = audit.findings.chunk_by(|a, b| a.answer.quantity == b.answer.quantity);
        let mut marks: Vec<_> = steps
            .map(|step| (step[0].answer.quantity, step.iter().map(mark).fold(1.0, f64::min)))
            .collect();
        for tampering in &self.tampering {
            if let Tampering::StepsDeleted(steps) = tampering {
                marks.extend(steps.iter().map(|&step| (step, 0.0)));
            }
        }
        marks.sort_by_key(|(step, _)| step.working_order());
        marks
    }

    /// The marks earned and the marks available.
    pub fn total(&self) -> (f64, usize) {
        let marks = self.marks();
        (marks.iter().fold(0.0, |total, (_, mark)| total + mark), marks.len())
    }

    pub fn slips(&self) -> impl Iterator<Item = &Finding> {
        self.judged.iter().flat_map(|(_, audit)| audit.with_verdict(Verdict::Slip))
    }
}
