//! Goes through a worksheet's answers in order, and turns what the judge decides into findings.

use std::cmp::Reverse;

use super::arrange::{Arrangement, Order, arrangements};
use super::claim::Claim;
use super::graph::Graph;
use super::judge::{Grade, Outcome, Suspect, diagnose, distance, judge, least, wrong_cells};
use super::node::Node;
use super::reading::{Reading, Value};
use super::{Cause, Convention, Finding, Unjudged, Verdict, onward};
use crate::input::{Answer, Cell, Form, Quantity, Worksheet};
use crate::linalg::vector::dot;

pub struct Marker<'a> {
    sheet: &'a Worksheet,
    graph: Graph,
    /// Mistakes already named in steps that are not on the page, with the answer that showed each.
    charged: Vec<((&'static str, Node), usize)>,
}

/// An arrangement with each of its parts judged.
struct Attempt {
    arrangement: Arrangement,
    outcomes: Vec<Outcome>,
}

impl<'a> Marker<'a> {
    pub fn new(sheet: &'a Worksheet, order: Order) -> Self {
        Self { sheet, graph: Graph::new(sheet, order), charged: Vec::new() }
    }

    pub fn mark(mut self) -> Vec<Finding> {
        let answers = &self.sheet.answers;
        let precision =
            |answer: &Answer| answer.grid.cells().iter().flatten().map(Cell::figures).sum::<u32>();
        // Of two statements of a quantity, the less precise is read against the more precise.
        let mut turns: Vec<usize> = (0..answers.len()).collect();
        turns.sort_by_key(|&index| (answers[index].quantity, Reverse(precision(&answers[index]))));
        let mut findings: Vec<(usize, Finding)> =
            turns.into_iter().map(|index| (index, self.mark_answer(index))).collect();
        findings.sort_by_key(|(index, _)| *index);
        let mut findings: Vec<Finding> = findings.into_iter().map(|(_, finding)| finding).collect();
        if self.graph.problem.variables > 2 {
            lead_with_shared_cause(&mut findings, "rows-for-columns");
        }
        findings
    }

    fn mark_answer(&mut self, index: usize) -> Finding {
        let answer = &self.sheet.answers[index];
        let Some(Attempt { arrangement, outcomes }) = self.best_attempt(answer) else {
            return Finding {
                unjudged: Some(self.why_unjudged(answer)),
                ..Finding::new(answer, Verdict::Unchecked)
            };
        };
        let finding = self.describe(answer, &outcomes, arrangement.parts.len());
        if answer.quantity == Quantity::Eigenvalues {
            self.graph.problem.order = arrangement.order;
        }
        for outcome in &outcomes {
            let node = outcome.claim.node;
            let hidden = outcome
                .suspects
                .iter()
                .map(Suspect::charge)
                .filter(|&(_, made_in)| made_in != node);
            self.charged.extend(hidden.map(|charge| (charge, index)));
            if let Node::Unit(k) = node {
                let has_our_sign = outcome.grade != Grade::Slip
                    && outcome.claim.factor > 0.0
                    && outcome.basis.lineage.is_clean();
                let first = self.graph.stated(node).is_empty();
                self.graph.problem.signed.retain(|&j| j != k || has_our_sign);
                self.graph.problem.signed.extend((first && has_our_sign).then_some(k));
            }
            let readings = onward::readings(&mut self.graph, outcome, index);
            self.graph.state(node, readings);
        }
        finding
    }

    fn why_unjudged(&self, answer: &Answer) -> Unjudged {
        let given = &self.sheet.given;
        match answer.quantity {
            _ if answer.is_blank() => Unjudged::Unanswered,
            quantity
                if quantity.needs() == crate::quantity::Needs::Data && given.data().is_none() =>
            {
                Unjudged::NeedsData
            }
            quantity if quantity.component().is_some_and(|k| k >= given.variables()) => {
                Unjudged::NoSuchComponent
            }
            _ => Unjudged::Undefined,
        }
    }

    /// The arrangement that is kindest to the author; among slips, one with a known cause.
    fn best_attempt(&mut self, answer: &Answer) -> Option<Attempt> {
        if answer.is_blank() || Node::of(answer.quantity, 0) == Node::Data {
            return None;
        }
        let truths = self.graph.truths(Node::of(answer.quantity, 0));
        let mut attempts = Vec::new();
        for arrangement in arrangements(answer, &self.graph.problem, &truths) {
            let outcomes: Vec<Outcome> =
                arrangement.parts.iter().filter_map(|claims| self.judge_part(claims)).collect();
            attempts.extend((!outcomes.is_empty()).then_some(Attempt { arrangement, outcomes }));
            if attempts.last().is_some_and(|attempt| attempt.grade() == Grade::Correct) {
                break;
            }
        }
        if attempts.iter().all(|attempt| attempt.grade() == Grade::Slip) {
            attempts.iter_mut().for_each(|attempt| self.diagnose_attempt(attempt));
        }
        let cost = |attempt: &Attempt| {
            let slips = attempt.outcomes.iter().filter(|outcome| outcome.grade == Grade::Slip);
            let distances = slips.map(|slip| distance(&slip.claim, &slip.basis));
            let (cells, gap) = distances.fold((0_usize, 0.0), |total, part| {
                (total.0.saturating_add(part.0), total.1 + part.1)
            });
            // Another order is assumed for a slip only if it comes much nearer.
            let reordered = attempt
                .outcomes
                .iter()
                .any(|outcome| outcome.conventions.contains(&Convention::Order));
            (
                attempt.grade(),
                causes(&attempt.outcomes).is_empty(),
                cells,
                gap * if reordered { 20.0 } else { 1.0 },
            )
        };
        least(attempts.into_iter(), cost)
    }

    fn judge_part(&mut self, claims: &[Claim]) -> Option<Outcome> {
        self.note_authors_vector(claims.first()?);
        judge(&mut self.graph, claims)
    }

    fn diagnose_attempt(&mut self, attempt: &mut Attempt) {
        let parts = attempt.arrangement.parts.iter().zip(&mut attempt.outcomes);
        for (claims, outcome) in parts.filter(|(_, outcome)| outcome.grade == Grade::Slip) {
            self.note_authors_vector(&claims[0]);
            diagnose(&mut self.graph, claims, outcome);
            // A mistake in a step that was left out is named once. What else it spoils is carried.
            let earlier = |suspect: &Suspect| {
                let (_, index) =
                    self.charged.iter().find(|(charge, _)| *charge == suspect.charge())?;
                let Reading { node, value, lineage, .. } = &*suspect.reading;
                Some(Reading::known(*node, value.clone(), lineage.clone().with_slips(&[*index])))
            };
            if let Some(reading) = outcome.suspects.iter().find_map(earlier) {
                outcome.basis = reading;
                outcome.grade = Grade::CarriedRoughly;
                outcome.suspects.clear();
            }
        }
    }

    /// A vector is taken as written. Scores imply one, by least squares.
    fn note_authors_vector(&mut self, claim: &Claim) {
        let written: Vec<f64> = claim.slots.iter().map(|slot| slot.value).collect();
        let (rows, variables) = (self.graph.problem.rows, self.graph.problem.variables);
        match claim.node {
            Node::Direction(k) | Node::Unit(k) if written.len() == variables => {
                self.graph.set_authors_vector(k, written)
            }
            Node::Score(k)
                if written.len() == rows && self.graph.stated(Node::Unit(k)).is_empty() =>
            {
                let Some(analysed) = self.graph.truths(Node::Analysed).first().cloned() else {
                    return;
                };
                let axes = self.graph.problem.axes.clone();
                let total = dot(analysed.value.cells(), analysed.value.cells());
                let weight = |axis: &[f64]| {
                    let scores = analysed.value.apply(axis);
                    dot(&scores, &written) / dot(&scores, &scores).max(1e-12 * total)
                };
                let weights: Vec<f64> = axes.each_row().map(weight).collect();
                self.graph.set_authors_vector(k, axes.transpose().apply(&weights));
            }
            _ => {}
        }
    }

    fn describe(&mut self, answer: &Answer, outcomes: &[Outcome], parts: usize) -> Finding {
        let misshapen = |outcome: &Outcome| !outcome.claim.has_shape_of(&outcome.basis.value);
        let wrong_shape = outcomes.len() < parts || outcomes.iter().any(misshapen);
        let by_weight = [Verdict::Slip, Verdict::Carried, Verdict::Close, Verdict::Convention];
        let occurs =
            |verdict: &Verdict| outcomes.iter().any(|outcome| outcome.grade.verdict() == *verdict);
        let verdict = if wrong_shape {
            Verdict::Slip
        } else {
            by_weight.into_iter().find(occurs).unwrap_or(Verdict::Correct)
        };
        let mut finding =
            Finding { wrong_shape, causes: causes(outcomes), ..Finding::new(answer, verdict) };

        let mut right = answer.grid.map(|_| f64::NAN);
        let mut own = right.clone();
        let mut slips: Vec<usize> = Vec::new();
        for Outcome { claim, basis, grade, conventions, .. } in outcomes {
            let Reading { value, lineage, .. } = &**basis;
            let truths = self.graph.truths(claim.node);
            let truth =
                truths.iter().find(|truth| truth.lineage.setups.and(lineage.setups).is_some());
            match truth.map(|truth| &truth.value) {
                Some(truth) if claim.has_shape_of(truth) => {
                    write_out(&mut right, answer, claim, truth)
                }
                truth => finding.right = finding.right.or(truth.cloned()),
            }
            if *grade != Grade::Slip {
                finding.conventions.extend::<&[Convention]>(conventions);
                slips.extend(&lineage.slips);
            } else if claim.has_shape_of(value) {
                finding.wrong_cells.extend(wrong_cells(claim, basis));
                if !lineage.is_clean() {
                    write_out(&mut own, answer, claim, value);
                }
            }
        }
        let unless_empty =
            |values: Value| values.cells().iter().any(|x| !x.is_nan()).then_some(values);
        finding.right = finding.right.or(unless_empty(right));
        finding.from_own_numbers = unless_empty(own);
        finding.conventions.sort();
        finding.conventions.dedup();
        if verdict == Verdict::Carried {
            let answers = self.sheet.answers.iter().enumerate();
            finding.carried_from = answers
                .filter(|(index, _)| slips.contains(index))
                .map(|(_, answer)| answer.key())
                .collect();
        }
        finding
    }
}

impl Attempt {
    fn grade(&self) -> Grade {
        self.outcomes.iter().map(|outcome| outcome.grade).max().unwrap_or(Grade::Slip)
    }
}

/// One mistake that spoils several answers at once is likelier than a separate one in each.
fn lead_with_shared_cause(findings: &mut [Finding], name: &str) {
    if findings.iter().filter(|finding| finding.has_cause(name)).count() > 1 {
        findings
            .iter_mut()
            .for_each(|finding| finding.causes.sort_by_key(|cause| cause.mistake.name != name));
    }
}

/// The mistakes that reproduce every part that is a slip.
fn causes(outcomes: &[Outcome]) -> Vec<Cause> {
    let mut slips = outcomes.iter().filter(|outcome| outcome.grade == Grade::Slip);
    let Some(first) = slips.next() else { return Vec::new() };
    let explains = |name: &str, outcome: &Outcome| {
        outcome.suspects.iter().any(|suspect| suspect.mistake.name == name)
    };
    let common = first
        .suspects
        .iter()
        .filter(|suspect| slips.clone().all(|other| explains(suspect.mistake.name, other)));
    let cause = |suspect: &Suspect| {
        let culprit = suspect.reading.culprit()?;
        let mut working =
            culprit.rule()?.working.as_ref()?(&culprit.input_values(), &culprit.value);
        if culprit.node == first.claim.node
            && matches!(culprit.node, Node::Direction(_) | Node::Unit(_))
        {
            working.scale_lists(first.claim.factor);
        }
        let made_in = culprit.node.quantity().filter(|_| culprit.node != first.claim.node);
        Some(Cause { mistake: suspect.mistake, made_in, working })
    };
    let mut causes: Vec<Cause> = common.filter_map(cause).collect();
    causes.dedup_by_key(|cause| cause.mistake.name);
    causes
}

/// Copies `value` into the places, signs and units in which the author wrote the claim.
fn write_out(layout: &mut Value, answer: &Answer, claim: &Claim, value: &Value) {
    let value = claim.rescaled(value);
    for slot in &claim.slots {
        let has_percent_sign =
            answer.grid[slot.written_at].as_ref().is_some_and(|cell| cell.form == Form::Percent);
        let factor = if has_percent_sign { claim.factor.signum() } else { claim.factor };
        layout[slot.written_at] = value.cells()[slot.index] / factor;
    }
}
