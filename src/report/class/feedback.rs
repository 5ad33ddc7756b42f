//! What goes back to one student. It is made from their own sheet and row, so it can tell of no other.

use std::collections::HashSet;

use super::remarks;
use crate::audit::Verdict;
use crate::course::{Class, Standing, StepMark, Submission, Total, Uploader, slug};
use crate::document::{self, Block, Document, Number, Table, Text, Tone, blocks, entries, text};
use crate::input::worksheet::Tick;
use crate::lists::CollectVec;
use crate::report::Disclosure;
use crate::report::check::{self, Telling};
use crate::words::{capitalised, checksum, letter};
use crate::working::guide::guide;

/// The most characters of a sheet's file name that its page's name repeats.
const LONGEST_STEM: usize = 60;

/// The report on a sheet, with no marks.
pub fn report(one: &Submission, telling: Telling) -> Document {
    report_called(&one.file, one, telling)
}

fn report_called(file: &str, one: &Submission, telling: Telling) -> Document {
    match (one.marked(), &one.judged) {
        (Some((sheet, audit)), _) => check::report(file, sheet, audit, &one.departures, telling),
        (None, judged) => {
            let why = match judged {
                Err(fault) if one.is_worksheet => capitalised(&fault.to_string()),
                _ => "It is not a worksheet, so the program could not read it.".into(),
            };
            Document::new(
                file,
                vec![Block::Verdict(Tone::Caution, text!("**Not checked.** {}", why))],
                [],
            )
        }
    }
}

/// The same under its author's name, after their marks.
pub fn page(class: &Class, sheet: usize, telling: Telling) -> Document {
    let one = &class.sheets[sheet];
    // A held sheet may be handed in again.
    let is_held = class.entry_of(sheet).is_none_or(Standing::is_held);
    let disclosure = if is_held { Disclosure::Hint } else { telling.disclosure };
    let mut page = report_called(one.file_name(), one, Telling { disclosure, ..telling });
    // Where the signs disagree, any of the names may be a classmate's.
    let name = one.signs.name.as_deref().or(class.author(sheet)).filter(|_| one.author.is_sure());
    let title = one.marked().and_then(|(sheet, _)| sheet.title());
    let notation = one.marked().map(|(sheet, _)| sheet.given.notation.clone()).unwrap_or_default();
    let names: Vec<&str> = name.into_iter().chain(title).collect_vec();
    page.title = if names.is_empty() { "Your worksheet".into() } else { names.join(" · ") };
    page.opening = [notation.applied_to(marks(class, sheet)), page.opening].concat();
    if disclosure == Disclosure::Full {
        page.opening.extend(unanswered(one));
        page.opening.extend(missed_choices(class, one));
    }
    page
}

/// The right numbers for each step that has no answer.
fn unanswered(one: &Submission) -> Vec<Block> {
    let Some((sheet, audit)) = one.marked() else { return Vec::new() };
    let steps = one.marks.iter().filter(|mark| mark.verdict.is_none());
    let mut blocks: Vec<Block> =
        steps.filter_map(|it| check::whole_answer(it.step, &sheet.given, audit)).collect_vec();
    if !blocks.is_empty() {
        blocks.insert(0, text!("These are the steps that you left out:").into());
    }
    sheet.given.notation.applied_to(blocks)
}

pub fn missed_choices(class: &Class, one: &Submission) -> Vec<Block> {
    let mut blocks = Vec::new();
    let Some(key) = one.key.map(|at| &class.keys.all[at].sheet) else { return blocks };
    for mark in one.marks.iter().filter(|mark| mark.verdict != Some(Verdict::Correct)) {
        if let Tick::Option(right) = key.tick(mark.step) {
            let (name, right) = (guide(mark.step).noun, letter(right).to_string());
            blocks.push(Block::Verdict(
                Tone::Note,
                text!("The right option in {name} was {right}.", name, right),
            ));
        }
    }
    blocks
}

/// For a student whose sheet is not in this run.
pub fn marks_alone(class: &Class, entry: &Standing) -> Document {
    let mut blocks = blocks![headline(class, Some(entry))];
    blocks.extend(comment(class, entry));
    Document::new("Your worksheet", blocks, [])
}

fn headline(class: &Class, entry: Option<&Standing>) -> Text {
    let out_of = entry.and_then(|entry| class.out_of(entry));
    let out_of = out_of.map_or(String::new(), |out_of| format!(" out of {out_of}"));
    Text::strong(match entry.and_then(Standing::total) {
        Some(Total::Marks(marks)) => format!("Marks: {marks}{out_of}."),
        Some(Total::Excused) => "Excused.".into(),
        None => "No marks yet: your instructor will look at this first.".into(),
    })
}

fn comment(class: &Class, entry: &Standing) -> Option<Block> {
    let comment = Some(class.earlier_cell(entry, "comment")).filter(|it| !it.is_empty())?;
    Some(Block::Verdict(Tone::Note, text!("**Your instructor's comment:** {}", comment)))
}

