//! What an instructor should look at, in words that state facts and accuse nobody.

use crate::course::key::Departure;
use crate::course::{Class, Flag, Hold, Match, Standing, StepMark, Submission, Total};
use crate::document::{Text, text};
use crate::input::{Answer, Cell};
use crate::lists::CollectVec;
use crate::quantity::Quantity;
use crate::report::{check, findings};
use crate::words::{capitalised, counted, listed, quoted, shortened};

/// An answer that is quoted in a line is cut to so many characters.
const LONGEST_QUOTE: usize = 40;
const HELD: &str = "held: ";
const NO_SHEET: &str = "no sheet was found";

/// A gradebook's note: why the total is held, and anything else that stands out.
pub fn note(class: &Class, entry: &Standing) -> String {
    let mut parts = Vec::new();
    let earlier = class.earlier_notes(entry).ours;
    let is_from_before = entry.counted.is_none()
        && (!entry.computed.is_empty() || entry.holds.contains(&Hold::Still));
    if is_from_before || (entry.student.is_none() && entry.sheets.is_empty()) {
        let reason = earlier.trim_start_matches(HELD);
        return if entry.is_held() {
            format!("{HELD}{}", why_held(class, entry))
        } else {
            reason.into()
        };
    }
    if !entry.holds.is_empty() {
        let lead = if entry.is_held() { HELD } else { "" };
        parts.push(format!("{lead}{}", why_held(class, entry)));
    } else if entry.sheets.is_empty() {
        parts.push(NO_SHEET.into());
    }
    parts.extend(on_changes(class, entry));
    let counted = entry.counted.map(|sheet| &class.sheets[sheet]);
    parts.extend(counted.filter(|_| class.roster.is_some()).into_iter().flat_map(omissions));
    parts.extend(counted.into_iter().flat_map(on_sheet));
    let is_theirs = |flag: &&Flag| entry.sheets.iter().any(|sheet| flag.sheets().contains(sheet));
    parts.extend(class.flags.iter().filter(is_theirs).filter_map(|flag| on_flag(class, flag)));
    parts.join("; ")
}

pub fn why_held(class: &Class, entry: &Standing) -> String {
    let reason = |hold: &Hold| match hold {
        Hold::Unmarked(sheet) => unmarked(&class.sheets[*sheet]),
        Hold::Authorship(sheet) => authorship(class, *sheet),
        Hold::Unjudged(sheet, steps) => {
            let each = steps.iter().map(|&step| to_review(&class.sheets[*sheet], step));
            format!("unchecked, to review: {}", listed(each))
        }
        Hold::Invented(sheet) => invention(&class.sheets[*sheet]),
        Hold::Impossible(step) => format!(
            "the mark that was typed under {step} is more than that step is worth, or negative"
        ),
        Hold::Rivals(sheets) => {
            format!("more than one sheet, with different marks: {}", with_totals(class, sheets))
        }
        Hold::TwoTotals => format!(
            "total was changed to {} and override to {}; confirm it by typing the total again",
            class.earlier_cell(entry, "total"),
            class.earlier_cell(entry, "override")
        ),
        Hold::Still => class.earlier_notes(entry).ours.trim_start_matches(HELD).into(),
    };
    entry.holds.iter().map(reason).collect_vec().join("; ")
}

pub fn to_review(one: &Submission, step: Quantity) -> String {
    let keys = listed(one.to_review().filter(|it| it.answer.quantity == step).map(|it| it.key()));
    match step.choice() {
        _ if !keys.is_empty() => keys,
        Some(_) if one.key.is_none() => format!("{step} (only a key can mark it)"),
        Some(_) => format!("{step} (it is not one letter)"),
        None => format!(
            "{step} (right in the key's order, but the sheet lists its eigenvalues in another)"
        ),
    }
}

fn unmarked(one: &Submission) -> String {
    match &one.judged {
        Err(_) if !one.is_worksheet => format!("{} is not a worksheet", one.file),
        Err(fault) => format!("{} cannot be marked: {}", one.file, fault.problem()),
        Ok(_) => {
            let grave = one.departures.iter().filter(|departure| departure.leaves_no_marks());
            format!("{}: {}", one.file, listed(grave.map(departure)))
        }
    }
}

/// As the instructor is told it, with the keys by name.
fn departure(departure: &Departure) -> String {
    match departure {
        Departure::OtherProblem { key, fits: Some(other) } => {
            format!("its problem is that of the key {other}, and not of its own, {key}")
        }
        Departure::OtherProblem { key, fits: None } => format!(
            "its problem is not that of its key, {key}, so the data was altered or these are not \
             the keys that were set"
        ),
        other => check::departure(other),
    }
}

