//! From the eigenvalues to their shares of the variance.

use super::eigenvalues::ROOTS_FOR_EIGENVALUES;
use super::tools::*;
use crate::audit::engine::tolerance::ROUND_OFF;

static SHARE_OF_LARGEST: Mistake = Mistake {
    name: "share-of-largest",
    title: "shares of the largest eigenvalue",
    explanation: "the eigenvalues were divided by the largest of them. A share is of the total \
                  variance, which is their sum.",
    frequency: Rare,
};

pub fn explained() -> Vec<Rule> {
    let roots = |values: &Value| values.map(|&value| root(value));
    let of_largest = |[values]: [&Value; 1]| Some(values.scaled(1.0 / entry(values, 0)?));
    // The first share of the largest is 1, which shows nothing, so the author may have left it right.
    let after_the_first = move |[values]: [&Value; 1]| {
        row([&stages::shares(values.cells())[..1], &of_largest([values])?.cells()[1..]].concat())
    };
    let shown = |[values]: [&Value; 1], out: &Value| {
        let last = values.columns() - 1;
        working!("{} / {} = {}", values[(0, last)], values[(0, 0)], &out.cells()[last..])
    };
    rules![
        Rule::new([Eigenvalues], |[values]| row(stages::shares(values.cells()))).defining(),
        Rule::new([Eigenvalues, Trace], |[values, trace]| Some(
            values.scaled(1.0 / entry(trace, 0)?)
        )),
        Rule::mistake(&SHARE_OF_LARGEST, [Eigenvalues], of_largest, shown),
        Rule::mistake(&SHARE_OF_LARGEST, [Eigenvalues], after_the_first, shown),
        Rule::mistake(
            &ROOTS_FOR_EIGENVALUES,
            [Eigenvalues],
            move |[values]| row(stages::shares(roots(values).cells())),
            move |[values], out| {
                working!("the roots {} have the shares {}", roots(values).cells(), out.cells())
            }
        ),
        Rule::check(
            "a share times the total variance gives back its eigenvalue.",
            [Explained, Eigenvalues],
            |[shares, values]| {
                Some([scaled(shares.cells(), sum(values.cells())), values.cells().to_vec()])
            }
        ),
    ]
}

pub fn cumulative(problem: &Problem) -> Vec<Rule> {
    let order = problem.order.clone();
    let as_listed = move |[shares]: [&Value; 1]| {
        let listed = (0..shares.columns()).map(|position| entry(shares, order.component(position)));
        row(stages::cumulative(&listed.collect::<Option<Vec<_>>>()?))
    };
    rules![
        Rule::new([Explained], |[shares]| row(stages::cumulative(shares.cells()))).defining(),
        // The last is 100% by definition, whatever the rounded shares add up to.
        Rule::new([Explained], |[shares]| row([
            &stages::cumulative(shares.cells().split_last()?.1)[..],
            &[1.0]
        ]
        .concat())),
        Rule::new([Eigenvalues], |[values]| row(stages::cumulative(&stages::shares(
            values.cells()
        )))),
        (!problem.order.is_descending()).then(|| Rule::new([Explained], as_listed)),
        Rule::check("the last total is 1, or 100%.", [Cumulative], |[totals]| sides(
            *totals.cells().last()?,
            1.0
        )),
        Rule::check(
            "each total is the one before it plus one share.",
            [Cumulative, Explained],
            |[totals, shares]| {
                Some([totals.cells().to_vec(), stages::cumulative(shares.cells())])
            }
        ),
    ]
}

pub fn keep(problem: &Problem) -> Vec<Rule> {
    let threshold = problem.given.threshold.unwrap_or(1.0);
    let count = move |totals: &[f64]| {
        let short = totals.iter().take_while(|&&total| total < threshold - ROUND_OFF).count();
        number((short + 1).min(totals.len()) as f64)
    };
    rules![
        problem
            .order
            .is_descending()
            .then(|| Rule::new([Cumulative], move |[totals]| count(totals.cells()))),
        Rule::new([Explained], move |[shares]| count(&stages::cumulative(shares.cells())))
            .defining(),
    ]
}
