//! Tables. One that is wider than a page is set in bands of columns, each under the rows' names.

use super::markup::tag;
use super::mathml::{unbroken, words};
use crate::document::linear::{linear, plain};
use crate::document::{Entry, Math, Table, Tone};
use crate::lists::CollectVec;

/// In characters, with the space between columns.
const WIDEST_BAND: usize = 82;
const GAP: usize = 2;
/// Longer words than this may wrap, and a bar at full length is about as wide.
const SHORT: usize = 14;

struct HtmlColumn {
    heading: String,
    cells: Vec<String>,
    /// The characters that it needs.
    width: usize,
}

pub fn table(table: &Table, decimals: usize) -> String {
    let columns: Vec<HtmlColumn> =
        (0..table.headings.len()).map(|j| column(table, j, decimals)).collect_vec();
    let Some((names, others)) = columns.split_first() else { return String::new() };
    let (mut bands, mut band, mut used) = (Vec::new(), vec![names], names.width);
    for column in others {
        if band.len() > 1 && used + column.width > WIDEST_BAND {
            bands.push(std::mem::replace(&mut band, vec![names]));
            used = names.width;
        }
        band.push(column);
        used += column.width;
    }
    bands.push(band);
    let has_headings = table.headings.iter().any(|heading| !heading.is_empty());
    bands.iter().map(|band| set(band, has_headings)).collect()
}

fn set(band: &[&HtmlColumn], has_headings: bool) -> String {
    let headings: String = band.iter().map(|column| column.heading.as_str()).collect();
    let head = if has_headings { tag("thead", tag("tr", headings)) } else { String::new() };
    let row = |i: usize| {
        tag("tr", band.iter().map(|column| column.cells[i].as_str()).collect::<String>()) + "\n"
    };
    tag("table", head + &tag("tbody", (0..band[0].cells.len()).map(row).collect::<String>()))
}

fn column(table: &Table, j: usize, decimals: usize) -> HtmlColumn {
    let entries = || table.rows.iter().map(|row| &row[j]);
    let length = |entry: &Entry| match entry {
        Entry::Text(text) => plain(text, decimals).chars().count().min(SHORT + 1),
        Entry::Value(math) | Entry::Wrong(math) => linear(math, decimals).chars().count(),
        Entry::Bar(_) => SHORT,
    };
    let is_numeric = table.is_numeric(j);
    let cell = |name: &str, is_long: bool, content: String| {
        let class = match (is_numeric, is_long) {
            (true, true) => " class=\"number long\"",
            (true, false) => " class=\"number\"",
            (false, true) => " class=\"long\"",
            (false, false) => "",
        };
        tag(&format!("{name}{class}"), content)
    };

    let most_places = entries().filter_map(|entry| places(entry, decimals)).max().unwrap_or(0);
    let body_cell = |entry: &Entry| {
        // Spaces as wide as a point and as a digit keep the decimal points in a column.
        let padding = match places(entry, decimals) {
            Some(0) if most_places > 0 => format!("\u{2008}{}", "\u{2007}".repeat(most_places)),
            Some(own) => "\u{2007}".repeat(most_places - own),
            None => String::new(),
        };
        let is_long = matches!(entry, Entry::Text(_)) && length(entry) > SHORT;
        let name = if j == 0 { "th scope=\"row\"" } else { "td" };
        cell(name, is_long, content(entry, decimals) + &padding)
    };

    let heading = &table.headings[j];
    let parts = heading.split_inclusive([' ', '_']);
    let longest_word = parts.map(|word| word.chars().count()).max().unwrap_or(0);
    HtmlColumn {
        heading: cell(
            if heading.is_empty() { "td" } else { "th scope=\"col\"" },
            longest_word > SHORT,
            breakable(&unbroken(heading)),
        ),
        cells: entries().map(body_cell).collect_vec(),
        width: entries().map(length).fold(longest_word.min(SHORT), usize::max) + GAP,
    }
}

/// A name such as mean_radius may wrap after its underscores. No tag or attribute of ours has one.
fn breakable(html: &str) -> String {
    html.replace('_', "_<wbr>")
}

/// How many digits follow the point, if it is a number.
fn places(entry: &Entry, decimals: usize) -> Option<usize> {
    let (Entry::Value(Math::Number(number)) | Entry::Wrong(Math::Number(number))) = entry else {
        return None;
    };
    let digits = number.digits(decimals).mantissa;
    Some(digits.split_once('.').map_or(0, |(_, places)| places.len()))
}

fn content(entry: &Entry, decimals: usize) -> String {
    let value = |math: &Math| words(&math.clone().into(), decimals);
    match entry {
        Entry::Text(text) => breakable(&words(text, decimals)),
        Entry::Value(math) => value(math),
        Entry::Wrong(math) => tag("mark", format!("{} {}", Tone::Wrong.sign(), value(math))),
        Entry::Bar(fraction) => {
            tag(&format!("div class=\"bar\" style=\"--share:{:.3}\"", fraction.clamp(0.0, 1.0)), "")
        }
    }
}
