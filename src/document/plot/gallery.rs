//! Small grey pictures with captions.

use crate::document::{Text, Words};
use crate::lists::CollectVec;

#[derive(Clone, Debug)]
pub struct Image {
    pub name: Words,
    pub caption: Text,
    pub columns: usize,
    /// Row by row, from 0 for black to 255 for white.
    pub greys: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Gallery {
    pub images: Vec<Image>,
    /// What a browser offers as well.
    pub slider: Option<Slider>,
}

/// A choice of one frame at a time, to compare with a picture that stays.
#[derive(Clone, Debug)]
pub struct Slider {
    pub label: Words,
    pub beside: Image,
    pub frames: Vec<Image>,
}

impl Image {
    /// `cells` run row by row, from 0 for black to 1 for white. Others are clamped.
    pub fn new(
        name: impl Into<Words>,
        caption: Text,
        columns: usize,
        cells: impl IntoIterator<Item = f64>,
    ) -> Self {
        let grey = |cell: f64| (cell.clamp(0.0, 1.0) * f64::from(u8::MAX)).round() as u8;
        let greys = cells.into_iter().map(grey).collect_vec();
        Self { name: name.into(), caption, columns: columns.max(1), greys }
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.greys.chunks_exact(self.columns)
    }
}

impl Gallery {
    pub fn new(images: Vec<Image>) -> Self {
        Self { images, slider: None }
    }

    pub fn with_slider(self, label: impl Into<Words>, beside: Image, frames: Vec<Image>) -> Self {
        Self { slider: Some(Slider { label: label.into(), beside, frames }), ..self }
    }
}
