//! The whole tutor as one call, for a front end other than the command line.
//!
//! It keeps no state, opens no file and needs no thread, so it runs in WebAssembly too.

mod attachments;
mod check;
mod data;
mod finding;
mod learn;
mod marking;
mod plane;
mod practise;
mod request;
mod setting;
mod show;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use crate::app::spreadsheet;
use crate::error::{Error, Result};
use crate::words::quoted;
use request::Request;

/// Answers a request. Both are JSON objects, which `docs/commands.md` describes.
///
/// `file` is the worksheet or the table that the request is about, and is otherwise empty. Bad
/// input gives a reply with an `error`. Users' text is escaped in the HTML of a reply, and nowhere
/// else. Keys may be added to a reply, and its wording and markup may change.
///
/// ```
/// let sheet = b"given.matrix = '5 2; 2 2'\nanswers.u1 = '0.894 -0.447'";
/// let reply = pca_tutor::tutor::reply(r#"{"ask": "check"}"#, sheet);
///
/// let reply: serde_json::Value = serde_json::from_str(&reply)?;
/// assert_eq!(reply["findings"][0]["verdict"], "slip");
/// assert_eq!(reply["findings"][0]["causes"][0], "entry-sign");
/// # Ok::<(), serde_json::Error>(())
/// ```
pub fn reply(request: &str, file: &[u8]) -> String {
    let reply = Request::parse(request).and_then(|request| answer(&request, file));
    reply.unwrap_or_else(|error| json!({ "error": show::fault(&error, None) })).to_string()
}

fn answer(request: &Request, file: &[u8]) -> Result<Value> {
    match request.text("ask").unwrap_or_default() {
        "lessons" => Ok(learn::contents()),
        "lesson" => learn::lesson(request, file),
        "plane" => plane::drawn(request),
        "solve" => learn::solution(request, file),
        "open" => check::opened(file),
        "read" => check::read(request, file),
        "check" => check::judged(request, file),
        "practise" => practise::exercise(request),
        "review" => practise::review(request, file),
        "spot" => practise::puzzle(request),
        "explain" => data::explanation(request, file),
        "scores" => data::csv(request, file, spreadsheet::scores),
        "loadings" => data::csv(request, file, spreadsheet::loadings),
        "figure" => data::figure(request, file),
        "copy" => learn::copy(request),
        "slides" => learn::slides(request, file),
        "steps" => Ok(setting::steps()),
        "set" => setting::set(request, file),
        "mark" => marking::overview(request, file),
        "sheet" => marking::sheet_in_view(request, file),
        "results" => marking::results(request, file),
        other => Err(Error::new(
            format!("there is no request {}", quoted(other)),
            "Set \"ask\" to one that docs/commands.md lists.",
        )),
    }
}
