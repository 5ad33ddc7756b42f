//! `check`, on one worksheet at a time.

use crate::support::{Folder, Run, THREE_POINTS, feed, run};

const POINTS: &str = "data = '2.5 2.4; 0.5 0.7; 2.2 2.9'";
const DECLARED: &str = "data = '2.5 2.4; 0.5 0.7; 2.2 2.9'\ndivisor = 'n-1'";
const SCALED: &str = "data = '2.5 2.4; 0.5 0.7; 2.2 2.9'\nstandardize = true";
const TWO: &str = "matrix = '5 2; 2 2'";
const THREE: &str = "matrix = '6 2 1; 2 3 1; 1 1 1'";

pub fn sheet(given: &str, answers: &str) -> String {
    format!("[given]\n{given}\n[answers]\n{}\n", answers.replace(" | ", "\n"))
}

pub fn check(text: &str, flags: &[&str]) -> Run {
    feed(&[&["check", "-"], flags].concat(), text)
}

#[track_caller]
pub fn assert_findings(cases: &[(&str, &str, &str)]) {
    for (given, answers, expected) in cases {
        let result = check(&sheet(given, answers), &["--format", "json"]);
        assert_eq!(result.findings().join(" | "), *expected, "{answers}");
        result.exits(i32::from(expected.contains("slip")));
    }
}

#[test]
fn legal_choices_are_never_slips() {
    assert_findings(&[
        (
            POINTS,
            "covariance = '0.776 0.777; 0.777 0.887' | eigenvalues = '1.61 0.05'",
            "covariance convention | eigenvalues convention",
        ),
        (
            POINTS,
            "eigenvalues = [0.0787, 2.4146] | u2 = [[0.6814], [0.7319]]",
            "eigenvalues convention | u2 convention",
        ),
        (POINTS, "u1 = '-0.73 0.68' | u2 = '0.68 0.73'", "u1 convention | u2 convention"),
        (
            POINTS,
            "u1 = '-0.681 -0.732' | scores = '-0.815 1.792 -0.977'",
            "u1 convention | scores convention",
        ),
        (
            POINTS,
            "u1 = '-0.681 -0.732' | scores = '0.815 -1.792 0.977'",
            "u1 convention | scores correct",
        ),
        (
            POINTS,
            "explained = '96.8 3.2' | cumulative = '0.968 1'",
            "explained correct | cumulative correct",
        ),
        (
            POINTS,
            "centered = '0.77 -1.23 0.47; 0.4 -1.3 0.9' | mse = '0.0262'",
            "centred convention | mse correct",
        ),
        (
            POINTS,
            "covariance = '1.16 _; 1.16 1.33' | eigenvalues = '2.41'",
            "covariance correct | eigenvalues correct",
        ),
        (SCALED, "eigenvalues = '2.9049 0.0951'", "eigenvalues convention"),
        (
            SCALED,
            "std_devs = '1.079 1.153' | eigenvalues = '1.9366'",
            "std_devs correct | eigenvalues correct",
        ),
        (
            TWO,
            "characteristic = '-1 7 -6' | v1 = '-4 -2' | u1 = '(2, 1)/√5'",
            "characteristic convention | v1 convention | u1 correct",
        ),
        (
            "matrix = '2 1 1; 1 2 1; 1 1 2'",
            "v2 = '1 -1 0' | v3 = '1 1 -2'",
            "v2 correct | v3 correct",
        ),
        (
            THREE,
            "characteristic = '1 -10 21 -9' | determinant = 9",
            "determinant correct | characteristic correct",
        ),
    ]);
}

#[test]
fn honest_rounding_of_a_vector_that_is_left_out_is_no_slip() {
    assert_findings(&[
        // Three decimals of u, times the root of a huge eigenvalue.
        (
            "matrix = '6e10 6e10 3e10 -2e10; 6e10 1e11 6e10 -3e10; 3e10 6e10 5e10 -2e10; -2e10 -3e10 -2e10 2e10'",
            "loadings = '207622.11; 309916.10; 195052.09; -103160.88'",
            "loadings unchecked",
        ),
        // The correlations leave it open whether the table was standardised.
        (
            "data = '0.016 -0.030 -0.012; 0.055 0.036 -0.014; 0.060 0.077 0.019; 0.047 0.039 -0.005'",
            "correlation = '1 0.9590 0.5311; 0.9590 1 0.7369; 0.5311 0.7369 1' | \
             loadings = '1.639e-2; 3.848e-2; 9.713e-3'",
            "correlation correct | loadings close",
        ),
    ]);
}

