//! Worksheets written out as TOML, with a comment on each step.

use crate::input::worksheet::FORMAT_VERSION;
use crate::input::{Given, Quantity, Subject};
use crate::linalg::Matrix;
use crate::words::capitalised;
use crate::working::guide::guide;

const HOW_TO_ANSWER: &str = "\
# Write each answer between its quotes, to as many digits as you worked with.
# Put spaces between cells and ; between rows: \"1.16 1.17; 1.17 1.33\".
# Fractions and roots are fine (5/7, 2/sqrt(5)), and _ leaves one cell out.
# Then run: pca-tutor check THIS-FILE";

/// Every step that suits the problem, unanswered.
pub fn blank(given: &Given) -> String {
    let variables = given.variables();
    let suits = |step: &Quantity| match step {
        _ if step.offer() != crate::quantity::Offer::Usually => false,
        Quantity::Discriminant => variables == 2,
        _ if step.needs() == crate::quantity::Needs::Data || *step == Quantity::Covariance => {
            given.data().is_some()
        }
        _ => step.component().is_none_or(|k| k < 3),
    };
    let steps: Vec<(Quantity, String)> =
        Quantity::all(variables).filter(suits).map(|step| (step, String::new())).collect();
    worksheet("", "# Answer the steps you have, and leave the others empty.", given, &steps)
}

/// `title` and `preface` are our own words, and need no escaping.
pub fn worksheet(
    title: &str,
    preface: &str,
    given: &Given,
    answers: &[(Quantity, String)],
) -> String {
    let mut lines = vec![
        preface.to_string(),
        format!("version = {FORMAT_VERSION}\ntitle = \"{title}\"\nstudent = \"\"\n\n[given]"),
    ];
    match &given.subject {
        Subject::Matrix(matrix) => lines.push(format!(
            "# If these rows are observations, rename matrix to data.\nmatrix = {}",
            block(matrix)
        )),
        Subject::Data(data) => {
            lines.push(format!("data = {}", block(data)));
            lines.push(
                given.divisor.map_or(
                    "# divisor = \"n-1\"     # or \"n\"; left out, either is accepted\n# \
                     standardise = true  # if the columns are to be scaled"
                        .into(),
                    |divisor| format!("divisor = \"{}\"", divisor.key()),
                ),
            );
        }
    }
    lines.push(format!("\n[answers]\n{HOW_TO_ANSWER}"));
    for (step, answer) in answers {
        lines.push(format!("\n# {}\n{step} = \"{answer}\"", capitalised(&guide(*step).request)));
    }
    lines.join("\n") + "\n"
}

/// Numbers in aligned columns, with every digit they have.
fn block(numbers: &Matrix<f64>) -> String {
    let written = numbers.map(|&x| {
        if x != 0.0 && !(1e-6..1e15).contains(&x.abs()) { format!("{x:e}") } else { x.to_string() }
    });
    let widths: Vec<usize> = (0..written.columns())
        .map(|j| written.column(j).iter().map(String::len).max().unwrap_or(0))
        .collect();
    let line = |row: &[String]| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:>width$}"))
            .collect::<Vec<_>>()
            .join("  ")
            + "\n"
    };
    format!("\"\"\"\n{}\"\"\"", written.each_row().map(line).collect::<String>())
}
