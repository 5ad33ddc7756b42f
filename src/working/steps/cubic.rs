//! The eigenvalues of a 3×3: one root of the cubic by trial, and the others from a quadratic.

use num_traits::Zero;

use super::polynomial::{self, lambda, minus};
use crate::document::math::{brackets, root, side_by_side, word};
use crate::document::{Block, Math, blocks};
use crate::linalg::Fraction;
use crate::linalg::polynomial::{characteristic, evaluate};
use crate::lists::CollectVec;
use crate::working::spectrum::Spectrum;
use crate::working::typeset::fraction;

/// More failed trials than this teach nothing, and only the one that works is shown.
const MOST_TRIALS: usize = 5;
/// Nobody tries divisors by hand beyond this.
const LARGEST_TRIAL: i128 = 100;

/// A characteristic cubic with a root that is a fraction.
pub struct Cubic {
    coefficients: Vec<Fraction>,
    /// The root that trial finds first.
    root: Fraction,
}

impl Cubic {
    pub fn of(spectrum: &Spectrum) -> Option<Self> {
        let coefficients = characteristic(spectrum.exact.as_ref().filter(|it| it.rows() == 3)?);
        let roots = (0..3).filter_map(|k| spectrum.rational_eigenvalue(k));
        let root = roots.min_by(|a, b| a.to_f64().abs().total_cmp(&b.to_f64().abs()))?;
        let is_tidy = coefficients.iter().all(|coefficient| coefficient.is_tidy());
        (is_tidy && !spectrum.surds.contains(&None)).then_some(Self { coefficients, root })
    }

    /// The values that are tried in the cubic, ending with the root.
    pub fn first_root(&self) -> Vec<Block> {
        let trials = self.trials().unwrap_or_else(|| vec![self.root]);
        trials.into_iter().map(|x| self.trial(x).into()).collect_vec()
    }

    pub fn has_root_at_zero(&self) -> bool {
        self.root.is_zero()
    }

    /// The divisors of the constant term as far as the root, if they are whole and few.
    pub fn trials(&self) -> Option<Vec<Fraction>> {
        let whole = |x: &Fraction| x.parts().filter(|parts| parts.1 == 1).map(|parts| parts.0);
        let coefficients = self.coefficients.iter().map(whole).collect::<Option<Vec<_>>>()?;
        let root = whole(&self.root).filter(|root| (1..=LARGEST_TRIAL).contains(&root.abs()))?;
        let divisors = (1..=root.abs()).filter(|divisor| coefficients[3] % divisor == 0);
        let trials = divisors.map(|x| Fraction::whole(x * root.signum())).collect_vec();
        (trials.len() <= MOST_TRIALS).then_some(trials)
    }

    fn trial(&self, x: Fraction) -> Math {
        let term = |k: usize, power: Math| {
            let coefficient = fraction(self.coefficients[k]);
            coefficient.without_minus().map_or_else(
                |positive| positive.dot(power.clone()),
                |positive| -positive.dot(power.clone()),
            )
        };
        let substituted = fraction(x).power(3)
            + term(1, fraction(x).squared())
            + term(2, fraction(x))
            + fraction(self.coefficients[3]);
        let value = fraction(evaluate(&self.coefficients, x));
        lambda().equals(fraction(x)).gives(substituted.equals(value))
    }

    /// The sum and the product of the other two roots.
    fn other_two(&self) -> (Fraction, Fraction) {
        let total = Fraction::zero() - self.coefficients[1] - self.root;
        (total, self.coefficients[2] - self.root * total)
    }

    pub fn sum_and_product(&self) -> Math {
        let (total, product) = self.other_two();
        let mut multiplied = word("product");
        if !self.root.is_zero() {
            multiplied =
                multiplied.equals(minus(fraction(self.coefficients[3])).over(fraction(self.root)));
        }
        let added = word("sum").equals(fraction(total + self.root) - fraction(self.root));
        side_by_side([added.equals(fraction(total)), multiplied.equals(fraction(product))])
    }

    /// The cubic split in two, and its quadratic factor solved.
    pub fn other_roots(&self) -> Vec<Block> {
        let ((total, product), four) = (self.other_two(), Fraction::whole(4));
        let quadratic = lambda().squared() + minus(fraction(total)) * lambda() + fraction(product);
        let factored = (polynomial::factor(fraction(self.root)) * brackets(quadratic)).equals(0);
        let discriminant = fraction(total).squared() - fraction(four).dot(fraction(product));
        let solved = lambda()
            .equals(fraction(total).plus_minus(root(discriminant)) / 2)
            .equals(fraction(total).plus_minus(root(fraction(total * total - four * product))) / 2);
        blocks![factored, solved]
    }
}
