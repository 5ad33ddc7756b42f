//! Equations in two dimensions: real brackets, stacked fractions, and line breaks that never
//! fall inside a number.

use std::mem::take;

use super::line::{align_decimals, width_of};
use super::{Line, Style, Typesetter};
use crate::document::Math;
use crate::document::linear::{is_closed_up, linear, on_one_line, spelling, superscript};
use crate::document::math::Operator;
use crate::lists::CollectVec;

/// How far a continued equation is indented.
const HANG: usize = 2;

/// A rectangle of text. Neighbours are lined up on their baselines.
#[derive(Clone, Default)]
struct Tile {
    lines: Vec<Line>,
    baseline: usize,
}

/// A part of an equation that stays in one piece.
struct Piece {
    tile: Tile,
    /// It needs a line to itself, as a block of a wide matrix does.
    alone: bool,
}

pub fn lines(math: &Math, set: Typesetter) -> Vec<Line> {
    let whole = tile(math, set);
    if whole.width() <= set.width() {
        return whole.lines;
    }
    let mut rows: Vec<Piece> = Vec::new();
    for piece in broken_up(math, set.narrowed(HANG)) {
        match rows.last_mut() {
            Some(row)
                if !row.alone
                    && !piece.alone
                    && row.tile.width() + piece.tile.width() <= set.width() =>
            {
                row.tile = take(&mut row.tile).beside(&piece.tile);
            }
            Some(_) => rows.push(Piece {
                tile: Tile::of(Line::spaces(HANG)).beside(&piece.tile.trimmed()),
                ..piece
            }),
            None => rows.push(piece),
        }
    }
    let is_tall = rows.iter().any(|row| row.tile.lines.len() > 1);
    let spaced = rows
        .into_iter()
        .flat_map(|row| is_tall.then(Line::default).into_iter().chain(row.tile.lines));
    spaced.skip(usize::from(is_tall)).collect_vec()
}

/// Breaks an equation up no more finely than the width requires.
fn pieces(math: &Math, set: Typesetter) -> Vec<Piece> {
    let whole = tile(math, set);
    if whole.width() <= set.width() {
        vec![Piece { tile: whole, alone: false }]
    } else {
        broken_up(math, set)
    }
}

fn broken_up(math: &Math, set: Typesetter) -> Vec<Piece> {
    let word = |text: &str| Tile::of(set.line(text, Style::Plain));
    let enclosed = |open: &str, inside: &Math, close: &str| {
        let mut pieces = prefixed(word(open), pieces(inside, set.narrowed(width_of(open) + 1)));
        pieces
            .last_mut()
            .into_iter()
            .for_each(|last| last.tile = take(&mut last.tile).beside(&word(close)));
        pieces
    };
    match math {
        Math::Row(_, items) => {
            let mut broken: Vec<Piece> = Vec::new();
            let mut operator = Tile::default();
            for (i, item) in items.iter().enumerate() {
                match (item, broken.last_mut()) {
                    (Math::Operator(Operator::Comma), Some(last)) => {
                        (last.tile, operator) =
                            (take(&mut last.tile).beside(&word(",")), word(" "));
                    }
                    (Math::Operator(kind), _) if !matches!(kind, Operator::Dots) => {
                        operator = if is_closed_up(items, i) {
                            Tile::default()
                        } else {
                            word(&spelling(*kind))
                        };
                    }
                    _ => {
                        let room = set.narrowed(operator.trimmed().width());
                        broken.extend(prefixed(take(&mut operator), pieces(item, room)));
                    }
                }
            }
            broken
        }
        Math::Brackets(inside) => enclosed("(", inside, ")"),
        Math::Root(inside) => enclosed(&set.spelled("√("), inside, ")"),
        Math::Power(base, exponent) if matches!(**base, Math::Brackets(_)) => {
            enclosed("", base, &superscript(*exponent))
        }
        Math::Fraction(top, bottom) => pieces(&on_one_line(top, bottom), set),
        Math::Grid(rows) => column_blocks(rows, set),
        _ => vec![Piece { tile: tile(math, set), alone: false }],
    }
}

