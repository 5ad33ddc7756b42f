//! From the matrix to its eigenvalues.

use super::tools::*;
use crate::audit::tolerance::ROUND_OFF;
use crate::linalg::polynomial;
use crate::lists::StableSort;

mistakes! {
    DETERMINANT_PLUS = Common, "determinant-plus", "a plus in the determinant",
        "the two products were added. A 2×2 determinant is $C₁₁C₂₂ − C₁₂²$.";
    PRODUCT_NOT_SQUARED = Rare, "product-not-squared", "the covariance was not squared",
        "the entry off the diagonal was subtracted once. It stands in the matrix twice, so the \
         determinant is $C₁₁C₂₂ − C₁₂²$.";
    DISCRIMINANT_PLUS = Rare, "discriminant-plus", "a plus in the discriminant",
        "four times the determinant was added. The discriminant is $t² − 4d$.";
    SIGN_OF_B = Common, "sign-of-b", "the sign of the trace",
        "the polynomial is $λ² − tλ + d$, and its roots are ($t ± √D)/2$. The trace $t$ has the wrong \
         sign in one of the two.";
    NEVER_HALVED = Common, "never-halved", "the roots were never halved",
        "the roots are ($t ± √D)/2$, and the division by 2 was left out.";
    ROOT_NOT_HALVED = Common, "root-not-halved", "the square root was not halved",
        "in ($t ± √D)/2$ the 2 divides the whole top line, and here it missed the root.";
    pub ROOTS_FOR_EIGENVALUES = Rare, "singular-values", "square roots in place of eigenvalues",
        "standard deviations or singular values were taken for eigenvalues. R's `prcomp` and every \
         SVD print such roots; the eigenvalues come from their squares.";
    DIAGONAL_READ_OFF = Glaring, "off-diagonal-dropped", "the diagonal in place of the eigenvalues",
        "the diagonal entries are the eigenvalues only if every other entry is zero. They add up to \
         the same trace, but leave out the covariances.";
    pub ASCENDING = Common, "not-descending", "not largest first",
        "the numbers are right, but the question asks for the largest first. NumPy's `eigh` and \
         MATLAB's `eig` list the smallest first.";
}

pub fn determinant(context: &Context) -> Vec<Rule> {
    let p = context.variables;
    rules! {
        define([Solved], |[c]| number(determinant_of(c)?)).summing(p * (p - 1));
        wrong_determinants(|_, d| number(d));
        check("$t² − 4d$ equals ($C₁₁ − C₂₂$)² + $4C₁₂²$.", [Determinant, Solved],
            |[d, c]| sides(c.trace().powi(2) - 4.0 * entry(d, 0)?, discriminant_of(c)?));
    }
}

pub fn determinant_of(matrix: &Value) -> Option<f64> {
    if square(matrix)?.rows() <= LARGEST_BY_HAND {
        return Some(polynomial::determinant(matrix));
    }
    Some(eigen(matrix)?.values.iter().product())
}

fn discriminant_of(matrix: &Value) -> Option<f64> {
    cells(matrix).map(|[a, b, c, d]| (a - d).powi(2) + 4.0 * b * c)
}

/// Each wrong 2×2 determinant, made into a step's value together with the trace.
fn wrong_determinants(value: fn(f64, f64) -> Option<Value>) -> Vec<Rule> {
    let wrongly = |mistake: &'static Mistake, pattern: &'static str, term: fn(f64, f64) -> f64| {
        let shown = move |[m]: [&Value; 1], out: &Value| {
            working!(pattern, m[(0, 0)], m[(1, 1)], m[(0, 1)], out[(0, out.columns() - 1)])
        };
        let made = move |[a, b, c, d]: [f64; 4]| value(a + d, a * d + term(b, c));
        mistake.by([Solved], move |[m]| made(cells(m)?), shown).summing(2)
    };
    vec![
        wrongly(&DETERMINANT_PLUS, "{} · {} + {}² = {}", |b, c| b * c),
        wrongly(&PRODUCT_NOT_SQUARED, "{} · {} − {} = {}", |b, _| -b),
    ]
}

pub fn characteristic(context: &Context) -> Vec<Rule> {
    let p = context.variables;
    let expanded = |c: &Value| Some(polynomial::with_roots(&eigen(c)?.values));
    let from_parts = move |[c, t, d]: [&Value; 3]| {
        let mut coefficients = if p == 2 { vec![1.0; 3] } else { expanded(c)? };
        let degree = coefficients.len() - 1;
        coefficients[degree] = entry(d, 0)? * (-1_f64).powi(degree as i32);
        coefficients[1] = -entry(t, 0)?;
        row(coefficients)
    };
    rules! {
        route([Solved, Trace, Determinant], from_parts).summing(p * (p - 1));
        define([Solved], move |[c]| row(expanded(c)?)).summing(p * (p - 1));
        wrong_determinants(|t, d| row(vec![1.0, -t, d]));
        SIGN_OF_B.altering(Characteristic,
            |[it]| cells(it).and_then(|[a, b, c]| row(vec![a, -b, c])));
        check("the second coefficient is minus the trace.", [Characteristic, Solved],
            |[theirs, c]| sides(entry(theirs, 1)?, -c.trace()));
        check("at $λ = 0$ the polynomial is det(−$C$).", [Characteristic, Solved],
            |[theirs, c]| sides(*theirs.cells().last()?, determinant_of(&c.scaled(-1.0))?));
    }
}

