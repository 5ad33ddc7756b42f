//! Grey pictures in shaded characters, side by side over their captions.

use super::{Line, Style, Typesetter};
use crate::document::plot::Image;
use crate::lists::CollectVec;
use crate::render::Charset;

const GAP: usize = 2;
/// A character is about twice as tall as it is wide.
const TALLNESS: usize = 2;
/// Captions get at least this many columns, however small the picture.
const NARROWEST: usize = 16;

pub fn lines(images: &[Image], set: Typesetter) -> Vec<Line> {
    let widest = images.iter().map(|image| image.columns).max().unwrap_or(0);
    let width = widest.max(NARROWEST).min(set.width());
    let mut rows = Vec::new();
    for images in images.chunks((set.width() + GAP) / (width + GAP)) {
        let panels: Vec<Vec<Line>> =
            images.iter().map(|image| panel(image, width, set)).collect_vec();
        let across = |i: usize| -> Line {
            let part = |panel: &Vec<Line>| panel.get(i).cloned().unwrap_or_default();
            panels.iter().map(|panel| part(panel).padded(width + GAP)).collect()
        };
        rows.push((0..panels.iter().map(Vec::len).max().unwrap_or(0)).map(across).collect_vec());
    }
    <[Vec<Line>]>::join(&rows, &Line::default())
}

/// Each character stands for the mean of the pixels under it, and the lighter they are the fuller.
fn panel(image: &Image, width: usize, set: Typesetter) -> Vec<Line> {
    let shades = match set.0.charset {
        Charset::Ascii => [' ', '.', ':', '+', '#'],
        Charset::Unicode => [' ', '░', '▒', '▓', '█'],
    };
    let across = image.columns.div_ceil(width);
    let shade = |band: &[&[u8]], left: usize| {
        let pixels = || band.iter().flat_map(|row| row[left..].iter().take(across));
        let mean = pixels().map(|&grey| usize::from(grey)).sum::<usize>() / pixels().count();
        shades[mean * shades.len() / (usize::from(u8::MAX) + 1)]
    };
    let mut lines = Vec::new();
    for band in image.rows().collect_vec().chunks(across * TALLNESS) {
        let row: String = (0..image.columns).step_by(across).map(|j| shade(band, j)).collect();
        lines.push(Line::of(row, Style::Plain));
    }
    lines.extend(set.line(&image.name, Style::Strong).wrapped(width));
    lines.extend(set.words(&image.caption).wrapped(width));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::text;
    use crate::render::RenderOptions;

    fn drawn(columns: usize, width: usize) -> Vec<String> {
        let ramp = (0..2 * columns).map(|k| (k % columns) as f64 / (columns - 1) as f64);
        let image = Image::new("Ramp", text!("black to white"), columns, ramp);
        let set = Typesetter(RenderOptions { width, ..RenderOptions::default() });
        lines(&[image.clone(), image], set)
            .iter()
            .map(|line| line.text().trim_end().into())
            .collect()
    }

    #[test]
    fn pictures_stand_side_by_side_over_their_captions() {
        let expected = [
            " ░▒▓█              ░▒▓█",
            "Ramp              Ramp",
            "black to white    black to white",
        ];
        assert_eq!(drawn(5, 40), expected);
    }

    #[test]
    fn a_picture_wider_than_the_screen_is_shrunk_and_not_cut() {
        assert_eq!(drawn(40, 20)[0], "    ░░░░▒▒▒▒▓▓▓▓████");
    }
}
