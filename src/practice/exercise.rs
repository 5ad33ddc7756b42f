//! Builds a table backwards from its answer.
//!
//! Take whole-number directions at right angles, and whole-number scores that add up to zero and
//! are uncorrelated. Scores times directions is then a centred table whose eigenvectors are those
//! directions. What is left is to keep the tables whose numbers are small and whole.

use std::collections::HashSet;

use fastrand::Rng;

use crate::input::{Given, Subject};
use crate::linalg::vector::{dot, sum};
use crate::linalg::{Fraction, Matrix, exact};
use crate::lists::{CollectVec, StableSort};
use crate::pca::{Divisor, stages};
use crate::quantity::Quantity;

// A seed promises its exercise, so none of these may change.
const ONE_DIAGONAL_IN: u8 = 10;
const TRIES_FOR_A_TABLE: usize = 200;
const TRIES_FOR_A_COLUMN: usize = 20;
const LARGEST_SCORE: i64 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Easy,
    Medium,
    Hard,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub seed: u64,
    /// Whether it is one of a class's, which no command gives alone.
    is_for_a_class: bool,
    pub level: Level,
    pub data: Matrix<i64>,
    /// The eigenvalues, largest first, each with its whole-number eigenvector.
    pub(super) eigenpairs: Vec<(i64, Vec<i64>)>,
}

/// How large a level's numbers may be.
struct Bounds {
    variables: usize,
    direction: i64,
    centred: i64,
    eigenvalue: i64,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    pub fn steps(self) -> Vec<Quantity> {
        use Quantity::*;
        let mut steps = vec![
            Means,
            Centred,
            Covariance,
            Characteristic,
            Eigenvalues,
            Direction(0),
            Unit(0),
            Explained,
        ];
        if self == Self::Medium {
            steps.extend([Scores, Mse]);
        }
        steps
    }

    pub fn variables(self) -> usize {
        self.bounds().variables
    }

    fn bounds(self) -> Bounds {
        match self {
            Self::Easy => Bounds { variables: 2, direction: 3, centred: 8, eigenvalue: 50 },
            Self::Medium => Bounds { variables: 2, direction: 4, centred: 12, eigenvalue: 100 },
            Self::Hard => Bounds { variables: 3, direction: 2, centred: 8, eigenvalue: 45 },
        }
    }
}

impl Exercise {
    /// A class needs more directions than small numbers allow.
    pub(super) fn for_a_class(seed: u64, level: Level) -> Self {
        let wider = Bounds { variables: 2, direction: 5, centred: 14, eigenvalue: 130 };
        let bounds = if level.variables() == wider.variables { wider } else { level.bounds() };
        Self { is_for_a_class: true, ..Self::within(&bounds, seed, level) }
    }

    pub fn new(seed: u64, level: Level) -> Self {
        Self::within(&level.bounds(), seed, level)
    }

    /// Only fixed-width draws are used, so a seed gives the same exercise on every machine.
    fn within(bounds: &Bounds, seed: u64, level: Level) -> Self {
        let mut random = Rng::with_seed(seed);
        // Diagonal axes give the smallest numbers, and would crowd out the rest if they could.
        let wants_diagonal = random.u8(..ONE_DIAGONAL_IN) == 0;
        loop {
            let directions = directions(bounds, &mut random);
            let attempts = (0..TRIES_FOR_A_TABLE)
                .filter_map(|_| Self::attempt(bounds, seed, level, &directions, &mut random));
            if let Some(exercise) =
                attempts.into_iter().find(|exercise| exercise.is_diagonal() == wants_diagonal)
            {
                return exercise;
            }
        }
    }

