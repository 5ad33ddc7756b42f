//! The file to import into a course site: who each student is, and one column of marks.
//!
//! Both sites read a blank as "no grade", so a student with no mark has no row.

use super::gradebook::Spreadsheet;
use super::remarks::person;
use crate::course::{Class, Roster, Total};
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::words::{counted, listed, quoted};

/// The column that the marks go into.
pub struct GradeColumn {
    pub heading: String,
    /// Its place in the class list, unless it is a new one.
    place: Option<usize>,
}

impl GradeColumn {
    /// The headings of the class list that could take the marks.
    pub fn offered(roster: &Roster) -> Vec<&str> {
        let headings = roster.headings().iter().map(String::as_str);
        headings.filter(|heading| Self::named(heading, roster).is_ok()).collect_vec()
    }

    /// A column that already has grades must be named in full, since they will be replaced.
    pub fn named(into: &str, roster: &Roster) -> Result<Self> {
        let (headings, wanted) = (roster.headings(), into.trim().to_lowercase());
        let refuse =
            |cause: String, remedy: String| Err(Error::new(cause, remedy).for_option("into"));
        let exact = headings.iter().position(|heading| heading.to_lowercase() == wanted);
        let holding: Vec<usize> = (0..headings.len())
            .filter(|&j| headings[j].to_lowercase().contains(&wanted))
            .collect_vec();
        let place = match (exact, &holding[..]) {
            (Some(j), _) => j,
            (None, []) if !wanted.is_empty() => {
                return Ok(Self { heading: into.trim().into(), place: None });
            }
            (None, &[j]) if title(&headings[j]) == wanted && !has_grades(roster, j) => j,
            (None, several) => {
                let names = listed(several.iter().map(|&j| quoted(&headings[j])));
                return refuse(
                    format!(
                        "{} is only part of a heading, and the site would take it for that column",
                        quoted(into)
                    ),
                    format!("Give the whole heading, from {names}, or a name that is new."),
                );
            }
        };
        let is_read_only =
            roster.points_row.is_some_and(|row| roster.rows[row][place].contains("read only"));
        if is_read_only || roster.identifying_columns().contains(&place) {
            let cause = format!("{} is not a column that takes grades", quoted(&headings[place]));
            return refuse(cause, "Name the assignment's own column.".into());
        }
        Ok(Self { heading: headings[place].clone(), place: Some(place) })
    }
}

/// `PCA` in `PCA (4401)` and in `Assignment: PCA (Real)`.
fn title(heading: &str) -> String {
    let named = heading.rsplit_once(" (").map_or(heading, |(name, _)| name);
    named.split_once(": ").map_or(named, |(_, name)| name).to_lowercase()
}

fn grade(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

fn has_grades(roster: &Roster, column: usize) -> bool {
    roster.students.iter().any(|student| grade(&roster.rows[student.row][column]).is_some())
}

/// The file, and what to know before importing it.
pub fn upload(class: &Class, roster: &Roster, column: &GradeColumn) -> (Spreadsheet, Vec<String>) {
    let identifying = roster.identifying_columns();
    let point = if roster.has_decimal_commas() { "," } else { "." };
    let row = |cells: &[String], last: String| {
        identifying.iter().map(|&j| cells[j].clone()).chain([last]).collect_vec()
    };
    let mut rows = vec![row(roster.headings(), column.heading.clone())];
    let mut notes = Vec::new();

    let (worth, out_of) = (worth(roster, column), class.usual_out_of());
    if let Some(out_of) = out_of.filter(|_| worth != out_of) {
        // Canvas takes what the assignment is worth from this row.
        let points = roster
            .points_row
            .map(|at| row(&roster.rows[at], out_of.to_string().replace('.', point)));
        let remedy =
            if points.is_some() { "Importing sets it to" } else { "Before you import, set it to" };
        notes.extend(
            worth.map(|it| {
                format!("{} is out of {it}. {remedy} {out_of}.", quoted(&column.heading))
            }),
        );
        rows.extend(points);
    }
    let mut replaced = Vec::new();
    for (place, (student, entry)) in roster.students.iter().zip(&class.entries).enumerate() {
        if entry.total() == Some(Total::Excused) && !roster.is_canvas() {
            notes.push(format!(
                "Excuse {} on the site: only Canvas imports EX.",
                person(class, place)
            ));
            continue;
        }
        let Some(total) = entry.total().map(|total| total.to_string()) else { continue };
        let cells = &roster.rows[student.row];
        let existing = column.place.and_then(|j| grade(&cells[j]));
        if let Some(existing) = existing.filter(|_| existing != grade(&total)) {
            replaced.push(format!("{existing} for {}", person(class, place)));
        }
        rows.push(row(cells, total.replace('.', point)));
    }
    if !replaced.is_empty() {
        let count = counted(replaced.len(), "grade");
        notes.push(format!(
            "Importing replaces {count} in {}: {}.",
            quoted(&column.heading),
            listed(replaced)
        ));
    }
    if column.place.is_none() {
        notes.push(format!(
            "The class list has no column {}, so it is a new one.",
            quoted(&column.heading)
        ));
    }
    (Spreadsheet { rows, delimiter: roster.delimiter }, notes)
}

/// What the site says that the column is out of.
fn worth(roster: &Roster, column: &GradeColumn) -> Option<f64> {
    let maximum = roster.headings().iter().position(|heading| heading == "Maximum grade");
    match roster.points_row {
        Some(row) => grade(&roster.rows[row][column.place?]),
        None => grade(&roster.rows[roster.students.first()?.row][maximum?]),
    }
}
