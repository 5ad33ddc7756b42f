//! The report on a whole class: what to reteach, what to look at, and everybody's marks.

pub mod feedback;
pub mod gradebook;
pub mod remarks;
mod reteach;

use super::{Disclosure, findings};
use crate::course::Class;
use crate::document::{Block, Document, Entry, Number, Table, Target, Text, blocks, entries, text};
use crate::quantity::Quantity;
use crate::words::counted;

/// `links` leads to each sheet's own report.
pub fn summary(class: &Class, links: &[Target], disclosure: Disclosure) -> Document {
    let who = |sheet: usize| {
        let name = class.author(sheet).unwrap_or(class.sheets[sheet].file_name());
        let is_namesake = |other| {
            class.authors[other] != class.authors[sheet] && class.author(other) == Some(name)
        };
        let listed = class.authors[sheet].filter(|_| (0..class.sheets.len()).any(is_namesake));
        let name = listed.map_or(name.into(), |student| remarks::person(class, student));
        Text::link(name, links[sheet].clone())
    };
    let sections = [
        ("What to reteach", reteach::commonest(&class.sheets, disclosure)),
        ("To look at", to_look_at(class)),
        ("Answers to review", to_review(class, who)),
        ("Marks", marks(class, who)),
        ("Marks by step", by_step(class)),
    ];
    let mut opening = blocks![headline(class)];
    for (heading, blocks) in sections.into_iter().filter(|(_, blocks)| !blocks.is_empty()) {
        opening.push(Block::Subheading(heading.into()));
        opening.extend(blocks);
    }
    Document::new("Class summary", opening, [])
}

pub fn headline(class: &Class) -> Text {
    let sheets = &class.sheets;
    let unchecked = sheets.iter().filter(|one| one.marked().is_none()).count();
    let slipped = sheets.iter().filter(|one| one.slips().next().is_some()).count();
    let on_roster = class.roster.as_ref().map(|roster| {
        let students = roster.students.len();
        let marked = (0..students).filter(|&it| class.standing(it).counted.is_some()).count();
        text!(
            " The class list gets marks for {marked} of its {students}.",
            marked,
            students = counted(students, "student")
        )
    });
    text!(
        "{worksheets}: {clean} with no slip, {slipped} with a slip, and {unchecked} not \
         checked.{on_roster}",
        worksheets = counted(sheets.len(), "worksheet"),
        clean = sheets.len() - slipped - unchecked,
        slipped,
        unchecked,
        on_roster = on_roster.unwrap_or_default()
    )
}

fn to_look_at(class: &Class) -> Vec<Block> {
    let facts = remarks::on_class(class);
    if facts.is_empty() {
        return Vec::new();
    }
    blocks![
        text!("These are facts about the files, not accusations. Each may have a plain reason."),
        Block::List(facts)
    ]
}

fn to_review(class: &Class, who: impl Fn(usize) -> Text) -> Vec<Block> {
    let mut rows = Vec::new();
    for (sheet, one) in class.sheets.iter().enumerate() {
        for finding in one.to_review() {
            let why = match &finding.answer.unreadable {
                Some(fault) => fault.clone().at(&one.file).problem().into(),
                None => text!(
                    "{answer}: {reason}",
                    answer = remarks::written(&finding.answer),
                    reason = findings::why_unjudged(finding)
                ),
            };
            rows.push(entries![who(sheet), finding.key(), why]);
        }
    }
    if rows.is_empty() {
        return Vec::new();
    }
    blocks![
        text!(
            "These could not be judged, and count for nothing. To give marks, retype the answer in \
             its sheet and run again, or edit the gradebook after the last run."
        ),
        Table::new(["Who", "Step", "Why"], rows)
    ]
}

fn marks(class: &Class, who: impl Fn(usize) -> Text) -> Vec<Block> {
    let row = |sheet: usize| -> Vec<Entry> {
        let one = &class.sheets[sheet];
        let slips = one.slips().map(|slip| format!("{}: {}", slip.key(), findings::kind(slip)));
        let lost = slips.chain(remarks::omissions(one));
        let lost = Text::joined(
            left_out(class, sheet).into_iter().chain(lost).chain(remarks::review(one)),
            "; ",
        );
        match (one.total(), &one.judged) {
            (Some((earned, out_of)), _) => {
                entries![who(sheet), Number::given(earned), Number::given(out_of), lost]
            }
            (None, Err(fault)) => {
                entries![who(sheet), "", "", format!("not checked: {}", fault.cause())]
            }
            (None, Ok(_)) => entries![who(sheet), "", "", "not marked"],
        }
    };
    // In the order of the class list, with the sheets that are not on it last.
    let mut order: Vec<usize> = (0..class.sheets.len()).collect();
    order.sort_by_key(|&sheet| class.authors[sheet].unwrap_or(usize::MAX));
    blocks![Table::new(
        ["Who", "Marks", "Out of", "Where it went wrong"],
        order.into_iter().map(row)
    )]
}

/// Says so if a sheet's marks do not reach the class list.
fn left_out(class: &Class, sheet: usize) -> Option<String> {
    let counted = class.authors[sheet].and_then(|student| class.standing(student).counted);
    let file = &class.sheets[sheet].file;
    (class.roster.is_some() && counted != Some(sheet)).then(|| format!("not counted ({file})"))
}

/// The share of the marks on offer that the marked sheets earned.
fn by_step(class: &Class) -> Vec<Block> {
    let row = |name: String, step: Option<Quantity>| {
        let marks = class.sheets.iter().flat_map(|one| &one.marks);
        let marks = marks.filter(|mark| step.is_none_or(|step| mark.step == step));
        let (earned, out_of) =
            marks.fold((0.0, 0.0), |sums, it| (sums.0 + it.earned, sums.1 + it.out_of));
        let share = earned / out_of;
        (out_of > 0.0).then(|| vec![name.into(), Number::percent(share).into(), Entry::Bar(share)])
    };
    let steps = gradebook::in_order(gradebook::marked_steps(class)).into_iter();
    let rows = steps.map(|step| row(step.to_string(), Some(step))).chain([row("All".into(), None)]);
    let table = Table::new(["Step", "Earned", ""], rows.flatten());
    if table.rows.is_empty() { Vec::new() } else { blocks![table] }
}
