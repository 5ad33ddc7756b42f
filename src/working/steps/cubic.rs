//! The eigenvalues of a 3×3: one root of the cubic by trial, and the others from a quadratic.

use num_traits::Zero;

use super::polynomial::{self, lambda, minus};
use super::{code, coefficients};
use crate::document::math::{brackets, root, side_by_side, word};
use crate::document::{Block, Math, Step, blocks, text};
use crate::linalg::Fraction;
use crate::linalg::polynomial::{characteristic, evaluate};
use crate::working::spectrum::Spectrum;
use crate::working::typeset::fraction;

/// More failed trials than this teach nothing, and only the one that works is shown.
const MOST_TRIALS: usize = 5;
/// Nobody tries divisors by hand beyond this.
const LARGEST_TRIAL: i128 = 100;

/// Gives `None` where the coefficients would overflow or vanish.
pub fn step(spectrum: &Spectrum) -> Option<Step> {
    let step = equation(spectrum)?.then(spectrum.why_not_exact());
    let Some(cubic) = Cubic::of(spectrum) else {
        let rotating = text!(
            "The formula for the roots of a cubic is too awkward to use by hand, so they are found \
             by rotations in the steps that follow. They are:"
        );
        return Some(step.then(blocks![rotating, polynomial::eigenvalues(spectrum)]));
    };
    Some(step.then(cubic.first_root()).then(cubic.other_roots(spectrum)))
}

/// From the definition of an eigenvector to the cubic.
pub fn equation(spectrum: &Spectrum) -> Option<Step> {
    let step = Step::new("The characteristic polynomial", polynomial::why(spectrum));
    Some(step.then(coefficients::cubic_expansion(spectrum)?).then(code::cubic(spectrum)))
}

/// A characteristic cubic with a root that is a fraction.
pub struct Cubic {
    coefficients: Vec<Fraction>,
    /// The root that trial finds first.
    root: Fraction,
}

impl Cubic {
    pub fn of(spectrum: &Spectrum) -> Option<Self> {
        let coefficients = characteristic(spectrum.exact.as_ref()?);
        let roots = (0..3).filter_map(|k| spectrum.rational_eigenvalue(k));
        let root = roots.min_by(|a, b| a.to_f64().abs().total_cmp(&b.to_f64().abs()))?;
        let is_tidy = coefficients.iter().all(|coefficient| coefficient.is_tidy());
        (is_tidy && !spectrum.surds.contains(&None)).then_some(Self { coefficients, root })
    }

    pub fn first_root(&self) -> Vec<Block> {
        let Some(trials) = self.trials() else {
            let lead = if self.root.is_zero() {
                text!("The constant term is 0, so λ = 0 is a root:")
            } else {
                text!("Trying values in the cubic finds one root:")
            };
            return blocks![lead, self.trial(self.root)];
        };
        let lead = text!(
            "A cubic is easy once one root is known. The coefficients are whole numbers, so a \
             whole root must divide the constant term. Try its factors, smallest first, and hope \
             that the cubic comes to 0:"
        );
        blocks![lead].into_iter().chain(trials.into_iter().map(|x| self.trial(x).into())).collect()
    }

    /// The divisors of the constant term as far as the root, if they are whole and few.
    fn trials(&self) -> Option<Vec<Fraction>> {
        let whole = |x: &Fraction| x.parts().filter(|parts| parts.1 == 1).map(|parts| parts.0);
        let coefficients = self.coefficients.iter().map(whole).collect::<Option<Vec<_>>>()?;
        let root = whole(&self.root).filter(|root| (1..=LARGEST_TRIAL).contains(&root.abs()))?;
        let divisors = (1..=root.abs()).filter(|divisor| coefficients[3] % divisor == 0);
        let trials: Vec<_> = divisors.map(|x| Fraction::whole(x * root.signum())).collect();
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

    pub fn other_roots(&self, spectrum: &Spectrum) -> Vec<Block> {
        let (trace, pairs) = (Fraction::zero() - self.coefficients[1], self.coefficients[2]);
        let total = trace - self.root;
        let product = pairs - self.root * total;
        let (known, four) = (|| fraction(self.root), Fraction::whole(4));
        let (rule, multiplied) = if self.root.is_zero() {
            ("one of them is 0, which leaves q as the product of the other two", word("product"))
        } else {
            let d = minus(fraction(self.coefficients[3]));
            ("they multiply to d", word("product").equals(d.over(known())))
        };
        let relations = side_by_side([
            word("sum").equals(fraction(trace) - known()).equals(fraction(total)),
            multiplied.equals(fraction(product)),
        ]);
        let quadratic = lambda().squared() + minus(fraction(total)) * lambda() + fraction(product);
        let factored = (polynomial::factor(known()) * brackets(quadratic)).equals(0);
        let discriminant = fraction(total).squared() - fraction(four).dot(fraction(product));
        let solved = lambda()
            .equals(fraction(total).plus_minus(root(discriminant)) / 2)
            .equals(fraction(total).plus_minus(root(fraction(total * total - four * product))) / 2);
        blocks![
            text!(
                "The cubic is also (λ − λ₁)(λ − λ₂)(λ − λ₃). Multiply that out, and you see that \
                 the roots add up to t, and {}. So for the other two:",
                rule
            ),
            relations,
            text!(
                "Two numbers with a known sum and product are the roots of {}. So the cubic \
                 splits, and the quadratic formula does the rest:",
                lambda().squared() - word("sum").dot(lambda()) + word("product")
            ),
            factored,
            solved,
            text!("The eigenvalues are numbered from the largest:"),
            polynomial::eigenvalues(spectrum),
        ]
    }
}
