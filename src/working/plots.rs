//! The pictures, as data.

mod plane;
mod sample;
mod scores;
mod spectrum;

pub use plane::{data, principal_axes, trial_line, turntable, wrong_direction};
pub use scores::{biplot, scores};
pub use spectrum::{convergence, heat_map, parabola, scree, whole_parabola};
