//! Principal Component Analysis from scratch, and an audit that finds the first wrong step in
//! somebody's working.
//!
//! ```
//! use pca_tutor::{Audit, Matrix, Pca, Settings, Verdict, Worksheet};
//!
//! let data = Matrix::from([[2.5, 2.4], [0.5, 0.7], [2.2, 2.9]]);
//! let pca = Pca::fit(&data, Settings::default())?;
//! assert!((pca.eigenvalues()[0] - 2.4146).abs() < 1e-4);
//! assert!((pca.scores(&data, 1)[(0, 0)] - 0.8152).abs() < 1e-4);
//!
//! let sheet = Worksheet::parse("given.matrix = '5 2; 2 2'\nanswers.u1 = '0.894 -0.447'")?;
//! let audit = Audit::of(&sheet)?;
//! assert_eq!(audit.findings()[0].verdict(), Verdict::Slip);
//! assert_eq!(audit.findings()[0].causes().next(), Some("entry-sign"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The lessons and reports belong to the `pca-tutor` program, which [`run`] starts.

// Without the command line, much that only it calls is left over.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// In the order in which data flows. A module uses only those above it.

// Plumbing.
mod error;
mod lists;
mod parallel;
mod words;

// What is said, and how it is shown. These two know nothing about PCA.
mod document;
mod render;

// The mathematics, its steps and its symbols.
mod linalg;
mod notation;
mod pca;
mod quantity;

// Text to tables and worksheets.
mod input;

// What follows from the steps that a problem gives.
mod known;

// Worksheets to findings, and seeds to worksheets.
mod audit;
mod course;
mod practice;

// Numbers and findings to documents.
mod working;

// Those documents, composed.
mod report;

// The lessons, which tell a handout's slips as reports do.
mod lesson;
mod quiz;

// Each command, from named bytes to named bytes.
mod app;

// Two front ends: one for any host, and one with arguments, files and a terminal.
pub mod tutor;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
mod fuzz;

pub use audit::{Audit, Finding, Verdict};
#[cfg(feature = "cli")]
pub use cli::run;
pub use error::Error;
pub use input::Worksheet;
pub use linalg::{Eigen, Matrix, NotSolvable};
pub use pca::{Divisor, FitError, Pca, Scaling, Settings, basic};
