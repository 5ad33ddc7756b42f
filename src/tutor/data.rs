//! The reader's own table.

use serde_json::{Value, json};

use super::fit::{Choices, Fit};
use super::options::{decimal, delimiter, divisor, encoding};
use super::request::Request;
use super::{show, spreadsheet};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::table::{self, Header, Purpose, Table};
use crate::render::printable;
use crate::words::grouped;

/// A page that shows more cells than this in every step takes seconds to lay out.
const MOST_CELLS_IN_FULL: usize = 5000;
/// Nobody picks among more columns than this by ticking them.
const MOST_HEADINGS: usize = 100;
const MOST_SKIPPED: u64 = 1_000_000;

/// The columns come with an error too, since choosing others may be its remedy.
pub fn explanation(request: &Request, file: &[u8]) -> Result<Value> {
    let headings = table::headings(source(request, file)?, &options(request)?).unwrap_or_default();
    let mut reply = explained(request, file)
        .unwrap_or_else(|error| json!({ "error": show::fault(&error, None) }));
    let heading =
        |(name, is_text): &(String, bool)| json!({ "name": printable(name), "is_text": is_text });
    reply["columns"] = headings.iter().take(MOST_HEADINGS).map(heading).collect();
    reply["column_count"] = headings.len().into();
    Ok(reply)
}

fn explained(request: &Request, file: &[u8]) -> Result<Value> {
    let table = read(request, file)?;
    let cells = table.data.cells().len();
    if request.is_on("full") && cells > MOST_CELLS_IN_FULL {
        let (cells, limit) = (grouped(cells), grouped(MOST_CELLS_IN_FULL));
        let cause = format!("--full would show {cells} cells, and its limit here is {limit}");
        return Err(Error::new(cause, "Leave it out; the scores can be saved whole."));
    }
    let fit = Fit::of(&table, choices(request)?)?;
    let name = request.text("name").unwrap_or("your table");
    Ok(show::document(&fit.explanation(name, request.manner()), request.decimals()?))
}

pub fn scores(request: &Request, file: &[u8]) -> Result<Value> {
    let table = read(request, file)?;
    let fit = Fit::of(&table, Choices { compare: false, ..choices(request)? })?;
    let mut csv = Vec::new();
    spreadsheet::scores(&mut csv, &table, &fit.pca, fit.kept()).map_err(|fault| {
        Error::new(format!("cannot write the scores: {fault}"), "Keep fewer --components.")
    })?;
    Ok(json!({ "csv": String::from_utf8_lossy(&csv) }))
}

fn read(request: &Request, file: &[u8]) -> Result<Table> {
    table::read(source(request, file)?, &options(request)?)
}

fn source<'a>(request: &Request, file: &'a [u8]) -> Result<Source<'a>> {
    let encoding = request.option("encoding", encoding)?.unwrap_or(encoding_rs::UTF_8);
    Ok(Source::new(file, Limit::TABLE).encoded(encoding))
}

fn options(request: &Request) -> Result<table::Options> {
    let text = |key| request.text(key).map(String::from);
    let header = request.is_on("header").then_some(Header::Present);
    Ok(table::Options {
        purpose: if request.is_on("transpose") {
            Purpose::ColumnsAreObservations
        } else {
            Purpose::RowsAreObservations
        },
        skip: request.whole_number("skip", 0..=MOST_SKIPPED)?.unwrap_or(0) as usize,
        delimiter: request.option("delimiter", delimiter)?,
        decimal: request.option("decimal", decimal)?,
        header: header.or(request.is_on("no-header").then_some(Header::Absent)),
        columns: text("columns"),
        exclude: text("exclude"),
        label: text("label"),
        group: text("group"),
    })
}

fn choices(request: &Request) -> Result<Choices> {
    let components = request.whole_number("components", 1..=u32::MAX.into())?;
    Ok(Choices {
        standardise: request.is_on("standardise"),
        divisor: request.option("divisor", divisor)?.unwrap_or_default(),
        components: components.map(|count| count as usize),
        compare: request.is_on("compare"),
    })
}
