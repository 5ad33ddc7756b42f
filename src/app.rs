//! What each command does, from named bytes to named bytes. It touches no file and no terminal, so
//! the command line and the browser give the same results.

mod command;
pub mod dialogue;
mod file;
pub mod fit;
mod format;
pub mod json;
pub mod marking;
pub mod options;
mod provenance;
pub mod setting;
pub mod spreadsheet;

pub use command::{Command, Lecture, Numeric, Outcome, Wanted};
pub use file::File;
pub use format::Format;
pub use provenance::Kind;
