//! A house by moonlight, drawn from a few shapes, and seeded noise to spoil it with. Each comes
//! with the NumPy that makes the same numbers.

use std::iter::successors;
use std::ops::Range;

use crate::linalg::Matrix;
use crate::lists::CollectVec;

const ROWS: usize = 28;
const COLUMNS: usize = 36;
/// Black is 0.
pub const WHITE: f64 = 100.0;
const SKY: f64 = 10.0;

/// Noise moves a pixel by up to this much, either way.
pub const NOISE: u64 = 25;
/// Lehmer's generator, which takes one line in any language.
const MULTIPLIER: u64 = 48_271;
const MODULUS: u64 = 2_147_483_647;

enum Silhouette {
    Block {
        rows: Range<i32>,
        columns: Range<i32>,
    },
    /// A triangle with its tip at the top, and sides at 45°.
    Gable {
        tip: (i32, i32),
        base: i32,
    },
    Disc {
        centre: (i32, i32),
        radius_squared: i32,
    },
}

/// Each with its name and its grey, in the order of painting.
const SHAPES: [(&str, f64, Silhouette); 6] = [
    ("ground", 30.0, Silhouette::Block { rows: 24..28, columns: 0..36 }),
    ("wall", 70.0, Silhouette::Block { rows: 12..24, columns: 4..21 }),
    ("roof", 50.0, Silhouette::Gable { tip: (2, 12), base: 12 }),
    ("door", 10.0, Silhouette::Block { rows: 16..24, columns: 7..11 }),
    ("window", 95.0, Silhouette::Block { rows: 14..20, columns: 14..19 }),
    ("moon", 95.0, Silhouette::Disc { centre: (6, 29), radius_squared: 17 }),
];

impl Silhouette {
    fn covers(&self, i: i32, j: i32) -> bool {
        match self {
            Self::Block { rows, columns } => rows.contains(&i) && columns.contains(&j),
            Self::Gable { tip, base } => i < *base && (j - tip.1).abs() <= i - tip.0,
            Self::Disc { centre, radius_squared } => {
                (i - centre.0).pow(2) + (j - centre.1).pow(2) <= *radius_squared
            }
        }
    }

    fn as_index(&self) -> String {
        match self {
            Self::Block { rows, columns } => {
                format!("{}:{}, {}:{}", rows.start, rows.end, columns.start, columns.end)
            }
            Self::Gable { tip, base } => {
                format!("(i < {base}) & (abs(j - {}) <= i - {})", tip.1, tip.0)
            }
            Self::Disc { centre, radius_squared } => {
                format!("(i - {}) ** 2 + (j - {}) ** 2 <= {radius_squared}", centre.0, centre.1)
            }
        }
    }
}

pub fn drawn() -> Matrix<f64> {
    Matrix::from_fn(ROWS, COLUMNS, |i, j| {
        let topmost = SHAPES.iter().rfind(|(_, _, shape)| shape.covers(i as i32, j as i32));
        topmost.map_or(SKY, |&(_, grey, _)| grey)
    })
}

pub fn drawing_code() -> String {
    let canvas = format!(
        "n, p = {ROWS}, {COLUMNS}\ni, j = np.indices((n, p))\nX = np.full((n, p), {SKY:.1})  # sky"
    );
    let strokes =
        SHAPES.map(|(name, grey, shape)| format!("X[{}] = {grey}  # {name}", shape.as_index()));
    format!("{canvas}\n{}", strokes.join("\n"))
}

pub fn noise() -> Matrix<f64> {
    let states = successors(Some(MULTIPLIER), |state| Some(state * MULTIPLIER % MODULUS));
    let cells = states.map(|state| (state % (2 * NOISE + 1)) as f64 - NOISE as f64);
    Matrix::from_cells(ROWS, COLUMNS, cells.take(ROWS * COLUMNS).collect_vec())
}

pub fn noise_code() -> String {
    format!(
        "draws = [pow({MULTIPLIER}, k + 1, {MODULUS}) for k in range(n * p)]\n\
         noisy = X + np.reshape(draws, (n, p)) % {} - {NOISE}",
        2 * NOISE + 1
    )
}
