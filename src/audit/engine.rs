//! Judges written numbers against any graph of steps, and knows nothing about PCA.
//!
//! A [`Method`] gives each step its [`Rule`]s. The [`Graph`] applies them to [`Reading`]s, the
//! values that the author may have held. An answer is a [`Claim`] on one step. The graph *judges*
//! it by the right readings, *diagnoses* it by the mistaken ones, and *records* it for the steps
//! that follow.

mod claim;
mod diagnose;
mod drift;
mod graph;
mod judge;
mod miscopy;
mod onward;
mod pen;
mod reading;
mod rule;
pub mod tolerance;

pub use claim::{Claim, Extent};
pub use graph::{Graph, Method};
pub use judge::{Doubt, Grade, Outcome, least};
pub use miscopy::Miscopy;
pub use onward::FailedCheck;
pub use pen::{Habit, Pen, Slot, infer_digits};
pub use reading::Reading;
pub use rule::{Choices, Figure, Frequency, Metric, Mistake, Nature, Rule, Step, Value, Working};
