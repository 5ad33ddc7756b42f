//! The rows and the variables on a pair of components.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::sample::{MOST_LABELS, MOST_POINTS, sample, titled};
use crate::document::plot::{Chart, GROUP_INKS, Ink, Mark, Point, Scale, Series};
use crate::document::{Number, Plot, Text, text};
use crate::linalg::Matrix;
use crate::linalg::vector::length;
use crate::lists::{CollectVec, StableSort};
use crate::words::listed;
use crate::working::study::Study;
use crate::working::typeset::{component, percent};

/// The components along the x axis and the y axis, from zero.
pub type ComponentPair = [usize; 2];
pub const FIRST_TWO: ComponentPair = [0, 1];

const MOST_ARROWS: usize = 16;
/// A chart reaches this far past its outermost marks, so that their names can go outside them.
const ROOM: f64 = 1.15;
const CIRCLE_CORNERS: u8 = 90;
/// Arrows reach at most this part of the way to the farthest row.
const ARROW_REACH: f64 = 0.8;

/// The rows that are plotted, each with its two scores.
struct Cloud {
    points: BTreeMap<usize, Point>,
    /// The rows with the lowest and the highest score across, then up.
    extremes: [usize; 4],
}

impl Cloud {
    /// The extremes are those of the whole table, and are plotted even if the rest is a sample.
    fn of(study: &Study, [across, up]: ComponentPair) -> Option<Self> {
        let needed = across.max(up) + 1;
        let scores =
            (study.rank() >= needed).then(|| study.pca.scores(&study.table.data, needed))?;
        let order = |k: usize, a: &usize, b: &usize| scores[(*a, k)].total_cmp(&scores[(*b, k)]);
        let lowest = |k| (0..study.rows()).min_by(|a, b| order(k, a, b));
        let highest = |k| (0..study.rows()).max_by(|a, b| order(k, a, b));
        let extremes = [lowest(across)?, highest(across)?, lowest(up)?, highest(up)?];

        let point = |i: usize| (i, Point::at(scores[(i, across)], scores[(i, up)]));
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

    fn room(&self) -> Series {
        let beyond = |row: usize| Point::at(ROOM * self.points[&row].x, ROOM * self.points[&row].y);
        Series::new("", Mark::Room, Ink::Guide, self.extremes.map(beyond))
    }

    fn extremes_in_words(&self, study: &Study, [across, up]: ComponentPair) -> Text {
        let [left, right, foot, top] = self.extremes.map(|row| row_label(study, row));
        text!(
            "{across} runs from {left} to {right}, and {up} from {foot} to {top}.",
            across = component(across),
            up = component(up),
            left,
            right,
            foot,
            top
        )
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
        let mut classes: Vec<(&str, Vec<Point>)> = members.into_iter().collect_vec();
        if classes.len() > GROUP_INKS {
            classes.order_by_key(|(_, points)| std::cmp::Reverse(points.len()));
            let others =
                classes.drain(GROUP_INKS - 1..).flat_map(|(_, points)| points).collect_vec();
            classes.push(("all others", others));
        }
        let series = |(k, (name, points)): (usize, (&str, Vec<Point>))| {
            let name = if name.is_empty() { "(blank)" } else { name };
            Series::new(name, Mark::Dots, Ink::Group(k), points)
        };
        classes.into_iter().enumerate().map(series).collect_vec()
    }
}

/// A bare number beside a point would read as its value.
fn row_label(study: &Study, row: usize) -> String {
    let name = study.table.row_name(row);
    if study.table.labels.is_some() { name } else { format!("row {name}") }
}

fn component_plane(study: &Study, pair: ComponentPair, series: Vec<Series>) -> Chart {
    let name = |k| format!("{} ({})", component(k), percent(study.shares()[k]).digits(3).plain());
    Chart::new(name(pair[0]), name(pair[1]), Scale::Equal, series)
}

fn named(pair: ComponentPair) -> String {
    listed(pair.map(component))
}

pub fn scores(study: &Study, pair: ComponentPair) -> Option<Plot> {
    let mut cloud = Cloud::of(study, pair)?;
    let count = cloud.points.len();
    cloud.name(study, cloud.extremes);
    if count <= MOST_LABELS {
        cloud.name(study, 0..count);
    }
    let shares = study.shares();
    let description = text!(
        "Each row placed by its scores on {pair}, which together hold {share} of the variance. \
         {extremes}",
        pair = named(pair),
        share = percent(shares[pair[0]] + shares[pair[1]]),
        extremes = cloud.extremes_in_words(study, pair)
    );
    let title = titled(&format!("Scores on {}", named(pair)), count, study);
    let series = [vec![cloud.room()], cloud.by_group(study, Ink::Data)].concat();
    Some(component_plane(study, pair, series).titled(title, description))
}

/// The rows that the plots of this pair always name.
pub fn named_rows(study: &Study, pair: ComponentPair) -> Option<Text> {
    Some(Cloud::of(study, pair)?.extremes_in_words(study, pair))
}

/// The variables that weigh most in each of two columns, taken in turn.
fn heaviest(weights: &Matrix<f64>) -> Vec<usize> {
    let ranked = |k: usize| {
        let mut variables: Vec<usize> = (0..weights.rows()).collect_vec();
        // Weights that differ by round-off alone keep the table's order.
        variables.order_by_key(|&j| -(weights[(j, k)].abs() * 1e9).round() as i64);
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

/// What a legend adds if some variables have no arrow.
fn of_how_many(shown: usize, study: &Study) -> String {
    if shown < study.variables() {
        return format!(", heaviest {shown} of {}", study.variables());
    }
    String::new()
}

pub fn biplot(study: &Study, pair: ComponentPair) -> Option<Plot> {
    let mut cloud = Cloud::of(study, pair)?;
    cloud.name(study, cloud.extremes);
    let weights = Matrix::from_fn(study.variables(), 2, |j, k| study.pca.eigen.vector(pair[k])[j]);
    let variables = heaviest(&weights);
    let longest = variables.iter().map(|&j| length(weights.row(j))).fold(0.0, f64::max);

    let farthest = cloud.points.values().map(|point| point.x.hypot(point.y)).fold(0.0, f64::max);
    let stretch = round_down(ARROW_REACH * farthest / longest);
    let arrow = |&j: &usize| {
        let [x, y] = [0, 1].map(|k| stretch * weights[(j, k)]);
        Point::labelled(x, y, &study.table.columns[j])
    };
    let times = Number::computed(stretch).digits(1).plain();
    let legend = format!("weights × {times}{}", of_how_many(variables.len(), study));
    let description = text!(
        "The scores, with arrows for the variables' weights on {pair}. {heaviest} weighs most on \
         {across}. {extremes}",
        pair = named(pair),
        heaviest = study.name(*variables.first()?),
        across = component(pair[0]),
        extremes = cloud.extremes_in_words(study, pair)
    );
    let title =
        titled("Biplot: the rows, and the variables that place them", cloud.points.len(), study);
    let mut series = [vec![cloud.room()], cloud.by_group(study, Ink::Group(0))].concat();
    series.push(Series::new(legend, Mark::Arrows, Ink::Guide, variables.iter().map(arrow)));
    Some(component_plane(study, pair, series).titled(title, description))
}

/// Each variable at its correlations with the two components.
pub fn circle(study: &Study, pair: ComponentPair) -> Option<Plot> {
    let needed = pair[0].max(pair[1]) + 1;
    if study.rank() < needed {
        return None;
    }
    let correlation = |j, k: usize| study.pca.correlation(pair[k], j).unwrap_or(0.0);
    let correlations = Matrix::from_fn(study.variables(), 2, correlation);
    let variables = heaviest(&correlations);
    let arrow = |&j: &usize| {
        Point::labelled(correlations[(j, 0)], correlations[(j, 1)], &study.table.columns[j])
    };
    let on_the_rim = |corner: u8| {
        let (y, x) = (TAU * f64::from(corner) / f64::from(CIRCLE_CORNERS)).sin_cos();
        Point::at(x, y)
    };
    let legend = format!("variables{}", of_how_many(variables.len(), study));
    let mut series = vec![
        Series::new("", Mark::Curve, Ink::Guide, (0..=CIRCLE_CORNERS).map(on_the_rim)),
        Series::new(legend, Mark::Arrows, Ink::First, variables.iter().map(arrow)),
    ];
    let mut others = Vec::new();
    for (name, each) in study.supplementary(needed).into_iter().take(MOST_ARROWS) {
        others.extend(each[pair[0]].zip(each[pair[1]]).map(|(x, y)| Point::labelled(x, y, name)));
    }
    if !others.is_empty() {
        series.push(Series::new("supplementary", Mark::Arrows, Ink::Second, others));
    }
    let reach = |j: &usize| length(correlations.row(*j));
    let worst = variables.iter().min_by(|a, b| reach(a).total_cmp(&reach(b)))?;
    let description = text!(
        "An arrow for each variable's correlations with {pair}, inside a circle of radius 1. The \
         shortest is {worst}, of whose variance they hold {share}.",
        pair = named(pair),
        worst = study.name(*worst),
        share = percent(reach(worst).powi(2))
    );
    Some(component_plane(study, pair, series).titled("The correlation circle", description))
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
        assert_eq!(heaviest(&weights)[..8], [19, 29, 18, 28, 17, 27, 16, 26]);
    }
}
