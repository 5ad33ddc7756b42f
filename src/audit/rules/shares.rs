//! From the eigenvalues to their shares of the variance.

use super::eigenvalues::ROOTS_FOR_EIGENVALUES;
use super::tools::*;
use crate::audit::tolerance::ROUND_OFF;
use crate::known::Known;
use crate::pca::stages::{cumulative as totals, shares};

mistakes! {
    SHARE_OF_LARGEST = Rare, "share-of-largest", "shares of the largest eigenvalue",
        "the eigenvalues were divided by the largest of them. A share is of the total variance, \
         which is their sum.";
    TOTAL_IGNORED = Common, "total-ignored", "shares of the listed eigenvalues alone",
        "the eigenvalues were divided by the sum of those that are listed. There are more components \
         than these, and a share is of the total variance.";
    NOT_ACCUMULATED = Common, "not-accumulated", "the shares were not added up",
        "these are the shares themselves. Each cumulative share adds up all of them so far.";
    ANOTHERS_SHARE = Common, "wrong-component", "another component's share",
        "the shares have changed places. They follow the eigenvalues, and PC1 has the largest.";
}

pub fn explained(context: &Context) -> Vec<Rule> {
    let listed = context.known_values;
    let roots = |values: &Value| values.map(|&value| root(value));
    // The first share of the largest is 1, which shows nothing, so the author may have left it
    // right.
    let of_largest = |from: usize| {
        move |[all]: [&Value; 1]| {
            row([&shares(all.cells())[..from], &scaled(all.cells(), 1.0 / all[(0, 0)])[from..]]
                .concat())
        }
    };
    let first_for = |j: usize| {
        move |[right]: [&Value; 1]| {
            let mut each = (j < right.columns()).then(|| right.cells().to_vec())?;
            each.swap(0, j);
            row(each)
        }
    };
    rules! {
        define([Eigenvalues], |[values]| row(shares(values.cells())));
        route([Eigenvalues, Trace], |[values, trace]| Some(values.scaled(1.0 / entry(trace, 0)?)));
        [0, 1].map(|from| SHARE_OF_LARGEST.by([Eigenvalues], of_largest(from),
            move |[all], out|
                working!("{} / {} = {}", &all.cells()[from..], all[(0, 0)], &out.cells()[from..])));
        ROOTS_FOR_EIGENVALUES.by([Eigenvalues], move |[all]| row(shares(roots(all).cells())),
            move |[all], out|
                working!("the roots {} have the shares {}", roots(all).cells(), out.cells()));
        (listed < context.variables).then(|| TOTAL_IGNORED.by([Eigenvalues],
            move |[all]| row([shares(all.cells().get(..listed)?), vec![0.0]].concat()),
            move |[all], out| working!("{} / {} = {}", all[(0, 0)], sum(&all.cells()[..listed]), first(out))));
        (1..listed).map(|j| ANOTHERS_SHARE.altering(Explained, first_for(j)));
        check("a share times the total variance gives back its eigenvalue.",
            [Explained, Eigenvalues],
            |[theirs, values]| cell_by_cell(&theirs.scaled(sum(values.cells())), values));
    }
}

pub fn cumulative(context: &Context) -> Vec<Rule> {
    let order = context.order.clone();
    rules! {
        define([Explained], |[each]| row(totals(each.cells())));
        // The last is 100% by definition, whatever the rounded shares add up to.
        route([Explained], |[it]| row([totals(it.cells().split_last()?.1), vec![1.0]].concat()));
        route([Eigenvalues], |[values]| row(totals(&shares(values.cells()))));
        (!order.is_descending()).then(|| route([Explained], move |[each]| {
            let listed = (0..each.columns()).map(|position| entry(each, order.component(position)));
            row(totals(&listed.collect::<Option<Vec<_>>>()?))
        }));
        NOT_ACCUMULATED.stopping_at(Explained);
        check("the last total is 1, or 100%.", [Cumulative],
            |[it]| sides(*it.cells().last()?, 1.0));
        check("each total is the one before it plus one share.", [Cumulative, Explained],
            |[theirs, each]| Some([theirs.cells().to_vec(), totals(each.cells())]));
    }
}

pub fn keep(context: &Context) -> Vec<Rule> {
    let Some(threshold) = context.given.threshold else { return by_kaiser(context) };
    let known = context.known_values;
    let count = move |totals: &[f64]| {
        let short = totals.iter().take_while(|&&total| total < threshold - ROUND_OFF).count();
        let count = (short + 1).min(totals.len());
        number(count as f64).filter(|_| count <= known)
    };
    rules! {
        context.order.is_descending().then(|| route([Cumulative], move |[it]| count(it.cells())));
        define([Explained], move |[each]| count(&totals(each.cells())));
    }
}

/// Books differ on an eigenvalue that equals the bar, and some keep the bar at 1 for any matrix. So
/// that bar passes, unless the question says that it does not standardise.
fn by_kaiser(context: &Context) -> Vec<Rule> {
    let problem = Known::of(context.given);
    let (known, Some(total)) = (context.known_values, problem.total) else { return Vec::new() };
    let above = move |bar: f64, is_share: bool| {
        move |[all]: [&Value; 1]| {
            let bar = if is_share { bar * sum(all.cells()) } else { bar };
            let count = all.cells().iter().take_while(|&&value| value > bar).count();
            number(count as f64).filter(|_| count <= known)
        }
    };
    let Some(bar) = problem.kaisers_bar() else { return Vec::new() };
    let is_of_one = bar == 1.0;
    let may_be_standardised = context.given.standardise != Some(false);
    let bar = if is_of_one { bar } else { bar / total };
    rules! {
        define([Eigenvalues], above(bar * (1.0 + ROUND_OFF), !is_of_one));
        route([Eigenvalues], above(bar * (1.0 - ROUND_OFF), !is_of_one));
        (!problem.is_unscaled && may_be_standardised).then(|| route([Eigenvalues], above(1.0, false)));
    }
}
