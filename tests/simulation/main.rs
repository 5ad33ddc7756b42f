//! Holds the audit to its targets on simulated students, who share no code with it.
//! `SIMULATED_SHEETS=12000 cargo test --test simulation -- --nocapture` prints the rates, and
//! `SIMULATION_SEED` draws other sheets.

mod narrow;
mod wide;

/// The seed of one family of students.
fn seed(family: u64) -> u64 {
    let run = std::env::var("SIMULATION_SEED").map_or(0, |seed| seed.parse().expect("a seed"));
    family + 1_000_000 * run
}

/// Whether `bad` of `all` meets the target. The quick run is too small to be held to the target
/// itself, as a run of a stated size is, and may pass it by two standard errors.
fn is_within(target: f64, bad: usize, all: usize) -> bool {
    let expected = target * all as f64;
    let errors = if std::env::var_os("SIMULATED_SHEETS").is_some() { 0.0 } else { 2.0 };
    all > 0 && bad as f64 <= expected + errors * expected.sqrt()
}

/// How many sheets each family of students hands in, unless more or fewer are asked for.
fn sheets_or(usual: usize) -> usize {
    std::env::var("SIMULATED_SHEETS")
        .map_or(usual, |count| count.parse().expect("a number of sheets"))
}
