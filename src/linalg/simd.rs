//! The inner loops of large problems, in the widest instructions that the processor has.
//!
//! They are plain loops. Each is compiled once for each set of instructions, and the compiler
//! widens it. Most processors multiply and add with one rounding and old ones with two, so a last
//! digit can differ between machines. It never differs between two runs on one.

#![allow(clippy::needless_range_loop, reason = "fixed ranges become registers")]

use rten_simd::{Isa, SimdOp};

/// The side of a tile, and the width of a strip.
pub const TILE: usize = 16;

/// A row of a narrow strip of a table, aligned with the processor's cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct StripRow(pub [f64; TILE]);

pub type ProductTile = [StripRow; TILE];

#[derive(Clone, Copy)]
struct Processor {
    /// How many numbers a register holds.
    lanes: usize,
}

impl Processor {
    /// x·y + z. Where there is no instruction for that, `mul_add` would be very slow.
    #[inline(always)]
    fn product_plus(self, x: f64, y: f64, z: f64) -> f64 {
        if self.lanes > 2 || cfg!(target_arch = "aarch64") { x.mul_add(y, z) } else { x * y + z }
    }
}

/// Runs the copy of `work` that suits this processor. It must be inlined to be copied.
fn widest<R>(work: impl FnOnce(Processor) -> R) -> R {
    struct Work<F>(F);

    impl<R, F: FnOnce(Processor) -> R> SimdOp for Work<F> {
        type Output = R;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> R {
            self.0(Processor { lanes: size_of::<I::Bits>() / size_of::<f64>() })
        }
    }
    Work(work).dispatch()
}

/// f·g, for vectors of one length. Short ones get the very digits of the plain product.
pub fn dot(f: &[f64], g: &[f64]) -> f64 {
    let ((f, f_rest), (g, g_rest)) = (f.as_chunks::<TILE>(), g.as_chunks::<TILE>());
    let mut totals = widest(
        #[inline(always)]
        |processor| {
            let mut totals = [0.0; TILE];
            for (x, y) in f.iter().zip(g) {
                for j in 0..TILE {
                    totals[j] = processor.product_plus(x[j], y[j], totals[j]);
                }
            }
            totals
        },
    );
    for half in [TILE / 2, TILE / 4, TILE / 8] {
        for j in 0..half {
            totals[j] += totals[j + half];
        }
    }
    totals[0] + totals[1] + super::vector::dot(f_rest, g_rest)
}

/// f += factor·g.
pub fn add_multiple(f: &mut [f64], factor: f64, g: &[f64]) {
    widest(
        #[inline(always)]
        move |_| {
            for (x, y) in f.iter_mut().zip(g) {
                *x += factor * y;
            }
        },
    );
}

/// f += outer·g, then g += inner·f, then f += outer·g again.
pub fn shear(f: &mut [f64], g: &mut [f64], outer: f64, inner: f64) {
    widest(
        #[inline(always)]
        move |_| {
            for (x, y) in f.iter_mut().zip(g) {
                let sheared = *x + outer * *y;
                let new_y = *y + inner * sheared;
                (*x, *y) = (sheared + outer * new_y, new_y);
            }
        },
    );
}

/// Adds to cell (i, j) of the tile the dot product of column i of `left` and column j of `right`.
pub fn add_products(left: &[StripRow], right: &[StripRow], tile: &mut ProductTile) {
    let mut products = [[0.0; TILE]; TILE];
    widest(
        #[inline(always)]
        |processor| match processor.lanes {
            8 => multiply::<4>(processor, left, right, &mut products),
            4 => multiply::<2>(processor, left, right, &mut products),
            _ => multiply::<1>(processor, left, right, &mut products),
        },
    );
    for (row, products) in tile.iter_mut().zip(&products) {
        for j in 0..TILE {
            row.0[j] += products[j];
        }
    }
}

/// The totals for `ROWS` rows of the tile stay in eight registers, which keeps the multipliers busy.
#[inline(always)]
fn multiply<const ROWS: usize>(
    processor: Processor,
    left: &[StripRow],
    right: &[StripRow],
    products: &mut [[f64; TILE]; TILE],
) {
    for (band, products) in products.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
        let mut totals = [[0.0; TILE]; ROWS];
        for (left, right) in left.iter().zip(right) {
            let left = &left.0[band * ROWS..][..ROWS];
            for i in 0..ROWS {
                for j in 0..TILE {
                    totals[i][j] = processor.product_plus(left[i], right.0[j], totals[i][j]);
                }
            }
        }
        *products = totals;
    }
}

/// Takes v·(v·x) from each column x of the strip.
pub fn reflect(strip: &mut [StripRow], v: &[f64]) {
    widest(
        #[inline(always)]
        move |processor| {
            let mut along = [0.0; TILE];
            for (row, &weight) in strip.iter().zip(v) {
                for j in 0..TILE {
                    along[j] = processor.product_plus(-weight, row.0[j], along[j]);
                }
            }
            for (row, &weight) in strip.iter_mut().zip(v) {
                // Or the compiler widens the loop down the strip, which is several times slower.
                let weight = std::hint::black_box(weight);
                for j in 0..TILE {
                    row.0[j] = processor.product_plus(weight, along[j], row.0[j]);
                }
            }
        },
    );
}

/// Turns rows 0 and 1 by the first cosine and sine, then rows 1 and 2 by the second, and so on.
pub fn turn_neighbours(strip: &mut [StripRow], turns: &[(f64, f64)]) {
    let strip = &mut strip[..=turns.len()];
    widest(
        #[inline(always)]
        move |processor| {
            let mut upper = strip[0].0;
            for (k, &(cos, sin)) in turns.iter().enumerate() {
                let lower = strip[k + 1].0;
                for j in 0..TILE {
                    strip[k].0[j] = processor.product_plus(cos, upper[j], sin * lower[j]);
                    upper[j] = processor.product_plus(-sin, upper[j], cos * lower[j]);
                }
            }
            strip[turns.len()].0 = upper;
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_counts_at_any_length() {
        for length in [0, 1, 15, 16, 17, 70] {
            let counting: Vec<f64> = (1..=length).map(f64::from).collect();
            let (mut f, mut g) = (counting.clone(), counting.clone());
            assert_eq!(dot(&f, &g), f64::from(length * (length + 1) * (2 * length + 1) / 6));
            shear(&mut f, &mut g, 2.0, 3.0);
            add_multiple(&mut g, -2.0, &counting);
            let times = |factor: f64| counting.iter().map(|x| factor * x).collect::<Vec<_>>();
            assert_eq!((f, g), (times(23.0), times(8.0)));
        }
    }
}
