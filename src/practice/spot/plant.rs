//! Works an exercise through with one mistake planted in it.
//!
//! A seed promises its puzzle, so nothing here may change, and nothing here depends on the audit's
//! rules, which do.

use crate::linalg::polynomial::{self, LARGEST_BY_HAND};
use crate::linalg::vector::{dot, length, normalised, pointing_along, scaled};
use crate::linalg::{Matrix, jacobi};
use crate::pca::{Divisor, basic, stages};
use crate::quantity::Quantity::{self, *};

type Planted = Matrix<f64>;

/// The mistakes that are drawn from. Two of them fit no exercise, and hold their places in the
/// draw.
pub const MISTAKES: [&str; 20] = [
    "not-centred",
    "not-standardised",
    "variance-for-std",
    "no-divisor",
    "wrong-divisor",
    "covariance-of-rows",
    "off-diagonal-dropped",
    "determinant-plus",
    "discriminant-plus",
    "sign-of-b",
    "root-not-halved",
    "singular-values",
    "shift-added",
    "not-normalised",
    "wrong-length",
    "entry-sign",
    "wrong-component",
    "entries-swapped",
    "rows-for-columns",
    "scores-negated",
];

/// A solution of an equation is nothing but round-off below this share of its terms.
const ROUND_OFF: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Plant {
    pub mistake: &'static str,
    pub at: Quantity,
    /// Picks among the ways to make it.
    pub variant: usize,
}

/// The working so far.
pub struct Worked {
    data: Planted,
    /// The true unit eigenvectors, which fix the sign of every direction.
    axes: Planted,
    pub steps: Vec<(Quantity, Planted)>,
}

impl Worked {
    /// Gives `None` if the mistake cannot be made there, or leaves a later step with no answer.
    pub fn through(data: &Planted, steps: &[Quantity], plant: Plant) -> Option<Self> {
        let (components, _) = basic::pca(data);
        let mut worked = Self { data: data.clone(), axes: components.vectors, steps: Vec::new() };
        for &step in steps {
            let value = if step == plant.at {
                let ways = worked.mistaken(plant.mistake, step)?;
                ways.get(plant.variant % ways.len().max(1))?.clone()
            } else {
                worked.right(step, plant.at == Explained)?
            };
            worked
                .steps
                .push((step, Some(value).filter(|it| it.cells().iter().all(|x| x.is_finite()))?));
        }
        Some(worked)
    }

    fn get(&self, step: Quantity) -> &Planted {
        self.steps.iter().find(|(other, _)| *other == step).map_or(&self.data, |(_, value)| value)
    }

    /// The error is found by rebuilding the table, unless it is to follow from wrong shares.
    fn right(&self, step: Quantity, from_shares: bool) -> Option<Planted> {
        let (z, c, u) = (self.get(Centred), self.get(Covariance), self.get(Unit(0)));
        Some(match step {
            Means => row(stages::means(&self.data)),
            Centred => stages::centre(&self.data, self.get(Means).cells()),
            Covariance => stages::covariance(&stages::scatter(z), z.rows(), Divisor::NMinusOne),
            Characteristic if z.columns() == 2 => row(vec![1.0, -c.trace(), determinant(c)]),
            Characteristic => row(characteristic(c)),
            Eigenvalues if z.columns() == 2 => self.quadratic(0.5, 0.5, -4.0)?,
            Eigenvalues if c.rows() <= LARGEST_BY_HAND => {
                row(polynomial::roots(self.get(Characteristic).cells()))
            }
            Eigenvalues => row(jacobi(c).eigen.values),
            Direction(_) => self.directions(0).swap_remove(0),
            Unit(_) => row(normalised(self.get(Direction(0)).cells())?),
            Explained => row(stages::shares(self.get(Eigenvalues).cells())),
            Scores => project(z, u)?,
            _ if from_shares => {
                let lost = (1.0 - self.get(Explained)[(0, 0)]) * dot(z.cells(), z.cells());
                row(vec![lost / z.cells().len() as f64])
            }
            _ => row(vec![stages::mse(z, &stages::reconstruct(&self.get(Scores).transpose(), u))]),
        })
    }

