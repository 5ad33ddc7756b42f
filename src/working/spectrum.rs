//! A symmetric matrix and its eigenpairs, ready to be shown in decimals or exactly.

use num_traits::FromPrimitive;

use super::typeset::{Shown, fraction, indexed, surd, unit_vector, weight, whole, with_decimal};
use super::{Arithmetic, WorkingStyle};
use crate::document::math::{root, symbol, tuple};
use crate::document::{Block, Math, Number, Tone, Words, text};
use crate::linalg::exact::{self, Surd};
use crate::linalg::vector::dot;
use crate::linalg::{Eigen, Fraction, Jacobi, Matrix, Quadratic};
use crate::lists::CollectVec;

pub struct Spectrum<'a> {
    /// What the matrix is called in formulas.
    pub letter: &'static str,
    pub matrix: &'a Matrix<f64>,
    pub solver: &'a Jacobi<f64>,
    /// The eigenpairs, with zero for eigenvalues that are round-off.
    pub eigen: Eigen<f64>,
    pub exact: Option<Matrix<Fraction>>,
    pub style: WorkingStyle,
    /// Each eigenvalue exactly, where it has a tidy form.
    pub surds: Vec<Option<Surd>>,
    /// The variables that its rows and columns stand for, if they are known.
    names: &'a [String],
    entries: Entries,
}

/// An eigenvector in whole numbers and roots.
pub struct ExactDirection {
    pub entries: Vec<Surd>,
    /// The square of its length.
    pub squares: Surd,
}

#[derive(Clone, Copy, PartialEq)]
enum Entries {
    Given,
    Computed,
}

impl<'a> Spectrum<'a> {
    pub fn computed(
        letter: &'static str,
        matrix: &'a Matrix<f64>,
        solver: &'a Jacobi<f64>,
        exact: Option<Matrix<Fraction>>,
        style: WorkingStyle,
    ) -> Self {
        let eigen = solver.eigen.without_noise(matrix);
        let small = exact.as_ref().filter(|exact| exact.rows() <= 3);
        let surds = small.map_or_else(
            || vec![None; matrix.rows()],
            |exact| exact::eigenvalues(exact, &eigen.values),
        );
        let entries = Entries::Computed;
        Self { letter, matrix, solver, eigen, exact, style, surds, names: &[], entries }
    }

    pub fn given(
        letter: &'static str,
        matrix: &'a Matrix<f64>,
        solver: &'a Jacobi<f64>,
        style: WorkingStyle,
    ) -> Self {
        let wanted = style.arithmetic == Arithmetic::Exact && matrix.rows() <= 3;
        let cells = wanted.then(|| {
            matrix.cells().iter().map(|&cell| Fraction::from_f64(cell)).collect::<Option<_>>()
        });
        let exact =
            cells.flatten().map(|cells| Matrix::from_cells(matrix.rows(), matrix.rows(), cells));
        Self { entries: Entries::Given, ..Self::computed(letter, matrix, solver, exact, style) }
    }

    pub fn naming(self, names: &'a [String]) -> Self {
        Self { names, ..self }
    }

    pub fn name(&self, variable: usize) -> Words {
        self.names.get(variable).cloned().unwrap_or_else(|| format!("x{}", variable + 1)).into()
    }

    /// Whether the matrix is a covariance: it is called C, and nothing shows that it cannot be.
    pub fn is_covariance(&self) -> bool {
        self.letter == "C" && self.has_shares()
    }

    /// Whether the eigenvalues could be variances, so that shares of their sum mean something.
    pub fn has_shares(&self) -> bool {
        self.eigen.values[0] > 0.0 && self.eigen.values.iter().all(|&value| value >= 0.0)
    }

    pub fn size(&self) -> usize {
        self.matrix.rows()
    }

    /// The solution by hand, of a 2×2 whose products are in range.
    pub fn quadratic(&self) -> Option<Quadratic> {
        (self.size() == 2).then(|| Quadratic::solve(self.matrix))?
    }

    pub fn symbol(&self) -> Math {
        symbol(self.letter)
    }

    pub fn shown(&self) -> Shown {
        Shown::columns(self.size(), self.style.detail)
    }

    /// Says so if exact eigenvalues were asked for and cannot be had.
    pub fn why_not_exact(&self) -> Option<Block> {
        let owes_a_reason = self.exact.is_some()
            || (self.entries == Entries::Given && self.style.arithmetic == Arithmetic::Exact);
        let reason = match self.size() {
            _ if !owes_a_reason || self.size() == 1 || !self.surds.contains(&None) => return None,
            2 | 3 => text!(
                "These eigenvalues have no tidy exact form, so the working goes on in decimals."
            ),
            _ => text!(
                "A matrix larger than 3×3 is too large for exact eigenvalues, so the working goes \
                 on in decimals."
            ),
        };
        Some(Block::Verdict(Tone::Note, reason))
    }

