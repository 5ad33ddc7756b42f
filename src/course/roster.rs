//! A class list as Moodle or Canvas export it, with every cell kept for writing back.

use super::names::{name_key, words};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source, with_plain_line_ends};
use crate::words::{counted, quoted};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The headings may stand under a title of so many rows.
const MOST_ROWS_ABOVE: usize = 10;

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
    pub const LIMIT: Limit = Limit { bytes: 1 << 24, name: "16 MB for a class list" };

    pub fn read(mut source: Source) -> Result<Self> {
        let mut text = String::new();
        while !source.is_finished() {
            source.read_block(&mut text)?;
        }
        if source.replaced || text.contains('\0') {
            return Err(Error::new(
                "the class list is not UTF-8 text, so its names would be garbled",
                "Use the file as it was exported, or save it from Excel as \"CSV UTF-8\".",
            ));
        }
        Self::parse(&with_plain_line_ends(&text))
    }

    fn parse(text: &str) -> Result<Self> {
        let (delimiter, header) = find_headings(text)?;
        let rows = rectangle(text, delimiter, header)?;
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

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    // Text in memory, with rows of any length, cannot fail to be read.
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

/// The delimiter and the row that give the most known headings.
fn find_headings(text: &str) -> Result<(u8, usize)> {
    let mut tried = Vec::new();
    for delimiter in DELIMITERS {
        let top = records(text, delimiter).take(MOST_ROWS_ABOVE + 1).enumerate();
        tried.extend(
            top.map(|(row, cells)| (cells.iter().filter_map(holds).count(), delimiter, row)),
        );
    }
    let best = tried.into_iter().rev().max_by_key(|&(known, ..)| known);
    best.filter(|&(known, ..)| known > 0).map(|(_, delimiter, row)| (delimiter, row)).ok_or_else(
        || {
            Error::new(
                "no column of the class list is headed as a name or an id",
                "Head them \"Name\" (or \"First name\" and \"Last name\") and \"ID\".",
            )
        },
    )
}

/// A cell out of place would give somebody another's marks, so it is refused.
fn rectangle(text: &str, delimiter: u8, header: usize) -> Result<Vec<Vec<String>>> {
    let records: Vec<csv::StringRecord> = records(text, delimiter).collect();
    let has_open_quote = text.matches('"').count() % 2 == 1;
    let headings = records[header].len();
    for record in &records[header..] {
        let line = record.position().map_or(0, |place| place.line() as usize);
        if has_open_quote && record.as_slice().contains('\n') {
            let cause = "a quotation mark is opened here or below, and never closed";
            return Err(Error::new(cause, "Close it, or export the list again.").on_line(line));
        }
        if record.iter().skip(headings).any(|cell| !cell.trim().is_empty()) {
            let cause = format!(
                "this row has {} under {}",
                counted(record.len(), "cell"),
                counted(headings, "heading")
            );
            let remedy = "Put quotes round a name that has a comma in it, or head every column.";
            return Err(Error::new(cause, remedy).on_line(line));
        }
    }
    let width = records[..=header].iter().map(csv::StringRecord::len).max().unwrap_or(headings);
    Roster::LIMIT.admit(width as u64 * records.len() as u64)?;
    let padded = |record: &csv::StringRecord| {
        record.iter().chain(std::iter::repeat("")).take(width).map(str::to_string).collect()
    };
    Ok(records.iter().map(padded).collect())
}
