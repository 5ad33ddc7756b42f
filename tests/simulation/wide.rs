//! Two to four variables, at any scale, in six ways of writing numbers, with every quantity.
//! `SHOW_MISJUDGED=1` prints each sheet that counts against the audit.

mod faults;
mod grid;
mod label;
mod numeral;
mod printed;
mod properties;
mod sheet;
mod steps;
mod student;

use fastrand::Rng;
use faults::{Error, MISTAKES};
use label::{Fault, GROSS, fair_sheet};
use numeral::Habit::{self, *};
use pca_tutor::Verdict;
use sheet::{Judged, Sheet, View, judge};
use steps::{STEPS, Shape};
use student::{ANY, FURTHER, Facts, LARGEST_FIRST, TIDY};

const SHEETS: usize = 500;
const HABITS: [Habit; 6] = [Decimals, Figures, Scientific, Chopped, Uneven, Fractions];

/// Each way to misjudge, and the most often that it may happen.
const TARGETS: [(&str, f64); 7] = [
    ("honest sheets accused", 0.003),
    ("honest answers unchecked", 0.01),
    ("gross errors marked", 0.001),
    ("errors not located", 0.01),
    ("mistakes not named", 0.02),
    ("later steps accused", 0.01),
    ("random errors given a cause", 0.01),
];

