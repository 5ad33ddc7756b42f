//! Judges a worksheet's answers. `docs/verdicts.md` explains the method.
//!
//! The [`engine`] judges numbers against a graph of steps, and the [`rules`] make that graph PCA.
//! The [`marker`] takes each answer through its legal [`layout`]s, and [`describe`] words the
//! result.

mod context;
mod describe;
mod engine;
mod finding;
pub mod forward;
mod layout;
mod marker;
mod nature;
mod node;
mod printed;
mod rotated;
mod rule;
mod rules;
mod setup;
mod tolerance;

pub use rule::{Figure, Working};

pub use finding::{Cause, Convention, Finding, Unjudged, Verdict};

use std::collections::BTreeSet;

use crate::error::{Error, Result};
use crate::input::{Answer, Given, Subject, Worksheet};
use crate::known::Known;
use crate::linalg::Eigen;
use crate::linalg::vector::largest;
use crate::lists::CollectVec;
use crate::pca::{Pca, Settings};
use crate::quantity::{Quantity, Shape};
use context::{Context, Order};
use engine::{Grade, Graph, Judgement};
use marker::Marker;

/// An eigenvalue below this share of the largest is a zero, and may be left out.
const NO_VARIANCE: f64 = 1e-12;

/// What the audit found in one worksheet.
#[derive(Clone, Debug)]
pub struct Audit {
    /// The true eigenpairs, under the declared choices and our defaults.
    pub(crate) eigen: Eigen<f64>,
    /// The choices that the author made, under which every right value is given.
    pub(crate) settings: Settings,
    pub(crate) findings: Vec<Finding>,
}

impl Audit {
    /// Judges every answer. It fails if there is none, or if the problem has no solution.
    ///
    /// ```
    /// use pca_tutor::{Audit, Verdict, Worksheet};
    ///
    /// let sheet = Worksheet::parse("given.matrix = '2 1; 1 2'\nanswers.eigenvalues = '6 2'")?;
    /// let audit = Audit::of(&sheet)?;
    /// assert_eq!(audit.findings()[0].verdict(), Verdict::Slip);
    /// assert!(audit.findings()[0].causes().any(|cause| cause == "never-halved"));
    /// # Ok::<(), pca_tutor::Error>(())
    /// ```
    pub fn of(sheet: &Worksheet) -> Result<Self> {
        Self::knowing(sheet, None)
    }

    /// The same, for a sheet on which a mistake of this name is known to have been made.
    pub(crate) fn knowing(sheet: &Worksheet, mistake: Option<&'static str>) -> Result<Self> {
        let eigen = solve(sheet)?;
        if !sheet.answers.iter().any(Answer::is_attempted) && !sheet.has_ticks() {
            return Err(Error::new(
                "the worksheet has no answers, so there is nothing to check",
                "Fill in at least one step under [answers].",
            ));
        }
        let context = Context { known_mistake: mistake, ..Context::new(sheet) };
        let (mut findings, choices) =
            describe::findings(with_any_miscopy(in_the_authors_order(context)));
        for finding in findings.iter_mut().filter(|finding| finding.earns_the_mark()) {
            finding.shortfall = shortfall(&finding.answer, &eigen, &sheet.given);
        }
        Ok(Self { eigen, settings: setup::settings(choices), findings })
    }

    /// One finding for each answer, in the order of the working.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub(crate) fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.verdict == verdict)
    }

    pub(crate) fn has_slip(&self) -> bool {
        self.with_verdict(Verdict::Slip).next().is_some()
    }

    pub(crate) fn about(&self, quantity: Quantity) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.answer.quantity == quantity)
    }
}

