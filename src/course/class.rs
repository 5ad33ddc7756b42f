//! All the sheets together: whose each one is, and what stands in each row of the gradebook.

use super::entry::Standing;
use super::flag::{self, Flag};
use super::gradebook::{Gradebook, Notes};
use super::key::Keys;
use super::merging::{self, Identity};
use super::register::{Match, Register};
use super::roster::Roster;
use super::submission::Submission;
use super::work::HandedIn;
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::parallel;

pub struct Class {
    pub sheets: Vec<Submission>,
    pub keys: Keys,
    pub roster: Option<Roster>,
    /// As it stood before this run.
    pub gradebook: Option<Gradebook>,
    /// One for each student on the list, or without one for each sheet. After those come the rows
    /// of the gradebook that are of nobody in this run.
    pub entries: Vec<Standing>,
    pub flags: Vec<Flag>,
}

impl Class {
    pub fn new(files: &[HandedIn], keys: Keys, roster: Option<Roster>) -> Self {
        let register = roster.as_ref().map(|roster| Register::new(&roster.students));
        let mut sheets =
            parallel::map(files, |file| Submission::new(file, &keys, register.as_ref()));
        if let Some(register) = &register {
            dispute_namesakes(&mut sheets, register);
        }
        let flags = flag::all(&sheets, &keys, roster.as_ref().map_or(0, |it| it.students.len()));
        let mut class = Self { sheets, keys, roster, gradebook: None, entries: Vec::new(), flags };
        class.entries = class.entries().expect("only a gradebook can be at fault");
        class
    }

    pub fn is_of_the_same_assignment(&self, gradebook: &Gradebook) -> bool {
        merging::is_same_assignment(gradebook, &self.sheets, &self.keys)
    }

    /// Keeps all that the gradebook holds, but for the marks that this run makes afresh.
    pub fn continue_from(&mut self, gradebook: Gradebook) -> Result<()> {
        if self.roster.is_none() && !gradebook.is_by_sheet() {
            return Err(Error::new(
                "this gradebook was made with a class list",
                "Give the list again with --roster, or name a new file.",
            ));
        }
        self.gradebook = Some(gradebook);
        self.entries = self.entries()?;
        Ok(())
    }

    fn entries(&self) -> Result<Vec<Standing>> {
        let mut people = self.people();
        let mut rows = vec![None; people.len()];
        if let Some(gradebook) = &self.gradebook {
            let identities: Vec<Identity> = people.iter().map(|it| self.identity(it)).collect_vec();
            rows = merging::rows_of(&identities, gradebook);
            let is_left = |row: &usize| {
                !rows.contains(&Some(*row)) && gradebook.list.points_row != Some(*row)
            };
            let left: Vec<usize> = (1..gradebook.list.rows.len()).filter(is_left).collect_vec();
            people.extend(left.iter().map(|_| (None, Vec::new())));
            rows.extend(left.into_iter().map(Some));
        }

        let steps = self.gradebook.as_ref().map(Gradebook::steps).unwrap_or_default();
        let mut entries = Vec::new();
        for ((student, sheets), row) in people.into_iter().zip(rows) {
            let earlier =
                self.gradebook.as_ref().zip(row).map(|(book, row)| book.earlier(row, &steps));
            let possible = student.map_or(Vec::new(), |student| self.possibly_by(student));
            let mut entry =
                Standing::new(student, sheets, &possible, &self.sheets, earlier.transpose()?);
            if let Some(gradebook) = &self.gradebook {
                entry.recover_edits(&self.sheets, gradebook);
            }
            entry.hold_unjudged();
            entries.push(entry);
        }
        Ok(entries)
    }

    /// Each student with their sheets or, without a list, each sheet that needs a row.
    fn people(&self) -> Vec<(Option<usize>, Vec<usize>)> {
        let places = 0..self.sheets.len();
        let Some(roster) = &self.roster else {
            return places
                .filter(|&it| self.is_work(it))
                .map(|sheet| (None, vec![sheet]))
                .collect_vec();
        };
        let mut people = (0..roster.students.len()).map(|it| (Some(it), Vec::new())).collect_vec();
        for sheet in places {
            if let Some(student) = self.sheets[sheet].author.student() {
                people[student].1.push(sheet);
            }
        }
        people
    }

