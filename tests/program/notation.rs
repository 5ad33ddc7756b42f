//! Answers as people type and paste them.
