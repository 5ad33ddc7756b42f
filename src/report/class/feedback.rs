//! What goes back to one student. It is made from their own sheet and row, so it can tell of no other.

use std::collections::HashSet;

use super::remarks;
use crate::audit::Verdict;
use crate::course::{Class, Entry, Mark, Submission, Total, slug};
use crate::document::{self, Block, Document, Number, Table, Text, Tone, blocks, entries, text};
use crate::report::check::{self, Telling};
use crate::words::{bare, capitalised, checksum};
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
    let mut page = report_called(one.file_name(), one, telling);
    // Where the signs disagree, any of the names may be a classmate's.
    let name = one.signs.name.as_deref().or(class.author(sheet)).filter(|_| one.author.is_sure());
    let title = one.marked().and_then(|(sheet, _)| sheet.title());
    let names: Vec<&str> = name.into_iter().chain(title).collect();
    page.title = if names.is_empty() { "Your worksheet".into() } else { names.join(" · ") };
    page.opening = [marks(class, sheet), page.opening].concat();
    page
}

fn marks(class: &Class, sheet: usize) -> Vec<Block> {
    let (one, entry) = (&class.sheets[sheet], class.entry_of(sheet));
    let out_of = entry.and_then(|entry| class.out_of(entry));
    let out_of = out_of.map_or(String::new(), |out_of| format!(" out of {out_of}"));
    let headline = match entry.and_then(Entry::total) {
        Some(Total::Marks(marks)) => format!("Marks: {marks}{out_of}."),
        Some(Total::Excused) => "Excused.".into(),
        None => "No marks yet: your instructor will look at this first.".into(),
    };
    let mut blocks = blocks![text!(
        "{headline} From {file}.",
        headline = Text::strong(headline),
        file = Text::code(one.file_name())
    )];
    let Some(entry) = entry else { return blocks };

    if entry.overridden().is_some() && !entry.is_held() {
        let steps = entry.sum().filter(|_| entry.holds.is_empty());
        let steps = steps.map_or(String::new(), |sum| format!(" The steps below add up to {sum}."));
        blocks.push(text!("Your instructor set this total.{}", steps).into());
    }
    let comment = class.earlier_cell(entry, "comment");
    if !comment.is_empty() {
        blocks
            .push(Block::Verdict(Tone::Note, text!("**Your instructor's comment:** {}", comment)));
    }
    if entry.counted == Some(sheet) && (entry.holds.is_empty() || one.invention().is_none()) {
        let rows = one.marks.iter().map(|mark| row(mark, entry));
        blocks.push(Table::new(["Step", "Marks", "Out of", "Why"], rows).into());
    }
    let remark = |words: String| Block::Verdict(Tone::Note, (capitalised(&words) + ".").into());
    blocks.extend(remarks::on_marks(one).into_iter().map(remark));
    blocks
}

fn row(mark: &Mark, entry: &Entry) -> Vec<document::Entry> {
    let earned =
        entry.mark(mark.step).map_or("".into(), |it| document::Entry::from(Number::given(it)));
    let why = match entry.by_hand(mark.step) {
        Some(_) => "marked by your instructor".into(),
        None => reason(mark),
    };
    entries![capitalised(bare(&guide(mark.step).noun)), earned, Number::given(mark.out_of), why]
}

fn reason(mark: &Mark) -> String {
    let reason = match mark.verdict {
        None => "not answered",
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
    let mut name = |one: &Submission| {
        let stem = match one.signs.uploader.as_ref().filter(|_| destination == Destination::Site) {
            Some(uploader) => uploader.prefix() + "feedback",
            None => stem(one),
        };
        let mut names =
            (1..).map(|k| if k == 1 { format!("{stem}.html") } else { format!("{stem}-{k}.html") });
        names.find(|name| taken.insert(name.to_lowercase()))
    };
    let sheets = class.sheets.iter().enumerate();
    sheets.map(|(sheet, one)| class.is_work(sheet).then(|| name(one)).flatten()).collect()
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
