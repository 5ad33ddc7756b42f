//! A worksheet in an editor: its values, how each was read, and their verdicts.

use serde_json::{Map, Value, json};

use super::request::Request;
use super::show;
use crate::audit::{Audit, Finding, Verdict};
use crate::document::{Block, Number, blocks, text};
use crate::error::{Error, Result};
use crate::input::source::{Limit, Source};
use crate::input::worksheet::fields::{self, TypedField};
use crate::input::{Answer, Cell, Given, NumberForm, Worksheet};
use crate::known::lacks;
use crate::lists::CollectVec;
use crate::quantity::{Needs, Quantity};
use crate::render::html;
use crate::report::answers::{as_written, list};
use crate::report::check::{heading, outcome, right_working, setting};
use crate::report::progress;
use crate::report::{Audience, Disclosure};
use crate::report::{check, exercise};
use crate::words::counted;
use crate::working::problem::Problem;
use crate::working::typeset::Shown;
use crate::working::{Detail, WorkingStyle};

/// A longer row is shown as a matrix is, by its ends.
const LONGEST_LIST: usize = 6;

/// A worksheet's text, and the place of each value in it.
struct Typed {
    text: String,
    fields: Vec<TypedField>,
}

impl Typed {
    fn of(file: &[u8]) -> Result<Self> {
        let text = Source::new(file, Limit::WORKSHEET).read_all()?;
        Ok(Self { fields: fields::read(&text)?, text })
    }

    /// The reader sees boxes and no file, so a line is counted within its box.
    fn fault(&self, error: &Error) -> Value {
        let (line, error) = error.clone().without_line();
        let holds = |field: &&TypedField| line.is_some_and(|line| field.lines.contains(&line));
        let Some(field) = self.fields.iter().find(holds) else {
            return show::fault(&error, None);
        };
        let within = line.map(|line| line - field.lines.start()).filter(|&within| within > 0);
        let within = within.filter(|_| field.text.trim().contains('\n'));
        show::fault(&within.into_iter().fold(error, Error::on_line), Some(&field.path))
    }

    /// The reply about the sheet, or the fault that stops it beside the box that has it.
    fn reply(&self, about: impl Fn(&Worksheet) -> Result<Value>) -> Value {
        let reply = Worksheet::parse_leniently(&self.text).and_then(|sheet| about(&sheet));
        reply.unwrap_or_else(|error| json!({ "error": self.fault(&error) }))
    }
}

/// A file opens only if the command line would read it, so that no key is dropped unseen.
pub fn opened(file: &[u8]) -> Result<Value> {
    let Typed { text, fields } = Typed::of(file)?;
    Worksheet::parse_leniently(&text)?;
    let values = fields.into_iter().map(|field| json!([field.path, field.text]));
    Ok(json!({ "fields": values.collect::<Value>() }))
}

pub fn read(request: &Request, file: &[u8]) -> Result<Value> {
    let (typed, decimals) = (Typed::of(file)?, request.decimals()?);
    Ok(typed.reply(|sheet| {
        let given = &sheet.given;
        let problem = Problem::new(given, request.style())?;
        let stated = |answer: &Answer| {
            let mut entry = show::step(answer.quantity, given, decimals);
            entry["key"] = answer.key().into();
            entry["label"] = answer.label.clone().into();
            entry["html"] = html::blocks(&as_read(answer), decimals).into();
            entry["error"] = answer.unreadable.as_ref().map(|it| typed.fault(it)).into();
            entry["is_offered"] = is_offered(answer.quantity, given).into();
            entry
        };
        let offer = |step: Quantity| {
            json!({
                "key": step.to_string(),
                "title": show::title(step),
                "stage": heading(step.stage()),
                "needs": needs(step, given),
            })
        };
        let offered = Quantity::all(given.variables()).filter(|&step| is_offered(step, given));
        Ok(json!({
            "html": html::blocks(&statement(&problem), decimals),
            "offered": offered.map(offer).collect::<Value>(),
            "answers": sheet.answers.iter().map(stated).collect::<Value>(),
        }))
    }))
}

/// A step that only wants one more setting is offered, and says so.
fn is_offered(step: Quantity, given: &Given) -> bool {
    let exists = step.component().is_none_or(|k| k < given.variables());
    exists && !given.prints(step) && (lacks(given, step).is_none() || needs(step, given).is_some())
}