pub fn authorship(class: &Class, sheet: usize) -> String {
    let one = &class.sheets[sheet];
    let people = listed(one.author.candidates().iter().map(|&student| person(class, student)));
    let sheet = signed(one);
    match &one.author {
        Match::Ambiguous(_) => format!("an ambiguous match: {sheet} fits {people}"),
        Match::Disputed { .. } if people.is_empty() => {
            format!("the uploader, name and id disagree on {sheet}")
        }
        Match::Disputed { .. } => {
            format!("the uploader, name and id disagree on {sheet}, and point to {people}")
        }
        _ if people.is_empty() => format!("no student on the class list matches {sheet}"),
        _ => {
            format!("no student on the class list matches {sheet}, though it may be from {people}")
        }
    }
}

fn invention(one: &Submission) -> String {
    let Some((slip, (earned, out_of))) = one.invention().zip(one.total()) else {
        return String::new();
    };
    format!(
        "it would earn {earned} of {out_of}, partly by follow-through from {} ({}), which no known \
         mistake explains and which is far from the right answer or much simpler",
        findings::name(&slip.answer),
        written(&slip.answer)
    )
}

/// What the instructor set by hand, and what this run changed in a row.
fn on_changes(class: &Class, entry: &Standing) -> Vec<String> {
    let Some(earlier) = &entry.earlier else { return Vec::new() };
    let mut remarks = Vec::new();
    if !earlier.by_hand.is_empty() {
        remarks.push(format!("marked by hand: {}", listed(earlier.by_hand.iter().map(|it| it.0))));
    }
    if let (Some(Total::Marks(marks)), Some(out_of)) = (entry.overridden(), class.out_of(entry))
        && !(0.0..=out_of).contains(&marks)
    {
        remarks.push(format!("the override is not between 0 and {out_of}"));
    }
    for (step, marks) in &entry.withdrawn {
        remarks.push(format!(
            "your {marks} for {step} no longer counts, since that step's own mark has changed"
        ));
    }
    if !entry.superseded.is_empty() {
        let files = listed(entry.superseded.iter().map(|&sheet| &class.sheets[sheet].file));
        remarks.push(format!("not counted, since a later sheet was marked in its place: {files}"));
    }
    let was = earlier.record.steps.iter().filter_map(|it| it.1).reduce(|a, b| a + b);
    let has_changed = entry.has_changed();
    if let Some(sum) = entry.sum().filter(|_| has_changed && entry.overridden().is_some()) {
        remarks.push(format!("your override stands, though the sheet now earns {sum}"));
    }
    if let Some(was) = was.filter(|_| has_changed && !entry.sheets.is_empty()) {
        let file = class.earlier_cell(entry, "file");
        remarks.push(format!(
            "the marks have changed: {file} had earned {}",
            (was * 1e4).round() / 1e4
        ));
    }
    remarks
}

/// A line for each fact that holds no mark.
pub fn on_class(class: &Class) -> Vec<Text> {
    let mut lines = Vec::new();
    let is_absent =
        |it: &&Standing| it.sheets.is_empty() && it.holds.is_empty() && it.total().is_none();
    let absent = class.entries.iter().filter(is_absent).filter_map(|entry| entry.student);
    let absent: Vec<String> = absent.map(|student| person(class, student)).collect_vec();
    if !absent.is_empty() {
        let (count, names) = (counted(absent.len(), "student"), absent.join("; "));
        lines.push(text!("No sheet was found for {count}: {names}.", count, names));
    }
    let flags = class.flags.iter().filter_map(|flag| on_flag(class, flag));
    lines.extend(flags.map(|flag| Text::from(format!("{}.", capitalised(&flag)))));
    for entry in class.entries.iter().filter(|it| it.counted.is_none() && !it.superseded.is_empty())
    {
        lines.push(format!("{}.", capitalised(&on_changes(class, entry).join("; "))).into());
    }
    for entry in &class.entries {
        let Some(one) = entry.counted.map(|sheet| &class.sheets[sheet]) else { continue };
        let remarks = [on_sheet(one), on_changes(class, entry)].concat();
        if !remarks.is_empty() {
            let whose = entry.student.map_or(one.file.clone(), |student| person(class, student));
            lines.push(text!("{whose}: {remarks}.", whose, remarks = remarks.join("; ")));
        }
    }
    lines
}

pub fn on_other_files(class: &Class) -> Option<String> {
    let others = class.sheets.iter().filter(|one| !one.is_worksheet);
    let (count, names) = (others.clone().count(), listed(others.map(|one| &one.file)));
    (count > 0)
        .then(|| format!("Not worksheets, so not marked ({}): {names}.", counted(count, "file")))
}

/// What stands out on a sheet that was marked. Its author may be told all of it.
fn on_sheet(one: &Submission) -> Vec<String> {
    one.departures.iter().map(check::departure).chain(on_marks(one)).collect_vec()
}