/// A way to misjudge, and whether it happened.
type Outcome = (&'static str, bool);

/// Fewer figures than this are no evidence of a cause.
const FIGURES_TO_NAME: u32 = 4;

/// Endless sheets on problems with these facts. Faults are in the steps that need `faulty`.
fn class(seed: u64, facts: Facts, faulty: Facts) -> impl Iterator<Item = Sheet> {
    let mut random = Rng::with_seed(crate::seed(seed));
    let steps = STEPS.iter().filter(|step| step.needs & FURTHER == faulty);
    let mut keys: Vec<_> = steps.map(|step| step.key).collect();
    if facts == TIDY {
        // These come from square roots, not from sums of whole numbers.
        keys.retain(|key| !["std_devs", "standardised", "u1", "u2"].contains(key));
    }
    let mistakes: Vec<_> = MISTAKES
        .iter()
        .filter(|(key, _, needs, ..)| {
            keys.contains(key) && (*needs != LARGEST_FIRST || facts != ANY)
        })
        .collect();
    let sheet = move || {
        let key = keys[random.usize(..keys.len())];
        let fault = match random.u8(..20) {
            0..7 => Fault::None,
            _ if facts == TIDY => Fault::Unknown(key, Error::Small),
            7..13 => Fault::Known(mistakes[random.usize(..mistakes.len())]),
            13..17 => Fault::Unknown(key, Error::Random),
            17 => Fault::Unknown(key, Error::Cell),
            18 => Fault::Unknown(key, Error::Factor),
            _ => Fault::Unknown(key, Error::Coarse),
        };
        let habit = if facts == TIDY { Fractions } else { HABITS[random.usize(..HABITS.len())] };
        fair_sheet(&mut random, habit, facts, fault)
    };
    std::iter::repeat_with(sheet).flatten()
}

/// Each misjudgement that this sheet gave the audit a chance of, and whether it happened.
fn outcomes(sheet: &Sheet, judged: &[Judged]) -> Vec<Outcome> {
    let of = |key: &str| judged.iter().find(|it| it.key == key).expect("a finding for each answer");
    let (fault, keys) = (sheet.fault, sheet.answers.iter().map(|answer| answer.step.key));
    let honest = keys.clone().filter(|key| *key != fault.key());
    let mut all: Vec<_> = honest
        .map(|key| ("honest answers unchecked", of(key).verdict == Verdict::Unchecked))
        .collect();
    let Some(at) = keys.clone().position(|key| key == fault.key()) else {
        all.push(("honest sheets accused", judged.iter().any(Judged::is_slip)));
        return all;
    };
    let (answer, found) = (&sheet.answers[at], of(fault.key()));
    all.extend(keys.clone().skip(at + 1).map(|key| ("later steps accused", of(key).is_slip())));
    let first_slip = keys.clone().position(|key| of(key).is_slip());
    let figures: u32 = answer.cells.iter().flatten().map(|cell| cell.figures()).sum();
    let is_nameable = figures >= FIGURES_TO_NAME || fault.causes() == "zero-vector";
    let is_named = fault.causes().split(' ').all(|cause| found.causes.iter().any(|it| it == cause));
    // One angle, share or count often fits some mistake by chance.
    let is_one_number = fault.key() == "keep"
        || sheet.student.p == 2
            && (answer.step.shape == Shape::Vector || fault.key() == "explained");
    let (is_small, has_cause) = (fault.is(Error::Small), !found.causes.is_empty());
    let chances = [
        ("gross errors marked", sheet.effect >= GROSS, found.earns_mark()),
        ("errors not located", !fault.is(Error::Coarse), first_slip != Some(at)),
        ("mistakes not named", !fault.causes().is_empty() && is_nameable, !is_named),
        ("random errors given a cause", fault.is(Error::Random) && !is_one_number, has_cause),
        ("small slips marked", is_small, found.earns_mark()),
        ("small slips given a cause", is_small, has_cause),
    ];
    all.extend(chances.iter().filter(|it| it.1).map(|&(name, _, happened)| (name, happened)));
    all
}

fn show_misjudged(name: &str, text: &str, judged: &[Judged]) {
    if std::env::var_os("SHOW_MISJUDGED").is_some() {
        let found = judged.iter().filter(|it| it.verdict != Verdict::Correct);
        let found: Vec<_> =
            found.map(|it| format!("{} {:?} {:?}", it.key, it.verdict, it.causes)).collect();
        println!("\n# {name}\n# Got: {}\n{text}", found.join(", "));
    }
}

/// Prints the rate of each kind of misjudgement, and says whether all meet their targets.
fn meets(title: &str, outcomes: &[Outcome], targets: &[(&str, f64)]) -> bool {
    let (mut table, mut is_met) = (format!("\n{title}\n"), true);
    for &(name, target) in targets {
        let chances = outcomes.iter().filter(|(it, _)| *it == name);
        let (all, bad) = (chances.clone().count(), chances.filter(|(_, bad)| *bad).count());
        let (rate, most) = (100.0 * bad as f64 / all as f64, 100.0 * target);
        table += &format!("  {name:28}{bad:5} of {all:<7}{rate:5.2}%  (at most {most:.1}%)\n");
        is_met &= crate::is_within(target, bad, all);
    }
    print!("{table}");
    is_met
}

fn assert_rates(title: &str, outcomes: &[Outcome], targets: &[(&str, f64)]) {
    assert!(meets(title, outcomes, targets), "{title}: a target is missed");
}

fn examined(title: &str, class: impl Iterator<Item = Sheet>) -> Vec<Outcome> {
    let mut all = Vec::new();
    for sheet in class.take(crate::sheets_or(SHEETS)) {
        let text = sheet.text(View::default());
        let judged = judge(&text);
        let outcomes = outcomes(&sheet, &judged);
        let misjudgements: Vec<&str> = outcomes.iter().filter(|it| it.1).map(|it| it.0).collect();
        if !misjudgements.is_empty() {
            let (fault, habit, names) =
                (sheet.fault, sheet.student.habit, misjudgements.join(", "));
            let label =
                format!("{title} | {names} | {} {} | {habit:?}", fault.key(), fault.causes());
            show_misjudged(&label, &text, &judged);
        }
        all.extend(outcomes);
    }
    all
}

/// The targets are for all the sheets together. Each family's own rates are printed.
#[test]
fn sheets_are_judged_fairly() {
    let families = [
        ("The usual steps", 1, ANY, ANY),
        ("Further steps and settings", 2, FURTHER, FURTHER),
        ("Further steps, after a fault in a usual one", 3, FURTHER, ANY),
    ];
    let runs = families.map(|(title, seed, facts, faulty)| {
        (title, std::thread::spawn(move || examined(title, class(seed, facts, faulty))))
    });
    let mut all = Vec::new();
    for (title, run) in runs {
        let outcomes = run.join().unwrap();
        meets(title, &outcomes, &TARGETS);
        all.extend(outcomes);
    }
    assert_rates("All together", &all, &TARGETS);
}

#[test]
fn small_slips_in_whole_numbers_are_caught_and_left_unexplained() {
    // Looser than for large errors: 110 for 109 may be rounding, and short numbers fit many things.
    let small = [("small slips marked", 0.03), ("small slips given a cause", 0.03)];
    let targets = [&TARGETS[..3], &TARGETS[5..6], &small].concat();
    let title = "Whole-number problems";
    assert_rates(title, &examined(title, class(4, TIDY, ANY)), &targets);
}
