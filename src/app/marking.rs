//! Marking: from what was handed in, to reports, a gradebook, an upload and feedback.

use serde_json::json;

use super::{File, Format, json, spreadsheet};
use crate::course::key::{Key, Keys, idle_weights};
use crate::course::{Class, Gradebook, HandedIn, Roster, Standing, Submission, Total};
use crate::document::{Document, Target, Text};
use crate::error::{Choice, Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::table::List;
use crate::input::{Worksheet, archive};
use crate::lists::{CollectVec, StableSort};
use crate::parallel;
use crate::render::RenderOptions;
use crate::report::check::{self, Telling};
use crate::report::class::feedback::{self, Destination};
use crate::report::class::upload::{self, GradeColumn};
use crate::report::class::{self, gradebook, remarks};
use crate::report::{Disclosure, Results};
use crate::words::listed;

pub struct Marking {
    /// Worksheets, other files that were handed in, and zip files of them.
    pub files: Vec<HandedIn>,
    pub keys: Option<KeyFiles>,
    pub roster: Option<File>,
    /// What stands where the gradebook is to go.
    pub gradebook: Option<File>,
    /// Whether that may be replaced, if it is not this assignment's gradebook.
    pub may_replace: bool,
    /// Where the feedback pages go, if they are wanted.
    pub feedback: Option<Destination>,
    pub telling: Telling,
}

pub enum KeyFiles {
    ForAll(File),
    Set(Vec<File>),
}

/// Where a class report is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// It leaves only the end in view, so the summary comes last.
    Terminal,
    /// Each name leads to that student's report.
    Page,
    Other,
}

pub struct Marked {
    pub class: Class,
    /// What each of the class's sheets was read from.
    pub files: Vec<HandedIn>,
    telling: Telling,
    destination: Option<Destination>,
    /// The name of each sheet's feedback page. It is empty if none are wanted.
    pages: Vec<Option<String>>,
    /// Whether an instructor is giving marks, and not a student checking their work.
    pub gives_marks: bool,
}

impl Marking {
    pub fn run(self) -> Result<Marked> {
        if self.roster.is_some() && self.keys.is_none() {
            return Err(Error::new(
                "a class list needs --keys, or each sheet would be marked on its own question",
                "Add --keys with the folder of keys, or with the one key.",
            ));
        }
        let gives_marks = self.keys.is_some() || self.feedback.is_some();
        let keys = self.keys.map(KeyFiles::read).transpose()?.unwrap_or_default();
        let roster = self.roster.as_ref().map(read_roster).transpose()?;
        let files = unpacked(self.files)?;
        let mut class = Class::new(&files, keys, roster);
        if let Some(file) = self.gradebook.filter(|file| !file.bytes.trim_ascii().is_empty()) {
            continue_from(&file, &mut class, self.may_replace).map_err(|it| it.at(&file.name))?;
        }
        let pages = self.feedback.map_or(Vec::new(), |to| feedback::page_names(&class, to));
        let (telling, destination) = (self.telling, self.feedback);
        Ok(Marked { class, files, telling, destination, pages, gives_marks })
    }
}

pub fn read_roster(file: &File) -> Result<Roster> {
    Roster::read(Source::new(&file.bytes[..], List::LIMIT)).map_err(|it| it.at(&file.name))
}

fn continue_from(file: &File, class: &mut Class, may_replace: bool) -> Result<()> {
    let source = Source::new(&file.bytes[..], List::LIMIT);
    // One that was saved wrongly still holds the instructor's work.
    let is_ours =
        String::from_utf8_lossy(&file.bytes).lines().next().is_some_and(|it| it.contains("out_of"));
    let earlier = match Gradebook::read(source, class.roster.as_ref()) {
        Err(fault) if is_ours => return Err(fault),
        outcome => outcome.ok().flatten(),
    };
    match earlier {
        Some(earlier) if class.is_of_the_same_assignment(&earlier) => class.continue_from(earlier),
        _ if may_replace => Ok(()),
        Some(_) => Err(Error::new(
            "this gradebook seems to be of another assignment, and two are never mixed",
            "If it is the same assignment, give all its keys and sheets; if you have changed a key, \
             delete the column \"exercise\". Otherwise start a new gradebook.",
        )
        .or(Choice::new("this one is to start afresh", "force", ""))),
        None => Err(Error::new(
            "this is not a gradebook that pca-tutor wrote, and would be lost",
            "Start a new gradebook.",
        )
        .or(Choice::new("it is the class list", "roster", &file.name))
        .or(Choice::new("it is to be replaced", "force", ""))),
    }
}

