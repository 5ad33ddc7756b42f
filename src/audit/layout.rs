//! The legal ways to line an answer up with the steps: signs, orders, percentages, transposes.

use std::rc::Rc;

use super::Convention;
use super::engine::{Extent, Habit, Method, Pen, Slot, last_digits};
use super::order::Order;
use super::problem::{Problem, Step};
use crate::input::worksheet::Observations;
use crate::input::{Answer, Form};
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::quantity::{Down, Power, Quantity, Shape};

type Claim = super::engine::Claim<Step>;
type Written = Matrix<Option<Slot>>;

/// One reading of a whole answer. Each part is judged alone, by the best of its claims.
pub struct Arrangement {
    pub parts: Vec<Vec<Claim>>,
    pub order: Order,
}

/// An answer in its setting.
pub struct Layout<'a> {
    pub problem: &'a Problem<'a>,
    pub habit: Habit,
    pub answer: &'a Answer,
}

impl Layout<'_> {
    /// Every legal arrangement, the plainest first.
    pub fn arrangements(&self) -> Vec<Arrangement> {
        let quantity = self.answer.quantity;
        let mut all = self.standing_for(quantity);
        let stand_in = match quantity {
            Quantity::Loadings => Some((Quantity::Eigenvectors, Convention::WeightsAsLoadings)),
            Quantity::Covariance
                if self.problem.standardises() && self.problem.states(Quantity::Correlation) =>
            {
                Some((Quantity::Unscaled, Convention::BeforeScaling))
            }
            _ => None,
        };
        if let Some((other, convention)) = stand_in {
            all.extend(self.standing_for(other).into_iter().map(|it| it.times(1.0, convention)));
        }
        all
    }

    fn standing_for(&self, quantity: Quantity) -> Vec<Arrangement> {
        let written = self.slots();
        let as_list = if written.columns() == 1 { written.transpose() } else { written.clone() };
        let is_list = as_list.rows() == 1;
        let position = quantity.component().unwrap_or(0);
        let step = Step::from(quantity.for_component(self.problem.order.component(position)));
        let in_order = |written: &Written| {
            let claim = self.claim(step, written);
            if step.quantity == quantity { claim } else { claim.with(Convention::Order) }
        };
        let whole =
            |claims| vec![Arrangement { parts: vec![claims], order: self.problem.order.clone() }];
        match quantity.shape() {
            Shape::AnyLength | Shape::UnitLength => {
                whole(either_sign(in_order(&as_list), Convention::Sign))
            }
            Shape::Equations => whole(either_sign(in_order(&written), Convention::Multiple)),
            Shape::Symmetric => whole(vec![in_order(&written)]),
            Shape::Polynomial => whole(monic(in_order(&as_list))),
            Shape::Table => whole(self.either_way_round(step, &written)),
            Shape::Columns(down) => self.columns(quantity, down, &written),
            Shape::PerComponent if is_list => self.reorderings(in_order(&as_list)),
            Shape::Shares if is_list => self
                .as_fractions(step, &as_list)
                .into_iter()
                .flat_map(|it| self.reorderings(it))
                .collect(),
            Shape::RunningShares if is_list => {
                let extent = Extent::AtLeast(as_list.columns());
                whole(
                    self.as_fractions(step, &as_list)
                        .into_iter()
                        .map(|it| Claim { extent, ..it })
                        .collect(),
                )
            }
            Shape::PerComponentKept if is_list => self.errors(quantity, &as_list),
            _ => whole(vec![in_order(&as_list)]),
        }
    }

    /// The written cells, each with the precision that it is held to.
    fn slots(&self) -> Written {
        let (grid, quantity) = (&self.answer.grid, self.answer.quantity);
        let digits = last_digits(grid.cells(), quantity.power() == Power::Pure);
        Matrix::from_fn(grid.rows(), grid.columns(), |i, j| {
            let cell = grid[(i, j)].as_ref()?;
            let digit =
                if quantity.shape() == Shape::Count { 0.0 } else { digits[i * grid.columns() + j] };
            Some(Slot { written_at: (i, j), index: 0, value: cell.value, digit, doubt: cell.doubt })
        })
    }

    fn claim(&self, step: Step, written: &Written) -> Claim {
        let placed = |(index, slot): (usize, &Option<Slot>)| Some(Slot { index, ..(*slot)? });
        let mut slots: Vec<Slot> = written.cells().iter().enumerate().filter_map(placed).collect();
        // A 1 that was chosen, and not worked out, is exact.
        let chosen = slots.iter_mut().find(|slot| match step.quantity.shape() {
            Shape::Polynomial => slot.index == 0,
            Shape::AnyLength => slot.value.abs() == 1.0,
            _ => false,
        });
        if let Some(chosen) = chosen {
            chosen.digit = 0.0;
        }
        let values: Vec<f64> =
            self.answer.grid.cells().iter().flatten().map(|cell| cell.value).collect();
        let has_parts =
            matches!(self.answer.quantity.shape(), Shape::Columns(_) | Shape::PerComponentKept);
        Claim {
            step,
            extent: Extent::Exactly(written.rows(), written.columns()),
            blanks: written.cells().len() - slots.len(),
            factor: 1.0,
            whole_size: if has_parts { largest(&values) } else { 0.0 },
            conventions: Vec::new(),
            pen: Rc::new(Pen::of(&slots, self.problem.nature(step), self.habit)),
            slots,
        }
    }

    /// Whether the question itself has a column for each observation.
    fn is_sideways(&self) -> bool {
        self.problem.given.observations == Observations::Columns
    }

    fn either_way_round(&self, step: Step, written: &Written) -> Vec<Claim> {
        let (upright, turned) = (self.claim(step, written), self.claim(step, &written.transpose()));
        if self.is_sideways() || self.problem.variables == 1 {
            vec![turned, upright]
        } else {
            vec![upright, turned.with(Convention::Transposed)]
        }
    }

    /// Shares written without a % sign may be fractions or percentages.
    fn as_fractions(&self, step: Step, written: &Written) -> Vec<Claim> {
        let is_bare = |slot: &Slot| {
            self.answer.grid[slot.written_at]
                .as_ref()
                .is_some_and(|cell| cell.form != Form::Percent)
        };
        let plain = self.claim(step, written);
        if !plain.slots.iter().any(is_bare) {
            return vec![plain];
        }
        let hundredths =
            written.map(|slot| slot.map(|it| if is_bare(&it) { it.times(0.01) } else { it }));
        let percent = Claim { factor: 0.01, ..self.claim(step, &hundredths) };
        if plain.size() > self.problem.variables as f64 {
            vec![percent, plain]
        } else {
            vec![plain, percent]
        }
    }

    /// A list with a value for each of the first few components. The eigenvalues set the author's
    /// order, and other lists descend or follow them.
    fn reorderings(&self, plain: Claim) -> Vec<Arrangement> {
        let (count, p) = (plain.slots.len() + plain.blanks, self.problem.variables);
        let mut orders = vec![Order::descending(p), self.problem.order.clone()];
        if plain.step.quantity == Quantity::Eigenvalues {
            orders.extend((plain.blanks == 0).then(|| Order::by_size(&plain.values(), p)));
            orders.push(Order::ascending(p, p));
        } else if count == p && !self.problem.states(Quantity::Eigenvalues) {
            orders.push(Order::ascending(p, p));
        }

        let mut arrangements: Vec<Arrangement> = Vec::new();
        for order in orders {
            let is_alike =
                |other: &Order| (0..count).all(|k| other.component(k) == order.component(k));
            if arrangements.iter().any(|earlier| is_alike(&earlier.order)) {
                continue;
            }
            let mut claim = plain.clone();
            claim.slots.iter_mut().for_each(|slot| slot.index = order.component(slot.index));
            claim.extent =
                Extent::AtLeast(claim.slots.iter().map(|slot| slot.index + 1).max().unwrap_or(0));
            claim
                .conventions
                .extend((!is_alike(&Order::descending(p))).then_some(Convention::Order));
            arrangements.push(Arrangement { parts: vec![vec![claim]], order });
        }
        arrangements
    }

    /// A part for each column. Columns descend, or follow the author's order when all are given.
    fn columns(&self, quantity: Quantity, down: Down, written: &Written) -> Vec<Arrangement> {
        let Problem { given, variables, .. } = *self.problem;
        let height = match down {
            Down::Variables => variables,
            Down::Observations => self.problem.rows,
            Down::NewObservations => given.new.as_ref().map_or(0, Matrix::rows),
        };
        let is_free =
            written.rows() == 1 || height == 1 || (down != Down::Variables && self.is_sideways());
        let upright = (written.transpose(), None);
        let turned = (written.clone(), (!is_free).then_some(Convention::Transposed));
        let layouts = match (written.rows() == height, written.columns() == height) {
            (true, true) => vec![upright, turned],
            (false, true) => vec![turned],
            _ => vec![upright],
        };
        let mut arrangements = Vec::new();
        for (columns, convention) in layouts {
            let is_whole = columns.rows() == variables || quantity == Quantity::Eigenvectors;
            let theirs =
                Some(self.problem.order.clone()).filter(|it| is_whole && !it.is_descending());
            for order in theirs.into_iter().chain([Order::descending(variables)]) {
                let part = |position: usize| {
                    let k = order.component(position);
                    let step = if quantity == Quantity::Eigenvectors {
                        Quantity::Unit(k).into()
                    } else {
                        quantity.column(k)
                    };
                    let mut ours = self.claim(step, &columns.slice_rows(position..position + 1));
                    ours.conventions.extend(
                        convention.into_iter().chain((k != position).then_some(Convention::Order)),
                    );
                    let is_signed =
                        quantity != Quantity::Eigenvectors && self.problem.signed.contains(&k);
                    let is_written = !ours.slots.is_empty();
                    is_written.then(|| {
                        if is_signed { vec![ours] } else { either_sign(ours, Convention::Sign) }
                    })
                };
                arrangements.push(Arrangement {
                    parts: (0..columns.rows()).filter_map(part).collect(),
                    order,
                });
            }
        }
        arrangements
    }

    /// A part for each K, averaged over the cells or over the rows. One number alone may be for the
    /// question's own K.
    fn errors(&self, quantity: Quantity, written: &Written) -> Vec<Arrangement> {
        let (n, p) = (self.problem.rows as f64, self.problem.variables as f64);
        let starting_at = |first: usize| {
            let part = |(k, slot): (usize, &Option<Slot>)| {
                slot.map(|_| vec![self.claim(quantity.column(first + k), &Matrix::from([[*slot]]))])
            };
            let parts = written.cells().iter().enumerate().filter_map(part).collect();
            Arrangement { parts, order: self.problem.order.clone() }
        };
        let asked =
            Some(self.problem.kept() - 1).filter(|&last| last > 0 && written.columns() == 1);
        let averages = |first: usize| {
            let by_rows = [n, n - 1.0]
                .map(|rows| starting_at(first).times(rows / (n * p), Convention::PerRow));
            [starting_at(first)].into_iter().chain(by_rows)
        };
        asked.into_iter().chain([0]).flat_map(averages).collect()
    }
}

impl Arrangement {
    fn times(self, factor: f64, convention: Convention) -> Self {
        let part = |claims: Vec<Claim>| {
            claims.into_iter().map(|it| it.times(factor).with(convention)).collect()
        };
        Self { parts: self.parts.into_iter().map(part).collect(), ..self }
    }
}

fn either_sign(plain: Claim, convention: Convention) -> Vec<Claim> {
    vec![plain.clone(), plain.times(-1.0).with(convention)]
}

/// A polynomial has the same roots when it is multiplied through, as det(C − λI) is by −1.
fn monic(plain: Claim) -> Vec<Claim> {
    match plain.slots.first() {
        Some(&Slot { index: 0, value, .. }) if value != 1.0 && value.is_normal() => {
            vec![plain.clone(), plain.times(1.0 / value).with(Convention::Multiple)]
        }
        _ => vec![plain],
    }
}
