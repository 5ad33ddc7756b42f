//! Text to worksheets, matrices and tables. Nothing here computes.

pub mod answer;
pub mod archive;
mod cell;
mod latex;
pub mod notation;
pub mod source;
pub mod symmetric;
pub mod table;
pub mod worksheet;

pub use cell::{Cell, Form, Grid};
pub use worksheet::{Answer, Given, Subject, Worksheet};