fn marks(class: &Class, sheet: usize) -> Vec<Block> {
    let (one, entry) = (&class.sheets[sheet], class.entry_of(sheet));
    let (headline, file) = (headline(class, entry), Text::code(one.file_name()));
    let mut blocks = blocks![text!("{headline} From {file}.", headline, file)];
    let Some(entry) = entry else { return blocks };

    if entry.overridden().is_some() && !entry.is_held() {
        let steps = entry.sum().filter(|_| entry.holds.is_empty());
        let steps = steps.map_or(String::new(), |sum| format!(" The steps below add up to {sum}."));
        blocks.push(text!("Your instructor set this total.{}", steps).into());
    }
    blocks.extend(comment(class, entry));
    if entry.counted == Some(sheet) && (entry.holds.is_empty() || one.invention().is_none()) {
        let rows = one.marks.iter().map(|mark| row(mark, entry));
        blocks.push(Table::new(["Step", "Marks", "Out of", "Why"], rows).into());
    }
    let remark = |words: String| Block::Verdict(Tone::Note, (capitalised(&words) + ".").into());
    blocks.extend(remarks::on_marks(one).into_iter().map(remark));
    blocks
}

fn row(mark: &StepMark, entry: &Standing) -> Vec<document::Entry> {
    let earned =
        entry.mark(mark.step).map_or("".into(), |it| document::Entry::from(Number::given(it)));
    let why = match entry.by_hand(mark.step) {
        Some(_) => "marked by your instructor".into(),
        None => reason(mark),
    };
    entries![guide(mark.step).noun.bare().capitalised(), earned, Number::given(mark.out_of), why]
}

fn reason(mark: &StepMark) -> String {
    let reason = match mark.verdict {
        None => "not answered",
        Some(Verdict::Slip) if mark.step.choice().is_some() => "not the right option",
        Some(Verdict::Slip) => "a slip",
        Some(Verdict::Unchecked) => "could not be judged",
        Some(Verdict::Carried) => "follows from a slip",
        Some(Verdict::Correct | Verdict::Close | Verdict::Convention) => "right",
    };
    match mark.shortfall {
        Some((written, due)) => {
            format!("incomplete: {written} of the {due} numbers; {reason} so far")
        }
        None => reason.into(),
    }
}

/// Where the pages go, which decides what they are called.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Folder,
    /// A zip file, which a course site shares out by the names in it.
    Site,
}

/// A file name for the page of each sheet that gets one. Nothing that is written in a sheet has a
/// say, and a sheet that comes late moves nobody else's page.
pub fn page_names(class: &Class, destination: Destination) -> Vec<Option<String>> {
    let mut taken = HashSet::new();
    let mut names = vec![None; class.sheets.len()];
    for (sheet, one) in class.sheets.iter().enumerate().filter(|(at, _)| class.is_work(*at)) {
        let stem = match (destination, &one.signs.uploader) {
            (Destination::Site, Some(uploader)) => uploader.prefix() + "feedback",
            (Destination::Site, None) => earlier_stem(class, sheet).unwrap_or_else(|| stem(one)),
            (Destination::Folder, _) => stem(one),
        };
        let numbered = (2..).map(|k| format!("{stem}-{k}.html"));
        let mut choices = [format!("{stem}.html")].into_iter().chain(numbered);
        names[sheet] = choices.find(|name| taken.insert(name.to_lowercase()));
    }
    names
}

/// Whether a name from a gradebook could be one that was given to a page, and so leads nowhere else.
pub fn is_page_name(name: &str) -> bool {
    let is_safe = |c: char| c.is_alphanumeric() || " -'_".contains(c);
    name.strip_suffix(".html").is_some_and(|stem| !stem.is_empty() && stem.chars().all(is_safe))
}

pub fn is_for_a_site(page: &str) -> bool {
    Uploader::of(page).is_some()
}

/// The site's name for a student's earlier page, for a sheet that came some other way.
fn earlier_stem(class: &Class, sheet: usize) -> Option<String> {
    let earlier = class.earlier_cell(class.entry_of(sheet)?, "feedback").split("; ").next()?;
    Some(Uploader::of(earlier)?.prefix() + "feedback")
}

/// As in `exercise-07-5d1c9a02`.
fn stem(one: &Submission) -> String {
    let file = one.file_name();
    let mut stem = slug(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    stem.truncate(LONGEST_STEM);
    // Moodle gives each student a folder, and the files in them may all have one name.
    let folder = one.file.rsplit(['/', std::path::MAIN_SEPARATOR]).nth(1).unwrap_or_default();
    let tag = checksum(&format!("{folder}/{file}"));
    format!("{}-{tag:08x}", if stem.is_empty() { "sheet" } else { &stem })
}
