//! Marking again loses nothing, and nothing is replaced that is not the program's own.

use std::fs;

use crate::support::{Folder, Run, THREE_POINTS, project};

/// What the first release read and wrote.
fn released() -> Folder {
    let mut folder = Folder::new();
    for place in ["", "in/"] {
        for entry in fs::read_dir(project("tests/released").join(place)).unwrap().flatten() {
            if let Ok(bytes) = fs::read(entry.path()) {
                folder = folder.with(&format!("{place}{}", entry.file_name().display()), bytes);
            }
        }
    }
    folder
}

fn mark(folder: &Folder, sheets: &str, book: &str) -> Run {
    let roster: &[&str] = if book == "by-sheet.csv" { &[] } else { &["--roster", "list.csv"] };
    folder.run(&[&["check", sheets, "--keys", "key.toml", "--marks", book], roster].concat())
}

#[test]
fn a_released_gradebook_keeps_what_was_edited_in_it() {
    for book in ["by-sheet.csv", "by-student.csv"] {
        let folder = released();
        folder.set_cell(book, 1, "total", "5.5");
        folder.set_cell(book, 2, "u1", "1");
        folder.set_cell(book, 0, "Seen", "yes, twice");
        mark(&folder, "in", book).exits(1);
        assert_eq!(folder.column(book, "total")[..3], ["6", "5.5", "5.25"]);
        assert_eq!(folder.column(book, "override")[..3], ["", "5.5", ""]);
        assert_eq!(folder.column(book, "Seen")[..3], ["yes, twice", "", ""]);

        let once = folder.read(book);
        mark(&folder, "in", book).exits(1);
        assert_eq!(folder.read(book), once);
    }
}

#[test]
fn words_typed_in_a_note_stay_beside_the_programs_own() {
    let (folder, book) = (released(), "new.csv");
    mark(&folder, "in", book).exits(1);
    let absent = folder.column(book, "note")[3].clone();
    assert!(!absent.is_empty());
    folder.set_cell(book, 0, "note", "Ask about u1");
    folder.set_cell(book, 3, "note", &format!("Ill until Monday. {absent}"));
    for _ in 0..2 {
        mark(&folder, "in", book).exits(1);
        let notes = folder.column(book, "note");
        assert_eq!(
            [&notes[0], &notes[3]],
            ["Ask about u1", &format!("{absent} | Ill until Monday.")]
        );
    }
    let late = folder.read("in/a.toml").replace("Student A", "Student D").replace("1001", "1004");
    let folder = folder.with("late.toml", late);
    mark(&folder, "late.toml", book).exits(0);
    assert_eq!(folder.column(book, "note")[3], "Ill until Monday.");
}

#[test]
fn a_late_sheet_adds_one_mark_to_a_released_gradebook_or_a_new_one() {
    for book in ["by-sheet.csv", "by-student.csv", "new.csv"] {
        let folder = released();
        if book == "new.csv" {
            mark(&folder, "in", book).exits(1);
        }
        let before = folder.column(book, "total");
        let late =
            folder.read("in/a.toml").replace("Student A", "Student D").replace("1001", "1004");
        let folder = folder.with("late.toml", late);
        mark(&folder, "late.toml", book).exits(0);
        let mut totals = folder.column(book, "total");
        totals.sort();
        let mut expected = [&before[..3], &["6".to_string()]].concat();
        expected.sort();
        assert_eq!(totals, expected, "{book}");
    }
}

#[test]
fn an_override_and_a_comment_stay_until_they_are_taken_away() {
    let folder = released();
    mark(&folder, "in", "m.csv").exits(1);
    folder.set_cell("m.csv", 0, "total", "4");
    folder.set_cell("m.csv", 1, "override", "0");
    folder.set_cell("m.csv", 3, "override", "ex");
    folder.set_cell("m.csv", 1, "comment", "Café,\nsee me");
    for _ in 0..2 {
        mark(&folder, "in", "m.csv").exits(1);
        assert_eq!(folder.column("m.csv", "total"), ["4", "0", "4.25", "EX"]);
        assert_eq!(folder.column("m.csv", "comment")[1], "Café,\nsee me");
    }
    folder.set_cell("m.csv", 0, "override", "");
    folder.set_cell("m.csv", 2, "override", "1");
    folder.set_cell("m.csv", 2, "total", "2");
    mark(&folder, "in", "m.csv").exits(1);
    assert_eq!(folder.column("m.csv", "total"), ["6", "0", "", "EX"]);

    folder.set_cell("m.csv", 2, "override", "good");
    let before = folder.read("m.csv");
    mark(&folder, "in", "m.csv").refuses("not a mark");
    assert_eq!(folder.read("m.csv"), before);
}

#[test]
fn two_assignments_are_never_mixed() {
    let folder = released();
    mark(&folder, "in", "m.csv").exits(1);
    folder.set_cell("m.csv", 0, "override", "1");
    let forced = [
        "check", "in", "--keys", "key.toml", "--roster", "list.csv", "--marks", "m.csv", "--force",
    ];
    folder.run(&forced).exits(1);
    assert_eq!(folder.column("m.csv", "total")[0], "1");
    folder.run(&["check", "in", "--keys", "key.toml", "--marks", "m.csv"]).refuses("--roster");

    let next = |name: &str| folder.read(name).replace("12 12; 7 7", "1 1; 9 3");
    let (key, sheet) = (next("key.toml"), next("in/a.toml"));
    let folder = folder.with("key.toml", key).with("in/a.toml", sheet);
    let before = folder.read("m.csv");
    mark(&folder, "in/a.toml", "m.csv").refuses("another assignment");
    assert_eq!(folder.read("m.csv"), before);
    folder.run(&forced).exits(1);
    assert_eq!(folder.column("m.csv", "override")[0], "");
}

