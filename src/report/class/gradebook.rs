//! The cells of the gradebook. Whatever the instructor added to the earlier one stays where it was.

use std::collections::HashMap;

use super::remarks;
use crate::course::gradebook::PREFIX;
use crate::course::{Class, Roster, Standing, Submission, key};
use crate::lists::{CollectVec, StableSort};
use crate::quantity::Quantity;
use crate::words::checksum;

/// Rows of cells, with the headings first.
pub struct Spreadsheet {
    pub rows: Vec<Vec<String>>,
    pub delimiter: u8,
}

/// `pages` names each sheet's feedback page, where it has one.
pub fn gradebook(class: &Class, pages: &[Option<String>]) -> Spreadsheet {
    let book = Book::new(class, pages);
    let mut rows = vec![book.headings.clone()];
    let mut entries = class.entries.iter().peekable();
    // The list's rows that are not students keep their places.
    for (row, cells) in class.roster.iter().flat_map(|it| it.rows.iter().enumerate().skip(1)) {
        let is_student = |entry: &&Standing| book.listed(entry).is_some_and(|(_, at)| at == row);
        rows.push(match entries.next_if(is_student) {
            Some(entry) => book.row(entry),
            None => book.other_row(row, cells),
        });
    }
    rows.extend(entries.filter(|entry| !book.is_listed_again(entry)).map(|entry| book.row(entry)));
    let list = class.gradebook.as_ref().map(|it| &it.list).or(class.roster.as_ref());
    Spreadsheet { rows, delimiter: list.map_or(b',', |list| list.delimiter) }
}

struct Book<'a> {
    class: &'a Class,
    pages: &'a [Option<String>],
    steps: Vec<Quantity>,
    headings: Vec<String>,
    /// The place of each of the program's own columns.
    own: HashMap<String, usize>,
    /// Where each column of the class list goes, unless one of the program's has its heading.
    theirs: Vec<Option<usize>>,
    has_decimal_commas: bool,
}

impl<'a> Book<'a> {
    fn new(class: &'a Class, pages: &'a [Option<String>]) -> Self {
        let earlier = class.gradebook.as_ref();
        let mut steps: Vec<Quantity> = marked_steps(class).collect_vec();
        steps.extend(class.keys.all.iter().flat_map(|it| key::steps(&it.sheet)));
        steps.extend(earlier.iter().flat_map(|gradebook| gradebook.steps()));
        let steps = in_order(steps.into_iter());

        let listed = class.roster.as_ref().map_or(&[][..], Roster::headings);
        let mut headings = earlier.map_or(Vec::new(), |it| it.list.headings().to_vec());
        let mut theirs = Vec::new();
        for heading in listed {
            let is_free = |&j: &usize| headings[j] == *heading && !theirs.contains(&Some(j));
            theirs.push(Some((0..headings.len()).find(is_free).unwrap_or(headings.len())));
            headings
                .extend((theirs.last() == Some(&Some(headings.len()))).then(|| heading.clone()));
        }
        let mut own = HashMap::new();
        for name in own_headings(class, &steps, pages) {
            let place =
                earlier.and_then(|gradebook| gradebook.column(&name)).unwrap_or(headings.len());
            if place == headings.len() {
                let mut heading = name.clone();
                while headings.contains(&heading) {
                    heading.insert_str(0, PREFIX);
                }
                headings.push(heading);
            }
            theirs.iter_mut().for_each(|it| _ = it.take_if(|j| *j == place));
            own.insert(name, place);
        }
        let mut lists = earlier.map(|it| &it.list).into_iter().chain(&class.roster);
        let has_decimal_commas = lists.any(Roster::has_decimal_commas);
        Self { class, pages, steps, headings, own, theirs, has_decimal_commas }
    }

    /// The class list, and an entry's row in it.
    fn listed(&self, entry: &Standing) -> Option<(&'a Roster, usize)> {
        let (roster, student) = self.class.roster.as_ref().zip(entry.student)?;
        Some((roster, roster.students[student].row))
    }

    /// Whether an earlier row is this one of the list's.
    fn is_same_row(&self, earlier: &[String], listed: &[String]) -> bool {
        let mut pairs = self.theirs.iter().zip(listed).filter(|(_, cell)| !cell.is_empty());
        pairs.all(|(place, cell)| place.is_none_or(|j| earlier.get(j) == Some(cell)))
    }

