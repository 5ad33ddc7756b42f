//! The legal ways to line an answer up with the steps: signs, orders, percentages, transposes.

use std::rc::Rc;

use super::Convention;
use super::context::{Context, Order};
use super::engine::{Claim, Extent, Habit, Rounding, Written, infer_digits};
use super::node::Node;
use super::rule::Choices;
use crate::input::worksheet::Observations;
use crate::input::{Answer, NumberForm};
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::quantity::{Down, Power, Quantity, Shape};

type WrittenGrid = Matrix<Option<Written>>;

/// One reading of a whole answer. Each part is judged alone, by the best of its claims.
pub struct Arrangement {
    pub parts: Vec<Vec<Claim>>,
    pub order: Order,
}

/// An answer in its setting.
pub struct AnswerInContext<'a> {
    pub context: &'a Context<'a>,
    pub habit: Habit,
    pub settled: Choices,
    pub answer: &'a Answer,
}

/// The written cells, each with the precision that it is held to.
pub fn slots(Answer { grid, quantity, .. }: &Answer) -> Vec<Written> {
    let slot = |(index, cell): (usize, &Option<crate::input::Cell>)| {
        let (cell, written_at) = (cell.as_ref()?, (index / grid.columns(), index % grid.columns()));
        let digit = if quantity.shape() == Shape::Count { 0.0 } else { cell.digit };
        let is_whole = cell.form == NumberForm::Whole && digit > 0.0;
        Some(Written { written_at, index, value: cell.value, digit, doubt: cell.doubt, is_whole })
    };
    let mut slots: Vec<Written> = grid.cells().iter().enumerate().filter_map(slot).collect_vec();
    infer_digits(&mut slots, quantity.power() == Power::Pure);
    slots
}

