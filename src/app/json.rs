//! Results as JSON: one object on one line. Keys may be added, but never renamed or removed.

use serde_json::{Value, json};

use crate::audit::Finding;
use crate::document::{Question, Text, linear};
use crate::input::table::Aside;
use crate::lists::CollectVec;
use crate::pca::tools::{Printout, Tool};
use crate::render;
use crate::report::Results;
use crate::words::letter;

const VERSION: u32 = 1;

pub fn results(results: &Results) -> Value {
    let notes: Vec<String> = results.notes.iter().map(plain).collect_vec();
    json!({
        "rows": results.rows,
        "columns": results.columns,
        "other_columns": results.asides.iter().map(aside).collect_vec(),
        "divisor": results.settings.map(|settings| settings.divisor.key()),
        "standardised": results.settings.map(|settings| settings.standardises()),
        "eigenvalues": results.eigen.values,
        "eigenvectors": results.eigen.vectors.each_row().collect_vec(),
        "explained": results.explained,
        "notes": notes,
        "findings": results.findings.iter().map(finding).collect_vec(),
    })
}

fn aside(aside: &Aside) -> Value {
    let position = aside.position.map(|position| position + 1);
    json!({ "name": aside.name, "position": position, "role": aside.role.key() })
}

fn plain(text: &Text) -> String {
    linear::plain(text, render::RenderOptions::default().decimals)
}

fn finding(finding: &Finding) -> Value {
    json!({
        "quantity": finding.quantity(),
        "label": finding.label(),
        "verdict": finding.verdict().to_string(),
        "causes": finding.causes().collect_vec(),
        "carried_from": finding.carried_from().collect_vec(),
        "reason": finding.reason(),
    })
}

pub fn question(question: &Question) -> Value {
    let text = |blocks| render::terminal::render_blocks(blocks, &render::RenderOptions::default());
    json!({
        "prompt": text(&question.prompt),
        "options": question.options.iter().map(|option| plain(&option.label)).collect_vec(),
        "right": question.right_option().map(|place| letter(place).to_string()),
        "answer": text(&question.answer),
    })
}

pub fn printout((tool, printout): &(Tool, Option<Printout>)) -> Value {
    json!({
        "tool": tool.name(),
        "first_eigenvalue": printout.as_ref().map(|printout| printout.first_eigenvalue),
        "values": printout.as_ref().map(|printout| &printout.values),
        "first_vector": printout.as_ref().map(|printout| &printout.first_vector),
        "sign_fixed": printout.as_ref().map(|printout| printout.is_sign_fixed),
    })
}

pub fn line(mut object: Value) -> String {
    object["version"] = VERSION.into();
    format!("{object}\n")
}
