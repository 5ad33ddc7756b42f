//! How much of a component is one variable's or one row's, and how much of them it holds.

use super::data::divided_by;
use super::interpretation::LOADINGS_FOR_CORRELATIONS;
use super::tools::*;
use super::vectors::{NOT_NORMALISED, of_others};
use crate::linalg::vector::{largest, normalised};
use crate::lists::CollectVec;

mistakes! {
    UNSQUARED = Common, "not-squared", "the entries were not squared",
        "a share of a variance is made of squares. These are the entries themselves, or their sizes.";
    SHARES_EXCHANGED = Common, "contribution-for-cos2", "a contribution and a cos² changed places",
        "both divide the same square. A contribution is a share of the component, so it adds up to 1 \
         down a column. A cos² is a share of the variable or the row, and adds up to 1 over all the \
         components.";
    WEIGHTS_FOR_LOADINGS = Common, "weights-for-loadings", "weights in place of loadings",
        "the entries of the unit eigenvectors were squared. Each square is still to be multiplied by \
         its eigenvalue.";
    UNIQUENESS = Rare, "kept-for-lost", "what is lost in place of what is kept",
        "this is the variance that the kept components miss, which is called the uniqueness.";
    ONLY_THE_PLANE = Rare, "distance-in-the-plane", "the distance on the map, not in the table",
        "the row's distance from the centre was taken from its first two scores. It takes them all.";
    CROSS_TERM = Common, "cross-term", "the covariances were not counted twice",
        "each covariance stands in $C$ twice, so $uᵀCu$ has the term $2abC₁₂$.";
}

/// Eigenvalues closer than this share of the largest leave their vectors to the solver's choice.
const TIE: f64 = 1e-9;

/// Whether components `k` and the one after it cannot be told apart.
fn ties_with_next(context: &Context, k: usize) -> bool {
    let values = &context.true_values;
    let is_chosen = context.states(Eigenvectors)
        || context.states(Unit(k))
        || context.states(Loadings)
        || context.signed.contains(&k);
    !is_chosen
        && values
            .get(k + 1)
            .is_some_and(|&next| next > 0.0 && values[k] - next <= TIE * largest(values))
}

fn is_unsettled(context: &Context, k: usize) -> bool {
    ties_with_next(context, k)
        || (k > 0 && ties_with_next(context, k - 1))
        || context.true_values.get(k) == Some(&0.0)
}

fn squared(column: &Value) -> Value {
    column.map(|entry| entry * entry)
}

fn as_shares(column: Value) -> Option<Value> {
    row(stages::shares(column.cells()))
}

fn square_of(source: Node) -> Rule {
    define([source], |[column]| Some(squared(column)))
}

fn unsquared(source: Node, change: fn(&Value) -> Option<Value>) -> Rule {
    UNSQUARED.by(
        [source],
        move |[column]| change(column),
        |[column], out| working!("{} gives {}", column.cells(), out.cells()),
    )
}

fn sizes(column: &Value) -> Value {
    column.map(|entry| entry.abs())
}

fn adds_up_to_one(step: Node) -> Rule {
    check("a column of contributions adds up to 1, or 100%.", [step], |[it]| {
        sides(sum(it.cells()), 1.0)
    })
}

pub fn contributions(context: &Context, k: usize) -> Vec<Rule> {
    if is_unsettled(context, k) {
        return Vec::new();
    }
    let has_loadings = context.states(Loadings) || context.given.prints(Loadings);
    rules! {
        square_of(Unit(k).into());
        route([Unit(k)], |[u]| as_shares(squared(u))).summing(2);
        has_loadings.then(|| route([Loadings.column(k), Eigenvalues.into()],
            move |[it, all]| Some(squared(it).scaled(1.0 / entry(all, k)?))).summing(2));
        unsquared(Unit(k).into(), |u| as_shares(sizes(u)));
        unsquared(Unit(k).into(), |u| Some(sizes(u)));
        SHARES_EXCHANGED.stopping_at(Cos2.column(k));
        of_others(context, k, 1.0, |j| Contributions.column(j));
        adds_up_to_one(Contributions.column(k));
    }
}

pub fn cos2(context: &Context, k: usize) -> Vec<Rule> {
    if is_unsettled(context, k) {
        return Vec::new();
    }
    let correlations = ComponentCorrelations.column(k);
    rules! {
        square_of(correlations);
        context.states(Contributions).then(|| route([Contributions.column(k), Eigenvalues.into(), Variances.into()],
            move |[it, all, own]| across(&it.scaled(entry(all, k)?), own, |part, own| part / own)));
        unsquared(correlations, |r| Some(sizes(r)));
        unsquared(correlations, |r| Some(r.clone()));
        SHARES_EXCHANGED.stopping_at(Contributions.column(k));
        LOADINGS_FOR_CORRELATIONS.by([Loadings.column(k)], |[it]| Some(squared(it)),
            |[it], out| working!("{}² = {}", it[(0, 0)], first(out)));
        of_others(context, k, 1.0, |j| Cos2.column(j));
        check("a column, each entry times its variable's variance, adds up to the eigenvalue.",
            [Cos2.column(k), Variances.into(), Eigenvalues.into()],
            move |[it, own, all]| sides(sum(across(it, own, |share, own| share * own)?.cells()), entry(all, k)?));
    }
}

/// Each variable's terms, added over the components that are kept.
fn over_kept(context: &Context, column: impl Fn(usize) -> Node, term: fn(&Value) -> Value) -> Rule {
    let add = move |columns: &[&Value]| {
        let terms = Value::from_rows(columns.iter().map(|column| term(column).cells().to_vec()))?;
        row(of_columns(&terms, sum))
    };
    Rule::of_many((0..context.kept()).map(column).collect_vec(), add).summing(context.kept())
}

