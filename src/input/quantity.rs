//! The things a worksheet can state.

use std::fmt;

use super::grid::Layout;
use super::worksheet::MOST_VARIABLES;

/// A step of the working. Those with an index belong to that eigenvalue, counted from zero in the
/// author's order. The order here is the order of computation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Means,
    Centred,
    StdDevs,
    Standardised,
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
    Scores,
    Mse,
}

use Quantity::*;

impl Quantity {
    /// Every quantity for this many variables, in the order a person works through them.
    pub fn all(variables: usize) -> impl Iterator<Item = Self> {
        let matrix = [Means, Centred, StdDevs, Standardised, Scatter, Covariance];
        let roots = [Trace, Determinant, Characteristic, Discriminant, Eigenvalues];
        let vectors = (0..variables).flat_map(|k| [Shifted(k), Direction(k), Unit(k)]);
        matrix.into_iter().chain(roots).chain(vectors).chain([Explained, Cumulative, Scores, Mse])
    }

    /// Sorts quantities into the order of [`Quantity::all`].
    pub fn working_order(self) -> (Self, Self) {
        (self.component().map_or(self, Shifted), self)
    }

    /// Looks up a key that is already in lower case and British spelling.
    pub fn from_key(key: &str) -> Option<Self> {
        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
        let index = key[stem.len()..].parse().ok().filter(|k| (1..=MOST_VARIABLES).contains(k));
        let with_index = |quantity: Self| match (quantity.component(), index) {
            (Some(_), Some(k)) => Some(quantity.for_component(k - 1)),
            (None, _) if stem == key => Some(quantity),
            _ => None,
        };
        Self::all(1).find(|quantity| quantity.stem() == stem).and_then(with_index)
    }

    /// Its key, without any index.
    pub fn stem(self) -> &'static str {
        match self {
            Means => "means",
            Centred => "centred",
            StdDevs => "std_devs",
            Standardised => "standardised",
            Scatter => "scatter",
            Covariance => "covariance",
            Trace => "trace",
            Determinant => "determinant",
            Characteristic => "characteristic",
            Discriminant => "discriminant",
            Eigenvalues => "eigenvalues",
            Shifted(_) => "shifted",
            Direction(_) => "v",
            Unit(_) => "u",
            Explained => "explained",
            Cumulative => "cumulative",
            Scores => "scores",
            Mse => "mse",
        }
    }

    pub fn component(self) -> Option<usize> {
        match self {
            Shifted(k) | Direction(k) | Unit(k) => Some(k),
            _ => None,
        }
    }

    pub fn for_component(self, k: usize) -> Self {
        match self {
            Shifted(_) => Shifted(k),
            Direction(_) => Direction(k),
            Unit(_) => Unit(k),
            other => other,
        }
    }

    pub fn layout(self) -> Layout {
        match self {
            Centred | Standardised | Scatter | Covariance | Shifted(_) | Scores => Layout::Table,
            _ => Layout::List,
        }
    }

    /// The most cells that a right answer for this many variables holds, if it is a list.
    pub fn longest_list(self, variables: usize) -> Option<usize> {
        match self {
            Trace | Determinant | Discriminant => Some(1),
            Characteristic => Some(variables + 1),
            _ => (self.layout() == Layout::List).then_some(variables),
        }
    }

    /// Whether it takes observations, and cannot be had from a given matrix.
    pub fn needs_data(self) -> bool {
        self < Covariance || self >= Scores
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.stem())?;
        self.component().map_or(Ok(()), |k| write!(f, "{}", k + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_round_trip_and_keep_their_order() {
        let all: Vec<Quantity> = Quantity::all(MOST_VARIABLES).collect();
        assert!(
            all.iter().all(|&quantity| Quantity::from_key(&quantity.to_string()) == Some(quantity))
        );
        assert!(all.is_sorted_by_key(|quantity| quantity.working_order()));
        assert_eq!(["u", "u0", "u21", "means1"].map(Quantity::from_key), [None; 4]);
    }
}
