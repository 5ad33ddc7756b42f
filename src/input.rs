//! Text to worksheets, matrices and tables. Nothing here computes.

pub mod answer;
pub mod archive;
mod cell;
pub mod grammar;
mod latex;
pub mod source;
pub mod symmetric;
pub mod table;
pub mod worksheet;

pub use cell::{Cell, Grid, NumberForm};
pub use worksheet::{Answer, Given, Subject, Worksheet};
