//! The cyclic Jacobi method for symmetric matrices.
//!
//! Turning two coordinate axes by the right angle makes one off-diagonal entry zero and leaves
//! the eigenvalues alone. A *sweep* does this to every entry in turn. Later turns disturb earlier
//! zeros, but less each time, and after a few sweeps the matrix is diagonal: the diagonal holds
//! the eigenvalues, and the turned axes are the eigenvectors.

use num_traits::Float;

use super::vector::length;
use super::{Eigen, Matrix};

/// Convergence is quadratic, so about a dozen sweeps are enough; this only rules out a hang.
pub(super) const MOST_SWEEPS: usize = 60;

/// A copy of the matrix is kept after each rotation up to this size.
const LARGEST_TRACED: usize = 3;

/// A solved eigenproblem, and how the solver got there.
#[derive(Clone, Debug)]
pub struct Jacobi<T> {
    pub eigen: Eigen<T>,
    pub method: Method,
    /// The state at the start, then after each sweep.
    pub sweeps: Vec<Sweep<T>>,
    /// Each rotation and the matrix it left, for small matrices only.
    pub trace: Vec<(Rotation<T>, Matrix<T>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The one in this file.
    Cyclic,
    /// The same turns, made on a factor of the matrix: see `one_sided.rs`.
    OneSided,
}

#[derive(Clone, Copy, Debug)]
pub struct Sweep<T> {
    pub rotations: usize,
    /// The root of the sum of the squares of all entries off the diagonal.
    pub off_diagonal: T,
}

/// A turn of axes `p` and `q`, where `p < q`, by an angle of at most 45°.
#[derive(Clone, Copy, Debug)]
pub struct Rotation<T> {
    pub p: usize,
    pub q: usize,
    pub cos: T,
    pub sin: T,
    tan: T,
}

/// Finds every eigenpair of a symmetric matrix.
pub fn jacobi<T: Float>(matrix: &Matrix<T>) -> Jacobi<T> {
    let n = matrix.rows();
    let mut a = matrix.clone();
    let mut axes = Matrix::identity(n);
    let mut sweeps = vec![Sweep { rotations: 0, off_diagonal: off_diagonal_norm(&a) }];
    let mut trace = Vec::new();

    for _ in 0..MOST_SWEEPS {
        let mut rotations = 0;
        for p in 0..n {
            for q in p + 1..n {
                if is_negligible(&a, p, q) {
                    continue;
                }
                let rotation = Rotation::zeroing(&a, p, q);
                rotation.turn_both_sides(&mut a);
                rotation.turn_rows(&mut axes);
                rotations += 1;
                if n <= LARGEST_TRACED {
                    trace.push((rotation, a.clone()));
                }
            }
        }
        if rotations == 0 {
            break;
        }
        sweeps.push(Sweep { rotations, off_diagonal: off_diagonal_norm(&a) });
    }
    Jacobi { eigen: Eigen::sorted(&a.diagonal(), &axes), method: Method::Cyclic, sweeps, trace }
}

/// An entry is judged beside its own two diagonal entries, not beside the whole matrix. This is
/// what keeps the small eigenvalues of a badly scaled matrix accurate. The roots are taken apart
/// because the product could overflow.
fn is_negligible<T: Float>(a: &Matrix<T>, p: usize, q: usize) -> bool {
    a[(p, q)].abs() <= T::epsilon() * a[(p, p)].abs().sqrt() * a[(q, q)].abs().sqrt()
}

fn off_diagonal_norm<T: Float>(a: &Matrix<T>) -> T {
    let right_of_diagonal = (0..a.rows()).map(|i| length(&a.row(i)[i + 1..]));
    let upper = right_of_diagonal.fold(T::zero(), T::hypot);
    upper.hypot(upper)
}

/// tan θ for the turn that makes a_pq zero, from tan 2θ = 2·a_pq / (a_pp − a_qq).
pub(super) fn tangent<T: Float>(a_pp: T, a_pq: T, a_qq: T) -> T {
    let (one, two) = (T::one(), T::one() + T::one());
    let half_gap = a_pp / two - a_qq / two;
    // tan θ solves a quadratic. This is its smaller root, written so that nothing cancels and no
    // square overflows. A gap of zero counts as positive and gives ±45°.
    let sign = if half_gap < T::zero() { -one } else { one };
    let scale = half_gap.abs().max(a_pq.abs());
    let (gap, entry) = (half_gap.abs() / scale, a_pq / scale);
    sign * entry / (gap + (gap * gap + entry * entry).sqrt())
}

impl<T: Float> Rotation<T> {
    /// The rotation that makes entry (p, q) zero.
    fn zeroing(a: &Matrix<T>, p: usize, q: usize) -> Self {
        let tan = tangent(a[(p, p)], a[(p, q)], a[(q, q)]);
        let cos = T::one() / (T::one() + tan * tan).sqrt();
        Self { p, q, cos, sin: tan * cos, tan }
    }

    /// M ← Rᵀ·M, which mixes rows p and q into cos·x + sin·y and cos·y − sin·x.
    fn turn_rows(&self, matrix: &mut Matrix<T>) {
        // The cosine of a small turn rounds to 1. Writing it as 1 − sin·tan(θ/2) loses nothing.
        let (sin, half_tan) = (self.sin, self.sin / (T::one() + self.cos));
        let (row_p, row_q) = matrix.two_rows_mut(self.p, self.q);
        for (x, y) in row_p.iter_mut().zip(row_q) {
            (*x, *y) = (*x + sin * (*y - half_tan * *x), *y - sin * (*x + half_tan * *y));
        }
    }

    /// A ← Rᵀ·A·R. The result is symmetric, so the columns are copies of the turned rows, and
    /// the four entries where they cross have short formulas of their own.
    fn turn_both_sides(&self, a: &mut Matrix<T>) {
        let Self { p, q, tan, .. } = *self;
        let moved = tan * a[(p, q)];
        let (new_pp, new_qq) = (a[(p, p)] + moved, a[(q, q)] - moved);
        self.turn_rows(a);
        (a[(p, p)], a[(p, q)]) = (new_pp, T::zero());
        (a[(q, p)], a[(q, q)]) = (T::zero(), new_qq);
        for k in 0..a.rows() {
            a[(k, p)] = a[(p, k)];
            a[(k, q)] = a[(q, k)];
        }
    }

    /// R itself, in `n` dimensions. Its columns are the turned axes.
    pub fn matrix(&self, n: usize) -> Matrix<T> {
        let mut transposed = Matrix::identity(n);
        self.turn_rows(&mut transposed);
        transposed.transpose()
    }

    pub fn degrees(&self) -> T {
        self.tan.atan().to_degrees()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_traced_rotation_reproduces_its_snapshot() {
        let mut a = Matrix::from([[4.0, 2.0, 1.0], [2.0, 3.0, -1.0], [1.0, -1.0, 5.0]]);
        let solved = jacobi(&a);
        assert!(solved.trace.len() > 3);
        for (rotation, after) in solved.trace {
            let r = rotation.matrix(3);
            let turned = &(&r.transpose() * &a) * &r;
            assert!(length((&turned - &after).cells()) < 1e-14);
            assert_eq!(after[(rotation.p, rotation.q)], 0.0);
            a = after;
        }
    }

    #[test]
    fn equal_diagonal_entries_turn_by_45_degrees() {
        let solved = jacobi(&Matrix::from([[1.0_f64, 0.6], [0.6, 1.0]]));
        assert_eq!(solved.trace.len(), 1);
        assert!((solved.trace[0].0.degrees() - 45.0).abs() < 1e-12);
    }
}
