//! Goes through a worksheet's answers in order, and has the engine judge each.

use std::cmp::Reverse;

use super::engine::tolerance::{CEILING_DEGREES, ROUND_OFF};
use super::engine::{self, FailedCheck, Grade, Graph, Habit, least};
use super::layout::{Arrangement, Layout};
use super::order::Order;
use super::problem::{Problem, Step};
use super::rules::tools::eigen;
use crate::input::{Answer, Cell};
use crate::linalg::Matrix;
use crate::linalg::vector::{dot, length, normalised, scaled};
use crate::quantity::{Down, Quantity, Shape};

type Claim = engine::Claim<Step>;
pub type Outcome = engine::Outcome<Step>;

/// A whole sheet, judged.
pub struct Marking<'a> {
    pub graph: Graph<Problem<'a>>,
    /// One for each answer; `None` where it is blank or the problem has no such step.
    pub attempts: Vec<Option<Attempt>>,
    habit: Habit,
    /// The directions that have earned a mark, each with its component.
    marked_vectors: Vec<(usize, Vec<f64>)>,
}

/// An answer in one arrangement, with each of its parts judged.
pub struct Attempt {
    pub parts: Vec<Outcome>,
    order: Order,
    /// Whether it has columns for more components than there are.
    pub overflows: bool,
    pub failed_check: Option<FailedCheck>,
}

impl<'a> Marking<'a> {
    pub fn of(problem: Problem<'a>) -> Self {
        let answers = &problem.sheet.answers;
        let mut marking = Self {
            graph: graph(problem),
            attempts: answers.iter().map(|_| None).collect(),
            habit: Habit::of(answers.iter().map(|answer| answer.grid.cells())),
            marked_vectors: Vec::new(),
        };
        // Of two statements of a quantity, the less precise is read against the more precise.
        let precision =
            |answer: &Answer| answer.grid.cells().iter().flatten().map(Cell::figures).sum::<u32>();
        let mut turns: Vec<usize> =
            (0..answers.len()).filter(|&at| !answers[at].is_blank()).collect();
        turns.sort_by_cached_key(|&at| (answers[at].quantity, Reverse(precision(&answers[at]))));
        for position in turns {
            marking.attempts[position] = marking.mark(position);
        }
        marking
    }

    pub fn slips(&self) -> impl Iterator<Item = &Outcome> {
        let parts = self.attempts.iter().flatten().flat_map(|attempt| &attempt.parts);
        parts.filter(|part| part.grade == Grade::Slip)
    }

    fn mark(&mut self, position: usize) -> Option<Attempt> {
        let answer = &self.graph.method().sheet.answers[position];
        let settled = self.graph.method().authors_vectors.clone();
        let attempt = self.best_attempt(answer);
        // Arrangements that were not taken leave no trace.
        if settled != self.graph.method().authors_vectors {
            self.graph.revise(Quantity::Direction(0).into()).authors_vectors = settled;
        }
        let mut attempt = attempt?;
        let first_slip = attempt.parts.iter().find(|part| part.grade == Grade::Slip);
        attempt.failed_check =
            first_slip.and_then(|slip| engine::failed_check(&mut self.graph, slip));
        if answer.quantity == Quantity::Eigenvalues && attempt.order != self.graph.method().order {
            self.graph.revise(Quantity::Direction(0).into()).order = attempt.order.clone();
        }
        for part in &attempt.parts {
            self.note_authors_vector(&part.claim);
            if let Quantity::Unit(k) = part.claim.step.quantity {
                self.note_sign(k, part);
            }
            let vector = self.marked_vector(part);
            self.marked_vectors.extend(vector);
            engine::record(&mut self.graph, part, position);
        }
        Some(attempt)
    }

    /// The arrangement that is kindest to the author; among slips, one with a known cause.
    fn best_attempt(&mut self, answer: &Answer) -> Option<Attempt> {
        let layout = Layout { problem: self.graph.method(), habit: self.habit, answer };
        let mut attempts = Vec::new();
        for arrangement in layout.arrangements() {
            attempts.extend(self.attempt(arrangement));
            if attempts.last().is_some_and(|attempt| attempt.grade() == Grade::Right) {
                break;
            }
        }
        if !attempts.iter().any(|attempt| attempt.grade().earns_the_mark()) {
            for attempt in &mut attempts {
                attempt.parts.iter().for_each(|part| self.note_authors_vector(&part.claim));
                engine::diagnose(&mut self.graph, &mut attempt.parts);
            }
        }
        least(attempts.into_iter(), |attempt| {
            let suspect = attempt.parts.iter().find_map(|part| part.suspects.first());
            // A mistake that gives the very digits outweighs a doubt about some other arrangement.
            let grade = if suspect.is_some() { Grade::CarriedRoughly } else { attempt.grade() };
            let faults = attempt.parts.iter().filter(|part| part.grade == Grade::Slip);
            let mistakes = suspect.map_or(0, |suspect| suspect.mistakes().count());
            (grade, mistakes, if suspect.is_some() { 0.0 } else { faults.map(Outcome::cost).sum() })
        })
    }

