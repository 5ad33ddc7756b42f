//! The geometry that text and SVG charts share: ranges, ticks and clipping.

use crate::document::Number;
use crate::document::plot::{Chart, Mark, Point, Scale};
use crate::lists::CollectVec;

const DEGREES_PER_TICK: f64 = 45.0;

#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    fn around(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) =
            values.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        let (low, high) = if low > high { (0.0, 0.0) } else { (low, high) };
        let margin =
            if high > low { 0.06 * (high - low) } else { low.abs().max(f64::MIN_POSITIVE.sqrt()) };
        Self { low: low - margin, high: high + margin }
    }

    pub fn size(self) -> f64 {
        self.high - self.low
    }

    fn widened_to(self, size: f64) -> Self {
        let extra = (size - self.size()).max(0.0) / 2.0;
        Self { low: self.low - extra, high: self.high + extra }
    }

    /// At most about `most` round values, at least `least_step` apart, with their labels.
    pub fn ticks(self, most: usize, least_step: f64) -> Vec<(f64, String)> {
        let rough = (self.size() / most as f64).max(least_step);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|m| m * power)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        self.ticks_every(step, most)
    }

    fn ticks_every(self, step: f64, most: usize) -> Vec<(f64, String)> {
        let first = (self.low / step).ceil();
        let values =
            (0..=most).map(|i| (first + i as f64) * step).filter(|&value| value <= self.high);
        let tidy = |value: f64| format!("{value:.12e}").parse().unwrap_or(value);
        let label = |value: f64| match value.abs() {
            size if size == 0.0 || (1e-4..1e7).contains(&size) => {
                Number::given(tidy(value)).digits(4).plain()
            }
            _ => format!("{:e}", tidy(value)).replace('-', "−"),
        };
        values.map(|value| (value, label(value))).collect_vec()
    }
}

/// The part of the plane that a chart shows, and the box that it is drawn in.
pub struct Frame {
    pub x: Interval,
    pub y: Interval,
    pub width: f64,
    pub height: f64,
}

impl Frame {
    pub fn new(chart: &Chart, width: f64, height: f64) -> Self {
        let mut corners: Vec<(f64, f64)> = Vec::new();
        for series in &chart.series {
            for &Point { x, y, .. } in &series.points {
                match series.mark {
                    Mark::Axes => corners.push((0.0, 0.0)),
                    Mark::Arrows => corners.extend([(0.0, 0.0), (x, y)]),
                    Mark::Bars => corners.extend([(x - 0.4, 0.0), (x + 0.4, y)]),
                    _ => corners.push((x, y)),
                }
            }
        }
        let mut x = Interval::around(corners.iter().map(|corner| corner.0));
        let mut y = Interval::around(corners.iter().map(|corner| corner.1));
        if chart.series.iter().any(|series| series.mark == Mark::Bars) {
            y.low = y.low.max(0.0);
        }
        if chart.scale == Scale::Equal {
            let unit = (x.size() / width).max(y.size() / height);
            (x, y) = (x.widened_to(unit * width), y.widened_to(unit * height));
        }
        Self { x, y, width, height }
    }

    /// The width that a chart's content needs at this height, where the scale ties the two.
    pub fn natural_width(chart: &Chart, height: f64) -> f64 {
        let tight = Self::new(&Chart { scale: Scale::Free, ..chart.clone() }, 1.0, height);
        if chart.scale == Scale::Equal {
            height * tight.x.size() / tight.y.size()
        } else {
            f64::INFINITY
        }
    }

    /// A point's distance from the left and from the top of the box.
    pub fn place(&self, x: f64, y: f64) -> (f64, f64) {
        (
            (x - self.x.low) / self.x.size() * self.width,
            (self.y.high - y) / self.y.size() * self.height,
        )
    }

    /// Where the ray from the origin through a point leaves the frame.
    pub fn edge(&self, x: f64, y: f64) -> (f64, f64) {
        let reach = |along: f64, extent: Interval| {
            if along == 0.0 { f64::INFINITY } else { (extent.high / along).max(extent.low / along) }
        };
        let times = reach(x, self.x).min(reach(y, self.y)).min(f64::MAX);
        self.place(x * times, y * times)
    }

    pub fn x_ticks(&self, chart: &Chart, most: usize) -> Vec<(f64, String)> {
        match chart.scale {
            Scale::Counting => self.x.ticks(most, 1.0),
            Scale::Degrees => {
                let rough = self.x.size() / most as f64;
                self.x.ticks_every(DEGREES_PER_TICK * (rough / DEGREES_PER_TICK).ceil(), most)
            }
            Scale::Equal | Scale::Free => self.x.ticks(most, 0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::plot::{Ink, Series};

    fn frame() -> Frame {
        let dots =
            Series::new("", Mark::Dots, Ink::Data, [Point::at(-1.0, 0.0), Point::at(9.0, 1.0)]);
        Frame::new(&Chart::new("", "", Scale::Equal, vec![dots]), 600.0, 400.0)
    }

    #[test]
    fn an_equal_scale_keeps_a_square_square() {
        let (origin, corner) = (frame().place(0.0, 0.0), frame().place(1.0, 1.0));
        assert!(((corner.0 - origin.0) - (origin.1 - corner.1)).abs() < 1e-9);
    }

    #[test]
    fn ticks_are_round() {
        let labels = |low, high| {
            Interval { low, high }.ticks(5, 0.0).into_iter().map(|tick| tick.1).collect::<Vec<_>>()
        };
        assert_eq!(labels(-0.15, 0.33), ["−0.1", "0", "0.1", "0.2", "0.3"]);
        assert_eq!(labels(1e19, 1.1e20), ["2e19", "4e19", "6e19", "8e19", "1e20"]);
        assert_eq!(labels(1e9, 1e9 + 4.0)[..2], ["1e9", "1.000000001e9"]);
    }
}
