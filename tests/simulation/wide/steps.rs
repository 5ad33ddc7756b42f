//! Every step of the working, and how a student gets it from the numbers in hand.

use super::grid::{Grid, grid, list};
use super::numeral::Habit;
use super::student::*;
use {Shape::*, Unit::*};

pub struct Step {
    pub key: &'static str,
    pub needs: Facts,
    pub shape: Shape,
    pub unit: Unit,
    pub method: fn(&Desk) -> Grid,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// One or more numbers that no order of rows or variables touches.
    Numbers,
    PerComponent,
    PerVariable,
    PerObservation,
    Vector,
    Symmetric,
    Table,
    /// A column for each component, and a row for each variable, observation or new observation.
    Weights,
    Scores,
    NewScores,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// The data's own, standardised or not.
    Raw,
    Length(i32),
    Volume,
    Rising,
}

const PURE: Unit = Length(0);

const fn step(
    key: &'static str,
    needs: Facts,
    shape: Shape,
    unit: Unit,
    method: fn(&Desk) -> Grid,
) -> Step {
    Step { key, needs, shape, unit, method }
}

pub static STEPS: &[Step] = &[
    step("means", DATA | CENTRED, PerVariable, Raw, |d| d["data"].means()),
    step("centred", DATA | CENTRED, Table, Raw, |d| d["data"].minus_row(&d["means"])),
    step("std_devs", DATA | SCALED, PerVariable, Raw, |d| {
        let squares = d["centred"].scatter();
        grid(1, d.p, |_, j| (squares[j][j] / d.scale_divisor).sqrt())
    }),
    step("standardised", DATA | SCALED, Table, PURE, |d| d.scaled(&d["centred"])),
    step("scatter", DATA, Symmetric, Length(2), |d| {
        let is_shown = ["means", "covariance"].iter().all(|key| d.shown.contains(key));
        if !(d.has(CENTRED | UNSCALED) && is_shown && d.takes("the shortcut"))
            || d.habit == Habit::Chopped
        {
            return d.analysed().scatter();
        }
        d["data"].scatter().map(|sum, i, j| sum - d.n as f64 * d.at("means", i) * d.at("means", j))
    }),
    step("covariance", DATA, Symmetric, Length(2), |d| d["scatter"].over(d.divisor)),
    step("correlation", FURTHER | CENTRED, Symmetric, PURE, |d| {
        let c = d.first_of(&["covariance", "matrix"]);
        c.map(|x, i, j| x / (c[i][i] * c[j][j]).sqrt())
    }),
    step("trace", ANY, Numbers, Length(2), |d| list([(0..d.p).map(|i| d.solved()[i][i]).sum()])),
    step("determinant", ANY, Numbers, Volume, |d| list([d.solved().determinant()])),
    step("characteristic", BY_HAND, Numbers, Rising, |d| {
        let (trace, determinant) = (d.at("trace", 0), d.at("determinant", 0));
        if d.has(TWO) {
            return list([1.0, -trace, determinant]);
        }
        list([1.0, -trace, (0..3).map(|i| d.solved().minor(i, i)).sum(), -determinant])
    }),
    step("discriminant", TWO, Numbers, Length(4), |d| {
        list([d.at("characteristic", 1).powi(2) - 4.0 * d.at("characteristic", 2)])
    }),
    step("eigenvalues", ANY, PerComponent, Length(2), |d| {
        if d.has(TWO) { d.roots(-0.5, 0.5) } else { list(d.pairs().iter().map(|pair| pair.0)) }
    }),
    step("shifted1", ANY, Symmetric, Length(2), |d| d.solved().shifted(d.at("eigenvalues", 0))),
    step("v1", ANY, Vector, PURE, |d| d.direction(&d["shifted1"], 0)),
    step("u1", ANY, Vector, PURE, |d| {
        if d.has(TWO)
            && !d.shown.contains(&"v1")
            && !d.shown.contains(&"shifted1")
            && d.takes("the angle")
        {
            let place = if d.likes("whole degrees") { 1.0 } else { 0.1 };
            return at_angle((d.doubled_angle() / 2.0 / place).round() * place);
        }
        d["v1"].over(d["v1"].length())
    }),
    step("u2", ANY, Vector, PURE, |d| {
        if d.has(TWO) && d.shown.contains(&"u1") && d.takes("a quarter turn") {
            return list([-d.at("u1", 1), d.at("u1", 0)]);
        }
        let v2 = d.direction(&d.solved().shifted(d.at("eigenvalues", 1)), 1);
        v2.over(v2.length())
    }),
    step("eigenvectors", FURTHER, Weights, PURE, |d| d.weights()),
    step("singular_values", FURTHER | DATA, PerComponent, Length(1), |d| {
        d["eigenvalues"].each(|x| (x * d.divisor).sqrt())
    }),
    step("explained", ANY, PerComponent, PURE, |d| {
        let total = if d.likes("trace") { d.at("trace", 0) } else { d.variance(0..d.p) };
        d["eigenvalues"].each(|x| if x < 0.0 { f64::NAN } else { x / total })
    }),
    step("cumulative", ANY, Numbers, PURE, |d| {
        grid(1, d.p, |_, k| d["explained"][0][..=k].iter().sum())
    }),
    step("keep", FURTHER, Numbers, PURE, |d| {
        let enough = d["cumulative"].cells().position(|share| share >= d.threshold - 1e-12);
        list([enough.map_or(d.p, |k| k + 1) as f64])
    }),
    step("loadings", FURTHER, Weights, Length(1), |d| {
        d.stretched(&d.weights(), if d.other_textbook { 0.0 } else { 0.5 })
    }),
    step("component_correlations", FURTHER | CENTRED, Weights, PURE, |d| {
        let is_in_hand = d.likes("loadings") && !d.other_textbook;
        let loadings = if is_in_hand { &d["loadings"] } else { &d.stretched(&d.weights(), 0.5) };
        loadings.map(|x, i, _| x / d.solved()[i][i].sqrt())
    }),
    step("scores", DATA, Scores, Length(1), |d| d.analysed().times(&d.weights())),
    step("left_vectors", FURTHER | DATA, Scores, PURE, |d| {
        d["scores"].map(|x, _, k| x / d.at("singular_values", k))
    }),
    step("whitened", FURTHER | DATA, Scores, PURE, |d| d.stretched(&d["scores"], -0.5)),
    step("new_scores", FURTHER, NewScores, Length(1), |d| {
        d.scaled(&d["new"].minus_row(&d["means"])).times(&d.weights())
    }),
    step("reconstruction", FURTHER | DATA, Table, Raw, |d| {
        d.rebuilt().map(|x, _, j| x * d.spread(j) + d.at("means", j))
    }),
    step("row_errors", FURTHER | DATA, PerObservation, Length(2), |d| {
        let misses = if d.shown.contains(&"reconstruction") && d.likes("subtracting") {
            d.scaled(&d["reconstruction"].map(|x, i, j| x - d["data"][i][j]))
        } else {
            d.rebuilt().map(|x, i, j| x - d.analysed()[i][j])
        };
        list(misses.iter().map(|row| row.iter().map(|x| x * x).sum()))
    }),
    step("sse", FURTHER | DATA, Numbers, Length(2), |d| {
        let lost = d.variance(d.kept..d.p) * d.divisor;
        list([if d.likes("adding rows") { d["row_errors"].cells().sum() } else { lost }])
    }),
    step("mse", DATA, Numbers, Length(2), |d| {
        let count = if d.other_textbook { d.divisor } else { (d.n * d.p) as f64 };
        list([d.variance(1..d.p) * d.divisor / count])
    }),
];

