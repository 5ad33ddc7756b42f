//! Students whose question starts from printed results, or asks what a PCA means.

use fastrand::Rng;

use super::grid::{Grid, grid, list};
use super::sheet::judge;
use super::{Outcome, SHEETS, TARGETS, assert_rates, show_misjudged};
use pca_tutor::Verdict;

/// An error counts if it is this share of the answer's size.
const GROSS: f64 = 0.3;

/// The numbers that a student works from, which may be rounded.
#[derive(Clone)]
struct Results {
    values: Grid,
    /// A column for each component.
    vectors: Grid,
    matrix: Grid,
    scores: Grid,
    direction: Grid,
    kept: usize,
}

type Method = fn(&Results) -> Grid;

/// Each step, what its question prints, and how it is worked out.
static STEPS: &[(&str, &str, Method)] = &[
    ("explained", "eigenvalues", |r| r.values.over(r.values.cells().sum())),
    ("trace", "eigenvalues", |r| list([r.values.cells().sum()])),
    ("loadings", "eigenvalues eigenvectors", Results::loadings),
    ("contributions", "eigenvalues eigenvectors", |r| r.vectors.each(|u| u * u)),
    ("contributions", "matrix", |r| r.vectors.each(|u| u * u)),
    ("cos2", "eigenvalues eigenvectors", Results::cos2),
    ("cos2", "matrix", Results::cos2),
    ("communalities", "eigenvalues eigenvectors", |r| r.over_kept(&r.loadings(), 2)),
    ("communalities", "matrix", |r| r.over_kept(&r.loadings(), 2)),
    ("variance_along", "matrix direction", |r| r.along().over(r.direction.length().powi(2))),
    ("row_contributions", "eigenvalues scores", |r| {
        r.scores.map(|y, _, k| y * y / r.values[0][k] / (r.scores.len() - 1) as f64)
    }),
    ("row_cos2", "eigenvalues scores", |r| {
        r.scores.map(|y, i, _| y * y / r.scores[i].iter().map(|y| y * y).sum::<f64>())
    }),
];

static MISTAKES: &[(&str, &str, Method)] = &[
    ("loadings", "root-not-taken", |r| r.vectors.map(|u, _, k| u * r.values[0][k])),
    ("contributions", "not-squared", |r| r.vectors.each(f64::abs)),
    ("contributions", "contribution-for-cos2", Results::cos2),
    ("cos2", "contribution-for-cos2", |r| r.vectors.each(|u| u * u)),
    ("cos2", "not-squared", |r| r.cos2().each(f64::sqrt)),
    ("communalities", "weights-for-loadings", |r| r.over_kept(&r.vectors, 2)),
    ("communalities", "not-squared", |r| r.over_kept(&r.loadings(), 1)),
    ("variance_along", "not-normalised", Results::along),
];

impl Results {
    fn new(random: &mut Rng) -> Self {
        let (p, unit) = (random.usize(2..=4), 10_f64.powi(random.i32(0..=1)));
        let n = p + random.usize(2..=4);
        let mixing = grid(p, p, |i, j| 2.0 * random.f64() - 1.0 + f64::from(i == j));
        let data = grid(n, p, |_, _| unit * (6.0 * random.f64() - 3.0)).times(&mixing);
        let centred = data.minus_row(&data.means());
        // A given matrix is exact, so it is rounded before anything is worked from it.
        let matrix = rounded(&centred.scatter().over((n - 1) as f64), 3);
        let pairs = matrix.eigenpairs();
        let vectors = grid(p, p, |i, k| pairs[k].1[0][i]);
        Self {
            values: list(pairs.iter().map(|pair| pair.0)),
            scores: centred.times(&vectors),
            direction: grid(1, p, |_, j| {
                f64::from(random.i8(1..=3)) * if j > 0 && random.bool() { -1.0 } else { 1.0 }
            }),
            kept: random.usize(1..p),
            vectors,
            matrix,
        }
    }

    fn as_printed(&self, decimals: i32) -> Self {
        let [values, vectors, scores] =
            [&self.values, &self.vectors, &self.scores].map(|it| rounded(it, decimals));
        Self { values, vectors, scores, ..self.clone() }
    }

    fn loadings(&self) -> Grid {
        self.vectors.map(|u, _, k| u * self.values[0][k].sqrt())
    }

    fn cos2(&self) -> Grid {
        let squares = self.loadings().each(|it| it * it);
        squares.map(|square, i, _| square / squares[i].iter().sum::<f64>())
    }

    fn over_kept(&self, table: &Grid, power: i32) -> Grid {
        list(table.iter().map(|row| row[..self.kept].iter().map(|it| it.abs().powi(power)).sum()))
    }