impl KeyFiles {
    fn read(self) -> Result<Keys> {
        let key = |file: &File| {
            let text = Source::new(&file.bytes[..], Limit::WORKSHEET).read_all();
            let sheet =
                text.and_then(|text| Worksheet::parse(&text)).map_err(|it| it.at(&file.name))?;
            let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default().into();
            Ok(Key { name, sheet })
        };
        Ok(match self {
            Self::ForAll(file) => Keys::for_all(key(&file)?),
            Self::Set(files) => Keys::of_set(files.iter().map(key).collect::<Result<_>>()?),
        })
    }
}

/// A download stands for the files in it, and so does a zip that a student handed in.
fn unpacked(files: Vec<HandedIn>) -> Result<Vec<HandedIn>> {
    let mut all = Vec::new();
    for file in files {
        match entries(&file) {
            Some(Err(fault)) if file.is_named => return Err(fault.at(&file.name)),
            Some(Ok(entries)) => all.extend(entries.into_iter().flat_map(opened)),
            _ => all.push(file),
        }
    }
    Ok(all)
}

fn opened(file: HandedIn) -> Vec<HandedIn> {
    entries(&file).and_then(Result::ok).unwrap_or_else(|| vec![file])
}

fn entries(file: &HandedIn) -> Option<Result<Vec<HandedIn>>> {
    let bytes = file.bytes.as_ref().ok().filter(|_| archive::is_named_as_one(&file.name))?;
    let is_hidden =
        |part: &str| (part.starts_with('.') && !part.ends_with('.')) || part == "__MACOSX";
    let mut entries = match archive::unpack(bytes, Limit::WORKSHEET.bytes) {
        Ok(entries) => entries,
        Err(fault) => return Some(Err(fault)),
    };
    entries.retain(|(name, _)| !name.split(['/', '\\']).any(is_hidden));
    entries.order_by(|a, b| a.0.cmp(&b.0));
    if entries.is_empty() {
        return Some(Err(Error::new(
            "the zip archive is empty",
            "Download the submissions again.",
        )));
    }
    let handed_in = |(name, bytes): (String, _)| HandedIn {
        name: format!("{}/{}", file.name, name.replace('\\', "/")),
        bytes,
        is_named: false,
    };
    Some(Ok(entries.into_iter().map(handed_in).collect_vec()))
}

impl Marked {
    /// Changes cells in one entry's row, as if the gradebook had been saved, edited and marked again.
    pub fn amend(&mut self, entry: usize, cells: &[(&str, &str)]) -> Result<()> {
        let saved = File::new("the gradebook", self.gradebook());
        continue_from(&saved, &mut self.class, false)?;
        let row = self.class.entries.get(entry).and_then(|it| Some(it.earlier.as_ref()?.row));
        let Some((row, mut gradebook)) = row.zip(self.class.gradebook.take()) else {
            return Err(Error::new("the gradebook has no such row", "Choose a student again."));
        };
        for (name, text) in cells {
            gradebook.write(row, name, text);
        }
        self.class.continue_from(gradebook)
    }

    /// What could not be read.
    pub fn faults(&self) -> Vec<Error> {
        self.class.sheets.iter().flat_map(Submission::faults).collect_vec()
    }

    pub fn has_slip(&self) -> bool {
        self.class.sheets.iter().any(|one| one.slips().next().is_some())
    }

    /// Whether any answer was read. If none was, no file should be replaced.
    pub fn has_answers(&self) -> bool {
        self.class.sheets.iter().any(Submission::is_read)
    }

