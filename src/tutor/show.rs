//! The pieces of a reply.

use serde_json::{Value, json};

use crate::document::Document;
use crate::error::{Choice, Error};
use crate::input::Given;
use crate::quantity::Quantity;
use crate::render::{html, printable};
use crate::report::{exercise, form};
use crate::words::{bare, capitalised};
use crate::working::guide::guide;

pub fn document(document: &Document, decimals: usize) -> Value {
    let steps = document.steps.iter().map(|step| {
        json!({ "title": printable(&step.title), "html": html::blocks(&step.blocks, decimals) })
    });
    json!({
        "title": printable(&document.title),
        "html": html::blocks(&document.opening, decimals),
        "steps": steps.collect::<Value>(),
    })
}

/// The command line's two lines. Without a `field`, it is the option that they start by naming.
pub fn fault(error: &Error, field: Option<&str>) -> Value {
    let problem = error.problem();
    let flag = problem.strip_prefix("--").and_then(|rest| rest.split([' ', ':', ',']).next());
    json!({
        "field": field.or(flag),
        "problem": printable(&problem),
        "remedy": printable(error.remedy()),
        "advice": printable(error.advice()),
        "choices": error.choices().iter().map(choice).collect::<Value>(),
    })
}

fn choice(choice: &Choice) -> Value {
    let meaning = printable(&capitalised(&choice.meaning));
    json!({ "meaning": meaning, "option": choice.option, "value": choice.value })
}

/// A step's name, as a heading.
pub fn title(step: Quantity) -> String {
    let noun = guide(step).noun;
    capitalised(bare(&noun))
}

/// What a box for this step needs.
pub fn step(step: Quantity, given: &Given, decimals: usize) -> Value {
    json!({
        "key": step.to_string(),
        "title": title(step),
        "field": html::form::field(&form::field(step, given), decimals),
        "hint": html::blocks(&exercise::hint(step), decimals),
    })
}
