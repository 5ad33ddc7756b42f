//! Every allowance that the audit makes. None has a unit, so no verdict depends on the data's.
//!
//! Three questions are kept apart. *Resolution*: what could the written digits stand for? *Drift*:
//! how far could honest rounding of earlier steps have moved the result? *Evidence*: is the answer
//! near enough to mean anything? Outside the first two, an answer is a slip. Inside them it earns
//! the mark if it passes the third, and is unchecked if not.

// Resolution.

/// Agreement is never demanded beyond this share of a quantity's size. A value this small beside
/// the terms that it comes from is zero.
pub const ROUND_OFF: f64 = 1e-10;
/// Single-precision software gets no nearer than this, so such an answer is at worst close.
pub const SINGLE_PRECISION: f64 = 3e-7;
/// Chopping takes off less than a whole last digit: 12 is never a chopped 13.
pub const MOST_CHOPPED: f64 = 0.999;
/// Nobody rounds to fewer figures than this without showing it. So `400` stands for 395 to 405,
/// the 3 of a ratio for 2.95 to 3.05, and a step that was left out kept at least two figures.
pub const FEWEST_FIGURES: i32 = 2;

// Drift.

/// A step is nudged this much further than its rounding, to cover effects of the second order.
pub const OVERSHOOT: f64 = 1.05;
/// Many roundings mostly cancel, so together they count for at most this many times the root of
/// their sum of squares. That is three and a half standard deviations.
pub const CANCELLING: f64 = 2.0;
/// A nudge that moves the result by more than this share of its size is also tried the other way.
pub const LINEAR_REACH: f64 = 0.002;
/// Beyond this many uncertain cells, they are nudged all at once, in `PATTERNS` ways.
pub const MOST_NUDGED_SINGLY: usize = 80;
pub const PATTERNS: usize = 12;
/// The largest effect of those patterns is multiplied by this, to stand for the worst case.
pub const PATTERN_MARGIN: f64 = 3.0;
/// An answer is not worth measuring for when it is this many times further off than the first
/// `ROUGH_PATTERNS` reach.
pub const FAR_OFF: f64 = 20.0;
pub const ROUGH_PATTERNS: usize = 3;
/// While every step comes out exactly in this many figures, as in an exercise made for working by
/// hand, none is taken to have been rounded.
pub const TIDY_FIGURES: i32 = 3;
/// A step that was left out may have been rounded more coarsely than the answer. That is believed
/// only if rounding it to so many decimals of the data's unit, or so many figures, gives the
/// answer.
pub const COARSER_DECIMALS: std::ops::RangeInclusive<i32> = 2..=7;
pub const COARSER_FIGURES: std::ops::RangeInclusive<i32> = 3..=4;
/// None is tried on an answer that is this many times further off than the coarsest moves it.
pub const COARSER_REACH: f64 = 4.0;
/// So many are tried that each gets only this share of the drift around it.
pub const COARSER_LEEWAY: f64 = 0.4;
/// A whole number of this many last digits is finer than a vector of two decimals can give.
pub const LARGE_WHOLE_NUMBER: f64 = 1000.0;
/// Rounding the length of an exact vector changes it by at most this share, as 0.22 for √0.05.
pub const MOST_OFF_A_LENGTH: f64 = 0.02;
/// A direction within this factor of its step's typical size is taken to be in that step's unit.
pub const AS_IT_FELL: f64 = 100.0;

// Evidence.

/// However few digits are written, rounding excuses no more than this share of a quantity's largest
/// cell, or of a unit vector's length.
pub const CEILING: f64 = 0.1;
/// The same for a direction.
pub const CEILING_DEGREES: f64 = 6.0;
/// The shortcut magnifies the rounding of the means. Past this share of a variance, that is a slip.
pub const MOST_MAGNIFIED: f64 = 0.5;
/// Zero has no size, and counts as this share of the terms that cancel in it.
pub const SIZE_OF_ZERO: f64 = 0.2;

/// An answer under another divisor than the rest of its sheet must print exactly, in this many
/// figures. Fewer could be any small error.
pub const FIGURES_TO_DIFFER: i32 = 4;
/// Two vectors that are carried from a slip are the same if they are within this many last digits.
pub const SAME_VECTOR_DIGITS: f64 = 1.0;

// Causes.

/// A mistake is named only if, of all those tried with it, fewer than this many would be expected
/// to fit by chance.
pub const COINCIDENCE: f64 = 0.2;
/// A rare mistake needs this many times the evidence of a common one, and that of a glaring one.
pub const RARITY: f64 = 2.0;
/// So does one in a step that is right on the page, this many times.
pub const RARITY_OF_MENDING: f64 = 20.0;
/// The chance that an unknown error lands exactly on zero.
pub const CHANCE_OF_ZERO: f64 = 0.01;
/// For a slip, each convention or earlier slip that is assumed must bring it this many times
/// nearer.
pub const COST_OF_ASSUMING: f64 = 2.0;
/// Another order for a wrong list changes what every later answer means, and must do better.
pub const COST_OF_REORDERING: f64 = 10.0;

// Effort. Readings multiply from step to step, and the likeliest come first.

/// With fewer, a sheet that leaves its scaling and divisors open loses honest routes.
pub const MOST_READINGS: usize = 64;
/// How many readings each mistake is tried on.
pub const MOST_MISTAKEN: usize = 8;
/// How many unrounded values an answer leaves for later steps.
pub const MOST_UNROUNDED: usize = 4;
/// Nobody copies more cells than this by hand.
pub const MOST_COPIED: usize = 60;
/// Newton's method for a miscopied cell starts this many standard deviations to either side of it,
/// takes so many steps, and takes its slopes over this share of the largest cell.
pub const NEWTON_START: f64 = 4.0;
pub const NEWTON_STEPS: usize = 12;
pub const NEWTON_TRIAL: f64 = 1e-6;
