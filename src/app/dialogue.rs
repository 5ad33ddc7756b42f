//! Practice, a move at a time. The terminal asks for each move, and the browser plays them all again.

mod choosing;
mod puzzle;
mod revision;
mod stepwise;
mod turn;

pub use choosing::Choosing;
pub use puzzle::Puzzle;
pub use revision::{Revision, Round, Syllabus};
pub use stepwise::Stepwise;
pub use turn::{Dialogue, Move};
