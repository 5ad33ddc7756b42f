//! Plots as inline SVG. Colours and dashes come from `plot.css`, by the class of each ink.

use super::{escaped, tag};
use crate::document::Number;
use crate::document::plot::{Chart, GROUP_INKS, Ink, Mark, Point, Series};
use crate::render::frame::{Frame, Patch, place_label};
use crate::render::printable;
use crate::words::{counted, shortened};

/// The size of a chart's plotting area.
pub const WIDE: (f64, f64) = (560.0, 330.0);
pub const SQUARE: (f64, f64) = (300.0, 260.0);

/// The font size in `plot.css`, and the height of a line of it.
const EM: f64 = 15.0;
const LINE: f64 = 19.0;

type Spot = (f64, f64);

pub fn chart(chart: &Chart, description: &str, (width, height): (f64, f64)) -> String {
    let mut drawing = Drawing {
        frame: Frame::new(chart, width, height),
        markup: String::new(),
        taken: Vec::new(),
        labels: Vec::new(),
    };
    let left = drawing.axes(chart);
    chart.series.iter().for_each(|series| drawing.series(series));
    let unlabelled = drawing.labels();
    let bottom = drawing.legend(chart, unlabelled);

    // The script that turns an axis needs the origin and the scale.
    let (origin, unit) = (
        drawing.frame.place(0.0, 0.0),
        [width / drawing.frame.x.size(), height / drawing.frame.y.size()],
    );
    let geometry = format!(
        " data-frame=\"{:.2} {:.2} {:.5e} {:.5e} {width} {height}\"",
        origin.0, origin.1, unit[0], unit[1]
    );
    picture(
        [-left, -10.0, left + width + 24.0, bottom + 10.0],
        &geometry,
        description,
        &drawing.markup,
    )
}

pub fn heat_map(names: &[String], values: &[Vec<f64>], description: &str) -> String {
    let count = names.len() as f64;
    let (width, height) = ((480.0 / count).min(70.0), (340.0 / count).min(46.0));
    let largest =
        values.iter().flatten().fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
    let names: Vec<String> =
        names.iter().zip(1..).map(|(name, k)| format!("{} ({k})", shortened(name, 20))).collect();
    let mut markup = String::new();
    for (i, (name, row)) in names.iter().zip(values).enumerate() {
        let y = i as f64 * height;
        markup += &words(name, (-8.0, y + height / 2.0), "end");
        markup += &words(&(i + 1).to_string(), ((i as f64 + 0.5) * width, -12.0), "middle");
        for (j, &value) in row.iter().enumerate() {
            let (x, ink) = (j as f64 * width, if value < 0.0 { "wrong" } else { "first" });
            let strength = 0.04 + 0.56 * value.abs() / largest;
            markup += &format!(
                "<rect class=\"{ink} solid\" x=\"{x:.1}\" y=\"{y:.1}\" width=\"{:.1}\" \
                 height=\"{:.1}\" opacity=\"{strength:.2}\"/>",
                width - 2.0,
                height - 2.0
            );
            let written = Number::beside(value, largest).digits(2).plain();
            let sign = if value < 0.0 { "−" } else { "" };
            markup += &words(
                if text_width(&written) < width - 6.0 { &written } else { sign },
                (x + width / 2.0 - 1.0, y + height / 2.0),
                "middle",
            );
        }
    }
    let left = names.iter().map(|name| text_width(name)).fold(0.0, f64::max) + 12.0;
    picture([-left, -26.0, left + count * width, count * height + 26.0], "", description, &markup)
}

fn picture(
    [x, y, width, height]: [f64; 4],
    attributes: &str,
    description: &str,
    content: &str,
) -> String {
    let description = escaped(description);
    let opening = format!(
        "svg class=\"plot\" viewBox=\"{x:.0} {y:.0} {width:.0} {height:.0}\" role=\"img\" \
         aria-label=\"{description}\"{attributes}"
    );
    tag(&opening, tag("title", &description) + content)
}

/// An estimate, which the text is then held to, so that what is placed apart stays apart.
fn text_width(text: &str) -> f64 {
    let ems = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | '\'' | ' ' => 0.3,
        'f' | 'r' | 't' | '(' | ')' | '-' | '₀'..='₉' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '…' => 0.88,
        'A'..='Z' | '−' | '+' | '=' => 0.7,
        _ => 0.58 * console::measure_text_width(c.encode_utf8(&mut [0; 4])) as f64,
    };
    EM * printable(text).chars().map(ems).sum::<f64>()
}

/// Text centred on the height of `(x, y)`.
fn words(text: &str, (x, y): Spot, anchor: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let fit = format!("textLength=\"{:.0}\" lengthAdjust=\"spacingAndGlyphs\"", text_width(text));
    tag(
        &format!("text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\" {fit}", y + 0.35 * EM),
        escaped(text),
    )
}

fn path(class: &str, outline: &str) -> String {
    format!("<path class=\"{class}\" d=\"{outline}\"/>")
}

