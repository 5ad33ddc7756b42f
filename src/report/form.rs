//! The form of an exercise: how many boxes each step has, and what they are called.

use super::assignment::{statement, worth};
use super::{sheets, template};
use crate::document::form::{Field, Form};
use crate::document::linear::superscript;
use crate::document::{Words, text};
use crate::input::Given;
use crate::input::worksheet::{FORMAT_VERSION, Observations};
use crate::known::Known;
use crate::lists::CollectVec;
use crate::practice::Assignment;
use crate::quantity::{Down, Quantity, Shape};
use crate::words::subscripted;
use crate::working::guide::request;
use crate::working::typeset::{component, numbered};

pub fn form(assignment: &Assignment, stem: &str) -> Form {
    let Assignment { title, given, steps, .. } = assignment;
    let weighted = |&step: &Quantity| {
        let field = field(step, given);
        Field {
            prompt: text!(
                "{prompt}{worth}",
                prompt = field.prompt,
                worth = worth(assignment, step)
            ),
            question: step.choice().map_or(Vec::new(), |k| assignment.choices[k].posed()),
            ..field
        }
    };
    given.notation.applied_to(Form {
        title: title.clone(),
        stem: stem.into(),
        problem: statement(given),
        fields: steps.iter().map(weighted).collect_vec(),
        preamble: format!(
            "version = {FORMAT_VERSION}\ntitle = {}\n\n[given]\n{}",
            template::string(title),
            sheets::given_lines(assignment)
        ),
    })
}

pub fn field(quantity: Quantity, given: &Given) -> Field {
    let p = given.variables();
    let lone = || vec![Words::default()];
    let variables = || labels(&given.names, p, |j| subscripted("x", j).into());
    let observations = || labels(&[], given.observations(), |i| given.label(i).into());
    let components = |count| labels(&[], count, component);
    let shape = quantity.shape();
    let (rows, columns) = match shape {
        Shape::Number | Shape::Count | Shape::PerComponentKept => (lone(), lone()),
        Shape::PerVariable => (lone(), variables()),
        Shape::PerObservation => (observations(), lone()),
        Shape::PerComponent => (lone(), per_component(quantity, given)),
        Shape::Shares | Shape::RunningShares => {
            (lone(), components(components_asked(quantity, given)))
        }
        Shape::Polynomial => (lone(), (0..=p).rev().map(power_of_lambda).collect_vec()),
        Shape::AnyLength | Shape::UnitLength => (variables(), lone()),
        Shape::Symmetric | Shape::Equations => (variables(), variables()),
        Shape::Table if given.observations == Observations::Columns => {
            (variables(), observations())
        }
        Shape::Table => (observations(), variables()),
        Shape::Columns(down) => {
            let rows = match down {
                Down::Variables => variables(),
                Down::Observations => observations(),
                Down::NewObservations => {
                    let count = given.new.as_ref().map_or(1, |new| new.rows());
                    labels(&[], count, |i| format!("new {}", i + 1).into())
                }
            };
            (rows, components(components_asked(quantity, given)))
        }
    };
    // Every eigenvalue is asked for, so one that is left out is a blank.
    let may_stop_early = quantity == Quantity::SingularValues
        || matches!(shape, Shape::Shares | Shape::RunningShares | Shape::Columns(_));
    let is_share =
        matches!(shape, Shape::Shares | Shape::RunningShares) || quantity.is_table_of_shares();
    let how = if is_share { " A decimal, a fraction or a percentage will do." } else { "" };
    let prompt = text!("{request}.{how}", request = request(quantity, given).capitalised(), how);
    Field { key: quantity.to_string(), prompt, rows, columns, may_stop_early, question: Vec::new() }
}

/// Scores are asked for on PC1 alone. The rest may be given for every component.
fn components_asked(quantity: Quantity, given: &Given) -> usize {
    let known = (!given.steps.is_empty()).then(|| Known::of(given).value(quantity)).flatten();
    if quantity == Quantity::Scores {
        1
    } else {
        known.map_or(given.variables(), |it| it.columns())
    }
}

fn per_component(quantity: Quantity, given: &Given) -> Vec<Words> {
    let letter = if quantity == Quantity::SingularValues { "σ" } else { "λ" };
    match given.step(quantity).and_then(|step| step.blank) {
        Some(place) => vec![numbered(letter, place)],
        None => labels(&[], components_asked(quantity, given), |k| numbered(letter, k)),
    }
}

/// The user's names, or else ours.
fn labels(names: &[String], count: usize, ours: impl Fn(usize) -> Words) -> Vec<Words> {
    (0..count).map(|i| names.get(i).map_or_else(|| ours(i), Words::from)).collect_vec()
}

fn power_of_lambda(power: usize) -> Words {
    match power {
        0 => "constant".into(),
        1 => Words::symbols("λ"),
        _ => Words::symbols("λ") + superscript(power as u8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Answer, Worksheet};

    const SHEET: &str = "[given]\nthreshold = 0.9\ndata = 'a b c; 1 2 0; 3 5 1; 4 4 7; 0 1 1'\n\
                         new = '1 1 1; 2 2 2'";

    /// A decimal comma is read as one only in a grid whose shape suits the step.
    #[test]
    fn every_field_is_read_back_box_for_box() {
        let given = Worksheet::parse(SHEET).unwrap().given;
        for given in [given.clone(), Given { observations: Observations::Columns, ..given }] {
            for quantity in Quantity::all(3) {
                let Field { rows, columns, .. } = field(quantity, &given);
                let row = format!("|{}\n", " 1,5 |".repeat(columns.len()));
                let grid = Answer::typed(quantity, &row.repeat(rows.len()), &given).unwrap().grid;
                assert_eq!(grid.shape(), (rows.len(), columns.len()), "{quantity}");
                assert!(grid.cells().iter().all(|cell| cell.as_ref().unwrap().value == 1.5));
            }
        }
    }

    #[test]
    fn boxes_carry_the_names_of_the_question() {
        let given = Worksheet::parse(SHEET).unwrap().given;
        let labels = |quantity| {
            let Field { rows, columns, .. } = field(quantity, &given);
            let joined =
                |labels: &[Words]| labels.iter().map(|it| &**it).collect::<Vec<_>>().join(" ");
            format!("{} by {}", joined(&rows), joined(&columns))
        };
        assert_eq!(labels(Quantity::Centred), "1 2 3 4 by a b c");
        assert_eq!(labels(Quantity::NewScores), "new 1 new 2 by PC1 PC2 PC3");
        assert_eq!(labels(Quantity::Characteristic), " by λ³ λ² λ constant");
    }
}
