//! Exercises that come out clean, from a seed. Judging the answers is left to the audit.

mod assignment;
mod exercise;
mod key;
mod session;
mod set;
mod spot;
mod written;

pub use assignment::{Assignee, Assignment, Authorship};
pub use exercise::{Exercise, Level};
pub use session::{Progress, Session};
pub use set::Draw;
pub use spot::Spot;

#[cfg(test)]
mod tests;
