//! Practice, a move at a time. The terminal asks for each move, and the browser plays them all again.

mod puzzle;
mod stepwise;
mod turn;

pub use puzzle::Puzzle;
pub use stepwise::Stepwise;
pub use turn::{Dialogue, Move};