pub fn at_angle(degrees: f64) -> Grid {
    list([degrees.to_radians().cos(), degrees.to_radians().sin()])
}

/// A student, with the numbers that they have in hand so far.
pub struct Desk<'a> {
    pub student: &'a Student,
    pub held: Vec<(&'static str, Grid)>,
}

impl std::ops::Deref for Desk<'_> {
    type Target = Student;
    fn deref(&self) -> &Student {
        self.student
    }
}

impl std::ops::Index<&str> for Desk<'_> {
    type Output = Grid;
    fn index(&self, key: &str) -> &Grid {
        self.first_of(&[key])
    }
}

impl Desk<'_> {
    pub fn get(&self, key: &str) -> Option<&Grid> {
        self.held.iter().rfind(|(name, _)| *name == key).map(|(_, value)| value)
    }

    fn first_of(&self, keys: &[&str]) -> &Grid {
        keys.iter().find_map(|key| self.get(key)).expect("an earlier step")
    }

    pub fn at(&self, key: &str, k: usize) -> f64 {
        self[key][0][k]
    }

    pub fn analysed(&self) -> &Grid {
        self.first_of(&["standardised", "centred", "data"])
    }

    pub fn solved(&self) -> &Grid {
        self.first_of(&["covariance", if self.has(SCALED) { "correlation" } else { "matrix" }])
    }

    pub fn pairs(&self) -> Vec<(f64, Grid)> {
        self.solved().eigenpairs()
    }

    pub fn spread(&self, j: usize) -> f64 {
        if !self.has(SCALED) {
            return 1.0;
        }
        self.get("std_devs").map_or_else(|| self["matrix"][j][j].sqrt(), |spreads| spreads[0][j])
    }

    pub fn scaled(&self, table: &Grid) -> Grid {
        table.map(|x, _, j| x / self.spread(j))
    }

    pub fn variance(&self, components: std::ops::Range<usize>) -> f64 {
        self["eigenvalues"][0][components].iter().sum()
    }

    /// 2θ in degrees, for the first axis of two variables.
    pub fn doubled_angle(&self) -> f64 {
        let c = self.solved();
        (2.0 * c[0][1]).atan2(c[0][0] - c[1][1]).to_degrees()
    }

    /// These multiples of b, plus and minus the root of the discriminant.
    pub fn roots(&self, of_b: f64, of_root: f64) -> Grid {
        let (b, root) = (self.at("characteristic", 1), self.at("discriminant", 0).sqrt());
        list([of_b * b + of_root * root, of_b * b - of_root * root])
    }

    /// By hand one equation is set aside. Four variables go to a solver.
    fn direction(&self, shifted: &Grid, k: usize) -> Grid {
        let mut tries: Vec<Grid> = (0..self.p).map(|row| shifted.cofactors(row)).collect();
        tries.rotate_left(self.picks("equation", self.p));
        // Nobody solves an equation that has all but rounded to 0 = 0.
        let least = 0.02 * tries.iter().map(Grid::size).fold(0.0, f64::max);
        let by_hand = tries.into_iter().find(|v| self.has(BY_HAND) && v.size() > least);
        let v = by_hand.unwrap_or_else(|| self.pairs().remove(k).1);
        let sign = if self.likes(["sign of u1", "sign of u2"][k]) { 1.0 } else { -1.0 };
        match self.picks("length", 3) {
            0 if self.has(TWO) => v.over(sign),
            1 if v[0][0].abs() > 0.01 * v.size() => v.over(sign * v[0][0]),
            _ => v.over(sign * v.size()),
        }
    }

    /// The unit vectors, as columns. Any after the second come from a solver.
    pub fn weights(&self) -> Grid {
        self.get("eigenvectors").cloned().unwrap_or_else(|| {
            let vector = |k| match k {
                0 | 1 => self[["u1", "u2"][k]][0].clone(),
                _ => self.pairs()[k].1[0].clone(),
            };
            Grid((0..self.worked).map(vector).collect()).transposed()
        })
    }

    /// Each column times a power of its eigenvalue.
    pub fn stretched(&self, columns: &Grid, power: f64) -> Grid {
        columns.map(|x, _, k| x * self.at("eigenvalues", k).powf(power))
    }

    pub fn rebuilt(&self) -> Grid {
        let kept = self["scores"].map(|x, _, k| if k < self.kept { x } else { 0.0 });
        kept.times(&self.weights().transposed())
    }
}
