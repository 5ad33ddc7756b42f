//! `practice`, and the whole round of setting and marking a class.

use crate::support::{Folder, feed, run};

/// Seed 7 is the table (12, 12), (7, 7), (0, 8), (14, 6), (2, 2), with covariance 37, 9, 13.
#[test]
fn a_scripted_dialogue() {
    let script = [
        "7 7",
        "5 5",
        "0 0",
        "-7 1",
        "7 -1",
        "-5 -5",
        "148 36; 36 52",
        "hint",
        "37 9; 9 1e",
        "37 9; 9 13",
        "show",
        "skip",
        "quit",
    ];
    feed(&["practice", "--seed", "7"], &script.join("\n"))
        .exits(0)
        .says(&[
            "Means (7, 7): correct",
            "next row>",
            "the scatter was never divided",
            "Hint:",
            "Cannot read \"1e\"",
        ])
        .says(&[
            "λ² − 50λ + 400",
            "You solved 3 of 8 steps, 2 of them first time.",
            "right, with help",
            "not reached",
        ])
        .says(&["pca-tutor practice --level easy --seed 7"]);
}

#[test]
fn a_wrong_answer_does_not_give_the_solution_away() {
    feed(&["practice", "--seed", "7"], "skip\nskip\n148 36; 36 52\n")
        .exits(0)
        .says(&["Try again", "Summary"])
        .never_says(&["37"]);
}

#[test]
fn the_planted_mistake_is_found_by_guessing_in_turn() {
    let guesses: String = (1..=8).map(|step| format!("{step}\n")).collect();
    feed(&["practice", "--spot", "--seed", "3"], &guesses).exits(0).says(&[
        "Step 1 is sound",
        "you found it",
        "Likely cause",
        "--seed 3 --spot",
    ]);
    run(&["practice", "--spot", "--seed", "3"]).exits(0).never_says(&["Likely cause"]);
}

#[test]
fn a_class_is_set_filled_in_and_marked() {
    let folder = Folder::new();
    let set = ["practice", "--count", "6", "--seed", "7", "--level", "medium", "--out", "c"];
    folder.run(&set).exits(0);
    assert_eq!(folder.read("c/exercises.html").matches("<article>").count(), 2 * 6);
    assert_eq!(folder.read("c/solutions.html").matches("<article>").count(), 6);

    let key = |number: usize| folder.read(&format!("c/keys/exercise-0{number}.toml"));
    let replacing = |text: String, start: &str, line: &str| {
        text.lines()
            .map(|old| if old.starts_with(start) { line } else { old })
            .collect::<Vec<_>>()
            .join("\n")
    };
    let handed_in = [
        replacing(key(1), "student", "student = '=SUM(A1)'"),
        replacing(replacing(key(2), "means", "means = '90 91'"), "mse", "mse = ''"),
        replacing(key(3), "scores", ""),
        replacing(key(4), "data", "data = \"\"\"\n1 1"),
        "not a worksheet".to_string(),
    ];
    let mut folder = folder;
    for (text, number) in handed_in.iter().zip(1..) {
        folder = folder.with(&format!("c/sheets/exercise-0{number}.toml"), text);
    }
    folder.run(&set).refuses("never overwritten");
    assert_eq!(folder.read("c/sheets/exercise-01.toml"), handed_in[0]);

    let sheets: Vec<String> =
        (1..=6).map(|number| format!("c/sheets/exercise-0{number}.toml")).collect();
    let command: Vec<&str> = ["check", "--keys", "c/keys", "--marks", "m.csv"]
        .into_iter()
        .chain(sheets.iter().map(String::as_str))
        .collect();
    folder.run(&command).exits(2).says(&[
        "6 worksheets: 2 with no slip, 2 with a slip, and 2 not checked",
        "commonest mistakes",
    ]);
    let marks = folder.read("m.csv");
    let rows: Vec<&str> = marks.lines().map(|line| line.split_once(',').unwrap().1).collect();
    let starts = |row: usize, cells: &str| assert!(rows[row].starts_with(cells), "{}", rows[row]);
    starts(
        0,
        "student,means,centred,covariance,characteristic,eigenvalues,v1,u1,explained,scores,mse,\
         total,out_of,slips,note",
    );
    starts(1, "'=SUM(A1),1,1,1,1,1,1,1,1,1,1,10,10,,");
    starts(2, ",0,1,1,1,1,1,1,1,1,0,8,10,means: unexplained,");
    starts(3, ",1,1,1,1,1,1,1,1,0,1,9,10,,steps were deleted: scores");
    assert!(rows[4].contains("data was altered") && rows[5].contains("not valid TOML"), "{marks}");
    assert!(rows[6].starts_with(&",".repeat(14)) && rows[6].contains("no answers"), "{marks}");
}

#[test]
fn a_carried_answer_earns_its_mark() {
    let sheet = "given.matrix = '5 2; 2 2'\n[answers]\neigenvalues = '12 2'\nshifted1 = '-7 2; 2 \
                 -10'\nu1 = '0.894 _'";
    let folder = Folder::new().with("a.toml", sheet);
    folder.run(&["check", "a.toml", "--marks", "m.csv"]).exits(1);
    assert!(folder.read("m.csv").contains("\na.toml,,0,1,0.5,1.5,3,eigenvalues: never-halved,"));
}

#[test]
fn a_set_larger_than_the_supply_is_refused_and_writes_nothing() {
    let folder = Folder::new();
    folder
        .run(&["practice", "--count", "2001", "--seed", "1", "--out", "c"])
        .refuses("cannot supply");
    assert!(!folder.0.join("c").exists());
}
