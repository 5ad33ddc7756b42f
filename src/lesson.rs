//! Everything the program says about PCA, as documents.
//!
//! [`steps`] has one function for each step of the method. The [`replays`] of the handouts,
//! [`explain`] and [`eigenproblem`] are all sequences of those.

mod answers;
pub mod check;
pub mod class;
pub mod eigenproblem;
pub mod exercise;
pub mod explain;
mod findings;
mod guide;
mod notation;
mod plots;
pub mod replays;
mod results;
mod spectrum;
mod steps;
mod study;
pub mod template;

pub use findings::Disclosure;
pub use results::Results;

/// How much of the working to show, and in what kind of numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    pub arithmetic: Arithmetic,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arithmetic {
    #[default]
    Decimal,
    /// Fractions and surds, wherever they are tidy.
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// All of what is small, and the corners of what is large.
    #[default]
    Fitting,
    Full,
}
