//! From the eigenvectors to each observation's place along them.

use super::data::{NOT_CENTRED, NOT_STANDARDISED, SIGNS_DROPPED};
use super::tools::*;
use super::vectors::{NOT_NORMALISED, of_other_components};
use crate::audit::engine::tolerance::ROUND_OFF;

static NEGATED: Mistake = Mistake {
    name: "scores-negated",
    title: "the opposite sign to its vector",
    explanation: "either sign of an eigenvector is legal, but what is worked out from a vector must \
                  take that vector's sign.",
    frequency: Common,
};

static WHITENED_BY_VARIANCE: Mistake = Mistake {
    name: "whitened-by-variance",
    title: "divided by λ, not by √λ",
    explanation: "λ is the variance of the scores. To make that 1 they are divided by their standard \
                  deviation, √λ.",
    frequency: Common,
};

static NOT_WHITENED: Mistake = Mistake {
    name: "not-whitened",
    title: "the scores were not rescaled",
    explanation: "these are the plain scores, whose variance is λ. They are still to be divided by √λ.",
    frequency: Common,
};

static OWN_MEANS: Mistake = Mistake {
    name: "centred-on-own-means",
    title: "the new rows were centred on their own means",
    explanation: "the components were fitted around the first table's means, so new observations are \
                  measured from those too.",
    frequency: Rare,
};

/// The mistakes that any column for one component can have.
pub fn of_any_column(problem: &Problem, step: Step) -> Vec<Rule> {
    let is_signed = problem.signed.contains(&step.column);
    let others = || of_other_components(problem, step.column, |j| step.quantity.column(j));
    rules![
        is_signed.then(|| altering(&NEGATED, step, |right| Some(right.scaled(-1.0)))),
        others(),
        // The other component's sign is free, even where this one's is not.
        others().into_iter().filter(|_| is_signed).map(Rule::negated),
        altering(&SIGNS_DROPPED, step, |right| Some(right.map(|x| x.abs()))),
    ]
}

/// A column that is right but for its scale, as if projected on a vector of another length.
fn stretched(step: Step) -> Rule {
    let shown = |[right]: [&Value; 1], out: &Value| {
        working!(
            "the column is {} times the right one",
            length(out.cells()) / length(right.cells())
        )
    };
    Rule::mistake(&NOT_NORMALISED, [step], |[right]| Some(right.clone()), shown)
        .compared_as(Metric::Direction)
}

pub fn scores(problem: &Problem, k: usize) -> Vec<Rule> {
    let (step, p) = (Scores.column(k), problem.variables);
    let of_raw_data = Rule::mistake(
        &NOT_CENTRED,
        [Data, Unit(k)],
        |[data, u]| project(data, u),
        |[data, u], out| {
            working!("the raw first row gives {} · {} = {}", data.row(0), u.cells(), first(out))
        },
    );
    let balance = Rule::check("a column of scores adds up to 0.", [step], |[theirs]| {
        sides(sum(theirs.cells()), 0.0)
    });
    let variance = |count: f64| {
        Rule::check(
            "the variance of the scores is the eigenvalue.",
            [step, Eigenvalues.into()],
            move |[theirs, values]| sides(squares(theirs.cells()) / count, entry(values, k)?),
        )
    };
    rules![
        Rule::new([Analysed, Unit(k)], |[table, u]| project(table, u)).summing(p).defining(),
        problem.given.centre.then(|| [of_raw_data.summing(p), balance]).into_iter().flatten(),
        stretched(step),
        of_any_column(problem, step),
        by_divisor(problem, variance),
        Rule::check(
            "each score is its row times your own vector.",
            [step, Analysed.into(), Unit(k).into()],
            |[theirs, table, u]| {
                Some([theirs.cells().to_vec(), project(table, u)?.cells().to_vec()])
            }
        ),
    ]
}

