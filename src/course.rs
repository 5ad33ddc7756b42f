//! Marks for a class. Judging the answers is left to the audit.
//!
//! A [`Submission`] is one file, marked by its [`key`]. A [`Class`] joins them to a [`Roster`], and
//! [`Flag`]s what a person should look at.

mod class;
pub mod key;
mod names;
mod register;
mod roster;
mod submission;

pub use class::{Class, Flag};
pub use names::slug;
pub use roster::Roster;
pub use submission::{Mark, Submission};
