//! Plots laid out as outlines and words, for the formats that can draw. Lengths are CSS pixels, and
//! y runs down the page.

mod canvas;
mod chart;
mod heat_map;
mod labels;
mod marks;
mod naming;
mod palette;

pub use canvas::{
    Anchor, Contour, Drawing, EM, Item, LINE, Lettering, Position, Size, Stroke, text_width,
};
pub use chart::chart;
pub use heat_map::heat_map;
pub use palette::{FAINT, colour};
