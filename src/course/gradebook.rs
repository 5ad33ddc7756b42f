//! The gradebook as it stood before this run, and what the instructor has changed in it.
//!
//! Each row's `computed` cell records what was last written there, so any difference was made by
//! hand. The first format had no such cell.

use std::collections::BTreeSet;
use std::fmt;

use super::mark::rounded;
use super::names::tag_of;
use super::roster::Roster;
use crate::error::{Error, Result};
use crate::input::source::Source;
use crate::input::table::List;
use crate::lists::CollectVec;
use crate::quantity::Quantity;
use crate::words::{checksum, quoted};

/// Put before a heading that the class list has already.
pub const PREFIX: &str = "pca_";
/// Every gradebook has these, side by side unless its owner has moved them.
const ALWAYS: [&str; 5] = ["total", "out_of", "slips", "note", "file"];

/// A total, as a number or as Canvas's mark for a student who is excused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Total {
    Marks(f64),
    Excused,
}

/// What the program wrote in one row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// Each step's own mark, before any change by hand.
    pub steps: Vec<(Quantity, Option<f64>)>,
    pub total: Option<Total>,
    pub overridden: Option<Total>,
    /// Whether it was held for more than an answer that could not be judged.
    pub is_held: bool,
    /// The checksum of the comment, if there was one.
    pub comment: Option<u32>,
    /// The checksums of the names of sheets whose place a later one has taken.
    pub replaced: Vec<u32>,
    /// The length and checksum of the note, by which words that are added to it are known.
    pub note: Option<(usize, u32)>,
}

/// A row's `note`, parted into what the program wrote and what its owner has typed there.
#[derive(Default)]
pub struct Notes<'a> {
    pub ours: &'a str,
    pub theirs: &'a str,
}

/// One row, with the instructor's part set apart from the program's.
#[derive(Clone, Debug, Default)]
pub struct Earlier {
    pub row: usize,
    pub record: Record,
    /// The checksums of the comment as it now is, and of the names of the sheets that were marked.
    pub comment: Option<u32>,
    pub files: Vec<u32>,
    /// Whether the record was worked out from a row of the first format.
    pub is_inferred: bool,
    pub by_hand: Vec<(Quantity, f64)>,
    pub overridden: Option<Total>,
    /// Whether `total` and `override` were both changed, to different things.
    pub has_two_totals: bool,
}

pub struct Gradebook {
    /// Its rows, and whose each one is.
    pub list: Roster,
    /// The headings of the class list, which are not the program's even if they are spelled alike.
    theirs: Vec<String>,
}

fn without_prefix(heading: &str) -> &str {
    heading.trim_start_matches(PREFIX)
}

impl Gradebook {
    /// `None` if the file is no gradebook of this program's.
    pub fn read(source: Source, roster: Option<&Roster>) -> Result<Option<Self>> {
        let Some(list) = List::read(source, |it| ALWAYS.contains(&without_prefix(it)))? else {
            return Ok(None);
        };
        let has = |wanted: &&str| list.rows[0].iter().any(|it| without_prefix(it) == *wanted);
        let theirs = roster.map_or(Vec::new(), |roster| roster.headings().to_vec());
        Ok(ALWAYS.iter().all(has).then(|| Self { list: Roster::of(list), theirs }))
    }

    /// The place of the program's own column of this name.
    pub fn column(&self, name: &str) -> Option<usize> {
        let headings = self.list.headings();
        let alike = (0..headings.len()).filter(|&j| without_prefix(&headings[j]) == name);
        let own = alike.max_by_key(|&j| headings[j].len())?;
        (ALWAYS.contains(&name) || !self.theirs.contains(&headings[own])).then_some(own)
    }

    /// Without the apostrophe that keeps text from being run as a formula.
    pub fn cell(&self, row: usize, name: &str) -> &str {
        let cell = self.column(name).map_or("", |j| &self.list.rows[row][j]);
        cell.strip_prefix('\'').filter(|it| it.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
    }

    pub fn notes(&self, row: usize) -> Notes<'_> {
        let cell = self.cell(row, "note");
        let Some((length, sum)) = Record::parse(self.cell(row, "computed")).and_then(|it| it.note)
        else {
            return Notes { ours: cell, theirs: "" };
        };
        let at_start = cell.split_at_checked(length);
        let at_end = cell.split_at_checked(cell.len().saturating_sub(length));
        for (ours, theirs) in at_start.into_iter().chain(at_end.map(|(a, b)| (b, a))) {
            if checksum(ours) == sum {
                return Notes { ours, theirs: theirs.trim_matches([' ', '|']) };
            }
        }
        Notes { ours: "", theirs: cell }
    }

    /// Writes in one of the program's columns, as its owner would in a spreadsheet.
    pub fn write(&mut self, row: usize, name: &str, text: &str) {
        if let Some(column) = self.column(name) {
            self.list.rows[row][column] = text.trim().into();
        }
    }

    pub fn steps(&self) -> Vec<Quantity> {
        let names: BTreeSet<&str> =
            self.list.headings().iter().map(|it| without_prefix(it)).collect();
        let own = names.into_iter().filter(|name| self.column(name).is_some());
        own.filter_map(Quantity::from_key).collect_vec()
    }