/// A list may stop early, but these steps ask for every component that is `kept`, or else that has
/// any variance. One half of a symmetric matrix stands for the other.
fn shortfall(
    Answer { quantity, grid, .. }: &Answer,
    eigen: &Eigen<f64>,
    given: &Given,
) -> Option<(usize, usize)> {
    if let Some(place) = given.step(*quantity).and_then(|step| step.blank) {
        return grid.cells().get(place).is_none_or(Option::is_none).then_some((0, 1));
    }
    let values = eigen.values();
    let components = values.iter().filter(|it| it.abs() > NO_VARIANCE * largest(values)).count();
    let components = given.components.map_or(components, |kept| kept.min(components));
    let due = match quantity {
        Quantity::Eigenvalues | Quantity::SingularValues => components,
        Quantity::Eigenvectors => components.min(eigen.vectors.rows()) * eigen.vectors.columns(),
        _ => 0,
    };
    let is_mirrored =
        matches!(quantity.shape(), Shape::Symmetric | Shape::Equations) && grid.is_square();
    let is_written = |&(i, j): &(usize, usize)| {
        grid[(i, j)].is_some() || (is_mirrored && grid[(j, i)].is_some())
    };
    let (written, due) = (grid.places().filter(is_written).count(), due.max(grid.cells().len()));
    (written < due).then_some((written, due))
}

fn solve(sheet: &Worksheet) -> Result<Eigen<f64>> {
    let unsolvable =
        |cause: &dyn ToString| Error::new(cause.to_string(), "Check the numbers under [given].");
    let given @ Given { subject, centre, .. } = &sheet.given;
    if let Subject::Results { .. } = subject {
        let known = Known::of(given);
        let values = if known.is_unscaled { Vec::new() } else { known.values };
        return Ok(Eigen { values, vectors: known.vectors });
    }
    if let (Subject::Data(data), true) = (subject, centre) {
        return Ok(Pca::fit(data, given.settings()).map_err(|fault| unsolvable(&fault))?.eigen);
    }
    let solved = Graph::new(Context::new(sheet)).truths(Quantity::Solved.into());
    let solved = solved.first().ok_or_else(|| unsolvable(&"the products of the data overflow"))?;
    Eigen::of(&solved.value).map_err(|fault| unsolvable(&fault))
}

/// Stated eigenvalues fix the author's order. Without them it is descending, unless two or more
/// vectors are stated and all of them ascend.
fn in_the_authors_order(context: Context) -> Marker {
    let descending = Marker::mark(context.clone());
    let mut components = BTreeSet::new();
    for part in descending.parts().filter(|part| part.basis.nature.is_directed()) {
        components.extend(part.claim.step.component());
    }
    if components.len() < 2 || context.states(Quantity::Eigenvalues) || !is_misdirected(&descending)
    {
        return descending;
    }
    let stated = components.last().map_or(0, |last| last + 1);
    for count in [context.variables, stated] {
        let order = Order::ascending(count, context.variables);
        let ascending = Marker::mark(Context { order, ..context.clone() });
        if !is_misdirected(&ascending) && wrong_shifts(&ascending) <= wrong_shifts(&descending) {
            return ascending;
        }
    }
    descending
}

/// A vector that is wrong only in its length still shows which component is meant.
fn is_misdirected(marker: &Marker) -> bool {
    marker.slips().filter(|slip| slip.basis.nature.is_directed()).any(|slip| {
        let mut mistakes = slip.suspects.iter().flat_map(|suspect| suspect.mistakes());
        !mistakes.any(|(mistake, _)| std::ptr::eq(mistake, &rules::vectors::NOT_NORMALISED))
    })
}

/// A matrix C − λI shows which eigenvalue is meant.
fn wrong_shifts(marker: &Marker) -> usize {
    marker.slips().filter(|slip| matches!(slip.claim.step.quantity, Quantity::Shifted(_))).count()
}

/// A cell that was copied wrongly may show only at the second step that it spoils, as in the
/// centred data after the means. So once it is found, the sheet is marked again from the start.
fn with_any_miscopy(mut marker: Marker) -> Marker {
    let is_unexplained = |part: &&Judgement| part.grade == Grade::Slip && part.suspects.is_empty();
    let claims = marker.parts().filter(is_unexplained).map(|slip| slip.claim.clone()).collect_vec();
    let numbers = marker.graph.context.given.numbers();
    let miscopy = claims.iter().take(2).find_map(|claim| marker.graph.find_miscopy(claim, numbers));
    let Context { sheet, order, .. } = &marker.graph.context;
    let again = miscopy.map(|it| Context {
        order: order.clone(),
        miscopy: Some(it),
        ..Context::new(sheet)
    });
    again
        .map(Marker::mark)
        .filter(|it| it.parts().filter(is_unexplained).count() < claims.len())
        .unwrap_or(marker)
}
