//! The report on a whole class: what is held, what to reteach, and everybody's marks.

pub mod feedback;
pub mod gradebook;
pub mod remarks;
mod reteach;
pub mod upload;

use super::{Disclosure, findings};
use crate::course::{Class, Hold, Standing, Total};
use crate::document::{self, Block, Document, Number, Table, Target, Text, blocks, entries, text};
use crate::lists::CollectVec;
use crate::quantity::Quantity;
use crate::words::counted;

/// How many documents the summary is.
pub const PARTS: usize = 3;

/// Only the second part names nobody, so only it can be shown as slides. `links` leads to each
/// sheet's own report.
pub fn summary(
    class: &Class,
    links: &[Option<Target>],
    disclosure: Disclosure,
) -> [Document; PARTS] {
    let names = FileNames { class, links };
    let opening = sections([("", blocks![headline(class)]), ("Held", held(&names))]);
    let to_reteach = sections([
        ("", reteach::commonest(&class.sheets, disclosure)),
        ("Marks by step", by_step(class)),
    ]);
    let marks = sections([
        ("", marks(&names)),
        ("Answers to review", to_review(&names)),
        ("To look at", to_look_at(class)),
    ]);
    let notation =
        class.keys.all.first().map(|key| key.sheet.given.notation.clone()).unwrap_or_default();
    let title =
        assignment(class).map_or("Class summary".into(), |it| format!("Class summary: {it}"));
    [
        Document::new(title, opening, []).private(),
        notation.applied_to(Document::new("What to reteach", to_reteach, [])),
        Document::new("Marks", marks, []).private(),
    ]
}

fn sections<const COUNT: usize>(sections: [(&str, Vec<Block>); COUNT]) -> Vec<Block> {
    let mut all = Vec::new();
    for (heading, blocks) in sections.into_iter().filter(|(_, blocks)| !blocks.is_empty()) {
        all.extend((!heading.is_empty()).then(|| Block::Subheading(heading.into())));
        all.extend(blocks);
    }
    if all.is_empty() { blocks![text!("Nothing was marked.")] } else { all }
}

/// The title that the keys share, without the number of the exercise.
pub fn assignment(class: &Class) -> Option<&str> {
    let mut titles =
        class.keys.all.iter().map(|key| key.sheet.title()?.split(", exercise ").next());
    titles.next()?.filter(|&first| titles.all(|title| title == Some(first)))
}

pub fn headline(class: &Class) -> Text {
    let sheets = class.sheets.iter().filter(|one| one.is_worksheet).collect_vec();
    let unchecked = sheets.iter().filter(|one| one.marked().is_none()).count();
    let slipped = sheets.iter().filter(|one| one.slips().next().is_some()).count();
    let mut sentences = vec![text!(
        "{worksheets}: {clean} with no slip, {slipped} with a slip, and {unchecked} not checked.",
        worksheets = counted(sheets.len(), "worksheet"),
        clean = sheets.len() - slipped - unchecked,
        slipped,
        unchecked
    )];
    if let Some(roster) = &class.roster {
        let listed = &class.entries[..roster.students.len()];
        sentences.push(text!(
            "The gradebook has marks for {marked} of the {students} on the list.",
            marked = listed.iter().filter(|entry| entry.total().is_some()).count(),
            students = counted(listed.len(), "student")
        ));
    }
    match holds(class).len() {
        0 => {}
        1 => sentences.push(text!("**One is held for you to look at.**")),
        count => sentences.push(Text::strong(format!("{count} are held for you to look at."))),
    }
    Text::joined(sentences, " ")
}

/// Something that waits for the instructor.
pub struct Held<'a> {
    /// There is none for a sheet that is counted for nobody.
    pub entry: Option<&'a Standing>,
    pub sheet: Option<usize>,
    pub why: String,
}

pub fn holds(class: &Class) -> Vec<Held<'_>> {
    let mut held = Vec::new();
    for entry in class.entries.iter().filter(|entry| entry.is_held()) {
        let possible = entry.holds.iter().find_map(|hold| match hold {
            Hold::Authorship(sheet) => Some(*sheet),
            _ => None,
        });
        let sheet = entry.counted.or(entry.sheets.first().copied()).or(possible);
        held.push(Held { entry: Some(entry), sheet, why: remarks::why_held(class, entry) });
    }
    for (sheet, one) in class.sheets.iter().enumerate() {
        let is_told = |entry: &Standing| entry.holds.contains(&Hold::Authorship(sheet));
        if class.is_work(sheet) && !one.author.is_sure() && !class.entries.iter().any(is_told) {
            held.push(Held {
                entry: None,
                sheet: Some(sheet),
                why: remarks::authorship(class, sheet),
            });
        }
    }
    held
}

/// Whose row it is, or else the file's name.
pub fn name(class: &Class, entry: Option<&Standing>, sheet: Option<usize>) -> String {
    if let Some(student) = entry.and_then(|entry| entry.student) {
        return remarks::person(class, student);
    }
    if let Some(sheet) = sheet {
        return class.author(sheet).unwrap_or(class.sheets[sheet].file_name()).into();
    }
    let row = entry.and_then(|entry| entry.earlier.as_ref()).map(|earlier| earlier.row);
    let mut earlier = class.gradebook.iter().flat_map(|gradebook| &gradebook.list.students);
    let student = earlier.find(|student| Some(student.row) == row && !student.name.is_empty());
    let file = entry.map_or("", |entry| class.earlier_cell(entry, "file"));
    student.map_or(file, |student| &student.name).into()
}

