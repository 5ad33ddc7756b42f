//! The pictures of a table that can be asked for one at a time.

use super::scores::{ComponentPair, biplot, circle, scores};
use super::spectrum::scree;
use crate::document::Plot;
use crate::working::study::Study;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureKind {
    Scree,
    Scores,
    Biplot,
    Circle,
}

impl FigureKind {
    pub fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().as_str() {
            "scree" => Some(Self::Scree),
            "scores" => Some(Self::Scores),
            "biplot" => Some(Self::Biplot),
            "circle" => Some(Self::Circle),
            _ => None,
        }
    }

    /// There is none if the table has too few components.
    pub fn of(self, study: &Study, pair: ComponentPair) -> Option<Plot> {
        match self {
            Self::Scree => scree(study),
            Self::Scores => scores(study, pair),
            Self::Biplot => biplot(study, pair),
            Self::Circle => circle(study, pair),
        }
    }
}
