//! `practice --out`: class sets, built in and from an instructor's own question.

use std::collections::HashSet;

use crate::support::{Folder, Run};

const OWN: &str = r#"
title = 'Week "3"'
[given]
question = "Find the <b>components</b>."
names = ["height", "weight"]
data = "4 24; 6 28; 16 28; 18 32; 16 38"  # a comment that gives away 60
threshold = "90%"
[answers]
eigenvalues = "60 10"
u1 = ""
keep = ""
[marking]
carried = 0.5
weights = { u1 = 2 }
"#;

const EVERY_STEP: &str = "means centred std_devs standardised scatter covariance correlation \
    trace determinant characteristic eigenvalues singular_values shifted1 v1 u1 shifted2 v2 u2 \
    eigenvectors explained cumulative keep loadings component_correlations scores left_vectors \
    whitened contributions cos2 communalities row_contributions row_cos2 new_scores reconstruction row_errors sse mse";

fn asking(given: &str, steps: &str) -> String {
    let blanks: String = steps.split(' ').map(|step| format!("{step} = ''\n")).collect();
    format!("[given]\n{given}\n[answers]\n{blanks}")
}

fn set(question: &str, flags: &[&str]) -> (Folder, Run) {
    let folder = Folder::new().with("q.toml", question);
    let run = folder
        .run(&[&["practice", "--from", "q.toml", "--out", "c", "--seed", "7"], flags].concat());
    (folder, run)
}

fn checked(folder: &Folder, number: usize) -> Run {
    folder.run(&["check", &format!("c/keys/exercise-{number:02}.toml"), "--format", "json"])
}

#[test]
fn a_question_with_numbers_gives_one_sheet_for_all() {
    let (folder, run) = set(OWN, &["--count", "5"]);
    run.exits(0).says(&["one exercise for the whole class", "is not used"]);
    assert!(!folder.0.join("c/sheets/exercise-02.toml").exists());

    let (sheet, key) =
        (folder.read("c/sheets/exercise-01.toml"), folder.read("c/keys/exercise-01.toml"));
    for line in
        ["title = \"Week \\\"3\\\"\"", "id = \"\"", "eigenvalues = \"\"", "threshold = \"90%\""]
    {
        assert!(sheet.contains(line), "{line} in {sheet}");
    }
    assert!(
        ["60", "marking", "carried", "check"].iter().all(|secret| !sheet.contains(secret)),
        "{sheet}"
    );
    for line in ["eigenvalues = \"60 10\"", "u1 = \"0.8 0.6\"", "keep = \"2\"", "weights.u1 = 2"] {
        assert!(key.contains(line), "{line} in {key}");
    }

    let paper = folder.read("c/exercises.html");
    assert!(
        paper.contains("Name: ___")
            && paper.contains("&lt;b&gt;components")
            && paper.contains("height")
    );
    assert_eq!(paper.matches("class=\"room\"").count(), 3);
}

#[test]
fn a_question_without_numbers_gives_each_student_another_covariance() {
    let (folder, run) = set(&asking("question = 'Mine'", "covariance u1"), &["--count", "30"]);
    run.exits(0).says(&["30 easy exercises"]);
    let covariance = |number: usize| {
        let key = folder.read(&format!("c/keys/exercise-{number:02}.toml"));
        key.lines().find(|line| line.starts_with("covariance = ")).unwrap().to_string()
    };
    assert_eq!((1..=30).map(covariance).collect::<HashSet<_>>().len(), 30);
    assert_eq!(checked(&folder, 30).findings(), ["covariance correct", "u1 correct"]);
}

#[test]
fn the_key_to_any_step_under_any_setting_is_correct() {
    let settings =
        ["", "standardise = true", "divisor = 'n'\ncomponents = 2", "observations = 'columns'"];
    for setting in settings {
        let question = asking(&format!("{setting}\nthreshold = 0.8\nnew = '1 2 3'"), EVERY_STEP);
        let (folder, run) = set(&question, &["--level", "hard"]);
        run.exits(0);
        let findings = checked(&folder, 1).exits(0).findings();
        assert_eq!(
            findings.iter().filter(|it| it.ends_with(" correct")).count(),
            37,
            "{findings:?}"
        );
    }
    let (folder, _) = set(&asking("matrix = '4 9; 9 100'\nstandardise = true", "eigenvalues"), &[]);
    assert!(folder.read("c/keys/exercise-01.toml").contains("eigenvalues = \"1.45 0.55\""));
}

#[test]
fn a_question_that_cannot_be_set_writes_nothing() {
    let faults = [
        (asking("matrix = '2 1; 1 2'", "scores"), "scores, which takes the `data`"),
        (asking("", "keep"), "takes a `threshold`"),
        (asking("", "u3"), "u3, which this problem has no answer for"),
        (asking("names = ['a', 'b', 'c']", "u1"), "q.toml, line 2"),
        (asking("", "eigenvalue"), "Did you mean"),
        (asking("", "u1") + "[marking]\nweights.u2 = 2", "does not ask for it"),
        (asking("", "u1") + "[marking]\ncarried = 7", "from 0 to 1"),
        ("title = 'Nothing'".into(), "asks for no step"),
    ];
    for (question, cause) in faults {
        let (folder, run) = set(&question, &[]);
        run.refuses(cause);
        assert!(!folder.0.join("c").exists());
    }
}

#[test]
fn a_slip_in_the_instructors_own_answers_is_pointed_out_and_not_copied() {
    let (folder, run) = set(&OWN.replace("60 10", "65 5"), &[]);
    run.exits(0).says(&["Your own answer to eigenvalues"]);
    assert!(folder.read("c/keys/exercise-01.toml").contains("eigenvalues = \"60 10\""));
}

#[test]
fn a_set_repeats_no_covariance_and_a_resit_avoids_it() {
    let folder = Folder::new();
    folder.run(&["practice", "--count", "30", "--seed", "7", "--out", "c"]).exits(0);
    folder
        .run(&["practice", "--count", "30", "--seed", "7", "--avoid", "c", "--out", "d"])
        .exits(0);
    let mut covariances = std::collections::BTreeSet::new();
    for (set, number) in ["c", "d"].into_iter().flat_map(|set| (1..=30).map(move |k| (set, k))) {
        let key = folder.read(&format!("{set}/keys/exercise-{number:02}.toml"));
        let line = key.lines().find(|line| line.starts_with("covariance = ")).unwrap();
        assert!(covariances.insert(line.to_string()), "{line}");
    }
    assert!(!folder.read("c/sheets/exercise-01.toml").contains("check"));
}
