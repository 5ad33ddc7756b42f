//! Judges a worksheet's answers. `docs/verdicts.md` explains the method.
//!
//! The [`engine`] judges numbers against any graph of steps, and the [`rules`] make that graph PCA.
//! The [`marker`] takes each answer through its legal [`layout`]s, and [`describe`] words the result.

mod describe;
mod engine;
mod finding;
mod layout;
mod marker;
mod order;
mod problem;
mod rules;
mod setup;

pub use engine::{Figure, Working};

pub use finding::{Cause, Convention, Finding, Unjudged, Verdict};

use crate::error::{Error, Result};
use crate::input::{Answer, Given, Subject, Worksheet};
use crate::linalg::Eigen;
use crate::pca::{Pca, Settings};
use crate::quantity::Quantity;
use marker::Marking;
use order::Order;
use problem::Problem;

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
    /// let sheet = Worksheet::parse("[given]\nmatrix = '2 1; 1 2'\n[answers]\neigenvalues = '6 2'")?;
    /// let audit = Audit::of(&sheet)?;
    /// assert_eq!(audit.findings()[0].verdict(), Verdict::Slip);
    /// assert!(audit.findings()[0].causes().any(|cause| cause == "root-not-halved"));
    /// # Ok::<(), pca_tutor::Error>(())
    /// ```
    pub fn of(sheet: &Worksheet) -> Result<Self> {
        Self::knowing(sheet, None)
    }

    /// The same, for a sheet on which a mistake of this name is known to have been made.
    pub(crate) fn knowing(sheet: &Worksheet, mistake: Option<&'static str>) -> Result<Self> {
        let eigen = solve(sheet)?;
        if !sheet.answers.iter().any(Answer::is_attempted) {
            return Err(Error::new(
                "the worksheet has no answers, so there is nothing to check",
                "Fill in at least one step under [answers].",
            ));
        }
        let marking = with_any_miscopy(in_the_authors_order(Problem {
            known_mistake: mistake,
            ..Problem::new(sheet)
        }));
        let choices = describe::authors_choices(&marking);
        Ok(Self {
            eigen,
            settings: setup::settings(choices),
            findings: describe::findings(marking, choices),
        })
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

fn solve(sheet: &Worksheet) -> Result<Eigen<f64>> {
    let unsolvable =
        |cause: &dyn ToString| Error::new(cause.to_string(), "Check the numbers under [given].");
    let given @ Given { subject, centre, .. } = &sheet.given;
    if let (Subject::Data(data), true) = (subject, centre) {
        return Ok(Pca::fit(data, given.settings()).map_err(|fault| unsolvable(&fault))?.eigen);
    }
    let solved = engine::Graph::new(Problem::new(sheet)).truths(Quantity::Solved.into());
    let solved = solved.first().ok_or_else(|| unsolvable(&"the products of the data overflow"))?;
    Eigen::of(&solved.value).map_err(|fault| unsolvable(&fault))
}

/// Stated eigenvalues fix the author's order. Without them it is descending, unless two or more
/// vectors are stated and all of them ascend.
fn in_the_authors_order(problem: Problem) -> Marking {
    let variables = problem.variables;
    let descending = Marking::of(problem.clone());
    let is_vector = |part: &&marker::Outcome| part.basis.nature.is_directed();
    // A vector that is wrong only in its length still shows which component is meant.
    let is_misdirected = |marking: &Marking| {
        marking
            .slips()
            .filter(is_vector)
            .any(|slip| !slip.suspects.first().is_some_and(|it| is_stretched(it)))
    };
    let parts = descending.attempts.iter().flatten().flat_map(|attempt| &attempt.parts);
    let mut components: Vec<usize> =
        parts.filter(is_vector).filter_map(|part| part.claim.step.component()).collect();
    components.sort_unstable();
    components.dedup();
    let lists_eigenvalues = !descending.graph.stated(Quantity::Eigenvalues.into()).is_empty();
    let [_, .., last] = components[..] else { return descending };
    if lists_eigenvalues || !is_misdirected(&descending) {
        return descending;
    }
    let ascending = |count| {
        Marking::of(Problem { order: Order::ascending(count, variables), ..problem.clone() })
    };
    [variables, last + 1]
        .into_iter()
        .map(ascending)
        .find(|it| !is_misdirected(it))
        .unwrap_or(descending)
}

fn is_stretched(suspect: &engine::Reading<problem::Step>) -> bool {
    suspect.mistakes().all(|(mistake, _)| mistake.name == rules::vectors::NOT_NORMALISED.name)
}

/// A cell that was copied wrongly may show only at the second step that it spoils, as in the centred
/// data after the means. So once it is found, the sheet is marked again from the start.
fn with_any_miscopy(mut marking: Marking) -> Marking {
    let Marking { graph, attempts, .. } = &mut marking;
    let sheet = graph.method().sheet;
    let parts = attempts.iter().flatten().flat_map(|attempt| &attempt.parts);
    let mut unexplained =
        parts.filter(|part| part.grade == engine::Grade::Slip && part.suspects.is_empty());
    let Some(miscopy) =
        unexplained.by_ref().take(2).find_map(|slip| engine::find_miscopy(graph, slip))
    else {
        return marking;
    };
    let again = Marking::of(Problem {
        order: graph.method().order.clone(),
        miscopy: Some(miscopy),
        ..Problem::new(sheet)
    });
    let unexplained =
        |marking: &Marking| marking.slips().filter(|slip| slip.suspects.is_empty()).count();
    if unexplained(&again) < unexplained(&marking) { again } else { marking }
}
