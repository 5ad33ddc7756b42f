//! The elements that every plot is made of.

use crate::document::plot::Ink;
use crate::lists::CollectVec;
use crate::render::frame::Frame;
use crate::render::printable;

/// The font size in `plot.css`, and the height of a line of it.
pub const EM: f64 = 14.0;
pub const LINE: f64 = 18.0;

pub type Position = (f64, f64);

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
    /// For a figure in a report, as wide as a page's text.
    pub const PAGE: Self = Self { width: 680.0, height: 430.0 };
    pub const NARROW: Self = Self { width: 330.0, height: 235.0 };
    /// For a second chart on a phone's screen.
    pub const STRIP: Self = Self { width: 330.0, height: 105.0 };
}

pub struct Drawing {
    /// The left, top, width and height of the whole.
    pub view: [f64; 4],
    /// Later ones cover earlier ones.
    pub items: Vec<Item>,
    /// A chart's plotting area, whose top left corner is at (0, 0).
    pub frame: Option<Frame>,
}

pub enum Item {
    Path(Stroke, Vec<Contour>),
    Lettering(Lettering),
    /// The numbers along the axes.
    Ticks(Vec<Lettering>),
    /// A point's name, which must read over whatever lies under it.
    Label(Ink, Lettering),
    Tile {
        ink: Ink,
        area: [f64; 4],
        opacity: f64,
    },
}

#[derive(Clone, Copy)]
pub enum Stroke {
    Grid,
    Zero,
    Leader,
    Line(Ink),
    Shaft(Ink),
    Tie(Ink),
    /// Fills its outlines.
    Solid(Ink),
    /// Fills them more lightly, for dots in a crowd.
    Faint(Ink),
}

pub enum Contour {
    Segment(Position, Position),
    Polyline(Vec<Position>),
    Polygon(Vec<Position>),
    Circle(Position, f64),
}

/// Text centred on the height of `at`.
pub struct Lettering {
    pub text: String,
    pub at: Position,
    pub anchor: Anchor,
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    pub fn words(self, text: impl Into<String>, at: Position) -> Lettering {
        Lettering { text: text.into(), at, anchor: self }
    }
}

/// An estimate, which a format must hold the text to.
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
    let letters: Vec<char> = text.chars().collect_vec();
    let keeping = |count: usize| -> String {
        let (head, tail) = (&letters[..count.div_ceil(2)], &letters[letters.len() - count / 2..]);
        head.iter().chain(&['…']).chain(tail).collect()
    };
    let most = letters.len().min(width as usize);
    (0..most).map(keeping).take_while(|short| text_width(short) <= width).last().unwrap_or_default()
}

pub fn distance(from: Position, to: Position) -> f64 {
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
