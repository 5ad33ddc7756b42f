//! From the analysed table to the matrix whose eigenvectors are wanted.

use super::data::{NOT_CENTRED, NOT_STANDARDISED, VARIANCE_FOR_STD, WRONG_DIVISOR};
use super::tools::*;
use crate::linalg::Matrix;
use crate::linalg::polynomial::LARGEST_BY_HAND;

static NO_DIVISOR: Mistake = Mistake {
    name: "no-divisor",
    title: "the scatter was never divided",
    explanation: "the scatter matrix of sums was taken as the covariance, which is an average. The \
                  directions survive, but every variance is too big.",
    frequency: Common,
};

static OF_ROWS: Mistake = Mistake {
    name: "covariance-of-rows",
    title: "the covariance of observations, not of variables",
    explanation: "the observations were compared with each other instead of the variables. NumPy's \
                  `cov` does this unless it is given `rowvar=False`.",
    frequency: Rare,
};

static DIAGONAL_ONLY: Mistake = Mistake {
    name: "off-diagonal-dropped",
    title: "the covariances were left at zero",
    explanation: "the variances are right, but the entries off the diagonal were left at zero. They \
                  are what tilts the axes.",
    frequency: Rare,
};

pub fn scatter(problem: &Problem) -> Vec<Rule> {
    let of_raw_data = Rule::mistake(
        &NOT_CENTRED,
        [Data],
        |[data]| Some(stages::scatter(data)),
        |[data], out| {
            working!(
                "the squares of the raw first column {} add up to {}",
                &data.column(0)[..],
                first(out)
            )
        },
    );
    rules![
        Rule::new([Analysed], |[table]| Some(stages::scatter(table)))
            .summing(problem.rows)
            .defining(),
        problem.given.centre.then_some(of_raw_data),
        diagonal_only(Scatter),
        of_rows(problem, Analysed, Value::clone, 1),
        symmetry(Scatter),
        sums_of_products(
            Scatter,
            1.0,
            [
                "each diagonal entry is the sum of the squares of one column.",
                "all the entries add up to the sum of the squares of the rows' totals.",
            ]
        ),
    ]
}

/// The covariance of the data before any scaling.
pub fn unscaled(problem: &Problem) -> Vec<Rule> {
    let over = |count: f64| {
        Rule::new([Centred], move |[table]| Some(stages::scatter(table).scaled(1.0 / count)))
            .summing(2)
            .defining()
    };
    by_divisor(problem, over).into()
}

pub fn covariance(problem: &Problem) -> Vec<Rule> {
    let (n, p) = (problem.rows, problem.variables);
    let over = |count: usize| {
        let divide = move |[scatter]: [&Value; 1]| Some(scatter.scaled(1.0 / count as f64));
        Rule::mistake(&WRONG_DIVISOR, [Scatter], divide, move |[scatter], out| {
            working!("{} / {} = {}", scatter[(0, 0)], count, first(out))
        })
    };
    let checks = |used: Divisor| {
        let words = [
            "each diagonal entry is the variance of one column.",
            "all the entries add up to the variance of the rows' totals.",
        ];
        sums_of_products(Covariance, used.of(n) as f64, words)
            .map(|check| check.under(when(|it| it.divisor == used)))
    };
    // By hand, any count that is lying about may become the divisor of the rows' products.
    let counts = [p - 1, p].into_iter().filter(|_| p <= LARGEST_BY_HAND);
    rules![
        by_divisor(problem, |count| Rule::new([Scatter], move |[scatter]| Some(
            scatter.map(|x| x / count)
        ))
        .defining()),
        Rule::mistake(
            &NO_DIVISOR,
            [Scatter],
            |[scatter]| Some(scatter.clone()),
            |[scatter], _| {
                working!("the first sum of squares, {}, goes on undivided", first(scatter))
            }
        ),
        Divisor::BOTH.map(|used| over(used.of(n)).under(when(|it| it.divisor != used))),
        (p > 1).then(|| over(p)),
        diagonal_only(Covariance),
        [Data, Analysed].map(|table| of_rows(problem, table, each_row_centred, p - 1)),
        counts.flat_map(|count| {
            [
                of_rows(problem, Analysed, Value::clone, count),
                of_rows(problem, Data, each_row_centred, count + 1),
            ]
        }),
        symmetry(Covariance),
        Divisor::BOTH.into_iter().flat_map(checks),
    ]
}

