//! Tables that run over pages. Every column has a set width, so none can leave the page, and a wide
//! table is set in bands of columns, each under the rows' names.

use super::text::{WIDEST_WORD, ems, escaped, words};
use crate::document::linear::{linear, plain};
use crate::document::{Entry, Math, Table, Tone};
use crate::lists::CollectVec;
use crate::render::tex;

/// Widths are in ems. A band leaves room for a callout's margins.
const BAND: f64 = 49.0;
const GAP: f64 = 1.0;
/// Words wrap rather than take more than this from a band that is full.
const WORDS: f64 = WIDEST_WORD + 3.0;
/// Widths are estimates, and a cell that proves wider is shrunk. This makes that rare.
const SLACK: f64 = 0.3;
const WIDEST_VALUE: f64 = 30.0;
const BAR: f64 = 8.0;
/// A table of no more rows than this stays on one page.
const SHORT: usize = 14;

struct LatexColumn {
    heading: LatexCell,
    cells: Vec<LatexCell>,
    is_numeric: bool,
    /// The width that it needs, and that at which nothing in it wraps.
    least: f64,
    most: f64,
}

struct LatexCell {
    tex: String,
    /// On one line.
    width: f64,
    may_wrap: bool,
}

impl LatexCell {
    fn within(&self, width: f64) -> String {
        if self.tex.is_empty() || (self.may_wrap && self.width > width) {
            return self.tex.clone();
        }
        format!("\\cell{{{}}}", self.tex)
    }
}

/// The lines that must be left on a page for the table to start there.
pub fn first_lines(table: &Table) -> usize {
    if table.rows.len() <= SHORT { table.rows.len() + 1 } else { SHORT / 2 }
}

pub fn table(table: &Table, decimals: usize) -> String {
    let columns: Vec<LatexColumn> =
        (0..table.headings.len()).map(|j| column(table, j, decimals)).collect_vec();
    let Some((names, others)) = columns.split_first() else { return String::new() };
    let (mut bands, mut band) = (Vec::new(), vec![names]);
    for column in others {
        if band.len() > 1 && needed(&band) + column.least + SLACK + GAP > BAND {
            bands.push(std::mem::replace(&mut band, vec![names]));
        }
        band.push(column);
    }
    bands.push(band);
    let has_headings = table.headings.iter().any(|heading| !heading.is_empty());
    bands.iter().map(|band| set(band, has_headings)).collect_vec().join("\n")
}

fn needed(band: &[&LatexColumn]) -> f64 {
    band.iter().map(|column| column.least + SLACK + GAP).sum()
}

fn set(band: &[&LatexColumn], has_headings: bool) -> String {
    let wanted: f64 = band.iter().map(|column| column.most - column.least).sum();
    let granted = ((BAND - needed(band)) / wanted.max(f64::EPSILON)).clamp(0.0, 1.0);
    let width =
        |column: &LatexColumn| column.least + granted * (column.most - column.least) + SLACK;
    let layout = |column: &&LatexColumn| {
        format!("{}{{{:.1}em}}", if column.is_numeric { 'R' } else { 'L' }, width(column))
    };
    let line = |cell: &dyn Fn(&LatexColumn) -> &LatexCell| {
        band.iter().map(|it| cell(it).within(width(it))).collect_vec().join(" & ")
    };
    let mut tex = format!("\\begin{{rows}}{{{}}}\n", band.iter().map(layout).collect::<String>());
    if has_headings {
        tex += &format!("{} \\\\ \\hline \\endhead\n", line(&|column| &column.heading));
    }
    let rows = band[0].cells.len();
    for i in 0..rows {
        let end = if rows <= SHORT && i + 1 < rows { "\\\\*" } else { "\\\\" };
        tex += &format!("{} {end}\n", line(&|column| &column.cells[i]));
    }
    tex + "\\end{rows}"
}

fn column(table: &Table, j: usize, decimals: usize) -> LatexColumn {
    let entries = || table.rows.iter().map(|row| &row[j]);
    let most_places = entries().filter_map(|entry| places(entry, decimals)).max().unwrap_or(0);
    // Keeps the decimal points in a column.
    let padding = |entry: &Entry| match places(entry, decimals) {
        Some(0) if most_places > 0 => format!(".{}", "0".repeat(most_places)),
        Some(own) => "0".repeat(most_places - own),
        None => String::new(),
    };
    let cells: Vec<LatexCell> =
        entries().map(|entry| cell(entry, &padding(entry), decimals)).collect_vec();
    let name = &table.headings[j];
    let heading =
        LatexCell { tex: escaped(name), width: ems(name), may_wrap: ems(name) > WIDEST_WORD };
    let least = |cell: &LatexCell| cell.width.min(if cell.may_wrap { WORDS } else { WIDEST_VALUE });
    let longest_word = name.split_inclusive([' ', '_']).map(ems).fold(1.0, f64::max);
    let for_heading = if heading.may_wrap { longest_word.min(WORDS) + 1.0 } else { heading.width };
    let least = cells.iter().map(least).fold(for_heading, f64::max);
    let most = cells.iter().map(|cell| cell.width).fold(least.max(heading.width), f64::max);
    LatexColumn { heading, cells, is_numeric: table.is_numeric(j), least, most }
}

/// How many digits follow the point, if it is a number.
fn places(entry: &Entry, decimals: usize) -> Option<usize> {
    let (Entry::Value(Math::Number(number)) | Entry::Wrong(Math::Number(number))) = entry else {
        return None;
    };
    let digits = number.digits(decimals).mantissa;
    Some(digits.split_once('.').map_or(0, |(_, places)| places.len()))
}

fn cell(entry: &Entry, padding: &str, decimals: usize) -> LatexCell {
    let value = |math: &Math| {
        let unseen = if padding.is_empty() { "".into() } else { format!("\\phantom{{{padding}}}") };
        let tex = format!("${}{unseen}$", tex::inline(math, decimals));
        LatexCell { tex, width: ems(&(linear(math, decimals) + padding)), may_wrap: false }
    };
    match entry {
        Entry::Text(text) => {
            let width = ems(&plain(text, decimals));
            LatexCell { tex: words(text, decimals), width, may_wrap: true }
        }
        Entry::Value(math) => value(math),
        Entry::Wrong(math) => {
            let LatexCell { tex, width, may_wrap } = value(math);
            let tex = format!("\\color{{wrong}}{}\\,{tex}", Tone::Wrong.sign());
            LatexCell { tex, width: width + 1.0, may_wrap }
        }
        Entry::Bar(share) => {
            let length = BAR * share.clamp(0.0, 1.0);
            let tex = format!("\\color{{first}}\\rule{{{length:.2}em}}{{1.3ex}}");
            LatexCell { tex, width: BAR, may_wrap: false }
        }
    }
}
