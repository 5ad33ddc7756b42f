//! Every command in the docs and in `--help` runs as written, and every link leads somewhere.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Folder, PROGRAM, feed, project, run, zipped};

fn read(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap()
}

/// A copy of the samples, both where the docs name them and as the files that `--help` imagines.
fn workplace() -> Folder {
    let mut folder = Folder::new().with("matrix.csv", "2,1\n1,2\n");
    for entry in fs::read_dir(project("docs/samples")).unwrap().flatten() {
        let (name, text) =
            (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
        let imagined = name.replace("plants", "data").replace("class-list", "list");
        folder = folder.with(&format!("docs/samples/{name}"), &text).with(&imagined, text);
    }
    folder
}

/// The keys that a command names stand in for what the class handed in.
fn hand_in(command: &str, folder: &Folder) {
    let Some(keys) = command.split("--keys ").nth(1).and_then(|it| it.split(' ').next()) else {
        return;
    };
    let keys = fs::read_dir(folder.0.join(keys)).unwrap().flatten();
    let file = |key: fs::DirEntry| {
        (key.file_name().into_string().unwrap(), fs::read_to_string(key.path()).unwrap())
    };
    fs::write(folder.0.join("download.zip"), zipped(&keys.map(file).collect::<Vec<_>>())).unwrap();
}

/// Runs each line that starts with the program's name, and gives the number run.
fn run_commands(text: &str, folder: &Folder) -> usize {
    let path = format!(
        "{}:{}",
        Path::new(PROGRAM).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let text = text.replace("\\\n", " ");
    let lines = text.lines().map(|line| line.trim().replace("cargo run -- ", "pca-tutor "));
    let commands: Vec<String> = lines.filter(|line| line.starts_with("pca-tutor ")).collect();
    for command in &commands {
        hand_in(command, folder);
        let result =
            folder.execute(Command::new("sh").args(["-c", command]).env("PATH", &path), "");
        let is_done = result.status < 2 || result.err.contains("--present needs a terminal");
        assert!(is_done, "{command}: {}", result.err);
        if command.contains("--marks marks.csv") {
            assert!(
                folder.column("marks.csv", "total").iter().all(|it| !it.is_empty()),
                "{command}"
            );
        }
    }
    commands.len()
}

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![project("README.md"), project("CHANGELOG.md")];
    pages.extend(fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path()));
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
}

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}

#[test]
fn the_links_and_source_paths_in_the_docs_exist() {
    let mut total = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let content = fs::read(target).unwrap_or_else(|_| panic!("{page:?}: {link}"));
            let content = String::from_utf8_lossy(&content);
            let mut headings = content.lines().filter(|line| line.starts_with('#'));
            assert!(place.is_empty() || headings.any(|it| anchor(it) == place), "{page:?}: {link}");
            total += 1;
        }
        for path in text.split('`').filter(|code| code.starts_with("src/")) {
            assert!(project(path).exists(), "{page:?}: {path}");
        }
    }
    assert!(total > 50);
}

#[test]
fn the_commands_in_the_docs_run() {
    let mut total = 0;
    for page in pages() {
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