#[test]
fn a_formula_in_the_class_list_comes_back_as_text() {
    let folder =
        released().with("list.csv", "Name,ID,Quiz,Last\nStudent A,1001,=1+1,-2.5\n@B,2,-,+x\n");
    for _ in 0..2 {
        mark(&folder, "in/a.toml", "m.csv").exits(0);
        let book = folder.read("m.csv");
        assert!(
            book.contains("\nStudent A,1001,'=1+1,-2.5,") && book.contains("\n'@B,2,-,'+x,"),
            "{book}"
        );
    }
}

#[test]
fn somebody_elses_file_is_replaced_only_by_force() {
    let commands: [(&[&str], &str); 7] = [
        (&["lesson", "why", "--output"], "thesis.tex"),
        (&["lesson", "why", "--output"], "notes.md"),
        (&["lesson", "why", "--output"], "notes.txt"),
        (&["explain", "d.csv", "--scores"], "d2.csv"),
        (&["check", "in/a.toml", "--marks"], "list.csv"),
        (&["check", "in/a.toml", "--feedback"], "mine.zip"),
        (&["check", "--template", "2 1; 1 2", "--output"], "Cargo.toml"),
    ];
    for (command, name) in commands {
        let folder = released().with("d.csv", THREE_POINTS).with(name, "Name,ID\nStudent A,1001\n");
        let command = [command, &[name]].concat();
        folder.run(&command).refuses("--force");
        assert_eq!(folder.read(name), "Name,ID\nStudent A,1001\n");
        folder.run(&[&command[..], &["--force"]].concat()).exits(0);
        folder.run(&command).exits(0);
        folder.with(name, "").run(&command).exits(0);
    }
    let folder = released().with("d.csv", THREE_POINTS);
    folder.run(&["explain", "d.csv", "--scores", "d.csv", "--force"]).refuses("reads that file");
    folder
        .run(&["lesson", "why", "--format", "md", "--output", "in/a.toml", "--force"])
        .refuses("answers");
    folder.run(&["explain", "d.csv", "--scores", "by-sheet.csv"]).refuses("--force");
    folder.run(&["check", "in", "--marks", "scores.csv"]).refuses("--force");
}

#[test]
fn an_export_is_replaced_unless_it_was_edited() {
    for extension in ["md", "tex", "html", "ipynb", "txt", "json"] {
        let (folder, name) = (released(), format!("report.{extension}"));
        let export = ["eigen", "5 2; 2 2", "--output", &name];
        folder.run(&export).exits(0);
        folder.run(&export).exits(0);
        if ["md", "tex", "html"].contains(&extension) {
            let edited = folder.read(&name).replacen("eigenvalues", "roots", 1);
            folder.with(&name, edited).run(&export).refuses("--force");
        }
    }
    released().run(&["explain", "1 2; 3 5; 4 7", "--scores", "scores.csv"]).exits(0);
}

#[test]
fn scores_keep_their_accents_in_excel() {
    let folder = Folder::new().with("d.csv", "town,a,b\nMálaga,1,2\nLyon,3,5\nKöln,4,4\n");
    for _ in 0..2 {
        folder.run(&["explain", "d.csv", "--scores", "s.csv"]).exits(0);
        assert!(folder.read("s.csv").starts_with("\u{feff}town,PC1,PC2\nMálaga,"));
    }
}

#[test]
fn a_later_sheet_stays_counted_when_the_download_is_marked_again() {
    let folder = released();
    mark(&folder, "in", "m.csv").exits(1);
    folder.set_cell("m.csv", 1, "covariance", "1");
    let mended = folder.read("in/a.toml").replace("Student A", "Student B").replace("1001", "1002");
    let folder = folder.with("second try.toml", mended);
    mark(&folder, "second try.toml", "m.csv")
        .exits(0)
        .says(&["your 1 for covariance no longer counts"]);
    mark(&folder, "in", "m.csv").says(&["a later sheet was marked in its place"]);
    assert_eq!(folder.column("m.csv", "total")[1], "6");
}

#[test]
fn a_mistyped_mark_is_held_and_a_badly_saved_gradebook_is_never_replaced() {
    let folder = released();
    mark(&folder, "in", "m.csv").exits(1);
    folder.set_cell("m.csv", 1, "covariance", "20");
    folder.set_cell("m.csv", 0, "comment", "See \"a\", \"b\"");
    mark(&folder, "in", "m.csv").exits(1);
    assert_eq!(folder.column("m.csv", "total")[1], "");
    assert_eq!(folder.column("m.csv", "comment")[0], "See \"a\", \"b\"");

    let saved =
        [folder.read("m.csv").trim_start_matches('\u{feff}').as_bytes(), b"Garc\xeda,9\n"].concat();
    let folder = folder.with("m.csv", saved);
    let command = [
        "check", "in", "--keys", "key.toml", "--roster", "list.csv", "--marks", "m.csv", "--force",
    ];
    folder.run(&command).refuses("CSV UTF-8");
}
