//! The summary of a whole class's worksheets.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{check, findings};
use crate::course::gradebook::Submission;
use crate::document::{Block, Document, Entry, Number, Table, Text, Tone, blocks, entries, text};
use crate::error::Error;
use crate::words::{capitalised, counted, listed};
use crate::working::guide::guide;

pub fn unreadable(file: &str, error: &Error) -> Document {
    Document::new(
        file,
        vec![Block::Verdict(
            Tone::Caution,
            text!("**Not checked.** {}", capitalised(&error.to_string())),
        )],
        [],
    )
}

pub fn summary(class: &[Submission]) -> Document {
    let unmarked = class.iter().filter(|one| one.judged.is_err()).count();
    let slipped = class.iter().filter(|one| one.slips().next().is_some()).count();
    let mut opening = blocks![
        text!(
            "{}: {} with no slip, {} with a slip, and {} not checked.",
            counted(class.len(), "worksheet"),
            class.len() - slipped - unmarked,
            slipped,
            unmarked
        ),
        Table::new(["Who", "Marks", "Out of", "Where it went wrong"], class.iter().map(row)),
    ];
    if slipped > 0 {
        opening.extend(blocks![text!("The commonest mistakes:"), commonest(class)]);
    }
    Document::new("Class summary", opening, [])
}

/// The answers that a person should mark, since the audit could not.
pub fn review(one: &Submission) -> Option<String> {
    let keys: Vec<String> = one.to_review().map(|finding| finding.key()).collect();
    (!keys.is_empty()).then(|| format!("unchecked, to review: {}", keys.join(", ")))
}

fn row(one: &Submission) -> Vec<Entry> {
    let file_name = std::path::Path::new(&one.file)
        .file_name()
        .map_or(one.file.clone(), |name| name.to_string_lossy().into());
    let who = one.student.as_deref().map_or(file_name, str::to_string);
    let slips = one.slips().map(|slip| format!("{}: {}", slip.key(), findings::kind(slip)));
    let remarks = slips.chain(one.tampering.iter().map(check::flag)).chain(review(one));
    match &one.judged {
        Ok(_) => {
            entries![who, Number::given(one.total().0), one.total().1, Text::joined(remarks, "; ")]
        }
        Err(error) => entries![who, "", "", format!("not checked: {}", error.cause())],
    }
}

/// Each kind of mistake, counted once for each sheet that has it.
fn commonest(class: &[Submission]) -> Table {
    let mut tally: BTreeMap<String, (Vec<usize>, Vec<String>)> = BTreeMap::new();
    for (index, one) in class.iter().enumerate() {
        for slip in one.slips() {
            let kind = match slip.causes.first() {
                Some(cause) => cause.mistake.title.to_string(),
                None => format!("unexplained, in {}", guide(slip.answer.quantity).noun),
            };
            let (sheets, steps) = tally.entry(kind).or_default();
            let step = slip.answer.quantity.to_string();
            sheets.extend((sheets.last() != Some(&index)).then_some(index));
            steps.extend((!steps.contains(&step)).then_some(step));
        }
    }
    let mut ranked: Vec<_> = tally.into_iter().collect();
    ranked.sort_by_key(|(_, (sheets, _))| Reverse(sheets.len()));
    Table::new(
        ["Mistake", "Sheets", "Steps"],
        ranked.into_iter().map(|(kind, (sheets, steps))| {
            entries![capitalised(&kind), sheets.len(), listed(steps)]
        }),
    )
}
