//! No run costs its user a file.

use std::fs;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::{Folder, PROGRAM, Run, THREE_POINTS, random_table};

const FILLED: &str = "[given]\nmatrix = '5 2; 2 2'\n[answers]\ntrace = '7'\n";
const OLD: &str = "last week's work\n";

fn folder() -> Folder {
    Folder::new().with("t.csv", THREE_POINTS).with("mine.toml", FILLED).with("old.txt", OLD)
}

/// Runs a line of shell in which `pca` is the program.
fn shell(folder: &Folder, line: &str) -> Run {
    let script = format!("pca() {{ \"$0\" \"$@\"; }}; {line}");
    folder.execute(Command::new("sh").args(["-c", &script, PROGRAM]), "")
}

/// Every file's name and content.
fn contents(folder: &Folder) -> String {
    shell(folder, "find . -type f | sort | xargs cksum").exits(0).out
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, cause: &str) {
    let before = contents(folder);
    shell(folder, line).refuses(cause);
    assert_eq!(contents(folder), before, "{line}");
}

#[test]
fn a_run_that_judges_nothing_writes_nothing() {
    let folder = folder().with("bad.toml", "?");
    assert_refused(&folder, "pca check nofile.toml --marks old.txt --force", "no such file");
    assert_refused(
        &folder,
        "pca check bad.toml no.toml --output old.txt --marks new.csv --force",
        "TOML",
    );
    assert_refused(&folder, "pca check bad.toml --format json --output old.txt --force", "TOML");
}

#[test]
fn a_worksheet_with_answers_is_never_replaced() {
    let utf16: Vec<u8> =
        format!("\u{feff}{FILLED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = folder()
        .with("curly.toml", FILLED.replace("'7'", "“7”"))
        .with("typo.toml", FILLED.replace("'7'", "'7?'"))
        .with("notepad.txt", utf16);
    for name in ["mine.toml", "curly.toml", "typo.toml", "notepad.txt"] {
        let template = format!("pca check --template '2 1; 3 5; 5 4' --output {name}");
        assert_refused(&folder, &template, "worksheet with answers");
        assert_refused(&folder, &format!("pca explain t.csv --scores {name}"), "with answers");
    }
    for data in ["2 1; 3 5; 5 4", "9 8; 8 9"] {
        folder.run(&["check", "--template", data, "--output", "blank.toml"]).exits(0);
    }
    assert!(folder.read("blank.toml").contains("9"));
}

#[test]
fn two_outputs_may_not_be_one_file() {
    let folder = folder();
    shell(&folder, "mkdir in; ln -s new.txt dangling.txt; ln old.txt hard.txt").exits(0);
    for (scores, report) in [
        ("o.txt", "./o.txt"),
        ("in/../o.txt", "o.txt"),
        ("dangling.txt", "new.txt"),
        ("hard.txt", "old.txt"),
    ] {
        let line = format!("pca explain t.csv --scores {scores} --output {report} --force");
        assert_refused(&folder, &line, "two outputs");
    }
    shell(&folder, "pca explain t.csv --scores /dev/null --output /dev/null").exits(0);
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = folder().with("keys/blank.toml", FILLED.replace('7', ""));
    shell(&folder, "ln t.csv hard.csv; ln -s t.csv soft.csv; ln -s keys/blank.toml key.csv")
        .exits(0);
    for line in [
        "pca explain - --scores t.csv < t.csv",
        "pca explain /dev/stdin --scores t.csv < t.csv",
        "pca explain t.csv --scores hard.csv",
        "pca explain soft.csv --scores ./t.csv",
        "pca explain t.csv >> t.csv",
        "pca check --template t.csv --output t.csv",
        "pca check mine.toml --keys keys --marks key.csv",
    ] {
        assert_refused(&folder, line, "reads that file");
    }
}

#[test]
fn a_stream_is_added_to() {
    for redirection in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        let folder = folder();
        shell(&folder, &format!("pca eigen '2 1; 1 2' --output {redirection} old.txt")).exits(0);
        let log = folder.read("old.txt");
        assert!(log.starts_with(OLD) && log.contains("Step 1"), "{redirection}: {log}");
    }
    let through_a_pipe = "mkfifo p; pca explain t.csv --scores p >/dev/null & cat p; test -p p";
    shell(&folder(), through_a_pipe).exits(0).says(&["row,PC1,PC2"]);
}

#[test]
fn a_dash_is_standard_output() {
    let folder = folder();
    let before = contents(&folder);
    let scores = folder.run(&["explain", "t.csv", "--scores", "-"]).exits(0).out;
    assert!(
        scores.starts_with("row,PC1,PC2\n1,0.81517") && scores.lines().count() == 4,
        "{scores}"
    );
    let marks = folder.run(&["check", "mine.toml", "--marks", "-"]).exits(0).out;
    assert!(marks.starts_with("file,student,trace") && marks.lines().count() == 2, "{marks}");
    assert_eq!(contents(&folder), before);
    assert_refused(&folder, "pca explain t.csv --scores - --format json", "both go to standard");
    assert_refused(&folder, "pca practice --out -", "Name a folder");
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = folder().with("big.csv", random_table(2000, 3));
    assert_refused(
        &folder,
        "ulimit -f 8; pca explain big.csv --scores old.txt --force",
        "Free some space",
    );
    assert_refused(&folder, "pca explain t.csv --scores old.txt --step 99 --force", "no step 99");
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = folder().with("big.csv", random_table(2000, 3));
        let files = || fs::read_dir(&folder.0).unwrap().count();
        let before = files();
        // The report overfills the pipe, so the run waits there with its scores not yet in place.
        let mut child = Command::new(PROGRAM)
            .args(["explain", "big.csv", "--full", "--scores", "old.txt", "--force"])
            .current_dir(&folder.0)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut report = child.stdout.take().unwrap();
        report.read_exact(&mut [0]).unwrap();
        assert_eq!(files(), before + 1);
        shell(&folder, &format!("kill -{name} {}", child.id())).exits(0);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!((files(), folder.read("old.txt")), (before, OLD.into()));
    }
}
