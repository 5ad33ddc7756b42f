//! What one step earns.

use crate::audit::{Audit, Convention, Finding, Verdict};
use crate::input::Worksheet;
use crate::input::worksheet::{MarkingScheme, Tick};
use crate::quantity::Quantity;

/// Marks are kept to four decimals, so that 0.1 and 0.2 make 0.3 in the gradebook.
const PARTS_OF_A_MARK: f64 = 1e4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepMark {
    pub step: Quantity,
    /// `None` if the answer could not be judged.
    pub earned: Option<f64>,
    pub out_of: f64,
    /// Of the statement that earned least; none if the step was left blank or deleted.
    pub verdict: Option<Verdict>,
    /// How many numbers were written and how many were due, if a sound answer left some out.
    pub shortfall: Option<(usize, usize)>,
}

impl StepMark {
    /// A step stated twice earns the lower mark, so hedging does not pay.
    pub fn of(
        step: Quantity,
        (sheet, audit): &(Worksheet, Audit),
        key: &Worksheet,
        marking: &MarkingScheme,
    ) -> Self {
        let weight = marking.weights.iter().find(|(other, _)| *other == step);
        let out_of = rounded(weight.map_or(1.0, |&(_, weight)| weight));
        let unanswered = Self { step, earned: Some(0.0), out_of, verdict: None, shortfall: None };
        if step.choice().is_some() {
            return unanswered.for_tick(sheet.tick(step), key.tick(step));
        }
        if may_follow_the_keys_order(step, audit, key) {
            return Self { earned: None, verdict: Some(Verdict::Unchecked), ..unanswered };
        }
        let in_key = cells_in_key(step, key);
        let attempts = audit.about(step).filter(|finding| finding.answer.is_attempted());
        let marks = attempts.map(|finding| unanswered.for_finding(finding, in_key, marking));
        // Beside a slip, which earns nothing, an answer that cannot be judged changes nothing.
        let rank = |mark: &Self| mark.earned.unwrap_or(f64::MIN_POSITIVE);
        marks.min_by(|a, b| rank(a).total_cmp(&rank(b))).unwrap_or(unanswered)
    }

    fn for_tick(self, chosen: Tick, right: Tick) -> Self {
        let (earned, verdict) = match (chosen, right) {
            (Tick::Blank, _) => return self,
            (Tick::Option(_), Tick::Option(_)) if chosen == right => {
                (Some(self.out_of), Verdict::Correct)
            }
            (Tick::Option(_), Tick::Option(_)) => (Some(0.0), Verdict::Slip),
            _ => (None, Verdict::Unchecked),
        };
        Self { earned, verdict: Some(verdict), ..self }
    }

    fn for_finding(self, finding: &Finding, in_key: usize, marking: &MarkingScheme) -> Self {
        let due = |(written, due): (usize, usize)| {
            (written, due.min(in_key).max(finding.answer.grid.cells().len()))
        };
        let shortfall = finding.shortfall.map(due).filter(|(written, due)| written < due);
        let share = match finding.verdict {
            Verdict::Carried => marking.carried,
            _ => f64::from(finding.earns_the_mark()),
        };
        let complete = shortfall.map_or(1.0, |(written, due)| written as f64 / due as f64);
        let is_judged = !finding.needs_review() || self.out_of == 0.0;
        let earned = is_judged.then(|| rounded(self.out_of * share * complete));
        Self { earned, verdict: Some(finding.verdict), shortfall, ..self }
    }
}

/// Somebody who lists the eigenvalues ascending may still mean PC1 by u₁, as the key does.
fn may_follow_the_keys_order(step: Quantity, audit: &Audit, key: &Worksheet) -> bool {
    let is_reordered = |finding: &Finding| finding.conventions.contains(&Convention::Order);
    step.component().is_some()
        && !key.given.descending
        && audit.about(Quantity::Eigenvalues).any(is_reordered)
        && audit.about(step).any(|finding| finding.has_cause("wrong-component"))
}

/// A key that gives only the first few components asks for no more.
fn cells_in_key(step: Quantity, key: &Worksheet) -> usize {
    let answers = key.answers.iter().filter(|answer| answer.quantity == step && !answer.is_blank());
    answers.map(|answer| answer.grid.cells().len()).min().unwrap_or(usize::MAX)
}

pub fn rounded(marks: f64) -> f64 {
    (marks * PARTS_OF_A_MARK).round() / PARTS_OF_A_MARK + 0.0
}
