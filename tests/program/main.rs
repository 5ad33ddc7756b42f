//! Runs the real binary, as its users do.

mod architecture;
mod check;
mod classroom;
mod documentation;
mod eigen;
mod explain;
mod golden;
mod lessons;
mod output;
mod support;
