//! From an eigenvalue to its unit eigenvector.

use super::data::SIGNS_DROPPED;
use super::eigenvalues::determinant_of;
use super::tools::*;
use crate::audit::engine::tolerance::ROUND_OFF;
use crate::linalg::polynomial::{self, LARGEST_BY_HAND};
use crate::linalg::vector::{largest, normalised};
use crate::words::subscripted;

static SHIFT_ADDED: Mistake = Mistake {
    name: "shift-added",
    title: "λ was added to the diagonal",
    explanation: "the eigenvalue was added to the diagonal. The matrix to solve is C − λI.",
    frequency: Rare,
};

static SHIFT_EVERYWHERE: Mistake = Mistake {
    name: "shift-everywhere",
    title: "λ was taken from every entry",
    explanation: "λI has λ on its diagonal and zeros elsewhere, so only the diagonal of C changes.",
    frequency: Rare,
};

static ZERO_VECTOR: Mistake = Mistake {
    name: "zero-vector",
    title: "the zero vector",
    explanation: "zero solves (C − λI)v = 0 for every λ, and has no direction. At an eigenvalue one \
                  equation repeats the others, so set one entry to 1 and solve for the rest.",
    frequency: Rare,
};

static ROW_AS_VECTOR: Mistake = Mistake {
    name: "row-as-vector",
    title: "a row of C − λI in place of its solution",
    explanation: "a row of C − λI is an equation for the eigenvector, which lies at right angles to \
                  it. A row (a, b) is solved by (b, −a).",
    frequency: Rare,
};

pub static NOT_NORMALISED: Mistake = Mistake {
    name: "not-normalised",
    title: "not a unit vector",
    explanation: "the direction is right, but it was not scaled to length 1.",
    frequency: Common,
};

static WRONG_LENGTH: Mistake = Mistake {
    name: "wrong-length",
    title: "divided by another vector's length",
    explanation: "the direction was divided by the length of the column sums of C − λI, instead of \
                  by its own length.",
    frequency: Rare,
};

static LOADINGS_FOR_WEIGHTS: Mistake = Mistake {
    name: "loadings-for-weights",
    title: "loadings in place of a unit vector",
    explanation: "the unit vector was multiplied by √λ. That gives the loadings, which factor \
                  analysis prints; the weights have length 1.",
    frequency: Rare,
};

static ENTRY_SIGN: Mistake = Mistake {
    name: "entry-sign",
    title: "one entry has the wrong sign",
    explanation: "one entry was negated. Negating a whole eigenvector is legal, but negating part of \
                  it points it along another line.",
    frequency: Common,
};

pub static WRONG_COMPONENT: Mistake = Mistake {
    name: "wrong-component",
    title: "another eigenvalue's vector",
    explanation: "this belongs to a different component. Each vector goes with the eigenvalue it was \
                  solved from, and no two components share one.",
    frequency: Common,
};

static ENTRIES_SWAPPED: Mistake = Mistake {
    name: "entries-swapped",
    title: "two entries are swapped",
    explanation: "two entries changed places. A row (a, b) of C − λI is solved by (b, −a), and it is \
                  easy to cross them the wrong way.",
    frequency: Rare,
};

static ROWS_FOR_COLUMNS: Mistake = Mistake {
    name: "rows-for-columns",
    title: "a row of the eigenvector matrix",
    explanation: "NumPy, R and MATLAB return the eigenvectors as the columns of a matrix, and this is \
                  one of its rows. In NumPy the first vector is `vectors[:, 0]`.",
    frequency: Rare,
};

pub fn shifted(problem: &Problem, k: usize) -> Vec<Rule> {
    let by = move |sign: f64| {
        move |[c, values]: [&Value; 2]| Some(square(c)?.shifted(sign * entry(values, k)?))
    };
    let everywhere =
        move |[c, values]: [&Value; 2]| entry(values, k).map(|value| c.map(|x| x - value));
    let inputs = [Solved, Eigenvalues];
    rules![
        Rule::new(inputs, by(1.0)).defining(),
        Rule::mistake(&SHIFT_ADDED, inputs, by(-1.0), move |[c, values], out| {
            working!("{} + {} = {}", c[(0, 0)], values[(0, k)], first(out))
        }),
        Rule::mistake(&SHIFT_EVERYWHERE, inputs, everywhere, move |[c, values], out| {
            working!("{} − {} = {}", c.row(0), values[(0, k)], out.row(0))
        }),
        of_other_components(problem, k, |j| Shifted(j).into()),
        Rule::check("the determinant of C − λI is 0.", [Shifted(k)], |[theirs]| sides(
            determinant_of(theirs)?,
            0.0
        )),
        Rule::check(
            "adding λ to its diagonal gives back C.",
            [Shifted(k), Solved, Eigenvalues],
            move |[theirs, c, values]| {
                Some([
                    square(theirs)?.shifted(-entry(values, k)?).cells().to_vec(),
                    c.cells().to_vec(),
                ])
            }
        ),
    ]
}

