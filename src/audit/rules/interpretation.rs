//! Singular values, loadings and correlations: the eigenpairs on other scales.

use super::data::VARIANCE_FOR_STD;
use super::projection::of_any_column;
use super::tools::*;

pub static ROOT_NOT_TAKEN: Mistake = Mistake {
    name: "root-not-taken",
    title: "the square root was not taken",
    explanation: "an eigenvalue was used where its square root belongs.",
    frequency: Common,
};

pub static DIVISOR_NOT_RESTORED: Mistake = Mistake {
    name: "divisor-not-restored",
    title: "variances in place of sums of squares",
    explanation: "the covariance's eigenvalues are averages. This step takes sums of squares, which \
                  are those eigenvalues times the divisor.",
    frequency: Common,
};

static LOADINGS_FOR_CORRELATIONS: Mistake = Mistake {
    name: "loadings-for-correlations",
    title: "not divided by the standard deviations",
    explanation: "these are the loadings u·√λ, which are correlations only where every variable has \
                  variance 1. Each is still to be divided by its variable's standard deviation.",
    frequency: Common,
};

static WEIGHTS_FOR_CORRELATIONS: Mistake = Mistake {
    name: "weights-for-correlations",
    title: "weights in place of correlations",
    explanation: "this is the unit eigenvector. A correlation is its entry times √λ, over the \
                  variable's standard deviation.",
    frequency: Common,
};

pub fn singular_values(problem: &Problem) -> Vec<Rule> {
    let from_variances = |count: f64| {
        Rule::new([Eigenvalues], move |[values]| Some(values.map(|value| root(value * count))))
            .summing(1)
            .defining()
    };
    rules![
        by_divisor(problem, from_variances),
        Rule::new([Scatter], |[scatter]| row(eigen(scatter)?
            .values
            .into_iter()
            .map(root)
            .collect()))
        .summing(1),
        Rule::mistake(
            &ROOT_NOT_TAKEN,
            [SingularValues],
            |[right]| Some(right.map(|x| x * x)),
            |[right], out| { working!("{}² = {}", right[(0, 0)], first(out)) }
        ),
        Rule::mistake(
            &DIVISOR_NOT_RESTORED,
            [Eigenvalues],
            |[values]| Some(values.map(|&x| root(x))),
            |[values], out| { working!("√{} = {}", values[(0, 0)], first(out)) }
        ),
        Rule::check(
            "their squares add up to the sum of the squares of the whole table.",
            [SingularValues, Analysed],
            |[theirs, table]| { sides(squares(theirs.cells()), squares(table.cells())) }
        ),
    ]
}

pub fn loadings(problem: &Problem, k: usize) -> Vec<Rule> {
    let times = move |size: fn(f64) -> f64| {
        move |[u, values]: [&Value; 2]| Some(u.scaled(size(entry(values, k)?)))
    };
    rules![
        Rule::new([Unit(k), Eigenvalues], times(root)).summing(1).defining(),
        Rule::mistake(
            &ROOT_NOT_TAKEN,
            [Unit(k), Eigenvalues],
            times(|value| value),
            move |[u, values], out| {
                working!("{} · {} = {}", u.cells(), values[(0, k)], out.cells())
            }
        ),
        of_any_column(problem, Loadings.column(k)),
        Rule::check(
            "the squares of a column add up to its eigenvalue.",
            [Loadings.column(k), Eigenvalues.into()],
            move |[theirs, values]| { sides(squares(theirs.cells()), entry(values, k)?) }
        ),
    ]
}

pub fn correlations(problem: &Problem, k: usize) -> Vec<Rule> {
    let (step, inputs) = (ComponentCorrelations.column(k), [Loadings.column(k), Solved.into()]);
    let over = |size: fn(f64) -> f64| {
        move |[loadings, c]: [&Value; 2]| {
            Some(loadings.by_column(across(loadings, &row(c.diagonal())?)?, |x, variance| {
                x / size(variance)
            }))
        }
    };
    rules![
        Rule::new(inputs, over(f64::sqrt)).summing(2).defining(),
        stopping_at(&LOADINGS_FOR_CORRELATIONS, Loadings.column(k)),
        stopping_at(&WEIGHTS_FOR_CORRELATIONS, Unit(k)),
        Rule::mistake(
            &VARIANCE_FOR_STD,
            inputs,
            over(|variance| variance),
            |[loadings, c], out| {
                working!("{} / {} = {}", loadings[(0, 0)], c[(0, 0)], first(out))
            }
        ),
        of_any_column(problem, step),
        Rule::check(
            "a column's squares, each times its variable's variance, add up to the eigenvalue.",
            [step, Solved.into(), Eigenvalues.into()],
            move |[theirs, c, values]| sides(
                dot(across(c, &theirs.map(|r| r * r))?, &c.diagonal()),
                entry(values, k)?
            ),
        ),
    ]
}
