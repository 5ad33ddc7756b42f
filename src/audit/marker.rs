//! Goes through a worksheet's answers in order, and has the engine judge each.

use std::cmp::Reverse;

use super::context::{Context, Order};
use super::engine::{Claim, Grade, Graph, Habit, Judgement, least};
use super::finding::FailedCheck;
use super::layout::{AnswerInContext, Arrangement, slots};
use super::node::Node;
use super::rule::Metric;
use super::rules::tools::eigen;
use super::tolerance::{CEILING_DEGREES, COST_OF_REORDERING, ROUND_OFF, SAME_VECTOR_DIGITS};
use crate::input::{Answer, Cell, Grid};
use crate::known;
use crate::linalg::vector::{beyond, dot, length, normalised};
use crate::lists::{CollectVec, StableSort};
use crate::quantity::Quantity::{self, *};
use crate::quantity::{Down, Shape};

/// A whole sheet, judged.
pub struct Marker<'a> {
    pub graph: Graph<'a>,
    /// One for each answer; `None` where it is blank or the problem has no such step.
    pub attempts: Vec<Option<Attempt>>,
    /// The directions that have earned a mark, each with its component.
    marked: Vec<(usize, Vec<f64>)>,
}

/// An answer in one arrangement, with each of its parts judged.
pub struct Attempt {
    pub parts: Vec<Judgement>,
    pub grade: Grade,
    order: Order,
    sets_signs: bool,
    /// Whether it has columns for more components than there are.
    pub overflows: bool,
    /// Whether some of it is about components that the problem does not settle.
    pub is_partial: bool,
    pub failed_check: Option<FailedCheck>,
}

