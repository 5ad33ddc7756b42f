//! The reader's own table.

use serde_json::{Value, json};

use super::fit::{self, Fit, FitOptions};
use super::options::{decimal, delimiter, divisor, encoding, lines};
use super::request::Request;
use super::show;
use crate::app::spreadsheet;
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::symmetric;
use crate::input::table::{self, Dataset, Header, Preview, Purpose};
use crate::render::printable;
use crate::report::eigenproblem::eigenproblem;
use crate::words::{grouped, shortened};

/// A page that shows more cells than this in every step takes seconds to lay out.
const MOST_CELLS_IN_FULL: usize = 5000;
/// Nobody picks among more columns than this by ticking them.
const MOST_HEADINGS: usize = 100;
const LONGEST_CELL: usize = 40;
const MOST_SKIPPED: u64 = 1_000_000;

/// The columns come with an error too, since choosing others may be its remedy.
pub fn explanation(request: &Request, file: &[u8]) -> Result<Value> {
    let columns = table::preview(source(request, file)?, &options(request)?).unwrap_or_default();
    let mut reply = explained(request, file)
        .unwrap_or_else(|error| json!({ "error": show::fault(&error, None) }));
    reply["columns"] = columns.iter().take(MOST_HEADINGS).map(column).collect();
    reply["column_count"] = columns.len().into();
    Ok(reply)
}

fn column(preview: &Preview) -> Value {
    json!({
        "name": printable(&preview.name),
        "is_text": preview.is_text,
        "is_headed": preview.is_headed,
        "cells": preview.cells.iter().map(|cell| shortened(cell, LONGEST_CELL)).collect::<Value>(),
    })
}

fn explained(request: &Request, file: &[u8]) -> Result<Value> {
    if request.is_on("matrix") {
        let given = symmetric::read(source(request, file)?, &layout(request)?)?;
        admit(request, given.matrix.cells().len())?;
        let (given, solver) = fit::solved(given, request.is_on("standardise"))?;
        let (names, notes) = (&given.names, &given.notes);
        let document = eigenproblem(&given.matrix, &solver, names, notes, request.style());
        return Ok(show::document(&document, request.decimals()?));
    }
    let table = read(request, file)?;
    admit(request, table.data.cells().len())?;
    let fit = Fit::of(&table, choices(request)?)?;
    let name = request.text("name").unwrap_or("your table");
    let mut reply = show::document(&fit.explanation(name, request.style()), request.decimals()?);
    reply["unused"] = table.account.asides.iter().filter_map(|aside| aside.position).collect();
    Ok(reply)
}

fn admit(request: &Request, cells: usize) -> Result<()> {
    if request.is_on("full") && cells > MOST_CELLS_IN_FULL {
        let (cells, limit) = (grouped(cells), grouped(MOST_CELLS_IN_FULL));
        let cause = format!("--full would show {cells} cells, and its limit here is {limit}");
        return Err(Error::new(cause, "Leave it out; the scores can be saved whole."));
    }
    Ok(())
}

pub fn scores(request: &Request, file: &[u8]) -> Result<Value> {
    let table = read(request, file)?;
    let fit = Fit::of(&table, FitOptions { compare: false, ..choices(request)? })?;
    let mut csv = Vec::new();
    spreadsheet::scores(&mut csv, &table, &fit.pca, fit.kept()).map_err(|fault| {
        Error::new(format!("cannot write the scores: {fault}"), "Keep fewer --components.")
    })?;
    Ok(json!({ "csv": String::from_utf8_lossy(&csv) }))
}

fn read(request: &Request, file: &[u8]) -> Result<Dataset> {
    table::read(source(request, file)?, &options(request)?)
}

fn source<'a>(request: &Request, file: &'a [u8]) -> Result<Source<'a>> {
    let encoding = request.option("encoding", encoding)?.unwrap_or(encoding_rs::UTF_8);
    Ok(Source::new(file, Limit::TABLE).encoded(encoding))
}

fn options(request: &Request) -> Result<table::TableOptions> {
    Ok(table::TableOptions {
        purpose: if request.is_on("transpose") {
            Purpose::ColumnsAreObservations
        } else {
            Purpose::RowsAreObservations
        },
        standardise: request.is_on("standardise"),
        columns: request.texts("columns"),
        exclude: request.texts("exclude"),
        include: request.texts("include"),
        label: request.text("label").map(String::from),
        group: request.text("group").map(String::from),
        missing: request.texts("missing"),
        ..layout(request)?
    })
}

fn layout(request: &Request) -> Result<table::TableOptions> {
    let header = request.is_on("header").then_some(Header::Present);
    Ok(table::TableOptions {
        sheet: request.text("sheet").map(String::from),
        skip: request.whole_number("skip", 0..=MOST_SKIPPED)?.unwrap_or(0) as usize,
        drop_lines: request.option("drop-lines", lines)?.unwrap_or_default(),
        keep_lines: request.option("keep-lines", lines)?.unwrap_or_default(),
        delimiter: request.option("delimiter", delimiter)?,
        decimal: request.option("decimal", decimal)?,
        header: header.or(request.is_on("no-header").then_some(Header::Absent)),
        ..table::TableOptions::default()
    })
}

fn choices(request: &Request) -> Result<FitOptions> {
    let components = request.whole_number("components", 1..=u32::MAX.into())?;
    Ok(FitOptions {
        standardise: request.is_on("standardise"),
        divisor: request.option("divisor", divisor)?.unwrap_or_default(),
        components: components.map(|count| count as usize),
        compare: request.is_on("compare"),
    })
}
