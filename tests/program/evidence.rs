//! A mark needs evidence, at any scale. The right values here are from NumPy.

use crate::check::{assert_findings, check, sheet};

const TENTHS: &str = "data = '0.2 0.1; 0.3 0.5; 0.5 0.4; 0.6 0.6'";
const HUNDREDTHS: &str = "data = '0.02 0.01; 0.03 0.05; 0.05 0.04; 0.06 0.06'";
const WHOLE: &str = "data = '2 1; 3 5; 5 4; 6 6'\ndivisor = 'n-1'";
const THOUSANDS: &str = "data = '2000 1000; 3000 5000; 5000 4000; 6000 6000'";

fn findings(given: &str, answers: &str) -> Vec<String> {
    check(&sheet(given, answers), &["--format", "json"]).findings()
}

#[test]
fn nothing_earns_a_mark_by_being_vague_or_blank() {
    for (given, answers) in [
        (WHOLE, "means = '0e9 0e9' | trace = '0e9' | eigenvalues = '0e9 0e9' | u1 = '0e9 0e9'"),
        (TENTHS, "covariance = '0 0; 0 0' | eigenvalues = '0 0'"),
        (
            WHOLE,
            "covariance = '999 _; _ _' | trace = '31' | eigenvalues = '17 5' | u1 = '0.28 0.96'",
        ),
        (
            WHOLE,
            "scores = '0 0 0 0' | whitened = '0 0 0 0' | reconstruction = '4 4; 4 4; 4 4; 4 4'",
        ),
        ("matrix = '8 0; 0 2'", "correlation = '0 0; 0 0' | discriminant = '0'"),
        ("data = '9 7; 5 5; 1 3; 5 5'", "mse = '-1'"),
        ("data = '8 4; 6 8; 4 12'", "mse = '1'"),
        ("matrix = '5 2; 2 2'", "v1 = '1.5e308 1.5e308'"),
    ] {
        let findings = findings(given, answers);
        assert_eq!(findings.len(), answers.split(" | ").count());
        for finding in findings {
            let verdict = finding.split(' ').nth(1).unwrap();
            assert!(["slip", "unchecked"].contains(&verdict), "{answers}: {finding}");
        }
    }
}

#[test]
fn small_numbers_and_few_digits_hide_no_error() {
    assert_findings(&[
        (HUNDREDTHS, "u1 = '-0.78 0.63'", "u1 slip wrong-component rows-for-columns"),
        ("matrix = '5 2; 2 2'", "u1 = '1 0.5'", "u1 slip not-normalised"),
    ]);
}

#[test]
fn a_vector_that_suits_either_scaling_keeps_its_sign_under_both() {
    let uncorrelated = "data = '7 1; 1 1; 4 3; 4 1'";
    let answers = "correlation = '1 0; 0 1' | u1 = '-1 0' | scores = '-3 3 0 0'";
    for finding in findings(uncorrelated, answers) {
        assert!(!finding.contains("slip") && !finding.contains("unchecked"), "{finding}");
    }
}

#[test]
fn an_answer_too_short_to_show_a_cause_is_given_none() {
    assert_findings(&[
        ("matrix = '5 2; 2 2'\nthreshold = 0.8", "keep = 2", "keep slip"),
        ("matrix = '5 2; 2 2'\nthreshold = 0.9", "keep = 1", "keep slip"),
        ("matrix = '5 2; 2 2'", "v1 = '1 1'", "v1 slip"),
    ]);
}

#[test]
fn a_slip_is_measured_against_what_was_asked_for() {
    assert_findings(&[
        ("matrix = '5 2; 2 2'", "explained = '14.3%'", "explained slip wrong-component"),
        ("matrix = '5 2; 2 2'", "loadings = '2.19 1.10; 1.10 -2.19'", "loadings slip"),
    ]);
}

#[test]
fn significant_figures_are_rounding() {
    assert_findings(&[
        (THOUSANDS, "covariance = '3330000 3000000; 3000000 4670000'", "covariance correct"),
        ("matrix = '14 11; 11 13'", "explained = '0.908 0.0922'", "explained correct"),
        // These come from eigenvalues of 24.5 and 2.49, which are not written down.
        ("matrix = '14 11; 11 13'", "explained = '0.908 0.0923'", "explained correct"),
        ("matrix = '14 11; 11 13'", "explained = '0.907 0.0921'", "explained close"),
    ]);
}

#[test]
fn one_vector_given_for_two_components_earns_one_mark() {
    let findings = findings("matrix = '3 0; 0 3'", "u1 = '0.6 0.8' | u2 = '0.6 0.8'");
    assert!(!findings[0].contains("slip") && findings[1].starts_with("u2 slip"), "{findings:?}");
}

#[test]
fn a_slip_in_vectors_written_as_rows_is_followed_as_rows() {
    assert_findings(&[(
        "matrix = '6 2 1; 2 3 1; 1 1 1'",
        "eigenvectors = '0.866 -0.453 0.210; -0.497 0.820 0.284; -0.043 -0.351 0.936' | \
         loadings = '2.339 -1.223 0.566'",
        "eigenvectors slip entry-sign | loadings carried eigenvectors",
    )]);
}

#[test]
fn a_miscopied_new_observation_is_not_looked_for_in_the_problem() {
    // The last 9 was taken as 2.
    let given = "matrix = '5 2; 2 2'\nmeans = '1 1'\nnew = '2 3; 4 1; 7 9'";
    let findings = findings(given, "new_scores = '1.7889 1.3416; 2.6833 -1.3416; 5.8138 -1.7889'");
    assert_eq!(findings, ["new_scores slip"]);
}

#[test]
fn an_unreadable_correlation_matrix_still_shows_that_its_author_standardised() {
    let given = "data = '2 10; 3 50; 5 40; 6 60'";
    let found = findings(given, "correlation = 'one and a bit' | eigenvalues = '1.761 0.239'");
    assert_eq!(found, ["correlation unchecked", "eigenvalues convention"]);
}

#[test]
fn an_unreadable_answer_costs_that_answer_alone() {
    let result = check(&sheet(WHOLE, "means = '4 4' | trace = 'eight?'"), &["--format", "json"]);
    assert_eq!(result.findings(), ["means correct", "trace unchecked"]);
    assert!(result.exits(2).out.contains("\"error\""));
}

#[test]
fn the_further_steps_have_their_mistakes() {
    assert_findings(&[
        (WHOLE, "singular_values = '4.606 1.667'", "singular_values correct"),
        (WHOLE, "correlation = '1 0.7606; 0.7606 1'", "correlation correct"),
        (WHOLE, "sse = '2.780'", "sse correct"),
        (WHOLE, "sse = '21.220'", "sse slip kept-for-lost"),
        (
            WHOLE,
            "reconstruction = '-2.247 -2.802; 0.097 0.120; 0.392 0.488; 1.759 2.193'",
            "reconstruction slip mean-not-restored",
        ),
    ]);
}