    fn identity(&self, (student, sheets): &(Option<usize>, Vec<usize>)) -> Identity {
        match self.roster.as_ref().zip(*student) {
            Some((roster, student)) => {
                let file = sheets.first().map_or("", |&sheet| &self.sheets[sheet].file);
                Identity::of_student(&roster.students[student], file)
            }
            None => Identity::of_sheet(&self.sheets[sheets[0]]),
        }
    }

    /// The sheets that may be this student's, and are counted for nobody or for somebody else.
    pub fn possibly_by(&self, student: usize) -> Vec<usize> {
        let is_possible =
            |&sheet: &usize| self.sheets[sheet].author.candidates().contains(&student);
        (0..self.sheets.len()).filter(is_possible).collect_vec()
    }

    /// Whether a file is a worksheet, or else all that some student handed in.
    pub fn is_work(&self, sheet: usize) -> bool {
        let one = &self.sheets[sheet];
        let (student, uploader) =
            (one.author.student(), one.signs.uploader.as_ref().map(|it| it.number()));
        let is_theirs = |other: &Submission| match student {
            Some(_) => other.author.student() == student,
            None => other.signs.uploader.as_ref().map(|it| it.number()) == uploader,
        };
        let stands_for_them = || {
            let mut theirs = self.sheets.iter().filter(|other| is_theirs(other));
            !theirs.clone().any(|it| it.is_worksheet)
                && theirs.next().is_some_and(|it| it.file == one.file)
        };
        let is_superseded = self.entries.iter().any(|entry| entry.superseded.contains(&sheet));
        !is_superseded
            && (one.is_worksheet
                || ((student.is_some() || uploader.is_some()) && stands_for_them()))
    }

    /// The row that a sheet belongs to.
    pub fn entry_of(&self, sheet: usize) -> Option<&Standing> {
        match self.sheets[sheet].author.student() {
            Some(student) => Some(&self.entries[student]),
            None => self.entries.iter().find(|entry| entry.sheets.contains(&sheet)),
        }
    }

    /// The author as the class list has them, or else as the sheet or the site does.
    pub fn author(&self, sheet: usize) -> Option<&str> {
        let one = &self.sheets[sheet];
        let listed = self.roster.as_ref().zip(one.author.student());
        let listed = listed.map(|(roster, student)| roster.students[student].name.as_str());
        listed.filter(|name| !name.is_empty()).or(one.signs.called()).or(one.signs.id.as_deref())
    }

    /// A cell of a row as it stood before.
    pub fn earlier_cell(&self, entry: &Standing, name: &str) -> &str {
        let row = entry.earlier.as_ref().map(|earlier| earlier.row);
        self.gradebook.as_ref().zip(row).map_or("", |(gradebook, row)| gradebook.cell(row, name))
    }

    pub fn earlier_notes(&self, entry: &Standing) -> Notes<'_> {
        let row = entry.earlier.as_ref().map(|earlier| earlier.row);
        self.gradebook
            .as_ref()
            .zip(row)
            .map(|(gradebook, row)| gradebook.notes(row))
            .unwrap_or_default()
    }

    /// What an entry's total is out of.
    pub fn out_of(&self, entry: &Standing) -> Option<f64> {
        let own = entry.counted.and_then(|sheet| self.sheets[sheet].total());
        let earlier = || self.earlier_cell(entry, "out_of").replace(',', ".").parse().ok();
        let overridden = || entry.overridden().and(self.usual_out_of());
        own.map(|(_, out_of)| out_of).or_else(earlier).or_else(overridden)
    }

    /// What the totals are out of, where that is the same for every sheet of this run.
    pub fn usual_out_of(&self) -> Option<f64> {
        let mut all = self.sheets.iter().filter_map(Submission::total).map(|(_, out_of)| out_of);
        all.next().filter(|&first| all.all(|out_of| out_of == first))
    }
}

/// Moodle names an uploader, and two accounts may have one name. They cannot both be one student.
fn dispute_namesakes(sheets: &mut [Submission], register: &Register) {
    let account = |one: &Submission| {
        Some((one.author.student()?, one.signs.uploader.as_ref()?.number().to_string()))
    };
    let accounts = sheets.iter().filter_map(account).distinct();
    for one in sheets {
        let Some((student, _)) = account(one) else { continue };
        let namesakes = register.namesakes(student);
        if namesakes.len() > 1 && accounts.iter().filter(|it| it.0 == student).count() > 1 {
            one.author = Match::Ambiguous(namesakes);
        }
    }
}
