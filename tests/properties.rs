//! Seeded properties of the solver, the fit and the audit, through the public API.

use fastrand::Rng;
use pca_tutor::{
    Audit, Divisor, Eigen, FitError, Matrix, NotSolvable, Pca, Scaling, Settings, Verdict,
    Worksheet,
};

fn uniform(rows: usize, columns: usize, random: &mut Rng) -> Matrix<f64> {
    Matrix::from_fn(rows, columns, |_, _| 2.0 * random.f64() - 1.0)
}

fn largest(matrix: &Matrix<f64>) -> f64 {
    (0..matrix.rows()).flat_map(|i| matrix.row(i)).fold(0.0, |most, cell| cell.abs().max(most))
}

/// The rows of `vectors` are orthonormal, follow the sign rule, and satisfy A·u = λu.
fn assert_eigenpairs(matrix: &Matrix<f64>, values: &[f64], vectors: &Matrix<f64>) {
    let stretched =
        Matrix::from_fn(vectors.rows(), vectors.columns(), |k, j| values[k] * vectors[(k, j)]);
    assert!(largest(&(&(vectors * matrix) - &stretched)) <= 1e-13 * largest(matrix));
    assert!(
        largest(&(&(vectors * &vectors.transpose()) - &Matrix::identity(vectors.rows()))) <= 1e-13
    );
    assert!(values.is_sorted_by(|a, b| a >= b));
    for k in 0..vectors.rows() {
        let highest = vectors.row(k).iter().fold(f64::MIN, |most, &entry| entry.max(most));
        assert!(vectors.row(k).iter().all(|entry| entry.abs() <= highest + 1e-7));
    }
}

#[test]
fn any_symmetric_matrix_is_solved_at_any_scale() {
    let mut random = Rng::with_seed(1);
    for case in 0..600 {
        let (size, scale) = (1 + case % 12, 10_f64.powi(random.i32(-290..290)));
        // Small whole numbers bring ties, zeros and singular matrices.
        let half = uniform(size, size, &mut random)
            .map(|x| scale * if case % 5 < 2 { x.round() } else { *x });
        let matrix = &half + &half.transpose();
        let eigen = Eigen::of(&matrix).unwrap();
        assert_eigenpairs(&matrix, eigen.values(), eigen.vectors());
    }
}

/// With scales this far apart, the eigenvalues are the pivots of Gaussian elimination, which for
/// the matrix ½^|i − j| are 1, ¾, ¾, …
#[test]
fn a_graded_matrix_keeps_every_eigenvalue_to_full_relative_accuracy() {
    let mut random = Rng::with_seed(2);
    let mut places: Vec<i32> = (0..8).collect();
    for _ in 0..50 {
        random.shuffle(&mut places);
        let scale = |i: usize| 2_f64.powi(-40 * places[i]);
        let matrix = Matrix::from_fn(8, 8, |i, j| {
            0.5_f64.powi((places[i] - places[j]).abs()) * scale(i) * scale(j)
        });
        for (value, k) in Eigen::of(&matrix).unwrap().values().iter().zip(0..) {
            let expected = 2_f64.powi(-80 * k) * if k == 0 { 1.0 } else { 0.75 };
            assert!((value / expected - 1.0).abs() < 1e-14, "{value:e} for {expected:e}");
        }
    }
}

#[test]
fn a_fit_solves_the_covariance_of_tall_and_wide_tables_alike() {
    let mut random = Rng::with_seed(3);
    for (rows, columns) in [(2, 1), (3, 2), (9, 4), (5, 5), (4, 11), (2, 6), (9000, 3)] {
        for (divisor, count) in [(Divisor::NMinusOne, rows - 1), (Divisor::N, rows)] {
            let data = uniform(rows, columns, &mut random);
            let means: Vec<f64> =
                (0..columns).map(|j| data.column(j).iter().sum::<f64>() / rows as f64).collect();
            let centred = Matrix::from_fn(rows, columns, |i, j| data[(i, j)] - means[j]);
            let covariance = (&centred.transpose() * &centred).map(|sum| sum / count as f64);

            let pca = Pca::fit(&data, Settings::new(Scaling::Centre, divisor)).unwrap();
            assert_eq!(pca.eigenvalues().len(), columns);
            assert_eigenpairs(&covariance, pca.eigenvalues(), pca.components());

            let first = Matrix::from_rows([pca.components().row(0).to_vec()]).unwrap();
            let errors = &centred - &(&pca.scores(&data, 1) * &first);
            let squares: f64 =
                (0..rows).flat_map(|i| errors.row(i)).map(|error| error * error).sum();
            assert!((squares / (rows * columns) as f64 - pca.mse(1)).abs() < 1e-13);

            let scaled =
                Pca::fit(&data, Settings::new(Scaling::Standardise(divisor), divisor)).unwrap();
            assert!((scaled.eigenvalues().iter().sum::<f64>() - columns as f64).abs() < 1e-12);
        }
    }
}

/// The simulation keeps to two variables. Here there are more, and every step is rounded whether
/// or not it is written down.
#[test]
fn honest_working_on_many_variables_is_not_accused() {
    let mut random = Rng::with_seed(4);
    for case in 0..200 {
        let (columns, decimals) = (3 + case % 5, random.usize(2..=4));
        let rows = columns + random.usize(1..8);
        let data = Matrix::from_fn(rows, columns, |_, _| f64::from(random.u8(..=90)) / 10.0);
        let cells = |matrix: &Matrix<f64>| {
            (0..matrix.rows()).map(|i| matrix.row(i).to_vec()).collect::<Vec<_>>()
        };
        let mut text = format!("[given]\ndata = {:?}\n[answers]\n", cells(&data));
        let mut step = |key: &str, value: Matrix<f64>| {
            if key == "scores" || random.bool() {
                text += &format!("{key} = {:.decimals$?}\n", cells(&value));
            }
            value.map(|x| format!("{x:.decimals$}").parse::<f64>().unwrap())
        };
        let list = |cells: Vec<f64>| Matrix::from_rows([cells]).unwrap();

        let mean = |j| data.column(j).iter().sum::<f64>() / rows as f64;
        let means = step("means", list((0..columns).map(mean).collect()));
        let centred =
            step("centred", Matrix::from_fn(rows, columns, |i, j| data[(i, j)] - means[(0, j)]));
        let scatter = &centred.transpose() * &centred;
        let eigen = Eigen::of(&step("covariance", scatter.map(|x| x / (rows - 1) as f64))).unwrap();
        let values = step("eigenvalues", list(eigen.values().to_vec()));
        step("explained", values.map(|x| x / values.row(0).iter().sum::<f64>()));
        let first = step("u1", list(eigen.vectors().row(0).to_vec()));
        step("scores", &centred * &first.transpose());

        let audit = Audit::of(&Worksheet::parse(&text).unwrap()).unwrap();
        let slip = audit.findings().iter().find(|finding| finding.verdict() == Verdict::Slip);
        assert_eq!(slip.map(|slip| slip.key()), None, "{text}");
    }
}

#[test]
fn unusable_input_is_an_error() {
    assert_eq!(Eigen::of(&Matrix::from([[1.0, 2.0], [3.0, 4.0]])), Err(NotSolvable::NotSymmetric));
    assert_eq!(Eigen::of(&Matrix::from([[f64::NAN]])), Err(NotSolvable::Overflow));
    assert_eq!(
        Pca::fit(&Matrix::from([[1.0, f64::NAN], [2.0, 0.0]]), Settings::default()).err(),
        Some(FitError::OutOfRange(1))
    );
}
