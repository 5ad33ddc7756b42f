//! The order in which an author lists the components.

/// For each position in the author's list, the component that stands there.
#[derive(Clone, Debug, PartialEq)]
pub struct Order(Vec<usize>);

impl Order {
    pub fn descending(variables: usize) -> Self {
        Self((0..variables).collect())
    }

    /// The first `count` components, smallest first.
    pub fn ascending(count: usize, variables: usize) -> Self {
        Self((0..count).rev().chain(count..variables).collect())
    }

    /// The order in which these values stand, were they the largest eigenvalues.
    pub fn by_size(values: &[f64], variables: usize) -> Self {
        let outranks = |a: usize, b: usize| (values[a], b) > (values[b], a);
        let rank = |k: usize| (0..values.len()).filter(|&other| outranks(other, k)).count();
        Self((0..values.len()).map(rank).chain(values.len()..variables).collect())
    }

    pub fn is_descending(&self) -> bool {
        self.0.is_sorted()
    }

    pub fn component(&self, position: usize) -> usize {
        self.0.get(position).copied().unwrap_or(position)
    }

    pub fn position(&self, component: usize) -> usize {
        self.0.iter().position(|&k| k == component).unwrap_or(component)
    }
}