pub fn direction(problem: &Problem, k: usize) -> Vec<Rule> {
    let p = problem.variables;
    let axis = if k < p { problem.axes.row(k).to_vec() } else { Vec::new() };
    let by_hand = (0..p).rev().filter(|_| (2..=LARGEST_BY_HAND).contains(&p));
    let as_a_row = |i: usize| {
        let take = move |[shifted]: [&Value; 1]| {
            (i < shifted.rows()).then(|| shifted.slice_rows(i..i + 1))
        };
        Rule::mistake(&ROW_AS_VECTOR, [Shifted(k)], take, move |_, out| {
            working!("{} is row {} of C − λI", out.cells(), i + 1)
        })
    };
    rules![
        by_hand.clone().map(|unused| without_equation(k, unused, axis.clone())),
        problem
            .authors_vector(k)
            .and_then(|theirs| normalised(&theirs))
            .map(|theirs| within_a_tie(k, theirs)),
        by_solver(k, axis.clone()),
        by_hand.map(|i| as_a_row(i).compared_as(Metric::Cells)),
        misdirections(problem, k, Direction),
        is_eigenvector(Direction(k), k),
    ]
}

/// By hand, one equation of (C − λI)v = 0 is set aside and the others are solved. With a rounded λ,
/// it matters which. The solution is as large as a row, which it is made from.
fn without_equation(k: usize, unused: usize, axis: Vec<f64>) -> Rule {
    Rule::new([Shifted(k)], move |[shifted]| {
        let size = Some(square(shifted)?.rows())
            .filter(|size| (unused + 1..=LARGEST_BY_HAND).contains(size))?;
        let scale = largest(shifted.cells());
        let solution = polynomial::cofactors(&shifted.scaled(1.0 / scale), unused);
        let is_found = size > 1 && length(&solution) > ROUND_OFF;
        is_found.then(|| row(pointing_along(scaled(&solution, scale), &axis)))?
    })
}

/// Any direction within a tie is right, so the one nearest to the author's is taken.
fn within_a_tie(k: usize, theirs: Vec<f64>) -> Rule {
    let nearest = move |[c]: [&Value; 1]| {
        let solved =
            eigen(c).filter(|solved| k < solved.values.len() && c.rows() == theirs.len())?;
        let tied = Some(solved.tied_with(k)).filter(|tied| tied.len() > 1)?;
        let part = |i, j: &usize| dot(solved.vector(*j), &theirs) * solved.vector(*j)[i];
        let shadow: Vec<f64> =
            (0..c.rows()).map(|i| tied.iter().map(|j| part(i, j)).sum()).collect();
        (squares(&shadow) > ROUND_OFF).then(|| as_large_as(c, &shadow))?
    };
    Rule::new([Solved], nearest).defining()
}

fn by_solver(k: usize, axis: Vec<f64>) -> Rule {
    let solve = move |[c]: [&Value; 1]| {
        let solved = eigen(c).filter(|solved| k < solved.values.len())?;
        as_large_as(c, &pointing_along(solved.vector(k).to_vec(), &axis))
    };
    Rule::new([Solved], solve).defining()
}

fn as_large_as(matrix: &Value, vector: &[f64]) -> Option<Value> {
    row(scaled(vector, Some(largest(matrix.cells())).filter(|&size| size > 0.0).unwrap_or(1.0)))
}

fn pointing_along(vector: Vec<f64>, axis: &[f64]) -> Vec<f64> {
    let is_opposed = vector.len() == axis.len() && dot(&vector, axis) < 0.0;
    if is_opposed { scaled(&vector, -1.0) } else { vector }
}

pub fn unit(problem: &Problem, k: usize) -> Vec<Rule> {
    let its_length = |_: [&Value; 1], out: &Value| {
        working!("{} has length {}", out.cells(), length(out.cells()))
    };
    let as_it_is = |[vector]: [&Value; 1]| Some(vector.clone());
    let as_loadings = move |[u, values]: [&Value; 2]| Some(u.scaled(root(entry(values, k)?)));
    rules![
        Rule::new([Direction(k)], |[v]| row(normalised(v.cells())?))
            .dividing_by_length()
            .defining(),
        problem.states(Direction(problem.order.position(k))).then(|| Rule::mistake(
            &NOT_NORMALISED,
            [Direction(k)],
            as_it_is,
            its_length
        )),
        Rule::mistake(&NOT_NORMALISED, [Unit(k)], as_it_is, its_length)
            .compared_as(Metric::Direction),
        by_wrong_length(k),
        Rule::mistake(
            &LOADINGS_FOR_WEIGHTS,
            [Unit(k), Eigenvalues],
            as_loadings,
            move |[u, values], out| {
                working!("{} · √{} = {}", u.cells(), values[(0, k)], out.cells())
            }
        )
        .summing(1),
        misdirections(problem, k, Unit),
        is_eigenvector(Unit(k), k),
        Rule::check("the squares of a unit vector's entries add up to 1.", [Unit(k)], |[u]| sides(
            squares(u.cells()),
            1.0
        )),
    ]
}

