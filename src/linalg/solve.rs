//! Chooses the solver for a symmetric matrix.

use std::fmt;

use num_traits::Float;

use super::jacobi::{Jacobi, Method, jacobi};
use super::layers::{self, Layer};
use super::vector::largest;
use super::{Eigen, Matrix, head_start, one_sided};
use crate::lists::CollectVec;

/// Up to this size the solver that is taught takes a few milliseconds.
const LARGEST_PLAIN: usize = 64;

/// The fast solver squares dot products, which stay in range if the entries are within this.
const SAFE_SIZES: std::ops::Range<f64> = 1e-140..1e140;

/// Finds every eigenpair: by plain cyclic Jacobi, unless the matrix is large. Both ways keep the
/// small eigenvalues of a badly scaled matrix accurate.
pub fn solve(matrix: &Matrix<f64>) -> Jacobi<f64> {
    let size = matrix.rows();
    let is_safe = |entry: f64| entry == 0.0 || SAFE_SIZES.contains(&entry.abs());
    let is_safe_row = |i: usize| is_safe(matrix[(i, i)]) && is_safe(largest(matrix.row(i)));
    if size <= LARGEST_PLAIN || !(0..size).all(is_safe_row) {
        return jacobi(matrix);
    }
    let (eigen, sweeps) = one_sided::solve(with_head_start(layers::of(matrix), size), size, 0.0);
    Jacobi { eigen, method: Method::OneSided, sweeps, trace: Vec::new() }
}

/// Layers of one sign can be mixed freely among themselves.
fn with_head_start(layers: Vec<Layer>, size: usize) -> Vec<Layer> {
    let mut mixed = Vec::new();
    for sign in [1.0, -1.0] {
        let mut cells = Vec::new();
        for layer in layers.iter().filter(|layer| layer.sign == sign) {
            cells.extend_from_slice(&layer.vector);
        }
        let vectors =
            head_start::straightened(&Matrix::from_cells(cells.len() / size, size, cells));
        mixed.extend(vectors.each_row().map(|row| Layer { sign, vector: row.to_vec() }));
    }
    mixed
}

/// Why a matrix has no [`Eigen`] decomposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotSolvable {
    /// The matrix is not square, or differs from its transpose.
    NotSymmetric,
    /// An entry or an eigenvalue is beyond the range of the number type.
    Overflow,
}

impl<T: Float> Eigen<T> {
    /// Solves a symmetric matrix by Jacobi rotations. A large one is factored first, which is many
    /// times quicker.
    ///
    /// ```
    /// use pca_tutor::{Eigen, Matrix};
    ///
    /// let eigen = Eigen::of(&Matrix::from([[2.0, 1.0], [1.0, 2.0]]))?;
    /// assert_eq!(eigen.values(), [3.0, 1.0]);
    /// # Ok::<(), pca_tutor::NotSolvable>(())
    /// ```
    pub fn of(matrix: &Matrix<T>) -> Result<Self, NotSolvable> {
        if !matrix.cells().iter().all(|cell| cell.is_finite()) {
            return Err(NotSolvable::Overflow);
        }
        if *matrix != matrix.transpose() {
            return Err(NotSolvable::NotSymmetric);
        }
        let fits_in_f64 = size_of::<T>() <= size_of::<f64>();
        let eigen = if fits_in_f64 && matrix.rows() > LARGEST_PLAIN {
            let Eigen { values, vectors } = solve(&matrix.map(converted)).eigen;
            Self {
                values: values.iter().map(converted).collect_vec(),
                vectors: vectors.map(converted),
            }
        } else {
            jacobi(matrix).eigen
        };
        if eigen.is_finite() { Ok(eigen) } else { Err(NotSolvable::Overflow) }
    }
}

fn converted<A: Float, B: Float>(number: &A) -> B {
    B::from(*number).unwrap_or_else(B::infinity)
}

impl fmt::Display for NotSolvable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NotSymmetric => "the matrix is not symmetric",
            Self::Overflow => "an entry or an eigenvalue is too large to hold",
        })
    }
}

