//! An assignment as worksheets: a blank one for the student, and its key.

use super::template::{self, Sheet};
use crate::audit::Audit;
use crate::error::{Error, Result};
use crate::input::worksheet::Observations;
use crate::input::{Given, Worksheet};
use crate::known::lacks;
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::lists::CollectVec;
use crate::practice::{Assignment, Authorship};
use crate::quantity::{Quantity, Shape};
use crate::words::letter;
use crate::working::guide::{missing, request};
use crate::working::problem::Problem;
use crate::working::{self, numpy};

const KEY_PREFACE: &str = "# A key. Keep it from the students.";
/// A key's numbers have this many significant digits.
const KEY_DIGITS: usize = 10;
/// A cell below this share of an answer's largest is round-off.
const ROUND_OFF: f64 = 1e-13;

/// The body of `[given]`, and any `[notation]`, as TOML.
pub fn given_lines(assignment: &Assignment) -> String {
    let given = &assignment.given;
    let lines = match assignment.source {
        Authorship::BuiltIn(_) => template::given_lines(given),
        Authorship::Own(question) if question.has_numbers => question.given_lines.clone(),
        Authorship::Own(question) => {
            let data = match given.observations {
                Observations::Rows => given.numbers().clone(),
                Observations::Columns => given.numbers().transpose(),
            };
            format!("{}data = {}\n", question.given_lines, template::block(&data))
        }
    };
    if given.notation.is_standard() {
        lines
    } else {
        format!("{lines}\n[notation]\n{}", given.notation.lines())
    }
}

fn written(assignment: &Assignment, preface: &str, answers: Vec<String>) -> String {
    let line = |(&step, answer)| {
        let request = assignment.given.notation.applied_to(request(step, &assignment.given));
        (step, request.to_string(), answer)
    };
    let answers = assignment.steps.iter().zip(answers).map(line).collect_vec();
    let id = assignment.assignee.as_ref().map_or("", |assignee| &assignee.ids[0]);
    Sheet { preface, title: &assignment.title, id, given: &given_lines(assignment), answers }
        .written()
}

pub fn blank(assignment: &Assignment) -> String {
    let preface = match assignment.assignee {
        Some(_) => {
            "# Put your name after student, and see that the id is yours. Leave [given] as it is."
        }
        None => "# Put your name after student and your number after id. Leave [given] as it is.",
    };
    written(assignment, preface, vec![String::new(); assignment.steps.len()])
}

/// Fails if the problem does not have a step that the question asks for, or `check` could not
/// give it the mark.
pub fn key(assignment: &Assignment, problem: &Problem) -> Result<String> {
    let question = match &assignment.source {
        Authorship::Own(question) => question,
        Authorship::BuiltIn(exercise) => {
            let answers = exercise.key().into_iter().map(|(_, answer)| answer).collect_vec();
            return Ok(written(assignment, KEY_PREFACE, answers));
        }
    };
    let answer = |&step: &Quantity| {
        if let Some(right) = step.choice().and_then(|k| assignment.choices[k].right_option()) {
            return Ok(letter(right).to_string());
        }
        let value = working::value(step, problem)
            .ok_or_else(|| cannot_be_asked(step, &assignment.given))?;
        // Scores are asked for on PC1 alone.
        let first = Matrix::from_fn(value.rows(), 1, |i, k| value[(i, k)]);
        Ok(typed(step, if step == Quantity::Scores { &first } else { &value }))
    };
    let answers = assignment.steps.iter().map(answer).collect::<Result<_>>()?;
    let mut key = written(assignment, KEY_PREFACE, answers);
    if !question.marking_lines.is_empty() {
        key += &format!("\n[marking]\n{}", question.marking_lines);
    }
    let audit = Audit::of(&Worksheet::parse(&key)?)?;
    match audit.findings().iter().find(|finding| !finding.earns_the_mark()) {
        Some(finding) => Err(cannot_be_asked(finding.answer.quantity, &assignment.given)),
        None => Ok(key),
    }
}

fn cannot_be_asked(step: Quantity, given: &Given) -> Error {
    let (cause, remedy) = match lacks(given, step) {
        Some(need) => (format!("takes {}", missing(need)), "Add that under [given]"),
        None => ("this problem has no answer for that can be marked".into(), "Change the problem"),
    };
    Error::new(
        format!("the question asks for {step}, which {cause}"),
        format!("{remedy}, or remove {step} from [answers]."),
    )
}

fn typed(step: Quantity, value: &Matrix<f64>) -> String {
    // These hold numbers of very different sizes, whose round-off has been removed already.
    let spans_sizes =
        matches!(step.shape(), Shape::Polynomial | Shape::PerComponent | Shape::Shares);
    let floor = if spans_sizes { 0.0 } else { ROUND_OFF * largest(value.cells()) };
    let cell = |&cell: &f64| {
        let rounded = format!("{cell:.*e}", KEY_DIGITS - 1).parse().unwrap_or(cell);
        numpy::literal(if cell.abs() <= floor { 0.0 } else { rounded })
    };
    let row = |row: &[f64]| row.iter().map(cell).collect_vec().join(" ");
    value.each_row().map(row).collect_vec().join("; ")
}
