//! Two pieces of usual advice, put to the test.

use std::f64::consts::PI;

use super::products::PRICE;
use crate::document::{Step, Table, blocks, entries, text};
use crate::error::Result;
use crate::input::table;
use crate::lesson::handout::Handout;
use crate::linalg::Matrix;
use crate::linalg::vector::sum;
use crate::pca::{Divisor, Origin, Scaling, Settings};
use crate::working::numpy::CodeCell;
use crate::working::problem::Analysis;
use crate::working::study::Study;
use crate::working::typeset::{percent, weight};
use crate::working::{WorkingStyle, plots};

pub fn without_scaling(handout: &Handout, study: &Study) -> Result<Step> {
    let raw = Analysis::plain(study.table.data.clone())?.pca;
    let share = |j: usize| raw.variances[j] / sum(&raw.variances);
    let row = |j: usize| {
        let [unscaled, scaled] = [&raw, study.pca].map(|pca| weight(pca.eigen.vector(0)[j]));
        entries![study.name(j), percent(share(j)), unscaled, scaled]
    };
    let table = Table::new(
        ["", "Share of raw variance", "u₁ unscaled", "u₁ standardised"],
        (0..study.variables()).map(row),
    );
    let aim = text!("Did standardising matter? Run the same table again, centred but not scaled:");
    let outcome = text!(
        "Price alone now holds {price_share} of the variance, and PC1 holds {first_share}. That \
         looks like superb compression, but it says little more than that prices are big numbers.",
        price_share = percent(share(PRICE)),
        first_share = percent(raw.explained()[0])
    );
    let code = ["raw = np.linalg.eigvalsh(np.cov(X.T))", "share = raw[-1] / raw.sum()"];

    let gauges = Matrix::from_fn(12, 2, |i, j| [i as f64, 0.1 * [1.0, -1.0, -1.0, 1.0][i % 4]][j]);
    let scaled = Settings::new(Scaling::Standardise(Divisor::NMinusOne), Divisor::NMinusOne);
    let caveat = text!(
        "Scaling is right here, because the columns have different units. When they share a unit, \
         it can inflate noise. If one gauge reads 0, 1, …, 11 and another only wobbles between \
         −0.1 and 0.1, the wobble has {unscaled} of the variance. After standardising, it has \
         {scaled}.",
        unscaled = percent(Analysis::plain(gauges.clone())?.pca.explained()[1]),
        scaled = percent(
            Analysis::new(table::Dataset::of(gauges), scaled, Origin::Means)?.pca.explained()[1]
        )
    );
    Ok(Step::new("What if we do not scale?", blocks![aim, table, outcome])
        .then(CodeCell::new(study.style, &code).gives("share", raw.explained()[0]))
        .then([caveat])
        .then(handout.note(text!("The lab advises standardising always, which goes too far."))))
}

pub fn curved_data(style: WorkingStyle) -> Result<Step> {
    const POINTS: usize = 19;
    let on_arc = |i: usize, j: usize| {
        let (sin, cos) = (PI * (1.5 * i as f64 / (POINTS - 1) as f64 - 0.25)).sin_cos();
        [cos, sin][j]
    };
    let arc = Analysis::plain(Matrix::from_fn(POINTS, 2, on_arc))?;
    let share = arc.pca.explained()[0];
    let aim = text!(
        "PCA can only find features that move together in straight lines. What if they follow a \
         curve? Here are {} points on three quarters of a circle. One number, the angle, would \
         place each of them exactly.",
        POINTS
    );
    let outcome = text!(
        "Yet the best straight line keeps only {} of the variance, and points far apart on the \
         curve can get the same score. Data like this needs a method that can bend, such as kernel \
         PCA or UMAP.",
        percent(share)
    );
    let code = [
        &format!("angle = np.pi * np.linspace(-0.25, 1.25, {POINTS})"),
        "arc = np.linalg.eigvalsh(np.cov(np.cos(angle), np.sin(angle)))",
        "share = arc[-1] / arc.sum()",
    ];
    let picture = plots::principal_axes(&arc.study(WorkingStyle::default()));
    Ok(Step::new("What if the data is curved?", blocks![aim, picture, outcome])
        .then(CodeCell::new(style, &code).gives("share", share)))
}