/// The field that must be filled in before the step can be judged.
fn needs(step: Quantity, given: &Given) -> Option<&'static str> {
    let has_results = !given.steps.is_empty();
    Some(match lacks(given, step)? {
        Needs::Rule => "given.threshold",
        Needs::New => "given.new",
        Needs::Direction => "given.direction",
        Needs::Means => "given.means",
        Needs::Spreads => "given.std_devs",
        Needs::Rows if has_results => "given.rows",
        Needs::Total | Needs::Shares if has_results => "given.trace",
        _ => return None,
    })
}

/// The problem as it was read.
fn statement(problem: &Problem) -> Vec<Block> {
    if problem.given.numbers().rows() == 0 {
        return blocks![text!("Read as:"), check::problem(&problem.given)];
    }
    let Some(study) = problem.study() else {
        let size = problem.given.variables();
        return blocks![
            text!("Read as a {size}×{size} matrix:", size = size),
            check::problem(&problem.given)
        ];
    };
    let (rows, variables) = (study.rows(), study.variables());
    blocks![
        text!(
            "Read as {observations} of {variables}:",
            observations = counted(rows, "observation"),
            variables = counted(variables, "variable")
        ),
        study.like_the_data(|i, j| study.datum(i, j))
    ]
}

/// The cells as they were understood, and what any arithmetic in them comes to.
fn as_read(answer: &Answer) -> Vec<Block> {
    let grid = &answer.grid;
    if answer.is_blank() {
        return Vec::new();
    }
    let laid_out = |show: &dyn Fn(&Option<Cell>) -> _| {
        if grid.rows() == 1 && grid.columns() <= LONGEST_LIST {
            return list(grid.cells().iter().map(show).collect_vec());
        }
        let columns = Shown::columns(grid.columns(), Detail::Fitting);
        Shown::rows(grid.rows(), Detail::Fitting).grid(&columns, |i, j| show(&grid[(i, j)]))
    };
    let value = |cell: &Option<Cell>| {
        cell.as_ref().map_or_else(|| as_written(cell), |cell| Number::computed(cell.value).into())
    };
    let written = laid_out(&as_written);
    let has_arithmetic =
        grid.cells().iter().flatten().any(|cell| cell.form == NumberForm::Expression);
    blocks![if has_arithmetic { written.nearly(laid_out(&value)) } else { written }]
}

pub fn judged(request: &Request, file: &[u8]) -> Result<Value> {
    let (typed, decimals) = (Typed::of(file)?, request.decimals()?);
    Ok(typed.reply(|sheet| {
        let page = |blocks: &[Block]| {
            html::blocks(&sheet.given.notation.applied_to(blocks.to_vec()), decimals)
        };
        let audit = Audit::of(sheet)?;
        let told = |finding: &Finding| {
            json!({
                "key": finding.key(),
                "verdict": finding.verdict.to_string(),
                "causes": finding.causes().collect_vec(),
                "carried_from": finding.carried_from,
                "is_attempted": finding.answer.is_attempted(),
                "is_read": finding.answer.unreadable.is_none(),
                "html": page(&hint(finding, &sheet.given)),
            })
        };
        let findings = check::without_repeated_conventions(&audit.findings);
        let is_asked = |finding: &&Finding| request.list("working").contains(&finding.key().into());
        let worked = |finding: &Finding| {
            let blocks = in_full(finding, &sheet.given, &audit, request.style());
            (finding.key(), page(&blocks).into())
        };
        Ok(json!({
            "outcome": page(&[outcome(&audit)]),
            "html": page(&[blocks![setting(&sheet.given, &audit)], progress::after_slips(&audit)].concat()),
            "findings": findings.iter().map(told).collect::<Value>(),
            "working": findings.iter().filter(is_asked).map(worked).collect::<Map<_, _>>(),
        }))
    }))
}

/// The verdict with no right number in it. Where no cause is known, the method is the hint.
fn hint(finding: &Finding, given: &Given) -> Vec<Block> {
    let mut blocks = vec![Audience::Student(Disclosure::Hint).report(finding)];
    if finding.verdict == Verdict::Slip && finding.causes.is_empty() {
        blocks.push(exercise::hint(finding.answer.quantity, given));
    }
    blocks
}

fn in_full(finding: &Finding, given: &Given, audit: &Audit, style: WorkingStyle) -> Vec<Block> {
    let verdict = Audience::Student(Disclosure::Full).report(finding);
    [verdict].into_iter().chain(right_working(finding, given, audit, style)).collect_vec()
}
