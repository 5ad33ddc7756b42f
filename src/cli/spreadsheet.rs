//! The CSV files that the program writes: scores and marks.

use std::io::{self, Write};

use crate::course::gradebook::Submission;
use crate::input::Quantity;
use crate::input::table::Table;
use crate::parallel;
use crate::pca::Pca;
use crate::render::printable;
use crate::report::check::flag;
use crate::report::class::review;

/// A spreadsheet would run text that starts like a formula. An apostrophe keeps it text.
fn text(words: &str) -> String {
    let words = printable(words);
    if words.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{words}") } else { words }
}

fn write_rows(file: &mut dyn Write, rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(file);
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
        [header]
            .into_iter()
            .chain(parallel::ranges(0..table.data.rows(), 4096).into_iter().flat_map(block)),
    )
}

/// A row for each sheet and a column for each step that any of them has.
pub fn marks(file: &mut dyn Write, class: &[Submission]) -> io::Result<()> {
    let mut steps: Vec<Quantity> =
        class.iter().flat_map(Submission::marks).map(|(step, _)| step).collect();
    steps.sort_by_key(|step| step.working_order());
    steps.dedup();
    let headings = |names: &[&str]| names.iter().map(|name| name.to_string()).collect::<Vec<_>>();
    let header = [
        headings(&["file", "student"]),
        steps.iter().map(Quantity::to_string).collect(),
        headings(&["total", "out_of", "slips", "note"]),
    ]
    .concat();

    let row = |one: &Submission| {
        let (marks, (earned, available)) = (one.marks(), one.total());
        let mark = |step: &Quantity| {
            marks
                .iter()
                .find(|(other, _)| other == step)
                .map_or(String::new(), |(_, mark)| mark.to_string())
        };
        let totals = if one.judged.is_ok() {
            [earned.to_string(), available.to_string()]
        } else {
            Default::default()
        };
        let slips: Vec<String> = one
            .slips()
            .map(|slip| {
                format!("{}: {}", slip.key(), slip.causes().next().unwrap_or("unexplained"))
            })
            .collect();
        let notes: Vec<String> = one
            .judged
            .as_ref()
            .err()
            .map(|error| error.problem())
            .into_iter()
            .chain(one.tampering.iter().map(flag))
            .chain(review(one))
            .collect();
        let who = [text(&one.file), text(one.student.as_deref().unwrap_or(""))];
        who.into_iter()
            .chain(steps.iter().map(mark))
            .chain(totals)
            .chain([text(&slips.join("; ")), text(&notes.join("; "))])
            .collect()
    };
    write_rows(file, [header].into_iter().chain(class.iter().map(row)))
}
