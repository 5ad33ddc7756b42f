//! Exercises that come out clean, from a seed. Judging the answers is left to the audit.

mod exercise;
mod key;
mod session;
mod spot;

pub use exercise::{Exercise, Level, class_set};
pub use session::{Progress, Session};
pub use spot::Spot;

#[cfg(test)]
mod tests;
