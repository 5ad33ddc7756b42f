//! The legal choices that an author may have made, tracked so that one step never mixes two.

use super::Convention;
use super::node::Node;
use crate::input::{Quantity, Worksheet};
use crate::pca::Divisor::{self, N, NMinusOne};

/// One complete set of choices.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub standardised: bool,
    /// The divisor of the standard deviations.
    pub scale: Divisor,
    /// The divisor of the covariance.
    pub divisor: Divisor,
}

/// Every setup, the most usual first.
fn all() -> impl Iterator<Item = Setup> {
    let divisors = [(NMinusOne, NMinusOne), (N, NMinusOne), (N, N), (NMinusOne, N)];
    [false, true].into_iter().flat_map(move |standardised| {
        divisors.map(|(scale, divisor)| Setup { standardised, scale, divisor })
    })
}

/// A set of setups, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setups(u8);

impl Setups {
    pub const ANY: Self = Self(u8::MAX);

    pub fn matching(test: impl Fn(Setup) -> bool) -> Self {
        Self(all().enumerate().filter(|&(_, setup)| test(setup)).map(|(bit, _)| 1 << bit).sum())
    }

    /// What the worksheet allows.
    pub fn legal(sheet: &Worksheet) -> Self {
        let given = &sheet.given;
        let shows_standardising = sheet
            .answers
            .iter()
            .any(|answer| answer.quantity == Quantity::Standardised && !answer.is_blank());
        Self::matching(|setup| {
            let scaling =
                given.standardise.map_or(!setup.standardised || shows_standardising, |declared| {
                    declared == setup.standardised
                });
            let divisor = given.divisor.is_none_or(|declared| declared == setup.divisor);
            // Scaling by n and dividing by n − 1 is scikit-learn's mix. No tool does the reverse.
            let usual_scale = setup.scale == N || setup.divisor == NMinusOne;
            let scale = given
                .scale_divisor
                .or(given.divisor)
                .map_or(usual_scale, |declared| declared == setup.scale);
            scaling && divisor && scale
        })
    }

    pub fn and(self, other: Self) -> Option<Self> {
        Some(Self(self.0 & other.0)).filter(|shared| shared.0 != 0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn covers(self, other: Self) -> bool {
        self.or(other) == self
    }

    /// Lower for a set that holds a more usual setup.
    pub fn rank(self) -> u32 {
        self.0.trailing_zeros()
    }

    fn most_usual(self) -> Option<Setup> {
        all().nth(self.rank() as usize)
    }

    /// How these setups depart from the worksheet's default, in ways that change `node`.
    pub fn conventions(self, legal: Self, node: Node) -> Vec<Convention> {
        let (Some(taken), Some(usual)) = (self.most_usual(), legal.most_usual()) else {
            return Vec::new();
        };
        let is_scaling = matches!(node, Node::StdDevs | Node::Standardised);
        let scaled = is_scaling || (taken.standardised && node >= Node::Analysed);
        let ratio =
            matches!(node, Node::Direction(_) | Node::Unit(_) | Node::Explained | Node::Cumulative);
        let divided = node >= Node::Covariance && !matches!(node, Node::Score(_) | Node::Mse(_));
        let divisors =
            match (scaled && taken.scale != usual.scale, divided && taken.divisor != usual.divisor)
            {
                _ if ratio => None,
                (true, false) if divided => Some(Convention::MixedDivisors),
                (true, _) | (_, true) => Some(Convention::DivisorN),
                _ => None,
            };
        let scaling = taken.standardised != usual.standardised && node >= Node::Analysed;
        divisors.into_iter().chain(scaling.then_some(Convention::Standardised)).collect()
    }
}
