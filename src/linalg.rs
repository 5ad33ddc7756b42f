//! The linear algebra that PCA needs, from scratch. Start reading at `jacobi.rs`, the solver that
//! is taught. `solve.rs` says when a quicker one takes its place.

pub mod digits;
mod eigen;
pub mod elimination;
pub mod exact;
mod fraction;
mod head_start;
mod jacobi;
mod layers;
mod matrix;
mod one_sided;
pub mod polynomial;
mod quadratic;
mod simd;
mod solve;
mod svd;
pub mod tiled;
pub mod vector;

pub use eigen::Eigen;
pub use fraction::Fraction;
pub use jacobi::{Jacobi, Method, Rotation, Sweep, jacobi};
pub use matrix::{Matrix, Scalar};
pub use quadratic::Quadratic;
pub use solve::{NotSolvable, solve};
pub use svd::Svd;
