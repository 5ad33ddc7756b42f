//! Mistakes in the eigenvectors, and in projecting onto them.

use super::Mistake;
use crate::audit::node::Node::{self, *};
use crate::audit::reading::Value;
use crate::audit::rule::{Problem, Rule, cells, eigen, row};
use crate::audit::rules::project;
use crate::audit::working::working;
use crate::linalg::vector::{dot, length, normalised, scaled};
use crate::words::subscripted;

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "not-normalised",
        title: "not a unit vector",
        explanation: "the direction is right, but it was not scaled to length 1.",
        self_check: "the squares of a unit vector's entries add up to 1.",
        rules: |problem, node| {
            let show = |vector: &[f64]| working!("{} has length {}", vector, length(vector));
            match node {
                Unit(k) => {
                    let stretched = problem.authors_vector(k).map(|theirs| {
                        Rule::new([Direction(k)], move |x| row(as_long_as(&theirs, x[0].cells())?))
                            .summing(2)
                    });
                    let rules = [Rule::new([Direction(k)], |x| Some(x[0].clone()))]
                        .into_iter()
                        .chain(stretched);
                    rules.map(|rule| rule.shown(move |_, out| show(out.cells()))).collect()
                }
                Score(k) => vec![
                    Rule::new([Analysed, Direction(k)], project)
                        .summing(2)
                        .shown(move |x, _| show(x[1].cells())),
                ],
                _ => vec![],
            }
        },
    },
    Mistake {
        name: "wrong-length",
        title: "divided by another vector's length",
        explanation: "the direction was divided by the length of the column sums of C − λI, \
                      instead of by its own length.",
        self_check: "the squares of a unit vector's entries add up to 1.",
        rules: |_, node| {
            let Unit(k) = node else { return vec![] };
            let sums = |shifted: &Value| cells(shifted).map(|[a, b, c, d]| [a + c, b + d]);
            let dividing =
                |inputs: Vec<Node>, direction: fn(&[&Value], [f64; 2]) -> Option<[f64; 2]>| {
                    let rule = Rule::new(inputs, move |x| {
                        sums(x[0]).and_then(|w| row(scaled(&direction(x, w)?, 1.0 / length(&w))))
                    });
                    rule.summing(2).shown(move |x, out| {
                        let w = sums(x[0]).unwrap_or_default();
                        let v = direction(x, w).unwrap_or_default();
                        working!(
                            "the column sums {} have length {}, and {} / {} = {}",
                            &w[..],
                            length(&w),
                            &v[..],
                            length(&w),
                            out.cells()
                        )
                    })
                };
            vec![
                dividing(vec![Shifted(k)], |_, w| Some([1.0, -w[0] / w[1]])),
                dividing(vec![Shifted(k), Direction(k)], |x, _| {
                    cells(x[1]).map(|[a, b]| [1.0, b / a])
                }),
                dividing(vec![Shifted(k), Direction(k)], |x, _| cells(x[1])),
            ]
        },
    },
    Mistake {
        name: "entry-sign",
        title: "one entry has the wrong sign",
        explanation: "one entry was negated. Negating a whole eigenvector is legal, but negating \
                      part of it points it along another line.",
        self_check: "C times the vector is λ times the vector, entry by entry.",
        rules: |problem, node| {
            let negated = |vector: &[f64], i: usize| {
                (i < vector.len()).then(|| [&vector[..i], &[-vector[i]], &vector[i + 1..]].concat())
            };
            let entries = || (0..problem.variables).rev();
            let mut rules =
                altering(node, entries().map(|i| move |vector: &[f64]| negated(vector, i)));
            // The length may be wrong as well, which must not hide the sign.
            if let Unit(k) = node
                && let Some(theirs) =
                    problem.authors_vector(k).filter(|theirs| length(theirs) > 1.5)
            {
                let stretched = |i| {
                    let theirs = theirs.clone();
                    move |vector: &[f64]| as_long_as(&theirs, &negated(vector, i)?)
                };
                let show = |x: &[&Value], out: &Value| {
                    working!(
                        "{} becomes {} once it is also stretched to length {}",
                        x[0].cells(),
                        out.cells(),
                        length(out.cells())
                    )
                };
                rules.extend(
                    altering(node, entries().map(stretched))
                        .into_iter()
                        .map(|rule| rule.shown(show)),
                );
            }
            rules
        },
    },
    Mistake {
        name: "wrong-component",
        title: "another eigenvalue's vector",
        explanation: "this belongs to a different eigenvalue. Each vector goes with the \
                      eigenvalue it was solved from, and sorting one list means sorting both.",
        self_check: "C·u divided by u gives the eigenvalue that u belongs to.",
        rules: |problem, node| {
            let others = (0..problem.variables).filter(|&j| Some(j) != node.component());
            let from = |j: usize| {
                let lambda = subscripted("λ", problem.order.position(j));
                let copying = |input| {
                    let pattern = format!("{{}} is what {lambda} gives");
                    vec![
                        Rule::new([input], |x| Some(x[0].clone()))
                            .shown(move |_, out| working!(&pattern, out.row(0))),
                    ]
                };
                let onto = |sign: f64| {
                    let pattern = format!(
                        "projecting onto {{}}, the vector of {lambda}, gives {{}} for row 1"
                    );
                    Rule::new([Analysed, Unit(j)], move |x| Some(project(x)?.scaled(sign)))
                        .summing(2)
                        .shown(move |x, out| {
                            working!(&pattern, x[1].scaled(sign).cells(), &out.cells()[..1])
                        })
                };
                match node {
                    Shifted(_) => copying(Shifted(j)),
                    Direction(_) => copying(Direction(j)),
                    Unit(_) => copying(Unit(j)),
                    Score(_) => vec![onto(1.0), onto(-1.0)],
                    _ => vec![],
                }
            };
            others.flat_map(from).collect()
        },
    },
    Mistake {
        name: "entries-swapped",
        title: "two entries are swapped",
        explanation: "two entries changed places. A row (a, b) of C − λI is solved by (b, −a), \
                      and it is easy to cross them the wrong way.",
        self_check: "C times the vector is λ times the vector, entry by entry.",
        rules: |problem, node| {
            let pairs = (0..problem.variables).flat_map(|j| (0..j).map(move |i| (i, j)));
            let swapping = |(i, j): (usize, usize)| {
                move |vector: &[f64]| {
                    let mut swapped = (j < vector.len()).then(|| vector.to_vec())?;
                    swapped.swap(i, j);
                    Some(swapped)
                }
            };
            altering(node, pairs.map(swapping))
        },
    },
    Mistake {
        name: "rows-for-columns",
        title: "a row of the eigenvector matrix",
        explanation: "NumPy, R and MATLAB return the eigenvectors as the columns of a matrix, and \
                      this is one of its rows. In NumPy the first vector is `vectors[:, 0]`.",
        self_check: "C times the vector is λ times the vector, entry by entry.",
        rules: |problem, node| {
            let (Direction(k) | Unit(k)) = node else { return vec![] };
            let p = problem.variables;
            let mut orders: Vec<Vec<usize>> = vec![
                (0..p).collect(),
                (0..p).rev().collect(),
                (0..p).map(|j| problem.order.component(j)).collect(),
            ];
            orders.sort();
            orders.dedup();
            orders.into_iter().map(|columns| reading_a_row(problem, k, columns)).collect()
        },
    },
    Mistake {
        name: "scores-negated",
        title: "scores with the opposite sign to their vector",
        explanation: "either sign of an eigenvector is legal, but the scores must take the sign \
                      of the vector they come from.",
        self_check: "the first centred row, multiplied by your own vector, gives the first score.",
        rules: |problem, node| match node {
            Score(k) if problem.signed.contains(&k) => {
                let rule = Rule::new([node], |x| Some(x[0].scaled(-1.0)));
                vec![rule.shown(|x, out| {
                    working!(
                        "the first score, {}, becomes {}",
                        &x[0].cells()[..1],
                        &out.cells()[..1]
                    )
                })]
            }
            _ => vec![],
        },
    },
];

