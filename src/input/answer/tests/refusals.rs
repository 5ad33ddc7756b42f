//! Text that is ambiguous, faulty or past a limit, and what is said of it.

use super::*;

#[test]
fn doubt_is_a_question_and_a_fault_names_its_cause() {
    use Shape::*;
    let cases = [
        (Number, "1,234", "as 1.234 or as 1234"),
        (PerComponent, "7 - 2", "as 7 - 2 or as (7, -2)"),
        (PerComponent, "3 + 2 √2", "two ways"),
        (PerComponent, "λ1 = 4, λ1 = 5", "belongs where"),
        (PerComponent, "λ² - 50λ + 400 = 0", "no result"),
        (PerComponent, "2+3j", "imaginary"),
        (Symmetric, "s_x = 6, s_y = 3.6, s_xy = 9", "belongs where"),
        (Shares, "PC1 holds 80% of the variance in 2 variables", "more than one number"),
        (Shares, "80%, and the target was 75%", "more than one number"),
        (Shares, "80%, so keep 1", "belongs where"),
        (RunningShares, "the top 2 explain 95%", "more than one number"),
        (Number, "trace 7 for 2 variables", "belongs where"),
        (Number, "minus 3", "cannot read"),
        (Number, "not 7", "cannot read"),
        (Number, "7 squared", "cannot read"),
        (Number, "2k", "cannot read"),
        (Number, "unknown", "no number"),
        (Number, "# 7", "no number"),
        (AnyLength, "(t, t + 1)", "cannot"),
        (AnyLength, "x2 = 2x1", "belongs where"),
        (UnitLength, "(0.6t, 0.8t)", "cannot"),
        (Symmetric, "[37 9; 9 13] - [1 0; 0 1]", "no result"),
        (Symmetric, "1 2\n3 4 5", "line 2: the rows are ragged"),
        (Symmetric, "1 2\n2 abc", "line 2: cannot read \"abc\""),
        (PerComponent, "- 40\n- 10", "bullets"),
        (Symmetric, "37 9 / 9 13", "belongs where"),
        (Symmetric, "37 -\n9 13", "cannot read"),
        (AnyLength, "x = 3y", "belongs where"),
        (Table, "1 2\n...\n3 4", "left out"),
        (UnitLength, "(1, ±1)", "two different answers"),
        (UnitLength, "(1, 1) or (1, -1)", "two different values"),
        (UnitLength, "3:1", "cannot read \"3:1\""),
        (PerVariable, "1,73 2,0 3,1", "decimal commas"),
        (PerVariable, "1,,2", "between two commas"),
        (Shares, "0.8 (20%)", "two different values"),
        (Polynomial, "λ² - 50λ + 400 = 0 ⇒ λ = 40", "more than one"),
        (Polynomial, "e^2-7e+6", "unknown or a power of ten"),
        (Number, "49 1/2 + 1/2", "belongs where"),
        (Number, "49 1/2+1/2", "belongs where"),
        (PerVariable, "1 1/2 + 1, 4", "belongs where"),
        (Number, "5 = 3", "two different values"),
        (Number, "5 ± 1", "two different answers"),
        (Number, "2 million", "cannot read \"million\""),
        (Number, "1/2√3", "above or below"),
        (Number, "1/2 √3", "above or below"),
        (Number, "1/0", "\"1/0\" divides by zero"),
        (Number, "sqrt(-1)", "root of a negative"),
        (Number, "1e999", "too large"),
        (Number, "NaN", "cannot read"),
        (Number, "1.2.3", "cannot read"),
        (Number, "(3+√5/2", "never closed"),
        (Number, "1]", "never opened"),
    ];
    for (shape, text, cause) in cases {
        let message = read(shape, 2, text).map(|grid| shown(&grid)).expect_err(text).to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn depth_and_effort_are_limited() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(cell(&nested(32)).value, 1.0);
    let long = 20_000;
    for (shape, text, cause) in [
        (Shape::Number, nested(33), "32 deep"),
        (Shape::Number, "-".repeat(long), "32 deep"),
        (Shape::Number, "√".repeat(long), "32 deep"),
        (Shape::Number, "\\frac".repeat(long), "32 deep"),
        (Shape::Table, format!("[{}]{}", "1 ".repeat(1000), "*1".repeat(1000)), "limit"),
        (Shape::Shares, "PC1 1 ".repeat(long) + "; a = 1", "limit"),
        (Shape::Polynomial, "(λ+1)".repeat(long), "limit"),
    ] {
        assert!(read(shape, 2, &text).unwrap_err().to_string().contains(cause), "{}", &text[..20]);
    }
}
