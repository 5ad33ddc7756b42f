//! Charts on a grid of characters.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::line::width_of;
use super::{Line, Style, Typesetter};
use crate::document::plot::{Chart, GROUP_INKS, Ink, Mark, Point, Series};
use crate::render::Charset;
use crate::render::frame::Frame;
use crate::words::shortened;

const ROWS: usize = 13;
const MOST_COLUMNS: usize = 66;
const FEWEST_COLUMNS: usize = 20;
const ROOM_FOR_LABELS: f64 = 24.0;
const LONGEST_LABEL: usize = 22;
const LONGEST_IN_THE_LEGEND: usize = 40;
/// Of the distance from one bar to the next.
const BAR_WIDTH: f64 = 0.5;
/// A character is about twice as tall as it is wide.
const TALLNESS: f64 = 2.0;

/// Gives `None` if there is no room for a picture.
pub fn lines(chart: &Chart, set: Typesetter) -> Option<Vec<Line>> {
    let columns =
        set.width().checked_sub(10).filter(|&room| room >= FEWEST_COLUMNS)?.min(MOST_COLUMNS);
    let chart = &mut chart.clone();
    chart.shorten_labels(&|label| shortened(label, LONGEST_LABEL));
    chart.shorten_legend(&|name| shortened(name, LONGEST_IN_THE_LEGEND));
    let height = ROWS as f64 * TALLNESS;
    let columns = columns.min((Frame::natural_width(chart, height) + ROOM_FOR_LABELS) as usize);
    let frame = Frame::new(chart, columns as f64, height);
    let mut canvas =
        Canvas { frame, set, cells: vec![vec![None; columns]; ROWS], labels: BTreeMap::new() };
    canvas.draw_zero_lines();
    chart.series.iter().for_each(|series| canvas.draw(series));
    let keys = canvas.write_labels();

    let named = chart.series.iter().filter(|series| !series.name.is_empty());
    let legend = named
        .map(|series| canvas.glyph(series) + set.line(&format!(" {}", series.name), Style::Plain));
    let mut lines = canvas.with_axes(chart);
    lines.extend(flow(legend.chain(keys), set.width()));
    Some(lines)
}

/// Lines that cross in one ink are told apart by the slant of their strokes.
fn slanted(x: f64, y: f64) -> Line {
    let stroke = match y.atan2(x).to_degrees().rem_euclid(180.0) {
        ..12.0 | 168.0.. => "-",
        ..50.0 => ",",
        ..80.0 => "/",
        ..100.0 => "|",
        ..130.0 => "\\",
        _ => "`",
    };
    Line::of(stroke, Style::Accent)
}

/// Entries side by side, as many to a line as fit.
fn flow(entries: impl Iterator<Item = Line>, width: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.width() + 3 + entry.width() <= width => {
                *line = line.clone() + Line::spaces(3) + entry
            }
            _ => lines.extend(entry.wrapped(width)),
        }
    }
    lines
}

#[derive(Clone)]
struct Character {
    content: Rc<Line>,
    /// Whether a label may be written over it.
    yields: bool,
}

struct Canvas {
    frame: Frame,
    set: Typesetter,
    cells: Vec<Vec<Option<Character>>>,
    /// The labels waiting at each row and column.
    labels: BTreeMap<(usize, usize), Vec<String>>,
}

impl Canvas {
    fn glyph(&self, series: &Series) -> Line {
        const GROUPS: [(&str, &str); GROUP_INKS] = [
            ("●", "o"),
            ("+", "+"),
            ("▲", "^"),
            ("□", "#"),
            ("×", "x"),
            ("◆", "@"),
            ("○", "%"),
            ("▽", "v"),
        ];
        let (unicode, ascii) = match (series.mark, series.ink) {
            (Mark::Bars, _) => ("█", "#"),
            (_, Ink::Group(k)) => GROUPS[k % GROUP_INKS],
            (Mark::Dots, Ink::Wrong) => ("✗", "X"),
            (Mark::Dots, Ink::First) => ("◆", "@"),
            (Mark::Dots | Mark::Arrows, Ink::Second) | (Mark::Dots, Ink::Lost) => ("○", "+"),
            (Mark::Dots, _) => ("●", "o"),
            (Mark::Arrows, Ink::First | Ink::Guide) => ("◇", "*"),
            (_, Ink::Wrong) => ("×", "x"),
            (Mark::Curve, Ink::Guide) => ("┄", "="),
            (_, Ink::Lost) => ("∘", "~"),
            (_, Ink::First) => ("•", "*"),
            _ => ("·", "."),
        };
        let style = match series.ink {
            Ink::Wrong => Style::Bad,
            Ink::First => Style::Accent,
            Ink::Second | Ink::Lost => Style::Good,
            Ink::Guide => Style::Strong,
            Ink::Data => Style::Plain,
            Ink::Group(k) => [Style::Plain, Style::Accent, Style::Good][k % 3],
        };
        Line::of(if self.set.0.charset == Charset::Ascii { ascii } else { unicode }, style)
    }

