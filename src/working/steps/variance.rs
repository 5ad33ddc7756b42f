//! How the variance is shared out, and how many components to keep.

use super::code;
use crate::document::math::{sum, word};
use crate::document::{Block, Entry, Math, Step, Table, Text, blocks, entries, text};
use crate::linalg::vector;
use crate::lists::CollectVec;
use crate::pca::retention::{self, ENOUGH};
use crate::pca::stages;
use crate::words::{counted, spelled};
use crate::working::spectrum::Spectrum;
use crate::working::study::Study;
use crate::working::typeset::{Shown, component, fraction, indexed, percent, with_decimal};

/// `values` are the spectrum's eigenvalues, with any zeros that a Gram matrix leaves out.
pub fn share_of_first(values: &[f64], spectrum: &Spectrum) -> Block {
    let shown = Shown::columns(values.len(), spectrum.style.detail);
    let exact = spectrum
        .exact
        .as_ref()
        .zip(spectrum.rational_eigenvalue(0))
        .map(|(matrix, value)| fraction(value / matrix.trace()));
    let formula =
        word("share of PC1").equals(indexed("λ", 0) / sum(shown.each(|k| indexed("λ", k))));
    with_decimal(
        formula.equals(Math::from(values[0]) / vector::sum(values)),
        exact,
        stages::shares(values)[0],
    )
    .into()
}

/// The first `count` eigenvalues, with their shares and the running total of those.
pub fn table(values: &[f64], shares: &[f64], count: usize) -> Vec<Block> {
    let cumulative = stages::cumulative(shares);
    let row = |k: usize| {
        entries![
            component(k),
            values[k],
            percent(shares[k]),
            percent(cumulative[k]),
            Entry::Bar(shares[k])
        ]
    };
    let table = Table::new(["", "Eigenvalue", "Share", "Cumulative", ""], (0..count).map(row));
    let rest = (count < shares.len()).then(|| {
        text!(
            "Not listed: {components}, with {share} of the variance in all.",
            components = counted(shares.len() - count, "more component"),
            share = percent(vector::sum(&shares[count..]))
        )
    });
    [table.into()].into_iter().chain(rest.map(Block::from)).collect_vec()
}

/// How many a rule keeps, if it applies, and why.
type Ruling = (Option<usize>, Text);

fn kaiser(study: &Study) -> Ruling {
    match retention::by_kaiser(study.pca) {
        None => (None, text!("It applies only to standardised data.")),
        kept => (kept, text!("Those that hold more variance than one standardised column does.")),
    }
}

fn parallel(study: &Study) -> Ruling {
    if !study.pca.settings.standardises() {
        let reason = text!(
            "It needs standardised data: unscaled, even unrelated columns give a large first \
             component if one of them has a wide spread."
        );
        return (None, reason);
    }
    let Some(run) = retention::by_parallel_analysis(study.pca) else {
        return (None, text!("Skipped: the table is too large to simulate quickly."));
    };
    let bar = text!(
        "Those that beat 95% of {} seeded tables of unrelated noise of the same size.",
        run.trials
    );
    let miss = run.noise.get(run.kept).map(|&noise| {
        text!(
            "{component} has {share}, and noise reaches {noise}.",
            component = component(run.kept),
            share = percent(study.shares()[run.kept]),
            noise = percent(noise)
        )
    });
    (Some(run.kept), Text::joined([bar].into_iter().chain(miss), " "))
}

/// `chosen` is the number that the reader asked for, if they did.
pub fn how_many(study: &Study, chosen: Option<usize>) -> Step {
    let by_share = retention::by_share(study.pca);
    let ((kaiser, kaiser_reason), (parallel, parallel_reason)) = (kaiser(study), parallel(study));
    let count = |kept: Option<usize>| kept.map_or(Entry::from("–"), Entry::from);
    let share_reason = text!("The fewest that reach {} of the variance.", percent(ENOUGH));
    let rules = [
        entries!["Cumulative share", by_share, share_reason],
        entries!["Kaiser's rule", count(kaiser), kaiser_reason],
        entries!["Parallel analysis", count(parallel), parallel_reason],
    ];

    let others: Vec<usize> = kaiser.into_iter().chain(parallel).collect_vec();
    let verdict = if others.is_empty() {
        text!("Only one rule applies here; `--standardise` brings in the others.")
    } else if others.iter().all(|&other| other == by_share) {
        text!("The rules agree.")
    } else {
        text!("The rules disagree, as they often do, so say in a write-up which one you followed.")
    };
    let decision = match chosen {
        Some(kept) => text!("What follows keeps {}, as asked.", spelled(kept, "component")),
        None => text!(
            "What follows keeps {}, by cumulative share; `--components` chooses another number.",
            spelled(by_share, "component")
        ),
    };
    let why = text!(
        "Dropping the smaller components simplifies the data at the cost of their variance. No \
         rule for where to stop is right for every purpose, so compare three."
    );
    Step::new(
        "How many to keep",
        blocks![
            why,
            Table::new(["Rule", "Keep", "Why"], rules),
            Text::joined([verdict, decision], " ")
        ],
    )
    .then(code::enough(ENOUGH, by_share, study.style))
}
