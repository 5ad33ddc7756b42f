//! What a lesson is made from: a problem, and perhaps a handout's answers to it.

use super::handout::{Commentary, Handout};
use crate::error::Result;
use crate::input::{Given, Worksheet};
use crate::linalg::{Matrix, Quadratic};
use crate::report::Results;
use crate::working::WorkingStyle;
use crate::working::problem::{Analysis, Problem, unsolvable};

pub const MARKS: &str = include_str!("../../lessons/why.toml");
pub const WORKED_EXAMPLE: &str = include_str!("../../lessons/2x2.toml");
pub const APPENDIX: &str = include_str!("../../lessons/eigen.toml");
pub const EXAM: &str = include_str!("../../lessons/3x3.toml");
pub const LAB: &str = include_str!("../../lessons/lab.toml");

pub struct Material {
    pub sheet: Worksheet,
    pub handout: Handout,
    pub style: WorkingStyle,
}

impl Material {
    pub fn new(sheet: Worksheet, style: WorkingStyle, commentary: Commentary) -> Self {
        let handout = Handout::new((commentary == Commentary::Given).then(|| sheet.clone()));
        Self { sheet, handout, style }
    }

    pub fn given(&self) -> &Given {
        &self.sheet.given
    }

    pub fn analysis(&self) -> Result<Analysis> {
        Analysis::of_given(self.given())
    }

    pub fn results(&self) -> Result<Results> {
        let problem = Problem::new(self.given(), self.style)?;
        let names = &self.given().names;
        Ok(match (self.handout.audit(), problem.study()) {
            (Some(audit), _) => Results::of_worksheet(&self.sheet, audit),
            (None, Some(study)) => Results::of_table(study.table, study.pca, &[]),
            (None, None) => Results::of_matrix(&problem.spectrum().solver.eigen, names, &[]),
        })
    }
}

/// The students' marks in `why`.
pub fn marks() -> Result<Analysis> {
    Analysis::of_given(&Worksheet::parse(MARKS)?.given)
}

/// The three points of the worked example, which other lessons look back to.
pub fn worked_example() -> Result<Analysis> {
    Analysis::of_given(&Worksheet::parse(WORKED_EXAMPLE)?.given)
}

/// The characteristic equation of a 2×2, solved.
pub fn quadratic(matrix: &Matrix<f64>) -> Result<Quadratic> {
    Quadratic::solve(matrix)
        .ok_or_else(|| unsolvable("the products of these numbers overflow or vanish"))
}
