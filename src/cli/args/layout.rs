//! How a file is laid out, for any command that reads a table.

use clap::Arg;
use encoding_rs::Encoding;

use super::options::{self, Options, within};
use crate::app::options::{decimal, delimiter, encoding, lines};
use crate::input::table::{Decimal, Delimiter, Header, Lines, TableOptions};

fn flag(name: &'static str, help: &'static str) -> Arg {
    options::flag(name, help).help_heading("Overrule what was inferred")
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    flag(name, help).value_name(value)
}

pub struct LayoutOptions {
    pub sheet: Option<String>,
    pub skip: Option<usize>,
    pub drop_lines: Vec<Lines>,
    pub keep_lines: Vec<Lines>,
    pub delimiter: Option<Delimiter>,
    pub decimal: Option<Decimal>,
    pub header: bool,
    pub no_header: bool,
    pub encoding: Option<&'static Encoding>,
}

impl LayoutOptions {
    pub(super) fn read(options: &mut Options) -> Self {
        Self {
            sheet: options.one(option("sheet", "NAME", "The sheet of a workbook")),
            skip: options.one(
                option("skip", "N", "Ignore the first N lines").value_parser(within(0, 1_000_000)),
            ),
            drop_lines: options.all(
                option("drop-lines", "LINES", "Ignore these lines: 7,20-24").value_parser(lines),
            ),
            keep_lines: options.all(
                option("keep-lines", "LINES", "These lines are data, whatever they look like")
                    .value_parser(lines),
            ),
            delimiter: options.one(
                option("delimiter", "DELIMITER", "comma, semicolon, tab, space, or one character")
                    .value_parser(delimiter),
            ),
            decimal: options
                .one(option("decimal", "DECIMAL", "point or comma").value_parser(decimal)),
            header: options
                .has(flag("header", "The first row holds names").conflicts_with("no-header")),
            no_header: options.has(flag("no-header", "The first row is data")),
            encoding: options.one(
                option("encoding", "ENCODING", "Such as windows-1252 [default: utf-8]")
                    .value_parser(encoding),
            ),
        }
    }

    pub fn options(&self) -> TableOptions {
        let header = self.header.then_some(Header::Present);
        TableOptions {
            sheet: self.sheet.clone(),
            skip: self.skip.unwrap_or(0),
            drop_lines: Lines::joined(&self.drop_lines),
            keep_lines: Lines::joined(&self.keep_lines),
            delimiter: self.delimiter,
            decimal: self.decimal,
            header: header.or(self.no_header.then_some(Header::Absent)),
            ..TableOptions::default()
        }
    }
}
