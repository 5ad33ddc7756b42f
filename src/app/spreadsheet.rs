//! The CSV files that the program writes.

use std::io::{self, Write};

use super::fit::Fit;
use crate::lists::CollectVec;
use crate::parallel;
use crate::render::printable;
use crate::report::class::gradebook::Spreadsheet;
use crate::working::study::Study;

/// Without it, Excel garbles accents.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Scores are worked out for so many rows at a time.
const BLOCK: usize = 4096;

/// A spreadsheet would run text that starts like a formula. An apostrophe keeps it text.
fn as_text(words: &str) -> String {
    let words = words.split('\n').map(printable).collect_vec().join("\n");
    // Moodle writes - for no grade.
    let is_value = words == "-" || words.replace(',', ".").parse().is_ok_and(f64::is_finite);
    let is_formula = words.trim_start().starts_with(['=', '+', '-', '@']) && !is_value;
    if is_formula { format!("'{words}") } else { words }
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

/// With no byte-order mark.
pub fn plain(spreadsheet: &Spreadsheet) -> Vec<u8> {
    let rows = spreadsheet.rows.iter().map(|row| row.iter().map(|it| as_text(it)).collect_vec());
    let mut bytes = Vec::new();
    write_rows(&mut bytes, spreadsheet.delimiter, rows).expect("the rows have one width");
    bytes
}

pub fn for_excel(spreadsheet: &Spreadsheet) -> Vec<u8> {
    let bytes = plain(spreadsheet);
    if bytes.is_ascii() { bytes } else { [BYTE_ORDER_MARK, &bytes].concat() }
}

pub fn scores(file: &mut dyn Write, fit: &Fit) -> io::Result<()> {
    let (Study { table, pca, .. }, kept) = (fit.study(), fit.kept());
    let heading = |name: &str, otherwise| as_text(if name.is_empty() { otherwise } else { name });
    let mut headings = vec![heading(table.labels.as_ref().map_or("", |it| &it.name), "row")];
    headings.extend(table.groups.as_ref().map(|groups| heading(&groups.name, "group")));
    headings.extend((1..=kept).map(|k| format!("PC{k}")));

    let mut texts = table.labels.iter().chain(&table.groups);
    let is_ascii = texts.all(|it| (0..table.data.rows()).all(|row| it.get(row).is_ascii()));
    if !is_ascii || !headings.concat().is_ascii() {
        file.write_all(BYTE_ORDER_MARK)?;
    }
    write_rows(file, b',', [headings])?;
    for block in parallel::ranges(0..table.data.rows(), BLOCK) {
        let scores = pca.scores(&table.data.slice_rows(block.clone()), kept);
        let cells = |(row, scores): (usize, &[f64])| {
            let mut cells = vec![as_text(&table.row_name(row))];
            cells.extend(table.groups.as_ref().map(|groups| as_text(groups.get(row))));
            cells.extend(scores.iter().map(|score| format!("{score:?}")));
            cells
        };
        write_rows(file, b',', block.zip(scores.each_row()).map(cells))?;
    }
    Ok(())
}

/// A row for each variable. One that was not fitted has no weights and no contributions.
pub fn loadings(file: &mut dyn Write, fit: &Fit) -> io::Result<()> {
    let study = fit.study();
    let kept = fit.kept().min(study.rank());
    let mut rows = vec![vec!["variable".to_string()]];
    for measure in ["weight", "correlation", "contribution", "cos2"] {
        rows[0].extend((1..=kept).map(|k| format!("{measure}_PC{k}")));
    }
    for (j, name) in study.table.columns.iter().enumerate() {
        let weights = (0..kept).map(|k| Some(study.pca.eigen.vector(k)[j])).collect_vec();
        let correlations = (0..kept).map(|k| study.pca.correlation(k, j)).collect_vec();
        rows.push(loadings_row(name, weights, correlations));
    }
    for (name, correlations) in study.supplementary(kept) {
        rows.push(loadings_row(name, vec![None; kept], correlations));
    }
    if !rows.iter().all(|row| row[0].is_ascii()) {
        file.write_all(BYTE_ORDER_MARK)?;
    }
    write_rows(file, b',', rows)
}

/// A contribution is a weight squared, and a cos² is a correlation squared.
fn loadings_row(
    name: &str,
    weights: Vec<Option<f64>>,
    correlations: Vec<Option<f64>>,
) -> Vec<String> {
    let (mut row, values) = (vec![as_text(name)], [weights, correlations].concat());
    for power in [1, 2] {
        for value in &values {
            row.push(value.map_or(String::new(), |value| format!("{:?}", value.powi(power))));
        }
    }
    row
}
