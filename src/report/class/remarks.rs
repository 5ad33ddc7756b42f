//! What an instructor should look at, in words that state facts and accuse nobody.

use crate::course::key::Tampering;
use crate::course::{Class, Flag, Mark, Submission};
use crate::document::{Text, text};
use crate::input::{Answer, Cell};
use crate::report::check;
use crate::words::{capitalised, counted, listed, quoted, shortened};

/// An answer that is quoted in a line is cut to so many characters.
const LONGEST_QUOTE: usize = 40;

const SET_ID: &str = "set its id and run again";

/// A line for each fact, apart from the answers to review.
pub fn on_class(class: &Class) -> Vec<Text> {
    let (mut absent, mut lines) = (Vec::new(), Vec::new());
    for flag in &class.flags {
        match flag {
            Flag::NoSheet { student } => absent.push(person(class, *student)),
            _ => lines.push(format!("{}.", capitalised(&on_flag(class, flag))).into()),
        }
    }
    if !absent.is_empty() {
        let count = counted(absent.len(), "student");
        lines.insert(
            0,
            text!("No sheet was found for {count}: {names}.", count, names = absent.join("; ")),
        );
    }
    for one in &class.sheets {
        let remarks = on_sheet(one);
        if let Err(fault) = &one.judged {
            lines.push(text!(
                "{file}: {fault} It has no marks until it is mended.",
                file = &one.file,
                fault = fault.to_string()
            ));
        } else if !remarks.is_empty() {
            lines.push(text!("{file}: {remarks}.", file = &one.file, remarks = remarks.join("; ")));
        }
    }
    lines
}

/// What stands out on one sheet by itself. Its author may be told all of it.
pub fn on_sheet(one: &Submission) -> Vec<String> {
    let mut remarks = Vec::from_iter(one.judged.as_ref().err().map(|fault| fault.problem()));
    remarks.extend(one.tampering.iter().map(check::flag));
    remarks.extend(on_marks(one));
    remarks
}

/// Why the marks are not simply those of the sheet as it stands.
pub fn on_marks(one: &Submission) -> Vec<String> {
    let (unasked, is_marked) = (one.unasked(), one.total().is_some());
    let remarks = [
        (
            one.is_altered() && is_marked,
            format!(
                "the marks are for the question as it was set{}",
                first_change(one).unwrap_or_default()
            ),
        ),
        (one.tampering.contains(&Tampering::NoKey), "without a key it has no marks".into()),
        (!unasked.is_empty(), format!("not asked, so not marked: {}", listed(unasked))),
        (matches!(one.own_marking, Some(Ok(_))), "marked by the sheet's own [marking]".into()),
        (matches!(one.own_marking, Some(Err(_))), "its [marking] cannot be read".into()),
    ];
    remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)).collect()
}

fn first_change(one: &Submission) -> Option<String> {
    let (set, written) = (&one.marked()?.0.given, &one.judged.as_ref().ok()?.0.given);
    let (ours, theirs) = (set.numbers(), written.numbers());
    let at = ours.cells().iter().zip(theirs.cells()).position(|(a, b)| a != b);
    let place = at
        .filter(|_| ours.shape() == theirs.shape())
        .map(|at| (at / ours.columns(), at % ours.columns()))?;
    let (row, column) = set.as_laid_out(place);
    Some(format!(
        ", which has {} in row {}, column {}, not {}",
        ours[place],
        row + 1,
        column + 1,
        theirs[place]
    ))
}

/// The marks that were lost without a slip.
pub fn omissions(one: &Submission) -> impl Iterator<Item = String> {
    let steps = |kind: &str, is_so: fn(&&Mark) -> bool| {
        let steps = listed(one.marks.iter().filter(is_so).map(|mark| mark.step));
        (!steps.is_empty()).then(|| format!("{kind}: {steps}"))
    };
    let blank = steps("not answered", |mark| mark.verdict.is_none());
    blank.into_iter().chain(steps("incomplete", |mark| mark.shortfall.is_some()))
}

