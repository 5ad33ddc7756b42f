//! Plots in LaTeX's own `picture`, with the lines drawn by PDF's operators.

use super::text::{escaped, words};
use crate::document::Plot;
use crate::document::plot::{GROUP_INKS, Image, Ink, Picture};
use crate::render::drawing::{
    self, Anchor, Contour, Drawing, Item, Lettering, Position, Size, Stroke, text_width,
};

/// How far a Bézier curve's handles reach to make a quarter of a unit circle.
const HANDLE: f64 = 0.5523;
/// TeX reads only so long a line.
const BYTES_TO_A_LINE: usize = 48;
/// In pixels.
const IMAGE_WIDTH: f64 = 150.0;

pub fn figure(plot: &Plot, decimals: usize) -> String {
    let pictures: Vec<String> = match &plot.picture {
        Picture::Chart(chart) => vec![picture(&drawing::chart(chart, Size::WIDE))],
        Picture::HeatMap { names, values } => {
            vec![picture(&drawing::heat_map(names, values, Size::WIDE))]
        }
        Picture::Turntable(turntable) => {
            let charts = turntable.at_rest();
            let pair = charts.iter().map(|chart| picture(&drawing::chart(chart, Size::NARROW)));
            let caption = words(&turntable.stops[turntable.still].caption, decimals);
            pair.chain([format!("\\par {caption}")]).collect()
        }
        Picture::Gallery(gallery) => gallery.images.iter().map(|it| panel(it, decimals)).collect(),
    };
    let title = escaped(&plot.title);
    format!("\\begin{{plot}}{{{title}}}\n{}\n\\end{{plot}}", pictures.join("\\quad\n"))
}

/// Its origin is the drawing's, and its y runs up the page.
fn picture(drawing: &Drawing) -> String {
    let [left, top, width, height] = drawing.view;
    let items: String = drawing.items.iter().map(item).collect();
    format!(
        "\\begin{{drawing}}{{{width:.0}}}{{{height:.0}}}{{{left:.0}}}{{{:.0}}}\n{items}\
         \\end{{drawing}}",
        -top - height
    )
}

fn item(item: &Item) -> String {
    match item {
        Item::Path(_, outlines) if outlines.is_empty() => String::new(),
        Item::Path(pen, outlines) => {
            let (colour, stroke) = style(*pen);
            let outlines = outlines.iter().map(outline).collect::<Vec<_>>().join("\n");
            match stroke {
                Some((width, dash)) => {
                    format!("\\draw{{{colour}}}{{{width} w [{dash}] 0 d {outlines} S}}\n")
                }
                None => format!("\\draw{{{colour}}}{{{outlines} f}}\n"),
            }
        }
        Item::Lettering(words) => placed(words, escaped(&words.text)),
        Item::Ticks(numbers) => {
            let quiet =
                |it: &Lettering| placed(it, format!("\\color{{quiet}}{}", escaped(&it.text)));
            numbers.iter().map(quiet).collect()
        }
        Item::Label(ink, words) => {
            placed(words, format!("\\clear{{{}}}{{{}}}", colour(*ink), escaped(&words.text)))
        }
        Item::Tile { ink, area: [x, y, width, height], opacity } => format!(
            "\\draw{{{}!{:.0}}}{{{} {width:.1} {height:.1} re f}}\n",
            colour(*ink),
            100.0 * opacity,
            spot((*x, y + height))
        ),
    }
}

fn placed(Lettering { text, at: (x, y), anchor }: &Lettering, tex: String) -> String {
    if text.trim().is_empty() {
        return String::new();
    }
    let side = match anchor {
        Anchor::Start => "l",
        Anchor::Middle => "",
        Anchor::End => "r",
    };
    // Minus signs and letters beyond ASCII are wider here than on screen.
    let room = (text_width(text) + drawing::EM / 2.0).ceil();
    format!("\\words{{{x:.1}}}{{{:.1}}}{{{side}}}{{{room}}}{{{tex}}}\n", -y)
}

