//! Pages about the reader's own work: a worksheet, a class or an exercise.

pub mod answers;
pub mod assignment;
mod audience;
pub mod check;
pub mod class;
pub mod exercise;
pub mod findings;
pub mod form;
pub mod progress;
mod results;
pub mod sheets;
pub mod template;

pub use audience::{Audience, Disclosure};
pub use results::Results;
