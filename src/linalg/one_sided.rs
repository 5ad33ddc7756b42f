//! One-sided Jacobi: turning vectors, two at a time, until all are at right angles.
//!
//! A turn mixes two vectors f and g and leaves f·fᵀ + g·gᵀ as it was. So the sum of all the layers
//! f·fᵀ never changes, and once the vectors are at right angles they are its eigenvectors, and
//! their squared lengths its eigenvalues. The turns are those of `jacobi.rs`, on the matrix of the
//! vectors' dot products. That matrix is never formed, and a turn touches two rows and no column,
//! which is what makes this quick.
//!
//! Where one layer is subtracted, the turn has cosh and sinh in place of cos and sin. That leaves
//! f·fᵀ − g·gᵀ as it was.

use super::jacobi::{MOST_SWEEPS, Sweep, tangent};
use super::layers::Layer;
use super::simd::{dot, shear};
use super::vector::{beyond, normalised};
use super::{Eigen, Matrix};
use crate::lists::{CollectVec, StableSort};
use crate::parallel;

/// Two blocks of this many vectors fit in a core's cache while all their pairs are turned.
const BLOCK: usize = 16;
/// With fewer vectors, a round is over before a thread could start.
const FEWEST_TO_SHARE: usize = 256;
/// The ratio of two lengths from which round-off is judged entry by entry.
const FAR_SHORTER: f64 = 100.0;

struct Vector {
    sign: f64,
    entries: Vec<f64>,
    squares: f64,
    /// Two vectors that have not moved since they last met are still at right angles.
    last_turned: usize,
}

/// What one sweep has found so far.
#[derive(Clone, Copy, Default)]
struct SweepTotals {
    rotations: usize,
    squared_overlaps: f64,
}

/// The eigenpairs of the sum of the layers, which is `size` × `size`, and the sweeps that found them.
///
/// A vector whose squared length falls to `noise` counts as zero. Each sweep's off-diagonal norm
/// is added up during the next, from the pairs that it turns.
pub fn solve(layers: Vec<Layer>, size: usize, noise: f64) -> (Eigen<f64>, Vec<Sweep<f64>>) {
    let mut vectors = Vec::new();
    for Layer { sign, vector } in layers {
        vectors.push(Vector {
            sign,
            squares: dot(&vector, &vector),
            entries: vector,
            last_turned: 0,
        });
    }
    let mut sweeps = Vec::new();
    let mut rotations = 0;
    for number in 1..=MOST_SWEEPS {
        vectors.order_by(|a, b| (b.sign * b.squares).total_cmp(&(a.sign * a.squares)));
        let tally = Pass { number, noise }.over(&mut vectors);
        sweeps.push(Sweep { rotations, off_diagonal: (2.0 * tally.squared_overlaps).sqrt() });
        rotations = tally.rotations;
        if rotations == 0 {
            break;
        }
    }

    vectors.retain(|vector| vector.squares > noise);
    vectors.truncate(size);
    let mut values: Vec<f64> =
        vectors.iter().map(|vector| vector.sign * vector.squares).collect_vec();
    values.resize(size, 0.0);
    let units = vectors.iter().filter_map(|vector| normalised(&vector.entries)).collect_vec();
    (Eigen::sorted(&values, &completed(units, size)), sweeps)
}

#[derive(Clone, Copy)]
struct Pass {
    number: usize,
    noise: f64,
}

impl Pass {
    /// Meets every pair once. Blocks i and j meet in round i + j, so no block is used twice in a
    /// round, and its meetings can go to different threads without changing a digit.
    fn over(self, vectors: &mut [Vector]) -> SweepTotals {
        let (count, is_shared) = (vectors.len().div_ceil(BLOCK), vectors.len() >= FEWEST_TO_SHARE);
        let mut tally = SweepTotals::default();
        for round in 0..2 * count {
            let first = (round + 1).saturating_sub(count);
            let mut blocks = vectors.chunks_mut(BLOCK).take(round + 1).skip(first);
            let meetings =
                std::iter::from_fn(|| Some((blocks.next()?, blocks.next_back()))).collect_vec();
            let meet = |(block, other)| self.meet(block, other);
            let parts = if is_shared {
                parallel::map(meetings, meet)
            } else {
                meetings.into_iter().map(meet).collect_vec()
            };
            for part in parts {
                tally.rotations += part.rotations;
                tally.squared_overlaps += part.squared_overlaps;
            }
        }
        tally
    }

