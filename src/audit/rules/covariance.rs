//! From the analysed table to its covariance.

use super::data::{Damage, NOT_CENTRED, divided_by, shortcuts, shortcuts_that};
use super::tools::*;
use crate::lists::CollectVec;

mistakes! {
    NO_DIVISOR = Common, "no-divisor", "the scatter was never divided",
        "the scatter matrix of sums was taken as the covariance, which is an average. Each sum \
         is still to be divided, by $n − 1$ or by $n$ as the question says.";
    OF_ROWS = Rare, "covariance-of-rows", "the covariance of observations, not of variables",
        "the observations were compared with each other instead of the variables. NumPy's `cov` \
         does this unless it is given `rowvar=False`.";
    DIAGONAL_ONLY = Rare, "off-diagonal-dropped", "the covariances were left at zero",
        "the variances are right, but the entries off the diagonal were left at zero. They are \
         what tilts the axes.";
    DIVIDED_BY_P = Common, "wrong-divisor", "the wrong divisor",
        "the sums were divided by the number of variables. The $n$ of the divisor counts the \
         observations.";
    TWO_DIVISORS = Rare, "wrong-divisor", "two divisors in one matrix",
        "the variances were divided by one of $n$ and $n − 1$, and the covariances by the other. \
         Every entry takes the same divisor.";
    ROUNDED_EARLY = Common, "means-rounded-early", "the means were rounded too early",
        "the shortcut Σxy − $n$·x̄·ȳ subtracts two large numbers, so it magnifies any rounding of \
         the means. Keep more of their digits, or centre the data first.";
    MINUS_LOST = Common, "signs-dropped", "a minus sign was lost",
        "a variance is never negative, but a covariance is, where one variable falls as the other \
         rises. Its sign says which way the axes tilt.";
}

pub fn scatter(context: &Context) -> Vec<Rule> {
    rules! {
        define([Analysed], |[z]| Some(stages::scatter(z))).summing(context.rows);
        context.given.centre.then(|| NOT_CENTRED.by([Data], |[data]| Some(stages::scatter(data)),
            |[data], out| working!("the squares of the raw first column {} add up to {}",
                &data.column(0)[..], first(out))));
        shortcuts(context, |[sums]| Some(sums.clone()))
            .into_iter().map(|rule| rule.under(when(|it| !it.standardised)));
        shortcuts_that(context, Damage::Ruinous, |[sums]| Some(sums.clone())).into_iter()
            .map(|rule| rule.under(when(|it| !it.standardised)).making(&ROUNDED_EARLY,
                |_, out| Some(working!("it gives {} for the first sum of squares", first(out)))));
        diagonal_only(Scatter);
        minus_lost(context, Scatter);
        of_rows(Analysed, Value::clone, 1.0).summing(context.variables);
        symmetry(Scatter);
        diagonal("each diagonal entry is the sum of the squares of one column.", Scatter, 1.0);
        total("all the entries add up to the sum of the squares of the rows' totals.",
            Scatter, 1.0);
    }
}

pub fn covariance(context: &Context) -> Vec<Rule> {
    let (n, p) = (context.rows, context.variables as f64);
    let divide = |count: f64| move |[scatter]: [&Value; 1]| Some(scatter.map(|sum| sum / count));
    let over = |mistake: &'static Mistake, count: f64| {
        let shown =
            move |[s]: [&Value; 1], c: &Value| working!("{} / {} = {}", s[(0, 0)], count, first(c));
        mistake.by([Scatter], divide(count), shown)
    };
    // By hand, any count that is lying about may become the divisor of the rows' products.
    let counts = [p - 1.0, p].into_iter().filter(|_| context.variables <= LARGEST_BY_HAND);
    let of_rows = |table, prepare, count| of_rows(table, prepare, count).summing(context.variables);
    rules! {
        by_divisor(context, |count| define([Scatter], divide(count)));
        // The mean product and the product of the means may each be rounded.
        shortcuts(context, divide(n as f64)).into_iter()
            .map(|rule| rule.under(when(|it| it.divisor == Divisor::N && !it.standardised)));
        NO_DIVISOR.by([Scatter], divide(1.0),
            |[s], _| working!("the first sum of squares, {}, goes on undivided", first(s)));
        Divisor::BOTH.map(|used|
            over(divided_by(used), used.of(n) as f64).under(when(|it| it.divisor != used)));
        (p > 1.0).then(|| over(&DIVIDED_BY_P, p));
        diagonal_only(Covariance);
        minus_lost(context, Covariance);
        [(n, n - 1), (n - 1, n)].map(two_divisors);
        [Data, Analysed].map(|table| of_rows(table, each_row_centred, p - 1.0));
        counts.clone().map(|count| of_rows(Analysed, Value::clone, count));
        counts.map(|count| of_rows(Data, each_row_centred, count + 1.0));
        symmetry(Covariance);
        by_divisor(context, |count|
            diagonal("each diagonal entry is the variance of one column.", Covariance, count));
        by_divisor(context, |count|
            total("all the entries add up to the variance of the rows' totals.",
                Covariance, count));
    }
}

