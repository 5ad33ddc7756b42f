//! The ways to write each shape of answer, and what they are read as.

use super::*;
use crate::input::NumberForm;
use crate::quantity::Down;

/// Each text must give these values, row by row.
fn all_read_as(shape: Shape, variables: usize, values: &[f64], texts: &[&str]) {
    let expected = Expected::sized(shape, variables, Some(3), None);
    let is_right = |grid: &Grid| {
        let is_near = |(cell, value): (&Option<Cell>, &f64)| {
            cell.as_ref().is_some_and(|cell| (cell.value - value).abs() < 1e-12)
        };
        expected.fits(grid)
            && grid.cells().len() == values.len()
            && grid.cells().iter().zip(values).all(is_near)
    };
    let misread = texts.iter().filter_map(|text| match read(shape, variables, text) {
        Ok(grid) if is_right(&grid) => None,
        Ok(grid) => Some(format!("{text:?}: {}\n", shown(&grid))),
        Err(error) => Some(format!("{text:?}: {}\n", error.problem())),
    });
    let misread: String = misread.collect();
    assert!(misread.is_empty(), "{misread}");
}

#[test]
fn a_number_keeps_its_precision_and_is_shown_tidily() {
    let cases = [
        ("0.70", "0.70", 0.7, 0.01, NumberForm::Decimal),
        (".69", ".69", 0.69, 0.01, NumberForm::Decimal),
        ("4.", "4.", 4.0, 1.0, NumberForm::Whole),
        ("1.20E-3", "1.20E-3", 0.0012, 1e-5, NumberForm::Decimal),
        ("−1.3", "-1.3", -1.3, 0.1, NumberForm::Decimal),
        ("96.8 \\%", "96.8%", 0.968, 0.001, NumberForm::Percent),
        ("7,50", "7.50", 7.5, 0.01, NumberForm::Decimal),
        ("3,330,000", "3330000", 3.33e6, 1.0, NumberForm::Whole),
        ("3.2 × 10^-4", "3.2e-4", 3.2e-4, 1e-5, NumberForm::Decimal),
        ("-3.2x10⁻⁴", "-3.2e-4", -3.2e-4, 1e-5, NumberForm::Decimal),
        ("$3.2 \\cdot 10^{4}$", "3.2e4", 3.2e4, 1e3, NumberForm::Decimal),
        ("1.0e+03 *\n 4.0000", "4.0000e3", 4e3, 0.1, NumberForm::Decimal),
        ("np.float64(17.25)", "17.25", 17.25, 0.01, NumberForm::Decimal),
        ("10/3 ≈ 3.33", "3.33", 3.33, 0.01, NumberForm::Decimal),
        ("-3/sqrt(2)", "-3/√2", -3.0 / 2f64.sqrt(), 0.0, NumberForm::Expression),
        ("\\frac{3+\\sqrt5}{2}", "(3 + √5)/2", 2.618033988749895, 0.0, NumberForm::Expression),
        ("2*sqrt(5)/5", "2√5/5", 0.8944271909999159, 0.0, NumberForm::Expression),
        ("1-(2-4)", "1 - (2 - 4)", 3.0, 0.0, NumberForm::Expression),
        ("1-(-2+4)", "1 - (-2 + 4)", -1.0, 0.0, NumberForm::Expression),
        ("-2^2", "-2^2", -4.0, 0.0, NumberForm::Expression),
        ("(-2)²", "(-2)^2", 4.0, 0.0, NumberForm::Expression),
        ("6 2/3", "6 + 2/3", 20.0 / 3.0, 0.0, NumberForm::Expression),
        ("3½", "3 + 1/2", 3.5, 0.0, NumberForm::Expression),
    ];
    for (text, shown, value, digit, form) in cases {
        let cell = cell(text);
        assert_eq!((&*cell.text, cell.form), (shown, form), "{text}");
        assert!((cell.value - value).abs() <= 1e-14 * value.abs(), "{text}: {cell:?}");
        assert!((cell.digit - digit).abs() <= 1e-14 * digit, "{text}: {cell:?}");
    }
    assert_eq!(cell("2.33/2").doubt, 0.0025);
}

