//! `explain`, on easy tables and hard ones.

use crate::support::{Folder, Run, THREE_POINTS, assert_near, feed, random_table, run};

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
    explain("a,b\n1,0.1\n2,0.1\n3,0.1\n", &["--standardise"])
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
    let table = "n,a,b\n1,1,2.5\n2,NA,3\n3,2,1.5\n4,4,4\n5,3,9\n6,8,1\n7,3,3\n";
    let result = explain(table, &["--format", "json"]).exits(0);
    assert!(
        result.err.contains("Dropped 1 row") && result.err.contains("row number"),
        "{}",
        result.err
    );
    assert_eq!(
        (result.json()["rows"].as_u64(), result.json()["notes"].as_array().unwrap().len()),
        (Some(6), 2)
    );
    assert_eq!(explain(table, &[]).says(&["Dropped 1 row", "row number"]).err, "");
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
fn suspect_columns_get_one_warning_for_each_kind() {
    let row = |i: usize| format!("{},{}.5,0,0,0\n", 2001 + i * 3 % 7, i * i % 5);
    let table = format!("when,x,a,b,c\n{}", (0..7).map(row).collect::<String>());
    explain(THREE_POINTS, &[]).says(&["None was found"]);
    explain(&table, &[])
        .says(&["Column \"when\" looks like years", "3 columns are constant"])
        .never_says(&["None was found"]);
    explain("id,x\n71,1.5\n3,40.5\n28,9.5\n", &[])
        .says(&["identifier"])
        .never_says(&["None was found"]);
}
