//! What goes back to one student. It is made from their sheet alone, so it can tell of no other.

use std::collections::HashSet;
use std::path::Path;

use super::remarks;
use crate::audit::Verdict;
use crate::course::{Mark, Submission, slug};
use crate::document::{Block, Document, Number, Table, Text, Tone, blocks, entries, text};
use crate::report::check::{self, Telling};
use crate::words::{bare, capitalised};
use crate::working::guide::guide;

/// The most characters of a sheet's file name that its page's name repeats.
const LONGEST_STEM: usize = 60;

/// The report on a sheet, with no marks.
pub fn report(one: &Submission, telling: Telling) -> Document {
    match (one.marked(), &one.judged) {
        (Some((sheet, audit)), _) => {
            check::report(&one.file, sheet, audit, &one.tampering, telling)
        }
        (None, judged) => {
            let why = judged.as_ref().err().map(ToString::to_string).unwrap_or_default();
            let verdict = text!("**Not checked.** {}", capitalised(&why));
            Document::new(&one.file, vec![Block::Verdict(Tone::Caution, verdict)], [])
        }
    }
}

/// The same under its author's name, after their marks.
pub fn page(one: &Submission, author: Option<&str>, telling: Telling) -> Document {
    let mut page = report(one, telling);
    let title = one.marked().and_then(|(sheet, _)| sheet.title());
    // The sheet's own name comes first, since a mistyped id would bring in somebody else's.
    let name = one.student.as_deref().or(author).unwrap_or(one.file_name());
    let names: Vec<&str> = [name].into_iter().chain(title).collect();
    page.title = names.join(" · ");
    page.opening = [marks(one), page.opening].concat();
    page
}

fn marks(one: &Submission) -> Vec<Block> {
    let from = text!("From {}.", Text::code(one.file_name()));
    let mut blocks = match one.total() {
        None => blocks![text!("**No marks yet.** {}", from)],
        Some((earned, out_of)) => {
            let row = |mark: &Mark| {
                let noun = guide(mark.step).noun;
                let step = capitalised(bare(&noun));
                entries![step, Number::given(mark.earned), Number::given(mark.out_of), reason(mark)]
            };
            blocks![
                text!(
                    "{marks} {from}",
                    marks = Text::strong(format!("Marks: {earned} out of {out_of}.")),
                    from
                ),
                Table::new(["Step", "Marks", "Out of", "Why"], one.marks.iter().map(row))
            ]
        }
    };
    let remark = |words: String| Block::Verdict(Tone::Note, (capitalised(&words) + ".").into());
    blocks.extend(remarks::on_marks(one).into_iter().map(remark));
    blocks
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
        Some((written, due)) => format!("{reason}, but incomplete: {written} of the {due} numbers"),
        None => reason.into(),
    }
}

/// A file name for each sheet's page, such as `exercise-07-5d1c9a02.html`. Nothing that is written
/// in a sheet has a say, and a sheet that comes late moves nobody else's page.
pub fn page_names(sheets: &[Submission]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |one: &Submission| {
        let path = Path::new(&one.file);
        let mut stem = slug(&path.file_stem().unwrap_or_default().to_string_lossy());
        stem.truncate(LONGEST_STEM);
        let stem = if stem.is_empty() { "sheet" } else { &stem };
        // Moodle gives each student a folder, and the files in them may all have one name.
        let folder = path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let mut tag = checksum(&format!("{folder}/{}", one.file_name()));
        while !taken.insert(format!("{stem}-{tag:08x}")) {
            tag = tag.wrapping_add(1);
        }
        format!("{stem}-{tag:08x}.html")
    };
    sheets.iter().map(name).collect()
}

/// FNV-1a. The standard library's hash may change between releases.
fn checksum(text: &str) -> u32 {
    const START: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    text.bytes().fold(START, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(PRIME))
}
