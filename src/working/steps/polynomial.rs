//! Eigenvalues as the roots of the characteristic polynomial.

use super::code;
use crate::document::math::{brackets, grid, root, side_by_side, sum, symbol, tuple, word};
use crate::document::{Block, Math, Number, Step, blocks, text};
use crate::linalg::exact::Surd;
use crate::linalg::polynomial::{self, determinant};
use crate::linalg::vector::largest;
use crate::linalg::{Fraction, Matrix, Quadratic};
use crate::working::notation::{fraction, surd, surd_joined};
use crate::working::spectrum::Spectrum;

pub fn lambda() -> Math {
    symbol("λ")
}

/// det(C − λI), and the same with the entries written in.
fn determinant_of_shifted(spectrum: &Spectrum) -> Math {
    let entry = |i, j| if i == j { spectrum.entry(i, j) - lambda() } else { spectrum.entry(i, j) };
    let formula = word("det") * brackets(spectrum.symbol() - lambda() * symbol("I"));
    formula.equals(word("det") * grid(spectrum.size(), spectrum.size(), entry))
}

/// What an eigenvector is, and why its eigenvalue makes a determinant zero.
pub fn why(spectrum: &Spectrum) -> Vec<Block> {
    let c = spectrum.letter;
    let aim = if spectrum.is_covariance() {
        text!(
            "Which direction holds the most variance? As `lesson why` shows, it is one that C \
             stretches without turning it."
        )
    } else {
        text!("Multiplying by {} turns most vectors. Which does it only stretch?", c)
    };
    let naming = text!(
        "{} Such a vector u is an **eigenvector**, and the stretch λ (lambda) is its \
         **eigenvalue**. With I for the matrix that has 1 on its diagonal and 0 elsewhere:",
        aim
    );
    let shifted = brackets(spectrum.symbol() - lambda() * symbol("I"));
    let definition = (spectrum.symbol() * symbol("u"))
        .equals(lambda() * symbol("u"))
        .gives((shifted * symbol("u")).equals(0));
    let condition = match spectrum.size() {
        2 => text!(
            "That is two equations for the entries of u. They have a solution other than {} only \
             if one is a multiple of the other. That happens when the product of the diagonal \
             minus the product of the other two entries, the **determinant** (det), is 0.",
            tuple([0, 0])
        ),
        _ => text!(
            "These equations for the entries of u have a solution other than all zeros only if one \
             of them follows from the others. That is when the **determinant** of {} − λI, written \
             det, is 0.",
            c
        ),
    };
    blocks![naming, definition, condition]
}

pub fn quadratic(spectrum: &Spectrum, quadratic: &Quadratic) -> Step {
    Step::new("Eigenvalues from the quadratic", equation(spectrum, quadratic))
        .then(solution(spectrum, quadratic))
}

/// From the definition of an eigenvector to the characteristic equation of a 2×2.
pub fn equation(spectrum: &Spectrum, quadratic: &Quadratic) -> Vec<Block> {
    let (t, d) = coefficients(spectrum, quadratic);
    let pattern = text!(
        "Setting this to 0 gives the **characteristic equation**. It always has the same form, \
         where t is the **trace** of {}, the sum of its diagonal, and d is its determinant:",
        spectrum.letter
    );
    let general = (lambda().squared() - symbol("t") * lambda() + symbol("d")).equals(0);
    let named = side_by_side([general, symbol("t").equals(t), symbol("d").equals(d)]);
    let mut working =
        [why(spectrum), expansion(spectrum, quadratic), blocks![pattern, named]].concat();
    working.extend(code::coefficients(spectrum, quadratic));
    working
}

pub fn solution(spectrum: &Spectrum, quadratic: &Quadratic) -> Vec<Block> {
    let how = text!(
        "The eigenvalues are the two roots of this equation, so use the quadratic formula. The \
         number under its root sign is the **discriminant** D, and λ₁ is the larger root."
    );
    let mut working = [blocks![how], roots(spectrum, quadratic)].concat();
    working.extend(code::roots(spectrum, quadratic));
    working
}

fn coefficients(spectrum: &Spectrum, quadratic: &Quadratic) -> (Math, Math) {
    let m = spectrum.matrix;
    let trace = spectrum.either(Matrix::trace, Number::beside(quadratic.trace, m[(0, 0)]));
    (
        trace,
        spectrum.either(determinant, Number::beside(quadratic.determinant, m[(0, 0)] * m[(1, 1)])),
    )
}

