//! Whether a file is this program's own output, so that writing it again loses nothing.
//!
//! A format that has comments carries a checksum of the rest, and so an export that somebody has
//! edited is theirs. The other kinds, and files from before there were stamps, go by their form.

use serde_json::Value;

use super::Format;
use crate::input::archive;
use crate::report::template;

/// What a file is to hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Report(Format),
    Template,
    Scores,
    Loadings,
    /// Of a built-in lesson or its worksheet, with this text.
    Copy(&'static str),
    /// The file for a course site, with its first line.
    Upload(Vec<u8>),
    FeedbackArchive,
    /// It is read first, and whatever it holds is carried over.
    Gradebook,
}

impl Kind {
    /// How much of a file's start tells whether it is of this kind.
    pub fn telling_bytes(&self) -> u64 {
        if *self == Self::Scores { 1 << 20 } else { archive::LIMIT_BYTES }
    }

    pub fn is_of(&self, bytes: &[u8]) -> bool {
        // Git may have changed the line ends.
        let text = || String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        match self {
            Self::Report(format) => is_report(&text(), *format),
            Self::Template => text().starts_with(template::PREFACE),
            Self::Copy(original) => text() == *original,
            Self::Scores => are_scores(&text()),
            Self::Loadings => are_loadings(&text()),
            Self::Upload(headings) => bytes.starts_with(headings),
            Self::FeedbackArchive => {
                archive::unpack(bytes, archive::LIMIT_BYTES).is_ok_and(|files| {
                    let page = Self::Report(Format::Html);
                    files.iter().all(|(_, bytes)| bytes.as_ref().is_ok_and(|it| page.is_of(it)))
                })
            }
            Self::Gradebook => true,
        }
    }
}

fn is_report(text: &str, format: Format) -> bool {
    if let Some(is_unedited) = format.is_unedited(text) {
        return is_unedited;
    }
    match format {
        Format::Text => is_text_report(text),
        Format::Json => text.lines().all(is_json_result),
        Format::Notebook => is_notebook_never_saved(text),
        Format::Html => {
            text.contains("<link rel=\"icon\" href=\"data:,\">")
                && text.contains("<body>\n<header id=\"bar\">")
        }
        Format::Svg => false,
        Format::Latex => {
            text.lines().next() == include_str!("../render/latex/preamble.tex").lines().next()
        }
        Format::Markdown => {
            let is_heading = |line: &str| {
                line.starts_with("## Step ") && line.contains(" of ") && line.contains(" · ")
            };
            let is_exercise = text.contains("\nFind, showing your working:\n");
            text.starts_with("# Class summary\n")
                || (text.starts_with("# ") && (is_exercise || text.lines().any(is_heading)))
        }
    }
}

/// Its title is underlined. In ASCII anybody's may be, so then it must have numbered steps too.
fn is_text_report(text: &str) -> bool {
    let title = || text.lines().take_while(|line| !line.is_empty());
    let has_steps = || text.lines().any(|line| line.starts_with("Step ") && line.contains(" of "));
    title().any(|line| line.contains("═══"))
        || (title().any(|it| it.contains("===")) && has_steps())
}

fn is_json_result(line: &str) -> bool {
    let object: Value = serde_json::from_str(line).unwrap_or_default();
    let is_result = object.get("findings").is_some() && object.get("eigenvalues").is_some();
    let is_refusal = object.get("error").is_some() && object.get("file").is_some();
    let is_list = object.get("lessons").or(object.get("questions")).is_some();
    object["version"].is_u64() && (is_result || is_refusal || is_list)
}

/// Jupyter lays a notebook out in its own way when it saves one.
fn is_notebook_never_saved(text: &str) -> bool {
    let notebook: Value = serde_json::from_str(text).unwrap_or_default();
    let cells = notebook["cells"].as_array().map_or(&[][..], Vec::as_slice);
    let is_ours = |(cell, number): (&Value, usize)| {
        cell["id"] == format!("cell-{number}") && cell["execution_count"].is_null()
    };
    !cells.is_empty() && cells.iter().zip(1..).all(is_ours) && format!("{notebook:#}\n") == text
}

/// Our headings and no others, over rows that end as ours do.
fn are_loadings(text: &str) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    let Some(headings) = lines.next() else { return false };
    let is_as_written = |cell: &str| cell.parse().is_ok_and(|it: f64| format!("{it:?}") == cell);
    let is_ours =
        |line: &str| line.rsplit(',').next().is_some_and(|it| it.is_empty() || is_as_written(it));
    let last = headings.rsplit(',').next().unwrap_or_default();
    headings.starts_with("variable,weight_PC1,")
        && last.starts_with("cos2_PC")
        && lines.all(is_ours)
}

/// One or two named columns, then PC1, PC2, … with every digit.
fn are_scores(text: &str) -> bool {
    const ROWS_TO_READ: usize = 5;
    let text = text.trim_start_matches('\u{feff}');
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let Ok(headings) = reader.headers().cloned() else { return false };
    let names = headings.iter().take_while(|&heading| heading != "PC1").count();
    let mut components = headings.iter().skip(names).zip(1..);
    let has_our_headings = (1..=2).contains(&names)
        && headings.len() > names
        && !headings[0].is_empty()
        && !text.contains("\"PC1\"")
        && components.all(|(heading, k)| heading == format!("PC{k}"));
    let is_as_written = |cell: &str| cell.parse().is_ok_and(|it: f64| format!("{it:?}") == cell);
    let mut rows = reader.records().take(ROWS_TO_READ);
    has_our_headings && rows.all(|row| row.is_ok_and(|it| it.iter().skip(names).all(is_as_written)))
}