    /// Whether it has a row for each file, and not for each student of a class list.
    pub fn is_by_sheet(&self) -> bool {
        self.column("file") == Some(0)
    }

    /// The values in one of the program's columns.
    pub fn values(&self, name: &str) -> BTreeSet<&str> {
        let cells = (1..self.list.rows.len()).map(|row| self.cell(row, name));
        cells.filter(|cell| !cell.is_empty()).collect()
    }

    pub fn earlier(&self, row: usize, steps: &[Quantity]) -> Result<Earlier> {
        let mut cells = Vec::new();
        for &step in steps {
            match self.number(row, &step.to_string())? {
                Some(Total::Excused) => return Err(self.not_a_number(row, &step.to_string())),
                Some(Total::Marks(marks)) => cells.push((step, Some(marks))),
                None => cells.push((step, None)),
            }
        }
        let (total, overridden) = (self.number(row, "total")?, self.number(row, "override")?);
        let written = Record::parse(self.cell(row, "computed"));
        let is_inferred = written.is_none();
        let record = written.unwrap_or_else(|| Record::inferred(&cells, self.cell(row, "note")));

        let computed = |step| record.steps.iter().find(|it| it.0 == step).and_then(|it| it.1);
        let changed = cells.iter().filter(|&&(step, marks)| marks != computed(step));
        let by_hand = changed.filter_map(|&(step, marks)| Some((step, marks?))).collect_vec();
        let new_total = total.filter(|_| total != record.total);
        let new_override = overridden.filter(|_| overridden != record.overridden);
        Ok(Earlier {
            row,
            comment: Some(self.cell(row, "comment")).filter(|it| !it.is_empty()).map(checksum),
            files: self
                .cell(row, "file")
                .split("; ")
                .filter(|it| !it.is_empty())
                .map(tag_of)
                .collect_vec(),
            is_inferred,
            by_hand,
            has_two_totals: new_total.zip(new_override).is_some_and(|(a, b)| a != b),
            overridden: new_override.or(new_total).or(overridden),
            record,
        })
    }

    fn number(&self, row: usize, name: &str) -> Result<Option<Total>> {
        match self.cell(row, name) {
            "" => Ok(None),
            cell => Total::parse(cell).map(Some).ok_or_else(|| self.not_a_number(row, name)),
        }
    }

    fn not_a_number(&self, row: usize, name: &str) -> Error {
        let whose = self.list.students.iter().find(|student| student.row == row);
        let whose = whose.map_or(self.cell(row, "file"), |student| &student.name);
        let cause = format!("{name} is {}, which is not a mark", quoted(self.cell(row, name)));
        let remedy = "Write a number, or as an override EX for excused. Words go under comment.";
        Error::new(cause, remedy).at(format!("the row of {}", quoted(whose)))
    }
}

impl Total {
    fn parse(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("EX") {
            return Some(Self::Excused);
        }
        let marks: f64 = text.replace(',', ".").parse().ok()?;
        marks.is_finite().then(|| Self::Marks(rounded(marks)))
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Marks(marks) => write!(f, "{marks}"),
            Self::Excused => f.write_str("EX"),
        }
    }
}

impl Record {
    /// Reads `means=1 u1= total=1 override= held`.
    fn parse(text: &str) -> Option<Self> {
        let mut record = Self::default();
        for item in text.split_whitespace() {
            let (name, value) = item.split_once('=').unwrap_or((item, ""));
            match name {
                "comment" => record.comment = value.parse().ok(),
                "replaced" => record.replaced.extend(value.parse::<u32>()),
                "note" => {
                    let (length, sum) = value.split_once(':')?;
                    record.note = length.parse().ok().zip(sum.parse().ok());
                }
                "held" => record.is_held = true,
                "total" => record.total = Total::parse(value),
                "override" => record.overridden = Total::parse(value),
                _ => record.steps.push((Quantity::from_key(name)?, value.parse().ok())),
            }
        }
        text.contains("total=").then_some(record)
    }

    /// The first format's total was always the sum of its steps, even with one still to review.
    fn inferred(cells: &[(Quantity, Option<f64>)], note: &str) -> Self {
        let steps = cells.iter().copied().filter(|(_, marks)| marks.is_some()).collect_vec();
        let sum = rounded(steps.iter().filter_map(|(_, marks)| *marks).sum());
        let total = (!steps.is_empty()).then_some(Total::Marks(sum));
        Self { steps, total, is_held: note.contains("to review"), ..Self::default() }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (step, marks) in &self.steps {
            write!(f, "{step}={} ", marks.map(|it| it.to_string()).unwrap_or_default())?;
        }
        write!(f, "total={}", self.total.map(|it| it.to_string()).unwrap_or_default())?;
        if let Some(overridden) = self.overridden {
            write!(f, " override={overridden}")?;
        }
        if let Some(comment) = self.comment {
            write!(f, " comment={comment}")?;
        }
        if let Some((length, sum)) = self.note {
            write!(f, " note={length}:{sum}")?;
        }
        for sheet in &self.replaced {
            write!(f, " replaced={sheet}")?;
        }
        f.write_str(if self.is_held { " held" } else { "" })
    }
}
