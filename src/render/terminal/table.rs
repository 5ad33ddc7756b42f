//! Tables. A wide one wraps its words first, and then breaks into blocks of columns.

use comfy_table::{CellAlignment, ColumnConstraint, LineStyle, TableStyle, Width};

use super::line::{align_decimals, width_of};
use super::{Line, Style, Typesetter};
use crate::document::linear::{linear, plain};
use crate::document::{Entry, Math, Table, Tone};
use crate::lists::CollectVec;

const GAP: usize = 2;
const LONGEST_BAR: f64 = 20.0;
/// Words are not wrapped into a narrower column than this, unless the terminal forces it.
const NARROWEST_WORDS: usize = 18;

struct TextColumn {
    heading: String,
    cells: Vec<String>,
    alignment: CellAlignment,
    width: usize,
    /// The width that it can be squeezed to.
    least: usize,
}

pub fn lines(table: &Table, set: Typesetter) -> Vec<Line> {
    let mut columns: Vec<TextColumn> =
        (0..table.headings.len()).map(|j| column(table, j, set)).collect_vec();
    let total = |columns: &[&TextColumn], width: fn(&TextColumn) -> usize| {
        columns.iter().map(|column| width(column) + GAP).sum::<usize>() - GAP
    };
    // Bars repeat the numbers beside them, so they are the first thing to give up.
    if total(&columns.iter().collect_vec(), |column| column.least) > set.width() {
        let mut has_bars = (0..columns.len())
            .map(|j| table.rows.iter().any(|row| matches!(row[j], Entry::Bar(_))));
        columns.retain(|_| has_bars.next() == Some(false));
    }
    let Some((names, others)) = columns.split_first() else { return Vec::new() };
    let mut blocks = vec![vec![names]];
    for column in others {
        let last = blocks.len() - 1;
        if total(&blocks[last], |column| column.least) + GAP + column.least <= set.width() {
            blocks[last].push(column);
        } else if names.least + GAP + column.least <= set.width() {
            blocks.push(vec![names, column]);
        } else {
            blocks.push(vec![column]);
        }
    }
    blocks.iter().map(|columns| block(columns, set)).collect_vec().join(&Line::default())
}

fn column(table: &Table, j: usize, set: Typesetter) -> TextColumn {
    let entries = || table.rows.iter().map(|row| &row[j]);
    let written = |entry: &Entry| match entry {
        Entry::Text(text) => set.spelled(&plain(text, set.0.decimals)),
        Entry::Value(math) => set.spelled(&linear(math, set.0.decimals)),
        Entry::Wrong(math) => {
            set.spelled(&format!("{} {}", linear(math, set.0.decimals), Tone::Wrong.sign()))
        }
        Entry::Bar(fraction) => set.spelled(&bar(*fraction)),
    };
    let mut cells: Vec<String> = entries().map(written).collect_vec();
    let numeric = table.is_numeric(j);
    let has_a_point_to_align = |entry: &Entry| match entry {
        Entry::Value(math) => matches!(math, Math::Number(_) | Math::Operator(_)),
        _ => true,
    };
    if numeric && entries().all(has_a_point_to_align) {
        cells = align_decimals(&cells);
    }

    let heading = set.spelled(&table.headings[j]);
    let widest = cells.iter().map(|cell| width_of(cell)).max().unwrap_or(0);
    let heading_word = heading.split(' ').map(width_of).max().unwrap_or(0).min(NARROWEST_WORDS);
    let wraps = !numeric && entries().all(|entry| matches!(entry, Entry::Text(_)));
    let least = if wraps {
        widest.min(NARROWEST_WORDS).max(heading_word).min(set.width() / 3 + 2)
    } else {
        widest.max(heading_word.min(set.width() / 2))
    };
    let alignment = if numeric { CellAlignment::Right } else { CellAlignment::Left };
    TextColumn {
        width: widest.max(width_of(&heading)).max(1),
        least: least.max(1),
        heading,
        cells,
        alignment,
    }
}

fn bar(fraction: f64) -> String {
    let eighths = (fraction.clamp(0.0, 1.0) * LONGEST_BAR * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn block(columns: &[&TextColumn], set: Typesetter) -> Vec<Line> {
    let mut widths: Vec<usize> = columns.iter().map(|column| column.width).collect_vec();
    while widths.iter().map(|width| width + GAP).sum::<usize>() > set.width() + GAP {
        let roomiest =
            (0..widths.len()).filter(|&j| widths[j] > columns[j].least).max_by_key(|&j| widths[j]);
        let Some(j) = roomiest else { break };
        widths[j] = (widths[j] - 1).min(set.width().max(columns[j].least));
    }

    let rule = set.spelled("─");
    let mut table = comfy_table::Table::new();
    table.load_style(
        TableStyle::new()
            .header_separator(LineStyle::none().fill(rule.chars().next().unwrap_or('-'))),
    );
    if columns.iter().any(|column| !column.heading.is_empty()) {
        table.set_header(columns.iter().map(|column| &column.heading));
    }
    table.add_rows(
        (0..columns[0].cells.len()).map(|i| columns.iter().map(move |column| &column.cells[i])),
    );
    for (j, laid_out) in table.column_iter_mut().enumerate() {
        let gap = if j == 0 { 0 } else { GAP };
        laid_out.set_padding((gap as u16, 0)).set_cell_alignment(columns[j].alignment);
        laid_out.set_constraint(ColumnConstraint::Absolute(Width::Fixed((widths[j] + gap) as u16)));
    }

    // Colour goes on after the layout, since escape codes would upset the widths.
    let lines: Vec<String> = table.lines().collect_vec();
    let rule_at = table.header().and_then(|_| {
        lines.iter().position(|line| line.starts_with(&rule) && line.replace(&rule, "").is_empty())
    });
    let styled = |(i, line): (usize, &String)| match rule_at {
        Some(at) if i < at => Line::of(line, Style::Strong),
        Some(at) if i == at => Line::of(line, Style::Faint),
        _ if !line.contains(|c| style_of(c) != Style::Plain) => Line::of(line, Style::Plain),
        _ => line
            .split_inclusive(' ')
            .map(|word| Line::of(word, word.chars().next().map_or(Style::Plain, style_of)))
            .collect(),
    };
    lines.iter().enumerate().map(styled).collect_vec()
}

fn style_of(c: char) -> Style {
    match c {
        '✗' => Style::Bad,
        '█'..='▏' => Style::Accent,
        _ => Style::Plain,
    }
}