/// Scores over the entry of a list for their component, passed through `size`.
fn over(k: usize, size: fn(f64) -> f64) -> impl Fn([&Value; 2]) -> Option<Value> {
    move |[scores, list]| {
        let (own, most) = (entry(list, k)?, entry(list, 0)?);
        // What is left of a component with no variance is round-off.
        (own > most * ROUND_OFF).then(|| scores.scaled(1.0 / size(own)))
    }
}

pub fn left_vectors(problem: &Problem, k: usize) -> Vec<Rule> {
    let step = LeftVectors.column(k);
    rules![
        Rule::new([Scores.column(k), SingularValues.into()], over(k, |value| value)).defining(),
        stretched(step),
        of_any_column(problem, step),
        Rule::check("the squares of a column add up to 1.", [step], |[theirs]| sides(
            squares(theirs.cells()),
            1.0
        )),
    ]
}

pub fn whitened(problem: &Problem, k: usize) -> Vec<Rule> {
    let (step, inputs) = (Whitened.column(k), [Scores.column(k), Eigenvalues.into()]);
    let variance = |count: f64| {
        Rule::check("each whitened column has variance 1.", [step], move |[theirs]| {
            sides(squares(theirs.cells()) / count, 1.0)
        })
    };
    rules![
        Rule::new(inputs, over(k, root)).summing(2).defining(),
        Rule::mistake(
            &WHITENED_BY_VARIANCE,
            inputs,
            over(k, |value| value),
            move |[scores, values], out| {
                working!("{} / {} = {}", scores[(0, 0)], values[(0, k)], first(out))
            }
        ),
        stopping_at(&NOT_WHITENED, Scores.column(k)),
        of_any_column(problem, step),
        by_divisor(problem, variance),
    ]
}

pub fn new_scores(problem: &Problem, k: usize) -> Vec<Rule> {
    let (step, p) = (NewScores.column(k), problem.variables);
    rules![
        Rule::new([NewAnalysed, Unit(k)], |[rows, u]| project(rows, u)).summing(p).defining(),
        stretched(step),
        of_any_column(problem, step),
    ]
}

/// The new observations, measured from the data's means. A given matrix brings its means with it.
pub fn new_centred(problem: &Problem) -> Vec<Rule> {
    let Some(new) = problem.given.new.clone() else { return Vec::new() };
    if !problem.given.centre {
        return vec![Rule::given(new)];
    }
    let wrongly = |mistake, pattern: &'static str, rows: Value| {
        Rule::mistake(
            mistake,
            [Data; 0],
            move |[]| Some(rows.clone()),
            move |[], out| working!(pattern, out.row(0)),
        )
    };
    let on_their_own = (new.rows() > 1).then(|| stages::centre(&new, &stages::means(&new)));
    rules![
        wrongly(&NOT_CENTRED, "the first new row goes on as {}", new.clone()).unrounded(),
        on_their_own.map(|rows| wrongly(&OWN_MEANS, "the first new row becomes {}", rows)),
        match &problem.given.means {
            Some(means) => Rule::given(stages::centre(&new, means)),
            None =>
                Rule::new([Means], move |[means]| Some(stages::centre(&new, across(&new, means)?)))
                    .defining(),
        },
    ]
}

/// The same, scaled as the data was. A given matrix has the variances on its diagonal.
pub fn new_analysed(problem: &Problem) -> Vec<Rule> {
    let divide =
        |rows: &Value, spreads: &Value| Some(stages::standardise(rows, across(rows, spreads)?));
    let scaled = if problem.given.data().is_some() {
        Rule::new([NewCentred, StdDevs], move |[rows, spreads]| divide(rows, spreads))
    } else {
        Rule::new([NewCentred, Covariance], move |[rows, c]| {
            divide(rows, &row(c.diagonal())?.map(|&x| root(x)))
        })
    };
    let standardised = when(|it| it.standardised);
    rules![
        Rule::same_as(NewCentred).under(when(|it| !it.standardised)),
        scaled.summing(2).defining().under(standardised),
        stopping_at(&NOT_STANDARDISED, NewCentred).unrounded().under(standardised),
    ]
}
