//! The steps of PCA as the audit sees them.

use crate::input::Quantity;

/// A step in the graph. Indices count components from the largest eigenvalue, whatever order the
/// author used. A step's inputs all come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    Data,
    Means,
    Centred,
    StdDevs,
    Standardised,
    /// The centred or the standardised data, whichever goes on.
    Analysed,
    Scatter,
    Covariance,
    Trace,
    Determinant,
    Characteristic,
    Discriminant,
    Eigenvalues,
    Shifted(usize),
    Direction(usize),
    Unit(usize),
    Explained,
    Cumulative,
    /// One column of the scores.
    Score(usize),
    /// The error when this is the last component kept.
    Mse(usize),
}

use Node::*;

impl Node {
    /// The step for a quantity; `k` picks the component, where it has one.
    pub fn of(quantity: Quantity, k: usize) -> Self {
        match quantity {
            Quantity::Means => Means,
            Quantity::Centred => Centred,
            Quantity::StdDevs => StdDevs,
            Quantity::Standardised => Standardised,
            Quantity::Scatter => Scatter,
            Quantity::Covariance => Covariance,
            Quantity::Trace => Trace,
            Quantity::Determinant => Determinant,
            Quantity::Characteristic => Characteristic,
            Quantity::Discriminant => Discriminant,
            Quantity::Eigenvalues => Eigenvalues,
            Quantity::Shifted(_) => Shifted(k),
            Quantity::Direction(_) => Direction(k),
            Quantity::Unit(_) => Unit(k),
            Quantity::Explained => Explained,
            Quantity::Cumulative => Cumulative,
            Quantity::Scores => Score(k),
            Quantity::Mse => Mse(k),
            _ => Data,
        }
    }

    pub fn component(self) -> Option<usize> {
        match self {
            Shifted(k) | Direction(k) | Unit(k) | Score(k) | Mse(k) => Some(k),
            _ => None,
        }
    }

    pub fn quantity(self) -> Option<Quantity> {
        let k = self.component().unwrap_or(0);
        let found =
            Quantity::all(1).find(|&quantity| self != Data && Self::of(quantity, k) == self);
        found.map(|quantity| quantity.for_component(k))
    }
}