fn segment(from: Spot, to: Spot) -> String {
    format!("M{:.1} {:.1}L{:.1} {:.1}", from.0, from.1, to.0, to.1)
}

fn class(ink: Ink) -> String {
    match ink {
        Ink::Data => "data".into(),
        Ink::First => "first".into(),
        Ink::Second => "second".into(),
        Ink::Wrong => "wrong".into(),
        Ink::Lost => "lost".into(),
        Ink::Guide => "guide".into(),
        Ink::Group(k) => format!("group{}", k % GROUP_INKS),
    }
}

/// A dot of radius `r`. Each ink has its own shape: a polygon or a star, by corners and turn.
fn dot(ink: Ink, (x, y): Spot, r: f64) -> String {
    const SHAPES: [(usize, f64, f64); GROUP_INKS] = [
        (0, 0.0, 1.0),
        (3, 0.0, 1.0),
        (4, 0.5, 1.0),
        (4, 0.0, 1.0),
        (3, 0.5, 1.0),
        (8, 1.0, 0.3),
        (8, 0.0, 0.3),
        (10, 0.0, 0.45),
    ];
    let shape = match ink {
        Ink::Data | Ink::Guide => 0,
        Ink::Second | Ink::Lost => 2,
        Ink::First => 3,
        Ink::Wrong => 5,
        Ink::Group(k) => k % GROUP_INKS,
    };
    let (corners, turn, inner) = SHAPES[shape];
    if corners == 0 {
        return format!("M{:.1} {y:.1}a{r} {r} 0 1 0 0-.1z", x - r);
    }
    let corner = |k: usize| {
        let (sin, cos) = ((k as f64 + turn) * std::f64::consts::TAU / corners as f64).sin_cos();
        let reach = r * if inner == 1.0 {
            1.3
        } else if k.is_multiple_of(2) {
            1.8
        } else {
            1.8 * inner
        };
        format!("{:.1} {:.1} ", x + reach * sin, y - reach * cos)
    };
    format!("M{}z", (0..corners).map(corner).collect::<String>())
}

fn arrowhead(from: Spot, to: Spot) -> String {
    let heading = (to.1 - from.1).atan2(to.0 - from.0);
    let barb =
        |side: f64| (to.0 - 12.0 * (heading + side).cos(), to.1 - 12.0 * (heading + side).sin());
    segment(barb(0.38), to) + &format!("L{:.1} {:.1}z", barb(-0.38).0, barb(-0.38).1)
}

struct Drawing {
    frame: Frame,
    markup: String,
    /// What labels must keep clear of.
    taken: Vec<Patch>,
    labels: Vec<(Spot, String, Ink)>,
}

impl Drawing {
    /// Draws the grid and the axes' names. Gives the room that they take on the left.
    fn axes(&mut self, chart: &Chart) -> f64 {
        let Frame { width, height, x, y } = self.frame;
        let mut widest: f64 = 0.0;
        for (value, label) in self.frame.x_ticks(chart, (width / 62.0) as usize) {
            let at = self.frame.place(value, y.low).0;
            self.markup += &path(
                if value == 0.0 { "zero" } else { "grid" },
                &segment((at, 0.0), (at, height)),
            );
            self.markup += &words(&label, (at, height + 14.0), "middle");
        }
        for (value, label) in y.ticks(6, 0.0) {
            let at = self.frame.place(x.low, value).1;
            self.markup +=
                &path(if value == 0.0 { "zero" } else { "grid" }, &segment((0.0, at), (width, at)));
            self.markup += &words(&label, (-7.0, at), "end");
            widest = widest.max(text_width(&label));
        }
        self.markup += &path("zero", &format!("M0 0V{height}H{width}"));
        self.markup +=
            &words(&shortened(&chart.x_label, 32), (width / 2.0, height + 36.0), "middle");
        self.markup += &tag(
            "g transform=\"rotate(-90)\"",
            words(&shortened(&chart.y_label, 30), (-height / 2.0, -widest - 22.0), "middle"),
        );
        widest + 34.0
    }