#[test]
fn numbers_with_names_and_working() {
    all_read_as(
        Shape::Number,
        2,
        &[400.0],
        &[
            "det(C) = 37·13 − 9² = 481 − 81 = 400",
            "|C| = 400",
            "481 - 81",
            "37 x 13 - 9 x 9",
            "det C = 37*13 - 81\n = 400",
            "|37 9; 9 13| = 400",
            "\\det\\begin{pmatrix}37&9\\\\9&13\\end{pmatrix} = 400",
            "λ1 λ2 = 40 × 10 = 400",
            "λ1·λ2 = (40)(10)",
            "ans =\n\n   400",
            "[1] 400",
            "## [1] 400",
            "> det(C)\n[1] 400",
            "Out[3]: 400",
            "tensor(400., dtype=torch.float64)",
            "400 cm²",
            "about 400",
            "~400",
            "The determinant is 400.",
            "\\boxed{400}",
            "400.0 (1 d.p.)",
            "(400+0j)",
            "ad - bc = 400",
            "4 × 10²",
        ],
    );
    all_read_as(
        Shape::Count,
        3,
        &[2.0],
        &["k = 2", "2 components", "two", "K=2", "the first 2 PCs"],
    );
}

#[test]
fn eigenvalues_go_to_their_places() {
    all_read_as(
        Shape::PerComponent,
        2,
        &[40.0, 10.0],
        &[
            "40 10",
            "40,10",
            "40; 10",
            "40 and 10",
            "λ = 40 or λ = 10",
            "λ = 40, 10",
            "λ2 = 10, λ1 = 40",
            "λ₁ = 40 λ₂ = 10",
            "λ1=40 λ2=10",
            "lambda_2 = 10\nlambda_1 = 40",
            "λ1, λ2 = 40, 10",
            "(λ1, λ2) = (40, 10)",
            "λ1,2 = 25 ± 15",
            "(50 ± √900)/2",
            "25 +/- 15",
            "1/2 (50 ± 30)",
            "0.5 (50 ± 30)",
            "1/2 (50 + 30), 1/2 (50 - 30)",
            "\\lambda_{1,2} = \\frac{50 \\pm 30}{2}",
            "$\\lambda_1 = 40,\\ \\lambda_2 = 10$",
            "\\lambda_1 = 40 \\quad \\text{and} \\quad \\lambda_2 = 10",
            "\\begin{aligned} \\lambda_1 &= 40 \\\\ \\lambda_2 &= 10 \\end{aligned}",
            "\\{40, 10\\}",
            "{40: 1, 10: 1}",
            "λ ∈ {40, 10}",
            "(λ-40)(λ-10) = 0, so λ = 40 or 10",
            "λ² − 50λ + 400 = 0 ⇒ λ = 40, 10",
            "(50 + 30)/2 = 40, (50 - 30)/2 = 10",
            "25 + 15, 25 - 15",
            "≈40 ≈10",
            "≈ 40\n≈ 10",
            "40,0 10,0",
            "40,0; 10,0",
            "[40.+0.j 10.+0.j]",
            "array([40. +0.j, 10. -0.j])",
            "40.0000 + 0.0000i\n10.0000 + 0.0000i",
            "array([40., 10.], dtype=float32)",
            "np.array([40, 10])",
            "c(40, 10)",
            "$values\n[1] 40 10",
            "diag(40, 10)",
            "D =\n\n 40 0\n 0 10",
            "PC1 PC2\n 40  10",
            "Comp.1 Comp.2\n40 10",
            "0    40.0\n1    10.0\ndtype: float64",
            "2-element Vector{Float64}:\n 40.0\n 10.0",
            "eig[1] = 10, eig[0] = 40",
            "The eigenvalues are 40 and 10.",
            "10 (PC2), 40 (PC1)",
            "PC1: 40, PC2: 10",
            "λ1 = 40 > λ2 = 10",
            "e = 2×1\n10¹ ×\n 4.0\n 1.0",
            "$values\n[1] 40 10\n\n$vectors\n [,1]\n[1,] 1\n[2,] 0",
            "1.0e+01 *\n\n  Column 1\n\n 4.0\n\n  Column 2\n\n 1.0",
            "latent =\n 1.0e+01 *\n 4.0000\n 1.0000",
        ],
    );
    all_read_as(
        Shape::PerComponent,
        3,
        &[6.0, 3.0, 3.0],
        &[
            "λ1 = 6, λ2 = λ3 = 3",
            "6, 3 (twice)",
            "6, 3, and 3",
            "{6: 1, 3: 2}",
            "λ = 6, λ = 3 (multiplicity 2)",
            "[1] 6 3\n[3] 3",
            "6 3\n3",
            "[6 3\n 3]",
        ],
    );
    all_read_as(Shape::PerComponent, 2, &[40.0, -10.0], &["ans =\n 1.0e+01 *\n 4.0000 -1.0000"]);
    let root = 2f64.sqrt();
    all_read_as(
        Shape::PerComponent,
        2,
        &[3.0 + 2.0 * root, 3.0 - 2.0 * root],
        &[
            "3 + 2√2 3 - 2√2",
            "3 + 2 √2, 3 - 2 √2",
            "3 +2√2, 3 -2√2",
            "3 ± 2\\sqrt{2}",
            "[2*sqrt(2) + 3, 3 - 2*sqrt(2)]",
        ],
    );
    assert_eq!(shown(&read(Shape::PerComponent, 2, "λ2 = 10").unwrap()), "(_, 10)");
}

