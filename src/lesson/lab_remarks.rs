//! The lab's two closing remarks, put to the test.

use std::f64::consts::PI;

use super::lab::PRICE;
use super::{fit, remark};
use crate::document::{Block, Step, Table, blocks, entries, text};
use crate::error::Result;
use crate::input::table;
use crate::linalg::Matrix;
use crate::linalg::vector::sum;
use crate::pca::{Divisor, Scaling, Settings};
use crate::working::notation::{percent, weight};
use crate::working::study::Study;
use crate::working::{Manner, plots};

pub fn without_scaling(study: &Study) -> Result<Step> {
    let raw = fit(study.table, Settings::default())?;
    let share = |j: usize| raw.variances[j] / sum(&raw.variances);
    let row = |j: usize| {
        entries![
            study.name(j),
            percent(share(j)),
            weight(raw.eigen.vector(0)[j]),
            weight(study.pca.eigen.vector(0)[j])
        ]
    };
    let table = Table::new(
        ["", "Share of raw variance", "PC1 unscaled", "PC1 standardised"],
        (0..study.variables()).map(row),
    );
    let outcome = text!(
        "Unscaled, Price alone holds {} of the variance, and PC1 holds {}. That looks like superb \
         compression, but it only says that prices are big numbers.",
        percent(share(PRICE)),
        percent(raw.explained()[0])
    );
    let lead = text!(
        "The lab ends with two remarks. The first is that PCA needs standardised data, so run the \
         same table without scaling."
    );
    Ok(Step::new("What if we do not scale?", blocks![lead, table, outcome, shared_units()?]))
}

/// Two gauges in one unit: one sees a signal, and the other only a faint wobble.
fn shared_units() -> Result<Block> {
    let gauges = table::Table::of(Matrix::from_fn(12, 2, |i, j| {
        if j == 0 { i as f64 } else { 0.1 * [1.0, -1.0, -1.0, 1.0][i % 4] }
    }));
    let scaled = Settings::new(Scaling::Standardise(Divisor::NMinusOne), Divisor::NMinusOne);
    let caveat = text!(
        "Scaling is right for this table, whose columns have different units. When columns share \
         a unit, it can inflate noise. Take one gauge that climbs from 0 to 11 and another that \
         only wobbles by 0.1: the wobble has {} of the variance, and after standardising it has \
         {}.",
        percent(fit(&gauges, Settings::default())?.explained()[1]),
        percent(fit(&gauges, scaled)?.explained()[1])
    );
    Ok(remark("\"always standardise\" goes too far", blocks![caveat]))
}

pub fn curved_data() -> Result<Step> {
    const POINTS: usize = 19;
    let on_arc = |i: usize, j: usize| {
        let (sin, cos) = (PI * (1.5 * i as f64 / (POINTS - 1) as f64 - 0.25)).sin_cos();
        [cos, sin][j]
    };
    let arc = table::Table::of(Matrix::from_fn(POINTS, 2, on_arc));
    let pca = fit(&arc, Settings::default())?;
    let study = Study::new(&arc, &pca, Manner::default());
    let lead = text!(
        "The second remark is that PCA sees only straight lines. Here are {} points on three \
         quarters of a circle. One number, the angle, would place each of them exactly.",
        POINTS
    );
    let outcome = text!(
        "Yet the best straight line keeps only {} of the variance, and points from opposite sides \
         of the curve get the same score. Methods such as kernel PCA and UMAP exist for data like \
         this.",
        percent(pca.explained()[0])
    );
    Ok(Step::new(
        "What if the data is curved?",
        blocks![lead, plots::principal_axes(&study), outcome],
    ))
}
