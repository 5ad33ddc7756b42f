//! Output that must not change unnoticed. `UPDATE_GOLDEN=1 cargo test golden` rewrites the files.

use std::fs;

use crate::lessons::names;
use crate::support::{Folder, project, run};

#[track_caller]
fn assert_golden(path: &str, actual: &str) {
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        return fs::write(project(path), actual).unwrap();
    }
    let expected = fs::read_to_string(project(path)).unwrap();
    for (number, (actual, expected)) in (1..).zip(actual.lines().zip(expected.lines())) {
        assert_eq!(
            actual, expected,
            "{path}, line {number}; if this is intended, run UPDATE_GOLDEN=1 cargo test golden"
        );
    }
    assert_eq!(actual.lines().count(), expected.lines().count(), "{path}");
}

#[test]
fn each_lesson_as_text_and_as_markdown() {
    for name in &names() {
        assert_golden(&format!("tests/golden/{name}.txt"), &run(&["lesson", name]).exits(0).out);
        let page = run(&["lesson", name, "--format", "markdown"]).exits(0).out;
        let notice = format!(
            "*This page is generated from [lessons/{name}.md](../../lessons/{name}.md). Edit that.*"
        );
        assert_golden(
            &format!("docs/lessons/{name}.md"),
            &page.replacen("\n\n", &format!("\n\n{notice}\n\n"), 1),
        );
    }
    assert_golden(
        "tests/golden/2x2-code.txt",
        &run(&["lesson", "2x2", "--no-handout", "--code"]).exits(0).out,
    );
    assert_golden(
        "tests/golden/2x2-exact-ascii.txt",
        &run(&["lesson", "2x2", "--exact", "--ascii"]).exits(0).out,
    );
}

#[test]
fn the_samples() {
    let sample = |name: &str| {
        Folder::new().with(name, fs::read(project("docs/samples").join(name)).unwrap())
    };
    let explained = sample("plants.csv").run(&[
        "explain",
        "plants.csv",
        "--standardise",
        "--group",
        "species",
        "--compare",
    ]);
    assert_golden("tests/golden/explain.txt", &explained.exits(0).out);
    assert_golden(
        "tests/golden/worksheet-lesson.txt",
        &sample("homework.toml").run(&["lesson", "homework.toml"]).exits(0).out,
    );
    assert_golden(
        "tests/golden/check.txt",
        &sample("homework.toml").run(&["check", "homework.toml"]).exits(1).out,
    );
}

/// These also pin the random number generator, so that a seed keeps its exercise.
#[test]
fn exercises_from_one_seed() {
    let pages = ["easy", "medium", "hard"].map(|level| {
        run(&["practice", "--seed", "7", "--level", level, "--format", "markdown"]).exits(0).out
    });
    assert_golden("tests/golden/practice.md", &pages.join("\n"));
    assert_golden(
        "tests/golden/spot.txt",
        &crate::support::feed(&["practice", "--seed", "7", "--spot"], "show\n").exits(0).out,
    );
}

#[test]
fn the_picture_in_the_readme() {
    let page = run(&["lesson", "lab", "--step", "7", "--format", "html"]).exits(0).out;
    let svg = &page[page.find("<svg").unwrap()..page.find("</svg>").unwrap()];
    let style = fs::read_to_string(project("src/render/html/styles/plot.css")).unwrap();
    let opening =
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"620\" style=\"background:#fff\"";
    assert_golden(
        "docs/biplot.svg",
        &format!("{}<style>\n{style}</style></svg>\n", svg.replacen("<svg", opening, 1)),
    );
}
