//! A class list as Moodle or Canvas export it, with every cell kept for writing back.

use super::names::{name_key, words};
use crate::error::{Error, Result};
use crate::input::source::Source;
use crate::input::table::List;
use crate::words::quoted;

/// What a column holds, by its heading without case, accents or spaces.
const HEADINGS: [(Holds, &str); 4] = [
    (
        Holds::Id,
        "id idnumber idnummer sisuserid sisloginid integrationid studentid studentnumber studentno \
         userid username login loginid netid matrikelnummer email emailaddress emailadresse \
         numerodidentification adressedecourriel numerodeid direcciondecorreo",
    ),
    (Holds::First, "firstname first givenname forename vorname prenom nombre"),
    (Holds::Last, "lastname last surname familyname nachname nom nomdefamille apellidos"),
    (Holds::Name, "student name fullname studentname sortablename vollstandigername nomcomplet"),
];

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Id,
    First,
    Last,
    Name,
}

pub struct Roster {
    /// Every row of the file, all of one width.
    pub rows: Vec<Vec<String>>,
    pub delimiter: u8,
    /// The row of headings.
    pub header: usize,
    /// The row in which Canvas says what each column is out of.
    pub points_row: Option<usize>,
    pub students: Vec<Student>,
}

pub struct Student {
    pub row: usize,
    pub name: String,
    /// Numbers, logins and addresses.
    pub ids: Vec<String>,
}

impl Roster {
    pub fn read(source: Source) -> Result<Self> {
        let Some(List { rows, delimiter }) = List::read(source, |it| holds(it).is_some())? else {
            return Err(Error::new(
                "no column of the class list is headed as a name or an id",
                "Head them \"Name\" (or \"First name\" and \"Last name\") and \"ID\".",
            ));
        };
        let header = 0;
        let holds: Vec<Option<Holds>> = rows[header].iter().map(|cell| holds(cell)).collect();
        let (mut students, mut points_row) = (Vec::new(), None);
        for (row, cells) in rows.iter().enumerate().skip(header + 1) {
            let student = Student::of(row, cells, &holds);
            if let Some(id) = student.ids.iter().find(|id| is_rounded(id)) {
                return Err(Error::new(
                    format!(
                        "the id {} has been rounded, as a spreadsheet does to long numbers",
                        quoted(id)
                    ),
                    "Use the class list as it was exported.",
                ));
            }
            match name_key(&student.name).as_str() {
                "points possible" => points_row = Some(row),
                // Canvas lists the account that an instructor previews the course with.
                "student test" => {}
                "" if student.ids.is_empty() => {}
                _ => students.push(student),
            }
        }
        if students.is_empty() {
            return Err(Error::new(
                "the class list has headings and no students",
                "Export it again, with the whole class selected.",
            ));
        }
        Ok(Self { rows, delimiter, header, points_row, students })
    }

    /// Whether its own grades are written as 7,5.
    pub fn has_decimal_commas(&self) -> bool {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let mut parts = self.rows.iter().flatten().filter_map(|cell| cell.split_once(','));
        self.delimiter != b',' && parts.any(|(whole, rest)| is_digits(whole) && is_digits(rest))
    }
}

impl Student {
    fn of(row: usize, cells: &[String], holds: &[Option<Holds>]) -> Self {
        let under = |wanted: Holds| {
            let cells = cells.iter().zip(holds).filter(move |(_, holds)| **holds == Some(wanted));
            cells.map(|(cell, _)| cell.trim()).filter(|cell| !["", "-"].contains(cell))
        };
        let [first, last, whole] =
            [Holds::First, Holds::Last, Holds::Name].map(|it| under(it).next());
        let name = match (first, last, whole) {
            (Some(first), Some(last), _) => format!("{first} {last}"),
            // Beside a first name alone, "Name" may head the surname.
            (Some(first), None, Some(last)) if !last.contains(first) => format!("{first} {last}"),
            _ => whole.or(last).or(first).unwrap_or_default().to_string(),
        };
        Self { row, name, ids: under(Holds::Id).map(str::to_string).collect() }
    }
}

/// As in 2.02601E+11.
fn is_rounded(id: &str) -> bool {
    id.to_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}

fn holds(heading: &str) -> Option<Holds> {
    let heading = words(heading).concat();
    let known = HEADINGS.iter().find(|(_, known)| known.split(' ').any(|it| it == heading));
    known.map(|&(holds, _)| holds)
}
