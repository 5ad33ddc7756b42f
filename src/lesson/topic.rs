//! A problem that a lesson speaks of, with what its facts are worked out from.

use super::handout::Handout;
use crate::input::Given;
use crate::linalg::Quadratic;
use crate::working::Arithmetic;
use crate::working::problem::Problem;
use crate::working::spectrum::Spectrum;
use crate::working::study::Study;

pub struct Topic<'a> {
    pub problem: &'a Problem,
    pub given: &'a Given,
    pub study: Option<Study<'a>>,
    pub spectrum: Option<Spectrum<'a>>,
    pub handout: &'a Handout,
    /// The lesson's own problem, which another may be compared with.
    pub main: &'a Problem,
    /// What the reader asked for, which a lesson may overrule.
    pub asked: Arithmetic,
}

impl<'a> Topic<'a> {
    pub fn new(problem: &'a Problem, handout: &'a Handout) -> Self {
        Self {
            problem,
            given: &problem.given,
            study: problem.study(),
            spectrum: problem.spectrum(),
            handout,
            main: problem,
            asked: problem.style.arithmetic,
        }
    }

    /// There is none if the data is not given.
    pub fn study(&self) -> Option<&Study<'a>> {
        self.study.as_ref()
    }

    /// There is none if only results are given.
    pub fn spectrum(&self) -> Option<&Spectrum<'a>> {
        self.spectrum.as_ref()
    }

    /// The table, if its rows are points in a plane.
    pub fn plane(&self) -> Option<&Study<'a>> {
        self.study().filter(|study| study.variables() == 2)
    }

    /// The table, if it has two components to draw its rows on.
    pub fn map(&self) -> Option<&Study<'a>> {
        self.study().filter(|study| study.rank() >= 2)
    }

    /// The eigenproblem, if its matrix has this many rows.
    pub fn of_size(&self, size: usize) -> Option<&Spectrum<'a>> {
        self.spectrum().filter(|spectrum| spectrum.size() == size)
    }

    pub fn quadratic(&self) -> Option<Quadratic> {
        self.spectrum()?.quadratic()
    }
}