    /// What to say however the report goes: about the keys, and about files that were left out.
    pub fn cautions(&self) -> Vec<String> {
        let mut cautions = Vec::new();
        if let [key] = &self.class.keys.all[..] {
            let idle = idle_weights(&key.sheet).into_iter();
            cautions.extend(
                idle.map(|it| format!("The key gives {it} a weight, but does not ask for it.")),
            );
        }
        cautions.extend(remarks::on_other_files(&self.class));
        let stale = self.class.entries.iter().filter(|entry| self.has_stale_pages(entry));
        let stale = listed(stale.map(|entry| class::name(&self.class, Some(entry), None)));
        if !stale.is_empty() {
            cautions.push(format!(
                "The feedback for {stale} now has only the new total and comment. Mark their sheets \
                 again for the whole report."
            ));
        }
        let unmatched =
            listed(self.pages.iter().flatten().filter(|it| !feedback::is_for_a_site(it)));
        if self.destination == Some(Destination::Site) && !unmatched.is_empty() {
            cautions.push(format!("A course site cannot tell whose these pages are, so send them yourself: {unmatched}."));
        }
        cautions
    }

    /// The gist of the class report, for somebody who will not see that at once.
    pub fn notes(&self) -> Vec<Text> {
        let mut notes = vec![class::headline(&self.class)];
        for held in class::holds(&self.class) {
            let name = class::name(&self.class, held.entry, held.sheet);
            notes.push(format!("Held: {name}: {}.", held.why).into());
        }
        notes.extend(remarks::on_class(&self.class));
        notes
    }

    pub fn gradebook(&self) -> Vec<u8> {
        let cells = gradebook::gradebook(&self.class, &self.pages);
        match self.class.roster {
            // Excel keeps the encoding that it found, and comments may have accents.
            Some(_) => [spreadsheet::BYTE_ORDER_MARK, &spreadsheet::plain(&cells)].concat(),
            None => spreadsheet::for_excel(&cells),
        }
    }

    /// The file to import, and what to know before importing it.
    pub fn upload(&self, into: &str) -> Result<(Vec<u8>, Vec<String>)> {
        let Some(roster) = &self.class.roster else {
            return Err(Error::new("an upload needs the class list", "Add --roster."));
        };
        let (cells, notes) =
            upload::upload(&self.class, roster, &GradeColumn::named(into, roster)?);
        // A byte-order mark can hide the first heading from Canvas.
        Ok((spreadsheet::plain(&cells), notes))
    }

    pub fn feedback(&self, options: &RenderOptions) -> Vec<File> {
        let page = |sheet: usize| {
            let name = self.pages[sheet].as_ref()?;
            let page = feedback::page(&self.class, sheet, self.telling);
            Some(File::new(name, Format::Html.render(&[page], options)))
        };
        let mut pages: Vec<File> =
            parallel::map(0..self.pages.len(), page).into_iter().flatten().collect_vec();
        for entry in self.class.entries.iter().filter(|entry| self.has_stale_pages(entry)) {
            let page = Format::Html.render(&[feedback::marks_alone(&self.class, entry)], options);
            let names = self.class.earlier_cell(entry, "feedback").split("; ");
            pages.extend(
                names.filter(|it| feedback::is_page_name(it)).map(|it| File::new(it, &*page)),
            );
        }
        pages
    }

    /// Whether an earlier run wrote their page, and their total or comment has changed since.
    fn has_stale_pages(&self, entry: &Standing) -> bool {
        let Some(before) = entry.earlier.as_ref().map(|earlier| &earlier.record) else {
            return false;
        };
        let now = entry.record();
        !self.pages.is_empty()
            && entry.sheets.is_empty()
            && !self.class.earlier_cell(entry, "feedback").is_empty()
            && (now.total, now.comment) != (before.total, before.comment)
    }

    /// The pages as one zip file. Those in the `earlier` one stay, if the gradebook still names them.
    pub fn feedback_archive(&self, pages: Vec<File>, earlier: &[u8]) -> Vec<u8> {
        let mut files = pages.into_iter().map(|page| (page.name, page.bytes)).collect_vec();
        let kept = self.pages_from_before();
        for (name, bytes) in archive::unpack(earlier, archive::LIMIT_BYTES).unwrap_or_default() {
            if kept.contains(&name.as_str()) && files.iter().all(|(other, _)| *other != name) {
                files.extend(bytes.map(|bytes| (name, bytes)));
            }
        }
        archive::pack(&files)
    }

