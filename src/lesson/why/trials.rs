//! Lines tried one by one: what each loses, what it keeps, and a formula for that.

use crate::document::math::{column, grid, sum, symbol, tuple, word};
use crate::document::{Math, Step, Table, blocks, entries, text};
use crate::lesson::line::{Direction, TRIALS, centred, distance, variance};
use crate::linalg::Matrix;
use crate::linalg::vector::dot;
use crate::words::{capitalised, spelled};
use crate::working::numpy::{self, CodeCell};
use crate::working::plots;
use crate::working::steps::code;
use crate::working::study::Study;
use crate::working::typeset::{entry_of, indexed, product, short};

/// The line that is worked in full. Its entries keep the arithmetic short.
pub const WORKED: Direction = Direction { u: [0.6, 0.8] };

pub fn the_question(study: &Study) -> Step {
    let task = text!(
        "{} sat two tests, each marked out of 40. You may report only one number for each student. \
         How should you choose it, so as to lose as little as possible?",
        capitalised(&spelled(study.rows(), "student"))
    );
    let idea = text!(
        "Draw each student as a point. If the points lay on a straight line, one number would be \
         enough: the position along that line."
    );
    let challenge = text!(
        "So choose a line, and let the nearest spot on it stand in for each point. The stand-ins \
         will miss a little. Before you read on, lay a pencil across the picture: which line would \
         you choose?"
    );
    let row = |i: usize| entries![study.table.row_name(i), study.datum(i, 0), study.datum(i, 1)];
    let headings = ["Student", &study.table.columns[0], &study.table.columns[1]];
    let marks = Table::new(headings, (0..study.rows()).map(row));
    Step::new("Which line loses least?", blocks![task, marks])
        .then(code::table(study))
        .then(blocks![idea, plots::data(study), challenge])
}

pub fn what_a_line_loses(study: &Study) -> Step {
    let centring = text!(
        "To compare lines, we need to measure them. We will try lines through the point of mean \
         marks, {}; step 8 shows why. Subtract those means from each student's marks, and call the \
         **centred** marks z₁ and z₂. Every line now passes through the origin.",
        tuple((0..2).map(|j| distance(study.pca.means[j], study)))
    );
    let direction = text!(
        "A line is then fixed by its direction u = (a, b), an arrow of length 1, so that a² + b² = \
         1. Go a distance y along it, and you reach the spot (ya, yb). Which spot is nearest to a \
         student? Pythagoras gives the squared distance between them, and a² + b² = 1 tidies it:"
    );
    let (y, z) = (|| symbol("y"), |j| indexed("z", j));
    let along = || symbol("a") * z(0) + symbol("b") * z(1);
    let gap = ((z(0) - product("y a")).squared() + (z(1) - product("y b")).squared())
        .equals(y().squared() - Math::from(2) * y() * along() + z(0).squared() + z(1).squared());
    let nearest = text!(
        "Complete the square: that is (y − az₁ − bz₂)², plus terms with no y in them. It is least \
         when the square is 0, and this y is the student's **score**: their position along the \
         line. The distance that remains is their **miss**."
    );
    let example = text!(
        "So to get a score, multiply matching entries and add. Try the line u = {direction}, which \
         rises at {angle}:",
        direction = WORKED.direction(),
        angle = WORKED.angle()
    );
    let squaring = text!(
        "Now we need one number for all the misses. PCA adds up their squares. That is a choice, \
         and it is made because squares obey Pythagoras. For n = {} students, divide by n − 1, \
         which is nearly an average (step 10 says why not n). Call the result what the line has \
         **lost**.",
        study.rows()
    );
    let squares =
        sum(misses(study).into_iter().map(|miss| Math::from(distance(miss, study)).squared()));
    let lost = word("lost")
        .equals(squares / (study.rows() - 1))
        .equals(variance(WORKED.lost(study), study));
    let code = [
        "Z = X - X.mean(axis=0)",
        &format!("u = {}", numpy::vector(&WORKED.u)),
        "y = Z @ u  # @ is the matrix product",
        "miss = np.linalg.norm(Z - np.outer(y, u), axis=1)",
        "lost = (miss**2).sum() / (n - 1)",
    ];
    let code = CodeCell::new(study.style, &code)
        .gives_list("y", &WORKED.scores(study))
        .gives_list("miss", &misses(study))
        .gives("lost", WORKED.lost(study));
    Step::new("Try a line, and measure it", blocks![centring, direction, gap])
        .then(blocks![nearest, y().equals(along()), example, scores_and_misses(study)])
        .then([plots::trial_line(study, WORKED.degrees())])
        .then(blocks![squaring, lost])
        .then(code)
}

fn misses(study: &Study) -> Vec<f64> {
    WORKED.across().scores(study).into_iter().map(f64::abs).collect()
}

fn scores_and_misses(study: &Study) -> Table {
    let (z, scores, misses) = (centred(study), WORKED.scores(study), misses(study));
    let row = |i: usize| {
        let [first, second, score, miss] =
            [z[(i, 0)], z[(i, 1)], scores[i], misses[i]].map(|value| distance(value, study));
        let spot = tuple(WORKED.u.map(|entry| distance(scores[i] * entry, study)));
        entries![study.table.row_name(i), first, second, score, spot, miss]
    };
    let headings = ["Student", "z₁", "z₂", "Score y", "Nearest spot", "Miss"];
    Table::new(headings, (0..study.rows()).map(row))
}

