//! Pages about the reader's own work: a worksheet, a class, an exercise, a table or a matrix.

pub mod answers;
pub mod assignment;
mod audience;
pub mod check;
pub mod class;
pub mod eigenproblem;
pub mod exercise;
pub mod explain;
pub mod findings;
pub mod form;
mod results;
pub mod sheets;
pub mod template;

pub use audience::{Audience, Disclosure};
pub use results::Results;