#[test]
fn shares() {
    all_read_as(
        Shape::Shares,
        2,
        &[0.8],
        &[
            "80 %",
            "4 / 5",
            "40/50 = 0.8 = 80%",
            "0.8 (80%)",
            "80% (4/5)",
            "0.8, i.e. 80%",
            "4/5 or 80%",
            "0,8",
            "80,0%",
            "80 per cent",
            "80% of the variance",
            "λ1/(λ1 + λ2) = 40/(40 + 10) = 0.8",
            "40/50 × 100 = 80%",
            "PC1 explains 80%",
            "\"80%\"",
            "60% + 20%",
            "≈ 0.8 ≈ 80%",
        ],
    );
    all_read_as(
        Shape::Shares,
        2,
        &[0.8, 0.2],
        &[
            "80 % 20 %",
            "80%,20%",
            "PC2 20%, PC1 80%",
            "4/5 = 0.8 1/5 = 0.2",
            "[80 20]%",
            "4/5, 1/5 = 0.8, 0.2",
            "20% for PC2, 80% for PC1",
            "  PC1 PC2\nStandard deviation 6 3\nProportion of Variance 0.8 0.2",
            "Proportion of Variance 0.8 0.2",
            "λ1 = 40 → 80%, λ2 = 10 → 20%",
            "{'PC1': 0.8, 'PC2': 0.2}",
        ],
    );
}