    fn series(&mut self, series: &Series) {
        let (frame, origin) = (&self.frame, self.frame.place(0.0, 0.0));
        let end = |point: &Point| {
            if series.mark == Mark::Axes {
                frame.edge(point.x, point.y)
            } else {
                frame.place(point.x, point.y)
            }
        };
        let ends: Vec<Spot> = series.points.iter().map(end).collect();
        let strokes: Vec<(Spot, Spot)> = match series.mark {
            Mark::Curve => ends.windows(2).map(|pair| (pair[0], pair[1])).collect(),
            Mark::Ties => ends.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect(),
            Mark::Arrows => ends.iter().map(|&end| (origin, end)).collect(),
            Mark::Axes => series
                .points
                .iter()
                .zip(&ends)
                .map(|(point, &end)| (frame.edge(-point.x, -point.y), end))
                .collect(),
            Mark::Dots | Mark::Bars => Vec::new(),
        };
        let radius = if ends.len() > 200 {
            2.2
        } else if ends.len() > 30 {
            3.5
        } else {
            5.0
        };
        let bar = |(point, top): (&Point, &Spot)| {
            let half = frame.place(point.x + 0.32, 0.0).0 - top.0;
            format!("M{:.1} {:.1}V{:.1}h{:.1}V{1:.1}z", top.0 - half, origin.1, top.1, 2.0 * half)
        };
        let solids: String = match series.mark {
            Mark::Dots => ends.iter().map(|&end| dot(series.ink, end, radius)).collect(),
            Mark::Arrows => ends.iter().map(|&end| arrowhead(origin, end)).collect(),
            Mark::Bars => series.points.iter().zip(&ends).map(bar).collect(),
            _ => String::new(),
        };
        let outline: String = match (series.mark, ends.first()) {
            (Mark::Curve, Some(_)) => format!(
                "M{}",
                ends.iter().map(|end| format!("{:.1} {:.1} ", end.0, end.1)).collect::<String>()
            ),
            _ => strokes.iter().map(|&(from, to)| segment(from, to)).collect(),
        };
        let kind = match series.mark {
            Mark::Ties => "tie",
            Mark::Arrows if series.ink != Ink::Wrong => "stroke unbroken",
            _ => "stroke",
        };
        for (kind, outline) in
            [(kind, outline), ("solid", solids)].iter().filter(|(_, outline)| !outline.is_empty())
        {
            self.markup += &path(&format!("{} {kind}", class(series.ink)), outline);
        }

        if matches!(series.mark, Mark::Dots | Mark::Arrows) && ends.len() <= 60 {
            self.taken.extend(ends.iter().map(|&end| Patch::around(end, 11.0, 11.0)));
        }
        for (from, to) in strokes.into_iter().filter(|_| series.mark != Mark::Ties) {
            let steps = ((to.0 - from.0).hypot(to.1 - from.1) / 8.0).ceil().clamp(1.0, 100.0);
            let along = |k: usize| {
                (
                    from.0 + (to.0 - from.0) * k as f64 / steps,
                    from.1 + (to.1 - from.1) * k as f64 / steps,
                )
            };
            self.taken.extend((0..steps as usize).map(|k| Patch::around(along(k), 2.0, 2.0)));
        }
        let labelled = series.points.iter().zip(ends).filter_map(|(point, end)| {
            Some((end, shortened(point.label.as_ref()?, 24), series.ink))
        });
        self.labels.extend(labelled);
    }

    /// Places each label clear of all else. Gives the number for which there was no room.
    fn labels(&mut self) -> usize {
        let mut unplaced = 0;
        for (anchor, label, ink) in std::mem::take(&mut self.labels) {
            let Some(patch) =
                place_label(&self.frame, anchor, (text_width(&label) + 4.0, LINE), &self.taken)
            else {
                unplaced += 1;
                continue;
            };
            let near = patch.nearest(anchor);
            if (near.0 - anchor.0).hypot(near.1 - anchor.1) > 14.0 {
                self.markup += &path("leader", &segment(anchor, near));
            }
            let text = words(&label, (patch.x + patch.width / 2.0, patch.y + LINE / 2.0), "middle");
            self.markup += &tag(&format!("g class=\"label {}\"", class(ink)), text);
            self.taken.push(patch);
        }
        unplaced
    }

    /// Gives the height of the whole picture.
    fn legend(&mut self, chart: &Chart, unlabelled: usize) -> f64 {
        let (mut x, mut y) = (f64::INFINITY, self.frame.height + 40.0);
        let mut room_for = |width: f64| {
            if x + width > self.frame.width {
                (x, y) = (0.0, y + LINE + 3.0);
            }
            x += width + 20.0;
            (x - width - 20.0, y)
        };
        let mut markup = String::new();
        for series in chart.series.iter().filter(|series| !series.name.is_empty()) {
            let name = shortened(&series.name, 40);
            let (x, y) = room_for(30.0 + text_width(&name));
            let (kind, sample) = match series.mark {
                Mark::Dots => ("solid", dot(series.ink, (x + 16.0, y), 5.0)),
                Mark::Bars => ("solid", format!("M{:.1} {:.1}h12v12h-12z", x + 10.0, y - 6.0)),
                Mark::Ties => ("tie", segment((x, y), (x + 24.0, y))),
                Mark::Arrows if series.ink != Ink::Wrong => {
                    ("stroke unbroken", segment((x, y), (x + 24.0, y)))
                }
                _ => ("stroke", segment((x, y), (x + 24.0, y))),
            };
            markup += &(path(&format!("{} {kind}", class(series.ink)), &sample)
                + &words(&name, (x + 30.0, y), "start"));
        }
        if unlabelled > 0 {
            let note = format!("no room for {}", counted(unlabelled, "label"));
            markup += &words(&note, room_for(text_width(&note)), "start");
        }
        self.markup += &markup;
        y + 14.0
    }
}
