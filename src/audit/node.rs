//! The nodes of the graph of steps.

use crate::quantity::{Quantity, Shape};

/// A quantity, or one column of it. Components are counted from the largest eigenvalue, whatever
/// order the author used. Every node comes after those that its right rules take as inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub quantity: Quantity,
    pub column: usize,
}

impl From<Quantity> for Node {
    fn from(quantity: Quantity) -> Self {
        quantity.column(0)
    }
}

impl Quantity {
    pub(super) fn column(self, column: usize) -> Node {
        Node { quantity: self, column }
    }
}

impl Node {
    /// The component that it belongs to, if it belongs to one.
    pub fn component(self) -> Option<usize> {
        let is_column = matches!(self.quantity.shape(), Shape::Columns(_));
        self.quantity.component().or(is_column.then_some(self.column))
    }
}
