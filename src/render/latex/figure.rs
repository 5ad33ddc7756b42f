//! Plots in LaTeX's own `picture`, with the lines drawn by PDF's operators.

use super::text::{escaped, words};
use crate::document::Plot;
use crate::document::plot::{Image, Picture};
use crate::lists::CollectVec;
use crate::render::drawing::{
    self, Anchor, Contour, Drawing, Item, Lettering, Position, Size, Stroke, colour, text_width,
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
            pair.chain([format!("\\par {caption}")]).collect_vec()
        }
        Picture::Gallery(gallery) => {
            gallery.images.iter().map(|it| panel(it, decimals)).collect_vec()
        }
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
        Item::Path(stroke, outlines) => {
            let mut colour = stroke.colour().name.to_string();
            if matches!(stroke, Stroke::Faint(_)) {
                colour += &format!("!{:.0}", 100.0 * drawing::FAINT);
            }
            let outlines = outlines.iter().map(outline).collect_vec().join("\n");
            match stroke.line() {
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
            placed(words, format!("\\clear{{{}}}{{{}}}", colour(*ink).name, escaped(&words.text)))
        }
        Item::Tile { ink, area: [x, y, width, height], opacity } => format!(
            "\\draw{{{}!{:.0}}}{{{} {width:.1} {height:.1} re f}}\n",
            colour(*ink).name,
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
        corners.iter().enumerate().map(step).collect_vec().join("\n")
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

/// An image in hexadecimal, over its caption.
fn panel(image: &Image, decimals: usize) -> String {
    let (columns, rows) = (image.columns, image.rows().len());
    let height = (IMAGE_WIDTH * rows as f64 / columns as f64).round();
    let line = |bytes: &[u8]| bytes.iter().map(|grey| format!("{grey:02x}")).collect::<String>();
    let greys: Vec<String> = image.greys.chunks(BYTES_TO_A_LINE).map(line).collect_vec();
    format!(
        "\\panel{{{IMAGE_WIDTH}}}{{{height}}}{{/W {columns} /H {rows}}}{{\n{}}}{{\\textbf{{{}}} {}}}",
        greys.join("\n"),
        escaped(&image.name),
        words(&image.caption, decimals)
    )
}