fn two_divisors((of_variances, of_others): (usize, usize)) -> Rule {
    let count =
        move |i: usize, j: usize| if i == j { of_variances as f64 } else { of_others as f64 };
    let divide = move |[s]: [&Value; 1]| {
        Some(Value::from_fn(s.rows(), s.columns(), |i, j| s[(i, j)] / count(i, j)))
            .filter(|c| c.columns() > 1)
    };
    TWO_DIVISORS.by([Scatter], divide, move |[s], c| {
        working!(
            "{} / {} = {}, but {} / {} = {}",
            s[(0, 0)],
            count(0, 0),
            first(c),
            s[(0, 1)],
            count(0, 1),
            &c.row(0)[1..2]
        )
    })
}

/// From every entry, or by hand from any one pair.
pub fn minus_lost(context: &Context, matrix: Quantity) -> Vec<Rule> {
    let p = context.variables;
    let pairs = (0..p).flat_map(|j| (0..j).map(move |i| (i, j))).filter(|_| p == 3);
    let from = |pair: Option<(usize, usize)>| {
        let is_hit = move |i: usize, j: usize| pair.is_none_or(|pair| pair == (i.min(j), i.max(j)));
        let lose = move |[m]: [&Value; 1]| {
            let entry = |i, j| if is_hit(i, j) { m[(i, j)].abs() } else { m[(i, j)] };
            Some(Value::from_fn(m.rows(), m.columns(), entry)).filter(|wrong| wrong != m)
        };
        MINUS_LOST.by([matrix], lose, |[right], wrong| {
            let lost =
                right.places().find(|&place| right[place] != wrong[place]).unwrap_or_default();
            working!("{} becomes {}", &[right[lost]][..], wrong[lost])
        })
    };
    [None].into_iter().chain(pairs.map(Some)).map(from).collect_vec()
}

pub fn diagonal_only(matrix: Quantity) -> Rule {
    let kept = |m: &Value| m.cell_by_cell(&Value::identity(m.rows()), |x, keep| x * keep + 0.0);
    DIAGONAL_ONLY.altering(matrix, move |[right]| square(right).map(kept))
}

fn each_row_centred(table: &Value) -> Value {
    let columns = table.transpose();
    stages::centre(&columns, &stages::means(&columns)).transpose()
}

fn of_rows(table: Quantity, prepare: fn(&Value) -> Value, count: f64) -> Rule {
    let pattern = "the squares along the first row {}, added and divided by {}, give {}";
    let shown =
        move |[x]: [&Value; 1], c: &Value| working!(pattern, prepare(x).row(0), count, first(c));
    OF_ROWS.by([table], move |[x]| Some(prepare(x).row_products().scaled(1.0 / count)), shown)
}

pub fn symmetry(matrix: Quantity) -> Rule {
    check("the matrix is symmetric.", [matrix], |[m]| cell_by_cell(m, &square(m)?.transpose()))
}

fn diagonal(words: &'static str, matrix: Quantity, count: f64) -> Rule {
    let variance = move |column: &[f64]| squares(column) / count;
    check(words, [matrix, Analysed], move |[m, z]| Some([m.diagonal(), of_columns(z, variance)]))
}

fn total(words: &'static str, matrix: Quantity, count: f64) -> Rule {
    let of_totals = |z: &Value| z.each_row().map(|row| sum(row).powi(2)).sum::<f64>();
    check(words, [matrix, Analysed], move |[m, z]| sides(sum(m.cells()), of_totals(z) / count))
}
