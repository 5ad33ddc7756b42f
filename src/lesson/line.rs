//! A line through the centre of the points, measured directly.

use crate::document::math::tuple;
use crate::document::{Math, Number};
use crate::linalg::Matrix;
use crate::linalg::vector::dot;
use crate::working::study::Study;
use crate::working::typeset::short;

#[derive(Clone, Copy)]
pub struct Direction {
    /// Its unit direction.
    pub u: [f64; 2],
}

/// Directions from flat round to nearly flat again, whose entries keep the arithmetic short.
pub const TRIALS: [Direction; 7] = [
    Direction { u: [1.0, 0.0] },
    Direction { u: [0.96, 0.28] },
    Direction { u: [0.8, 0.6] },
    Direction { u: [0.6, 0.8] },
    Direction { u: [0.0, 1.0] },
    Direction { u: [-0.6, 0.8] },
    Direction { u: [-0.8, 0.6] },
];

impl Direction {
    /// The line along a unit vector.
    pub fn along(u: &[f64]) -> Self {
        Self { u: [u[0], u[1]] }
    }

    pub fn best(study: &Study) -> Self {
        Self::along(study.pca.eigen.vector(0))
    }

    pub fn across(self) -> Self {
        Self { u: [-self.u[1], self.u[0]] }
    }

    /// From 0° up to 180°.
    pub fn degrees(self) -> f64 {
        self.u[1].atan2(self.u[0]).to_degrees().rem_euclid(180.0)
    }

    pub fn angle(self) -> Number {
        Number::degrees(self.degrees())
    }

    pub fn direction(self) -> Math {
        tuple(self.u.map(|entry| short(entry, 1.0)))
    }

    pub fn scores(self, study: &Study) -> Vec<f64> {
        centred(study).apply(&self.u)
    }

    pub fn kept(self, study: &Study) -> f64 {
        let scores = self.scores(study);
        dot(&scores, &scores) / (study.rows() - 1) as f64
    }

    pub fn lost(self, study: &Study) -> f64 {
        self.across().kept(study)
    }
}

pub fn centred(study: &Study) -> Matrix<f64> {
    study.z()
}

/// A number in the units of the marks.
pub fn distance(value: f64, study: &Study) -> Number {
    short(value, study.pca.solved.trace().sqrt())
}

/// A number in the units of the marks, squared.
pub fn variance(value: f64, study: &Study) -> Number {
    short(value, study.pca.solved.trace())
}
