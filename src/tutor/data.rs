//! The reader's own table.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::request::Request;
use super::show;
use crate::app::fit::{Fit, FitOptions};
use crate::app::options::{self as values, axes, decimal, delimiter, divisor, encoding, lines};
use crate::app::{Command, Format, Numeric, Wanted};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::table::{self, Header, Preview, Purpose};
use crate::render::{RenderOptions, printable};
use crate::words::shortened;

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

fn command<'a>(request: &Request, file: &'a [u8]) -> Result<Command<'a>> {
    let (name, source) = (name(request).into(), source(request, file)?);
    Ok(if request.is_on("matrix") {
        let matrix = Numeric { name, source, options: layout(request)? };
        Command::Eigen { matrix, standardise: request.is_on("standardise") }
    } else {
        Command::Explain(Numeric { name, source, options: options(request)? }, choices(request)?)
    })
}

fn name(request: &Request) -> &str {
    request.text("name").unwrap_or("your table")
}

fn explained(request: &Request, file: &[u8]) -> Result<Value> {
    let (mut reply, outcome) = show::run(command(request, file)?, name(request), request)?;
    if let Some(fit) = outcome.fit {
        let asides = &fit.study().table.account.asides;
        reply["unused"] = asides.iter().filter_map(|aside| aside.position).collect();
    }
    Ok(reply)
}

/// The scores or the loadings, whichever `write` writes.
pub fn csv(
    request: &Request,
    file: &[u8],
    write: fn(&mut dyn Write, &Fit) -> io::Result<()>,
) -> Result<Value> {
    let mut csv = Vec::new();
    write(&mut csv, &fitted(request, file)?).map_err(|fault| {
        Error::new(format!("cannot write the file: {fault}"), "Keep fewer.")
            .for_option("components")
    })?;
    Ok(json!({ "csv": String::from_utf8_lossy(&csv) }))
}

pub fn figure(request: &Request, file: &[u8]) -> Result<Value> {
    if request.text("plot").is_none() {
        return Err(Error::new("no figure is named", "Choose one.").for_option("plot"));
    }
    let document = fitted(request, file)?.explanation(name(request))?;
    Ok(json!({ "svg": Format::Svg.render(&[document], &RenderOptions::default()) }))
}

fn fitted(request: &Request, file: &[u8]) -> Result<Fit> {
    let outcome = command(request, file)?.run(&Wanted { is_json: true, ..request.wanted() });
    let fit = outcome.map_err(|error| error.without_file(name(request)))?.fit;
    fit.ok_or_else(|| Error::new("a matrix has no scores", "Give a table.").for_option("matrix"))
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
        supplementary: request.texts("supplementary"),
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
        axes: request.option("axes", axes)?,
        figure: request.option("plot", values::figure)?,
        sweeps: request.is_on("sweeps"),
        brief: request.is_on("brief"),
    })
}
