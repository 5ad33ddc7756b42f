//! Marking a class: keys, weights, rosters, flags and feedback.

use std::fs;

use crate::support::{Folder, rows};

/// The covariance of this data is 37, 9, 13, with eigenvalues 40 and 10 and u₁ along (3, 1).
const GIVEN: &str = "[given]\ndata = '12 12; 7 7; 0 8; 14 6; 2 2'\ndivisor = 'n-1'\n";
const RIGHT: &str = "covariance = '37 9; 9 13'\neigenvalues = '40 10'\nu1 = '0.949 0.316'";
const UNDIVIDED: &str = "covariance = '148 36; 36 52'\neigenvalues = '160 40'\nu1 = '0.949 0.316'";
const UNEXPLAINED: &str = "covariance = '37 9; 9 13'\neigenvalues = '57.31 3.77'\nu1 = ''";
/// Blank, as an instructor's question is. It is out of 6.
const KEY: &str = "covariance = ''\neigenvalues = ''\nu1 = ''\n[marking]\ncarried = 0.5\n\
                   weights = { covariance = 3, eigenvalues = 2 }";

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77),Current Score
,,,,,Manual Posting,
Points Possible,,,,,10.00,(read only)
\"Núñez, Álex\",501,00123,anunez,A,-1.00,80
\"Doe, Sam\",502,00124,sdoe1,A,,0
\"Doe, Sam\",503,00125,sdoe2,B,EX,
\"Roe, Kim\",504,00126,kroe,B,7.00,70
\"Student, Test\",999,,,A,,
";

fn sheet(student: &str, id: &str, answers: &str) -> String {
    format!("student = '{student}'\nid = '{id}'\n{GIVEN}[answers]\n{answers}\n")
}

fn class(sheets: &[(&str, String)]) -> Folder {
    let folder = Folder::new().with("key.toml", sheet("", "", KEY)).with("list.csv", CANVAS);
    sheets.iter().fold(folder, |folder, (name, text)| folder.with(&format!("in/{name}"), text))
}

fn mark(folder: &Folder, options: &[&str]) -> crate::support::Run {
    folder.run(&[&["check", "in", "--keys", "key.toml", "--marks", "m.csv"], options].concat())
}

fn column(folder: &Folder, heading: &str) -> Vec<String> {
    folder.column("m.csv", heading)
}

#[test]
fn weights_and_follow_through_come_from_the_key_alone() {
    let greedy = format!("{UNDIVIDED}\n[marking]\ncarried = 1\nweights = {{ u1 = 99 }}");
    let broken = format!("{RIGHT}\n[marking]\ncarried = 'all'");
    let folder = class(&[("a.toml", sheet("A", "", &greedy)), ("b.toml", sheet("B", "", &broken))]);
    mark(&folder, &[]).exits(1);
    let header = "file,student,covariance,eigenvalues,u1,total,out_of,slips,note,override,comment,";
    assert!(folder.read("m.csv").starts_with(header));
    assert_eq!(column(&folder, "eigenvalues"), ["1", "2"]);
    assert_eq!(column(&folder, "total"), ["2", "6"]);
    assert_eq!(column(&folder, "out_of"), ["6", "6"]);

    folder.run(&["check", "in", "--marks", "m.csv"]).exits(1);
    assert_eq!(column(&folder, "out_of"), ["3", "3"]);
    assert!(column(&folder, "note")[0].contains("own [marking]"));
    folder.run(&["check", "in", "--roster", "list.csv"]).refuses("needs --keys");
}

#[test]
fn changing_the_question_earns_nothing() {
    let easier = "[given]\ndata = '1 0; -1 0; 0 0'\ndivisor = 'n-1'\n[answers]\n\
                  covariance = '1 0; 0 0'\neigenvalues = '1 0'\nu1 = '1 0'";
    let by_n = sheet("", "", "covariance = '29.6 7.2; 7.2 10.4'").replace("n-1", "n");
    let padded = sheet("", "", "means = '7 7'\ntrace = 50\nu1 = '0.949 0.316'");
    let folder = class(&[("a.toml", easier.into()), ("b.toml", by_n), ("c.toml", padded)]);
    mark(&folder, &[]).exits(0).says(&["2 are held", "not asked, so not marked"]);
    assert_eq!(column(&folder, "total"), ["", "", "1"]);
}

