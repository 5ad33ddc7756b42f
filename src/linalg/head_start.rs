//! Brings many vectors nearly to right angles at once, which leaves Jacobi two sweeps of its ten.
//!
//! This is the usual library method, run on the matrix of the vectors' dot products: reflections
//! make it tridiagonal, and the QR algorithm makes it diagonal. That method loses small
//! eigenvalues, so its answers are thrown away. Only its reflections and turns are kept, and made
//! on the vectors. However badly chosen, they leave the sum of the layers f·fᵀ as it was.

use super::jacobi::tangent;
use super::vector::{length, scaled};
use super::{Matrix, simd, tiled};

/// Below this a number has too few digits to define a reflection or a turn, and none is made.
const TINY: f64 = 1e-290;
/// An eigenvalue takes two or three steps; this only rules out a hang.
const MOST_STEPS_EACH: usize = 30;

/// The same number of vectors, one in each row, with the same sum of layers.
pub fn straightened(vectors: &Matrix<f64>) -> Matrix<f64> {
    let (mirrors, mut band) = tridiagonalise(tiled::row_products(vectors));
    let chases = band.diagonalise();
    tiled::by_strips(vectors, &|strip| {
        for (k, mirror) in mirrors.iter().enumerate() {
            simd::reflect(&mut strip[k + 1..], mirror);
        }
        for Chase { first, turns } in &chases {
            simd::turn_neighbours(&mut strip[*first..], turns);
        }
    })
}

struct Tridiagonal {
    diagonal: Vec<f64>,
    beside: Vec<f64>,
}

/// Householder's method. Reflection k, I − v·vᵀ, clears row k beyond its first neighbour. Only the
/// upper half of the matrix is kept up to date.
fn tridiagonalise(mut a: Matrix<f64>) -> (Vec<Vec<f64>>, Tridiagonal) {
    let (mut mirrors, mut beside) = (Vec::new(), Vec::new());
    for next in 1..a.rows() {
        let (v, neighbour) = mirror(&a.row(next - 1)[next..]);
        // With w = A·v − ½(vᵀAv)·v, reflecting both sides takes v·wᵀ + w·vᵀ from A.
        let mut w = vec![0.0; v.len()];
        for i in 0..v.len() {
            let row = &a.row(next + i)[next + i..];
            w[i] += simd::dot(row, &v[i..]);
            simd::add_multiple(&mut w[i + 1..], v[i], &row[1..]);
        }
        let half = simd::dot(&v, &w) / 2.0;
        simd::add_multiple(&mut w, -half, &v);
        for i in (0..v.len()).rev() {
            let row = &mut a.row_mut(next + i)[next + i..];
            simd::add_multiple(row, -v[i], &w[i..]);
            simd::add_multiple(row, -w[i], &v[i..]);
        }
        mirrors.push(v);
        beside.push(neighbour);
    }
    (mirrors, Tridiagonal { diagonal: a.diagonal(), beside })
}

/// The v whose reflection lays `x` along the first axis, and the entry that is left there.
fn mirror(x: &[f64]) -> (Vec<f64>, f64) {
    let image = -length(x).copysign(x[0]);
    if image.abs() < TINY {
        return (vec![0.0; x.len()], 0.0);
    }
    let mut v = x.to_vec();
    v[0] -= image;
    (scaled(&v, std::f64::consts::SQRT_2 / length(&v)), image)
}

/// A step of the QR algorithm: cosines and sines for each pair of neighbours from `first` down.
struct Chase {
    first: usize,
    turns: Vec<(f64, f64)>,
}

impl Tridiagonal {
    fn diagonalise(&mut self) -> Vec<Chase> {
        let mut chases = Vec::new();
        for last in (1..self.diagonal.len()).rev() {
            for _ in 0..MOST_STEPS_EACH {
                let mut first = last;
                while first > 0 && self.is_coupled(first - 1) {
                    first -= 1;
                }
                if first == last {
                    break;
                }
                chases.push(self.chase(first, last));
            }
        }
        chases
    }

    fn is_coupled(&self, k: usize) -> bool {
        let spread = |k: usize| self.diagonal[k].abs();
        self.beside[k].abs() > f64::EPSILON * f64::midpoint(spread(k), spread(k + 1))
    }

    /// The first turn puts a bulge outside the band, and the others push it off the end.
    fn chase(&mut self, first: usize, last: usize) -> Chase {
        let Self { diagonal, beside } = self;
        // Wilkinson's shift: the eigenvalue of the last 2 × 2 that is nearer its corner.
        let corner = beside[last - 1];
        let shift = diagonal[last] - corner * tangent(diagonal[last - 1], corner, diagonal[last]);
        let (mut lead, mut bulge) = (diagonal[first] - shift, beside[first]);
        let mut turns = Vec::with_capacity(last - first);
        for k in first..last {
            let radius = lead.hypot(bulge);
            let (cos, sin) =
                if radius < TINY { (1.0, 0.0) } else { (lead / radius, bulge / radius) };
            if k > first {
                beside[k - 1] = radius;
            }
            let common = sin * (diagonal[k + 1] - diagonal[k]) + 2.0 * cos * beside[k];
            diagonal[k] += sin * common;
            diagonal[k + 1] -= sin * common;
            beside[k] = cos * common - beside[k];
            if k + 1 < last {
                (lead, bulge) = (beside[k], sin * beside[k + 1]);
                beside[k + 1] *= cos;
            }
            turns.push((cos, sin));
        }
        Chase { first, turns }
    }
}

#[cfg(test)]
mod tests {
    use super::super::vector::largest;
    use super::*;

    #[test]
    fn the_vectors_come_out_at_right_angles_with_their_layers_unchanged() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, size) in [(1, 3), (2, 2), (30, 41)] {
            let before = Matrix::from_fn(count, size, |_, _| random.f64() - 0.5);
            let after = straightened(&before);
            let change = &after.transpose().row_products() - &before.transpose().row_products();
            assert!(largest(change.cells()) < 1e-13);
            let products = after.row_products();
            assert!(products.places().all(|(i, j)| i == j || products[(i, j)].abs() < 1e-13));
        }
    }
}
