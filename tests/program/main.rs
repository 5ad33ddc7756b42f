//! Runs the real binary, as its users do.

mod architecture;
mod assignment;
mod check;
mod classroom;
mod documentation;
mod eigen;
mod evidence;
mod explain;
#[cfg(unix)]
mod files;
mod findings;
mod golden;
mod gradebook;
mod latex;
mod lessons;
mod marking;
mod notation;
mod output;
mod revision;
mod routes;
mod setting;
mod support;
