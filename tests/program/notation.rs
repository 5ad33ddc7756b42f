//! Answers as people type and paste them.

use crate::support::{Run, feed};

const POINTS: &str = "data = '2 9; 4 4; 5 9; 6 3; 8 10'";
/// Its eigenvalues are 14 and 4, and u₁ is (-1, 3)/√10.
const MATRIX: &str = "matrix = '5 -3; -3 13'";

fn check(given: &str, answers: &str, flags: &[&str]) -> Run {
    feed(&[&["check", "-"], flags].concat(), &format!("[given]\n{given}\n[answers]\n{answers}\n"))
}

#[test]
fn a_notation_earns_the_mark_when_right_and_is_a_slip_when_wrong() {
    // Each has one `#`, for a right number and then a wrong one.
    let cases = [
        ("trace", "'tr(C) = 5 + 13 = #'", "18", "21"),
        ("determinant", "'# x 10^1'", "5.6", "7.4"),
        ("characteristic", "'λ² − 18λ + # = 0'", "56", "74"),
        ("characteristic", "'(4 - t)(# - t)'", "14", "17"),
        ("eigenvalues", "'λ2 = 4, λ1 = #'", "14", "17"),
        ("eigenvalues", "'(18 ± √#)/2'", "100", "49"),
        ("eigenvalues", "'#; 4,0'", "14,0", "16,5"),
        ("eigenvalues", "['λ1 = #', 'λ2 = 4']", "14", "17"),
        ("eigenvalues", "'''\nans =\n\n   1.0e+01 *\n\n    #\n    0.4000\n'''", "1.4000", "1.7000"),
        ("shifted1", "'C - 14I = [-9; -3 #]'", "-1", "-4"),
        ("v1", "\"[-1 #]'\"", "3", "1"),
        ("u1", "'± 1/√10 (1, #)ᵀ'", "-3", "3"),
        ("u2", "'''\n          [,1]\n[1,] 0.9486833\n[2,] #\n'''", "0.3162278", "-0.3162278"),
        ("explained", "'14 / 18 ≈ # %'", "77.8", "58.3"),
        // TOML would take these backslashes for its own.
        ("explained", "\"\\frac{#}{9}\"", "7", "5"),
        ("u1", "\"\\frac{1}{\\sqrt{10}} \\begin{pmatrix} -1 \\\\ # \\end{pmatrix}\"", "3", "-3"),
        ("u1", "\"\"\"\n\\left(-1, #\\right) /\n\\sqrt{10}\"\"\"", "3", "-3"),
    ];
    for (key, text, right, wrong) in cases {
        for (number, status) in [(right, 0), (wrong, 1)] {
            let answer = format!("{key} = {}", text.replace('#', number));
            let result = check(MATRIX, &answer, &["--format", "json"]);
            assert_eq!(result.status, status, "{answer}: {}{}", result.out, result.err);
            assert_ne!(result.json()["findings"][0]["verdict"], "unchecked", "{answer}");
        }
    }
}

#[test]
fn the_report_shows_what_was_read() {
    check(MATRIX, "u1 = '\\frac{1}{\\sqrt{10}} \\begin{pmatrix} 1 \\\\ 3 \\end{pmatrix}'", &[])
        .exits(1)
        .says(&["1/√10", "3/√10"])
        .never_says(&["frac"]);
}

#[test]
fn given_numbers_may_be_pasted_too() {
    let frame = "data = '''\n  a  b\n1 2  9\n2 4  4\n3 5  9\n4 6  3\n5 8 10\n'''";
    let commas = "data = '2,0 9,0; 4,0 4,0; 5,0 9,0; 6,0 3,0; 8,0 10,0'";
    for given in [POINTS, frame, commas] {
        check(given, "means = 'ȳ = 7, x̄ = 5'", &[]).exits(0);
    }
    check(frame, "means = 'b = 7, a = 5'", &[]).exits(0);
    check(frame, "means = 'b = 5, a = 7'", &[]).exits(1);
    check("matrix = '5; -3 13'", "determinant = 56", &[]).exits(0);
}

#[test]
fn two_readings_get_a_question() {
    let result = check("matrix = '1000 0; 0 234'", "trace = '1,234'", &[]).exits(2);
    assert!(
        result.err.contains("line 4") && result.err.contains("as 1.234 or as 1234"),
        "{}",
        result.err
    );
}

#[test]
fn an_unknown_key_suggests_the_one_that_was_meant() {
    for (typed, meant) in [
        ("cov", "covariance"),
        ("sample_cov", "covariance"),
        ("lambda", "eigenvalues"),
        ("lambda_2", "eigenvalues"),
        ("pc2", "u2"),
        ("eigenvector1", "v1"),
        ("u_1", "u1"),
        ("mean_x", "means"),
        ("socres", "scores"),
    ] {
        check(POINTS, &format!("{typed} = 1"), &[]).refuses(&format!("Did you mean \"{meant}\"?"));
    }
    check("cov = '2 1; 1 2'", "trace = 4", &[]).refuses("Did you mean \"matrix\"?");
}
