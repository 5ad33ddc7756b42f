//! A plot under its title, with the controls that a script brings to life.

use serde_json::{Value, json};

use super::{escaped, png, svg, tag};
use crate::document::Plot;
use crate::document::plot::{Gallery, Image, Picture, Slider, Turntable};
use crate::render::plain;

pub fn figure(plot: &Plot, decimals: usize) -> String {
    let description = plain(&plot.description, decimals);
    let caption = tag("figcaption", escaped(&plot.title));
    match &plot.picture {
        Picture::Chart(chart) => {
            tag("figure", caption + &svg::chart(chart, &description, svg::WIDE))
        }
        Picture::HeatMap { names, values } => {
            tag("figure", caption + &svg::heat_map(names, values, &description))
        }
        Picture::Turntable(content) => turntable(content, caption, &description, decimals),
        Picture::Gallery(content) => {
            tag("figure class=\"gallery\"", caption + &gallery(content, decimals))
        }
    }
}

fn turntable(turntable: &Turntable, caption: String, description: &str, decimals: usize) -> String {
    let pictures = turntable.at_rest().map(|chart| svg::chart(&chart, description, svg::SQUARE));
    let stops = turntable.stops.iter();
    let stops: Value = stops
        .map(|it| json!([it.degrees, it.kept, it.lost, plain(&it.caption, decimals)]))
        .collect();
    let slider = slider("Turn the line", turntable.stops.len(), turntable.still);
    tag(
        &format!("figure class=\"turntable\" data-stops=\"{}\"", escaped(&stops.to_string())),
        caption + &tag("div", pictures.concat()) + &slider,
    )
}

fn gallery(gallery: &Gallery, decimals: usize) -> String {
    let panel = |image: &Image| {
        let words =
            tag("b", escaped(&image.name)) + " " + &escaped(&plain(&image.caption, decimals));
        let source = png::data_url(image);
        let picture = format!("<img alt=\"{}\" src=\"{source}\">", escaped(&image.name));
        tag("div", picture + &tag("p", words))
    };
    let moving = gallery.slider.iter().map(|Slider { label, beside, frames }| {
        let panels: String = [beside].into_iter().chain(frames).map(panel).collect();
        tag("div class=\"frames\" hidden", panels) + &slider(label, frames.len(), 0)
    });
    tag("div", gallery.images.iter().map(panel).collect::<String>()) + &moving.collect::<String>()
}

fn slider(label: &str, stops: usize, start: usize) -> String {
    let input = format!("<input type=\"range\" max=\"{}\" value=\"{start}\">", stops.max(1) - 1);
    tag("label hidden", escaped(label) + &input + &tag("output", ""))
}
