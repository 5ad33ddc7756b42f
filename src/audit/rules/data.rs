//! From the data to the table that is analysed.

use super::tools::*;
use crate::audit::tolerance::{CEILING, MOST_COPIED, MOST_MAGNIFIED, ROUND_OFF};
use crate::input::Cell;
use crate::linalg::digits::rounded;
use crate::lists::CollectVec;

mistakes! {
    pub MISCOPIED = Rare, "data-miscopied", "a number was copied wrongly",
        "the working fits the problem with one of its numbers changed.";
    DIVIDED_BY_N = Common, "wrong-divisor", "the wrong divisor",
        "the sums were divided by $n$, the number of observations. This problem calls for $n − 1$.";
    DIVIDED_BY_ONE_LESS = Common, "wrong-divisor", "the wrong divisor",
        "the sums were divided by $n − 1$. This problem calls for $n$, the number of observations.";
    MEAN_BY_ONE_LESS = Common, "wrong-divisor", "the wrong divisor",
        "the sums were divided by $n − 1$. A mean is always over $n$, the number of observations.";
    pub NOT_CENTRED = Common, "not-centred", "the data was not centred",
        "the raw data was used where the centred data belongs, which measures distance from zero \
         instead of from the means.";
    CENTRING_REVERSED = Rare, "centring-reversed", "each value was taken from its mean",
        "centring takes the mean from the value. The other way round leaves the covariance alone, \
         and puts every point on the wrong side of the centre.";
    pub SIGNS_DROPPED = Rare, "signs-dropped", "the signs were dropped",
        "the sizes are right, but the signs are gone, and they say on which side of zero each \
         number lies.";
    pub VARIANCE_FOR_STD = Common, "variance-for-std",
        "a variance in place of a standard deviation",
        "the variance was used where its square root, the standard deviation, belongs.";
    pub NOT_STANDARDISED = Common, "not-standardised", "the data was not standardised",
        "each variable should have been divided by its standard deviation, but it kept its own \
         units.";
}

/// The mistake of using this divisor where the other is called for.
pub fn divided_by(used: Divisor) -> &'static Mistake {
    match used {
        Divisor::N => &DIVIDED_BY_N,
        Divisor::NMinusOne => &DIVIDED_BY_ONE_LESS,
    }
}

/// The shortcut Σxy − n·x̄·ȳ, for each way that the means may have been rounded. It magnifies their
/// rounding, so they are taken exactly: any allowance around them would excuse too much.
pub fn shortcuts(context: &Context, finish: impl Formula<1> + Clone) -> Vec<Rule> {
    shortcuts_that(context, Damage::Bearable, finish)
}

/// What the rounding of the means does to the shortcut's variances.
#[derive(Clone, Copy, PartialEq)]
pub enum Damage {
    Bearable,
    Ruinous,
}

pub fn shortcuts_that(
    context: &Context,
    damage: Damage,
    finish: impl Formula<1> + Clone,
) -> Vec<Rule> {
    // Its result is written down, or it would only crowd out likelier readings of every later step.
    if ![StdDevs, Scatter, Covariance].into_iter().any(|step| context.states(step)) {
        return Vec::new();
    }
    let mut rules = Vec::new();
    for (means, place) in rounded_means(context) {
        let finish = finish.clone();
        let rule = route([Data, Means], move |[data, held]| {
            let is_held = means.iter().zip(held.cells()).all(|(a, b)| (a - b).abs() <= 2.0 * place);
            let sums = by_shortcut(data, &means);
            (is_held && damage_to(&sums, data) == damage).then(|| finish([&sums]))?
        });
        rules.push(rule.summing(2));
    }
    rules
}

fn by_shortcut(data: &Value, means: &[f64]) -> Value {
    let (sums, n) = (stages::scatter(data), data.rows() as f64);
    Value::from_fn(means.len(), means.len(), |i, j| sums[(i, j)] - n * means[i] * means[j])
}

fn damage_to(sums: &Value, data: &Value) -> Damage {
    let right = of_columns(&stages::centre(data, &stages::means(data)), squares);
    let mut pairs = sums.diagonal().into_iter().zip(right);
    if pairs.any(|(sum, right)| (sum - right).abs() > MOST_MAGNIFIED * right) {
        Damage::Ruinous
    } else {
        Damage::Bearable
    }
}

/// The means as they were written and to one more digit, or else to one or two more than the data
/// has. Each comes with the place of its last digit.
fn rounded_means(context: &Context) -> Vec<(Vec<f64>, f64)> {
    let Some(data) = context.given.data().filter(|_| context.given.centre) else {
        return Vec::new();
    };
    let exact = stages::means(data);
    let to = |place: f64| (exact.iter().map(|&mean| rounded(mean, place)).collect_vec(), place);
    let mut answers = context.sheet.answers.iter();
    let cells = answers.find(|it| it.quantity == Means).map_or(&[][..], |it| it.grid.cells());
    let written: Vec<&Cell> = cells.iter().flatten().collect_vec();
    let mut all = Vec::new();
    if written.len() == exact.len() {
        let digits = || written.iter().map(|cell| cell.digit);
        all.push((
            written.iter().map(|cell| cell.value).collect_vec(),
            digits().fold(0.0, f64::max),
        ));
        all.push(to(digits().fold(f64::MAX, f64::min) / 10.0));
    } else if data.cells().len() <= MOST_COPIED {
        all.extend([10.0, 100.0].map(|finer| to(context.given.digit / finer)));
    }
    let differs =
        |(rounded, exact): (&f64, &f64)| (rounded - exact).abs() > ROUND_OFF * exact.abs();
    // Means that are not on the page are no excuse for a variance that is far off.
    let variances = stages::scatter(&stages::centre(data, &exact)).diagonal();
    let is_harmless = |means: &[f64]| {
        let error = |j: usize| data.rows() as f64 * (means[j].powi(2) - exact[j].powi(2)).abs();
        (0..means.len()).all(|j| error(j) <= CEILING * variances[j])
    };
    let is_written = |means: &[f64]| written.iter().map(|it| it.value).eq(means.iter().copied());
    all.retain(|(means, _): &(Vec<f64>, f64)| {
        means.iter().zip(&exact).any(differs) && (is_written(means) || is_harmless(means))
    });
    all
}