    /// The pages of the students who are in the gradebook and not in this run.
    pub fn pages_from_before(&self) -> Vec<&str> {
        let absent = self.class.entries.iter().filter(|entry| entry.counted.is_none());
        absent
            .flat_map(|entry| self.class.earlier_cell(entry, "feedback").split("; "))
            .collect_vec()
    }

    /// The class summary, and each sheet's report unless that has a page of its own. `address` leads
    /// to the folder of those pages.
    pub fn report(&self, address: Option<&str>, medium: Medium) -> Vec<Document> {
        let (class, disclosure) = (&self.class, self.telling.disclosure);
        // No link can lead into a zip file.
        let must_hold_reports = medium == Medium::Page && address.is_none();
        if !self.pages.is_empty() && !must_hold_reports {
            let link = |page: &Option<String>| {
                Some(Target::File(format!("{}{}", address?, page.as_ref()?)))
            };
            let links = self.pages.iter().map(link).collect_vec();
            return class::summary(class, &links, disclosure).into();
        }
        let (mut reports, mut links) = (Vec::new(), Vec::new());
        for (sheet, one) in class.sheets.iter().enumerate() {
            if one.is_worksheet && self.gives_marks {
                reports.push(feedback::page(class, sheet, self.telling));
            } else if one.is_worksheet {
                reports.push(feedback::report(one, self.telling));
            }
            links.push(one.is_worksheet.then(|| Target::Document(class::PARTS + reports.len())));
        }
        if reports.len() == 1 && class.roster.is_none() {
            let is_marked = class.sheets.iter().any(|one| one.marked().is_some());
            return if is_marked { reports } else { Vec::new() };
        }
        let reports = reports.into_iter().map(Document::private).collect_vec();
        let [opening, to_reteach, marks] = class::summary(class, &links, disclosure);
        if medium == Medium::Terminal {
            return [reports, vec![to_reteach, marks, opening]].concat();
        }
        [vec![opening, to_reteach, marks], reports].concat()
    }

    /// A line for each worksheet.
    pub fn json(&self) -> String {
        let sheets = (0..self.class.sheets.len()).filter(|&it| self.class.sheets[it].is_worksheet);
        sheets.map(|sheet| self.json_line(sheet)).collect()
    }

    fn json_line(&self, sheet: usize) -> String {
        let (class, one) = (&self.class, &self.class.sheets[sheet]);
        let mut object = json!({});
        if let Ok((sheet, audit)) = &one.judged {
            let mut results = Results::of_worksheet(sheet, audit);
            results.notes.extend(one.departures.iter().map(|it| check::departure(it).into()));
            object = json::results(&results);
            if self.telling.disclosure == Disclosure::Hint {
                for key in ["eigenvalues", "eigenvectors", "explained"] {
                    object[key] = json!([]);
                }
            }
        }
        let faults: Vec<String> = one.faults().iter().map(Error::to_string).collect_vec();
        if !faults.is_empty() {
            object["error"] = json!(faults.join("\n"));
        }
        object["file"] = json!(one.file);
        object["student"] = json!(one.signs.name);
        if self.gives_marks {
            let entry = class.entry_of(sheet);
            let flags = class.flags.iter().filter(|flag| flag.sheets().contains(&sheet));
            object["id"] = json!(one.signs.id);
            object["total"] = match entry.and_then(|entry| entry.total()) {
                Some(Total::Marks(marks)) => json!(marks),
                Some(Total::Excused) | None => json!(null),
            };
            object["out_of"] = json!(one.total().map(|(_, out_of)| out_of));
            object["held"] = json!(match entry {
                Some(entry) => entry.is_held().then(|| remarks::why_held(class, entry)),
                None => Some(remarks::authorship(class, sheet)),
            });
            object["flags"] = flags.filter_map(|flag| remarks::on_flag(class, flag)).collect();
        }
        json::line(object)
    }
}
