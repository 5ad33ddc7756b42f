//! A dense matrix over any kind of number.

use std::ops::{Add, Index, IndexMut, Mul, Range, Sub};

use num_traits::{FromPrimitive, Num};

use super::vector::{dot, sum};

/// A number that the stages of PCA can work in: a float, or an exact fraction.
pub trait Scalar: Num + Copy {
    /// A count, such as the number of rows, as a number of this kind.
    fn count(n: usize) -> Self;
}

impl<T: Num + Copy + FromPrimitive> Scalar for T {
    fn count(n: usize) -> Self {
        T::from_usize(n).expect("every scalar type can hold the size of a matrix")
    }
}

/// A dense matrix, stored row by row and indexed from zero by `(row, column)`.
///
/// `+`, `-` and `*` work on references, and panic when the shapes do not fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<T> {
    rows: usize,
    columns: usize,
    cells: Vec<T>,
}

impl<T> Matrix<T> {
    /// Builds a matrix from a function of `(row, column)`.
    pub fn from_fn(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * columns);
        for i in 0..rows {
            for j in 0..columns {
                cells.push(cell(i, j));
            }
        }
        Self::from_cells(rows, columns, cells)
    }

    /// Builds a matrix from its rows, or gives `None` if they differ in length.
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Option<Self> {
        let (mut count, mut width, mut cells) = (0, None, Vec::new());
        for row in rows {
            for cell in row {
                cells.push(cell);
            }
            count += 1;
            if cells.len() != count * *width.get_or_insert(cells.len()) {
                return None;
            }
        }
        Some(Self::from_cells(count, width.unwrap_or(0), cells))
    }

    pub(crate) fn from_cells(rows: usize, columns: usize, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), rows * columns, "cells must fill the matrix");
        Self { rows, columns, cells }
    }

    pub(crate) fn from_row(cells: Vec<T>) -> Self {
        Self::from_cells(1, cells.len(), cells)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// Every `(row, column)`, row by row.
    pub(crate) fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |i| (0..columns).map(move |j| (i, j)))
    }

    pub(crate) fn is_square(&self) -> bool {
        self.rows == self.columns
    }

    /// Row `i`. Panics if there is no such row.
    pub fn row(&self, i: usize) -> &[T] {
        &self.cells[i * self.columns..][..self.columns]
    }

    pub(crate) fn row_mut(&mut self, i: usize) -> &mut [T] {
        &mut self.cells[i * self.columns..][..self.columns]
    }

    pub(crate) fn each_row(&self) -> impl ExactSizeIterator<Item = &[T]> {
        (0..self.rows).map(|i| self.row(i))
    }

    /// Rows `upper` and `lower`, where `upper < lower`, to be changed together.
    pub(crate) fn two_rows_mut(&mut self, upper: usize, lower: usize) -> (&mut [T], &mut [T]) {
        let width = self.columns;
        let (above, below) = self.cells.split_at_mut(lower * width);
        (&mut above[upper * width..][..width], &mut below[..width])
    }

    pub(crate) fn cells(&self) -> &[T] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub(crate) fn get(&self, i: usize, j: usize) -> Option<&T> {
        (i < self.rows && j < self.columns).then(|| &self[(i, j)])
    }

    /// The matrix with only the marked rows and columns, made in place.
    pub(crate) fn keeping(mut self, rows: &[bool], columns: &[bool]) -> Self {
        let count = |marks: &[bool]| marks.iter().filter(|&&keep| keep).count();
        if (count(rows), count(columns)) != self.shape() {
            let mut marks =
                rows.iter().flat_map(|&row| columns.iter().map(move |&column| row && column));
            self.cells.retain(|_| marks.next() == Some(true));
        }
        Self::from_cells(count(rows), count(columns), self.cells)
    }

    /// Applies a function to every cell.
    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Matrix<U> {
        let mut cells = Vec::with_capacity(self.cells.len());
        for cell in &self.cells {
            cells.push(change(cell));
        }
        Matrix::from_cells(self.rows, self.columns, cells)
    }
}

impl<T: Clone> Matrix<T> {
    /// The matrix with rows and columns exchanged.
    pub fn transpose(&self) -> Self {
        let mut cells = Vec::with_capacity(self.cells.len());
        for j in 0..self.columns {
            cells.extend(self.cells.chunks_exact(self.columns).map(|row| row[j].clone()));
        }
        Self::from_cells(self.columns, self.rows, cells)
    }

    /// A copy of column `j`. Panics if there is no such column.
    pub fn column(&self, j: usize) -> Vec<T> {
        (0..self.rows).map(|i| self[(i, j)].clone()).collect()
    }

    pub(crate) fn diagonal(&self) -> Vec<T> {
        (0..self.rows.min(self.columns)).map(|i| self[(i, i)].clone()).collect()
    }

    pub(crate) fn slice_rows(&self, rows: Range<usize>) -> Self {
        let cells = &self.cells[rows.start * self.columns..rows.end * self.columns];
        Self::from_cells(rows.len(), self.columns, cells.to_vec())
    }

