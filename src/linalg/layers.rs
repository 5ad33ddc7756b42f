//! A symmetric matrix as a sum of layers ±f·fᵀ.
//!
//! This is Cholesky's method. Each layer accounts for one whole row and column, the one with the
//! most left on the diagonal. The vectors then come out roughly longest first and roughly at right
//! angles, which saves the solver several sweeps. A matrix with a negative eigenvalue may have too
//! little on its diagonal for that. Two rows then go at once, as in Bunch and Kaufman's method.

use super::simd::dot;
use super::vector::{combined, scaled};
use super::{Matrix, jacobi};
use crate::lists::CollectVec;

/// A diagonal entry may be this small beside its column. Bunch and Kaufman show that it lets the
/// entries grow least.
const LEAST_PIVOT: f64 = 0.64;

#[derive(Debug, PartialEq)]
pub struct Layer {
    /// 1 or −1.
    pub sign: f64,
    pub vector: Vec<f64>,
}

/// As many layers as the matrix has rank, and as many negative ones as negative eigenvalues.
pub fn of(matrix: &Matrix<f64>) -> Vec<Layer> {
    let mut rest = Remainder::new(matrix);
    while let Some(start) = rest.largest_on_diagonal().or_else(|| rest.any_unspent_row()) {
        rest.take_layers(start);
    }
    rest.layers
}

/// A matrix, less the layers found so far. Its entries are worked out only when asked for.
struct Remainder<'a> {
    matrix: &'a Matrix<f64>,
    layers: Vec<Layer>,
    /// The layers as columns, so that what they give for an entry is a product of two rows.
    factor: Vec<Vec<f64>>,
    diagonal: Vec<f64>,
    /// The sum of each row of `factor`'s squares.
    taken: Vec<f64>,
    /// The rows that are not yet accounted for.
    open: Vec<usize>,
}

impl<'a> Remainder<'a> {
    fn new(matrix: &'a Matrix<f64>) -> Self {
        let size = matrix.rows();
        Self {
            matrix,
            layers: Vec::new(),
            factor: vec![Vec::new(); size],
            diagonal: matrix.diagonal(),
            taken: vec![0.0; size],
            open: (0..size).collect_vec(),
        }
    }

    fn column(&self, j: usize) -> Vec<f64> {
        let mut signed = self.factor[j].clone();
        for (entry, layer) in signed.iter_mut().zip(&self.layers) {
            *entry *= layer.sign;
        }
        let mut column = vec![0.0; self.matrix.rows()];
        for &i in &self.open {
            column[i] = self.matrix[(j, i)] - dot(&self.factor[i], &signed);
        }
        column[j] = self.diagonal[j];
        column
    }

    /// Round-off is judged beside an entry's own row and column, so that small variables keep
    /// their say.
    fn round_off(&self, i: usize, j: usize) -> f64 {
        let spread = |k: usize| self.matrix[(k, k)].abs().max(self.taken[k]).sqrt();
        f64::EPSILON * spread(i) * spread(j)
    }

    fn largest_on_diagonal(&self) -> Option<usize> {
        let typical = (self.matrix.rows() as f64).sqrt();
        let is_real = |i: usize| self.diagonal[i].abs() > typical * self.round_off(i, i);
        self.largest(&self.diagonal, &is_real)
    }

    /// Closes rows that hold only round-off, up to one that holds more.
    fn any_unspent_row(&mut self) -> Option<usize> {
        let worst = 4.0 * self.matrix.rows() as f64;
        while let Some(&j) = self.open.last() {
            let column = self.column(j);
            if self.open.iter().any(|&i| column[i].abs() > worst * self.round_off(i, j)) {
                return Some(j);
            }
            self.open.pop();
        }
        None
    }

    fn largest(&self, entries: &[f64], counts: &dyn Fn(usize) -> bool) -> Option<usize> {
        let candidates = self.open.iter().copied().filter(|&i| counts(i));
        candidates.max_by(|&i, &j| entries[i].abs().total_cmp(&entries[j].abs()))
    }

    /// The largest entry of column `p` that would make too large a layer, beside both the pivot and
    /// its own diagonal. A matrix with no negative eigenvalue has none.
    fn too_large(&self, p: usize, column: &[f64]) -> Option<usize> {
        let pivot = column[p].abs();
        self.largest(column, &|i| {
            let entry = LEAST_PIVOT * column[i].abs();
            entry > pivot && entry > pivot.sqrt() * self.matrix[(i, i)].abs().sqrt()
        })
    }

    /// Moves from column to column towards larger entries, until one or two can be taken safely.
    fn take_layers(&mut self, mut p: usize) {
        let mut column = self.column(p);
        while let Some(q) = self.too_large(p, &column) {
            let other = self.column(q);
            if self.too_large(q, &other).is_some_and(|r| other[r].abs() <= column[q].abs()) {
                return self.take_two((p, &column), (q, &other));
            }
            (p, column) = (q, other);
        }
        self.take(&column, column[p]);
        self.open.retain(|&i| i != p);
    }

    /// Along the eigenvectors of the 2 × 2 where they cross, the two columns come apart.
    fn take_two(&mut self, (p, first): (usize, &[f64]), (q, second): (usize, &[f64])) {
        let crossing = jacobi(&Matrix::from([[first[p], first[q]], [first[q], second[q]]])).eigen;
        for (&value, axis) in crossing.values.iter().zip(crossing.vectors.each_row()) {
            self.take(&combined(first, second, |x, y| axis[0] * x + axis[1] * y), value);
        }
        self.open.retain(|&i| i != p && i != q);
    }

    fn take(&mut self, column: &[f64], pivot: f64) {
        let (sign, vector) = (pivot.signum(), scaled(column, 1.0 / pivot.abs().sqrt()));
        for &i in &self.open {
            self.factor[i].push(vector[i]);
            self.diagonal[i] -= sign * vector[i].powi(2);
            self.taken[i] += vector[i].powi(2);
        }
        self.layers.push(Layer { sign, vector });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_diagonal_entry_goes_first_and_a_zero_row_needs_no_layer() {
        let matrix = Matrix::from([[2.0, 0.0, 2.0], [0.0, 0.0, 0.0], [2.0, 0.0, 4.0]]);
        let layer = |vector: [f64; 3]| Layer { sign: 1.0, vector: vector.into() };
        assert_eq!(of(&matrix), [layer([1.0, 0.0, 2.0]), layer([1.0, 0.0, 0.0])]);
    }

    #[test]
    fn a_negative_eigenvalue_gets_its_layer_at_any_scale() {
        for rows in [
            [[1.0, 2.0], [2.0, 1.0]],
            [[0.0, 1.0], [1.0, 0.0]],
            [[1e-12, 1.0], [1.0, 1e-12]],
            [[1.0, 0.0], [0.0, -1e-40]],
            [[1.0, 1.001e-20], [1.001e-20, 1e-40]],
        ] {
            let layers = of(&Matrix::from(rows));
            assert_eq!((layers.len(), layers[0].sign + layers[1].sign), (2, 0.0), "{rows:?}");
            for (i, j) in [(0, 0), (0, 1), (1, 1)] {
                let terms = layers.iter().map(|it| it.sign * it.vector[i] * it.vector[j]);
                let size = rows[i][j].abs().max(rows[0][1].abs());
                assert!((terms.sum::<f64>() - rows[i][j]).abs() <= 1e-15 * size, "{rows:?}");
            }
        }
    }
}