    fn attempt(&mut self, Arrangement { parts: claims, order }: Arrangement) -> Option<Attempt> {
        let earlier = self.marked_vectors.len();
        let mut parts = Vec::new();
        for ways in &claims {
            self.note_authors_vector(&ways[0]);
            let Some(mut part) = engine::judge(&mut self.graph, ways) else { continue };
            match self.marked_vector(&part) {
                Some((k, vector)) if self.repeats_another(k, &vector) => part.grade = Grade::Slip,
                vector => self.marked_vectors.extend(vector),
            }
            parts.push(part);
        }
        self.marked_vectors.truncate(earlier);
        let Problem { rows, variables, .. } = *self.graph.method();
        let overflows = claims.iter().any(|ways| {
            let Step { quantity, column } = ways[0].step;
            // A full SVD goes on to a left vector for each observation, in any direction that is left.
            let most = if quantity == Quantity::LeftVectors { rows } else { variables };
            quantity.component().unwrap_or(column) >= most
        });
        (!parts.is_empty()).then_some(Attempt { parts, order, overflows, failed_check: None })
    }

    /// The direction that a part gives to its component, if it earns the mark.
    fn marked_vector(&self, part: &Outcome) -> Option<(usize, Vec<f64>)> {
        let is_vector = part.basis.nature.is_directed() && part.claim.blanks == 0;
        let is_scores = part.claim.step.quantity == Quantity::Scores;
        let k = part.claim.step.component().filter(|_| part.grade.earns_the_mark())?;
        let vector =
            if is_vector { part.claim.values() } else { self.graph.method().authors_vector(k)? };
        // Scores of no variance are all zero, and point nowhere.
        let varies = || length(part.basis.value.cells()) > ROUND_OFF * part.basis.size_at(0);
        Some((k, normalised(&vector).filter(|_| is_vector || (is_scores && varies()))?))
    }

    /// Whether a unit vector adds no direction to those already marked for other components.
    fn repeats_another(&self, k: usize, vector: &[f64]) -> bool {
        let least_new = CEILING_DEGREES.to_radians().sin();
        let beyond = |axes: &[Vec<f64>], vector: &[f64]| {
            axes.iter().fold(vector.to_vec(), |rest, axis| {
                rest.iter()
                    .zip(scaled(axis, dot(axis, &rest)))
                    .map(|(x, along)| x - along)
                    .collect()
            })
        };
        let (mut axes, mut seen) = (Vec::new(), vec![k]);
        for (j, other) in self.marked_vectors.iter().filter(|(_, it)| it.len() == vector.len()) {
            if !seen.contains(j) {
                axes.extend(normalised(&beyond(&axes, other)));
                seen.push(*j);
            }
        }
        length(&beyond(&axes, vector)) < least_new
    }

    /// Columns take the sign of the author's vector if that is ours, and otherwise either sign.
    fn note_sign(&mut self, k: usize, part: &Outcome) {
        let is_ours =
            part.grade.earns_the_mark() && part.claim.factor > 0.0 && part.basis.lineage.is_clean();
        let is_first = self.graph.stated(part.claim.step).is_empty();
        let signed = &mut self.graph.revise(Quantity::Loadings.into()).signed;
        signed.retain(|&j| j != k || is_ours);
        signed.extend((is_first && is_ours).then_some(k));
    }

    fn note_authors_vector(&mut self, claim: &Claim) {
        let Some(k) = claim.step.component().filter(|&k| k < self.graph.method().variables) else {
            return;
        };
        let is_stated = !self.graph.stated(Quantity::Unit(k).into()).is_empty();
        let vector = match claim.step.quantity.shape() {
            Shape::AnyLength | Shape::UnitLength => Some(claim.values()),
            Shape::Columns(_) if is_stated => None,
            Shape::Columns(Down::Variables) => Some(claim.values()),
            Shape::Columns(Down::Observations) => self.vector_behind(&claim.values()),
            _ => None,
        };
        let problem = self.graph.method();
        if vector.as_ref().is_some_and(|it| it.len() == problem.variables)
            && vector != problem.authors_vector(k)
        {
            self.graph.revise(Quantity::Direction(k).into()).authors_vectors[k] = vector;
        }
    }

    /// The vector that comes nearest to giving these scores, by least squares.
    fn vector_behind(&mut self, written: &[f64]) -> Option<Vec<f64>> {
        let truth = self.graph.truths(Quantity::Analysed.into()).first()?.clone();
        let (table, axes) = (&truth.value, &self.graph.method().axes);
        let total = dot(table.cells(), table.cells());
        let weight = |axis: &[f64]| {
            let scores = table.apply(axis);
            dot(&scores, written) / dot(&scores, &scores).max(ROUND_OFF * total)
        };
        let weights: Vec<f64> = axes.each_row().map(weight).collect();
        (written.len() == table.rows()).then(|| axes.transpose().apply(&weights))
    }
}

impl Attempt {
    pub fn grade(&self) -> Grade {
        let worst = self.parts.iter().map(|part| part.grade).max();
        worst.filter(|_| !self.overflows).unwrap_or(Grade::Slip)
    }
}

/// The problem's graph, with its directions turned to our signs.
fn graph(problem: Problem) -> Graph<Problem> {
    let mut graph = Graph::new(problem);
    let solved =
        graph.truths(Quantity::Solved.into()).first().and_then(|truth| eigen(&truth.value));
    let axes = &mut graph.revise(Quantity::Direction(0).into()).axes;
    *axes = solved.map_or_else(|| Matrix::identity(axes.rows()), |solved| solved.vectors);
    graph
}