#[test]
fn follow_through_from_made_up_numbers_is_held_and_from_a_slip_is_not() {
    let folder = class(&[
        ("a.toml", sheet("A", "", "covariance = '3 0; 0 1'\neigenvalues = '3 1'\nu1 = '1 0'")),
        ("b.toml", sheet("B", "", "covariance = '35 0; 0 14'\neigenvalues = '35 14'\nu1 = '1 0'")),
        ("c.toml", sheet("C", "", "covariance = '5 2; 2 2'\neigenvalues = '6 1'")),
        ("d.toml", sheet("D", "", "covariance = '37 9; 9 12.5'\neigenvalues = '39.951 9.549'")),
        ("e.toml", sheet("E", "", UNDIVIDED)),
        ("f.toml", sheet("F", "", "covariance = '3 0; 0 1'")),
    ]);
    let run = mark(&folder, &[]).exits(1);
    assert_eq!(column(&folder, "total"), ["", "", "", "1", "2", "0"]);
    assert!(run.out.find("Held") < run.out.find("What to reteach"));
}

#[test]
fn part_of_a_matrix_earns_its_share() {
    let folder = class(&[
        ("a.toml", sheet("", "", "covariance = '37 _; _ _'")),
        ("b.toml", sheet("", "", "covariance = '37 9; _ 13'")),
    ]);
    mark(&folder, &[]).exits(0);
    assert_eq!(column(&folder, "total"), ["0.75", "3"]);
}

#[test]
fn two_students_on_one_exercise_are_flagged_where_each_had_their_own() {
    let other = sheet("", "", KEY).replace("12 12; 7 7", "1 1; 9 3");
    let folder = class(&[("a.toml", sheet("A", "", RIGHT)), ("b.toml", sheet("B", "", RIGHT))]);
    let folder = folder.with("keys/1.toml", sheet("", "", KEY)).with("keys/2.toml", other);
    folder.run(&["check", "in", "--keys", "keys"]).exits(0).says(&["the same exercise is on"]);
    mark(&folder, &[]).exits(0).never_says(&["the same exercise"]);
}

#[test]
fn nothing_is_carried_from_a_step_that_was_not_asked() {
    let invented = sheet("", "", "covariance = '5 2; 2 2'\neigenvalues = '6 1'");
    let folder = class(&[("a.toml", invented)]).with("key.toml", sheet("", "", "eigenvalues = ''"));
    mark(&folder, &[]).exits(1);
    assert_eq!(column(&folder, "total"), ["0"]);
}

#[test]
fn one_eigenvalue_of_two_earns_half_unless_the_key_gives_only_one() {
    let folder = class(&[("a.toml", sheet("", "", "eigenvalues = '40'"))]);
    mark(&folder, &[]).exits(0).says(&["incomplete: 1 of the 2 numbers"]);
    assert_eq!(column(&folder, "eigenvalues"), ["1"]);

    let key = sheet("", "", "eigenvalues = '40'\n[marking]\nweights = { eigenvalues = 2, u1 = 5 }");
    let folder = folder.with("key.toml", key);
    assert!(mark(&folder, &[]).exits(0).err.contains("gives u1 a weight"));
    assert_eq!(column(&folder, "total"), ["2"]);
}

#[test]
fn a_renamed_sheet_finds_its_key_and_one_with_none_has_no_marks() {
    let titled = |title: &str, given: &str, answer: &str| {
        format!("title = '{title}'\ngiven.matrix = '{given}'\nanswers.eigenvalues = '{answer}'")
    };
    let folder = Folder::new()
        .with("keys/1.toml", titled("One", "2 1; 1 2", "3 1"))
        .with("keys/2.toml", titled("Two", "5 2; 2 2", "6 1"))
        .with("in/1.toml", titled("Two", "5 2; 2 2", "6 1"))
        .with("in/own.toml", titled("Mine", "2 0; 0 1", "2 1"));
    folder.run(&["check", ".", "--keys", "keys", "--marks", "m.csv"]).exits(0);
    assert_eq!(column(&folder, "total"), ["1", ""]);
    assert_eq!(column(&folder, "note")[0], "");
}

#[test]
fn folders_and_wildcards_take_each_sheet_once() {
    let right = || sheet("", "", RIGHT);
    let folder = class(&[
        ("a.toml", right()),
        ("b/work.TOML", right()),
        ("c.toml.txt", right()),
        ("._a.toml", "junk".into()),
        ("d.pdf", "%PDF-".into()),
    ]);
    let count = |arguments: &[&str]| {
        let run = folder.run(&[&["check", "--format", "json"], arguments].concat()).exits(0);
        run.out.lines().count()
    };
    assert_eq!(count(&["in", "in/a.toml", "./in"]), 3);
    assert_eq!(count(&["in/*.toml"]), 1);
    assert_eq!(count(&["in/b", "in/b/work.TOML"]), 1);
    assert_eq!(count(&["in/b", "--keys", "in/b"]), 1);
    assert_eq!(count(&["in", "--keys", "in/b"]), 2);
    assert_eq!(count(&["i?/*/w*r*"]), 1);
    assert!(folder.run(&["check", "in"]).err.contains("d.pdf"));
    folder.run(&["check", "in/z*"]).refuses("no worksheet matches");
}

