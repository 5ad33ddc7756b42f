//! Marks for a class. Judging the answers is left to the audit.

pub mod gradebook;
