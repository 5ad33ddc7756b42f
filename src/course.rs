//! Marks for a class. Judging the answers is left to the audit.
//!
//! A [`Submission`] is one file, marked by its [`key`]. A [`Class`] joins them to a [`Roster`] and
//! to the [`Gradebook`] as it stood, and makes an [`Standing`] for each row of the new one. A mark that
//! is in doubt is held, and what a person should merely look at is flagged.

mod class;
mod entry;
mod flag;
pub mod gradebook;
mod invention;
pub mod key;
mod mark;
mod merging;
mod names;
mod register;
mod roster;
mod submission;
mod uploader;
mod work;

pub use class::Class;
pub use entry::{Hold, Standing, Total};
pub use flag::Flag;
pub use gradebook::Gradebook;
pub use mark::StepMark;
pub use names::{id_key, slug};
pub use register::Match;
pub use roster::Roster;
pub use submission::Submission;
pub use uploader::Uploader;
pub use work::{HandedIn, is_named_as_worksheet, opens_a_section};
