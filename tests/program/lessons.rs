//! The lessons against values worked out independently, with NumPy, SymPy and mpmath.

use crate::support::{LESSONS, assert_near, run};

#[test]
fn the_worked_example_has_its_documented_numbers() {
    let json = run(&["lesson", "2x2", "--format", "json"]).json();
    let root = 491101_f64.sqrt();
    assert_near(&json["eigenvalues"], &[(748.0 + root) / 600.0, (748.0 - root) / 600.0], 1e-13);
    assert_near(&json["eigenvectors"][0], &[0.681414537, 0.731897691], 1e-8);
    assert_near(&json["eigenvectors"][1], &[0.731897691, -0.681414537], 1e-8);
    assert_near(&json["explained"], &[0.968439831], 1e-8);
    run(&["lesson", "2x2"]).says(&["λ² − 2.4933 λ + 0.1900", "(0.8152, −1.7919, 0.9767)"]);
}

#[test]
fn the_worked_example_gets_its_verdicts() {
    let expected = [
        "means correct",
        "centred correct",
        "scatter close",
        "covariance.typeset correct",
        "covariance.code correct",
        "eigenvalues.typeset correct",
        "eigenvalues.code correct",
        "u1.code slip not-normalised wrong-length",
        "u1.typeset slip entry-sign",
        "explained.code correct",
        "explained.typeset correct",
        "scores.typeset carried u1.code",
        "scores.code carried u1.code",
    ];
    assert_eq!(run(&["lesson", "2x2", "--format", "json"]).findings(), expected);
    let consequences = [
        "12.4445 times",
        "length 0.1179",
        "373.94",
        "85.9° from u₁",
        "3.63%",
        "4.1° from u₂",
        "2.8856",
        "1.4126",
        "−4.2134",
    ];
    let remarks = [
        "never defined",
        "matrix product",
        "share of variance; the variance itself",
        "never gives u₂",
        "2.3267 rounds to 2.33",
    ];
    run(&["lesson", "2x2"]).exits(0).says(&consequences).says(&remarks);
}

#[test]
fn the_appendix_gets_its_numbers_and_verdicts() {
    let result = run(&["lesson", "eigen", "--format", "json"]);
    let root = 36482_f64.sqrt();
    assert_near(
        &result.json()["eigenvalues"],
        &[(202.0 + root) / 100.0, (202.0 - root) / 100.0],
        1e-13,
    );
    assert_near(&result.json()["eigenvectors"][0], &[0.705253313, 0.708955404], 1e-8);
    let expected = [
        "trace correct",
        "determinant correct",
        "characteristic correct",
        "discriminant correct",
        "eigenvalues slip",
        "shifted1 carried eigenvalues",
        "v1 carried eigenvalues",
        "u1 correct",
        "shifted2 carried eigenvalues",
        "v2 carried eigenvalues",
        "u2 convention",
    ];
    assert_eq!(result.findings(), expected);
    run(&["lesson", "eigen"])
        .says(&[
            "4.0803 − 3.6481",
            "16.3216 − 1.7288",
            "0.9456",
            "0.9366",
            "0.1154",
            "cause is unknown",
            "(0.6997, 0.7144)",
        ])
        .says(&["4.0400 4.0400 passes", "0.3168 ✗ 0.4322 fails"]);
}

#[test]
fn the_lab_gets_its_numbers_and_verdicts() {
    let result = run(&["lesson", "lab", "--format", "json"]);
    assert_near(&result.json()["eigenvalues"], &[5.652184, 1.212269, 0.526301], 1e-6);
    assert_near(
        &result.json()["eigenvectors"][0],
        &[0.4365, 0.3506, 0.4206, 0.4117, 0.4168, -0.0733, 0.4014],
        1e-3,
    );
    assert_eq!(result.findings()[0], "eigenvalues slip");
    run(&["lesson", "lab", "--digits", "6"])
        .says(&[
            "74.0167%", "89.8916%", "96.7837%", "0.259833", "0.101084", "0.032163", "0.007580",
            "0.003241", "0.000435",
        ])
        .says(&["0.334504 0.034030 0.006541 0"]);
    run(&["lesson", "lab"])
        .says(&[
            "12/11 = 1.0909",
            "0.9034",
            "1.0683",
            "6.5930",
            "7.6364",
            "7.0281",
            "6.9989",
            "91.01%",
            "99.29%",
            "0.9077",
            "−0.1616",
        ])
        .says(&[
            "costs 399 becomes \"High-spec\"",
            "supplies 69.91%",
            "standard input open",
            "can inflate noise",
        ]);
}

#[test]
fn exact_working_matches_the_documented_fractions() {
    run(&["lesson", "2x2", "--exact"]).says(&[
        "349/300",
        "233/200",
        "133/100",
        "748 ± √491101",
        "≈ 2.4146",
    ]);
    run(&["lesson", "2x2", "--exact", "--format", "markdown"])
        .says(&["\\frac{748 \\pm \\sqrt{491101}}{600}", "\\frac{22801}{120000}"]);
    run(&["lesson", "2x2", "--exact", "--format", "html"])
        .says(&["<msqrt><mn>491101</mn></msqrt>"]);
    run(&["lesson", "lab", "--exact"]).says(&["goes on in decimals"]);
}

#[test]
fn every_lesson_fits_any_width_in_either_character_set() {
    for (name, width) in
        LESSONS.into_iter().flat_map(|name| [20, 33, 60, 80].map(|width| (name, width)))
    {
        for extra in [&[][..], &["--ascii"], &["--digits", "15", "--exact"], &["--digits", "0"]] {
            let text = run(&[&["lesson", name, "--width", &width.to_string()], extra].concat())
                .exits(0)
                .out;
            assert!(
                text.lines().all(|line| line.chars().count() <= width),
                "{name} {width} {extra:?}"
            );
            assert!(
                extra != ["--ascii"] || text.is_ascii(),
                "{name}: {:?}",
                text.chars().find(|c| !c.is_ascii())
            );
            assert!(
                !text.contains("+ −") && !text.contains("−0.0000 ") && !text.contains('\x1b'),
                "{name} {width} {extra:?}"
            );
        }
    }
}

#[test]
fn a_narrow_terminal_breaks_no_number() {
    let numbers = |text: &str| {
        let words = text
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .map(|word| word.trim_end_matches('.'));
        words
            .filter(|word| word.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 4))
            .map(String::from)
            .collect::<std::collections::BTreeSet<_>>()
    };
    for name in LESSONS {
        let (wide, narrow) =
            (run(&["lesson", name]).out, run(&["lesson", name, "--width", "24"]).out);
        assert_eq!(numbers(&wide).difference(&numbers(&narrow)).next(), None, "{name}");
    }
}

#[test]
fn lessons_are_listed_and_chosen() {
    run(&[]).exits(0).says(&["lesson 2x2"]);
    let list = run(&["lesson"]).exits(0).out;
    assert!(LESSONS.map(|name| list.find(&format!("lesson {name}")).unwrap()).is_sorted());
    run(&["lesson", "jacoby"]).refuses("Did you mean \"jacobi\"?");
    run(&["lesson", "2x2", "--step", "4"])
        .says(&["Step 4 of"])
        .never_says(&["Step 3 of", "Step 5 of"]);
    run(&["lesson", "2x2", "--step", "99"]).refuses("from 1 to 11");
}
