//! The pictures, as data.

use std::collections::BTreeMap;

use super::notation::{component, percent, unit_vector};
use super::steps::variance;
use super::study::Study;
use crate::document::plot::{
    Chart, GROUP_INKS, Ink, Mark, Picture, Point, Scale, Series, Turntable,
};
use crate::document::{Number, Plot, text};
use crate::linalg::vector::{degrees_between, dot, length};
use crate::linalg::{Matrix, Quadratic, Sweep};
use crate::pca::stages;
use crate::words::{grouped, shortened, subscripted};

/// More points than this add weight to a page and nothing to the picture.
const MOST_POINTS: usize = 1500;
const MOST_LABELS: usize = 16;
const MOST_ARROWS: usize = 10;
const LARGEST_HEAT_MAP: usize = 16;

/// The rows to plot: all of them, or a seeded sample with one from each stretch of the table.
fn sample(study: &Study, most: usize) -> Vec<usize> {
    let (rows, mut random) = (study.rows(), fastrand::Rng::with_seed(1));
    let count = rows.min(most);
    (0..count)
        .map(|k| random.u64((k * rows / count) as u64..((k + 1) * rows / count) as u64) as usize)
        .collect()
}

fn titled(title: &str, plotted: usize, study: &Study) -> String {
    match plotted < study.rows() {
        true => {
            format!("{title} (sampled: {} of {} rows)", grouped(plotted), grouped(study.rows()))
        }
        false => title.to_string(),
    }
}

fn plane(study: &Study, series: Vec<Series>) -> Chart {
    let state = if study.pca.settings.standardises() { "standardised" } else { "centred" };
    let [x, y] = [0, 1].map(|j| format!("{}, {state}", shortened(&study.table.columns[j], 16)));
    Chart::new(x, y, Scale::Equal, series)
}

fn points(table: &Matrix<f64>) -> impl Iterator<Item = Point> {
    table.each_row().map(|row| Point::at(row[0], row[1]))
}

fn axis(study: &Study, k: usize) -> Series {
    let u = study.pca.eigen.vector(k);
    let name = subscripted("u", k);
    Series::new(
        format!("axis {name}"),
        Mark::Axes,
        [Ink::First, Ink::Second][k],
        [Point::labelled(u[0], u[1], name)],
    )
}

/// Two-variable data with its principal axes, and each point's projection on the first.
pub fn principal_axes(study: &Study) -> Plot {
    let rows = sample(study, MOST_POINTS);
    let (z, first) = (study.analysed_rows(&rows), study.pca.leading(1));
    let feet = stages::reconstruct(&stages::project(&z, &first), &first);
    let mut series = vec![axis(study, 1), axis(study, 0)];
    if rows.len() <= 40 {
        series.push(Series::new(
            "",
            Mark::Ties,
            Ink::Data,
            points(&z).zip(points(&feet)).flat_map(|(point, foot)| [point, foot]),
        ));
        series.push(Series::new("projection on u₁", Mark::Dots, Ink::First, points(&feet)));
    }
    series.push(Series::new("data", Mark::Dots, Ink::Data, points(&z)));
    let description = text!(
        "The points lie along the axis u₁ = {}, which holds {} of their variance. The axis u₂ \
         crosses it at a right angle.",
        unit_vector(first.cells()),
        percent(study.shares()[0])
    );
    plane(study, series).titled(
        titled("The points and their principal axes, at equal scale", rows.len(), study),
        description,
    )
}

/// The same plane with a wrong direction in it.
pub fn wrong_direction(study: &Study, wrong: &[f64]) -> Plot {
    let z = study.analysed_rows(&sample(study, MOST_POINTS));
    let reach = z.each_row().map(length).fold(0.0, f64::max) * 0.8;
    let arrow = |vector: &[f64], label| {
        Point::labelled(
            vector[0] * reach / length(vector),
            vector[1] * reach / length(vector),
            label,
        )
    };
    let right = study.pca.eigen.vector(0);
    let unlabelled = |k: usize| Series {
        points: vec![Point { label: None, ..axis(study, k).points[0].clone() }],
        ..axis(study, k)
    };
    let series = vec![
        axis(study, 1),
        unlabelled(0),
        Series::new("the right vector", Mark::Arrows, Ink::First, [arrow(right, "u₁")]),
        Series::new("the handout's vector", Mark::Arrows, Ink::Wrong, [arrow(wrong, "handout")]),
        Series::new("data", Mark::Dots, Ink::Data, points(&z)),
    ];
    let description = text!(
        "The right vector runs along the points. The handout's runs across them, {} away.",
        Number::degrees(degrees_between(wrong, right))
    );
    plane(study, series).titled("Where the wrong-signed vector points, at equal scale", description)
}

