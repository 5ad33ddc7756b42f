//! Where labels go: never over each other, and as near their points as other marks allow.

use std::f64::consts::TAU;

use super::canvas::{LINE, Position, distance};

/// Labels are tried in this many directions from their point, at this many distances.
const DIRECTIONS: u8 = 16;
const RINGS: u8 = 14;
const NEAREST: f64 = 8.0;
const RING_GAP: f64 = 10.0;
/// A label farther than this from its point is joined to it by a leader.
const LONE: f64 = 13.0;
/// Dots this close are drawn as one.
const SAME_SPOT: f64 = 1.0;
/// Lines are treated as specks this far apart.
const SPECK_GAP: f64 = 5.0;

// What is as bad as moving a label this much farther away.
const COVERING_A_DOT: f64 = 70.0;
const COVERING_A_SPECK: f64 = 14.0;
const CROSSING_A_LABEL: f64 = 60.0;
const SEEMING_TO_NAME_ANOTHER: f64 = 22.0;
/// In a dense cloud a label has to cover something, and a long leader would be no better.
const MOST_FOR_COVERING: f64 = 110.0;

/// An upright rectangle, by its centre.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub centre: Position,
    width: f64,
    height: f64,
}

impl Patch {
    fn overlaps(&self, other: &Self) -> bool {
        2.0 * (self.centre.0 - other.centre.0).abs() < self.width + other.width
            && 2.0 * (self.centre.1 - other.centre.1).abs() < self.height + other.height
    }

    fn holds(&self, centre: Position, size: f64) -> bool {
        self.overlaps(&Self { centre, width: size, height: size })
    }

    fn nearest(&self, (x, y): Position) -> Position {
        let within = |value: f64, middle: f64, size: f64| {
            value.max(middle - size / 2.0).min(middle + size / 2.0)
        };
        (within(x, self.centre.0, self.width), within(y, self.centre.1, self.height))
    }

    fn seems_to_name(&self, rival: Position, anchor: Position) -> bool {
        let gap = |point: Position| distance(point, self.nearest(point));
        distance(rival, anchor) > SAME_SPOT && gap(rival) < gap(anchor)
    }

    /// Where a leader from `anchor` ends, if one is needed.
    pub fn leader(&self, anchor: Position) -> Option<Position> {
        Some(self.nearest(anchor)).filter(|&end| distance(anchor, end) > LONE)
    }
}

/// What is already in a plotting area of this size.
#[derive(Default)]
pub struct LabelLayout {
    size: (f64, f64),
    dots: Vec<Position>,
    /// Lines, and the nameless dots of a crowd.
    specks: Vec<Position>,
    labels: Vec<Patch>,
}

impl LabelLayout {
    pub fn new(width: f64, height: f64) -> Self {
        Self { size: (width, height), ..Self::default() }
    }

    pub fn add_dot(&mut self, dot: Position) {
        self.dots.push(dot);
    }

    pub fn add_speck(&mut self, speck: Position) {
        self.specks.push(speck);
    }

    pub fn add_line(&mut self, from: Position, to: Position) {
        self.specks.extend(specks(from, to));
    }

