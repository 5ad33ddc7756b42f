//! Runs the real binary, as its users do.

mod architecture;
mod check;
mod classroom;
mod documentation;
mod eigen;
mod evidence;
mod explain;
#[cfg(unix)]
mod files;
mod golden;
mod latex;
mod lessons;
mod marking;
mod notation;
mod output;
mod setting;
mod support;