#[test]
fn a_canvas_list_comes_back_whole_with_marks_added() {
    let folder = class(&[
        ("a.toml", sheet("alex nunez", "", RIGHT)),
        ("b.toml", sheet("Sam Doe", "125", UNDIVIDED)),
        ("c.toml", sheet("Lee Poe", "", RIGHT)),
    ]);
    mark(&folder, &["--roster", "list.csv"]).exits(1).says(&[
        "No sheet was found for 2 students: Doe, Sam (00124); Roe, Kim (00126).",
        "no student on the class list matches",
    ]);
    let written = folder.read("m.csv");
    assert!(written.starts_with('\u{feff}'));
    let kept: Vec<_> = rows(&written).into_iter().map(|row| row[..7].to_vec()).collect();
    assert_eq!(kept, rows(CANVAS));
    assert_eq!(column(&folder, "total"), ["", "6", "6", "", "2", "", ""]);
    mark(&folder, &["--roster", "m.csv"]).refuses("overwrite");

    let folder = folder.with("again.csv", written).with("m.csv", "");
    mark(&folder, &["--roster", "again.csv"]).exits(1);
    assert_eq!(column(&folder, "pca_total"), column(&folder, "total"));
}

#[test]
fn a_moodle_list_keeps_its_delimiter_and_decimal_comma() {
    let list = "Vorname;Nachname;ID-Nummer;Quiz\r\nÁlex;Núñez;;-\r\nKim;Roe;7;8,50\r\n";
    let half = sheet("", "7", "u1 = '0.949 _'");
    let folder = class(&[("a.toml", half)]).with("list.csv", list);
    mark(&folder, &["--roster", "list.csv"]).exits(0);
    let written = folder.read("m.csv");
    assert!(written.contains("\nÁlex;Núñez;;-;;;;;;;no sheet was found;"), "{written}");
    assert!(written.contains("\nKim;Roe;7;8,50;0;0;0,5;0,5;6;"), "{written}");
}

#[test]
fn a_list_that_could_be_misread_is_refused() {
    let lists: [(&[u8], &str); 6] = [
        (b"Name,ID\nKim Roe,2.02601E+11", "has been rounded"),
        (b"Name,ID\nN\xfa\xf1ez,1", "CSV UTF-8"),
        (b"Name,ID\nRoe, Kim,1", "line 2: this row has 3 cells"),
        (b"Name,ID\n\"Roe,1\nDoe,2\n", "never closed"),
        (b"Kim Roe,1", "no column"),
        (b"Name,ID\n", "no students"),
    ];
    for (list, cause) in lists {
        let folder = class(&[("a.toml", sheet("Kim Roe", "", RIGHT))]).with("list.csv", list);
        mark(&folder, &["--roster", "list.csv"]).refuses(cause);
        assert!(!folder.0.join("m.csv").exists());
    }
}

#[test]
fn a_doubt_about_whose_marks_they_are_leaves_them_blank() {
    let folder = class(&[
        ("a.toml", sheet("Sam Doe", "", RIGHT)),
        ("b.toml", sheet("Kim Roe", "", RIGHT)),
        ("c.toml", sheet("", "kroe", UNDIVIDED)),
        ("d.toml", sheet("Álex Núñez", "00124", RIGHT)),
    ]);
    mark(&folder, &["--roster", "list.csv"]).exits(1);
    assert_eq!(column(&folder, "total")[2..], [""; 5]);
    let notes = column(&folder, "note");
    assert!(notes[2].contains("disagree") && notes[4].contains("ambiguous"), "{notes:?}");
    assert!(notes[5].contains("(6 of 6)") && notes[5].contains("(2 of 6)"), "{notes:?}");
}

#[test]
fn only_unexplained_numbers_from_different_people_are_flagged() {
    let other = UNEXPLAINED.replace("57.31", "58.13");
    let folder = class(&[
        ("a.toml", sheet("A", "", UNEXPLAINED)),
        ("b.toml", sheet("B", "", UNEXPLAINED)),
        ("c.toml", sheet("C", "1", UNDIVIDED)),
        ("d.toml", sheet("C", "2", UNDIVIDED)),
        ("e.toml", sheet("E", "", &other)),
        ("f.toml", sheet("e", "", &other)),
    ]);
    mark(&folder, &[]).exits(1).says(&["not accusations", "eigenvalues (57.31 3.77)"]);
    let notes = column(&folder, "note");
    let with = |words| Vec::from_iter((0..6).filter(|&row| notes[row].contains(words)));
    assert_eq!(with("same unexplained"), [0, 1]);
    assert_eq!(with("more than one sheet"), [4, 5]);
}

