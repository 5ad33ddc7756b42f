//! The elements that every plot is made of.

use crate::render::html::markup::{escaped, tag};
use crate::render::printable;

/// The font size in `plot.css`, and the height of a line of it.
pub const EM: f64 = 14.0;
pub const LINE: f64 = 18.0;

pub type Spot = (f64, f64);

/// A picture's words grow and shrink with it, so a phone needs a drawing of its own.
#[derive(Clone, Copy)]
pub struct Size {
    /// The most that the picture takes, with its words.
    pub(super) width: f64,
    /// Of the plotting area alone.
    pub(super) height: f64,
}

impl Size {
    pub const WIDE: Self = Self { width: 560.0, height: 270.0 };
    pub const NARROW: Self = Self { width: 330.0, height: 235.0 };
    /// For a second chart on a phone's screen.
    pub const STRIP: Self = Self { width: 330.0, height: 105.0 };
}

pub fn picture(
    [x, y, width, height]: [f64; 4],
    attributes: &str,
    description: &str,
    content: &str,
) -> String {
    // The style sheet sizes a picture by its words.
    let ems = width / EM;
    let opening = format!(
        "svg class=\"plot\" viewBox=\"{x:.0} {y:.0} {width:.0} {height:.0}\" role=\"img\" \
         aria-label=\"{}\" style=\"--ems:{ems:.1}\"{attributes}",
        escaped(description)
    );
    tag(&opening, content)
}

/// An estimate, which the text is then held to, so that what is placed apart stays apart.
pub fn text_width(text: &str) -> f64 {
    let ems = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | '\'' | ' ' => 0.3,
        'f' | 'r' | 't' | '(' | ')' | '-' | '₀'..='₉' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '…' => 0.88,
        'A'..='Z' | '−' | '+' | '=' | '×' => 0.7,
        _ => 0.58 * console::measure_text_width(c.encode_utf8(&mut [0; 4])) as f64,
    };
    EM * printable(text).chars().map(ems).sum::<f64>()
}

/// As much of the text as fits. Names often differ only at their ends, so the middle goes.
pub fn fitted(text: &str, width: f64) -> String {
    if text_width(text) <= width {
        return text.into();
    }
    let letters: Vec<char> = text.chars().collect();
    let keeping = |count: usize| -> String {
        let (head, tail) = (&letters[..count.div_ceil(2)], &letters[letters.len() - count / 2..]);
        head.iter().chain(&['…']).chain(tail).collect()
    };
    let most = letters.len().min(width as usize);
    (0..most).map(keeping).take_while(|short| text_width(short) <= width).last().unwrap_or_default()
}

/// Text centred on the height of `(x, y)`.
pub fn words(text: &str, (x, y): Spot, anchor: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let fit = format!("textLength=\"{:.0}\" lengthAdjust=\"spacingAndGlyphs\"", text_width(text));
    tag(
        &format!("text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\" {fit}", y + 0.35 * EM),
        escaped(text),
    )
}

pub fn path(class: &str, outline: &str) -> String {
    if outline.is_empty() {
        return String::new();
    }
    format!("<path class=\"{class}\" d=\"{outline}\"/>")
}

pub fn segment(from: Spot, to: Spot) -> String {
    format!("M{:.1} {:.1}L{:.1} {:.1}", from.0, from.1, to.0, to.1)
}

pub fn distance(from: Spot, to: Spot) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortened_name_keeps_both_ends() {
        assert_eq!(fitted("concave_points_worst", 100.0), "conca…worst");
        assert_eq!(fitted("area", 100.0), "area");
    }
}
