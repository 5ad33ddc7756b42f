//! The rows and the variables on the first two components.

use std::collections::BTreeMap;

use super::sample::{MOST_LABELS, MOST_POINTS, sample, titled};
use crate::document::plot::{Chart, GROUP_INKS, Ink, Mark, Point, Scale, Series};
use crate::document::{Number, Plot, text};
use crate::linalg::Matrix;
use crate::linalg::vector::length;
use crate::working::study::Study;
use crate::working::typeset::{component, percent};

const MOST_ARROWS: usize = 8;
/// An arrow shorter than this part of the longest would be all head.
const SHORTEST_ARROW: f64 = 0.02;
/// Arrows reach at most this part of the way to the farthest row.
const ARROW_REACH: f64 = 0.8;

/// The rows that are plotted, each with its first two scores.
struct Cloud {
    points: BTreeMap<usize, Point>,
    /// The rows with the lowest and the highest score on PC1, then on PC2.
    extremes: [usize; 4],
}

impl Cloud {
    /// The extremes are those of the whole table, and are plotted even if the rest is a sample.
    fn of(study: &Study) -> Option<Self> {
        let scores = (study.rank() >= 2).then(|| study.pca.scores(&study.table.data, 2))?;
        let order = |k: usize, a: &usize, b: &usize| scores[(*a, k)].total_cmp(&scores[(*b, k)]);
        let lowest = |k| (0..study.rows()).min_by(|a, b| order(k, a, b));
        let highest = |k| (0..study.rows()).max_by(|a, b| order(k, a, b));
        let extremes = [lowest(0)?, highest(0)?, lowest(1)?, highest(1)?];

        let point = |i: usize| (i, Point::at(scores[(i, 0)], scores[(i, 1)]));
        let mut points = BTreeMap::from(extremes.map(point));
        for i in sample(study, MOST_POINTS) {
            if points.len() < MOST_POINTS {
                points.extend([point(i)]);
            }
        }
        Some(Self { points, extremes })
    }

    fn name(&mut self, study: &Study, rows: impl IntoIterator<Item = usize>) {
        for i in rows {
            self.points.entry(i).and_modify(|point| point.label = Some(row_label(study, i).into()));
        }
    }

    /// A series for each class, or one for all the points. The rarest classes share the last ink.
    fn by_group(self, study: &Study, ungrouped: Ink) -> Vec<Series> {
        let Some(groups) = &study.table.groups else {
            return vec![Series::new("", Mark::Dots, ungrouped, self.points.into_values())];
        };
        let mut members: BTreeMap<&str, Vec<Point>> = BTreeMap::new();
        for (i, point) in self.points {
            members.entry(groups.get(i)).or_default().push(point);
        }
        let mut classes: Vec<(&str, Vec<Point>)> = members.into_iter().collect();
        if classes.len() > GROUP_INKS {
            classes.sort_by_key(|(_, points)| std::cmp::Reverse(points.len()));
            let others = classes.drain(GROUP_INKS - 1..).flat_map(|(_, points)| points).collect();
            classes.push(("all others", others));
        }
        let series = |(k, (name, points)): (usize, (&str, Vec<Point>))| {
            let name = if name.is_empty() { "(blank)" } else { name };
            Series::new(name, Mark::Dots, Ink::Group(k), points)
        };
        classes.into_iter().enumerate().map(series).collect()
    }
}

/// A bare number beside a point would read as its value.
fn row_label(study: &Study, row: usize) -> String {
    let name = study.table.row_name(row);
    if study.table.labels.is_some() { name } else { format!("row {name}") }
}

fn component_plane(study: &Study, series: Vec<Series>) -> Chart {
    let name = |k| format!("{} ({})", component(k), percent(study.shares()[k]).digits(3).plain());
    Chart::new(name(0), name(1), Scale::Equal, series)
}

pub fn scores(study: &Study) -> Option<Plot> {
    let mut cloud = Cloud::of(study)?;
    let (extremes, count) = (cloud.extremes, cloud.points.len());
    cloud.name(study, extremes);
    if count <= MOST_LABELS {
        cloud.name(study, 0..count);
    }
    let shares = study.shares();
    let description = text!(
        "Each row placed by its scores on PC1 and PC2, which together hold {share} of the \
         variance. PC1 runs from {low} to {high}.",
        share = percent(shares[0] + shares[1]),
        low = row_label(study, extremes[0]),
        high = row_label(study, extremes[1])
    );
    let title = titled("Scores on the first two components", count, study);
    Some(component_plane(study, cloud.by_group(study, Ink::Data)).titled(title, description))
}

/// The variables that weigh most on PC1 and on PC2, taken in turn.
fn heaviest(weights: &Matrix<f64>) -> Vec<usize> {
    let ranked = |k: usize| {
        let mut variables: Vec<usize> = (0..weights.rows()).collect();
        // Weights that differ by round-off alone keep the table's order.
        variables.sort_by_key(|&j| -(weights[(j, k)].abs() * 1e9).round() as i64);
        variables.into_iter()
    };
    let (mut rankings, mut chosen) = ([ranked(0), ranked(1)], Vec::new());
    for turn in 0..MOST_ARROWS {
        chosen.extend(rankings[turn % 2].find(|j| !chosen.contains(j)));
    }
    chosen
}

/// The nearest number below that has one significant figure.
fn round_down(value: f64) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    (value / power).floor() * power
}

pub fn biplot(study: &Study) -> Option<Plot> {
    let mut cloud = Cloud::of(study)?;
    cloud.name(study, cloud.extremes);
    let weights = study.pca.leading(2).transpose();
    let mut variables = heaviest(&weights);
    let longest = variables.iter().map(|&j| length(weights.row(j))).fold(0.0, f64::max);
    variables.retain(|&j| length(weights.row(j)) > SHORTEST_ARROW * longest);

    let farthest = cloud.points.values().map(|point| point.x.hypot(point.y)).fold(0.0, f64::max);
    let stretch = round_down(ARROW_REACH * farthest / longest);
    let arrow = |&j: &usize| {
        let [x, y] = [0, 1].map(|k| stretch * weights[(j, k)]);
        Point::labelled(x, y, &study.table.columns[j])
    };
    let mut legend = format!("weights × {}", Number::computed(stretch).digits(1).plain());
    if variables.len() < study.variables() {
        legend += &format!(", heaviest {} of {}", variables.len(), study.variables());
    }
    let description = text!(
        "The scores, with arrows for the variables' weights on PC1 and PC2. {} weighs most on PC1.",
        study.name(*variables.first()?)
    );
    let title =
        titled("Biplot: the rows, and the variables that place them", cloud.points.len(), study);
    let mut series = cloud.by_group(study, Ink::Group(0));
    series.push(Series::new(legend, Mark::Arrows, Ink::Guide, variables.iter().map(arrow)));
    Some(component_plane(study, series).titled(title, description))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_arrows_on_the_second_component_do_not_crowd_out_the_first() {
        // Twenty variables share PC1, and ten others, with longer arrows, share PC2.
        let weights = Matrix::from_fn(30, 2, |j, k| match (j < 20, k) {
            (true, 0) => 0.2 + j as f64 / 1000.0,
            (false, 1) => -0.3 - j as f64 / 1000.0,
            _ => 0.0,
        });
        assert_eq!(heaviest(&weights), [19, 29, 18, 28, 17, 27, 16, 26]);
    }
}
