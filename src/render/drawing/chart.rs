//! A chart: its axes, series, labels and legend.

use super::canvas::Anchor::{End, Middle, Start};
use super::canvas::{Contour, Drawing, Item, LINE, Position, Size, Stroke, fitted, text_width};
use super::marks::{Placed, SAMPLE_WIDTH, sample};
use super::naming::Naming;
use crate::document::plot::{Chart, Mark, Scale};
use crate::lists::CollectVec;
use crate::render::frame::Frame;
use crate::words::{counted, told_apart};

const GAP: f64 = 6.0;
/// Room for the name of the y axis, and for half of the last number on the x axis.
const TOP: f64 = LINE + 2.0 * GAP;
const RIGHT: f64 = 16.0;
const LEAST_Y_TICK_GAP: f64 = 34.0;
const MOST_X_TICKS: usize = 9;
/// An equal scale may leave the sides of a chart empty. This much is kept, for labels.
const ROOM_FOR_LABELS: f64 = 130.0;
/// However little a chart needs, its legend needs about this.
const NARROWEST: f64 = 430.0;

pub fn chart(chart: &Chart, size: Size) -> Drawing {
    let frame = frame(chart, size);
    let left = left_margin(&frame);
    let chart = &mut chart.clone();
    chart.shorten_legend(&|name| fitted(name, frame.width));
    let placed: Vec<Placed> = chart.series.iter().map(|it| Placed::new(it, &frame)).collect_vec();
    let dots = chart.series.iter().filter(|series| series.mark == Mark::Dots);
    let crowd = dots.map(|series| series.points.len()).sum();
    let mut items = axes(chart, &frame, left);
    items.extend(placed.iter().flat_map(|series| series.paths(&frame, crowd)));
    let naming = Naming::of(&placed, &frame, crowd);
    let (legend, bottom) = legend(chart, &naming, &frame, left);
    items.extend(naming.items.into_iter().chain(legend));
    let view = [-left, -TOP, left + frame.width + RIGHT, TOP + bottom];
    Drawing { view, items, frame: Some(frame) }
}

fn frame(chart: &Chart, Size { width, height }: Size) -> Frame {
    let needed = Frame::natural_width(chart, height) + ROOM_FOR_LABELS;
    let whole = width.min(needed.max(NARROWEST));
    let left = left_margin(&Frame::new(chart, whole, height));
    Frame::new(chart, (whole - left - RIGHT).round(), height)
}

fn left_margin(frame: &Frame) -> f64 {
    y_ticks(frame).iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max) + 2.0 * GAP
}

fn y_ticks(frame: &Frame) -> Vec<(f64, String)> {
    frame.y.ticks((frame.height / LEAST_Y_TICK_GAP) as usize, 0.0)
}

/// As many as can stand apart.
fn x_ticks(chart: &Chart, frame: &Frame) -> Vec<(f64, String)> {
    let stand_apart = |ticks: &Vec<(f64, String)>| {
        ticks.windows(2).all(|pair| {
            let room = (pair[1].0 - pair[0].0) / frame.x.size() * frame.width;
            room >= text_width(&pair[0].1).max(text_width(&pair[1].1)) + 3.0 * GAP
        })
    };
    (1..=MOST_X_TICKS)
        .rev()
        .map(|most| frame.x_ticks(chart, most))
        .find(stand_apart)
        .unwrap_or_default()
}

fn axes(chart: &Chart, frame: &Frame, left: f64) -> Vec<Item> {
    let &Frame { width, height, x, y } = frame;
    let rule = |value: f64, from: Position, to: Position| {
        Item::Path(
            if value == 0.0 { Stroke::Zero } else { Stroke::Grid },
            vec![Contour::Segment(from, to)],
        )
    };
    let border = Contour::Polyline(vec![(0.0, 0.0), (0.0, height), (width, height)]);
    let (mut items, mut numbers) = (vec![Item::Path(Stroke::Zero, vec![border])], Vec::new());
    for (value, label) in x_ticks(chart, frame) {
        let at = frame.place(value, y.low).0;
        if chart.scale != Scale::Counting {
            items.push(rule(value, (at, 0.0), (at, height)));
        }
        if at + text_width(&label) / 2.0 <= width + RIGHT && text_width(&label) / 2.0 <= at + left {
            numbers.push(Middle.words(label, (at, height + LINE)));
        }
    }
    for (value, label) in y_ticks(frame) {
        let at = frame.place(x.low, value).1;
        items.push(rule(value, (0.0, at), (width, at)));
        numbers.push(End.words(label, (-GAP, at)));
    }
    items.extend([
        Item::Ticks(numbers),
        Item::Lettering(
            Middle.words(fitted(&chart.x_label, width), (width / 2.0, height + 2.0 * LINE)),
        ),
        Item::Lettering(Start.words(fitted(&chart.y_label, width), (GAP - left, -LINE))),
    ]);
    items
}

/// Gives the legend, and where it ends below the top of the plotting area.
fn legend(chart: &Chart, naming: &Naming, frame: &Frame, left: f64) -> (Vec<Item>, f64) {
    let (start, end) = (GAP - left, frame.width + RIGHT);
    let (mut x, mut y) = (f64::INFINITY, frame.height + 2.0 * LINE);
    let mut items = Vec::new();
    for series in chart.series.iter().filter(|series| !series.name.is_empty()) {
        let name = series.name.to_string();
        let width = SAMPLE_WIDTH + GAP + text_width(&name);
        if x + width > end {
            (x, y) = (start, y + LINE + GAP / 2.0);
        }
        items.extend(sample(series, (x, y)));
        items.push(Item::Lettering(Start.words(name, (x + SAMPLE_WIDTH + GAP, y))));
        x += width + 2.0 * GAP;
    }
    let names: Vec<String> = naming.keys.iter().map(|(_, name)| name.clone()).collect_vec();
    let names = told_apart(&names, &|name| fitted(name, end - start - text_width("m: ")));
    let mut keys = Vec::new();
    for ((letter, _), name) in naming.keys.iter().zip(names) {
        keys.push(format!("{letter}: {name}"));
    }
    if naming.unplaced > 0 {
        keys.push(format!("no room for {}", counted(naming.unplaced, "label")));
    }
    x = f64::INFINITY;
    for key in keys {
        let width = text_width(&key);
        if x + width > end {
            (x, y) = (start, y + LINE);
        }
        items.push(Item::Lettering(Start.words(key, (x, y))));
        x += width + 3.0 * GAP;
    }
    (items, y + LINE / 2.0 + GAP)
}
