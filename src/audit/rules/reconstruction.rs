//! From the scores back to the table, and what is lost on the way.

use super::interpretation::DIVISOR_NOT_RESTORED;
use super::scores::dropped;
use super::tools::*;
use crate::lists::CollectVec;

mistakes! {
    MEAN_NOT_RESTORED = Common, "mean-not-restored", "not taken back to the data's units",
        "scores times vectors rebuilds the analysed table. Any scaling is then undone, and the \
         means are added back.";
    NOT_SQUARED = Common, "distance-not-squared", "distances in place of their squares",
        "a square root was taken. The error is the squared distance itself.";
    KEPT_FOR_LOST = Rare, "kept-for-lost", "what is kept in place of what is lost",
        "the kept components were added up. The error is in those that are dropped.";
}

pub fn table() -> Vec<Rule> {
    let (plus, times): (fn(_, _) -> _, fn(_, _) -> _) =
        (|z, mean| z + mean, |z, spread| z * spread);
    let standardised = when(|it| it.standardised);
    rules! {
        define([Rebuilt, Means], move |[z, m]| across(z, m, plus))
            .under(when(|it| !it.standardised));
        define([Rebuilt, StdDevs, Means], move |[z, s, m]| across(&across(z, s, times)?, m, plus))
            .summing(1).under(standardised);
        MEAN_NOT_RESTORED.stopping_at(Rebuilt);
        [(StdDevs, times), (Means, plus)].map(|(list, restore)|
            MEAN_NOT_RESTORED.by([Rebuilt, list], move |[z, list]| across(z, list, restore),
                |[z, _], out| working!("{} becomes {}", z.row(0), out.row(0))).under(standardised));
        check("the rebuilt columns have the data's means.", [Reconstruction, Means],
            |[theirs, means]| Some([stages::means(theirs), means.cells().to_vec()]));
    }
}

pub fn row_errors(context: &Context) -> Vec<Rule> {
    let (p, kept) = (context.variables, context.kept());
    let gaps = |table: &Value, copy: &Value| (table.shape() == copy.shape()).then(|| table - copy);
    let by_rows = |gaps: Value| row(gaps.each_row().map(squares).collect_vec());
    let by_pythagoras = move |x: &[&Value]| {
        let along = Value::from_rows(x[1..].iter().map(|scores| scores.cells().to_vec()))?;
        gaps(x[0], &by_rows(along.transpose())?)
    };
    let table_and_scores =
        [Distances.into()].into_iter().chain((0..kept).map(|k| Scores.column(k)));
    let from_scores =
        Rule::of_many(table_and_scores.collect_vec(), by_pythagoras).summing(p + kept);
    rules! {
        context.states(Reconstruction).then(|| [
            route([Data, Reconstruction], move |[x, copy]| by_rows(gaps(x, copy)?))
                .summing(p).under(when(|it| !it.standardised)),
            route([Data, Reconstruction, StdDevs],
                move |[x, copy, s]| by_rows(across(&gaps(x, copy)?, s, |gap, s| gap / s)?))
                .summing(p).under(when(|it| it.standardised)),
        ]).into_iter().flatten();
        define([Analysed, Rebuilt], move |[z, copy]| by_rows(gaps(z, copy)?)).summing(p);
        if context.given.data().is_some() { from_scores } else { from_scores.defining() };
        of_any_error(context, RowErrors);
    }
}

pub fn sse(context: &Context) -> Vec<Rule> {
    if context.kept() > context.known_values {
        return Vec::new();
    }
    let kept = context.kept();
    let retained = move |values: &Value| sum(&values.cells()[..kept.min(values.columns())]);
    rules! {
        route([RowErrors], |[errors]| number(sum(errors.cells())));
        (context.known_values == context.variables).then(||
            route([SingularValues], move |[values]| number(dropped(&values.map(|x| x * x), kept)?))
                .summing(context.variables));
        by_divisor(context, |count|
            define([Eigenvalues], move |[all]| number(count * dropped(all, kept)?)));
        DIVISOR_NOT_RESTORED.by([Eigenvalues], move |[values]| number(dropped(values, kept)?),
            |_, out| working!("the dropped eigenvalues add up to {}", first(out)));
        by_divisor(context, |count| KEPT_FOR_LOST.by([Eigenvalues],
            move |[all]| number(count * retained(all)),
            move |[all], out| working!("{} · {} = {}", count, retained(all), first(out))));
        of_any_error(context, Sse);
    }
}

fn of_any_error(context: &Context, step: Quantity) -> Vec<Rule> {
    let kept = context.kept();
    rules! {
        NOT_SQUARED.by([step], |[right]| Some(right.map(|&x| root(x))),
            |[right], out| working!("√{} = {}", right[(0, 0)], first(out)));
        by_divisor(context, |count| check(
            "the whole error is the divisor times the sum of the dropped eigenvalues.",
            [step, Eigenvalues],
            move |[theirs, all]| sides(sum(theirs.cells()), count * dropped(all, kept)?)));
    }
}
