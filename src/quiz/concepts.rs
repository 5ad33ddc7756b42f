//! Questions on what PCA does. The right option is what doing it gives.

use fastrand::Rng;

use super::samples::{below, noise, shuffled};
use super::sketch::{RIGHT, Sketch, Sketcher, fixed, vector};
use crate::document::math::tuple;
use crate::document::{Number, Text, Words, text};
use crate::linalg::vector::{combined, dot, largest, length, normalised, scaled};
use crate::linalg::{Matrix, Svd};
use crate::lists::CollectVec;
use crate::pca::{Origin, Pca, Settings, stages};
use crate::practice::{Exercise, Level};

pub const KINDS: &[(&str, Sketcher)] = &[
    ("scaled", rescaled),
    ("second component", second_component),
    ("shifted", shifted),
    ("zero eigenvalue", zero_eigenvalue),
    ("rotated", rotated),
    ("SVD", factor_of_the_svd),
];

const ROUND_OFF: f64 = 1e-9;

fn fit(data: &Matrix<f64>) -> Option<Pca> {
    Pca::fit(data, Settings::default()).ok()
}

/// Points with whole eigenvalues, and their PCA.
fn points(random: &mut Rng) -> Option<(Matrix<f64>, Pca)> {
    let exercise = Exercise::new(random.u64(..), Level::Easy);
    let data = exercise.data.map(|&cell| cell as f64);
    let pca = fit(&data).filter(|_| !exercise.is_diagonal())?;
    Some((data, pca))
}

/// An option of three significant figures, so that a larger number is no longer.
fn first_pair(value: f64, direction: &[f64]) -> Text {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 2.0) as usize;
    text!(
        "$λ₁$ = {value}, $u₁$ = {direction}",
        value = fixed(value, decimals),
        direction = vector(direction)
    )
}

fn first_of(pca: &Pca) -> (f64, &[f64]) {
    (pca.eigenvalues()[0], pca.components().row(0))
}

