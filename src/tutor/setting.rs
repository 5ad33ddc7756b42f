//! Setting a class: `practice --out`, with a zip file for the folder.

use serde_json::{Value, json};

use super::attachments::{Attachments, keys_in, sent, zipped};
use super::request::Request;
use super::show;
use crate::app::setting::{FORM, Setting};
use crate::app::{File, Format, options};
use crate::error::Result;
use crate::lists::CollectVec;
use crate::practice::Level;
use crate::quantity::Quantity;

/// The command line takes more, but here the whole set has to pass through the page.
const MOST_EXERCISES: u64 = 500;

/// What a question on two variables can ask for.
pub fn steps() -> Value {
    let step = |step: Quantity| json!({ "key": step.to_string(), "title": show::title(step) });
    json!({ "steps": Quantity::all(2).map(step).collect::<Value>() })
}

pub fn set(request: &Request, bytes: &[u8]) -> Result<Value> {
    let mut attached = Attachments::of(request, bytes)?;
    let setting = Setting {
        seed: request.whole_number("seed", 0..=u64::MAX)?.unwrap_or_default(),
        level: request.option("level", options::level)?.unwrap_or(Level::Easy),
        count: request.whole_number("count", 1..=MOST_EXERCISES)?.unwrap_or(1) as usize,
        question: attached.take("from"),
        roster: attached.take("roster"),
        avoided: keys_in(attached.take_all("avoid"))?,
        format: Format::Html,
        style: request.style(),
        options: request.render_options()?,
    };
    let set = setting.run()?;
    let decimals = setting.options.decimals;
    Ok(json!({
        "count": set.count,
        "is_shared": set.is_shared,
        "notes": show::cautions(set.notes),
        "sample": set.sample.map(|sample| show::document(&sample, decimals)),
        "set": sent("set.zip", &zipped(set.files.iter())),
        "form": handout(&set.files),
        "paper": set.files.iter().find(|it| it.name == "exercises.html").map(as_it_is),
    }))
}

/// The one form that there is, or else all of them zipped.
fn handout(files: &[File]) -> Value {
    let is_form = |file: &&File| file.name == FORM || file.name.starts_with("forms/");
    match files.iter().filter(is_form).collect_vec()[..] {
        [form] => sent(FORM, &form.bytes),
        ref forms => sent("forms.zip", &zipped(forms.iter().copied())),
    }
}

fn as_it_is(file: &File) -> Value {
    sent(&file.name, &file.bytes)
}
