//! From the matrix to its eigenvalues.

use super::tools::*;
use crate::linalg::polynomial::{self, LARGEST_BY_HAND};

static DETERMINANT_PLUS: Mistake = Mistake {
    name: "determinant-plus",
    title: "a plus in the determinant",
    explanation: "the two products were added. A 2×2 determinant is C₁₁C₂₂ − C₁₂².",
    frequency: Common,
};

static PRODUCT_NOT_SQUARED: Mistake = Mistake {
    name: "product-not-squared",
    title: "the covariance was not squared",
    explanation: "the entry off the diagonal was subtracted once. It stands in the matrix twice, so \
                  the determinant is C₁₁C₂₂ − C₁₂².",
    frequency: Rare,
};

static DISCRIMINANT_PLUS: Mistake = Mistake {
    name: "discriminant-plus",
    title: "a plus in the discriminant",
    explanation: "four times the determinant was added. The discriminant is t² − 4d.",
    frequency: Rare,
};

static SIGN_OF_B: Mistake = Mistake {
    name: "sign-of-b",
    title: "the sign of the trace",
    explanation: "the polynomial is λ² − tλ + d, and its roots are (t ± √D)/2. The trace t has the \
                  wrong sign in one of the two.",
    frequency: Common,
};

static NEVER_HALVED: Mistake = Mistake {
    name: "never-halved",
    title: "the roots were never halved",
    explanation: "the roots are (t ± √D)/2, and the division by 2 was left out.",
    frequency: Common,
};

static ROOT_NOT_HALVED: Mistake = Mistake {
    name: "root-not-halved",
    title: "the square root was not halved",
    explanation: "in (t ± √D)/2 the 2 divides the whole top line, and here it missed the root.",
    frequency: Common,
};

pub static ROOTS_FOR_EIGENVALUES: Mistake = Mistake {
    name: "singular-values",
    title: "square roots in place of eigenvalues",
    explanation: "standard deviations or singular values were taken for eigenvalues. R's `prcomp` \
                  and every SVD print such roots; the eigenvalues come from their squares.",
    frequency: Rare,
};

/// It is legal unless the question forbids it, so it has no rule.
pub static ASCENDING: Mistake = Mistake {
    name: "not-descending",
    title: "not largest first",
    explanation: "the numbers are right, but the question asks for the largest first. NumPy's `eigh` \
                  and MATLAB's `eig` list the smallest first.",
    frequency: Common,
};

pub fn trace() -> Vec<Rule> {
    vec![Rule::new([Solved], |[c]| number(c.trace())).defining()]
}

pub fn determinant(problem: &Problem) -> Vec<Rule> {
    let p = problem.variables;
    rules![
        Rule::new([Solved], |[c]| number(determinant_of(c)?)).summing(p * (p - 1)).defining(),
        wrong_determinants(|_, d| number(d)),
        Rule::check(
            "t² − 4d equals (C₁₁ − C₂₂)² + 4C₁₂².",
            [Determinant, Solved],
            |[d, c]| { sides(c.trace().powi(2) - 4.0 * entry(d, 0)?, discriminant_of(c)?) }
        ),
    ]
}

pub fn determinant_of(matrix: &Value) -> Option<f64> {
    if square(matrix)?.rows() <= LARGEST_BY_HAND {
        Some(polynomial::determinant(matrix))
    } else {
        Some(eigen(matrix)?.values.iter().product())
    }
}

fn discriminant_of(matrix: &Value) -> Option<f64> {
    cells(matrix).map(|[a, b, c, d]| (a - d).powi(2) + 4.0 * b * c)
}

/// Each wrong 2×2 determinant, made into a step's value together with the trace.
fn wrong_determinants(value: fn(f64, f64) -> Option<Value>) -> [Rule; 2] {
    let plus =
        move |[m]: [&Value; 1]| cells(m).and_then(|[a, b, c, d]| value(a + d, a * d + b * c));
    let once = move |[m]: [&Value; 1]| cells(m).and_then(|[a, b, _, d]| value(a + d, a * d - b));
    let last = |out: &Value| out.cells()[out.columns() - 1..].to_vec();
    [
        Rule::mistake(&DETERMINANT_PLUS, [Solved], plus, move |[m], out| {
            working!(
                "{} · {} + {} · {} = {}",
                m[(0, 0)],
                m[(1, 1)],
                m[(0, 1)],
                m[(1, 0)],
                &last(out)[..]
            )
        }),
        Rule::mistake(&PRODUCT_NOT_SQUARED, [Solved], once, move |[m], out| {
            working!("{} · {} − {} = {}", m[(0, 0)], m[(1, 1)], m[(0, 1)], &last(out)[..])
        }),
    ]
    .map(|rule| rule.summing(2))
}