fn after_a_change(before: &Pca, after: &Pca, wrong: Vec<(&'static str, Text)>) -> Sketch {
    let ((value, direction), (new_value, new_direction)) = (first_of(before), first_of(after));
    let options = [(RIGHT, first_pair(new_value, new_direction))].into_iter().chain(wrong);
    Sketch::choosing(options)
        .math("value", fixed(value, 0))
        .math("other", fixed(before.eigenvalues()[1], 0))
        .math("direction", vector(direction))
}

fn rescaled(random: &mut Rng) -> Option<Sketch> {
    let ((data, pca), factor) = (points(random)?, [0.5, 2.0, 3.0][below(3, random)]);
    let (value, direction) = first_of(&pca);
    let wrong = vec![
        ("variance taken to grow like length", first_pair(factor * value, direction)),
        ("scaling taken to change nothing", first_pair(value, direction)),
        ("a unit vector scaled", first_pair(factor * factor * value, &scaled(direction, factor))),
    ];
    Some(
        after_a_change(&pca, &fit(&data.scaled(factor))?, wrong)
            .math("factor", Number::given(factor)),
    )
}

fn shifted(random: &mut Rng) -> Option<Sketch> {
    let ((data, pca), shift) = (points(random)?, f64::from(random.u8(2..=6)));
    let ((value, direction), moved) = (first_of(&pca), data.map(|cell| cell + shift));
    let uncentred = Pca::by_covariance(&moved, Settings::default(), Origin::Zero).ok()?;
    let wrong = vec![
        ("a shift added to the variance", first_pair(value + shift, direction)),
        ("a squared shift added to the variance", first_pair(value + shift * shift, direction)),
        ("an axis turned by a shift", first_pair(value, first_of(&uncentred).1)),
    ];
    let is_clear = dot(direction, first_of(&uncentred).1).abs() < 0.98;
    Some(after_a_change(&pca, &fit(&moved)?, wrong).math("shift", fixed(shift, 0)))
        .filter(|_| is_clear)
}

fn rotated(random: &mut Rng) -> Option<Sketch> {
    let (data, pca) = points(random)?;
    let ((value, direction), smaller) = (first_of(&pca), pca.eigenvalues()[1]);
    let after = fit(&(&data * &Matrix::from([[0.0, 1.0], [-1.0, 0.0]])))?;
    let wrong = vec![
        ("an axis left behind by a turn", first_pair(value, direction)),
        ("eigenvalues swapped by a turn", first_pair(smaller, first_of(&after).1)),
        ("the old line described, and not the new PC1", first_pair(smaller, direction)),
    ];
    Some(after_a_change(&pca, &after, wrong))
}

fn second_component(random: &mut Rng) -> Option<Sketch> {
    let pca = fit(&noise(8, 3, random))?;
    let mut flipped = |entries: &[f64]| scaled(entries, if random.bool() { 1.0 } else { -1.0 });
    let [first, second, third] = [0, 1, 2].map(|k| flipped(pca.components().row(k)));
    let slanted = normalised(&[0, 1, 2].map(|j| first[j] + 1.3 * third[j]))?;
    let options = [
        (RIGHT, vector(&second)),
        ("the opposite way taken for a right angle", vector(&scaled(&first, -1.0))),
        ("length not checked", vector(&scaled(&third, 0.5))),
        ("the right angle not checked", vector(&flipped(&slanted))),
    ];
    Some(Sketch::choosing(options).math("first", vector(&first)).math("right", vector(&second)))
}

fn zero_eigenvalue(random: &mut Rng) -> Option<Sketch> {
    let mut whole = |from: i8, to: i8| f64::from(random.i8(from..=to));
    let (rule, constant) = ([whole(1, 2), whole(-3, 3)], whole(20, 40));
    let mut cells: Vec<[f64; 2]> = (0..4).map(|_| [whole(2, 12), whole(2, 12)]).collect_vec();
    let row = cells[0];
    cells.push([0, 1].map(|j| 35.0 - cells.iter().map(|it| it[j]).sum::<f64>()));
    let third = |first_two: &[f64]| dot(&rule, first_two) + constant;
    let pca =
        fit(&Matrix::from_fn(5, 3, |i, j| if j < 2 { cells[i][j] } else { third(&cells[i]) }))?;
    let (values, means) = (pca.clean_eigenvalues(), pca.means());
    if values[1] == 0.0 || rule[1] == 0.0 {
        return None;
    }
    let null = scaled(pca.components().row(2), -1.0 / pca.components()[(2, 2)]);
    let step = dot(&null[..2], &[row[0] - means[0], row[1] - means[1]]);
    let options = [
        (RIGHT, third(&row)),
        ("a variable taken for constant", means[2]),
        ("the sign lost in solving", means[2] - step),
        ("the other means forgotten", means[2] + dot(&null[..2], &row)),
    ];
    if options.iter().any(|(_, value)| !(10.0..100.0).contains(value)) {
        return None;
    }
    let whole = |entries: &[f64]| tuple(entries.iter().map(|&entry| fixed(entry, 0)));
    let sketch = Sketch::choosing(options.map(|(source, value)| (source, fixed(value, 0))));
    let sketch =
        sketch.math("null", whole(&null)).math("means", whole(means)).math("row", whole(&row));
    Some(sketch.math("step", fixed(step, 0)).math("right", fixed(third(&row), 0)))
}

fn factor_of_the_svd(random: &mut Rng) -> Option<Sketch> {
    let data = noise(6, 2, random);
    let (pca, z) = (fit(&data)?, stages::centre(&data, &stages::means(&data)));
    let (svd, scores) = (Svd::of(&z), pca.scores(&data, 1).column(0));
    let divisor = (z.rows() - 1) as f64;
    // What each factor holds for PC1.
    let factors = [
        ("V taken for another factor", "V", svd.right.row(0).to_vec()),
        ("U taken for another factor", "U", svd.left(0)),
        ("UΣ taken for another factor", "UΣ", svd.scores.row(0).to_vec()),
        ("Σ taken for another factor", "Σ", vec![svd.values[0]]),
    ];
    let targets = [
        ("directions", pca.components().row(0).to_vec()),
        ("scores", scores.clone()),
        ("unit_scores", scaled(&scores, 1.0 / length(&scores))),
        ("sizes", vec![(divisor * pca.eigenvalues()[0]).sqrt()]),
    ];
    let [(case, target), ..] = shuffled(targets, random);
    let is_target = |held: &[f64]| {
        held.len() == target.len()
            && largest(&combined(held, &target, |a, b| a.abs() - b.abs())) < ROUND_OFF
    };
    let options = factors.map(|(source, name, held)| {
        (if is_target(&held) { RIGHT } else { source }, Words::from(name))
    });
    Some(Sketch::choosing(options).case(case))
}
