//! The lessons against values worked out independently, with NumPy, SymPy and mpmath.

use serde_json::Value;

use crate::support::{Folder, assert_near, feed, run};

/// The lessons, as the program lists them.
pub fn names() -> Vec<String> {
    let list = run(&["lesson", "--format", "json"]).json();
    let name = |lesson: &Value| lesson["name"].as_str().unwrap().to_string();
    list["lessons"].as_array().unwrap().iter().map(name).collect()
}

#[test]
fn the_sign_slip_of_the_worked_example_is_marked_on_its_second_entry() {
    let lesson = run(&["lesson", "2x2"]).exits(0).out;
    assert!(lesson.contains("−9.11 ✗") && !lesson.contains("8.48 ✗"));
}

#[test]
fn why_has_the_numbers_that_numpy_gives() {
    let json = run(&["lesson", "why", "--format", "json"]).json();
    assert_near(&json["eigenvalues"], &[60.0, 10.0], 1e-14);
    assert_near(&json["eigenvectors"][0], &[0.8, 0.6], 1e-14);
    run(&["lesson", "why"])
        .says(&["= 13.92", "= 56.08", "16.3° 53.8048 16.1952 70"])
        .says(&["(−19.2, −2.4) 143.1° 187.1°", "85.71%", "67.2° and loses 23.1460"])
        .says(&["(0.0861, 0.9963) 99.25%", "84.99%", "2 36 1.4583 2.9167", "1296 2.1875 2.9167"])
        .says(&["only 59.26%", "by 65.3°", "keeps 94.12%", "gives 118", "you get 59"]);
}

/// The numbers are those of R's prcomp and FactoMineR.
#[test]
fn reading_has_the_numbers_that_r_gives() {
    let json = run(&["lesson", "reading", "--format", "json"]).json();
    assert_near(
        &json["eigenvalues"],
        &[
            3.1362583253583,
            1.7588748778677,
            0.9058032784283,
            0.1211254071261,
            0.0582983849177,
            0.0196397263019,
        ],
        1e-11,
    );
    run(&["lesson", "reading"])
        .says(&["Standard deviation 1.771 1.326 0.952 0.348 0.241 0.140", "Rain 0.122 -0.730"])
        .says(&["Rain 0.217 0.968", "Wind 1.000 0.161", "53.30%", "0.9166", "−2.2884"]);
}

#[test]
fn the_exam_question_has_the_numbers_that_sympy_gives() {
    let json = run(&["lesson", "3x3", "--format", "json"]).json();
    assert_near(&json["eigenvalues"], &[17.0, 5.0, 2.0], 1e-14);
    run(&["lesson", "3x3"])
        .says(&["λ³ − 24λ² + 129λ − 170 = 0", "170 = −64", "(λ − 2)(λ² − 22λ + 85) = 0"])
        .says(&["u₁ = (1, 2, 2)/3", "u₂ = (2, 1, −2)/3", "u₃ = (2, −2, 1)/3", "Swap rows 1 and 2"])
        .says(&[
            "−20b + 20c = 0",
            "91.67%",
            "K = 2",
            "7² = 69",
            "(−2)² = 68",
            "λ₂ = 6",
            "gives (1, 1, −2)",
        ]);
}

#[test]
fn the_svd_lesson_has_the_numbers_that_numpy_gives() {
    run(&["lesson", "svd"])
        .says(&["= 15.4919", "= 6.3246", "−53.76", "2.0000e−9 2.0000e−9 0", "so 14 are enough"])
        .says(&["1 100 59.65% 15.7698 15.7698", "2 164 78.22% 11.5854 11.5854"])
        .says(&["4 292 92.11% 6.9741 6.9741", "8 548 98.74% 2.7877 2.7877"])
        .says(&["four layers cuts the error from 14.5507 to 10.5291", "about 155", "10.9686"]);
}

