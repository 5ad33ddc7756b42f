//! Points, lines and bars on two axes.

use crate::document::Words;
use crate::lists::CollectVec;
use crate::words::told_apart;

#[derive(Clone, Debug)]
pub struct Chart {
    pub x_label: Words,
    pub y_label: Words,
    pub scale: Scale,
    /// Later series are drawn over earlier ones.
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// One unit is as long on both axes, so that angles are true.
    Equal,
    Free,
    /// The x axis counts things, so its ticks are whole numbers.
    Counting,
    /// The x axis is an angle in degrees.
    Degrees,
}

#[derive(Clone, Debug)]
pub struct Series {
    /// Its entry in the legend; it has none if this is empty.
    pub name: Words,
    pub mark: Mark,
    pub ink: Ink,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Dots,
    /// Through the points in order.
    Curve,
    /// Between the points two by two. Text draws them only if they are named.
    Ties,
    /// From the origin to each point.
    Arrows,
    /// Through the origin and each point, right across the chart.
    Axes,
    Bars,
    /// Nothing is drawn, but the chart makes room for the points.
    Room,
}

/// What a series means. Each ink has a shape or a dash of its own as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Data,
    First,
    Second,
    Wrong,
    /// What a projection leaves out.
    Lost,
    /// Not data, but a help in reading it. No group has its colour.
    Guide,
    Group(usize),
}

/// How many groups can be told apart.
pub const GROUP_INKS: usize = 8;

#[derive(Clone, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub label: Option<Words>,
}

fn shorten_each(names: Vec<&mut Words>, shorten: &dyn Fn(&str) -> String) {
    let whole: Vec<String> = names.iter().map(|name| name.to_string()).collect_vec();
    for (name, short) in names.into_iter().zip(told_apart(&whole, shorten)) {
        *name = short.into();
    }
}

impl Point {
    pub fn at(x: f64, y: f64) -> Self {
        Self { x, y, label: None }
    }

    pub fn labelled(x: f64, y: f64, label: impl Into<Words>) -> Self {
        Self { x, y, label: Some(label.into()) }
    }
}

impl Series {
    pub fn new(
        name: impl Into<Words>,
        mark: Mark,
        ink: Ink,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        let mut finite = Vec::new();
        for point in points {
            if point.x.is_finite() && point.y.is_finite() {
                finite.push(point);
            }
        }
        Self { name: name.into(), mark, ink, points: finite }
    }
}

impl Chart {
    pub fn new(
        x_label: impl Into<Words>,
        y_label: impl Into<Words>,
        scale: Scale,
        series: Vec<Series>,
    ) -> Self {
        Self { x_label: x_label.into(), y_label: y_label.into(), scale, series }
    }

    pub fn shorten_labels(&mut self, shorten: &dyn Fn(&str) -> String) {
        let points = self.series.iter_mut().flat_map(|series| &mut series.points);
        shorten_each(points.filter_map(|point| point.label.as_mut()).collect_vec(), shorten);
    }

    pub fn shorten_legend(&mut self, shorten: &dyn Fn(&str) -> String) {
        shorten_each(self.series.iter_mut().map(|series| &mut series.name).collect_vec(), shorten);
    }
}
