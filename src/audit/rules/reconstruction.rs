//! From the scores back to the table, and what is lost on the way.

use super::interpretation::DIVISOR_NOT_RESTORED;
use super::tools::*;
use crate::linalg::Matrix;
use crate::linalg::polynomial::LARGEST_BY_HAND;

static MEAN_NOT_RESTORED: Mistake = Mistake {
    name: "mean-not-restored",
    title: "not taken back to the data's units",
    explanation: "scores times vectors rebuilds the analysed table. Any scaling is then undone, and \
                  the means are added back.",
    frequency: Common,
};

static NOT_SQUARED: Mistake = Mistake {
    name: "distance-not-squared",
    title: "distances in place of their squares",
    explanation: "a square root was taken. The error is the squared distance itself.",
    frequency: Common,
};

static KEPT_FOR_LOST: Mistake = Mistake {
    name: "kept-for-lost",
    title: "what is kept in place of what is lost",
    explanation: "the kept components were added up. The error is in those that are dropped.",
    frequency: Rare,
};

/// The analysed table from the first `kept` components. Its inputs are each one's vector and scores.
fn rebuilt_from(pairs: &[&Value]) -> Option<Value> {
    let stack = |first: usize| {
        Matrix::from_rows(pairs[first..].iter().step_by(2).map(|it| it.cells().to_vec()))
    };
    Some(stages::reconstruct(&stack(1)?.transpose(), &stack(0)?))
}

fn pairs(kept: usize) -> impl Iterator<Item = Step> {
    (0..kept).flat_map(|k| [Unit(k).into(), Scores.column(k)])
}

pub fn rebuilt(problem: &Problem) -> Vec<Rule> {
    vec![
        Rule::of_many(pairs(problem.kept()).collect(), rebuilt_from)
            .summing(problem.kept())
            .defining(),
    ]
}

fn plus(table: &Value, means: &Value) -> Option<Value> {
    Some(table.by_column(across(table, means)?, |x, mean| x + mean))
}

fn times(table: &Value, spreads: &Value) -> Option<Value> {
    Some(table.by_column(across(table, spreads)?, |x, spread| x * spread))
}

pub fn table(problem: &Problem) -> Vec<Rule> {
    if !problem.given.centre {
        return vec![Rule::same_as(Rebuilt)];
    }
    let (plain, standardised) = (when(|it| !it.standardised), when(|it| it.standardised));
    let half_way = |list: Quantity, restore: fn(&Value, &Value) -> Option<Value>| {
        let shown =
            |[z, _]: [&Value; 2], out: &Value| working!("{} becomes {}", z.row(0), out.row(0));
        Rule::mistake(&MEAN_NOT_RESTORED, [Rebuilt, list], move |[z, list]| restore(z, list), shown)
            .under(standardised)
    };
    rules![
        Rule::new([Rebuilt, Means], |[z, means]| plus(z, means)).defining().under(plain),
        Rule::new([Rebuilt, StdDevs, Means], |[z, spreads, means]| plus(
            &times(z, spreads)?,
            means
        ))
        .summing(1)
        .defining()
        .under(standardised),
        stopping_at(&MEAN_NOT_RESTORED, Rebuilt),
        half_way(StdDevs, times),
        half_way(Means, plus),
        Rule::check(
            "the rebuilt columns have the data's means.",
            [Reconstruction, Means],
            |[theirs, means]| { Some([stages::means(theirs), means.cells().to_vec()]) }
        ),
    ]
}

/// The sum of the squares of each row of a difference, in columns of these sizes.
fn row_squares(table: &Value, copy: &Value, sizes: Option<&Value>) -> Option<Value> {
    let mut errors = (table.shape() == copy.shape()).then(|| table - copy)?;
    if let Some(sizes) = sizes {
        errors = stages::standardise(&errors, across(&errors, sizes)?);
    }
    row(errors.each_row().map(squares).collect())
}

