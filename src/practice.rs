//! Exercises that come out clean, from a seed. Judging the answers is left to the audit.

mod assignment;
mod drill;
mod exercise;
mod key;
mod record;
mod session;
mod set;
mod skill;
mod spot;
mod written;

pub use assignment::{Assignee, Assignment, Authorship};
pub use drill::Drill;
pub use exercise::{Exercise, Level};
pub use record::{FirstAnswer, LearningRecord, MASTERY, Mastery};
pub use session::{Progress, Session};
pub use set::Draw;
pub use skill::Skill;
pub use spot::Spot;

#[cfg(test)]
mod tests;
