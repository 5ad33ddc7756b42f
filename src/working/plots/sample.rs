//! Which rows a picture shows.

use crate::lists::CollectVec;
use crate::words::grouped;
use crate::working::study::Study;

/// More points than this add weight to a page and nothing to the picture.
pub const MOST_POINTS: usize = 1500;
/// Up to this many rows are all named.
pub const MOST_LABELS: usize = 16;

/// The rows to plot: all of them, or a seeded sample with one from each stretch of the table.
pub fn sample(study: &Study, most: usize) -> Vec<usize> {
    let (rows, mut random) = (study.rows(), fastrand::Rng::with_seed(1));
    let count = rows.min(most);
    (0..count)
        .map(|k| random.u64((k * rows / count) as u64..((k + 1) * rows / count) as u64) as usize)
        .collect_vec()
}

pub fn titled(title: &str, plotted: usize, study: &Study) -> String {
    if plotted < study.rows() {
        format!("{title} (sampled: {} of {} rows)", grouped(plotted), grouped(study.rows()))
    } else {
        title.to_string()
    }
}
