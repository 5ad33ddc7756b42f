//! Singular values, loadings and correlations: the eigenpairs on other scales.

use super::data::VARIANCE_FOR_STD;
use super::scores::of_any_column;
use super::tools::*;

mistakes! {
    pub ROOT_NOT_TAKEN = Common, "root-not-taken", "the square root was not taken",
        "an eigenvalue was used where its square root belongs.";
    pub DIVISOR_NOT_RESTORED = Common, "divisor-not-restored",
        "variances in place of sums of squares",
        "the covariance's eigenvalues are averages. This step takes sums of squares, which are \
         those eigenvalues times the divisor.";
    pub LOADINGS_FOR_CORRELATIONS = Common, "loadings-for-correlations",
        "not divided by the standard deviations",
        "these are the loadings $u·√λ$, which are correlations only where every variable has \
         variance 1. Each is still to be divided by its variable's standard deviation.";
    pub ROTATED = Rare, "rotated", "the components were rotated",
        "these columns span the same space as the right ones, but have been turned within it. Some \
         programs do that unasked: `psych::principal` in R applies varimax unless it is given \
         `rotate = \"none\"`, and SPSS prints a rotated matrix after the plain one. Rotation makes each \
         variable load on fewer columns, and leaves the communalities as they were. But the first column \
         no longer has the most variance that any direction can, so these are not principal components.";
    WEIGHTS_FOR_CORRELATIONS = Common, "weights-for-correlations",
        "weights in place of correlations",
        "this is the unit eigenvector. A correlation is its entry times √$λ$, over the variable's \
         standard deviation.";
}

pub fn singular_values(context: &Context) -> Vec<Rule> {
    let roots = |count: f64| move |[values]: [&Value; 1]| Some(values.map(|it| root(it * count)));
    rules! {
        by_divisor(context, |count| define([Eigenvalues], roots(count)).summing(1));
        route([Scatter], move |[scatter]| roots(1.0)([&row(eigen(scatter)?.values)?])).summing(1);
        ROOT_NOT_TAKEN.by([SingularValues], |[right]| Some(right.map(|x| x * x)),
            |[right], out| working!("{}² = {}", right[(0, 0)], first(out)));
        DIVISOR_NOT_RESTORED.by([Eigenvalues], roots(1.0),
            |[values], out| working!("√{} = {}", values[(0, 0)], first(out)));
        check("their squares add up to the sum of the squares of the whole table.",
            [SingularValues, Analysed],
            |[theirs, z]| sides(squares(theirs.cells()), squares(z.cells())));
    }
}

pub fn loadings(context: &Context, k: usize) -> Vec<Rule> {
    if k >= context.known_values {
        return Vec::new();
    }
    let (step, inputs) = (Loadings.column(k), [Unit(k), Eigenvalues]);
    rules! {
        define(inputs, move |[u, values]| Some(u.scaled(root(entry(values, k)?)))).summing(1);
        ROOT_NOT_TAKEN.by(inputs, move |[u, values]| Some(u.scaled(entry(values, k)?)),
            move |[u, all], out| working!("{} · {} = {}", u.cells(), all[(0, k)], out.cells()));
        of_any_column(context, step);
        check("the squares of a column add up to its eigenvalue.", [step, Eigenvalues.into()],
            move |[theirs, values]| sides(squares(theirs.cells()), entry(values, k)?));
    }
}

pub fn correlations(context: &Context, k: usize) -> Vec<Rule> {
    let (step, inputs) = (ComponentCorrelations.column(k), [Loadings.column(k), Variances.into()]);
    let with_variances = |combine| move |[it, c]: [&Value; 2]| across(it, c, combine);
    let correlate = with_variances(|loading, variance| loading / variance.sqrt());
    let afresh = move |[u, all, c]: [&Value; 3]| correlate([&u.scaled(root(entry(all, k)?)), c]);
    rules! {
        define(inputs, correlate).summing(2);
        context.states(Loadings).then(|| route([Unit(k), Eigenvalues, Variances], afresh).summing(3));
        LOADINGS_FOR_CORRELATIONS.stopping_at(Loadings.column(k));
        WEIGHTS_FOR_CORRELATIONS.stopping_at(Unit(k));
        VARIANCE_FOR_STD.by(inputs, with_variances(|loading, variance| loading / variance),
            |[loadings, c], out| working!("{} / {} = {}", loadings[(0, 0)], c[(0, 0)], first(out)));
        of_any_column(context, step);
        check("a column's squares, each times its variable's variance, add up to the eigenvalue.",
            [step, Variances.into(), Eigenvalues.into()], move |[theirs, c, values]| {
                let terms = with_variances(|r, variance| r * r * variance)([theirs, c])?;
                sides(sum(terms.cells()), entry(values, k)?)
            });
    }
}
