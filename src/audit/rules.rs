//! Every right way to get each step from earlier ones.

use super::arrange::Order;
use super::node::Node::{self, *};
use super::reading::Value;
use super::rule::{Problem, Rule, across, cells, eigen, number, pointing_along, row, square};
use crate::linalg::Matrix;
use crate::linalg::polynomial::{self, LARGEST_BY_HAND};
use crate::linalg::vector::{dot, length, normalised, sum};
use crate::pca::{Divisor, stages};

/// Every right way to get `node`. Routes taken by hand come first.
pub fn rules(problem: &Problem, node: Node) -> Vec<Rule> {
    let Problem { rows: n, variables: p, .. } = *problem;
    match node {
        Data => vec![],
        Means => vec![Rule::new([Data], |x| row(stages::means(x[0]))).defining()],
        Centred => vec![
            Rule::new([Data, Means], |x| Some(stages::centre(x[0], across(x[0], x[1])?)))
                .defining(),
        ],
        StdDevs => for_each_divisor(|divisor| {
            let spread = move |x: &[&Value]| stages::std_devs(x[0], divisor);
            // A variance rounded by δ moves its root by δ/2σ.
            let leverage =
                move |x: &[&Value]| 2.0 / spread(x).into_iter().fold(f64::MAX, f64::min).max(0.1);
            let rule =
                Rule::new([Centred], move |x| row(spread(Some(x).filter(|x| x[0].rows() > 1)?)));
            rule.rounding(leverage).under(|setup| setup.scale == divisor).defining()
        }),
        Standardised => vec![
            Rule::new([Centred, StdDevs], |x| Some(stages::standardise(x[0], across(x[0], x[1])?)))
                .defining(),
        ],
        Analysed => vec![
            Rule::new([Centred], |x| Some(x[0].clone()))
                .under(|setup| !setup.standardised)
                .defining(),
            Rule::new([Standardised], |x| Some(x[0].clone()))
                .under(|setup| setup.standardised)
                .defining(),
        ],
        Scatter => {
            vec![Rule::new([Analysed], |x| Some(stages::scatter(x[0]))).summing(n).defining()]
        }
        Covariance => for_each_divisor(|divisor| {
            let rule = Rule::new([Scatter], move |x| Some(stages::covariance(x[0], n, divisor)));
            rule.under(|setup| setup.divisor == divisor).defining()
        }),
        Trace => vec![Rule::new([Covariance], |x| number(x[0].trace())).defining()],
        Determinant => vec![
            Rule::new([Covariance], |x| number(determinant(x[0])?)).summing(p * (p - 1)).defining(),
        ],
        Characteristic => characteristic(p),
        Discriminant => vec![
            Rule::new([Characteristic], |x| {
                cells(x[0]).and_then(|[a, b, c]| number(b * b - 4.0 * a * c))
            })
            .summing(2)
            .defining(),
        ],
        Eigenvalues => eigenvalues(p),
        Shifted(k) => vec![
            Rule::new([Covariance, Eigenvalues], move |x| {
                Some(square(x[0])?.shifted(*x[1].get(0, k)?))
            })
            .defining(),
        ],
        Direction(k) => direction(problem, k),
        Unit(k) => {
            // A rounded length matters more when the vector is short.
            let rule = Rule::new([Direction(k)], |x| row(normalised(x[0].cells())?));
            vec![rule.rounding(|x| 0.7 + 1.0 / length(x[0].cells()).max(0.05)).defining()]
        }
        Explained => vec![
            Rule::new([Eigenvalues], |x| row(stages::shares(x[0].cells()))).defining(),
            Rule::new([Eigenvalues, Trace], |x| Some(x[0].scaled(1.0 / x[1].get(0, 0)?))),
        ],
        Cumulative => cumulative(problem),
        Score(k) => vec![Rule::new([Analysed, Unit(k)], project).summing(p).defining()],
        Mse(k) => mse(problem, k),
    }
}

