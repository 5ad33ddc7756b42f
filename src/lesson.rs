//! Lessons. Each is a text in `lessons/`, whose slots are filled by computing. So no result is typed
//! into its prose, and every slip that it shows is one that the audit found.

pub mod eigenproblem;
pub mod explain;
mod fact;
mod facts;
mod handout;
mod parts;
mod python;
mod script;
mod topic;
mod worksheet;

use std::collections::BTreeMap;

use crate::document::markup::{self, Fence};
use crate::document::{Document, Step};
use crate::error::{Error, Result};
use crate::input::worksheet::Variant;
use crate::input::{Given, Worksheet};
use crate::linalg::jacobi;
use crate::lists::CollectVec;
use crate::report::Results;
use crate::words::{did_you_mean, listed, quoted};
use crate::working::problem::Problem;
use crate::working::{Arithmetic, WorkingStyle};
pub use handout::Commentary;
use handout::Handout;
use script::Script;
use topic::Topic;
pub use worksheet::of_worksheet;

const MENUS: &str = include_str!("../lessons/parts/menus.md");
/// Besides the one in the lesson's worksheet.
const MOST_PROBLEMS: usize = 20;

pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
    pub worksheet: &'static str,
}

macro_rules! built_in {
    ($($name:literal),*) => {
        &[$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../lessons/", $name, ".md")),
            worksheet: include_str!(concat!("../lessons/", $name, ".toml")),
        }),*]
    };
}

/// In reading order.
pub const LESSONS: &[BuiltIn] =
    built_in!("why", "2x2", "eigen", "3x3", "lab", "reading", "jacobi", "svd");

impl BuiltIn {
    pub fn named(name: &str) -> Result<&'static Self> {
        let wanted = name.replace('×', "x");
        if let Some(lesson) = LESSONS.iter().find(|it| it.name.eq_ignore_ascii_case(&wanted)) {
            return Ok(lesson);
        }
        let names: Vec<&str> = LESSONS.iter().map(|lesson| lesson.name).collect_vec();
        Err(Error::new(
            format!("there is no lesson {}", quoted(name)),
            format!("{} The lessons are {}.", did_you_mean(name, &names), listed(&names)),
        ))
    }

    /// What the list of lessons says of it.
    pub fn summary(&self) -> &'static str {
        let entry = MENUS.rsplit_once(&format!("lesson {}`: ", self.name));
        entry.and_then(|(_, rest)| rest.lines().next()).unwrap_or_default()
    }
}

/// The lesson that a text makes of a worksheet. A text with no slots needs none.
pub fn of_text(
    text: &str,
    sheet: Option<&Worksheet>,
    asked: WorkingStyle,
    commentary: Commentary,
) -> Result<Document> {
    let given = sheet.map(|sheet| &sheet.given);
    let mut variants = variants(text, given)?;
    let main = variants.remove("");
    let style = main.as_ref().map_or(asked, |main| style_of(main, asked));

    let mut problems = BTreeMap::new();
    if let Some(given) = main.as_ref().map(|main| &main.given).or(given) {
        problems.insert(String::new(), Ok(Problem::new(given, style)?));
    }
    for (name, variant) in variants {
        problems.insert(name, solved(variant, style));
    }
    let (handout, no_handout) = (Handout::new(sheet, commentary), Handout::default());
    let main = problems.get("").and_then(|main| main.as_ref().ok());
    let mut script = Script::new(style);
    for (name, problem) in &problems {
        let handout = if name.is_empty() { &handout } else { &no_handout };
        let topic = problem.as_ref().map_err(Error::clone).map(|problem| Topic {
            main: main.unwrap_or(problem),
            asked: asked.arithmetic,
            ..Topic::new(problem, handout)
        });
        script.add(name, topic);
    }
    let document = script.document(text)?;
    if document.title.is_empty() {
        let remedy = "Start it with a line such as: # My lecture";
        return Err(Error::new("the lesson has no title", remedy).on_line(1));
    }
    Ok(given.map(|given| &given.notation).cloned().unwrap_or_default().applied_to(document))
}

/// The problems that a text states between fences, by name. One with no name changes its own.
fn variants(text: &str, given: Option<&Given>) -> Result<BTreeMap<String, Variant>> {
    let mut variants = BTreeMap::new();
    for Fence { label, text, line } in markup::fences(text) {
        let Some(name) = script::problem_named(&label) else { continue };
        if variants.len() == MOST_PROBLEMS {
            let cause =
                format!("a lesson may state {MOST_PROBLEMS} problems, and this is one more");
            return Err(Error::new(cause, "Split the lesson in two.").on_line(line));
        }
        // With blank lines in front, its faults have the lesson's line numbers.
        let variant = Variant::parse(&("\n".repeat(line) + &text), given, line)?;
        if variants.insert(name.to_string(), variant).is_some() {
            let cause = format!("two problems are named {}", quoted(name));
            return Err(Error::new(cause, "Rename one, as in ```toml other").on_line(line));
        }
    }
    Ok(variants)
}

fn style_of(variant: &Variant, style: WorkingStyle) -> WorkingStyle {
    let arithmetic = match variant.is_exact {
        Some(true) => Arithmetic::Exact,
        Some(false) => Arithmetic::Decimal,
        None => style.arithmetic,
    };
    WorkingStyle { arithmetic, ..style }
}

fn solved(variant: Variant, style: WorkingStyle) -> Result<Problem> {
    let style = style_of(&variant, style);
    let problem = Problem::new(&variant.given, style)?;
    if !variant.is_any_matrix || variant.given.matrix().is_none() {
        return Ok(problem);
    }
    let solver = jacobi(variant.given.numbers());
    Ok(Problem::of_any_matrix(variant.given, solver, style))
}

/// The numbers of a lesson on this worksheet, with the findings on its handout.
pub fn results(sheet: &Worksheet, commentary: Commentary) -> Result<Results> {
    match Handout::new(Some(sheet), commentary).audit() {
        Some(audit) => Ok(Results::of_worksheet(sheet, audit)),
        None => results_of(&sheet.given),
    }
}

pub fn results_of(given: &Given) -> Result<Results> {
    let problem = Problem::new(given, WorkingStyle::default())?;
    Ok(match problem.study() {
        Some(study) => Results::of_table(study.table, study.pca, &[]),
        None => Results::of_problem(given, &problem.eigen()),
    })
}

pub fn contents() -> Result<Document> {
    menu("contents")
}

pub fn welcome() -> Result<Document> {
    menu("welcome")
}

fn menu(name: &str) -> Result<Document> {
    let Step { title, blocks, .. } =
        parts::section(MENUS, name, &Script::new(WorkingStyle::default()))?;
    Ok(Document::new(title.to_string(), blocks, []))
}

#[cfg(test)]
mod tests;
