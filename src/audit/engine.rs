//! Judges written numbers against any graph of steps. It knows nothing about PCA.
//!
//! A [`Method`] gives each step its [`Rule`]s. The [`Graph`] applies them to *readings*, the values
//! that the author may have held. An answer is a [`Claim`] on one step: [`judge()`] compares it with
//! the right readings, [`diagnose()`] tries the mistaken ones, and [`record`] leaves it as readings
//! for the steps that follow. Every allowance is in [`tolerance`].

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
mod slot;
mod step;
pub mod tolerance;
mod working;

pub use claim::{Claim, Extent};
pub use diagnose::{FailedCheck, diagnose, failed_check};
pub use graph::{Graph, Method};
pub use judge::{Doubt, Grade, Outcome, judge, least};
pub use miscopy::{Miscopy, find_miscopy};
pub use onward::record;
pub use pen::{Habit, Pen, last_digits};
pub use reading::Reading;
pub use rule::{Frequency, Mistake, Rule};
pub use slot::Slot;
pub use step::{Choices, Metric, Nature, Step, Value};
pub(super) use working::working;
pub use working::{Figure, Working};
