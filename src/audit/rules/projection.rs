//! Scores on other scales, and the scores of new observations.

use super::data::{NOT_CENTRED, either};
use super::scores::{of_any_column, stretched};
use super::tools::*;
use crate::audit::tolerance::ROUND_OFF;

mistakes! {
    WHITENED_BY_VARIANCE = Common, "whitened-by-variance", "divided by $λ$, not by √$λ$",
        "$λ$ is the variance of the scores. To make that 1 they are divided by their standard \
         deviation, √$λ$.";
    NOT_WHITENED = Common, "not-whitened", "the scores were not rescaled",
        "these are the plain scores, whose variance is $λ$. They are still to be divided by √$λ$.";
    OWN_MEANS = Rare, "centred-on-own-means", "the new rows were centred on their own means",
        "the components were fitted around the first table's means, so new observations are \
         measured from those too.";
}

/// Scores over some function of their component's entry in a list. What is left of a component with
/// no variance is round-off, and cannot be rescaled.
fn over(k: usize, size: fn(f64) -> f64) -> impl Formula<2> {
    move |[scores, list]: [&Value; 2]| {
        let own = entry(list, k).filter(|&own| own > ROUND_OFF * list[(0, 0)])?;
        Some(scores.scaled(1.0 / size(own)))
    }
}

pub fn left_vectors(context: &Context, k: usize) -> Vec<Rule> {
    if k >= context.known_values {
        return Vec::new();
    }
    let step = LeftVectors.column(k);
    rules! {
        define([Scores.column(k), SingularValues.into()], over(k, |value| value));
        stretched(step);
        of_any_column(context, step);
        check("the squares of a column add up to 1.", [step], |[w]| sides(squares(w.cells()), 1.0));
    }
}

pub fn whitened(context: &Context, k: usize) -> Vec<Rule> {
    if k >= context.known_values {
        return Vec::new();
    }
    let (step, inputs) = (Whitened.column(k), [Scores.column(k), Eigenvalues.into()]);
    rules! {
        define(inputs, over(k, root)).summing(2);
        WHITENED_BY_VARIANCE.by(inputs, over(k, |value| value),
            move |[y, all], out| working!("{} / {} = {}", y[(0, 0)], all[(0, k)], first(out)));
        NOT_WHITENED.stopping_at(Scores.column(k));
        of_any_column(context, step);
        by_divisor(context, |count| check("each whitened column has variance 1.", [step],
            move |[theirs]| sides(squares(theirs.cells()) / count, 1.0)));
    }
}

pub fn new_scores(context: &Context, k: usize) -> Vec<Rule> {
    rules! {
        define([NewAnalysed, Unit(k)], |[rows, u]| project(rows, u)).summing(context.variables);
        stretched(NewScores.column(k));
        of_any_column(context, NewScores.column(k));
    }
}

/// The new observations, measured from the data's means.
pub fn new_centred(context: &Context) -> Vec<Rule> {
    let Some(new) = context.given.new.clone() else { return Vec::new() };
    if !context.given.centre {
        return vec![stated(new)];
    }
    let wrongly = |mistake, pattern: &'static str, rows| {
        stated(rows).making(mistake, move |_, out| Some(working!(pattern, out.row(0))))
    };
    let on_their_own = (new.rows() > 1).then(|| stages::centre(&new, &stages::means(&new)));
    rules! {
        wrongly(&NOT_CENTRED, "the first new row goes on as {}", new.clone());
        on_their_own.map(|rows| wrongly(&OWN_MEANS, "the first new row becomes {}", rows));
        define([Means], move |[means]| across(&new, means, |x, mean| x - mean));
    }
}

/// The same, scaled as the data was.
pub fn new_analysed() -> Vec<Rule> {
    let scaled =
        define([NewCentred, StdDevs], |[rows, spreads]| across(rows, spreads, |x, s| x / s));
    either(NewCentred, scaled.summing(2))
}
