//! Plots as inline SVG. Colours and dashes come from `plot.css`, by the class of each ink.

mod canvas;
mod chart;
mod heat_map;
mod labels;
mod marks;

pub use canvas::Size;
pub use chart::chart;
pub use heat_map::heat_map;
