//! A matrix and its eigenvalues.

use crate::document::plot::{Chart, Ink, Mark, Picture, Point, Scale, Series};
use crate::document::{Number, Plot, Text, Words, text};
use crate::linalg::{Quadratic, Sweep};
use crate::lists::CollectVec;
use crate::pca::stages;
use crate::working::study::Study;
use crate::working::typeset::{numbered, percent};

const LARGEST_HEAT_MAP: usize = 16;

/// det(C − λI) from `from` to `to`, with the true roots and any claimed ones that fall there.
pub fn parabola(
    title: Words,
    letter: &str,
    quadratic: &Quadratic,
    claimed: &[f64],
    (from, to): (f64, f64),
) -> Plot {
    let roots = &quadratic.eigen.values;
    let height = |x: f64| (x - roots[0]) * (x - roots[1]);
    let curve =
        (0..=48).map(|k| from + (to - from) * f64::from(k) / 48.0).map(|x| Point::at(x, height(x)));
    let inside = |(_, x): &(usize, &f64)| (from..=to).contains(*x);
    let found = roots
        .iter()
        .enumerate()
        .filter(inside)
        .map(|(k, &x)| Point::labelled(x, 0.0, numbered("λ", k)));
    let wrong = claimed
        .iter()
        .enumerate()
        .filter(inside)
        .map(|(_, &x)| Point::labelled(x, height(x), Number::given(x).digits(4).plain()));
    let mut series = vec![
        Series::new("", Mark::Curve, Ink::Data, curve),
        Series::new("true root", Mark::Dots, Ink::First, found),
    ];
    series.extend(
        (!claimed.is_empty()).then(|| Series::new("claimed root", Mark::Dots, Ink::Wrong, wrong)),
    );
    let miss =
        if claimed.is_empty() { "" } else { " At the claimed roots it is above zero or below it." };
    let description = text!(
        "The parabola crosses zero at the eigenvalues, {first} and {second}.{miss}",
        first = roots[0],
        second = roots[1],
        miss
    );
    Chart::new(
        Words::symbols("λ"),
        Words::marked(&format!("det(${letter} − λI$)")),
        Scale::Free,
        series,
    )
    .titled(title, description)
}

/// The parabola from a little before its first root to a little after its second.
pub fn whole_parabola(letter: &str, quadratic: &Quadratic, claimed: &[f64]) -> Option<Plot> {
    let (roots, margin) = (&quadratic.eigen.values, 0.25 * quadratic.discriminant.sqrt());
    let title = "The characteristic parabola crosses zero at the eigenvalues";
    (margin > 1e-6 * roots[0].abs()).then(|| {
        parabola(title.into(), letter, quadratic, claimed, (roots[1] - margin, roots[0] + margin))
    })
}

pub fn heat_map(study: &Study) -> Option<Plot> {
    let covariance = &study.pca.solved;
    (3..=LARGEST_HEAT_MAP).contains(&covariance.rows()).then(|| Plot {
        title: "Which variables move together (+) or oppositely (−)".into(),
        description: text!(
            "A grid of the covariances of the {} variables, in which each entry has its sign, and \
             larger ones a stronger colour.",
            covariance.rows()
        ),
        picture: Picture::HeatMap {
            names: study.table.columns.clone(),
            values: covariance.each_row().map(<[f64]>::to_vec).collect_vec(),
        },
    })
}

pub fn convergence(sweeps: &[Sweep<f64>], scale: f64) -> Option<Plot> {
    let above_noise = sweeps.iter().take_while(|sweep| sweep.off_diagonal > 1e-14 * scale);
    let heights: Vec<Point> = above_noise
        .zip(0..)
        .map(|(sweep, k)| Point::at(f64::from(k), sweep.off_diagonal.log10()))
        .collect_vec();
    let last = heights.len().checked_sub(1).filter(|&last| last >= 2)?;
    let description = text!(
        "The off-diagonal norm falls faster with each sweep, from {first} to {final_norm} after \
         {last} of them.",
        first = sweeps[0].off_diagonal,
        final_norm = sweeps[last].off_diagonal,
        last
    );
    let series =
        [Mark::Curve, Mark::Dots].map(|mark| Series::new("", mark, Ink::First, heights.clone()));
    Some(
        Chart::new("sweep", "log₁₀ of the off-diagonal norm", Scale::Counting, series.into())
            .titled("Jacobi's convergence", description),
    )
}

pub fn scree(study: &Study) -> Option<Plot> {
    let (shares, count) = (study.shares(), study.listed_components().min(30));
    let percentages = |shares: &[f64]| {
        shares
            .iter()
            .zip(1..=count)
            .map(|(share, k)| Point::at(k as f64, 100.0 * share))
            .collect_vec()
    };
    let cumulative = stages::cumulative(&shares);
    let series = vec![
        Series::new("", Mark::Curve, Ink::Second, percentages(&cumulative)),
        Series::new("share", Mark::Bars, Ink::First, percentages(&shares)),
        Series::new("cumulative", Mark::Dots, Ink::Second, percentages(&cumulative)),
    ];
    let description = text!(
        "PC1 holds {first} of the variance, and the first two together {both}.",
        first = percent(shares[0]),
        both = percent(*cumulative.get(1)?)
    );
    Some(
        Chart::new("component", "% of variance", Scale::Counting, series)
            .titled("Scree plot: each component's share of the variance", description),
    )
}

/// The scree plot as exams draw it, with Kaiser's line at the average eigenvalue.
pub fn eigenvalues(values: &[f64]) -> Plot {
    let points = || values.iter().zip(1..).map(|(&value, k)| Point::at(f64::from(k), value));
    let average = values.iter().sum::<f64>() / values.len() as f64;
    let level = [1, values.len()].map(|k| Point::at(k as f64, average));
    let series = vec![
        Series::new("", Mark::Room, Ink::Guide, [Point::at(1.0, 0.0)]),
        Series::new("the average", Mark::Curve, Ink::Guide, level),
        Series::new("", Mark::Curve, Ink::Data, points()),
        Series::new("eigenvalue", Mark::Dots, Ink::First, points()),
    ];
    let description = text!(
        "The eigenvalues in order: {values}. Their average is {average}.",
        values = Text::joined(values.iter().copied(), ", "),
        average
    );
    Chart::new("component", "eigenvalue", Scale::Counting, series)
        .titled("Scree plot of the eigenvalues", description)
}