    fn spot(&self, (x, y): (f64, f64)) -> (usize, usize) {
        (((y / TALLNESS) as usize).min(ROWS - 1), (x as usize).min(self.cells[0].len() - 1))
    }

    fn put(&mut self, (row, column): (usize, usize), cell: Character) {
        self.cells[row][column] = Some(cell);
    }

    fn stroke(&mut self, from: (f64, f64), to: (f64, f64), content: &Line) {
        let (first, last, content) = (self.spot(from), self.spot(to), Rc::new(content.clone()));
        let steps = first.0.abs_diff(last.0).max(first.1.abs_diff(last.1)).max(1);
        for along in (0..=steps).map(|step| step as f64 / steps as f64) {
            let spot =
                self.spot((from.0 + along * (to.0 - from.0), from.1 + along * (to.1 - from.1)));
            if self.cells[spot.0][spot.1].as_ref().is_none_or(|cell| cell.yields) {
                self.put(spot, Character { content: content.clone(), yields: true });
            }
        }
    }

    fn draw_zero_lines(&mut self) {
        let (x, y) = self.frame.place(0.0, 0.0);
        let set = self.set;
        let faint = |glyph: &str| set.line(glyph, Style::Faint);
        let crosses =
            [self.frame.x, self.frame.y].map(|extent| extent.low < 0.0 && extent.high > 0.0);
        if crosses[1] {
            self.stroke((0.0, y), (self.frame.width, y), &faint("─"));
        }
        if crosses == [true, true] {
            self.stroke((x, 0.0), (x, self.frame.height), &faint("│"));
            self.stroke((x, y), (x, y), &faint("┼"));
        }
    }

    /// The top of a bar is drawn in eighths of a row, so that small bars can be told apart.
    fn bar(&mut self, x: f64, y: f64) {
        let blocks = match self.set.0.charset {
            Charset::Ascii => ["_", "_", "_", "=", "=", "=", "#", "#"],
            Charset::Unicode => ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"],
        };
        let [left, right] = [x - BAR_WIDTH / 2.0, x + BAR_WIDTH / 2.0]
            .map(|side| self.spot(self.frame.place(side, 0.0)).1);
        let eighths = (y / self.frame.y.size() * (ROWS * blocks.len()) as f64).round() as usize;
        for (row, below) in (0..ROWS).rev().zip((0..eighths).step_by(blocks.len())) {
            let block = Line::of(blocks[(eighths - below).min(blocks.len()) - 1], Style::Accent);
            self.cells[row][left..=right]
                .fill(Some(Character { content: block.into(), yields: true }));
        }
    }

    fn draw(&mut self, series: &Series) {
        let glyph = self.glyph(series);
        let faint =
            Line::of(if self.set.0.charset == Charset::Ascii { "." } else { "·" }, Style::Faint);
        let mut previous = None;
        for &Point { x, y, ref label } in &series.points {
            let mut end = self.frame.place(x, y);
            match series.mark {
                Mark::Ties if !series.name.is_empty() => match previous.take() {
                    Some(start) => self.stroke(start, end, &glyph),
                    None => previous = Some(end),
                },
                Mark::Dots | Mark::Ties | Mark::Room => {}
                Mark::Curve => self.stroke(previous.replace(end).unwrap_or(end), end, &glyph),
                // Many shafts would hide each other's tips, so they are drawn faintly.
                Mark::Arrows if series.points.len() > 1 => {
                    self.stroke(self.frame.place(0.0, 0.0), end, &faint)
                }
                Mark::Arrows => self.stroke(self.frame.place(0.0, 0.0), end, &glyph),
                Mark::Axes => {
                    end = self.frame.edge(x, y);
                    let glyph = if series.points.len() > 1 { slanted(x, y) } else { glyph.clone() };
                    self.stroke(self.frame.edge(-x, -y), end, &glyph);
                }
                Mark::Bars => self.bar(x, y),
            }
            if series.mark == Mark::Dots || (series.mark == Mark::Arrows && label.is_some()) {
                self.put(
                    self.spot(end),
                    Character { content: glyph.clone().into(), yields: false },
                );
            }
            if let Some(label) = label {
                self.labels.entry(self.spot(end)).or_default().push(label.to_string());
            }
        }
    }