#[test]
fn a_released_step_keeps_its_subject() {
    let released = [
        (
            "2x2",
            "data|Centre|covariance|Eigenvalues|first eigenvector|second eigenvector|Check|Shares|Project|Reconstruct|Summary",
        ),
        (
            "eigen",
            "matrix|characteristic|Solve|Which check|first eigenvector|second eigenvector|Check|Summary",
        ),
        (
            "lab",
            "data|Standardise|covariance|Eigenvalues|weights|Project|labels|Reconstruct|Compress|not scale|curved|Summary",
        ),
        ("jacobi", "idea|One rotation|first sweep|closing in|result|7×7|Summary"),
    ];
    for (name, subjects) in released {
        let text = run(&["lesson", name]).out;
        let mut headings =
            text.lines().filter(|line| line.starts_with("Step ") && line.contains('·'));
        for subject in subjects.split('|') {
            assert!(headings.next().unwrap().contains(subject), "{name}: {subject}");
        }
    }
}

#[test]
fn no_handout_gives_the_mathematics_alone() {
    for name in &names() {
        run(&["lesson", name, "--no-handout"]).exits(0).never_says(&[
            "andout",
            "The lab prints",
            "Slip in",
        ]);
    }
    run(&["lesson", "2x2", "--no-handout"]).says(&["(0.6814, 0.7319)"]).never_says(&["8.48"]);
    run(&["lesson", "lab", "--no-handout"]).never_says(&["4.8312", "portability"]);
    assert!(run(&["lesson", "2x2", "--no-handout", "--format", "json"]).findings().is_empty());
}

#[test]
fn code_is_shown_on_request_and_asserted_only_in_a_notebook() {
    for command in [&["lesson", "2x2"][..], &["eigen", "2 1; 1 2"], &["explain", "-"]] {
        let with = |flags: &[&str]| feed(&[command, flags].concat(), "1,2\n3,5\n4,4\n").exits(0);
        with(&[]).never_says(&["np."]);
        with(&["--code"]).says(&["import numpy as np", "np.trace("]).never_says(&["assert"]);
        with(&["--format", "notebook"]).says(&["assert np.allclose(lam, ["]);
    }
    let long: String = (0..200).map(|i| format!("{i},{}\n", i * i % 7)).collect();
    feed(&["explain", "-", "--code"], &long).says(&["np.loadtxt"]);
    feed(&["explain", "-", "--format", "notebook"], &long).says(&["[199, 2]"]);
}

#[test]
fn a_users_words_never_reach_a_code_cell() {
    let sheet =
        "title = 'MARK'\n[given]\nquestion = 'MARK'\nnames = ['MARK', 'b']\ndata = '1 2; 3 5; 4 4'";
    let notebook: Value =
        serde_json::from_str(&feed(&["lesson", "-", "--format", "notebook"], sheet).out).unwrap();
    let cells = notebook["cells"].as_array().unwrap();
    let marked: Vec<_> = cells.iter().filter(|cell| cell.to_string().contains("MARK")).collect();
    assert!(!marked.is_empty() && marked.iter().all(|cell| cell["cell_type"] == "markdown"));
}

#[test]
fn a_worksheet_becomes_a_lesson_with_its_slip_in_place() {
    let sheet = "title = 'Week 4'\n[given]\nmatrix = '5 2; 2 2'\n\
                 [answers]\neigenvalues = '6 1'\nu1 = '0.894 -0.447'";
    let folder = Folder::new().with("week.toml", sheet);
    folder.run(&["lesson", "week.toml"]).exits(0).says(&["Week 4", "has the eigenvalues right"]);
    folder.run(&["lesson", "week.toml", "--step", "3"]).says(&["first eigenvector", "Slip in"]);
    folder.run(&["lesson", "week.toml", "--no-handout"]).never_says(&["andout", "−0.447 "]);
    let json = folder.run(&["lesson", "week.toml", "--format", "json"]);
    assert!(json.findings()[1].starts_with("u1 slip entry-sign"));

    folder.run(&["lesson", "week.toml", "--format", "text", "--output", "week.toml"]).exits(2);
    assert_eq!(folder.read("week.toml"), sheet);
    folder.run(&["lesson", "none.toml"]).refuses("none.toml: no such file");
    feed(&["lesson", "-"], "[given]\ndata = '1 1; 1 1'").refuses("every row is the same");
}

