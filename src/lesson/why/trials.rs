//! Lines tried one by one: what each loses, what it keeps, and a formula for that.

use super::line::{Line, centred, distance, variance};
use crate::document::math::{column, grid, side_by_side, sum, symbol, tuple, word};
use crate::document::{Math, Step, Table, blocks, entries, text};
use crate::linalg::vector::dot;
use crate::words::{capitalised, spelled};
use crate::working::notation::{entry_of, indexed, product, short};
use crate::working::numpy::Cell;
use crate::working::plots;
use crate::working::steps::code;
use crate::working::study::Study;

/// The line that is worked in full. Its entries keep the arithmetic short.
const WORKED: Line = Line { u: [0.6, 0.8] };
const ANGLES: [f64; 6] = [0.0, 30.0, 60.0, 90.0, 120.0, 150.0];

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
        "So choose a line, and move each point to the nearest spot on it. What you lose is the \
         distance that the points have to move. Before you read on, lay a pencil across the \
         picture: which line moves them least?"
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
         1. A point's position along u is its **score** y: multiply matching entries and add. Its \
         **miss** is its position along (−b, a), at right angles to the line."
    );
    let (a, b, z) = (|| symbol("a"), || symbol("b"), |j| indexed("z", j));
    let formulas = side_by_side([
        symbol("y").equals(a() * z(0) + b() * z(1)),
        word("miss").equals(-(b() * z(0)) + a() * z(1)),
    ]);
    let example = text!(
        "Test them: the tip of the arrow itself, (a, b), gets the score 1 and the miss 0. Now try \
         the line u = {}, which rises at {}:",
        WORKED.direction(),
        WORKED.angle()
    );
    let squaring = text!(
        "Square the misses, so that both sides of the line count, and average them. That is what \
         the line has **lost**. With n = {} students we divide by n − 1, for a reason that can \
         wait until step 10.",
        study.rows()
    );
    let misses = WORKED.across().scores(study);
    let squares = sum(misses.iter().map(|&miss| Math::from(distance(miss, study)).squared()));
    let lost = word("lost")
        .equals(squares / (study.rows() - 1))
        .equals(variance(WORKED.lost(study), study));
    let code = [
        "Z = X - X.mean(axis=0)",
        "u = np.array([0.6, 0.8])",
        "y = Z @ u  # @ is the matrix product",
        "miss = Z @ [-u[1], u[0]]",
        "lost = (miss**2).sum() / (n - 1)",
    ];
    let code = Cell::new(study.manner, &code)
        .gives_list("y", &WORKED.scores(study))
        .gives_list("miss", &misses)
        .gives("lost", WORKED.lost(study));
    Step::new("Try a line, and measure it", blocks![centring, direction, formulas])
        .then(blocks![example, scores_and_misses(study), squaring, lost])
        .then(code)
        .then([plots::trial_line(study, WORKED.degrees())])
}

fn scores_and_misses(study: &Study) -> Table {
    let (z, scores, misses) = (centred(study), WORKED.scores(study), WORKED.across().scores(study));
    let row = |i: usize| {
        let [first, second, score, miss] =
            [z[(i, 0)], z[(i, 1)], scores[i], misses[i]].map(|value| distance(value, study));
        entries![study.table.row_name(i), first, second, score, miss]
    };
    Table::new(["Student", "z₁", "z₂", "Score y", "Miss"], (0..study.rows()).map(row))
}

pub fn what_a_line_keeps(study: &Study) -> Step {
    let keeping = text!(
        "A good line also spreads the scores out, so that they tell the students apart. Average \
         the squared scores in the same way. That is their **variance**, and it is what the line \
         has **kept**. Here are both numbers for several lines:"
    );
    let row = |line: Line| {
        let (kept, lost) = (line.kept(study), line.lost(study));
        let [kept, lost, total] = [kept, lost, kept + lost].map(|value| variance(value, study));
        entries![line.angle(), kept, lost, total]
    };
    let table = Table::new(["Line", "Kept", "Lost", "Total"], ANGLES.map(Line::at).map(row));
    let pythagoras = text!(
        "The total never changes, and Pythagoras says why. A point's score and miss are two sides \
         of a right-angled triangle. The third side is its distance from the origin, which no line \
         can change. For student {} and the line of step 2:",
        study.table.row_name(0)
    );
    let z = centred(study);
    let squared = |value: f64| Math::from(distance(value, study)).squared();
    let sides = (squared(dot(z.row(0), &WORKED.u)) + squared(dot(z.row(0), &WORKED.across().u)))
        .equals(variance(dot(z.row(0), z.row(0)), study))
        .equals(squared(z[(0, 0)]) + squared(z[(0, 1)]));
    let moral = text!(
        "Average that over the students, and kept + lost = total. So **the line that loses least \
         is the line that keeps most**, and we need follow only what is kept."
    );
    let code = [
        &format!("angles = np.radians({ANGLES:?})"),
        "lines = np.array([np.cos(angles), np.sin(angles)])",
        "kept = ((Z @ lines) ** 2).sum(axis=0) / (n - 1)",
        "total = (Z**2).sum() / (n - 1)",
    ];
    let code = Cell::new(study.manner, &code)
        .gives_list("kept", &ANGLES.map(|angle| Line::at(angle).kept(study)))
        .gives("total", study.pca.solved.trace());
    Step::new("What a line keeps, and what it loses", blocks![keeping, table])
        .then(code)
        .then(blocks![pythagoras, sides, moral, plots::turntable(study)])
}

pub fn a_formula(study: &Study) -> Step {
    let aim = text!(
        "Must we go back to every student for every line? Square the formula for a score, and see \
         what the average really needs:"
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
        "Only three averages matter, each with the divisor n − 1. Those of z₁² and z₂² are the \
         variances of the two tests. That of z₁z₂ is their **covariance**, positive when the marks \
         rise together. They make the **covariance matrix** C:"
    );
    let c = &study.pca.solved;
    let entry = |i: usize, j: usize| Math::from(variance(c[(i, j)], study));
    let named = |i: usize, j: usize| entry_of("C", i.min(j), i.max(j));
    let matrix = symbol("C").equals(grid(2, 2, named)).equals(grid(2, 2, entry));
    let marks = centred(study);
    let mark = |i: usize, j: usize| Math::from(distance(marks[(i, j)], study));
    let products = sum((0..study.rows()).map(|i| mark(i, 0).dot(mark(i, 1))));
    let covariance = named(0, 1).equals(products / (study.rows() - 1)).equals(entry(0, 1));
    let as_product = text!(
        "The average of y² is then a matrix product, where u is a column and uᵀ is the same \
         numbers as a row. Multiply it out to see that the two forms agree:"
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
        "Try it on the line of step 2. That lost {} out of {}, so it must have kept the rest:",
        variance(WORKED.lost(study), study),
        variance(c.trace(), study)
    );
    let code = Cell::new(study.manner, &["C = Z.T @ Z / (n - 1)", "kept = u @ C @ u"])
        .gives_matrix("C", c)
        .gives("kept", WORKED.kept(study));
    Step::new("One formula for every line", blocks![aim, squared, averages, covariance, matrix])
        .then(blocks![as_product, general, trial, worked])
        .then(code)
}
