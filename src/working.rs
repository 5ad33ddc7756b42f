//! The arithmetic and the pictures of each step of PCA, whichever lesson or report asks for them.

pub mod guide;
pub mod hints;
pub mod numpy;
pub mod plots;
pub mod printouts;
pub mod problem;
mod quantities;
pub mod spectrum;
pub mod steps;
pub mod study;
mod style;
pub mod typeset;
mod values;

pub use quantities::of;
pub use style::{Arithmetic, Detail, Listing, WorkingStyle};
pub use values::value;
