//! Worksheets written out as TOML, with a comment on each step.

use crate::input::worksheet::FORMAT_VERSION;
use crate::input::{Given, Subject};
use crate::known::lacks;
use crate::linalg::Matrix;
use crate::lists::CollectVec;
use crate::quantity::{Needs, Offer, Quantity};
use crate::words::{bare, capitalised};
use crate::working::guide::{guide, request};

/// A blank sheet has lines for so many eigenvectors.
const MOST_VECTORS: usize = 3;

pub const PREFACE: &str = "\
# Answer the steps you have, and leave the others empty.
# Then run: pca-tutor check THIS-FILE";

const HOW_TO_ANSWER: &str = "\
# Write each answer between its quotes, to as many digits as you worked with.
# Put spaces between cells and ; between rows: \"1.16 1.17; 1.17 1.33\".
# Fractions and roots are fine (5/7, 2/sqrt(5)), and _ leaves one cell out.";

/// A line for each usual step that the problem has, and a list of the others.
pub fn blank(given: &Given) -> String {
    let suits = |step: &Quantity| {
        let is_given =
            given.prints(*step) || (*step == Quantity::StdDevs && given.data().is_none());
        !is_given && step.component().is_none_or(|k| k < MOST_VECTORS)
    };
    let (usual, others): (Vec<_>, Vec<_>) = Quantity::all(given.variables())
        .filter(suits)
        .partition(|step| step.offer() == Offer::Usually);
    let steps = usual
        .into_iter()
        .filter(|step| lacks(given, *step).is_none())
        .map(|step| (step, request(step, given).to_string(), String::new()))
        .collect_vec();
    let wanted = |step: Quantity| match lacks(given, step) {
        None => Some(""),
        Some(Needs::Rule) => Some("; give threshold"),
        Some(Needs::New) => Some("; give new"),
        Some(Needs::Direction) => Some("; give direction"),
        Some(_) => None,
    };
    let others = others.into_iter().filter(|&step| wanted(step).is_some());
    let line = |step: Quantity| {
        let needs = wanted(step).unwrap_or_default();
        format!("#   {:<24}{}{needs}\n", step.to_string(), bare(&guide(step).noun))
    };
    Sheet { preface: PREFACE, title: "", id: "", given: &given_lines(given), answers: steps }
        .written()
        + "\n# If the question asks for them, add any of these in the same way:\n"
        + &others.map(line).collect::<String>()
}

/// A worksheet to be written out.
pub struct Sheet<'a> {
    /// Comment lines.
    pub preface: &'a str,
    pub title: &'a str,
    pub id: &'a str,
    /// The body of `[given]`, as TOML.
    pub given: &'a str,
    /// Each step, what to write for it, and what is written.
    pub answers: Vec<(Quantity, String, String)>,
}

impl Sheet<'_> {
    pub fn written(&self) -> String {
        let Self { preface, title, id, given, answers } = self;
        let line = |(step, request, answer): &(Quantity, String, String)| {
            format!("\n# {}\n{step} = {}\n", capitalised(request), string(answer))
        };
        format!(
            "{preface}\nversion = {FORMAT_VERSION}\ntitle = {}\nstudent = \"\"\nid = {}\n\n\
             [given]\n{given}\n[answers]\n{HOW_TO_ANSWER}\n{}",
            string(title),
            string(id),
            answers.iter().map(line).collect::<String>()
        )
    }
}

/// Any text as a TOML string.
pub fn string(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// The numbers and the choices of a built-in exercise or a template.
pub fn given_lines(given: &Given) -> String {
    let numbers = block(given.numbers());
    match (&given.subject, given.divisor) {
        (Subject::Matrix(_), _) => {
            format!(
                "# If these rows are observations, rename matrix to data.\nmatrix = {numbers}\n"
            )
        }
        (_, Some(divisor)) => {
            let order = if given.descending { "order = \"descending\"\n" } else { "" };
            let error = if given.is_error_per_cell { "error_per = \"cell\"\n" } else { "" };
            format!("data = {numbers}\ndivisor = \"{}\"\n{order}{error}", divisor.key())
        }
        (_, None) => format!(
            "data = {numbers}\n# divisor = \"n-1\"     # or \"n\"; left out, either is accepted\n\
             # standardise = true  # if the columns are to be scaled\n"
        ),
    }
}

/// Numbers in aligned columns, with every digit they have.
pub fn block(numbers: &Matrix<f64>) -> String {
    let written = numbers.map(|&x| {
        if x != 0.0 && !(1e-6..1e15).contains(&x.abs()) { format!("{x:e}") } else { x.to_string() }
    });
    let widths: Vec<usize> = (0..written.columns())
        .map(|j| written.column(j).iter().map(String::len).max().unwrap_or(0))
        .collect_vec();
    let line = |row: &[String]| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:>width$}"))
            .collect_vec()
            .join("  ")
            + "\n"
    };
    format!("\"\"\"\n{}\"\"\"", written.each_row().map(line).collect::<String>())
}
