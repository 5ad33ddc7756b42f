//! The lesson on a table of the reader's own.

use super::handout::Handout;
use super::parts::Parts;
use super::topic::Topic;
use crate::document::{Block, Document, Step, Text, Tone, Words, blocks, text};
use crate::error::Result;
use crate::pca::diagnostics::Warning;
use crate::pca::tools::{Printout, Tool};
use crate::pca::{Route, stages};
use crate::words::{counted, listed_up_to, shortened, spelled};
use crate::working::plots;
use crate::working::problem::Problem;
use crate::working::steps::{comparison, components, variance, warnings};
use crate::working::study::Study;
use crate::working::typeset::{component, percent};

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
    pub comparison: Option<&'a [(Tool, Option<Printout>)]>,
}

pub fn explain(analysis: &Explained) -> Result<Document> {
    let (study, no_handout) = (analysis.study, Handout::default());
    let parts = Parts::about(Topic::new(analysis.problem, &no_handout));

    let mut lesson = parts.steps(&["data", "centre"])?;
    if study.pca.settings.standardises() {
        lesson.push(parts.step("standardise")?);
    }
    match study.pca.route {
        Route::Covariance => {
            lesson.push(parts.step("covariance")?);
            lesson.extend(parts.eigenpairs()?);
        }
        Route::Gram => lesson.extend(parts.steps(&["gram", "sweeps"])?),
    }
    let mut pictures = Vec::new();
    if study.variables() == 2 {
        pictures.extend([plots::principal_axes(study), plots::turntable(study)]);
    }
    pictures.extend(plots::scores(study).into_iter().chain(plots::biplot(study)));
    lesson.extend([
        parts.step("shares")?,
        variance::how_many(study, analysis.components),
        parts.step("weights")?,
        parts.step("projection")?.then(pictures),
        parts.step("rebuilding")?,
        warnings::step(analysis.warnings, study.table),
    ]);
    lesson.extend(
        analysis.comparison.map(|printouts| comparison::step(printouts, study.style.detail)),
    );
    lesson.push(write_up(study, analysis.problem.kept(), analysis.warnings.len()));

    let mut opening = what_was_read(study);
    opening.push(parts.conventions(Some(study.pca.settings))?);
    Ok(Document::new(format!("PCA of {}", analysis.file), opening, lesson))
}

fn what_was_read(study: &Study) -> Vec<Block> {
    let table = study.table;
    let names = table.columns.iter().map(|name| shortened(name, 30));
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
        blocks.push(Block::List(others.iter().map(Text::from).collect()));
    }
    blocks.extend(account.notes.iter().map(|note| Block::Verdict(Tone::Caution, note.into())));
    blocks
}

fn write_up(study: &Study, kept: usize, warnings: usize) -> Step {
    let (shares, preparation) = (
        study.shares(),
        if study.pca.settings.standardises() { "standardised" } else { "centred but not scaled" },
    );
    let each = (0..kept.min(4)).map(|k| {
        text!("{component} {share}", component = component(k), share = percent(shares[k]))
    });
    let error = study.mse(kept);
    let mut points = vec![
        text!(
            "The analysis used {rows} and {variables}, {preparation}, with divisor {divisor}.",
            rows = counted(study.rows(), "row"),
            variables = counted(study.variables(), "variable"),
            preparation,
            divisor = Words::symbols(study.pca.settings.divisor.to_string())
        ),
        text!(
            "Keeping {components} of {all} retains {share} of the variance ({each}{more}), and \
             leaves an MSE of {error}.",
            components = spelled(kept, "component"),
            all = study.variables(),
            share = percent(stages::cumulative(&shares)[kept - 1]),
            each = Text::joined(each, ", "),
            more = if kept > 4 { ", …" } else { "" },
            error
        ),
        components::reading(study, 0),
    ];
    points.splice(1..1, study.table.account.left_out().iter().map(Text::from));
    points.extend((warnings > 0).then(|| {
        text!(
            "Mention the {} above, or deal with the cause and run again.",
            if warnings == 1 { "warning" } else { "warnings" }
        )
    }));
    Step::new("For your write-up", vec![Block::List(points)])
}
