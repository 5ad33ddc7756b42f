//! How the variance is shared out, and how many components to keep.

use crate::document::math::{sum, word};
use crate::document::{Block, Entry, Math, Step, Table, Text, blocks, entries, text};
use crate::linalg::vector;
use crate::pca::retention::{self, ENOUGH};
use crate::pca::stages;
use crate::words::{counted, spelled};
use crate::working::notation::{Shown, component, fraction, indexed, percent, with_decimal};
use crate::working::study::Study;
use crate::working::{Detail, plots};

/// The variance table stops here, unless everything was asked for.
pub const MOST_LISTED: usize = 12;

pub fn why_shares() -> Text {
    text!(
        "Each eigenvector is a principal component (PC), and its eigenvalue is the variance of \
         the data along it. The eigenvalues add up to the total variance, so each one's part of \
         the sum is the share that it explains."
    )
}

pub fn shares(study: &Study) -> Step {
    Step::new("Shares of variance", blocks![why_shares(), first_share(study)])
        .then(table(study))
        .then(plots::scree(study))
}

pub fn first_share(study: &Study) -> Block {
    let (values, spectrum) = (&study.eigenvalues, study.spectrum());
    let shown = Shown::columns(values.len(), study.manner.detail);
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
        study.shares()[0],
    )
    .into()
}

/// How many components a table of them lists.
pub fn listed(study: &Study) -> usize {
    let all = study.pca.eigen.vectors.rows();
    if study.manner.detail == Detail::Full { all } else { all.min(MOST_LISTED) }
}

fn table(study: &Study) -> Vec<Block> {
    let (shares, count) = (study.shares(), listed(study));
    let cumulative = stages::cumulative(&shares);
    let row = |k: usize| {
        entries![
            component(k),
            study.eigenvalues[k],
            percent(shares[k]),
            percent(cumulative[k]),
            Entry::Bar(shares[k])
        ]
    };
    let table = Table::new(["", "Eigenvalue", "Share", "Cumulative", ""], (0..count).map(row));
    let rest = (count < shares.len()).then(|| {
        text!(
            "Not listed: {}, with {} of the variance in all.",
            counted(shares.len() - count, "more component"),
            percent(vector::sum(&shares[count..]))
        )
    });
    [table.into()].into_iter().chain(rest.map(Block::from)).collect()
}

/// `chosen` is the number that the reader asked for, if they did.
pub fn how_many(study: &Study, chosen: Option<usize>) -> Step {
    let by_share = retention::by_share(study.pca);
    let (kaiser, parallel) =
        (retention::by_kaiser(study.pca), retention::by_parallel_analysis(study.pca));
    let count = |kept: Option<usize>| kept.map_or(Entry::from("–"), Entry::from);
    let kaiser_reason = match kaiser {
        Some(_) => text!("Those that hold more variance than one standardised column does."),
        None => text!("It applies only to standardised data."),
    };
    let parallel_reason = match &parallel {
        Some(run) => {
            let bar = text!(
                "Those that beat 95% of {} seeded tables of unrelated noise with the same size \
                 and spreads.",
                run.trials
            );
            let miss = run.noise.get(run.kept).map(|&noise| {
                text!(
                    "{} has {}, and noise reaches {}.",
                    component(run.kept),
                    percent(study.shares()[run.kept]),
                    percent(noise)
                )
            });
            Text::joined([bar].into_iter().chain(miss), " ")
        }
        None => text!("Skipped: the table is too large to simulate quickly."),
    };
    let parallel = parallel.map(|run| run.kept);
    let rules = [
        entries![
            "Cumulative share",
            by_share,
            text!("The fewest that reach {} of the variance.", percent(ENOUGH))
        ],
        entries!["Kaiser's rule", count(kaiser), kaiser_reason],
        entries!["Parallel analysis", count(parallel), parallel_reason],
    ];

    let others: Vec<usize> = kaiser.into_iter().chain(parallel).collect();
    let verdict = match others.iter().all(|&other| other == by_share) {
        _ if others.is_empty() => text!("Only one rule applies here."),
        true => text!("The rules agree."),
        false => text!(
            "The rules disagree, as they often do, so say in a write-up which one you followed."
        ),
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
}
