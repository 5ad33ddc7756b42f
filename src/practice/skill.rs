//! What a student can be good or bad at, and where each is taught.

use crate::quantity::{Quantity, Stage};

/// In the order in which they are learnt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    Centring,
    Covariance,
    Eigenvalues,
    Eigenvectors,
    Shares,
    Scores,
    Reconstruction,
    Output,
    Plots,
    Concepts,
}

impl Skill {
    /// Each with its name, its lesson, and the step of that lesson.
    const TABLE: [(Self, &str, &str, usize); 10] = [
        (Self::Centring, "centring", "2x2", 2),
        (Self::Covariance, "covariance", "2x2", 3),
        (Self::Eigenvalues, "eigenvalues", "2x2", 4),
        (Self::Eigenvectors, "eigenvectors", "2x2", 5),
        (Self::Shares, "shares", "2x2", 8),
        (Self::Scores, "scores", "2x2", 9),
        (Self::Reconstruction, "reconstruction", "2x2", 10),
        (Self::Output, "output", "reading", 2),
        (Self::Plots, "plots", "reading", 9),
        (Self::Concepts, "concepts", "why", 7),
    ];

    pub fn all() -> [Self; 10] {
        Self::TABLE.map(|(skill, ..)| skill)
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase().replace("centering", "centring");
        Self::all().into_iter().find(|skill| skill.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    /// A lesson, and the number of a step in it.
    pub fn taught_in(self) -> (&'static str, usize) {
        let (_, _, lesson, step) = Self::TABLE[self as usize];
        (lesson, step)
    }

    pub fn of(step: Quantity) -> Self {
        match step.stage() {
            Stage::Preparing => Self::Centring,
            Stage::Covariance => Self::Covariance,
            Stage::Eigenvalues => Self::Eigenvalues,
            Stage::Eigenvectors => Self::Eigenvectors,
            Stage::Shares => Self::Shares,
            Stage::Interpretation | Stage::Choosing => Self::Output,
            Stage::Projection => Self::Scores,
            Stage::Reconstruction => Self::Reconstruction,
        }
    }
}
