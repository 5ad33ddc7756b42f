//! Judges a worksheet's answers. `docs/verdicts.md` explains the method.
//!
//! The steps of PCA form a fixed [`graph`]. Each keeps a few [`reading`]s, which are values that
//! the author may have held. An answer becomes [`claim`]s, the [`judge`] compares those with what
//! the [`rules`] give on earlier readings, and only when nothing fits are the mistakes of the
//! [`mod@catalogue`] tried.

mod arrange;
mod catalogue;
mod claim;
mod envelope;
mod finding;
pub mod gradebook;
mod graph;
mod judge;
mod marker;
mod node;
mod onward;
mod plant;
mod reading;
mod rule;
mod rules;
mod setup;
mod working;

pub use catalogue::{Mistake, catalogue};
pub use finding::{Cause, Convention, Finding, Unjudged, Verdict};
pub use plant::work_through;
pub use working::{Figure, Working};

use crate::error::{Error, Result};
use crate::input::{Answer, Given, Quantity, Subject, Worksheet};
use crate::linalg::Eigen;
use crate::pca::Pca;
use arrange::Order;
use marker::Marker;

/// What the audit found in one worksheet.
#[derive(Clone, Debug)]
pub struct Audit {
    /// The true eigenpairs, under the declared choices and our defaults.
    pub(crate) eigen: Eigen<f64>,
    pub(crate) findings: Vec<Finding>,
}

impl Audit {
    /// Judges every answer. It fails if there is none, or if the problem has no solution.
    ///
    /// ```
    /// use pca_tutor::{Audit, Verdict, Worksheet};
    ///
    /// let sheet = Worksheet::parse("[given]\nmatrix = '2 1; 1 2'\n[answers]\neigenvalues = '6 2'")?;
    /// let audit = Audit::of(&sheet)?;
    /// assert_eq!(audit.findings()[0].verdict(), Verdict::Slip);
    /// assert!(audit.findings()[0].causes().any(|cause| cause == "root-not-halved"));
    /// # Ok::<(), pca_tutor::Error>(())
    /// ```
    pub fn of(sheet: &Worksheet) -> Result<Self> {
        let eigen = solve(&sheet.given)?;
        if sheet.answers.iter().all(Answer::is_blank) {
            return Err(Error::new(
                "the worksheet has no answers, so there is nothing to check",
                "Fill in at least one step under [answers].",
            ));
        }
        Ok(Self { eigen, findings: findings(sheet) })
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

fn solve(given: &Given) -> Result<Eigen<f64>> {
    let unsolvable =
        |cause: &dyn ToString| Error::new(cause.to_string(), "Check the numbers under [given].");
    match &given.subject {
        Subject::Data(data) => {
            Ok(Pca::fit(data, given.settings()).map_err(|fault| unsolvable(&fault))?.eigen)
        }
        Subject::Matrix(matrix) => Eigen::of(matrix).map_err(|fault| unsolvable(&fault)),
    }
}

/// Stated eigenvalues fix the author's order. Without them it is descending, unless two or more
/// vectors are stated and all of them ascend.
fn findings(sheet: &Worksheet) -> Vec<Finding> {
    let variables = sheet.given.variables();
    let descending = Marker::new(sheet, Order::descending(variables)).mark();
    let misdirected = |findings: &[Finding]| findings.iter().any(Finding::is_misdirected);

    let answered = sheet.answers.iter().filter(|answer| !answer.is_blank());
    let mut components: Vec<usize> =
        answered.clone().filter_map(|answer| answer.quantity.component()).collect();
    components.dedup();
    let lists_eigenvalues = answered.clone().any(|answer| answer.quantity == Quantity::Eigenvalues);
    if lists_eigenvalues || components.len() < 2 || !misdirected(&descending) {
        return descending;
    }
    let leading = components.last().map_or(variables, |last| variables.min(last + 1));
    let mut ascending = [variables, leading]
        .into_iter()
        .map(|count| Marker::new(sheet, Order::ascending(count, variables)).mark());
    ascending.find(|findings| !misdirected(findings)).unwrap_or(descending)
}
