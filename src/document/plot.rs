//! Pictures as data.

mod chart;
mod gallery;
mod turntable;

pub use chart::{Chart, GROUP_INKS, Ink, Mark, Point, Scale, Series};
pub use gallery::{Gallery, Image, Slider};
pub use turntable::{Stop, Turntable};

use super::{Text, Words};

#[derive(Clone, Debug)]
pub struct Plot {
    pub title: Words,
    /// What the picture shows, for a reader who cannot see it.
    pub description: Text,
    pub picture: Picture,
}

#[derive(Clone, Debug)]
pub enum Picture {
    Chart(Chart),
    /// A square of signed values, with a name for each row and column.
    HeatMap {
        names: Vec<String>,
        values: Vec<Vec<f64>>,
    },
    Turntable(Box<Turntable>),
    Gallery(Gallery),
}

impl Chart {
    pub fn titled(self, title: impl Into<Words>, description: Text) -> Plot {
        Plot { title: title.into(), description, picture: Picture::Chart(self) }
    }
}

impl Gallery {
    pub fn titled(self, title: impl Into<Words>, description: Text) -> Plot {
        Plot { title: title.into(), description, picture: Picture::Gallery(self) }
    }
}
