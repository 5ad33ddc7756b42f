//! Two variables and many digits: an answer is held to the digits that it shows.

mod student;

use fastrand::Rng;
use pca_tutor::{Audit, Verdict, Worksheet};
use student::{Fault, MISTAKES, STEPS, Sheet, Student};

fn sheets() -> usize {
    crate::sheets_or(600)
}

/// Each slip's key and causes.
fn slips(sheet: &Sheet) -> Vec<(String, Vec<String>)> {
    let audit = Audit::of(&Worksheet::parse(&sheet.text).unwrap()).unwrap();
    let slips = audit.findings().iter().filter(|finding| finding.verdict() == Verdict::Slip);
    slips.map(|slip| (slip.key(), slip.causes().map(String::from).collect())).collect()
}

/// The largest difference at one step. A vector's sign does not count, nor a direction's length.
fn difference(step: &str, a: &Sheet, b: &Sheet) -> f64 {
    let [a, b] =
        [a, b].map(|sheet| &sheet.values.iter().find(|(name, _)| *name == step).unwrap().1);
    let along =
        a.iter().zip(b).map(|(x, y)| x * y).sum::<f64>() / b.iter().map(|y| y * y).sum::<f64>();
    let factor = match &step[..1] {
        "v" => along,
        "u" => along.signum(),
        _ => 1.0,
    };
    a.iter().zip(b).map(|(x, y)| (x - factor * y).abs()).fold(0.0, f64::max)
}

/// Ten last digits, or three times what this student's rounding can do to the step.
fn visible_size(student: &Student, step: &'static str, honest: &Sheet) -> f64 {
    let others = (0..24).filter_map(|seed| student.work(Fault::WorstRounding(step, seed)));
    let rounding = others.map(|other| difference(step, honest, &other)).fold(0.0, f64::max);
    let digit = 10_f64.powi(-student.decimals);
    (10.0 * digit).max(3.0 * (rounding + digit / 2.0))
}

/// A sheet on which the fault visibly changes its step, which the student writes down.
fn planted(seed: u64, step: &'static str, fault: impl Fn(f64) -> Fault) -> Option<Sheet> {
    let mut student = Student::new(seed);
    student.written.push(step);
    let honest = student.work(Fault::None)?;
    let visible = visible_size(&student, step, &honest);
    student.work(fault(visible)).filter(|sheet| difference(step, sheet, &honest) >= 0.999 * visible)
}

fn assert_rate(what: &str, outcomes: &[bool], target: f64) {
    let hits = outcomes.iter().filter(|&&hit| hit).count();
    println!("{what}: {hits} of {}", outcomes.len());
    let misses = outcomes.len() - hits;
    assert!(crate::is_within(1.0 - target, misses, outcomes.len()), "{what}: below {target}");
}

fn is_only_at(step: &str, slips: &[(String, Vec<String>)]) -> bool {
    matches!(slips, [(key, _)] if key == step)
}

/// What is left is a "unit" vector that comes out too long, from a vector that was left out and had
/// one figure.
#[test]
fn honest_sheets_are_not_accused() {
    let honest = (crate::seed(0)..).filter_map(|seed| Student::new(seed).work(Fault::None));
    let cleared: Vec<bool> = honest.take(sheets()).map(|sheet| slips(&sheet).is_empty()).collect();
    assert_rate("honest sheets cleared", &cleared, 0.999);
}

#[test]
fn a_catalogued_mistake_is_located_and_named() {
    let case = |seed: u64| {
        let (mistake, step) = MISTAKES[seed as usize % MISTAKES.len()];
        let sheet = planted(seed, step, |_| Fault::Mistake(mistake, step))?;
        let slips = slips(&sheet);
        let named = slips
            .iter()
            .any(|(key, causes)| key == step && causes.iter().any(|cause| cause == mistake));
        Some((is_only_at(step, &slips), named))
    };
    let (located, named): (Vec<bool>, Vec<bool>) =
        (crate::seed(100_000)..).filter_map(case).take(sheets()).unzip();
    assert_rate("catalogued mistakes located", &located, 0.98);
    assert_rate("catalogued mistakes named", &named, 0.98);
}

#[test]
fn an_arithmetic_error_is_located() {
    let case = |seed: u64| {
        let (step, _) = STEPS[seed as usize % STEPS.len()];
        let mut random = Rng::with_seed(seed + 1);
        let times = (1.0 + 9.0 * random.f64().powi(2)) * if random.bool() { 1.0 } else { -1.0 };
        let sheet = planted(seed, step, |visible| Fault::Arithmetic(step, times * visible))?;
        Some(is_only_at(step, &slips(&sheet)))
    };
    let located: Vec<bool> = (crate::seed(200_000)..).filter_map(case).take(sheets()).collect();
    assert_rate("arithmetic errors located", &located, 0.98);
}

#[test]
fn random_numbers_stay_unexplained() {
    let case = |seed: u64| {
        let (step, _) = STEPS[seed as usize % STEPS.len()];
        let sheet = planted(seed, step, |_| Fault::Random(step))?;
        let is_unexplained = slips(&sheet).iter().all(|(_, causes)| causes.is_empty());
        if !is_unexplained && std::env::var_os("SHOW_MISJUDGED").is_some() {
            println!(
                "\n# Narrow | random numbers given a cause | {:?}\n{}",
                slips(&sheet),
                sheet.text
            );
        }
        Some(is_unexplained)
    };
    let unexplained: Vec<bool> = (crate::seed(300_000)..).filter_map(case).take(sheets()).collect();
    assert_rate("random numbers left unexplained", &unexplained, 0.99);
}