    /// The pairs across two blocks, or within one.
    fn meet(self, block: &mut [Vector], mut other: Option<&mut [Vector]>) -> SweepTotals {
        let mut tally = SweepTotals::default();
        for i in 0..block.len() {
            let (so_far, later) = block.split_at_mut(i + 1);
            for partner in other.as_deref_mut().unwrap_or(later) {
                if let Some(overlap) = self.straighten(&mut so_far[i], partner) {
                    tally.rotations += 1;
                    tally.squared_overlaps += overlap * overlap;
                }
            }
        }
        // Squared lengths that are only updated would drift.
        if tally.rotations > 0 {
            for vector in block.iter_mut().chain(other.into_iter().flatten()) {
                vector.squares = dot(&vector.entries, &vector.entries);
            }
        }
        tally
    }

    /// Puts two vectors at right angles, and gives the dot product that they had, unless they are
    /// so already.
    fn straighten(self, f: &mut Vector, g: &mut Vector) -> Option<f64> {
        let has_moved = f.last_turned.max(g.last_turned) + 1 >= self.number;
        if !has_moved || f.squares.min(g.squares) <= self.noise {
            return None;
        }
        let overlap = dot(&f.entries, &g.entries);
        if is_negligible(overlap, f, g) {
            return None;
        }
        let likeness = f.sign * g.sign;
        let tan = if likeness > 0.0 {
            tangent(f.squares, overlap, g.squares)
        } else {
            hyperbolic_tangent(f.squares, overlap, g.squares)
        };
        let secant = (1.0 + likeness * tan * tan).sqrt();
        // Three shears make a turn with three products, where sine and cosine need four.
        let (sin, half_tan) = (tan / secant, tan / (1.0 + secant));
        shear(&mut f.entries, &mut g.entries, half_tan, -likeness * sin);
        f.squares += tan * overlap;
        g.squares -= likeness * tan * overlap;
        (f.last_turned, g.last_turned) = (self.number, self.number);
        Some(overlap)
    }
}

/// tanh θ for the turn that makes f·g zero, from tanh 2θ = −2·f·g / (f·f + g·g).
fn hyperbolic_tangent(ff: f64, fg: f64, gg: f64) -> f64 {
    let double = -fg / f64::midpoint(ff, gg);
    // Only f = ±g would need an endless turn, and round-off must not make it seem so.
    let double = double.clamp(f64::EPSILON - 1.0, 1.0 - f64::EPSILON);
    double / (1.0 + ((1.0 - double) * (1.0 + double)).sqrt())
}

/// A dot product is noise when it is tiny beside the two lengths. If one is far shorter, it must
/// also be tiny beside its own terms, or that vector's smallest entries would be left wrong. They
/// are the weights of the largest variables.
fn is_negligible(overlap: f64, f: &Vector, g: &Vector) -> bool {
    let size = overlap.abs() / (f64::EPSILON * (f.entries.len() as f64).sqrt());
    let terms = || f.entries.iter().zip(&g.entries).map(|(x, y)| (x * y).abs()).sum();
    size <= f.squares.sqrt() * g.squares.sqrt()
        && (size <= FAR_SHORTER * f.squares.min(g.squares) || size <= terms())
}

/// Adds to perpendicular unit vectors until they fill the space. Each new one is what remains of
/// the coordinate axis that the others cover least.
fn completed(mut units: Vec<Vec<f64>>, size: usize) -> Matrix<f64> {
    let mut covered = vec![0.0; size];
    for k in 0..size {
        if k == units.len() {
            let least = (0..size).min_by(|&i, &j| f64::total_cmp(&covered[i], &covered[j]));
            let axis: Vec<f64> = (0..size).map(|i| f64::from(Some(i) == least)).collect_vec();
            let remains = |vector: &[f64]| beyond(units.iter().map(Vec::as_slice), vector);
            // The second time removes the round-off of the first.
            let unit = normalised(&remains(&remains(&axis)));
            units.push(unit.unwrap_or(axis));
        }
        covered.iter_mut().zip(&units[k]).for_each(|(total, entry)| *total += entry * entry);
    }
    Matrix::from_cells(size, size, units.concat())
}
