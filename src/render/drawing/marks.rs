//! A series as paths, and its sample in a legend.

use std::f64::consts::TAU;

use super::canvas::{Contour, Item, Position, Stroke, distance};
use crate::document::plot::{GROUP_INKS, Ink, Mark, Point, Series};
use crate::lists::CollectVec;
use crate::render::frame::Frame;

/// The room that a legend gives to a sample.
pub const SAMPLE_WIDTH: f64 = 22.0;
const RADIUS: f64 = 4.5;
/// Dots shrink as they multiply: past this many, they have this radius.
const CROWDED: [(usize, f64); 2] = [(200, 2.0), (30, 3.2)];
const ARROWHEAD: f64 = 11.0;
/// The angle between a barb and its shaft, in radians.
const BARB: f64 = 0.38;
/// Of the distance from one bar to the next.
const BAR_WIDTH: f64 = 0.64;

/// A series in its place on the page.
pub struct Placed<'a> {
    pub series: &'a Series,
    /// Where each point is drawn, and its label belongs.
    pub ends: Vec<Position>,
    pub strokes: Vec<(Position, Position)>,
}

impl<'a> Placed<'a> {
    pub fn new(series: &'a Series, frame: &Frame) -> Self {
        let end = |point: &Point| match series.mark {
            Mark::Axes => frame.edge(point.x, point.y),
            _ => frame.place(point.x, point.y),
        };
        let start = |point: &Point| match series.mark {
            Mark::Axes => frame.edge(-point.x, -point.y),
            Mark::Bars => frame.place(point.x, 0.0),
            _ => frame.place(0.0, 0.0),
        };
        let ends: Vec<Position> = series.points.iter().map(end).collect_vec();
        let strokes = match series.mark {
            Mark::Curve => ends.windows(2).map(|pair| (pair[0], pair[1])).collect_vec(),
            Mark::Ties => ends.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect_vec(),
            Mark::Arrows | Mark::Axes | Mark::Bars => {
                series.points.iter().map(start).zip(ends.iter().copied()).collect_vec()
            }
            Mark::Dots | Mark::Room => Vec::new(),
        };
        Self { series, ends, strokes }
    }

    /// `crowd` is the number of dots in the whole chart.
    pub fn paths(&self, frame: &Frame, crowd: usize) -> Vec<Item> {
        let (series, strokes) = (self.series, self.strokes.iter().copied());
        let radius = CROWDED.iter().find(|(count, _)| crowd > *count).map_or(RADIUS, |it| it.1);
        // A few dots among many are the ones to find.
        let radius = if series.points.len() <= 2 { RADIUS } else { radius };
        let bar_width = BAR_WIDTH * frame.width / frame.x.size();
        let lines = match series.mark {
            Mark::Bars => Vec::new(),
            Mark::Curve if !self.ends.is_empty() => vec![Contour::Polyline(self.ends.clone())],
            _ => strokes.clone().map(|(from, to)| Contour::Segment(from, to)).collect_vec(),
        };
        let solids = match series.mark {
            Mark::Dots => self.ends.iter().map(|&end| dot(series.ink, end, radius)).collect_vec(),
            Mark::Arrows => strokes.map(|(from, to)| arrowhead(from, to)).collect_vec(),
            Mark::Bars => strokes.map(|(foot, top)| bar(foot, top, bar_width)).collect_vec(),
            _ => Vec::new(),
        };
        if series.mark == Mark::Dots && crowd > CROWDED[0].0 {
            return vec![Item::Path(Stroke::Faint(series.ink), solids)];
        }
        inked(series, lines, solids)
    }
}

/// What a series looks like, drawn rightwards from `(x, y)`.
pub fn sample(series: &Series, (x, y): Position) -> Vec<Item> {
    let (middle, end) = (x + SAMPLE_WIDTH / 2.0, (x + SAMPLE_WIDTH, y));
    let line = vec![Contour::Segment((x, y), end)];
    match series.mark {
        Mark::Dots => inked(series, vec![], vec![dot(series.ink, (middle, y), RADIUS)]),
        Mark::Bars => inked(series, vec![], vec![bar((middle, y + 6.0), (middle, y - 6.0), 12.0)]),
        Mark::Arrows => inked(series, line, vec![arrowhead((x, y), end)]),
        _ => inked(series, line, vec![]),
    }
}

fn inked(series: &Series, lines: Vec<Contour>, solids: Vec<Contour>) -> Vec<Item> {
    let stroke = match series.mark {
        Mark::Ties => Stroke::Tie,
        Mark::Arrows => Stroke::Shaft,
        _ => Stroke::Line,
    };
    vec![Item::Path(stroke(series.ink), lines), Item::Path(Stroke::Solid(series.ink), solids)]
}

#[derive(Clone, Copy)]
enum Glyph {
    Circle,
    /// By its corners, and the part of a corner by which it is turned from pointing up.
    Polygon(usize, f64),
    /// The same, by its rays.
    Star(usize, f64),
}

/// A dot of radius `r`. Each ink has its own shape, so that none relies on colour.
fn dot(ink: Ink, (x, y): Position, r: f64) -> Contour {
    const SQUARE: Glyph = Glyph::Polygon(4, 0.5);
    const DIAMOND: Glyph = Glyph::Polygon(4, 0.0);
    const CROSS: Glyph = Glyph::Star(4, 0.5);
    const GROUPS: [Glyph; GROUP_INKS] = [
        Glyph::Circle,
        Glyph::Polygon(3, 0.0),
        SQUARE,
        DIAMOND,
        Glyph::Polygon(3, 0.5),
        CROSS,
        Glyph::Star(4, 0.0),
        Glyph::Star(5, 0.0),
    ];
    let shape = match ink {
        Ink::Data | Ink::Guide => Glyph::Circle,
        Ink::Second | Ink::Lost => SQUARE,
        Ink::First => DIAMOND,
        Ink::Wrong => CROSS,
        Ink::Group(k) => GROUPS[k % GROUP_INKS],
    };
    // How far corners reach, in turn, for the shapes to look as heavy as the circle.
    let (count, turn, reaches): (usize, f64, &[f64]) = match shape {
        Glyph::Circle => return Contour::Circle((x, y), r),
        Glyph::Polygon(corners, turn) => (corners, turn, &[1.3]),
        Glyph::Star(rays, turn) => (2 * rays, 2.0 * turn, &[1.8, 0.6]),
    };
    let corner = |k: usize| {
        let (sin, cos) = ((k as f64 + turn) * TAU / count as f64).sin_cos();
        let reach = r * reaches[k % reaches.len()];
        (x + reach * sin, y - reach * cos)
    };
    Contour::Polygon((0..count).map(corner).collect_vec())
}

fn arrowhead(from: Position, to: Position) -> Contour {
    let (heading, size) = ((to.1 - from.1).atan2(to.0 - from.0), ARROWHEAD.min(distance(from, to)));
    let barb = |angle: f64| (to.0 - size * angle.cos(), to.1 - size * angle.sin());
    Contour::Polygon(vec![barb(heading + BARB), to, barb(heading - BARB)])
}

fn bar(foot: Position, top: Position, width: f64) -> Contour {
    let (left, right) = (foot.0 - width / 2.0, foot.0 + width / 2.0);
    Contour::Polygon(vec![(left, foot.1), (left, top.1), (right, top.1), (right, foot.1)])
}
