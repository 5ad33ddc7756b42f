//! The best line in the plane where a lesson's points are dragged. The page draws the points.

use serde_json::{Value, json};

use super::learn::{OpenLesson, has_points};
use super::request::Request;
use crate::document::plot::{Chart, Ink, Mark, Point, Scale, Series};
use crate::document::{Number, Text, text};
use crate::error::{Error, Result};
use crate::linalg::Matrix;
use crate::linalg::vector::dot;
use crate::lists::CollectVec;
use crate::pca::{Pca, stages};
use crate::render::html;
use crate::working::problem::Analysis;

/// How far the room reaches from the middle of the points, across and up, in units of their spread.
const REACH: [f64; 2] = [1.0, 0.8];
/// A dragged point snaps to the roundest numbers that leave at least so many places up the room.
const FEWEST_PLACES: f64 = 20.0;
/// Eigenvalues that agree to this share leave no line better than another.
const TIE: f64 = 1e-9;
const CAPTION_DECIMALS: usize = 3;

/// Where points may be dragged: the least and the greatest value on each axis.
struct Room([[f64; 2]; 2]);

pub fn drawn(request: &Request) -> Result<Value> {
    let material = OpenLesson::asked(request)?;
    if !has_points(&material.original) {
        return Err(Error::new("this lesson has no points to move", "Choose another."));
    }
    let (given, original) = (&material.sheet.given, material.original.given.numbers());
    let points = given.numbers();
    let room = Room::held(request).unwrap_or_else(|| Room::around(&[original, points]));

    let mut series = vec![Series::new("", Mark::Room, Ink::Guide, room.corners())];
    // The lessons ask the reader to guess the line, so it waits until they have moved a point.
    let mut caption = Text::default();
    if material.is_changed() || request.is_on("line") {
        caption = match Analysis::of_given(given).map(|analysis| analysis.pca) {
            Ok(pca) if has_best_line(&pca) => {
                series.extend(line_and_misses(&pca, points, &room));
                let share = Number::percent(stages::shares(pca.eigenvalues())[0]);
                text!("This line keeps {} of the variance.", share)
            }
            Ok(_) => text!("Every line keeps half of the variance."),
            Err(_) => text!("With no spread, there is no line."),
        };
    }

    let names = Analysis::of_given(&material.original.given)?.table.columns;
    let description = text!("The lesson's points. {}", caption.clone());
    let chart = Chart::new(&names[0], &names[1], Scale::Equal, series);
    Ok(json!({
        "html": html::small_chart(&chart, &description, CAPTION_DECIMALS),
        "caption": html::blocks(&[caption.into()], CAPTION_DECIMALS),
        "names": names,
        "points": points.each_row().collect_vec(),
        "room": room.0.concat(),
        "decimals": room.decimals(),
        "is_changed": material.is_changed(),
    }))
}

fn has_best_line(pca: &Pca) -> bool {
    let values = pca.eigenvalues();
    values.get(1).is_none_or(|second| values[0] - second > TIE * values[0])
}

fn line_and_misses(pca: &Pca, points: &Matrix<f64>, room: &Room) -> [Series; 2] {
    let (middle, u) = (&pca.means, pca.eigen.vector(0));
    let along = |far: f64| Point::at(middle[0] + far * u[0], middle[1] + far * u[1]);
    let [first, last] = room.crossing(middle, u);
    let miss = |row: &[f64]| {
        let score = dot(row, u) - dot(middle, u);
        (first..=last).contains(&score).then(|| [Point::at(row[0], row[1]), along(score)])
    };
    [
        Series::new("", Mark::Ties, Ink::Lost, points.each_row().filter_map(miss).flatten()),
        Series::new("", Mark::Curve, Ink::First, [along(first), along(last)]),
    ]
}

impl Room {
    /// The picture must keep its scale while a point is held, so a drag sends its room back.
    fn held(request: &Request) -> Option<Self> {
        let edges: Vec<f64> = request.list("room").iter().filter_map(Value::as_f64).collect_vec();
        let [left, right, bottom, top] = edges.try_into().ok()?;
        (left < right && bottom < top).then_some(Self([[left, right], [bottom, top]]))
    }

    /// That of the first table, widened only as far as the others need.
    fn around(tables: &[&Matrix<f64>]) -> Self {
        let ends = |values: Vec<f64>| {
            let (least, most) = (f64::INFINITY, f64::NEG_INFINITY);
            values.iter().fold([least, most], |[low, high], &x| [low.min(x), high.max(x)])
        };
        let first = [0, 1].map(|j| ends(tables[0].column(j)));
        let spread = first.iter().map(|[low, high]| high - low).fold(0.0, f64::max);
        Self([0, 1].map(|j| {
            let (middle, reach) = (f64::midpoint(first[j][0], first[j][1]), REACH[j] * spread);
            let values = tables.iter().flat_map(|table| table.column(j));
            ends(values.chain([middle - reach, middle + reach]).collect_vec())
        }))
    }

    fn corners(&self) -> [Point; 2] {
        [0, 1].map(|end| Point::at(self.0[0][end], self.0[1][end]))
    }

    /// How far back and forward a line goes from a point inside, before it leaves.
    fn crossing(&self, from: &[f64], direction: &[f64]) -> [f64; 2] {
        let [mut first, mut last] = [f64::NEG_INFINITY, f64::INFINITY];
        for j in (0..2).filter(|&j| direction[j] != 0.0) {
            let [one, other] = self.0[j].map(|edge| (edge - from[j]) / direction[j]);
            (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
        }
        [first, last]
    }

    fn decimals(&self) -> usize {
        let [bottom, top] = self.0[1];
        (FEWEST_PLACES / (top - bottom)).log10().ceil().max(0.0) as usize
    }
}
