//! The other routes that students take, and what practice asks, accepts and shows.

use crate::support::{Folder, feed};

/// Its covariance is 37, 9, 13, with eigenvalues 40 and 10 and u₁ along (3, 1).
const DATA: &str = "data = '12 12; 7 7; 0 8; 14 6; 2 2'\ndivisor = 'n-1'";

fn findings(given: &str, answers: &str) -> Vec<String> {
    feed(&["check", "-", "--format", "json"], &format!("[given]\n{given}\n[answers]\n{answers}"))
        .findings()
}

#[test]
fn each_route_gets_its_verdict() {
    // The means are 151.333… and 61, so 68730 − 3 · 151.33² is 25.69 where the truth is 22.67.
    let tall = "data = '148 58; 151 60; 155 65'\ndivisor = 'n-1'";
    let falling = "data = '1 9; 2 6; 6 3'\ndivisor = 'n-1'";
    let scaled = "data = '1 10; 2 50; 6 30'\nstandardise = true";
    let cases: [(&str, &str, &[&str]); 11] = [
        (
            tall,
            "means = '151 61'\ncovariance = '163.5 43; 43 13'",
            &["means correct", "covariance slip means-rounded-early"],
        ),
        (
            tall,
            "means = '151.33 61'\ncovariance = '13.85 12.81; 12.81 13'",
            &["means correct", "covariance close"],
        ),
        (
            tall,
            "means = '151.33 61'\ncovariance = '13.35 12.81; 12.81 13'",
            &["means correct", "covariance slip"],
        ),
        (DATA, "u1 = '0.9511 0.3090'", &["u1 correct"]),
        (
            DATA,
            "u1 = '0.8000 0.6000'\nu2 = '-0.6 0.8'",
            &["u1 slip angle-not-halved", "u2 carried u1"],
        ),
        (
            "matrix = '6 2 0; 2 5 2; 0 2 4'",
            "eigenvalues = '8 5 2'\nv1 = '2 -2 1'\nv2 = '2 -1 -2'\nv3 = '5 6 2'",
            &[
                "eigenvalues correct",
                "v1 slip entry-sign rows-for-columns",
                "v2 correct",
                "v3 carried v1",
            ],
        ),
        (
            DATA,
            "covariance = '37 9; 9 13'\neigenvalues = '32.000 8.000'",
            &["covariance correct", "eigenvalues slip wrong-divisor"],
        ),
        (DATA, "covariance = '29.6 9; 9 10.4'", &["covariance slip wrong-divisor"]),
        (DATA, "eigenvalues = '37 13'", &["eigenvalues slip off-diagonal-dropped"]),
        (falling, "covariance = '7 7.5; 7.5 9'", &["covariance slip signs-dropped"]),
        (scaled, "scores = '-15.556 13.435 2.121'", &["scores slip not-standardised"]),
    ];
    for (given, answers, expected) in cases {
        assert_eq!(findings(given, answers), expected, "{answers}");
    }
}

#[test]
fn no_cause_takes_the_root_of_a_negative_discriminant() {
    // With a plus in the determinant, t² − 4d is 64 − 4 · 25, and its root would be taken as zero.
    assert_eq!(
        findings("matrix = '4 3; 3 4'", "eigenvalues = '4.001 3.999'"),
        ["eigenvalues slip"]
    );
}

#[test]
fn practice_accepts_only_what_it_asks_for() {
    let script = "skip\nskip\n29.6 7.2; 7.2 10.4\nskip\nskip\n10 40\n40\n40 10\n3 1\nquit";
    feed(&["practice", "--seed", "7"], script).exits(0).says(&[
        "divided by n, the number of observations. This problem calls for n − 1",
        "all the eigenvalues, largest first",
        "not largest first",
        "1 of the 2 numbers",
        "v₁ (3, 1): correct",
    ]);
    let per_cell = format!("{DATA}\nerror_per = 'cell'");
    assert_eq!(findings(&per_cell, "mse = '8.000'"), ["mse slip wrong-divisor"]);
    assert_eq!(findings(DATA, "mse = '8.000'"), ["mse convention"]);
}

#[test]
fn a_question_asks_for_what_its_key_accepts() {
    let question =
        "[given]\nobservations = 'columns'\n[answers]\nmeans = ''\neigenvalues = ''\nmse = ''";
    let folder = Folder::new().with("q.toml", question);
    folder.run(&["practice", "--from", "q.toml", "--out", "set", "--format", "md"]).exits(0);
    let paper = folder.read("set/exercises.md");
    assert!(
        paper.contains("mean of each variable") && paper.contains("per cell or per observation")
    );
    assert!(!paper.contains("largest first"));
}

#[test]
fn an_incomplete_answer_is_not_called_correct_and_is_completed() {
    let sheet = format!("[given]\n{DATA}\n[answers]\neigenvalues = '40'\nu1 = ''");
    let folder = Folder::new().with("a.toml", sheet);
    let report = folder.run(&["check", "a.toml", "--keys", "a.toml"]).exits(0);
    report.says(&["14 6", "(40, 10)", "(0.9487, 0.3162)"]).never_says(&["correct"]);
    folder.run(&["check", "a.toml", "--keys", "a.toml", "--hint"]).never_says(&["10)", "0.9487"]);
}