    /// Each way to make a mistake at a step.
    fn mistaken(&self, mistake: &str, step: Quantity) -> Option<Vec<Planted>> {
        let (data, z, c) = (&self.data, self.get(Centred), self.get(Covariance));
        let (n, p) = (data.rows() as f64, data.columns() as f64);
        let right = self.right(step, false)?;
        let roots = |values: &Planted, times: f64| values.map(|value| (value * times).sqrt());
        let by_rows = |table: &Planted, count: f64| table.row_products().scaled(1.0 / count);
        Some(match (mistake, step) {
            ("wrong-divisor", Means) => vec![right.scaled(n / (n - 1.0))],
            ("not-centred", Centred) => vec![data.clone()],
            ("not-centred", Covariance) => vec![stages::scatter(data).map(|x| x / (n - 1.0))],
            ("no-divisor", Covariance) => vec![stages::scatter(z)],
            ("wrong-divisor", Covariance) => {
                [n, p].map(|by| stages::scatter(z).scaled(1.0 / by)).into()
            }
            ("covariance-of-rows", Covariance) => {
                let [raw, centred] = [data, z].map(each_row_centred);
                vec![
                    by_rows(&raw, p - 1.0),
                    by_rows(&centred, p - 1.0),
                    by_rows(z, p - 1.0),
                    by_rows(&raw, p),
                ]
            }
            ("off-diagonal-dropped", Covariance) => {
                vec![right.cell_by_cell(&Matrix::identity(right.rows()), |x, keep| x * keep)]
            }
            ("determinant-plus", Characteristic) => {
                let [a, b, _, d] = c.cells().try_into().ok()?;
                vec![row(vec![1.0, -a - d, a * d + b * b])]
            }
            ("sign-of-b", Characteristic) => {
                let [a, b, c] = right.cells().try_into().ok()?;
                vec![row(vec![a, -b, c])]
            }
            ("discriminant-plus", Eigenvalues) => vec![self.quadratic(0.5, 0.5, 4.0)?],
            ("sign-of-b", Eigenvalues) => vec![self.quadratic(-0.5, 0.5, -4.0)?],
            ("root-not-halved", Eigenvalues) => {
                vec![self.quadratic(0.5, 1.0, -4.0)?, self.quadratic(1.0, 1.0, -4.0)?]
            }
            ("singular-values", Eigenvalues) => vec![roots(&right, 1.0), roots(&right, n - 1.0)],
            ("singular-values", Explained) => {
                vec![row(stages::shares(roots(self.get(Eigenvalues), 1.0).cells()))]
            }
            (_, Direction(_) | Unit(_)) => self.mistaken_vectors(mistake, step)?,
            ("not-centred", Scores) => vec![project(data, self.get(Unit(0)))?],
            ("not-normalised", Scores) => vec![project(z, self.get(Direction(0)))?],
            ("wrong-component", Scores) => {
                let second = project(z, &self.axes.slice_rows(1..2))?;
                vec![second.clone(), second.scaled(-1.0)]
            }
            ("scores-negated", Scores) => vec![right.scaled(-1.0)],
            _ => return None,
        })
    }