#[test]
fn rounding_is_close_and_a_little_more_is_a_slip() {
    assert_findings(&[
        (POINTS, "eigenvalues = '2.41 0.07'", "eigenvalues close"),
        (POINTS, "eigenvalues = '2.4146435 0.07869004'", "eigenvalues close"),
        (POINTS, "eigenvalues = '2.47 0.08'", "eigenvalues slip"),
        (POINTS, "means = '1.75 2.00'", "means slip"),
        (
            POINTS,
            "covariance = '1.16 1.17; 1.17 1.33' | trace = '2.50'",
            "covariance correct | trace close",
        ),
        (
            POINTS,
            "covariance = '1.16 1.17; 1.17 1.33' | trace = '2.52'",
            "covariance correct | trace slip",
        ),
        // A trailing zero is a claim about precision, in a TOML float too.
        (POINTS, "means = [1.7, 2.0]", "means correct"),
        (POINTS, "means = [1.70, 2.0]", "means slip"),
        (TWO, "eigenvalues = '5 1'", "eigenvalues slip"),
    ]);
}

#[test]
fn a_slip_is_named_once_and_then_carried() {
    assert_findings(&[
        (
            DECLARED,
            "covariance = '0.776 0.777; 0.777 0.887' | eigenvalues = '1.61 0.05'",
            "covariance slip wrong-divisor | eigenvalues carried covariance",
        ),
        (
            POINTS,
            "trace = '4.987' | determinant = '0.760' | eigenvalues = '4.829 0.157'",
            "trace slip no-divisor covariance-of-rows | determinant carried trace | eigenvalues \
             carried trace",
        ),
        (
            POINTS,
            "covariance = '0.005 -0.01 -0.035; -0.01 0.02 0.07; -0.035 0.07 0.245' | eigenvalues \
             = '0.27 0 0'",
            "covariance slip covariance-of-rows | eigenvalues carried covariance",
        ),
        (POINTS, "means = '1.73 2.0 3.1'", "means slip"),
        (
            POINTS,
            "u1 = '0.681 0.732' | scores = '-0.815 1.792 -0.977'",
            "u1 correct | scores slip scores-negated",
        ),
        (POINTS, "scores = '10.14; -22.30; 12.15'", "scores slip wrong-length not-normalised"),
        (POINTS, "u1 = '8.48 -9.11'", "u1 slip entry-sign not-normalised"),
        (SCALED, "eigenvalues = '2.4146 0.0787'", "eigenvalues slip not-standardised"),
        (SCALED, "std_devs = '1.163 1.330'", "std_devs slip variance-for-std"),
        (TWO, "eigenvalues = '-1 -6'", "eigenvalues slip sign-of-b"),
        (
            TWO,
            "determinant = '14' | eigenvalues = '6 1'",
            "determinant slip determinant-plus | eigenvalues correct",
        ),
        (TWO, "u1 = '-0.447 0.894'", "u1 slip wrong-component rows-for-columns"),
    ]);
}

#[test]
fn what_cannot_be_judged_is_unchecked() {
    assert_findings(&[
        (
            TWO,
            "means = '1 2' | trace = '' | eigenvalues = '6 1' | u3 = '1 0'",
            "means unchecked | trace unchecked | eigenvalues correct | u3 unchecked",
        ),
        (THREE, "trace = 10 | discriminant = 4", "trace correct | discriminant unchecked"),
    ]);
}

#[test]
fn the_report_leads_with_the_outcome_and_a_hint_gives_no_right_number() {
    let text = sheet(
        POINTS,
        "covariance = '2.327 2.33; 2.33 2.66' | eigenvalues = '4.829 0.157' | trace = 4.987",
    );
    let outcome = "One slip, in the covariance; two later answers follow from it.";
    check(&text, &[]).exits(1).says(&[
        outcome,
        "2.327 ✗ 1.1633",
        "goes on undivided",
        "Catch it yourself",
    ]);
    for format in ["text", "markdown", "html", "json"] {
        check(&text, &["--hint", "--format", format])
            .exits(1)
            .never_says(&["1.163", "1.165", "2.414", "0.078", "2.493"]);
    }
    check(&text, &["--hint"]).says(&[outcome, "never divided"]);
}

#[test]
fn a_sheet_saved_on_windows_reads_alike() {
    let text = sheet("data = \"\"\"\n2.5 2.4\n0.5 0.7\n2.2 2.9\n\"\"\"", "means = \"1.73 2.0\"");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(check(&windows, &["--format", "json"]).findings(), ["means correct"]);
    assert_eq!(
        Folder::new()
            .with("a.toml", utf16)
            .run(&["check", "a.toml", "--format", "json"])
            .findings(),
        ["means correct"]
    );
}