struct FileNames<'a> {
    class: &'a Class,
    links: &'a [Option<Target>],
}

impl FileNames<'_> {
    fn linked(&self, entry: Option<&Standing>, sheet: Option<usize>) -> Text {
        let name = name(self.class, entry, sheet);
        match sheet.and_then(|sheet| self.links.get(sheet)?.clone()) {
            Some(target) => Text::link(name, target),
            None => name.into(),
        }
    }
}

fn held(names: &FileNames) -> Vec<Block> {
    let item = |held: Held| {
        text!("{who}: {why}.", who = names.linked(held.entry, held.sheet), why = held.why)
    };
    let items: Vec<Text> = holds(names.class).into_iter().map(item).collect_vec();
    if items.is_empty() {
        return Vec::new();
    }
    let remedy = text!(
        "These have no total, and are not uploaded. To settle one, type the total under `override` \
         in the gradebook, or mend the sheet, and mark again. A step that could not be judged may \
         be given its mark in its own column."
    );
    blocks![remedy, Block::List(items)]
}

pub fn to_look_at(class: &Class) -> Vec<Block> {
    let facts = remarks::on_class(class);
    if facts.is_empty() {
        return Vec::new();
    }
    blocks![
        text!("These are facts about the files, not accusations. Each may have a plain reason."),
        Block::List(facts)
    ]
}

fn to_review(names: &FileNames) -> Vec<Block> {
    let mut rows = Vec::new();
    for (sheet, one) in names.class.sheets.iter().enumerate() {
        let entry = names.class.entry_of(sheet);
        for finding in one.to_review().filter(|_| entry.is_none_or(Standing::is_held)) {
            let why = match &finding.answer.unreadable {
                Some(fault) => fault.clone().at(&one.file).problem().into(),
                None => text!(
                    "{answer}: {reason}",
                    answer = remarks::written(&finding.answer),
                    reason = findings::why_unjudged(finding)
                ),
            };
            rows.push(entries![names.linked(entry, Some(sheet)), finding.key(), why]);
        }
    }
    if rows.is_empty() { Vec::new() } else { blocks![Table::new(["Who", "Step", "Why"], rows)] }
}

fn marks(names: &FileNames) -> Vec<Block> {
    let class = names.class;
    let row = |entry: &Standing| {
        let sheet = entry.counted.or(entry.sheets.first().copied());
        let mut lost = Vec::new();
        if let Some(one) = entry.counted.map(|sheet| &class.sheets[sheet]) {
            lost.extend(
                one.slips().map(|slip| format!("{}: {}", slip.key(), findings::kind(slip))),
            );
            lost.extend(one.missed_choices().map(|step| format!("{step}: a wrong option")));
            lost.extend(remarks::omissions(one));
        }
        lost.extend(entry.overridden().map(|_| "your override".into()));
        lost.extend(
            (sheet.is_none() && !entry.computed.is_empty()).then(|| "marked earlier".into()),
        );
        let total: document::Entry = match entry.total() {
            Some(Total::Marks(marks)) => Number::given(marks).into(),
            Some(Total::Excused) => "excused".into(),
            None => "held".into(),
        };
        let out_of =
            class.out_of(entry).map_or("".into(), |it| document::Entry::from(Number::given(it)));
        entries![names.linked(Some(entry), sheet), total, out_of, lost.join("; ")]
    };
    let present = class.entries.iter().filter(|entry| entry.total().is_some() || entry.is_held());
    let table = Table::new(["Who", "Marks", "Out of", "Where it went wrong"], present.map(row));
    if table.rows.is_empty() { Vec::new() } else { blocks![table] }
}

/// The share of the marks on offer that the marked sheets earned.
fn by_step(class: &Class) -> Vec<Block> {
    let row = |name: String, step: Option<Quantity>| {
        let (mut earned, mut out_of) = (0.0, 0.0);
        for (sheet, one) in class.sheets.iter().enumerate() {
            let entry = class.entry_of(sheet).filter(|entry| entry.counted == Some(sheet));
            for mark in one.marks.iter().filter(|mark| step.is_none_or(|step| mark.step == step)) {
                if let Some(marks) = entry.and_then(|it| it.by_hand(mark.step)).or(mark.earned) {
                    (earned, out_of) = (earned + marks, out_of + mark.out_of);
                }
            }
        }
        let share = earned / out_of;
        (out_of > 0.0)
            .then(|| vec![name.into(), Number::percent(share).into(), document::Entry::Bar(share)])
    };
    let steps = gradebook::in_order(gradebook::marked_steps(class)).into_iter();
    let rows = steps.map(|step| row(step.to_string(), Some(step))).chain([row("All".into(), None)]);
    let table = Table::new(["Step", "Earned", ""], rows.flatten());
    if table.rows.is_empty() { Vec::new() } else { blocks![table] }
}