pub fn discriminant() -> Vec<Rule> {
    let with = |four: f64| {
        move |[it]: [&Value; 1]| cells(it).and_then(|[a, b, c]| number(b * b + four * a * c))
    };
    rules! {
        define([Characteristic], with(-4.0)).summing(2);
        DISCRIMINANT_PLUS.by([Characteristic], with(4.0),
            |[it], out| working!("{}² + 4 · {} = {}", -it[(0, 1)], it[(0, 2)], first(out)))
            .summing(2);
        check("the discriminant is also ($C₁₁ − C₂₂$)² + $4C₁₂²$, straight from the matrix.",
            [Discriminant, Solved], |[theirs, c]| sides(entry(theirs, 0)?, discriminant_of(c)?));
    }
}

pub fn eigenvalues(context: &Context) -> Vec<Rule> {
    let (p, parts) = (context.variables, [Characteristic, Discriminant]);
    let formula = |mistake: &'static Mistake, pattern: &'static str, of_trace: f64, of_root| {
        let shown = move |[it, d]: [&Value; 2], out: &Value| {
            let trace = -of_trace.signum() * it[(0, 1)];
            working!(pattern, trace, d[(0, 0)], first(out), &out.cells()[1..])
        };
        mistake.by(parts, quadratic(of_trace, of_root), shown).summing(2)
    };
    let roots = |count: f64| move |[right]: [&Value; 1]| Some(right.map(|x| root(x * count)));
    let solved = |[it]: [&Value; 1]| {
        (it.columns() <= LARGEST_BY_HAND + 1).then(|| row(polynomial::roots(it.cells())))?
    };
    rules! {
        (p == 2).then(|| route(parts, quadratic(0.5, 0.5)).summing(1));
        (3..=LARGEST_BY_HAND).contains(&p).then(|| route([Characteristic], solved));
        define([Solved], |[c]| row(eigen(c)?.values));
        formula(&SIGN_OF_B, "({} ± √{})/2 gives {} and {}", -0.5, 0.5);
        formula(&NEVER_HALVED, "{} ± √{} gives {} and {}", 1.0, 1.0);
        formula(&ROOT_NOT_HALVED, "{}/2 ± √{} gives {} and {}", 0.5, 1.0);
        DIAGONAL_READ_OFF.by([Solved], |[c]| row(descending(square(c)?.diagonal())),
            |[c], _| working!("the diagonal is {}", &c.diagonal()[..]));
        ROOTS_FOR_EIGENVALUES.by([Eigenvalues], roots(1.0),
            |[right], out| working!("√{} = {}", right[(0, 0)], first(out)));
        by_divisor(context, |count| ROOTS_FOR_EIGENVALUES.by([Eigenvalues], roots(count),
            move |[right], out| working!("√({} · {}) = {}", count, right[(0, 0)], first(out))))
            .into_iter().filter(|_| context.given.data().is_some());
        check("the eigenvalues add up to the trace.", [Eigenvalues, Solved],
            |[theirs, c]| sides(sum(theirs.cells()), c.trace()));
        check("the eigenvalues multiply to the determinant.", [Eigenvalues, Solved],
            |[theirs, c]| sides(theirs.cells().iter().product(), determinant_of(c)?));
        check("an eigenvalue makes det($C − λI$) zero.", [Eigenvalues, Solved],
            |[theirs, c]| sides(determinant_of(&square(c)?.shifted(entry(theirs, 0)?))?, 0.0));
    }
}

fn descending(mut values: Vec<f64>) -> Vec<f64> {
    values.order_by(|a, b| b.total_cmp(a));
    values
}

/// So much of the trace, plus and minus so much of √D. Nobody gets an answer from a negative D.
fn quadratic(of_trace: f64, of_root: f64) -> impl Formula<2> {
    move |[polynomial, discriminant]: [&Value; 2]| {
        let ([_, b, _], [discriminant]) = (cells(polynomial)?, cells(discriminant)?);
        let (middle, reach) = (-b * of_trace, root(discriminant) * of_root);
        row(vec![middle + reach, middle - reach]).filter(|_| discriminant >= -ROUND_OFF * b * b)
    }
}
