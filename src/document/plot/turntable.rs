//! A line that turns through points, and splits each into a part that it keeps and one that it
//! loses.

use super::chart::{Chart, Ink, Mark, Point, Series};
use crate::document::Text;

#[derive(Clone, Debug)]
pub struct Turntable {
    /// Its last series holds the points.
    pub plane: Chart,
    /// What is kept and lost, against the angle in degrees.
    pub curves: Chart,
    /// The angles at which the line can stand, ascending.
    pub stops: Vec<Stop>,
    /// The stop that is shown wherever the line cannot move.
    pub still: usize,
}

#[derive(Clone, Debug)]
pub struct Stop {
    pub degrees: f64,
    pub kept: f64,
    pub lost: f64,
    pub caption: Text,
}

impl Chart {
    /// Adds a line through the origin, and drops each point of the last series onto it.
    pub fn projected_on_line(mut self, degrees: f64) -> Self {
        let Some(points) = self.series.pop() else { return self };
        let (sin, cos) = degrees.to_radians().sin_cos();
        let foot = |point: &Point| {
            let along = point.x * cos + point.y * sin;
            Point::at(along * cos, along * sin)
        };
        let ties =
            points.points.iter().flat_map(|point| [Point::at(point.x, point.y), foot(point)]);
        self.series.extend([
            Series::new("", Mark::Axes, Ink::First, [Point::at(cos, sin)]),
            Series::new("miss", Mark::Ties, Ink::Lost, ties),
            Series::new("nearest spot", Mark::Dots, Ink::First, points.points.iter().map(foot)),
        ]);
        self.series.push(points);
        self
    }
}

impl Turntable {
    /// The plane and the curves, with the line at rest.
    pub fn at_rest(&self) -> [Chart; 2] {
        let stop = &self.stops[self.still];
        let mut curves = self.curves.clone();
        curves.series.extend([(Ink::First, stop.kept), (Ink::Lost, stop.lost)].map(
            |(ink, height)| Series::new("", Mark::Dots, ink, [Point::at(stop.degrees, height)]),
        ));
        [self.plane.clone().projected_on_line(stop.degrees), curves]
    }
}
