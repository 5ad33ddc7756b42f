//! Two experiments that need no problem: which divisor is right, and which route keeps more digits.

use crate::document::{Entry, Table, entries};
use crate::lesson::fact::shelf;
use crate::linalg::vector::{dot, sum};
use crate::linalg::{Matrix, Svd, jacobi};
use crate::pca::stages;

const FACES: usize = 6;
const ROLLS: [usize; 3] = [2, 3, 4];
/// How far the points of a thin table lie from a line.
const THICKNESSES: [f64; 3] = [1e-3, 1e-7, 1e-9];

shelf! { |topic|
    "die_variance" => squared_distances(&Vec::from_iter((1..=FACES).map(|face| face as f64))) / FACES as f64,
    "die_estimates" => Matrix::from(ROLLS.map(estimates)),
    "table die" => Table::ours(["Rolls $n$", "Ways", "Dividing by $n$", "Dividing by $n − 1$"], ROLLS.map(die_row)),
    "thin_tables" => Matrix::from(THICKNESSES.map(second_singular_values)),
    "table thin_tables" => {
        let rows = THICKNESSES.map(|it| second_singular_values(it).map(Entry::from).to_vec());
        Table::ours(["$ε$", "True $σ₂$", "By SVD", "By $ZᵀZ$"], rows)
    },
}

/// The sum of the squared distances of some values from their own mean.
fn squared_distances(values: &[f64]) -> f64 {
    dot(values, values) - sum(values).powi(2) / values.len() as f64
}

/// The variance by each divisor, averaged over every way that some rolls of a die can fall.
fn estimates(rolls: usize) -> [f64; 2] {
    let face = |way: usize, roll: usize| (way / FACES.pow(roll as u32) % FACES + 1) as f64;
    let ways = Matrix::from_fn(FACES.pow(rolls as u32), rolls, face);
    let mean = ways.each_row().map(squared_distances).sum::<f64>() / ways.rows() as f64;
    [mean / rolls as f64, mean / (rolls - 1) as f64]
}

fn die_row(rolls: usize) -> Vec<Entry> {
    let [by_n, by_one_less] = estimates(rolls);
    entries![rolls, FACES.pow(rolls as u32), by_n, by_one_less]
}

/// For four points along the diagonal, two of them off it by `thickness`: that thickness, then σ₂ in
/// truth, by the SVD and by ZᵀZ.
fn second_singular_values(thickness: f64) -> [f64; 4] {
    let thin =
        Matrix::from([[1.0, 1.0], [-1.0, -1.0], [thickness, -thickness], [-thickness, thickness]]);
    let by_scatter = jacobi(&stages::scatter(&thin)).eigen.values[1].max(0.0).sqrt();
    [thickness, 2.0 * thickness, Svd::of(&thin).values[1], by_scatter]
}