impl AnswerInContext<'_> {
    /// Every legal arrangement, the plainest first.
    pub fn arrangements(&self) -> Vec<Arrangement> {
        let is_on_the_way =
            self.context.standardises() && self.context.states(Quantity::Correlation);
        let stand_in = match self.answer.quantity {
            Quantity::Loadings => Some((Quantity::Eigenvectors, Convention::WeightsAsLoadings)),
            Quantity::Communalities => Some((Quantity::SharesKept, Convention::AsShares)),
            Quantity::Covariance if is_on_the_way => {
                Some((Quantity::Unscaled, Convention::BeforeScaling))
            }
            _ => None,
        };
        let mut all = self.standing_for(self.answer.quantity);
        if let Some((other, convention)) = stand_in {
            all.extend(self.standing_for(other).into_iter().map(|it| it.times(1.0, convention)));
        }
        all
    }

    fn standing_for(&self, quantity: Quantity) -> Vec<Arrangement> {
        let mut grid: WrittenGrid = self.answer.grid.map(|_| None);
        slots(self.answer).into_iter().for_each(|slot| grid[slot.written_at] = Some(slot));
        let list = if grid.columns() == 1 { grid.transpose() } else { grid.clone() };
        let k = self.context.order.component(quantity.component().unwrap_or(0));
        let step = Node::from(quantity.for_component(k));
        let claim = |written: &WrittenGrid| {
            self.claim(step, written, [(step.quantity != quantity).then_some(Convention::Order)])
        };
        let whole =
            |ways| vec![Arrangement { parts: vec![ways], order: self.context.order.clone() }];
        match quantity.shape() {
            Shape::Symmetric => whole(vec![claim(&mirrored(&grid))]),
            Shape::Equations => whole(either_sign(claim(&mirrored(&grid)), Convention::Multiple)),
            Shape::Table if self.is_sideways() || self.context.variables == 1 => {
                whole(vec![claim(&grid.transpose()), claim(&grid)])
            }
            Shape::Table => whole(vec![
                claim(&grid),
                claim(&grid.transpose()).times(1.0, Convention::Transposed),
            ]),
            Shape::Columns(down) => self.columns(quantity, down, &grid),
            _ if list.rows() > 1 => whole(vec![claim(&list)]),
            Shape::AnyLength | Shape::UnitLength => {
                whole(either_sign(claim(&list), Convention::Sign))
            }
            Shape::Polynomial => whole(monic(claim(&list))),
            Shape::PerComponent => self.reorderings(claim(&list)),
            Shape::Shares => {
                self.as_fractions(step, &list).flat_map(|it| self.reorderings(it)).collect_vec()
            }
            Shape::RunningShares => whole(self.as_fractions(step, &list).collect_vec()),
            Shape::PerComponentKept => self.errors(quantity, &list),
            Shape::Number | Shape::Count | Shape::PerVariable | Shape::PerObservation => {
                whole(vec![claim(&list)])
            }
        }
    }

    fn claim<const N: usize>(
        &self,
        step: Node,
        written: &WrittenGrid,
        by: [Option<Convention>; N],
    ) -> Claim {
        let placed = |(index, slot): (usize, &Option<Written>)| Some(Written { index, ..(*slot)? });
        let mut slots: Vec<Written> =
            written.cells().iter().enumerate().filter_map(placed).collect_vec();
        // A 1 that was chosen, and not worked out, is exact.
        let chosen = slots.iter_mut().find(|slot| match step.quantity.shape() {
            Shape::Polynomial => slot.index == 0,
            shape => shape == Shape::AnyLength && slot.value.abs() == 1.0,
        });
        chosen.into_iter().for_each(|slot| slot.digit = 0.0);
        let sizes = self.answer.grid.cells().iter().flatten().map(|cell| cell.value.abs());
        let (extent, whole_size) = match (self.answer.quantity.shape(), written.shape()) {
            (Shape::RunningShares, (1, count)) => (Extent::AtLeast(count), 0.0),
            (Shape::Columns(_) | Shape::PerComponentKept, (rows, columns)) => {
                (Extent::Exactly(rows, columns), sizes.fold(0.0, f64::max))
            }
            (_, (rows, columns)) => (Extent::Exactly(rows, columns), 0.0),
        };
        let rounding =
            Rc::new(Rounding::of(&slots, self.context.nature(step, self.settled), self.habit));
        let (blanks, conventions) =
            (written.cells().len() - slots.len(), by.into_iter().flatten().collect_vec());
        Claim { step, extent, slots, blanks, factor: 1.0, whole_size, conventions, rounding }
    }

    /// Whether the question itself has a column for each observation.
    fn is_sideways(&self) -> bool {
        self.context.given.observations == Observations::Columns
    }

    /// Shares written without a % sign may be fractions or percentages, whichever they look more
    /// like.
    fn as_fractions(&self, step: Node, written: &WrittenGrid) -> impl Iterator<Item = Claim> {
        let is_bare = |it: &Written| {
            self.answer.grid[it.written_at].iter().any(|cell| cell.form != NumberForm::Percent)
        };
        let plain = self.claim(step, written, []);
        let hundredths =
            written.map(|slot| slot.map(|it| it.times(if is_bare(&it) { 0.01 } else { 1.0 })));
        let percent = self.claim(step, &hundredths, []);
        let percent = Claim { factor: 0.01, whole_size: 0.01 * percent.whole_size, ..percent };
        let count = if plain.slots.iter().any(is_bare) { 2 } else { 1 };
        let is_percent = count == 2 && plain.size() > self.context.variables as f64;
        (if is_percent { [percent, plain] } else { [plain, percent] }).into_iter().take(count)
    }

    /// A list with a value for each of the first few components. The eigenvalues set the author's
    /// order, and other lists descend or follow them.
    fn reorderings(&self, plain: Claim) -> Vec<Arrangement> {
        let (count, p) = (plain.slots.len() + plain.blanks, self.context.variables);
        let sets_order = plain.step.quantity == Quantity::Eigenvalues;
        let may_ascend = sets_order || (count == p && !self.context.states(Quantity::Eigenvalues));
        let mut orders = vec![Order::descending(p), self.context.order.clone()];
        orders
            .extend((sets_order && plain.blanks == 0).then(|| Order::by_size(&plain.values(), p)));
        orders.extend(may_ascend.then(|| Order::ascending(p, p)));

        let mut arrangements: Vec<Arrangement> = Vec::new();
        for order in orders {
            let is_alike =
                |other: &Order| (0..count).all(|k| other.component(k) == order.component(k));
            if !arrangements.iter().any(|earlier| is_alike(&earlier.order)) {
                let mut claim = plain.clone();
                claim.slots.iter_mut().for_each(|slot| slot.index = order.component(slot.index));
                claim.extent =
                    Extent::AtLeast(claim.slots.iter().fold(0, |most, it| most.max(it.index + 1)));
                claim.conventions.extend((!arrangements.is_empty()).then_some(Convention::Order));
                arrangements.push(Arrangement { parts: vec![vec![claim]], order });
            }
        }
        arrangements
    }

    /// A part for each column. Columns descend, or follow the author's order when all are given.
    fn columns(&self, quantity: Quantity, down: Down, written: &WrittenGrid) -> Vec<Arrangement> {
        let Context { given, variables, order, signed, .. } = self.context;
        let height = match down {
            Down::Variables => *variables,
            Down::Observations => given.observations(),
            Down::NewObservations => given.new.as_ref().map_or(0, Matrix::rows),
        };
        let is_vectors = quantity == Quantity::Eigenvectors;
        let is_free =
            written.rows() == 1 || height == 1 || (down != Down::Variables && self.is_sideways());
        let turned = (written.columns() == height)
            .then(|| (written.clone(), (!is_free).then_some(Convention::Transposed)));
        let upright =
            (written.rows() == height || turned.is_none()).then(|| (written.transpose(), None));
        let mut arrangements = Vec::new();
        for (columns, turn) in upright.into_iter().chain(turned) {
            let may_follow = !order.is_descending() && (is_vectors || columns.rows() == *variables);
            for order in
                may_follow.then(|| order.clone()).into_iter().chain([Order::descending(*variables)])
            {
                let part = |position: usize| {
                    let (k, column) =
                        (order.component(position), columns.slice_rows(position..position + 1));
                    let step =
                        if is_vectors { Quantity::Unit(k).into() } else { quantity.column(k) };
                    let ours = self.claim(
                        step,
                        &column,
                        [turn, (k != position).then_some(Convention::Order)],
                    );
                    let ours = Some(ours).filter(|it| !it.slots.is_empty())?;
                    if quantity.is_table_of_shares() {
                        let with_conventions =
                            |claim| Claim { conventions: ours.conventions.clone(), ..claim };
                        return Some(
                            self.as_fractions(step, &column).map(with_conventions).collect_vec(),
                        );
                    }
                    let mut ways = either_sign(ours, Convention::Sign);
                    ways.truncate(if signed.contains(&k) && !is_vectors { 1 } else { 2 });
                    Some(ways)
                };
                arrangements.push(Arrangement {
                    parts: (0..columns.rows()).filter_map(part).collect_vec(),
                    order,
                });
            }
        }
        arrangements
    }

    /// A part for each K, averaged over the cells or over the rows. One number alone may be for the
    /// question's own K.
    fn errors(&self, quantity: Quantity, written: &WrittenGrid) -> Vec<Arrangement> {
        let (n, p) = (self.context.rows as f64, self.context.variables as f64);
        let from = |first: usize| {
            let claim =
                |k, slot| vec![self.claim(quantity.column(k), &Matrix::from([[Some(slot)]]), [])];
            let parts =
                (first..).zip(written.cells()).filter_map(|(k, slot)| Some(claim(k, (*slot)?)));
            Arrangement { parts: parts.collect_vec(), order: self.context.order.clone() }
        };
        let by_rows = |count: f64| from(0).times(count / (n * p), Convention::PerRow);
        // A lone number may be for the K of the question. With another divisor as well, so many
        // values would be legal that a wrong one would often be among them.
        let asked =
            Some(self.context.kept() - 1).filter(|&last| last > 0 && written.columns() == 1);
        let mut arrangements = Vec::from_iter(asked.map(from));
        if !self.context.given.is_error_per_cell {
            arrangements.extend([from(0), by_rows(n), by_rows(n - 1.0)]);
        } else if asked.is_none() {
            arrangements.push(from(0));
        }
        arrangements
    }
}

impl Arrangement {
    fn times(mut self, factor: f64, convention: Convention) -> Self {
        self.parts.iter_mut().flatten().for_each(|it| *it = it.clone().times(factor, convention));
        self
    }
}

/// A blank in a symmetric matrix stands for its mirror image.
fn mirrored(grid: &WrittenGrid) -> WrittenGrid {
    if grid.is_square() {
        Matrix::from_fn(grid.rows(), grid.rows(), |i, j| grid[(i, j)].or(grid[(j, i)]))
    } else {
        grid.clone()
    }
}

fn either_sign(plain: Claim, convention: Convention) -> Vec<Claim> {
    vec![plain.clone(), plain.times(-1.0, convention)]
}

/// A polynomial has the same roots when it is multiplied through, as det(C − λI) is by −1.
fn monic(plain: Claim) -> Vec<Claim> {
    let leading =
        plain.slots.iter().find(|it| it.index == 0 && it.value != 1.0 && it.value.is_normal());
    let multiple = leading.map(|it| plain.clone().times(1.0 / it.value, Convention::Multiple));
    [plain].into_iter().chain(multiple).collect_vec()
}
