//! Holds the audit to its targets on simulated students, who share no code with it.
//! `SIMULATED_SHEETS=12000 cargo test --test simulation -- --nocapture` prints the rates.

mod narrow;
mod wide;

/// How many sheets each family of students hands in, unless more or fewer are asked for.
fn sheets_or(usual: usize) -> usize {
    std::env::var("SIMULATED_SHEETS")
        .map_or(usual, |count| count.parse().expect("a number of sheets"))
}
