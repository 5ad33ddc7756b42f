//! From the data to the table that is analysed.

use super::tools::*;

mistakes! {
    pub MISCOPIED = Rare, "data-miscopied", "a number was copied wrongly",
        "the working fits the problem with one of its numbers changed.";
    pub WRONG_DIVISOR = Common, "wrong-divisor", "the wrong divisor",
        "the sums were divided by another number than the problem calls for, in which n counts the \
         observations, not the variables.";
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

/// The data or the matrix that the problem states.
pub fn given(problem: &Problem) -> Vec<Rule> {
    let numbers = problem.given.numbers();
    let miscopied = problem.miscopy.clone().map(|miscopy| {
        let (i, j) = problem.given.as_laid_out(miscopy.place);
        let pattern = format!("the {{}} in row {}, column {} was taken as {{}}", i + 1, j + 1);
        let shown = working!(pattern, numbers[miscopy.place], miscopy.copy[miscopy.place]);
        stated(miscopy.copy).making(&MISCOPIED, move |_, _| Some(shown.clone()))
    });
    rules! { stated(numbers.clone()); miscopied; }
}

pub fn means(problem: &Problem) -> Vec<Rule> {
    let n = problem.rows as f64;
    rules! {
        define([Data], |[data]| row(stages::means(data)));
        WRONG_DIVISOR.by([Data], move |[data]| row(of_columns(data, |it| sum(it) / (n - 1.0))),
            move |[data], out| working!("{} / {} = {}", sum(&data.column(0)), n - 1.0, first(out)));
        check("a mean times n gives back the sum of its column.", [Means, Data],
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

pub fn std_devs(problem: &Problem) -> Vec<Rule> {
    let for_divisor = |used: Divisor| {
        let (count, is_theirs) = (used.of(problem.rows) as f64, when(|it| it.scale == used));
        let spread = move |[z]: [&Value; 1]| row(of_columns(z, |it| length(it) / count.sqrt()));
        let shown = move |[z]: [&Value; 1], out: &Value| {
            working!("√({} / {}) = {}", squares(&z.column(0)), count, first(out))
        };
        rules! {
            define([Centred], spread).summing(2).under(is_theirs);
            WRONG_DIVISOR.by([Centred], spread, shown)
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