pub fn for_each_divisor(rule: impl Fn(Divisor) -> Rule) -> Vec<Rule> {
    Divisor::BOTH.map(rule).into()
}

pub fn project(x: &[&Value]) -> Option<Value> {
    row(x[0].apply(across(x[0], x[1])?))
}

fn determinant(matrix: &Value) -> Option<f64> {
    match square(matrix)?.rows() <= LARGEST_BY_HAND {
        true => Some(polynomial::determinant(matrix)),
        false => Some(eigen(matrix)?.values.iter().product()),
    }
}

fn characteristic(variables: usize) -> Vec<Rule> {
    let expand = |matrix: &Value| match square(matrix)?.rows() <= LARGEST_BY_HAND {
        true => Some(polynomial::characteristic(matrix)),
        false => Some(polynomial::with_roots(&eigen(matrix)?.values)),
    };
    let from_parts = match variables {
        2 => {
            Rule::new([Trace, Determinant], |x| row(vec![1.0, -*x[0].get(0, 0)?, *x[1].get(0, 0)?]))
        }
        _ => Rule::new([Covariance, Trace, Determinant], move |x| {
            let mut coefficients = expand(x[0])?;
            let degree = coefficients.len() - 1;
            coefficients[degree] = x[2].get(0, 0)? * (-1_f64).powi(degree as i32);
            coefficients[1] = -*x[1].get(0, 0)?;
            row(coefficients)
        }),
    };
    let terms = variables * (variables - 1);
    vec![
        from_parts.summing(terms),
        Rule::new([Covariance], move |x| row(expand(x[0])?)).summing(terms).defining(),
    ]
}

/// The trace and √D, from a quadratic and its discriminant. A discriminant that rounding has
/// pushed below zero counts as zero.
pub fn quadratic_parts(x: &[&Value]) -> Option<(f64, f64)> {
    let ([_, b, _], [discriminant]) = (cells(x[0])?, cells(x[1])?);
    Some((-b, discriminant.max(0.0).sqrt()))
}

fn eigenvalues(variables: usize) -> Vec<Rule> {
    let by_formula = |x: &[&Value]| {
        quadratic_parts(x).and_then(|(t, root)| row(vec![(t + root) / 2.0, (t - root) / 2.0]))
    };
    let by_search = |x: &[&Value]| {
        row(polynomial::roots(Some(x[0].cells()).filter(|c| c.len() <= LARGEST_BY_HAND + 1)?))
    };
    let mut rules = Vec::new();
    if variables == 2 {
        rules.push(Rule::new([Characteristic, Discriminant], by_formula).rounding(|_| 1.0));
    } else if variables <= LARGEST_BY_HAND {
        rules.push(Rule::new([Characteristic], by_search));
    }
    rules.push(Rule::new([Covariance], |x| row(eigen(x[0])?.values)).defining());
    rules
}

