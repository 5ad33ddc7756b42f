//! The choices of scaling and divisor that a problem may leave to its author.

use super::Convention;
use super::rule::Choices;
use crate::input::Worksheet;
use crate::lists::CollectVec;
use crate::pca::Divisor::{self, N, NMinusOne};
use crate::pca::{Scaling, Settings};
use crate::quantity::Quantity;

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
    let divisors = [(NMinusOne, NMinusOne), (N, N), (N, NMinusOne), (NMinusOne, N)];
    [false, true].into_iter().flat_map(move |standardised| {
        divisors.map(|(scale, divisor)| Setup { standardised, scale, divisor })
    })
}

pub fn when(test: impl Fn(Setup) -> bool) -> Choices {
    let mut bits = 0;
    for (bit, setup) in all().enumerate() {
        if test(setup) {
            bits |= 1 << bit;
        }
    }
    Choices(bits)
}

/// What the worksheet allows. Where it is silent on scaling, an author may standardise by showing
/// it, even unreadably. Blanks and zeros show nothing.
pub fn open(sheet: &Worksheet) -> Choices {
    let given = &sheet.given;
    let shows_scaling = given.centre
        && sheet.answers.iter().any(|answer| {
            let has_numbers = answer.grid.cells().iter().flatten().any(|cell| cell.value != 0.0);
            matches!(answer.quantity, Quantity::Standardised | Quantity::Correlation)
                && (has_numbers || answer.unreadable.is_some())
        });
    when(|setup| {
        let scaling = match given.standardise {
            Some(declared) => declared == setup.standardised,
            None => !setup.standardised || shows_scaling,
        };
        let is = |declared: Option<Divisor>, used| declared.is_none_or(|it| it == used);
        scaling
            && is(given.divisor, setup.divisor)
            && is(given.scale_divisor.or(given.divisor), setup.scale)
    })
}

fn most_usual(choices: Choices) -> Option<Setup> {
    all().nth(choices.rank() as usize)
}

pub fn settings(choices: Choices) -> Settings {
    most_usual(choices).map_or_else(Settings::default, |setup| {
        let scaling =
            if setup.standardised { Scaling::Standardise(setup.scale) } else { Scaling::Centre };
        Settings::new(scaling, setup.divisor)
    })
}

/// How the most usual of the choices `taken` departs from the most usual of those `open`.
pub fn conventions(taken: Choices, open: Choices) -> Vec<Convention> {
    let (Some(taken), Some(usual)) = (most_usual(taken), most_usual(open)) else {
        return Vec::new();
    };
    let divisors = match (taken.scale, taken.divisor) {
        pair if pair == (usual.scale, usual.divisor) => None,
        (N, NMinusOne) => Some(Convention::ScaledByN),
        (NMinusOne, N) if taken.standardised => Some(Convention::ScaledByNMinusOne),
        _ => Some(Convention::DivisorN),
    };
    let scaling = (taken.standardised != usual.standardised).then_some(Convention::Standardised);
    divisors.into_iter().chain(scaling).collect_vec()
}
