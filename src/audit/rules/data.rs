//! From the data to the table that is analysed.

use super::tools::*;

pub static MISCOPIED: Mistake = Mistake {
    name: "data-miscopied",
    title: "a number was copied wrongly",
    explanation: "the working fits the problem with one of its numbers changed.",
    frequency: Rare,
};

pub static WRONG_DIVISOR: Mistake = Mistake {
    name: "wrong-divisor",
    title: "the wrong divisor",
    explanation: "the sums were divided by another number than the problem calls for, in which n \
                  counts the observations, not the variables.",
    frequency: Common,
};

pub static NOT_CENTRED: Mistake = Mistake {
    name: "not-centred",
    title: "the data was not centred",
    explanation: "the raw data was used where the centred data belongs, which measures distance \
                  from zero instead of from the means.",
    frequency: Common,
};

static CENTRING_REVERSED: Mistake = Mistake {
    name: "centring-reversed",
    title: "each value was taken from its mean",
    explanation: "centring takes the mean from the value. The other way round leaves the \
                  covariance alone, and puts every point on the wrong side of the centre.",
    frequency: Rare,
};

pub static SIGNS_DROPPED: Mistake = Mistake {
    name: "signs-dropped",
    title: "the signs were dropped",
    explanation: "the sizes are right, but the signs are gone, and they say on which side of zero \
                  each number lies.",
    frequency: Rare,
};

pub static VARIANCE_FOR_STD: Mistake = Mistake {
    name: "variance-for-std",
    title: "a variance in place of a standard deviation",
    explanation: "the variance was used where its square root, the standard deviation, belongs.",
    frequency: Common,
};

pub static NOT_STANDARDISED: Mistake = Mistake {
    name: "not-standardised",
    title: "the data was not standardised",
    explanation: "each variable should have been divided by its standard deviation, but it kept \
                  its own units.",
    frequency: Common,
};

/// The data or the matrix that the problem states.
pub fn given(problem: &Problem) -> Vec<Rule> {
    let numbers = problem.given.numbers();
    let miscopied = problem.miscopy.clone().map(|miscopy| {
        let (i, j) = problem.given.as_laid_out(miscopy.place);
        let (right, wrong) = (numbers[miscopy.place], miscopy.copy[miscopy.place]);
        let shown = move |_: [&Value; 0], _: &Value| {
            working!(
                "the {} in row {}, column {} was taken as {}",
                &[right][..],
                i + 1,
                j + 1,
                &[wrong][..]
            )
        };
        Rule::mistake(&MISCOPIED, [Data; 0], move |[]| Some(miscopy.copy.clone()), shown)
            .unrounded()
    });
    rules![Rule::given(numbers.clone()), miscopied]
}

pub fn means(problem: &Problem) -> Vec<Rule> {
    let n = problem.rows;
    rules![
        Rule::new([Data], |[data]| row(stages::means(data))).defining(),
        Rule::mistake(
            &WRONG_DIVISOR,
            [Data],
            move |[data]| row(of_columns(data, |column| sum(column) / (n - 1) as f64)),
            move |[data], out| working!("{} / {} = {}", sum(&data.column(0)), n - 1, first(out)),
        ),
        Rule::check(
            "a mean times n gives back the sum of its column.",
            [Means, Data],
            move |[means, data]| { Some([scaled(means.cells(), n as f64), of_columns(data, sum)]) }
        ),
    ]
}

pub fn centred(problem: &Problem) -> Vec<Rule> {
    if !problem.given.centre {
        return vec![Rule::same_as(Data)];
    }
    let centre = |[data, means]: [&Value; 2]| Some(stages::centre(data, across(data, means)?));
    rules![
        Rule::new([Data, Means], centre).defining(),
        stopping_at(&NOT_CENTRED, Data),
        altering(&CENTRING_REVERSED, Centred, |right| Some(right.scaled(-1.0))),
        altering(&SIGNS_DROPPED, Centred, |right| Some(right.map(|x| x.abs()))),
        Rule::check("every centred column adds up to 0.", [Centred], |[table]| {
            Some([of_columns(table, sum), vec![0.0; table.columns()]])
        }),
        Rule::check(
            "adding its mean to a centred value gives back the value.",
            [Centred, Means, Data],
            |[table, means, data]| {
                Some([
                    table.by_column(across(table, means)?, |x, mean| x + mean).cells().to_vec(),
                    data.cells().to_vec(),
                ])
            }
        ),
    ]
}

pub fn std_devs(problem: &Problem) -> Vec<Rule> {
    let n = problem.rows;
    let for_divisor = |used: Divisor| {
        let (count, is_theirs) = (used.of(n), when(|it| it.scale == used));
        let spread = move |[table]: [&Value; 1]| {
            row(of_columns(table, |column| length(column) / (count as f64).sqrt()))
        };
        let shown = move |[table]: [&Value; 1], out: &Value| {
            working!("√({} / {}) = {}", squares(&table.column(0)), count, first(out))
        };
        let words =
            "a standard deviation squared, times the divisor, gives back the sum of squares.";
        [
            Rule::new([Centred], spread).summing(2).under(is_theirs).defining(),
            Rule::mistake(&WRONG_DIVISOR, [Centred], spread, shown)
                .summing(2)
                .under(when(|it| it.scale != used)),
            Rule::check(words, [StdDevs, Centred], move |[spreads, table]| {
                Some([
                    spreads.map(|s| s * s * count as f64).cells().to_vec(),
                    of_columns(table, squares),
                ])
            })
            .under(is_theirs),
        ]
    };
    rules![
        Rule::mistake(
            &VARIANCE_FOR_STD,
            [StdDevs],
            |[right]| Some(right.map(|s| s * s)),
            |[right], out| { working!("{}² = {}", right[(0, 0)], first(out)) }
        )
        .summing(2),
        Divisor::BOTH.into_iter().flat_map(for_divisor),
    ]
}

pub fn standardised() -> Vec<Rule> {
    let divide = |table: &Value, by: &Value| Some(stages::standardise(table, across(table, by)?));
    rules![
        Rule::new([Centred, StdDevs], move |[table, spreads]| divide(table, spreads)).defining(),
        Rule::mistake(
            &VARIANCE_FOR_STD,
            [Centred, StdDevs],
            move |[table, spreads]| divide(table, &spreads.map(|s| s * s)),
            |[table, spreads], out| working!(
                "{} / {}² = {}",
                table[(0, 0)],
                spreads[(0, 0)],
                first(out)
            ),
        ),
        Rule::check(
            "a standardised value times its standard deviation gives back the centred value.",
            [Standardised, StdDevs, Centred],
            |[table, spreads, centred]| {
                Some([
                    table.by_column(across(table, spreads)?, |z, s| z * s).cells().to_vec(),
                    centred.cells().to_vec(),
                ])
            },
        ),
    ]
}

/// The centred or the standardised data, whichever goes on.
pub fn analysed() -> Vec<Rule> {
    rules![
        Rule::same_as(Centred).under(when(|it| !it.standardised)),
        Rule::same_as(Standardised).under(when(|it| it.standardised)),
        stopping_at(&NOT_STANDARDISED, Centred).unrounded().under(when(|it| it.standardised)),
    ]
}