impl std::error::Error for NotSolvable {}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::vector::length;
    use super::*;

    const SIZE: usize = LARGEST_PLAIN + 7;

    /// The scatter of `rank` random rows, with the columns in units spread over `decades`.
    fn scatter(rank: usize, decades: f64, random: &mut Rng) -> Matrix<f64> {
        let units: Vec<f64> =
            (0..SIZE).map(|_| 10_f64.powf(decades * (random.f64() - 0.5))).collect();
        Matrix::from_fn(SIZE, rank, |i, _| units[i] * (random.f64() - 0.5)).row_products()
    }

    fn assert_decomposes(matrix: &Matrix<f64>, eigen: &Eigen<f64>) {
        let lean = &eigen.vectors.row_products() - &Matrix::identity(SIZE);
        assert!(largest(lean.cells()) < 1e-13);
        let weighted = eigen.vectors.transpose().by_column(&eigen.values, |u, value| u * value);
        let error = &(&weighted * &eigen.vectors) - matrix;
        assert!(length(error.cells()) <= 1e-13 * length(matrix.cells()));
    }

    #[test]
    fn the_fast_solver_agrees_with_the_plain_one_on_every_digit_that_scaling_leaves() {
        let mut random = Rng::with_seed(1);
        for decades in [0.0, 6.0, 20.0, 100.0] {
            let matrix = scatter(3 * SIZE, decades, &mut random);
            let (fast, plain) = (solve(&matrix), jacobi(&matrix).eigen);
            assert_eq!(fast.method, Method::OneSided);
            assert_decomposes(&matrix, &fast.eigen);
            for (fast, plain) in fast.eigen.values.iter().zip(&plain.values) {
                assert!((fast / plain - 1.0).abs() < 1e-13, "{fast} against {plain}");
            }
            // An error in a weight is multiplied by its variable's spread when scores are taken.
            let spreads: Vec<f64> = matrix.diagonal().into_iter().map(f64::sqrt).collect();
            let errors = (&fast.eigen.vectors - &plain.vectors).by_column(&spreads, |x, s| x * s);
            for (error, value) in errors.each_row().zip(&plain.values) {
                assert!(length(error) < 1e-10 * value.sqrt(), "over {decades} decades");
            }
        }
    }

    #[test]
    fn negative_eigenvalues_keep_their_digits_too() {
        let mut random = Rng::with_seed(5);
        for decades in [0.0, 6.0, 20.0, 100.0] {
            // Scaling and signs aside, it is near the identity, so every digit is determined.
            let units: Vec<f64> =
                (0..SIZE).map(|_| 10_f64.powf(decades / 2.0 * (random.f64() - 0.5))).collect();
            let noise = Matrix::from_fn(SIZE, SIZE, |_, _| 0.05 * (random.f64() - 0.5));
            let matrix = Matrix::from_fn(SIZE, SIZE, |i, j| {
                let diagonal = if i == j { (-1.0_f64).powi(i as i32) } else { 0.0 };
                (diagonal + (noise[(i, j)] + noise[(j, i)])) * (units[i] * units[j])
            });
            let (fast, plain) = (solve(&matrix).eigen, jacobi(&matrix).eigen);
            assert_decomposes(&matrix, &fast);
            for (fast, plain) in fast.values.iter().zip(&plain.values) {
                assert!((fast / plain - 1.0).abs() < 1e-13, "{fast} against {plain}");
            }
        }
    }

    #[test]
    fn any_pattern_of_signs_and_zeros_is_solved() {
        let mut random = Rng::with_seed(6);
        for (density, diagonal) in [(1.0, 1.0), (1.0, 0.0), (0.1, 1e-9), (0.02, 0.0), (0.02, 1.0)] {
            let mut entry = |i, j| {
                let size = if i == j { diagonal } else { f64::from(random.f64() < density) };
                size * f64::from(random.i8(-3..=3))
            };
            let half = Matrix::from_fn(SIZE, SIZE, &mut entry);
            let matrix = &half + &half.transpose();
            assert_decomposes(&matrix, &solve(&matrix).eigen);
        }
        for rank in [1, 5, SIZE / 3] {
            let matrix = &scatter(rank, 1.0, &mut random) - &scatter(rank, 1.0, &mut random);
            assert_decomposes(&matrix, &solve(&matrix).eigen);
        }
    }

    #[test]
    fn a_matrix_of_low_rank_gets_zeros_and_a_full_set_of_vectors() {
        let mut random = Rng::with_seed(2);
        for rank in [0, 1, 5, SIZE / 2, SIZE - 1] {
            let matrix = scatter(rank, 1.0, &mut random);
            let Jacobi { eigen, method, .. } = solve(&matrix);
            assert_eq!(method, Method::OneSided, "rank {rank}");
            assert_decomposes(&matrix, &eigen);
            let values = eigen.without_noise(&matrix).values;
            assert_eq!(values.iter().filter(|&&value| value > 0.0).count(), rank);
        }
    }

    #[test]
    fn a_matrix_large_enough_to_share_among_threads_is_solved_the_same_every_time() {
        let mut random = Rng::with_seed(4);
        let matrix = Matrix::from_fn(270, 300, |_, _| random.f64() - 0.5).row_products();
        let eigen = solve(&matrix).eigen;
        assert!(eigen.worst_error(&matrix) < 1e-13);
        assert_eq!(eigen, solve(&matrix).eigen);
    }

    #[test]
    fn known_spectra_are_found() {
        let tied = Matrix::from_fn(SIZE, SIZE, |i, j| if i == j { 1.0 } else { 0.25 });
        let eigen = Eigen::of(&tied).unwrap();
        assert_decomposes(&tied, &eigen);
        assert!((eigen.values[0] - (0.75 + 0.25 * SIZE as f64)).abs() < 1e-12);
        assert!(eigen.values[1..].iter().all(|value| (value - 0.75).abs() < 1e-13));

        // A chain of springs. Shifted down, half of its eigenvalues are negative.
        for diagonal in [2.0, 0.3, 0.0, -2.0] {
            let entry = |i: usize, j| *[diagonal, 1.0].get(i.abs_diff(j)).unwrap_or(&0.0);
            let solved = solve(&Matrix::from_fn(SIZE, SIZE, entry));
            assert_eq!(solved.method, Method::OneSided);
            for (k, value) in solved.eigen.values.iter().enumerate() {
                let angle = std::f64::consts::PI * (k + 1) as f64 / (SIZE + 1) as f64;
                assert!((value - diagonal - 2.0 * angle.cos()).abs() < 1e-13);
            }
        }
    }

    #[test]
    fn extreme_scales_and_single_precision_are_solved_too() {
        let matrix = scatter(2 * SIZE, 0.0, &mut Rng::with_seed(3));
        let smallest = Eigen::of(&matrix).unwrap().values[SIZE - 1];
        for scale in [1e-300, 1e-130, 1e130, 1e300] {
            let scaled = Eigen::of(&matrix.scaled(scale)).unwrap().values[SIZE - 1];
            assert!((scaled / scale / smallest - 1.0).abs() < 1e-12);
        }
        let single = Eigen::of(&matrix.map(|&cell| cell as f32)).unwrap().values[SIZE - 1];
        assert!((f64::from(single) / smallest - 1.0).abs() < 1e-4);
    }
}