pub fn turntable(study: &Study) -> Plot {
    let rows = sample(study, 150);
    let covariance = &study.pca.solved;
    let variance = |degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Point::at(degrees, dot(&[cos, sin], &covariance.apply(&[cos, sin])))
    };
    let u = study.pca.eigen.vector(0);
    let peak = Point {
        label: Some("u₁".into()),
        ..variance(u[1].atan2(u[0]).to_degrees().rem_euclid(180.0))
    };
    let description = text!(
        "The variance along a line through the points changes as it turns, and peaks at {} when \
         it reaches u₁, at {}.",
        peak.y,
        Number::degrees(peak.x)
    );
    let floor =
        Series::new("", Mark::Ties, Ink::Data, [Point::at(peak.x, 0.0), Point::at(peak.x, peak.y)]);
    let curve =
        Series::new("", Mark::Curve, Ink::First, (0..=60).map(|k| variance(3.0 * f64::from(k))));
    let turntable = Turntable {
        points: plane(
            study,
            vec![Series::new("", Mark::Dots, Ink::Data, points(&study.analysed_rows(&rows)))],
        ),
        curve: Chart::new(
            "angle in degrees",
            "variance along the line",
            Scale::Free,
            vec![floor, curve, Series::new("", Mark::Dots, Ink::First, [peak])],
        ),
        form: [covariance[(0, 0)], covariance[(0, 1)], covariance[(1, 1)]],
    };
    Plot {
        title: titled("Turn a line: the variance along it peaks at u₁", rows.len(), study),
        description,
        picture: Picture::Turntable(turntable),
    }
}

/// det(C − λI) from `from` to `to`, with the true roots and any claimed ones that fall there.
pub fn parabola(
    title: &str,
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
        .map(|(k, &x)| Point::labelled(x, 0.0, subscripted("λ", k)));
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
        "The parabola crosses zero at the eigenvalues, {} and {}.{}",
        roots[0],
        roots[1],
        miss
    );
    Chart::new("λ", format!("det({letter} − λI)"), Scale::Free, series).titled(title, description)
}

/// The parabola from a little before its first root to a little after its second.
pub fn whole_parabola(letter: &str, quadratic: &Quadratic, claimed: &[f64]) -> Option<Plot> {
    let (roots, margin) = (&quadratic.eigen.values, 0.25 * quadratic.discriminant.sqrt());
    let title = "The characteristic parabola crosses zero at the eigenvalues";
    (margin > 1e-6 * roots[0].abs()).then(|| {
        parabola(title, letter, quadratic, claimed, (roots[1] - margin, roots[0] + margin))
    })
}

pub fn heat_map(study: &Study) -> Option<Plot> {
    let covariance = &study.pca.solved;
    (3..=LARGEST_HEAT_MAP).contains(&covariance.rows()).then(|| Plot {
        title: "The covariance as a heat map".into(),
        description: text!(
            "A grid of the covariances of the {} variables, in which larger entries are darker \
             and negative ones are marked.",
            covariance.rows()
        ),
        picture: Picture::HeatMap {
            names: study.table.columns.clone(),
            values: covariance.each_row().map(<[f64]>::to_vec).collect(),
        },
    })
}

