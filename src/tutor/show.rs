//! The pieces of a reply.

use serde_json::{Value, json};

use super::request::Request;
use crate::app::{Command, Outcome};
use crate::document::{Block, Document, Text, Tone};
use crate::error::{Choice, Error, Result};
use crate::input::Given;
use crate::lists::CollectVec;
use crate::quantity::Quantity;
use crate::render::{html, printable};
use crate::report::{exercise, form};
use crate::words::capitalised;
use crate::working::guide::guide;

/// Runs a command about one file, whose name the page does not need to be told.
pub fn run(command: Command, file: &str, request: &Request) -> Result<(Value, Outcome)> {
    let outcome = command.run(&request.wanted()).map_err(|error| error.without_file(file))?;
    let decimals = request.decimals()?;
    Ok((outcome.document.as_ref().map_or(json!({}), |it| document(it, decimals)), outcome))
}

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

/// What an instructor should know before going on.
pub fn cautions(notes: impl IntoIterator<Item = impl Into<Text>>) -> String {
    let caution = |note| Block::Verdict(Tone::Caution, Into::into(note));
    html::blocks(&notes.into_iter().map(caution).collect_vec(), 0)
}

/// A fault beside `field`, or else beside the option that is at fault.
pub fn fault(error: &Error, field: Option<&str>) -> Value {
    let (option, error) = error.clone().without_option();
    json!({
        "field": field.or(option.as_deref()),
        "problem": printable(&error.problem()),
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
    guide(step).noun.bare().capitalised().to_string()
}

/// What a box for this step needs.
pub fn step(step: Quantity, given: &Given, decimals: usize) -> Value {
    json!({
        "key": step.to_string(),
        "title": title(step),
        "field": html::form::field(&form::field(step, given), decimals),
        "hint": html::blocks(&given.notation.applied_to(vec![exercise::hint(step, given)]), decimals),
    })
}