    fn attempt(
        bounds: &Bounds,
        seed: u64,
        level: Level,
        directions: &Matrix<i64>,
        random: &mut Rng,
    ) -> Option<Self> {
        let rows = usize::from(random.u8(4..=6));
        let mut scores: Vec<Vec<i64>> = Vec::new();
        for direction in directions.each_row() {
            let largest_entry = direction.iter().map(|entry| entry.abs()).max()?;
            let fits = |column: &Vec<i64>| {
                let variance_is_whole =
                    dot(column, column) * dot(direction, direction) % (rows as i64 - 1) == 0;
                dot(column, column) > 0
                    && variance_is_whole
                    && scores.iter().all(|other| dot(column, other) == 0)
            };
            let reach = random.i64(1..=(bounds.centred / largest_entry).min(LARGEST_SCORE));
            let column =
                (0..TRIES_FOR_A_COLUMN).map(|_| adding_to_zero(rows, reach, random)).find(fits)?;
            scores.push(column);
        }

        let variance = |(column, direction): (&Vec<i64>, &[i64])| {
            (
                dot(column, column) * dot(direction, direction) / (rows as i64 - 1),
                direction.to_vec(),
            )
        };
        let mut eigenpairs: Vec<(i64, Vec<i64>)> =
            scores.iter().zip(directions.each_row()).map(variance).collect_vec();
        eigenpairs.order_by(|a, b| b.cmp(a));
        let centred = stages::reconstruct(&Matrix::from_rows(scores)?.transpose(), directions);
        let is_clean = eigenpairs[0].0 <= bounds.eigenvalue
            && eigenpairs.windows(2).all(|pair| pair[0].0 > pair[1].0)
            && centred.cells().iter().all(|cell| cell.abs() <= bounds.centred)
            && stages::scatter(&centred).cells().iter().all(|cell| cell % (rows as i64 - 1) == 0)
            && centred.each_row().collect::<HashSet<_>>().len() == rows;

        // Means that keep every entry at zero or above. They are drawn even for a table that is
        // not used, and every later draw of a released seed depends on that.
        let means: Vec<i64> = (0..bounds.variables)
            .map(|j| random.i64(0..=3) - centred.column(j).into_iter().min().unwrap_or(0))
            .collect_vec();
        is_clean.then(|| Self {
            seed,
            is_for_a_class: false,
            level,
            data: Matrix::from_fn(rows, bounds.variables, |i, j| centred[(i, j)] + means[j]),
            eigenpairs,
        })
    }

    /// The first eigenvector, with one sign for both of its ways.
    pub(super) fn first_axis(&self) -> Vec<i64> {
        let first = &self.eigenpairs[0].1;
        first.clone().max(first.iter().map(|entry| -entry).collect_vec())
    }

    /// Whether the first axis is at 45° between two variables.
    pub fn is_diagonal(&self) -> bool {
        let first = &self.eigenpairs[0].1;
        dot(first, first) == 2
    }

    pub fn given(&self) -> Given {
        Given {
            divisor: Some(Divisor::NMinusOne),
            descending: true,
            is_error_per_cell: self.level.steps().contains(&Quantity::Mse),
            ..Given::new(Subject::Data(self.data.map(|&cell| cell as f64).into()))
        }
    }

    /// The command that gives this exercise again.
    pub fn command(&self) -> Option<String> {
        let command =
            format!("pca-tutor practice --level {} --seed {}", self.level.name(), self.seed);
        (!self.is_for_a_class).then_some(command)
    }
}

/// Rows at right angles to each other, in lowest terms, none along an axis.
fn directions(bounds: &Bounds, random: &mut Rng) -> Matrix<i64> {
    loop {
        let mut draw = || {
            (0..bounds.variables)
                .map(|_| random.i64(-bounds.direction..=bounds.direction))
                .collect_vec()
        };
        let (a, b) = (draw(), draw());
        let rows = match (&a[..], &b[..]) {
            (&[x, y], _) => vec![a.clone(), vec![-y, x]],
            (&[x, y, z], &[p, q, r]) if dot(&a, &b) == 0 => {
                vec![a.clone(), b.clone(), vec![y * r - z * q, z * p - x * r, x * q - y * p]]
            }
            _ => continue,
        };
        let reduced = |row: &Vec<i64>| {
            let whole = exact::whole_numbers(
                &row.iter().map(|&entry| Fraction::whole(entry.into())).collect_vec(),
            )?;
            let row: Vec<i64> = whole.into_iter().map(|entry| entry as i64).collect_vec();
            (dot(&row, &row) > 1 && row.iter().all(|entry| entry.abs() <= bounds.direction))
                .then_some(row)
        };
        if let Some(matrix) =
            rows.iter().map(reduced).collect::<Option<Vec<_>>>().and_then(Matrix::from_rows)
        {
            return matrix;
        }
    }
}

fn adding_to_zero(count: usize, reach: i64, random: &mut Rng) -> Vec<i64> {
    let mut column: Vec<i64> = (1..count).map(|_| random.i64(-reach..=reach)).collect_vec();
    column.push(-sum(&column));
    column
}
