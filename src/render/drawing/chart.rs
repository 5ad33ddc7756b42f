//! A chart: its axes, series, labels and legend.

use super::canvas::Anchor::{End, Middle, Start};
use super::canvas::{Contour, Drawing, Item, LINE, Position, Size, Stroke, fitted, text_width};
use super::labels::LabelLayout;
use super::marks::{Placed, SAMPLE_WIDTH, sample};
use crate::document::plot::{Chart, Mark, Scale};
use crate::render::frame::Frame;
use crate::words::counted;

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
/// Among more dots than this, a label does better to cover one than to stray from its own.
const FEW_DOTS: usize = 30;
/// Of the plotting area, the most that labels may cover.
const MOST_LABELLED: f64 = 0.2;
/// Of the plotting area's width.
const LONGEST_LABEL: f64 = 0.48;

pub fn chart(chart: &Chart, size: Size) -> Drawing {
    let frame = frame(chart, size);
    let left = left_margin(&frame);
    let (chart, keys) = &lettered(chart, &frame);
    let placed: Vec<Placed> = chart.series.iter().map(|it| Placed::new(it, &frame)).collect();
    let dots = chart.series.iter().filter(|series| series.mark == Mark::Dots);
    let crowd = dots.map(|series| series.points.len()).sum();
    let mut items = axes(chart, &frame, left);
    items.extend(placed.iter().flat_map(|series| series.paths(&frame, crowd)));
    let (labels, unplaced) = labels(&placed, &frame, crowd);
    let (legend, bottom) = legend(chart, keys, unplaced, &frame, left);
    items.extend(labels.into_iter().chain(legend));
    let view = [-left, -TOP, left + frame.width + RIGHT, TOP + bottom];
    Drawing { view, items, frame: Some(frame) }
}

fn frame(chart: &Chart, Size { width, height }: Size) -> Frame {
    let needed = Frame::natural_width(chart, height) + ROOM_FOR_LABELS;
    let whole = width.min(needed.max(NARROWEST));
    let left = left_margin(&Frame::new(chart, whole, height));
    Frame::new(chart, (whole - left - RIGHT).round(), height)
}

/// The chart with letters for as many series' labels as it takes to leave the marks in view, and
/// the keys that explain the letters.
fn lettered(chart: &Chart, frame: &Frame) -> (Chart, Vec<String>) {
    let is_crowded = |chart: &Chart| {
        let points = chart.series.iter().flat_map(|series| &series.points);
        let labels = points.filter_map(|point| point.label.as_ref());
        let width: f64 = labels.map(|it| text_width(it).min(LONGEST_LABEL * frame.width)).sum();
        width * LINE > MOST_LABELLED * frame.width * frame.height
    };
    let (mut chart, mut keys, mut letters) = (chart.clone(), Vec::new(), 'a'..='z');
    for k in (0..chart.series.len()).rev() {
        if !is_crowded(&chart) {
            break;
        }
        let labels = chart.series[k].points.iter_mut().filter_map(|point| point.label.as_mut());
        for (label, letter) in labels.zip(&mut letters) {
            keys.push(format!("{letter}: {label}"));
            *label = letter.to_string().into();
        }
    }
    (chart, keys)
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

/// Gives the labels, and the number for which there was no room. Later series choose first.
fn labels(placed: &[Placed], frame: &Frame, crowd: usize) -> (Vec<Item>, usize) {
    let mut layout = LabelLayout::new(frame.width, frame.height);
    for Placed { series, ends, strokes } in placed {
        for (point, &end) in series.points.iter().zip(ends) {
            match series.mark {
                Mark::Dots if crowd > FEW_DOTS && point.label.is_none() => layout.add_speck(end),
                Mark::Dots | Mark::Arrows => layout.add_dot(end),
                _ => {}
            }
        }
        strokes.iter().for_each(|&(from, to)| layout.add_line(from, to));
    }
    let (mut leaders, mut texts, mut unplaced) = (Vec::new(), Vec::new(), 0);
    for Placed { series, ends, .. } in placed.iter().rev() {
        for (point, &anchor) in series.points.iter().zip(ends) {
            let Some(label) = &point.label else { continue };
            let label = fitted(label, LONGEST_LABEL * frame.width);
            let Some(patch) = layout.place(anchor, text_width(&label) + GAP) else {
                unplaced += 1;
                continue;
            };
            leaders.extend(patch.leader(anchor).map(|end| Contour::Segment(anchor, end)));
            texts.push(Item::Label(series.ink, Middle.words(label, patch.centre)));
        }
    }
    ([Item::Path(Stroke::Leader, leaders)].into_iter().chain(texts).collect(), unplaced)
}

/// Gives the legend, and where it ends below the top of the plotting area.
fn legend(
    chart: &Chart,
    keys: &[String],
    unplaced: usize,
    frame: &Frame,
    left: f64,
) -> (Vec<Item>, f64) {
    let (start, end) = (GAP - left, frame.width + RIGHT);
    let (mut x, mut y) = (f64::INFINITY, frame.height + 2.0 * LINE);
    let mut items = Vec::new();
    for series in chart.series.iter().filter(|series| !series.name.is_empty()) {
        let name = fitted(&series.name, frame.width);
        let width = SAMPLE_WIDTH + GAP + text_width(&name);
        if x + width > end {
            (x, y) = (start, y + LINE + GAP / 2.0);
        }
        items.extend(sample(series, (x, y)));
        items.push(Item::Lettering(Start.words(name, (x + SAMPLE_WIDTH + GAP, y))));
        x += width + 2.0 * GAP;
    }
    let note = (unplaced > 0).then(|| format!("no room for {}", counted(unplaced, "label")));
    let column = (end - start) / 2.0;
    for (k, key) in keys.iter().chain(&note).enumerate() {
        y += if k % 2 == 0 { LINE } else { 0.0 };
        let at = (start + (k % 2) as f64 * column, y);
        items.push(Item::Lettering(Start.words(fitted(key, column - GAP), at)));
    }
    (items, y + LINE / 2.0 + GAP)
}