/// Why the marks are not simply those of the sheet as it stands.
pub fn on_marks(one: &Submission) -> Vec<String> {
    let mut remarks = Vec::new();
    if one.is_altered() && one.total().is_some() {
        let change = first_change(one).unwrap_or_default();
        remarks.push(format!("the marks are for the question as it was set{change}"));
    }
    if !one.unasked().is_empty() {
        remarks.push(format!("not asked, so not marked: {}", listed(one.unasked())));
    }
    if one.has_own_marking() && one.key.is_none() && one.total().is_some() {
        remarks.push("its own [marking] is not used, since only a key sets weights".into());
    }
    remarks
}

fn first_change(one: &Submission) -> Option<String> {
    let (set, written) = (&one.marked()?.0.given, &one.judged.as_ref().ok()?.0.given);
    let (ours, theirs) = (set.numbers(), written.numbers());
    let place = ours.places().find(|&place| ours[place] != theirs[place])?;
    let (row, column) = set.as_laid_out(place);
    let (right, wrong) = (ours[place], theirs[place]);
    Some(format!(", which has {right} in row {}, column {}, not {wrong}", row + 1, column + 1))
}

/// The marks that were lost without a slip.
pub fn omissions(one: &Submission) -> impl Iterator<Item = String> {
    let steps = |kind: &str, is_so: fn(&&StepMark) -> bool| {
        let steps = listed(one.marks.iter().filter(is_so).map(|mark| mark.step));
        (!steps.is_empty()).then(|| format!("{kind}: {steps}"))
    };
    let blank = steps("not answered", |mark| mark.verdict.is_none());
    blank.into_iter().chain(steps("incomplete", |mark| mark.shortfall.is_some()))
}

/// There is nothing to say of a flag where a hold has said it.
pub fn on_flag(class: &Class, flag: &Flag) -> Option<String> {
    let first = flag.sheets()[0];
    let sheets = || listed(flag.sheets().iter().map(|&sheet| signed(&class.sheets[sheet])));
    let holds = class.entry_of(first).map_or(&[][..], |entry| &entry.holds);
    Some(match flag {
        Flag::LeftOut { .. } if holds.contains(&Hold::Unmarked(first)) => return None,
        Flag::SameAuthor { .. } if holds.iter().any(|it| matches!(it, Hold::Rivals(_))) => {
            return None;
        }
        Flag::LeftOut { .. } => {
            format!("a file that is not a worksheet was not marked: {}", class.sheets[first].file)
        }
        Flag::SameAuthor { sheets } => {
            let author = class.author(first).unwrap_or_default();
            format!("more than one sheet is from {author}: {}", with_totals(class, sheets))
        }
        Flag::SameExercise { .. } => {
            format!(
                "the set had an exercise for each student, but the same exercise is on {}",
                sheets()
            )
        }
        Flag::SameNumbers { answers, .. } => {
            let mut slips = class.sheets[first].comparable_slips();
            let slip = slips.find(|slip| slip.answer.quantity.to_string() == answers[0]);
            let numbers = slip.map_or(String::new(), |slip| written(&slip.answer));
            let steps =
                [format!("{} ({numbers})", answers[0])].into_iter().chain(answers[1..].to_vec());
            format!("the same unexplained wrong numbers, in {}, are on {}", listed(steps), sheets())
        }
    })
}

fn with_totals(class: &Class, sheets: &[usize]) -> String {
    listed(sheets.iter().map(|&sheet| {
        let one = &class.sheets[sheet];
        let total = one.total().map(|(earned, out_of)| format!("{earned} of {out_of}"));
        format!("{} ({})", one.file, total.unwrap_or("not marked".into()))
    }))
}

/// A student on the class list, with an id to tell namesakes apart.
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

/// A file, with all that says whose it is.
fn signed(one: &Submission) -> String {
    let signs = &one.signs;
    let parts = [
        signs.uploader.as_ref().map(|it| format!("uploaded by {}", quoted(it.name()))),
        signs.name.as_deref().map(|name| format!("signed {}", quoted(name))),
        signs.id.as_deref().map(|id| format!("id {}", quoted(id))),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect_vec();
    let signature = if parts.is_empty() { "no name or id".into() } else { parts.join(", ") };
    format!("{} ({signature})", one.file)
}

/// An answer on one line.
pub fn written(answer: &Answer) -> String {
    let row = |cells: &[Option<Cell>]| {
        let cells = cells.iter().map(|cell| cell.as_ref().map_or("_", |cell| &cell.text));
        cells.collect_vec().join(" ")
    };
    if answer.is_blank() {
        return String::new();
    }
    shortened(&answer.grid.each_row().map(row).collect_vec().join("; "), LONGEST_QUOTE)
}