fn prefixed(prefix: Tile, mut pieces: Vec<Piece>) -> Vec<Piece> {
    match pieces.first_mut() {
        Some(first) if !first.alone => first.tile = prefix.beside(&first.tile),
        _ if prefix.trimmed().width() > 0 => pieces.insert(0, Piece { tile: prefix, alone: false }),
        _ => {}
    }
    pieces
}

fn tile(math: &Math, set: Typesetter) -> Tile {
    match math {
        _ if !math.is_tall() => Tile::of(flat(math, set)),
        Math::Row(_, items) => {
            let shown = items.iter().enumerate().filter(|(i, _)| !is_closed_up(items, *i));
            shown.fold(Tile::default(), |row, (_, item)| row.beside(&tile(item, set)))
        }
        Math::Fraction(top, bottom) => {
            let [top, bottom] = [top, bottom].map(|part| flat(part, set));
            let width = top.width().max(bottom.width());
            let centred =
                |line: Line| (Line::spaces((width - line.width()) / 2) + line).padded(width);
            Tile {
                lines: vec![
                    centred(top),
                    set.line(&"─".repeat(width), Style::Plain),
                    centred(bottom),
                ],
                baseline: 1,
            }
        }
        Math::Grid(rows) => bracketed(&columns(rows, set), set),
        Math::Brackets(inside) => {
            let side = |glyphs: [&str; 3]| Tile {
                lines: glyphs.map(|glyph| set.line(glyph, Style::Plain)).into(),
                baseline: 1,
            };
            side(["⎛", "⎜", "⎝"]).beside(&tile(inside, set)).beside(&side(["⎞", "⎟", "⎠"]))
        }
        Math::Power(base, exponent) => {
            let raised = vec![set.line(&superscript(*exponent), Style::Plain), Line::default()];
            tile(base, set).beside(&Tile { lines: raised, baseline: 1 })
        }
        _ => Tile::of(flat(math, set)),
    }
}

fn flat(math: &Math, set: Typesetter) -> Line {
    set.line(
        &linear(math, set.0.decimals),
        if matches!(math, Math::Marked(_)) { Style::Accent } else { Style::Plain },
    )
}

/// Each column of a matrix, with its cells padded to one width.
fn columns(rows: &[Vec<Math>], set: Typesetter) -> Vec<Vec<Line>> {
    let column = |j: usize| {
        let cells: Vec<Line> = rows.iter().map(|row| flat(&row[j], set)).collect_vec();
        let texts: Vec<String> = cells.iter().map(Line::text).collect_vec();
        let is_number =
            |math: &Math| matches!(math, Math::Number(_) | Math::Operator(_) | Math::Marked(_));
        let texts =
            if rows.iter().all(|row| is_number(&row[j])) { align_decimals(&texts) } else { texts };
        let width = texts.iter().map(|text| width_of(text)).max().unwrap_or(0);
        let pad = |(text, cell): (String, &Line)| {
            Line::spaces(width - width_of(&text)) + Line::of(text, cell.0[0].1)
        };
        texts.into_iter().zip(&cells).map(pad).collect_vec()
    };
    (0..rows.first().map_or(0, Vec::len)).map(column).collect_vec()
}

fn bracketed(columns: &[Vec<Line>], set: Typesetter) -> Tile {
    let height = columns.first().map_or(0, Vec::len);
    let row = |i: usize| {
        let [open, close] = match i {
            _ if height == 1 => ["[ ", " ]"],
            0 => ["⎡ ", " ⎤"],
            _ if i + 1 == height => ["⎣ ", " ⎦"],
            _ => ["⎢ ", " ⎥"],
        };
        let cells = columns.iter().flat_map(|column| [Line::spaces(2), column[i].clone()]).skip(1);
        set.line(open, Style::Plain) + cells.collect() + set.line(close, Style::Plain)
    };
    Tile { lines: (0..height).map(row).collect_vec(), baseline: height.saturating_sub(1) / 2 }
}