pub fn what_a_line_keeps(study: &Study) -> Step {
    let keeping = text!(
        "A good line also spreads the scores out. Measure that in the same way: add their squares \
         and divide by n − 1. This is the **variance** of the scores, and it is what the line has \
         **kept**. Here are both numbers for several lines:"
    );
    let row = |line: Direction| {
        let (kept, lost) = (line.kept(study), line.lost(study));
        let [kept, lost, total] = [kept, lost, kept + lost].map(|value| variance(value, study));
        entries![line.direction(), line.angle(), kept, lost, total]
    };
    let table = Table::new(["u", "Angle", "Kept", "Lost", "Total"], TRIALS.map(row));
    let pythagoras = text!(
        "The total never changes, and Pythagoras says why. A point's score and miss are two sides \
         of a right-angled triangle. The third side is its distance from the origin, which no line \
         can change. For student {} and the line of step 2:",
        study.table.row_name(0)
    );
    let z = centred(study);
    let squared = |value: f64| Math::from(distance(value, study)).squared();
    let sides = (squared(WORKED.scores(study)[0]) + squared(misses(study)[0]))
        .equals(variance(dot(z.row(0), z.row(0)), study))
        .equals(squared(z[(0, 0)]) + squared(z[(0, 1)]));
    let moral = text!(
        "Add that up over the students, and kept + lost = total. So **the line that loses least is \
         the line that keeps most**, and we need follow only what is kept. Call the direction of \
         this best line u₁."
    );
    let code = [
        &format!("lines = {}", numpy::array(&Matrix::from(TRIALS.map(|line| line.u)))),
        "kept = ((Z @ lines.T) ** 2).sum(axis=0) / (n - 1)",
        "total = (Z**2).sum() / (n - 1)",
    ];
    let code = CodeCell::new(study.style, &code)
        .gives_list("kept", &TRIALS.map(|line| line.kept(study)))
        .gives("total", study.pca.solved.trace());
    Step::new("What a line keeps, and what it loses", blocks![keeping, table])
        .then(code)
        .then(blocks![pythagoras, sides, moral, plots::turntable(study)])
}

pub fn a_formula(study: &Study) -> Step {
    let aim = text!(
        "Must we go back to every student for every line? Square the formula for a score, and see \
         what the variance really needs:"
    );
    let (a, b, z) = (|| symbol("a"), || symbol("b"), |j| indexed("z", j));
    let form = |[first, mixed, second]: [Math; 3]| {
        a().squared() * first + Math::from(2) * product("a b") * mixed + b().squared() * second
    };
    let squared = symbol("y").squared().equals((a() * z(0) + b() * z(1)).squared()).equals(form([
        z(0).squared(),
        z(0) * z(1),
        z(1).squared(),
    ]));
    let averages = text!(
        "Only z₁², z₁z₂ and z₂² depend on the student. So add each up once, and divide by n − 1. \
         The squares give C₁₁ and C₂₂, the variances of the two tests. The products give their \
         **covariance** C₁₂, which is positive when the marks rise together:"
    );
    let c = &study.pca.solved;
    let entry = |i: usize, j: usize| Math::from(variance(c[(i, j)], study));
    let named = |i: usize, j: usize| entry_of("C", i.min(j), i.max(j));
    let matrix = symbol("C").equals(grid(2, 2, named)).equals(grid(2, 2, entry));
    let marks = centred(study);
    let mark = |i: usize, j: usize| Math::from(distance(marks[(i, j)], study));
    let worked_entry = |(j, k): (usize, usize)| {
        let term = |i| if j == k { mark(i, j).squared() } else { mark(i, j).dot(mark(i, k)) };
        named(j, k)
            .equals(sum((0..study.rows()).map(term)) / (study.rows() - 1))
            .equals(entry(j, k))
    };
    let as_product = text!(
        "Set them out as the **covariance matrix** C. What a line keeps is then a matrix product, \
         where u is a column and uᵀ is the same numbers as a row. Multiply it out to see that the \
         two forms agree:"
    );
    let general = word("kept")
        .equals(form([named(0, 0), named(0, 1), named(1, 1)]))
        .equals(Math::Grid(vec![vec![a(), b()]]) * grid(2, 2, named) * column([a(), b()]))
        .equals(product("uᵀ C u"));
    let [x, y] = WORKED.u.map(|entry| Math::from(short(entry, 1.0)));
    let by_formula = dot(&WORKED.u, &c.apply(&WORKED.u));
    let worked = (x.clone().squared().dot(entry(0, 0))
        + Math::from(2).dot(x).dot(y.clone()).dot(entry(0, 1))
        + y.squared().dot(entry(1, 1)))
    .equals(variance(by_formula, study));
    let trial = text!(
        "Try it on the line of step 2. That lost {lost} out of {total}, so it must have kept the \
         rest:",
        lost = variance(WORKED.lost(study), study),
        total = variance(c.trace(), study)
    );
    let code = CodeCell::new(study.style, &["C = Z.T @ Z / (n - 1)", "kept = u @ C @ u"])
        .gives_matrix("C", c)
        .gives("kept", WORKED.kept(study));
    Step::new("One formula for every line", blocks![aim, squared, averages])
        .then([(0, 0), (1, 1), (0, 1)].map(worked_entry))
        .then(blocks![as_product, matrix, general, trial, worked])
        .then(code)
}