pub fn characteristic(problem: &Problem) -> Vec<Rule> {
    let p = problem.variables;
    let from_parts = if p == 2 {
        Rule::new([Trace, Determinant], |[t, d]| row(vec![1.0, -entry(t, 0)?, entry(d, 0)?]))
    } else {
        Rule::new([Solved, Trace, Determinant], |[c, t, d]| {
            let mut coefficients = expanded(c)?;
            let degree = coefficients.len() - 1;
            coefficients[degree] = entry(d, 0)? * (-1_f64).powi(degree as i32);
            coefficients[1] = -entry(t, 0)?;
            row(coefficients)
        })
    };
    rules![
        from_parts.summing(p * (p - 1)),
        Rule::new([Solved], |[c]| row(expanded(c)?)).summing(p * (p - 1)).defining(),
        wrong_determinants(|t, d| row(vec![1.0, -t, d])),
        altering(&SIGN_OF_B, Characteristic, |right| cells(right)
            .and_then(|[a, b, c]| row(vec![a, -b, c]))),
        Rule::check(
            "the second coefficient is minus the trace.",
            [Characteristic, Solved],
            |[it, c]| { sides(entry(it, 1)?, -c.trace()) }
        ),
        Rule::check(
            "at λ = 0 the polynomial is det(−C).",
            [Characteristic, Solved],
            |[it, c]| { sides(*it.cells().last()?, determinant_of(&c.scaled(-1.0))?) }
        ),
    ]
}

fn expanded(matrix: &Value) -> Option<Vec<f64>> {
    if square(matrix)?.rows() == 2 {
        Some(vec![1.0, -matrix.trace(), polynomial::determinant(matrix)])
    } else {
        Some(polynomial::with_roots(&eigen(matrix)?.values))
    }
}

pub fn discriminant() -> Vec<Rule> {
    let with = |sign: f64| {
        move |[it]: [&Value; 1]| cells(it).and_then(|[a, b, c]| number(b * b + sign * 4.0 * a * c))
    };
    rules![
        Rule::new([Characteristic], with(-1.0)).summing(2).defining(),
        Rule::mistake(&DISCRIMINANT_PLUS, [Characteristic], with(1.0), |[it], out| {
            working!("{}² + 4 · {} = {}", -it[(0, 1)], it[(0, 2)], first(out))
        })
        .summing(2),
        Rule::check(
            "the discriminant is also (C₁₁ − C₂₂)² + 4C₁₂², straight from the matrix.",
            [Discriminant, Solved],
            |[theirs, c]| sides(entry(theirs, 0)?, discriminant_of(c)?),
        ),
    ]
}

pub fn eigenvalues(problem: &Problem) -> Vec<Rule> {
    let by_search = |[it]: [&Value; 1]| {
        (it.columns() <= LARGEST_BY_HAND + 1).then(|| row(polynomial::roots(it.cells())))?
    };
    let by_hand = match problem.variables {
        2 => Some(Rule::new([Characteristic, Discriminant], |x| quadratic(x, 0.5, 0.5)).summing(1)),
        3..=LARGEST_BY_HAND => Some(Rule::new([Characteristic], by_search)),
        _ => None,
    };
    let wrong_formula = |mistake, pattern: &'static str, of_trace: f64, of_root: f64| {
        let shown = move |[it, d]: [&Value; 2], out: &Value| {
            working!(
                pattern,
                &[-of_trace.signum() * it[(0, 1)]][..],
                d[(0, 0)],
                first(out),
                &out.cells()[1..]
            )
        };
        Rule::mistake(
            mistake,
            [Characteristic, Discriminant],
            move |x| quadratic(x, of_trace, of_root),
            shown,
        )
        .summing(2)
    };
    let singular = |count: f64| {
        Rule::mistake(
            &ROOTS_FOR_EIGENVALUES,
            [Eigenvalues],
            move |[right]| Some(right.map(|x| root(x * count))),
            move |[right], out| working!("√({} · {}) = {}", count, right[(0, 0)], first(out)),
        )
    };
    rules![
        by_hand,
        Rule::new([Solved], |[c]| row(eigen(c)?.values)).defining(),
        wrong_formula(&SIGN_OF_B, "({} ± √{})/2 gives {} and {}", -0.5, 0.5),
        wrong_formula(&NEVER_HALVED, "{} ± √{} gives {} and {}", 1.0, 1.0),
        wrong_formula(&ROOT_NOT_HALVED, "{}/2 ± √{} gives {} and {}", 0.5, 1.0),
        wrong_formula(&ROOT_NOT_HALVED, "{} ± √{} gives {} and {}", 1.0, 1.0),
        Rule::mistake(
            &ROOTS_FOR_EIGENVALUES,
            [Eigenvalues],
            |[right]| Some(right.map(|&x| root(x))),
            |[right], out| { working!("√{} = {}", right[(0, 0)], first(out)) }
        ),
        problem.given.data().into_iter().flat_map(|_| by_divisor(problem, singular)),
        Rule::check(
            "the eigenvalues add up to the trace.",
            [Eigenvalues, Solved],
            |[theirs, c]| { sides(sum(theirs.cells()), c.trace()) }
        ),
        Rule::check(
            "the eigenvalues multiply to the determinant.",
            [Eigenvalues, Solved],
            |[theirs, c]| { sides(theirs.cells().iter().product(), determinant_of(c)?) }
        ),
        Rule::check(
            "each eigenvalue makes det(C − λI) zero.",
            [Eigenvalues, Solved],
            |[theirs, c]| {
                let at = |&value: &f64| determinant_of(&square(c)?.shifted(value));
                Some([
                    theirs.cells().iter().map(at).collect::<Option<_>>()?,
                    vec![0.0; theirs.columns()],
                ])
            }
        ),
    ]
}

/// So much of the trace, plus and minus so much of √D.
fn quadratic([it, discriminant]: [&Value; 2], of_trace: f64, of_root: f64) -> Option<Value> {
    let ([_, b, _], [discriminant]) = (cells(it)?, cells(discriminant)?);
    let (middle, reach) = (-b * of_trace, root(discriminant) * of_root);
    row(vec![middle + reach, middle - reach])
}
