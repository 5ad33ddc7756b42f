//! Principal Component Analysis, step by step.

mod audit;
mod document;
mod error;
mod input;
mod linalg;
mod parallel;
mod pca;
mod render;
mod words;

pub use audit::{Audit, Finding, Verdict};
pub use error::Error;
pub use input::Worksheet;
pub use linalg::{Eigen, Matrix, NotSolvable};
pub use pca::{Divisor, FitError, Pca, Scaling, Settings};