pub fn expansion(spectrum: &Spectrum, quadratic: &Quadratic) -> Vec<Block> {
    let [a, b, d] = [(0, 0), (0, 1), (1, 1)].map(|(i, j)| move || spectrum.entry(i, j));
    let m = spectrum.matrix;
    let diagonal = spectrum.either(|m| m[(0, 0)] * m[(1, 1)], m[(0, 0)] * m[(1, 1)]);
    let across = spectrum.either(
        |m| m[(0, 1)] * m[(0, 1)],
        Number::beside(m[(0, 1)].powi(2), 1e-14 * m[(0, 0)] * m[(1, 1)]),
    );
    let (trace, determinant) = coefficients(spectrum, quadratic);
    let expanded = determinant_of_shifted(spectrum)
        .equals((a() - lambda()) * (d() - lambda()) - b().squared())
        .equals(lambda().squared() - (a() + d()) * lambda() + brackets(diagonal - across))
        .equals(lambda().squared() + minus(trace) * lambda() + determinant);
    blocks![expanded]
}

/// The opposite number, with no double minus.
pub fn minus(value: Math) -> Math {
    value.without_minus().unwrap_or_else(|positive| -positive)
}

fn exact_discriminant(m: &Matrix<Fraction>) -> Fraction {
    m.trace() * m.trace() - Fraction::whole(4) * determinant(m)
}

fn decimal_discriminant(spectrum: &Spectrum, quadratic: &Quadratic) -> f64 {
    if spectrum.eigen.tied_with(0).len() > 1 { 0.0 } else { quadratic.discriminant }
}

pub fn discriminant(spectrum: &Spectrum, quadratic: &Quadratic) -> Math {
    let (t, d) = coefficients(spectrum, quadratic);
    let square = spectrum.either(|m| m.trace() * m.trace(), quadratic.trace.powi(2));
    let scale = spectrum.matrix[(0, 0)] * spectrum.matrix[(1, 1)];
    let quadruple = spectrum.either(
        |m| Fraction::whole(4) * determinant(m),
        Number::beside(4.0 * quadratic.determinant, 4.0 * scale),
    );
    symbol("D")
        .equals(symbol("t").squared() - Math::from(4) * symbol("d"))
        .equals(t.squared() - Math::from(4).dot(d))
        .equals(square - quadruple)
        .equals(spectrum.either(exact_discriminant, decimal_discriminant(spectrum, quadratic)))
}

pub fn roots(spectrum: &Spectrum, quadratic: &Quadratic) -> Vec<Block> {
    let ((t, _), decimal) =
        (coefficients(spectrum, quadratic), decimal_discriminant(spectrum, quadratic));
    let formula = lambda()
        .equals(symbol("t").plus_minus(root(symbol("D"))) / 2)
        .equals(t.clone().plus_minus(root(spectrum.either(exact_discriminant, decimal))) / 2);
    let exact_root = spectrum.exact.as_ref().and_then(|m| Surd::root(exact_discriminant(m)));
    let solved = match (spectrum.surds[0], exact_root) {
        (Some(larger), _) if larger.multiple != 0 && larger.whole != 0 => {
            surd_joined(larger, Math::plus_minus)
        }
        (Some(_), Some(exact_root)) => t.plus_minus(surd(exact_root)) / 2,
        _ => t.plus_minus(decimal.sqrt()) / 2,
    };
    let mut working = blocks![discriminant(spectrum, quadratic), formula.equals(solved)];
    working.extend(spectrum.why_not_exact());
    working.push(eigenvalues(spectrum));
    working
}

pub fn eigenvalues(spectrum: &Spectrum) -> Block {
    side_by_side((0..spectrum.size()).map(|k| spectrum.stated_eigenvalue(k))).into()
}

/// The factor of a polynomial in λ that has this root.
pub fn factor(root: Math) -> Math {
    if root == Math::from(0) { lambda() } else { brackets(lambda() + minus(root)) }
}

/// (λ − λ₁)(λ − λ₂)… = 0, if every root is a fraction.
pub fn factors(spectrum: &Spectrum) -> Option<Block> {
    let factor = |k: usize| Some(factor(fraction(spectrum.rational_eigenvalue(k)?)));
    let factors = (0..spectrum.size()).map(factor).collect::<Option<Vec<_>>>()?;
    Some(factors.into_iter().reduce(|product, factor| product * factor)?.equals(0).into())
}

/// Coefficient `k` of the characteristic polynomial, counted from the highest power.
fn coefficient(spectrum: &Spectrum, k: usize) -> Math {
    // Built from the roots, the coefficients keep their digits when the matrix is nearly singular.
    let values = &spectrum.eigen.values;
    let decimal = polynomial::with_roots(values)[k];
    let size = polynomial::with_roots(&values.iter().map(|value| -value.abs()).collect::<Vec<_>>());
    spectrum.either(|m| polynomial::characteristic(m)[k], Number::beside(decimal, size[k]))
}