    /// The matrix without one row and one column.
    pub(crate) fn minor(&self, row: usize, column: usize) -> Self {
        Self::from_fn(self.rows - 1, self.columns - 1, |i, j| {
            self[(i + usize::from(i >= row), j + usize::from(j >= column))].clone()
        })
    }
}

impl<T: Num + Copy> Matrix<T> {
    /// The `n` × `n` identity.
    pub fn identity(n: usize) -> Self {
        Self::from_fn(n, n, |i, j| if i == j { T::one() } else { T::zero() })
    }

    pub(crate) fn trace(&self) -> T {
        sum(&self.diagonal())
    }

    pub(crate) fn scaled(&self, factor: T) -> Self {
        self.map(|&cell| cell * factor)
    }

    /// A − λI.
    pub(crate) fn shifted(&self, lambda: T) -> Self {
        Self::from_fn(self.rows, self.columns, |i, j| {
            if i == j { self[(i, j)] - lambda } else { self[(i, j)] }
        })
    }

    /// A·v.
    pub(crate) fn apply(&self, vector: &[T]) -> Vec<T> {
        self.each_row().map(|row| dot(row, vector)).collect()
    }

    /// A·Bᵀ, the dot product of every row with every row of `other`.
    pub(crate) fn products_with(&self, other: &Self) -> Self {
        Self::from_fn(self.rows, other.rows, |i, j| dot(self.row(i), other.row(j)))
    }

    /// A·Aᵀ, the dot product of every pair of rows. It is symmetric, so half is mirrored.
    pub(crate) fn row_products(&self) -> Self {
        let mut products = Self::identity(self.rows);
        for i in 0..self.rows {
            for j in i..self.rows {
                products[(i, j)] = dot(self.row(i), self.row(j));
                products[(j, i)] = products[(i, j)];
            }
        }
        products
    }

    /// Combines each cell with the value for its column.
    pub(crate) fn by_column(&self, values: &[T], combine: impl Fn(T, T) -> T) -> Self {
        assert!(values.len() >= self.columns, "each column needs a value");
        let mut combined = self.clone();
        for row in combined.cells.chunks_exact_mut(self.columns.max(1)) {
            for (cell, &value) in row.iter_mut().zip(values) {
                *cell = combine(*cell, value);
            }
        }
        combined
    }

    pub(crate) fn cell_by_cell(&self, other: &Self, combine: impl Fn(T, T) -> T) -> Self {
        assert_eq!(self.shape(), other.shape(), "the shapes must agree");
        let mut combined = self.clone();
        for (cell, &other) in combined.cells.iter_mut().zip(&other.cells) {
            *cell = combine(*cell, other);
        }
        combined
    }
}

impl<T, const ROWS: usize, const COLUMNS: usize> From<[[T; COLUMNS]; ROWS]> for Matrix<T> {
    fn from(rows: [[T; COLUMNS]; ROWS]) -> Self {
        Self::from_cells(ROWS, COLUMNS, rows.into_iter().flatten().collect())
    }
}

impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    fn index(&self, (i, j): (usize, usize)) -> &T {
        assert!(j < self.columns, "no such column");
        &self.cells[i * self.columns + j]
    }
}

impl<T> IndexMut<(usize, usize)> for Matrix<T> {
    fn index_mut(&mut self, (i, j): (usize, usize)) -> &mut T {
        assert!(j < self.columns, "no such column");
        &mut self.cells[i * self.columns + j]
    }
}

impl<T: Num + Copy> Add for &Matrix<T> {
    type Output = Matrix<T>;

    fn add(self, other: Self) -> Matrix<T> {
        self.cell_by_cell(other, T::add)
    }
}

impl<T: Num + Copy> Sub for &Matrix<T> {
    type Output = Matrix<T>;

    fn sub(self, other: Self) -> Matrix<T> {
        self.cell_by_cell(other, T::sub)
    }
}

impl<T: Num + Copy> Mul for &Matrix<T> {
    type Output = Matrix<T>;

    fn mul(self, other: Self) -> Matrix<T> {
        assert_eq!(self.columns, other.rows, "the inner sizes must agree");
        self.products_with(&other.transpose())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_match_hand_calculation() {
        let a = Matrix::from([[1, 2, 3], [4, 5, 6]]);
        assert_eq!(&a * &a.transpose(), Matrix::from([[14, 32], [32, 77]]));
        assert_eq!(a.row_products(), Matrix::from([[14, 32], [32, 77]]));
        assert_eq!(a.apply(&[1, 0, -1]), [-2, -2]);
        assert_eq!(a.minor(0, 1), Matrix::from([[4, 6]]));
    }

    #[test]
    fn ragged_rows_make_no_matrix() {
        assert_eq!(Matrix::from_rows([vec![1, 2], vec![3]]), None);
        assert_eq!(Matrix::from_rows([[1], [3]]), Some(Matrix::from([[1], [3]])));
    }
}