/// A lesson on a problem whose answers are all left blank.
fn lesson_on(given: &str, asked: &str) -> crate::support::Run {
    let blanks: String = asked.split(' ').map(|key| format!("{key} = ''\n")).collect();
    feed(&["lesson", "-"], &format!("[given]\n{given}\n[answers]\n{blanks}")).exits(0)
}

#[test]
fn whatever_a_worksheet_asks_for_is_worked() {
    let marks = "data = '4 24; 6 28; 16 28; 18 32; 16 38'\nnew = '17 30'\nthreshold = 0.9";
    let asked = "std_devs correlation singular_values loadings component_correlations \
                 left_vectors whitened reconstruction row_errors sse";
    lesson_on(marks, asked)
        .says(&["6.4807 5.2915", "= 0.6999", "(15.4919, 6.3246)", "6.1968 −1.8974", "0.9562"])
        .says(&["−0.6455", "−1.2910", "1 4 −3", "2 7.2000 26.4000", "3 16 4 4 5 16", "4 · 10 = 40"])
        .says(&["K = 2"]);
    let correlated = "matrix = '4 9; 9 100'\nstandardise = true\nmeans = '1 2'\nnew = '3 2'";
    lesson_on(correlated, "u1").says(&["λ₁ = 1.4500", "1 0.7071 0.7071"]);
    lesson_on("data = '3 1; 1 3; 2 2; 4 2'\ncentre = false", "singular_values")
        .says(&["No centring", "(6.5554, 2.2419)"]);
    lesson_on("matrix = '2 -1 0; -1 2 -1; 0 -1 2'", "u1").says(&["u₁ = (−1, √2, −1)/2"]);
    lesson_on("data = '1 2 4; 3 1 0'", "covariance").says(&["= 10.5000 λ₂ = 0 λ₃ = 0"]);
}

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
        "u1.code slip wrong-length not-normalised",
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
        "85.9° from u₁",
        "4.1° from u₂",
        "3.63%",
        "2.8856",
        "1.4126",
        "−4.2134",
    ];
    let remarks = [
        "undefined name",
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
            "cause unknown",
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
            "factor, 12/11",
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
            "cheapest tablet becomes \"High-spec\"",
            "supplies 69.91%",
            "shares are not what the lab's procedure gives",
            "MSE values are not what",
            "0.3635 apart on it and 2.6068",
            "73.32%",
            "to 0.3464",
            "5.1812",
            "MSE of 0.4148",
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
    for (name, width) in names().iter().flat_map(|name| [20, 33, 60, 80].map(|width| (name, width)))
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
    for name in &names() {
        let (wide, narrow) =
            (run(&["lesson", name]).out, run(&["lesson", name, "--width", "24"]).out);
        assert_eq!(numbers(&wide).difference(&numbers(&narrow)).next(), None, "{name}");
    }
}

#[test]
fn lessons_are_listed_and_chosen() {
    run(&[]).exits(0).says(&["lesson 2x2"]);
    let list = run(&["lesson"]).exits(0).out;
    assert_eq!(names(), ["why", "2x2", "eigen", "3x3", "lab", "reading", "jacobi", "svd"]);
    assert!(names().iter().map(|name| list.find(&format!("lesson {name}")).unwrap()).is_sorted());
    run(&["lesson", "jacoby"]).refuses("Did you mean \"jacobi\"?");
    run(&["lesson", "2x2", "--step", "4"])
        .says(&["Step 4 of"])
        .never_says(&["Step 3 of", "Step 5 of"]);
    run(&["lesson", "2x2", "--step", "99"]).refuses("from 1 to 12");
}
