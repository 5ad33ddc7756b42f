//! The rows and the variables on the first two components.

use std::collections::BTreeMap;

use super::sample::{MOST_LABELS, MOST_POINTS, sample, titled};
use crate::document::plot::{Chart, GROUP_INKS, Ink, Mark, Point, Scale, Series};
use crate::document::{Plot, text};
use crate::linalg::vector::length;
use crate::working::notation::{component, percent};
use crate::working::study::Study;

const MOST_ARROWS: usize = 10;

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
    series.push(Series::new(legend, Mark::Arrows, Ink::Guide, variables.iter().map(arrow)));
    let description = text!(
        "The scores, with an arrow for each variable's weights on PC1 and PC2. The longest is {}.",
        study.name(variables[0])
    );
    Some(component_plane(study, series).titled(titled("Biplot", count, study), description))
}
