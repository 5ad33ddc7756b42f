//! Products of large matrices, a tile at a time.
//!
//! A block of rows is first copied into narrow strips. Two strips stay in the processor's cache
//! while they give a whole tile of the result, so each number that is fetched is used many times.

use std::ops::Range;

use super::Matrix;
use super::simd::{ProductTile, StripRow, TILE, add_multiple, add_products};
use crate::parallel;

/// A strip of this many rows fits the nearest cache.
const BLOCK_ROWS: usize = 256;
/// Each portion of the rows leaves a whole result, to be added to the others.
const MOST_PORTIONS: usize = 16;

/// A thread's portion of the rows.
pub fn portions(rows: usize) -> Vec<Range<usize>> {
    parallel::ranges(0..rows, rows.div_ceil(MOST_PORTIONS).max(4 * BLOCK_ROWS))
}

/// ZᵀZ, where Z is the table less `origin` in every row. Z itself is never held.
pub fn scatter(table: &Matrix<f64>, origin: &[f64]) -> Matrix<f64> {
    let strips = table.columns().div_ceil(TILE);
    // The result is symmetric, so only the tiles (i, j) with j ≤ i are made, row by row.
    let place = |i: usize, j: usize| i * (i + 1) / 2 + j;
    let of_portion = |portion: Range<usize>| {
        let (mut tiles, mut block) =
            (vec![ProductTile::default(); place(strips, 0)], Strips::default());
        for rows in parallel::ranges(portion, BLOCK_ROWS) {
            block.fill(table, rows, 0..table.columns(), origin);
            for i in 0..strips {
                for j in 0..=i {
                    add_products(block.strip(j), block.strip(i), &mut tiles[place(i, j)]);
                }
            }
        }
        tiles
    };
    let mut parts = parallel::map(portions(table.rows()), of_portion).into_iter();
    let mut tiles = parts.next().unwrap_or_else(|| of_portion(0..0));
    for part in parts {
        for (total, term) in tiles.as_flattened_mut().iter_mut().zip(part.as_flattened()) {
            add_multiple(&mut total.0, 1.0, &term.0);
        }
    }
    Matrix::from_fn(table.columns(), table.columns(), |i, j| {
        let (i, j) = (i.max(j), i.min(j));
        tiles[place(i / TILE, j / TILE)][j % TILE].0[i % TILE]
    })
}

/// A·Aᵀ.
pub fn row_products(a: &Matrix<f64>) -> Matrix<f64> {
    scatter(&a.transpose(), &vec![0.0; a.rows()])
}

/// The table after `change`, which must treat each column by itself.
pub fn by_strips(table: &Matrix<f64>, change: &(dyn Fn(&mut [StripRow]) + Sync)) -> Matrix<f64> {
    let (rows, columns) = table.shape();
    let mut strips = Strips::default();
    strips.fill(table, 0..rows, 0..columns, &vec![0.0; columns]);
    parallel::map(strips.rows.chunks_mut(rows.max(1)), change);
    Matrix::from_fn(rows, columns, |i, j| strips.strip(j / TILE)[i].0[j % TILE])
}

/// A·B.
pub fn product(a: &Matrix<f64>, b: &Matrix<f64>) -> Matrix<f64> {
    const COLUMNS_TO_A_THREAD: usize = 8 * TILE;
    assert_eq!(a.columns(), b.rows(), "the inner sizes must agree");
    let (inner, strips) = (0..b.rows(), a.rows().div_ceil(TILE));
    let origin = vec![0.0; a.rows().max(b.columns())];
    let mut left = Strips::default();
    left.fill(&a.transpose(), inner.clone(), 0..a.rows(), &origin);

    let of_columns = |columns: Range<usize>| {
        let (across, mut right) = (columns.len().div_ceil(TILE), Strips::default());
        right.fill(b, inner.clone(), columns, &origin);
        let mut tiles = vec![vec![ProductTile::default(); across]; strips];
        for (i, row) in tiles.iter_mut().enumerate() {
            for (j, tile) in row.iter_mut().enumerate() {
                add_products(left.strip(i), right.strip(j), tile);
            }
        }
        tiles
    };
    let parts = parallel::map(parallel::ranges(0..b.columns(), COLUMNS_TO_A_THREAD), of_columns);
    Matrix::from_fn(a.rows(), b.columns(), |i, j| {
        let (part, j) = (&parts[j / COLUMNS_TO_A_THREAD], j % COLUMNS_TO_A_THREAD);
        part[i / TILE][j / TILE][i % TILE].0[j % TILE]
    })
}

/// Part of a table, cut into strips that are each a tile wide. The last is padded with zeros.
#[derive(Default)]
struct Strips {
    height: usize,
    rows: Vec<StripRow>,
}

impl Strips {
    fn fill(
        &mut self,
        table: &Matrix<f64>,
        rows: Range<usize>,
        columns: Range<usize>,
        origin: &[f64],
    ) {
        self.height = rows.len();
        self.rows.clear();
        self.rows.resize(rows.len() * columns.len().div_ceil(TILE), StripRow::default());
        for (k, i) in rows.enumerate() {
            let pieces = table.row(i)[columns.clone()].chunks(TILE);
            for (strip, (piece, origin)) in
                pieces.zip(origin[columns.clone()].chunks(TILE)).enumerate()
            {
                let row = &mut self.rows[strip * self.height + k].0;
                for ((cell, x), origin) in row.iter_mut().zip(piece).zip(origin) {
                    *cell = x - origin;
                }
            }
        }
    }

    fn strip(&self, index: usize) -> &[StripRow] {
        &self.rows[index * self.height..][..self.height]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small whole numbers, whose products are exact in any order.
    fn whole_numbers(rows: usize, columns: usize) -> Matrix<f64> {
        let mut random = fastrand::Rng::with_seed((rows + columns) as u64);
        Matrix::from_fn(rows, columns, |_, _| f64::from(random.i8(..)))
    }

    #[test]
    fn tiles_give_what_the_plain_products_do_at_every_kind_of_edge() {
        for (rows, columns) in [(1, 1), (5, 16), (17, 33), (257, 17), (2100, 3), (7, 140)] {
            let (table, origin) = (whole_numbers(rows, columns), whole_numbers(1, columns));
            let centred = table.by_column(origin.row(0), |x, origin| x - origin);
            assert_eq!(scatter(&table, origin.row(0)), centred.transpose().row_products());
            let left = whole_numbers(18, rows);
            assert_eq!(product(&left, &table), &left * &table);
        }
    }
}
