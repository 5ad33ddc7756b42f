//! Short questions, the record of them, and choices in a graded set.

use crate::support::{Folder, feed, run};

fn right_letters(topic: &str, seed: &str) -> Vec<String> {
    let json = run(&["practice", "--topic", topic, "--seed", seed, "--format", "json"]).json();
    let questions = json["questions"].as_array().unwrap();
    questions.iter().map(|question| question["right"].as_str().unwrap().into()).collect()
}

#[test]
fn a_wrong_option_is_explained_and_the_right_one_moves_on() {
    let right = right_letters("concepts", "0");
    let wrong = if right[0] == "A" { "b" } else { "a" };
    let typed = format!("7\n{wrong}\n{}\n", right.join("\n"));
    feed(&["practice", "--topic", "concepts", "--seed", "0"], &typed).exits(0).says(&[
        "not an option's letter",
        "✗",
        "You finished 6 questions, and got 5 right first time",
    ]);
}

#[test]
fn the_record_is_added_to_and_steers_the_review() {
    let folder = Folder::new();
    let topic = ["practice", "--topic", "plots", "--seed", "4", "--record", "r.txt"];
    folder.feed(&topic, "show\n").says(&["Plots needs work: get 3 more"]);
    let review = ["practice", "--review", "--seed", "4", "--record", "r.txt"];
    folder.feed(&review, "").says(&["Which line is the first principal component?"]);

    let cut_short = folder.read("r.txt") + "17671 plo";
    let folder = folder.with("r.txt", &cut_short);
    // The first of these has been shown, so only the next three count.
    folder
        .feed(&topic, &right_letters("plots", "4")[..4].join("\n"))
        .says(&["Plots mastered", "1 damaged line"]);
    assert!(folder.read("r.txt").starts_with(&cut_short));
}

#[test]
fn a_file_that_is_no_record_is_left_alone() {
    let folder = Folder::new().with("essay.txt", "My essay");
    folder.feed(&["practice", "--record", "essay.txt"], "show\n").refuses("not a record");
    assert_eq!(folder.read("essay.txt"), "My essay");
}

#[test]
fn a_script_writes_no_record_unasked() {
    let folder = Folder::new();
    let mut command = std::process::Command::new(crate::support::PROGRAM);
    command.args(["practice", "--review"]).env("HOME", &folder.0).env("USERPROFILE", &folder.0);
    folder.execute(&mut command, "show\n").exits(0);
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[test]
fn every_lesson_has_questions_to_answer() {
    for name in crate::lessons::names() {
        feed(&["practice", "--lesson", &name], "a\nb\nc\n")
            .exits(0)
            .says(&["That is right", "Question 2 of"]);
    }
}

#[test]
fn a_slip_leads_to_a_drill_and_to_the_step_that_teaches_it() {
    feed(&["check", "-"], "given.matrix = '2 1; 1 2'\nanswers.eigenvalues = '6 2'")
        .says(&["practice --topic eigenvalues", "lesson 2x2 --step 4"]);
    let taught = [
        ("centring", "Centre"),
        ("covariance", "covariance"),
        ("eigenvalues", "Eigenvalues"),
        ("eigenvectors", "eigenvector"),
        ("shares", "Shares"),
        ("scores", "Project"),
        ("reconstruction", "Reconstruct"),
        ("output", "R prints"),
        ("plots", "biplot"),
        ("concepts", "uncorrelated"),
    ];
    for (topic, title) in taught {
        let summary = feed(&["practice", "--topic", topic], "").words();
        let link = summary.rsplit("pca-tutor ").next().unwrap();
        let step = run(&Vec::from_iter(link.split(' ').take(4))).out;
        assert!(
            step.lines().any(|line| line.starts_with("Step ") && line.contains(title)),
            "{topic}"
        );
    }
}

const WITH_CHOICES: &str = r#"
[given]
matrix = "5 2; 2 2"
[answers]
eigenvalues = ""
[choices.1]
topic = "output"
[choices.2]
question = "Which is <b>never</b> negative?"
options = ["A covariance", "An eigenvalue of $C$", "A score"]
right = "B"
[marking]
weights = { choice2 = 3 }
"#;

#[test]
fn choices_are_marked_by_the_key_into_one_total() {
    let folder = Folder::new().with("q.toml", WITH_CHOICES);
    folder.run(&["practice", "--from", "q.toml", "--seed", "1", "--out", "c"]).exits(0);
    let key = folder.read("c/keys/exercise-01.toml");
    let own_answer =
        |letter: &str| key.replace("choice2 = \"B\"", &format!("choice2 = \"{letter}\""));
    let folder = folder
        .with("in/a.toml", own_answer("(b)"))
        .with("in/b.toml", own_answer("C"))
        .with("in/c.toml", own_answer(""))
        .with("in/d.toml", own_answer("B or C"));
    folder.run(&["check", "in", "--keys", "c/keys", "--marks", "m.csv", "--feedback", "f"]);
    assert_eq!(folder.column("m.csv", "choice2"), ["3", "0", "0", ""]);
    assert_eq!(folder.column("m.csv", "total"), ["5", "2", "2", ""]);

    assert!(folder.column("m.csv", "note")[3].contains("choice2 (it is not one letter)"));

    // With no key, a sheet cannot vouch for itself.
    folder.run(&["check", "in/b.toml", "--marks", "own.csv"]);
    assert_eq!(folder.column("own.csv", "choice2"), [""]);
}

#[test]
fn a_vector_that_may_be_numbered_as_the_key_does_is_held() {
    let sheet = |values: &str| {
        format!(
            "[given]\nmatrix = '73 36; 36 52'\n[answers]\neigenvalues = '{values}'\nu1 = '0.8 0.6'"
        )
    };
    let folder = Folder::new().with("key.toml", sheet("100 25")).with("a.toml", sheet("25 100"));
    folder.run(&["check", "a.toml", "--keys", "key.toml", "--marks", "m.csv"]);
    assert_eq!(folder.column("m.csv", "total"), [""]);
}

#[test]
fn what_students_get_is_the_same_whichever_option_is_right() {
    let [first, second] = ["B", "C"].map(|right| {
        let question = WITH_CHOICES.replace("right = \"B\"", &format!("right = \"{right}\""));
        let folder = Folder::new().with("q.toml", question);
        folder.run(&["practice", "--from", "q.toml", "--seed", "1", "--out", "c"]).exits(0);
        ["forms/exercise-01.html", "sheets/exercise-01.toml", "exercises.html"]
            .map(|name| folder.read(&format!("c/{name}")))
    });
    assert_eq!(first, second);
    assert!(first[0].contains("&lt;b&gt;never") && !first[0].contains("That is right"));
}