    /// Takes the best free place for a label of this width that is no nearer to any of `rivals`
    /// than to its anchor, if there is one.
    pub fn place(&mut self, anchor: Position, width: f64, rivals: &[Position]) -> Option<Patch> {
        let mut best: Option<(f64, Patch)> = None;
        for ring in 0..RINGS {
            let reach = NEAREST + RING_GAP * f64::from(ring);
            if best.is_some_and(|(cost, _)| cost <= reach) {
                break;
            }
            for patch in around(anchor, reach, width).filter(|patch| self.is_free(patch)) {
                if rivals.iter().any(|&rival| patch.seems_to_name(rival, anchor)) {
                    continue;
                }
                let cost = reach + self.harm(anchor, &patch);
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, patch));
                }
            }
        }
        let (_, patch) = best?;
        if let Some(end) = patch.leader(anchor) {
            self.add_line(anchor, end);
        }
        self.labels.push(patch);
        Some(patch)
    }

    fn is_free(&self, patch: &Patch) -> bool {
        let ((x, y), (width, height)) = (patch.centre, self.size);
        (patch.width / 2.0..=width - patch.width / 2.0).contains(&x)
            && (patch.height / 2.0..=height - patch.height / 2.0).contains(&y)
            && !self.labels.iter().any(|other| other.overlaps(patch))
    }

    fn harm(&self, anchor: Position, patch: &Patch) -> f64 {
        let under = |spots: &[Position], size: f64| {
            spots.iter().filter(|&&spot| spot != anchor && patch.holds(spot, size)).count() as f64
        };
        let covering = COVERING_A_DOT * under(&self.dots, NEAREST)
            + COVERING_A_SPECK * under(&self.specks, 1.0);
        let misleading = match patch.leader(anchor) {
            Some(end) => {
                let is_crossed =
                    |label: &&Patch| specks(anchor, end).any(|it| label.holds(it, 0.0));
                CROSSING_A_LABEL * self.labels.iter().filter(is_crossed).count() as f64
            }
            None => SEEMING_TO_NAME_ANOTHER * under(&self.dots, 2.0 * LONE).min(1.0),
        };
        covering.min(MOST_FOR_COVERING) + misleading
    }
}

/// Patches that come within about `reach` of the anchor: right, left, above, below, then between.
fn around(anchor: Position, reach: f64, width: f64) -> impl Iterator<Item = Patch> {
    let order = |turn: u8| turn.reverse_bits() / DIRECTIONS;
    (0..DIRECTIONS).map(move |turn| {
        let (sin, cos) = (f64::from(order(turn)) * TAU / f64::from(DIRECTIONS)).sin_cos();
        let lean =
            |along: f64, size: f64| along * reach + (2.0 * along).clamp(-1.0, 1.0) * size / 2.0;
        let centre = (anchor.0 + lean(cos, width), anchor.1 - lean(sin, LINE));
        Patch { centre, width, height: LINE }
    })
}

fn specks(from: Position, to: Position) -> impl Iterator<Item = Position> {
    let count = (distance(from, to) / SPECK_GAP).ceil() as u8;
    (0..count).map(move |k| {
        let along = f64::from(k) / f64::from(count);
        (from.0 + along * (to.0 - from.0), from.1 + along * (to.1 - from.1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_of_one_spot_do_not_collide() {
        let mut layout = LabelLayout::new(300.0, 200.0);
        let centres: Vec<Position> =
            (0..14).map(|_| layout.place((150.0, 100.0), 90.0, &[]).unwrap().centre).collect();
        for (k, a) in centres.iter().enumerate() {
            let is_apart = |b: &Position| (a.0 - b.0).abs() >= 90.0 || (a.1 - b.1).abs() >= LINE;
            assert!(centres[..k].iter().all(is_apart));
        }
    }

    #[test]
    fn a_label_takes_the_side_that_has_no_other_dot() {
        let mut layout = LabelLayout::new(300.0, 200.0);
        layout.add_dot((180.0, 100.0));
        assert!(layout.place((150.0, 100.0), 60.0, &[]).unwrap().centre.0 < 150.0);
    }

    #[test]
    fn a_name_is_never_nearer_to_another_dot() {
        let mut random = fastrand::Rng::with_seed(2);
        let dots: Vec<Position> =
            (0..40).map(|_| (300.0 * random.f64(), 200.0 * random.f64())).collect();
        let mut placed = 0;
        for &dot in &dots {
            let Some(patch) = LabelLayout::new(300.0, 200.0).place(dot, 60.0, &dots) else {
                continue;
            };
            let gap = |point: Position| distance(point, patch.nearest(point));
            assert!(dots.iter().all(|&other| gap(other) >= gap(dot)));
            placed += 1;
        }
        assert!(placed > 20, "{placed}");
    }

    #[test]
    fn a_label_that_fits_nowhere_is_left_out() {
        assert!(LabelLayout::new(50.0, 50.0).place((25.0, 25.0), 60.0, &[]).is_none());
    }
}
