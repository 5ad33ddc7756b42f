//! One step of a problem, with the steps before it given.

use fastrand::Rng;

use super::exercise::{Exercise, Level};
use super::skill::Skill;
use super::written::written;
use crate::error::Result;
use crate::input::{Given, Worksheet};
use crate::linalg::Matrix;
use crate::linalg::vector::{dot, normalised};
use crate::lists::CollectVec;
use crate::pca::{Divisor, stages};
use crate::quantity::Quantity::{self, *};

const DECIMALS: usize = 4;
/// Seeds in a row go through this many forms of a drill.
const FORMS: u64 = 5;

pub struct Drill {
    pub given: Given,
    pub step: Quantity,
}

impl Drill {
    /// There is none for a skill that is asked by choices.
    pub fn new(skill: Skill, seed: u64, level: Level) -> Option<Result<Self>> {
        let exercise = Exercise::new(seed, level);
        let (form, random) = (seed % FORMS, &mut Rng::with_seed(seed));
        let numbers = exercise.data.map(|&cell| cell as f64);
        let data = format!("{}divisor = 'n-1'\n", line("data", &numbers));
        let means = stages::means(&numbers);
        let centred = stages::centre(&numbers, &means);
        let covariance =
            stages::covariance(&stages::scatter(&centred), numbers.rows(), Divisor::NMinusOne);
        let matrix = line("matrix", &covariance);
        let values = exercise.eigenpairs.iter().map(|(value, _)| *value as f64);
        let eigenvalues = line("eigenvalues", &Matrix::from_row(values.collect_vec()));
        let means = format!(
            "question = 'The means are ({}).'\n",
            typed(&Matrix::from_row(means)).replace(' ', ", ")
        );

        let (lines, step) = match (skill, form) {
            (Skill::Centring, 4) => (data + "standardise = true\n" + &means, StdDevs),
            (Skill::Centring, _) => (data, Centred),
            (Skill::Covariance, 4) => (standardisable(random), Correlation),
            (Skill::Covariance, _) => (data + &means, Covariance),
            (Skill::Eigenvalues, 2) => (singular(&exercise, random), Eigenvalues),
            (Skill::Eigenvalues, 3) => (standardisable(random), Eigenvalues),
            (Skill::Eigenvalues, 4) => (tied(random), Eigenvalues),
            (Skill::Eigenvalues, _) => (matrix, Eigenvalues),
            (Skill::Eigenvectors, 1) => (matrix + &eigenvalues, Unit(1)),
            (Skill::Eigenvectors, 2) => (singular(&exercise, random), Unit(1)),
            (Skill::Eigenvectors, 3) => (standardisable(random), Unit(0)),
            (Skill::Eigenvectors, _) => (matrix + &eigenvalues, Unit(0)),
            (Skill::Shares, 0 | 2) => (spectrum(random), Explained),
            (Skill::Shares, 1 | 3) => (spectrum(random), Cumulative),
            (Skill::Shares, _) => (spectrum(random) + "threshold = '85%'\n", Keep),
            (Skill::Scores, _) => (data + &means + &first_unit_vector(&exercise), Scores),
            (Skill::Reconstruction, _) => (data + &eigenvalues + "error_per = 'cell'\n", Mse),
            (Skill::Output | Skill::Plots | Skill::Concepts, _) => return None,
        };
        let order = if matches!(step, Eigenvalues | Unit(_)) { "order = 'descending'" } else { "" };
        let sheet = Worksheet::parse(&format!("[given]\n{lines}{order}"));
        Some(sheet.map(|sheet| Self { given: sheet.given, step }))
    }
}

fn typed(numbers: &Matrix<f64>) -> String {
    written(Data, numbers, DECIMALS)
}

fn line(key: &str, numbers: &Matrix<f64>) -> String {
    format!("{key} = '{}'\n", typed(numbers))
}

fn first_unit_vector(exercise: &Exercise) -> String {
    let direction: Vec<f64> = exercise.first_axis().iter().map(|&entry| entry as f64).collect_vec();
    let unit = normalised(&direction).unwrap_or(direction);
    line("eigenvectors", &Matrix::from_row(unit).transpose())
}

/// Two variables with whole standard deviations, and a correlation of one decimal.
fn standardisable(random: &mut Rng) -> String {
    let spreads = [f64::from(random.u8(2..=4)), 5.0];
    let r = f64::from(2 * random.u8(1..=4)) / if random.bool() { 10.0 } else { -10.0 };
    let entry = |i: usize, j: usize| spreads[i] * spreads[j] * if i == j { 1.0 } else { r };
    line("matrix", &Matrix::from_fn(2, 2, entry)) + "standardise = true\n"
}

/// The covariance of points on one line, which has the eigenvalue 0.
fn singular(exercise: &Exercise, random: &mut Rng) -> String {
    let axis = exercise.first_axis();
    let v = if axis.len() == 2 { axis } else { vec![random.i64(1..=3), random.i64(4..=5)] };
    let size = if dot(&v, &v) > 10 { 1 } else { random.i64(1..=3) };
    line("matrix", &Matrix::from_fn(2, 2, |i, j| (size * v[i] * v[j]) as f64))
}

/// Three variables with one variance and one covariance, so that two eigenvalues tie.
fn tied(random: &mut Rng) -> String {
    let (shared, own) = (random.u8(1..=3), random.u8(1..=4));
    line("matrix", &Matrix::from_fn(3, 3, |i, j| f64::from(shared + if i == j { own } else { 0 })))
}

/// Four eigenvalues that add up to 50.
fn spectrum(random: &mut Rng) -> String {
    let rest = [random.u8(9..=15), random.u8(4..=8), random.u8(1..=3)].map(f64::from);
    let values = [50.0 - rest.iter().sum::<f64>(), rest[0], rest[1], rest[2]];
    line("eigenvalues", &Matrix::from_row(values.to_vec()))
}
