//! `explain`, on easy tables and hard ones.

use crate::support::{Folder, Run, THREE_POINTS, assert_near, feed, project, random_table, run};

fn explain(table: &str, flags: &[&str]) -> Run {
    feed(&[&["explain", "-"], flags].concat(), table)
}

/// From the JSON, once the same table has made a whole lesson.
fn eigenvalues(table: &str, flags: &[&str]) -> serde_json::Value {
    explain(table, flags).exits(0).says(&["Before you trust it"]);
    explain(table, &[flags, &["--format", "json"]].concat()).json()["eigenvalues"].clone()
}

#[test]
fn the_options_give_the_documented_eigenvalues() {
    assert_near(&eigenvalues(THREE_POINTS, &[]), &[2.414643312, 0.078690021], 1e-8);
    assert_near(&eigenvalues(THREE_POINTS, &["--divisor", "n"]), &[2.414643312 * 2.0 / 3.0], 1e-8);
    assert_near(&eigenvalues(THREE_POINTS, &["--standardize"]), &[1.93659], 1e-5);
    assert_near(&eigenvalues(THREE_POINTS, &["--exclude", "x1"]), &[1.33], 1e-14);
    assert_near(&eigenvalues("2.5 0.5 2.2\n2.4 0.7 2.9\n", &["--transpose"]), &[2.414643312], 1e-8);
    assert_near(
        &eigenvalues("1;2\n1,299;1\n2,299;1\n", &["--header", "--decimal", ","]),
        &[0.5],
        1e-14,
    );
}

#[test]
fn each_tool_gets_its_own_first_eigenvalue() {
    let comparison =
        explain(THREE_POINTS, &["--compare", "--format", "json"]).json()["comparison"].clone();
    let firsts =
        comparison.as_array().unwrap().iter().map(|row| row["first_eigenvalue"].clone()).collect();
    assert_near(&firsts, &[2.41464, 2.41464, 2.90488, 2.41464, 1.60976, 1.93659], 1e-5);
    assert_near(&comparison[0]["values"], &[0.07869, 2.41464], 1e-4);
    assert_near(&comparison[3]["values"], &[2.41464_f64.sqrt()], 1e-5);
}

#[test]
fn no_sign_is_promised_where_round_off_decides_it() {
    let opposed = "1,5\n2,1\n4,0\n";
    let comparison =
        explain(opposed, &["--compare", "--format", "json"]).json()["comparison"].clone();
    let fixed = [0, 1, 2, 3].map(|tool| comparison[tool]["sign_fixed"].as_bool().unwrap());
    assert_eq!(fixed, [false, true, false, false]);
    explain(opposed, &["--compare"]).says(&["PC1 is (0.7071, −0.7071) with either sign"]);
}

#[test]
fn a_negative_fraction_that_ends_is_equal_to_its_decimal() {
    explain("0,0\n-1,1\n", &["--exact"]).says(&["= −0.5000"]).never_says(&["≈ −0.5000"]);
}

#[test]
fn hard_data_gives_right_answers() {
    assert_near(&eigenvalues("1\n2\n4\n", &[]), &[7.0 / 3.0], 1e-15);
    assert_near(&eigenvalues("1,2,3\n3,6,-1\n", &[]), &[18.0, 0.0, 0.0], 1e-15);
    assert_near(&eigenvalues("1,0.1,1\n2,0.1,2\n4,0.1,4\n", &[]), &[14.0 / 3.0, 0.0, 0.0], 1e-15);
    assert_near(
        &eigenvalues("1000000001,1\n1000000002,-2\n1000000003,1\n", &[]),
        &[3.0, 1.0],
        1e-15,
    );
    // Two columns at right angles, 1e24 apart in scale: as a tall table, and padded into a wide
    // one.
    assert_near(&eigenvalues("1e12,1e-12\n0,-2e-12\n-1e12,1e-12\n", &[]), &[1e24, 3e-24], 1e-14);
    assert_near(
        &eigenvalues("1e12,1e-12,0,0\n0,-2e-12,0,0\n-1e12,1e-12,0,0\n", &[]),
        &[1e24, 3e-24, 0.0, 0.0],
        1e-12,
    );
}

#[test]
fn data_with_no_answer_gets_a_message() {
    explain("a,b\n1,0.1\n2,0.1\n3,0.1\n", &["--standardise", "--columns", "a,b"])
        .refuses("column \"b\": it is constant");
    explain("1,2\n1,2\n", &[]).refuses("total variance is zero");
    explain("a,b\n1,2\n", &[]).refuses("at least two rows");
    explain("1,1e200\n2,-1e200\n", &[]).refuses("overflow");
    explain("1,1e-200\n2,-1e-200\n", &[]).refuses("vanish");
    explain(THREE_POINTS, &["--components", "3"]).refuses("only 2 components");
    Folder::new().run(&["explain", "."]).refuses("directory");
    Folder::new().run(&["explain", "missing.csv"]).refuses("missing.csv: no such file");
}

