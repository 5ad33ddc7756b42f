//! Marking a class: keys, weights, rosters and feedback.