    pub fn decimal_entry(&self, i: usize, j: usize) -> Math {
        match self.entries {
            Entries::Given => Number::given(self.matrix[(i, j)]).into(),
            Entries::Computed => entry_beside_diagonal(self.matrix, i, j),
        }
    }

    pub fn entry(&self, i: usize, j: usize) -> Math {
        self.exact
            .as_ref()
            .map_or_else(|| self.decimal_entry(i, j), |exact| fraction(exact[(i, j)]))
    }

    pub fn grid(&self) -> Math {
        self.shown().grid(&self.shown(), |i, j| self.entry(i, j))
    }

    /// C = …
    pub fn stated(&self) -> Math {
        self.symbol().equals(self.grid())
    }

    pub fn decimal_grid(&self) -> Math {
        self.shown().grid(&self.shown(), |i, j| self.decimal_entry(i, j))
    }

    /// A quantity worked out from the matrix: exactly if the matrix is exact, else as `decimal`.
    pub fn either(
        &self,
        exactly: impl Fn(&Matrix<Fraction>) -> Fraction,
        decimal: impl Into<Math>,
    ) -> Math {
        let exact = self.exact.as_ref().map(exactly).filter(|value| value.is_tidy());
        exact.map_or_else(|| decimal.into(), fraction)
    }

    /// (λ₁, λ₂, …) in decimals, with the middle of a long list left out.
    pub fn listed_eigenvalues(&self) -> Math {
        tuple(Shown::list(self.size(), self.style.detail).each(|k| self.eigen.values[k].into()))
    }

    pub fn rational_eigenvalue(&self, k: usize) -> Option<Fraction> {
        self.surds[k]?.rational()
    }

    /// λ₁ = …, exactly if possible, with the decimal beside it.
    pub fn stated_eigenvalue(&self, k: usize) -> Math {
        with_decimal(indexed("λ", k), self.surds[k].map(surd), self.eigen.values[k])
    }

    /// The eigenvector in whole numbers, if it has such a form.
    pub fn whole_direction(&self, k: usize) -> Option<Vec<i128>> {
        exact::direction(self.exact.as_ref()?, self.rational_eigenvalue(k)?)
    }

    /// The eigenvector in whole numbers and roots, if it has such a form.
    pub fn exact_direction(&self, k: usize) -> Option<ExactDirection> {
        let value = self.surds[k]?;
        if value.multiple != 0 {
            let (entries, squares) = exact::surd_direction(self.exact.as_ref()?, value)?;
            return Some(ExactDirection { entries, squares });
        }
        let direction = self.whole_direction(k)?;
        let plain = |whole| Surd { whole, multiple: 0, radicand: 1, denominator: 1 };
        let squares = plain(dot(&direction, &direction));
        Some(ExactDirection { entries: direction.into_iter().map(plain).collect_vec(), squares })
    }

    /// u₁ = …, exactly if possible, with the decimals beside it.
    pub fn stated_vector(&self, k: usize) -> Math {
        let vector = self.eigen.vector(k);
        match self.exact_direction(k).map(|direction| direction.unit()) {
            Some(axis @ Math::Brackets(_)) => indexed("u", k).equals(axis),
            Some(exact) => indexed("u", k).equals(exact).nearly(unit_vector(vector)),
            None => indexed("u", k).equals(tuple(self.shown().each(|j| weight(vector[j])))),
        }
    }
}

impl ExactDirection {
    pub fn written(&self) -> Math {
        tuple(self.entries.iter().map(|&entry| surd(entry)))
    }

    pub fn length(&self) -> Math {
        let whole_root = self.squares.whole.isqrt();
        if self.squares.multiple == 0 && whole_root * whole_root == self.squares.whole {
            whole(whole_root)
        } else {
            root(surd(self.squares))
        }
    }

    /// As (1, 2)/√5.
    fn unit(&self) -> Math {
        if self.length() == whole(1) { self.written() } else { self.written().over(self.length()) }
    }
}

/// An entry of a symmetric matrix, as zero if it is round-off beside its two diagonal entries.
pub fn entry_beside_diagonal(matrix: &Matrix<f64>, i: usize, j: usize) -> Math {
    Number::beside(matrix[(i, j)], matrix[(i, i)].abs().sqrt() * matrix[(j, j)].abs().sqrt()).into()
}