pub fn row_errors(problem: &Problem) -> Vec<Rule> {
    let (p, kept) = (problem.variables, problem.kept());
    let by_pythagoras = |x: &[&Value]| {
        let error = |(i, z): (usize, &[f64])| {
            Some(
                squares(z)
                    - x[1..].iter().map(|y| entry(y, i).map(|y| y * y)).sum::<Option<f64>>()?,
            )
        };
        row(x[0].each_row().enumerate().map(error).collect::<Option<_>>()?)
    };
    let scores = (0..kept).map(|k| Scores.column(k));
    rules![
        Rule::new([Data, Reconstruction], |[data, copy]| row_squares(data, copy, None))
            .summing(p)
            .under(when(|it| !it.standardised)),
        Rule::new([Data, Reconstruction, StdDevs], |[data, copy, spreads]| row_squares(
            data,
            copy,
            Some(spreads)
        ))
        .summing(p)
        .under(when(|it| it.standardised)),
        Rule::new([Analysed, Rebuilt], |[table, copy]| row_squares(table, copy, None))
            .summing(p)
            .defining(),
        Rule::of_many([Analysed.into()].into_iter().chain(scores).collect(), by_pythagoras)
            .summing(p + kept),
        unsquared(RowErrors),
        by_divisor(problem, |count| adds_up_to_dropped(
            "the errors add up to the divisor times the sum of the dropped eigenvalues.",
            RowErrors.into(),
            kept,
            1.0,
            count
        )),
    ]
}

fn unsquared(step: Quantity) -> Rule {
    Rule::mistake(
        &NOT_SQUARED,
        [step],
        |[right]| Some(right.map(|&x| root(x))),
        |[right], out| working!("√{} = {}", right[(0, 0)], first(out)),
    )
}

fn dropped(values: &Value, kept: usize) -> Option<f64> {
    values.cells().get(kept..).map(sum)
}

fn adds_up_to_dropped(
    words: &'static str,
    step: Step,
    kept: usize,
    times: f64,
    count: f64,
) -> Rule {
    Rule::check(words, [step, Eigenvalues.into()], move |[theirs, values]| {
        sides(times * sum(theirs.cells()), count * dropped(values, kept)?)
    })
}

pub fn sse(problem: &Problem) -> Vec<Rule> {
    let kept = problem.kept();
    let of_the_kept = |count: f64| {
        let total = move |values: &Value| values.cells().get(..kept).map(sum);
        Rule::mistake(
            &KEPT_FOR_LOST,
            [Eigenvalues],
            move |[values]| number(count * total(values)?),
            move |[values], out| {
                working!("{} · {} = {}", count, total(values).unwrap_or(0.0), first(out))
            },
        )
    };
    let words = "it is the divisor times the sum of the dropped eigenvalues.";
    rules![
        Rule::new([RowErrors], |[errors]| number(sum(errors.cells()))),
        Rule::new([SingularValues], move |[values]| number(dropped(&values.map(|x| x * x), kept)?))
            .summing(problem.variables),
        by_divisor(problem, |count| Rule::new([Eigenvalues], move |[values]| number(
            count * dropped(values, kept)?
        ))
        .defining()),
        Rule::mistake(
            &DIVISOR_NOT_RESTORED,
            [Eigenvalues],
            move |[values]| number(dropped(values, kept)?),
            |_, out| { working!("the dropped eigenvalues add up to {}", first(out)) }
        ),
        unsquared(Sse),
        by_divisor(problem, of_the_kept),
        by_divisor(problem, |count| adds_up_to_dropped(words, Sse.into(), kept, 1.0, count)),
    ]
}

/// The error per cell when component `last` is the last that is kept.
pub fn mse(problem: &Problem, last: usize) -> Vec<Rule> {
    let (kept, cells) = (last + 1, (problem.rows * problem.variables) as f64);
    let by_rebuilding = move |x: &[&Value]| {
        number(sum(row_squares(x[0], &rebuilt_from(&x[1..])?, None)?.cells()) / cells)
    };
    // Rebuilding a large problem from vectors that are not on the page shows nothing new, slowly.
    let has_vectors =
        problem.variables <= LARGEST_BY_HAND || problem.authors_vectors.iter().any(Option::is_some);
    let inputs = [Analysed.into()].into_iter().chain(pairs(kept)).collect();
    let words = "the error times n·p is the divisor times the sum of the dropped eigenvalues.";
    rules![
        (kept == problem.kept()
            && (problem.states(Sse)
                || problem.states(RowErrors)
                || problem.states(Reconstruction)))
        .then(|| Rule::new([Sse], move |[sse]| Some(sse.scaled(1.0 / cells)))),
        (last < LARGEST_BY_HAND && has_vectors)
            .then(|| Rule::of_many(inputs, by_rebuilding).summing(2)),
        Rule::new([Analysed, Cumulative], move |[table, totals]| number(
            (1.0 - entry(totals, last)?) * squares(table.cells()) / cells
        )),
        by_divisor(problem, |count| Rule::new([Eigenvalues], move |[values]| number(
            count * dropped(values, kept)? / cells
        ))
        .defining()),
        by_divisor(problem, |count| adds_up_to_dropped(
            words,
            Mse.column(last),
            kept,
            cells,
            count
        )),
    ]
}