#[test]
fn bad_files_stop_nobody_and_unchecked_answers_are_listed() {
    let folder = class(&[
        ("a.toml", sheet("Álex Núñez", "", &RIGHT.replace("40 10", "forty"))),
        ("b.toml", sheet("Kim Roe", "", "covarience = '1'")),
        ("c.toml", "PK\x03\x04".into()),
    ]);
    let run = mark(&folder, &["--roster", "list.csv", "--feedback", "back"]);
    run.exits(2).says(&["Answers to review", "forty"]);
    assert_eq!(column(&folder, "total")[2..6], [""; 4]);
    let notes = column(&folder, "note");
    assert!(notes[2].contains("to review: eigenvalues") && notes[5].contains("covarience"));
    assert_eq!(fs::read_dir(folder.0.join("back")).unwrap().count(), 3);
}

#[test]
fn each_page_is_one_students_and_the_class_report_links_to_it() {
    let names = ["../../Aaa", "<b>Bbb</b>", "=Ccc()"];
    let folder = class(&[
        ("1/work.toml", sheet(names[0], "../x", UNEXPLAINED)),
        ("2/work.toml", sheet(names[1], "", UNEXPLAINED)),
        ("3/work.toml", sheet(names[2], "", UNDIVIDED)),
    ]);
    let folder = folder.with("out/old.txt", "");
    let options = ["--feedback", "hand back", "--output", "out/class.html"];
    mark(&folder, &options).exits(1);
    let (pages, report) = (column(&folder, "feedback"), folder.read("out/class.html"));
    for (page, (own, marks)) in pages.iter().zip([("Aaa", 3), ("Bbb", 3), ("Ccc", 2)]) {
        let text = folder.read(&format!("hand back/{page}"));
        assert!(page.starts_with("work-") && text.contains(&format!("Marks: {marks} out of 6")));
        assert!(["Aaa", "Bbb", "Ccc"].iter().all(|&name| text.contains(name) == (name == own)));
        assert!(!text.contains("<b>Bbb") && !text.contains("same unexplained"));
        assert!(report.contains(&format!("href=\"../hand%20back/{page}\"")));
    }
    let at = |words| report.find(words).expect(words);
    assert!(at("What to reteach") < at("never divided (1 sheet)") && at("(1 sheet)") < at("Aaa"));
    let projected: Vec<_> = report.split("<article>").skip(1).collect();
    assert!(
        projected.len() == 1 && !projected[0].split("</article>").next().unwrap().contains("Aaa")
    );

    // A sheet that comes late moves no page.
    let folder = folder.with("in/0/work.toml", sheet("Ddd", "", RIGHT));
    mark(&folder, &options).exits(1);
    assert_eq!(column(&folder, "feedback")[1..], pages);
    assert_eq!(fs::read_dir(folder.0.join("hand back")).unwrap().count(), 4);
}

#[test]
fn without_feedback_the_class_report_links_within_itself() {
    let folder =
        class(&[("a.toml", sheet("Aaa", "", RIGHT)), ("b.toml", sheet("Bbb", "", UNDIVIDED))]);
    let report = mark(&folder, &["--format", "html"]).exits(1).out;
    assert!(report.contains("<title>Class summary") && report.contains("\"#part-5\">Bbb</a>"));
    let report_on_b = report.split("id=\"part-5\"").nth(1).unwrap();
    assert!(report_on_b.contains("Marks: 2 out of 6"));
}

#[test]
fn whoever_handed_in_something_is_not_called_absent() {
    let folder = class(&[
        ("a.toml", sheet("Álex P. Núñez", "", RIGHT)),
        ("b.toml", sheet("", "124", UNDIVIDED).replace("14 6", "14 5")),
        ("Kim Roe_88_assignsubmission_file/scan.pdf", "%PDF-".into()),
    ]);
    mark(&folder, &["--roster", "list.csv"]).exits(1).says(&[
        "No sheet was found for 1 student: Doe, Sam (00125).",
        "may be from Núñez, Álex (00123)",
        "which has 6 in row 4, column 2, not 5",
        "covariance 50",
    ]);
    assert_eq!(column(&folder, "total")[2..6], ["", "2", "", ""]);
    assert!(column(&folder, "note")[5].contains("scan.pdf"));
}