/// Whether products of as many entries as the matrix has rows can be held.
fn can_multiply_out(spectrum: &Spectrum) -> bool {
    let power = |x: f64| (2.0 * x).powi(spectrum.size() as i32);
    spectrum.matrix.cells().iter().all(|&x| x == 0.0 || power(x).is_normal())
}

pub fn trace(spectrum: &Spectrum) -> Math {
    let diagonal = sum(spectrum.shown().each(|i| spectrum.entry(i, i)));
    let total = Number::beside(spectrum.matrix.trace(), largest(&spectrum.matrix.diagonal()));
    symbol("t").equals(diagonal).equals(spectrum.either(Matrix::trace, total))
}

/// The determinant that a 3×3 leaves without one row and column: as products, and as a number.
fn minor(spectrum: &Spectrum, row: usize, column: usize) -> (Math, Math) {
    let entry = |i: usize, j: usize| {
        spectrum.entry(i + usize::from(i >= row), j + usize::from(j >= column))
    };
    let part = spectrum.matrix.minor(row, column);
    let terms = [part[(0, 0)] * part[(1, 1)], part[(0, 1)] * part[(1, 0)]];
    let decimal = Number::beside(determinant(&part), largest(&terms));
    (
        brackets(entry(0, 0).dot(entry(1, 1)) - entry(0, 1).dot(entry(1, 0))),
        spectrum.either(|m| determinant(&m.minor(row, column)), decimal),
    )
}

/// By expansion up to a 3×3, and beyond that from the eigenvalues.
pub fn determinant_of(spectrum: &Spectrum) -> Option<Math> {
    let (size, entry) = (spectrum.size(), |i, j| spectrum.entry(i, j));
    let alternating = |term: &dyn Fn(usize) -> Math| term(0) - term(1) + term(2);
    let worked = match size {
        _ if !can_multiply_out(spectrum) => return None,
        2 => entry(0, 0).dot(entry(1, 1)) - entry(0, 1).squared(),
        3 => alternating(&|j| entry(0, j).dot(minor(spectrum, 0, j).0)),
        _ => word("product of the eigenvalues"),
    };
    let mut equation = symbol("d").equals(worked);
    if size == 3 {
        equation = equation.equals(alternating(&|j| entry(0, j).dot(minor(spectrum, 0, j).1)));
    }
    let last = coefficient(spectrum, size);
    Some(equation.equals(if size % 2 == 1 { minus(last) } else { last }))
}

/// The characteristic polynomial of a matrix that is too large to expand.
pub fn from_roots(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let why = text!(
        "The characteristic polynomial is the product of a factor λ − λ₁, λ − λ₂ and so on for \
         each eigenvalue. Multiplied out, its coefficients from the highest power down are:"
    );
    let coefficients = tuple((0..=spectrum.size()).map(|k| coefficient(spectrum, k)));
    can_multiply_out(spectrum).then(|| blocks![why, coefficients])
}

/// Gives `None` where the coefficients would overflow or vanish.
pub fn cubic_expansion(spectrum: &Spectrum) -> Option<Vec<Block>> {
    let (d, coefficient) = (determinant_of(spectrum)?, |k| coefficient(spectrum, k));
    let (products, minors): (Vec<_>, Vec<_>) = (0..3).map(|k| minor(spectrum, k, k)).unzip();
    let general =
        lambda().power(3) - symbol("t") * lambda().squared() + symbol("q") * lambda() - symbol("d");
    let particular = lambda().power(3)
        + coefficient(1) * lambda().squared()
        + coefficient(2) * lambda()
        + coefficient(3);
    Some(blocks![
        determinant_of_shifted(spectrum).equals(0),
        text!(
            "Multiplied out, this is a cubic in λ, and three numbers from {} give its \
             coefficients. The **trace** t is the sum of the diagonal:",
            spectrum.letter
        ),
        trace(spectrum),
        text!(
            "Crossing out one row and one column leaves a 2×2. Its determinant, the product of its \
             diagonal minus the product of its other two entries, is a **minor**. Cross out the \
             row and column of each diagonal entry in turn, and q is the sum of those minors:"
        ),
        symbol("q").equals(sum(products)).equals(sum(minors)).equals(coefficient(2)),
        text!(
            "For the determinant d of {}, multiply each entry of the first row by the minor that \
             is left when its row and column are crossed out. Then add, with the signs +, −, +:",
            spectrum.letter
        ),
        d,
        text!(
            "With every sign changed, so that it starts with +λ³, the cubic is this \
             **characteristic equation**. Its roots are the eigenvalues."
        ),
        general.equals(particular).equals(0),
    ])
}
