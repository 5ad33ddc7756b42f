use super::*;
use crate::document::linear::linear;

fn read(tex: &str) -> Result<String> {
    Ok(linear(&parse(tex, &|_| Ok(Math::from(-2.0)))?, 4))
}

#[test]
fn a_lecturers_formulas_are_read() {
    let cases = [
        (r"u^T C u = \lambda_1", "uᵀCu = λ₁"),
        (r"\mathbf{e}_i^{\top} \Sigma \mathbf{e}_j = 0, \quad i \neq j", "eᵢᵀΣeⱼ = 0     i ≠ j"),
        (
            r"s^2 = \frac{1}{n-1}\sum_{i=1}^n (x_i - \bar{x})^2.",
            "s² = (1/(n − 1)) ∑_(i = 1)^n (xᵢ − x̄)²",
        ),
        (
            r"\det\left(S - \lambda I\right) = 0 \quad\Rightarrow\quad \lambda \ge 0",
            "det(S − λI) = 0   ⇒   λ ≥ 0",
        ),
        (r"\begin{pmatrix} 2 & -1 \\ -1 & 2 \\ \end{pmatrix}^{-1}", "[2, −1; −1, 2]^(−1)"),
        (r"\|v\| = \sqrt{a^2 + b^2} \approx |{-3.50}|", "‖v‖ = √(a² + b²) ≈ |−3.50|"),
        (r"X'X \times (AB)^T, 45^\circ, 90\%", "X′X × (AB)ᵀ, 45°, 90%"),
        ("x = -2 - -1.50 + -3y", "x = −2 − (−1.50) − 3y"),
        ("λ₁² − C₁₂/2", "λ₁² − C₁₂/2"),
        (r"a + {{x}} - {{x}}^2 + \frac{{{x}}}{3} + 2{{x}}", "a − 2 − (−2)² + −2/3 + 2 · (−2)"),
    ];
    for (tex, expected) in cases {
        assert_eq!(read(tex).unwrap(), expected);
    }
}

#[test]
fn a_fault_says_what_was_expected() {
    let cases = [
        (r"\lamda", r#"Did you mean "\lambda"?"#),
        (r"\input{x}", "unknown command"),
        ("(a + b", "ends where ) should be"),
        ("a + = b", r#"has "=" where a letter"#),
        (r"\begin{bmatrix} 1 & 2 \\ 3 \end{bmatrix}", "differ in length"),
        (r"\begin{aligned}", "that of a matrix"),
        (r"\sqrt[3]{x}", r"\sqrt"),
        (&"(".repeat(100), "20 deep"),
        (&"a+".repeat(2000), "2,000 characters"),
    ];
    for (tex, expected) in cases {
        let message = read(tex).unwrap_err().to_string();
        assert!(message.contains(expected), "{tex}: {message}");
    }
}