pub fn communalities(context: &Context) -> Vec<Rule> {
    let kept = context.kept();
    if ties_with_next(context, kept - 1) {
        return Vec::new();
    }
    let loadings = |k| Loadings.column(k);
    let shown =
        |_: &[&Value], out: &Value| Some(working!("the first variable then has {}", first(out)));
    rules! {
        over_kept(context, loadings, squared).defining();
        context.states(Cos2).then(|| route([SharesKept, Variances], |[it, own]| across(it, own, |share, own| share * own)));
        over_kept(context, loadings, sizes).making(&UNSQUARED, shown);
        over_kept(context, loadings, Value::clone).making(&UNSQUARED, shown);
        over_kept(context, |k| Unit(k).into(), squared).making(&WEIGHTS_FOR_LOADINGS, shown);
        UNIQUENESS.by([Communalities, Variances], |[it, own]| across(it, own, |kept, own| own - kept),
            |[it, own], out| working!("{} − {} = {}", own[(0, 0)], it[(0, 0)], first(out)));
        check("the communalities add up to the sum of the kept eigenvalues.", [Communalities, Eigenvalues],
            move |[it, all]| sides(sum(it.cells()), sum(all.cells().get(..kept)?)));
    }
}

pub fn shares_kept(context: &Context) -> Vec<Rule> {
    let by_parts = over_kept(context, |k| ComponentCorrelations.column(k), squared).defining();
    let by_cos2 =
        context.states(Cos2).then(|| over_kept(context, |k| Cos2.column(k), Value::clone));
    if ties_with_next(context, context.kept() - 1) {
        Vec::new()
    } else {
        rules! { by_parts; by_cos2; }
    }
}

pub fn unit_direction(context: &Context) -> Vec<Rule> {
    let unit = context.given.direction.as_deref().and_then(normalised).and_then(row);
    unit.map(|unit| define([Data; 0], move |[]| Some(unit.clone()))).into_iter().collect_vec()
}

pub fn variance_along(context: &Context) -> Vec<Rule> {
    let size = context.given.direction.as_deref().map_or(1.0, length);
    let form = |c: &Value, u: &Value, cross: f64| {
        let all = dot(u.cells(), project(c, u)?.cells());
        let own = dot(squared(u).cells(), &square(c)?.diagonal());
        number(own + cross * (all - own))
    };
    let terms = context.variables.pow(2);
    rules! {
        define([Solved, UnitDirection], move |[c, u]| form(c, u, 1.0)).summing(terms);
        [size * size, size].map(|factor| NOT_NORMALISED.by([VarianceAlong], move |[right]| Some(right.scaled(factor)),
            move |[right], out| working!("the direction has length {}, and {} · {} = {}", size, right[(0, 0)], factor, first(out))));
        [0.5, 0.0].map(|cross| CROSS_TERM.by([Solved, UnitDirection], move |[c, u]| form(c, u, cross),
            |_, out| working!("the terms that were used add up to {}", first(out))).summing(terms));
    }
}

pub fn row_contributions(context: &Context, k: usize) -> Vec<Rule> {
    if is_unsettled(context, k) || k >= context.known_values {
        return Vec::new();
    }
    let (step, inputs) = (RowContributions.column(k), [Scores.column(k), Eigenvalues.into()]);
    let over = move |count: f64| {
        move |[y, all]: [&Value; 2]| Some(squared(y).scaled(1.0 / (count * entry(all, k)?)))
    };
    let with_divisor = |used: Divisor| {
        let count = used.of(context.rows) as f64;
        let shown = move |[y, all]: [&Value; 2], out: &Value| {
            working!("{}² / ({} · {}) = {}", y[(0, 0)], count, all[(0, k)], first(out))
        };
        divided_by(used).by(inputs, over(count), shown).under(when(|it| it.divisor != used))
    };
    rules! {
        by_divisor(context, |count| define(inputs, over(count)).summing(2));
        (context.given.observations() == context.rows).then(|| route([Scores.column(k)], |[y]| as_shares(squared(y))).summing(2));
        Divisor::BOTH.map(with_divisor);
        unsquared(Scores.column(k), |y| as_shares(sizes(y)));
        SHARES_EXCHANGED.stopping_at(RowCos2.column(k));
        of_others(context, k, 1.0, |j| RowContributions.column(j));
        (context.given.observations() == context.rows).then(|| adds_up_to_one(step));
    }
}

pub fn row_cos2(context: &Context, k: usize) -> Vec<Rule> {
    if is_unsettled(context, k) {
        return Vec::new();
    }
    let inputs = [Scores.column(k), Distances.into()];
    let share = |[y, all]: [&Value; 2]| across(y, all, |score, all| score * score / all);
    let in_the_plane = move |[first, second]: [&Value; 2]| {
        share([[first, second][k], &across(first, second, |a, b| a * a + b * b)?])
    };
    rules! {
        define(inputs, share).summing(2);
        UNSQUARED.by([RowCos2.column(k)], |[right]| Some(right.map(|&it| root(it))),
            |[right], out| working!("√{} = {}", right[(0, 0)], first(out)));
        SHARES_EXCHANGED.stopping_at(RowContributions.column(k));
        (k < 2 && context.variables > 2).then(|| ONLY_THE_PLANE.by([Scores.column(0), Scores.column(1)], in_the_plane,
            |[a, b], _| working!("row 1 is taken to be at {}² + {}²", a[(0, 0)], b[(0, 0)])));
        of_others(context, k, 1.0, |j| RowCos2.column(j));
    }
}