#[test]
fn vectors() {
    all_read_as(
        Shape::UnitLength,
        2,
        &[0.6, -0.8],
        &[
            "0.6 -0.8",
            "0.6 - 0.8",
            "PC1 = 0.6x1 - 0.8x2",
            "-0.8y + 0.6x",
            "\\frac15\\binom{3}{-4}",
            "(0.6..., -0.8…) up to sign",
            "±(0.6, -0.8)",
            "(±0.6, ∓0.8)",
            "(0.6, -0.8) or (-0.6, 0.8)",
            "<0.6, -0.8>",
            "⟨0.6, −0.8⟩",
            "[0.6 -0.8]'",
            "(0.6, -0.8)ᵀ",
            "[0.6 -0.8]^T",
            "np.array([[0.6, -0.8]]).T",
            "1/5 (3, -4)",
            "1/5(3,-4)",
            "(1/5)[3; -4]",
            "(3, -4)/5",
            "[3 -4] / √25",
            "-1/√25 * (-3, 4)",
            "±1/5 (3, -4)^{T}",
            "⅕ (3 -4)",
            "u1 = v1/|v1| = 1/√25 (3, -4) = (0.6, -0.8)",
            "u1 = 1/5 v1 = (0.6, -0.8)",
            "y = -0.8, x = 0.6",
            "x2 = -0.8, x1 = 0.6",
            "(0,6; -0,8)",
            "(0,6, -0,8)",
            "0,6 -0,8",
            "( 3/5 , - 4/5 )",
            "\\mathbf{u}_1 = \\frac15 \\begin{bmatrix} 3 \\\\ -4 \\end{bmatrix}",
            "\\left( \\frac{3}{5}, -\\frac{4}{5} \\right)^\\top",
            "\\tfrac{1}{5}\\left[\\begin{array}{r} 3 \\\\[2pt] -4 \\end{array}\\right]",
            "Matrix([\n[ 3/5],\n[-4/5]])",
            "⎡3/5 ⎤\n⎢    ⎥\n⎣-4/5⎦",
            "     [,1]\n[1,]  0.6\n[2,] -0.8",
            "         PC1\nheight  0.6\nweight -0.8",
            "t(3/5, -4/5)",
            "span{(0.6, -0.8)}",
            "<-0.6, 0.8> * -1",
        ],
    );
    assert_eq!(
        shown(&read(Shape::UnitLength, 2, "1/sqrt(10) (3, -1)").unwrap()),
        "(3/√10, -1/√10)"
    );
    all_read_as(
        Shape::PerVariable,
        2,
        &[4.0, 7.0],
        &[
            "x̄ = 4, ȳ = 7",
            "\\bar{y} = 7, \\bar{x} = 4",
            "mean of x = 4 mean of y = 7",
            "4 cm, 7 kg",
            "x̄ = 12/3 = 4; ȳ = 21/3 = 7",
            "height weight\n4 7",
            "x    4.0\ny    7.0\ndtype: float64",
            "sqrt([16, 49])",
        ],
    );
}

#[test]
fn matrices() {
    all_read_as(
        Shape::Symmetric,
        2,
        &[37.0, -9.0, -9.0, 13.0],
        &[
            "37 -9; -9 13",
            "37,-9\n-9,13\n",
            "[[37. -9.]\n [-9. 13.]]",
            "[[ 37\n -9 ]\n [-9 13]]",
            "((37, -9), (-9, 13))",
            "{{37, -9}, {-9, 13}}",
            "(74, -18)/2; (1-10) (26)/2  # halves",
            "C = [37 -9; -9 13];",
            "C = XᵀX/(n-1) = 1/4 [148 -36; -36 52]",
            "C = 1/4 XᵀX = [37 -9; -9 13]",
            "C = 1/4 [148 -36; -36 52] = [37 -9; -9 13]",
            "C - 0I = [37-0 -9; -9 13-0]",
            "[40 - 3, -9; -9, 16 - 3]",
            "37\n-9 13",
            "37 -9; 13",
            "37,0;-9,0\n-9,0;13,0",
            "37,00 -9,00; -9,00 13,00",
            "| 37 -9 |\n| -9 13 |",
            "| x | y |\n|---|---|\n| 37 | -9 |\n| -9 | 13 |",
            "\\begin{pmatrix} 37 & -9 \\\\\n -9 & 13 \\\\ \\end{pmatrix}",
            "\\begin{bmatrix} 37 & -9 \\\\ & 13 \\end{bmatrix}",
            "\\[ S = \\begin{pmatrix}37&-9\\\\-9&13\\end{pmatrix} \\]",
            "    x  y\nx 37 -9\ny -9 13",
            "    0   1\n0  37  -9\n1  -9  13",
            "     [,1]\n[1,]   37\n[2,]   -9\n     [,2]\n[1,]   -9\n[2,]   13",
            "    x  \\\nx  37\ny  -9\n\n    y\nx  -9\ny  13",
            "matrix(c(37, -9, -9, 13), nrow = 2)",
            "rbind(c(37, -9), c(-9, 13))",
            "C <- matrix(c(37,-9,-9,13), 2, 2)",
            "sp.Matrix([[37, -9], [-9, 13]])",
            "2×2 Matrix{Int64}:\n 37 -9\n -9 13",
            "C =\n\n   1.0e+01 *\n\n  Column 1\n\n 3.7\n -0.9\n\n  Column 2\n\n -0.9\n 1.3",
            "Covariance matrix\n37 -9\n-9 13",
        ],
    );
    all_read_as(
        Shape::Columns(Down::Variables),
        2,
        &[1.0, 2.0, 3.0, 4.0],
        &[
            "u2 = (2, 4), u1 = (1, 3)",
            "[1; 3], [2; 4]",
            "[[1; 3] [2; 4]]",
            "cbind(c(1, 3), c(2, 4))",
            "matrix(c(1, 2, 3, 4), ncol = 2, byrow = TRUE)",
            "[1 3; 2 4]'",
            "Rotation (n x k) = (2 x 2):\n  PC1 PC2\nx 1 2\ny 3 4",
        ],
    );
    all_read_as(
        Shape::Columns(Down::Observations),
        2,
        &[1.0, 2.0, 3.0],
        &[
            "array([1., 2.,\n 3.])",
            "[1] 1 2\n[3] 3",
            "  PC1\n1   1\n2   2\n3   3",
            "           PC1\nFiat 128     1\nMerc 230     2\nValiant      3",
        ],
    );

    let correlation =
        Expected { is_correlation: true, ..Expected::sized(Shape::Symmetric, 2, None, None) };
    assert_eq!(
        shown(&grammar::read(lines("r = 0.45", None), &correlation).unwrap()),
        "(1, 0.45; 0.45, 1)"
    );
}

