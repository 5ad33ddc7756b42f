//! Principal Component Analysis: each stage as a pure function, and a fit that composes them.

pub mod diagnostics;
mod fit;
mod gram;
pub mod retention;
mod settings;
pub mod stages;
pub mod tools;

pub use fit::{FitError, Origin, Pca, Route};
pub use settings::{Divisor, Scaling, Settings};
