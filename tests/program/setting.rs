//! A class set from an instructor's own question.
