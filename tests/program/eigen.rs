//! `eigen`, inline and from files.

use crate::support::{Folder, assert_near, feed, run};

#[test]
fn the_method_fits_the_size() {
    run(&["eigen", "7"]).says(&["λ₁ = 7"]);
    run(&["eigen", "-2 1; 1 -2"]).says(&["λ² + 4λ + 3", "cannot be the covariance"]);
    run(&["eigen", "2 -1 0; -1 2 -1; 0 -1 2"]).says(&["λ³ − 6λ² + 10λ − 4", "Rotation 1."]);
    run(&["eigen", "4 1 0 0; 1 3 1 0; 0 1 2 1; 0 0 1 1"])
        .says(&["After sweep 1", "Checked: Au = λu"]);
    run(&["eigen", "3 0; 0 3"]).says(&["every direction is an eigenvector"]);
}

#[test]
fn exact_forms_appear_where_they_are_tidy() {
    run(&["eigen", "2 2; 2 5", "--exact"]).says(&["u₁ = (1, 2)/√5"]);
    run(&["eigen", "2 1; 1 1", "--exact"]).says(&["3 ± √5", "≈ 2.6180"]);
    run(&["eigen", "2 -1 0; -1 2 -1; 0 -1 2", "--exact"])
        .says(&["λ₁ = 2 + √2 ≈ 3.4142", "(1, 0, −1)/√2"]);
    run(&["eigen", "6 2 1; 2 3 1; 1 1 1", "--exact"]).says(&["no tidy exact form"]);
    run(&["eigen", "1 sqrt(2); sqrt(2) 1", "--exact"]).says(&["no tidy exact form"]);
}

#[test]
fn overflow_in_the_hand_derivation_falls_back_to_rotations() {
    let matrix = "1e160 0.5; 0.5 1e-160";
    run(&["eigen", matrix]).says(&["would overflow", "Rotation 1."]);
    assert_near(
        &run(&["eigen", matrix, "--format", "json"]).json()["eigenvalues"],
        &[1e160, 7.5e-161],
        1e-14,
    );
    run(&["eigen", "1.5e308 1.5e308; 1.5e308 1.5e308"]).refuses("overflows");
}

#[test]
fn a_file_may_have_names_or_brackets() {
    for text in [
        "2,1\n1,2\n",
        ",a,b\na,2,1\nb,1,2\n",
        "2;1\r\n1;2",
        "[[2. 1.]\n [1. 2.]]",
        "2 1; 1 2",
        "4/2 1\n1 2",
        "2\n1 2\n",
        ",a,b\na,2,1\nb,,2\n",
        "2,0;\n1,0;2,0\n",
        "C = [2 1; 1 2]",
        "\\begin{pmatrix} 2 & 1 \\\\ 1 & 2 \\end{pmatrix}",
    ] {
        assert_near(
            &feed(&["eigen", "-", "--format", "json"], text).json()["eigenvalues"],
            &[3.0, 1.0],
            1e-15,
        );
    }
}

#[test]
fn a_bad_matrix_gets_a_message() {
    run(&["eigen", "1 2 3; 2 1 5; 3 6 1"]).refuses("entry (2, 3) is 5.0 but (3, 2) is 6.0");
    run(&["eigen", "1 2 3; 2 1 5"]).refuses("not square");
    run(&["eigen", "matrix.csv"]).refuses("no such file");
    feed(&["eigen", "-"], "1,,2\n0,1,2\n2,2,1\n").refuses("entry (1, 2) of the matrix is missing");
    let zeros = |size: usize| format!("0{}\n", ",0".repeat(size - 1)).repeat(size);
    Folder::new().with("m.csv", zeros(1001)).run(&["eigen", "m.csv"]).refuses("1,000 × 1,000");
    Folder::new().with("m.csv", zeros(1000)).run(&["eigen", "m.csv", "--format", "json"]).exits(0);
}

#[test]
fn the_variables_keep_their_names() {
    for text in [
        "mass,girth,c,d\n4,1,0,0\n1,3,1,0\n0,1,2,1\n0,0,1,1\n",
        "mass,4,1,0,0\ngirth,1,3,1,0\nc,0,1,2,1\nd,0,0,1,1\n",
        "mass 4\ngirth 1 3\nc 0 1 2\nd 0 0 1 1\n",
    ] {
        feed(&["eigen", "-"], text).exits(0).says(&["mass", "girth"]);
    }
}

#[test]
fn a_whole_eigenvalue_is_not_given_the_place_of_a_near_one() {
    run(&["eigen", "2000 1 0; 1 0 0; 0 0 2000", "--exact"])
        .says(&["λ₁ = 1000 + √1000001", "λ₂ = 2000"]);
}

#[test]
fn the_json_names_the_variables() {
    let found = feed(&["eigen", "-", "--format", "json"], "a,b\n2,1\n1,2\n").json();
    assert_eq!(found["columns"], serde_json::json!(["a", "b"]));
}

#[test]
fn a_large_covariance_takes_the_quick_road_and_says_so() {
    // The eigenvalues of min(i, j) are 1 / (2 − 2·cos((2k − 1)π / (2n + 1))).
    let row = |i: usize| (1..=80).map(|j| format!("{} ", i.min(j))).collect::<String>() + "\n";
    let matrix: String = (1..=80).map(row).collect();
    feed(&["eigen", "-"], &matrix).says(&["After the head start", "Checked: Au = λu"]);
    let angle = |k: i32| f64::from(2 * k - 1) * std::f64::consts::PI / 161.0;
    let known: Vec<f64> = (1..=80).map(|k| 0.25 / (angle(k) / 2.0).sin().powi(2)).collect();
    assert_near(
        &feed(&["eigen", "-", "--format", "json"], &matrix).json()["eigenvalues"],
        &known,
        1e-12,
    );
}
