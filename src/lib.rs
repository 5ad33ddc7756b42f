//! Principal Component Analysis, step by step.

mod linalg;
mod parallel;
mod pca;

pub use linalg::{Eigen, Matrix, NotSolvable};
pub use pca::{Divisor, FitError, Pca, Scaling, Settings};
