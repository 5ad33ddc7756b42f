//! Tables that run over pages. Every column has a set width, so none can leave the page, and a wide
//! table is set in bands of columns, each under the rows' names.

use super::text::{escaped, words};
use crate::document::{Entry, Math, Table, Tone};
use crate::render::drawing::{EM, text_width};
use crate::render::inline::{linear, plain};
use crate::render::runs::breadth;
use crate::render::tex;

/// Widths are in ems. A band leaves room for a callout's margins.
const BAND: f64 = 48.0;
const GAP: f64 = 1.0;
/// Words wrap rather than take more than this from a band that is full.
const WORDS: f64 = 11.0;
const WIDEST_VALUE: f64 = 30.0;
const DIGIT: f64 = 0.5;
const BAR: f64 = 8.0;
/// A table of no more rows than this stays on one page.
const SHORT: usize = 14;

struct Column {
    heading: String,
    cells: Vec<String>,
    is_numeric: bool,
    /// The width that it needs, and that at which nothing in it wraps.
    least: f64,
    most: f64,
}

pub fn table(table: &Table, decimals: usize) -> String {
    let columns: Vec<Column> =
        (0..table.headings.len()).map(|j| column(table, j, decimals)).collect();
    let Some((names, others)) = columns.split_first() else { return String::new() };
    let (mut bands, mut band) = (Vec::new(), vec![names]);
    for column in others {
        if band.len() > 1 && needed(&band) + column.least + GAP > BAND {
            bands.push(std::mem::replace(&mut band, vec![names]));
        }
        band.push(column);
    }
    bands.push(band);
    let has_headings = table.headings.iter().any(|heading| !heading.is_empty());
    bands.iter().map(|band| set(band, has_headings)).collect::<Vec<_>>().join("\n")
}

fn needed(band: &[&Column]) -> f64 {
    band.iter().map(|column| column.least + GAP).sum()
}

fn set(band: &[&Column], has_headings: bool) -> String {
    let wanted: f64 = band.iter().map(|column| column.most - column.least).sum();
    let granted = ((BAND - needed(band)) / wanted).clamp(0.0, 1.0);
    let layout = |column: &&Column| {
        let extra = if wanted > 0.0 { granted * (column.most - column.least) } else { 0.0 };
        format!("{}{{{:.1}em}}", if column.is_numeric { 'R' } else { 'L' }, column.least + extra)
    };
    let mut tex = format!("\\begin{{rows}}{{{}}}\n", band.iter().map(layout).collect::<String>());
    if has_headings {
        let headings: Vec<&str> = band.iter().map(|column| column.heading.as_str()).collect();
        tex += &format!("{} \\\\ \\hline \\endhead\n", headings.join(" & "));
    }
    let rows = band[0].cells.len();
    for i in 0..rows {
        let cells: Vec<&str> = band.iter().map(|column| column.cells[i].as_str()).collect();
        let holds_on = rows <= SHORT && i + 1 < rows;
        tex += &format!("{} \\\\{}\n", cells.join(" & "), if holds_on { "*" } else { "" });
    }
    tex + "\\end{rows}"
}

fn ems(text: &str) -> f64 {
    text_width(text) / EM
}

fn column(table: &Table, j: usize, decimals: usize) -> Column {
    let entries = || table.rows.iter().map(|row| &row[j]);
    let most_places = entries().filter_map(|entry| places(entry, decimals)).max().unwrap_or(0);
    // Keeps the decimal points in a column.
    let padding = |entry: &Entry| match places(entry, decimals) {
        Some(0) if most_places > 0 => format!(".{}", "0".repeat(most_places)),
        Some(own) => "0".repeat(most_places - own),
        None => String::new(),
    };
    let value = |math: &Math| match math {
        Math::Number(_) => ems(&linear(math, decimals)),
        _ => ems(&linear(math, decimals)).min(1.0 + 1.2 * DIGIT * breadth(math, decimals) as f64),
    };
    let widths = |entry: &Entry| match entry {
        Entry::Text(text) => {
            let width = ems(&plain(text, decimals));
            [width.min(WORDS), width]
        }
        Entry::Value(math) => [(value(math) + ems(&padding(entry))).min(WIDEST_VALUE); 2],
        Entry::Wrong(math) => [(value(math) + ems(&padding(entry)) + 1.0).min(WIDEST_VALUE); 2],
        Entry::Bar(_) => [BAR; 2],
    };
    let heading = &table.headings[j];
    let longest_word = heading.split(' ').map(ems).fold(1.0, f64::max);
    let [least, most] = entries().map(widths).fold(
        [longest_word.min(WORDS), ems(heading).max(longest_word)],
        |[least, most], [needs, wants]| [least.max(needs), most.max(wants)],
    );
    Column {
        heading: escaped(heading),
        cells: entries().map(|entry| cell(entry, &padding(entry), decimals)).collect(),
        is_numeric: table.is_numeric(j),
        least,
        most,
    }
}

/// How many digits follow the point, if it is a number.
fn places(entry: &Entry, decimals: usize) -> Option<usize> {
    let (Entry::Value(Math::Number(number)) | Entry::Wrong(Math::Number(number))) = entry else {
        return None;
    };
    let digits = number.digits(decimals).mantissa;
    Some(digits.split_once('.').map_or(0, |(_, places)| places.len()))
}

fn cell(entry: &Entry, padding: &str, decimals: usize) -> String {
    let value = |math: &Math| match padding {
        "" => format!("${}$", tex::inline(math, decimals)),
        _ => format!("${}\\phantom{{{padding}}}$", tex::inline(math, decimals)),
    };
    match entry {
        Entry::Text(text) => words(text, decimals),
        Entry::Value(math) => format!("\\cell{{{}}}", value(math)),
        Entry::Wrong(math) => {
            format!("\\cell{{\\color{{wrong}}{}\\,{}}}", Tone::Wrong.sign(), value(math))
        }
        Entry::Bar(share) => {
            let length = BAR * share.clamp(0.0, 1.0);
            format!("\\cell{{\\color{{first}}\\rule{{{length:.2}em}}{{1.3ex}}}}")
        }
    }
}