/// A wide matrix as blocks of whole columns, each under a caption.
fn column_blocks(rows: &[Vec<Math>], set: Typesetter) -> Vec<Piece> {
    let columns = columns(rows, set);
    let mut blocks = Vec::new();
    let mut start = 0;
    // Where columns were left out, counting the ones shown would misnumber them.
    let has_gap = rows[0].contains(&Math::Operator(Operator::Dots));
    while start < columns.len() {
        let mut used = 2;
        let fits = |column: &&Vec<Line>| {
            used += column[0].width() + 2;
            used <= set.width()
        };
        let end = start + columns[start..].iter().take_while(fits).count().max(1);
        let caption = if has_gap {
            if start == 0 { "first columns" } else { "continued" }.into()
        } else if end == start + 1 {
            format!("column {end}")
        } else {
            format!("columns {}–{end}", start + 1)
        };
        let mut tile = bracketed(&columns[start..end], set);
        tile.lines.insert(0, set.line(&caption, Style::Faint));
        blocks.push(Piece { tile, alone: true });
        start = end;
    }
    blocks
}

impl Tile {
    fn of(line: Line) -> Self {
        Self { lines: vec![line], baseline: 0 }
    }

    fn width(&self) -> usize {
        self.lines.iter().map(Line::width).max().unwrap_or(0)
    }

    fn beside(mut self, right: &Self) -> Self {
        let (width, baseline) = (self.width(), self.baseline.max(right.baseline));
        self.lines.splice(..0, vec![Line::default(); baseline - self.baseline]);
        let top = baseline - right.baseline;
        self.lines.resize(self.lines.len().max(top + right.lines.len()), Line::default());
        for (line, added) in self.lines[top..].iter_mut().zip(&right.lines) {
            *line = std::mem::take(line).padded(width) + added.clone();
        }
        Self { baseline, ..self }
    }

    /// Without the spaces that all its lines start with.
    fn trimmed(&self) -> Self {
        let indent = |line: &Line| line.text().chars().take_while(|&c| c == ' ').count();
        let shared = self.lines.iter().map(indent).min().unwrap_or(0);
        let trim = |line: &Line| {
            let mut left = shared;
            let runs = line.0.iter().map(|(text, style)| {
                let taken = left.min(text.len());
                left -= taken;
                (text[taken..].to_string(), *style)
            });
            Line(runs.collect_vec())
        };
        Self { lines: self.lines.iter().map(trim).collect_vec(), baseline: self.baseline }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::math::{grid, symbol};
    use crate::render::RenderOptions;

    fn set(math: &Math, width: usize) -> Vec<String> {
        let lines = lines(math, Typesetter(RenderOptions { width, ..RenderOptions::default() }));
        lines.iter().map(|line| line.text().trim_end().to_string()).collect()
    }

    #[test]
    fn a_fraction_is_stacked_on_the_baseline() {
        let math = symbol("m").equals((Math::from(1.0) + 2.0) / 3.0);
        assert_eq!(set(&math, 80), ["    1 + 2", "m = ─────", "      3"]);
    }

    #[test]
    fn a_wide_matrix_breaks_between_columns() {
        let math = grid(2, 3, |i, j| Math::from(0.25 - (i * j) as f64));
        let expected = [
            "columns 1–2",
            "⎡ 0.2500   0.2500 ⎤",
            "⎣ 0.2500  −0.7500 ⎦",
            "",
            "  column 3",
            "  ⎡  0.2500 ⎤",
            "  ⎣ −1.7500 ⎦",
        ];
        assert_eq!(set(&math, 24), expected);
    }
}