    fn mistaken_vectors(&self, mistake: &str, step: Quantity) -> Option<Vec<Planted>> {
        let (c, values, p) = (self.get(Covariance), self.get(Eigenvalues), self.data.columns());
        let is_unit = step == Unit(0);
        let routes = |k: usize| -> Vec<Planted> {
            if is_unit { vec![self.axes.slice_rows(k..k + 1); 4] } else { self.directions(k) }
        };
        let changing = |change: &dyn Fn(&mut [f64])| -> Vec<Planted> {
            let changed = |right: Planted| {
                let mut entries = right.cells().to_vec();
                change(&mut entries);
                row(entries)
            };
            routes(0).into_iter().chain([self.axes.slice_rows(0..1)]).map(changed).collect()
        };
        let pairs = (0..p).flat_map(|j| (0..j).map(move |i| (i, j)));
        Some(match mistake {
            "shift-added" if !is_unit => self.solutions(&c.shifted(-values[(0, 0)]), 0),
            "not-normalised" if is_unit => vec![self.get(Direction(0)).clone()],
            "wrong-length" if is_unit => {
                let [a, b, c, d] = c.shifted(values[(0, 0)]).cells().try_into().ok()?;
                let ([x, y], sums) =
                    (self.get(Direction(0)).cells().try_into().ok()?, [a + c, b + d]);
                let directions = [[1.0, -sums[0] / sums[1]], [1.0, y / x], [x, y]];
                directions.map(|v| row(scaled(&v, 1.0 / length(&sums)))).into()
            }
            "entry-sign" => in_turn((0..p).rev().map(|i| changing(&|v| v[i] = -v[i])).collect()),
            "entries-swapped" => in_turn(pairs.map(|(i, j)| changing(&|v| v.swap(i, j))).collect()),
            "wrong-component" => {
                let from_their_matrix = self.solutions(&c.shifted(values[(0, 1)]), 0);
                [in_turn((1..p).map(routes).collect()), from_their_matrix].concat()
            }
            "rows-for-columns" => {
                let first_entries = self.axes.column(0);
                vec![row(first_entries.clone()), row(first_entries.into_iter().rev().collect())]
            }
            _ => return None,
        })
    }

    /// So much of the trace t, plus and minus so much of √(t² + `of_determinant` · d).
    fn quadratic(&self, of_trace: f64, of_root: f64, of_determinant: f64) -> Option<Planted> {
        let [_, b, c] = self.get(Characteristic).cells().try_into().ok()?;
        let (middle, reach) =
            (-b * of_trace, (b * b + of_determinant * c).max(0.0).sqrt() * of_root);
        Some(row(vec![middle + reach, middle - reach]))
    }

    /// An eigenvector by each route by hand, and then as a solver gives it.
    fn directions(&self, k: usize) -> Vec<Planted> {
        let c = self.get(Covariance);
        let by_hand = self.solutions(&c.shifted(self.get(Eigenvalues)[(0, k)]), k);
        [by_hand, vec![self.along_axis(jacobi(c).eigen.vector(k).to_vec(), k)]].concat()
    }

    /// What solves all the equations but one, for each equation that can be spared.
    fn solutions(&self, shifted: &Planted, k: usize) -> Vec<Planted> {
        let noise = ROUND_OFF * length(shifted.cells()).powi(shifted.rows() as i32 - 1);
        let spared = (0..self.data.columns()).rev().filter(|_| shifted.rows() <= LARGEST_BY_HAND);
        let found = spared.map(|unused| polynomial::cofactors(shifted, unused));
        found.filter(|v| length(v) > noise).map(|v| self.along_axis(v, k)).collect()
    }

    fn along_axis(&self, vector: Vec<f64>, k: usize) -> Planted {
        row(pointing_along(&vector, self.axes.row(k)))
    }
}

fn row(cells: Vec<f64>) -> Planted {
    Matrix::from_row(cells)
}

fn project(table: &Planted, vector: &Planted) -> Option<Planted> {
    (table.columns() == vector.columns()).then(|| row(table.apply(vector.cells())))
}

fn determinant(matrix: &Planted) -> f64 {
    if matrix.rows() <= LARGEST_BY_HAND {
        polynomial::determinant(matrix)
    } else {
        jacobi(matrix).eigen.values.iter().product()
    }
}

fn characteristic(matrix: &Planted) -> Vec<f64> {
    let size = matrix.rows();
    let mut coefficients = if size <= LARGEST_BY_HAND {
        polynomial::characteristic(matrix)
    } else {
        polynomial::with_roots(&jacobi(matrix).eigen.values)
    };
    coefficients[1] = -matrix.trace();
    coefficients[size] = determinant(matrix) * (-1_f64).powi(size as i32);
    coefficients
}

fn each_row_centred(table: &Planted) -> Planted {
    let columns = table.transpose();
    stages::centre(&columns, &stages::means(&columns)).transpose()
}

/// The first of each list, then the second of each, and so on.
fn in_turn(lists: Vec<Vec<Planted>>) -> Vec<Planted> {
    let mut ranked: Vec<_> =
        lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, value)| value).collect()
}
