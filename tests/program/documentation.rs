//! Every command in the docs and in `--help` runs as written.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Folder, PROGRAM, feed, project, run};

fn read(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap()
}

/// A copy of the samples, both where the docs name them and as the files that `--help` imagines.
fn workplace() -> Folder {
    let (plants, homework) = (read("docs/samples/plants.csv"), read("docs/samples/homework.toml"));
    let folder = Folder::new()
        .with("docs/samples/plants.csv", &plants)
        .with("docs/samples/homework.toml", &homework)
        .with("docs/samples/textbook.toml", read("docs/samples/textbook.toml"))
        .with("docs/samples/question.toml", read("docs/samples/question.toml"));
    folder.with("data.csv", plants).with("homework.toml", homework).with("matrix.csv", "2,1\n1,2\n")
}

/// Runs each line that starts with the program's name, and gives the number run.
fn run_commands(text: &str, folder: &Folder) -> usize {
    let path = format!(
        "{}:{}",
        Path::new(PROGRAM).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let lines = text.lines().map(|line| line.trim().replace("cargo run -- ", "pca-tutor "));
    let commands: Vec<String> = lines.filter(|line| line.starts_with("pca-tutor ")).collect();
    for command in &commands {
        let result =
            folder.execute(Command::new("sh").args(["-c", command]).env("PATH", &path), "");
        // The presenter has no terminal here, and nobody has filled in a class's sheets.
        let is_excused = |line: &str| {
            !line.starts_with("error")
                || line.contains("needs a terminal")
                || line.contains("has no answers")
        };
        assert!(
            result.status <= 2 && result.err.lines().all(is_excused),
            "{command}: {}",
            result.err
        );
    }
    commands.len()
}

#[test]
fn the_commands_in_the_docs_run() {
    let pages = fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([project("README.md")]);
    let mut total = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(page).unwrap();
        let shell: String =
            text.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
        total += run_commands(&shell, &workplace());
    }
    assert!(total > 15);
}

#[test]
fn the_examples_in_the_help_run() {
    let folder = workplace();
    for command in ["lesson", "explain", "eigen", "practice", "check"] {
        let help = run(&[command, "--help"]).exits(0).out;
        assert!(run_commands(help.split("Examples:").nth(1).unwrap(), &folder) >= 3);
    }
}

#[test]
fn the_output_in_the_readme_is_real() {
    let real = read("tests/golden/2x2.txt") + &read("tests/golden/check.txt");
    let readme = read("README.md");
    let excerpts: Vec<&str> =
        readme.split("```text\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    assert!(!excerpts.is_empty() && excerpts.iter().all(|excerpt| real.contains(excerpt)));
}

#[test]
fn the_worksheet_in_the_docs_is_right() {
    let page = read("docs/worksheets.md");
    let sheet = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let findings = feed(&["check", "-", "--format", "json"], sheet).exits(0).findings();
    assert!(findings.len() > 3 && findings.iter().all(|finding| finding.ends_with(" correct")));
}

#[test]
fn the_textbook_question_in_the_docs_gets_the_report_that_they_show() {
    let (page, sheet) = (read("docs/worksheets.md"), read("docs/samples/textbook.toml"));
    let report = feed(&["check", "-"], &sheet).exits(1).out;
    let excerpts: Vec<&str> =
        page.split("```text\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    assert!(page.contains(&sheet) && report.contains("One slip"));
    assert!(!excerpts.is_empty() && excerpts.iter().all(|excerpt| report.contains(excerpt)));
}
