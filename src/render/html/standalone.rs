//! One chart as a file of SVG. Word knows little CSS, so every element carries its own paint.

use super::markup::{escaped, tag};
use super::svg::{outline, side};
use crate::document::linear::plain;
use crate::document::plot::{Ink, Picture};
use crate::document::{Block, Document};
use crate::render::drawing::{
    self, Anchor, EM, FAINT, Item, LINE, Lettering, Size, Stroke, colour, text_width,
};

const MARGIN: f64 = 12.0;
/// Bold letters are this much wider than the estimate for plain ones.
const BOLD: f64 = 1.1;

/// The chart that opens the first document, or nothing.
pub fn standalone(documents: &[Document], decimals: usize) -> String {
    let Some(Block::Plot(plot)) = documents.first().and_then(|it| it.opening.first()) else {
        return String::new();
    };
    let Picture::Chart(chart) = &plot.picture else { return String::new() };
    let drawing = drawing::chart(chart, Size::PAGE);
    let [left, top, width, height] = drawing.view;
    let width = width.max(BOLD * text_width(&plot.title)) + 2.0 * MARGIN;
    let height = height + LINE + 3.0 * MARGIN;

    let title = Anchor::Middle.words(plot.title.to_string(), (width / 2.0, MARGIN + LINE / 2.0));
    let shift = format!("translate({:.1} {:.1})", MARGIN - left, 2.0 * MARGIN + LINE - top);
    let content = [
        tag("title", escaped(&plot.title)),
        tag("desc", escaped(&plain(&plot.description, decimals))),
        format!("<rect width=\"{width:.0}\" height=\"{height:.0}\" fill=\"#fff\"/>"),
        tag("g font-weight=\"bold\"", text(&title, Ink::Data)),
        tag(
            &format!("g transform=\"{shift}\""),
            drawing.items.iter().map(item).collect::<String>(),
        ),
    ];
    let opening = format!(
        "svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"Arial, Helvetica, sans-serif\" \
         font-size=\"{EM}\""
    );
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", tag(&opening, content.join("\n")))
}

fn item(item: &Item) -> String {
    match item {
        Item::Path(_, outlines) if outlines.is_empty() => String::new(),
        Item::Path(stroke, outlines) => {
            let outlines: String = outlines.iter().map(outline).collect();
            format!("<path {} d=\"{outlines}\"/>\n", paint(*stroke))
        }
        Item::Lettering(words) => text(words, Ink::Data),
        Item::Ticks(numbers) => numbers.iter().map(|it| text(it, Ink::Data)).collect(),
        // A label is centred on its place, and a pale patch keeps lines from striking it through.
        Item::Label(ink, words) => {
            let width = text_width(&words.text);
            let (x, y) = (words.at.0 - width / 2.0, words.at.1 - EM / 2.0);
            let area = format!("x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{EM}\"");
            format!("<rect {area} fill=\"#fff\" opacity=\"{FAINT}\"/>{}", text(words, *ink))
        }
        // Only heat maps have tiles.
        Item::Tile { .. } => String::new(),
    }
}

fn paint(stroke: Stroke) -> String {
    let hex = stroke.colour().hex;
    match stroke.line() {
        Some((width, dashes)) => format!(
            "fill=\"none\" stroke=\"{hex}\" stroke-width=\"{width}\" stroke-dasharray=\"{}\"",
            if dashes.is_empty() { "none" } else { dashes }
        ),
        None if matches!(stroke, Stroke::Faint(_)) => format!("fill=\"{hex}\" opacity=\"{FAINT}\""),
        None => format!("fill=\"{hex}\""),
    }
}

fn text(Lettering { text, at: (x, y), anchor }: &Lettering, ink: Ink) -> String {
    let opening = format!(
        "text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{}\" fill=\"{}\"",
        y + 0.35 * EM,
        side(*anchor),
        colour(ink).hex
    );
    tag(&opening, escaped(text)) + "\n"
}
