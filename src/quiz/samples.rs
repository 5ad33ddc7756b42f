//! Made-up tables. Only fixed-width draws and sums are used, so a seed gives one table everywhere.

use fastrand::Rng;

use crate::linalg::Matrix;
use crate::pca::{Divisor, Pca, Scaling, Settings};

const ROWS: usize = 40;
/// The sum of this many uniform numbers is near enough to normal, and has variance 1.
const TERMS: u8 = 12;

pub const SUBJECTS: [&str; 6] = ["Maths", "Music", "Drama", "Latin", "Sport", "Craft"];

pub fn below(count: usize, random: &mut Rng) -> usize {
    random.u32(..count as u32) as usize
}

pub fn shuffled<T, const N: usize>(mut items: [T; N], random: &mut Rng) -> [T; N] {
    for last in 1..N {
        items.swap(last, below(last + 1, random));
    }
    items
}

pub fn normal(random: &mut Rng) -> f64 {
    (0..TERMS).map(|_| random.f64() - 0.5).sum()
}

pub fn noise(rows: usize, columns: usize, random: &mut Rng) -> Matrix<f64> {
    Matrix::from_fn(rows, columns, |_, _| normal(random))
}

/// Columns that follow two hidden causes, each by its row of `pulls`, plus so much noise.
pub fn following(pulls: &Matrix<f64>, rows: usize, spread: f64, random: &mut Rng) -> Matrix<f64> {
    let pattern = &noise(rows, 2, random) * &pulls.transpose();
    &pattern + &noise(rows, pulls.rows(), random).scaled(spread)
}

pub fn standardised(data: &Matrix<f64>) -> Option<Pca> {
    let divisor = Divisor::NMinusOne;
    Pca::fit(data, Settings::new(Scaling::Standardise(divisor), divisor)).ok()
}

/// The PCA of marks in the first few [`SUBJECTS`].
pub fn marks(subjects: usize, random: &mut Rng) -> Option<Pca> {
    let pulls = noise(subjects, 2, random);
    standardised(&following(&pulls, ROWS, 0.5 + random.f64(), random))
}

/// Points whose long axis is at this angle, and is `ratio` times as long as the short one.
pub fn cloud(degrees: f64, ratio: f64, random: &mut Rng) -> Matrix<f64> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let axes = Matrix::from([[ratio * cos, ratio * sin], [-sin, cos]]);
    // Even draws give the cloud a clear outline.
    let mut points = Vec::new();
    while points.len() < ROWS {
        let point = [4.0 * random.f64() - 2.0, 4.0 * random.f64() - 2.0];
        if point[0] * point[0] + point[1] * point[1] <= 4.0 {
            points.push(point);
        }
    }
    &Matrix::from_fn(ROWS, 2, |i, k| points[i][k]) * &axes
}
