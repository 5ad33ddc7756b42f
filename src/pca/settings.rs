//! The choices on which textbooks and tools differ.

use std::fmt;

/// What a sum of squares is divided by to make a variance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Divisor {
    /// n − 1, the sample variance.
    #[default]
    NMinusOne,
    /// n, the population variance.
    N,
}

impl Divisor {
    pub(crate) const BOTH: [Self; 2] = [Self::NMinusOne, Self::N];

    pub(crate) fn of(self, rows: usize) -> usize {
        match self {
            Self::NMinusOne => rows - 1,
            Self::N => rows,
        }
    }

    /// The spelling used in worksheets, flags and JSON.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::NMinusOne => "n-1",
            Self::N => "n",
        }
    }

    pub(crate) fn from_key(key: &str) -> Option<Self> {
        let key = key.to_lowercase().replace(['−', '–'], "-").replace(' ', "");
        Self::BOTH.into_iter().find(|divisor| divisor.key() == key)
    }
}

impl fmt::Display for Divisor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.key().replace('-', " − "))
    }
}

/// What is done to each column before the covariance is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// Subtract the mean.
    #[default]
    Centre,
    /// Subtract the mean, then divide by the standard deviation under this divisor.
    Standardise(Divisor),
}

/// How to run PCA. The default centres without scaling and divides by n − 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Whether the columns are put on one scale.
    pub scaling: Scaling,
    /// The divisor of the covariance.
    pub divisor: Divisor,
}

impl Settings {
    /// Settings with both choices spelled out.
    pub const fn new(scaling: Scaling, divisor: Divisor) -> Self {
        Self { scaling, divisor }
    }

    pub(crate) fn standardises(self) -> bool {
        self.scaling != Scaling::Centre
    }
}