fn spot((x, y): Position) -> String {
    format!("{x:.1} {:.1}", -y)
}

fn outline(outline: &Contour) -> String {
    let through = |corners: &[Position]| {
        let step = |(k, &corner)| spot(corner) + if k == 0 { " m" } else { " l" };
        corners.iter().enumerate().map(step).collect::<Vec<_>>().join("\n")
    };
    match *outline {
        Contour::Segment(from, to) => format!("{} m {} l", spot(from), spot(to)),
        Contour::Polyline(ref corners) => through(corners),
        Contour::Polygon(ref corners) => through(corners).replace('\n', " ") + " h",
        Contour::Circle((x, y), r) => {
            let quarter = |(cos, sin): Position| {
                let turned = |(a, b): Position| {
                    spot((x + r * (a * cos - b * sin), y + r * (a * sin + b * cos)))
                };
                [(1.0, HANDLE), (HANDLE, 1.0), (0.0, 1.0)].map(turned).join(" ") + " c"
            };
            let quarters = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(quarter);
            format!("{} m {}", spot((x + r, y)), quarters.join(" "))
        }
    }
}

/// A pen's colour and, unless it fills, its width and dashes. They are those of `plot.css`.
fn style(pen: Stroke) -> (String, Option<(f64, &'static str)>) {
    let stroke = match pen {
        Stroke::Solid(_) | Stroke::Faint(_) => None,
        Stroke::Grid => Some((0.6, "")),
        Stroke::Zero => Some((0.8, "")),
        Stroke::Leader => Some((0.8, "1.5 1.5")),
        Stroke::Line(Ink::Wrong) | Stroke::Shaft(Ink::Wrong) => Some((3.0, "3 3")),
        Stroke::Line(Ink::Second | Ink::Lost) => Some((2.2, "7 4")),
        Stroke::Line(Ink::Guide) => Some((1.4, "1 3")),
        Stroke::Shaft(Ink::Guide) => Some((1.4, "")),
        Stroke::Line(_) | Stroke::Shaft(_) => Some((2.2, "")),
        Stroke::Tie(Ink::Lost) => Some((1.6, "")),
        Stroke::Tie(_) => Some((1.0, "2 3")),
    };
    let colour = match pen {
        Stroke::Grid => "rule".into(),
        Stroke::Zero | Stroke::Leader => "quiet".into(),
        Stroke::Faint(ink) => format!("{}!60", colour(ink)),
        Stroke::Line(ink) | Stroke::Shaft(ink) | Stroke::Tie(ink) | Stroke::Solid(ink) => {
            colour(ink).into()
        }
    };
    (colour, stroke)
}

fn colour(ink: Ink) -> &'static str {
    const GROUPS: [&str; GROUP_INKS] =
        ["first", "gold", "second", "caution", "slate", "wrong", "violet", "olive"];
    match ink {
        Ink::Data | Ink::Guide => "black",
        Ink::First => "first",
        Ink::Second => "second",
        Ink::Wrong | Ink::Lost => "wrong",
        Ink::Group(k) => GROUPS[k % GROUP_INKS],
    }
}

/// An image in hexadecimal, over its caption.
fn panel(image: &Image, decimals: usize) -> String {
    let (columns, rows) = (image.columns, image.rows().len());
    let height = (IMAGE_WIDTH * rows as f64 / columns as f64).round();
    let line = |bytes: &[u8]| bytes.iter().map(|grey| format!("{grey:02x}")).collect::<String>();
    let greys: Vec<String> = image.greys.chunks(BYTES_TO_A_LINE).map(line).collect();
    format!(
        "\\panel{{{IMAGE_WIDTH}}}{{{height}}}{{/W {columns} /H {rows}}}{{\n{}}}{{\\textbf{{{}}} {}}}",
        greys.join("\n"),
        escaped(&image.name),
        words(&image.caption, decimals)
    )
}
