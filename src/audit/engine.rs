//! Judges written numbers against the graph of steps, without knowing what any step means.
//!
//! The [`Graph`] applies each step's rules to [`Reading`]s, the values that the author may have
//! held. An answer is a [`Claim`] on one step. The graph *judges* it by the right readings,
//! *diagnoses* it by the mistaken ones, and *records* it for the steps that follow.

mod claim;
mod diagnose;
mod drift;
mod follow_through;
mod graph;
mod judge;
mod miscopy;
mod reading;
mod rounding;

pub use claim::{Claim, Extent};
pub use graph::{Derivation, Graph};
pub use judge::{Doubt, Grade, Judgement, least};
pub use reading::Reading;
pub use rounding::{Habit, Rounding, Written, infer_digits};