pub fn convergence(sweeps: &[Sweep<f64>], scale: f64) -> Option<Plot> {
    let above_noise = sweeps.iter().take_while(|sweep| sweep.off_diagonal > 1e-14 * scale);
    let heights: Vec<Point> = above_noise
        .zip(0..)
        .map(|(sweep, k)| Point::at(f64::from(k), sweep.off_diagonal.log10()))
        .collect();
    let last = heights.len().checked_sub(1).filter(|&last| last >= 2)?;
    let description = text!(
        "The off-diagonal norm falls faster with each sweep, from {} to {} after {} of them.",
        sweeps[0].off_diagonal,
        sweeps[last].off_diagonal,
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
    let (shares, count) = (study.shares(), variance::listed(study).min(30));
    let percentages = |shares: &[f64]| {
        shares
            .iter()
            .zip(1..=count)
            .map(|(share, k)| Point::at(k as f64, 100.0 * share))
            .collect::<Vec<_>>()
    };
    let cumulative = stages::cumulative(&shares);
    let series = vec![
        Series::new("", Mark::Curve, Ink::Second, percentages(&cumulative)),
        Series::new("share", Mark::Bars, Ink::First, percentages(&shares)),
        Series::new("cumulative", Mark::Dots, Ink::Second, percentages(&cumulative)),
    ];
    let description = text!(
        "PC1 holds {} of the variance, and the first two together {}.",
        percent(shares[0]),
        percent(*cumulative.get(1)?)
    );
    Some(
        Chart::new("component", "% of variance", Scale::Counting, series)
            .titled("Scree plot", description),
    )
}

fn component_plane(study: &Study, series: Vec<Series>) -> Chart {
    let [x, y] = [0, 1].map(|k| format!("{} ({:.0}%)", component(k), 100.0 * study.shares()[k]));
    Chart::new(x, y, Scale::Equal, series)
}

/// The first two scores of the sampled rows, with the rows they belong to.
fn score_points(study: &Study) -> Vec<(usize, Point)> {
    sample(study, MOST_POINTS)
        .into_iter()
        .map(|i| (i, Point::at(study.score(i, 0), study.score(i, 1))))
        .collect()
}

/// A series for each class, or one for all the points. The rarest classes share the last ink.
fn by_group(study: &Study, points: Vec<(usize, Point)>) -> Vec<Series> {
    let Some(groups) = &study.table.groups else {
        return vec![Series::new(
            "",
            Mark::Dots,
            Ink::Data,
            points.into_iter().map(|(_, point)| point),
        )];
    };
    let mut members: BTreeMap<&str, Vec<Point>> = BTreeMap::new();
    points.into_iter().for_each(|(i, point)| members.entry(groups.get(i)).or_default().push(point));
    let mut classes: Vec<(&str, Vec<Point>)> = members.into_iter().collect();
    if classes.len() > GROUP_INKS {
        classes.sort_by_key(|(_, points)| std::cmp::Reverse(points.len()));
        let others = classes.drain(GROUP_INKS - 1..).flat_map(|(_, points)| points).collect();
        classes.push(("all others", others));
    }
    let series = |(k, (name, points)): (usize, (&str, Vec<Point>))| {
        Series::new(
            if name.is_empty() { "(blank)" } else { name },
            Mark::Dots,
            Ink::Group(k),
            points,
        )
    };
    classes.into_iter().enumerate().map(series).collect()
}

pub fn scores(study: &Study) -> Option<Plot> {
    let mut points = (study.rank() >= 2).then(|| score_points(study))?;
    let count = points.len();
    // When not all can be named, the farthest out are the ones a reader asks about.
    points.sort_by(|a, b| b.1.x.hypot(b.1.y).total_cmp(&a.1.x.hypot(a.1.y)));
    let named = match count <= MOST_LABELS {
        true => count,
        false => 6 * usize::from(study.table.labels.is_some()),
    };
    points
        .iter_mut()
        .take(named)
        .for_each(|(i, point)| point.label = Some(study.table.row_name(*i)));
    let shares = study.shares();
    let description = text!(
        "Each row placed by its scores on PC1 and PC2, which together hold {} of the variance. \
         Row {} lies farthest out.",
        percent(shares[0] + shares[1]),
        study.table.row_name(points[0].0)
    );
    Some(
        component_plane(study, by_group(study, points))
            .titled(titled("Scores on the first two components", count, study), description),
    )
}

pub fn biplot(study: &Study) -> Option<Plot> {
    let points = (study.rank() >= 2).then(|| score_points(study))?;
    let weights = study.pca.leading(2).transpose();
    let mut variables: Vec<usize> = (0..study.variables()).collect();
    variables.sort_by_key(|&j| -(length(weights.row(j)) * 1e9).round() as i64);
    let longest = length(weights.row(variables[0]));
    variables.retain(|&j| length(weights.row(j)) > 0.02 * longest);
    variables.truncate(MOST_ARROWS);

    let stretch =
        0.8 * points.iter().map(|(_, point)| point.x.hypot(point.y)).fold(0.0, f64::max) / longest;
    let arrow = |&j: &usize| {
        Point::labelled(
            stretch * weights[(j, 0)],
            stretch * weights[(j, 1)],
            &study.table.columns[j],
        )
    };
    let legend = match variables.len() < study.variables() {
        true => format!("weights of the {} largest, enlarged", variables.len()),
        false => "weights, enlarged".into(),
    };
    let (count, mut series) = (points.len(), by_group(study, points));
    series.push(Series::new(legend, Mark::Arrows, Ink::First, variables.iter().map(arrow)));
    let description = text!(
        "The scores, with an arrow for each variable's weights on PC1 and PC2. The longest is {}.",
        study.name(variables[0])
    );
    Some(component_plane(study, series).titled(titled("Biplot", count, study), description))
}
