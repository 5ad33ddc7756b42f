//! The 2×2 eigenproblem in closed form: the route taken by hand.

use super::vector::normalised;
use super::{Eigen, Matrix};

/// The characteristic equation λ² − trace·λ + determinant = 0 of a symmetric 2×2 matrix, solved.
#[derive(Clone, Debug)]
pub struct Quadratic {
    pub trace: f64,
    pub determinant: f64,
    pub discriminant: f64,
    pub eigen: Eigen<f64>,
}

impl Quadratic {
    /// Gives `None` where the squares overflow or vanish, though the eigenvalues may not.
    pub fn solve(matrix: &Matrix<f64>) -> Option<Self> {
        let (a, b, d) = (matrix[(0, 0)], matrix[(0, 1)], matrix[(1, 1)]);
        if [a, b, d].iter().any(|&x| x != 0.0 && !(8.0 * x * x).is_normal()) {
            return None;
        }
        let trace = a + d;
        // The second term puts back the round-off in b², which matters when ad ≈ b².
        let determinant = a.mul_add(d, -b * b) + b.mul_add(-b, b * b);
        // Equal to trace² − 4·determinant, but a sum of squares cannot cancel.
        let discriminant = (a - d).powi(2) + 4.0 * b * b;
        let root = discriminant.sqrt();

        // The root far from zero is a sum; the near one follows from their product.
        let far = (trace + root.copysign(trace)) / 2.0;
        let near = if far == 0.0 { 0.0 } else { determinant / far };

        // Either row of C − λ₁I gives the direction; take the one that involves no cancellation.
        let reach = ((a - d).abs() + root) / 2.0;
        let direction = if a >= d { [reach, b] } else { [b, reach] };
        let u = normalised(&direction).unwrap_or(vec![1.0, 0.0]);
        let vectors = Matrix::from([[u[0], u[1]], [-u[1], u[0]]]);
        let eigen = Eigen::sorted(&[far.max(near), far.min(near)], &vectors);
        Some(Self { trace, determinant, discriminant, eigen })
    }
}

#[cfg(test)]
mod tests {
    use super::super::jacobi;
    use super::super::vector::length;
    use super::*;

    #[test]
    fn the_closed_form_agrees_with_jacobi() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let [a, b, d] = [(); 3].map(|()| random.f64() * 20.0 - 10.0);
            let matrix = Matrix::from([[a, b], [b, d]]);
            let (ours, theirs) = (Quadratic::solve(&matrix).unwrap().eigen, jacobi(&matrix).eigen);
            assert!((0..2).all(|k| (ours.values[k] - theirs.values[k]).abs() < 1e-13));
            assert!(length((&ours.vectors - &theirs.vectors).cells()) < 1e-12);
        }
    }

    #[test]
    fn the_small_root_survives_a_huge_trace() {
        let solved = Quadratic::solve(&Matrix::from([[1e16, 1.0], [1.0, 1.0]])).unwrap();
        assert!((solved.eigen.values[1] - 1.0).abs() < 1e-15);
    }

    #[test]
    fn overflow_is_declined() {
        assert!(Quadratic::solve(&Matrix::from([[1e160, 0.5], [0.5, 1.0]])).is_none());
    }
}