#[test]
fn polynomials() {
    all_read_as(
        Shape::Polynomial,
        2,
        &[1.0, -50.0, 400.0],
        &[
            "1 -50 400",
            "p = [1, -50, 400]",
            "λ^2 - 50λ + 400 = 0",
            "λ² −50 λ +400",
            "x**2 - 50*x + 400",
            "0 = t^2 - 50t + 400",
            "λ² - 50λ = -400",
            "λ² + 400 = 50λ",
            "400 - 50λ + λ²",
            "λ2 - 50λ + 400",
            "(λ-40)(λ-10)",
            "(40 − λ) (10 − λ) = 0",
            "(λ - 25)² - 225",
            "p(x) = x² - 50x + 400",
            "det(C − λI) = (37 − λ)(13 − λ) − 81 = λ² − 50λ + 400 = 0",
            "|37-λ 9; 9 13-λ| = λ² - 50λ + 400",
            "\\lambda^{2} - 50 \\lambda + 400",
            "PurePoly(lambda**2 - 50*lambda + 400, lambda, domain='ZZ')",
            "λ(λ - 50) + 400",
            "λ² - 100/2 λ + 400",
            "λ² - (37 + 13)λ + (481 - 81) = 0",
            "L^2-50L+400=0",
            "a = 1, b = -50, c = 400",
        ],
    );
    let cells = |text| read(Shape::Polynomial, 2, text).unwrap().map(|cell| cell.clone().unwrap());
    let written = cells("λ² - 2.49λ");
    assert_eq!(written.map(|cell| cell.digit).cells(), [0.0, 0.01, 0.0]);
    let factored = cells("(λ - 2.5)(λ - 0.1)");
    assert_eq!(factored.map(|cell| cell.text.clone()).cells(), ["1", "-2.6", "0.25"]);
    assert!((factored[(0, 2)].doubt - 0.13).abs() < 1e-12);
}

#[test]
fn a_plain_answer_of_the_wrong_shape_is_read_as_it_stands() {
    for (shape, text, reading) in [
        (Shape::Number, "5 -2", "(5, -2)"),
        (Shape::PerComponent, "1,2,3", "(1, 2, 3)"),
        (Shape::PerComponent, "2 + √2, 2, 2 - √2", "(2 + √2, 2, 2 - √2)"),
        (Shape::PerComponent, "1/2 1/3 1/4", "(1/2, 1/3, 1/4)"),
        (Shape::UnitLength, "1 0; 0 1", "(1, 0; 0, 1)"),
        (Shape::Symmetric, "37 9 9 13", "(37, 9, 9, 13)"),
        (Shape::Polynomial, "λ³ - 1", "(1, 0, 0, -1)"),
    ] {
        assert_eq!(shown(&read(shape, 2, text).unwrap()), reading);
    }
}

