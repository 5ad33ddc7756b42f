//! The students' own arithmetic, so that a fault in the library's cannot cancel out.

/// Rows of numbers. A list is one row.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid(pub Vec<Vec<f64>>);

impl std::ops::Deref for Grid {
    type Target = [Vec<f64>];
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

pub fn grid(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> f64) -> Grid {
    Grid((0..rows).map(|i| (0..columns).map(|j| cell(i, j)).collect()).collect())
}

pub fn list(cells: impl IntoIterator<Item = f64>) -> Grid {
    Grid(vec![cells.into_iter().collect()])
}

impl Grid {
    pub fn width(&self) -> usize {
        self[0].len()
    }

    pub fn cells(&self) -> impl Iterator<Item = f64> {
        self.iter().flatten().copied()
    }

    /// Its largest cell, whatever the sign.
    pub fn size(&self) -> f64 {
        self.cells().map(f64::abs).fold(0.0, f64::max)
    }

    pub fn length(&self) -> f64 {
        self.cells().fold(0.0, f64::hypot)
    }

    pub fn map(&self, mut cell: impl FnMut(f64, usize, usize) -> f64) -> Self {
        grid(self.len(), self.width(), |i, j| cell(self[i][j], i, j))
    }

    pub fn each(&self, cell: impl Fn(f64) -> f64) -> Self {
        self.map(|x, _, _| cell(x))
    }

    pub fn over(&self, divisor: f64) -> Self {
        self.each(|x| x / divisor)
    }

    pub fn transposed(&self) -> Self {
        grid(self.width(), self.len(), |i, j| self[j][i])
    }

    pub fn times(&self, other: &Self) -> Self {
        let cell = |i: usize, j: usize| (0..other.len()).map(|k| self[i][k] * other[k][j]).sum();
        grid(self.len(), other.width(), cell)
    }

    pub fn scatter(&self) -> Self {
        self.transposed().times(self)
    }

    pub fn means(&self) -> Self {
        list(vec![1.0; self.len()]).times(self).over(self.len() as f64)
    }

    pub fn minus_row(&self, row: &Self) -> Self {
        self.map(|x, _, j| x - row[0][j])
    }

    pub fn shifted(&self, by: f64) -> Self {
        self.map(|x, i, j| if i == j { x - by } else { x })
    }

    /// The determinant left when a row and a column are struck out.
    pub fn minor(&self, row: usize, column: usize) -> f64 {
        let cell =
            |i: usize, j: usize| self[i + usize::from(i >= row)][j + usize::from(j >= column)];
        grid(self.len() - 1, self.len() - 1, cell).determinant()
    }

    /// Of a singular matrix, these solve the equations in every row but this one.
    pub fn cofactors(&self, row: usize) -> Self {
        grid(1, self.len(), |_, j| (-1_f64).powi((row + j) as i32) * self.minor(row, j))
    }

    pub fn determinant(&self) -> f64 {
        if self.len() == 1 {
            return self[0][0];
        }
        self.cofactors(0).cells().zip(&self[0]).map(|(cofactor, x)| cofactor * x).sum()
    }

    /// Eigenvalues, largest first, each with its unit vector, by plane rotations.
    pub fn eigenpairs(&self) -> Vec<(f64, Self)> {
        const SWEEPS: usize = 7;
        let p = self.len();
        let (mut a, mut axes) = (self.0.clone(), self.map(|_, i, j| f64::from(i == j)).0);
        let planes = (0..p).flat_map(|j| (0..j).map(move |i| (i, j)));
        for (i, j) in planes.cycle().take(SWEEPS * p * (p - 1) / 2) {
            let (sin, cos) = ((2.0 * a[i][j]).atan2(a[i][i] - a[j][j]) / 2.0).sin_cos();
            let turn = |x: f64, y: f64| (cos * x + sin * y, cos * y - sin * x);
            for row in a.iter_mut().chain(&mut axes) {
                (row[i], row[j]) = turn(row[i], row[j]);
            }
            (0..p).for_each(|k| (a[i][k], a[j][k]) = turn(a[i][k], a[j][k]));
        }
        let mut pairs: Vec<_> = (0..p).map(|k| (a[k][k], grid(1, p, |_, i| axes[i][k]))).collect();
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs
    }
}
