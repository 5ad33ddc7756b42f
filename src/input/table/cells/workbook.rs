//! A sheet of an Excel or OpenDocument workbook, as lines of cells with tabs between them.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};

use crate::error::{Choice, Error, Result};
use crate::input::source::Limit;
use crate::input::table::number;
use crate::lists::CollectVec;
use crate::words::{did_you_mean, listed, quoted};

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The name of the sheet that holds the table, and its text.
pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<(String, String)> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        Error::new(
            "this is a zip archive, but no workbook",
            "Unpack it, and give the table inside.",
        )
    })?;
    if let Some(wanted) = wanted {
        let names = workbook.sheet_names();
        let Some(name) = names.iter().find(|it| it.to_lowercase() == wanted.to_lowercase()) else {
            let cause = format!("there is no sheet {}", quoted(wanted));
            return Err(Error::new(cause, did_you_mean(wanted, &names)).for_option("sheet"));
        };
        return Ok((name.clone(), sheet_text(&mut workbook, name)?.text));
    }

    let mut tables = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            tables.push((sheet.name.clone(), sheet_text(&mut workbook, &sheet.name)?));
        }
    }
    // A sheet of notes may have a number or two.
    const FEWEST_NUMBERS: usize = 4;
    let most = tables.iter().map(|(_, sheet)| sheet.numbers).max().unwrap_or(0);
    tables.retain(|(_, sheet)| sheet.numbers >= FEWEST_NUMBERS.min(most) && !sheet.text.is_empty());
    if tables.len() > 1 {
        let names = tables.iter().map(|(name, _)| name);
        let doubt = format!("{} each hold a table", listed(names.clone().map(|name| quoted(name))));
        let choice = |name: &String| Choice::new(format!("it is {}", quoted(name)), "sheet", name);
        return Err(Error::asking(format!("the sheets {doubt}"), names.map(choice).collect_vec()));
    }
    Ok(tables.pop().map(|(name, sheet)| (name, sheet.text)).unwrap_or_default())
}

/// A sheet as far as it has been written. Its cells must come row by row.
#[derive(Default)]
struct Tab {
    text: String,
    numbers: usize,
    row: usize,
    column: usize,
    width: usize,
}

impl Tab {
    fn add(&mut self, row: usize, column: usize, value: &Data) -> Result<()> {
        let cell = match value {
            Data::Empty => return Ok(()),
            Data::Float(number) => plain(*number),
            Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
                let (.., hour, minute, second, _) = moment.to_ymd_hms_milli();
                format!("{hour}:{minute:02}:{second:02}")
            }
            Data::DateTime(moment) => {
                let (year, month, day, ..) = moment.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            Data::Error(_) => "#N/A".into(),
            other => other.to_string().replace(['\t', '\n', '\r'], " ").replace('"', "″"),
        };
        if (row, column) < (self.row, self.column) {
            return Err(unreadable("its cells are out of order"));
        }
        self.numbers += usize::from(number::is_number(&cell));
        if row > self.row {
            Limit::TABLE.admit((self.text.len() + row - self.row) as u64)?;
            self.text += &"\n".repeat(row - self.row);
            (self.row, self.column) = (row, 0);
        }
        Limit::TABLE.admit((self.text.len() + column) as u64)?;
        self.text += &"\t".repeat(column - self.column);
        self.text += &cell;
        self.column = column;
        self.width = self.width.max(column + 1);
        Ok(())
    }

    /// A row that stops short has gaps, and is not ragged.
    fn padded(self) -> Result<Self> {
        let mut text = String::new();
        for line in self.text.lines() {
            let lacking = if line.is_empty() { 0 } else { self.width - line.split('\t').count() };
            Limit::TABLE.admit((text.len() + lacking) as u64)?;
            text.extend([line, &"\t".repeat(lacking), "\n"]);
        }
        Ok(Self { text, ..self })
    }
}

/// With three decimals it could be taken for thousands, so it gets a fourth.
fn plain(number: f64) -> String {
    let text = number.to_string();
    let has_three = text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    if has_three { text + "0" } else { text }
}

fn sheet_text(workbook: &mut Workbook, name: &str) -> Result<Tab> {
    let mut sheet = Tab::default();
    if let Sheets::Xlsx(excel) = workbook {
        // Cell by cell, since one stray cell far away would make the whole range enormous.
        let mut cells = excel.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            sheet.add(row as usize, column as usize, &cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.add(top as usize + row, left as usize + column, value)?;
        }
    }
    sheet.padded()
}

fn unreadable(fault: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read the workbook: {fault}"), "Save the sheet as CSV.")
}
