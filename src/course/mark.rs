//! What one step earns.

use crate::audit::{Audit, Finding, Verdict};
use crate::input::Worksheet;
use crate::input::worksheet::Marking;
use crate::linalg::vector::largest;
use crate::quantity::Quantity;

/// An eigenvalue below this share of the largest is a zero, and may be left out.
const NO_VARIANCE: f64 = 1e-12;
/// Marks are kept to four decimals, so that 0.1 and 0.2 make 0.3 in the gradebook.
const PARTS_OF_A_MARK: f64 = 1e4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub step: Quantity,
    /// `None` if the answer could not be judged.
    pub earned: Option<f64>,
    pub out_of: f64,
    /// Of the statement that earned least; none if the step was left blank or deleted.
    pub verdict: Option<Verdict>,
    /// How many numbers were written and how many were due, if a sound answer left some out.
    pub shortfall: Option<(usize, usize)>,
}

impl Mark {
    /// A step stated twice earns the lower mark, so hedging does not pay.
    pub fn of(step: Quantity, audit: &Audit, key: &Worksheet, marking: &Marking) -> Self {
        let weight = marking.weights.iter().find(|(other, _)| *other == step);
        let out_of = rounded(weight.map_or(1.0, |&(_, weight)| weight));
        let unanswered = Self { step, earned: Some(0.0), out_of, verdict: None, shortfall: None };
        let due = cells_due(step, audit, key);
        let attempts = audit.about(step).filter(|finding| finding.answer.is_attempted());
        let marks = attempts.map(|finding| unanswered.for_finding(finding, due, marking));
        // Beside a slip, which earns nothing, an answer that cannot be judged changes nothing.
        let rank = |mark: &Self| mark.earned.unwrap_or(f64::MIN_POSITIVE);
        marks.min_by(|a, b| rank(a).total_cmp(&rank(b))).unwrap_or(unanswered)
    }

    fn for_finding(self, finding: &Finding, due: usize, marking: &Marking) -> Self {
        let cells = finding.answer.grid.cells();
        let (written, due) = (cells.iter().flatten().count(), due.max(cells.len()));
        let shortfall = (finding.earns_the_mark() && written < due).then_some((written, due));
        let share = match finding.verdict {
            Verdict::Carried => marking.carried,
            _ => f64::from(finding.earns_the_mark()),
        };
        let complete = shortfall.map_or(1.0, |_| written as f64 / due as f64);
        let is_judged = !finding.needs_review() || self.out_of == 0.0;
        let earned = is_judged.then(|| rounded(self.out_of * share * complete));
        Self { earned, verdict: Some(finding.verdict), shortfall, ..self }
    }
}

/// The audit accepts the first few components, but these steps ask for all that have any variance,
/// unless the key itself gives fewer.
fn cells_due(step: Quantity, audit: &Audit, key: &Worksheet) -> usize {
    let for_each_component = match step {
        Quantity::Eigenvalues | Quantity::SingularValues => 1,
        Quantity::Eigenvectors => key.given.variables(),
        _ => return 0,
    };
    let values = audit.eigen.values();
    let components = values.iter().filter(|it| it.abs() > NO_VARIANCE * largest(values)).count();
    let in_key = key.answers.iter().filter(|answer| answer.quantity == step && !answer.is_blank());
    in_key.map(|answer| answer.grid.cells().len()).fold(components * for_each_component, usize::min)
}

pub fn rounded(marks: f64) -> f64 {
    (marks * PARTS_OF_A_MARK).round() / PARTS_OF_A_MARK + 0.0
}