#[test]
fn reasons_numbering_and_unwritten_weights_are_understood() {
    let reasoned = ["7 (5+2)", "7 (= 6 + 1)", "5 + 2 = 7 as above", "7, because 14/2 = 7"];
    all_read_as(Shape::Number, 2, &[7.0], &reasoned);
    let counts = ["1 (85.7% > 80%)", "k = 1 as 6/7 = 0.857", "1, since 85.7% > 80%"];
    all_read_as(Shape::Count, 2, &[1.0], &counts);
    let lists = ["1. 6\n2. 1", "1) 6\n2) 1", "6 (85.7%), 1 (14.3%)", "Σ = [6 0; 0 1; 0 0]"];
    all_read_as(Shape::PerComponent, 2, &[6.0, 1.0], &lists);
    all_read_as(Shape::PerComponent, 3, &[6.0, 1.0], &["[6 0 0; 0 1 0]"]);
    all_read_as(Shape::AnyLength, 2, &[2.0, -1.0], &["2i - j", "-j + 2i", "(4x1 - 2x2)/2"]);
    for text in ["7 (5 + 2)", "8 (5+2)", "7 (= 6 + 1) or 8"] {
        assert!(read(Shape::Number, 2, text).is_err(), "{text}");
    }
    for text in ["y = 2x", "x - 2y = 0", "(2, x)", "x"] {
        assert!(read(Shape::AnyLength, 2, text).is_err(), "{text}");
    }
}

#[test]
fn words_around_one_answer_are_passed_over() {
    let numbers = [
        "7 lb",
        "7lb",
        "I get 7",
        "it comes to 7 square metres",
        "7 m/s",
        "7 (to the nearest unit)",
    ];
    all_read_as(Shape::Number, 2, &[7.0], &numbers);
    let shares = [
        "PC1 holds 80%",
        "80% is explained by PC1",
        "The first component captures about 80% of the spread, which is plenty.",
        "0.8 because 40/50",
    ];
    all_read_as(Shape::Shares, 2, &[0.8], &shares);
    let both =
        ["PC2 carries 20% and PC1 carries 80%", "smallest 20%, largest 80%", "80% PC1, 20% PC2"];
    all_read_as(Shape::Shares, 2, &[0.8, 0.2], &both);
    assert_eq!(shown(&read(Shape::Shares, 2, "the second one gets 20%").unwrap()), "(_, 20%)");
    all_read_as(Shape::Shares, 2, &[0.5, 0.5], &["50% each", "both 1/2", "each explains 50%"]);
    all_read_as(
        Shape::PerComponent,
        3,
        &[6.0, 3.0, 3.0],
        &["6, and the others 3 each", "6, 3 (x2)"],
    );
}

#[test]
fn angles_named_entries_sums_and_free_letters() {
    let half = 0.75_f64.sqrt();
    let angles = [
        "(cos 30°, sin 30°)",
        "cos(30°) sin(30°)",
        "[\\cos 30^\\circ, \\sin 30^{\\circ}]",
        "cos(π/6), sin(pi/6)",
    ];
    all_read_as(Shape::UnitLength, 2, &[half, 0.5], &angles);
    let entries = [
        "var(x) = 37, var(y) = 13, cov(x,y) = -9",
        "var(x) = 37, cov = -9, var(y) = 13",
        "s_x^2 = 37; s_xy = -9; s_y^2 = 13",
        "C22 = 13\nC_{11} = 148/4 = 37\nC₁₂ = -9",
        "Var(X1) = 37, Var(X2) = 13, Cov(X2, X1) = -9",
    ];
    all_read_as(Shape::Symmetric, 2, &[37.0, -9.0, -9.0, 13.0], &entries);
    let sums = ["Y1 = .6X1 - .8X3", "0.6 × x1 - 0.8 \\times X_3", "-0.8*z + 0.6*x", "0.6i - 0.8k"];
    all_read_as(Shape::UnitLength, 3, &[0.6, 0.0, -0.8], &sums);
    all_read_as(Shape::UnitLength, 3, &[0.0, 0.0, 1.0], &["Y2 = X3"]);
    let multiples = ["(t, -2t)", "(1x, -2x)", "[x1; -2*x1]", "(a, -2a) for any a ≠ 0", "s(1, -2)"];
    all_read_as(Shape::AnyLength, 2, &[1.0, -2.0], &multiples);
}
