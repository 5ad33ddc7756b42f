//! The lesson on a table of the reader's own.

use crate::document::{Block, Document, Step, Text, Tone, blocks, text};
use crate::input::table::{Table, Texts};
use crate::pca::diagnostics::Warning;
use crate::pca::tools::{Printout, Tool};
use crate::pca::{Pca, Route, Scaling, retention, stages};
use crate::words::{counted, listed, quoted, shortened, spelled};
use crate::working::notation::{component, percent};
use crate::working::steps::{
    self, code, comparison, components, covariance, data, projection, variance, warnings,
};
use crate::working::study::Study;
use crate::working::{Manner, plots};

/// A finished analysis, to be explained.
pub struct Analysis<'a> {
    pub file: &'a str,
    pub table: &'a Table,
    pub pca: &'a Pca,
    pub warnings: &'a [Warning],
    /// How many components the reader asked to keep.
    pub components: Option<usize>,
    pub comparison: Option<&'a [(Tool, Option<Printout>)]>,
}

pub fn explain(analysis: &Analysis, manner: Manner) -> Document {
    let study = &Study::new(analysis.table, analysis.pca, manner);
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
    lesson.extend(analysis.comparison.map(|printouts| comparison::step(printouts, manner.detail)));
    lesson.push(write_up(study, kept, analysis.warnings.len()));
    Document::new(format!("PCA of {}", analysis.file), what_was_read(study), lesson)
}

fn what_was_read(study: &Study) -> Vec<Block> {
    let table = study.table;
    let size = text!(
        "Read {rows} and used {columns}: {names}.",
        rows = counted(study.rows(), "row"),
        columns = counted(study.variables(), "column"),
        names = listed(table.columns.iter().map(|name| shortened(name, 30)))
    );
    let named = |role: &str, column: &Option<Texts>| {
        let source = |name: &str| {
            if name.is_empty() { "a column with no heading".into() } else { quoted(name) }
        };
        column
            .as_ref()
            .map_or(String::new(), |column| format!(" {role} come from {}.", source(&column.name)))
    };
    let layout = text!(
        "The table is {layout}.{labels}{groups}",
        layout = &table.layout,
        labels = named("Row labels", &table.labels),
        groups = named("Groups", &table.groups)
    );
    let notes = table.notes.iter().map(|note| Block::Verdict(Tone::Caution, note.into()));
    let conventions =
        Text::joined([steps::conventions(Some(study.pca.settings)), steps::rounding_notice()], " ");
    blocks![Text::joined([size, layout], " ")]
        .into_iter()
        .chain(notes)
        .chain([conventions.into()])
        .collect()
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
    points.extend((warnings > 0).then(|| {
        text!(
            "Mention the {} above, or deal with the cause and run again.",
            if warnings == 1 { "warning" } else { "warnings" }
        )
    }));
    Step::new("For your write-up", vec![Block::List(points)])
}