    /// The earlier form of one of the list's rows that are not students, if it had one.
    fn earlier_other_row(&self, listed: &[String]) -> Option<&'a Vec<String>> {
        let left = self.class.entries.iter().filter(|entry| entry.student.is_none());
        let mut rows = left.filter_map(|entry| self.earlier_cells(entry));
        rows.find(|earlier| self.is_same_row(earlier, listed))
    }

    fn is_listed_again(&self, entry: &Standing) -> bool {
        let (Some(roster), Some(cells)) = (&self.class.roster, self.earlier_cells(entry)) else {
            return false;
        };
        let others =
            (1..roster.rows.len()).filter(|&row| roster.students.iter().all(|it| it.row != row));
        let mut earlier = others.filter_map(|row| self.earlier_other_row(&roster.rows[row]));
        earlier.any(|row| std::ptr::eq(row, cells))
    }

    fn earlier_cells(&self, entry: &Standing) -> Option<&'a Vec<String>> {
        Some(&self.class.gradebook.as_ref()?.list.rows[entry.earlier.as_ref()?.row])
    }

    fn started(&self, earlier: Option<&Vec<String>>, listed: &[String]) -> Vec<String> {
        let mut row = earlier.cloned().unwrap_or_default();
        row.resize(self.headings.len(), String::new());
        for (place, cell) in self.theirs.iter().zip(listed) {
            place.iter().for_each(|&j| row[j].clone_from(cell));
        }
        row
    }

    fn number(&self, number: Option<impl ToString>) -> String {
        let text = number.map(|number| number.to_string()).unwrap_or_default();
        if self.has_decimal_commas { text.replace('.', ",") } else { text }
    }

    /// Canvas's row of points says what each step and the total are out of.
    fn other_row(&self, row: usize, cells: &[String]) -> Vec<String> {
        if self.class.roster.as_ref().and_then(|roster| roster.points_row) != Some(row) {
            return self.started(self.earlier_other_row(cells), cells);
        }
        let earlier = self.class.gradebook.as_ref().map(|it| &it.list);
        let mut row = self.started(earlier.and_then(|it| Some(&it.rows[it.points_row?])), cells);
        if let Some(out_of) = self.class.usual_out_of() {
            for mark in self.class.sheets.iter().flat_map(|one| &one.marks) {
                row[self.own[&mark.step.to_string()]] = self.number(Some(mark.out_of));
            }
            row[self.own["total"]] = self.number(Some(out_of));
        }
        row
    }

    fn row(&self, entry: &Standing) -> Vec<String> {
        let listed = self.listed(entry).map_or(&[][..], |(roster, row)| &roster.rows[row]);
        let mut row = self.started(self.earlier_cells(entry), listed);
        let mut set = |name: &str, cell: String| {
            self.own.get(name).into_iter().for_each(|&j| row[j].clone_from(&cell));
        };
        for &step in &self.steps {
            set(&step.to_string(), self.number(entry.mark(step)));
        }
        set("total", self.number(entry.total()));
        set("override", self.number(entry.overridden()));
        set("out_of", self.number(self.class.out_of(entry)));
        let (note, mut record) = (remarks::note(self.class, entry), entry.record());
        record.note = Some((note.len(), checksum(&note)));
        set("computed", record.to_string());
        set(
            "note",
            match self.class.earlier_notes(entry).theirs {
                "" => note,
                theirs if note.is_empty() => theirs.into(),
                theirs => format!("{note} | {theirs}"),
            },
        );

        let sheets = || entry.sheets.iter().map(|&sheet| &self.class.sheets[sheet]);
        let counted = entry.counted.map(|sheet| &self.class.sheets[sheet]);
        // The rest stays as it was for somebody whose marks are from an earlier run.
        if counted.is_none() && (!entry.computed.is_empty() || entry.sheets.is_empty()) {
            return row;
        }
        set("slips", counted.map(slips).unwrap_or_default());
        set("file", joined(sheets().map(|one| one.file.clone())));
        set("exercise", joined(counted.into_iter().filter_map(|one| one.exercise.clone())));
        set("student", joined(sheets().filter_map(|one| one.signs.called().map(String::from))));
        set("id", joined(sheets().filter_map(|one| one.signs.id.clone())));
        if !self.pages.is_empty() {
            set("feedback", joined(entry.sheets.iter().filter_map(|&it| self.pages[it].clone())));
        }
        row
    }
}

/// The first format's columns keep their order, and the later ones follow.
fn own_headings(class: &Class, steps: &[Quantity], pages: &[Option<String>]) -> Vec<String> {
    let (before, between, after) = match class.roster {
        Some(_) => ("", "file", ""),
        None => ("file student", "", "id"),
    };
    let steps: Vec<String> = steps.iter().map(Quantity::to_string).collect_vec();
    let feedback = if pages.is_empty() { "" } else { "feedback" };
    let parts = [before, &steps.join(" "), "total out_of slips note", between, feedback];
    let parts = [&parts[..], &["override comment", after, "exercise computed"]].concat();
    parts.iter().flat_map(|part| part.split_whitespace()).map(String::from).collect_vec()
}

pub fn marked_steps(class: &Class) -> impl Iterator<Item = Quantity> {
    class.sheets.iter().flat_map(|one| &one.marks).map(|mark| mark.step)
}

pub fn in_order(steps: impl Iterator<Item = Quantity>) -> Vec<Quantity> {
    let mut steps: Vec<Quantity> = steps.collect_vec();
    steps.order_by_key(|step| step.working_order());
    steps.dedup();
    steps
}

fn slips(one: &Submission) -> String {
    let named = one
        .slips()
        .map(|it| format!("{}: {}", it.key(), it.causes().next().unwrap_or("unexplained")));
    joined(named.chain(one.missed_choices().map(|step| format!("{step}: wrong-option"))))
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect_vec().join("; ")
}
