//! How an eigenproblem comes out, by hand and by rotations.

use crate::document::{Table, entries};
use crate::lesson::fact::shelf;
use crate::lesson::topic::Topic;
use crate::linalg::polynomial::cofactors;
use crate::linalg::vector::{dot, largest};
use crate::linalg::{Matrix, Method};
use crate::lists::CollectVec;
use crate::working::spectrum::Spectrum;
use crate::working::steps::cubic::Cubic;
use crate::working::steps::{coefficients, solver, vectors};
use crate::working::typeset::short;

const ROUND_OFF: f64 = 1e-12;

shelf! { |topic|
    "diagonal" => vectors::is_diagonal(topic.spectrum()?),
    "tied" => topic.spectrum()?.eigen.is_tied(0),
    "any_tie" => topic.spectrum().map(|it| (0..it.size()).any(|k| it.eigen.is_tied(k)))?,
    "negative_eigenvalue" => topic.spectrum()?.eigen.values.iter().any(|&value| value < 0.0),
    "exact_vector" => topic.spectrum()?.exact_direction(0).is_some(),
    "all_exact" => topic.spectrum().map(|it| (0..it.size()).all(|k| it.exact_direction(k).is_some()))?,
    "out_of_range" => match topic.spectrum()?.size() {
        2 => topic.quadratic().is_none(),
        _ => !coefficients::can_multiply_out(topic.spectrum()?),
    },
    "whole_trials" => Cubic::of(topic.spectrum()?)?.trials().is_some(),
    "root_at_zero" => Cubic::of(topic.spectrum()?)?.has_root_at_zero(),
    "gap" => topic.spectrum()?.eigen.values[0] - topic.spectrum()?.eigen.values.get(1)?,
    "stretched_u1" => topic.spectrum()?.matrix.apply(topic.spectrum()?.eigen.vector(0)),
    "stretched_v1" => {
        let v: Vec<f64> = topic.spectrum()?.whole_direction(0)?.iter().map(|&it| it as f64).collect_vec();
        topic.spectrum()?.matrix.apply(&v)
    },
    "diagonalised" => {
        let vectors = &topic.spectrum()?.eigen.vectors;
        &(vectors * topic.spectrum()?.matrix) * &vectors.transpose()
    },
    "tied_pair" => tied_pair(topic.of_size(3)?)?,

    "one_sided" => topic.spectrum()?.solver.method == Method::OneSided,
    "pivots" => topic.spectrum()?.size() * (topic.spectrum()?.size() - 1) / 2,
    "rotations" => topic.spectrum()?.solver.sweeps.iter().map(|sweep| sweep.rotations).sum::<usize>(),
    "sweeps" => topic.spectrum()?.solver.sweeps.len() - 1,
    "norms" => Vec::from_iter(topic.spectrum()?.solver.sweeps.iter().skip(1).map(|it| it.off_diagonal)),
    "after_first_rotation" => after(topic, 1)?.clone(),
    "after_first_sweep" => after(topic, first_sweep(topic)?)?.clone(),
    "last_diagonal" => after(topic, topic.spectrum()?.solver.trace.len())?.diagonal(),
    "quadratic_agrees" => {
        let (roots, values) = (topic.quadratic()?.eigen.values, &topic.spectrum()?.eigen.values);
        roots.iter().zip(values).all(|(a, b)| (a - b).abs() <= ROUND_OFF * largest(values))
    },
    "working rotations" => solver::rotations(topic.spectrum()?, 0, usize::MAX),
    "working first_sweep" => solver::rotations(topic.spectrum()?, 0, first_sweep(topic)?),
    "working later_sweeps" => solver::rotations(topic.spectrum()?, first_sweep(topic)?, usize::MAX),
    "working sweeps" => solver::sweeps(topic.spectrum()?),
    "table falling_sums" => falling_sums(topic)?,
}

/// Two eigenvectors at right angles, for a 3×3 whose last two eigenvalues are one whole number.
fn tied_pair(spectrum: &Spectrum) -> Option<Matrix<f64>> {
    let value = spectrum.rational_eigenvalue(1).filter(|_| spectrum.eigen.is_tied(2))?;
    let shifted = spectrum.matrix.shifted(value.to_f64());
    let equation = shifted.row(0);
    let chosen = [equation[1], -equation[0], 0.0];
    let both = Matrix::from_fn(3, 3, |i, j| if i == 1 { chosen[j] } else { equation[j] });
    Matrix::from_rows([chosen.to_vec(), cofactors(&both, 2)])
}

/// How many rotations the first sweep has, if they were recorded.
fn first_sweep(topic: &Topic) -> Option<usize> {
    let solver = topic.spectrum()?.solver;
    Some(solver.sweeps.get(1)?.rotations).filter(|&count| count <= solver.trace.len())
}

fn after<'a>(topic: &'a Topic, rotations: usize) -> Option<&'a Matrix<f64>> {
    match rotations.checked_sub(1) {
        Some(last) => Some(&topic.spectrum()?.solver.trace.get(last)?.1),
        None => Some(topic.spectrum()?.matrix),
    }
}

fn squares_off_the_diagonal(matrix: &Matrix<f64>) -> f64 {
    let mut sum = 0.0;
    for i in 0..matrix.rows() {
        let above = &matrix.row(i)[i + 1..];
        sum += 2.0 * dot(above, above);
    }
    sum
}

fn falling_sums(topic: &Topic) -> Option<Table> {
    let mut rows = Vec::new();
    for k in 0..first_sweep(topic)? {
        let (before, (rotation, next)) = (after(topic, k)?, &topic.spectrum()?.solver.trace[k]);
        let removed = 2.0 * before[(rotation.p, rotation.q)].powi(2);
        let sums = [squares_off_the_diagonal(before), removed, squares_off_the_diagonal(next)];
        let [before, removed, next] = sums.map(|value| short(value, 1.0));
        rows.push(entries![k + 1, before, removed, next]);
    }
    Some(Table::new(["Rotation", "Sum before", "2 × pivot²", "Sum after"], rows))
}
