//! A class list as Moodle or Canvas export it, with every cell kept for writing back.

use std::collections::HashMap;

use super::names::{id_key, name_key, words};
use crate::error::{Error, Result};
use crate::input::source::Source;
use crate::input::table::List;
use crate::lists::{CollectVec, StableSort};
use crate::words::quoted;

/// What a column holds, by its heading without case, accents or spaces. The ids that students know
/// best come first.
const HEADINGS: [(Holds, &str); 7] = [
    (
        Holds::Number,
        "idnumber idnummer sisuserid studentid studentnumber studentno matrikelnummer \
         numerodidentification numerodeid",
    ),
    (Holds::Login, "sisloginid username login loginid netid userid id integrationid"),
    (Holds::Address, "email emailaddress emailadresse adressedecourriel direcciondecorreo"),
    (Holds::Participant, "identifier identifiant identificador"),
    (Holds::First, "firstname first givenname forename vorname prenom nombre"),
    (Holds::Last, "lastname last surname familyname nachname nom nomdefamille apellidos"),
    (Holds::Name, "student name fullname studentname sortablename vollstandigername nomcomplet"),
];

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Number,
    Login,
    Address,
    /// Moodle's number for a student within one assignment.
    Participant,
    First,
    Last,
    Name,
}

pub struct Roster {
    /// The headings and every row below them, all of one width.
    pub rows: Vec<Vec<String>>,
    pub delimiter: u8,
    /// The row in which Canvas says what each column is out of.
    pub points_row: Option<usize>,
    pub students: Vec<Student>,
}

#[derive(Default)]
pub struct Student {
    pub row: usize,
    pub name: String,
    /// Numbers, logins and addresses, with the one that they know best first.
    pub ids: Vec<String>,
    /// The numbers that the sites put in the names of a download.
    pub participant: Option<String>,
    pub canvas_id: Option<String>,
}

impl Roster {
    pub fn read(source: Source) -> Result<Self> {
        let Some(list) = List::read(source, |heading| holds(heading).is_some())? else {
            return Err(Error::new(
                "no column of the class list is headed as a name or an id",
                "Head them \"Name\" (or \"First name\" and \"Last name\") and \"ID\".",
            ));
        };
        let roster = Self::of(list);
        let mut ids = roster.students.iter().flat_map(|student| &student.ids);
        if let Some(id) = ids.find(|id| is_rounded(id)) {
            let cause = "has been rounded, as a spreadsheet does to long numbers";
            let cause = format!("the id {} {cause}", quoted(id));
            return Err(Error::new(cause, "Use the class list as it was exported."));
        }
        if roster.students.is_empty() {
            let cause = "the class list has headings and no students";
            return Err(Error::new(cause, "Export it again, with the whole class selected."));
        }
        Ok(roster)
    }

    pub fn of(List { rows, delimiter }: List) -> Self {
        let mut roster = Self { rows, delimiter, points_row: None, students: Vec::new() };
        let holds: Vec<Option<Holds>> = roster.headings().iter().map(|it| holds(it)).collect_vec();
        let canvas_id =
            roster.headings().iter().position(|it| it == "ID").filter(|_| roster.is_canvas());
        for (row, cells) in roster.rows.iter().enumerate().skip(1) {
            let mut student = Student::of(row, cells, &holds);
            student.canvas_id = canvas_id.map(|at| cells[at].clone());
            match name_key(&student.name).as_str() {
                "points possible" => roster.points_row = Some(row),
                // Canvas lists the account that an instructor previews the course with.
                "student test" => {}
                "" if student.ids.is_empty() && student.participant.is_none() => {}
                _ => roster.students.push(student),
            }
        }
        roster
    }

    pub fn headings(&self) -> &[String] {
        &self.rows[0]
    }

    pub fn is_canvas(&self) -> bool {
        ["ID", "Section"].iter().all(|wanted| self.headings().iter().any(|it| it == wanted))
    }

    /// The columns that say who a student is. Canvas wants all of them up to the section.
    pub fn identifying_columns(&self) -> Vec<usize> {
        let section =
            self.headings().iter().position(|it| it == "Section").filter(|_| self.is_canvas());
        let identifies = |&j: &usize| Some(j) <= section || holds(&self.headings()[j]).is_some();
        (0..self.headings().len()).filter(identifies).collect_vec()
    }

    /// Whether its own grades are written as 7,5.
    pub fn has_decimal_commas(&self) -> bool {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let mut parts = self.rows.iter().flatten().filter_map(|cell| cell.split_once(','));
        self.delimiter != b',' && parts.any(|(whole, rest)| is_digits(whole) && is_digits(rest))
    }

    /// For each student, the ways of writing an id that is theirs alone. The first is as listed.
    pub fn own_ids(&self) -> Result<Vec<Vec<String>>> {
        let mut holders: HashMap<String, usize> = HashMap::new();
        for key in self.students.iter().flat_map(Student::id_keys) {
            *holders.entry(key).or_default() += 1;
        }
        let mut all = Vec::new();
        for student in &self.students {
            let mut ids = student.spellings_of_ids();
            ids.retain(|id| holders.get(&id_key(id)) == Some(&1));
            if ids.is_empty() {
                let cause = format!("{} has no id that is theirs alone", quoted(&student.name));
                return Err(Error::new(
                    cause,
                    "Give each student a number, a login or an address.",
                ));
            }
            all.push(ids);
        }
        Ok(all)
    }
}

impl Student {
    fn of(row: usize, cells: &[String], holds: &[Option<Holds>]) -> Self {
        let under = |wanted: Holds| {
            let cells = cells.iter().zip(holds).filter(move |(_, holds)| **holds == Some(wanted));
            cells.map(|(cell, _)| cell.as_str()).filter(|cell| !["", "-"].contains(cell))
        };
        let [first, last, whole] =
            [Holds::First, Holds::Last, Holds::Name].map(|it| under(it).next());
        let name = match (first, last, whole) {
            (Some(first), Some(last), _) => format!("{first} {last}"),
            // Beside a first name alone, "Name" may head the surname.
            (Some(first), None, Some(last)) if !last.contains(first) => format!("{first} {last}"),
            _ => whole.or(last).or(first).unwrap_or_default().to_string(),
        };
        // "Participant 770001".
        let participant = under(Holds::Participant).next().and_then(|it| it.rsplit(' ').next());
        let ids = [Holds::Number, Holds::Login, Holds::Address].into_iter().flat_map(under);
        let (ids, participant) =
            (ids.map(String::from).collect_vec(), participant.map(String::from));
        Self { row, name, ids, participant, canvas_id: None }
    }

    /// An address also stands for the login before its @.
    fn spellings_of_ids(&self) -> Vec<String> {
        let logins = self.ids.iter().filter_map(|id| Some(id.split_once('@')?.0.to_string()));
        self.ids.iter().cloned().chain(logins).collect_vec()
    }

    pub fn id_keys(&self) -> Vec<String> {
        let mut keys: Vec<String> =
            self.spellings_of_ids().iter().map(|id| id_key(id)).collect_vec();
        keys.retain(|key| !key.is_empty() && !is_rounded(key));
        keys.order();
        keys.dedup();
        keys
    }
}

/// As in 2.02601E+11.
fn is_rounded(id: &str) -> bool {
    id.to_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}

fn holds(heading: &str) -> Option<Holds> {
    let heading = words(heading).concat();
    let known = HEADINGS.iter().find(|(_, known)| known.split_whitespace().any(|it| it == heading));
    known.map(|&(holds, _)| holds)
}