fn direction(problem: &Problem, k: usize) -> Vec<Rule> {
    let p = problem.variables;
    let axis = if k < p { problem.axes.row(k).to_vec() } else { Vec::new() };
    // By hand, one equation of (C − λI)v = 0 is set aside and the others are solved. With a
    // rounded λ, it matters which.
    let without_row = |unused: usize| {
        let axis = axis.clone();
        Rule::new([Shifted(k)], move |x| {
            let shifted = square(x[0])
                .filter(|matrix| (unused + 1..=LARGEST_BY_HAND).contains(&matrix.rows()))?;
            let solution = polynomial::cofactors(shifted, unused);
            let noise = 1e-9 * length(shifted.cells()).powi(shifted.rows() as i32 - 1);
            row(pointing_along(Some(solution).filter(|v| length(v) > noise)?, &axis))
        })
    };
    let mut rules: Vec<Rule> =
        (0..p).rev().filter(|_| (2..=LARGEST_BY_HAND).contains(&p)).map(without_row).collect();

    let authors = problem.authors_vector(k);
    let by_solver = move |x: &[&Value]| {
        let solved = eigen(x[0]).filter(|solved| k < solved.values.len())?.without_noise(x[0]);
        let tied = solved.tied_with(k);
        let chosen =
            authors.as_ref().filter(|vector| tied.len() > 1 && vector.len() == solved.values.len());
        // Any direction within a tie is right, so take the one nearest to the author's.
        let nearest = chosen.and_then(|vector| {
            let shadow = |i| {
                sum(&tied
                    .iter()
                    .map(|&j| dot(solved.vector(j), vector) * solved.vector(j)[i])
                    .collect::<Vec<_>>())
            };
            let shadow: Vec<f64> = (0..vector.len()).map(shadow).collect();
            normalised(&shadow).filter(|_| length(&shadow) > 1e-6 * length(vector))
        });
        row(nearest.unwrap_or_else(|| pointing_along(solved.vector(k).to_vec(), &axis)))
    };
    rules.push(Rule::new([Covariance], by_solver).defining());
    rules
}

fn cumulative(problem: &Problem) -> Vec<Rule> {
    let order = problem.order.clone();
    let as_listed = move |shares: &Value| {
        (0..shares.columns())
            .map(|position| shares.get(0, order.component(position)).copied())
            .collect::<Option<Vec<_>>>()
    };
    let mut rules = vec![
        Rule::new([Explained], |x| row(stages::cumulative(x[0].cells()))).defining(),
        // The last is 100% by definition, whatever the rounded shares add up to.
        Rule::new([Explained], |x| {
            row([&stages::cumulative(x[0].cells().split_last()?.1)[..], &[1.0]].concat())
        }),
        Rule::new([Eigenvalues], |x| row(stages::cumulative(&stages::shares(x[0].cells())))),
    ];
    if problem.order != Order::descending(problem.variables) {
        rules.push(Rule::new([Explained], move |x| row(stages::cumulative(&as_listed(x[0])?))));
    }
    rules
}

fn mse(problem: &Problem, last: usize) -> Vec<Rule> {
    let n = problem.rows;
    let mut rules = Vec::new();
    let has_vectors =
        problem.variables <= LARGEST_BY_HAND || problem.authors_vectors.iter().any(Option::is_some);
    if last < LARGEST_BY_HAND && has_vectors {
        let pairs = (0..=last).flat_map(|k| [Unit(k), Score(k)]);
        let rebuild = |x: &[&Value]| {
            let stack = |first: usize| {
                Matrix::from_rows(x[first..].iter().step_by(2).map(|value| value.cells().to_vec()))
            };
            let rebuilt = stages::reconstruct(&stack(2)?.transpose(), &stack(1)?);
            (rebuilt.shape() == x[0].shape()).then(|| number(stages::mse(x[0], &rebuilt)))?
        };
        // Each rebuilt cell may be rounded, and squaring an error e then adds about 2e·δ.
        let leverage = move |x: &[&Value]| 1.0 + rebuild(x).map_or(0.0, |mse| mse[(0, 0)].sqrt());
        rules.push(
            Rule::new([Analysed].into_iter().chain(pairs).collect::<Vec<_>>(), rebuild)
                .rounding(leverage),
        );
    }
    rules.push(Rule::new([Analysed, Cumulative], move |x| {
        number(
            (1.0 - x[1].get(0, last)?) * dot(x[0].cells(), x[0].cells())
                / x[0].cells().len() as f64,
        )
    }));
    rules.extend(for_each_divisor(|divisor| {
        let dropped = move |x: &[&Value]| {
            x[0].get(0, last).and_then(|_| {
                number(stages::mse_from_eigenvalues(x[0].cells(), last + 1, n, divisor))
            })
        };
        Rule::new([Eigenvalues], dropped).under(|setup| setup.divisor == divisor).defining()
    }));
    rules
}
