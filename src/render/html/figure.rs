//! A plot under its title, with the controls that a script brings to life.

use serde_json::{Value, json};

use super::markup::{div, escaped, tag};
use super::mathml::words;
use super::png;
use super::svg::svg;
use crate::document::linear::plain;
use crate::document::plot::{Chart, Image, Picture, Slider, Stop, Turntable};
use crate::document::{Plot, Text};
use crate::render::drawing::{self, Drawing, Size};

const HINT: &str = "<p class=\"hint\" hidden>Drag the line to turn it.</p>";

pub fn figure(plot: &Plot, decimals: usize) -> String {
    let description = &plain(&plot.description, decimals);
    let title = tag("figcaption", escaped(&plot.title));
    let for_each_screen = |draw: &dyn Fn(Size) -> Drawing| {
        let drawings = div("wide", svg(&draw(Size::WIDE), description))
            + &div("narrow", svg(&draw(Size::NARROW), description));
        tag("figure class=\"chart\"", title.clone() + &drawings)
    };
    match &plot.picture {
        Picture::Chart(chart) => for_each_screen(&|size| drawing::chart(chart, size)),
        Picture::HeatMap { names, values } => {
            for_each_screen(&|size| drawing::heat_map(names, values, size))
        }
        Picture::Turntable(content) => turntable(content, title, description, decimals),
        Picture::Gallery(gallery) => {
            let panels: String = gallery.images.iter().map(|it| panel(it, decimals)).collect();
            let opening = format!("div role=\"group\" aria-label=\"{}\"", escaped(description));
            let stills = tag("figure class=\"gallery\"", title + &tag(&opening, panels));
            stills + &gallery.slider.as_ref().map_or(String::new(), |it| flipbook(it, decimals))
        }
    }
}

/// A chart alone, at one size for every screen.
pub fn small_chart(chart: &Chart, description: &Text, decimals: usize) -> String {
    svg(&drawing::chart(chart, Size::NARROW), &plain(description, decimals))
}

fn turntable(turntable: &Turntable, title: String, description: &str, decimals: usize) -> String {
    let [plane, curves] = turntable.at_rest();
    let pictures = [
        div("plane", svg(&drawing::chart(&plane, Size::NARROW), description)),
        div("curves wide", svg(&drawing::chart(&curves, Size::NARROW), description)),
        div("curves narrow", svg(&drawing::chart(&curves, Size::STRIP), description)),
    ];
    let stop = |stop: &Stop| {
        let [degrees, kept, lost] = [stop.degrees, stop.kept, stop.lost].map(short);
        json!([degrees, kept, lost, plain(&stop.caption, decimals)])
    };
    let points = turntable.plane.series.last().into_iter().flat_map(|series| &series.points);
    let data = json!({
        "stops": turntable.stops.iter().map(stop).collect::<Value>(),
        "points": points.map(|point| json!([short(point.x), short(point.y)])).collect::<Value>(),
    });

    let still = &turntable.stops[turntable.still];
    let balance = format!(
        "div class=\"balance\" style=\"--kept:{:.3}\"",
        still.kept / (still.kept + still.lost)
    );
    let controls = [
        tag("p class=\"reading\"", escaped(&plain(&still.caption, decimals))),
        tag(&balance, ""),
        slider("Turn the line", turntable.stops.len(), turntable.still),
    ];
    tag(
        &format!("figure class=\"turntable\" data-table=\"{}\"", escaped(&data.to_string())),
        title + HINT + &div("pair", pictures.concat()) + &controls.concat(),
    )
}

/// Precise enough to draw with.
fn short(value: f64) -> f64 {
    format!("{value:.4e}").parse().unwrap_or(value)
}

fn panel(image: &Image, decimals: usize) -> String {
    let name = escaped(&image.name);
    let picture = format!("<img alt=\"{name}\" src=\"{}\">", png::data_url(image));
    div("panel", picture + &tag("p", tag("b", name) + " " + &words(&image.caption, decimals)))
}

fn flipbook(Slider { label, beside, frames }: &Slider, decimals: usize) -> String {
    let pages: String = frames.iter().map(|frame| panel(frame, decimals)).collect();
    let pair = div("pair", panel(beside, decimals) + &div("frames", pages));
    let title = tag("figcaption", format!("{}: move the slider, and compare", escaped(label)));
    tag("figure class=\"flipbook\" hidden", title + &pair + &slider(label, frames.len(), 0))
}

fn slider(label: &str, stops: usize, start: usize) -> String {
    let last = stops.saturating_sub(1);
    let input = format!("<input type=\"range\" max=\"{last}\" value=\"{start}\">");
    tag("label hidden", tag("span", escaped(label)) + &input)
}
