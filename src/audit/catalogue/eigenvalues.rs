//! Mistakes on the way from the covariance to its eigenvalues.

use super::Mistake;
use crate::audit::node::Node::*;
use crate::audit::reading::Value;
use crate::audit::rule::{Rule, cells, number, row, square};
use crate::audit::rules::{for_each_divisor, quadratic_parts};
use crate::audit::working::working;
use crate::pca::stages;

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "determinant-plus",
        title: "a plus in the determinant",
        explanation: "the two products were added. A 2×2 determinant is ad − bc.",
        self_check: "the determinant of a covariance is never more than the product of its \
                     diagonal entries.",
        rules: |_, node| {
            let plus = |x: &[&Value]| cells(x[0]).map(|[a, b, c, d]| a * d + b * c);
            let rule = match node {
                Determinant => Rule::new([Covariance], move |x| number(plus(x)?)),
                Characteristic => {
                    Rule::new([Covariance], move |x| row(vec![1.0, -x[0].trace(), plus(x)?]))
                }
                _ => return vec![],
            };
            vec![rule.summing(2).shown(move |x, _| {
                let m = x[0];
                working!(
                    "{} · {} + {} · {} = {}",
                    m[(0, 0)],
                    m[(1, 1)],
                    m[(0, 1)],
                    m[(1, 0)],
                    plus(x).as_slice()
                )
            })]
        },
    },
    Mistake {
        name: "discriminant-plus",
        title: "a plus in the discriminant",
        explanation: "the term 4ac was added. The discriminant is b² − 4ac.",
        self_check: "the discriminant is also (c₁₁ − c₂₂)² + 4c₁₂², straight from the matrix.",
        rules: |_, node| match node {
            Discriminant => {
                let rule = Rule::new([Characteristic], |x| {
                    cells(x[0]).and_then(|[a, b, c]| number(b * b + 4.0 * a * c))
                });
                vec![rule.summing(2).shown(|x, out| {
                    working!("{}² + 4 · {} = {}", x[0][(0, 1)], x[0][(0, 2)], out.cells())
                })]
            }
            _ => vec![],
        },
    },
    Mistake {
        name: "sign-of-b",
        title: "the sign of b",
        explanation: "in λ² + bλ + c the coefficient b is minus the trace, and the formula starts \
                      with −b. One of those two minus signs was lost.",
        self_check: "the eigenvalues add up to the trace, and a variance is never negative.",
        rules: |_, node| match node {
            Characteristic => {
                let rule = Rule::new([Characteristic], |x| {
                    cells(x[0]).and_then(|[a, b, c]| row(vec![a, -b, c]))
                });
                vec![rule.shown(|x, out| {
                    working!("the coefficients {} become {}", x[0].cells(), out.cells())
                })]
            }
            Eigenvalues => vec![wrong_formula(-1.0, 2.0, 2.0)],
            _ => vec![],
        },
    },
    Mistake {
        name: "root-not-halved",
        title: "the square root was not halved",
        explanation: "in (−b ± √D)/2 the 2 divides the whole top line, and here it missed the \
                      root.",
        self_check: "the eigenvalues add up to the trace and multiply to the determinant.",
        rules: |_, node| match node {
            Eigenvalues => vec![wrong_formula(1.0, 2.0, 1.0), wrong_formula(1.0, 1.0, 1.0)],
            _ => vec![],
        },
    },
    Mistake {
        name: "singular-values",
        title: "square roots in place of eigenvalues",
        explanation: "standard deviations or singular values were taken for eigenvalues. R's \
                      `prcomp` and every SVD print such roots; the eigenvalues come from their \
                      squares.",
        self_check: "the eigenvalues add up to the trace of the covariance.",
        rules: |problem, node| {
            let roots = |values: &Value, times: usize| {
                values.map(|value| (value.max(0.0) * times as f64).sqrt())
            };
            let of_eigenvalues = || {
                Rule::new([Eigenvalues], move |x| Some(roots(x[0], 1)))
                    .shown(|x, out| working!("√{} = {}", x[0][(0, 0)], out[(0, 0)]))
            };
            let of_data = |count: usize| {
                Rule::new([Eigenvalues], move |x| Some(roots(x[0], count))).shown(move |x, out| {
                    working!("√({} · {}) = {}", count, x[0][(0, 0)], out[(0, 0)])
                })
            };
            match node {
                Eigenvalues => {
                    let has_data = problem.has_data;
                    let by_svd = for_each_divisor(|used| {
                        of_data(used.of(problem.rows))
                            .under(|setup| has_data && setup.divisor == used)
                    });
                    [of_eigenvalues()].into_iter().chain(by_svd).collect()
                }
                Explained => vec![
                    Rule::new([Eigenvalues], move |x| row(stages::shares(roots(x[0], 1).cells())))
                        .shown(move |x, out| {
                            working!(
                                "the roots {} have the shares {}",
                                roots(x[0], 1).cells(),
                                out.cells()
                            )
                        }),
                ],
                _ => vec![],
            }
        },
    },
    Mistake {
        name: "shift-added",
        title: "λ was added to the diagonal",
        explanation: "the eigenvalue was added to the diagonal. The matrix to solve is C − λI.",
        self_check: "the determinant of C − λI is 0.",
        rules: |_, node| match node {
            Shifted(k) => {
                let rule = Rule::new([Covariance, Eigenvalues], move |x| {
                    Some(square(x[0])?.shifted(-*x[1].get(0, k)?))
                });
                vec![rule.shown(move |x, out| {
                    working!("{} + {} = {}", x[0][(0, 0)], x[1][(0, k)], &out.cells()[..1])
                })]
            }
            _ => vec![],
        },
    },
];

/// The quadratic formula gone wrong: sign·trace / under_trace ± √D / under_root.
fn wrong_formula(sign: f64, under_trace: f64, under_root: f64) -> Rule {
    let halves = move |x: &[&Value]| {
        quadratic_parts(x).map(|(trace, root)| (sign * trace / under_trace, root / under_root))
    };
    let rule = Rule::new([Characteristic, Discriminant], move |x| {
        halves(x).and_then(|(middle, reach)| row(vec![middle + reach, middle - reach]))
    });
    rule.summing(2).shown(move |x, out| {
        let over = |under: f64| if under == 1.0 { "" } else { "/2" };
        let pattern =
            format!("{{}}{} ± √{{}}{} gives {{}} and {{}}", over(under_trace), over(under_root));
        working!(
            pattern,
            &[-sign * x[0][(0, 1)]][..],
            x[1][(0, 0)],
            &out.cells()[..1],
            &out.cells()[1..]
        )
    })
}
