//! Worksheets written out as TOML, with a comment on each step.

use crate::input::worksheet::FORMAT_VERSION;
use crate::input::{Given, Subject};
use crate::linalg::Matrix;
use crate::quantity::{Needs, Offer, Quantity};
use crate::words::capitalised;
use crate::working::guide::guide;

/// A blank sheet has lines for so many eigenvectors.
const MOST_VECTORS: usize = 3;

const HOW_TO_ANSWER: &str = "\
# Write each answer between its quotes, to as many digits as you worked with.
# Put spaces between cells and ; between rows: \"1.16 1.17; 1.17 1.33\".
# Fractions and roots are fine (5/7, 2/sqrt(5)), and _ leaves one cell out.
# Then run: pca-tutor check THIS-FILE";

/// A line for each usual step that the problem has, and a list of the others.
pub fn blank(given: &Given) -> String {
    let suits = |step: &Quantity| {
        let is_given = *step == Quantity::Covariance && given.data().is_none();
        !is_given && step.component().is_none_or(|k| k < MOST_VECTORS)
    };
    let (usual, others): (Vec<_>, Vec<_>) = Quantity::all(given.variables())
        .filter(suits)
        .partition(|step| step.offer() == Offer::Usually);
    let steps: Vec<_> = usual
        .into_iter()
        .filter(|step| given.has(step.needs()))
        .map(|step| (step, String::new()))
        .collect();
    let others =
        others.into_iter().filter(|step| step.needs() != Needs::Data || given.data().is_some());
    let line = |step: Quantity| {
        let needs = match step.needs() {
            Needs::Threshold => "; give threshold",
            Needs::New => "; give new",
            _ => "",
        };
        format!(
            "#   {:<24}{}{needs}\n",
            step.to_string(),
            guide(step).noun.trim_start_matches("the ")
        )
    };
    worksheet("", "# Answer the steps you have, and leave the others empty.", given, &steps)
        + "\n# If the question asks for them, add any of these in the same way:\n"
        + &others.map(line).collect::<String>()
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
