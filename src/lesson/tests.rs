use super::*;
use crate::document::{Block, Tone};
use crate::input::Subject;
use crate::linalg::Matrix;
use crate::render::{RenderOptions, terminal};
use crate::working::{Detail, Listing};

fn replayed(lesson: &BuiltIn, sheet: Worksheet, commentary: Commentary) -> Result<Vec<Step>> {
    Ok(of_text(lesson.text, Some(&sheet), WorkingStyle::default(), commentary)?.steps)
}

fn steps(lesson: &BuiltIn, commentary: Commentary) -> Vec<Step> {
    replayed(lesson, Worksheet::parse(lesson.worksheet).unwrap(), commentary).unwrap()
}

fn shown(text: &str, sheet: &str) -> Result<String> {
    let sheet = Worksheet::parse(sheet).unwrap();
    let document = of_text(
        &format!("# T\n\n{text}"),
        Some(&sheet),
        WorkingStyle::default(),
        Commentary::Given,
    )?;
    Ok(terminal::render_blocks(&document.opening, &RenderOptions::default()).trim().into())
}

const MATRIX: &str = "given.matrix = '5 2; 2 2'";

#[test]
fn slots_give_values_and_cells() {
    let cases = [
        ("{{eigenvalues}}, {{eigenvalues[2]}}", "(6, 1), 1"),
        ("{{u1[1]}} {{covariance[1, 2]}} {{explained[1]}}", "0.8944 2 85.71%"),
        ("{{names[heaviest[2]]}} of {{spell variables variable}}", "x2 of two variables"),
        ("{{if tied}}a{{else if not diagonal}}b{{else}}c{{end}}", "b"),
        ("```toml up\nadd = '1 0; 0 1'\n```\n{{up.eigenvalues}}", "(7, 2)"),
    ];
    for (text, expected) in cases {
        assert_eq!(shown(text, MATRIX).unwrap(), expected);
    }
    let renamed = shown("$@Cu = λu$ and $C$", &format!("{MATRIX}\nnotation.covariance = 'S'"));
    assert_eq!(renamed.unwrap(), "Su = λu and C");
}

#[test]
fn a_fault_names_its_line_and_what_was_meant() {
    let cases = [
        ("a\n{{eigenvalus}}", 4, "\"eigenvalues\""),
        ("{{plot scre}}", 3, "\"plot scree\""),
        ("{{scree}}", 3, "\"plot scree\""),
        ("{{cov}}", 3, "\"covariance\""),
        ("\n\n{{eigenvalues[3]}}", 5, "from 1 to 2"),
        ("{{scores}}", 3, "it takes the `data`"),
        ("{{if tied}}", 3, "{{end}}"),
        ("$$\\frca{1}{2}$$", 3, "frac"),
        ("```toml a\n\nstandardize = 3\n```", 5, "true or false"),
    ];
    for (text, line, advice) in cases {
        let error = shown(text, MATRIX).unwrap_err();
        assert!(
            error.line() == Some(line) && error.to_string().contains(advice),
            "{text}: {error}"
        );
    }
}

#[test]
fn every_lesson_loads_in_every_mode() {
    for lesson in LESSONS {
        assert!(!lesson.summary().is_empty());
        let sheet = Worksheet::parse(lesson.worksheet).unwrap();
        for mode in 0..16 {
            let style = WorkingStyle {
                arithmetic: [Arithmetic::Decimal, Arithmetic::Exact][mode % 2],
                detail: [Detail::Fitting, Detail::Full][mode / 2 % 2],
                listing: [Listing::Hidden, Listing::Runnable][mode / 4 % 2],
            };
            let commentary = [Commentary::Given, Commentary::Omitted][mode / 8];
            let document = of_text(lesson.text, Some(&sheet), style, commentary);
            assert_eq!(document.err(), None, "{} {style:?}", lesson.name);
        }
    }
}

/// An instructor may put any slot to any problem.
#[test]
fn every_fact_is_a_value_or_a_fault_on_odd_problems() {
    let problems = [
        "matrix = '3'",
        "eigenvalues = '3 1'\ntrace = 9\nrule = 'kaiser'\nrows = 5",
        "eigenvectors = '0.6; 0.8'\nscores = '1 2 3'\nnew = '1 1'\nmeans = '0 1'",
        "data = '1 2; 3 1; 4 6'\nloadings = '1; 2'\ndirection = '1 1'",
        "matrix = '0 0; 0 0'",
        "matrix = '1 2; 2 1'\nmeans = '0 0'\nnew = '0 0'\nthreshold = 0.5",
        "matrix = '2 0 0; 0 2 0; 0 0 2'",
        "matrix = '1e200 1e199; 1e199 1e200'",
        "data = '1; 2; 4'",
        "data = '1 1; 2 2'\ncomponents = 2\nnew = '1 2'",
        "data = '1 5; 2 5; 4 5'\ncentre = false",
        "data = '1 2 3 4 9; 2 1 0 4 1; 3 3 1 5 0'\nstandardise = true\n[answers]\neigenvalues = '9'\nu1 = '1 -1'",
    ];
    let names = facts::names(3);
    for problem in problems {
        let sheet = format!("[given]\n{problem}");
        for name in &names {
            let outcome = shown(&format!("{{{{{name}}}}}"), &sheet);
            assert!(
                !outcome.as_ref().is_ok_and(|text| text.contains("NaN")),
                "{name} on {problem}"
            );
        }
    }
}

/// The titles of the slips that a lesson shows, once its worksheet has been edited.
fn slips_shown(name: &str, edits: &[(&str, &str)]) -> Vec<String> {
    let lesson = BuiltIn::named(name).unwrap();
    let edited =
        edits.iter().fold(lesson.worksheet.to_string(), |text, (from, to)| text.replace(from, to));
    let steps = replayed(lesson, Worksheet::parse(&edited).unwrap(), Commentary::Given).unwrap();
    let title = |block| match block {
        Block::Callout(callout) if callout.tone == Tone::Wrong => Some(callout.title.to_string()),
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
    for lesson in LESSONS {
        let blocks = steps(lesson, Commentary::Given).pop().unwrap().blocks;
        let questions = blocks.iter().filter(|block| matches!(block, Block::Question(_))).count();
        assert!((3..=4).contains(&questions), "{}", lesson.name);
    }
}

#[test]
fn leaving_the_handout_out_moves_no_step() {
    for lesson in LESSONS {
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
        .map(|name| BuiltIn::named(name).unwrap())
    {
        let mut sheet = Worksheet::parse(lesson.worksheet).unwrap();
        let points = Matrix::from_fn(random.usize(2..6), 2, |_, _| f64::from(random.i8(-1..=1)));
        let is_spread = points.each_row().any(|point| point != points.row(0));
        sheet.given.subject = Subject::Data(points.clone().into());
        let steps = replayed(lesson, sheet, Commentary::Omitted);
        assert_eq!(steps.is_ok(), is_spread, "{} {points:?} {steps:?}", lesson.name);
        assert!(!format!("{steps:?}").contains("NaN"), "{} {points:?}", lesson.name);
    }
}