/// The answers that a person should mark, since the audit could not.
pub fn review(one: &Submission) -> Option<String> {
    let keys: Vec<String> = one.to_review().map(|finding| finding.key()).collect();
    (!keys.is_empty()).then(|| format!("unchecked, to review: {}", keys.join(", ")))
}

pub fn on_flag(class: &Class, flag: &Flag) -> String {
    let people = || listed(flag.students().iter().map(|&student| person(class, student)));
    let sheets = || listed(flag.sheets().iter().map(|&sheet| signed(&class.sheets[sheet])));
    match flag {
        Flag::NoSheet { .. } => "no sheet was found".into(),
        Flag::NoStudent { resembling, .. } if resembling.is_empty() => {
            format!("no student on the class list matches {}", sheets())
        }
        Flag::NoStudent { .. } => {
            format!(
                "no student on the class list matches {}, though it may be from {}; {SET_ID}",
                sheets(),
                people()
            )
        }
        Flag::Ambiguous { .. } => {
            format!(
                "an ambiguous match: {} fits {}, so that sheet is not counted; {SET_ID}",
                sheets(),
                people()
            )
        }
        Flag::LeftOut { file, students } => {
            let whose = if students.is_empty() {
                String::new()
            } else {
                format!("; it may be from {}", people())
            };
            format!("a file that is not a .toml worksheet was not marked: {file}{whose}")
        }
        Flag::Doubtful { .. } => {
            format!("only one of name and id agrees: {} is counted for {}", sheets(), people())
        }
        Flag::SameAuthor { sheets } => same_author(class, sheets),
        Flag::SameNumbers { sheets: sharing, answers } => {
            let mut slips = class.sheets[sharing[0]].comparable_slips();
            let first = slips.find(|slip| slip.answer.quantity.to_string() == answers[0]);
            let numbers = first.map_or(String::new(), |slip| written(&slip.answer));
            let steps =
                [format!("{} ({numbers})", answers[0])].into_iter().chain(answers[1..].to_vec());
            format!("the same unexplained wrong numbers, in {}, are on {}", listed(steps), sheets())
        }
    }
}

fn same_author(class: &Class, sheets: &[usize]) -> String {
    let with_total = |&sheet: &usize| {
        let one = &class.sheets[sheet];
        let total = one.total().map(|(earned, out_of)| format!("{earned} of {out_of}"));
        format!("{} ({})", one.file, total.unwrap_or("not marked".into()))
    };
    let standing = class.authors[sheets[0]].map(|student| class.standing(student));
    let is_undecided = standing.is_some_and(|standing| standing.counted.is_none());
    format!(
        "more than one sheet is from {}: {}{}",
        class.author(sheets[0]).unwrap_or_default(),
        listed(sheets.iter().map(with_total)),
        if is_undecided { "; none counts until you keep just one" } else { "" }
    )
}

/// A student on the roster, with an id to tell namesakes apart.
pub fn person(class: &Class, student: usize) -> String {
    let Some(student) = class.roster.as_ref().map(|it| &it.students[student]) else {
        return String::new();
    };
    match student.ids.first() {
        Some(id) if student.name.is_empty() => id.clone(),
        Some(id) => format!("{} ({id})", student.name),
        None => student.name.clone(),
    }
}

/// A file, with the name and id that are written in it.
fn signed(one: &Submission) -> String {
    let id = one.id.as_deref().map(|id| format!("id {}", quoted(id)));
    let signature: Vec<String> = one.student.as_deref().map(quoted).into_iter().chain(id).collect();
    let signature =
        if signature.is_empty() { "no name or id".into() } else { signature.join(", ") };
    format!("{} ({signature})", one.file)
}

/// An answer on one line.
pub fn written(answer: &Answer) -> String {
    let row = |cells: &[Option<Cell>]| {
        let cells = cells.iter().map(|cell| cell.as_ref().map_or("_", |cell| &cell.text));
        cells.collect::<Vec<_>>().join(" ")
    };
    if answer.is_blank() {
        return String::new();
    }
    shortened(&answer.grid.each_row().map(row).collect::<Vec<_>>().join("; "), LONGEST_QUOTE)
}
