//! Principal Component Analysis. [`basic`] is all of it in twenty lines. [`stages`] has each step
//! as a pure function, and [`Pca`] is the fit that the commands use.

pub mod association;
pub mod basic;
pub mod diagnostics;
mod fit;
mod gram;
pub mod retention;
mod settings;
pub mod stages;
pub mod tools;

pub use fit::{FitError, Origin, Pca, Route};
pub use settings::{Divisor, Scaling, Settings};