#[test]
fn a_table_may_be_long_or_wide_but_not_both() {
    // Only the corner varies, so that the largest allowed case solves at once.
    let table = |rows: usize, columns: usize| {
        (0..rows).map(|i| format!("{}{}\n", i % 9, ",0".repeat(columns - 1))).collect::<String>()
    };
    explain(&table(1001, 1001), &[]).refuses("more than 1,000 rows and more than 1,000 columns");
    explain(&table(1001, 1001), &["--columns", "1-1000", "--format", "json"])
        .exits(0)
        .says(&["\"x1000\""]);
    let folder = Folder::new().with("huge.csv", "");
    std::fs::File::options()
        .write(true)
        .open(folder.0.join("huge.csv"))
        .unwrap()
        .set_len((1 << 30) + 1)
        .unwrap();
    folder.run(&["explain", "huge.csv"]).refuses("limit of 1 GB");
}

#[test]
fn the_explanation_fits_the_size_of_the_table() {
    explain(THREE_POINTS, &[])
        .says(&["2.5 + 0.5 + 2.2", "Kaiser", "Scree plot", "Biplot"])
        .never_says(&["corners"]);
    let large = random_table(40, 9);
    explain(&large, &[]).says(&["Only the corners", "⋮"]);
    explain(&large, &["--full"]).never_says(&["⋮", "⋯"]);
    explain(&random_table(5, 30), &[]).says(&["Gram matrix", "at most 4 directions"]);
    explain(&large, &["--exact"]).exits(0).says(&["goes on in decimals"]);
}

#[test]
fn notes_reach_standard_error_when_the_output_is_for_a_machine() {
    let table = "Id,a,b\n1,1,2.5\n2,NA,3\n3,2,1.5\n4,4,4\n5,3,9\n6,8,1\n7,3,3\n";
    let result = explain(table, &["--format", "json"]).exits(0);
    assert!(
        result.err.contains("Left out 1 row") && result.err.contains("as an identifier"),
        "{}",
        result.err
    );
    assert_eq!(
        (result.json()["rows"].as_u64(), result.json()["notes"].as_array().unwrap().len()),
        (Some(6), 2)
    );
    assert_eq!(explain(table, &[]).says(&["Left out 1 row", "as an identifier"]).err, "");
}

#[test]
fn scores_are_written_with_their_labels_as_text() {
    let folder = Folder::new().with("t.csv", "n,x1,x2\n=1+1,2.5,2.4\n\"b,c\",0.5,0.7\nd,2.2,2.9\n");
    folder.run(&["explain", "t.csv", "--components", "1", "--scores", "s.csv"]).exits(0);
    let scores = folder.read("s.csv");
    let starts = ["n,PC1", "'=1+1,0.815176", "\"b,c\",-1.791878", "d,0.976701"];
    assert!(
        scores.lines().count() == 4
            && scores.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{scores}"
    );
    folder.run(&["explain", "t.csv", "--scores", "./t.csv"]).refuses("would overwrite");
}

#[test]
fn a_long_table_gives_a_small_page_that_says_it_is_sampled() {
    let page = explain(&random_table(100_000, 2), &["--format", "html"])
        .says(&["sampled: 1,500 of 100,000 rows"])
        .out;
    assert!(page.len() < 2_000_000);
}

#[test]
fn rows_may_be_typed_inline_and_lines_skipped() {
    for rows in [
        "2.5 2.4; 0.5 0.7; 2.2 2.9",
        "-2.5, -2.4; -0.5, -0.7; -2.2, -2.9",
        "[[2.5, 2.4], [0.5, 0.7], [2.2, 2.9]]",
    ] {
        assert_near(
            &run(&["explain", rows, "--format", "json"]).json()["eigenvalues"],
            &[2.414643312],
            1e-8,
        );
    }
    run(&["explain", "1 2; 3"]).refuses("the inline table, line 1: the rows are ragged");
    run(&["explain", "2024 marks"]).refuses("no such file");
    assert_near(
        &eigenvalues(&format!("2024,6\n{THREE_POINTS}"), &["--skip", "1"]),
        &[2.414643312],
        1e-8,
    );
}

#[test]
fn the_opening_and_the_write_up_say_what_was_left_out() {
    let table =
        "Id,a,b,Total,kind\n1,1,2,3,p\n2,4,1,5,q\n3,NA,2,2,p\n4,2,7,9,q\n5,3,3,6,p\nSource: us\n";
    let words = explain(table, &[]).words();
    let (opening, write_up) = words.split_once("Findings, for your write-up").unwrap();
    assert!(
        opening.contains("Read 4 rows and 2 columns: a and b.")
            && opening.contains("Labels come from \"Id\"")
    );
    for left_out in ["\"Total\"", "as text: \"kind\"", "gap in \"a\": line 4", "line 7"] {
        assert!(opening.contains(left_out) && write_up.contains(left_out), "{left_out}: {words}");
    }
    let roles = explain(table, &["--format", "json"]).json()["other_columns"].clone();
    assert_eq!(roles[0], serde_json::json!({ "name": "Id", "position": 1, "role": "label" }));
}

