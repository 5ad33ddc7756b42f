//! The CSV files that the program writes: scores and marks.

use std::io::{self, Write};

use crate::course::Class;
use crate::input::table::Table;
use crate::parallel;
use crate::pca::Pca;
use crate::render::printable;
use crate::report::class::gradebook;

/// A spreadsheet would run text that starts like a formula. An apostrophe keeps it text.
fn text(words: &str) -> String {
    let words = printable(words);
    if words.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{words}") } else { words }
}

fn write_rows(
    file: &mut dyn Write,
    delimiter: u8,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(file);
    for row in rows {
        // The library's own conversion would lose the kind of the error.
        writer.write_record(row).map_err(|fault| match fault.into_kind() {
            csv::ErrorKind::Io(fault) => fault,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    writer.flush()
}

pub fn scores(file: &mut dyn Write, table: &Table, pca: &Pca, kept: usize) -> io::Result<()> {
    let heading =
        |name: &str, otherwise: &str| text(if name.is_empty() { otherwise } else { name });
    let names =
        [heading(table.labels.as_ref().map_or("", |labels| &labels.name), "row")].into_iter();
    let names = names.chain(table.groups.as_ref().map(|groups| heading(&groups.name, "group")));
    let header = names.chain((1..=kept).map(|k| format!("PC{k}"))).collect();
    let block = |rows: std::ops::Range<usize>| {
        let scores = pca.scores(&table.data.slice_rows(rows.clone()), kept);
        rows.enumerate().map(move |(i, row)| {
            let names = [text(&table.row_name(row))]
                .into_iter()
                .chain(table.groups.as_ref().map(|groups| text(groups.get(row))));
            names.chain(scores.row(i).iter().map(|score| format!("{score:?}"))).collect()
        })
    };
    write_rows(
        file,
        b',',
        [header]
            .into_iter()
            .chain(parallel::ranges(0..table.data.rows(), 4096).into_iter().flat_map(block)),
    )
}

/// The gradebook, which is the class list with more columns if there is one.
pub fn marks(file: &mut dyn Write, class: &Class, pages: &[String]) -> io::Result<()> {
    let guarded = |row: Vec<String>| row.iter().map(|cell| text(cell)).collect();
    let Some(roster) = &class.roster else {
        return write_rows(file, b',', gradebook::by_sheet(class, pages).into_iter().map(guarded));
    };
    // Without a byte-order mark, Excel garbles accents.
    file.write_all("\u{feff}".as_bytes())?;
    let added = gradebook::by_student(class, roster, pages).into_iter().map(guarded);
    // The list's own cells go back as they came: Moodle writes - for no grade, and expects it.
    let rows = roster.rows.iter().zip(added).map(|(own, added)| [own.clone(), added].concat());
    write_rows(file, roster.delimiter, rows)
}