/// The data or the matrix that the problem states.
pub fn given(context: &Context) -> Vec<Rule> {
    let numbers = context.given.numbers();
    let miscopied = context.miscopy.clone().map(|miscopy| {
        let (i, j) = context.given.as_laid_out(miscopy.place);
        let pattern = format!("the {{}} in row {}, column {} was taken as {{}}", i + 1, j + 1);
        let shown = working!(pattern, numbers[miscopy.place], miscopy.copy[miscopy.place]);
        stated(miscopy.copy).making(&MISCOPIED, move |_, _| Some(shown.clone()))
    });
    rules! { stated(numbers.clone()); miscopied; }
}

pub fn means(context: &Context) -> Vec<Rule> {
    let n = context.rows as f64;
    rules! {
        define([Data], |[data]| row(stages::means(data)));
        MEAN_BY_ONE_LESS.by([Data], move |[data]| row(of_columns(data, |it| sum(it) / (n - 1.0))),
            move |[data], out| working!("{} / {} = {}", sum(&data.column(0)), n - 1.0, first(out)));
        check("a mean times $n$ gives back the sum of its column.", [Means, Data],
            move |[means, data]| Some([scaled(means.cells(), n), of_columns(data, sum)]));
    }
}

pub fn centred() -> Vec<Rule> {
    rules! {
        define([Data, Means], |[data, means]| across(data, means, |x, mean| x - mean));
        NOT_CENTRED.stopping_at(Data);
        CENTRING_REVERSED.altering(Centred, |[right]| Some(right.scaled(-1.0)));
        SIGNS_DROPPED.altering(Centred, |[right]| Some(right.map(|x| x.abs())));
        check("every centred column adds up to 0.", [Centred],
            |[z]| Some([of_columns(z, sum), vec![0.0; z.columns()]]));
        check("adding its mean to a centred value gives back the value.", [Centred, Means, Data],
            |[z, means, data]| cell_by_cell(&across(z, means, |z, mean| z + mean)?, data));
    }
}

pub fn std_devs(context: &Context) -> Vec<Rule> {
    let for_divisor = |used: Divisor| {
        let (count, is_theirs) = (used.of(context.rows) as f64, when(|it| it.scale == used));
        let spread = move |[z]: [&Value; 1]| row(of_columns(z, |it| length(it) / count.sqrt()));
        let shown = move |[z]: [&Value; 1], out: &Value| {
            working!("√({} / {}) = {}", squares(&z.column(0)), count, first(out))
        };
        rules! {
            define([Centred], spread).summing(2).under(is_theirs);
            shortcuts(context, move |[s]| row(scaled(&s.diagonal(), 1.0 / count)).map(|v| v.map(|x| x.sqrt())))
                .into_iter().filter(|_| context.states(StdDevs)).map(|rule| rule.under(is_theirs));
            divided_by(used).by([Centred], spread, shown)
                .summing(2).under(when(|it| it.scale != used));
            check("a standard deviation squared is its column's variance.", [StdDevs, Centred],
                move |[s, z]| cell_by_cell(&s.map(|s| s * s), &spread([z])?.map(|s| s * s)))
                .under(is_theirs);
        }
    };
    rules! {
        VARIANCE_FOR_STD.by([StdDevs], |[right]| Some(right.map(|s| s * s)),
            |[right], out| working!("{}² = {}", right[(0, 0)], first(out))).summing(2);
        Divisor::BOTH.into_iter().flat_map(for_divisor);
    }
}

pub fn std_devs_of_a_matrix() -> Vec<Rule> {
    rules! {
        define([Covariance], |[c]| row(square(c)?.diagonal().into_iter().map(f64::sqrt).collect_vec()));
        VARIANCE_FOR_STD.by([Covariance], |[c]| row(square(c)?.diagonal()),
            |_, out| working!("the diagonal is {}", out.cells()));
    }
}

pub fn standardised() -> Vec<Rule> {
    rules! {
        define([Centred, StdDevs], |[x, s]| across(x, s, |x, s| x / s));
        VARIANCE_FOR_STD.by([Centred, StdDevs], |[x, s]| across(x, s, |x, s| x / (s * s)),
            |[x, s], out| working!("{} / {}² = {}", x[(0, 0)], s[(0, 0)], first(out)));
        check("a standardised value times its standard deviation gives back the centred value.",
            [Standardised, StdDevs, Centred],
            |[z, s, x]| cell_by_cell(&across(z, s, |z, s| z * s)?, x));
    }
}

/// Whichever of two steps goes on: the one before standardising, or the one after.
pub fn either(before: Quantity, after: Rule) -> Vec<Rule> {
    rules! {
        same_as(before).under(when(|it| !it.standardised));
        after.under(when(|it| it.standardised));
        NOT_STANDARDISED.stopping_at(before).unrounded().under(when(|it| it.standardised));
    }
}
