//! The linear algebra that PCA needs, from scratch. Start reading at `jacobi.rs`.

pub mod digits;
mod eigen;
pub mod elimination;
pub mod exact;
mod fraction;
mod jacobi;
mod matrix;
pub mod polynomial;
mod quadratic;
mod svd;
pub mod vector;

pub use eigen::{Eigen, NotSolvable};
pub use fraction::Fraction;
pub use jacobi::{Jacobi, Rotation, Sweep, jacobi};
pub use matrix::{Matrix, Scalar};
pub use quadratic::Quadratic;
pub use svd::Svd;