/// The options between backticks in a message, each as its arguments.
fn advice(message: &str) -> Vec<Vec<String>> {
    let arguments = |option: &str| {
        let (flag, value) = option.split_once(' ').unwrap_or((option, ""));
        [flag, value.trim_matches('"')]
            .into_iter()
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect()
    };
    message.split('`').skip(1).step_by(2).map(arguments).collect()
}

#[test]
fn every_answer_to_a_question_can_be_followed() {
    let doubtful: [(&[u8], &[&str]); 9] = [
        (b"Day of trial,a,b\n1,2.5,7\n2,1.5,3\n3,4.5,8\n4,2,2\n", &[]),
        (b"a,b\n-999,7\n1.5,3\n4.5,8\n2,2\n-999,1\n", &[]),
        (b",p,q\np,4,0.6\nq,0.6,1\n", &["--standardise"]),
        (b"a,b,c\n1,2,\n5,3,\n2,7,\n4,4,1\n3,1,2\n", &["--exclude", "b"]),
        (b"n,a,b\np,1,2\nq,5,3\nr,2,7\nTotal,80,90\n", &[]),
        (b"a,b\n1,\x962\n2,\x965\n4,\x961\n", &[]),
        (b"a;b\n1.299;2\n399;4\n", &[]),
        (b"n,p,q,r,s\nday,1,2,3,4\nx,1.5,7,2,4\ny,3,5,1,9\n", &["--transpose"]),
        (b"1,2,3,4\n1.5,7,2,4\n3,5,1,9\n", &["--transpose"]),
    ];
    for (table, flags) in doubtful {
        let folder = Folder::new().with("t.csv", table);
        let command = [&["explain", "t.csv", "--format", "json"], flags].concat();
        let answers = advice(&folder.run(&command).exits(2).err);
        let follow = |answer: &Vec<String>| {
            let added: Vec<&str> = answer.iter().map(String::as_str).collect();
            folder.run(&[&command[..], &added].concat()).exits(0).json()["eigenvalues"].clone()
        };
        let results: Vec<_> = answers.iter().map(follow).collect();
        assert!(results.len() == 2 && results[0] != results[1], "{answers:?}");
    }
}

#[test]
fn a_worksheet_settles_a_doubt_by_its_names_or_its_answers() {
    let check = |given: &str, answers: &str| {
        let data = "data = \'\'\'\ni x y\n1 2 1\n2 3 5\n3 5 4\n4 6 6\'\'\'";
        feed(&["check", "-"], &format!("[given]\n{data}\n{given}\n[answers]\n{answers}"))
    };
    check("", "means = '4 4'").exits(0).says(&["Used x and y", "Labels come from \"i\""]);
    check("", "means = '2.5 4 4'").exits(0).says(&["3 variables"]);
    check("names = ['x', 'y']", "trace = 8").exits(0);
    check("names = ['height', 'mass']", "trace = 8").exits(0);
    check("", "trace = 8").refuses("names = [");
}

#[test]
fn a_long_array_is_read_as_a_short_one_is() {
    let row = |i: usize| format!(" [{}.5, {}]", i % 7, i % 3);
    let rows: Vec<String> = (0..63_000).map(row).collect();
    let json = |text: &str| explain(text, &["--format", "json"]).json();
    let array = json(&format!("X = np.array([{}], dtype=float)", rows.join(",\n")));
    assert_eq!(array["rows"], 63_000);
    assert_near(&array["eigenvalues"], &[4.0, 2.0 / 3.0], 1e-4);
}

#[test]
fn a_workbook_is_read_or_the_way_to_read_it_is_given() {
    for name in ["two-sheets.xlsx", "two-sheets.ods"] {
        let path = project("tests/workbooks").join(name);
        let explain = |flags: &[&str]| run(&[&["explain", path.to_str().unwrap()], flags].concat());
        if !cfg!(feature = "workbooks") {
            explain(&[]).refuses("--features workbooks");
            continue;
        }
        explain(&[]).refuses("`--sheet \"Three points\"`");
        explain(&["--sheet", "points"]).refuses("Did you mean");
        let read = explain(&["--sheet", "three points", "--format", "json"]).json();
        assert_eq!(read["columns"], serde_json::json!(["x1", "x2"]));
        assert_near(&read["eigenvalues"], &[2.414643312, 0.078690021], 1e-8);
    }
}
