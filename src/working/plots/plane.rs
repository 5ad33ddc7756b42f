//! Two variables, and lines through their points.

use super::sample::{MOST_LABELS, MOST_POINTS, sample, titled};
use crate::document::plot::{Chart, Ink, Mark, Picture, Point, Scale, Series, Stop, Turntable};
use crate::document::{Number, Plot, Words, text};
use crate::linalg::Matrix;
use crate::linalg::vector::{degrees_between, dot, length};
use crate::lists::CollectVec;
use crate::pca::stages;
use crate::words::shortened;
use crate::working::study::Study;
use crate::working::typeset::{numbered, percent, unit_vector};

/// More ties than this from points to a line would hide the points.
const MOST_TIES: usize = 60;
/// A line comes back to itself after this many degrees.
const HALF_TURN: u8 = 180;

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
    let name = numbered("u", k);
    Series::new(
        Words::from("axis ") + name.clone(),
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
    if rows.len() <= MOST_TIES {
        series.push(Series::new(
            "",
            Mark::Ties,
            Ink::Lost,
            points(&z).zip(points(&feet)).flat_map(|(point, foot)| [point, foot]),
        ));
        series.push(Series::new(
            Words::marked("projection on $u₁$"),
            Mark::Dots,
            Ink::First,
            points(&feet),
        ));
    }
    series.push(Series::new("data", Mark::Dots, Ink::Data, points(&z)));
    let description = text!(
        "The points lie along the axis $u₁$ = {axis}, which holds {share} of their variance. The \
         axis $u₂$ crosses it at a right angle.",
        axis = unit_vector(first.cells()),
        share = percent(study.shares()[0])
    );
    plane(study, series).titled(
        titled("The points and their principal axes, at equal scale", rows.len(), study),
        description,
    )
}

/// The same plane with a wrong direction in it. Both arrows are unit vectors.
pub fn wrong_direction(study: &Study, wrong: &[f64]) -> Plot {
    let z = study.analysed_rows(&sample(study, MOST_POINTS));
    let arrow = |vector: &[f64], label: Words| {
        Point::labelled(vector[0] / length(vector), vector[1] / length(vector), label)
    };
    let right = study.pca.eigen.vector(0);
    let series = vec![
        Series::new("", Mark::Axes, Ink::Guide, [Point::at(right[0], right[1])]),
        Series::new("data", Mark::Dots, Ink::Data, points(&z)),
        Series::new("the right vector", Mark::Arrows, Ink::First, [arrow(right, numbered("u", 0))]),
        Series::new(
            "the handout's, at length 1",
            Mark::Arrows,
            Ink::Wrong,
            [arrow(wrong, "handout".into())],
        ),
    ];
    let description = text!(
        "The right vector runs along the points. The handout's runs across them, {} away.",
        Number::degrees(degrees_between(wrong, right))
    );
    plane(study, series).titled("Where the wrong-signed vector points, at equal scale", description)
}

/// The points as they were measured, with their mean.
pub fn data(study: &Study) -> Plot {
    let (table, rows) = (study.table, sample(study, MOST_POINTS));
    let point = |&i: &usize| Point {
        label: (rows.len() <= MOST_LABELS).then(|| table.row_name(i).into()),
        ..Point::at(table.data[(i, 0)], table.data[(i, 1)])
    };
    let mean = Point::at(study.pca.means[0], study.pca.means[1]);
    let description = text!(
        "Each row as a point, with {across} across and {up} up. Their mean is at ({x}, {y}).",
        across = study.name(0),
        up = study.name(1),
        x = mean.x,
        y = mean.y
    );
    let series = vec![
        Series::new("mean", Mark::Dots, Ink::Second, [mean]),
        Series::new("data", Mark::Dots, Ink::Data, rows.iter().map(point)),
    ];
    Chart::new(&table.columns[0], &table.columns[1], Scale::Equal, series)
        .titled(titled("Each row is a point", rows.len(), study), description)
}

/// The variance along the line at this angle, and the variance across it.
fn stop(study: &Study, degrees: f64) -> Stop {
    let covariance = &study.pca.solved;
    let (sin, cos) = degrees.to_radians().sin_cos();
    let [kept, lost] = [[cos, sin], [-sin, cos]].map(|u| dot(&u, &covariance.apply(&u)));
    let total = covariance.trace();
    let caption = text!(
        "At {angle}: kept {kept} + lost {lost} = {total}",
        angle = Number::degrees(degrees),
        kept = Number::beside(kept, total),
        lost = Number::beside(lost, total),
        total
    );
    Stop { degrees, kept, lost, caption }
}

/// The points that a line is tried on, and how many they are.
fn cloud(study: &Study) -> (Chart, usize) {
    let z = study.analysed_rows(&sample(study, MOST_TIES));
    // Wherever the line points, no point's foot on it is farther out than the point itself.
    let reach = z.each_row().map(length).fold(0.0, f64::max);
    let series = vec![
        Series::new("", Mark::Room, Ink::Data, [-reach, reach].map(|end| Point::at(end, end))),
        Series::new("data", Mark::Dots, Ink::Data, points(&z)),
    ];
    (plane(study, series), z.rows())
}

/// A line at any angle, with each point dropped onto it.
pub fn trial_line(study: &Study, degrees: f64) -> Plot {
    let (chart, count) = cloud(study);
    let angle = Number::degrees(degrees).digits(3).plain();
    let title = format!("The line at {angle}, and how far each point misses it");
    let description = text!("Each point is dropped onto the line at a right angle.");
    chart.projected_on_line(degrees).titled(titled(&title, count, study), description)
}

pub fn turntable(study: &Study) -> Plot {
    let (u, half_turn) = (study.pca.eigen.vector(0), f64::from(HALF_TURN));
    let best = stop(study, u[1].atan2(u[0]).to_degrees().rem_euclid(half_turn));
    let description = text!(
        "As a line turns through the points, the variance that it keeps and the variance that it \
         loses always add up to {total}. It keeps most, {most}, and loses least at {angle}, along \
         $u₁$.",
        total = study.pca.solved.trace(),
        most = best.kept,
        angle = Number::degrees(best.degrees)
    );
    let mut stops: Vec<Stop> = (0..=HALF_TURN).map(|k| stop(study, k.into())).collect_vec();
    let still = best.degrees.round() as usize;
    stops[still] = best.clone();

    let curve = |name: &str, ink, height: fn(&Stop) -> f64| {
        let points = stops.iter().map(|stop| Point::at(stop.degrees, height(stop)));
        Series::new(name, Mark::Curve, ink, points)
    };
    let peak =
        [Point::at(best.degrees, 0.0), Point::labelled(best.degrees, best.kept, numbered("u", 0))];
    let series = vec![
        curve("total", Ink::Guide, |stop| stop.kept + stop.lost),
        curve("lost", Ink::Lost, |stop| stop.lost),
        curve("kept", Ink::First, |stop| stop.kept),
        Series::new("", Mark::Ties, Ink::Data, peak),
    ];
    let curves = Chart::new("angle in degrees", "variance", Scale::Degrees, series);
    let (plane, count) = cloud(study);
    Plot {
        title: titled("As the line turns, kept and lost variance trade off", count, study).into(),
        description,
        picture: Picture::Turntable(Turntable { plane, curves, stops, still }.into()),
    }
}
