//! The lesson on a table of the reader's own.

use super::handout::Handout;
use super::parts::Parts;
use super::topic::Topic;
use crate::document::{Block, Document, Step, Text, Tone, blocks, text};
use crate::error::Result;
use crate::lists::CollectVec;
use crate::pca::Route;
use crate::pca::diagnostics::Warning;
use crate::pca::tools::{Printout, Tool};
use crate::words::{counted, listed_up_to, shortened};
use crate::working::plots::FigureKind::{Biplot, Circle, Scores};
use crate::working::plots::{self, ComponentPair};
use crate::working::problem::Problem;
use crate::working::steps::{comparison, components, variance, warnings, write_up};
use crate::working::study::Study;
use crate::working::typeset::LONGEST_NAME;

/// The opening names this many of the columns that were used.
const MOST_NAMED: usize = 40;

/// A finished analysis, to be explained.
pub struct Explained<'a> {
    pub file: &'a str,
    pub problem: &'a Problem,
    pub study: &'a Study<'a>,
    pub warnings: &'a [Warning],
    /// How many components the reader asked to keep.
    pub components: Option<usize>,
    pub axes: ComponentPair,
    pub shows_sweeps: bool,
    /// Whether to leave the working out.
    pub is_brief: bool,
    pub comparison: Option<&'a [(Tool, Option<Printout>)]>,
}

pub fn explain(analysis: &Explained) -> Result<Document> {
    let (study, no_handout) = (analysis.study, Handout::default());
    let parts = Parts::about(Topic::new(analysis.problem, &no_handout));

    let is_by_share = analysis.components.is_none();
    let mut findings = write_up::findings(study, analysis.problem.kept(), is_by_share);
    if !analysis.warnings.is_empty() {
        findings.push(text!(
            "The next step has a warning. Mention it, or deal with its cause and run again."
        ));
    }
    let mut lesson = vec![
        Step::new("Findings, for your write-up", vec![Block::List(findings)]),
        warnings::step(analysis.warnings, study.table),
    ];
    let figures = figures(study, analysis.axes, &parts)?;
    if analysis.is_brief {
        lesson.push(variance::how_many(study, analysis.components).then(plots::scree(study)));
        lesson.extend(figures);
    } else {
        lesson.extend(figures.into_iter().chain(working(analysis, &parts)?));
    }
    let mut opening = what_was_read(study);
    opening.push(parts.conventions(Some(study.pca.settings))?);
    Ok(Document::new(format!("PCA of {}", analysis.file), opening, lesson))
}

fn working(analysis: &Explained, parts: &Parts) -> Result<Vec<Step>> {
    let study = analysis.study;
    let mut lesson = parts.steps(&["data", "centre"])?;
    if study.pca.settings.standardises() {
        lesson.push(parts.step("standardise")?);
    }
    match study.pca.route {
        Route::Covariance => {
            lesson.push(parts.step("covariance")?);
            lesson.extend(parts.eigenpairs(analysis.shows_sweeps)?);
        }
        Route::Gram if analysis.shows_sweeps => lesson.extend(parts.steps(&["gram", "sweeps"])?),
        Route::Gram => lesson.extend(parts.steps(&["gram", "solved"])?),
    }
    let mut pictures = Vec::new();
    if study.variables() == 2 {
        pictures.extend([plots::principal_axes(study), plots::turntable(study)]);
    }
    lesson.extend([
        parts.step("shares")?,
        variance::how_many(study, analysis.components),
        parts.step("weights")?.then(components::supplementary(study, analysis.problem.kept())),
        parts.step("projection")?.then(pictures),
        parts.step("rebuilding")?,
    ]);
    lesson.extend(
        analysis.comparison.map(|printouts| comparison::step(printouts, study.style.detail)),
    );
    lesson.push(parts.step("report")?);
    Ok(lesson)
}

/// A table with one component has no pair to plot.
fn figures(study: &Study, axes: ComponentPair, parts: &Parts) -> Result<Option<Step>> {
    let Some(named_rows) = plots::named_rows(study, axes) else { return Ok(None) };
    let mut step = Step::new("Figures", Vec::new());
    for (part, kind) in [("scores", Scores), ("biplot", Biplot), ("circle", Circle)] {
        step = step.then(parts.step(&format!("{part}_figure"))?.blocks).then(kind.of(study, axes));
        if kind == Scores {
            step = step.then([named_rows.clone()]);
        }
    }
    Ok(Some(step))
}

fn what_was_read(study: &Study) -> Vec<Block> {
    let table = study.table;
    let names = table.columns.iter().map(|name| shortened(name, LONGEST_NAME));
    let size = text!(
        "Read {rows} and {columns}: {names}. The table is {layout}.",
        rows = counted(study.rows(), "row"),
        columns = counted(study.variables(), "column"),
        names = listed_up_to(MOST_NAMED, names),
        layout = &table.account.layout
    );
    let mut blocks = blocks![size];
    let account = &table.account;
    let mut others = [account.roles(|_| true), account.rows_left_out.clone()].concat();
    if table.groups.is_none() && account.asides.iter().any(|aside| aside.could_group) {
        others.push("To mark classes in the plots, name their column with --group.".into());
    }
    if !others.is_empty() {
        blocks.push(Block::List(others.iter().map(Text::from).collect_vec()));
    }
    blocks.extend(account.notes.iter().map(|note| Block::Verdict(Tone::Caution, note.into())));
    blocks
}
