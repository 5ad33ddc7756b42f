//! A drawing as inline SVG. Colours and dashes come from `plot.css`, by the class of each ink.

use super::markup::{escaped, tag};
use crate::document::plot::{GROUP_INKS, Ink};
use crate::render::drawing::{
    Anchor, Contour, Drawing, EM, Item, Lettering, Position, Stroke, text_width,
};
use crate::render::frame::Frame;

pub fn svg(drawing: &Drawing, description: &str) -> String {
    let [x, y, width, height] = drawing.view;
    // The style sheet sizes a picture by its words.
    let ems = width / EM;
    let opening = format!(
        "svg class=\"plot\" viewBox=\"{x:.0} {y:.0} {width:.0} {height:.0}\" role=\"img\" \
         aria-label=\"{}\" style=\"--ems:{ems:.1}\"{}",
        escaped(description),
        drawing.frame.as_ref().map_or(String::new(), geometry)
    );
    tag(&opening, drawing.items.iter().map(item).collect::<String>())
}

/// The script that turns a line needs the origin, the scale and the size.
fn geometry(frame: &Frame) -> String {
    let (Frame { width, height, x, y }, (x0, y0)) = (frame, frame.place(0.0, 0.0));
    let [across, up] = [width / x.size(), height / y.size()];
    format!(" data-frame=\"{x0:.2} {y0:.2} {across:.5e} {up:.5e} {width:.0} {height:.0}\"")
}

fn item(item: &Item) -> String {
    match item {
        Item::Path(_, outlines) if outlines.is_empty() => String::new(),
        Item::Path(stroke, outlines) => {
            let outlines: String = outlines.iter().map(outline).collect();
            format!("<path class=\"{}\" d=\"{outlines}\"/>", classes(*stroke))
        }
        Item::Lettering(words) => text(words),
        Item::Ticks(numbers) => {
            tag("g class=\"ticks\"", numbers.iter().map(text).collect::<String>())
        }
        Item::Label(ink, words) => tag(&format!("g class=\"label {}\"", class(*ink)), text(words)),
        Item::Tile { ink, area: [x, y, width, height], opacity } => format!(
            "<rect class=\"{} solid\" x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" \
             height=\"{height:.1}\" opacity=\"{opacity:.2}\"/>",
            class(*ink)
        ),
    }
}

pub fn outline(outline: &Contour) -> String {
    let through = |corners: &[Position]| {
        corners.iter().fold("M".to_string(), |path, (x, y)| path + &format!("{x:.1} {y:.1} "))
    };
    match outline {
        Contour::Segment(from, to) => {
            format!("M{:.1} {:.1}L{:.1} {:.1}", from.0, from.1, to.0, to.1)
        }
        Contour::Polyline(corners) => through(corners),
        Contour::Polygon(corners) => through(corners) + "z",
        Contour::Circle((x, y), r) => format!("M{:.1} {y:.1}a{r} {r} 0 1 0 0-.1z", x - r),
    }
}

/// The text is held to its estimated width, so that what was placed apart stays apart.
fn text(Lettering { text, at: (x, y), anchor }: &Lettering) -> String {
    if text.is_empty() {
        return String::new();
    }
    let anchor = side(*anchor);
    let fit = format!("textLength=\"{:.0}\" lengthAdjust=\"spacingAndGlyphs\"", text_width(text));
    tag(
        &format!("text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\" {fit}", y + 0.35 * EM),
        escaped(text),
    )
}

pub fn side(anchor: Anchor) -> &'static str {
    match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    }
}

fn classes(stroke: Stroke) -> String {
    match stroke {
        Stroke::Grid => "grid".into(),
        Stroke::Zero => "zero".into(),
        Stroke::Leader => "leader".into(),
        Stroke::Line(ink) => class(ink) + " stroke",
        Stroke::Shaft(ink) => class(ink) + " shaft",
        Stroke::Tie(ink) => class(ink) + " tie",
        Stroke::Solid(ink) => class(ink) + " solid",
        Stroke::Faint(ink) => class(ink) + " solid crowd",
    }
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
