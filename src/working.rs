//! The arithmetic and the pictures of each step of PCA, whichever lesson or report asks for them.

pub mod guide;
mod manner;
pub mod notation;
pub mod numpy;
pub mod plots;
pub mod problem;
mod quantities;
pub mod spectrum;
pub mod steps;
pub mod study;
mod values;

pub use manner::{Arithmetic, Detail, Listing, Manner};
pub use quantities::of;
pub use values::value;