/// The direction may be the one that the column sums give, or the author's, as a ratio or not.
fn by_wrong_length(k: usize) -> [Rule; 3] {
    type Choose = fn([f64; 2], [f64; 2]) -> [f64; 2];
    let choices: [Choose; 3] =
        [|sums, _| [1.0, -sums[0] / sums[1]], |_, v| [1.0, v[1] / v[0]], |_, v| v];
    choices.map(|choose| {
        let parts = move |[shifted, v]: [&Value; 2]| {
            let sums = cells(shifted).map(|[a, b, c, d]| [a + c, b + d])?;
            Some((sums, choose(sums, cells(v)?)))
        };
        let divide = move |x: [&Value; 2]| {
            parts(x).and_then(|(sums, v)| row(scaled(&v, 1.0 / length(&sums))))
        };
        let shown = move |x: [&Value; 2], out: &Value| {
            let (sums, v) = parts(x).unwrap_or_default();
            let pattern = "the column sums {} have length {}, and {} / {} = {}";
            working!(pattern, &sums[..], length(&sums), &v[..], length(&sums), out.cells())
        };
        Rule::mistake(&WRONG_LENGTH, [Shifted(k), Direction(k)], divide, shown).summing(2)
    })
}

/// The mistakes that point a vector the wrong way, whatever its length.
fn misdirections(problem: &Problem, k: usize, vector: fn(usize) -> Quantity) -> Vec<Rule> {
    let p = problem.variables;
    let moving = |mistake, (i, j): (usize, usize), sign: f64| {
        altering(mistake, vector(k), move |right| {
            let mut entries = (j < right.columns()).then(|| right.cells().to_vec())?;
            entries.swap(i, j);
            entries[j] *= sign;
            row(entries)
        })
    };
    let pairs = (0..p).flat_map(|j| (0..j).map(move |i| (i, j)));
    let mut orders = vec![(0..p).collect(), (0..p).rev().collect::<Vec<_>>()];
    orders.extend(
        Some((0..p).map(|j| problem.order.component(j)).collect())
            .filter(|it| !orders.contains(it)),
    );
    rules![
        (0..p).rev().map(|i| moving(&ENTRY_SIGN, (i, i), -1.0)),
        of_other_components(problem, k, |j| vector(j).into()),
        pairs.map(|pair| moving(&ENTRIES_SWAPPED, pair, 1.0)),
        orders.into_iter().map(|columns| reading_a_row(problem, k, columns)),
        (p > 2).then(|| altering(&SIGNS_DROPPED, vector(k), |right| Some(right.map(|x| x.abs())))),
        altering(&ZERO_VECTOR, vector(k), |right| Some(right.map(|_| 0.0))),
    ]
}

/// The same step of every other component, given for component `k`.
pub fn of_other_components(problem: &Problem, k: usize, step: impl Fn(usize) -> Step) -> Vec<Rule> {
    let copy = |j: usize| {
        let pattern = format!("{{}} belongs to {}", subscripted("λ", problem.order.position(j)));
        Rule::mistake(
            &WRONG_COMPONENT,
            [step(j)],
            |[other]| Some(other.clone()),
            move |_, out| working!(&pattern, out.row(0)),
        )
    };
    (0..problem.variables).filter(|&j| j != k).map(copy).collect()
}

/// Each column may have either sign, so the signs are taken from the author.
fn reading_a_row(problem: &Problem, k: usize, columns: Vec<usize>) -> Rule {
    let (i, theirs) = (problem.order.position(k), problem.authors_vector(k));
    let read = move |[c]: [&Value; 1]| {
        let (vectors, signs) = (eigen(c)?.vectors, theirs.as_ref()?);
        let entry = |(&j, sign): (&usize, &f64)| Some(vectors.get(j, i)?.copysign(*sign));
        row(columns.iter().zip(signs).map(entry).collect::<Option<_>>()?)
    };
    let shown = move |_: [&Value; 1], out: &Value| {
        working!("entry {} of each eigenvector in turn makes {}", i + 1, out.cells())
    };
    Rule::mistake(&ROWS_FOR_COLUMNS, [Solved], read, shown).summing(2)
}

fn is_eigenvector(vector: Quantity, k: usize) -> Rule {
    let words = "C times the vector is λ times the vector, entry by entry.";
    Rule::check(words, [vector, Solved, Eigenvalues], move |[v, c, values]| {
        Some([c.apply(across(c, v)?), scaled(v.cells(), entry(values, k)?)])
    })
}
