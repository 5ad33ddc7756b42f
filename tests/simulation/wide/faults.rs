//! What goes wrong: the catalogued mistakes, and errors that have no name.

use super::grid::{Grid, list};
use super::steps::{Desk, Shape, Step, at_angle};
use super::student::*;
use fastrand::Rng;

/// The wrong value of a step, from the numbers in hand and the right value.
pub type Spoil = fn(&Desk, &Grid) -> Grid;

/// The step, the causes, the problems it suits, the steps that would contradict it, and the deed.
pub type Mistake = (&'static str, &'static str, Facts, &'static str, Spoil);

const PLAIN: Facts = DATA | CENTRED | UNSCALED;
const ALL_BUT_COVARIANCE: &str = "means centred std_devs standardised scatter";

pub static MISTAKES: &[Mistake] = &[
    ("means", "wrong-divisor", ANY, "", |d, x| x.over(1.0 - 1.0 / d.n as f64)),
    ("centred", "not-centred", ANY, "", |d, _| d["data"].clone()),
    ("centred", "centring-reversed", ANY, "", |_, x| x.over(-1.0)),
    ("centred", "signs-dropped", ANY, "", |_, x| x.each(f64::abs)),
    ("centred", "data-miscopied", ANY, "means", |_, x| x.clone()),
    ("std_devs", "variance-for-std", ANY, "", |_, x| x.each(|x| x * x)),
    ("scatter", "not-centred", PLAIN, "", |d, _| d["data"].scatter()),
    ("covariance", "data-miscopied", PLAIN, ALL_BUT_COVARIANCE, |_, x| x.clone()),
    ("covariance", "not-centred", PLAIN, "scatter", |d, _| d["data"].scatter().over(d.divisor)),
    ("covariance", "not-centred no-divisor", PLAIN, "scatter", |d, _| d["data"].scatter()),
    ("covariance", "not-standardised", SCALED, "std_devs standardised scatter later", |d, _| {
        d["centred"].scatter().over(d.divisor)
    }),
    ("covariance", "no-divisor", ANY, "", |d, _| d["scatter"].clone()),
    ("covariance", "wrong-divisor", ANY, "", |d, _| {
        d["scatter"].over((2 * d.n - 1) as f64 - d.divisor)
    }),
    ("covariance", "covariance-of-rows", PLAIN, "scatter later", |d, _| {
        let rows = d["data"].transposed();
        rows.minus_row(&rows.means()).scatter().over((d.p - 1) as f64)
    }),
    ("covariance", "off-diagonal-dropped", ANY, "", |_, x| x.map(|x, i, j| x * f64::from(i == j))),
    ("covariance", "signs-dropped", ANY, "", |_, x| x.each(f64::abs)),
    ("covariance", "wrong-divisor", UNSCALED, "", |d, x| {
        x.map(|x, i, j| if i == j { x * d.divisor / ((2 * d.n - 1) as f64 - d.divisor) } else { x })
    }),
    ("characteristic", "sign-of-b", TWO, "", |_, x| x.map(|x, _, j| if j == 1 { -x } else { x })),
    ("characteristic", "determinant-plus", TWO, "determinant", |d, x| {
        x.map(|x, _, j| if j == 2 { x + 2.0 * d.solved()[0][1].powi(2) } else { x })
    }),
    ("eigenvalues", "off-diagonal-dropped", ANY, "", |d, _| {
        let mut diagonal: Vec<f64> = (0..d.p).map(|i| d.solved()[i][i]).collect();
        diagonal.sort_by(|a, b| b.total_cmp(a));
        list(diagonal)
    }),
    // The covariance has been mended, and the eigenvalues have not.
    ("eigenvalues", "no-divisor", DATA, "", |d, _| {
        // Twice the eigenvalues would also be roots that were never halved.
        let values = d["scatter"].eigenpairs().into_iter().map(|pair| pair.0);
        list(values).each(|x| if d.divisor == 2.0 { f64::NAN } else { x })
    }),
    ("u1", "angle-not-halved", TWO, "v1", |d, _| at_angle(d.doubled_angle())),
    ("scores", "not-standardised", SCALED, "", |d, _| d["centred"].times(&d.weights())),
    ("determinant", "determinant-plus", TWO, "", |d, x| {
        x.each(|x| x + 2.0 * d.solved()[0][1].powi(2))
    }),
    ("determinant", "product-not-squared", TWO, "", |d, _| {
        list([d.solved()[0][0] * d.solved()[1][1] - d.solved()[0][1]])
    }),
    ("discriminant", "discriminant-plus", ANY, "", |d, x| {
        x.each(|x| x + 8.0 * d.at("characteristic", 2))
    }),
    ("eigenvalues", "sign-of-b", TWO, "", |d, _| d.roots(0.5, 0.5)),
    ("eigenvalues", "root-not-halved", TWO, "", |d, _| d.roots(-0.5, 1.0)),
    ("eigenvalues", "never-halved", TWO, "", |d, _| d.roots(-1.0, 1.0)),
    ("eigenvalues", "singular-values", ANY, "", |_, x| x.each(f64::sqrt)),
    ("eigenvalues", "not-descending", LARGEST_FIRST, "later", |_, x| {
        list(x[0].iter().rev().copied())
    }),
    ("shifted1", "shift-added", ANY, "", |d, _| d.solved().shifted(-d.at("eigenvalues", 0))),
    ("shifted1", "shift-everywhere", ANY, "", |d, _| {
        d.solved().each(|x| x - d.at("eigenvalues", 0))
    }),
    ("v1", "zero-vector", ANY, "", |_, x| x.each(|_| 0.0)),
    ("v1", "row-as-vector", TWO, "", |d, _| list(d["shifted1"][d.picks("row", 2)].clone())),
    ("v1", "entries-swapped", ANY, "", |_, x| x.map(|_, _, j| x[0][if j < 2 { 1 - j } else { j }])),
    ("v1", "entry-sign", ANY, "", negate_first),
    ("u1", "entry-sign", ANY, "", negate_first),
    ("u1", "not-normalised", ANY, "", |d, _| d["v1"].clone()),
    ("u1", "wrong-component", ANY, "v1", |d, _| d.pairs().remove(1).1),
    ("u1", "loadings-for-weights", ANY, "", |d, x| x.over(d.at("eigenvalues", 0).powf(-0.5))),
    ("explained", "share-of-largest", ANY, "cumulative keep", |_, x| x.over(x[0][0])),
    ("scores", "not-centred", PLAIN, "", |d, _| d["data"].times(&d.weights())),
    ("scores", "signs-dropped", ANY, "", |_, x| x.each(f64::abs)),
    ("correlation", "variance-for-std", UNSCALED, "", |d, _| {
        d.solved().map(|x, i, j| if i == j { 1.0 } else { x / d.solved()[i][i] / d.solved()[j][j] })
    }),
    ("eigenvectors", "entry-sign", ANY, "u1 v1", negate_first),
    ("eigenvectors", "loadings-for-weights", ANY, "", |d, x| d.stretched(x, 0.5)),
    ("singular_values", "root-not-taken", ANY, "", |_, x| x.each(|x| x * x)),
    ("singular_values", "divisor-not-restored", ANY, "", |d, _| d["eigenvalues"].each(f64::sqrt)),
    ("loadings", "root-not-taken", ANY, "", |d, _| d.stretched(&d.weights(), 1.0)),
    ("loadings", "signs-dropped", ANY, "", |_, x| x.each(f64::abs)),
    ("component_correlations", "weights-for-correlations", ANY, "", |d, _| d.weights()),
    ("component_correlations", "loadings-for-correlations", UNSCALED, "", |d, _| {
        d.stretched(&d.weights(), 0.5)
    }),
    ("whitened", "whitened-by-variance", ANY, "", |d, _| d.stretched(&d["scores"], -1.0)),
    ("whitened", "not-whitened", ANY, "", |d, _| d["scores"].clone()),
    ("new_scores", "not-centred", CENTRED | UNSCALED, "", |d, _| d["new"].times(&d.weights())),
    ("new_scores", "not-standardised", SCALED, "", |d, _| {
        d["new"].minus_row(&d["means"]).times(&d.weights())
    }),
    ("new_scores", "centred-on-own-means", CENTRED, "", |d, _| {
        d.scaled(&d["new"].minus_row(&d["new"].means())).times(&d.weights())
    }),
    ("reconstruction", "mean-not-restored", CENTRED, "", |d, x| x.minus_row(&d["means"])),
    ("reconstruction", "mean-not-restored", SCALED, "", |d, _| d.rebuilt()),
    ("row_errors", "distance-not-squared", ANY, "", |_, x| x.each(f64::sqrt)),
    ("sse", "kept-for-lost", ANY, "", |d, _| list([d.variance(0..d.kept) * d.divisor])),
    ("sse", "divisor-not-restored", ANY, "row_errors", |d, _| list([d.variance(d.kept..d.p)])),
];

fn negate_first(_: &Desk, x: &Grid) -> Grid {
    x.map(|x, i, j| if i + j == 0 { -x } else { x })
}

/// The last two digits of a whole number, exchanged.
fn transpose_digits(x: f64) -> f64 {
    let (tens, ones) = ((x / 10.0).trunc() % 10.0, x % 10.0);
    if x.abs() < 10.0 { f64::NAN } else { x + 9.0 * (ones - tens) }
}

/// The digits of a table, with one cell's sign or digits copied wrongly.
pub fn miscopied(student: &Student, digits: &Grid) -> Grid {
    let cell = (student.picks("miscopied row", student.n), student.picks("column", student.p));
    let copy = |x: f64| if student.likes("miscopied sign") { -x } else { transpose_digits(x) };
    digits.map(|x, i, j| if (i, j) == cell { copy(x) } else { x })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    /// Every cell is invented.
    Random,
    /// One cell is off by much of the step's size.
    Cell,
    /// Every cell is out by one factor.
    Factor,
    /// So is this, and it is written with one digit or none.
    Coarse,
    /// A whole number is off by 1 or 2, or has two digits exchanged, or one product's sign wrong.
    Small,
}

impl Error {
    pub fn spoil(self, step: &Step, desk: &Desk, x: &Grid) -> Grid {
        let mut random = Rng::with_seed(desk.seed);
        let (i, j) = (random.usize(..x.len()), random.usize(..x.width()));
        let is_symmetric = step.shape == Shape::Symmetric;
        let with_cell = |value: f64| {
            x.map(
                |x, a, b| {
                    if (a, b) == (i, j) || is_symmetric && (b, a) == (i, j) { value } else { x }
                },
            )
        };
        let sign = if random.bool() { 1.0 } else { -1.0 };
        let is_signed = x.cells().any(|x| x < 0.0) || step.shape == Shape::Vector;
        let wrong = match self {
            Self::Small => return with_cell(small_slip(step, desk, x[i][j], (i, j), sign)),
            _ if step.key == "keep" => return list([random.usize(1..=desk.p) as f64]),
            Self::Cell => with_cell(x[i][j] + sign * x.size() * (0.2 + 0.7 * random.f64())),
            Self::Factor | Self::Coarse => {
                x.over([0.1, 0.3, 0.6, 0.7, 1.7, 2.5][random.usize(..6)])
            }
            Self::Random => x.map(|_, _, _| {
                let sign = if is_signed && random.bool() { -1.0 } else { 1.0 };
                sign * x.size() * (0.1 + 1.9 * random.f64())
            }),
        };
        plausible(step, &wrong)
    }
}

fn small_slip(step: &Step, desk: &Desk, right: f64, (i, j): (usize, usize), sign: f64) -> f64 {
    if (right - right.round()).abs() > 1e-9 {
        return f64::NAN;
    }
    let product = || {
        let row = &desk.analysed()[desk.picks("product", desk.n)];
        2.0 * row[i] * row[j]
    };
    match (desk.picks("slip", 3), step.key) {
        (0, "scatter") => right - product(),
        (0, "covariance") if !desk.shown.contains(&"scatter") => right - product() / desk.divisor,
        (1, _) => transpose_digits(right.round()),
        _ => right.round() + sign * (1 + desk.picks("off by", 2)) as f64,
    }
}

/// A wrong answer that its author would not see to be impossible.
fn plausible(step: &Step, x: &Grid) -> Grid {
    match step.key {
        "characteristic" => x.map(|cell, _, j| if j == 0 { 1.0 } else { cell }),
        "u1" | "u2" => x.over(x.length()),
        "eigenvectors" => x.map(|cell, _, k| cell / x.scatter()[k][k].sqrt()),
        "shifted1" => x.map(|_, i, j| x[i.min(j)][i.max(j)]),
        _ if step.shape == Shape::Symmetric => {
            x.map(|cell, i, j| if i == j { cell.abs() } else { x[i.min(j)][i.max(j)] })
        }
        _ if step.shape == Shape::PerComponent => {
            let mut sizes: Vec<f64> = x.cells().map(f64::abs).collect();
            sizes.sort_by(|a, b| b.total_cmp(a));
            list(sizes).each(|x| if step.key == "explained" && x > 1.0 { f64::NAN } else { x })
        }
        "std_devs" | "row_errors" => x.each(f64::abs),
        _ => x.clone(),
    }
}
