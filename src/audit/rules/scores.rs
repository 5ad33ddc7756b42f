//! From the eigenvectors to each observation's place along them, and the error that is left.

use super::data::{NOT_CENTRED, NOT_STANDARDISED, SIGNS_DROPPED};
use super::tools::*;
use super::vectors::{NOT_NORMALISED, of_others};
use crate::lists::CollectVec;

mistakes! {
    NEGATED = Common, "scores-negated", "the opposite sign to its vector",
        "either sign of an eigenvector is legal, but what is worked out from a vector must take \
         that vector's sign.";
    AVERAGED_OVER_ROWS = Common, "wrong-divisor", "an average over the rows, not the cells",
        "the squared error was divided by $n$ or $n − 1$. This problem asks for the error per cell, and \
         there are $n·p$ cells.";
}

/// The mistakes that any column for one component can have. Another component's sign is free, even
/// where this one's is not.
pub fn of_any_column(context: &Context, step: Node) -> Vec<Rule> {
    let is_signed = context.signed.contains(&step.column);
    let others = |sign| of_others(context, step.column, sign, |j| step.quantity.column(j));
    rules! {
        is_signed.then(|| NEGATED.altering(step, |[right]| Some(right.scaled(-1.0))));
        others(1.0);
        if is_signed { others(-1.0) } else { Vec::new() };
        SIGNS_DROPPED.altering(step, |[right]| Some(right.map(|x| x.abs())));
    }
}

/// A column that is right but for its scale, as if projected on a vector of another length.
pub fn stretched(step: Node) -> Rule {
    let shown = |[right]: [&Value; 1], out: &Value| {
        working!(
            "the column is {} times the right one",
            length(out.cells()) / length(right.cells())
        )
    };
    NOT_NORMALISED.by([step], |[right]| Some(right.clone()), shown).compared_as(Metric::Direction)
}

pub fn scores(context: &Context, k: usize) -> Vec<Rule> {
    let (step, p, is_centred) = (Scores.column(k), context.variables, context.given.centre);
    let raw = |[data, u]: [&Value; 2], out: &Value| {
        working!("the raw first row gives {} · {} = {}", data.row(0), u.cells(), first(out))
    };
    rules! {
        define([Analysed, Unit(k)], |[z, u]| project(z, u)).summing(p);
        is_centred.then(|| NOT_CENTRED.by([Data, Unit(k)], |[x, u]| project(x, u), raw).summing(p));
        NOT_STANDARDISED.by([Centred, Unit(k)], |[x, u]| project(x, u), |[x, u], out|
            working!("the unscaled first row gives {} · {} = {}", x.row(0), u.cells(), first(out)))
            .summing(p).under(when(|it| it.standardised));
        stretched(step);
        of_any_column(context, step);
        is_centred.then(||
            check("a column of scores adds up to 0.", [step], |[y]| sides(sum(y.cells()), 0.0)));
        by_divisor(context, |count| check("the variance of the scores is the eigenvalue.",
            [step, Eigenvalues.into()],
            move |[y, all]| sides(squares(y.cells()) / count, entry(all, k)?)));
        check("each score is its row times your own vector.",
            [step, Analysed.into(), Unit(k).into()], |[y, z, u]| cell_by_cell(y, &project(z, u)?));
    }
}

/// The vector and the scores of each of the first `kept` components.
pub fn components(kept: usize) -> Vec<Node> {
    (0..kept).flat_map(|k| [Unit(k).into(), Scores.column(k)]).collect_vec()
}

/// The analysed table, rebuilt from its [`components`].
pub fn rebuilt(components: &[&Value]) -> Option<Value> {
    let stack = |first| {
        Value::from_rows(components[first..].iter().step_by(2).map(|it| it.cells().to_vec()))
    };
    Some(stages::reconstruct(&stack(1)?.transpose(), &stack(0)?))
}

/// The sum of the eigenvalues after the first `kept`.
pub fn dropped(values: &Value, kept: usize) -> Option<f64> {
    values.cells().get(kept..).map(sum)
}

/// The error per cell when component `last` is the last that is kept.
pub fn mse(context: &Context, last: usize) -> Vec<Rule> {
    if last >= context.known_values && last < context.variables {
        return Vec::new();
    }
    let (kept, cells) = (last + 1, (context.rows * context.variables) as f64);
    let lost =
        move |count: f64| move |[all]: [&Value; 1]| number(count * dropped(all, kept)? / cells);
    // Rebuilding a large problem from vectors that are not on the page shows nothing new, slowly.
    let has_vectors =
        context.variables <= LARGEST_BY_HAND || context.authors_vectors.iter().any(Option::is_some);
    let is_summed = [Reconstruction, RowErrors, Sse].into_iter().any(|step| context.states(step));
    let from_sum = route([Sse], move |[sse]| Some(sse.scaled(1.0 / cells)));
    let rebuilding = Rule::of_many([vec![Analysed.into()], components(kept)].concat(), |x| {
        number(stages::mse(x[0], &rebuilt(&x[1..]).filter(|it| it.shape() == x[0].shape())?))
    });
    let from_shares = route([Analysed, Cumulative], move |[z, totals]| {
        number((1.0 - entry(totals, last)?) * squares(z.cells()) / cells)
    });
    rules! {
        (is_summed && kept == context.kept()).then_some(from_sum);
        (last < LARGEST_BY_HAND && has_vectors).then_some(rebuilding.summing(2));
        (context.states(Explained) || context.states(Cumulative)).then_some(from_shares);
        by_divisor(context, |count| define([Eigenvalues], lost(count)));
        [context.rows, context.rows - 1].into_iter().filter(|_| context.given.is_error_per_cell).map(|rows|
            AVERAGED_OVER_ROWS.by([Mse.column(last)], move |[right]| Some(right.scaled(cells / rows as f64)),
                move |[right], out| working!("{} / {} = {}", right[(0, 0)] * cells, rows as f64, first(out))));
        by_divisor(context, |count| check(
            "it is the sum of the dropped eigenvalues, times the divisor, over $n·p$.",
            [Mse.column(last), Eigenvalues.into()],
            move |[theirs, all]| cell_by_cell(theirs, &lost(count)([all])?)));
    }
}
