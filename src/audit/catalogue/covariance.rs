//! Mistakes on the way from the data to the covariance.

use super::Mistake;
use crate::audit::node::Node::*;
use crate::audit::reading::Value;
use crate::audit::rule::{Rule, across, row};
use crate::audit::rules::{for_each_divisor, project};
use crate::audit::working::working;
use crate::linalg::Matrix;
use crate::linalg::polynomial::LARGEST_BY_HAND;
use crate::linalg::vector::scaled;
use crate::pca::stages;

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "not-centred",
        title: "the data was not centred",
        explanation: "the raw data was used where the centred data belongs, which measures \
                      distance from zero instead of from the means.",
        self_check: "every column of centred data, and of scores, adds up to 0.",
        rules: |_, node| match node {
            Centred => vec![
                Rule::new([Data], |x| Some(x[0].clone()))
                    .shown(|x, _| working!("row 1 is used as given: {}", x[0].row(0))),
            ],
            Scatter => vec![Rule::new([Data], |x| Some(stages::scatter(x[0]))).shown(|x, out| {
                working!(
                    "the squares of the raw first column {} add up to {}",
                    &x[0].column(0)[..],
                    out[(0, 0)]
                )
            })],
            Score(k) => vec![Rule::new([Data, Unit(k)], project).summing(2).shown(|x, out| {
                working!(
                    "the raw first row gives {} · {} = {}",
                    x[0].row(0),
                    x[1].cells(),
                    &out.cells()[..1]
                )
            })],
            _ => vec![],
        },
    },
    Mistake {
        name: "not-standardised",
        title: "the data was not standardised",
        explanation: "the problem asks for standardised data, but the columns were only centred, \
                      so each kept its own units.",
        self_check: "the variances of standardised columns are all the same.",
        rules: |_, node| match node {
            Analysed => vec![
                Rule::new([Centred], |x| Some(x[0].clone()))
                    .under(|setup| setup.standardised)
                    .shown(|x, _| working!("row 1 goes on as {}, with no division", x[0].row(0))),
            ],
            _ => vec![],
        },
    },
    Mistake {
        name: "variance-for-std",
        title: "a variance in place of a standard deviation",
        explanation: "the variance was used where its square root, the standard deviation, \
                      belongs.",
        self_check: "a standard deviation is in the data's own units, and less than the column's \
                     range.",
        rules: |_, node| match node {
            StdDevs => vec![
                Rule::new([StdDevs], |x| Some(x[0].map(|s| s * s)))
                    .summing(2)
                    .shown(|x, out| working!("{}² = {}", x[0][(0, 0)], out[(0, 0)])),
            ],
            Standardised => {
                let divide = |x: &[&Value]| {
                    Some(stages::standardise(x[0], across(x[0], &x[1].map(|s| s * s))?))
                };
                vec![Rule::new([Centred, StdDevs], divide).shown(|x, out| {
                    working!("{} / {}² = {}", x[0][(0, 0)], x[1][(0, 0)], &out.cells()[..1])
                })]
            }
            _ => vec![],
        },
    },
    Mistake {
        name: "no-divisor",
        title: "the scatter was never divided",
        explanation: "the scatter matrix of sums was taken as the covariance, which is an \
                      average. The directions survive, but every variance is too big.",
        self_check: "each diagonal entry of the covariance is the variance of one column.",
        rules: |_, node| match node {
            Covariance => vec![Rule::new([Scatter], |x| Some(x[0].clone())).shown(|x, _| {
                working!("the first sum of squares, {}, goes on undivided", x[0][(0, 0)])
            })],
            _ => vec![],
        },
    },
    Mistake {
        name: "wrong-divisor",
        title: "the wrong divisor",
        explanation: "the sums were divided by another number than the problem calls for. Here n \
                      counts the rows, not the columns.",
        self_check: "multiplying your answer by the divisor gives back the sum.",
        rules: |problem, node| {
            let (n, p) = (problem.rows, problem.variables);
            let over = |count: usize| {
                Rule::new([Scatter], move |x| Some(x[0].scaled(1.0 / count as f64)))
                    .shown(move |x, out| working!("{} / {} = {}", x[0][(0, 0)], count, out[(0, 0)]))
            };
            match node {
                Means => vec![
                    Rule::new([Data], move |x| {
                        row(scaled(&stages::means(x[0]), n as f64 / (n - 1) as f64))
                    })
                    .shown(move |_, out| {
                        working!(
                            "{} / {} = {}",
                            out[(0, 0)] * (n - 1) as f64,
                            n - 1,
                            &out.cells()[..1]
                        )
                    }),
                ],
                StdDevs => for_each_divisor(|used| {
                    let rule = Rule::new([Centred], move |x| {
                        (x[0].rows() == n).then(|| row(stages::std_devs(x[0], used)))?
                    });
                    rule.under(|setup| setup.scale != used).summing(2).shown(move |_, out| {
                        working!(
                            "√({} / {}) = {}",
                            out[(0, 0)].powi(2) * used.of(n) as f64,
                            used.of(n),
                            out[(0, 0)]
                        )
                    })
                }),
                Covariance => {
                    let swapped = for_each_divisor(|used| {
                        over(used.of(n)).under(|setup| setup.divisor != used)
                    });
                    swapped.into_iter().chain((p > 1).then(|| over(p))).collect()
                }
                _ => vec![],
            }
        },
    },
    Mistake {
        name: "covariance-of-rows",
        title: "the covariance of rows, not of columns",
        explanation: "the rows were compared with each other instead of the columns. NumPy's \
                      `cov` does this unless it is given `rowvar=False`.",
        self_check: "the covariance has a row and a column for each variable.",
        rules: |problem, node| {
            let p = problem.variables;
            let by_rows = |input, centre: fn(&Value) -> Value, count: usize| {
                Rule::new([input], move |x| {
                    Some(centre(x[0]).row_products().scaled(1.0 / count as f64))
                })
                .summing(p)
                .shown(move |x, out| {
                    working!(
                        "the squares along the first row {}, added and divided by {}, give {}",
                        centre(x[0]).row(0),
                        count,
                        out[(0, 0)]
                    )
                })
            };
            let each_row_centred: fn(&Value) -> Value = |table| {
                let columns = table.transpose();
                stages::centre(&columns, &stages::means(&columns)).transpose()
            };
            match node {
                Scatter => vec![by_rows(Analysed, Value::clone, 1)],
                Covariance => {
                    let as_numpy =
                        [Data, Analysed].map(|input| by_rows(input, each_row_centred, p - 1));
                    // By hand, any count that is lying about may become the divisor.
                    let counts = [p - 1, p].into_iter().filter(|_| p <= LARGEST_BY_HAND);
                    let by_hand = counts.flat_map(|count| {
                        [
                            by_rows(Analysed, Value::clone, count),
                            by_rows(Data, each_row_centred, count + 1),
                        ]
                    });
                    as_numpy.into_iter().chain(by_hand).collect()
                }
                _ => vec![],
            }
        },
    },
    Mistake {
        name: "off-diagonal-dropped",
        title: "the covariances were left at zero",
        explanation: "the variances are right, but the entries off the diagonal were left at \
                      zero. They are what tilts the axes.",
        self_check: "an entry off the diagonal is zero only if the products of its two centred \
                     columns cancel.",
        rules: |_, node| match node {
            Scatter | Covariance => {
                let diagonal = |m: &Value| {
                    Matrix::from_fn(
                        m.rows(),
                        m.columns(),
                        |i, j| if i == j { m[(i, j)] } else { 0.0 },
                    )
                };
                vec![
                    Rule::new([node], move |x| Some(diagonal(x[0])))
                        .shown(|x, out| working!("row 1, {}, becomes {}", x[0].row(0), out.row(0))),
                ]
            }
            _ => vec![],
        },
    },
];