impl<'a> Marker<'a> {
    pub fn mark(context: Context<'a>) -> Self {
        let (given, answers, mut graph) =
            (context.given, &context.sheet.answers, Graph::new(context));
        if let Some(solved) = graph.truths(Solved.into()).first().and_then(|it| eigen(&it.value)) {
            let context = graph.revise(Direction(0));
            (context.axes, context.true_values) = (solved.vectors, solved.values);
        }
        let mut marker =
            Self { graph, attempts: answers.iter().map(|_| None).collect_vec(), marked: vec![] };
        // Of two statements of a quantity, the less precise is read against the more precise.
        let precision =
            |it: &Answer| it.grid.cells().iter().flatten().map(Cell::figures).sum::<u32>();
        let mut turns = answers
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.is_blank() && known::lacks(given, it.quantity).is_none())
            .collect_vec();
        turns.order_by_key(|(_, answer)| (answer.quantity, Reverse(precision(answer))));
        let habit = Habit::of(answers.iter().map(slots));
        for (position, answer) in turns {
            let Graph { context, settled, .. } = &marker.graph;
            let shortened = as_far_as_known(answer, context);
            let judged = shortened.as_ref().unwrap_or(answer);
            let arrangements =
                AnswerInContext { context, habit, settled: *settled, answer: judged }
                    .arrangements();
            let attempt = marker.best_attempt(answer.quantity, arrangements);
            let attempt = attempt
                .map(|it| Attempt { is_partial: it.is_partial || shortened.is_some(), ..it });
            marker.attempts[position] =
                attempt.map(|it| marker.settle(answer.quantity, it, position));
        }
        marker
    }

    pub fn parts(&self) -> impl Iterator<Item = &Judgement> {
        self.attempts.iter().flatten().flat_map(|attempt| &attempt.parts)
    }

    pub fn slips(&self) -> impl Iterator<Item = &Judgement> {
        self.parts().filter(|part| part.grade == Grade::Slip)
    }

    /// The arrangement that is kindest to the author; among slips, one with a known cause.
    fn best_attempt(
        &mut self,
        quantity: Quantity,
        arrangements: Vec<Arrangement>,
    ) -> Option<Attempt> {
        let (mut attempts, settled) = (Vec::new(), self.graph.context.authors_vectors.clone());
        for arrangement in arrangements {
            attempts.extend(self.attempt(arrangement));
            if quantity != Eigenvectors && attempts.iter().any(|it| it.grade == Grade::Right) {
                break;
            }
        }
        // Vectors that are right as rows and as columns could have either's signs.
        let marked = attempts.iter().filter(|attempt| attempt.grade.earns_the_mark()).count();
        attempts.iter_mut().for_each(|it| it.sets_signs = marked == 1 && quantity != Loadings);
        for attempt in attempts.iter_mut().filter(|_| marked == 0) {
            attempt.parts.iter().for_each(|part| self.note_authors_vector(&part.claim));
            self.graph.diagnose(&mut attempt.parts);
            attempt.grade =
                attempt.parts.iter().map(|part| part.grade).fold(attempt.grade, Grade::max);
        }
        // Arrangements that are not taken leave no trace.
        if settled != self.graph.context.authors_vectors {
            self.graph.revise(Direction(0)).authors_vectors = settled;
        }
        // Plain vectors may stand in for loadings, but only their length shows that they do.
        attempts.retain(|Attempt { parts, .. }| {
            let is_rescaled = |it: &Judgement| {
                it.claim.step.quantity != Loadings
                    && it.suspects.iter().any(|cause| cause.nature.metric == Metric::Direction)
            };
            quantity != Loadings || !parts.iter().any(is_rescaled)
        });
        // An unexplained slip is shown beside the communalities themselves, and not their shares.
        attempts.retain(|Attempt { parts, grade, .. }| {
            let is_unexplained_share =
                |it: &Judgement| it.claim.step.quantity == SharesKept && it.suspects.is_empty();
            *grade != Grade::Slip || !parts.iter().any(is_unexplained_share)
        });
        least(attempts.into_iter(), |Attempt { parts, grade, order, .. }| {
            let cost = if *order == self.graph.context.order { 1.0 } else { COST_OF_REORDERING };
            let slips = parts.iter().filter(|part| part.grade == Grade::Slip);
            let Some(explained) = parts.iter().find(|part| !part.suspects.is_empty()) else {
                let distance = slips.map(|slip| cost * slip.cost(&slip.basis)).sum();
                return (Some(*grade), None, distance);
            };
            // The simplest account: few mistakes, in few parts, that leave no scale free.
            let mistakes = explained.suspects[0].mistakes().count();
            (None, Some((mistakes, slips.count(), explained.has_loose_cause())), 0.0)
        })
    }

    fn attempt(&mut self, Arrangement { parts: claims, order }: Arrangement) -> Option<Attempt> {
        let (earlier, mut parts, mut overflows) = (self.marked.len(), Vec::new(), false);
        let mut is_partial = false;
        for ways in claims {
            let (Node { quantity, column }, Context { rows, variables, .. }) =
                (ways[0].step, &self.graph.context);
            // A full SVD goes on to a left vector for each observation, in any direction that is
            // left.
            overflows |= quantity.component().unwrap_or(column)
                >= *if quantity == LeftVectors { rows } else { variables };
            self.note_authors_vector(&ways[0]);
            let Some(mut part) = self.graph.judge(ways) else {
                let Context { given, true_values, .. } = &self.graph.context;
                let has_variance = true_values.get(column) != Some(&0.0);
                is_partial |=
                    has_variance && (!given.steps.is_empty() || quantity.is_table_of_shares());
                continue;
            };
            match self.marked_direction(&part) {
                Some((k, vector)) if self.repeats_another(k, &vector, &part) => {
                    part.grade = Grade::Slip
                }
                direction => self.marked.extend(direction),
            }
            parts.push(part);
        }
        self.marked.truncate(earlier);
        let grade =
            parts.iter().map(|part| if overflows { Grade::Slip } else { part.grade }).max()?;
        Some(Attempt {
            parts,
            grade,
            order,
            sets_signs: false,
            overflows,
            is_partial,
            failed_check: None,
        })
    }

    /// Takes from an attempt what it tells about the answers that follow.
    fn settle(&mut self, quantity: Quantity, mut attempt: Attempt, position: usize) -> Attempt {
        let first_slip = attempt.parts.iter().find(|part| part.grade == Grade::Slip);
        attempt.failed_check = first_slip.and_then(|slip| self.graph.failed_check(slip));
        if quantity == Eigenvalues {
            self.graph.revise(Shifted(0)).order = attempt.order.clone();
        }
        for part @ Judgement { claim, basis, .. } in &attempt.parts {
            self.note_authors_vector(claim);
            // Columns take the sign of the author's vector if that is ours, and otherwise either
            // sign.
            if let Unit(k) = claim.step.quantity {
                let is_ours = attempt.sets_signs && claim.factor > 0.0 && basis.lineage.is_clean();
                let is_first = !self.graph.stated.contains_key(&claim.step);
                let signed = &mut self.graph.revise(Loadings).signed;
                signed.retain(|&j| j != k || is_ours);
                signed.extend((is_first && is_ours).then_some(k));
            }
            let direction = self.marked_direction(part);
            self.marked.extend(direction);
            self.graph.record(part, position);
        }
        attempt
    }

    /// The direction that a part gives to its component, if it earns the mark. Scores of no
    /// variance are all zero, and point nowhere.
    fn marked_direction(
        &self,
        Judgement { claim, basis, grade, .. }: &Judgement,
    ) -> Option<(usize, Vec<f64>)> {
        let k = claim.step.component().filter(|_| grade.earns_the_mark() && claim.blanks == 0)?;
        let varies = length(basis.value.cells()) > ROUND_OFF * basis.sizes()(0);
        let implied = self.graph.context.authors_vector(k).filter(|_| {
            claim.step.quantity == Scores
                && varies
                && !self.graph.stated.contains_key(&Unit(k).into())
        });
        Some((k, normalised(&if basis.nature.is_directed() { claim.values() } else { implied? })?))
    }

    /// Whether a unit vector adds no direction to those already marked for other components.
    fn repeats_another(&self, k: usize, vector: &[f64], part: &Judgement) -> bool {
        // After a slip, faithful work can come as near to another vector as it likes.
        let digit = part.claim.slots.iter().fold(ROUND_OFF, |most, slot| slot.digit.max(most));
        let same = SAME_VECTOR_DIGITS * digit / length(&part.claim.values());
        let near = CEILING_DEGREES.to_radians().sin();
        let least = if self.slips().next().is_none() { near } else { near.min(same) };
        let (mut axes, mut seen): (Vec<Vec<f64>>, _) = (Vec::new(), vec![k]);
        for (j, other) in self.marked.iter().filter(|(_, other)| other.len() == vector.len()) {
            let fresh = normalised(&beyond(axes.iter().map(Vec::as_slice), other));
            axes.extend(fresh.filter(|_| !seen.contains(j)));
            seen.push(*j);
        }
        length(&beyond(axes.iter().map(Vec::as_slice), vector)) < least
    }

    /// A vector is taken as written. A column implies one, where none was written.
    fn note_authors_vector(&mut self, claim: &Claim) {
        let p = self.graph.context.variables;
        let Some(k) = claim.step.component().filter(|&k| k < p) else { return };
        let vector = match claim.step.quantity.shape() {
            _ if claim.step.quantity.is_table_of_shares() => None,
            Shape::Columns(_) if self.graph.stated.contains_key(&Unit(k).into()) => None,
            Shape::AnyLength | Shape::UnitLength | Shape::Columns(Down::Variables) => {
                Some(claim.values())
            }
            Shape::Columns(Down::Observations) => self.vector_behind(&claim.values()),
            _ => None,
        };
        if vector.iter().any(|it| it.len() == p) && vector != self.graph.context.authors_vector(k) {
            self.graph.revise(Direction(k)).authors_vectors[k] = vector;
        }
    }

    /// The vector that comes nearest to giving these scores, by least squares.
    fn vector_behind(&mut self, written: &[f64]) -> Option<Vec<f64>> {
        let truths = self.graph.truths(Analysed.into());
        let (table, axes) = (&truths.first()?.value, &self.graph.context.axes);
        let least = ROUND_OFF * dot(table.cells(), table.cells());
        let scores = axes.each_row().map(|axis| table.apply(axis));
        let weights: Vec<f64> =
            scores.map(|it| dot(&it, written) / dot(&it, &it).max(least)).collect_vec();
        (written.len() == table.rows()).then(|| axes.transpose().apply(&weights))
    }
}

/// A list without its entries for the components that are not known, if it has any.
fn as_far_as_known(answer: &Answer, context: &Context) -> Option<Answer> {
    let is_list = matches!(
        answer.quantity.shape(),
        Shape::PerComponent | Shape::Shares | Shape::RunningShares
    );
    let (grid, known) = (&answer.grid, context.known_values);
    let is_longer =
        grid.cells().iter().skip(known).any(Option::is_some) && known < context.variables;
    (is_list && is_longer && grid.rows().min(grid.columns()) == 1).then(|| {
        let grid = Grid::from_fn(grid.rows().min(known), grid.columns().min(known), |i, j| {
            grid[(i, j)].clone()
        });
        Answer { grid, ..answer.clone() }
    })
}
