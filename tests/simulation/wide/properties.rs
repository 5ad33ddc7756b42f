//! What must hold of any verdict, whether or not it is the right one.

use super::label::{Fault, GROSS, distance_from_legal};
use super::sheet::{Judged, Sheet, View, judge};
use super::student::{ANY, DATA, FURTHER};
use super::{SHEETS, assert_rates, class, show_misjudged};
use fastrand::Rng;

/// An answer at the edge of a tolerance may fall either way, and 620 says less than 6.20.
const MAY_CHANGE: f64 = 0.005;

fn mixed_class(seed: u64) -> impl Iterator<Item = Sheet> {
    let classes = [(ANY, ANY), (FURTHER, FURTHER)];
    let count = crate::sheets_or(SHEETS) / 10;
    classes.into_iter().flat_map(move |(facts, faulty)| class(seed, facts, faulty).take(count))
}

fn assert_same_marks(
    name: &'static str,
    sheets: impl Iterator<Item = Sheet>,
    view: fn(&mut Rng) -> View,
) {
    let (mut random, mut outcomes) = (Rng::with_seed(0), Vec::new());
    for sheet in sheets {
        let texts = [View::default(), view(&mut random)].map(|view| sheet.text(view));
        let [before, after] = [judge(&texts[0]), judge(&texts[1])];
        let outcome = |it: &Judged| (it.earns_mark(), it.is_slip());
        let changed = before.iter().zip(&after).map(|(a, b)| (name, outcome(a) != outcome(b)));
        if changed.clone().any(|(_, changed)| changed) {
            show_misjudged(name, &texts[0], &before);
            show_misjudged(name, &texts[1], &after);
        }
        outcomes.extend(changed);
    }
    assert_rates("The same working, set out again", &outcomes, &[(name, MAY_CHANGE)]);
}

#[test]
fn units_do_not_matter() {
    // Many catalogued mistakes mix units, so that moving the point makes another mistake of them.
    let sheets = mixed_class(5).filter(|sheet| !matches!(sheet.fault, Fault::Known(_)));
    let view = |random: &mut Rng| View {
        shift: [-6, -3, -1, 1, 2, 3][random.usize(..6)],
        backwards_from: None,
    };
    assert_same_marks("marks changed by units", sheets, view);
}

#[test]
fn the_order_of_rows_and_columns_does_not_matter() {
    let view = |random: &mut Rng| View { shift: 0, backwards_from: Some(random.usize(..12)) };
    assert_same_marks("marks changed by order", mixed_class(6), view);
}

fn honest_class(seed: u64) -> impl Iterator<Item = Sheet> {
    mixed_class(seed).filter(|sheet| matches!(sheet.fault, Fault::None))
}

#[test]
fn zeros_earn_nothing() {
    for (sheet, zero) in honest_class(7).zip(["0", "0.00", "0e9"].into_iter().cycle()) {
        let mut text = sheet.problem(View::default());
        for answer in &sheet.answers {
            let (step, value) = (answer.step, answer.value());
            let distance = distance_from_legal(&sheet.student, step, &value.each(|_| 0.0));
            if value.size() > 0.0 && distance.is_some_and(|distance| distance >= GROSS) {
                let rows = vec![vec![zero; value.width()].join(" "); value.len()];
                text += &format!("{} = '{}'\n", step.key, rows.join("; "));
            }
        }
        if !text.ends_with("[answers]\n") {
            let judged = judge(&text);
            assert!(!judged.iter().any(Judged::earns_mark), "{text}{judged:?}");
        }
    }
}

#[test]
fn one_vector_for_every_component_earns_one_mark_at_most() {
    for mut sheet in honest_class(8) {
        let Some(u1) = sheet.answers.iter().find(|it| it.step.key == "u1") else { continue };
        let vector: Vec<String> = u1.value().cells().map(|x| format!("{x:.3}")).collect();
        let student = &mut sheet.student;
        if !student.has(DATA) {
            // With every eigenvalue tied, any one vector is right.
            student.given[1].1 = student.given[1].1.map(|_, i, j| 7.0 * f64::from(i == j));
        }
        let letter = if student.likes("unit vectors") { 'u' } else { 'v' };
        let lines = (1..=student.p).map(|k| format!("{letter}{k} = '{}'\n", vector.join(" ")));
        let text = sheet.problem(View::default()) + &lines.collect::<String>();
        let judged = judge(&text);
        assert!(judged.iter().filter(|it| it.earns_mark()).count() <= 1, "{text}{judged:?}");
    }
}
