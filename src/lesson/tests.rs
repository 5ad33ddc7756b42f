use super::*;
use crate::document::{Step, Tone};
use crate::input::Subject;
use crate::linalg::Matrix;

fn replayed(lesson: &Lesson, sheet: Worksheet, commentary: Commentary) -> Result<Vec<Step>> {
    Ok(lesson.replay_on(sheet, WorkingStyle::default(), commentary)?.0.steps)
}

fn steps(lesson: &Lesson, commentary: Commentary) -> Vec<Step> {
    lesson.replay(WorkingStyle::default(), commentary).unwrap().0.steps
}

/// The titles of the slips that a lesson shows, once its worksheet has been edited.
fn slips_shown(name: &str, edits: &[(&str, &str)]) -> Vec<String> {
    let lesson = Lesson::named(name).unwrap();
    let edited =
        edits.iter().fold(lesson.worksheet.to_string(), |text, (from, to)| text.replace(from, to));
    let steps = replayed(lesson, Worksheet::parse(&edited).unwrap(), Commentary::Given).unwrap();
    let title = |block| match block {
        Block::Callout(callout) if callout.tone == Tone::Wrong => Some(callout.title),
        _ => None,
    };
    steps.into_iter().flat_map(|step| step.blocks).filter_map(title).collect()
}

#[test]
fn correcting_a_number_removes_its_slip() {
    assert_eq!(slips_shown("2x2", &[]).len(), 2);
    let remaining = slips_shown("2x2", &[("-9.11", "9.11")]);
    assert!(remaining.len() == 1 && remaining[0].contains("(code)"), "{remaining:?}");

    assert_eq!(slips_shown("eigen", &[]).len(), 1);
    let corrected = [("3.96 0.08", "3.93 0.11"), ("1.95", "1.92"), ("1.93", "1.90")];
    assert_eq!(slips_shown("eigen", &corrected), [""; 0]);

    assert_eq!(slips_shown("lab", &[]).len(), 1);
    let remaining = slips_shown("lab", &[("4.8312 1.2341 0.5122", "5.6522 1.2123 0.5263")]);
    assert!(
        !remaining.is_empty() && remaining.iter().all(|title| !title.contains("eigenvalues")),
        "{remaining:?}"
    );
}

#[test]
fn spoiling_a_number_adds_a_slip() {
    assert!(slips_shown("2x2", &[("1.73 2.0", "1.93 2.0")])[0].contains("means"));
}

#[test]
fn every_lesson_ends_with_a_few_questions() {
    for lesson in &LESSONS {
        let blocks = steps(lesson, Commentary::Given).pop().unwrap().blocks;
        let questions = blocks.iter().filter(|block| matches!(block, Block::Question(_))).count();
        assert!((3..=4).contains(&questions), "{}", lesson.name);
    }
}

#[test]
fn leaving_the_handout_out_moves_no_step() {
    for lesson in &LESSONS {
        let [with, without] = [Commentary::Given, Commentary::Omitted].map(|commentary| {
            steps(lesson, commentary).into_iter().map(|step| step.title).collect::<Vec<_>>()
        });
        assert_eq!(with, without);
    }
}

/// On so small a grid, points often coincide, line up, or spread equally in all directions.
#[test]
fn the_lessons_on_a_few_points_take_any_points() {
    let mut random = fastrand::Rng::with_seed(5);
    for lesson in ["why", "2x2", "why", "2x2", "svd"]
        .repeat(30)
        .into_iter()
        .map(|name| Lesson::named(name).unwrap())
    {
        let mut sheet = Worksheet::parse(lesson.worksheet).unwrap();
        let points = Matrix::from_fn(random.usize(2..6), 2, |_, _| f64::from(random.i8(-1..=1)));
        let is_spread = points.each_row().any(|point| point != points.row(0));
        sheet.given.subject = Subject::Data(points.clone());
        let steps = replayed(lesson, sheet, Commentary::Omitted);
        assert_eq!(steps.is_ok(), is_spread, "{points:?}");
        assert!(!format!("{steps:?}").contains("NaN"), "{} {points:?}", lesson.name);
    }
}