#[test]
fn bad_input_names_its_line_and_cause() {
    let cases = [
        (
            sheet("matrix = '1 2; 3 4'", "trace = 5"),
            "line 2: the matrix is not symmetric: entry (1, 2) is 2.0 but (2, 1) is 3.0",
        ),
        (sheet("data = '1 2; 3'", "trace = 5"), "ragged"),
        (sheet("data = '1 2'", "trace = 5"), "at least two rows"),
        (sheet(&format!("{POINTS}\n{TWO}"), "trace = 5"), "both data and matrix"),
        (sheet("", "trace = 5"), "neither data nor matrix"),
        (sheet(TWO, "trace = '1/0'"), "line 4: \"1/0\" divides by zero"),
        (sheet(TWO, "trace = '√-2'"), "root of a negative"),
        (sheet(TWO, "shifted1 = '''\n1 2\n2 abc\n'''"), "line 6: cannot read \"abc\""),
        (sheet(TWO, "trace = “7”"), "curly quotes"),
        (sheet(TWO, "eigenvalues = '6,0 1,0 0,5'"), "decimal commas"),
        (sheet(TWO, "trace = '7,500'"), "two ways"),
        (sheet(TWO, "eigenvalue = '6'"), "Did you mean \"eigenvalues\"?"),
        (sheet(TWO, "trace = ''"), "no answers"),
        (
            format!("version = 2\nnovelty = 1\n{}", sheet(TWO, "trace = 7")),
            "newer than this program",
        ),
    ];
    cases.into_iter().for_each(|(text, cause)| check(&text, &[]).refuses(cause));
}

#[test]
fn each_limit_holds_just_below_and_refuses_just_above() {
    let data =
        |rows, columns| format!("data = '''\n{}'''", crate::support::random_table(rows, columns));
    let padded = |size: usize| {
        format!(
            "{}#{}",
            sheet(TWO, "trace = 7"),
            " ".repeat(size - sheet(TWO, "trace = 7").len() - 1)
        )
    };
    let labelled = |count| {
        sheet(TWO, &(0..count).map(|label| format!("trace.n{label} = 7\n")).collect::<String>())
    };
    check(&sheet(&data(200, 20), "trace = 1"), &[]).exits(1);
    check(&sheet(&data(201, 2), "trace = 1"), &[]).refuses("limit is 200");
    check(&sheet(&data(3, 21), "trace = 1"), &[]).refuses("limit is 20");
    check(&padded(1 << 20), &[]).exits(0);
    check(&padded((1 << 20) + 1), &[]).refuses("1 MB");
    check(&labelled(500), &[]).exits(0);
    check(&labelled(501), &[]).refuses("500 answers");
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let folder = Folder::new()
        .with("a.toml", sheet(TWO, "trace = 8"))
        .with("b.toml", "?")
        .with("c.toml", sheet(TWO, "trace = 7"));
    let result = folder.run(&["check", "a.toml", "b.toml", "c.toml", "--format", "json"]).exits(2);
    let lines: Vec<serde_json::Value> =
        result.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines[1]["error"].as_str().unwrap().starts_with("b.toml, line 1"));
    assert_eq!(
        [0, 2].map(|line| lines[line]["findings"][0]["verdict"].clone()),
        ["slip", "correct"]
    );
}

#[test]
fn a_template_can_be_filled_in_and_checked() {
    let blank = Folder::new()
        .with("t.csv", THREE_POINTS)
        .run(&["check", "--template", "t.csv"])
        .exits(0)
        .out;
    check(&blank, &[]).refuses("no answers");
    check(&blank.replace("means = \"\"", "means = \"1.73 2\""), &[])
        .exits(0)
        .says(&["the one answer checked is right"]);
    let blank = run(&["check", "--template", "-2 1; 1 2"]).exits(0).never_says(&["means ="]).out;
    check(&blank.replace("trace = \"\"", "trace = \"0\""), &[]).exits(0);
}

#[test]
fn a_convention_is_explained_once() {
    let answers = "covariance = '0.776 0.777; 0.777 0.887' | eigenvalues = '1.61 0.05'";
    let report = check(&sheet(POINTS, answers), &[]).exits(0);
    assert_eq!(report.out.matches("princomp").count(), 1);
    report.says(&["an earlier answer also uses"]);
}