pub fn correlation() -> Vec<Rule> {
    let over = |matrix: &Value, size: fn(f64) -> f64| {
        let sizes: Vec<f64> = square(matrix)?.diagonal().into_iter().map(size).collect();
        let entry = |i, j| if i == j { 1.0 } else { matrix[(i, j)] / (sizes[i] * sizes[j]) };
        Some(Matrix::from_fn(sizes.len(), sizes.len(), entry))
    };
    rules![
        Rule::new([Unscaled], move |[c]| over(c, f64::sqrt)).summing(3),
        Rule::new([Covariance], move |[c]| over(c, f64::sqrt)).summing(3).defining(),
        Rule::mistake(
            &VARIANCE_FOR_STD,
            [Covariance],
            move |[c]| over(c, |variance| variance),
            |[c], out| {
                let last = c.rows() - 1;
                working!(
                    "{} / ({} · {}) = {}",
                    c[(0, last)],
                    c[(0, 0)],
                    c[(last, last)],
                    &[out[(0, last)]][..]
                )
            }
        ),
        stopping_at(&NOT_STANDARDISED, Covariance),
        symmetry(Correlation),
        Rule::check("every diagonal entry is 1.", [Correlation], |[r]| Some([
            r.diagonal(),
            vec![1.0; r.rows()]
        ])),
        Rule::check(
            "a correlation times its two standard deviations gives back the covariance.",
            [Correlation, Covariance],
            |[r, c]| {
                let spreads: Vec<f64> = c.diagonal().into_iter().map(root).collect();
                let back = |i, j| r[(i, j)] * spreads[i] * spreads[j];
                (r.shape() == c.shape()).then(|| {
                    [Matrix::from_fn(r.rows(), r.rows(), back).cells().to_vec(), c.cells().to_vec()]
                })
            },
        ),
    ]
}

/// The covariance or the correlations, whichever goes on. The covariance of standardised data is
/// the correlations, unless its two divisors differ.
pub fn solved(problem: &Problem) -> Vec<Rule> {
    if problem.given.data().is_none() {
        return rules![
            Rule::same_as(Covariance).under(when(|it| !it.standardised)),
            Rule::same_as(Correlation).under(when(|it| it.standardised)),
            stopping_at(&NOT_STANDARDISED, Covariance)
                .unrounded()
                .under(when(|it| it.standardised)),
        ];
    }
    let by_correlations = Rule::new([Correlation], |[r]| Some(r.clone())).unrounded();
    rules![
        Rule::same_as(Covariance),
        problem
            .states(Correlation)
            .then(|| by_correlations.under(when(|it| it.standardised && it.scale == it.divisor))),
    ]
}

pub fn diagonal_only(matrix: Quantity) -> Rule {
    altering(&DIAGONAL_ONLY, matrix, |right| {
        Some(Matrix::from_fn(right.rows(), right.columns(), |i, j| {
            if i == j { right[(i, j)] } else { 0.0 }
        }))
    })
}

fn each_row_centred(table: &Value) -> Value {
    let columns = table.transpose();
    stages::centre(&columns, &stages::means(&columns)).transpose()
}

fn of_rows(problem: &Problem, table: Quantity, prepare: fn(&Value) -> Value, count: usize) -> Rule {
    let products =
        move |[table]: [&Value; 1]| Some(prepare(table).row_products().scaled(1.0 / count as f64));
    let shown = move |[table]: [&Value; 1], out: &Value| {
        let pattern = "the squares along the first row {}, added and divided by {}, give {}";
        working!(pattern, prepare(table).row(0), count, first(out))
    };
    Rule::mistake(&OF_ROWS, [table], products, shown).summing(problem.variables)
}

fn symmetry(matrix: Quantity) -> Rule {
    Rule::check("the matrix is symmetric.", [matrix], |[m]| {
        Some([m.cells().to_vec(), square(m)?.transpose().cells().to_vec()])
    })
}

fn sums_of_products(
    matrix: Quantity,
    count: f64,
    [diagonal, total]: [&'static str; 2],
) -> [Rule; 2] {
    [
        Rule::check(diagonal, [matrix, Analysed], move |[m, table]| {
            Some([m.diagonal(), of_columns(table, |column| squares(column) / count)])
        }),
        Rule::check(total, [matrix, Analysed], move |[m, table]| {
            sides(sum(m.cells()), squares(&table.each_row().map(sum).collect::<Vec<_>>()) / count)
        }),
    ]
}
