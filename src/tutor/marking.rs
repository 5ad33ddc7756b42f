//! Marking a class: `check --keys`. What the instructor changes is held in the gradebook, which
//! the front end sends back with each request.

use serde_json::{Value, json};

use super::attachments::{Attachments, keys_in, sent};
use super::request::Request;
use super::show;
use crate::app::Format;
use crate::app::marking::{KeyFiles, Marked, Marking, Medium};
use crate::course::{Class, HandedIn, Standing, Submission};
use crate::document::{Block, Tone, text};
use crate::error::{Error, Result};
use crate::input::archive;
use crate::lists::{CollectVec, StableSort};
use crate::render::{html, printable};
use crate::report::Disclosure;
use crate::report::check::{self, Telling};
use crate::report::class::feedback::{self, Destination};
use crate::report::class::upload::GradeColumn;
use crate::report::class::{self, gradebook, remarks};
use crate::words::capitalised;
use crate::working::guide::guide;

fn marked(request: &Request, bytes: &[u8]) -> Result<Marked> {
    let mut attached = Attachments::of(request, bytes)?;
    let mut keys = attached.take_all("keys");
    let keys = match &keys[..] {
        [] => return Err(Error::new("there is no key", "Open the set, or the question.")),
        [one] if !archive::is_named_as_one(&one.name) => KeyFiles::ForAll(keys.remove(0)),
        _ => KeyFiles::Set(keys_in(keys)?),
    };
    let mut files = Vec::new();
    for file in attached.take_all("work") {
        files.push(HandedIn { name: file.name, bytes: Ok(file.bytes), is_named: true });
    }
    let disclosure = if request.is_on("hint") { Disclosure::Hint } else { Disclosure::Full };
    let marking = Marking {
        files,
        keys: Some(keys),
        roster: attached.take("roster"),
        gradebook: attached.take("marks"),
        may_replace: false,
        feedback: Some(Destination::Site),
        telling: Telling { disclosure, style: request.style() },
    };
    marking.run()
}

/// The whole class, after any change to the `cells` of one `entry`.
pub fn overview(request: &Request, bytes: &[u8]) -> Result<Value> {
    let mut marked = marked(request, bytes)?;
    if let Some(entry) = place(request, "entry")? {
        let amended = marked.amend(entry, &request.entries("cells"));
        amended.map_err(|error| Error::new(error.cause(), error.remedy()))?;
    }
    let (class, decimals) = (&marked.class, request.decimals()?);
    let mut rows: Vec<Value> = class.entries.iter().map(|entry| row(class, entry)).collect_vec();
    for held in class::holds(class).into_iter().filter(|held| held.entry.is_none()) {
        rows.push(json!({
            "name": printable(&class::name(class, None, held.sheet)),
            "held": printable(&capitalised(&held.why)),
            "sheets": Vec::from_iter(held.sheet),
        }));
    }
    let [_, to_reteach, _] = class::summary(class, &[], Disclosure::Full);
    Ok(json!({
        "assignment": class::assignment(class).map(printable),
        "headline": html::blocks(&[class::headline(class).into()], decimals),
        "cautions": show::cautions(marked.cautions()) + &html::blocks(&class::to_look_at(class), decimals),
        "reteach": html::blocks(&to_reteach.opening, decimals),
        "rows": rows,
        "headings": class.roster.as_ref().map(GradeColumn::offered),
        "gradebook": sent("marks.csv", &marked.gradebook()),
    }))
}

