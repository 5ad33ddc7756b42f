//! The pictures, as data.

mod figure;
mod plane;
mod sample;
mod scores;
mod spectrum;

pub use figure::FigureKind;
pub use plane::{data, principal_axes, trial_line, turntable, wrong_direction};
pub use scores::{ComponentPair, FIRST_TWO, biplot, circle, named_rows, scores};
pub use spectrum::{convergence, eigenvalues, heat_map, parabola, scree, whole_parabola};
