//! The lesson on a table of the reader's own.

use crate::document::{Block, Document, Step, Text, Tone, blocks, text};
use crate::input::table::Dataset;
use crate::pca::diagnostics::Warning;
use crate::pca::tools::{Printout, Tool};
use crate::pca::{Pca, Route, Scaling, retention, stages};
use crate::words::{counted, listed_up_to, shortened, spelled};
use crate::working::steps::{
    self, code, comparison, components, covariance, data, projection, variance, warnings,
};
use crate::working::study::Study;
use crate::working::typeset::{component, percent};
use crate::working::{WorkingStyle, plots};

/// The opening names this many of the columns that were used.
const MOST_NAMED: usize = 40;

/// A finished analysis, to be explained.
pub struct Explained<'a> {
    pub file: &'a str,
    pub table: &'a Dataset,
    pub pca: &'a Pca,
    pub warnings: &'a [Warning],
    /// How many components the reader asked to keep.
    pub components: Option<usize>,
    pub comparison: Option<&'a [(Tool, Option<Printout>)]>,
}

pub fn explain(analysis: &Explained, style: WorkingStyle) -> Document {
    let study = &Study::new(analysis.table, analysis.pca, style);
    let kept = analysis.components.unwrap_or_else(|| retention::by_share(study.pca));

    let points = (study.variables() == 2).then(|| plots::data(study));
    let mut lesson = vec![data::table(study).then(points), data::centre(study)];
    if let Scaling::Standardise(divisor) = study.pca.settings.scaling {
        lesson.push(data::standardise(study, divisor));
    }
    match study.pca.route {
        Route::Covariance => {
            lesson.push(covariance::covariance(study));
            lesson.extend(steps::eigenpairs(&study.spectrum()));
        }
        Route::Gram => lesson.extend([
            covariance::gram(study),
            steps::solver::by_sweeps(&study.spectrum()).then(code::from_gram(study)),
        ]),
    }
    let pictures = match study.variables() {
        2 => vec![plots::principal_axes(study), plots::turntable(study)],
        _ => Vec::new(),
    };
    let projected = kept.max(study.rank().min(2));
    lesson.extend([
        variance::shares(study),
        variance::how_many(study, analysis.components),
        components::weights(study, kept),
        projection::scores(study, projected)
            .then(pictures)
            .then(plots::scores(study))
            .then(plots::biplot(study)),
        projection::reconstruction(study, kept),
        warnings::step(analysis.warnings, study.table),
    ]);
    lesson.extend(analysis.comparison.map(|printouts| comparison::step(printouts, style.detail)));
    lesson.push(write_up(study, kept, analysis.warnings.len()));
    Document::new(format!("PCA of {}", analysis.file), what_was_read(study), lesson)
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
    let conventions = [steps::conventions(Some(study.pca.settings)), steps::rounding_notice()];
    blocks.push(Text::joined(conventions, " ").into());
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
            divisor = study.pca.settings.divisor.to_string()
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