/// Its `cells` are the ones that the instructor may change.
fn row(class: &Class, entry: &Standing) -> Value {
    let sheet = entry.counted.or(entry.sheets.first().copied());
    let mut sheets = entry.sheets.clone();
    sheets.extend(entry.student.map_or(Vec::new(), |student| class.possibly_by(student)));
    sheets.order_by_key(|&it| (Some(it) != sheet, it));
    sheets.dedup();

    let mut steps = Vec::new();
    for step in gradebook::in_order(entry.computed.iter().map(|&(step, _)| step)) {
        let mut marks = entry.counted.iter().flat_map(|&it| &class.sheets[it].marks);
        steps.push(json!({
            "key": step.to_string(),
            "title": show::title(step),
            "marks": entry.mark(step).map(|it| it.to_string()),
            "out_of": marks.find(|mark| mark.step == step).map(|mark| mark.out_of),
        }));
    }
    json!({
        "name": printable(&class::name(class, Some(entry), sheet)),
        "held": entry.is_held().then(|| printable(&capitalised(&remarks::why_held(class, entry)))),
        "total": entry.total().map(|total| total.to_string()),
        "out_of": class.out_of(entry).or(class.usual_out_of()),
        "now_earns": entry.sum().filter(|_| entry.has_changed() && entry.overridden().is_some()),
        // Canvas's test account has a row, and nothing in it.
        "is_nobody": entry.student.is_none() && sheets.is_empty() && entry.total().is_none() && !entry.is_held(),
        "sheets": sheets,
        "steps": steps,
        "cells": {
            "override": entry.overridden().map(|total| total.to_string()).unwrap_or_default(),
            "comment": class.earlier_cell(entry, "comment"),
        },
    })
}

/// The whole report, even on a sheet that is held, and the file as it was handed in.
pub fn sheet_in_view(request: &Request, bytes: &[u8]) -> Result<Value> {
    let (marked, sheet) = (marked(request, bytes)?, place(request, "sheet")?.unwrap_or_default());
    let Some((one, file)) = marked.class.sheets.get(sheet).zip(marked.files.get(sheet)) else {
        return Err(Error::new("there is no such sheet", "Choose a student again."));
    };
    let telling = Telling { disclosure: Disclosure::Full, style: request.style() };
    let mut report = feedback::report(one, telling);
    report
        .opening
        .splice(..0, [to_review(one), feedback::missed_choices(&marked.class, one)].concat());
    Ok(json!({
        "report": show::document(&report, request.decimals()?),
        "text": file.worksheet().and_then(Result::ok),
        "file": file.bytes.as_ref().ok().map(|bytes| sent(one.file_name(), bytes)),
    }))
}

/// Each answer that the instructor has to judge, over the right one.
fn to_review(one: &Submission) -> Vec<Block> {
    let Some((sheet, audit)) = one.marked() else { return Vec::new() };
    let mut blocks = Vec::new();
    for finding in one.to_review().filter(|it| it.answer.quantity.choice().is_none()) {
        let step = finding.answer.quantity;
        let written = match &finding.answer.unreadable {
            Some(fault) => fault.problem(),
            None => remarks::written(&finding.answer),
        };
        let words = text!(
            "**For you to judge:** {name} ({written}). The right answer is:",
            name = guide(step).noun,
            written
        );
        blocks.push(Block::Verdict(Tone::Caution, words));
        blocks.extend(check::whole_answer(step, &sheet.given, audit));
    }
    sheet.given.notation.applied_to(blocks)
}

fn place(request: &Request, key: &str) -> Result<Option<usize>> {
    Ok(request.whole_number(key, 0..=u32::MAX.into())?.map(|place| place as usize))
}

/// The file that `save` names.
pub fn results(request: &Request, bytes: &[u8]) -> Result<Value> {
    let (marked, options) = (marked(request, bytes)?, request.render_options()?);
    let mut notes = Vec::new();
    let file = match request.text("save").unwrap_or_default() {
        "gradebook" => sent("marks.csv", &marked.gradebook()),
        "upload" => {
            let unnamed = Error::new("no column is named", "Choose the assignment's column.");
            let into = request.text("into").ok_or(unnamed.for_option("into"))?;
            let bytes;
            (bytes, notes) = marked.upload(into)?;
            sent("upload.csv", &bytes)
        }
        "feedback" => {
            sent("feedback.zip", &marked.feedback_archive(marked.feedback(&options), &[]))
        }
        "report" => sent(
            "class.html",
            Format::Html.render(&marked.report(None, Medium::Page), &options).as_bytes(),
        ),
        _ => {
            let remedy = "Write gradebook, upload, feedback or report.";
            return Err(Error::new("there is no such file", remedy).for_option("save"));
        }
    };
    Ok(json!({ "file": file, "notes": show::cautions(notes) }))
}
