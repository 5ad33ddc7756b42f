//! The options that every command takes: what to show, and where.

use std::path::PathBuf;

use clap::value_parser;

use super::options::{Options, flag, option, path, within};
use crate::app::Format;

pub struct Display {
    pub format: Option<Format>,
    pub output: Option<PathBuf>,
    pub force: bool,
    pub digits: usize,
    pub exact: bool,
    pub code: bool,
    pub full: bool,
    pub step: Option<usize>,
    pub present: bool,
    pub width: Option<usize>,
    pub ascii: bool,
    pub color: When,
}

impl Display {
    pub(super) fn read(options: &mut Options) -> Self {
        Self {
            format: options.one(
                option("format", "FORMAT", "text, markdown, html, latex, notebook or json")
                    .value_parser(format),
            ),
            output: options.one(path(
                "output",
                "FILE",
                "Write to a file, in the format of its extension",
            )),
            force: options
                .has(flag("force", "Replace a file that is not this program's own output")),
            digits: options
                .one(
                    option("digits", "N", "Decimals to show, from 0 to 15")
                        .default_value("4")
                        .value_parser(within(0, 15)),
                )
                .unwrap_or_default(),
            exact: options.has(flag("exact", "Work in fractions and surds")),
            code: options.has(flag("code", "Show NumPy beside each step")),
            full: options.has(flag("full", "Show large matrices whole")),
            step: options.one(
                option("step", "N", "Show this step alone").value_parser(value_parser!(usize)),
            ),
            present: options.has(
                flag("present", "Page through it in the terminal")
                    .conflicts_with_all(["format", "output"]),
            ),
            width: options.one(
                option("width", "N", "Columns of text [default: the terminal's, or 80]")
                    .value_parser(within(20, 1000)),
            ),
            ascii: options.has(flag("ascii", "Draw with ASCII characters only")),
            color: options
                .one(
                    option("color", "WHEN", "auto, always or never")
                        .alias("colour")
                        .value_parser(when)
                        .default_value("auto"),
                )
                .unwrap_or_default(),
        }
    }
}

fn format(name: &str) -> Result<Format, &'static str> {
    Format::named(name).ok_or("choose text, markdown, html, latex, notebook or json")
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum When {
    #[default]
    Auto,
    Always,
    Never,
}

fn when(name: &str) -> Result<When, &'static str> {
    match name {
        "auto" => Ok(When::Auto),
        "always" => Ok(When::Always),
        "never" => Ok(When::Never),
        _ => Err("choose auto, always or never"),
    }
}