/// Rules that each take the right vector and change it.
fn altering<F>(node: Node, changes: impl Iterator<Item = F>) -> Vec<Rule>
where
    F: Fn(&[f64]) -> Option<Vec<f64>> + 'static,
{
    let rule = |change: F| {
        Rule::new([node], move |x| row(change(x[0].cells())?))
            .shown(|x, out| working!("{} becomes {}", x[0].cells(), out.cells()))
    };
    if matches!(node, Direction(_) | Unit(_)) { changes.map(rule).collect() } else { Vec::new() }
}

/// `direction`, stretched to reach as far along itself as `theirs` does.
fn as_long_as(theirs: &[f64], direction: &[f64]) -> Option<Vec<f64>> {
    let unit = normalised(direction).filter(|unit| unit.len() == theirs.len())?;
    Some(scaled(&unit, dot(theirs, &unit).abs()))
}

/// Each column may have either sign, so the signs are taken from the author.
fn reading_a_row(problem: &Problem, k: usize, columns: Vec<usize>) -> Rule {
    let (i, theirs) = (problem.order.position(k), problem.authors_vector(k));
    let read = move |x: &[&Value]| {
        let vectors = eigen(x[0])?.vectors;
        let entry = |(place, &j): (usize, &usize)| {
            let value = *vectors.get(j, i)?;
            Some(
                theirs
                    .as_ref()
                    .and_then(|theirs| theirs.get(place))
                    .map_or(value, |sign| value.copysign(*sign)),
            )
        };
        row(columns.iter().enumerate().map(entry).collect::<Option<_>>()?)
    };
    Rule::new([Covariance], read).summing(2).shown(move |_, out| {
        working!("entry {} of each eigenvector in turn makes {}", i + 1, out.cells())
    })
}