    /// Writes each label beside its point if there is room. A point with no room becomes a letter,
    /// and the entries that explain the letters are returned.
    fn write_labels(&mut self) -> Vec<Line> {
        let mut letters = ('a'..='z').chain('A'..='Z');
        let mut keys = Vec::new();
        let columns = self.cells[0].len();
        for ((row, column), names) in std::mem::take(&mut self.labels) {
            let label = self.set.line(&names.join(", "), Style::Plain);
            let width = label.width();
            let is_free =
                |cells: &[Option<Character>]| cells.iter().flatten().all(|cell| cell.yields);
            // Two clear cells on the far side keep a label from seeming to name the next point.
            let right = (column + 2 + width <= columns
                && is_free(&self.cells[row][column + 1..columns.min(column + width + 4)]))
            .then_some(column + 1);
            let left = column
                .checked_sub(width + 1)
                .filter(|&start| is_free(&self.cells[row][start.saturating_sub(2)..column]));
            let fixed = |content: Line| Some(Character { content: content.into(), yields: false });
            if let Some(start) = right.or(left) {
                self.cells[row][start..=start + width].fill(fixed(Line::default()));
                self.cells[row][start] = fixed(if start > column {
                    Line::spaces(1) + label
                } else {
                    label + Line::spaces(1)
                });
            } else if width == 1 {
                self.cells[row][column] = fixed(label);
            } else if let Some(letter) = letters.next() {
                self.cells[row][column] = fixed(Line::of(letter, Style::Strong));
                keys.push(Line::of(format!("{letter} "), Style::Strong) + label);
            }
        }
        keys
    }

    fn with_axes(&self, chart: &Chart) -> Vec<Line> {
        let (set, columns) = (self.set, self.cells[0].len());
        let mut row_labels = vec![String::new(); ROWS];
        for (value, label) in self.frame.y.ticks(5, 0.0) {
            row_labels[self.spot(self.frame.place(self.frame.x.low, value)).0] =
                set.spelled(&label);
        }
        let margin = row_labels.iter().map(|label| width_of(label)).max().unwrap_or(0);
        let mut lines = vec![
            Line::spaces(margin) + set.line(&shortened(&chart.y_label, columns), Style::Plain),
        ];
        for (label, row) in row_labels.iter().zip(&self.cells) {
            let axis = set.line(if label.is_empty() { "│" } else { "┤" }, Style::Faint);
            let mut line = Line::of(format!("{label:>margin$}"), Style::Plain) + axis;
            for cell in row {
                match cell {
                    Some(cell) => {
                        cell.content.0.iter().for_each(|(text, style)| line.push(text, *style))
                    }
                    None => line.push(" ", Style::Plain),
                }
            }
            lines.push(line);
        }

        let (mut rule, mut numbers) = (vec!["─"; columns], Line::default());
        for (value, label) in self.frame.x_ticks(chart, columns / 7) {
            let (column, label) = (
                self.spot(self.frame.place(value, self.frame.y.low)).1,
                set.line(&label, Style::Plain),
            );
            let start = (margin + 1 + column).saturating_sub(label.width() / 2);
            if start > numbers.width() && start + label.width() <= set.width() {
                rule[column] = "┬";
                numbers = numbers.padded(start) + label;
            }
        }
        lines.push(Line::spaces(margin) + set.line(&format!("└{}", rule.concat()), Style::Faint));
        let name = set.line(&shortened(&chart.x_label, columns / 2), Style::Plain);
        let flush_right = (margin + 1 + columns).saturating_sub(name.width());
        if numbers.width() + 2 + name.width() <= set.width() {
            lines.push((numbers + Line::spaces(2)).padded(flush_right) + name)
        } else {
            lines.extend([numbers, Line::spaces(flush_right) + name])
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::plot::Scale;
    use crate::render::RenderOptions;

    #[test]
    fn small_bars_differ_and_a_negligible_one_is_not_drawn() {
        let shares = [100.0, 6.89, 2.46, 0.04].into_iter().zip(1..);
        let bars = shares.map(|(share, k)| Point::at(f64::from(k), share));
        let chart = Chart::new(
            "",
            "",
            Scale::Counting,
            vec![Series::new("", Mark::Bars, Ink::First, bars)],
        );
        let mut foot: Vec<char> = lines(&chart, Typesetter(RenderOptions::default())).unwrap()
            [ROWS]
            .text()
            .chars()
            .collect();
        foot.retain(|c| ('▁'..='█').contains(c));
        foot.dedup();
        assert_eq!(foot, ['█', '▇', '▂']);
    }
}