    fn along(&self) -> Grid {
        self.direction.times(&self.matrix).times(&self.direction.transposed())
    }

    fn question(&self, printed: &str, decimals: usize) -> String {
        let mut text = format!("[given]\ncomponents = {}\n", self.kept);
        for key in printed.split(' ') {
            text += &match key {
                "eigenvalues" => line(key, &self.values, decimals),
                "eigenvectors" => line(key, &self.vectors, decimals),
                "matrix" => line(key, &self.matrix, 3),
                "direction" => line(key, &self.direction, 0),
                _ => format!(
                    "rows = {}\ndivisor = 'n-1'\n{}",
                    self.scores.len(),
                    line(key, &self.scores, decimals)
                ),
            };
        }
        text + "[answers]\n"
    }
}

fn rounded(numbers: &Grid, decimals: i32) -> Grid {
    numbers.each(|it| (it * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals))
}

fn line(key: &str, numbers: &Grid, decimals: usize) -> String {
    let row = |row: &Vec<f64>| row.iter().map(|it| format!("{it:.decimals$} ")).collect::<String>();
    format!("{key} = '{}'\n", numbers.iter().map(row).collect::<Vec<_>>().join(";"))
}

fn gap(got: &Grid, want: &Grid) -> f64 {
    got.map(|cell, i, j| cell.abs() - want[i][j].abs()).size() / want.size()
}

/// There is none for a sheet that markers could disagree about.
fn outcomes(random: &mut Rng) -> Option<Vec<Outcome>> {
    let (exact, &(key, printed, method)) = (Results::new(random), random.choice(STEPS)?);
    let (decimals, own_decimals) = (random.usize(2..=4), random.usize(2..=4));
    // Somebody who has only the matrix works from their own rounded eigenpairs.
    let in_hand = exact.as_printed(if printed == "matrix" { 4 } else { decimals as i32 });
    let (right, honest) = (method(&exact), method(&in_hand));
    let is_distinct = exact.values[0].windows(2).all(|pair| pair[1] < 0.9 * pair[0]);
    if !is_distinct
        || in_hand.values.cells().any(|it| it < 0.05)
        || gap(&rounded(&honest, own_decimals as i32), &right) > 0.05
    {
        return None;
    }
    let mistake = random.choice(MISTAKES).filter(|mistake| mistake.0 == key);
    let (answer, cause) = match (random.u8(..3), mistake) {
        (_, Some(&(_, cause, spoil))) => (spoil(&in_hand), cause),
        (0, _) => (honest.map(|_, _, _| right.size() * (0.1 + 1.4 * random.f64())), "random"),
        _ => (honest, ""),
    };
    // Plain weights pass as loadings, and shares as communalities.
    let legal = &match key {
        "loadings" => exact.vectors.clone(),
        "communalities" => exact.over_kept(&exact.cos2(), 1),
        _ => right.clone(),
    };
    if !cause.is_empty() && gap(&answer, &right).min(gap(&answer, legal)) < GROSS {
        return None;
    }

    let mut text = exact.question(printed, decimals);
    if printed == "matrix" && random.bool() {
        text +=
            &(line("eigenvalues", &in_hand.values, 4) + &line("eigenvectors", &in_hand.vectors, 4));
    }
    text += &line(key, &answer, own_decimals);
    let judged = judge(&text);
    let found = judged.iter().find(|it| it.key == key)?;
    let mut outcomes = match cause {
        "" => vec![
            ("honest sheets accused", found.is_slip()),
            ("honest answers unchecked", found.verdict == Verdict::Unchecked),
        ],
        "random" => vec![("random errors given a cause", !found.causes.is_empty())],
        _ => vec![("mistakes not named", !found.causes.iter().any(|it| it == cause))],
    };
    if !cause.is_empty() {
        outcomes.extend([
            ("gross errors marked", found.earns_mark()),
            ("errors not located", !found.is_slip()),
        ]);
    }
    if let Some((name, _)) = outcomes.iter().find(|(_, happened)| *happened) {
        show_misjudged(&format!("{name} | {key} {cause}"), &text, &judged);
    }
    Some(outcomes)
}

#[test]
fn questions_on_results_are_judged_fairly() {
    let mut random = Rng::with_seed(crate::seed(5));
    let sheets = std::iter::repeat_with(|| outcomes(&mut random)).flatten();
    let all: Vec<Outcome> = sheets.take(crate::sheets_or(2 * SHEETS)).flatten().collect();
    // Each sheet has one step, so none is later.
    assert_rates("Questions on results", &all, &[&TARGETS[..5], &TARGETS[6..]].concat());
}
